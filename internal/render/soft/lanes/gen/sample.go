package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sampler is what looking up a texel needs.
type sampler struct {
	constants
	picture, mapping record
	texels, out      reg.Register
}

func (c constants) sampler() sampler {
	p := pointee("p")
	return sampler{c, p, pointee("m"), b.Load(p.Field("Texels").Base(), b.GP64()), b.Load(b.Param("out"), b.GP64())}
}

func (t sampler) result(s batch) operand.Mem {
	return operand.Mem{Base: t.out, Index: s.cursor, Scale: vectorSize / groupSize}
}

func (t sampler) confine(s batch, axis string) vec {
	v := add(mul(t.mapping.spread("Scale"+axis), s.lanes(axis)), t.mapping.spread("Bias"+axis))
	v = sub(v, and(floor(v), t.mapping.spread("Repeat")))
	return atMost(atLeast(v, t.float(0)), t.float(1-1.0/(1<<23)))
}

func (t sampler) level(s batch) vec { return and(t.mapping.spread("Mipmapped"), s.lanes("Level")) }
func (t sampler) share(s batch) vec { return and(t.level(s), t.bits(255)) }

// coarser is the next level, but lanes that are on a level stay on it.
func (t sampler) coarser(s batch) vec { return down(plus(t.level(s), t.bits(255)), 8) }

func (t sampler) of(table string, level vec) vec { return apply(b.VPERMD, t.picture.at(table), level) }

func (c constants) sampleNearest() {
	t, levels := c.sampler(), load(c.bits(0))
	index := func(level, u, v vec) vec {
		row := times(toInt(mul(v, t.of("Height", level))), t.of("Stride", level))
		return plus(row, plus(toInt(mul(u, t.of("Width", level))), t.of("Offset", level)))
	}
	pass("confine", func(s batch) {
		s.set("placeU", t.confine(s, "U"))
		s.set("placeV", t.confine(s, "V"))
	})
	pass("finer", func(s batch) {
		level := t.level(s)
		b.VPOR(level, levels, levels)
		s.set("scratch", index(down(level, 8), load(s.lanes("placeU")), load(s.lanes("placeV"))))
	})
	pass("fetchFiner", func(s batch) { t.fetch(s, t.result(s)) })
	b.VPTEST(c.bits(255), levels)
	b.JEQ(operand.LabelRef("done"))
	pass("coarser", func(s batch) { s.set("scratch", index(t.coarser(s), load(s.lanes("placeU")), load(s.lanes("placeV")))) })
	pass("fetchCoarser", func(s batch) { t.fetch(s, s.lanes("scratch")) })
	pass("mix", func(s batch) { b.VMOVUPS(c.mix(load(t.result(s)), load(s.lanes("scratch")), t.share(s)), t.result(s)) })
	b.Label("done")
}

// fetch loads the texels that scratch names one by one, which as a loop of its own beats the gather instruction.
func (t sampler) fetch(s batch, to operand.Mem) {
	for lane := 0; lane < vectorSize; lane += 4 {
		word := b.GP64()
		b.MOVL(s.lanes("scratch").Offset(lane), word.As32())
		b.MOVL(operand.Mem{Base: t.texels, Index: word, Scale: 4}, word.As32())
		b.MOVL(word.As32(), to.Offset(lane))
	}
}

func (c constants) sampleLinear() {
	t := c.sampler()
	eachGroup(func(s batch) {
		u, v, level := t.confine(s, "U"), t.confine(s, "V"), t.level(s)
		b.VMOVUPS(t.linear(down(level, 8), u, v), t.result(s))
		b.VPTEST(c.bits(255), level)
		b.JEQ(operand.LabelRef("next"))
		coarser := t.linear(t.coarser(s), u, v)
		b.VMOVUPS(c.mix(load(t.result(s)), coarser, t.share(s)), t.result(s))
		b.Label("next")
	})
}

func gather(from reg.Register, index vec) vec {
	texels, all := b.YMM(), b.YMM()
	b.VPXOR(index, index, texels) // so as not to wait for what the register last held
	b.VPCMPEQD(index, index, all)
	b.VPGATHERDD(all, operand.Mem{Base: from, Index: index.(reg.Register), Scale: 4}, texels)
	return texels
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
	row := func(start vec) vec {
		return t.mix(gather(t.texels, plus(start, left)), gather(t.texels, plus(start, right)), across)
	}
	return t.mix(row(top), row(bottom), along)
}
