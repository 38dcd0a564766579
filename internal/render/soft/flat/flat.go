// Package flat is the software renderer's side of the 2D layer: it draws a stream.Overlay.
//
// Prepare culls every sprite, segment, run of cells and triangle, and lists the
// rest in order under each band of rows that they touch. The bands can then be
// drawn on any goroutines. A frame with no scene is drawn on a picture that is
// kept, and then only where it differs from the frame before: see damage.go.
// The C counterpart is WinQuake's draw.c.
package flat

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Renderer draws overlays. Set its functions before the first.
type Renderer struct {
	// Picture returns a texture that has UsageOverlay, or nil. Any goroutine may call it.
	Picture func(stream.TextureID) *lanes.Picture
	Decline func(what string)

	overlay  *stream.Overlay
	whole    image.Rectangle
	bandRows int
	bands    [][]entry
	layers   [stream.MaxLayers][]entry // of the call being listed
	redraw   []image.Rectangle
	wanted   image.Rectangle // holds them all

	kept Target
	last history
}

// An entry is an item of a call, and the pixels that it may colour.
type entry struct {
	call, item uint32
	area       [4]uint16
}

// Target is rows of pixels, whose stride is a multiple of lanes.Width.
type Target struct {
	Colors []uint32
	Stride int
	Top    int // the row of the picture that they start at
}

func (t *Target) row(y int) []uint32 { return t.Colors[(y-t.Top)*t.Stride:][:t.Stride] }

// Prepare readies a frame, which must not change until its bands of so many rows have been drawn.
func (r *Renderer) Prepare(f *stream.Frame, bandRows int) {
	o := &f.Overlay
	r.overlay, r.whole, r.bandRows = o, image.Rect(0, 0, f.Width, f.Height), bandRows
	bands := (f.Height + bandRows - 1) / bandRows
	r.bands = slices.Grow(r.bands[:0], bands)[:bands]
	for i := range r.bands {
		r.bands[i] = r.bands[i][:0]
	}
	r.redraw, r.wanted = append(r.redraw[:0], r.whole), image.Rectangle{}
	if o.Start != stream.StartOnScene {
		if r.last.size != r.whole.Max {
			stride := (f.Width + lanes.Width - 1) / lanes.Width * lanes.Width
			r.kept = Target{Colors: make([]uint32, stride*f.Height), Stride: stride}
		}
		r.redraw = r.last.advance(r.redraw[:0], f)
	} else {
		r.kept, r.last.size = Target{}, image.Point{}
	}
	pixels := 0
	for _, area := range r.redraw {
		r.wanted, pixels = r.wanted.Union(area), pixels+area.Dx()*area.Dy()
	}
	if f.TracePasses != nil && o.Start != stream.StartOnScene {
		f.TracePasses(fmt.Sprintf("pass 2D picture: %d pixels in %d rectangles", pixels, len(r.redraw)))
	}
	for i := 0; i < len(o.Calls) && pixels > 0; i++ {
		r.list(uint32(i), &o.Calls[i])
	}
}

func (r *Renderer) list(number uint32, call *stream.Call) {
	view := call.View
	if view.Clip = view.Clip.Intersect(r.wanted); view.Clip.Empty() {
		return
	}
	add := func(layer, item uint32, box stream.Box, margin float32) {
		if a := view.Cover(box, margin); !a.Empty() {
			r.layers[layer] = append(r.layers[layer], entry{number, item, [4]uint16{uint16(a.Min.X), uint16(a.Min.Y), uint16(a.Max.X), uint16(a.Max.Y)}})
		}
	}
	spans := r.overlay.SpansOf(call)
	if own := [1]stream.Span{call.Range}; call.Buffer == nil {
		spans = own[:]
	}
	switch call.Figure {
	case stream.FigureQuads:
		quads := itemsOf(call, r.overlay.Quads)
		for _, s := range spans {
			for i := s.First; i < s.First+s.Count; i++ {
				q := &quads[i]
				if layer := min(q.Layer, stream.MaxLayers-1); q.Shows() && call.Buffer == nil {
					add(0, i, q.Bounds(), 0)
				} else if q.Shows() && call.Layers>>layer&1 != 0 {
					add(layer, i, q.Bounds(), 0)
				}
			}
		}
	case stream.FigureSegments:
		points, zoom := itemsOf(call, r.overlay.Points), view.Zoom()
		for _, s := range spans {
			for i := s.First; i < s.First+s.Count; i++ {
				if pen := points[i].Pen; pen&stream.PenDown != 0 && call.Layers>>pen.Rank()&1 != 0 {
					add(0, i, segmentBox(points[i:]), stream.StrokeReach(pen.HalfWidth(zoom), call.MitreLimit))
				}
			}
		}
	case stream.FigureCells:
		for i, s := range spans {
			add(0, call.Spans.First+uint32(i), call.Grid.Box(call.Grid.Chunks(s)), cellMargin)
		}
	case stream.FigureMesh:
		if program := call.Mesh.Program; program != nil {
			r.Decline("the 2D pipeline " + program.Name + ", as WGSL needs a GPU")
			break
		}
		for i := range uint32(call.Mesh.Indices.Len() / 3) {
			add(0, i, triangleBox(call, i), 1.0/stream.Subpixels)
		}
	}
	for layer, entries := range &r.layers {
		for _, e := range entries {
			for band := int(e.area[1]) / r.bandRows; band*r.bandRows < int(e.area[3]); band++ {
				r.bands[band] = append(r.bands[band], e)
			}
		}
		r.layers[layer] = entries[:0]
	}
}

// itemsOf returns a call's buffer, or if it has none, the overlay's own items.
func itemsOf[T any](call *stream.Call, own []T) []T {
	if call.Buffer == nil {
		return own
	}
	return stream.Recast[T](call.Buffer.Words)
}

// Draw draws a band on a target that has its rows, with the batch of the goroutine that calls.
func (r *Renderer) Draw(band image.Rectangle, target Target, batch *lanes.Batch) {
	o, p := r.overlay, painter{Renderer: r, batch: batch, target: target}
	if o.Start != stream.StartOnScene {
		p.target = r.kept
	}
	for _, area := range r.redraw {
		if area = area.Intersect(band); area.Empty() {
			continue
		}
		for y := area.Min.Y; y < area.Max.Y && o.Start == stream.StartCleared; y++ {
			fill(p.target.row(y)[area.Min.X:area.Max.X], pack(o.Background))
		}
		for _, e := range r.bands[band.Min.Y/r.bandRows] {
			p.area = area.Intersect(image.Rectangle{image.Pt(int(e.area[0]), int(e.area[1])), image.Pt(int(e.area[2]), int(e.area[3]))})
			if !p.area.Empty() {
				p.draw(&o.Calls[e.call], e.item)
			}
		}
	}
	for y := band.Min.Y; y < band.Max.Y && o.Start != stream.StartOnScene; y++ {
		copy(target.row(y), r.kept.row(y))
	}
}

func pack(c stream.Color) uint32 { return binary.LittleEndian.Uint32(c[:]) }

func fill(pixels []uint32, color uint32) {
	for i := range pixels {
		pixels[i] = color
	}
}
