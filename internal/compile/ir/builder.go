package ir

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// Builder appends to a function's code. Every Value that it returns is a
// constant or a new temporary, which later calls leave alone. Copies and jumps
// cost nothing where they prove needless, so a front end can be plain.
type Builder struct {
	Program *Program
	Func    *Func
	Pos     diag.Pos // given to each instruction from now on
}

// NewBuilder starts the body of f. Code that runs off its end returns nothing.
func NewBuilder(p *Program, f *Func) *Builder { return &Builder{p, f, f.Pos} }

func (b *Builder) add(op Op, n int32, dst, x, y Value) {
	if code := b.Func.Code; len(code) == cap(code) {
		b.Func.Code = slices.Grow(code, len(code)) // append would grow a long one by a quarter, and leave four times its size as garbage
	}
	b.Func.Code = append(b.Func.Code, Instr{op, n, dst, x, y, b.Pos})
}

// Param declares the next parameter. There may be more than eight, and all
// come before the first Local and the first instruction.
func (b *Builder) Param(name string, t Type) *Var {
	v := b.Local(name, t, 0)
	if i := b.Func.NumParams; i >= progs.MaxParms {
		b.Move(v.value, Value{Kind: Parm, Type: t, Index: uint32(i)})
	}
	b.Func.NumParams++
	return v
}

// Local declares a variable, an array if length is above 0. See Func.Locals for its first value.
func (b *Builder) Local(name string, t Type, length int) *Var {
	return b.Func.newLocal(name, t, length, b.Pos)
}

// Temp returns a new temporary. It may be assigned more than once, and in parts.
func (b *Builder) Temp(t Type) Value {
	b.Func.Temps = append(b.Func.Temps, t)
	return Value{Kind: Temp, Type: t, Index: uint32(len(b.Func.Temps) - 1)}
}

// Move assigns src to dst.
func (b *Builder) Move(dst, src Value) { b.add(Move, 0, dst, src, Value{}) }

// Copy returns what v holds now.
func (b *Builder) Copy(v Value) Value {
	if v.IsConst() {
		return v
	}
	return b.compute(Move, v.Type, v, Value{})
}

func (b *Builder) compute(op Op, t Type, x, y Value) Value {
	dst := b.Temp(t)
	b.add(op, 0, dst, x, y)
	return dst
}

// Binary returns the result of an operation from Add to Or.
func (b *Builder) Binary(op Op, x, y Value) Value {
	if v, ok := b.Program.Fold(op, x, y); ok {
		return v
	}
	return b.compute(op, ResultType(op, x.Type, y.Type), x, y)
}

// Not returns the result of that operation.
func (b *Builder) Not(x Value) Value { return b.Binary(Not, x, Value{}) }

// MakeVector returns the vector of three Floats.
func (b *Builder) MakeVector(x, y, z Value) Value {
	if x.IsConst() && y.IsConst() && z.IsConst() {
		return b.Program.Vector([3]float32{x.Number(), y.Number(), z.Number()})
	}
	v := b.Temp(Vector)
	for i, part := range [...]Value{x, y, z} {
		b.Move(b.Program.Component(v, i), part)
	}
	return v
}

// Load returns an entity's field, which holds a t.
func (b *Builder) Load(entity, field Value, t Type) Value { return b.compute(Load, t, entity, field) }

// Store assigns v to an entity's field.
func (b *Builder) Store(entity, field, v Value) { b.StoreAt(b.Address(entity, field), v) }

// Address returns a Pointer to an entity's field. The machine can write through one, but not read.
func (b *Builder) Address(entity, field Value) Value {
	return b.compute(Address, Pointer, entity, field)
}

// StoreAt assigns v to what a Pointer points to.
func (b *Builder) StoreAt(pointer, v Value) { b.add(Store, 0, Value{}, v, pointer) }

// Index returns element i of an array, any fraction of i being dropped. At
// run time that takes about 2 log2(Len) + 8 statements. See Program.OutOfRange.
func (b *Builder) Index(array *Var, i Value) Value {
	if element, ok := constantElement(array, i); ok {
		return b.Copy(element)
	}
	b.pass([]Value{i})
	b.add(Index, 1, Value{}, array.value, Value{})
	return b.Copy(Value{Kind: Result, Type: array.Type})
}

// SetIndex assigns v to element i of an array.
func (b *Builder) SetIndex(array *Var, i, v Value) {
	if element, ok := constantElement(array, i); ok {
		b.Move(element, v)
		return
	}
	b.pass([]Value{i, v})
	b.add(SetIndex, 2, Value{}, array.value, Value{})
}

func constantElement(array *Var, i Value) (Value, bool) {
	if i.IsConst() && i.Number() >= 0 && i.Number() < float32(array.Len) {
		return array.value.Element(int(i.Number())), true
	}
	return Value{}, false
}

func (b *Builder) pass(args []Value) {
	for i, arg := range args {
		b.Move(Value{Kind: Parm, Type: arg.Type, Index: uint32(i)}, arg)
	}
}

// Call calls fn, a constant or a variable, and returns its first results, of
// the types given. A builtin sees eight arguments at most.
func (b *Builder) Call(fn Value, args []Value, results ...Type) []Value {
	b.pass(args)
	b.add(Call, int32(len(args)), Value{}, fn, Value{})
	values := make([]Value, len(results))
	for i, t := range results {
		values[i] = b.Copy(Value{Kind: Result, Type: t, Index: uint32(i)})
	}
	return values
}

// Return leaves the function with any number of results.
func (b *Builder) Return(results ...Value) {
	var first Value
	for i, v := range slices.Backward(results) {
		if first = v; i > 0 {
			b.Move(Value{Kind: Result, Type: v.Type, Index: uint32(i)}, v)
		}
	}
	b.add(Return, int32(len(results)), Value{}, first, Value{})
}

// State begins an animation frame: see that operation.
func (b *Builder) State(frame, next Value) { b.add(State, 0, Value{}, frame, next) }

// NewLabel returns a label, to Mark once.
func (b *Builder) NewLabel() Label {
	b.Func.NumLabels++
	return Label(b.Func.NumLabels - 1)
}

// Mark puts l before the next instruction.
func (b *Builder) Mark(l Label) { b.add(Mark, int32(l), Value{}, Value{}, Value{}) }

// Goto jumps to l.
func (b *Builder) Goto(l Label) { b.add(Goto, int32(l), Value{}, Value{}, Value{}) }

// If jumps to l if any bit of cond is set.
func (b *Builder) If(cond Value, l Label) { b.add(If, int32(l), Value{}, cond, Value{}) }

// IfNot jumps to l if no bit of cond is set.
func (b *Builder) IfNot(cond Value, l Label) { b.add(IfNot, int32(l), Value{}, cond, Value{}) }
