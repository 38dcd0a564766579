package lsp

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// maxListed is the most completions, or symbols of the workspace, in one answer.
const maxListed = 500

func (w *workspace) location(f *file, pos diag.Pos) protocol.Location {
	return protocol.Location{URI: w.uriOf(f.path), Range: f.span(pos, len(wordAt(f.from(pos))))}
}

func (w *workspace) definition(p protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	if c, m, ok := w.find(p); ok {
		if f := c.fileOf(m.definition()); f != nil {
			return []protocol.Location{w.location(f, m.definition())}, nil
		}
	}
	// In a progs.src or an #include, a name leads to its file.
	inName := func(r rune) bool { return !strings.ContainsRune(" \t\"<>", r) }
	for _, c := range w.cursors(pathOf(p.TextDocument.URI), p.Position) {
		before, after := c.file.cut(c.pos)
		name := before[len(strings.TrimRightFunc(before, inName)):] + after[:len(after)-len(strings.TrimLeftFunc(after, inName))]
		name = strings.ReplaceAll(name, `\`, "/")
		for _, f := range c.Syntax.Files {
			if strings.EqualFold(f.Name, path.Join(path.Dir(c.file.Name), name)) || strings.EqualFold(f.Name, path.Clean(name)) {
				return []protocol.Location{{URI: w.uriOf(c.pathOf(f.Name))}}, nil
			}
		}
	}
	return nil, nil
}

func (w *workspace) references(p protocol.ReferenceParams) (locations []protocol.Location, _ error) {
	w.finish()
	c, m, ok := w.find(p.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	seen := map[protocol.Location]bool{}
	for _, u := range w.uses(c.program, m.symbol) {
		if at := w.location(u.file, u.pos); !seen[at] && (p.Context.IncludeDeclaration || !u.isDeclared) {
			locations, seen[at] = append(locations, at), true
		}
	}
	return locations, nil
}

func (w *workspace) highlights(p protocol.TextDocumentPositionParams) (highlights []protocol.DocumentHighlight, _ error) {
	c, at, ok := w.find(p)
	if !ok {
		return nil, nil
	}
	for _, m := range c.allMentions() {
		if m.symbol == at.symbol && m.pos.File == c.pos.File && !m.inMacro {
			kind := protocol.DocumentHighlightKindRead
			if m.isAssigned {
				kind = protocol.DocumentHighlightKindWrite
			}
			highlights = append(highlights, protocol.DocumentHighlight{Range: c.file.span(m.pos, m.length), Kind: &kind})
		}
	}
	return highlights, nil
}

func (w *workspace) hover(p protocol.TextDocumentPositionParams) (*protocol.Hover, error) {
	c, m, ok := w.find(p)
	if !ok {
		return nil, nil
	}
	// A comment is the author's text and not Markdown, so it goes inside the fence, which is made longer than any in it.
	text := strings.TrimSpace(c.comment(m.symbol) + "\n" + c.declaration(m.symbol))
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return &protocol.Hover{
		Contents: protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: fence + "quakec\n" + text + "\n" + fence},
		Range:    new(c.file.span(m.pos, m.length)),
	}, nil
}

// declaration returns a symbol as QuakeC would declare it, with a constant's value.
func (p *program) declaration(s symbol) string {
	switch o := s.object; {
	case s.frame != nil:
		return fmt.Sprintf("$%s = %d", s.frame.Name, s.frame.Value)
	case s.macro != nil:
		if f := p.fileOf(s.macro.Pos); f != nil {
			return strings.Join(f.macroLines(s.macro), "\n")
		}
		return "#define " + s.macro.Name
	case o.Role == ast.TypeName:
		return "typedef " + o.Type.String() + " " + o.Name
	case o.Role == ast.Constant && o.Spec == nil:
		return fmt.Sprintf("const float %s = %v", o.Name, o.Enum)
	case o.Spec != nil && o.Spec.Builtin != nil:
		return fmt.Sprintf("%s %s = #%s", o.Type, o.Name, literal(o.Spec.Builtin))
	case o.Role == ast.Constant && literal(o.Spec.Init) != "":
		return fmt.Sprintf("const %s %s = %s", o.Type, o.Name, literal(o.Spec.Init))
	case o.IsLocal:
		return fmt.Sprintf("local %s %s", o.Type, o.Name)
	}
	return fmt.Sprintf("%s %s", s.object.Type, s.object.Name)
}

// macroLines returns a #define, with the lines that continue it.
func (f *file) macroLines(m *ast.Macro) (lines []string) {
	for n := m.Pos.Line; ; n++ {
		if lines = append(lines, f.line(n)); !strings.HasSuffix(f.line(n), `\`) {
			return lines
		}
	}
}

// literal returns the text of a simple constant, or "".
func literal(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Number:
		return cmp.Or(e.Text, fmt.Sprint(e.Value))
	case *ast.String:
		return fmt.Sprintf("%q", e.Value)
	case *ast.Vector:
		return fmt.Sprintf("'%v %v %v'", e.Value[0], e.Value[1], e.Value[2])
	case *ast.Ident:
		return e.Name
	case *ast.Unary:
		if x := literal(e.X); x != "" {
			return e.Op.String() + x
		}
	}
	return ""
}

// comment returns the comment at the end of a declaration's line, or else those just above it.
func (p *program) comment(s symbol) string {
	pos := s.definition()
	f := p.fileOf(pos)
	if f == nil || s.frame != nil {
		return ""
	}
	next, _ := slices.BinarySearchFunc(f.Comments, pos, func(c ast.Comment, pos diag.Pos) int { return c.Pos.Compare(pos) })
	if next < len(f.Comments) && f.Comments[next].Pos.Line == pos.Line {
		return strings.TrimSpace(f.Comments[next].Text)
	}
	text, top := "", pos.Line
	for _, c := range slices.Backward(f.Comments[:next]) {
		if before, _ := f.cut(c.Pos); c.EndLine != top-1 || strings.TrimSpace(before) != "" || s.object != nil && s.object.IsLocal {
			break
		}
		text, top = strings.TrimSpace(c.Text)+"\n"+text, c.Pos.Line
	}
	return strings.ReplaceAll(strings.TrimSpace(text), "\r", "")
}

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
