package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// lowerInitialisers gives the package variables their values, and writes the
// function that computes those that are not constant and calls each init.
func (c *compiler) lowerInitialisers(packages []*source) {
	c.initialise = c.newFunc("$init", token.NoPos)
	for _, p := range packages {
		f := c.newBody(c.initialise, p.info, nil)
		for _, init := range p.info.InitOrder {
			f.name, f.numLiterals = c.qualified(init.Lhs[0], init.Lhs[0].Name()), 0
			attempt(func() { f.initialiser(init) })
		}
		p.eachFunction(func(object *types.Func, decl *ast.FuncDecl) {
			if isInit(decl) {
				attempt(func() { f.b.Call(c.code(object).Value(), nil) })
			}
		})
	}
}

func (f *body) initialiser(init *types.Initializer) {
	f.enter(init.Rhs)
	var targets []types.Type
	for _, v := range init.Lhs {
		if f.byVariable[v] == nil {
			return // its type was refused
		}
		targets = append(targets, v.Type())
	}
	f.makeCalls(init.Rhs)
	for i, v := range f.values([]ast.Expr{init.Rhs}, targets) {
		f.define(f.byVariable[init.Lhs[i]], v, f.b)
	}
}

// declaration lowers a statement at the top of an init function if it is a
// call of quake.Register, Class, Export or State, and reports whether it was.
func (f *body) declaration(s ast.Stmt) bool {
	statement, ok := s.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := ast.Unparen(statement.X).(*ast.CallExpr)
	if !ok {
		return false
	}
	f.enter(call)
	switch name := f.sdkName(f.callee(call)); name {
	case "Register":
		attempt(func() { f.register(call.Args[0]) })
	case "Class", "Export":
		attempt(func() { f.export(call, name == "Class") })
	case "State": // the survey has read it
	default:
		return false
	}
	return true
}

func (f *body) register(game ast.Expr) {
	if f.registered {
		f.failf(game.Pos(), "quake.Register is called twice; list all the entry points in one call")
	}
	f.registered = true
	v := f.evaluate(game)
	for i, l := range f.leavesOf(f.info.TypeOf(game)) {
		if l.typ == ir.FuncRef {
			f.system.Globals[strings.TrimPrefix(l.path, ".")].Init = value{f.staticFunction(v[i], game)}
		}
	}
}

func (f *body) staticFunction(code ir.Value, at ast.Expr) ir.Value {
	if !code.IsConst() || f.takesReceiver[code] {
		f.failf(at.Pos(), "the engine must know this function before the program runs; name a function or a method expression, or write a literal that captures nothing")
	}
	return code
}

func (f *body) export(call *ast.CallExpr, passSelf bool) {
	text := f.info.Types[call.Args[0]].Value
	if text == nil || len(call.Args) != 2 {
		f.failf(call.Args[0].Pos(), "the name must be a constant; write one call for each name, and let them share a function")
	}
	name, sig := constant.StringVal(text), f.info.TypeOf(call.Fun).(*types.Signature).Params().At(1).Type()
	if passSelf && !f.isEntity(sig.(*types.Signature).Params().At(0).Type()) {
		f.failf(call.Args[1].Pos(), "a spawn function takes an entity; embed *quake.Entity in its parameter's type")
	}
	f.makeCalls(call.Args[1])
	code := f.staticFunction(f.exprAs(call.Args[1], sig)[0], call.Args[1])
	target := f.program.Func(code)
	if target == nil || name == "" {
		f.failf(call.Pos(), "this needs a name and a function")
	}
	if !passSelf && name != "worldspawn" && target.Name == name {
		if f.fixed[name] != target {
			f.fixName(target, name, call.Pos())
		}
		return
	}
	g := f.newBody(f.newFunc(name, call.Pos()), nil, nil)
	if passSelf {
		g.b.Call(code, value{g.self()})
	} else {
		g.b.Call(code, nil)
	}
	if name != "worldspawn" {
		f.fixName(g.b.Func, name, call.Pos())
		return
	}
	if f.exportsWorld {
		f.failf(call.Pos(), "worldspawn has a spawn function already")
	}
	f.worldspawn, f.exportsWorld = g.b.Func.Value(), true
}

// finishEntryPoints supplies the functions that an engine insists on.
func (c *compiler) finishEntryPoints() {
	f := c.newBody(c.newFunc("worldspawn", token.NoPos), nil, nil)
	c.fixed["worldspawn"] = f.b.Func
	f.b.Call(c.initialise.Value(), nil)
	if c.worldspawn.IsConst() {
		f.b.Call(c.worldspawn, nil)
	}
	for _, global := range c.program.Globals[:len(c.system.Globals)] {
		if global.Type != ir.FuncRef || len(global.Init) > 0 && global.Init[0] != ir.Zero(ir.FuncRef) {
			continue
		}
		global.Init = value{c.helper(helperKey{name: "$nothing"}, func(*body) {})}
		if fn, ok := c.main.Scope().Lookup(global.Name).(*types.Func); ok && global.Name != "main" {
			c.msgs.Warnf(c.pos(fn.Pos()), "the engine will not call %s unless init passes it to quake.Register", fn.Name())
		}
	}
}
