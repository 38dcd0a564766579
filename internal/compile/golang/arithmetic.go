package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// An integer is a float with no fraction, and is never -0: that would differ
// from 0 once converted to float32, and the machine's IF takes it for true.

func (f *body) unary(e *ast.UnaryExpr) ir.Value {
	t := f.info.TypeOf(e)
	switch e.Op {
	case token.AND:
		f.leavesOf(t)
		if lit, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok {
			return f.newStruct(e, lit, pointee(t))
		}
		return f.address(f.place(e.X))
	case token.ARROW:
		f.leavesOf(f.info.TypeOf(e.X))
	}
	x := f.expr(e.X)[0]
	switch {
	case e.Op == token.NOT:
		return f.b.Not(x)
	case e.Op == token.XOR:
		return f.wrap(t, f.b.Binary(ir.Sub, number(-1), x))
	case e.Op == token.SUB && is(t, types.IsInteger):
		return f.wrap(t, f.b.Binary(ir.Sub, number(0), x))
	case e.Op == token.SUB:
		return f.b.Binary(ir.Mul, x, number(-1))
	}
	return x
}

func (f *body) binary(e *ast.BinaryExpr) ir.Value {
	if e.Op.Precedence() == token.EQL.Precedence() {
		return f.compare(e)
	}
	x, y := f.operand(e.Op, e.X), f.operand(e.Op, e.Y)
	f.at = e.OpPos
	return f.arithmetic(e.Op, f.info.TypeOf(e), x, y)
}

// operand is expr, but leaves the int(x) in int(x) & y to the machine, whose & and | drop fractions.
func (f *body) operand(op token.Token, e ast.Expr) ir.Value {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && (op == token.AND || op == token.OR) {
		if tv := f.info.Types[call]; tv.Value == nil && f.info.Types[call.Fun].IsType() && width(tv.Type) == 0 {
			e = call.Args[0]
		}
	}
	return f.expr(e)[0]
}

func (f *body) arithmetic(op token.Token, t types.Type, x, y ir.Value) ir.Value {
	switch {
	case is(t, types.IsString):
		f.failf(f.at, "QuakeGo cannot join strings at run time; pass the parts to a print builtin, as in quake.Broadcast(name, \" left\\n\")")
	case is(t, types.IsInteger):
		return f.integer(op, t, x, y)
	}
	return f.b.Binary(ir.Add+ir.Op(op-token.ADD), x, y) // both go + - * /
}

func (f *body) integer(op token.Token, t types.Type, x, y ir.Value) ir.Value {
	do := f.b.Binary
	switch op {
	case token.ADD:
		return f.wrap(t, do(ir.Add, x, y))
	case token.SUB:
		return f.wrap(t, do(ir.Sub, x, y))
	case token.MUL:
		if width(t) != 0 || isPositive(x) || isPositive(y) {
			return f.product(t, x, y)
		}
		return do(ir.Add, do(ir.Mul, x, y), number(0)) // -0 + 0 is 0
	case token.QUO:
		return f.wrap(t, f.quotient(x, y))
	case token.REM:
		return do(ir.Sub, x, do(ir.Mul, y, f.quotient(x, y)))
	case token.AND:
		return do(ir.BitAnd, x, y)
	case token.OR:
		return do(ir.BitOr, x, y)
	case token.XOR:
		return do(ir.Sub, do(ir.BitOr, x, y), do(ir.BitAnd, x, y))
	case token.AND_NOT:
		if y.IsConst() && y.Number() < maxExact {
			return do(ir.BitAnd, x, do(ir.Sub, number(-1), y))
		}
		return do(ir.Sub, x, do(ir.BitAnd, x, y))
	case token.SHL:
		// A narrow type has lost every bit after its width, and so the product stays small.
		return f.product(t, x, f.powerOfTwo(y, width(t)))
	}
	return f.b.Call(f.builtin("Floor"), value{do(ir.Div, x, f.powerOfTwo(y, 0))}, ir.Float)[0]
}

// product returns x * y as a t. Two 16-bit numbers can make more than 24 bits, so y is taken a byte at a time.
func (f *body) product(t types.Type, x, y ir.Value) ir.Value {
	do := f.b.Binary
	isByte := func(v ir.Value) bool { return v.IsConst() && v.Number() >= -256 && v.Number() <= 256 }
	if width(t) != 16 || isByte(x) || isByte(y) {
		return f.wrap(t, do(ir.Mul, x, y))
	}
	low := do(ir.BitAnd, y, number(255))
	high := do(ir.Div, do(ir.Sub, y, low), number(256))
	carried := do(ir.Mul, do(ir.BitAnd, do(ir.Mul, x, high), number(255)), number(256))
	return f.wrap(t, do(ir.Add, do(ir.Mul, x, low), carried))
}

func isPositive(v ir.Value) bool { return v.IsConst() && v.Number() > 0 }

// quotient divides towards zero. Below 2^24, rounding never carries a quotient up to the next integer.
func (f *body) quotient(x, y ir.Value) ir.Value {
	if !y.IsConst() || y.Number() == 0 {
		good := f.b.NewLabel()
		f.jump(y, true, good)
		f.panic("integer divide by zero")
		f.b.Mark(good)
	}
	return f.truncate(f.b.Binary(ir.Div, x, y))
}

func (f *body) truncate(x ir.Value) ir.Value { return f.b.Binary(ir.BitOr, x, number(0)) }

// powerOfTwo returns 2^n, for n up to limit, or if that is 0, up to more bits than any exact integer has.
func (f *body) powerOfTwo(n ir.Value, limit int) ir.Value {
	if limit == 0 {
		limit = 32
	}
	if n.IsConst() && n.Number() >= 0 {
		return ir.Number(float32(math.Ldexp(1, min(int(n.Number()), limit))))
	}
	power := f.helper(helperKey{name: "$shift"}, func(g *body) {
		count := g.b.Param("count", ir.Float).Value()
		good := g.b.NewLabel()
		g.b.If(g.b.Binary(ir.Ge, count, number(0)), good)
		g.panic("negative shift amount")
		g.b.Mark(good)
		g.choose(count, 33, func(i int) { g.b.Return(ir.Number(float32(math.Ldexp(1, i)))) })
	})
	if limit < 32 {
		n = f.extreme(ir.Lt, types.Typ[types.Int], n, number(limit))
	}
	return f.b.Call(power, value{n}, ir.Float)[0]
}

// width returns the bits of an integer type that wraps within the exact range, and otherwise 0.
func width(t types.Type) int {
	switch t.Underlying().(*types.Basic).Kind() {
	case types.Int8, types.Uint8:
		return 8
	case types.Int16, types.Uint16:
		return 16
	}
	return 0
}

// wrap drops the bits of x that do not fit in a t.
func (f *body) wrap(t types.Type, x ir.Value) ir.Value {
	bits := width(t)
	if bits == 0 {
		return x
	}
	x = f.b.Binary(ir.BitAnd, x, number(1<<bits-1))
	if is(t, types.IsUnsigned) {
		return x
	}
	sign := f.b.Binary(ir.BitAnd, x, number(1<<(bits-1)))
	return f.b.Binary(ir.Sub, x, f.b.Binary(ir.Add, sign, sign))
}

// extreme returns min(x, y) for ir.Lt and max(x, y) for ir.Gt. As in Go, NaN wins, and -0 is below 0.
func (f *body) extreme(beats ir.Op, t types.Type, x, y ir.Value) ir.Value {
	if x.IsConst() {
		x, y = y, x
	}
	do := f.b.Binary
	result, done := f.b.Temp(ir.Float), f.b.NewLabel()
	f.b.Move(result, x)
	if is(t, types.IsInteger) || y.IsConst() && y.Number() != 0 {
		f.jump(do(beats, y, x), false, done)
		f.b.Move(result, y)
		f.b.Mark(done)
		return result
	}
	f.jump(do(beats, x, y), true, done)
	f.b.Move(result, y)
	f.jump(do(beats, y, x), true, done)
	f.jump(do(ir.And, do(ir.Eq, x, y), x), true, done)
	// Two zeros are left, or a NaN, and a sum gives the greater.
	if beats == ir.Gt {
		f.b.Move(result, do(ir.Add, x, y))
	} else {
		f.b.Move(result, do(ir.Mul, do(ir.Sub, do(ir.Mul, x, number(-1)), y), number(-1)))
	}
	f.b.Mark(done)
	return result
}
