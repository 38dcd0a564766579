// Package canvas draws Quake's flat pictures and text as sprites of sdk/draw2d.
//
// Drawing code works in a Space: a grid of its own size, such as the 320 by
// 200 that Quake's menus were made for, which is scaled and anchored somewhere
// in the window. Pictures share the few textures of an Atlas. Nothing here
// knows about Quake's files, and nothing allocates once the list of sprites has
// grown. Its counterpart in the C engine is gl_draw.c.
package canvas

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Rect is a rectangle, by its top left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// Box returns a Rect of whole units.
func Box(x, y, w, h int) Rect { return Rect{float32(x), float32(y), float32(w), float32(h)} }

// Space maps units to pixels: a point is scaled, and then offset.
type Space struct{ ScaleX, ScaleY, OffsetX, OffsetY float32 }

// FromPixels returns the point of the space that lies at a pixel.
func (s Space) FromPixels(px, py float32) (x, y float32) {
	return (px - s.OffsetX) / s.ScaleX, (py - s.OffsetY) / s.ScaleY
}

// Anchor says how much of the spare room lies before a space, along one axis.
type Anchor float32

// The anchors.
const (
	Start  Anchor = 0 // the left, or the top
	Middle Anchor = 0.5
	End    Anchor = 1
)

// nudge moves everything right and up by an irrational part of a pixel, so that
// at no scale does the edge between two texels fall on the centre of a pixel.
const nudge = (math.Phi - 1) / 4

// Canvas records one frame at a time.
type Canvas struct {
	Width, Height int // of the window, in pixels
	// Left, Top, Right and Bottom are the window's edges in the present space.
	Left, Top, Right, Bottom float32
	// Color multiplies what is drawn.
	Color stream.Color
	Font  *Font

	context draw2d.Context
	space   Space
	clip    [4]float32 // in pixels
}

// Begin starts to record into overlay, in pixels. The pictures drawn must be from atlas.
func (c *Canvas) Begin(overlay *stream.Overlay, atlas *Atlas) {
	*stream.SheetOf(&c.context) = stream.Sheet{Overlay: overlay, Size: image.Pt(c.Width, c.Height), Registry: atlas.registry}
	c.context.Reset()
	c.Use(c.Pixels())
}

// End finishes the frame. Only a snapshot of the registry taken afterwards has all its textures.
func (c *Canvas) End() { stream.SheetOf(&c.context).Overlay = nil }

// Layer returns the context beneath the canvas, for lines, cameras and the like.
// Its state and camera must be put back before the canvas draws again.
func (c *Canvas) Layer() *draw2d.Context { return &c.context }

// Replay adds quads that were recorded earlier in this frame, between another Begin and End.
func (c *Canvas) Replay(quads []stream.Quad) { c.context.Draw(stream.Recast[draw2d.Sprite](quads)...) }

// Pixels returns the space whose unit is one pixel.
func (c *Canvas) Pixels() Space { return c.Place(0, 0, 1, Start, Start) }

// Place returns the space of a panel that is w by h units, enlarged by scale and anchored in the window.
func (c *Canvas) Place(w, h, scale float32, across, down Anchor) Space {
	return Space{
		ScaleX: scale, OffsetX: (float32(c.Width)-w*scale)*float32(across) + nudge,
		ScaleY: scale, OffsetY: (float32(c.Height)-h*scale)*float32(down) - nudge,
	}
}

// Use makes s the present space, with no colour and no clipping.
func (c *Canvas) Use(s Space) {
	c.space = s
	c.Left, c.Top = s.FromPixels(0, 0)
	c.Right, c.Bottom = s.FromPixels(float32(c.Width), float32(c.Height))
	c.SetOpacity(1)
	c.Unclip()
}

// SetOpacity sets Color to a white that covers that much, from 0 to 1.
func (c *Canvas) SetOpacity(alpha float32) { c.Color = Gray(1, alpha) }

// Gray returns a colour from its level and its opacity, each from 0 to 1.
func Gray(level, alpha float32) stream.Color {
	channel := func(v float32) uint8 { return uint8(min(max(v, 0), 1)*255 + 0.5) }
	return stream.Color{channel(level), channel(level), channel(level), channel(alpha)}
}

// margin bounds all drawing. It is wide of the window, so that quads at its edge keep their exact coordinates.
const margin = 1 << 16

// Clip confines drawing to the whole pixels nearest to r.
func (c *Canvas) Clip(r Rect) {
	for i, edge := range c.toPixels(r) {
		c.clip[i] = float32(math.Floor(float64(geom.Clamp(edge, -margin, margin)) + 0.5))
	}
}

// Unclip allows drawing anywhere in the window.
func (c *Canvas) Unclip() {
	c.clip = [4]float32{-margin, -margin, margin, margin}
}

func (c *Canvas) toPixels(r Rect) [4]float32 {
	s := c.space
	return [4]float32{
		r.X*s.ScaleX + s.OffsetX, r.Y*s.ScaleY + s.OffsetY,
		(r.X+r.W)*s.ScaleX + s.OffsetX, (r.Y+r.H)*s.ScaleY + s.OffsetY,
	}
}

// Draw draws a picture at its own size.
func (c *Canvas) Draw(x, y int, pic *Picture) {
	if pic != nil {
		c.Stretch(Box(x, y, pic.Width, pic.Height), pic)
	}
}

// Stretch fills a rectangle with a picture.
func (c *Canvas) Stretch(to Rect, pic *Picture) {
	if pic != nil {
		c.sprite(to, pic, Box(0, 0, pic.Width, pic.Height), c.Color)
	}
}

// Part fills a rectangle with some of a picture's texels. One from
// Atlas.AddAlone repeats beyond its edges.
func (c *Canvas) Part(to Rect, pic *Picture, from Rect) {
	if pic != nil {
		c.sprite(to, pic, from, c.Color)
	}
}

// Fill fills a rectangle with a colour of its own.
func (c *Canvas) Fill(r Rect, color stream.Color) {
	c.sprite(r, &Picture{Width: 1, Height: 1}, Rect{}, color)
}

// sprite clips as it records, so that a screen with many clipped parts is still one draw.
func (c *Canvas) sprite(to Rect, pic *Picture, from Rect, color stream.Color) {
	w, h := float32(pic.Width), float32(pic.Height)
	edges, part := c.toPixels(to), draw2d.Rect{Min: draw2d.Vec2{from.X / w, from.Y / h}, Max: draw2d.Vec2{(from.X + from.W) / w, (from.Y + from.H) / h}}
	var kept draw2d.Rect
	for axis, extent := range [2]int{c.Width, c.Height} {
		lo, hi := edges[axis], edges[axis+2]
		keptLo, keptHi := max(lo, c.clip[axis]), min(hi, c.clip[axis+2])
		if !(keptLo < keptHi) || keptHi <= 0 || keptLo >= float32(extent) {
			return
		}
		perPixel := (part.Max[axis] - part.Min[axis]) / (hi - lo)
		part.Min[axis] += (keptLo - lo) * perPixel
		part.Max[axis] -= (hi - keptHi) * perPixel
		if !(math.Abs(float64(part.Max[axis]-part.Min[axis])) <= math.MaxFloat32) { // a mod's logic may give any numbers
			part.Min[axis], part.Max[axis] = 0, 0
		}
		kept.Min[axis], kept.Max[axis] = keptLo, keptHi
	}
	if color[3] != 0 {
		c.context.Draw(draw2d.Sprite{Position: kept.Center(), Size: kept.Size(), Color: draw2d.Color(color), Region: pic.region.Part(part)})
	}
}
