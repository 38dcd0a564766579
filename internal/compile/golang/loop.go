package golang

import (
	"go/ast"
	"go/types"

	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// loop is the parts of any loop. Each writes its code when called.
type loop struct {
	test    func(again ir.Label)
	begin   func()
	advance func()
}

// lowerLoop puts the test at the bottom, so that a round takes one jump.
func (f *body) lowerLoop(s ast.Stmt, label types.Object, body *ast.BlockStmt, l loop) {
	top, next, test, exit := f.b.NewLabel(), f.b.NewLabel(), f.b.NewLabel(), f.b.NewLabel()
	f.b.Goto(test)
	f.b.Mark(top)
	l.begin()
	f.within(target{label, true, exit, next}, body.List)
	f.enter(s)
	f.b.Mark(next)
	l.advance()
	f.b.Mark(test)
	l.test(top)
	f.b.Mark(exit)
}

func (f *body) forStmt(s *ast.ForStmt, label types.Object) {
	f.stmt(s.Init)
	f.lowerLoop(s, label, s.Body, loop{
		test: func(again ir.Label) {
			if s.Cond == nil {
				f.b.Goto(again)
			} else {
				f.condition(s.Cond, true, again)
			}
		},
		begin:   func() {},
		advance: func() { f.stmt(s.Post) },
	})
}

func (f *body) rangeStmt(s *ast.RangeStmt, label types.Object) {
	if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok {
		if name := f.sdkName(f.callee(call)); name == "Entities" || name == "Matching" || name == "Within" {
			f.lowerLoop(s, label, s.Body, f.entityLoop(s, name, call))
			return
		}
	}
	f.lowerLoop(s, label, s.Body, f.countingLoop(s))
}

func (f *body) countingLoop(s *ast.RangeStmt) loop {
	var count ir.Value
	var whole place
	wantsElement := s.Value != nil && !isBlank(s.Value)
	f.makeCalls(s.X)
	switch t := f.info.TypeOf(s.X); u := t.Underlying().(type) {
	case *types.Array:
		// Go ranges over a copy, which is needless if nothing can change the array meanwhile.
		whole, count = f.fix(f.place(s.X)), number(int(u.Len()))
		isSteady := whole.object != nil && (whole.object.lastChange() == never || whole.object.lastChange() == atInit && !f.isInit)
		if wantsElement && !isSteady {
			if n := len(f.leavesOf(t)); n > emit.MaxFrameWords {
				f.failf(s.X.Pos(), "this loop would copy %d values, and engines have room for %d in all locals; range over the indices alone", n, emit.MaxFrameWords)
			}
			whole = temporary(t, f.copy(f.load(whole)))
		}
	case *types.Slice:
		whole = temporary(t, f.copy(f.expr(s.X)))
		count = whole.cells[1]
	default:
		if !is(t, types.IsInteger) {
			f.layoutAt(t, s.X.Pos())
			f.failf(s.X.Pos(), "QuakeGo cannot range over a %s; use an integer, an array, a slice, or a call of quake.Entities, Matching or Within", typeName(t))
		}
		count = f.b.Copy(f.expr(s.X)[0])
	}
	i := f.b.Temp(ir.Float)
	f.b.Move(i, number(0))
	return loop{
		test: func(again ir.Label) { f.b.If(f.b.Binary(ir.Lt, i, count), again) },
		begin: func() {
			var element value
			if wantsElement {
				element = f.copy(f.load(f.element(whole, i, false)))
			}
			f.setLoopVariables(s, value{i}, element)
		},
		advance: func() { f.b.Move(i, f.b.Binary(ir.Add, i, number(1))) },
	}
}

// entityLoop does in line what the iterators of package quake do natively.
func (f *body) entityLoop(s *ast.RangeStmt, iterator string, call *ast.CallExpr) loop {
	e, world := f.b.Temp(ir.Entity), ir.Zero(ir.Entity)
	var args value
	f.makeCalls(call.Args...)
	for _, arg := range f.arguments(call) {
		args = append(args, f.copy(arg)...)
	}
	var advance func()
	if iterator == "Within" {
		f.move(value{e}, f.b.Call(f.builtin("FindRadius"), args, ir.Entity))
		advance = func() { f.b.Move(e, f.b.Load(e, f.system.Fields["chain"].Value(), ir.Entity)) }
	} else {
		next := "NextEnt"
		if iterator == "Matching" {
			next, args[0] = "Find", f.stringField(args[0])
		}
		advance = func() { f.move(value{e}, f.b.Call(f.builtin(next), append(value{e}, args...), ir.Entity)) }
		f.b.Move(e, world)
		advance()
	}
	return loop{
		test:    func(again ir.Label) { f.b.If(e, again) },
		begin:   func() { f.setLoopVariables(s, value{e}, nil) },
		advance: advance,
	}
}

func (f *body) setLoopVariables(s *ast.RangeStmt, values ...value) {
	f.makeCalls(s.Key, s.Value)
	var places [2]*place
	for i, e := range []ast.Expr{s.Key, s.Value} {
		if e != nil && !isBlank(e) {
			places[i] = new(f.fix(*f.destination(e)))
		}
	}
	for i, p := range places {
		if p != nil {
			f.store(*p, values[i])
		}
	}
}

func isBlank(e ast.Expr) bool {
	name, ok := ast.Unparen(e).(*ast.Ident)
	return ok && name.Name == "_"
}
