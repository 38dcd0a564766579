package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// target is a statement that a break can leave.
type target struct {
	label      types.Object
	isLoop     bool
	exit, next ir.Label // next is where continue or fallthrough goes
}

// stmt lowers s, or reports its first fault.
func (f *body) stmt(s ast.Stmt) { f.labelled(s, nil) }

func (f *body) labelled(s ast.Stmt, label types.Object) {
	if s == nil {
		return
	}
	depth := len(f.targets)
	attempt(func() { f.lowerStmt(s, label) })
	f.targets = f.targets[:depth]
}

func (f *body) block(list []ast.Stmt) {
	for _, s := range list {
		f.stmt(s)
	}
}

func (f *body) lowerStmt(s ast.Stmt, label types.Object) {
	f.enter(s)
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		f.block(s.List)
	case *ast.ExprStmt:
		f.makeCalls(s.X)
	case *ast.DeclStmt:
		f.localDeclaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			f.assign(s.Lhs, s.Rhs)
		} else {
			f.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, s.Rhs[0])
		}
	case *ast.IncDecStmt:
		f.update(s.X, s.Tok-token.INC+token.ADD, nil)
	case *ast.ReturnStmt:
		f.returnStmt(s)
	case *ast.IfStmt:
		f.ifStmt(s)
	case *ast.SwitchStmt:
		f.switchStmt(s, label)
	case *ast.ForStmt:
		f.forStmt(s, label)
	case *ast.RangeStmt:
		f.rangeStmt(s, label)
	case *ast.LabeledStmt:
		f.b.Mark(f.label(f.info.Defs[s.Label]))
		f.labelled(s.Stmt, f.info.Defs[s.Label])
	case *ast.BranchStmt:
		f.branchStmt(s)
	case *ast.DeferStmt:
		f.failf(s.Pos(), "QuakeGo has no defer; make the call before each return")
	case *ast.GoStmt:
		f.failf(s.Pos(), "QuakeGo has no goroutines; spawn an entity, and set its Think and NextThink")
	case *ast.TypeSwitchStmt:
		f.failf(s.Pos(), "QuakeGo has no type switch; switch on a field, such as ClassName")
	default:
		f.failf(s.Pos(), "QuakeGo has no channels; keep the value in a variable or in an entity's field")
	}
}

func (f *body) localDeclaration(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || decl.Tok != token.VAR {
			continue
		}
		f.enter(spec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			if v := f.info.Defs[name].(*types.Var); spec.Values == nil {
				f.move(f.declareLocal(v), zeros(f.leavesOf(v.Type())))
				if f.holdsEntity(v.Type()) {
					f.errorf(v.Pos(), "%s would start with a nil entity; give it a value, with quake.World for none", v.Name())
				}
			}
		}
		if spec.Values != nil {
			f.assign(names, spec.Values)
		}
	}
}

// destination returns what an assignment to e changes, declaring it if it is new, or nil for _.
func (f *body) destination(e ast.Expr) *place {
	if name, ok := ast.Unparen(e).(*ast.Ident); ok {
		if name.Name == "_" {
			return nil
		}
		if v, ok := f.info.Defs[name].(*types.Var); ok {
			return new(temporary(v.Type(), f.declareLocal(v)))
		}
	}
	return new(f.place(e))
}

func (f *body) assign(lhs, rhs []ast.Expr) {
	f.makeCalls(lhs...)
	f.makeCalls(rhs...)
	places, targets := make([]*place, len(lhs)), make([]types.Type, len(lhs))
	for i, e := range lhs {
		if places[i] = f.destination(e); places[i] != nil {
			targets[i] = places[i].typ
		} else {
			targets[i] = f.info.TypeOf(e) // a type only in `var _ T = x`
		}
	}
	values := f.values(rhs, targets)
	for i, p := range places {
		if p != nil && len(places) > 1 {
			*p, values[i] = f.fix(*p), f.copy(values[i])
		}
	}
	for i, p := range places {
		if f.at = lhs[i].Pos(); p != nil {
			f.store(*p, values[i])
		}
	}
}

// update lowers `target op= operand`. With no operand, that is 1.
func (f *body) update(target ast.Expr, op token.Token, operand ast.Expr) {
	f.makeCalls(target, operand)
	p, y := f.place(target), number(1)
	if operand != nil {
		y = f.operand(op, operand)
	}
	f.at = target.Pos()
	f.store(p, value{f.arithmetic(op, p.typ, f.load(p)[0], y)})
}

func (f *body) returnStmt(s *ast.ReturnStmt) {
	var results value
	var targets []types.Type
	for v := range f.sig.Results().Variables() {
		if targets = append(targets, v.Type()); s.Results == nil {
			results = append(results, f.variable(v).cells...)
		}
	}
	if s.Results != nil {
		f.makeCalls(s.Results...)
		results = slices.Concat(f.values(s.Results, targets)...)
	}
	f.b.Return(results...)
}

func (f *body) ifStmt(s *ast.IfStmt) {
	f.stmt(s.Init)
	otherwise, done := f.b.NewLabel(), f.b.NewLabel()
	f.condition(s.Cond, false, otherwise)
	f.block(s.Body.List)
	if s.Else != nil {
		f.b.Goto(done)
	}
	f.b.Mark(otherwise)
	f.stmt(s.Else)
	f.b.Mark(done)
}

// condition is branch for a statement's condition, a fault in which should not hide those in its body.
func (f *body) condition(e ast.Expr, want bool, to ir.Label) {
	f.enter(e)
	attempt(func() { f.branch(e, want, to) })
}

func (f *body) switchStmt(s *ast.SwitchStmt, label types.Object) {
	f.stmt(s.Init)
	var tag value
	if s.Tag != nil {
		f.enter(s.Tag)
		tag = f.copy(f.evaluate(s.Tag))
	}
	exit := f.b.NewLabel()
	otherwise, starts := exit, make([]ir.Label, len(s.Body.List))
	for i, clause := range s.Body.List {
		starts[i] = f.b.NewLabel()
		cases := clause.(*ast.CaseClause).List
		if cases == nil {
			otherwise = starts[i]
		}
		for _, e := range cases {
			if s.Tag == nil {
				f.condition(e, true, starts[i])
				continue
			}
			f.enter(e)
			f.makeCalls(e)
			t := f.info.TypeOf(s.Tag)
			f.jump(f.equal(t, tag, f.exprAs(e, t)), true, starts[i])
		}
	}
	f.b.Goto(otherwise)
	starts = append(starts, exit)
	for i, clause := range s.Body.List {
		f.b.Mark(starts[i])
		f.within(target{label, false, exit, starts[i+1]}, clause.(*ast.CaseClause).Body)
		f.b.Goto(exit)
	}
	f.b.Mark(exit)
}

func (f *body) within(t target, list []ast.Stmt) {
	f.targets = append(f.targets, t)
	f.block(list)
	f.targets = f.targets[:len(f.targets)-1]
}

func (f *body) label(object types.Object) ir.Label {
	if _, ok := f.labels[object]; !ok || object == nil || object.Name() == "_" {
		f.labels[object] = f.b.NewLabel()
	}
	return f.labels[object]
}

func (f *body) branchStmt(s *ast.BranchStmt) {
	label := f.info.Uses[s.Label]
	if s.Tok == token.GOTO {
		f.b.Goto(f.label(label))
		return
	}
	for _, t := range slices.Backward(f.targets) {
		switch {
		case label != nil && t.label != label, s.Tok == token.CONTINUE && !t.isLoop:
			continue
		case s.Tok == token.BREAK:
			f.b.Goto(t.exit)
		default:
			f.b.Goto(t.next)
		}
		return
	}
}
