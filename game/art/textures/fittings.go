package textures

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// border returns the distance to the edge of a texture of that size.
func (p point) border(width, height float64) float64 { return min(p.x, width-p.x, p.y, height-p.y) }

// stud raises a round head, if it is near.
func stud(t texel, distance float64) texel {
	head := smooth(2.6, 0.8, distance)
	t.color, t.height = t.Scale(1+0.35*head), t.height+2*head
	return t
}

func planks(p point) texel {
	board := noise(int(p.x / 16))
	fibre := (200+board).Fractal(p.u, p.v, 24, 2, 3) - 0.5
	gap := smooth(8, 6.5, math.Abs(centred(p.x, 16)))
	return texel{color: palette.Brown.At((0.48 + 0.16*board.At(1, 1) + 0.5*fibre) * (0.4 + 0.6*gap)), height: gap + fibre}
}

func books(p point) texel {
	y := math.Mod(p.y, 32)
	if y > 27 || math.Abs(centred(p.x, 128)) > 61 {
		return texel{color: palette.Brown.At(0.55 + 0.3*p.rough(211, 6)), height: 3}
	}
	edge, id := course(point{x: p.x, y: p.y - y + 16}, 212, 24, 128.0/24, 32)
	top := 2 + 9*math.Mod(id*13, 1)
	if y < top || id < 0.08 {
		return texel{color: palette.Brown.At(0.08)}
	}
	c := []palette.Row{palette.Blood, palette.Brown, palette.Verdigris, palette.Brown, palette.Slate, palette.Flesh}[int(id*6)].At(0.5)
	if math.Abs(y-top-4) < 0.6 || math.Abs(y-24) < 0.6 {
		c = palette.Brass.At(0.75)
	}
	return texel{color: c.Scale(0.6 + 0.45*smooth(0, 2, edge)), height: min(edge, 2)}
}

// plate is a riveted sheet of metal, more or less covered with verdigris.
func plate(metal palette.Row, patina float64) painter {
	return func(p point) texel {
		edge := p.border(64, 64)
		c := metal.At(0.3 + 0.22*patina + 0.22*p.rough(221, 4) + 0.04*p.grain())
		streaks := noise(222).Fractal(p.u, p.v, 7, 2, 4)
		c = c.Mix(palette.Copper.At(0.2), 0.6*smooth(0.55, 0.75, streaks)).Mix(palette.Verdigris.At(0.58), patina*smooth(0.6, 0.35, streaks))
		t := texel{color: c.Scale(0.6 + 0.4*smooth(0, 1.5, edge)), height: 2*smooth(0, 2, edge) - 1.2*smooth(7, 9, edge)}
		if edge < 8 {
			t = stud(t, math.Hypot(centred(p.x+3, 14), centred(p.y+3, 14)))
		}
		return t
	}
}

// door is planks under studded straps.
func door(metal palette.Row, brightness float64) painter {
	return func(p point) texel {
		strap := min(math.Abs(centred(p.y, 128.0/3))-4, p.border(64, 128)-3)
		if strap > 0 {
			t := planks(p)
			t.color = t.Scale(0.65 + 0.35*smooth(0, 3, strap))
			return t
		}
		t := texel{color: metal.At(brightness + 0.25*p.rough(231, 6)), height: 2.5}
		return stud(t, math.Hypot(centred(p.x, 16), centred(p.y, 128.0/3)))
	}
}

// keyDoor is a door with a glowing key on a shield.
func keyDoor(metal palette.Row, glow color) painter {
	return func(p point) texel {
		x, y := p.x-32, p.y-78
		bow := math.Abs(math.Hypot(x, y+8)-4.5) < 1.5
		stem := math.Abs(x) < 1.5 && y > -4 && y < 14
		bit := x > 0 && x < 6 && (math.Abs(y-8) < 1 || math.Abs(y-12) < 1)
		switch r := math.Hypot(x, y*0.8); {
		case bow || stem || bit:
			return texel{color: glow, glow: true, height: 2}
		case r < 18:
			rim := smooth(14, 15.5, r)
			return texel{color: metal.At(0.15 + 0.7*rim), height: 2 + 2*rim}
		}
		return door(metal, 0.75)(p)
	}
}

func button(glow color) painter {
	return func(p point) texel {
		d := math.Abs(p.x-16) + math.Abs(p.y-16)
		if d < 9 {
			return texel{color: glow.Scale(1.2 - d/16), glow: true}
		}
		t := texel{color: palette.Brass.At(0.25 + 0.4*smooth(9, 12, d) + 0.3*p.rough(241, 3)), height: 2 * min(smooth(9, 12, d), smooth(0, 2, p.border(32, 32)))}
		return stud(t, math.Hypot(math.Abs(p.x-16)-11, math.Abs(p.y-16)-11))
	}
}

func bars(p point) texel {
	d := min(math.Abs(centred(p.x, 16)), math.Abs(centred(p.y, 32)))
	c := palette.Grey.At(0.3).Mix(palette.Copper.At(0.25), 0.3+2*p.rough(251, 4))
	return stud(texel{color: c, height: -d, hole: d > 2}, math.Hypot(centred(p.x, 16), centred(p.y, 32)))
}

// ivy hangs from the top edge in strands.
func ivy(p point) texel {
	near, _, id := noise(261).Cells(p.u, p.v, 22, 22)
	reach := (0.15 + 1.1*noise(262).Fractal(p.u, 0, 6, 1, 2)) * smooth(0, 0.22, min(p.u, 1-p.u))
	return texel{color: palette.Moss.At(0.35 + 0.55*id - 0.3*near), height: -2 * near, hole: near > 0.6 || p.v+0.35*id > reach+0.1}
}

// banner bears the abbey's sign, a cracked bell.
func banner(p point) texel {
	x, y := math.Abs(p.x-32), p.y-44
	hem := min(31-x, 136+0.7*x-p.y+14*p.rough(271, 8))
	bell := y > 0 && y < 36 && x < 10*math.Sqrt(min(y/8, 1))+y*y*y/5200 || math.Hypot(x, y-39) < 3 || math.Abs(math.Hypot(x, y+3)-3) < 1
	crack := y > 10 && y < 36 && math.Abs(p.x-31-math.Abs(centred(y, 10))) < 0.9
	c := palette.Blood.At(0.68)
	if bell && !crack || math.Abs(hem-4) < 1.2 || p.y < 5 {
		c = palette.Brass.At(0.85)
	}
	return texel{color: c.Scale(0.9 + 0.2*math.Sin(p.x/3+p.y/40) + 0.3*p.rough(272, 4)), hole: hem < 0}
}

// Signs for crates say whether a point, measured from the middle, is in them.

func cross(x, y float64) bool {
	return min(math.Abs(x), math.Abs(y)) < 3 && max(math.Abs(x), math.Abs(y)) < 9
}

func shells(x, y float64) bool {
	return math.Abs(x) < 9 && math.Abs(centred(x+3, 6)) < 2 && math.Abs(y) < 8 && math.Abs(y-4) > 0.6
}

func nails(x, y float64) bool {
	return math.Abs(x) < 9 && y > -8 && math.Abs(centred(x+3, 6)) < max((9-y)/11, 2.6*smooth(-5, -7, y))
}

func rocket(x, y float64) bool {
	return y < 9 && math.Abs(x) < max(min((y+10)/2, 3), y-2)
}

func bolt(x, y float64) bool {
	return math.Abs(x+0.5*y-math.Copysign(2.5, y)) < 3.4-math.Abs(y)/3
}

// crate is the side of a box of supplies, with a glowing sign.
func crate(paint palette.Row, glow ramp, sign func(x, y float64) bool) painter {
	return func(p point) texel {
		height := p.y / p.v
		x, y, edge := p.x-16, p.y-height/2, p.border(32, height)
		switch {
		case sign(x, y):
			return texel{color: glow(0.72 - y/40), glow: true}
		case edge < 4:
			t := texel{color: palette.Brass.At(0.5 + 0.4*p.rough(281, 4)), height: 2 * smooth(0, 1.5, edge)}
			return stud(t, math.Hypot(math.Abs(x)-13.5, math.Abs(y)-height/2+2.5))
		}
		return texel{color: paint.At(0.5 + 0.3*p.rough(282, 4)).Scale(0.6 + 0.4*smooth(4, 7, edge))}
	}
}

// tool is a texture that only the editor shows.
func tool(row palette.Row) painter {
	return func(p point) texel {
		return texel{color: row.At(0.5 + 0.3*smooth(3, 5, math.Abs(centred(p.x+p.y, 16))))}
	}
}
