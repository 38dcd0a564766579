package lsp

import (
	"path/filepath"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// program is one run of the front end.
type program struct {
	start
	quakec.Unit
	dir      string
	messages diag.List
	files    map[string]*file // by keyOf
	mentions []mention        // nil until they are needed

	// These are set in a sketch.
	whole   *program
	omitted map[string]string
}

func (p *program) pathOf(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(p.dir, name)
}

func (p *program) fileOf(pos diag.Pos) *file {
	if !pos.IsValid() {
		return nil
	}
	return p.files[keyOf(p.pathOf(pos.File.Name))]
}

// file turns the compiler's columns, which count bytes, into the editor's, which count UTF-16 units.
type file struct {
	*ast.File
	path     string
	lines    []string
	skeleton string // see findSkeletons
}

// line takes a number from 1.
func (f *file) line(n int32) string {
	if f.lines == nil {
		f.lines = strings.Split(f.Text, "\n")
	}
	if n < 1 || int(n) > len(f.lines) {
		return ""
	}
	return strings.TrimSuffix(f.lines[n-1], "\r")
}

// cut splits a line at a position in it.
func (f *file) cut(pos diag.Pos) (before, after string) {
	line := f.line(pos.Line)
	at := min(max(int(pos.Col)-1, 0), len(line))
	return line[:at], line[at:]
}

func (f *file) from(pos diag.Pos) string {
	_, after := f.cut(pos)
	return after
}

func units(text string) (n protocol.UInteger) {
	for _, r := range text {
		n += protocol.UInteger(utf16.RuneLen(r))
	}
	return n
}

// span returns the range of some bytes on one line.
func (f *file) span(pos diag.Pos, length int) protocol.Range {
	before, after := f.cut(pos)
	start := protocol.Position{Line: protocol.UInteger(max(pos.Line-1, 0)), Character: units(before)}
	return protocol.Range{Start: start, End: protocol.Position{Line: start.Line, Character: start.Character + units(after[:min(length, len(after))])}}
}

func (f *file) pos(at protocol.Position) diag.Pos {
	pos := diag.Pos{File: f.File.File, Line: int32(min(at.Line, 1<<30)) + 1}
	line, left := f.line(pos.Line), int64(at.Character)
	for i, r := range line {
		if left <= 0 {
			line = line[:i]
			break
		}
		left -= int64(utf16.RuneLen(r))
	}
	pos.Col = int32(len(line)) + 1
	return pos
}

func isNameRune(r rune) bool {
	return r == '_' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

// wordAt returns the name that text starts with, and lastWord the one that it ends with.
func wordAt(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(strings.TrimPrefix(text, "$"), isNameRune))]
}

func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, isNameRune)):] }

// symbol is what a name stands for. One of the three is set.
type symbol struct {
	object *ast.Object
	macro  *ast.Macro
	frame  *ast.Frame
}

// mention is a name in the source.
type mention struct {
	symbol
	pos        diag.Pos
	name       string // as far as it is the symbol's: without the _x of a vector's part
	length     int
	isDeclared bool
	isAssigned bool
	inMacro    bool // pos is where the macro is used, and the name is not there
}

// definition returns where the symbol is defined, or else first declared.
func (s symbol) definition() diag.Pos {
	switch {
	case s.macro != nil:
		return s.macro.Pos
	case s.frame != nil:
		return s.frame.Pos
	case s.object.Spec != nil && s.object.Spec.Name != nil && s.object.Spec.Name.Object == s.object:
		return s.object.Spec.Name.At
	}
	return s.object.Pos
}

func (p *program) allMentions() []mention {
	if p.mentions != nil {
		return p.mentions
	}
	p.mentions = []mention{}
	files := map[*diag.File]*file{}
	for _, f := range p.files {
		files[f.File.File] = f
	}
	add := func(m mention, written string) {
		if f := files[m.pos.File]; f != nil {
			m.length, m.inMacro = len(written), wordAt(f.from(m.pos)) != written
			p.mentions = append(p.mentions, m)
		}
	}
	for _, macro := range p.Syntax.Macros {
		add(mention{symbol: symbol{macro: macro}, pos: macro.Pos, name: macro.Name, isDeclared: true}, macro.Name)
		for _, use := range macro.Uses {
			add(mention{symbol: symbol{macro: macro}, pos: use, name: macro.Name}, macro.Name)
		}
	}
	for _, frame := range p.Syntax.Frames {
		add(mention{symbol: symbol{frame: frame}, pos: frame.Pos, name: frame.Name, isDeclared: true}, frame.Name)
	}
	declared, assigned := map[*ast.Ident]bool{}, map[ast.Expr]bool{}
	for _, decl := range p.Syntax.Decls {
		ast.Walk(decl, func(n ast.Node) bool {
			for _, spec := range specsOf(n) {
				declared[spec.Name] = true
			}
			switch n := n.(type) {
			case *ast.Assign:
				if field, ok := n.X.(*ast.Select); ok {
					assigned[field.Field] = true
				}
				assigned[n.X] = true
			case *ast.Number:
				if n.Frame != nil && n.Frame.Pos.IsValid() {
					pos := n.At
					pos.Col++ // past the $
					add(mention{symbol: symbol{frame: n.Frame}, pos: pos, name: n.Frame.Name}, strings.TrimPrefix(n.Text, "$"))
				}
			case *ast.Ident:
				if m := (mention{symbol: symbol{object: n.Object}, pos: n.At, name: n.Name, isDeclared: declared[n], isAssigned: assigned[n]}); n.Object != nil {
					if n.Part > 0 {
						m.name = n.Name[:len(n.Name)-len("_x")]
					}
					add(m, n.Name)
				}
			}
			return true
		})
	}
	return p.mentions
}

func specsOf(n ast.Node) []*ast.Spec {
	switch n := n.(type) {
	case *ast.VarDecl:
		return n.Specs
	case *ast.TypeDecl:
		return []*ast.Spec{n.Spec}
	case *ast.EnumDecl:
		return append([]*ast.Spec{{Name: n.Name}}, n.Values...)
	}
	return nil
}

// mentionAt returns the name that a position is in or just after.
func (p *program) mentionAt(pos diag.Pos) (mention, bool) {
	for _, m := range p.allMentions() {
		first := m.pos.Col
		if m.frame != nil && !m.isDeclared {
			first--
		}
		if !m.inMacro && m.pos.File == pos.File && m.pos.Line == pos.Line && first <= pos.Col && int(pos.Col-m.pos.Col) <= m.length {
			return m, true
		}
	}
	return mention{}, false
}

// cursor is a place in a file, as one program sees it.
type cursor struct {
	*program
	file *file
	pos  diag.Pos
}

func (w *workspace) cursors(path string, at protocol.Position) (cursors []cursor) {
	if path == "" {
		return nil
	}
	for _, p := range w.programsOf(path) {
		if p.isOmitted(p.files[keyOf(path)]) {
			w.finish()
			p = w.programs[p.start]
		}
		if f := p.files[keyOf(path)]; f != nil {
			cursors = append(cursors, cursor{p, f, f.pos(at)})
		}
	}
	return cursors
}

// find returns the name at a place, in the first program that has one there.
func (w *workspace) find(p protocol.TextDocumentPositionParams) (cursor, mention, bool) {
	for _, c := range w.cursors(pathOf(p.TextDocument.URI), p.Position) {
		if m, ok := c.mentionAt(c.pos); ok {
			return c, m, true
		}
	}
	return cursor{}, mention{}, false
}

// use is a mention in one of the programs that share a symbol.
type use struct {
	mention
	program *program
	file    *file
}

// uses returns every mention of a symbol. A file may be in both the server's program
// and the client's, and then a name in it is the same thing to whoever reads them.
func (w *workspace) uses(first *program, of symbol) (uses []use) {
	type subject struct {
		*program
		symbol
	}
	queue, seen := []subject{{first, of}}, map[subject]bool{{first, of}: true}
	for ; len(queue) > 0; queue = queue[1:] {
		p, visited := queue[0].program, map[*file]bool{}
		for _, m := range p.allMentions() {
			if m.symbol != queue[0].symbol {
				continue
			}
			f := p.fileOf(m.pos)
			if uses = append(uses, use{m, p, f}); m.inMacro || visited[f] {
				continue
			}
			visited[f] = true
			for _, c := range w.cursors(f.path, f.span(m.pos, 0).Start) {
				if other, ok := c.mentionAt(c.pos); ok && !seen[subject{c.program, other.symbol}] {
					queue, seen[subject{c.program, other.symbol}] = append(queue, subject{c.program, other.symbol}), true
				}
			}
		}
	}
	return uses
}
