package flatspecimen

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Crowd is a scene of so many small opaque sprites, piled so deep that any change in their order shows.
func Crowd(count int) Scene {
	return Scene{fmt.Sprint("crowd-of-", count), func(*draw2d.Context) (Draw, error) {
		d, list := NewDice(8), new(draw2d.Sprites)
		one := func() draw2d.Sprite {
			s := d.Sprite(draw2d.Region{})
			s.Size, s.Rotation, s.Color[3] = vec{3, 3}, 0, 255
			return s
		}
		all, err := list.Rewrite(count)
		for i := range all {
			all[i] = one()
		}
		return func(c *draw2d.Context, frame int) (err error) {
			for range count / 100 {
				err = errors.Join(err, list.Set(d.IntN(count), one()))
			}
			look(c, frame)
			c.DrawSprites(list)
			return err
		}, err
	}}
}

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
