package draw2d

import (
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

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
