package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

const keywords = "break case const continue default do else entity enum enumflags float for goto if local return static string struct switch typedef var vector void while"

// locals returns those of the function that the cursor is in, as far as they have been declared, the latest first.
func (c cursor) locals() (locals []*ast.Object) {
	var current ast.Decl // while it is being typed, a body may have no end to go by
	for _, decl := range c.Syntax.Decls {
		if decl != nil && decl.Pos().File == c.pos.File && decl.Pos().Compare(c.pos) <= 0 {
			current = decl
		}
	}
	inBody := slices.ContainsFunc(specsOf(current), func(s *ast.Spec) bool {
		return s != nil && s.Body != nil && (s.Body.End.File != c.pos.File || c.pos.Compare(s.Body.End) <= 0)
	})
	ast.Walk(current, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && id.Object != nil && id.Object.IsLocal && id.Object.Pos == id.At && id.At.Compare(c.pos) < 0 {
			locals = append(locals, id.Object)
		}
		return inBody
	})
	slices.Reverse(locals)
	return locals
}

// lookUp returns what a name would mean at the cursor, or nil.
func (c cursor) lookUp(name string) *ast.Object {
	for _, o := range c.locals() {
		if o.Name == name {
			return o
		}
	}
	for own, s := range c.globals {
		if own == name && s.object != nil && c.sees(s) {
			return s.object
		}
	}
	return nil
}

func (c cursor) sees(s symbol) bool {
	return s.object == nil || s.object.Modifiers&ast.Static == 0 || s.object.Pos.File == c.pos.File
}

// typeBefore returns the type of a chain such as a.b[i].c that text ends with, or nil. The tree has none while it is half typed.
func (c cursor) typeBefore(text string) *ast.Type {
	if strings.HasSuffix(text, "]") {
		if t := c.typeBefore(text[:max(strings.LastIndexByte(text, '['), 0)]); t != nil {
			return t.Elem
		}
		return nil
	}
	name := lastWord(text)
	if rest, ok := strings.CutSuffix(strings.TrimSuffix(text, name), "."); ok {
		if t := c.typeBefore(rest); t != nil && t.Kind == ast.StructKind {
			if i := slices.IndexFunc(t.Members, func(m *ast.Object) bool { return m.Name == name }); i >= 0 {
				return t.Members[i].Type
			}
		}
	}
	if o := c.lookUp(name); o != nil && o.Type.Kind == ast.FieldKind {
		return o.Type.Elem
	} else if o != nil {
		return o.Type
	}
	return nil
}

// maxChain bounds the text that typeBefore reads.
const maxChain = 200

func (c cursor) inComment() bool {
	return slices.ContainsFunc(c.file.Comments, func(comment ast.Comment) bool {
		end := len(comment.Text) - strings.LastIndexByte(comment.Text, '\n')
		if comment.EndLine == comment.Pos.Line {
			end += int(comment.Pos.Col) - 1
		}
		return comment.Pos.Compare(c.pos) < 0 &&
			(c.pos.Line < comment.EndLine || c.pos.Line == comment.EndLine && (int(c.pos.Col) < end || strings.HasPrefix(comment.Text, "//")))
	})
}

func (w *workspace) completion(p protocol.TextDocumentPositionParams) (list protocol.CompletionList, _ error) {
	list.Items = []protocol.CompletionItem{}
	cursors := w.cursors(pathOf(p.TextDocument.URI), p.Position)
	if cursors == nil {
		return list, nil
	}
	c := cursors[0]
	before, _ := c.file.cut(c.pos)
	if strings.Count(strings.ReplaceAll(before, `\"`, ""), `"`)%2 == 1 || c.inComment() {
		return list, nil
	}
	typed, seen := lastWord(before), map[string]bool{}
	before = strings.TrimSuffix(before, typed)
	offer := func(name string, kind protocol.CompletionItemKind, detail func() string) {
		if seen[name] || !strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) {
			return
		}
		if seen[name], list.IsIncomplete = true, len(list.Items) == maxListed; !list.IsIncomplete {
			list.Items = append(list.Items, protocol.CompletionItem{Label: name, Kind: &kind, Detail: new(detail())})
		}
	}
	offerSymbol := func(name string, s symbol) {
		_, kind := s.kinds()
		offer(name, kind, func() string { return c.declaration(s) })
	}
	chain, afterDot := strings.CutSuffix(before, ".")
	if afterDot && strings.TrimSpace(chain) == "" { // a field is being declared
		afterDot = false
	}
	switch t := c.typeBefore(chain[max(len(chain)-maxChain, 0):]); {
	case strings.HasSuffix(before, "$"):
		for _, frame := range c.Syntax.Frames {
			if frame.Pos.File == c.pos.File {
				offerSymbol(frame.Name, symbol{frame: frame})
			}
		}
	case afterDot && strings.Trim(lastWord(chain), "0123456789") == "" && lastWord(chain) != "": // a fraction
	case afterDot && t != nil && t.Kind == ast.StructKind:
		for _, m := range t.Members {
			offerSymbol(m.Name, symbol{object: m})
		}
	case afterDot && t != nil && t.Kind == ast.VectorKind:
		for _, part := range []string{"x", "y", "z"} {
			offer(part, protocol.CompletionItemKindField, func() string { return "float" })
		}
	default:
		for _, o := range c.locals() {
			if !afterDot || o.Type.Kind == ast.FieldKind {
				offerSymbol(o.Name, symbol{object: o})
			}
		}
		for name, s := range c.globals {
			if c.sees(s) && (!afterDot || s.object != nil && s.object.Role == ast.Field) {
				offerSymbol(name, s)
			}
		}
		for word := range strings.FieldsSeq(keywords) {
			if !afterDot {
				offer(word, protocol.CompletionItemKindKeyword, func() string { return "" })
			}
		}
	}
	return list, nil
}

// openCall returns the text before the bracket of the call that the cursor is in, and the number of the argument.
func (c cursor) openCall() (callee string, argument int) {
	const mostLines = 10
	text, _ := c.file.cut(c.pos)
	for n := c.pos.Line - 1; n > c.pos.Line-mostLines && n > 0; n-- {
		line, _, _ := strings.Cut(c.file.line(n), "//")
		text = line + "\n" + text
	}
	type bracket struct{ at, commas int }
	var open []bracket
	for i, quoted := 0, false; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\\':
			i++
		case b == '"' || b == '\n':
			quoted = b == '"' && !quoted
		case quoted:
		case b == '(' || b == '[':
			open = append(open, bracket{at: i})
		case b == ';' || b == '{' || b == '}':
			open = nil
		case len(open) == 0:
		case b == ')' || b == ']':
			open = open[:len(open)-1]
		case b == ',':
			open[len(open)-1].commas++
		}
	}
	for _, b := range slices.Backward(open) {
		if callee = strings.TrimSpace(text[:b.at]); text[b.at] == '(' && lastWord(callee) != "" {
			return callee[max(len(callee)-maxChain, 0):], b.commas
		}
	}
	return "", 0
}

func (w *workspace) signatureHelp(p protocol.TextDocumentPositionParams) (*protocol.SignatureHelp, error) {
	for _, c := range w.cursors(pathOf(p.TextDocument.URI), p.Position) {
		callee, argument := c.openCall()
		t := c.typeBefore(callee)
		if t == nil || t.Kind != ast.FuncKind {
			continue
		}
		signature := protocol.SignatureInformation{Label: t.String() + " " + lastWord(callee)}
		for _, m := range t.Members {
			signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{Label: strings.TrimSpace(m.Type.String() + " " + m.Name)})
		}
		return &protocol.SignatureHelp{
			Signatures: []protocol.SignatureInformation{signature}, ActiveSignature: new(protocol.UInteger), ActiveParameter: new(protocol.UInteger(argument)),
		}, nil
	}
	return nil, nil
}
