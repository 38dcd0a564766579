package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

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
