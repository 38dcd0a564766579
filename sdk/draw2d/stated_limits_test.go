package draw2d_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Limits: draw2d.MaxPoints, draw2d.MaxVertices, stream.MaxLoose, stream.MaxSorted, stream.MaxOverlayLoad.
func TestTooMuchForAValueOrAFrameIsAnError(t *testing.T) {
	e := newEasel(t, 8, 8)
	var list draw2d.Sprites
	e.must(list.Resize(1 << 12))
	drawing := func(draw func(*draw2d.Context)) error { return second(e.Record(draw)) }
	for words, err := range map[string]error{
		"limit is 4194304":   new(draw2d.Strokes).SetAll(slices.Repeat([]draw2d.Stroke{{Points: make([]vec, 1<<12)}}, 1<<10+1)),
		"limits are 4194304": new(draw2d.Mesh).Set(make([]draw2d.Vertex, 1<<22+1), nil),
		"1048576 sprites":    drawing(func(c *draw2d.Context) { c.Draw(make([]draw2d.Sprite, 1<<20+1)...) }),
		"1048576 points":     drawing(func(c *draw2d.Context) { c.DrawStroke(draw2d.Stroke{Points: make([]vec, 1<<20+1)}) }),
		"1024 MB":            drawing(func(c *draw2d.Context) { c.PretendToShow(1 << 30); c.DrawSprites(&list) }),
		"12582912 sprites": drawing(func(c *draw2d.Context) {
			for range 3<<10 + 1 {
				c.DrawSprites(&list)
			}
		}),
	} {
		if testenv.WantError(t, err, words); !errors.Is(err, draw2d.ErrTooMuch) {
			t.Errorf("%v is of another kind", err)
		}
	}
}

// Limits: stream.MaxCoordinate, stream.MaxLayers.
func TestAFarPointIsRefusedAndAHighLayerIsTheLast(t *testing.T) {
	var strokes draw2d.Strokes
	near, far := strokes.Append(draw2d.Stroke{Points: []vec{{0.99e9}}}), strokes.Append(draw2d.Stroke{Points: []vec{{1.01e9}}})
	if near != nil || !errors.Is(far, draw2d.ErrValue) {
		t.Errorf("within the limit: %v; past it: %v", near, far)
	}
	e := newEasel(t, 8, 8)
	var list draw2d.Sprites
	e.must(list.Append(draw2d.Sprite{Size: vec{16, 16}, Color: red, Layer: 32}, draw2d.Sprite{Size: vec{16, 16}, Color: green, Layer: 31}))
	e.draw(func(c *draw2d.Context) { c.DrawSprites(&list) })
	e.expect(1, 1, green)
}
