package tree

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

// A Builder makes expressions from operands whose types the caller has checked.
type Builder struct {
	Pos     diag.Pos // given to each new node and error
	work    int
	nesting int
}

// Fail abandons the translation with an error at b.Pos.
func (b *Builder) Fail(format string, args ...any) { Fail(b.Pos, format, args...) }

// Enter counts one level of a parser's recursion, until Leave.
func (b *Builder) Enter() {
	if b.nesting++; b.nesting > MaxNesting {
		b.Fail("statements and brackets nest more than %d deep", MaxNesting)
	}
}

// Leave undoes Enter.
func (b *Builder) Leave() { b.nesting-- }

func (b *Builder) spend(work int) {
	if b.work += work; b.work > maxWork {
		b.Fail("the program is too large: it has more than %d operations and constants", maxWork)
	}
}

func (b *Builder) node(op Op, t Type, args ...*Expr) *Expr {
	b.spend(1)
	e := &Expr{Op: op, Type: t, Pos: b.Pos, Args: args, Effects: op == Assign || op == Exchange || op == Call}
	for _, a := range args {
		e.Effects = e.Effects || a.Effects
		e.Height = max(e.Height, a.Height+1)
	}
	if e.Height > MaxHeight {
		b.Fail("the expression is a chain of more than %d operations", MaxHeight)
	}
	return e
}

// AllConst reports whether the value of each is known.
func AllConst(args ...*Expr) bool {
	return !slices.ContainsFunc(args, func(e *Expr) bool { return !e.IsConst() })
}

// Constant returns the value whose scalars are given, or all equal to the one given.
func (b *Builder) Constant(t Type, scalars ...float64) *Expr {
	e := b.node(Const, t)
	b.spend(t.Size().Scalars)
	e.Value = make([]float64, t.Size().Scalars)
	for i := range e.Value {
		e.Value[i] = fit(t.Base, scalars[i%len(scalars)])
	}
	return e
}

// Float returns a constant scalar or vector.
func (b *Builder) Float(scalars ...float64) *Expr {
	return b.Constant(Vector(Float, len(scalars)), scalars...)
}

// Bool returns true or false.
func (b *Builder) Bool(is bool) *Expr { return b.Constant(Scalar(Bool), truth(is)) }

// Ref returns a use of v.
func (b *Builder) Ref(v *Var) *Expr {
	e := b.node(Ref, v.Type)
	e.Var = v
	return e
}

// Part returns x's element, field, column or component i.
func (b *Builder) Part(x *Expr, i int) *Expr {
	if x.Type.IsFlat() {
		return b.Swizzle(x, i)
	}
	t := x.Type.Part(i)
	if x.IsConst() {
		e := b.node(Const, t)
		e.Value = x.Value[x.Type.Offset(i).Scalars:][:t.Size().Scalars]
		return e
	}
	e := b.node(Part, t, x)
	e.Index = i
	return e
}

// Element returns x[index]. It fails if a constant index is out of range.
func (b *Builder) Element(x, index *Expr) *Expr {
	if index.IsConst() {
		i, n := index.Value[0], x.Type.Parts()
		if n == Unsized {
			n = MaxScalars
		}
		if i < 0 || i >= float64(n) {
			b.Fail("index %.0f is outside 0 to %d", i, n-1)
		}
		return b.Part(x, int(i))
	}
	if x.Op == Swizzle { // look the component up, so that the result can be assigned to
		lanes := make([]float64, len(x.Lanes))
		for i, lane := range x.Lanes {
			lanes[i] = float64(lane)
		}
		x, index = x.Args[0], b.Element(b.Constant(Vector(Int, len(lanes)), lanes...), index)
	}
	return b.node(Element, x.Type.Part(0), x, b.Convert(index, Int))
}

// Swizzle returns some components of a scalar or vector.
func (b *Builder) Swizzle(x *Expr, lanes ...int) *Expr {
	t := Vector(x.Type.Base, len(lanes))
	switch {
	case x.IsConst():
		picked := make([]float64, len(lanes))
		for i, lane := range lanes {
			picked[i] = x.Value[lane]
		}
		return b.Constant(t, picked...)
	case x.Type.IsScalar():
		return b.Splat(x, len(lanes))
	case t == x.Type && slices.Equal(lanes, []int{0, 1, 2, 3}[:len(lanes)]):
		return x
	case x.Op == Swizzle:
		through := make([]int, len(lanes))
		for i, lane := range lanes {
			through[i] = x.Lanes[lane]
		}
		return b.Swizzle(x.Args[0], through...)
	}
	e := b.node(Swizzle, t, x)
	e.Lanes = lanes
	return e
}

// First returns the first n components of a vector.
func (b *Builder) First(x *Expr, n int) *Expr { return b.Swizzle(x, []int{0, 1, 2, 3}[:n]...) }

// Splat repeats a scalar n times. It leaves anything else alone.
func (b *Builder) Splat(x *Expr, n int) *Expr {
	if n == 1 || !x.Type.IsScalar() {
		return x
	}
	return b.Construct(Vector(x.Type.Base, n), x)
}

// Construct returns a value made of its parts. A vector may also be made of shorter ones, or of one scalar.
func (b *Builder) Construct(t Type, parts ...*Expr) *Expr {
	if len(parts) == 1 && parts[0].Type == t {
		return parts[0]
	}
	if !AllConst(parts...) {
		return b.node(Construct, t, parts...)
	}
	var scalars []float64
	for _, part := range parts {
		scalars = append(scalars, part.Value...)
	}
	return b.Constant(t, scalars...)
}

// Make returns a value whose part i is part(i).
func (b *Builder) Make(t Type, part func(i int) *Expr) *Expr {
	parts := make([]*Expr, t.Parts())
	for i := range parts {
		parts[i] = part(i)
	}
	return b.Construct(t, parts...)
}

// Vectors returns the scalars and vectors that x is made of. x must be cheap to repeat.
func (b *Builder) Vectors(x *Expr) []*Expr {
	if x.Type.IsFlat() {
		return []*Expr{x}
	}
	var all []*Expr
	for i := range x.Type.Parts() {
		all = append(all, b.Vectors(b.Part(x, i))...)
	}
	return all
}

// With evaluates args once, in order, and gives body stand-ins that it may use any number of times.
func (b *Builder) With(body func(x []*Expr) *Expr, args ...*Expr) *Expr {
	var vars []*Var
	var values []*Expr
	standIns := slices.Clone(args)
	for i, a := range args {
		if !a.IsConst() {
			v := &Var{Type: a.Type}
			vars, values, standIns[i] = append(vars, v), append(values, a), b.Ref(v)
		}
	}
	result := body(standIns)
	if vars == nil {
		return result
	}
	e := b.node(Let, result.Type, append(values, result)...)
	e.Vars = vars
	return e
}

// Choose returns yes or no, and evaluates only that one.
func (b *Builder) Choose(condition, yes, no *Expr) *Expr {
	switch {
	case !AllConst(condition, yes, no):
		return b.node(Choose, yes.Type, condition, yes, no)
	case condition.Value[0] != 0:
		return yes
	}
	return no
}

// Assign returns to = value.
func (b *Builder) Assign(to, value *Expr) *Expr { return b.node(Assign, to.Type, to, value) }

// Exchange is Assign, but its value is the one that was replaced.
func (b *Builder) Exchange(to, value *Expr) *Expr { return b.node(Exchange, to.Type, to, value) }

// Old stands for the left side of the assignment whose right side it is in.
func (b *Builder) Old(to *Expr) *Expr { return b.node(Old, to.Type) }

// Sequence evaluates first, and then gives second.
func (b *Builder) Sequence(first, second *Expr) *Expr {
	return b.node(Sequence, second.Type, first, second)
}

// Call calls f. An argument that is copied out must be assignable, and is converted to fit.
func (b *Builder) Call(f *Func, args ...*Expr) *Expr {
	e := b.node(Call, f.Result, args...)
	e.Func = f
	return e
}

// Native returns an expression given in WGSL, with $0 for args[0] and so on. It is never folded.
func (b *Builder) Native(t Type, text string, args ...*Expr) *Expr {
	e := b.node(Native, t, args...)
	e.Text = text
	return e
}

// Unsupported returns an expression that is valid but cannot be translated.
func (b *Builder) Unsupported(t Type, why string, args ...*Expr) *Expr {
	e := b.node(Unsupported, t, args...)
	e.Text = why
	return e
}

// Do returns the statement that evaluates x.
func (b *Builder) Do(x *Expr) Stmt { return Stmt{Action: Do, Pos: b.Pos, X: x} }

// Set returns the statement to = value.
func (b *Builder) Set(to, value *Expr) Stmt { return b.Do(b.Assign(to, value)) }

// Declare returns a new local variable and the statement that declares it. With no value it starts as zero.
func (b *Builder) Declare(name string, t Type, value *Expr) (*Var, Stmt) {
	v := &Var{Name: name, Type: t, Pos: b.Pos}
	return v, Stmt{Action: Declare, Pos: b.Pos, Var: v, X: value}
}
