package qc2go

import (
	"fmt"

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
	ast.Walk(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Assign, *ast.Ternary:
			most = precedes
		case *ast.Binary:
			if n.Op == ast.Comma || (n.Op == ast.And || n.Op == ast.Or) && n.Y.Checked().HasEffects && t.effectOf(n.Y) > pure {
				most = precedes
			} else if n.Y.Checked().HasEffects && !isLeaf(n.X) && t.effectOf(n.Y) >= writes {
				most = precedes
			}
		case *ast.Call:
			most = max(most, t.callEffect(n))
			for i, arg := range n.Args {
				if i > 0 && arg.Checked().HasEffects && t.effectOf(arg) >= writes {
					most = precedes
				}
			}
		}
		return most < precedes
	})
	t.exprEffects[e] = most
	return most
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

// inOrder translates operands with translate, so that they are computed from left to right.
func (t *translator) inOrder(operands []ast.Expr, translate func(i int) expr) []expr {
	later := make([]effect, len(operands)+1)
	for i := len(operands) - 1; i > 0; i-- {
		later[i-1] = max(later[i], t.effectOf(operands[i]))
	}
	values := make([]expr, len(operands))
	for i, e := range operands {
		_, isCall := ast.Unparen(e).(*ast.Call)
		if values[i] = translate(i); !isLeaf(e) && (later[i] == precedes || later[i] == writes && !isCall) {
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
