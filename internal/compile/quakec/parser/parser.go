// Package parser reads a QuakeC program, from its progs.src on, into a syntax tree.
//
// A scanner cuts each file into tokens; a preprocessor follows the list of
// files and expands macros and frame names; and a parser descends recursively,
// two tokens ahead. After a fault it skips to the next statement or
// declaration, so a tree always comes back, as an editor needs. The
// counterpart in id's qcc is pr_lex.c.
package parser

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// Limits, all far above the largest mods.
const (
	MaxSourceBytes  = 64 << 20 // counting a file each time it is included
	MaxIncludeDepth = 64
	MaxMacroTokens  = 1 << 21
	MaxNesting      = 1000 // of brackets, statements, operators and macro arguments
)

type parser struct {
	preprocessor
	tok, ahead token
	previous   diag.Pos // just past the last token taken

	typeNames     map[string]bool
	functionTypes map[string]bool // those of typeNames after which a brace opens a body
	function      string          // the name of the one being read
	depth         int
	isLost        bool // a fault was reported, and no more will be until the parser has found its place

	idents []ast.Ident // allocated in bulk, being most of a tree
}

// Parse reads the program that the named file lists or, if that is a .qc file,
// holds. Each of defines is NAME or NAME=TEXT, a macro. It adds its findings to
// messages. The result is false if it had to stop short, so that the tree is not worth checking.
func Parse(source Source, name string, defines []string, messages *diag.List) (program *ast.Program, isWhole bool) {
	p := &parser{
		preprocessor: preprocessor{
			source: source, program: &ast.Program{}, messages: messages,
			files: map[string]*ast.File{}, once: map[*ast.File]bool{}, macros: map[string]*macro{},
			frames: frames{byName: map[string]*ast.Frame{}, byLowerCase: map[string]*ast.Frame{}},
		},
		typeNames: map[string]bool{}, functionTypes: map[string]bool{},
	}
	for _, text := range defines {
		p.predefine(text)
	}
	p.start(name)
	p.advance()
	for p.advance(); p.tok.kind != tEOF; {
		if p.accept(';') || p.accept(tFileEnd) {
			continue
		}
		start := p.tok.pos
		if p.program.Decls = append(p.program.Decls, p.declaration()); p.isLost {
			p.skipDeclaration(start)
		}
	}
	return p.program, !p.isStopped
}

func (p *parser) advance() {
	p.previous = p.tok.pos
	p.previous.Col += int32(len(p.tok.text))
	p.tok = p.ahead
	p.next(&p.ahead)
}

func (p *parser) accept(k kind) bool {
	if p.tok.kind != k {
		return false
	}
	p.advance()
	return true
}

func (p *parser) acceptWord(word string) bool { return p.tok.isWord(word) && p.accept(tName) }

// acceptEquals takes a plain =.
func (p *parser) acceptEquals() bool { return p.tok.op == ast.NoOp && p.accept(tAssign) }

func (p *parser) atEnd() bool { return p.tok.kind == tEOF || p.tok.kind == tFileEnd }

func (p *parser) failAt(pos diag.Pos, format string, args ...any) {
	if !p.isLost && !p.isStopped {
		p.messages.Errorf(pos, format, args...)
	}
	p.isLost = true
}

func (p *parser) expected(what string) { p.failAt(p.tok.pos, "expected %s, found %s", what, &p.tok) }

func (p *parser) expect(mark kind) {
	if !p.isLost && !p.accept(mark) {
		p.expected(`"` + string(rune(mark)) + `"`)
	}
}

// endStatement takes a semicolon. One that is missing at a line's end is reported there, and reading goes on.
func (p *parser) endStatement() {
	if !p.isLost && p.tok.kind != ';' && (p.tok.startsLine || p.tok.kind == '}') {
		p.failAt(p.previous, `expected ";" here, before %s`, &p.tok)
		p.isLost = false
		return
	}
	p.expect(';')
}

// enter counts a level of nesting, for the caller to leave, and reports whether it is allowed.
func (p *parser) enter() bool {
	if p.depth++; p.depth > MaxNesting {
		p.stop(p.tok.pos, "this nests more than %d deep", MaxNesting)
		p.isLost = true
	}
	return !p.isLost
}

func (p *parser) leave() { p.depth-- }

// skipStatement passes the rest of a faulty statement, up to its semicolon or the end of its block.
func (p *parser) skipStatement() {
	for depth := 0; !p.atEnd() && (p.tok.kind != '}' || depth > 0); {
		kind := p.tok.kind
		if p.advance(); kind == '{' {
			depth++
		} else if kind == '}' {
			depth--
		}
		if depth == 0 && (kind == ';' || kind == '}') && !p.tok.isWord("else") {
			break
		}
	}
	p.isLost = p.atEnd()
}

// skipDeclaration passes on to the next line that starts with a type at its left edge, or the next file.
func (p *parser) skipDeclaration(start diag.Pos) {
	for !p.atEnd() && (p.tok.pos == start || p.tok.pos.Col > 1 || !p.startsDeclaration()) {
		p.advance()
	}
	p.isLost = false
}

func (p *parser) ident() *ast.Ident {
	if len(p.idents) == 0 {
		p.idents = make([]ast.Ident, 256)
	}
	id := &p.idents[0]
	p.idents = p.idents[1:]
	id.At = p.tok.pos
	if p.tok.kind != tName || p.isLost {
		p.expected("a name")
		return id
	}
	id.Name = p.tok.text
	p.advance()
	return id
}
