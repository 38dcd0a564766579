package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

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
