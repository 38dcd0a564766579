package stream

import (
	"image"
	"math"
)

// MaxCoordinate bounds the numbers of an overlay, so that no product of them overflows.
const MaxCoordinate = 1e9

// Sane reports whether all the values are numbers, and smaller than MaxCoordinate.
func Sane(values ...float32) bool {
	var most uint32
	for _, v := range values {
		most = max(most, math.Float32bits(v)<<1) // which puts NaN above all else
	}
	return most < math.Float32bits(MaxCoordinate)<<1
}

func abs(v float32) float32       { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// Box is the left, top, right and bottom of a rectangle.
type Box [4]float32

// BoxOf converts a rectangle of pixels.
func BoxOf(r image.Rectangle) Box {
	return Box{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{min(b[0], c[0]), min(b[1], c[1]), max(b[2], c[2]), max(b[3], c[3])}
}

// Grow moves each side outward.
func (b Box) Grow(by float32) Box { return Box{b[0] - by, b[1] - by, b[2] + by, b[3] + by} }

func (b Box) area() float32 { return (b[2] - b[0]) * (b[3] - b[1]) }

// View is a 2D camera. It takes a point's offset from Eye, multiplies it by
// Axis as complex numbers are multiplied, and adds Center.
type View struct {
	Eye    [2]float32      // in the world
	Center [2]float32      // in pixels
	Axis   [2]float32      // what a unit along x becomes
	Clip   image.Rectangle // within the picture
}

// PixelView returns the view whose world is the picture itself.
func PixelView(size image.Point) View {
	return View{Axis: [2]float32{1, 0}, Clip: image.Rectangle{Max: size}}
}

// Zoom returns the pixels in a unit.
func (v *View) Zoom() float32 { return length(v.Axis[0], v.Axis[1]) }

// Turn returns an offset in the world as one in pixels.
func (v *View) Turn(x, y float32) [2]float32 {
	return [2]float32{float32(v.Axis[0]*x) - float32(v.Axis[1]*y), float32(v.Axis[1]*x) + float32(v.Axis[0]*y)}
}

// ToPixels returns the place of a point in the picture.
func (v *View) ToPixels(p [2]float32) [2]float32 {
	d := v.Turn(p[0]-v.Eye[0], p[1]-v.Eye[1])
	return [2]float32{d[0] + v.Center[0], d[1] + v.Center[1]}
}

// Inverse returns the view that takes pixels to the world.
func (v *View) Inverse() View {
	scale := 1 / (v.Axis[0]*v.Axis[0] + v.Axis[1]*v.Axis[1])
	return View{Eye: v.Center, Center: v.Eye, Axis: [2]float32{v.Axis[0] * scale, -v.Axis[1] * scale}}
}

// Project returns the least box in the picture that holds one in the world.
func (v *View) Project(b Box) Box {
	span := func(p, q [2]float32) Box {
		p, q = v.ToPixels(p), v.ToPixels(q)
		if q[0] < p[0] {
			p[0], q[0] = q[0], p[0]
		}
		if q[1] < p[1] {
			p[1], q[1] = q[1], p[1]
		}
		return Box{p[0], p[1], q[0], q[1]}
	}
	out := span([2]float32{b[0], b[1]}, [2]float32{b[2], b[3]})
	if v.Axis[1] != 0 {
		out = out.Union(span([2]float32{b[2], b[1]}, [2]float32{b[0], b[3]}))
	}
	return out
}

// Sees returns a box of the world that holds all that is in view, with a pixel to spare.
func (v *View) Sees() Box {
	inverse := v.Inverse()
	b := inverse.Project(BoxOf(v.Clip).Grow(1))
	return b.Grow(roundoff(b))
}

// roundoff returns more than the error of a few float32 operations on a box's sides.
func roundoff(b Box) float32 { return (abs(b[0]) + abs(b[1]) + abs(b[2]) + abs(b[3])) / (1 << 22) }

// Cover returns the pixels of the clip that a box of the world touches, when it
// is grown by a margin in pixels. It rounds outward.
func (v *View) Cover(b Box, margin float32) image.Rectangle {
	p := v.Project(b).Grow(margin + roundoff(b)*(abs(v.Axis[0])+abs(v.Axis[1])))
	within := func(v float32, low, high int) float64 {
		switch {
		case v >= float32(high):
			return float64(high)
		case v > float32(low):
			return float64(v)
		}
		return float64(low) // for NaN too
	}
	c := &v.Clip
	return image.Rectangle{
		image.Pt(int(within(p[0], c.Min.X, c.Max.X)), int(within(p[1], c.Min.Y, c.Max.Y))),
		image.Pt(int(math.Ceil(within(p[2], c.Min.X, c.Max.X))), int(math.Ceil(within(p[3], c.Min.Y, c.Max.Y)))),
	}
}

// Pen is how a segment is drawn. It is the bits of a float32 width, whose
// lowest eight give way to a rank and these flags.
type Pen uint32

// The flags. A Pen without PenDown draws nothing.
const (
	PenDown       Pen = 1 << (4 + iota)
	PenJoinsLast      // a segment comes from the point before
	PenJoinsNext      // one goes on from this one's end
	PenWorldWidth     // the width is in the world's units, not in pixels

	MaxRanks = 16
)

// NewPen returns a pen with no flags.
func NewPen(width float32, rank int) Pen { return Pen((math.Float32bits(width)+128)&^255) | Pen(rank) }

// Rank returns the segment's bit in Call.Layers.
func (p Pen) Rank() uint32 { return uint32(p % MaxRanks) }

// Width returns the width in its own units.
func (p Pen) Width() float32 { return math.Float32frombits(uint32(p &^ 255)) }

// HalfWidth returns half the width in pixels.
func (p Pen) HalfWidth(zoom float32) float32 {
	if p&PenWorldWidth != 0 {
		return p.Width() * zoom / 2
	}
	return p.Width() / 2
}

// StrokeReach returns how many pixels a segment may colour beyond its two points, mitres and smoothing included.
func StrokeReach(halfWidth, mitreLimit float32) float32 {
	return (halfWidth + 1) * max(mitreLimit, 1.5)
}
