package flatspecimen

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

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

// Largest is a scene with a texture, a grid and strokes that are each as large as draw2d allows. It shows the end of each.
func Largest() Scene {
	return Scene{"largest", func(c *draw2d.Context) (Draw, error) {
		const side, width, each = draw2d.MaxTextureSize, 8192, 1 << 10
		d, picture, shades := NewDice(9), image.NewNRGBA(image.Rect(0, 0, side, side)), make([]uint16, draw2d.MaxCells)
		for i := range picture.Pix {
			picture.Pix[i] = uint8(i%picture.Stride/4*(1+i%4)) | uint8(i%4/3*255)
		}
		for i := range shades {
			shades[i] = uint16((i%width + i/width) * 3 % draw2d.RampSize)
		}
		lines, list := make([]draw2d.Stroke, draw2d.MaxPoints/each), new(draw2d.Strokes)
		for i := range lines {
			for lines[i].Color = d.Color(); len(lines[i].Points) < each; {
				lines[i].Points = append(lines[i].Points, vec{float32(len(lines[i].Points) - each/2), float32(20*(i-len(lines))) + d.Between(0, 2)})
			}
		}
		region, err := c.NewAtlas().Add(picture)
		grid, gridErr := draw2d.NewCells(width, len(shades)/width, shades)
		if err = errors.Join(err, gridErr); err != nil {
			return nil, err
		}
		grid.Sync()
		return func(c *draw2d.Context, frame int) error {
			look(c, frame)
			c.DrawCells(grid)
			c.Draw(draw2d.Sprite{Position: vec{side / 2, -side / 2}, Size: vec{-side, side}, Color: draw2d.White(), Region: region})
			c.DrawStrokes(list)
			return nil
		}, errors.Join(grid.Place(vec{-width, -float32(len(shades) / width)}, vec{1, 1}), list.SetAll(lines))
	}}
}
