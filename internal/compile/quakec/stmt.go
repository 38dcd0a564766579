package quakec

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// body is what the lowerer knows while it is in a function.
type body struct {
	result              *ast.Type
	onBreak, onContinue ir.Label
	labels              map[string]ir.Label
	cases               map[*ast.Case]ir.Label

	code []ir.Instr // reused, so that each function's own is allocated once, at its size
}

// function lowers the body of o, if it has one.
func (l *lowerer) function(o *ast.Object) {
	if o.Spec == nil || o.Spec.Body == nil {
		return
	}
	spec, f := o.Spec, l.objects[o.ID].fn
	f.End, f.Code = spec.Body.End, l.body.code[:0]
	l.Builder, l.settings, l.body = ir.NewBuilder(l.program, f), o.Decl.Settings, body{result: o.Type.Elem}
	l.parameters(o.Type.Members)
	if spec.Frame != nil {
		l.State(l.converted(spec.Frame, &ast.Type{Kind: ast.FloatKind}), l.expr(spec.Next))
	}
	l.statement(spec.Body)
	l.Pos = f.End
	l.Return()
	l.checkSize()
	l.instructions += len(f.Code)
	l.body.code, f.Code = f.Code, slices.Clone(f.Code)
}

// parameters declares them. An aggregate arrives as its parts, and is put together afterwards.
func (l *lowerer) parameters(params []*ast.Object) {
	for _, p := range params {
		s := &l.objects[p.ID]
		if s.values = nil; p.Type.IsAggregate() {
			for _, t := range scalarTypes(nil, p.Type) {
				s.values = append(s.values, l.Param("", t).Value())
			}
			if l.Func.NumParams > emit.MaxFrameWords {
				l.stop("the parameters of %s take over %d words, which is all that engines can save; make its arrays global", l.Func.Name, emit.MaxFrameWords)
			}
			continue
		}
		s.vars = l.newVars(p.Name, p.Type, 0, func(name string, t *ast.Type, _ int) *ir.Var { return l.Param(name, machineType(t)) })
	}
	for _, p := range params {
		if s := &l.objects[p.ID]; s.values != nil {
			s.vars = l.newVars(p.Name, p.Type, 0, l.newLocal)
			l.write(place{typ: p.Type, vars: s.vars}, s.values)
		}
	}
}

func (l *lowerer) newLocal(name string, t *ast.Type, length int) *ir.Var {
	return l.Local(name, machineType(t), length)
}

func (l *lowerer) statement(s ast.Stmt) {
	if s == nil {
		return
	}
	l.Pos = s.Pos()
	l.checkSize()
	switch s := s.(type) {
	case *ast.Block:
		for _, inner := range s.List {
			l.statement(inner)
		}
	case *ast.VarDecl:
		for _, spec := range s.Specs {
			l.local(spec)
		}
	case *ast.ExprStmt:
		l.discard(s.X)
	case *ast.If:
		otherwise := l.NewLabel()
		l.branch(s.Cond, s.IsNot, otherwise)
		if l.statement(s.Then); s.Else != nil {
			end := l.NewLabel()
			l.Goto(end)
			l.Mark(otherwise)
			l.statement(s.Else)
			otherwise = end
		}
		l.Mark(otherwise)
	case *ast.Loop:
		l.loop(s)
	case *ast.Switch:
		l.switchStatement(s)
	case *ast.Case:
		l.Mark(l.body.cases[s])
	case *ast.Break:
		l.Goto(l.body.onBreak)
	case *ast.Continue:
		l.Goto(l.body.onContinue)
	case *ast.Label:
		l.Mark(l.label(s.Name))
	case *ast.Goto:
		l.Goto(l.label(s.Name))
	case *ast.Return:
		switch {
		case s.X == nil:
			l.Return()
		case l.body.result.Kind == ast.VoidKind:
			l.Return(l.values(nil, s.X)...)
		default:
			l.Return(l.initializer(nil, s.X, l.body.result)...)
		}
	}
}

func (l *lowerer) discard(e ast.Expr) {
	var one [1]ir.Value
	if assign, ok := e.(*ast.Assign); ok {
		l.assign(one[:0], assign)
	} else if e != nil {
		l.values(one[:0], e)
	}
}

func (l *lowerer) local(spec *ast.Spec) {
	o := spec.Name.Object
	s := &l.objects[o.ID]
	switch {
	case o.Role == ast.Constant && !o.Type.IsAggregate():
	case o.Modifiers&ast.Static != 0:
		l.declareGlobalVars(o, l.Func.Name+"."+o.Name)
		l.initialize(o)
	default:
		if s.vars == nil {
			s.vars = l.newVars(o.Name, o.Type, 0, l.newLocal)
		}
		if spec.Init != nil {
			l.write(place{typ: o.Type, vars: s.vars}, l.initializer(nil, spec.Init, o.Type))
		}
	}
}

func (l *lowerer) label(name string) ir.Label {
	if _, ok := l.body.labels[name]; !ok {
		if l.body.labels == nil {
			l.body.labels = map[string]ir.Label{}
		}
		l.body.labels[name] = l.NewLabel()
	}
	return l.body.labels[name]
}

func (l *lowerer) loop(s *ast.Loop) {
	top, next, end := l.NewLabel(), l.NewLabel(), l.NewLabel()
	l.statement(s.Init)
	l.Mark(top)
	if s.Cond != nil && !s.TestsLast {
		l.branch(s.Cond, false, end)
	}
	outerBreak, outerContinue := l.body.onBreak, l.body.onContinue
	l.body.onBreak, l.body.onContinue = end, next
	l.statement(s.Body)
	l.body.onBreak, l.body.onContinue = outerBreak, outerContinue
	l.Mark(next)
	if s.TestsLast {
		l.Pos = s.Cond.Pos()
		l.branch(s.Cond, true, top)
	} else {
		l.Pos = s.Pos()
		l.discard(s.Post)
		l.Goto(top)
	}
	l.Mark(end)
}

func (l *lowerer) switchStatement(s *ast.Switch) {
	if l.body.cases == nil {
		l.body.cases = map[*ast.Case]ir.Label{}
	}
	t, tag, end := ast.TypeOf(s.Tag), l.Copy(l.expr(s.Tag)), l.NewLabel()
	otherwise := end
	for _, c := range s.Cases {
		label := l.NewLabel()
		switch l.body.cases[c] = label; {
		case c.Value == nil:
			otherwise = label
		case c.Last == nil:
			l.If(l.Binary(ir.Eq, tag, l.converted(c.Value, t)), label)
		default:
			atLeast := l.Binary(ir.Ge, tag, l.converted(c.Value, t))
			l.If(l.Binary(ir.And, atLeast, l.Binary(ir.Le, tag, l.converted(c.Last, t))), label)
		}
	}
	l.Goto(otherwise)
	outer := l.body.onBreak
	l.body.onBreak = end
	l.statement(s.Body)
	l.body.onBreak = outer
	l.Mark(end)
}
