package textures

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
)

func smooth(from, to, v float64) float64 { return palette.Smooth(from, to, v) }

// centred returns how far v is from the middle of its repeat.
func centred(v, period float64) float64 { return v - (math.Floor(v/period)+0.5)*period }

// rough is noise from about -0.3 to 0.3, with blobs of which so many fit across the texture.
func (p point) rough(seed noise, blobs int) float64 {
	return seed.Fractal(p.u, p.v, blobs, blobs, 4) - 0.5
}

// grain is different in every pixel, from -0.5 to 0.5.
func (p point) grain() float64 { return noise(9).At(int(p.x), int(p.y)) - 0.5 }

// course lays blocks in rows with uneven joints. It returns the distance to
// the nearest joint, and a number from 0 to 1 for the block.
func course(p point, seed noise, across int, width, height float64) (edge, id float64) {
	row := int(p.y / height)
	x := p.x + width*(0.5*float64(row%2)+0.3*seed.At(row, -1))
	joint := func(i int) float64 { return math.Round((float64(i) + 0.4*(seed.At(i%across, row)-0.5)) * width) }
	i := across
	for x += width * float64(across+1); joint(i+1) <= x; {
		i++
	}
	return min(x-joint(i), joint(i+1)-x, height/2-math.Abs(centred(p.y, height))), (seed + 1).At(i%across, row)
}

// block is a weathered stone of some colour, at a distance from its joint.
func block(p point, c color, edge, wear float64) texel {
	edge -= wear * 5 * max(p.rough(3, 10)+0.03, 0) // chipped corners
	face := smooth(0, 2.6, edge)
	pits := smooth(0.17, 0.26, p.rough(4, 16))
	stains := noise(5).Fractal(p.u, p.v, 12, 2, 3) - 0.5
	c = c.Scale(1 + 0.4*p.rough(6, 4) + 0.22*stains + 0.1*p.grain() - 0.12*pits)
	return texel{color: c.Scale(0.42 + 0.48*smooth(0, 1.4, edge) + 0.1*smooth(1, 7, edge)), height: 1.7*face + wear*(3*p.rough(7, 8)-0.6*pits)}
}

func ashlar(p point) texel {
	edge, id := course(p, 11, 3, 128.0/3, 128.0/6)
	return block(p, palette.Sand.At(0.42+0.13*id).Mix(palette.Flesh.At(0.45), 0.45*math.Mod(id*7, 1)), edge, 1)
}

func slate(p point) texel {
	edge, id := course(p, 21, 4, 32, 16)
	return block(p, palette.Slate.At(0.42+0.2*id).Mix(palette.Grey.At(0.36), 0.6*math.Mod(id*7, 1)), edge, 1.2)
}

func brick(p point) texel {
	edge, id := course(p, 31, 6, 128.0/6, 128.0/12)
	return block(p, palette.Copper.At(0.2+0.16*id).Mix(palette.Sand.At(0.33), 0.3+0.5*math.Mod(id*7, 1)), edge+0.3, 0.7)
}

func dressed(row palette.Row, brightness float64) painter {
	return func(p point) texel {
		return block(p, row.At(brightness+0.04*math.Floor(p.v*2)), 16.4-math.Abs(centred(p.y, 32)), 0.4)
	}
}

// mossy grows moss in patches, first in the joints.
func mossy(stone painter) painter {
	return func(p point) texel {
		t := stone(p)
		t.color = t.Scale(0.92).Mix(palette.Moss.At(0.42+0.3*p.grain()), 0.85*smooth(0, 0.2, p.rough(41, 3)-0.06*t.height+0.07))
		return t
	}
}

func flags(p point) texel {
	edge, id := course(p, 51, 3, 128.0/3, 32)
	return block(p, palette.Sand.At(0.34+0.12*id).Mix(palette.Grey.At(0.33), math.Mod(id*5, 1)), edge, 1.1)
}

// tiles is a church floor: pale octagons, with dark diamonds between.
func tiles(p point) texel {
	x, y := math.Abs(centred(p.x, 64)), math.Abs(centred(p.y, 64))
	diamond := (x + y - 46) / math.Sqrt2
	if diamond > 0 {
		return block(p, palette.Blood.At(0.5).Mix(palette.Sand.At(0.3), 0.45), diamond+0.4, 0.4)
	}
	c := palette.Sand.At(0.5)
	if (int(p.x/64)+int(p.y/64))%2 == 0 {
		c = palette.Slate.At(0.42)
	}
	vein := smooth(0.025, 0, math.Abs(p.rough(52, 3)))
	return block(p, c.Scale(1+0.14*vein), min(-diamond, 32-x, 32-y)+0.4, 0.4)
}

func cobbles(p point) texel {
	near, next, id := noise(61).Cells(p.u, p.v, 7, 7)
	t := block(p, palette.Sand.At(0.33+0.16*id).Mix(palette.Slate.At(0.42), 0.7*math.Mod(id*9, 1)), (next-near)*9, 0.5)
	t.height -= 3 * near * near
	t.color = t.Mix(palette.Moss.At(0.3), 0.6*smooth(0.14, 0, next-near))
	return t
}

func turf(p point) texel {
	grass := palette.Moss.At(0.48 + 0.5*p.rough(71, 16) + 0.2*p.grain())
	return texel{color: grass.Mix(palette.Brown.At(0.42+0.15*p.grain()), smooth(0.02, 0.2, p.rough(72, 3))), height: 3 * p.rough(73, 16)}
}

// rock is slabs, each tilted its own way, crossed by strata.
func rock(p point) texel {
	u, v := p.u+0.09*p.rough(81, 5), p.v+0.09*p.rough(82, 5)
	near, next, id := noise(83).Cells(u, v, 5, 9)
	strata := noise(84).Fractal(u, v, 4, 20, 4) - 0.5
	c := palette.Sand.At(0.31 + 0.09*id + 0.22*strata + 0.15*p.rough(85, 3) + 0.05*p.grain())
	crack := smooth(0, 0.09, next-near+0.25*max(p.rough(87, 4), 0))
	return texel{color: c.Scale(0.66 + 0.34*crack), height: 1.5*crack + 7*strata + 7*p.rough(86, 14) - 6*near}
}

func hotRock(p point) texel {
	near, next, id := noise(91).Cells(p.u+0.08*p.rough(92, 6), p.v+0.08*p.rough(93, 6), 4, 4)
	if heat := 0.035 + 0.22*p.rough(94, 3) - (next - near); heat > 0 {
		return texel{color: fire(0.3 + 7*heat), glow: true}
	}
	t := block(p, palette.Sand.At(0.2+0.08*id), (next-near)*14, 1.5)
	t.color = t.Mix(palette.Blood.At(0.6), 0.5*smooth(0.2, 0, next-near))
	return t
}

func shingles(p point) texel {
	row := math.Floor(p.y / 16)
	x, y := p.x+8*row, p.y-16*row
	edge := min(8-math.Abs(centred(x, 16)), 15.5-y-centred(x, 16)*centred(x, 16)/14)
	t := block(p, palette.Verdigris.At(0.45+0.25*noise(101).At(int(x/16)%4, int(row))), edge+0.5, 0.3)
	t.color = t.Scale(0.6 + y/28)
	return t
}

// stars is a vault's painted plaster, flaking.
func stars(p point) texel {
	row := math.Floor(p.y / 32)
	x, y := math.Abs(centred(p.x+16*row, 32)), math.Abs(centred(p.y, 32))
	c := palette.Blue.At(0.33).Mix(palette.Slate.At(0.4+0.3*p.rough(111, 4)), 0.85)
	c = c.Mix(palette.Brass.At(1), smooth(2.9, 2.3, math.Sqrt(x)+math.Sqrt(y)))
	bare := smooth(0.17, 0.2, p.rough(112, 4))
	return texel{color: c.Mix(palette.Sand.At(0.33), 0.7*bare).Scale(1 + 0.12*p.grain()), height: -bare}
}

// carved is stone cut to a depth from 0 to 1; dirt gathers in the hollows.
func carved(p point, depth float64) texel {
	return texel{color: palette.Sand.At(0.54 - 0.3*depth + 0.14*p.rough(121, 3) + 0.04*p.grain()), height: -2.2 * depth}
}

// moulding is a row of dog's teeth between two fillets.
func moulding(p point) texel {
	if y := math.Abs(p.y - 8); y < 5 {
		return carved(p, min((math.Abs(centred(p.x, 8))+y)/5.5, 1))
	}
	return carved(p, smooth(7, 8.5, math.Abs(p.y-8)))
}

// frieze is a row of quatrefoils.
func frieze(p point) texel {
	x, y := math.Abs(centred(p.x, 32)), math.Abs(p.y-16)
	lobes := min(math.Hypot(x-5, y), math.Hypot(x, y-5))
	spandrel := smooth(12.5, 14, math.Hypot(x, y)) * smooth(13, 12, y)
	return carved(p, max(1.3*smooth(5.5, 4, lobes), 0.7*spandrel, smooth(15, 16, y)))
}

// runes is a band of glowing letters, each a stem and some random branches.
func runes(p point) texel {
	letter, x, y := int(p.x/8), centred(p.x, 8), p.y-8
	lit := math.Abs(x+1.5) < 0.6
	for branch := range 2 {
		slope := math.Floor(3*noise(131).At(letter, branch)) - 1
		root := math.Floor(7*noise(132).At(letter, branch)) - 3.5
		lit = lit || x > -2 && x < 3 && math.Abs(y-root-slope*(x+1.5)) < 0.6
	}
	if lit && math.Abs(y) < 4 {
		return texel{color: teal(0.6 + p.rough(133, 4)), glow: true}
	}
	return block(p, palette.Verdigris.At(0.25+0.3*smooth(5, 6, math.Abs(y))), 8.5-math.Abs(y), 0.3)
}

// ossuary is skulls stacked on shelves.
func ossuary(p point) texel {
	row := math.Floor(p.y / (64.0 / 3))
	id := noise(141).At(int((p.x+8*row)/16)%4, int(row))
	x, y := math.Abs(centred(p.x+8*row, 16)), p.y-row*64/3-id
	if y+id > 17 {
		return block(p, palette.Slate.At(0.42), 2, 0.5)
	}
	skull := max(smooth(7.2, 5, math.Hypot(x, y-8)), smooth(4.5, 3, x)*smooth(9, 11, y)*(0.75+0.25*math.Cos(x*math.Pi)))
	skull *= smooth(1.2, 2.3, math.Hypot(x-2.8, y-9)) * smooth(0.3, 1.5, math.Hypot(x, y-12))
	return texel{color: palette.Sand.At(0.06 + skull*(0.42+0.18*id) + 0.05*p.grain()), height: 1.5 * skull}
}
