// Package shadertest draws a program twice, its source with the system's
// OpenGL and its translation with WebGPU, so that the pictures can be compared.
package shadertest

import (
	"hash/fnv"
	"image"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
)

// A Vertex has four floats for each shader.Input.
type Vertex [shader.LightmapUV + 1]shader.Vec4

// A Scene is triangles, and all that a program may read while it draws them.
type Scene struct {
	Width, Height int
	Triangles     []Vertex // anticlockwise from the front; none is culled
	Background    shader.Vec4
	Depth         float32      // OpenGL's, of the background
	State         shader.State // less Viewport, TopDown and Params
	Param         func(shader.Param) shader.Vec4
	Texture       func(shader.Texture) Image
}

// An Image is a texture's sides: one, or a cube's six. It repeats, and is filtered between texels and mipmaps.
type Image struct {
	Sides   []*image.RGBA // square, and a power of two; not premultiplied
	TopDown bool          // WebGPU gets it as a render target would hold it
}

// numbers returns the same stream for the same name.
func numbers(name string) *rand.Rand {
	h := fnv.New64()
	_, _ = h.Write([]byte(name))
	return rand.New(rand.NewPCG(h.Sum64(), 0))
}

// Arbitrary returns four numbers from 0.125 to 1 that depend on name. They have few digits, so they survive printing.
func Arbitrary(name string) (v shader.Vec4) {
	r := numbers(name)
	for i := range v {
		v[i] = float32(8+r.IntN(56)) / 64
	}
	return v
}

// Waves returns a smooth image that depends on name.
func Waves(name string, cube bool) (waves Image) {
	const size = 16
	r := numbers(name)
	for len(waves.Sides) == 0 || cube && len(waves.Sides) < 6 {
		side := image.NewRGBA(image.Rect(0, 0, size, size))
		for channel := range 4 {
			middle, across, down := 80+96*r.Float64(), r.Float64(), r.Float64()
			for i := range size * size {
				x, y := float64(i%size)/size, float64(i/size)/size
				side.Pix[4*i+channel] = byte(middle + 38*math.Sin(2*math.Pi*(x+across)) + 38*math.Sin(2*math.Pi*(y+down)))
			}
		}
		waves.Sides = append(waves.Sides, side)
	}
	return waves
}

// mipmaps returns an image and each halving of it.
func mipmaps(top *image.RGBA) []*image.RGBA {
	levels := []*image.RGBA{top}
	for size := top.Rect.Dx() / 2; size > 0; size /= 2 {
		above, level := levels[len(levels)-1], image.NewRGBA(image.Rect(0, 0, size, size))
		for i := range level.Pix {
			p := above.Pix[above.PixOffset(i/4%size*2, i/4/size*2)+i%4:]
			level.Pix[i] = byte((int(p[0]) + int(p[4]) + int(p[above.Stride]) + int(p[above.Stride+4]) + 2) / 4)
		}
		levels = append(levels, level)
	}
	return levels
}

// Standard returns a scene in which no two inputs are alike. A sheet, seen at a
// slant, fills the view; its upper left half faces away. A texture whose name
// starts with "scene" is a render target, and a parameter whose name starts with "whole" is whole.
func Standard() *Scene {
	s := &Scene{
		Width: 64, Height: 48, Background: shader.Vec4{0.2, 0.4, 0.6, 1}, Depth: 0.9,
		Texture: func(t shader.Texture) Image {
			waves := Waves(t.Name, t.Cube)
			waves.TopDown = strings.HasPrefix(t.Name, "scene")
			return waves
		},
		Param: func(p shader.Param) shader.Vec4 {
			if p.HasDefault {
				return p.Default
			}
			v := Arbitrary(p.Name)
			for i := 0; i < len(v) && strings.HasPrefix(p.Name, "whole"); i++ {
				v[i] = float32(int(1 + 5*v[i]))
			}
			return v
		},
	}
	s.State.ModelView = shader.Matrix{{1.2, 0.1, 0.3, 0}, {-0.1, 1, -0.2, 0}, {-0.3, 0.2, 0.8, 0}, {0.05, -0.04, -2, 1}}
	s.State.Projection = shader.Matrix{{2.6, 0, 0, 0}, {0, 3.4, 0, 0}, {0, 0, -1.5, -1}, {0, 0, -2.5, 0}} // from 1 to 5
	s.State.Texture = []shader.Matrix{{{0.9, 0.2, 0, 0}, {-0.3, 0.8, 0, 0}, {0, 0, 1, 0}, {0.1, 0.2, 0, 1}}}
	for stage := range s.State.Env {
		for i := range 32 {
			name := string(rune('A'+i)) + shader.Stage(stage).String()
			s.State.Env[stage] = append(s.State.Env[stage], Arbitrary(name+".env"))
			s.State.Local[stage] = append(s.State.Local[stage], Arbitrary(name+".local"))
		}
	}
	corner := func(u, v float32) Vertex {
		return Vertex{
			shader.Position: {2*u - 1, 2*v - 1, 0.1, 1}, shader.Color: {0.2 + 0.7*u, 0.9 - 0.6*v, 0.3 + 0.2*u + 0.3*v, 0.5 + 0.4*v},
			shader.Normal: {0.6*u - 0.3, 0.4*v - 0.1, 0.9, 1}, shader.Tangent: {0.9, 0.2 * v, 0.3 - 0.5*u, 1},
			shader.Bitangent: {-0.2 * u, 0.8, 0.1 + 0.4*v, 1}, shader.UV: {u, v, 0, 1}, shader.LightmapUV: {0.8 - 0.5*v, 0.1 + 0.6*u, 0, 1},
		}
	}
	s.Triangles = []Vertex{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 0), corner(0, 1), corner(1, 1)}
	return s
}
