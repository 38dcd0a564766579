package flat

import (
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// mostRectangles bounds how often the items of a band are gone through.
const mostRectangles = 32

// history is what the kept picture shows. A frame that makes the same calls
// can differ from it only where their buffers say so, or where their own items do.
type history struct {
	size       image.Point
	cleared    bool
	background stream.Color
	resources  *stream.Resources
	calls      []pastCall
	quads      []stream.Quad
	points     []stream.Point

	boxes []stream.Box // in pixels
}

// A pastCall keeps no buffer, whose memory goes back to its store, but says which it had.
type pastCall struct {
	stream.Call
	items, indices version
}

type version struct {
	source *stream.Source
	number uint64
}

func versionOf(b *stream.Buffer) version {
	if b == nil {
		return version{}
	}
	return version{b.Source, b.Version}
}

func remember(call *stream.Call) pastCall {
	past := pastCall{*call, versionOf(call.Buffer), versionOf(call.Mesh.Indices)}
	past.Buffer, past.Mesh.Indices, past.Spans = nil, nil, stream.Span{} // spans leave out only what would not show
	return past
}

// advance appends to out the rectangles in which a frame may differ from the picture, and takes it for the picture.
func (h *history) advance(out []image.Rectangle, f *stream.Frame) []image.Rectangle {
	o, size := &f.Overlay, image.Pt(f.Width, f.Height)
	cleared := o.Start == stream.StartCleared
	alike := cleared && h.cleared && size == h.size && o.Background == h.background && f.Resources == h.resources && len(o.Calls) == len(h.calls)
	h.boxes = h.boxes[:0]
	for i := 0; i < len(o.Calls) && alike; i++ {
		alike = h.compare(o, &o.Calls[i], h.calls[i])
	}
	if alike {
		for _, b := range stream.Merge(h.boxes, mostRectangles) {
			out = append(out, image.Rect(int(b[0]), int(b[1]), int(b[2]), int(b[3])))
		}
	}
	pixels := 0
	for _, r := range out {
		pixels += r.Dx() * r.Dy()
	}
	if !alike || pixels >= size.X*size.Y {
		out = append(out[:0], image.Rectangle{Max: size})
	}

	h.size, h.cleared, h.background, h.resources = size, cleared, o.Background, f.Resources
	h.calls, h.quads, h.points = h.calls[:0], append(h.quads[:0], o.Quads...), append(h.points[:0], o.Points...)
	for i := range o.Calls {
		h.calls = append(h.calls, remember(&o.Calls[i]))
	}
	return out
}

// compare notes where a call differs from a past one, and reports whether that is known.
func (h *history) compare(o *stream.Overlay, call *stream.Call, past pastCall) bool {
	now, had := remember(call), past.Range
	if call.Buffer == nil {
		past.Range = now.Range
	}
	changed := now.items == version{past.items.source, past.items.number + 1}
	if changed {
		past.items = now.items
	}
	view := call.View
	view.Clip = view.Clip.Intersect(image.Rectangle{Max: h.size})
	switch {
	case now != past, changed && call.Buffer.Damage.Everywhere:
		return false
	case changed:
		d, margin := &call.Buffer.Damage, float32(cellMargin)
		if zoom := view.Zoom(); call.Figure == stream.FigureSegments {
			margin = stream.StrokeReach(max(d.PixelPen.HalfWidth(zoom), d.WorldPen.HalfWidth(zoom)), call.MitreLimit)
		}
		for _, b := range d.Boxes {
			h.add(view.Cover(b, margin))
		}
	case call.Buffer != nil:
	case call.Figure == stream.FigureQuads:
		before, after := h.quads[had.First:][:had.Count], o.Quads[call.Range.First:][:call.Range.Count]
		h.addQuads(&view, before, after)
		h.addQuads(&view, after, before)
	default:
		before, after := h.points[had.First:][:had.Count], o.Points[call.Range.First:][:call.Range.Count]
		h.addSegments(&view, call.MitreLimit, before, after)
		h.addSegments(&view, call.MitreLimit, after, before)
	}
	return true
}

func (h *history) add(r image.Rectangle) {
	if !r.Empty() {
		h.boxes = append(h.boxes, stream.BoxOf(r))
	}
}

func differ[T comparable](these, others []T, i int) bool {
	return i >= 0 && i < len(these) && (i >= len(others) || these[i] != others[i])
}

func (h *history) addQuads(view *stream.View, quads, others []stream.Quad) {
	for i := range quads {
		if differ(quads, others, i) && quads[i].Shows() {
			h.add(view.Cover(quads[i].Bounds(), 0))
		}
	}
}

// addSegments counts a segment as changed if either of its neighbours is, since they shape its ends.
func (h *history) addSegments(view *stream.View, mitreLimit float32, points, others []stream.Point) {
	for i, p := range points {
		if p.Pen&stream.PenDown != 0 && (differ(points, others, i-1) || differ(points, others, i) || differ(points, others, i+1) || differ(points, others, i+2)) {
			h.add(view.Cover(segmentBox(points[i:]), stream.StrokeReach(p.Pen.HalfWidth(view.Zoom()), mitreLimit)))
		}
	}
}
