package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// function is a declared function or method.
type function struct {
	decl *ast.FuncDecl
	info *types.Info
	code *ir.Func // nil until it is needed
}

type functions struct {
	byObject      map[*types.Func]*function
	pending       []func()
	fixed         map[string]*ir.Func // the names that the source asked for
	helpers       map[helperKey]*ir.Func
	takesReceiver map[ir.Value]bool // the functions that read receiverCell
	receiverCell  *ir.Var
	initialise    *ir.Func
	worldspawn    ir.Value
	exportsWorld  bool // worldspawn came from quake.Class or Export, not from a function's name
	registered    bool
}

// helperKey tells apart the functions that the compiler writes.
type helperKey struct {
	name   string
	target *types.Func
}

// findFunctions lists every declaration. The program's own are all compiled,
// as a map may name any of them; those of package quake only if they are used.
func (c *compiler) findFunctions(packages []*source) {
	c.functions = functions{
		byObject: map[*types.Func]*function{}, fixed: map[string]*ir.Func{},
		helpers: map[helperKey]*ir.Func{}, takesReceiver: map[ir.Value]bool{},
	}
	for _, p := range append([]*source{c.sdk}, packages...) {
		p.eachFunction(func(object *types.Func, decl *ast.FuncDecl) {
			c.byObject[object] = &function{decl: decl, info: p.info}
			if p != c.sdk {
				c.pending = append(c.pending, func() { c.code(object) })
			}
		})
	}
}

func (p *source) eachFunction(visit func(*types.Func, *ast.FuncDecl)) {
	for _, file := range p.files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				if object, ok := p.info.Defs[decl.Name].(*types.Func); ok {
					visit(object, decl)
				}
			}
		}
	}
}

func (c *compiler) lowerPending() {
	for i := 0; i < len(c.pending); i++ { // each may add more
		attempt(c.pending[i])
	}
	c.pending = nil
}

func (c *compiler) isBuiltin(object *types.Func) bool {
	fn := c.byObject[object]
	return fn != nil && isBuiltin(fn.decl)
}

func (c *compiler) newFunc(name string, pos token.Pos) *ir.Func {
	return c.program.NewFunc(name, c.pos(pos))
}

// code returns the compiled form of a declared function, whose body may come later.
func (c *compiler) code(object *types.Func) *ir.Func {
	fn := c.byObject[object.Origin()]
	if fn.code != nil {
		return fn.code
	}
	decl, sig := fn.decl, object.Signature()
	fn.code = c.newFunc(c.qualified(object, shortName(object)), decl.Name.Pos())
	if results, _ := c.layout(sig.Results()); len(results) > 0 { // one that has no layout is reported with the body
		fn.code.Result = results[0].typ
	}
	name := c.nameDirective(decl.Doc)
	switch {
	case object.Origin().Signature().TypeParams() != nil || sig.RecvTypeParams() != nil:
		c.failf(decl.Name.Pos(), "QuakeGo has no generic functions; write %s for one type", object.Name())
	case isBuiltin(decl):
		c.declareBuiltin(fn, sig, name)
	case decl.Body == nil:
		c.failf(decl.Name.Pos(), "%s needs a body, or a //quake:builtin directive", object.Name())
	default:
		if name == "worldspawn" || name == "" && fn.code.Name == "worldspawn" {
			if !c.exportsWorld {
				c.worldspawn = fn.code.Value()
			}
		} else if name != "" {
			c.fixName(fn.code, name, decl.Name.Pos())
		}
		c.pending = append(c.pending, func() {
			f := c.newBody(fn.code, fn.info, sig)
			f.isInit = isInit(decl)
			f.lower(decl.Body, nil)
		})
	}
	return fn.code
}

func (c *compiler) declareBuiltin(fn *function, sig *types.Signature, name string) {
	words, pos := directive(fn.decl.Doc, "builtin")
	if len(words) == 0 || len(words) > 2 {
		c.failf(pos, "write //quake:builtin NUMBER, or //quake:builtin NUMBER NAME")
	}
	number, err := strconv.ParseUint(words[0], 10, 16)
	if err != nil {
		c.failf(pos, "%s is not a builtin's number; write one from 0 to 65535", words[0])
	}
	switch {
	case len(words) == 2:
		fn.code.Name = words[1]
	case name != "":
		fn.code.Name = name
	default:
		fn.code.Name = fn.decl.Name.Name
	}
	var params []ir.Type
	for _, v := range parameters(sig) {
		t := v.Type()
		if sig.Variadic() && v == sig.Params().At(sig.Params().Len()-1) {
			t = t.(*types.Slice).Elem()
		}
		leaves := c.layoutAt(t, v.Pos())
		if len(leaves) == 0 || len(leaves) > 1 && leaves[0].typ != ir.FuncRef {
			c.failf(v.Pos(), "a builtin cannot take a %s; pass its parts one by one", typeName(t))
		}
		params = append(params, leaves[0].typ)
	}
	if len(params) > progs.MaxParms || len(c.layoutAt(sig.Results(), fn.decl.Name.Pos())) > 1 {
		c.failf(fn.decl.Name.Pos(), "a builtin takes at most %d values and returns at most one", progs.MaxParms)
	}
	fn.code.SetBuiltin(int(number), params)
}

// parameters returns the receiver, if there is one, and the parameters.
func parameters(sig *types.Signature) []*types.Var {
	var list []*types.Var
	if sig.Recv() != nil {
		list = append(list, sig.Recv())
	}
	for v := range sig.Params().Variables() {
		list = append(list, v)
	}
	return list
}

// helper returns a function that write gives a body the first time it is asked for.
func (c *compiler) helper(key helperKey, write func(*body)) ir.Value {
	if c.helpers[key] == nil {
		c.helpers[key] = c.newFunc(key.name, token.NoPos)
		write(c.newBody(c.helpers[key], nil, nil))
	}
	return c.helpers[key].Value()
}

// receiver returns the global in which a call passes the entity of a function value.
func (c *compiler) receiver() ir.Value {
	if c.receiverCell == nil {
		c.receiverCell = c.program.NewGlobal(gonames.ReceiverCell, ir.Entity, 0, c.pos(token.NoPos))
	}
	return c.receiverCell.Value()
}

func (c *compiler) self() ir.Value { return c.system.Globals["self"].Value() }

// funcValue returns a value of the function type t.
func (f *body) funcValue(t types.Type, code, receiver ir.Value) value {
	return value{code, receiver}[:len(f.leavesOf(t))]
}

// reference returns a declared function as a value.
func (f *body) reference(object *types.Func, t types.Type) value {
	if !f.isBuiltin(object) && f.intrinsic(object) == nil && !f.needsSyntax(object) {
		return f.funcValue(t, f.code(object).Value(), ir.Zero(ir.Entity))
	}
	// An engine cannot call a builtin as it does a Think, and an intrinsic has no code.
	return f.funcValue(t, f.adapter(f.qualified(object, shortName(object)), object, t, func(g *body, args []value) value {
		return g.invoke(object, args)
	}), ir.Zero(ir.Entity))
}

// adapter returns a function of type t that returns what forward makes of its arguments.
func (f *body) adapter(name string, target *types.Func, t types.Type, forward func(*body, []value) value) ir.Value {
	if f.needsSyntax(target) {
		f.failf(f.at, "%s can only be called; wrap the call in a function", f.qualified(target, shortName(target)))
	}
	return f.helper(helperKey{name, target}, func(g *body) {
		g.at = f.at
		var args []value
		for v := range t.Underlying().(*types.Signature).Params().Variables() {
			var arg value
			for _, l := range f.leavesOf(v.Type()) {
				arg = append(arg, g.b.Param(v.Name()+l.path, l.typ).Value())
			}
			args = append(args, arg)
		}
		g.b.Return(forward(g, args)...)
	})
}

// methodExpression lowers T.method.
func (f *body) methodExpression(sel *types.Selection) value {
	method := sel.Obj().(*types.Func)
	f.leavesOf(sel.Recv())
	declared := method.Signature().Recv().Type()
	if types.Identical(sel.Recv(), declared) || f.isEntity(sel.Recv()) && f.isEntity(declared) {
		return f.reference(method, sel.Type())
	}
	code := f.adapter("("+typeName(sel.Recv())+")."+method.Name(), method, sel.Type(), func(g *body, args []value) value {
		args[0] = g.methodReceiver(temporary(sel.Recv(), args[0]), sel)
		return g.invoke(method, args)
	})
	return f.funcValue(sel.Type(), code, ir.Zero(ir.Entity))
}

// methodValue lowers x.method, not called.
func (f *body) methodValue(e *ast.SelectorExpr, sel *types.Selection) value {
	method := sel.Obj().(*types.Func)
	if !f.isEntity(method.Signature().Recv().Type()) {
		f.failf(e.Pos(), "a method value can hold only an entity; call %s, or use a method expression and pass the receiver", types.ExprString(e))
	}
	receiver := f.methodReceiver(f.place(e.X), sel)
	code := f.adapter(f.qualified(method, shortName(method))+gonames.MethodSuffix, method, sel.Type(), func(g *body, args []value) value {
		return g.invoke(method, append([]value{{g.b.Copy(g.receiver())}}, args...))
	})
	f.takesReceiver[code] = true
	return f.funcValue(sel.Type(), code, receiver[0])
}

func (f *body) functionLiteral(lit *ast.FuncLit) value {
	f.numLiterals++
	code := f.newFunc(f.name+".func"+strconv.Itoa(f.numLiterals), lit.Pos())
	sig, receiver := f.info.TypeOf(lit).(*types.Signature), ir.Zero(ir.Entity)
	var captured *types.Var
	for _, v := range f.captures[lit] {
		const advice = "; keep it in a field of the entity, or pass it as an argument"
		switch {
		case !f.isEntity(v.Type()):
			f.failf(lit.Pos(), "a function literal can capture only an entity, and %s is not one"+advice, v.Name())
		case captured != nil:
			f.failf(lit.Pos(), "a function literal can capture only one variable, not both %s and %s"+advice, captured.Name(), v.Name())
		case f.assigned[v] != never || v.Kind() == types.ResultVar:
			f.failf(lit.Pos(), "a function literal cannot capture %s, which is reassigned; copy it to a new variable first", v.Name())
		}
		captured, receiver = v, f.variable(v).cells[0]
		f.takesReceiver[code.Value()] = true
	}
	g := f.newBody(code, f.info, sig)
	f.pending = append(f.pending, func() { g.lower(lit.Body, captured) })
	return f.funcValue(sig, code.Value(), receiver)
}
