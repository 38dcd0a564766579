package hud

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// backdrop is the console's: the abbey on its broken crag at dusk, dark enough to read text on.
func backdrop() *canvas {
	const width, height = 640, 400
	c := newCanvas(width, height).fill(func(x, y float64) (color, bool) {
		u, v := x/width, y/height
		clouds := palette.Noise(21).Fractal(u, v, 3, 14, 4)
		dusk := v*1.25 - 0.45*math.Abs(u-0.7) + 0.5*(clouds-0.5)
		c := palette.Ramp(dusk, palette.Slate.At(0.03), palette.Slate.At(0.13), palette.Violet.At(0.22), palette.Rose.At(0.33), palette.Copper.At(0.33), palette.Copper.At(0.5))
		for i, tone := range []float64{0.17, 0.1} {
			ridge := 0.5 + 0.1*float64(i) + 0.34*palette.Noise(30+i).Fractal(u, 0, 4, 1, 5)
			if v > ridge {
				c = palette.Violet.At(tone + 0.35*(v-ridge))
			}
		}
		if near, ok := crag(x-450, 290-y); ok {
			c = near
		}
		return c, true
	})
	return c.draw(24, 150, logo(56).tinted(func(c color) color { return c.Scale(0.5) }))
}

// crag paints the rock and the abbey, with the origin at the foot of the nave and y up.
func crag(x, y float64) (color, bool) {
	off := math.Abs(x-14-9*zigzag(y/61)-4*zigzag(y/19)) / max(0.01, (75-y)/30)
	rock := y < 14*palette.Noise(40).Fractal(x/640, 0, 24, 1, 3)-0.9*max(math.Abs(x)-105, 0)
	built, window := false, false
	// Each building has a middle, half a width, walls and a roof.
	for _, b := range [][4]float64{{0, 34, 74, 40}, {-46, 13, 120, 66}, {47, 13, 104, 14}, {-82, 24, 38, 20}, {82, 22, 44, 18}, {-103, 5, 56, 24}} {
		side := math.Abs(x - b[0])
		built = built || side < b[1] && y > -10 && y < b[2]+b[3]*(1-side/b[1])
		pane := math.Abs(math.Mod(side+6.5, 13) - 6.5)
		window = window || b[0] != 0 && side < b[1]-5 && pane < 2 && y > b[2]-26 && y < b[2]-8-2*pane
	}
	rose := math.Hypot(x, y-66)
	switch {
	case !rock && !built:
		return color{}, false
	case off < 1:
		return palette.Fire.At(0.62 - 0.5*off), true
	case window && !rock:
		return palette.Fire.At(0.4), true
	case rose < 14 && rose > 3 && math.Cos(8*math.Atan2(x, y-66)) > -0.5:
		return teal().Scale(0.45), true
	}
	return stone(x, y, 0.04).Mix(palette.Blood.At(0.45), (7-off)/8), true
}
