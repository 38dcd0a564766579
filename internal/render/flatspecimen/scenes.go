package flatspecimen

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Frames is the length of a scene: enough for each copy of an array to be used again.
const Frames = 6

// Scene is a few frames, between which things change. Its world is about 320 by 180, and its
// camera stays still for the first half, so that the software renderer draws only the damage.
type Scene struct {
	Name  string
	Build func(*draw2d.Context) (Draw, error)
}

// Draw makes the changes for a frame, and draws it.
type Draw func(c *draw2d.Context, frame int) error

// Scenes returns them all.
func Scenes() []Scene {
	return []Scene{
		{"sprites", sprites(false)}, {"smooth-additive-sprites", sprites(true)}, {"ranges-and-viewports", ranges}, {"text", text},
		{"cells", cells}, {"strokes", strokes}, {"scene", scene}, {"mesh", mesh}, {"kept", kept},
	}
}

type vec = draw2d.Vec2

func look(c *draw2d.Context, frame int) {
	c.Clear(draw2d.Color{20, 30, 50})
	camera := draw2d.Camera{Zoom: float32(c.Bounds().Dx()) / 320}
	if moves := float32(frame - Frames/2 + 1); moves > 0 {
		camera.Center, camera.Zoom, camera.Rotation = vec{17.3 * moves, -9 * moves}, camera.Zoom*(0.25+moves/2), 0.4*(moves-1)
	}
	c.SetCamera(camera)
}

// Regions returns white, a disc with soft edges, part of a sheet, and a pattern that repeats.
func Regions(c *draw2d.Context) ([]draw2d.Region, error) {
	disc := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		x, y := i%16, i/16
		disc.SetNRGBA(x, y, color.NRGBA{uint8(16 * x), uint8(255 - 16*y), uint8(255 * ((x/4 + y/4) % 2)), uint8(min(max(8-math.Hypot(float64(x)-7.5, float64(y)-7.5), 0)*100, 255))})
	}
	atlas := c.NewAtlas()
	shared, err := atlas.Add(disc)
	alone, err2 := atlas.AddAlone(disc)
	return []draw2d.Region{{}, shared, shared.Tile(2, 2, 3), alone, alone.Part(draw2d.Rect{Min: vec{-0.5, 0}, Max: vec{1.5, 2}})}, errors.Join(err, err2)
}

func sprites(glowing bool) func(*draw2d.Context) (Draw, error) {
	return func(c *draw2d.Context) (Draw, error) {
		regions, err := Regions(c)
		d, list := NewDice(1), new(draw2d.Sprites)
		return func(c *draw2d.Context, frame int) (err error) {
			for range [Frames]int{1500, 0, 3, 0, 900, 0}[frame] { // which outgrows its buffer
				err = errors.Join(err, list.Append(d.Sprite(regions...)))
			}
			for range 20 {
				err = errors.Join(err, list.Set(d.IntN(list.Len()), d.Sprite(regions...)))
			}
			broken := d.Sprite(regions...)
			broken.Size[frame%2] = [...]float32{float32(math.NaN()), float32(math.Inf(1)), 1e30}[frame%3]
			err = errors.Join(err, list.Set(frame, broken))
			look(c, frame)
			c.Smooth, c.Additive, c.HiddenLayers = glowing, glowing, 1<<4
			c.DrawSprites(list)
			c.Draw(broken, d.Sprite(regions...), d.Sprite(regions...))
			return err
		}, err
	}
}

func ranges(c *draw2d.Context) (Draw, error) {
	regions, err := Regions(c)
	d, list := NewDice(2), new(draw2d.Sprites)
	return func(c *draw2d.Context, frame int) error {
		all, err := list.Rewrite(1200 + 100*frame)
		for i := range all {
			all[i] = d.Sprite(regions...)
		}
		size := c.Bounds().Size()
		for i := range 12 {
			corner := image.Pt(i%4*size.X/4, i/4*size.Y/3)
			c.SetCamera(draw2d.Camera{Center: d.Place().Scale(0.5), Zoom: float32(size.X) / 400, Viewport: image.Rectangle{corner, corner.Add(size.Div(3))}})
			c.DrawRange(list, 37*i, 255+40*i)
		}
		return err
	}, err
}

func text(*draw2d.Context) (Draw, error) {
	return func(c *draw2d.Context, frame int) error {
		look(c, frame)
		for i := range 4 {
			c.DrawText(nil, draw2d.Text{
				String: fmt.Sprintf("Frame %d: the quick brown fox\njumps over the lazy dog ñ", frame), Position: vec{-150, float32(i*i*9 + i*14 - 88)},
				Scale: 1 + float32(i)*0.37, Color: draw2d.Color{255, 220, uint8(80 * i), 255},
			})
		}
		return nil
	}, nil
}

func cells(*draw2d.Context) (Draw, error) {
	const width, height = 333, 150
	d, array := NewDice(3), make([]uint16, width*height)
	for i := range array {
		if x, y := i%width, i/width; (x/64+y/64)%3 != 1 {
			array[i] = uint16(d.IntN(1100) * d.IntN(2))
		}
	}
	grid, err := draw2d.NewCells(width, height, array)
	if err != nil {
		return nil, err
	}
	err = errors.Join(grid.Place(vec{-250, -120}, vec{1.5, 2}), grid.SetRamp(0, draw2d.Gradient(draw2d.RampSize, draw2d.Color{255, 0, 0, 255}, draw2d.Color{0, 255, 0, 80}, draw2d.White())...))
	return func(c *draw2d.Context, frame int) error {
		corner := image.Pt(d.IntN(width-60), d.IntN(height-40))
		for range 900 {
			x, y := corner.X+d.IntN(60), corner.Y+d.IntN(40)
			array[y*width+x] = uint16(d.IntN(1024))
			grid.Touch(x, y)
		}
		grid.Sync()
		look(c, frame)
		c.DrawCells(grid)
		return nil
	}, err
}

func strokes(*draw2d.Context) (Draw, error) {
	d, list := NewDice(4), &draw2d.Strokes{MitreLimit: 3}
	return func(c *draw2d.Context, frame int) (err error) {
		for range [Frames]int{250, 0, 2, 0, 0, 40}[frame] {
			err = errors.Join(err, list.Append(d.Stroke()))
		}
		for range 12 {
			s := d.Stroke()
			if frame < Frames/2 { // so that it fits where the last one was
				s.Points, s.Colors = s.Points[:2], nil
			}
			err = errors.Join(err, list.Set(d.IntN(list.Len()), s))
		}
		if look(c, frame); frame >= Frames-2 {
			list.Tolerance, list.MinZoom[2] = c.Camera().Zoom*3, 1e6
		}
		c.DrawStrokes(list)
		c.DrawStroke(d.Stroke())
		c.DrawStroke(draw2d.Stroke{Points: []vec{{-40.5, -30.5}, {40.5, -30.5}, {40.5, 30.5}, {-40.5, 30.5}}, Closed: true, Width: 9, Color: draw2d.Color{255, 255, 255, 128}})
		return err
	}, nil
}

func scene(c *draw2d.Context) (Draw, error) {
	regions, err := Regions(c)
	world, err2 := draw2d.NewScene(40)
	d := NewDice(5)
	var all []draw2d.Entity
	return func(c *draw2d.Context, frame int) error {
		for i := range [Frames]int{1500, 9, 9, 9, 300, 9}[frame] {
			parts := d.Components(regions...)
			if i == 0 {
				parts.Scale = vec{6, 6}
			}
			e, err := world.Spawn(parts)
			if all = append(all, e); err != nil {
				return err
			}
		}
		for range 15 {
			world.Drop(all[d.IntN(len(all))])
			moved := world.Wake(all[d.IntN(len(all))])
			moved.Position = moved.Position.Add(d.Place().Scale(0.1))
		}
		world.Sync()
		look(c, frame)
		c.DrawScene(world)
		return nil
	}, errors.Join(err, err2)
}

func mesh(c *draw2d.Context) (Draw, error) {
	const spokes = 13
	regions, err := Regions(c)
	d, fan := NewDice(6), new(draw2d.Mesh)
	vertices, indices := []draw2d.Vertex{{UV: vec{0.5, 0.5}, Color: draw2d.White()}}, []uint32{}
	for i := range uint32(spokes) {
		way := draw2d.Heading(2 * math.Pi * float32(i) / spokes)
		vertices = append(vertices, draw2d.Vertex{Position: way.Scale(d.Between(30, 50)), UV: way.Scale(0.5).Add(vec{0.5, 0.5}), Color: d.Color()})
		indices = append(indices, 0, 1+i, 1+(i+1)%spokes)
	}
	return func(c *draw2d.Context, frame int) error {
		err := fan.SetVertices(0, draw2d.Vertex{Position: vec{float32(3 * frame)}, UV: vec{0.5, 0.5}, Color: draw2d.White()})
		look(c, frame)
		for i, region := range regions {
			c.Smooth, c.Additive = i%2 == 1, i == 2
			c.DrawMesh(fan, draw2d.MeshOptions{
				Transform: draw2d.Transform{Position: vec{float32(60*i - 120), float32(i%2*60 - 30)}, Scale: vec{1 - float32(i)/1.7, 1.2}, Rotation: float32(i)}, Region: region,
			})
		}
		return err
	}, errors.Join(err, fan.Set(vertices, indices))
}

func kept(*draw2d.Context) (Draw, error) {
	d := NewDice(7)
	return func(c *draw2d.Context, frame int) error {
		if frame == 0 {
			c.Clear(draw2d.Color{90, 20, 20})
		} else {
			c.Keep()
		}
		c.SetCamera(draw2d.Camera{Zoom: float32(c.Bounds().Dx()) / 320})
		for range 100 {
			c.Draw(d.Sprite(draw2d.Region{}))
		}
		return nil
	}, nil
}
