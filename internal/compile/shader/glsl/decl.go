package glsl

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

func (p *parser) lookup(name string) *symbol {
	if strings.HasPrefix(name, "gl_") {
		return p.builtin(name)
	}
	s, _ := p.scopes.Find(name)
	return s
}

func (p *parser) checkUnreserved(name string) {
	if strings.HasPrefix(name, "gl_") && !p.predefined {
		p.Fail("%s: names that start with gl_ are reserved", name)
	}
}

func (p *parser) declare(s *symbol) {
	p.Pos = s.pos
	p.checkUnreserved(s.name)
	if p.predefined {
		p.builtins[s.name] = s
	} else if old, here := p.scopes.Find(s.name); here {
		p.Fail("%s is already declared, at line %d", s.name, old.pos.Line)
	} else {
		p.scopes.Add(s.name, s)
	}
	if p.predefined || p.scopes.Global() {
		p.globals = append(p.globals, s)
	}
}

// atDeclaration tells a declaration from an expression, which may also start with a type: vec2(1.0).x.
func (p *parser) atDeclaration() bool {
	if p.At("const", "attribute", "uniform", "varying", "struct") || p.version >= 120 && p.At("invariant", "centroid") {
		return true
	}
	if _, ok := p.namedType(p.Peek(0)); !ok {
		return false
	}
	after := 1
	for open := 0; p.Peek(after) == "[" || open > 0 && p.Peek(after) != ""; after++ {
		open += strings.Count(p.Peek(after), "[") - strings.Count(p.Peek(after), "]")
	}
	return p.Peek(after) != "("
}

// qualifiers reads those that start a declaration.
func (p *parser) qualifiers() (q symbol) {
	q.invariant = p.version >= 120 && p.Accept("invariant")
	q.centroid = p.version >= 120 && p.Accept("centroid")
	if p.At("const", "attribute", "uniform", "varying") {
		q.storage = p.Next().Text
	}
	switch {
	case (q.invariant || q.centroid) && q.storage != "varying":
		p.Fail("only a varying can be invariant or centroid")
	case q.storage != "" && q.storage != "const" && !p.scopes.Global() && !p.predefined:
		p.Fail("a %s cannot be declared inside a function", q.storage)
	case q.storage == "attribute" && p.stage != shader.Vertex:
		p.Fail("only a vertex shader has attributes")
	}
	return q
}

// declaration reads variables, a struct or a function, and returns the statements that set up local variables.
func (p *parser) declaration() (list []tree.Stmt) {
	if p.version >= 120 && p.At("invariant") && !p.isKeyword(p.Peek(1)) {
		p.invariants()
		return nil
	}
	q := p.qualifiers()
	base := p.typeSpecifier()
	if p.Peek(1) == "(" {
		if q.storage != "" {
			p.Fail("a function's result cannot be %s", q.storage)
		}
		p.functionDeclaration(base)
		return nil
	}
	for more := !p.At(";"); more; more = p.Accept(",") {
		s := q
		s.name = p.name()
		s.pos = p.Pos
		list = append(list, p.variable(&s, p.arrayOf(base))...)
	}
	p.Expect(";")
	return list
}

// invariants reads a statement that marks varyings already declared.
func (p *parser) invariants() {
	p.Next()
	for more := true; more; more = p.Accept(",") {
		name := p.name()
		s := p.lookup(name)
		switch {
		case !p.scopes.Global():
			p.Fail("invariant cannot be used inside a function")
		case s == nil || s.storage != "varying" && (s.storage != "" || p.builtins[name] == nil):
			p.Fail("%s is not a varying or an output", name)
		case s.used:
			p.Fail("%s is made invariant after its use", name)
		}
		s.invariant = true
	}
	p.Expect(";")
}

func (p *parser) variable(s *symbol, t tree.Type) []tree.Stmt {
	var initial *tree.Expr
	if p.Accept("=") {
		initial = p.initializer(s, t)
		t = initial.Type
	}
	p.Pos = s.pos
	p.checkStorage(s, t, initial)
	if initial == nil || s.storage == "" {
		if old := p.resize(s, t); old != nil {
			return p.initialize(old, initial)
		}
	}
	p.declare(s)
	if s.storage == "const" {
		s.value = initial
		return nil
	}
	s.variable = &tree.Var{Name: s.name, Type: t, Storage: tree.Private, Pos: s.pos}
	if t.Dims[0] == tree.Unsized {
		p.unsized = append(p.unsized, s)
	}
	switch {
	case s.storage == "uniform":
		s.initial = initial
		s.variable.Named(initial)
	case s.storage == "attribute" && t.IsMatrix():
		s.value = p.Unsupported(t, "attribute "+s.name+" is a matrix, and no vertex input is")
	case s.storage == "attribute":
		s.value = p.First(p.Attribute(s.name), t.Rows)
	case !p.predefined && !p.scopes.Global():
		s.variable.Storage = tree.Local
		return []tree.Stmt{{Action: tree.Declare, Pos: s.pos, Var: s.variable, X: initial}}
	default:
		return p.initialize(s.variable, initial)
	}
	return nil
}

// initialize gives a variable that exists already its initial value, if it has one.
func (p *parser) initialize(v *tree.Var, initial *tree.Expr) []tree.Stmt {
	if initial != nil && v.Storage == tree.Local {
		return []tree.Stmt{p.Set(p.Ref(v), initial)}
	} else if initial != nil {
		p.setup = append(p.setup, p.Set(p.Ref(v), initial))
	}
	return nil
}

func (p *parser) initializer(s *symbol, t tree.Type) *tree.Expr {
	x := p.value(p.assignment())
	if hasArray(t) {
		p.need120("an initial value for an array")
	}
	if t.Dims[0] == tree.Unsized && x.Type.IsArray() {
		t.Dims = x.Type.Dims
	}
	return p.as(x, t, "the initial value of "+s.name)
}

func (p *parser) checkStorage(s *symbol, t tree.Type, initial *tree.Expr) {
	switch {
	case t.Base == tree.Void:
		p.Fail("%s cannot be of type void", s.name)
	case t.IsOpaque() && (s.storage != "uniform" || initial != nil):
		p.Fail("%s holds a sampler, so it must be a uniform with no initial value", s.name)
	case s.storage == "const" && initial == nil:
		p.Fail("const %s needs a value", s.name)
	case s.storage == "attribute" || s.storage == "varying":
		if t.Base != tree.Float || t.IsArray() && s.storage == "attribute" {
			p.Fail("%s %s cannot be of type %s", s.storage, s.name, typeName(t))
		}
		if initial != nil {
			p.Fail("%s %s cannot have an initial value", s.storage, s.name)
		}
	case s.storage != "" && initial != nil && !initial.IsConst():
		p.Fail("the value of %s %s must be a constant expression (a call is one only with #version 120)", s.storage, s.name)
	case s.storage == "uniform" && initial != nil && !p.predefined:
		p.need120("an initial value for a uniform")
	}
}

// resize returns the earlier array, which had no size, that this declaration gives one to; or nil.
func (p *parser) resize(s *symbol, t tree.Type) *tree.Var {
	old, here := p.scopes.Find(s.name)
	if s.name == "gl_TexCoord" && !p.predefined {
		old, here = p.builtin(s.name), p.scopes.Global()
		if t.Parts() > maxUnits {
			p.Fail("gl_TexCoord can have %d elements at most", maxUnits)
		}
	}
	if !here || old.variable == nil || old.variable.Type.Dims[0] != tree.Unsized || !t.IsArray() ||
		old.variable.Type.Part(0) != t.Part(0) || old.storage != s.storage {
		return nil
	}
	if t.Parts() != tree.Unsized && t.Parts() < old.extent() {
		p.Fail("%s has already been used with index %d", s.name, old.extent()-1)
	}
	old.variable.Type = t
	return old.variable
}
