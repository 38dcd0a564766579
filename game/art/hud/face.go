package hud

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// A mood is the state of the warden's face.
type mood struct {
	wounds          float64 // from 0 to 1
	wincing, unseen bool
	helm            palette.Row
	eyes            color // their glow, if any
}

func face(m mood) *canvas {
	return newCanvas(24, 24).paint(func(x, y float64) (color, bool) {
		x -= 12
		if c, ok := m.eye(math.Abs(x), y); ok {
			return c, true
		}
		if c, ok := m.helmet(x, y); ok {
			if m.unseen {
				c = c.Scale(0.3)
			}
			return c, true
		}
		return m.flesh(x, y), !m.unseen && ellipse(x, y-13, 8, 10.3)
	}).outlined(ink())
}

func (m mood) eye(side, y float64) (color, bool) {
	open := 1.15
	if m.wincing {
		open = 0.45
	}
	switch {
	case !ellipse(side-3.6, y-11.5+0.12*(side-3.6), 2.1, open):
		return color{}, false
	case m.eyes != color{}:
		return m.eyes, true
	case m.wincing || math.Abs(side-3.4) < 0.8:
		return ink(), true
	}
	return palette.Grey.At(0.95), true
}

func (m mood) helmet(x, y float64) (color, bool) {
	side := math.Abs(x)
	opening := 7 - 0.42*max(y-13, 0)
	light := 0.72 - 0.03*x - 0.012*y + 0.4*palette.Smooth(4, 0, math.Hypot(x+4, y-4))
	switch {
	case y < 11 && !ellipse(x, y-11, 10.4, 10.4), y >= 11 && (side > 10.4-0.03*(y-11)*(y-11) || y > 22.5):
		return color{}, false
	case y < 8.3 && y > 6.3, side < 1 && y < 12.5, y > 8 && side > opening && side < opening+1:
		return gold(light + 0.1), true
	}
	return m.helm.At(light), y < 8 || side > opening
}

func (m mood) flesh(x, y float64) color {
	side, gape := math.Abs(x), 0.5+0.6*m.wounds
	if m.wincing {
		gape += 1
	}
	tone := 0.9 - 0.02*x - 0.006*side*side - 0.35*palette.Smooth(10.5, 8, y) - 0.12*m.wounds
	switch mouth := y - 19 - (0.04+0.08*m.wounds)*x*x; {
	case side > 1.2 && side < 6.2 && math.Abs(y-10.3+0.25*(side-1.2)) < 0.6: // brows
		return palette.Brown.At(0.25)
	case ellipse(x, mouth, 3, gape):
		if gape > 0.9 && mouth < 0 {
			return palette.Sand.At(1)
		}
		return palette.Blood.At(0.3)
	case ellipse(x, y-16.1, 1.9, 0.6): // under the nose
		tone -= 0.4
	case side < 0.9 && y < 15.6:
		tone += 0.12
	case y > 17: // stubble
		tone -= 0.2
	}
	if palette.Noise(4).Fractal(x/24+0.5, y/24, 9, 3, 2) < 0.15+0.36*m.wounds {
		return palette.Blood.At(tone + 0.25)
	}
	return palette.Flesh.At(tone)
}
