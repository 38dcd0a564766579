package vm

import "github.com/temblor-engine/temblor/internal/format/progs"

// instr is a statement ready to run. Instruction i is always statement i, so
// jumps, stack traces and counts need no translation.
type instr struct {
	op      opcode
	a, b, c uint16
}

type opcode uint8

// Statements that differ only in the types of their operands share an opcode.
//
// Two things make the rest faster, and neither can be observed, since every
// result is still stored. A fused opcode also does the statements that follow it,
// which saves dispatching them. And the interpreter holds the last float or
// vector result in registers: an opcode that ends in Held takes its first operand
// from there, which saves the processor's trip through memory. Each follows
// its ordinary form in the list.
const (
	opSlow  opcode = iota // left to Machine.slow: strings, oddities, and statements that cannot run
	opPause               // leaves the interpreter with nothing to do
	opEnter               // calls the function that the engine asked for
	opAdd
	opAddHeld
	opSub
	opSubHeld
	opMul
	opMulHeld
	opDiv
	opDivHeld
	opBitAnd
	opBitAndHeld
	opBitOr
	opBitOrHeld
	opAddV
	opAddVHeld
	opSubV
	opSubVHeld
	opScale
	opScaleHeld
	opDot
	opDotHeld
	opEq
	opNe
	opLt
	opLe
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

	opEqJump
	opNeJump
	opLtJump
	opLeJump
	opAndJump
	opOrJump
	opNotJump
	opBitAndJump
	opEqBitsJump
	opNeBitsJump
	opNotBitsJump
	opAddStore
	opAddStoreHeld
	opSubStore
	opSubStoreHeld
	opMulStore
	opMulStoreHeld
	opBitAndStore
	opBitAndStoreHeld
	opAddVStore
	opAddVStoreHeld
	opSubVStore
	opSubVStoreHeld
	opLoadStore
	opLoadVStore
	opMulAdd
	opLoadAdd
	opLoadLoad
	opAddressStore
	opAddressStoreV
	opStoreStore
	opStoreVStoreV
	opStoreCall
	opStoreVCall
	opAddStoreGoto // the end of a counted loop
	opAddStoreGotoHeld
	numOpcodes
)

// The epilogue follows the program's own statements.
const (
	epilogueEnd   = iota // catches a last statement that is not a jump or a return
	epilogueEnter        // where a call from the engine starts
	epilogueExit         // and where it returns to
	_                    // keeps the pointer to the next instruction inside the code
	epilogueSize
)

func decode(file *progs.File) []instr {
	statements := file.Statements
	code := make([]instr, len(statements)+epilogueSize)
	entered := make([]bool, len(code)) // other than from the statement before
	for pc := range statements {
		code[pc] = plain(statements, pc)
		if target := pc + code[pc].jump(); target != pc {
			entered[target] = true
		}
	}
	for _, f := range file.Functions {
		if f.FirstStatement > 0 && int(f.FirstStatement) < len(statements) {
			entered[f.FirstStatement] = true
		}
	}
	for start := 0; start < len(statements); {
		end := start + 1
		for end < len(statements) && !entered[end] {
			end++
		}
		optimize(code[start:end])
		start = end
	}
	code[len(statements)+epilogueEnter].op = opEnter
	code[len(statements)+epilogueExit].op = opPause
	return code
}

// jump returns how far a plain instruction may jump.
func (in instr) jump() int {
	switch in.op {
	case opGoto:
		return int(int16(in.a))
	case opIf, opIfNot:
		return int(int16(in.b))
	}
	return 0
}

// plain translates one statement. A bad one is an error only if it is reached, as in C.
func plain(statements []progs.Statement, pc int) instr {
	s := statements[pc]
	in := instr{plainOpcode(s.Op), s.A, s.B, s.C}
	if s.Op == progs.OpGt || s.Op == progs.OpGe || s.Op == progs.OpMulFV {
		in.a, in.b = in.b, in.a // they are their twins with the operands the other way round
	}
	target := pc + in.jump()
	switch {
	case target < 0 || target >= len(statements),
		(in.op == opAddV || in.op == opSubV) && (straddles(in.a, in.c) || straddles(in.b, in.c)),
		in.op == opScale && (straddles(in.a, in.c) || in.b-in.c < 3):
		in.op = opSlow
	}
	return in
}

// straddles reports whether two vectors share some of their words, but not all.
func straddles(a, b uint16) bool { return a != b && max(a, b)-min(a, b) < 3 }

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
	progs.OpAddV: opAddV, progs.OpSubV: opSubV, progs.OpMulV: opDot, progs.OpMulFV: opScale, progs.OpMulVF: opScale,
	progs.OpEqF: opEq, progs.OpEqV: opEqV, progs.OpEqE: opEqBits, progs.OpEqFn: opEqBits,
	progs.OpNeF: opNe, progs.OpNeV: opNeV, progs.OpNeE: opNeBits, progs.OpNeFn: opNeBits,
	progs.OpNotF: opNot, progs.OpNotV: opNotV, progs.OpNotEnt: opNotBits, progs.OpNotFn: opNotBits,
	progs.OpLe: opLe, progs.OpGe: opLe, progs.OpLt: opLt, progs.OpGt: opLt,
	progs.OpLoadF: opLoad, progs.OpLoadS: opLoad, progs.OpLoadEnt: opLoad, progs.OpLoadFld: opLoad, progs.OpLoadFn: opLoad,
	progs.OpStoreF: opStore, progs.OpStoreS: opStore, progs.OpStoreEnt: opStore, progs.OpStoreFld: opStore, progs.OpStoreFn: opStore,
	progs.OpStorePF: opStoreP, progs.OpStorePS: opStoreP, progs.OpStorePEnt: opStoreP, progs.OpStorePFld: opStoreP, progs.OpStorePFn: opStoreP,
	progs.OpLoadV: opLoadV, progs.OpStoreV: opStoreV, progs.OpStorePV: opStorePV, progs.OpAddress: opAddress,
	progs.OpIf: opIf, progs.OpIfNot: opIfNot, progs.OpGoto: opGoto,
	progs.OpCall0: opCall, progs.OpCall1: opCall, progs.OpCall2: opCall, progs.OpCall3: opCall, progs.OpCall4: opCall,
	progs.OpCall5: opCall, progs.OpCall6: opCall, progs.OpCall7: opCall, progs.OpCall8: opCall,
}
