package ir

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

// Type is a type of the machine. A front end's booleans and integers are Floats.
type Type uint8

// The types, numbered as in a progs.dat.
const (
	Void     = Type(progs.Void)
	String   = Type(progs.String)
	Float    = Type(progs.Float)
	Vector   = Type(progs.Vector)
	Entity   = Type(progs.Entity)
	FieldRef = Type(progs.Field) // which field of an entity, not what it holds
	FuncRef  = Type(progs.Func)
	Pointer  = Type(progs.Pointer) // the result of Address
)

// Words returns the size of a value of the type.
func (t Type) Words() int { return progs.Type(t).Words() }

// Kind tells where a Value is.
type Kind uint8

// The kinds, and what a Value's Index is for each.
const (
	None   Kind = iota // no value
	Const              // depends on the type; 0 is always the zero value
	Global             // into Program.Globals
	Local              // into Func.Locals
	Temp               // into Func.Temps
	Parm               // which argument of the next call, or of this one
	Result             // which result of the last call, or of this one
)

// Value is an operand: a constant, or a variable or a part of one. It stands
// for the place and not for what the place now holds, so take a Builder.Copy
// of a variable that may change before the Value is used. Values are
// comparable, and the zero Value is none.
type Value struct {
	Kind   Kind
	Type   Type
	Offset uint16 // in words, from the start of the variable
	Index  uint32
}

// Number returns a Float constant.
func Number(x float32) Value { return Value{Kind: Const, Type: Float, Index: math.Float32bits(x)} }

// Bool returns the Float constant 1 or 0.
func Bool(b bool) Value {
	if b {
		return Number(1)
	}
	return Number(0)
}

// Zero returns the constant whose bits are all clear: 0, the world, no
// function, or the null string, which equals "" but is false to If.
func Zero(t Type) Value { return Value{Kind: Const, Type: t} }

// IsConst reports whether v is known at compile time.
func (v Value) IsConst() bool { return v.Kind == Const }

// Number returns the value of a Float constant.
func (v Value) Number() float32 { return math.Float32frombits(v.Index) }

// Element returns element i of the array v.
func (v Value) Element(i int) Value {
	v.Offset += uint16(i * v.Type.Words())
	return v
}

// As returns the same words seen as another type. Of the constants, only zero has another.
func (v Value) As(t Type) Value {
	v.Type = t
	return v
}

// Overlaps reports whether v and w share a word of a variable.
func (v Value) Overlaps(w Value) bool {
	return v.Kind == w.Kind && v.Index == w.Index && v.Kind > Const &&
		int(v.Offset) < int(w.Offset)+w.Type.Words() && int(w.Offset) < int(v.Offset)+v.Type.Words()
}

// pool numbers the distinct constants that do not fit in a Value.
type pool[T comparable] struct {
	items []T
	index map[T]uint32
}

func (p *pool[T]) add(item T) uint32 {
	i, ok := p.index[item]
	if !ok {
		i = uint32(len(p.items))
		p.items = append(p.items, item)
		p.index[item] = i
	}
	return i
}

// String returns a String constant. The bytes of text are stored as they are.
func (p *Program) String(text string) Value {
	return Value{Kind: Const, Type: String, Index: p.strings.add(text)}
}

// Text returns the text of a String constant.
func (p *Program) Text(v Value) string { return p.strings.items[v.Index] }

// Vector returns a Vector constant.
func (p *Program) Vector(v [3]float32) Value {
	bits := [3]uint32{math.Float32bits(v[0]), math.Float32bits(v[1]), math.Float32bits(v[2])}
	return Value{Kind: Const, Type: Vector, Index: p.vectors.add(bits)}
}

// Components returns the value of a Vector constant.
func (p *Program) Components(v Value) [3]float32 {
	bits := p.vectors.items[v.Index]
	return [3]float32{math.Float32frombits(bits[0]), math.Float32frombits(bits[1]), math.Float32frombits(bits[2])}
}

// Component returns part i of a Vector, which can be assigned to if v can. Of
// the FieldRef constant of a vector field it returns the field of that part.
func (p *Program) Component(v Value, i int) Value {
	switch {
	case v.Kind != Const:
		return v.As(Float).Element(i)
	case v.Type == FieldRef:
		v.Index += uint32(i)
		return v
	}
	return Number(p.Components(v)[i])
}
