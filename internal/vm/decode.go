package vm

import "github.com/temblor-engine/temblor/internal/format/progs"

// instr is a statement ready to run. Instruction i is always statement i, with
// the same operands, so jumps, stack traces and counts need no translation.
type instr struct {
	op      opcode
	a, b, c uint16
}

type opcode uint8

// Statements that differ only in the types of their operands share an opcode.
const (
	opSlow  opcode = iota // left to Machine.slow: strings, and statements that cannot run
	opPause               // leaves the interpreter with nothing to do
	opEnter               // calls the function that the engine asked for
	opAdd
	opSub
	opMul
	opDiv
	opBitAnd
	opBitOr
	opAddV
	opSubV
	opDot
	opScaleFV
	opScaleVF
	opEq
	opNe
	opLe
	opGe
	opLt
	opGt
	opAnd
	opOr
	opNot
	opEqV
	opNeV
	opNotV
	opEqBits
	opNeBits
	opNotBits
	opLoad
	opLoadV
	opAddress
	opStore
	opStoreV
	opStoreP
	opStorePV
	opIf
	opIfNot
	opGoto
	opCall
	opReturn
	opState

	// A fused opcode also does the work of the next statement, and then skips
	// it. That one stays in place for any jump that lands on it. Every result is
	// still stored, so fusing can never be observed.
	opEqJump
	opNeJump
	opLeJump
	opGeJump
	opLtJump
	opGtJump
	opAndJump
	opOrJump
	opNotJump
	opBitAndJump
	opEqBitsJump
	opNeBitsJump
	opNotBitsJump
	opAddStore
	opSubStore
	opMulStore
	opBitAndStore
	opLoadStore
	opAddVStore
	opSubVStore
	opLoadVStore
	opMulAdd
	opLoadLoad
	opAddressStore
	opAddressStoreV
	opStoreStore
	opStoreCall
	opStoreVCall
	opStoreGoto
)

// The epilogue follows the program's own statements.
const (
	epilogueEnd   = iota // catches a last statement that is not a jump or a return
	epilogueEnter        // where a call from the engine starts
	epilogueExit         // and where it returns to
	epilogueSize
)

func decode(statements []progs.Statement) []instr {
	code := make([]instr, len(statements)+epilogueSize)
	for pc := range statements {
		code[pc] = plain(statements, pc)
	}
	for pc := range statements {
		code[pc].op = fuse(code[pc], code[pc+1])
	}
	code[len(statements)+epilogueEnter].op = opEnter
	code[len(statements)+epilogueExit].op = opPause
	return code
}

// plain translates one statement. A bad one is an error only if it is reached, as in C.
func plain(statements []progs.Statement, pc int) instr {
	s := statements[pc]
	in := instr{plainOpcode(s.Op), s.A, s.B, s.C}
	target := pc
	switch in.op {
	case opGoto:
		target += int(int16(s.A))
	case opIf, opIfNot:
		target += int(int16(s.B))
	}
	if target < 0 || target >= len(statements) {
		in.op = opSlow
	}
	return in
}

func plainOpcode(op progs.Op) opcode {
	if op >= progs.NumOps {
		return opSlow
	}
	return plainOpcodes[op]
}

var plainOpcodes = [progs.NumOps]opcode{
	progs.OpDone: opReturn, progs.OpReturn: opReturn, progs.OpState: opState,
	progs.OpAddF: opAdd, progs.OpSubF: opSub, progs.OpMulF: opMul, progs.OpDivF: opDiv,
	progs.OpBitAnd: opBitAnd, progs.OpBitOr: opBitOr, progs.OpAnd: opAnd, progs.OpOr: opOr,
	progs.OpAddV: opAddV, progs.OpSubV: opSubV, progs.OpMulV: opDot, progs.OpMulFV: opScaleFV, progs.OpMulVF: opScaleVF,
	progs.OpEqF: opEq, progs.OpEqV: opEqV, progs.OpEqE: opEqBits, progs.OpEqFn: opEqBits,
	progs.OpNeF: opNe, progs.OpNeV: opNeV, progs.OpNeE: opNeBits, progs.OpNeFn: opNeBits,
	progs.OpNotF: opNot, progs.OpNotV: opNotV, progs.OpNotEnt: opNotBits, progs.OpNotFn: opNotBits,
	progs.OpLe: opLe, progs.OpGe: opGe, progs.OpLt: opLt, progs.OpGt: opGt,
	progs.OpLoadF: opLoad, progs.OpLoadS: opLoad, progs.OpLoadEnt: opLoad, progs.OpLoadFld: opLoad, progs.OpLoadFn: opLoad,
	progs.OpStoreF: opStore, progs.OpStoreS: opStore, progs.OpStoreEnt: opStore, progs.OpStoreFld: opStore, progs.OpStoreFn: opStore,
	progs.OpStorePF: opStoreP, progs.OpStorePS: opStoreP, progs.OpStorePEnt: opStoreP, progs.OpStorePFld: opStoreP, progs.OpStorePFn: opStoreP,
	progs.OpLoadV: opLoadV, progs.OpStoreV: opStoreV, progs.OpStorePV: opStorePV, progs.OpAddress: opAddress,
	progs.OpIf: opIf, progs.OpIfNot: opIfNot, progs.OpGoto: opGoto,
	progs.OpCall0: opCall, progs.OpCall1: opCall, progs.OpCall2: opCall, progs.OpCall3: opCall, progs.OpCall4: opCall,
	progs.OpCall5: opCall, progs.OpCall6: opCall, progs.OpCall7: opCall, progs.OpCall8: opCall,
}

// fuse returns the opcode that does both of two plain instructions, or else the first's own.
func fuse(first, next instr) opcode {
	fused := opSlow
	feeds := next.a == first.c // then the result can stay in a register
	switch next.op {
	case opIf, opIfNot:
		if feeds {
			fused = withJump[first.op]
		}
	case opStore:
		if first.op == opStore {
			fused = opStoreStore
		} else if feeds {
			fused = withStore[first.op]
		}
	case opStoreV:
		fused = withStoreV[first.op]
	case opCall:
		fused = withCall[first.op]
	case opAdd:
		if first.op == opMul && feeds {
			fused = opMulAdd
		}
	case opLoad:
		if first.op == opLoad {
			fused = opLoadLoad
		}
	case opStoreP:
		if first.op == opAddress && next.b == first.c {
			fused = opAddressStore
		}
	case opStorePV:
		if first.op == opAddress && next.b == first.c {
			fused = opAddressStoreV
		}
	case opGoto:
		if first.op == opStore {
			fused = opStoreGoto
		}
	}
	if fused == opSlow {
		return first.op
	}
	return fused
}

// fusions maps a plain opcode to a fused one, or to opSlow if there is none.
type fusions [opState + 1]opcode

var (
	withJump = fusions{
		opEq: opEqJump, opNe: opNeJump, opLe: opLeJump, opGe: opGeJump, opLt: opLtJump, opGt: opGtJump,
		opAnd: opAndJump, opOr: opOrJump, opNot: opNotJump, opBitAnd: opBitAndJump,
		opEqBits: opEqBitsJump, opNeBits: opNeBitsJump, opNotBits: opNotBitsJump,
	}
	withStore  = fusions{opAdd: opAddStore, opSub: opSubStore, opMul: opMulStore, opBitAnd: opBitAndStore, opLoad: opLoadStore}
	withStoreV = fusions{opAddV: opAddVStore, opSubV: opSubVStore, opLoadV: opLoadVStore}
	withCall   = fusions{opStore: opStoreCall, opStoreV: opStoreVCall}
)
