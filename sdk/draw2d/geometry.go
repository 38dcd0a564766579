package draw2d

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Vec2 is x and y.
type Vec2 [2]float32

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v[0] + w[0], v[1] + w[1]} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v[0] - w[0], v[1] - w[1]} }

// Scale returns v times a number.
func (v Vec2) Scale(by float32) Vec2 { return Vec2{v[0] * by, v[1] * by} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float32 { return v[0]*w[0] + v[1]*w[1] }

// Length returns the distance from the origin.
func (v Vec2) Length() float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Heading returns the vector of length 1 that is so many radians clockwise from x.
func Heading(angle float32) Vec2 {
	sin, cos := math.Sincos(float64(angle))
	return Vec2{float32(cos), float32(sin)}
}

// Rect is a rectangle, by its top left and bottom right corners.
type Rect struct{ Min, Max Vec2 }

// Center returns the middle.
func (r Rect) Center() Vec2 { return r.Min.Add(r.Max).Scale(0.5) }

// Size returns the width and the height.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }

func (r Rect) box() stream.Box { return stream.Box{r.Min[0], r.Min[1], r.Max[0], r.Max[1]} }
func rectOf(b stream.Box) Rect { return Rect{Vec2{b[0], b[1]}, Vec2{b[2], b[3]}} }

// Color is red, green, blue and opacity, not premultiplied. The zero value draws nothing.
type Color [4]uint8

// White returns the colour that leaves a texture as it is.
func White() Color { return Color{255, 255, 255, 255} }

// Mix returns the colour that is a share, from 0 to 1, of the way to another.
func (c Color) Mix(to Color, share float32) Color {
	share = min(max(share, 0), 1)
	for i := range c {
		c[i] = uint8(float32(c[i]) + (float32(to[i])-float32(c[i]))*share + 0.5)
	}
	return c
}

// Camera says which part of the world shows where. Every kind of draw goes through it.
type Camera struct {
	Center   Vec2    // the point of the world in the middle of the viewport
	Zoom     float32 // pixels in a unit of the world; 0 means 1
	Rotation float32 // turning the camera clockwise turns the world the other way
	// Viewport is the pixels that it draws in. [Context.SetCamera] takes the zero value for all of them.
	Viewport image.Rectangle
}

func (c Camera) zoom() float32 {
	if c.Zoom == 0 {
		return 1
	}
	return c.Zoom
}

func (c Camera) view() stream.View {
	return stream.View{
		Eye: c.Center, Center: rectOf(stream.BoxOf(c.Viewport)).Center(), Axis: Heading(-c.Rotation).Scale(c.zoom()), Clip: c.Viewport,
	}
}

// ToPixel returns the place in the picture of a point of the world.
func (c Camera) ToPixel(p Vec2) Vec2 {
	view := c.view()
	return view.ToPixels(p)
}

// ToWorld returns the point of the world at a place in the picture.
func (c Camera) ToWorld(pixel Vec2) Vec2 {
	view := c.view()
	view = view.Inverse()
	return view.ToPixels(pixel)
}

// Visible returns the least rectangle of the world that holds all that is in the viewport.
func (c Camera) Visible() Rect {
	view := c.view()
	view = view.Inverse()
	return rectOf(view.Project(stream.BoxOf(c.Viewport)))
}

// Pixels returns the pixels of the viewport that a rectangle of the world touches, rounded outward.
func (c Camera) Pixels(r Rect) image.Rectangle {
	view := c.view()
	return view.Cover(r.box(), 0)
}

// ZoomAt returns the camera zoomed by a factor, with the same point of the world at a pixel.
func (c Camera) ZoomAt(pixel Vec2, factor float32) Camera {
	before := c.ToWorld(pixel)
	c.Zoom = c.zoom() * factor
	c.Center = c.Center.Add(before.Sub(c.ToWorld(pixel)))
	return c
}

// Damage is rectangles of the world, which between them hold all that a Sync
// changed. [Camera.Pixels] tells where each is in the picture.
type Damage []Rect

// Merge joins rectangles, in place and in linear time, until there are at most
// n that cover all that they did. There is never less than one, unless there was none.
func (d Damage) Merge(n int) Damage {
	return stream.Recast[Rect](stream.Merge(stream.Recast[stream.Box](d), n))
}

// report notes what one Sync changed for the renderer, and returns it for the caller.
func report(sync, frame *stream.Damage) Damage {
	for _, b := range sync.Boxes {
		frame.Add(b)
	}
	return stream.Recast[Rect](sync.Boxes)
}
