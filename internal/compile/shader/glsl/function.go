package glsl

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// maxOverloads bounds the search at each call.
const maxOverloads = 256

func (p *parser) functionDeclaration(result tree.Type) {
	name := p.name()
	f := &function{Func: &tree.Func{Name: name, Pos: p.Pos, Result: result}}
	if result.Base != tree.Void {
		p.complete(result, "the result of "+name)
	}
	if result.IsOpaque() {
		p.Fail("%s cannot return a sampler", name)
	}
	if hasArray(result) {
		p.need120("returning an array")
	}
	if !p.scopes.Global() && p.version >= 120 {
		p.Fail("a function cannot be declared inside another")
	}
	p.parameters(f)
	if p.Pos = f.Pos; name == "main" && (result.Base != tree.Void || len(f.Params) > 0) {
		p.Fail("main must be declared as void main()")
	}
	first := p.overload(f)
	if !p.scopes.Global() || !p.At("{") {
		p.Expect(";")
		return
	}
	if first.Defined {
		p.Fail("%s is already defined, at line %d", name, first.Pos.Line)
	}
	*first.Func = *f.Func // earlier calls refer to first
	p.body(first.Func, f.constant)
}

func (p *parser) parameters(f *function) {
	if p.Expect("("); p.At("void") && p.Peek(1) == ")" {
		p.Next()
	}
	for !p.Accept(")") {
		if len(f.Params) > 0 {
			p.Expect(",")
		}
		if len(f.Params) == tree.MaxParams {
			p.Fail("a function can have %d parameters at most", tree.MaxParams)
		}
		constant, param := p.Accept("const"), tree.Param{Var: &tree.Var{}}
		param.In, param.Out = !p.At("out"), p.At("out", "inout")
		if p.At("in", "out", "inout") {
			p.Next()
		}
		if param.Type = p.typeSpecifier(); !p.At(",", ")") {
			param.Name = p.name()
			param.Type = p.arrayOf(param.Type)
		}
		param.Pos = p.Pos
		if p.complete(param.Type, "a parameter"); param.Out && (constant || param.Type.IsOpaque()) {
			p.Fail("a const or sampler parameter cannot be out or inout")
		}
		if param.Out && param.Type.IsArray() {
			p.need120("passing an array out")
		}
		f.Params, f.constant = append(f.Params, param), append(f.constant, constant)
	}
}

// overload returns the first declaration of a function with f's name and parameter types, which may be f.
func (p *parser) overload(f *function) *function {
	s, _ := p.scopes.Find(f.Name)
	if s == nil || s.functions == nil {
		s = &symbol{name: f.Name, pos: f.Pos}
		p.declare(s)
	}
	for _, old := range s.functions {
		if !slices.EqualFunc(old.Params, f.Params, func(a, b tree.Param) bool { return a.Type == b.Type }) {
			continue
		}
		if old.Result != f.Result || !slices.Equal(old.constant, f.constant) ||
			!slices.EqualFunc(old.Params, f.Params, func(a, b tree.Param) bool { return a.In == b.In && a.Out == b.Out }) {
			p.Fail("%s has another result or other qualifiers at line %d", f.Name, old.Pos.Line)
		}
		return old
	}
	if len(s.functions) == maxOverloads {
		p.Fail("%s has more than %d overloads", f.Name, maxOverloads)
	}
	s.functions = append(s.functions, f)
	return f
}

func (p *parser) body(f *tree.Func, constant []bool) {
	p.function, p.returned, f.Defined = f, false, true
	p.defined = append(p.defined, f)
	p.scopes.Open()
	for i, param := range f.Params {
		s := &symbol{name: param.Name, pos: param.Pos, variable: param.Var}
		if s.name == "" {
			tree.Fail(s.pos, "parameter %d of %s has no name", i+1, f.Name)
		}
		if constant[i] {
			s.storage = "const"
		}
		p.declare(s)
	}
	f.Body = p.block()
	p.scopes.Close()
	if f.Result.Base != tree.Void && !p.returned {
		p.Fail("%s does not return a value", f.Name)
	}
	p.function = nil
}
