package lsp

import (
	"cmp"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// maxListed is the most completions, or symbols of the workspace, in one answer.
const maxListed = 500

func (s symbol) kinds() (protocol.SymbolKind, protocol.CompletionItemKind) {
	switch {
	case s.object == nil || s.object.Role == ast.Constant:
		return protocol.SymbolKindConstant, protocol.CompletionItemKindConstant
	case s.object.Role == ast.Function:
		return protocol.SymbolKindFunction, protocol.CompletionItemKindFunction
	case s.object.Role == ast.Field:
		return protocol.SymbolKindField, protocol.CompletionItemKindField
	case s.object.Role == ast.TypeName:
		return protocol.SymbolKindStruct, protocol.CompletionItemKindStruct
	}
	return protocol.SymbolKindVariable, protocol.CompletionItemKindVariable
}

func (w *workspace) documentSymbols(p protocol.DocumentSymbolParams) (symbols []protocol.DocumentSymbol, _ error) {
	cursors := w.cursors(pathOf(p.TextDocument.URI), protocol.Position{})
	if cursors == nil {
		return nil, nil
	}
	c := cursors[0]
	add := func(s symbol, name string, at, first, last diag.Pos) {
		if at.File != c.pos.File || name == "" {
			return
		}
		kind, _ := s.kinds()
		selection := c.file.span(at, len(name))
		whole := selection
		if first.File == at.File && first.Compare(at) < 0 {
			whole.Start = c.file.span(first, 0).Start
		}
		if last.File == at.File && last.Line > at.Line {
			whole.End = c.file.span(last, 1).End
		}
		symbols = append(symbols, protocol.DocumentSymbol{Name: name, Detail: new(c.declaration(s)), Kind: kind, Range: whole, SelectionRange: selection})
	}
	for _, decl := range c.Syntax.Decls {
		for _, spec := range specsOf(decl) {
			if spec == nil || spec.Name == nil || spec.Name.Object == nil {
				continue
			}
			first, last := spec.Name.At, diag.Pos{}
			if spec.Body != nil {
				first, last = decl.Pos(), spec.Body.End
			} else if o := spec.Name.Object; o.Spec != spec && o.Role == ast.Function && o.Spec.Name.At.File == first.File {
				continue // a prototype of what follows
			}
			add(symbol{object: spec.Name.Object}, spec.Name.Name, spec.Name.At, first, last)
		}
	}
	for _, m := range c.Syntax.Macros {
		add(symbol{macro: m}, m.Name, m.Pos, m.Pos, m.Pos)
	}
	slices.SortStableFunc(symbols, func(a, b protocol.DocumentSymbol) int { return cmp.Compare(a.Range.Start.Line, b.Range.Start.Line) })
	return symbols, nil
}

func (w *workspace) workspaceSymbols(params protocol.WorkspaceSymbolParams) (symbols []protocol.SymbolInformation, _ error) {
	query, seen := strings.ToLower(params.Query), map[protocol.Location]bool{}
	for _, p := range w.inUse() {
		for name, s := range p.globals {
			f := p.fileOf(s.definition())
			if f == nil || !strings.Contains(strings.ToLower(name), query) {
				continue
			}
			if at := w.location(f, s.definition()); !seen[at] {
				kind, _ := s.kinds()
				symbols, seen[at] = append(symbols, protocol.SymbolInformation{Name: name, Kind: kind, Location: at}), true
			}
		}
	}
	slices.SortStableFunc(symbols, func(a, b protocol.SymbolInformation) int { return len(a.Name) - len(b.Name) })
	return symbols[:min(len(symbols), maxListed)], nil
}

// globals yields what the program declares outside its functions.
func (p *program) globals(yield func(string, symbol) bool) {
	for i := 0; p.Info != nil && i < len(p.Info.Globals); i++ {
		if o := p.Info.Globals[i]; o.Name != "" && !strings.Contains(o.Name, ".") && !yield(o.Name, symbol{object: o}) {
			return
		}
	}
	for _, m := range p.Syntax.Macros {
		if !yield(m.Name, symbol{macro: m}) {
			return
		}
	}
}
