// Package specimen is small scenes that between them use every state of
// sdk/draw3d. Tests draw them with each renderer, and bench/draw3d with
// OpenGL as well, which is why they are written against an interface.
package specimen

import (
	"errors"
	"image"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// The size of a scene's picture.
const Width, Height = 256, 192

// A Scene draws on black, starting from the default state.
type Scene struct {
	Name string
	Draw func(*Stage)
}

// Scenes returns them all.
func Scenes() []Scene {
	return slices.Concat(shapeScenes(), cameraScenes(), lightScenes(), fragmentScenes(), textureScenes())
}

// Pen is the drawing methods of a draw3d.Context.
type Pen interface {
	Begin(draw3d.Primitive)
	Color(r, g, b, a float32)
	Normal(x, y, z float32)
	UV(unit int, u, v float32)
	Vertex(x, y, z float32)
	End()
	DrawIndexed(draw3d.Primitive, []draw3d.Vertex, []uint32)
	Clear(draw3d.Color)
	ClearDepth()
	SetLight(int, draw3d.Light)
	PushState()
	PopState()
}

// Stack is the methods that change a draw3d.Stack.
type Stack interface {
	Push()
	Pop()
	Load(draw3d.Matrix)
	Multiply(draw3d.Matrix)
	Translate(x, y, z float32)
	Scale(x, y, z float32)
	Rotate(angle, x, y, z float32)
	Ortho(left, right, bottom, top, near, far float32)
	Frustum(left, right, bottom, top, near, far float32)
	Perspective(fovY, aspect, near, far float32)
	LookAt(eye, centre, up draw3d.Vec3)
}

// Stage is what a scene draws with.
type Stage struct {
	Pen
	*draw3d.State
	ModelView, Projection Stack
	TextureMatrix         [draw3d.NumUnits]Stack
	NewTexture            func(*image.NRGBA) *draw3d.Texture
}

// Record draws the scene into a context.
func (s Scene) Record(c *draw3d.Context) {
	s.Draw(&Stage{c, &c.State, c.ModelView(), c.Projection(), [...]Stack{c.TextureMatrix(0), c.TextureMatrix(1)}, Texture})
}

// Texture returns one of the scenes' pictures as a texture.
func Texture(picture *image.NRGBA) *draw3d.Texture {
	t, err := draw3d.NewTexture(picture)
	if err != nil {
		panic(err) // they are all small
	}
	return t
}

// Picture has a renderer draw the scene.
func (s Scene) Picture(renderer stream.Consumer) (picture *image.RGBA, err error) {
	f := &stream.Frame{Width: Width, Height: Height, Settings: stream.Settings{Gamma: 1, Contrast: 1}, Capture: func(p *image.RGBA) { picture = p }}
	c := new(draw3d.Context)
	stream.Connect(c, f)
	c.Reset()
	s.Record(c)
	err = errors.Join(c.Err(), renderer.Draw(f))
	return picture, err
}
