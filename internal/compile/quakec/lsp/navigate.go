package lsp

import (
	"path"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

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
