package gpu

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/flatshader"
	"github.com/temblor-engine/temblor/internal/render/flatspecimen"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

func TestFlatShadersAreValidSPIRV(t *testing.T) {
	for m := range flatshader.NumModules {
		t.Run(m.String(), func(t *testing.T) { gputest.CheckShader(t, m.Source()) })
	}
	custom, err := flatshader.Custom("stripes", flatspecimen.Stripes)
	if err != nil {
		t.Fatal(err)
	}
	gputest.CheckShader(t, custom)
}

// The parts share one renderer, since compiling shaders is most of their time.
func TestFlat(t *testing.T) {
	r, software := newRenderer(t, gputest.Open(t)), soft.New(soft.Options{Workers: 2})
	t.Cleanup(func() { _ = software.Close() })
	for _, scene := range flatspecimen.Scenes() {
		t.Run(scene.Name+" is as in software, culled or not", func(t *testing.T) {
			result, err := scene.Check(r, software, 200, 112)
			if err != nil || result.Err() != nil {
				t.Error(err, result.Err())
			}
		})
	}
	t.Run("custom WGSL", func(t *testing.T) {
		if err := flatspecimen.CheckPipeline(r); err != nil {
			t.Error(err)
		}
	})
	t.Run("extreme numbers", func(t *testing.T) {
		if err := flatspecimen.CheckExtremes(r, 100); err != nil {
			t.Error(err)
		}
	})
	t.Run("a new glyph leaves the atlas where it is", func(t *testing.T) { newGlyphsKeepTheAtlas(t, r) })
	t.Run("sorting keeps order across many workgroups", func(t *testing.T) { sortingKeepsOrder(t, r) })
	t.Run("only changes are uploaded", func(t *testing.T) { onlyChangesAreUploaded(t, r) })
}

func shoot(t *testing.T, s *flatspecimen.Stage, r *Renderer, draw func(*draw2d.Context)) []byte {
	t.Helper()
	f, err := s.Record(draw)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := s.Shoot(r, f)
	if err != nil {
		t.Fatal(err)
	}
	return picture.Pix
}

// In the plain font the stem of an L is the first column of its cell, and a T has none there.
func newGlyphsKeepTheAtlas(t *testing.T, r *Renderer) {
	s := flatspecimen.NewStage(16, 16)
	stem := func(letter string) byte {
		return shoot(t, s, r, func(c *draw2d.Context) { c.DrawText(nil, draw2d.Text{String: letter, Color: draw2d.White()}) })[4*16*6]
	}
	ofT := stem("T")
	before, room := r.residents.atlas.texture, r.residents.atlas.room
	if ofL := stem("L"); ofT != 0 || ofL != 255 || r.residents.atlas.texture != before || r.residents.atlas.room != room {
		t.Errorf("the stems are %d and %d, and the room went from %+v to %+v", ofT, ofL, room, r.residents.atlas.room)
	}
}

// There are more workgroups than one scan has threads, and the second frame outgrows the staging memory.
func sortingKeepsOrder(t *testing.T, r *Renderer) {
	d, s, all := flatspecimen.NewDice(1), flatspecimen.NewStage(64, 64), make([]draw2d.Sprite, 70_000)
	var list draw2d.Sprites
	for range 2 {
		for i := range all {
			all[i] = d.Sprite(draw2d.Region{})
			all[i].Size, all[i].Layer = draw2d.Vec2{4, 4}, min(all[i].Layer, draw2d.MaxLayers-1)
		}
		if err := list.SetAll(all); err != nil {
			t.Fatal(err)
		}
		got := shoot(t, s, r, func(c *draw2d.Context) { c.DrawSprites(&list) })
		seen := slices.DeleteFunc(slices.Clone(all), func(s draw2d.Sprite) bool { return s.Position.Sub(draw2d.Vec2{32, 32}).Length() > 50 })
		slices.SortStableFunc(seen, func(a, b draw2d.Sprite) int { return int(a.Layer) - int(b.Layer) })
		if !bytes.Equal(got, shoot(t, s, r, func(c *draw2d.Context) { c.Draw(seen...) })) {
			t.Error("the list's picture is not that of its sprites drawn one by one")
		}
	}
}

func onlyChangesAreUploaded(t *testing.T, r *Renderer) {
	d, s := flatspecimen.NewDice(2), flatspecimen.NewStage(64, 64)
	var (
		scene draw2d.Scene
		last  draw2d.Entity
	)
	for range 2000 {
		last, _ = scene.Spawn(d.Components(draw2d.Region{}))
	}
	draw := func(c *draw2d.Context) { scene.Sync(); c.DrawScene(&scene) }
	shoot(t, s, r, draw)
	for _, want := range []int{0, 48, 0} {
		if want > 0 {
			scene.Wake(last).Color[0]++
		}
		if shoot(t, s, r, draw); !slices.Contains(s.Trace, fmt.Sprintf("upload 2D: %d bytes", want)) {
			t.Errorf("want %d bytes in %q", want, s.Trace)
		}
	}

	r.pipelines.workers.Wait()
	gputest.CheckAllocations(t, func() {
		for range 3 {
			if f, err := s.Record(draw); err != nil || r.Draw(f) != nil {
				t.Fatal(err, r.err)
			}
		}
	})
}
