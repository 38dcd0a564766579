package soft

import (
	"image"

	"github.com/temblor-engine/temblor/internal/render/soft/immediate"
)

// drawImmediate draws part of what sdk/draw3d recorded.
func (p *painter) drawImmediate(area image.Rectangle) {
	if len(p.frame.Immediate.Draws) == 0 {
		return
	}
	t, v := p.target, &p.view
	target := immediate.Target{Color: t.colors, Depth: t.depths, Stride: t.stride, Near: 1}
	if !v.viewport.Empty() {
		target.Near, target.Far = 1/v.near, 1/v.far
	}
	// Where the scene has nothing it leaves 0, and outside its viewport, anything.
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := t.depths[y*t.stride:][:area.Max.X]
		for x := area.Min.X; x < len(row); x++ {
			if row[x] < target.Far || !image.Pt(x, y).In(v.viewport) {
				row[x] = target.Far
			}
		}
	}
	target.Draw(&p.frame.Immediate, area)
}
