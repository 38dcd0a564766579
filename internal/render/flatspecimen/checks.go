package flatspecimen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Stripes is WGSL that steps each instance along x, and colours by the place in the world.
const Stripes = `
const halves = array(0.5, 0.5);

fn place(v: Vertex) -> Vertex {
    return Vertex(v.position + param(0u).xy * f32(v.instance), v.uv, v.color, v.instance);
}

fn paint(f: Fragment) -> vec4f {
    var blue: f32;
    for (var i = 0; i < 2; i++) {
        blue += halves[i] * param(1u).x;
    }
    return vec4f(f.world.x / 51.0, zoom() / 10.0, blue, 1.0) * texel(f.uv);
}
`

// CheckPipeline draws three squares with Stripes, and compares pixels with calculated ones.
func CheckPipeline(gpu stream.Consumer) error {
	pipeline, err := draw2d.NewPipeline("stripes", Stripes)
	var square draw2d.Mesh
	if err = errors.Join(err, square.Set([]draw2d.Vertex{{}, {Position: vec{4, 0}}, {Position: vec{0, 4}}, {Position: vec{4, 4}}}, []uint32{0, 1, 2, 2, 1, 3})); err != nil {
		return err
	}
	s := NewStage(64, 16)
	f, err := s.Record(func(c *draw2d.Context) {
		c.SetCamera(draw2d.Camera{Center: vec{16.25, 4}, Zoom: 2}) // so the middle of pixel x is at 0.5 + x/2
		c.DrawMesh(&square, draw2d.MeshOptions{Pipeline: pipeline, Instances: 3, Params: [4][4]float32{{10}, {0.4}}})
	})
	if err != nil {
		return err
	}
	picture, err := s.Shoot(gpu, f)
	if err != nil {
		return err
	}
	for x, want := range map[int]color.RGBA{3: {10, 51, 102, 255}, 13: {A: 255}, 23: {60, 51, 102, 255}, 43: {110, 51, 102, 255}, 63: {A: 255}} {
		if got := picture.RGBAAt(x, 3); got != want {
			err = errors.Join(err, fmt.Errorf("custom WGSL gave pixel %d the colour %v, not %v", x, got, want))
		}
	}
	return err
}

// CheckExtremes draws frames of numbers that are huge, tiny or not numbers. Whatever
// draw2d accepts of them, the renderer must survive, and draw a plain frame afterwards.
func CheckExtremes(r stream.Consumer, frames int) error {
	d, s, nan, white := NewDice(3), NewStage(24, 16), float32(math.NaN()), draw2d.White()
	regions, err := Regions(&s.Context)
	grid, gridErr := draw2d.NewCells(2, 2, []uint16{1, 2, 3, 4})
	var (
		scene draw2d.Scene
		list  draw2d.Sprites
		mesh  draw2d.Mesh
	)
	if err = errors.Join(err, gridErr); err != nil {
		return err
	}
	grid.Sync()
	number := func() float32 {
		return [...]float32{0, 1, 1, 7, 1e-30, 1e-8, 9e8, 9e8, 1e-44, 3, 1e4, 2, 5, 1e38, nan, float32(math.Inf(1))}[d.IntN(16)] * float32(1-2*(d.IntN(4)/3))
	}
	point := func() vec { return vec{number(), number()} }
	for range frames {
		transform, region := draw2d.Transform{Position: point(), Scale: point(), Rotation: number()}, regions[d.IntN(len(regions))].Part(draw2d.Rect{Min: point(), Max: point()})
		entity, _ := scene.Spawn(draw2d.Components{Transform: transform, Color: white, Look: draw2d.Look{Size: point(), Region: region}})
		scene.Sync().Merge(1)
		_ = list.SetAll([]draw2d.Sprite{{Position: point(), Size: point(), Rotation: number(), Color: white, Region: region, Layer: d.Uint32()}})
		_, _ = grid.Place(point(), point()), mesh.Set([]draw2d.Vertex{{Position: point(), UV: point()}, {Position: point(), Color: white}, {Position: point()}}, []uint32{0, 1, 2})
		f, _ := s.Record(func(c *draw2d.Context) {
			c.SetCamera(draw2d.Camera{Center: point(), Zoom: number(), Rotation: number()})
			c.Smooth = d.IntN(2) == 0
			c.DrawScene(&scene)
			c.DrawSprites(&list)
			c.DrawCells(grid)
			c.DrawMesh(&mesh, draw2d.MeshOptions{Transform: transform, Region: region})
			c.DrawStroke(draw2d.Stroke{Points: []vec{point(), point(), point()}, Colors: []draw2d.Color{white, {}, white}, Width: number(), WorldWidth: d.IntN(2) == 0, Closed: true})
		})
		if err := r.Draw(f); err != nil {
			return err
		}
		scene.Drop(entity)
	}
	f, err := s.Record(func(c *draw2d.Context) {
		c.Draw(draw2d.Sprite{Size: vec{99, nan}, Color: white}, draw2d.Sprite{Size: vec{4, 4}, Color: white})
	})
	picture, drawErr := s.Shoot(r, f)
	if err = errors.Join(err, drawErr); err != nil {
		return err
	}
	if in, out := picture.RGBAAt(1, 1), picture.RGBAAt(9, 9); in.R != 255 || out.R != 0 {
		return fmt.Errorf("after extreme numbers, a white square is %v and the black around it %v", in, out)
	}
	return nil
}

// Result is how two renderers did on a scene.
type Result struct {
	GPU, Soft  *image.RGBA // the last frame's pictures
	Difference float64     // the worst frame's mean, of 255
	Level      float64     // the least frame's mean
	Culling    int         // frames that the GPU drew differently without culling
}

// Err says what is wrong with a result, if anything.
func (r *Result) Err() error {
	switch {
	case r.Level < 3:
		return errors.New("a picture is black")
	case r.Difference > 1:
		return fmt.Errorf("the renderers differ by a mean of %.2f", r.Difference)
	case r.Culling > 0:
		return fmt.Errorf("culling changed %d frames", r.Culling)
	}
	return nil
}

// Check plays a scene on both renderers, and then again on the GPU without culling.
func (scene Scene) Check(gpu, soft stream.Consumer, width, height int) (Result, error) {
	r := Result{Level: 255}
	var culled []*image.RGBA
	for _, unculled := range []bool{false, true} {
		s := NewStage(width, height)
		draw, err := scene.Build(&s.Context)
		if err != nil {
			return r, err
		}
		for n := range Frames {
			var drawErr error
			f, err := s.Record(func(c *draw2d.Context) { c.Unculled = unculled; drawErr = draw(c, n) })
			if err = cmp.Or(drawErr, err); err != nil {
				return r, err
			}
			picture, err := s.Shoot(gpu, f)
			if err != nil {
				return r, err
			}
			if unculled {
				if !bytes.Equal(picture.Pix, culled[n].Pix) {
					r.Culling++
				}
				continue
			}
			culled, r.GPU = append(culled, picture), picture
			if r.Soft, err = s.Shoot(soft, f); err != nil {
				return r, err
			}
			r.measure()
		}
	}
	return r, nil
}

func (r *Result) measure() {
	var level, difference int
	for i, a := range r.GPU.Pix {
		if b := r.Soft.Pix[i]; i%4 != 3 {
			level, difference = level+int(a), difference+int(max(a, b)-min(a, b))
		}
	}
	count := float64(len(r.GPU.Pix) / 4 * 3)
	r.Level, r.Difference = min(r.Level, float64(level)/count), max(r.Difference, float64(difference)/count)
}
