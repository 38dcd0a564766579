package draw2d

import (
	"errors"
	"fmt"
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The limits. Within them, all fits WebGPU's default limits.
const (
	MaxLayers      = stream.MaxLayers
	MaxRanks       = stream.MaxRanks
	MaxMitreLimit  = stream.MaxMitreLimit
	RampSize       = stream.RampSize
	MaxSprites     = 1 << 21 // in one Sprites or Scene
	MaxPoints      = 1 << 22 // in one Strokes, where each closed stroke counts 3 more
	MaxCells       = 1 << 25 // in one Cells
	MaxVertices    = 1 << 22 // in one Mesh, which may have three times as many indices
	MaxTextureSize = 8190    // WebGPU's, less a border
	MaxTexels      = 1 << 27 // in all the atlases of one Context
	// MaxCoordinate is more than any position, size, angle or zoom.
	MaxCoordinate = stream.MaxCoordinate
)

// The kinds of error, for [errors.Is].
var (
	ErrValue   = errors.New("invalid value")
	ErrOrder   = errors.New("call out of order")
	ErrTooMuch = errors.New("too much")
)

func failure(kind error, format string, args ...any) error {
	return fmt.Errorf("draw2d: %w: %s", kind, fmt.Sprintf(format, args...))
}

// State is how the next draws are made. Each frame starts with the zero value.
type State struct {
	Additive bool // add light to what is behind, in place of covering it
	Smooth   bool // blend between texels; otherwise they are sharp squares
	Unculled bool // have the GPU draw even what is out of view; the picture is the same
	// HiddenLayers has bit n set to leave out layer n of Sprites and Scenes.
	HiddenLayers uint32
}

// Stats counts what a frame has been given so far. The GPU's culling comes later, and is not counted.
type Stats struct {
	Draws     int
	Instances int // sprites, points of strokes, runs of chunks, and meshes
	Triangles int
	// BytesUploaded is the changes to what lasts, and all that is given for this frame alone.
	BytesUploaded int
}

type outlet = stream.OverlayOutlet

// Context records drawing. The same one serves every frame of a display, or of the engine.
type Context struct {
	State

	outlet
	camera Camera
	view   stream.View
	stats  Stats
	sorted int // items in the frame's draws that the GPU must put in order
	load   int // bytes in the frame's buffers
	err    error

	texels  int   // in its atlases
	font    *Font // the plain one, once it has been asked for
	scratch []Sprite
}

func (c *Context) sheet() *stream.Sheet { return stream.SheetOf(&c.outlet) }

// Reset restores the State and the camera, and clears the error and the
// statistics. What has been drawn stays. Each frame starts this way.
func (c *Context) Reset() {
	c.State, c.stats, c.err, c.sorted, c.load = State{}, Stats{}, nil, 0, 0
	if o := c.sheet().Overlay; o != nil { // others may have drawn in this frame
		for _, b := range o.Buffers() {
			c.load += 4 * len(b.Words)
		}
		for i := range o.Calls {
			if call := &o.Calls[i]; call.Sorted() {
				c.sorted += itemsIn(o.SpansOf(call))
			}
		}
	}
	c.UsePixels()
}

// Err returns the first mistake since Reset. The call that made it did nothing.
func (c *Context) Err() error { return c.err }

func (c *Context) fail(kind error, format string, args ...any) {
	c.keepError(failure(kind, format, args...))
}

func (c *Context) keepError(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Stats returns the counts since Reset.
func (c *Context) Stats() Stats { return c.stats }

// Bounds returns the whole picture.
func (c *Context) Bounds() image.Rectangle { return image.Rectangle{Max: c.sheet().Size} }

// Camera returns the present camera, with no field left to its default.
func (c *Context) Camera() Camera { return c.camera }

// SetCamera sets the camera of the draws that follow.
func (c *Context) SetCamera(camera Camera) {
	if camera.Zoom = camera.zoom(); camera.Viewport == (image.Rectangle{}) {
		camera.Viewport = c.Bounds()
	}
	view := camera.view()
	if !(camera.Zoom > 0) || !stream.Sane(camera.Center[0], camera.Center[1], camera.Zoom, 1/camera.Zoom, camera.Rotation, view.Center[0], view.Center[1]) {
		c.fail(ErrValue, "the camera %+v", camera)
		return
	}
	view.Clip = view.Clip.Intersect(c.Bounds())
	c.camera, c.view = camera, view
}

// UsePixels sets the camera whose world is the picture itself, with its origin at the top left.
func (c *Context) UsePixels() {
	all := c.Bounds()
	c.camera, c.view = Camera{Center: rectOf(stream.BoxOf(all)).Center(), Zoom: 1, Viewport: all}, stream.PixelView(all.Max)
}

// Clear paints the whole picture in one opaque colour.
func (c *Context) Clear(color Color) {
	o := c.sheet().Overlay
	if color[3] = 255; o != nil && o.Start != stream.StartOnScene && len(o.Calls) == 0 {
		o.Start, o.Background = stream.StartCleared, stream.Color(color)
		return
	}
	state, view := c.State, c.view
	c.State, c.view = State{}, stream.PixelView(c.sheet().Size)
	c.Fill(rectOf(stream.BoxOf(c.Bounds())), color)
	c.State, c.view = state, view
}

// Keep, before any draw, starts a display's frame with the last one's picture in
// place of black. In the game it does nothing: a frame there starts with the view.
func (c *Context) Keep() {
	switch o := c.sheet().Overlay; {
	case o == nil || o.Start == stream.StartOnScene:
	case len(o.Calls) > 0:
		c.fail(ErrOrder, "Keep after a draw")
	default:
		o.Start = stream.StartKept
	}
}

// recording returns the overlay, or nil if a draw could not show.
func (c *Context) recording() *stream.Overlay {
	switch o := c.sheet().Overlay; {
	case o == nil:
		c.fail(ErrOrder, "a draw between frames")
	case len(o.Calls) >= stream.MaxCalls:
		c.fail(ErrTooMuch, "a frame has at most %d draws", stream.MaxCalls)
	case len(o.Spans) >= stream.MaxSpans:
		c.fail(ErrTooMuch, "a frame draws at most %d runs of chunks", stream.MaxSpans)
	case !c.view.Clip.Empty():
		return o
	}
	return nil
}

func (c *Context) newCall(figure stream.Figure, b *stream.Buffer) stream.Call {
	return stream.Call{Figure: figure, View: c.view, Adds: c.Additive, Smooth: c.Smooth, Culled: !c.Unculled, Buffer: b}
}

func (c *Context) record(o *stream.Overlay, call *stream.Call, instances, triangles int) {
	o.Calls = append(o.Calls, *call)
	c.stats.Draws++
	c.stats.Instances += instances
	c.stats.Triangles += triangles
}

// show gives an array to the frame. It returns nil after a mistake.
func show[T any](c *Context, o *stream.Overlay, store *stream.Store[T]) *stream.Buffer {
	had := len(o.Buffers())
	b, fresh := store.Show(o)
	if b == nil {
		c.fail(ErrOrder, "something was changed between two draws of it in one frame")
		return nil
	}
	if len(o.Buffers()) > had {
		c.load += 4 * len(b.Words)
	}
	if c.load > stream.MaxOverlayLoad {
		c.fail(ErrTooMuch, "a frame draws from at most %d MB", stream.MaxOverlayLoad>>20)
		return nil
	}
	if fresh {
		c.stats.BytesUploaded += b.ChangedBytes()
	}
	return b
}

// recordSorted records a call for those items of its buffer that some spans list.
func (c *Context) recordSorted(o *stream.Overlay, call *stream.Call, spans ...stream.Span) bool {
	items := itemsIn(spans)
	if c.sorted+items > stream.MaxSorted {
		c.fail(ErrTooMuch, "a frame draws at most %d sprites and points", stream.MaxSorted)
		return false
	}
	if items == 0 {
		return false
	}
	c.sorted += items
	call.Spans = stream.Span{First: uint32(len(o.Spans)), Count: uint32(len(spans))}
	o.Spans = append(o.Spans, spans...)
	c.record(o, call, items, 2*items)
	return true
}

func itemsIn(spans []stream.Span) (items int) {
	for _, s := range spans {
		items += int(s.Count)
	}
	return items
}

func checkRange(what string, first, count, length int) error {
	if first < 0 || count < 0 || first > length || count > length-first {
		return failure(ErrValue, "%d %s from number %d, where there are %d", count, what, first, length)
	}
	return nil
}
