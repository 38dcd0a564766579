// Package wgsl checks a program written in WGSL, and writes it out again.
//
// Handing an author's text straight to naga would not do. It checks few types,
// so a mistake can reach the driver as invalid SPIR-V, and it compiles some valid
// forms wrongly. Going through the same tree and writer as the other languages
// gives errors a file and line, and leaves only forms that naga gets right.
//
// Everything that a vertex or fragment shader can do with uniforms and 2D or
// cube textures is supported. Storage buffers, atomics and f16 are not.
package wgsl

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
	"github.com/temblor-engine/temblor/internal/compile/shader/write"
)

// Translate checks a module with one fragment entry point and at most one
// vertex entry point. Without the latter the vertex is not moved, and locations
// 0, 1 and 2 carry its uv, color and lightmap_uv.
func Translate(source shader.Source) (program *shader.Program, err error) {
	defer tree.Catch(&err)
	p := newParser(source)
	p.check(p.split())
	return write.Program(p.link()), nil
}

// A symbol is what a name means: a value, a type or a function.
type symbol struct {
	operand
	isType   bool
	named    tree.Type
	function *function
}

// A global is a module's declaration. They may come in any order, so each is read when it is first needed.
type global struct {
	symbol
	tokens        []scan.Token // from its start
	started, done bool
}

type function struct {
	*tree.Func
	tokens []scan.Token // from the start of its body
	inputs []attributes
	output attributes
}

type parser struct {
	scan.Reader
	start   diag.Pos
	globals map[string]*global
	members map[*tree.Struct][]attributes
	entries [2]*function
	setup   []tree.Stmt // gives globals their initial values

	scopes   scan.Scopes[symbol]
	function *function
	jumps    jumps
}

func newParser(source shader.Source) *parser {
	p := &parser{globals: map[string]*global{}, members: map[*tree.Struct][]attributes{}}
	p.Rest = scan.Tokens(source, shader.WGSL)
	p.start = diag.Pos{File: p.Rest[0].Pos.File, Line: 1}
	return p
}

// check reads every declaration, and only then the functions' bodies, whose local names must not hide a global from another.
func (p *parser) check(all []*global) {
	for _, g := range all {
		p.resolve(g)
	}
	for _, g := range all {
		if g.function != nil {
			p.body(g.function)
		}
	}
}

// split finds where each declaration starts, and its name.
func (p *parser) split() (all []*global) {
	for !p.At("") {
		if p.Accept(";") {
			continue
		}
		g := &global{tokens: p.Rest}
		for p.Accept("@") {
			if p.Next(); p.At("(") {
				p.skipTo(")")
			}
		}
		keyword := p.Peek(0)
		if !scan.Among(keyword, "fn struct var const override alias const_assert diagnostic") {
			p.Expected("a declaration (and no extension can be enabled)")
		}
		if p.Next(); p.At("<") {
			p.skipTo(">")
		}
		if keyword != "const_assert" && keyword != "diagnostic" {
			name := p.name()
			if p.globals[name] != nil {
				p.Fail("%s is already declared, at line %d", name, p.globals[name].tokens[0].Pos.Line)
			}
			p.globals[name] = g
		}
		if keyword == "fn" || keyword == "struct" {
			p.skipTo("}")
		} else {
			p.skipTo(";")
		}
		if keyword != "diagnostic" { // there are no warnings to silence
			all = append(all, g)
		}
	}
	return all
}

// skipTo consumes tokens up to and including end, outside brackets. If they do
// not match it stops at the end of the file, and reading them will say why.
func (p *parser) skipTo(end string) {
	for open := 0; !p.At(""); {
		text := p.Next().Text
		switch text {
		case "(", "{":
			open++
		case ")", "}":
			open--
		}
		if text == end && open <= 0 {
			return
		}
	}
}

func (p *parser) name() string {
	const keywords = "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if " +
		"let loop override requires return struct switch true var while _"
	if p.Rest[0].Kind != scan.Word || scan.Among(p.Peek(0), keywords) {
		p.Expected("a name")
	}
	return p.Next().Text
}

func (p *parser) lookup(name string) *symbol {
	if s, _ := p.scopes.Find(name); s != nil {
		return s
	}
	if g := p.globals[name]; g != nil {
		p.resolve(g)
		return &g.symbol
	}
	return nil
}

func (p *parser) declare(name string, pos diag.Pos, x operand) {
	if _, here := p.scopes.Find(name); here {
		tree.Fail(pos, "%s is already declared", name)
	}
	p.scopes.Add(name, &symbol{operand: x})
}

// resolve reads a global declaration, all but a function's body.
func (p *parser) resolve(g *global) {
	if g.done {
		return
	}
	if g.started {
		p.Fail("the declaration at line %d depends on itself", g.tokens[0].Pos.Line)
	}
	p.Enter()
	rest, pos := p.Rest, p.Pos
	g.started, p.Rest = true, g.tokens
	g.symbol = p.declaration()
	g.done, p.Rest, p.Pos = true, rest, pos
	p.Leave()
}
