package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// branch evaluates the whole of a boolean expression, and jumps if it is as wanted.
func (f *body) branch(e ast.Expr, want bool, to ir.Label) {
	e = ast.Unparen(e)
	not, isUnary := e.(*ast.UnaryExpr)
	binary, isBinary := e.(*ast.BinaryExpr)
	switch {
	case f.info.Types[e].Value != nil:
		f.jump(f.expr(e)[0], want, to)
	case isUnary && not.Op == token.NOT:
		f.branch(not.X, !want, to)
	case isBinary && isLogical(binary):
		if decides := binary.Op == token.LOR; decides == want {
			f.branch(binary.X, want, to)
			f.branch(binary.Y, want, to)
		} else {
			skip := f.b.NewLabel()
			f.branch(binary.X, decides, skip)
			f.branch(binary.Y, want, to)
			f.b.Mark(skip)
		}
	case isBinary && (binary.Op == token.EQL || binary.Op == token.NEQ):
		f.makeCalls(e)
		t, x, y := f.comparands(binary)
		want = want == (binary.Op == token.EQL)
		if len(x) == 1 && y[0] == ir.Zero(y[0].Type) && !is(t, types.IsFloat|types.IsString) && !isAggregate(t) {
			f.jump(x[0], !want, to)
		} else {
			f.jump(f.equal(t, x, y), want, to)
		}
	default:
		f.jump(f.evaluate(e)[0], want, to)
	}
}

// logical returns the value of an && or an ||.
func (f *body) logical(e *ast.BinaryExpr) ir.Value {
	result, done := f.b.Temp(ir.Float), f.b.NewLabel()
	f.b.Move(result, ir.Bool(false))
	f.branch(e, false, done)
	f.b.Move(result, ir.Bool(true))
	f.b.Mark(done)
	return result
}

// comparands returns the type and the operands of == or !=.
func (f *body) comparands(e *ast.BinaryExpr) (t types.Type, x, y value) {
	left, right := e.X, e.Y
	if f.info.Types[left].IsNil() {
		left, right = right, left
	}
	t = f.info.TypeOf(left)
	if !f.info.Types[right].IsNil() {
		f.layoutAt(f.info.TypeOf(right), right.Pos())
		return t, f.expr(left), f.expr(right)
	}
	return t, f.expr(left)[:1], f.exprAs(right, t)[:1]
}

func (f *body) equal(t types.Type, x, y value) ir.Value {
	leaves := f.leavesOf(t)
	if _, isFunc := t.Underlying().(*types.Signature); isFunc || isSlice(t) {
		leaves = leaves[:1] // it is being compared with nil
	}
	result := ir.Bool(true)
	for i, l := range leaves {
		a, b := x[i], y[i]
		if is(l.goType, types.IsBoolean) { // a map or the engine may say true with any number
			a, b = f.b.Not(a), f.b.Not(b)
		}
		if same := f.b.Binary(ir.Eq, a, b); i == 0 {
			result = same
		} else {
			result = f.b.Binary(ir.And, result, same)
		}
	}
	return result
}

func (f *body) compare(e *ast.BinaryExpr) ir.Value {
	t, x, y := f.comparands(e)
	switch {
	case e.Op == token.EQL:
		return f.equal(t, x, y)
	case e.Op == token.NEQ && len(x) == 1 && !is(f.leavesOf(t)[0].goType, types.IsBoolean):
		return f.b.Binary(ir.Ne, x[0], y[0])
	case e.Op == token.NEQ:
		return f.b.Not(f.equal(t, x, y))
	case is(t, types.IsString):
		f.failf(e.OpPos, "the engine can compare strings only with == and !=; order them by a number of your own")
	case e.Op == token.LSS:
		return f.b.Binary(ir.Lt, x[0], y[0])
	case e.Op == token.LEQ:
		return f.b.Binary(ir.Le, x[0], y[0])
	case e.Op == token.GTR:
		return f.b.Binary(ir.Gt, x[0], y[0])
	}
	return f.b.Binary(ir.Ge, x[0], y[0])
}

func isAggregate(t types.Type) bool {
	_, isArray := t.Underlying().(*types.Array)
	return isArray || isStruct(t)
}
