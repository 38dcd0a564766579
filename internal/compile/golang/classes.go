package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// Class is what a level editor should know of a call of quake.Class.
type Class struct {
	Name, Doc string
	IsBrush   bool // it takes its shape from the map
	Keys      []Key
	Flags     [24]string // the name of each spawn flag that it tests
}

// Key is a field that a class reads.
type Key struct {
	Name, Doc string
	Type      ir.Type
	IsWhole   bool
}

// mappersFields are those of quake.Entity that are for maps to set.
const mappersFields = " Target TargetName Message Health Sounds Noise Angles "

// Classes describes the classes of the Go package in dir, from what their spawn functions and
// all that those name in turn do: the fields that they read, and the bits that they test in SpawnFlags.
func Classes(dir string, msgs *diag.List) (classes []Class) {
	l := newLoader(msgs)
	packages := l.load(dir)
	if packages == nil {
		return nil
	}
	c := &compiler{loader: l, layouts: newLayouts(l.sdk.types)}
	c.findFunctions(packages)
	notes := map[token.Pos]string{} // the comments of types and fields, by where their names are
	for _, p := range append(packages, l.sdk) {
		for _, file := range p.files {
			gatherNotes(file, notes)
		}
	}
	for _, p := range packages {
		p.eachFunction(func(_ *types.Func, decl *ast.FuncDecl) {
			for n := range ast.Preorder(decl) {
				call, ok := n.(*ast.CallExpr)
				if !ok || len(call.Args) != 2 || c.sdkName(typeutil.StaticCallee(p.info, call)) != "Class" || p.info.Types[call.Args[0]].Value == nil {
					continue
				}
				self := pointee(p.info.TypeOf(call.Fun).(*types.Signature).Params().At(1).Type().(*types.Signature).Params().At(0).Type())
				r := classReader{c, Class{Name: constant.StringVal(p.info.Types[call.Args[0]].Value)}, p.types, self, notes, map[*types.Func]bool{}}
				if named, ok := types.Unalias(self).(*types.Named); ok && named.Obj().Pkg() == p.types {
					r.Doc = notes[named.Obj().Pos()]
				}
				r.read(p.info, call.Args[1])
				classes = append(classes, r.Class)
			}
		})
	}
	return classes
}

func gatherNotes(file *ast.File, notes map[token.Pos]string) {
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.GenDecl:
			for _, spec := range n.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					notes[spec.Name.Pos()] = n.Doc.Text() + spec.Doc.Text()
				}
			}
		case *ast.Field:
			for _, name := range n.Names {
				notes[name.Pos()] = n.Comment.Text()
				if doc := n.Doc.Text(); notes[name.Pos()] == "" && strings.Contains(doc, name.Name) {
					notes[name.Pos()] = doc
				}
			}
		}
	}
}

type classReader struct {
	*compiler
	Class
	home  *types.Package
	self  types.Type
	notes map[token.Pos]string
	seen  map[*types.Func]bool
}

func (r *classReader) read(info *types.Info, code ast.Node) {
	written := map[ast.Expr]bool{}
	for n := range ast.Preorder(code) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				written[target] = true
			}
		case *ast.BinaryExpr:
			r.readFlag(info, n)
		case *ast.CallExpr:
			if r.sdkName(typeutil.StaticCallee(info, n)) == "Entity.SetModel" && len(n.Args) == 1 {
				r.IsBrush = r.IsBrush || selects(n.Args[0], "Model")
			}
		case *ast.SelectorExpr:
			// What it reads of a plain entity, such as the Health of one that touches it, is not its own.
			if field, ok := info.Uses[n.Sel].(*types.Var); ok && field.IsField() && !written[n] && r.owns(field) && r.isSelf(info.TypeOf(n.X)) {
				r.addKey(field)
			}
		case *ast.Ident:
			if fn, ok := info.Uses[n].(*types.Func); ok && !r.seen[fn] && r.follows(fn) {
				r.seen[fn] = true
				r.read(r.byObject[fn].info, r.byObject[fn].decl)
			}
		}
	}
}

func selects(e ast.Expr, field string) bool {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	return ok && selector.Sel.Name == field
}

// owns reports whether the class's type has a field or a method.
func (r *classReader) owns(member types.Object) bool {
	found, _, _ := types.LookupFieldOrMethod(r.self, true, member.Pkg(), member.Name())
	return found == member
}

// isSelf reports whether t is the class's type, or one other than quake.Entity that it embeds.
func (r *classReader) isSelf(t types.Type) bool {
	named, ok := types.Unalias(pointee(t)).(*types.Named)
	if !ok || types.Identical(named, r.self) {
		return ok
	}
	base, _, _ := types.LookupFieldOrMethod(r.self, true, named.Obj().Pkg(), named.Obj().Name())
	return base != nil && !types.Identical(named, r.entityType)
}

// follows keeps the search to the class's own methods, and the functions beside it.
func (r *classReader) follows(fn *types.Func) bool {
	if r.byObject[fn] == nil || fn.Pkg() == r.sdk.types {
		return false
	}
	return r.owns(fn) || fn.Pkg() == r.home && fn.Signature().Recv() == nil
}

func (r *classReader) readFlag(info *types.Info, e *ast.BinaryExpr) {
	mask, ok := e.Y.(*ast.Ident)
	if !ok || e.Op != token.AND || !selects(e.X, "SpawnFlags") || info.Types[mask].Value == nil {
		return
	}
	if value, _ := constant.Uint64Val(constant.ToInt(info.Types[mask].Value)); bits.OnesCount64(value) == 1 && bits.Len64(value) <= len(r.Flags) {
		r.Flags[bits.Len64(value)-1] = mask.Name
	}
}

func (r *classReader) addKey(field *types.Var) {
	leaves, err := r.layout(field.Type())
	if !field.Exported() || err != nil || len(leaves) != 1 || field.Pkg() == r.sdk.types && !strings.Contains(mappersFields, " "+field.Name()+" ") {
		return
	}
	basic, _ := field.Type().Underlying().(*types.Basic)
	key := Key{strings.ToLower(field.Name()), r.notes[field.Pos()], leaves[0].typ, basic != nil && basic.Info()&(types.IsInteger|types.IsBoolean) != 0}
	if field.Pkg() == r.sdk.types {
		key.Doc = "" // those comments are for programmers
	}
	_, path, _ := types.LookupFieldOrMethod(r.self, true, field.Pkg(), field.Name())
	for t := r.self; len(path) > 0; path = path[1:] {
		s := t.Underlying().(*types.Struct)
		if tag := tagName(s.Tag(path[0])); len(path) == 1 && tag != "" {
			key.Name = tag
		}
		if t = s.Field(path[0]).Type(); pointee(t) != nil {
			t = pointee(t)
		}
	}
	if (basic != nil || key.Type == ir.Vector) && key.Name != "-" && !slices.Contains(r.Keys, key) {
		r.Keys = append(r.Keys, key)
	}
}
