// Gen writes the AVX2 twins of the stages in package lanes, which are the ones to read first.
package main

import (
	"math/bits"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	b.Package("github.com/temblor-engine/temblor/internal/render/soft/lanes")
	c := constants{}
	for _, stage := range []struct {
		name  string
		write func()
	}{
		{"locate", c.locate}, {"level", c.level}, {"wall", c.wall}, {"ripple", c.ripple}, {"normalize", c.normalize}, {"cube", c.cube},
		{"sampleNearest", c.sampleNearest}, {"sampleLinear", c.sampleLinear},
		{"cut", c.cut}, {"shade", c.shade}, {"light", c.light}, {"over", c.over}, {"fog", c.fog}, {"tint", c.tint}, {"grade", c.grade},
		{"store", c.store}, {"blend", c.blend}, {"weigh", c.weigh}, {"resolve", c.resolve}, {"allNearer", allNearer},
	} {
		b.Implement(stage.name + "AVX2")
		stage.write()
		b.VZEROUPPER()
		b.RET()
	}
	b.Generate()
}

// pixels returns the coordinates of a group's lanes.
func (c constants) pixels(groupX, groupY vec) (x, y vec) {
	return toFloat(plus(spread(groupX), c.each([8]uint32{0, 1, 2, 3, 4, 5, 6, 7}))), toFloat(spread(groupY))
}

func unless(flag operand.Mem, label string) {
	b.CMPB(flag, operand.U8(0))
	b.JEQ(operand.LabelRef(label))
}

func (c constants) locate() {
	p, s := pointee("p"), batch{pointee("b"), b.GP64()}
	groups, depths, cursor, end := base("groups"), base("depths"), zero(), b.GP64()
	b.IMUL3Q(operand.U8(groupSize), s.at("N"), s.cursor)
	b.IMUL3Q(operand.U8(groupSize), b.Load(b.Param("groups").Len(), end), end)
	finest := c.levelOf(p.spread("Finest"))
	repeat("group", cursor, end, groupSize, func() {
		group := b.XMM()
		field := func(name string) operand.Mem {
			return operand.Mem{Base: groups, Index: cursor, Scale: 1, Disp: s.group(name).Disp - s.group("X").Disp}
		}
		b.VMOVUPS(field("X"), group)
		b.VMOVUPS(group, s.group("X"))
		x, y := c.pixels(field("X"), field("Y"))
		offset, mask := b.GP64(), b.GP32()
		b.MOVL(field("Offset"), offset.As32())
		b.MOVL(field("Mask"), mask)
		behind := operand.Mem{Base: depths, Index: offset, Scale: 4}
		plane := func(name string) vec { return p.plane(name, x, y) }
		q := plane("Q")
		depth := add(mul(q, p.spread("DepthScale")), p.spread("DepthBias"))
		unless(p.at("Tested"), "shown")
		inFront := b.GP32()
		b.VMOVMSKPS(apply(b.VCMPPS, greaterOrEqual, behind, depth), inFront)
		b.ANDL(inFront, mask)
		b.MOVL(mask, s.group("Mask"))
		b.Label("shown")
		b.TESTL(mask, mask)
		b.JEQ(operand.LabelRef("next"))

		w := div(load(c.float(1)), q)
		s.set("Depth", depth)
		s.set("W", w)
		s.set("U", mul(plane("U"), w))
		s.set("V", mul(plane("V"), w))
		s.set("Level", finest)
		unless(p.at("HasT"), "kept")
		s.set("T", mul(plane("T"), w))
		b.Label("kept")
		b.ADDQ(operand.U8(groupSize), s.cursor)
		b.Label("next")
	})
	b.SHRQ(operand.U8(bits.TrailingZeros(groupSize)), s.cursor)
	b.MOVQ(s.cursor, s.at("N"))
}

func (c constants) levelOf(footprint vec) vec { return minus(down(footprint, 16), c.bits(127<<7)) }

func (c constants) level() {
	p, s, end := pointee("p"), batch{pointee("b"), b.GP64()}, b.GP64()
	b.IMUL3Q(operand.U8(groupSize), b.Load(b.Param("first"), s.cursor), s.cursor)
	b.IMUL3Q(operand.U8(groupSize), s.at("N"), end)
	repeat("group", s.cursor, end, groupSize, func() { s.set("Level", c.levelAt(p, s.lanes("U"), s.lanes("V"), load(s.lanes("W")))) })
}

// plane is Plane.At.
func (r record) plane(name string, x, y vec) vec {
	plane := record{r.Field(name)}
	return add(add(mul(plane.spread("DX"), x), mul(plane.spread("DY"), y)), plane.spread("C"))
}

// levelAt is Planes.level.
func (c constants) levelAt(p record, u, v, w vec) vec {
	side := func(axis string) vec {
		slope := func(name string) vec { return spread(at(p.Field(name).Field(axis))) }
		dq := slope("Q")
		return add(square(sub(slope("U"), mul(dq, u))), square(sub(slope("V"), mul(dq, v))))
	}
	across, along := side("DX"), side("DY")
	footprint := mul(atLeast(atMost(across, along), mul(atLeast(across, along), p.spread("Slant"))), mul(square(w), p.spread("Density")))
	level := c.levelOf(atMost(atLeast(footprint, p.spread("Finest")), p.spread("Coarsest")))
	share := plus(times(minus(and(level, c.bits(255)), c.bits(128)), p.spread("Steepness")), c.bits(128))
	return plus(and(level, c.bits(^uint32(255))), apply(b.VPMINSD, c.bits(256), apply(b.VPMAXSD, c.bits(0), share)))
}

func (c constants) ripple() {
	phase := parameter("phase")
	sway := func(along vec) vec {
		t := add(mul(along, c.float(1.0/128)), phase)
		t = sub(sub(t, floor(t)), c.float(0.5))
		y := mul(sub(mul(c.abs(t), c.float(16)), c.float(8)), t)
		return mul(add(mul(c.abs(y), c.float(8*0.225)), c.float(8*0.775)), y)
	}
	eachGroup(func(s batch) {
		u, v := load(s.lanes("U")), load(s.lanes("V"))
		s.set("U", add(u, sway(v)))
		s.set("V", add(v, sway(u)))
	})
}

func (c constants) normalize() {
	eachGroup(func(s batch) {
		u, v, t := load(s.lanes("U")), load(s.lanes("V")), load(s.lanes("T"))
		scale := div(load(c.float(1)), apply(b.VSQRTPS, add(add(square(u), square(v)), square(t))))
		s.set("U", mul(u, scale))
		s.set("V", mul(v, scale))
		s.set("T", mul(t, scale))
	})
}

func (c constants) cube() {
	eachGroup(func(s batch) {
		x, y, z := load(s.lanes("U")), load(s.lanes("V")), load(s.lanes("T"))
		isX := above(c.abs(x), c.abs(z))
		major := choose(isX, x, z)
		isY := above(c.abs(y), c.abs(major))
		s.set("U", div(choose(without(isX, isY), c.negate(z), x), choose(isY, c.abs(y), major)))
		s.set("V", div(choose(isY, z, c.negate(y)), choose(isY, y, c.abs(major))))
		side := choose(isY, c.bits(2), without(c.bits(4), isX))
		s.set("Level", up(minus(side, above(load(c.float(0)), choose(isY, y, major))), 8))
	})
}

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

// store blends with what is there and writes all eight, since masked stores are slow on AMD's processors.
func (c constants) store() {
	colors, depths, forced := base("colors"), base("depths"), parameter("forced")
	eachGroup(func(s batch) {
		offset := s.offset()
		color, depth := operand.Mem{Base: colors, Index: offset, Scale: 4}, operand.Mem{Base: depths, Index: offset, Scale: 4}
		behind, ours := load(depth), load(s.lanes("Depth"))
		shown := and(s.mask(c), or(forced, apply(b.VCMPPS, greaterOrEqual, behind, ours)))
		b.VMOVUPS(choose(shown, ours, behind), depth)
		b.VMOVUPS(choose(shown, s.lanes("Color"), load(color)), color)
	})
}

func (c constants) blend() {
	colors, opacity := base("colors"), parameter("opacity")
	eachGroup(func(s batch) {
		behind, color := operand.Mem{Base: colors, Index: s.offset(), Scale: 4}, load(s.lanes("Color"))
		share := and(down(times(alphaShare(color), opacity), 8), downSigned(s.mask(c), 31))
		b.VMOVUPS(c.mix(load(behind), color, share), behind)
	})
}

// sumOf returns the five vectors of the group's Sum.
func sumOf(s batch, sums reg.Register) (parts [5]operand.Mem) {
	offset := s.offset()
	b.SUBL(at(b.Param("first")), offset.As32())
	b.LEAQ(operand.Mem{Base: offset, Index: offset, Scale: 4}, offset)
	for i := range parts {
		parts[i] = operand.Mem{Base: sums, Index: offset, Scale: 4, Disp: i * vectorSize}
	}
	return parts
}

func (c constants) weigh() {
	sums, opacity := base("sums"), parameter("opacity")
	eachGroup(func(s batch) {
		sum, color := sumOf(s, sums), load(s.lanes("Color"))
		alpha := and(mul(toFloat(down(color, 24)), opacity), downSigned(s.mask(c), 31))
		weight := div(mul(square(alpha), c.float(300000)), add(load(s.lanes("W")), c.float(100)))
		weight = mul(alpha, atMost(atLeast(weight, c.float(0.01)), c.float(3000)))
		for channel := range uint8(3) {
			b.VMOVUPS(add(mul(toFloat(and(down(color, 8*channel), c.bits(255))), weight), sum[channel]), sum[channel])
		}
		b.VMOVUPS(add(weight, sum[3]), sum[3])
		b.VMOVUPS(add(mul(sub(load(c.float(1)), sum[4]), alpha), sum[4]), sum[4])
	})
}

func (c constants) resolve() {
	sums, zero := base("sums"), load(c.bits(0))
	eachGroup(func(s batch) {
		sum := sumOf(s, sums)
		scale := div(load(c.float(1)), atLeast(load(sum[3]), c.float(0.00001)))
		channel := func(part, scale vec) vec { return toInt(atMost(add(mul(scale, part), c.float(0.5)), c.float(255))) }
		color := up(channel(sum[4], load(c.float(255))), 24)
		for i := range uint8(3) {
			color = or(color, up(channel(sum[i], scale), 8*i))
		}
		s.set("Color", color)
		for _, part := range sum {
			b.VMOVUPS(zero, part)
		}
	})
}

func allNearer() {
	row, depth, cursor, result := base("row"), parameter("depth"), zero(), at(b.ReturnIndex(0))
	b.MOVB(operand.U8(1), result)
	repeat("row", cursor, b.Load(b.Param("row").Len(), b.GP64()), vectorSize/4, func() {
		shows := apply(b.VCMPPS, greaterOrEqual, operand.Mem{Base: row, Index: cursor, Scale: 4}, depth)
		b.VPTEST(shows, shows)
		b.JEQ(operand.LabelRef("next"))
		b.MOVB(operand.U8(0), result)
		b.Label("next")
	})
}
