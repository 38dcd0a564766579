package draw2d_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/gogpu/naga"

	"github.com/temblor-engine/temblor/internal/render/flatshader"
	"github.com/temblor-engine/temblor/internal/render/flatspecimen"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

func second[T any](_ T, err error) error { return err }

// Limits: draw2d.MaxSprites, draw2d.MaxCells, draw2d.MaxTextureSize, stream.MaxCalls, stream.MaxRanks.
func TestBadInputIsAnErrorAndChangesNothing(t *testing.T) {
	e := newEasel(t, 8, 8)
	var (
		sprites draw2d.Sprites
		strokes draw2d.Strokes
		mesh    draw2d.Mesh
	)
	grid, err := draw2d.NewCells(2, 2, make([]uint16, 4))
	e.must(err, sprites.Resize(2), mesh.Set(make([]draw2d.Vertex, 3), []uint32{0, 1, 2}))
	drawing := func(draw func(*draw2d.Context)) error { return second(e.Record(draw)) }
	for kind, all := range map[error][]error{
		draw2d.ErrValue: {
			sprites.Set(-1, draw2d.Sprite{}), sprites.Set(1, draw2d.Sprite{}, draw2d.Sprite{}), sprites.Resize(-1),
			strokes.Set(0, draw2d.Stroke{}), strokes.Append(draw2d.Stroke{Points: []vec{{0, nan}}}), strokes.Append(draw2d.Stroke{Width: -1}),
			strokes.Append(draw2d.Stroke{Rank: draw2d.MaxRanks}), strokes.SetAll([]draw2d.Stroke{{}, {Colors: []draw2d.Color{red}}}),
			mesh.Set(make([]draw2d.Vertex, 3), []uint32{0, 1, 3}), mesh.Set(nil, []uint32{0}), mesh.SetVertices(3, draw2d.Vertex{}), mesh.SetVertices(0, draw2d.Vertex{UV: vec{nan}}),
			second(draw2d.NewCells(0, 1, nil)), second(draw2d.NewCells(2, 2, make([]uint16, 3))), grid.SetRamp(1023, red, red), grid.Place(vec{}, vec{0, 1}), grid.Place(vec{nan}, vec{1, 1}),
			new(draw2d.Cells).SetRamp(0, red), second(draw2d.NewScene(nan)),
			second(e.NewAtlas().Add(image.Rectangle{})), second(e.NewAtlas().Add(image.Rect(0, 0, draw2d.MaxTextureSize+1, 1))), second(e.NewAtlas().Add(image.White)),
			drawing(func(c *draw2d.Context) { c.SetCamera(draw2d.Camera{Zoom: -1}) }),
			drawing(func(c *draw2d.Context) { c.SetCamera(draw2d.Camera{Center: vec{nan}}) }),
			drawing(func(c *draw2d.Context) { c.DrawRange(&sprites, 1, math.MaxInt) }),
			drawing(func(c *draw2d.Context) { c.DrawStroke(draw2d.Stroke{Points: []vec{{}, {1e30}}}) }),
			drawing(func(c *draw2d.Context) { c.DrawStrokes(&draw2d.Strokes{MitreLimit: nan}) }),
			drawing(func(c *draw2d.Context) { c.DrawMesh(&mesh, draw2d.MeshOptions{Instances: 2}) }),
		},
		draw2d.ErrTooMuch: {
			sprites.Resize(draw2d.MaxSprites + 1), second(sprites.Rewrite(math.MaxInt)), second(draw2d.NewCells(8192, 8192, nil)), second(draw2d.NewCells(math.MaxInt, 2, nil)),
			drawing(func(c *draw2d.Context) {
				for range 1<<14 + 1 {
					c.DrawSprites(&sprites)
				}
			}),
		},
		draw2d.ErrOrder: {
			second(new(draw2d.Context).NewAtlas().Add(image.Rect(0, 0, 1, 1))),
			drawing(func(c *draw2d.Context) { c.Draw(draw2d.Sprite{}); c.Keep() }),
			drawing(func(c *draw2d.Context) {
				c.DrawSprites(&sprites)
				_ = sprites.Set(0, draw2d.Sprite{Layer: 1})
				c.DrawSprites(&sprites)
			}),
		},
	} {
		for i, err := range all {
			if !errors.Is(err, kind) {
				t.Errorf("case %d of %q gave %v", i, kind, err)
			}
		}
	}
	if sprites.Len() != 2 || strokes.Len() != 0 || sprites.At(2) != (draw2d.Sprite{}) {
		t.Errorf("there are %d sprites and %d strokes", sprites.Len(), strokes.Len())
	}
}

// Limits: draw2d.maxGridSide, stream.MaxSpans, draw2d.maxTriangles.
func TestGridsAndMeshesAreTakenUpToTheirLimits(t *testing.T) {
	const side = 1 << 16
	e := newEasel(t, 8, 8)
	var triangle draw2d.Mesh
	tall, err := draw2d.NewCells(1, side, slices.Repeat([]uint16{1}, side)) // each of its 1,024 chunks is a run
	pipeline, pipelineErr := draw2d.NewPipeline("stripes", flatspecimen.Stripes)
	e.must(err, pipelineErr, triangle.Set(make([]draw2d.Vertex, 3), []uint32{0, 1, 2}))
	tall.Sync()
	for over, want := range []error{nil, draw2d.ErrTooMuch} {
		for what, err := range map[string]error{
			"cells": second(draw2d.NewCells(side+over, 1, make([]uint16, side+over))),
			"runs": second(e.Record(func(c *draw2d.Context) {
				c.Unculled = true
				for range 4096 + over {
					c.DrawCells(tall)
				}
			})),
			"triangles": second(e.Record(func(c *draw2d.Context) {
				c.DrawMesh(&triangle, draw2d.MeshOptions{Pipeline: pipeline, Instances: 1<<25 + over})
			})),
		} {
			if !errors.Is(err, want) {
				t.Errorf("%s, %d past the limit: %v", what, over, err)
			}
		}
	}
}

func TestAStaleHandleNeverReachesTheEntityThatTookItsPlace(t *testing.T) {
	var scene draw2d.Scene
	old, _ := scene.Spawn(draw2d.Components{Color: red})
	dropped := scene.Drop(old)
	young, _ := scene.Spawn(draw2d.Components{Color: green})
	scene.Wake(old).Color, scene.Wake(draw2d.Entity{}).Color = blue, blue
	_, found := scene.Get(old)
	if parts, alive := scene.Get(young); !dropped || found || scene.Drop(old) || !alive || parts.Color != green || scene.Len() != 1 {
		t.Errorf("the new entity is %+v", parts)
	}
}

// Whatever is accepted must be drawn without a panic, however large or small.
func TestExtremeNumbersAreDrawnOrLeftOut(t *testing.T) {
	if err := flatspecimen.CheckExtremes(newEasel(t, 1, 1).renderer, 3000); err != nil {
		t.Error(err)
	}
}

// unreadable is a picture that has only its size: reading a pixel panics.
type unreadable struct{ image.Image }

func (unreadable) Bounds() image.Rectangle { return image.Rect(0, 0, 1, 1) }

// Limits: draw2d.MaxTexels.
func TestAtlasesShareALimitAndGiveBackWhatTheyFree(t *testing.T) {
	e, dot := newEasel(t, 8, 8), image.Rect(0, 0, 1, 1)
	one, other := e.NewAtlas(), e.NewAtlas()
	e.PretendToHold(draw2d.MaxTexels - 1024*512 - 1) // all but a shared page and a texel
	region, err := one.AddAlone(dot)
	e.must(err, second(one.Add(dot)), second(one.Add(dot)))
	if alone, shared := second(other.AddAlone(unreadable{})), second(other.Add(unreadable{})); !errors.Is(alone, draw2d.ErrTooMuch) || !errors.Is(shared, draw2d.ErrTooMuch) {
		t.Errorf("past the limit, the errors are %v and %v", alone, shared)
	}
	one.Remove(region)
	e.must(second(other.AddAlone(dot)))
	one.Release()
	e.must(second(other.Add(dot)))
}

func TestAPipelinesMistakesAreNamedWithTheirLines(t *testing.T) {
	for source, words := range map[string][]string{
		"\nfn paint(f: Fragment) -> vec4f {\n return f.uv; }": {"glow.wgsl:3"},
		"fn other() {}":                        {"place", "paint"},
		"fn zoom() {}\nfn place(v: Vertex) {}": {"glow.wgsl:1", "zoom"},
		"@group(0) @binding(0) var<uniform> u: vec4f; fn paint(f: Fragment) -> vec4f { return u; }":                  {"uniforms"},
		"@fragment fn main() -> @location(0) vec4f { return vec4f(); }\nfn place(v: Vertex) -> Vertex { return v; }": {"entry point"},
	} {
		testenv.WantError(t, second(draw2d.NewPipeline("glow.wgsl", source)), words...)
	}
}

func FuzzWhatAPipelineAcceptsCompiles(f *testing.F) {
	f.Add(flatspecimen.Stripes)
	f.Add("\ufeffvar<private> n = 2.0;\r\nfn paint(f: Fragment) -> vec4f { if f.uv.x < 0.0 { discard; } return vec4f(to_pixels(f.world) % n, fwidth(f.uv)); }\r\n")
	f.Fuzz(func(t *testing.T, source string) {
		if module, err := flatshader.Custom("fuzz", source); err == nil {
			if _, err := naga.Compile(module); err != nil {
				t.Errorf("%v in:\n%s", err, module)
			}
		}
	})
}
