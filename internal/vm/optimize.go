package vm

// optimize picks the fastest opcodes for a run of plain instructions that can
// only be entered at its start.
func optimize(run []instr) {
	var held holding
	for len(run) > 0 {
		in, base := &run[0], run[0].op
		size := 1
		if len(run) > 1 {
			if fused := fuse(*in, &run[1]); fused != opSlow {
				in.op, size = fused, 2
			}
		}
		if in.op == opAddStore && len(run) > 2 && run[2].op == opGoto {
			in.op, size = opAddStoreGoto, 3
		}
		if wanted := heldOperand[in.op]; wanted != holdsNothing {
			if commutes[base] && held.has(wanted, in.b) {
				in.a, in.b = in.b, in.a
			}
			if held.has(wanted, in.a) {
				in.op++
			}
		}

		// The registers now hold the last result, which a store may have copied.
		last := run[size-1]
		switch {
		case size == 1:
			held = holding{results[base], in.c}
		case size == 2 && (last.op == opStore || last.op == opStoreV):
			held = holding{results[base], last.b}
		default:
			held = holding{results[last.op], last.c}
		}
		run = run[size:]
	}
}

type holdKind uint8

const (
	holdsNothing holdKind = iota
	holdsFloat
	holdsVector
)

// holding is the global whose value is also in the interpreter's registers.
type holding struct {
	kind   holdKind
	global uint16
}

func (h holding) has(kind holdKind, global uint16) bool { return h == holding{kind, global} }

// fuse returns the opcode that does both of two plain instructions, or opSlow.
// It may exchange the operands of an addition.
func fuse(first instr, next *instr) opcode {
	feeds := next.a == first.c
	switch op := next.op; {
	case (op == opIf || op == opIfNot) && feeds:
		return withJump[first.op]
	case op == opStore && first.op == opStore:
		return opStoreStore
	case op == opStoreV && first.op == opStoreV:
		return opStoreVStoreV
	case op == opStore && feeds:
		return withStore[first.op]
	case op == opStoreV && feeds && !straddles(next.a, next.b):
		return withStoreV[first.op]
	case op == opCall:
		return withCall[first.op]
	case op == opAdd && (first.op == opMul || first.op == opLoad) && (feeds || next.b == first.c):
		if !feeds {
			next.a, next.b = next.b, next.a
		}
		return withAdd[first.op]
	case op == opLoad && first.op == opLoad:
		return opLoadLoad
	case op == opStoreP && first.op == opAddress && next.b == first.c:
		return opAddressStore
	case op == opStorePV && first.op == opAddress && next.b == first.c:
		return opAddressStoreV
	}
	return opSlow
}

var (
	withJump = [numOpcodes]opcode{
		opEq: opEqJump, opNe: opNeJump, opLt: opLtJump, opLe: opLeJump,
		opAnd: opAndJump, opOr: opOrJump, opNot: opNotJump, opBitAnd: opBitAndJump,
		opEqBits: opEqBitsJump, opNeBits: opNeBitsJump, opNotBits: opNotBitsJump,
	}
	withStore  = [numOpcodes]opcode{opAdd: opAddStore, opSub: opSubStore, opMul: opMulStore, opBitAnd: opBitAndStore, opLoad: opLoadStore}
	withStoreV = [numOpcodes]opcode{opAddV: opAddVStore, opSubV: opSubVStore, opLoadV: opLoadVStore}
	withCall   = [numOpcodes]opcode{opStore: opStoreCall, opStoreV: opStoreVCall}
	withAdd    = [numOpcodes]opcode{opMul: opMulAdd, opLoad: opLoadAdd}

	commutes = [numOpcodes]bool{opAdd: true, opMul: true, opBitAnd: true, opBitOr: true, opAddV: true, opDot: true}
	// results says what a plain opcode leaves in the registers.
	results = [numOpcodes]holdKind{
		opAdd: holdsFloat, opSub: holdsFloat, opMul: holdsFloat, opDiv: holdsFloat, opBitAnd: holdsFloat, opBitOr: holdsFloat,
		opDot: holdsFloat, opLoad: holdsFloat, opAddV: holdsVector, opSubV: holdsVector, opScale: holdsVector,
	}
	// heldOperand says which opcodes have a Held form, and what that takes.
	heldOperand = [numOpcodes]holdKind{
		opAdd: holdsFloat, opSub: holdsFloat, opMul: holdsFloat, opDiv: holdsFloat, opBitAnd: holdsFloat, opBitOr: holdsFloat,
		opAddStore: holdsFloat, opSubStore: holdsFloat, opMulStore: holdsFloat, opBitAndStore: holdsFloat, opAddStoreGoto: holdsFloat,
		opAddV: holdsVector, opSubV: holdsVector, opScale: holdsVector, opDot: holdsVector,
		opAddVStore: holdsVector, opSubVStore: holdsVector,
	}
)
