package specimen

import (
	"image"
	"image/color"
	"math"

	"github.com/temblor-engine/temblor/sdk/draw3d"
)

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
