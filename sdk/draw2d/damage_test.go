package draw2d_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/render/flatspecimen"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// afresh returns a frame's picture from a renderer that holds no earlier one.
func (e *easel) afresh(draw func(*draw2d.Context)) *image.RGBA {
	e.draw(func(c *draw2d.Context) { c.Keep() })
	e.draw(draw)
	return e.picture
}

// redrawn returns how many pixels the renderer drew in the last frame.
func (e *easel) redrawn() (pixels int) {
	i := slices.IndexFunc(e.Trace, func(line string) bool { return strings.HasPrefix(line, "pass 2D picture") })
	_, err := fmt.Sscanf(e.Trace[i], "pass 2D picture: %d", &pixels)
	e.must(err)
	return pixels
}

func anyCamera(d flatspecimen.Dice) draw2d.Camera {
	return draw2d.Camera{Center: d.Place().Scale(0.2), Zoom: d.Between(0.3, 1.5), Rotation: d.Between(0, 7) * float32(d.IntN(2))}
}

func TestEveryChangedPixelLiesInADamageRectangle(t *testing.T) {
	const width, height = 150, 110
	changed := 0
	for seed := range uint64(12) {
		d, e, cells := flatspecimen.NewDice(seed), newEasel(t, 160, 96), make([]uint16, width*height)
		regions, err := flatspecimen.Regions(&e.Context)
		grid, gridErr := draw2d.NewCells(width, height, cells)
		scene, sceneErr := draw2d.NewScene(d.Between(10, 90))
		e.must(err, gridErr, sceneErr, grid.Place(vec{-200, -150}, vec{d.Between(1, 4), d.Between(1, 4)}))
		camera, all := anyCamera(d), []draw2d.Entity{{}}
		draw := func(c *draw2d.Context) { c.SetCamera(camera); c.DrawCells(grid); c.DrawScene(scene) }
		before := e.afresh(draw)
		for range 15 {
			for range 1 + d.IntN(12) {
				x, y := d.IntN(width), d.IntN(height)
				cells[y*width+x] = uint16(d.IntN(1024))
				grid.Touch(x, y)
				spawned, _ := scene.Spawn(d.Components(regions...))
				all = append(all, spawned)
				switch one := all[d.IntN(len(all))]; d.IntN(4) {
				case 0:
					scene.Drop(one)
				case 1:
					scene.Wake(one).Position[0] += d.Between(-30, 30)
				case 2:
					scene.Wake(one).Rotation++
				}
			}
			var rectangles []image.Rectangle
			for _, r := range slices.Concat(grid.Sync(), scene.Sync()).Merge(1 + d.IntN(60)) {
				rectangles = append(rectangles, e.Camera().Pixels(r))
			}
			after := e.afresh(draw)
			for i := 0; i < len(after.Pix); i += 4 {
				if at := image.Pt(i%after.Stride/4, i/after.Stride); !bytes.Equal(before.Pix[i:i+4], after.Pix[i:i+4]) {
					if changed++; !slices.ContainsFunc(rectangles, at.In) {
						t.Fatalf("seed %d: pixel %v changed outside %v", seed, at, rectangles)
					}
				}
			}
			before = after
		}
	}
	if changed < 5000 {
		t.Errorf("only %d pixels ever changed", changed)
	}
}

// One renderer is given every frame, and redraws the damage. The other is made to redraw everything.
func TestSoftwareRedrawsOnlyTheDamageAndLeavesNoTrace(t *testing.T) {
	const side, frames = 160, 40
	for seed := range uint64(6) {
		d, e, whole, cells := flatspecimen.NewDice(seed), newEasel(t, side, side), newEasel(t, side, side), make([]uint16, 100*100)
		regions, err := flatspecimen.Regions(&e.Context)
		grid, gridErr := draw2d.NewCells(100, 100, cells)
		var (
			sprites draw2d.Sprites
			scene   draw2d.Scene
			strokes = draw2d.Strokes{MitreLimit: d.Between(1, 9), Tolerance: float32(seed % 2)}
		)
		e.must(err, gridErr, grid.Place(vec{-99, -99}, vec{2, 2}), sprites.Resize(20), strokes.SetAll(slices.Repeat([]draw2d.Stroke{{Points: []vec{{0, 0}, {9, 0}, {0, 9}}}}, 9)))
		camera, loose, line, redrawn := anyCamera(d), []draw2d.Sprite{{}}, draw2d.Stroke{Points: []vec{{0, 0}, {30, 0}, {0, 9}, {9, 40}}, Width: 5, Color: red}, 0
		for frame := range frames {
			switch d.IntN(7) {
			case 0:
				e.must(sprites.Set(d.IntN(20), d.Sprite(regions...)))
			case 1:
				e.must(sprites.Resize(20), sprites.Append(d.Sprite(regions...)))
			case 2:
				s := d.Stroke()
				s.Points, s.Colors, s.Closed = s.Points[:min(len(s.Points), 3)], nil, false
				e.must(strokes.Set(d.IntN(9), s))
			case 3:
				_, err = scene.Spawn(d.Components(regions...))
				e.must(err)
			case 4:
				i := d.IntN(len(cells))
				cells[i] = uint16(d.IntN(1024))
				grid.Touch(i%100, i/100)
			case 5:
				loose = append(loose[:1+d.IntN(len(loose))], d.Sprite(regions...))
			case 6:
				line.Points[d.IntN(4)] = d.Place().Scale(0.2)
			}
			grid.Sync()
			scene.Sync()
			f := e.draw(func(c *draw2d.Context) {
				c.SetCamera(camera)
				c.DrawSprites(&sprites)
				c.Draw(loose...)
				c.DrawStroke(line)
				c.DrawStrokes(&strokes)
				c.DrawScene(&scene)
				c.DrawCells(grid)
			})
			redrawn += e.redrawn()
			whole.draw(func(c *draw2d.Context) { c.Keep() })
			if want, err := whole.Shoot(whole.renderer, f); err != nil || whole.redrawn() != side*side || !bytes.Equal(e.picture.Pix, want.Pix) {
				t.Fatalf("seed %d, frame %d: the picture is not that of a whole redrawing: %v", seed, frame, err)
			}
		}
		if redrawn > frames*side*side/3 {
			t.Errorf("seed %d: %d pixels were redrawn in each frame", seed, redrawn/frames)
		}
	}
}

// The model is a list in order of arrival, sorted by the scene's documented rule.
func TestASceneDrawsItsEntitiesByLayerChunkAndArrival(t *testing.T) {
	const size = 64
	type member struct {
		draw2d.Entity
		chunk image.Point
	}
	chunkOf := func(p vec) image.Point {
		return image.Pt(int(math.Floor(float64(p[0]/size))), int(math.Floor(float64(p[1]/size))))
	}
	d, e := flatspecimen.NewDice(9), newEasel(t, 96, 64)
	scene, err := draw2d.NewScene(size)
	e.must(err)
	var model []member
	rebuilt := 0
	for round := range 40 {
		var arrivals []member
		model = slices.DeleteFunc(model, func(m member) bool {
			switch fate := d.IntN(12); {
			case fate == 0 || round == 20 && fate < 11: // a cull so deep that all is repacked
				return scene.Drop(m.Entity)
			case fate < 3:
				parts := scene.Wake(m.Entity)
				if parts.Position = parts.Position.Add(d.Place().Scale(0.2)); chunkOf(parts.Position) != m.chunk {
					arrivals = append(arrivals, member{m.Entity, chunkOf(parts.Position)})
					return true
				}
			}
			return false
		})
		scene.Sync() // or a newcomer might take the place, in the order of waking, of one just dropped
		for range cmp.Or(map[int]int{19: 5000}[round], 60) {
			parts := d.Components(draw2d.Region{})
			spawned, err := scene.Spawn(parts)
			e.must(err)
			arrivals = append(arrivals, member{spawned, chunkOf(parts.Position)})
		}
		model = append(model, arrivals...)
		scene.Sync()
		rebuilt += scene.Stats().Rebuilt

		var sprites []draw2d.Sprite
		for _, m := range model {
			parts, _ := scene.Get(m.Entity)
			sprites = append(sprites, draw2d.Sprite{Position: parts.Position, Size: parts.Size, Rotation: parts.Rotation, Color: parts.Color, Layer: min(parts.Layer, 31)})
		}
		slices.SortStableFunc(sprites, func(a, b draw2d.Sprite) int {
			p, q := chunkOf(a.Position), chunkOf(b.Position)
			return cmp.Or(int(a.Layer)-int(b.Layer), p.Y-q.Y, p.X-q.X)
		})
		camera := anyCamera(d)
		got := e.afresh(func(c *draw2d.Context) { c.SetCamera(camera); c.DrawScene(scene) })
		if want := e.afresh(func(c *draw2d.Context) { c.SetCamera(camera); c.Draw(sprites...) }); !bytes.Equal(got.Pix, want.Pix) || scene.Len() != len(model) {
			t.Fatalf("round %d: %d entities are not drawn as the model's %d", round, scene.Len(), len(model))
		}
	}
	if rebuilt == 0 {
		t.Error("no chunk was ever rebuilt")
	}
}

func TestAStillSceneOfAMillionUploadsAndAllocatesNothingAndSubmitsNoMoreThanASmallOne(t *testing.T) {
	var submitted []int
	for _, side := range []int{100, 1000} {
		s, scene := flatspecimen.NewStage(1920, 1080), new(draw2d.Scene)
		for i := range side * side {
			place := vec{float32(i%side - side/2), float32(i/side - side/2)}.Scale(32)
			if _, err := scene.Spawn(draw2d.Components{Transform: draw2d.Transform{Position: place}, Color: white, Look: draw2d.Look{Size: vec{9, 9}}}); err != nil {
				t.Fatal(err)
			}
		}
		draw := func(c *draw2d.Context) { scene.Sync(); c.SetCamera(draw2d.Camera{}); c.DrawScene(scene) }
		frames := func() {
			for range 10 {
				if _, err := s.Record(draw); err != nil {
					t.Fatal(err)
				}
			}
		}
		allocs, stats := testing.AllocsPerRun(1, frames), scene.Stats()
		if submitted = append(submitted, stats.Submitted); allocs > 0 || s.Stats().BytesUploaded > 0 || stats.Written+stats.Rebuilt > 0 || stats.Draws != 1 {
			t.Errorf("%d entities: %v allocations, %+v, %+v", scene.Len(), allocs, s.Stats(), stats)
		}
	}
	if submitted[0] != submitted[1] || submitted[0] < 1920*1080/(32*32) {
		t.Errorf("%v were submitted", submitted)
	}
}
