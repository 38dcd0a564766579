package draw2d

import (
	"math"
	"slices"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Stroke is a line through some points, with smooth edges, mitred corners and square-cut ends.
type Stroke struct {
	Points []Vec2
	Color  Color
	// Colors, if not empty, has one for each point in place of Color. A segment blends those of its ends.
	Colors     []Color
	Width      float32 // in pixels; 0 means 1
	WorldWidth bool    // Width is in the world's units, and grows with the zoom
	Closed     bool    // the last point is joined to the first
	Rank       int     // from 0 to MaxRanks-1; see Strokes.MinZoom
}

// DefaultMitreLimit is SVG's: corners sharper than 29 degrees are bevelled.
const DefaultMitreLimit = 4

func (s *Stroke) check() error {
	switch {
	case len(s.Colors) > 0 && len(s.Colors) != len(s.Points):
		return failure(ErrValue, "a stroke with %d points and %d colours", len(s.Points), len(s.Colors))
	case s.Width < 0 || !stream.Sane(s.Width):
		return failure(ErrValue, "a stroke of width %v", s.Width)
	case s.Rank < 0 || s.Rank >= MaxRanks:
		return failure(ErrValue, "a stroke of rank %d; ranks are from 0 to %d", s.Rank, MaxRanks-1)
	}
	if !stream.Sane(stream.Recast[float32](s.Points)...) {
		i := slices.IndexFunc(s.Points, func(p Vec2) bool { return !stream.Sane(p[0], p[1]) })
		return failure(ErrValue, "point %d of a stroke is %v", i, s.Points[i])
	}
	return nil
}

// room returns the most points that encode makes.
func (s *Stroke) room() int {
	if s.Closed {
		return len(s.Points) + 3
	}
	return len(s.Points)
}

func (s *Stroke) pen() stream.Pen {
	width := s.Width
	if width == 0 {
		width = 1
	}
	if s.WorldWidth {
		return stream.NewPen(width, s.Rank) | stream.PenWorldWidth
	}
	return stream.NewPen(width, s.Rank)
}

// encode appends a stroke's points. If they have weights, it leaves out those that weigh no more than a tolerance.
// A segment finds its neighbours in the points either side, so a closed stroke repeats three.
func (s *Stroke) encode(out []stream.Point, weights []float32, tolerance float32) []stream.Point {
	const joined = stream.PenDown | stream.PenJoinsLast | stream.PenJoinsNext
	start, pen := len(out), s.pen()|joined
	out = slices.Grow(out, s.room())
	kept, n, x, y := out[start:start+len(s.Points)], 0, float32(2*MaxCoordinate), float32(0)
	for i := range s.Points {
		p := &s.Points[i]
		if p[0] == x && p[1] == y || weights != nil && weights[i] <= tolerance {
			continue
		}
		to := &kept[n]
		if to.At, to.Color, to.Pen = *p, stream.Color(s.Color), pen; len(s.Colors) > 0 {
			to.Color = stream.Color(s.Colors[i])
		}
		n, x, y = n+1, p[0], p[1]
	}
	out = out[:start+n]
	if last := len(out) - 1; s.Closed && last > start && out[last].At == out[start].At {
		out = out[:last]
	}
	switch n = len(out) - start; {
	case n < 2:
		return out[:start]
	case n > 2 && s.Closed:
		out = append(out, out[start:start+3]...)
		out[start].Pen, out[len(out)-2].Pen = 0, 0
	default:
		out[start].Pen &^= stream.PenJoinsLast
		out[len(out)-2].Pen &^= stream.PenJoinsNext
	}
	out[len(out)-1].Pen = 0
	return out
}

// DrawStroke draws one stroke, with DefaultMitreLimit, whatever its rank.
// Successive calls with the same camera and State are one draw.
func (c *Context) DrawStroke(s Stroke) {
	o := c.recording()
	if err := s.check(); err != nil || o == nil {
		c.keepError(err)
		return
	}
	first := len(o.Points)
	if first+s.room() > stream.MaxLoose {
		c.fail(ErrTooMuch, "DrawStroke takes %d points in a frame; a Strokes holds more", stream.MaxLoose)
		return
	}
	o.Points = s.encode(o.Points, nil, 0)
	added := len(o.Points) - first
	if added == 0 {
		return
	}
	call := c.newCall(stream.FigureSegments, nil)
	call.MitreLimit, call.Layers = DefaultMitreLimit, math.MaxUint32
	if last := len(o.Calls) - 1; last >= 0 {
		if call.Range = o.Calls[last].Range; call == o.Calls[last] {
			o.Calls = o.Calls[:last]
			c.stats.Draws--
		} else {
			call.Range = stream.Span{First: uint32(first)}
		}
	}
	call.Range.Count += uint32(added)
	c.record(o, &call, added, 2*added)
	c.stats.BytesUploaded += added * int(unsafe.Sizeof(stream.Point{}))
}
