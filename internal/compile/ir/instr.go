package ir

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// Op is an operation. Each computes exactly what the machine's does.
type Op uint8

// The operations. Those from Move to Address only compute Dst.
const (
	Nop Op = iota

	Move    // Dst = A
	Add     // Dst = A + B, of Floats or Vectors
	Sub     // likewise
	Mul     // of Floats; of a Float and a Vector in either order; of Vectors, the dot product
	Div     // of Floats
	BitAnd  // of Floats, cut towards zero to 32-bit integers
	BitOr   // likewise
	Eq      // 1 or 0, of any one type; Strings compare by their text
	Ne      // likewise
	Lt      // 1 or 0, of Floats
	Le      // likewise
	Gt      // likewise
	Ge      // likewise
	And     // 1 if neither word, read as a Float, is 0; both are already computed
	Or      // 1 if either is not 0
	Not     // 1 if A is 0, -0, the zero vector, "", the world or no function
	Load    // Dst = field B of entity A
	Address // Dst = a Pointer to field B of entity A

	Store    // what the Pointer B points to = A
	State    // self.frame = A, self.think = B, self.nextthink = time + 0.1
	Call     // call A with N Parms; every Parm and Result changes
	Index    // as a Call: Result 0 = element Parm 0 of the array A
	SetIndex // as a Call: element Parm 0 of the array A = Parm 1

	Mark   // label N is here
	Goto   // go to label N
	If     // go to label N if any bit of A's first word is set: -0 and "" are true
	IfNot  // go to label N if none is
	Return // return A, if there is one, and Results 1 to N-1
)

// IsPure reports whether op does nothing but compute Dst.
func (op Op) IsPure() bool { return op >= Move && op <= Address }

// IsCall reports whether op runs another function.
func (op Op) IsCall() bool { return op >= Call && op <= SetIndex }

// IsJump reports whether op may go to label N.
func (op Op) IsJump() bool { return op >= Goto && op <= IfNot }

// Label is a place in a function's code.
type Label int32

// Instr is one instruction.
type Instr struct {
	Op        Op
	N         int32 // a label or a count
	Dst, A, B Value
	Pos       diag.Pos
}

// Opcode returns the machine's operation for in, or false if there is none
// for the types of its operands.
func (in *Instr) Opcode() (progs.Op, bool) {
	a, b := in.A.Type, in.B.Type
	floats, vectors := a == Float && b == Float, a == Vector && b == Vector
	switch in.Op {
	case Move:
		return progs.OpStoreF + storeOrder(a), a == in.Dst.Type && a != Void
	case Add:
		return progs.OpAddF + storeOrder(a), floats || vectors
	case Sub:
		return progs.OpSubF + storeOrder(a), floats || vectors
	case Mul:
		switch {
		case a == Float && b == Vector:
			return progs.OpMulFV, true
		case a == Vector && b == Float:
			return progs.OpMulVF, true
		}
		return progs.OpMulF + storeOrder(a), floats || vectors
	case Div:
		return progs.OpDivF, floats
	case BitAnd, BitOr:
		return progs.OpBitAnd + progs.Op(in.Op-BitAnd), floats
	case Eq:
		return progs.OpEqF + compareOrder(a), a == b && a != Void
	case Ne:
		return progs.OpNeF + compareOrder(a), a == b && a != Void
	case Lt, Le, Gt, Ge:
		return [...]progs.Op{progs.OpLt, progs.OpLe, progs.OpGt, progs.OpGe}[in.Op-Lt], floats
	case And, Or:
		return progs.OpAnd + progs.Op(in.Op-And), a != Void && b != Void
	case Not:
		return progs.OpNotF + compareOrder(a), a != Void
	case Load:
		return progs.OpLoadF + storeOrder(in.Dst.Type), a == Entity && b == FieldRef
	case Address:
		return progs.OpAddress, a == Entity && b == FieldRef
	case Store:
		return progs.OpStorePF + storeOrder(a), a != Void && b == Pointer
	case State:
		return progs.OpState, a == Float && b == FuncRef
	case Call:
		return progs.OpCall0 + progs.Op(min(in.N, progs.MaxParms)), a == FuncRef
	case Index:
		return progs.OpCall1, a != Void
	case SetIndex:
		return progs.OpCall2, a != Void
	case Goto:
		return progs.OpGoto, true
	case If, IfNot:
		return progs.OpIf + progs.Op(in.Op-If), a != Void
	case Return:
		return progs.OpReturn, true
	}
	return 0, false
}

// storeOrder is a type's place among the LOAD, STORE and STOREP opcodes.
func storeOrder(t Type) progs.Op {
	return [...]progs.Op{Float: 0, Vector: 1, String: 2, Entity: 3, FieldRef: 4, FuncRef: 5, Pointer: 4}[t]
}

// compareOrder is a type's place among EQ, NE and NOT. Those for functions compare plain words.
func compareOrder(t Type) progs.Op {
	return [...]progs.Op{Float: 0, Vector: 1, String: 2, Entity: 3, FieldRef: 4, FuncRef: 4, Pointer: 4}[t]
}

// ResultType returns the type that an operation from Add to Not gives.
func ResultType(op Op, a, b Type) Type {
	if (op == Add || op == Sub) && a == Vector || op == Mul && a != b {
		return Vector
	}
	return Float
}
