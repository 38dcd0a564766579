package qc2go

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// function is what the translator knows while it is in one.
type function struct {
	settings ast.Settings
	result   *ast.Type
	taken    map[string]bool
	temps    int
	isKept   map[string]bool     // the temporaries
	declared map[*ast.Object]int // the line of output that declares each local
	reads    []*ast.Object
	hasGoto  bool
	labels   []string       // those in the blocks around here, which are all that Go can jump to
	labelAt  map[string]int // the line of output for each
	isTarget map[string]bool

	// Of the statement that is being translated.
	before       []string
	notes        []string
	failure      string
	keepsIndices bool
}

func (t *translator) function(o *ast.Object, name string) {
	w, spec := t.out, o.Spec
	t.fn = function{settings: o.Decl.Settings, result: o.Type.Elem,
		declared: map[*ast.Object]int{}, labelAt: map[string]int{}, isTarget: map[string]bool{}}
	locals := t.nameLocals(o)
	w.line("func %s%s {", name, t.signature(o.Type, func(i int) string { return t.objects[o.Type.Members[i]] }))
	if t.only != nil && spec.Name.At.File != t.only.File {
		w.todo("this is in %s, which was not converted", spec.Name.At.FileName())
		w.line("panic(%q)\n}\n", Marker+": "+o.Name)
		return
	}
	w.trail(spec.Name.At)
	t.declareEarly(spec.Body, locals)
	if spec.Frame != nil {
		t.simple(spec.Frame, func() {
			think := &ast.Type{Kind: ast.FuncKind, Elem: &ast.Type{Kind: ast.VoidKind}}
			t.first("quake.Self.Animate(%s, %s)", t.as(t.expr(spec.Frame), goInt).text, t.valueFor(spec.Next, think).text)
		})
	}
	if !t.block(spec.Body) && o.Type.Elem.Kind != ast.VoidKind {
		w.line("return %s", t.zero(o.Type.Elem))
	}
	w.line("}")
	t.satisfyGo()
}

// declareEarly declares the locals that cannot wait for their place: those in
// inner blocks, which outlast them in QuakeC, and all that a goto might pass.
func (t *translator) declareEarly(body *ast.Block, locals []*ast.Object) {
	ast.Walk(body, func(n ast.Node) bool {
		_, isGoto := n.(*ast.Goto)
		t.fn.hasGoto = t.fn.hasGoto || isGoto
		return true
	})
	for _, o := range locals {
		switch {
		case o.Modifiers&ast.Static != 0:
		case o.Role == ast.Constant && t.constant(o).isConst:
			t.out.line("const %s = %s", t.objects[o], t.constant(o).text)
		case t.fn.hasGoto || o.Decl == nil || !slices.Contains(body.List, ast.Stmt(o.Decl)):
			t.declareLocal(o, t.declare(t.objects[o], o.Type))
		}
	}
}

// declare returns the declaration of a variable that starts as zero.
func (t *translator) declare(name string, typ *ast.Type) string {
	if holds(typ, ast.EntityKind) {
		return name + " := " + t.zero(typ)
	}
	return "var " + name + " " + t.goType(typ)
}

func (t *translator) declareLocal(o *ast.Object, text string) {
	t.fn.declared[o] = len(t.out.lines)
	t.out.line("%s", text)
}

func (t *translator) localDeclaration(s *ast.VarDecl) {
	for _, spec := range s.Specs {
		o := spec.Name.Object
		if o.Modifiers&ast.Static != 0 || o.Role == ast.Constant && t.constant(o).isConst {
			continue
		}
		if _, ok := t.fn.declared[o]; !ok && o.Spec == spec { // not a parameter that is declared again
			t.declareLocal(o, t.declare(t.objects[o], o.Type))
		}
		if spec.Init == nil {
			continue
		}
		at, name, value := t.fn.declared[o], t.objects[o], ""
		t.simple(s, func() {
			value = t.initializer(spec.Init, o.Type)
			t.first("%s = %s", name, value)
		})
		// Join the two lines, where Go can then tell the type.
		if lines := t.out.lines; len(lines) == at+2 && o.Decl == s && !t.fn.hasGoto && lines[at+1] == name+" = "+value {
			if lines[at] = name + " := " + value; o.Type.Kind == ast.FloatKind || o.Type.Kind == ast.FuncKind {
				lines[at] = "var " + name + " " + t.goType(o.Type) + " = " + value
			}
			t.out.lines = lines[:at+1]
		}
	}
}

// satisfyGo deals with the variables and labels that are never used, which Go refuses.
func (t *translator) satisfyGo() {
	isRead := map[*ast.Object]bool{}
	for _, o := range t.fn.reads {
		isRead[o] = true
	}
	for o, line := range t.fn.declared {
		if !isRead[o] {
			t.out.lines[line] += "\n_ = " + t.objects[o]
		}
	}
	for name, line := range t.fn.labelAt {
		if !t.fn.isTarget[name] {
			t.out.lines[line] = "// " + t.out.lines[line]
		}
	}
}
