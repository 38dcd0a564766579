package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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
