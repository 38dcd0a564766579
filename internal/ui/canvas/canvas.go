// Package canvas draws flat pictures and text by recording quads.
//
// Drawing code works in a Space: a grid of its own size, such as the 320 by
// 200 that Quake's menus were made for, which is scaled and anchored somewhere
// in the window. Pictures share the few textures of an Atlas. Nothing here
// knows about Quake's files, and nothing allocates once the list of quads has
// grown. Its counterpart in the C engine is gl_draw.c.
package canvas

import (
	"math"

	"github.com/temblor-engine/temblor/internal/render/stream"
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

// Canvas records one frame's quads at a time.
type Canvas struct {
	Width, Height int // of the window, in pixels
	// Left, Top, Right and Bottom are the window's edges in the present space.
	Left, Top, Right, Bottom float32
	// Color multiplies what is drawn.
	Color stream.Color
	Font  *Font

	atlas   *Atlas
	overlay *stream.Overlay
	space   Space
	clip    [4]float32 // in pixels
}

// Begin starts to record into overlay, in pixels. The pictures drawn must be from atlas.
func (c *Canvas) Begin(overlay *stream.Overlay, atlas *Atlas) {
	c.overlay, c.atlas = overlay, atlas
	c.Use(c.Pixels())
}

// End finishes the frame. Only a snapshot of the registry taken afterwards has all its textures.
func (c *Canvas) End() {
	c.atlas.publish(c.overlay.Quads)
	c.overlay = nil
}

// Replay adds quads that were recorded earlier in this frame, between another Begin and End.
func (c *Canvas) Replay(quads []stream.Quad) { c.overlay.Quads = append(c.overlay.Quads, quads...) }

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

// Clip confines drawing to the whole pixels nearest to r.
func (c *Canvas) Clip(r Rect) {
	for i, edge := range c.toPixels(r) {
		c.clip[i] = float32(math.Floor(float64(edge) + 0.5))
	}
}

// Unclip allows drawing anywhere in the window.
func (c *Canvas) Unclip() {
	// Wide of the window, so that quads at its edge keep their exact coordinates.
	const margin = 1 << 16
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
		c.quad(to, pic, Box(0, 0, pic.Width, pic.Height), c.Color)
	}
}

// Part fills a rectangle with some of a picture's texels. One from
// Atlas.AddAlone repeats beyond its edges.
func (c *Canvas) Part(to Rect, pic *Picture, from Rect) {
	if pic != nil {
		c.quad(to, pic, from, c.Color)
	}
}

// Fill fills a rectangle with a colour of its own.
func (c *Canvas) Fill(r Rect, color stream.Color) { c.quad(r, c.atlas.white, Rect{W: 1, H: 1}, color) }

func (c *Canvas) quad(to Rect, pic *Picture, from Rect, color stream.Color) {
	size := pic.page.pixels.Rect.Max
	u, v := from.X+float32(pic.at.X), from.Y+float32(pic.at.Y)
	q := stream.Quad{
		Rect: c.toPixels(to), Color: color, Texture: pic.page.id,
		UV: [4]float32{u / float32(size.X), v / float32(size.Y), (u + from.W) / float32(size.X), (v + from.H) / float32(size.Y)},
	}
	for axis, extent := range [2]int{c.Width, c.Height} {
		lo, hi := q.Rect[axis], q.Rect[axis+2]
		keptLo, keptHi := max(lo, c.clip[axis]), min(hi, c.clip[axis+2])
		if !(keptLo < keptHi) || keptHi <= 0 || keptLo >= float32(extent) {
			return
		}
		if keptLo != lo || keptHi != hi {
			perPixel := (q.UV[axis+2] - q.UV[axis]) / (hi - lo)
			q.UV[axis] += (keptLo - lo) * perPixel
			q.UV[axis+2] -= (hi - keptHi) * perPixel
			q.Rect[axis], q.Rect[axis+2] = keptLo, keptHi
		}
	}
	if color[3] != 0 {
		c.overlay.Quads = append(c.overlay.Quads, q)
	}
}
