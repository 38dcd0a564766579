package lsp

import (
	"path/filepath"
	"strings"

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
