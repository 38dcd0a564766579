package emit

import (
	"math/bits"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// The machine cannot compute an address among the globals. So an array that is
// indexed at run time gets a function that tests the index bit by bit and ends
// at a statement for that element. It has no locals of its own, which lets it
// reach into its caller's.
type accessor struct {
	array *ir.Var
	base  int
	isSet bool
}

// Where an accessor finds its arguments, and a word that it may spoil.
const (
	indexWord = progs.OffsetParm0
	valueWord = progs.OffsetParm0 + 3
	testWord  = progs.OffsetParm0 + 6
)

// accessorCell returns the address of a constant that holds the function for an Index or a SetIndex.
func (e *emitter) accessorCell(array *ir.Var, base int, in *ir.Instr) int {
	a := accessor{array, base, in.Op == ir.SetIndex}
	cell, ok := e.accessors[a]
	if !ok {
		cell = e.reserve(1, in.Pos)
		e.accessors[a] = cell
		e.pending = append(e.pending, a)
		e.file.Globals[cell] = uint32(len(e.program.Funcs) + len(e.pending))
		e.file.GlobalDefs = append(e.file.GlobalDefs, e.def(a.name(), ir.FuncRef, cell))
	}
	return cell
}

func (a accessor) name() string {
	if a.isSet {
		return a.array.Name + "[]="
	}
	return a.array.Name + "[]"
}

func (e *emitter) accessorFunction(a accessor) {
	first, pos := len(e.file.Statements), a.array.Pos
	e.file.Functions = append(e.file.Functions, progs.Function{FirstStatement: int32(first), Name: e.text(a.name()), File: e.text(pos.FileName())})
	e.mapFunction(&ir.Func{}, &frame{})
	e.mapStatement(first, diag.Pos{})
	if a.array.Len > MaxIndexedLen {
		e.errs.Errorf(pos, "%s has %d elements, and an array that is indexed at run time can have %d", a.array.Name, a.array.Len, MaxIndexedLen)
	}
	if fail := e.program.OutOfRange; fail != nil {
		// Put so that NaN fails too.
		e.statement(progs.OpGt, indexWord, e.constant(ir.Number(-1), pos), testWord)
		e.statement(progs.OpIfNot, testWord, 3, 0)
		e.statement(progs.OpLt, indexWord, e.constant(ir.Number(float32(a.array.Len)), pos), testWord)
		e.statement(progs.OpIf, testWord, 2, 0)
		e.statement(progs.OpCall0, e.constant(fail.Value(), pos), 0, 0)
	}
	e.selectElement(a, 0, a.array.Len)
}

// selectElement chooses among n elements from first, which is a multiple of a power of two that is at least n.
func (e *emitter) selectElement(a accessor, first, n int) {
	if n == 1 {
		element := a.base + first*a.array.Type.Words()
		if a.isSet {
			move := ir.Instr{Op: ir.Move, Dst: a.array.Value(), A: a.array.Value()}
			op, _ := move.Opcode()
			e.statement(op, valueWord, element, 0)
			element = 0
		}
		e.statement(progs.OpReturn, element, 0, 0)
		return
	}
	half := 1 << (bits.Len(uint(n-1)) - 1)
	e.statement(progs.OpBitAnd, indexWord, e.constant(ir.Number(float32(half)), a.array.Pos), testWord)
	branch := len(e.file.Statements)
	e.statement(progs.OpIf, testWord, 0, 0)
	e.selectElement(a, first, half)
	e.file.Statements[branch].B = uint16(len(e.file.Statements) - branch)
	e.selectElement(a, first+half, n-half)
}
