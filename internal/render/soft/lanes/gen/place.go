package main

import (
	"math/bits"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// pixels returns the coordinates of a group's lanes.
func (c constants) pixels(groupX, groupY vec) (x, y vec) {
	return toFloat(plus(spread(groupX), c.each([8]uint32{0, 1, 2, 3, 4, 5, 6, 7}))), toFloat(spread(groupY))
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
