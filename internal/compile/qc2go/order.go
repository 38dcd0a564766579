package qc2go

import (
	"fmt"
	"iter"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// QuakeC computes from left to right. Go makes a statement's calls first and
// reads fields afterwards, and has no assignment or choice within an
// expression. So an operand that a later one could disturb is put in a
// temporary, by a statement that goes before.

// effectOf returns the most that computing e can do.
func (t *translator) effectOf(e ast.Expr) effect {
	most, known := t.exprEffects[e]
	if known {
		return most
	}
	var operands []ast.Expr
	switch e := e.(type) {
	case *ast.Assign, *ast.Ternary:
		most = precedes
	case *ast.Paren:
		operands = []ast.Expr{e.X}
	case *ast.Unary:
		operands = []ast.Expr{e.X}
	case *ast.Cast:
		operands = []ast.Expr{e.X}
	case *ast.Select:
		operands = []ast.Expr{e.X, e.Field}
	case *ast.Index:
		operands = []ast.Expr{e.X, e.Index}
	case *ast.List:
		operands = e.Elems
	case *ast.Binary:
		operands = []ast.Expr{e.X, e.Y}
		if e.Op == ast.Comma || (e.Op == ast.And || e.Op == ast.Or) && t.effectOf(e.Y) > pure || t.swapMatters(e) {
			most = precedes
		}
	case *ast.Call:
		if operands, most = append([]ast.Expr{e.Func}, e.Args...), t.callEffect(e); e.Form == ast.RandomRange {
			most = precedes
		}
	}
	for _, operand := range operands {
		most = max(most, t.effectOf(operand))
	}
	if most < precedes && slices.Contains(t.toKeep(operands), true) {
		most = precedes
	}
	t.exprEffects[e] = most
	return most
}

// swapMatters reports whether e is float * vector, which Go writes the other way round, and the order could show.
func (t *translator) swapMatters(e *ast.Binary) bool {
	return ast.TypeOf(e.X).Kind == ast.FloatKind && ast.TypeOf(e.Y).Kind == ast.VectorKind &&
		!isLeaf(e.X) && !isLeaf(e.Y) && t.effectOf(e.X)+t.effectOf(e.Y) > draws
}

func (t *translator) callEffect(call *ast.Call) effect {
	id, ok := call.Func.(*ast.Ident)
	switch {
	case call.Form == ast.Autocvar:
		return pure
	case !ok || id.Object == nil || id.Object.Role != ast.Function:
		return writes
	case id.Object.Spec.Builtin != nil:
		return builtinEffect(t.builtinNumber(id.Object))
	}
	o := id.Object
	most, known := t.effects[o]
	if known {
		return most
	}
	if t.effects[o] = writes; o.Spec.Body == nil || o.Spec.Frame != nil {
		return writes // also the answer for a function that calls itself
	}
	ast.Walk(o.Spec.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Assign:
			if id, ok := n.X.(*ast.Ident); !ok || !id.Object.IsLocal || id.Object.Modifiers&ast.Static != 0 {
				most = writes
			}
		case *ast.Call:
			most = max(most, t.callEffect(n))
		}
		return most < writes
	})
	t.effects[o] = most
	return most
}

// isLeaf reports whether e is a constant, or a variable, which both languages read late.
func isLeaf(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident, *ast.Number, *ast.String, *ast.Vector:
		return true
	case *ast.Unary:
		_, isNumber := e.X.(*ast.Number)
		return isNumber
	}
	return false
}

// couldRedirect reports whether the right side of self.mine = f() might change self. QuakeC
// would then assign to the new one, but Go calls quake.As, and so reads self, before f.
func (t *translator) couldRedirect(e *ast.Assign) bool {
	if t.effectOf(e.Y) < writes {
		return false
	}
	if call, ok := ast.Unparen(e.Y).(*ast.Call); ok && !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return t.effectOf(arg) >= writes }) {
		if id, ok := call.Func.(*ast.Ident); ok && id.Object != nil && id.Object.Role == ast.Function && id.Object.Spec.Builtin != nil {
			return false
		}
	}
	for step := range steps(e.X) {
		if field, ok := step.(*ast.Select); ok && field.Kind == ast.EntityField {
			entity, ok := ast.Unparen(field.X).(*ast.Ident)
			if !ok || entity.Object == nil || entity.Object.IsLocal || fieldOf(field.Field) == nil {
				return false
			}
			_, isEngines := t.engineField(fieldOf(field.Field))
			return !isEngines
		}
	}
	return false
}

// hasLateIndex reports whether the only index in a target is a variable, which QuakeC reads after the right side.
func hasLateIndex(target ast.Expr) bool {
	var indices []ast.Expr
	for step := range steps(target) {
		if index, ok := step.(*ast.Index); ok {
			indices = append(indices, index.Index)
		}
	}
	return len(indices) == 1 && isLeaf(indices[0])
}

// steps visits the selections and indexings that lead to a target, the last first.
func steps(target ast.Expr) iter.Seq[ast.Expr] {
	return func(yield func(ast.Expr) bool) {
		for e := ast.Unparen(target); yield(e); {
			switch step := e.(type) {
			case *ast.Select:
				e = ast.Unparen(step.X)
			case *ast.Index:
				e = ast.Unparen(step.X)
			default:
				return
			}
		}
	}
}

// toKeep says which operands must be computed beforehand, for all to be computed from left to right.
func (t *translator) toKeep(operands []ast.Expr) []bool {
	keep, later := make([]bool, len(operands)), pure
	for i, e := range slices.Backward(operands) {
		_, isCall := ast.Unparen(e).(*ast.Call)
		if keep[i] = !isLeaf(e) && (later == precedes || later == writes && !isCall); keep[i] {
			later = precedes
		}
		later = max(later, t.effectOf(e))
	}
	return keep
}

// inOrder translates operands with translate, so that they are computed from left to right.
func (t *translator) inOrder(operands []ast.Expr, translate func(i int) expr) []expr {
	values := make([]expr, len(operands))
	for i, keep := range t.toKeep(operands) {
		if values[i] = translate(i); keep {
			values[i] = t.keep(values[i])
		}
	}
	return values
}

// keep computes e now.
func (t *translator) keep(e expr) expr {
	if e.isConst || e.text == "nil" || t.fn.isKept[e.text] {
		return e
	}
	name := t.temporary()
	t.first("%s := %s", name, e.text)
	if t.fn.isKept == nil {
		t.fn.isKept = map[string]bool{}
	}
	t.fn.isKept[name] = true
	return primary(e.typ, "%s", name)
}

// first adds a statement before the one that is being translated.
func (t *translator) first(format string, args ...any) {
	t.fn.before = append(t.fn.before, fmt.Sprintf(format, args...))
}

// unsupported gives up on the statement that is being translated.
func (t *translator) unsupported(format string, args ...any) expr {
	if t.fn.failure == "" {
		t.fn.failure = fmt.Sprintf(format, args...)
	}
	return primary(goFloat, "0")
}
