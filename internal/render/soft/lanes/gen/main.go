// Gen writes the AVX2 twins of the stages in package lanes, which are the ones to read first.
package main

import (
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
		{"locate", c.locate}, {"ripple", c.ripple}, {"normalize", c.normalize}, {"cube", c.cube},
		{"sampleNearest", func() { c.sample(false) }}, {"sampleLinear", func() { c.sample(true) }},
		{"cut", c.cut}, {"shade", c.shade}, {"light", c.light}, {"over", c.over}, {"fog", c.fog}, {"tint", c.tint}, {"grade", c.grade},
		{"store", c.store}, {"blend", c.blend}, {"weigh", c.weigh}, {"resolve", c.resolve}, {"allNearer", allNearer},
	} {
		b.Implement(stage.name + "AVX2")
		stage.write()
	}
	b.Generate()
}

// pixels returns the coordinates of a group's lanes.
func (c constants) pixels(s batch) (x, y vec) {
	return toFloat(plus(spread(s.group("X")), c.each([8]uint32{0, 1, 2, 3, 4, 5, 6, 7}))), toFloat(spread(s.group("Y")))
}

func unless(flag operand.Mem, label string) {
	b.CMPB(flag, operand.U8(0))
	b.JEQ(operand.LabelRef(label))
}

func (c constants) locate() {
	p, s := pointee("p"), batch{pointee("b"), b.GP64()}
	groups, depths, cursor, end := base("groups"), base("depths"), b.GP64(), b.GP64()
	b.IMUL3Q(operand.U8(groupSize), s.at("N"), s.cursor)
	b.IMUL3Q(operand.U8(groupSize), b.Load(b.Param("groups").Len(), end), end)
	finest := b.GP32()
	b.MOVL(p.at("Finest"), finest)
	onlyLevel := c.levelOf(p.spread("Finest"))
	repeat(cursor, end, groupSize, func() {
		group := b.XMM()
		b.VMOVUPS(operand.Mem{Base: groups, Index: cursor, Scale: 1}, group)
		b.VMOVUPS(group, s.group("X"))
		x, y := c.pixels(s)
		plane := func(name string) vec {
			plane := record{p.Field(name)}
			return add(add(mul(plane.spread("DX"), x), mul(plane.spread("DY"), y)), plane.spread("C"))
		}
		q := plane("Q")
		depth := add(mul(q, p.spread("DepthScale")), p.spread("DepthBias"))
		unless(p.at("Tested"), "shown")
		inFront := b.GP32()
		b.VMOVMSKPS(apply(b.VCMPPS, greaterOrEqual, operand.Mem{Base: depths, Index: s.offset(), Scale: 4}, depth), inFront)
		b.ANDL(inFront, s.group("Mask"))
		b.Label("shown")
		b.CMPL(s.group("Mask"), operand.U8(0))
		b.JEQ(operand.LabelRef("next"))

		w := div(load(c.float(1)), q)
		u, v := mul(plane("U"), w), mul(plane("V"), w)
		s.set("Depth", depth)
		s.set("W", w)
		s.set("U", u)
		s.set("V", v)
		unless(p.at("HasT"), "level")
		s.set("T", mul(plane("T"), w))
		b.Label("level")
		level := load(onlyLevel)
		b.CMPL(finest, p.at("Coarsest"))
		b.JEQ(operand.LabelRef("keep"))
		b.VMOVUPS(c.level(p, u, v, w), level)
		b.Label("keep")
		s.set("Level", level)
		b.ADDQ(operand.U8(groupSize), s.cursor)
		b.INCQ(s.at("N"))
		b.Label("next")
	})
}

func (c constants) levelOf(footprint vec) vec { return minus(down(footprint, 16), c.bits(127<<7)) }

func (c constants) level(p record, u, v, w vec) vec {
	side := func(axis string) vec {
		slope := func(name string) vec { return spread(at(p.Field(name).Field(axis))) }
		dq := slope("Q")
		return add(square(sub(slope("U"), mul(u, dq))), square(sub(slope("V"), mul(v, dq))))
	}
	across, along := side("DX"), side("DY")
	footprint := mul(atLeast(atMost(across, along), mul(atLeast(across, along), p.spread("Slant"))), mul(square(w), p.spread("Density")))
	level, round := c.levelOf(atMost(atLeast(footprint, p.spread("Finest")), p.spread("Coarsest"))), p.spread("Round")
	return without(plus(level, round), minus(plus(round, round), down(round, 7)))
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

// sampler is what looking up a texel needs.
type sampler struct {
	constants
	picture, mapping record
	texels           reg.Register
}

func (c constants) sample(linear bool) {
	p := pointee("p")
	t, out := sampler{c, p, pointee("m"), b.Load(p.Field("Texels").Base(), b.GP64())}, b.Load(b.Param("out"), b.GP64())
	texel := t.nearest
	if linear {
		texel = t.linear
	}
	eachGroup(func(s batch) {
		confine := func(axis string) vec {
			v := add(mul(t.mapping.spread("Scale"+axis), s.lanes(axis)), t.mapping.spread("Bias"+axis))
			v = sub(v, and(floor(v), t.mapping.spread("Repeat")))
			return atMost(atLeast(v, c.float(0)), c.float(1-1.0/(1<<23)))
		}
		level := func() vec { return and(t.mapping.spread("Mipmapped"), s.lanes("Level")) }
		result := operand.Mem{Base: out, Index: s.cursor, Scale: vectorSize / groupSize}
		u, v, first := confine("U"), confine("V"), level()
		b.VMOVUPS(texel(down(first, 8), u, v), result)
		b.VPTEST(c.bits(255), first)
		b.JEQ(operand.LabelRef("next"))
		coarser := texel(down(plus(level(), c.bits(255)), 8), u, v) // lanes on a level stay on it
		b.VMOVUPS(c.mix(load(result), coarser, and(level(), c.bits(255))), result)
		b.Label("next")
	})
}

func (t sampler) of(table string, level vec) vec { return apply(b.VPERMD, t.picture.at(table), level) }

func (t sampler) gather(index vec) vec {
	texels := load(t.bits(0)) // so as not to wait for what the register last held
	b.VPGATHERDD(load(t.bits(1<<31)), operand.Mem{Base: t.texels, Index: index.(reg.Register), Scale: 4}, texels)
	return texels
}

func (t sampler) nearest(level, u, v vec) vec {
	row := times(toInt(mul(v, t.of("Height", level))), t.of("Stride", level))
	return t.gather(plus(row, plus(toInt(mul(u, t.of("Width", level))), t.of("Offset", level))))
}

func (t sampler) linear(level, u, v vec) vec {
	between := func(place, size vec) (first, second, share vec) {
		at, last := minus(toInt(mul(mul(place, size), t.float(256))), t.bits(128)), minus(toInt(size), t.bits(1))
		first, repeats := downSigned(at, 8), t.mapping.spread("Repeat")
		second = plus(first, t.bits(1))
		return choose(first, and(last, repeats), first), choose(minus(last, second), without(last, repeats), second), and(at, t.bits(255))
	}
	left, right, across := between(u, t.of("Width", level))
	top, bottom, along := between(v, t.of("Height", level))
	start := func(row vec) vec { return plus(times(row, t.of("Stride", level)), t.of("Offset", level)) }
	top, bottom = start(top), start(bottom)
	row := func(start vec) vec { return t.mix(t.gather(plus(start, left)), t.gather(plus(start, right)), across) }
	return t.mix(row(top), row(bottom), along)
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
		light, lit := c.mix(row(upper), row(lower), share), twice(alphaShare(texel))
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

func (c constants) fog() {
	f := pointee("f")
	eachGroup(func(s batch) {
		x, y := c.pixels(s)
		x, y = add(mul(x, f.spread("ScaleX")), f.spread("BiasX")), add(mul(y, f.spread("ScaleY")), f.spread("BiasY"))
		t := mul(add(add(square(x), square(y)), c.float(1)), mul(square(load(s.lanes("W"))), f.spread("Density")))
		t = atMost(atLeast(mul(t, c.float(1.0/16)), c.float(0)), c.float(1))
		left := add(mul(sub(mul(t, c.float(0.5)), c.float(1)), t), c.float(1))
		for range 4 {
			left = square(left)
		}
		color := load(s.lanes("Color"))
		hazed := c.mix(f.spread("Color"), color, toInt(add(mul(left, c.float(256)), c.float(0.5))))
		s.set("Color", or(and(hazed, c.bits(0xffffff)), and(color, c.bits(0xff<<24))))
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

// grade looks 32 bytes up at once, in sixteen tables of sixteen. A shuffle gives 0 for an index of 128 or more.
func (c constants) grade() {
	table := b.Load(b.Param("table"), b.GP64())
	eachPixels(func(index vec, _ reg.Register) vec {
		color := load(c.bits(0xff << 24))
		for part := range 16 {
			entries := b.YMM()
			b.VBROADCASTI128(operand.Mem{Base: table, Disp: 16 * part}, entries)
			color = or(color, apply(b.VPSHUFB, apply(b.VPADDUSB, c.bits(0x70707070), index), entries))
			index = apply(b.VPSUBB, c.bits(0x10101010), index)
		}
		return color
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
	row, depth, cursor, result := base("row"), parameter("depth"), b.GP64(), at(b.ReturnIndex(0))
	b.MOVB(operand.U8(1), result)
	repeat(cursor, b.Load(b.Param("row").Len(), b.GP64()), vectorSize/4, func() {
		shows := apply(b.VCMPPS, greaterOrEqual, operand.Mem{Base: row, Index: cursor, Scale: 4}, depth)
		b.VPTEST(shows, shows)
		b.JEQ(operand.LabelRef("next"))
		b.MOVB(operand.U8(0), result)
		b.Label("next")
	})
}
