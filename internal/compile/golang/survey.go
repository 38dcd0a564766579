package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// change says how late something may be assigned.
type change uint8

const (
	never  change = iota
	atInit        // only by init functions, which run again before a saved game is read
	duringPlay
)

// facts is what must be known of the whole program before any of it is lowered.
type facts struct {
	assigned    map[*types.Var]change // apart from where they are declared
	assignedVia typeutil.Map          // the types assigned through a pointer or a slice, to a change
	state       map[*types.Var]bool   // the arguments of quake.State
	captures    map[*ast.FuncLit][]*types.Var

	entityTypes []*types.TypeName
	variables   []variableDecl
	literals    []literalDecl
}

type variableDecl struct {
	*types.Var
	doc      *ast.CommentGroup
	hasValue bool
}

// literalDecl is an expression that makes something to point at.
type literalDecl struct {
	syntax ast.Expr
	typ    types.Type
	once   bool // it is evaluated at most once in a level
}

// surveyor walks one package.
type surveyor struct {
	*compiler
	info   *types.Info
	called map[ast.Expr]bool
}

// context tells when a piece of code runs.
type context struct {
	when change
	once bool
}

func (c *compiler) survey(packages []*source) {
	c.facts = facts{assigned: map[*types.Var]change{}, state: map[*types.Var]bool{}, captures: map[*ast.FuncLit][]*types.Var{}}
	for _, p := range packages {
		s := surveyor{c, p.info, map[ast.Expr]bool{}}
		for _, file := range p.files {
			s.checkDirectives(file)
			for _, decl := range file.Decls {
				s.declaration(decl)
			}
		}
	}
}

// checkDirectives refuses those that would otherwise do nothing.
func (s surveyor) checkDirectives(file *ast.File) {
	placed := map[token.Pos]bool{}
	allow := func(doc *ast.CommentGroup, verb string) {
		_, pos := directive(doc, verb)
		placed[pos] = true
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			allow(decl.Doc, "name")
			allow(decl.Doc, "builtin")
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR && len(spec.Names) == 1 {
					allow(docOf(decl, spec), "name")
				}
			}
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//quake:") && !placed[comment.Pos()] {
				s.errorf(comment.Pos(), "this directive has no effect; put //quake:name directly above one function or package variable, or //quake:builtin above a function")
			}
			if strings.HasPrefix(comment.Text, "//go:embed") {
				s.errorf(comment.Pos(), "QuakeGo cannot embed files; write the text as a constant")
			}
		}
	}
}

func docOf(decl *ast.GenDecl, spec *ast.ValueSpec) *ast.CommentGroup {
	if decl.Lparen.IsValid() {
		return spec.Doc
	}
	return decl.Doc
}

func (s surveyor) declaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		switch {
		case decl.Body == nil || isBuiltin(decl):
		case isInit(decl):
			s.walk(decl.Body, context{atInit, !contains(decl.Body, isGoto)})
		default:
			s.walk(decl.Body, context{duringPlay, false})
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
				for _, name := range spec.Names {
					s.variables = append(s.variables, variableDecl{s.info.Defs[name].(*types.Var), docOf(decl, spec), spec.Values != nil})
				}
			}
		}
		s.walk(decl, context{atInit, true})
	}
}

func (s surveyor) walk(root ast.Node, ctx context) {
	ast.Inspect(root, func(n ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && s.info.Types[e].Value != nil {
			return false
		}
		switch n := n.(type) {
		case *ast.TypeSpec:
			if name := s.info.Defs[n.Name].(*types.TypeName); !name.IsAlias() && s.isEntityStruct(name.Type()) {
				s.entityTypes = append(s.entityTypes, name)
			}
		case *ast.FuncLit:
			s.functionLiteral(n)
			return false
		case *ast.ForStmt, *ast.RangeStmt:
			if ctx.once {
				s.walk(n, context{ctx.when, false})
				return false
			}
			if loop, ok := n.(*ast.RangeStmt); ok {
				s.assign(ctx, loop.Key, loop.Value)
			}
		case *ast.AssignStmt:
			s.assign(ctx, n.Lhs...)
		case *ast.IncDecStmt:
			s.assign(ctx, n.X)
		case *ast.SelectorExpr:
			if sel := s.info.Selections[n]; sel != nil && sel.Kind() == types.MethodVal && !s.called[n] {
				s.bound.Set(sel.Type(), true)
			}
		case *ast.CallExpr:
			return s.call(n, ctx)
		case *ast.UnaryExpr:
			if lit, ok := ast.Unparen(n.X).(*ast.CompositeLit); ok && n.Op == token.AND && isStruct(s.info.TypeOf(lit)) {
				s.literals = append(s.literals, literalDecl{n, s.info.TypeOf(lit), ctx.once})
			}
		case *ast.CompositeLit:
			switch t := s.info.TypeOf(n).Underlying().(type) {
			case *types.Slice:
				_, length := elementIndices(s.info, n)
				s.literals = append(s.literals, literalDecl{n, types.NewArray(t.Elem(), length), ctx.once})
			case *types.Pointer: // an element of a []*T, with its &T left out
				s.literals = append(s.literals, literalDecl{n, t.Elem(), ctx.once})
			}
		}
		return true
	})
}

func (s surveyor) functionLiteral(lit *ast.FuncLit) {
	for n := range ast.Preorder(lit.Body) {
		name, _ := n.(*ast.Ident)
		v, ok := s.info.Uses[name].(*types.Var)
		if ok && !v.IsField() && v.Kind() != types.PackageVar && !(nodes{lit}).hold(v.Pos()) && !slices.Contains(s.captures[lit], v) {
			s.captures[lit] = append(s.captures[lit], v)
			s.bound.Set(s.info.TypeOf(lit), true)
		}
	}
	s.walk(lit.Body, context{duringPlay, false})
}

// call reports whether the call's parts need a visit.
func (s surveyor) call(call *ast.CallExpr, ctx context) bool {
	s.called[ast.Unparen(call.Fun)] = true
	callee, _ := typeutil.Callee(s.info, call).(*types.Func)
	if s.sdkName(callee) == "State" {
		for _, arg := range call.Args {
			s.stateArgument(arg)
		}
		return false
	}
	if tv := s.info.Types[call.Fun]; tv.IsValue() && !call.Ellipsis.IsValid() && !s.isBuiltin(callee) {
		if sig, ok := tv.Type.Underlying().(*types.Signature); ok && sig.Variadic() {
			fixed := sig.Params().Len() - 1
			if n := len(call.Args) - fixed; n > 0 {
				element := sig.Params().At(fixed).Type().(*types.Slice).Elem()
				s.literals = append(s.literals, literalDecl{call, types.NewArray(element, int64(n)), ctx.once})
			}
		}
	}
	return true
}

func (s surveyor) stateArgument(arg ast.Expr) {
	if address, ok := ast.Unparen(arg).(*ast.UnaryExpr); ok && address.Op == token.AND {
		if v := variableNamed(s.info, address.X); v != nil && v.Kind() == types.PackageVar {
			s.state[v] = true
			return
		}
	}
	s.errorf(arg.Pos(), "quake.State takes the addresses of package variables, as in quake.State(&level)")
}

// assign notes what holds each target: a variable, or whatever a pointer or a slice might reach.
func (s surveyor) assign(ctx context, targets ...ast.Expr) {
	for _, target := range targets {
		if v := variableNamed(s.info, target); v != nil {
			s.assigned[v] = max(s.assigned[v], ctx.when)
			continue
		}
		var via types.Type
		var whole ast.Expr
		switch e := ast.Unparen(target).(type) {
		case *ast.StarExpr:
			via = s.info.TypeOf(e)
		case *ast.IndexExpr:
			if whole = e.X; isSlice(s.info.TypeOf(e.X)) {
				via = s.info.TypeOf(e)
			}
		case *ast.SelectorExpr:
			whole, via = e.X, lastPointee(s.info.Selections[e])
		}
		if via != nil {
			s.assignedVia.Set(via, max(s.changeVia(via), ctx.when))
		} else if whole != nil {
			s.assign(ctx, whole)
		}
	}
}

func (f *facts) changeVia(t types.Type) change {
	when, _ := f.assignedVia.At(t).(change)
	return when
}

// lastPointee returns the last struct that a field selection reaches through a pointer, or nil.
func lastPointee(sel *types.Selection) (last types.Type) {
	t := sel.Recv()
	for _, i := range sel.Index() {
		if target := pointee(t); target != nil {
			t, last = target, target
		}
		t = t.Underlying().(*types.Struct).Field(i).Type()
	}
	return last
}

// variableNamed returns the variable if e is `name` or `pkg.Name`, and does not declare it.
func variableNamed(info *types.Info, e ast.Expr) *types.Var {
	v, _ := objectNamed(info, e).(*types.Var)
	return v
}

func objectNamed(info *types.Info, e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return info.Uses[e]
	case *ast.SelectorExpr:
		if info.Selections[e] == nil {
			return info.Uses[e.Sel]
		}
	}
	return nil
}

// elementIndices returns where each element of an array or slice literal goes, and the length that needs.
func elementIndices(info *types.Info, lit *ast.CompositeLit) (indices []int, length int64) {
	var next int64
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			next, _ = constant.Int64Val(constant.ToInt(info.Types[pair.Key].Value))
		}
		indices = append(indices, int(next))
		next++
		length = max(length, next)
	}
	return indices, length
}

func contains(root ast.Node, match func(ast.Node) bool) bool {
	for n := range ast.Preorder(root) {
		if match(n) {
			return true
		}
	}
	return false
}

func isGoto(n ast.Node) bool {
	branch, ok := n.(*ast.BranchStmt)
	return ok && branch.Tok == token.GOTO
}

func isInit(decl *ast.FuncDecl) bool { return decl.Recv == nil && decl.Name.Name == "init" }

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}
