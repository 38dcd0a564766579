package textures

import "github.com/temblor-engine/temblor/game/art/palette"

// ripples is a net of bright lines, as light makes on the bed of a pool.
func ripples(p point, seed noise) float64 {
	near, next, _ := seed.Cells(p.u+0.2*p.rough(seed+5, 3), p.v+0.2*p.rough(seed+6, 3), 3, 3)
	return smooth(0.45, 0, next-near)
}

func water(p point) texel {
	return texel{color: palette.Verdigris.At(0.42 + 0.2*ripples(p, 331) + 0.2*p.rough(332, 4))}
}

func lava(p point) texel {
	return texel{color: fire(0.3 + 0.42*ripples(p, 341) + 0.7*p.rough(342, 4)), glow: true}
}

func portal(p point) texel {
	heat := ripples(p, 351) + 1.6*p.rough(352, 4)
	if heat < 0.3 {
		return texel{color: palette.Verdigris.At(0.15 + heat/2)}
	}
	return texel{color: teal(heat - 0.35), glow: true}
}
