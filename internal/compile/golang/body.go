package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// body lowers one function. Those that the compiler writes have no info or sig.
type body struct {
	*compiler
	b    *ir.Builder
	info *types.Info
	sig  *types.Signature

	name        string // what its literals are named after
	numLiterals int
	isInit      bool

	at      token.Pos // for an error
	locals  map[*types.Var]value
	made    map[ast.Expr]value // see makeCalls
	labels  map[types.Object]ir.Label
	targets []target
}

func (c *compiler) newBody(fn *ir.Func, info *types.Info, sig *types.Signature) *body {
	return &body{
		compiler: c, b: ir.NewBuilder(c.program, fn), info: info, sig: sig, name: fn.Name,
		locals: map[*types.Var]value{}, made: map[ast.Expr]value{}, labels: map[types.Object]ir.Label{},
	}
}

func (f *body) lower(block *ast.BlockStmt, captured *types.Var) {
	f.b.Func.End = f.pos(block.Rbrace)
	for _, v := range parameters(f.sig) {
		attempt(func() { f.declare(v, f.b.Param) })
	}
	if captured != nil {
		f.move(f.declareLocal(captured), value{f.receiver()})
	}
	for v := range f.sig.Results().Variables() {
		attempt(func() { f.declareResult(v, block) })
	}
	for _, s := range block.List {
		if !f.isInit || !f.declaration(s) {
			f.stmt(s)
		}
	}
	f.b.Pos = f.b.Func.End
	f.b.Return()
}

func (f *body) declareResult(v *types.Var, block *ast.BlockStmt) {
	leaves := f.layoutAt(v.Type(), v.Pos())
	if v.Name() == "" {
		return
	}
	f.move(f.declareLocal(v), zeros(leaves))
	if f.holdsEntity(v.Type()) && !f.isSetFirst(v, block) {
		f.errorf(v.Pos(), "%s would start with a nil entity; begin the function by assigning to it, or leave the result unnamed", v.Name())
	}
}

// isSetFirst reports whether nothing can see a named result before it is assigned.
func (f *body) isSetFirst(result *types.Var, block *ast.BlockStmt) bool {
	sees := func(n ast.Node) bool {
		name, _ := n.(*ast.Ident)
		exit, isReturn := n.(*ast.ReturnStmt)
		return f.info.Uses[name] == result || isReturn && exit.Results == nil
	}
	for _, s := range block.List {
		if assign, ok := s.(*ast.AssignStmt); ok && !contains(block, isGoto) &&
			slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return variableNamed(f.info, e) == result }) {
			return !slices.ContainsFunc(assign.Rhs, func(e ast.Expr) bool { return contains(e, sees) })
		}
		if contains(s, sees) {
			return false
		}
	}
	return true
}

func (f *body) declareLocal(v *types.Var) value {
	return f.declare(v, func(name string, t ir.Type) *ir.Var { return f.b.Local(name, t, 0) })
}

func (f *body) declare(v *types.Var, newVar func(string, ir.Type) *ir.Var) value {
	leaves := f.layoutAt(v.Type(), v.Pos())
	if len(leaves) > emit.MaxFrameWords {
		f.failf(v.Pos(), "%s is made of %d values, and engines have room for %d in all locals; make it a package variable", v.Name(), len(leaves), emit.MaxFrameWords)
	}
	cells := make(value, len(leaves))
	for i, l := range leaves {
		local := newVar(v.Name()+l.path, l.typ)
		local.Pos, local.SourceType = f.pos(v.Pos()), typeName(l.goType)
		if v.Kind() == types.LocalVar && v.Parent() != nil {
			local.ScopeEnd = f.pos(v.Parent().End()).Line
		}
		cells[i] = local.Value()
	}
	f.locals[v] = cells
	return cells
}

// enter makes n the source of the instructions that follow.
func (f *body) enter(n ast.Node) { f.at, f.b.Pos = n.Pos(), f.pos(n.Pos()) }

func (f *body) leavesOf(t types.Type) []leaf { return f.layoutAt(t, f.at) }

func (f *body) temps(leaves []leaf) value {
	v := make(value, len(leaves))
	for i, l := range leaves {
		v[i] = f.b.Temp(l.typ)
	}
	return v
}

func (f *body) copy(v value) value {
	result := make(value, len(v))
	for i := range v {
		result[i] = f.b.Copy(v[i])
	}
	return result
}

func (f *body) move(dst, src value) {
	for i := range dst {
		f.b.Move(dst[i], src[i])
	}
}

// jump goes to a label if cond is as wanted. Any leaf but a float32 or a
// string is true exactly if it is not zero: an integer is never -0.
func (f *body) jump(cond ir.Value, want bool, to ir.Label) {
	switch {
	case cond.IsConst() && f.program.IsSet(cond) == want:
		f.b.Goto(to)
	case cond.IsConst():
	case want:
		f.b.If(cond, to)
	default:
		f.b.IfNot(cond, to)
	}
}

// panic ends the level where Go would panic.
func (f *body) panic(message string) {
	f.b.Call(f.builtin("Error"), value{f.program.String("runtime error: " + message + "\n")})
}

// builtin returns a function of package quake.
func (c *compiler) builtin(name string) ir.Value {
	return c.code(c.sdk.types.Scope().Lookup(name).(*types.Func)).Value()
}

func machineTypes(leaves []leaf) []ir.Type {
	list := make([]ir.Type, len(leaves))
	for i, l := range leaves {
		list[i] = l.typ
	}
	return list
}
