// Package specimen is small scenes that between them use every state of
// sdk/draw3d. Tests draw them with each renderer, and bench/draw3d with
// OpenGL as well, which is why they are written against an interface.
package specimen

import (
	"errors"
	"image"
	"image/color"
	"math"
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

// cells calls draw for each part of a grid of viewports, with the state and the matrices as they were.
func (s *Stage) cells(columns, rows int, draw func(i int)) {
	stacks := []Stack{s.ModelView, s.Projection, s.TextureMatrix[0], s.TextureMatrix[1]}
	for i := range columns * rows {
		s.PushState()
		for _, stack := range stacks {
			stack.Push()
		}
		x, y := i%columns, i/columns
		s.Viewport = image.Rect(x*Width/columns, y*Height/rows, (x+1)*Width/columns, (y+1)*Height/rows)
		draw(i)
		for _, stack := range stacks {
			stack.Pop()
		}
		s.PopState()
	}
}

// camera looks at the origin from +z, so that a ball of radius 1 nearly fills the view.
func (s *Stage) camera() {
	s.Projection.Perspective(45, float32(s.Viewport.Dx())/float32(s.Viewport.Dy()), 0.5, 20)
	s.ModelView.Translate(0, 0, -2.8)
	s.Depth.Test = true
}

func sincos(turns float32) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * float64(turns))
	return float32(s), float32(c)
}

// hue sets a colour that is unlike those of the numbers near i.
func (s *Stage) hue(i int) {
	sin, cos := sincos(float32(i) * 0.382)
	s.Color(0.55+0.45*sin, 0.55+0.45*cos, 0.2+0.4*float32(i%3), 1)
}

// card draws a square from -1 to 1 with a different colour and alpha at each corner.
// It is a fan, since OpenGL may cut a quad along either diagonal, and Mesa takes the other one when it clips.
func (s *Stage) card(z float32) {
	s.Begin(draw3d.TriangleFan)
	for i, c := range []draw3d.Color{{1, 0.3, 0.2, 0}, {0.2, 1, 0.3, 0.7}, {0.3, 0.2, 1, 1}, {1, 0.9, 0.8, 0.4}} {
		u, v := float32((i+1)/2%2), float32(i/2)
		s.Color(c[0], c[1], c[2], c[3])
		s.UV(0, u, 1-v)
		s.UV(1, v, u)
		s.Vertex(2*u-1, 2*v-1, z)
	}
	s.End()
}

// mesh draws a grid of vertices as indexed triangles.
func (s *Stage) mesh(cells int, at func(u, v float32) draw3d.Vertex) {
	var vertices []draw3d.Vertex
	var indices []uint32
	side := uint32(cells + 1)
	for i := range side * side {
		x, y := i%side, i/side
		vertices = append(vertices, at(float32(x)/float32(cells), float32(y)/float32(cells)))
		if x > 0 && y > 0 {
			indices = append(indices, i-side-1, i-side, i, i-side-1, i, i-1)
		}
	}
	s.DrawIndexed(draw3d.Triangles, vertices, indices)
}

func (s *Stage) ball() {
	s.mesh(20, func(u, v float32) draw3d.Vertex {
		sin, cos := sincos(u)
		ring, height := sincos(v / 2)
		p := draw3d.Vec3{ring * sin, -height, ring * cos}
		return draw3d.Vertex{Position: p, Normal: p, Color: draw3d.Color{0.5 + p[0]/2, v, 0.8, 0.3 + 0.7*v}}
	})
}

// floor runs from behind the camera to beyond its far plane.
func (s *Stage) floor() {
	s.mesh(24, func(u, v float32) draw3d.Vertex {
		return draw3d.Vertex{
			Position: draw3d.Vec3{24*u - 12, -0.6, 4 - 24*v}, Normal: draw3d.Vec3{1: 1}, Color: draw3d.Color{1, 0.9, 0.6, 1},
			UV: [2][2]float32{{12 * u, 12 * v}, {3 * u, 3 * v}},
		}
	})
}

// tiles is a texture of eight by eight squares, with colours and alpha that tell one part from another.
func (s *Stage) tiles(width, height int) *draw3d.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			odd := uint8((8*x/width + 8*y/height) % 2)
			picture.SetNRGBA(x, y, color.NRGBA{uint8(255 * x / width), uint8(255 * y / height), 60 + 160*odd, 255 - 150*odd})
		}
	}
	return s.NewTexture(picture)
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
