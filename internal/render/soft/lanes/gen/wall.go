package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	runSize       = 24
	wallLevelSize = 8
)

// wall is what lives throughout DrawWall.
type wall struct {
	constants
	record
	planes, fog            record
	texels, colors, depths reg.Register
	levels, lefts          operand.Mem // for each group of the run
}

// keep puts a value on the stack, since there are too few registers.
func keep(v vec) operand.Mem {
	slot := b.AllocLocal(vectorSize)
	b.VMOVUPS(v, slot)
	return slot
}

func (c constants) wall() {
	w := wall{constants: c, record: pointee("w"), colors: base("colors"), depths: base("depths")}
	w.planes, w.fog = record{w.Field("Planes")}, record{w.Field("Fog")}
	w.texels = b.Load(w.Field("Texels").Base(), b.GP64())
	w.levels, w.lefts = keep(c.levelOf(w.planes.spread("Finest"))), keep(load(c.bits(256)))
	names, steps := [3]string{"Q", "U", "V"}, [3]vec{}
	for i, name := range names {
		steps[i] = keep(mul(spread(at(w.planes.Field(name).Field("DX"))), c.float(8)))
	}
	run, end := base("runs"), b.GP64()
	b.IMUL3Q(operand.U8(runSize), b.Load(b.Param("runs").Len(), end), end)
	b.ADDQ(run, end)
	repeat("run", run, end, runSize, func() {
		runX, runY, offset, mask := operand.Mem{Base: run}, operand.Mem{Base: run, Disp: 4}, b.GP64(), b.GP64()
		b.MOVL(operand.Mem{Base: run, Disp: 8}, offset.As32())
		b.MOVQ(operand.Mem{Base: run, Disp: 16}, mask)
		w.atMiddles(runX, runY, mask)
		x, y := c.pixels(runX, runY)
		var values [3]vec
		for i, name := range names {
			values[i] = w.planes.plane(name, x, y)
		}
		group := zero()
		b.Label("group")
		w.store(w.color(values[0], values[1], values[2], group), values[0], offset, mask)
		for i, v := range values {
			b.VADDPS(steps[i], v, v)
		}
		b.INCQ(group)
		b.ADDQ(operand.U8(8), offset)
		b.SHRQ(operand.U8(8), mask)
		b.JNE(operand.LabelRef("group"))
	})
}

// atMiddles is Wall.atMiddle, with a lane for each group of the run.
func (w *wall) atMiddles(runX, runY operand.Mem, mask reg.Register) {
	bit := func(scan func(from, to operand.Op)) vec {
		index, low := b.GP64(), b.XMM()
		scan(mask, index)
		b.VMOVQ(index, low)
		return apply(b.VPBROADCASTD, low)
	}
	middles := apply(b.VPMINSD, bit(b.BSRQ), apply(b.VPMAXSD, w.each([8]uint32{4, 12, 20, 28, 36, 44, 52, 60}), bit(b.TZCNTQ)))
	x, y := toFloat(plus(middles, spread(runX))), toFloat(spread(runY))
	distance := div(load(w.float(1)), w.planes.plane("Q", x, y))
	finest := b.GP32()
	b.MOVL(w.planes.at("Finest"), finest)
	b.CMPL(finest, w.planes.at("Coarsest"))
	b.JEQ(operand.LabelRef("levelled"))
	b.VMOVUPS(w.levelAt(w.planes, mul(w.planes.plane("U", x, y), distance), mul(w.planes.plane("V", x, y), distance), distance), w.levels)
	b.Label("levelled")
	b.CMPL(w.fog.at("Density"), operand.U8(0))
	b.JEQ(operand.LabelRef("fogged"))
	b.VMOVUPS(w.decay(w.thickness(w.fog, x, y, distance)), w.lefts)
	b.Label("fogged")
}

func (w *wall) color(q, u, v vec, group reg.Register) vec {
	distance, place := div(load(w.float(1)), q), b.YMM()
	b.VPBLENDW(operand.U8(0xaa), up(toInt(mul(v, distance)), 16), toInt(mul(u, distance)), place)
	b.VPMINUW(w.spread("Last"), place, place)
	packed, level, shift := w.levels.Idx(group, 4), b.GP64(), b.XMM()
	b.MOVBLZX(packed.Offset(1), level.As32())
	b.VMOVQ(level, shift)
	b.VPSRLW(shift, place, place)
	texel := func(place vec, further int) vec {
		field := func(name string) operand.Mem {
			return at(w.Field("Levels").Index(further).Field(name)).Idx(level, wallLevelSize)
		}
		start := b.GP64()
		b.MOVL(field("Offset"), start.As32())
		b.LEAQ(operand.Mem{Base: w.texels, Index: start, Scale: 4}, start)
		return gather(start, apply(b.VPMADDWD, spread(field("Steps")), place))
	}
	color := texel(place, 0)
	unless(packed, "sampled")
	b.VMOVUPS(w.mix(color, texel(down16(place, 1), 1), and(spread(packed), w.bits(255))), color)
	b.Label("sampled")
	left := w.lefts.Idx(group, 4)
	b.CMPL(left, operand.U32(256))
	b.JEQ(operand.LabelRef("clear"))
	b.VMOVUPS(w.mix(w.fog.spread("Color"), color, spread(left)), color)
	b.Label("clear")
	return color
}

func (w *wall) store(color, depth vec, offset, mask reg.GPVirtual) {
	colors, depths := operand.Mem{Base: w.colors, Index: offset, Scale: 4}, operand.Mem{Base: w.depths, Index: offset, Scale: 4}
	b.CMPB(mask.As8(), operand.U8(255))
	b.JNE(operand.LabelRef("some"))
	b.VMOVUPS(color, colors)
	b.VMOVUPS(depth, depths)
	b.JMP(operand.LabelRef("stored"))
	b.Label("some")
	low := b.XMM()
	b.VMOVD(mask.As32(), low)
	shown := apply(b.VPSLLVD, w.each([8]uint32{31, 30, 29, 28, 27, 26, 25, 24}), apply(b.VPBROADCASTD, low))
	b.VMOVUPS(choose(shown, color, load(colors)), colors)
	b.VMOVUPS(choose(shown, depth, load(depths)), depths)
	b.Label("stored")
}
