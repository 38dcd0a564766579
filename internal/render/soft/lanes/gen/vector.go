package main

import (
	"fmt"
	"math"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vec is eight lanes, in a register or in memory. The functions here let
// the stages be written as expressions; only a last operand may be in memory.
type vec = operand.Op

// Sizes in bytes.
const (
	vectorSize = 32
	groupSize  = 16
)

// Predicates of VCMPPS. Both are false for NaN.
const (
	greaterOrEqual = operand.U8(0x1d)
	greater        = operand.U8(0x1e)
)

// constants is the vectors in read-only memory, each written once.
type constants map[[8]uint32]operand.Mem

func (c constants) each(lanes [8]uint32) vec {
	if _, ok := c[lanes]; !ok {
		c[lanes] = b.GLOBL(fmt.Sprint("vector", len(c)), b.RODATA|b.NOPTR)
		for i := 0; i < len(lanes); i += 2 {
			b.DATA(4*i, operand.U64(uint64(lanes[i])|uint64(lanes[i+1])<<32))
		}
	}
	return c[lanes]
}

func (c constants) bits(v uint32) vec   { return c.each([8]uint32{v, v, v, v, v, v, v, v}) }
func (c constants) float(v float32) vec { return c.bits(math.Float32bits(v)) }

// apply runs an instruction into a new register. The assembler wants operands last first.
func apply(instruction func(...operand.Op), operands ...operand.Op) vec {
	out := b.YMM()
	instruction(append(operands, out)...)
	return out
}

func apply2(instruction func(y, x, out operand.Op), x, y vec) vec {
	out := b.YMM()
	instruction(y, x, out)
	return out
}

func load(m vec) vec        { return apply(b.VMOVUPS, m) }
func spread(m vec) vec      { return apply(b.VBROADCASTSS, m) }
func add(x, y vec) vec      { return apply(b.VADDPS, y, x) }
func sub(x, y vec) vec      { return apply(b.VSUBPS, y, x) }
func mul(x, y vec) vec      { return apply(b.VMULPS, y, x) }
func div(x, y vec) vec      { return apply(b.VDIVPS, y, x) }
func square(x vec) vec      { return mul(x, x) }
func atLeast(x, y vec) vec  { return apply(b.VMAXPS, y, x) }
func atMost(x, y vec) vec   { return apply(b.VMINPS, y, x) }
func above(x, y vec) vec    { return apply(b.VCMPPS, greater, y, x) }
func toInt(x vec) vec       { return apply(b.VCVTTPS2DQ, x) }
func toFloat(x vec) vec     { return apply(b.VCVTDQ2PS, x) }
func plus(x, y vec) vec     { return apply(b.VPADDD, y, x) }
func minus(x, y vec) vec    { return apply(b.VPSUBD, y, x) }
func times(x, y vec) vec    { return apply(b.VPMULLD, y, x) }
func plus16(x, y vec) vec   { return apply(b.VPADDW, y, x) }
func times16(x, y vec) vec  { return apply(b.VPMULLW, y, x) }
func and(x, y vec) vec      { return apply2(b.VPAND, x, y) }
func or(x, y vec) vec       { return apply2(b.VPOR, x, y) }
func xor(x, y vec) vec      { return apply2(b.VPXOR, x, y) }
func without(x, y vec) vec  { return apply2(b.VPANDN, y, x) }
func up(x vec, n uint8) vec { return apply(b.VPSLLD, operand.U8(n), x) }

func down(x vec, n uint8) vec       { return apply(b.VPSRLD, operand.U8(n), x) }
func downSigned(x vec, n uint8) vec { return apply(b.VPSRAD, operand.U8(n), x) }
func down16(x vec, n uint8) vec     { return apply(b.VPSRLW, operand.U8(n), x) }

// twice repeats each lane's low half in its high half.
func twice(x vec) vec { return or(x, up(x, 16)) }

func floor(x vec) vec {
	const towardMinusInfinity = operand.U8(9)
	return apply2(b.VROUNDPS, x, towardMinusInfinity)
}

// choose gives yes in the lanes where the top bit of when is set.
func choose(when, yes, no vec) vec { return apply4(b.VBLENDVPS, when, yes, no) }

func apply4(instruction func(when, yes, no, out operand.Op), when, yes, no vec) vec {
	out := b.YMM()
	instruction(when, yes, no, out)
	return out
}

func (c constants) abs(x vec) vec    { return and(x, c.bits(math.MaxInt32)) }
func (c constants) negate(x vec) vec { return xor(x, c.bits(1<<31)) }
func (c constants) even(x vec) vec   { return and(x, c.bits(0x00ff00ff)) }
func (c constants) opaque(x vec) vec { return or(x, c.bits(0xff<<24)) }

// mix is lanes.Mix.
func (c constants) mix(x, y, share vec) vec {
	// A signed half holds up to -256 x 128, so this takes y from x and multiplies by minus the share.
	share = apply(b.VPSHUFB, c.each([8]uint32{0x01000100, 0x05040504, 0x09080908, 0x0d0c0d0c, 0x01000100, 0x05040504, 0x09080908, 0x0d0c0d0c}), share)
	share = times16(share, c.bits(0xff80ff80))
	half := func(x, y vec) vec { return plus16(x, apply(b.VPMULHRSW, share, apply(b.VPSUBW, y, x))) }
	return or(half(c.even(x), c.even(y)), up(half(down16(x, 8), down16(y, 8)), 8))
}

func alphaShare(color vec) vec { return plus(down(color, 24), down(color, 31)) }

// at returns the address of a field, or of the first element of an array.
func at(c gotypes.Component) operand.Mem {
	const deepest = 2
	for range deepest + 1 {
		if basic, err := c.Resolve(); err == nil {
			return basic.Addr
		}
		c = c.Index(0)
	}
	panic("not a number, nor an array of them")
}

// record is a structure that a parameter points to.
type record struct{ gotypes.Component }

func pointee(name string) record { return record{b.Dereference(b.Param(name))} }

func (r record) at(field string) operand.Mem { return at(r.Field(field)) }
func (r record) spread(field string) vec     { return spread(r.at(field)) }

func base(slice string) reg.Register { return b.Load(b.Param(slice).Base(), b.GP64()) }
func parameter(name string) vec      { return spread(at(b.Param(name))) }

// batch is a stage's place in a Batch.
type batch struct {
	record
	cursor reg.GPVirtual // the offset of a group in Groups, which is half that of its lanes
}

func (s batch) lanes(array string) operand.Mem {
	return s.at(array).Idx(s.cursor, vectorSize/groupSize)
}

func (s batch) group(field string) operand.Mem {
	return at(s.Field("Groups").Index(0).Field(field)).Idx(s.cursor, 1)
}

func (s batch) set(array string, v vec) { b.VMOVUPS(v, s.lanes(array)) }

// offset returns the group's Offset.
func (s batch) offset() reg.GPVirtual {
	offset := b.GP64()
	b.MOVL(s.group("Offset"), offset.As32())
	return offset
}

// mask has the top bit set in the lanes that are to be drawn.
func (s batch) mask(c constants) vec {
	return apply(b.VPSLLVD, c.each([8]uint32{31, 30, 29, 28, 27, 26, 25, 24}), spread(s.group("Mask")))
}

// repeat writes a loop in which cursor steps up to end.
func repeat(name string, cursor, end reg.Register, step uint8, body func()) {
	b.JMP(operand.LabelRef(name + "Check"))
	b.Label(name)
	body()
	b.ADDQ(operand.U8(step), cursor)
	b.Label(name + "Check")
	b.CMPQ(cursor, end)
	b.JLT(operand.LabelRef(name))
}

func zero() reg.GPVirtual {
	r := b.GP64()
	b.XORQ(r, r)
	return r
}

// pass writes a loop over the batch. Several short ones beat one long one, in
// which the processor cannot see past a group's chain of results to the next group's.
func pass(name string, body func(batch)) {
	s, end := batch{pointee("b"), zero()}, b.GP64()
	b.IMUL3Q(operand.U8(groupSize), s.at("N"), end)
	repeat(name, s.cursor, end, groupSize, func() { body(s) })
}

func eachGroup(body func(batch)) { pass("group", body) }

// eachPixels writes a loop that replaces the pixels.
func eachPixels(body func(pixels vec, cursor reg.Register) vec) {
	cursor := zero()
	pixels := operand.Mem{Base: base("pixels"), Index: cursor, Scale: 4}
	repeat("pixels", cursor, b.Load(b.Param("pixels").Len(), b.GP64()), vectorSize/4, func() { b.VMOVUPS(body(load(pixels), cursor), pixels) })
}

// unless jumps to a label if a flag is false.
func unless(flag operand.Mem, label string) {
	b.CMPB(flag, operand.U8(0))
	b.JEQ(operand.LabelRef(label))
}
