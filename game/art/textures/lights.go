package textures

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// A ramp is a glow, from dim at 0 to bright at 1.
type ramp func(float64) color

func fire(t float64) color { return palette.Fire.At(t) }
func teal(t float64) color { return between(t, 0x0d5550, 0x1fa590, 0x8af5d8) }
func ice(t float64) color  { return between(t, 0x4f8ce5, 0x7fb4ff, 0xd5f1ff) }
func ruby(t float64) color { return between(t, 0x5b0502, 0xa80e08, 0xff2a14) }

func between(t float64, dim, middle, bright uint32) color {
	return palette.Ramp(t, palette.Hex(dim), palette.Hex(middle), palette.Hex(bright))
}

func lead() texel { return texel{color: palette.Grey.At(0.08), height: 1} }

func lamp(glow ramp) painter {
	return func(p point) texel {
		if edge := p.border(32, 32); edge < 3 {
			return texel{color: palette.Brass.At(0.35 + 0.3*p.rough(301, 4)), height: min(edge, 2)}
		}
		if min(math.Abs(centred(p.x+p.y, 16)), math.Abs(centred(p.x-p.y, 16))) < 0.6 {
			return lead()
		}
		return texel{color: glow(1.15 - math.Hypot(p.x-16, p.y-17)/22), glow: true}
	}
}

// pane is leaded glass, broken into pieces of uneven brightness.
func pane(p point, glow ramp, brightness float64, across, down int) texel {
	near, next, id := noise(311).Cells(p.u, p.v, across, down)
	if next-near < 0.09 {
		return lead()
	}
	return texel{color: glow(brightness + 0.4*(id-0.5) - 0.15*near), glow: true}
}

// lancet is a tall window: medallions on a ground of diamonds.
func lancet(ground, accent ramp) painter {
	return func(p point) texel {
		x, y := math.Abs(p.x-32), centred(p.y, 64)
		lobes := min(math.Hypot(x-8, y), math.Hypot(x, math.Abs(y)-9)) - 10
		switch {
		case x > 30, math.Abs(x-24) < 1, math.Abs(lobes) < 1.1, math.Abs(math.Hypot(x, y)-6) < 0.8:
			return lead()
		case math.Hypot(x, y) < 6:
			return texel{color: fire(0.95), glow: true}
		case x > 24, lobes < 0:
			return pane(p, accent, 0.5, 6, 18)
		case min(math.Abs(centred(x+p.y, 12)), math.Abs(centred(x-p.y, 12))) < 0.7:
			return lead()
		}
		return texel{color: ground(0.4 + 0.45*noise(321).At(int((p.x+p.y+6)/12), int((p.y-p.x+70)/12))), glow: true}
	}
}

// rose is a wheel window: twelve petals and twelve roundels in stone tracery.
func rose(p point) texel {
	r := math.Hypot(p.x-128, p.y-128)
	angle := math.Abs(centred(math.Atan2(p.y-128, p.x-128), math.Pi/6))
	along, aside := r*math.Cos(angle), r*math.Sin(angle)
	petal := max(30-r, -r*math.Sin(math.Pi/12-angle)+2.5, math.Hypot(max(along-74, 0), aside)-17)
	roundel := math.Hypot(r*math.Cos(math.Pi/12-angle)-102, r*math.Sin(math.Pi/12-angle)) - 15
	eye := math.Hypot(along-109, aside) - 7
	switch {
	case r < 24:
		return pane(p, fire, 1.05-r/50, 26, 26)
	case petal < 0 && math.Hypot(along-74, aside) < 9, eye < 0:
		return pane(p, fire, 0.85, 26, 26)
	case petal < 0:
		return pane(p, teal, 1-r/150, 26, 26)
	case roundel < -9:
		return pane(p, fire, 0.8, 26, 26)
	case roundel < 0:
		return pane(p, ruby, 0.6, 26, 26)
	}
	return carved(p, 0.3+0.7*smooth(3.5, 0, min(r-24, petal, roundel, eye)))
}
