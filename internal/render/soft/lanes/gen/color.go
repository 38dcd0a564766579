package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (c constants) cut() {
	eachGroup(func(s batch) {
		solid := b.GP32()
		b.VMOVMSKPS(minus(load(c.bits(169)), down(load(s.lanes("Extra")), 24)), solid)
		b.ANDL(solid, s.group("Mask"))
	})
}

func (c constants) shade() {
	light, full := b.Dereference(b.Param("light")), parameter("full")
	eachGroup(func(s batch) {
		channel := func(light gotypes.Component) vec {
			return toInt(add(mul(atMost(atLeast(mul(spread(at(light)), s.lanes("T")), c.float(0)), c.float(1)), full), c.float(0.5)))
		}
		s.set("Extra", or(or(channel(light.Index(0)), up(channel(light.Index(1)), 8)), up(channel(light.Index(2)), 16)))
	})
}

func (c constants) light() {
	upper, lower, share := base("upper"), base("lower"), parameter("share")
	eachPixels(func(texel vec, cursor reg.Register) vec {
		row := func(start reg.Register) vec { return load(operand.Mem{Base: start, Index: cursor, Scale: 4}) }
		light, lit := row(upper), twice(alphaShare(texel))
		b.CMPQ(upper, lower)
		b.JEQ(operand.LabelRef("mixed"))
		b.VMOVUPS(c.mix(light, row(lower), share), light)
		b.Label("mixed")
		glow := down16(times16(minus(load(c.bits(0x01000100)), lit), c.bits(0x00ff00ff)), 1)
		half := func(texel, light vec) vec {
			product := apply(b.VPMULHUW, or(texel, up(texel, 8)), plus16(times16(light, lit), glow))
			return apply(b.VPMINUW, c.bits(0x00ff00ff), down16(plus16(product, c.bits(0x00400040)), 7))
		}
		return c.opaque(or(half(c.even(texel), c.even(light)), up(half(down16(texel, 8), down16(light, 8)), 8)))
	})
}

func (c constants) over() {
	opacity := parameter("opacity")
	eachGroup(func(s batch) {
		color := load(s.lanes("Extra"))
		s.set("Color", c.mix(load(s.lanes("Color")), color, down(times(alphaShare(color), opacity), 8)))
	})
}

// thickness and decay are the two halves of Fog.left.
func (c constants) thickness(f record, x, y, w vec) vec {
	x, y = add(mul(x, f.spread("ScaleX")), f.spread("BiasX")), add(mul(y, f.spread("ScaleY")), f.spread("BiasY"))
	t := mul(add(add(square(x), square(y)), c.float(1)), mul(square(w), f.spread("Density")))
	return atMost(mul(t, c.float(1.0/16)), c.float(1))
}

func (c constants) decay(t vec) vec {
	left := add(mul(sub(mul(t, c.float(0.5)), c.float(1)), t), c.float(1))
	for range 4 {
		left = square(left)
	}
	return toInt(add(mul(left, c.float(256)), c.float(0.5)))
}

func (c constants) fog() {
	f := pointee("f")
	pass("thickness", func(s batch) {
		x, y := c.pixels(s.group("X"), s.group("Y"))
		s.set("scratch", c.thickness(f, x, y, load(s.lanes("W"))))
	})
	pass("decay", func(s batch) { s.set("scratch", c.decay(load(s.lanes("scratch")))) })
	haze := f.spread("Color")
	pass("mix", func(s batch) {
		color := load(s.lanes("Color"))
		s.set("Color", apply4(b.VPBLENDVB, load(c.bits(0xff<<24)), color, c.mix(haze, color, load(s.lanes("scratch")))))
	})
}

func (c constants) tint() {
	t := pointee("t")
	keep := apply(b.VPBROADCASTW, t.at("Keep"))
	eachPixels(func(color vec, _ reg.Register) vec {
		half := func(color vec, added string) vec {
			return down16(apply(b.VPMAXSW, c.bits(0), apply(b.VPADDSW, t.at(added), times16(color, keep))), 7)
		}
		return c.opaque(or(half(c.even(color), "RedBlue"), up(half(down16(color, 8), "GreenAlpha"), 8)))
	})
}

// grade looks 32 bytes up at once, in sixteen tables of sixteen. A shuffle gives 0 for a negative
// index, so in each half of the table a byte collects the differences of the parts up to its own.
func (c constants) grade() {
	table := b.Load(b.Param("differences"), b.GP64())
	eachPixels(func(color vec, _ reg.Register) vec {
		index := and(color, c.bits(0x7f7f7f7f))
		var halves [2]vec
		for part := range 8 {
			for half, sum := range halves {
				entries := b.YMM()
				b.VBROADCASTI128(operand.Mem{Base: table, Disp: 128*half + 16*part}, entries)
				if halves[half] = apply(b.VPSHUFB, index, entries); sum != nil {
					halves[half] = xor(halves[half], sum)
				}
			}
			index = apply(b.VPSUBB, c.bits(0x10101010), index)
		}
		return c.opaque(apply4(b.VPBLENDVB, color, halves[1], halves[0]))
	})
}
