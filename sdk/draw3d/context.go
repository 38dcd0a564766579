package draw3d

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/immediate"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The limits.
const (
	NumLights      = 8
	NumUnits       = 2
	MaxMatrices    = 32 // in each Stack
	MaxStates      = 16 // that PushState keeps
	MaxWidth       = 64 // of a point or a line
	MaxTextureSize = 4096
	MaxPictureSize = 8192
)

// The kinds of error, for [errors.Is].
var (
	ErrOverflow  = errors.New("stack overflow")
	ErrUnderflow = errors.New("stack underflow")
	ErrValue     = errors.New("invalid value")
	ErrOrder     = errors.New("call out of order")
	ErrTooMuch   = errors.New("too much in one frame")
)

type outlet = stream.Outlet

// Context records drawing into one picture. It belongs to one goroutine, and
// is valid until the function that was given it returns.
type Context struct {
	State

	outlet
	current Vertex
	lights  [NumLights]Light
	saved   []savedState

	modelView, projection Stack
	textures              [NumUnits]Stack

	begun     bool
	primitive Primitive
	gathered  []Vertex // since Begin
	pipeline  pipeline
	err       error
}

type savedState struct {
	state   State
	current Vertex
	lights  [NumLights]Light
}

// Render draws a picture on the processor, starting from black. If the drawing
// latched an error, it returns that with all that was drawn before.
func Render(width, height int, draw func(*Context)) (*image.RGBA, error) {
	if min(width, height) < 1 || max(width, height) > MaxPictureSize {
		return nil, fmt.Errorf("draw3d: %w: a picture of %dx%d; a side is from 1 to %d", ErrValue, width, height, MaxPictureSize)
	}
	frame, c := &stream.Frame{Width: width, Height: height}, new(Context)
	stream.Connect(c, frame)
	c.Reset()
	if draw(c); c.begun {
		c.fail(ErrOrder, "Begin without End")
	}
	stream.Connect(c, nil)

	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	target := immediate.Target{Color: make([]uint32, width*height), Depth: make([]float32, width*height), Stride: width, Near: 1}
	target.Draw(&frame.Immediate, picture.Rect)
	for i, color := range target.Color {
		binary.LittleEndian.PutUint32(picture.Pix[4*i:], color|0xff<<24)
	}
	return picture, c.err
}

func (c *Context) frame() *stream.Frame { return stream.Connected(&c.outlet) }

// Reset restores every default, empties the stacks and clears the error. What
// has been drawn stays. Each frame starts this way.
func (c *Context) Reset() {
	c.State, c.lights = defaultState(c.Bounds()), defaultLights()
	c.current = Vertex{Normal: Vec3{2: 1}, Color: Color{1, 1, 1, 1}}
	c.saved, c.begun, c.err = c.saved[:0], false, nil
	c.modelView.reset(c, "model-view")
	c.projection.reset(c, "projection")
	c.textures[0].reset(c, "first texture")
	c.textures[1].reset(c, "second texture")
}

// Bounds returns the whole picture.
func (c *Context) Bounds() image.Rectangle {
	if f := c.frame(); f != nil {
		return image.Rect(0, 0, f.Width, f.Height)
	}
	return image.Rectangle{}
}

// Err returns the first mistake since Reset. While there is one, nothing is drawn.
func (c *Context) Err() error { return c.err }

func (c *Context) fail(kind error, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("draw3d: %w: %s", kind, fmt.Sprintf(format, args...))
	}
}

// ModelView returns the stack that takes vertices to eye space, where the eye looks along -z and y is up.
func (c *Context) ModelView() *Stack { return &c.modelView }

// Projection returns the stack that takes eye space to clip space.
func (c *Context) Projection() *Stack { return &c.projection }

// TextureMatrix returns the stack that transforms a unit's (u, v, 0, 1).
func (c *Context) TextureMatrix(unit int) *Stack { return &c.textures[c.checkUnit(unit)] }

func (c *Context) checkUnit(unit int) int {
	if unit < 0 || unit >= NumUnits {
		c.fail(ErrValue, "there is no texture unit %d", unit)
		return 0
	}
	return unit
}

// UseGameCamera sets the viewport, and loads the projection and model-view
// matrices, of the game's view. Vertices are then in the level's coordinates,
// and with Depth.Test its walls hide them. It reports whether a level is in view.
func (c *Context) UseGameCamera() bool {
	f := c.frame()
	if f == nil || !f.HasScene {
		return false
	}
	camera := &f.Scene.Camera
	x, y := camera.Near*stream.TanHalf(camera.FovX), camera.Near*stream.TanHalf(camera.FovY)
	forward, right, up := geom.Basis(camera.Angles)
	c.Viewport = f.Scene.Viewport
	c.projection.Load(Identity())
	c.projection.Frustum(-x, x, -y, y, camera.Near, camera.Far)
	c.modelView.Load(Identity())
	c.modelView.view(widen(Vec3(camera.Origin)), widen(Vec3(right)), widen(Vec3(up)), widen(Vec3(forward.Neg())))
	return true
}

// PushState saves the State, the lights and the current vertex, but not the matrices.
func (c *Context) PushState() {
	if len(c.saved) == MaxStates {
		c.fail(ErrOverflow, "PushState keeps %d states", MaxStates)
		return
	}
	c.saved = append(c.saved, savedState{c.State, c.current, c.lights})
}

// PopState restores what the last PushState saved.
func (c *Context) PopState() {
	if len(c.saved) == 0 {
		c.fail(ErrUnderflow, "PopState without PushState")
		return
	}
	last := &c.saved[len(c.saved)-1]
	c.State, c.current, c.lights, c.saved = last.state, last.current, last.lights, c.saved[:len(c.saved)-1]
}
