package ast

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Expr is an expression: one of the types that follow.
type Expr interface {
	Node
	Checked() *Typed
}

// Typed is the part that every expression has.
type Typed struct {
	At         diag.Pos
	Type       *Type // from the checker
	HasEffects bool  // from the checker: it calls or assigns
}

// Pos returns the position.
func (t *Typed) Pos() diag.Pos { return t.At }

// Checked returns t.
func (t *Typed) Checked() *Typed { return t }

// TypeOf returns the type that the checker gave e.
func TypeOf(e Expr) *Type { return e.Checked().Type }

type (
	// Ident is a name. For v_x, v_y and v_z the Object is v, and Part is 1, 2 or 3.
	Ident struct {
		Typed
		Name   string
		Object *Object
		Part   int8
	}
	// Number is a number, a character or a frame macro.
	Number struct {
		Typed
		Value float32
		Text  string
		Frame *Frame
	}
	// String is one or more adjacent string literals, with escapes resolved to Quake's 8-bit characters.
	String struct {
		Typed
		Value string
	}
	// Vector is '1 2 3'.
	Vector struct {
		Typed
		Value [3]float32
	}
	// List is {Elems}, an initial value, or with IsVector, the vector [x, y, z].
	List struct {
		Typed
		Elems    []Expr
		IsVector bool
	}
	// Paren is (X).
	Paren struct {
		Typed
		X Expr
	}
	// Unary is Op X, for Not, BitNot, Sub, Add, BitAnd (the address of a field) and Mul (what a pointer points to).
	Unary struct {
		Typed
		Op Op
		X  Expr
	}
	// Binary is X Op Y. Func is the mod or bitshift function that stands in for Op, if the program has one.
	Binary struct {
		Typed
		Op   Op
		X, Y Expr
		Func *Object
	}
	// Assign is X = Y or, if there is an Op, X Op= Y. ++X is X += 1, and X++ the same with IsPostfix.
	Assign struct {
		Binary
		IsPostfix bool
	}
	// Ternary is Cond ? Then : Else.
	Ternary struct {
		Typed
		Cond, Then, Else Expr
	}
	// Call is Func(Args).
	Call struct {
		Typed
		Func Expr
		Args []Expr
		Form CallForm // from the checker
	}
	// Select is X.Field, where Field is an *Ident or, of an entity, a *Paren.
	Select struct {
		Typed
		X, Field Expr
		Kind     SelectKind // from the checker
		Index    int        // of the member or the part
	}
	// Index is X[Index], of an array or a vector.
	Index struct {
		Typed
		X, Index Expr
	}
	// Cast is (To)X.
	Cast struct {
		Typed
		To TypeExpr
		X  Expr
	}
	// Bad stands for what could not be parsed.
	Bad struct{ Typed }
)

// CallForm tells a call from two things of fteqcc's that look like one.
type CallForm uint8

// The forms.
const (
	PlainCall   CallForm = iota
	Autocvar             // autocvar(name, default) is the variable autocvar_name, which Args[0] is bound to
	RandomRange          // random(high) or random(low, high), where the builtin takes nothing
)

// SelectKind tells what a Select selects.
type SelectKind uint8

// The kinds.
const (
	EntityField SelectKind = iota
	StructMember
	VectorPart
	ArrayLength
)

// Unparen returns e without the brackets around it.
func Unparen(e Expr) Expr {
	for {
		p, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = p.X
	}
}

// Op is an operator.
type Op uint8

// The operators, from those that bind tightest. Each group binds alike, and from the left.
const (
	NoOp Op = iota

	Mul
	Div
	Mod
	BitAnd
	BitOr
	BitXor
	BitClear
	ShiftLeft
	ShiftRight

	Add
	Sub

	Eq
	Ne
	Lt
	Le
	Gt
	Ge

	Not    // takes all of the above to its right: !a & b is !(a & b)
	BitNot // likewise

	// Assignment and ?: come here, so a = b && c is (a = b) && c.

	And
	Or

	Comma
)

func (op Op) String() string {
	return strings.Fields("= * / % & | ^ &~ << >> + - == != < <= > >= ! ~ && || ,")[op]
}

// IsComparison reports whether op is one from Eq to Ge.
func (op Op) IsComparison() bool { return op >= Eq && op <= Ge }

// Apply computes an operator from Mul to Or on numbers. Not and BitNot ignore y.
func (op Op) Apply(x, y float32) float32 {
	i, j := geom.ToInt(x), geom.ToInt(y)
	switch op {
	case Mul:
		return x * y
	case Div:
		return x / y
	case Mod:
		return x - float32(y*float32(geom.ToInt(x/y)))
	case BitAnd:
		return float32(i & j)
	case BitOr:
		return float32(i | j)
	case BitXor:
		return float32(i ^ j)
	case BitClear:
		return x - float32(i&j)
	case ShiftLeft:
		return float32(i << (j & 31))
	case ShiftRight:
		return float32(i >> (j & 31))
	case Add:
		return x + y
	case Sub:
		return x - y
	case BitNot:
		return -1 - x
	}
	holds := [...]bool{Eq: x == y, Ne: x != y, Lt: x < y, Le: x <= y, Gt: x > y, Ge: x >= y,
		Not: x == 0, And: x != 0 && y != 0, Or: x != 0 || y != 0}
	if holds[op] {
		return 1
	}
	return 0
}
