// Gen writes the AVX2 twin of Beam.castPortable, which is the one to read first.
package main

import (
	"strconv"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Sizes in bytes.
const (
	vector    = 32
	rayColumn = 64 * 4 // one coordinate of every ray
	plane     = 16
	quadSize  = 5 * plane
	nodeSize  = 7 * vector
)

// Predicates of VCMPPS. All are false for NaN.
const (
	less           = operand.U8(0x11)
	lessOrEqual    = operand.U8(0x12)
	greaterOrEqual = operand.U8(0x1d)
	greater        = operand.U8(0x1e)
)

// kernel is the registers that live throughout.
type kernel struct {
	state, nodes, quads reg.Register
	waiting, end, hits  reg.GPVirtual // end is the offset in a column past the last group of rays
	zero, far           reg.VecVirtual
	sides               operand.Mem // origin, slowness and entering, spread over whole vectors
}

func main() {
	b.Package("github.com/temblor-engine/temblor/internal/mapc/light/ray")
	b.Implement("castAVX2")
	k := kernel{
		state: b.Load(b.Param("s"), b.GP64()), nodes: b.Load(b.Param("nodes"), b.GP64()), quads: b.Load(b.Param("quads"), b.GP64()),
		waiting: b.GP64(), end: b.GP64(), hits: b.GP64(), zero: b.YMM(), far: b.YMM(), sides: b.AllocLocal(18 * vector),
	}
	k.begin()
	b.Label("measure")
	k.measure()
	b.Label("pop")
	child := b.GP64()
	b.DECQ(k.waiting)
	b.JS(operand.LabelRef("done"))
	b.MOVLQSX(k.field("stack").Idx(k.waiting, 4), child)
	b.TESTQ(child, child)
	b.JS(operand.LabelRef("quad"))
	k.node(child)
	b.Label("quad")
	k.quad(child)
	b.Label("done")
	b.Store(k.hits, b.ReturnIndex(0))
	b.VZEROUPPER()
	b.RET()
	b.Generate()
}

// field addresses a field of state, or its first element.
func (k *kernel) field(name string) operand.Mem {
	field := b.Param("s").Dereference(k.state).Field(name)
	for range 3 {
		if number, err := field.Resolve(); err == nil {
			return number.Addr
		}
		field = field.Index(0)
	}
	panic("state has no field " + name)
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := b.YMM()
	b.VBROADCASTSS(from, v)
	return v
}

// eachGroup emits a loop over the groups of eight rays. body may jump to label+"_next".
func (k *kernel) eachGroup(label string, body func(column func(name string, axis int) operand.Mem, offset reg.GPVirtual)) {
	offset := b.GP64()
	b.XORQ(offset, offset)
	b.Label(label)
	body(func(name string, axis int) operand.Mem { return k.field(name).Offset(axis*rayColumn).Idx(offset, 1) }, offset)
	b.Label(label + "_next")
	b.ADDQ(operand.U8(vector), offset)
	b.CMPQ(offset, k.end)
	b.JB(operand.LabelRef(label))
}

func (k *kernel) begin() {
	b.Load(b.Param("waiting"), k.waiting)
	b.MOVQ(k.field("groups"), k.end)
	b.SHLQ(operand.U8(5), k.end)
	b.XORQ(k.hits, k.hits)
	b.VXORPS(k.zero, k.zero, k.zero)
	for side := range 6 {
		for i, name := range []string{"origin", "slowness", "entering"} {
			b.VMOVUPS(broadcast(k.field(name).Offset(4*side)), k.sides.Offset((3*side+i)*vector))
		}
	}
	b.Comment("A ray's limit starts as its reach, or as 0 if it is not asked for.")
	table := b.GLOBL("laneBits", b.RODATA|b.NOPTR)
	for lane := range 8 {
		b.DATA(4*lane, operand.U32(1<<lane))
	}
	rays, laneBits := b.GP64(), b.YMM()
	b.Load(b.Param("rays"), rays)
	b.VMOVDQU(table, laneBits)
	k.eachGroup("limits", func(column func(string, int) operand.Mem, _ reg.GPVirtual) {
		asked := b.YMM()
		b.VMOVD(rays.As32(), asked.AsX())
		b.VPBROADCASTD(asked.AsX(), asked)
		b.VPAND(laneBits, asked, asked)
		b.VPCMPEQD(laneBits, asked, asked)
		b.VANDPS(column("reach", 0), asked, asked)
		b.VMOVUPS(asked, column("limit", 0))
		b.SHRQ(operand.U8(8), rays)
	})
}

func (k *kernel) measure() {
	b.Comment("far is the greatest limit. If that is 0, every ray is finished.")
	b.VMOVAPS(k.zero, k.far)
	k.eachGroup("greatest", func(column func(string, int) operand.Mem, _ reg.GPVirtual) {
		b.VMAXPS(column("limit", 0), k.far, k.far)
	})
	other := b.YMM()
	b.VPERM2F128(operand.U8(1), k.far, k.far, other)
	b.VMAXPS(other, k.far, k.far)
	for _, swap := range []operand.U8{0x4e, 0xb1} {
		b.VPERMILPS(swap, k.far, other)
		b.VMAXPS(other, k.far, k.far)
	}
	b.VUCOMISS(k.zero.AsX(), k.far.AsX())
	b.JEQ(operand.LabelRef("done"))
}

func (k *kernel) node(index reg.GPVirtual) {
	b.Comment("Test the beam against a node's eight boxes.")
	address := b.GP64()
	b.IMUL3Q(operand.U32(nodeSize), index, address)
	b.ADDQ(k.nodes, address)
	node, enter, leave := operand.Mem{Base: address}, b.YMM(), b.YMM()
	b.VMOVAPS(k.zero, enter)
	b.VMOVAPS(k.far, leave)
	for side := range 6 {
		t, masked, constants := b.YMM(), b.YMM(), k.sides.Offset(3*side*vector)
		b.VMOVUPS(node.Offset(side*vector), t)
		b.VSUBPS(constants, t, t)
		b.VMULPS(constants.Offset(vector), t, t)
		b.VANDPS(constants.Offset(2*vector), t, masked) // t or 0
		b.VMAXPS(enter, masked, enter)
		b.VORPS(constants.Offset(2*vector), t, masked) // NaN, which VMINPS skips in this position, or t
		b.VMINPS(leave, masked, leave)
	}
	touched, slot, child := b.GP32(), b.GP64(), b.GP32()
	b.VCMPPS(lessOrEqual, leave, enter, enter)
	b.VMOVMSKPS(enter, touched)
	b.TESTL(touched, touched)
	b.JZ(operand.LabelRef("pop"))
	b.Label("push")
	b.TZCNTL(touched, slot.As32()) // a processor without it runs BSF, to the same effect
	b.MOVL(node.Offset(6*vector).Idx(slot, 4), child)
	b.MOVL(child, k.field("stack").Idx(k.waiting, 4))
	b.INCQ(k.waiting)
	b.MOVL(touched, child)
	b.DECL(child)
	b.ANDL(child, touched)
	b.JNZ(operand.LabelRef("push"))
	b.JMP(operand.LabelRef("pop"))
}

// dot emits (n[0]*v[0] + n[1]*v[1]) + n[2]*v[2].
func dot(n func(axis int) reg.VecVirtual, v func(axis int) operand.Op) reg.VecVirtual {
	sum := b.YMM()
	b.VMULPS(v(0), n(0), sum)
	for axis := 1; axis < 3; axis++ {
		product := b.YMM()
		b.VMULPS(v(axis), n(axis), product)
		b.VADDPS(product, sum, sum)
	}
	return sum
}

func (k *kernel) quad(index reg.GPVirtual) {
	b.Comment("Test the rays against a quad, eight at a time.")
	address, found := b.GP64(), b.GP64()
	b.NOTQ(index)
	b.IMUL3Q(operand.U32(quadSize), index, address)
	b.ADDQ(k.quads, address)
	b.XORQ(found, found)
	quad := operand.Mem{Base: address}
	normal := [3]reg.VecVirtual{broadcast(quad), broadcast(quad.Offset(4)), broadcast(quad.Offset(8))}
	dist := broadcast(quad.Offset(12))
	k.eachGroup("rays", func(column func(string, int) operand.Mem, offset reg.GPVirtual) {
		along := func(name string) reg.VecVirtual {
			return dot(func(axis int) reg.VecVirtual { return normal[axis] }, func(axis int) operand.Op { return column(name, axis) })
		}
		t, inside, test := along("start"), b.YMM(), b.YMM()
		b.VSUBPS(t, dist, t)
		b.VDIVPS(along("delta"), t, t)
		b.VCMPPS(greater, k.zero, t, inside)
		b.VCMPPS(less, column("limit", 0), t, test)
		b.VTESTPS(test, inside)
		b.JZ(operand.LabelRef("rays_next"))
		b.VANDPS(test, inside, inside)
		point := [3]reg.VecVirtual{b.YMM(), b.YMM(), b.YMM()}
		for axis, p := range point {
			b.VMULPS(column("delta", axis), t, p)
			b.VADDPS(column("start", axis), p, p)
		}
		for side := range 4 {
			b.Comment("Edge " + strconv.Itoa(side) + ".")
			edge := quad.Offset((side + 1) * plane)
			depth := dot(func(axis int) reg.VecVirtual { return broadcast(edge.Offset(4 * axis)) }, func(axis int) operand.Op { return point[axis] })
			b.VCMPPS(greaterOrEqual, broadcast(edge.Offset(12)), depth, depth)
			b.VANDPS(depth, inside, inside)
		}
		k.record(column, offset, index, found, t, inside)
	})
	b.TESTQ(found, found)
	b.JZ(operand.LabelRef("pop"))
	b.ORQ(found, k.hits)
	b.MOVL(index.As32(), k.field("last"))
	b.JMP(operand.LabelRef("measure"))
}

func (k *kernel) record(column func(string, int) operand.Mem, offset, index, found reg.GPVirtual, t, inside reg.VecVirtual) {
	b.Comment("Record the hits, if any, without a branch.")
	old, id, lanes := b.YMM(), b.YMM(), b.GP64()
	b.VMULPS(broadcast(k.field("keep")), t, t)
	b.VMOVUPS(column("limit", 0), old)
	b.VBLENDVPS(inside, t, old, old)
	b.VMOVUPS(old, column("limit", 0))
	b.VMOVD(index.As32(), id.AsX())
	b.VPBROADCASTD(id.AsX(), id)
	b.VMOVUPS(column("hit", 0), old)
	b.VBLENDVPS(inside, id, old, old)
	b.VMOVUPS(old, column("hit", 0))
	b.VMOVMSKPS(inside, lanes.As32())
	b.MOVQ(offset, reg.RCX)
	b.SHRQ(operand.U8(2), reg.RCX)
	b.SHLQ(reg.CL, lanes)
	b.ORQ(lanes, found)
}
