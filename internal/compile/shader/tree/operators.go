package tree

import (
	"math"
	"slices"
)

// fit rounds or wraps x to a value that b can hold.
func fit(b Base, x float64) float64 {
	switch b {
	case Float:
		return float64(float32(x))
	case Int:
		return float64(int32(int64(x)))
	case Uint:
		return float64(uint32(int64(x)))
	}
	return x
}

func truth(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

// each applies an operation to each component: fold if all is constant, and otherwise the WGSL in text.
func (b *Builder) each(t Type, text string, fold func(x, y, z float64) float64, args ...*Expr) *Expr {
	if !AllConst(args...) {
		return b.Native(t, text, args...)
	}
	result := make([]float64, t.Size().Scalars)
	for i := range result {
		var x [3]float64
		for j, a := range args {
			x[j] = a.Value[i%len(a.Value)]
		}
		result[i] = fold(x[0], x[1], x[2])
	}
	return b.Constant(t, result...)
}

// widen repeats the scalars among args to match the vectors.
func (b *Builder) widen(args ...*Expr) []*Expr {
	n := 1
	for _, a := range args {
		n = max(n, a.Type.Rows)
	}
	args = slices.Clone(args)
	for i, a := range args {
		args[i] = b.Splat(a, n)
	}
	return args
}

// like returns a constant of x's type.
func (b *Builder) like(x *Expr, value float64) *Expr { return b.Constant(x.Type, value) }

// Convert changes the base of a scalar or vector, or of any constant made of one base.
func (b *Builder) Convert(x *Expr, to Base) *Expr {
	from, t := x.Type.Base, x.Type.Of(to)
	switch {
	case from == to:
		return x
	case to == Bool:
		return b.Binary("!=", x, b.like(x, 0))
	case from == Bool:
		return b.Builtin("select", b.Constant(t, 0), b.Constant(t, 1), x)
	case from.IsReal() && to.IsInteger():
		low, high := float64(math.MinInt32), float64(math.MaxInt32)
		if to == Uint {
			low, high = 0, math.MaxUint32
		}
		return b.each(t, "$R($0)", func(x, _, _ float64) float64 { return math.Trunc(min(max(x, low), high)) }, x)
	}
	return b.each(t, "$R($0)", func(x, _, _ float64) float64 { return x }, x)
}

// Bitcast gives the bits of a scalar or vector another base.
func (b *Builder) Bitcast(x *Expr, to Base) *Expr {
	from := x.Type.Base
	if (from == Float) == (to == Float) {
		return b.Convert(x, to)
	}
	return b.each(x.Type.Of(to), "bitcast<$R>($0)", func(x, _, _ float64) float64 {
		if from == Float {
			return float64(math.Float32bits(float32(x)))
		}
		return float64(math.Float32frombits(uint32(int64(x))))
	}, x)
}

// Unary applies -, ! or ~ to each component.
func (b *Builder) Unary(op string, x *Expr) *Expr {
	if x.Type.IsMatrix() {
		return b.Binary("*", x, b.Constant(Scalar(x.Type.Base), -1))
	}
	return b.each(x.Type, "("+op+"$0)", func(x, _, _ float64) float64 {
		switch op {
		case "-":
			return -x
		case "!":
			return 1 - x
		}
		return float64(^int64(x))
	}, x)
}

// Binary applies one of WGSL's operators, other than && and ||, to each
// component. Either operand may be a scalar.
func (b *Builder) Binary(op string, x, y *Expr) *Expr {
	if x.Type.IsMatrix() || y.Type.IsMatrix() {
		return b.byColumns(op, x, y)
	}
	args := b.widen(x, y)
	x, y = args[0], args[1]
	t := x.Type
	switch op {
	case "%":
		if !AllConst(x, y) { // naga gives the result the sign of y, or zero
			return b.With(func(v []*Expr) *Expr {
				quotient := b.Binary("/", v[0], v[1])
				if t.Base.IsReal() {
					quotient = b.Builtin("trunc", quotient)
				}
				return b.Binary("-", v[0], b.Binary("*", quotient, v[1]))
			}, x, y)
		}
	case "/":
		if t.Base.IsInteger() && y.IsConst() && slices.Contains(y.Value, 0) { // WGSL forbids it, and at run time gives x
			args[1] = b.Builtin("select", y, b.like(y, 1), b.Binary("==", y, b.like(y, 0)))
		}
	case "<<", ">>":
		if t.Base != AbstractInt {
			args[1] = b.Binary("&", y, b.like(y, 31))
		}
	case "==", "!=", "<", "<=", ">", ">=":
		t.Base = Bool
	}
	if x.Type.Base == Bool && !AllConst(x, y) { // as integers, because naga has only their instructions
		return b.Convert(b.Binary(op, b.Convert(x, Uint), b.Convert(y, Uint)), Bool)
	}
	return b.each(t, "($0 "+op+" $1)", func(p, q, _ float64) float64 { return operate(op, x.Type.Base, p, q) }, args...)
}

func (b *Builder) byColumns(op string, x, y *Expr) *Expr {
	t := x.Type
	if !t.IsMatrix() {
		t = y.Type
	}
	column := func(e *Expr, i int) *Expr {
		if e.Type.IsMatrix() {
			return b.Part(e, i)
		}
		return e
	}
	return b.With(func(v []*Expr) *Expr {
		return b.Make(t, func(i int) *Expr { return b.Binary(op, column(v[0], i), column(v[1], i)) })
	}, x, y)
}

func operate(op string, base Base, x, y float64) float64 {
	switch op {
	case "==":
		return truth(x == y)
	case "!=":
		return truth(x != y)
	case "<":
		return truth(x < y)
	case "<=":
		return truth(x <= y)
	case ">":
		return truth(x > y)
	case ">=":
		return truth(x >= y)
	case "+":
		return x + y
	case "-":
		return x - y
	}
	if !base.IsReal() {
		n := operateOnIntegers(op, int64(x), int64(y))
		if base != AbstractInt {
			n = int64(uint32(n)) // while the low bits are still exact
		}
		return float64(n)
	}
	switch op {
	case "*":
		return x * y
	case "/":
		return x / y
	}
	return math.Mod(x, y)
}

func operateOnIntegers(op string, x, y int64) int64 {
	switch op {
	case "*":
		return x * y
	case "&":
		return x & y
	case "|":
		return x | y
	case "^":
		return x ^ y
	case "<<":
		return x << (y & 63)
	case ">>":
		return x >> (y & 63)
	}
	if y == 0 {
		y = 1
	}
	if op == "/" {
		return x / y
	}
	return x % y
}

// Logical returns x && y or x || y.
func (b *Builder) Logical(op string, x, y *Expr) *Expr {
	if op == "&&" {
		return b.Choose(x, y, b.Bool(false))
	}
	return b.Choose(x, b.Bool(true), y)
}

// Equal compares two whole values of one type.
func (b *Builder) Equal(x, y *Expr) *Expr {
	if x.Type.IsFlat() {
		return b.Builtin("all", b.Binary("==", x, y))
	}
	return b.With(func(v []*Expr) *Expr {
		return b.reduce(0, x.Type.Parts(), func(i int) *Expr { return b.Equal(b.Part(v[0], i), b.Part(v[1], i)) },
			func(p, q *Expr) *Expr { return b.Logical("&&", p, q) })
	}, x, y)
}

// reduce joins term(from) to term(to-1) in a balanced tree.
func (b *Builder) reduce(from, to int, term func(i int) *Expr, join func(x, y *Expr) *Expr) *Expr {
	if to-from == 1 {
		return term(from)
	}
	middle := (from + to + 1) / 2
	return join(b.reduce(from, middle, term, join), b.reduce(middle, to, term, join))
}

func (b *Builder) sum(n int, term func(i int) *Expr) *Expr {
	return b.reduce(0, n, term, func(x, y *Expr) *Expr { return b.Binary("+", x, y) })
}

// ProductType returns the type of x * y as linear algebra has it, if one is a
// matrix, the other a vector or matrix, and their sizes agree.
func ProductType(x, y Type) (Type, bool) {
	switch {
	case x.IsMatrix() && (y.IsVector() || y.IsMatrix()):
		return Type{Base: x.Base, Rows: x.Rows, Cols: y.Cols}, x.Cols == y.Rows
	case x.IsVector() && y.IsMatrix():
		return Vector(x.Base, y.Cols), x.Rows == y.Rows
	}
	return Type{}, false
}

// Multiply returns x * y: the product of linear algebra where there is one, and otherwise of each component.
func (b *Builder) Multiply(x, y *Expr) *Expr {
	t, ok := ProductType(x.Type, y.Type)
	switch {
	case !ok:
		return b.Binary("*", x, y)
	case !AllConst(x, y):
		return b.Native(t, "($0 * $1)", x, y)
	case y.Type.IsVector():
		return b.sum(y.Type.Rows, func(i int) *Expr { return b.Binary("*", b.Part(x, i), b.Part(y, i)) })
	case x.Type.IsVector():
		return b.Make(t, func(i int) *Expr { return b.Builtin("dot", x, b.Part(y, i)) })
	}
	return b.Make(t, func(i int) *Expr { return b.Multiply(x, b.Part(y, i)) })
}
