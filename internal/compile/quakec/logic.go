package quakec

import (
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// The machine has three ideas of truth. A branch asks whether any bit is set,
// && and || whether a float differs from 0, and ! whether a value equals its
// zero. They part ways on -0, on "" and on vectors.

// isPlain reports whether all three agree on e.
func isPlain(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Unary:
		if e.Op == ast.Not {
			return true
		}
	case *ast.Binary:
		if e.Op.IsComparison() || e.Op == ast.And || e.Op == ast.Or || e.Op == ast.BitAnd || e.Op == ast.BitOr {
			return true
		}
	}
	kind := ast.TypeOf(e).Kind
	return kind != ast.FloatKind && kind != ast.VectorKind && kind != ast.StringKind
}

// branch jumps to target if e's truth in an if statement is want.
func (l *lowerer) branch(e ast.Expr, want bool, target ir.Label) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Unary:
		if e.Op == ast.Not && isPlain(e.X) {
			l.branch(e.X, !want, target)
			return
		}
	case *ast.Binary:
		if (e.Op == ast.And || e.Op == ast.Or) && l.canSkipRight(e) {
			l.shortCircuit(e, want, target)
			return
		}
	}
	v := l.expr(e)
	if v.Type == ir.Vector || !isPlain(e) && (v.Type == ir.String && l.settings&ast.IfString != 0 || v.Type == ir.Float && l.settings&ast.IfFloat != 0) {
		v, want = l.Not(v), !want
	}
	l.jumpIf(v, want, target)
}

func (l *lowerer) jumpIf(v ir.Value, want bool, target ir.Label) {
	if want {
		l.If(v, target)
	} else {
		l.IfNot(v, target)
	}
}

// canSkipRight reports whether two branches can do for an && or an ||, and are
// the quicker way. That takes a right side whose absence no one could notice.
func (l *lowerer) canSkipRight(e *ast.Binary) bool {
	return l.settings&ast.ShortCircuit != 0 || !e.Y.Checked().HasEffects && (isPlain(e.X) || isPlain(e.Y))
}

func (l *lowerer) shortCircuit(e *ast.Binary, want bool, target ir.Label) {
	if decisive := e.Op == ast.Or; decisive == want {
		l.branchOnOperand(e.X, want, target)
		l.branchOnOperand(e.Y, want, target)
	} else {
		past := l.NewLabel()
		l.branchOnOperand(e.X, decisive, past)
		l.branchOnOperand(e.Y, want, target)
		l.Mark(past)
	}
}

// branchOnOperand is branch for the truth of a side of && or ||.
func (l *lowerer) branchOnOperand(e ast.Expr, want bool, target ir.Label) {
	if isPlain(e) || ast.TypeOf(e).Kind == ast.StringKind {
		l.branch(e, want, target)
	} else {
		l.jumpIf(l.Not(l.operand(e)), !want, target)
	}
}

// operand returns a word that && or || can take for e.
func (l *lowerer) operand(e ast.Expr) ir.Value {
	switch v := l.expr(e); {
	case v.Type == ir.Vector:
		return l.Binary(ir.Mul, v, v)
	case v.Type == ir.String && l.settings&ast.IfString != 0:
		return l.Binary(ir.Ne, v, ir.Zero(ir.String))
	default:
		return v
	}
}

// logic returns the value of an && or an ||.
func (l *lowerer) logic(e *ast.Binary) ir.Value {
	if l.settings&ast.ShortCircuit != 0 && l.constantDepth == 0 {
		result, end := l.Temp(ir.Float), l.NewLabel()
		l.Move(result, ir.Number(0))
		l.shortCircuit(e, false, end)
		l.Move(result, ir.Number(1))
		l.Mark(end)
		return result
	}
	op, x := ir.And, l.operand(e.X)
	if e.Op == ast.Or {
		op = ir.Or
	}
	return l.Binary(op, x, l.operand(e.Y))
}

func (l *lowerer) ternary(values []ir.Value, e *ast.Ternary) []ir.Value {
	side := func(values []ir.Value, x ast.Expr) []ir.Value {
		if e.Type.Kind == ast.VoidKind {
			return l.values(values, x)
		}
		return l.initializer(values, x, e.Type)
	}
	if l.constantDepth > 0 { // there can be no branch
		if test := l.operand(e.Cond); test.IsConst() && l.program.IsSet(test) {
			return side(values, e.Then)
		} else if test.IsConst() {
			return side(values, e.Else)
		}
	}
	first := len(values)
	l.countParts(e.Type)
	for _, t := range scalarTypes(nil, e.Type) {
		values = append(values, l.Temp(t))
	}
	otherwise, end := l.NewLabel(), l.NewLabel()
	choose := func(x ast.Expr) {
		for i, v := range side(nil, x) {
			l.Move(values[first+i], v)
		}
	}
	l.branch(e.Cond, false, otherwise)
	choose(e.Then)
	l.Goto(end)
	l.Mark(otherwise)
	choose(e.Else)
	l.Mark(end)
	return values
}
