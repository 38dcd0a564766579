package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

func (w *workspace) renamable(p protocol.TextDocumentPositionParams) (cursor, mention, error) {
	c, m, ok := w.find(p)
	switch o := m.object; {
	case !ok:
		return c, m, errors.New("there is no name here that the program declares")
	case c.fileOf(m.definition()) == nil:
		return c, m, fmt.Errorf("%s is not declared in a file", m.name)
	case o == nil:
	case o.IsSystem || strings.HasPrefix(o.Name, "end_sys_"):
		return c, m, fmt.Errorf("%s is shared with the engine, which would refuse the program", o.Name)
	case strings.HasPrefix(o.Name, "autocvar_"):
		return c, m, fmt.Errorf("%s names a cvar", o.Name)
	case o.Spec != nil && literal(o.Spec.Builtin) == "0" && o.Spec.BuiltinName == "":
		return c, m, fmt.Errorf("the engine finds the builtin %s by its name", o.Name)
	}
	return c, m, nil
}

func (w *workspace) prepareRename(p protocol.TextDocumentPositionParams) (*protocol.Range, error) {
	c, m, err := w.renamable(p)
	if err != nil {
		return nil, err
	}
	return new(c.file.span(m.pos, len(m.name))), nil
}

// spot is where a name starts in a file.
type spot struct{ line, col int32 }

// change is the renaming of one file.
type change struct {
	file  *file
	spots map[spot]bool
}

func (w *workspace) rename(p protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	w.forget() // edits must fit the files as they are now
	c, m, err := w.renamable(p.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	name := p.NewName
	if m.frame != nil {
		name = strings.TrimPrefix(name, "$")
	}
	if name == "" || strings.TrimFunc(name, isNameRune) != "" || m.frame == nil && (name[0] <= '9' || slices.Contains(strings.Fields(keywords), name)) {
		return nil, fmt.Errorf("%q cannot be a name", p.NewName)
	}

	changes, programs, inMacros := map[string]change{}, map[*program]bool{}, map[*program]bool{}
	note := func(f *file, at spot) {
		if changes[keyOf(f.path)].spots == nil {
			changes[keyOf(f.path)] = change{f, map[spot]bool{}}
		}
		changes[keyOf(f.path)].spots[at] = true
	}
	for _, u := range w.uses(c.program, m.symbol) {
		if programs[u.program] = true; u.inMacro {
			inMacros[u.program] = true
		} else {
			note(u.file, spot{u.pos.Line, u.pos.Col})
		}
	}
	for program := range inMacros {
		program.findInMacros(m.name, note)
	}

	edit, trial := &protocol.WorkspaceEdit{Changes: map[protocol.DocumentUri][]protocol.TextEdit{}}, map[string]string{}
	for key, ch := range changes {
		trial[key], edit.Changes[w.uriOf(ch.file.path)] = ch.apply(len(m.name), name)
	}
	for before := range programs {
		if err := sameMeaning(before, w.compile(context.Background(), before.start, trial)); err != nil {
			return nil, fmt.Errorf("%s cannot be renamed to %s: %w", m.name, name, err)
		}
	}
	return edit, nil
}

// findInMacros notes a name in the bodies of macros, where the tree has no positions. sameMeaning catches a wrong guess.
func (p *program) findInMacros(name string, note func(*file, spot)) {
	pattern := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|\b(` + regexp.QuoteMeta(name) + `)(?:_[xyz])?\b`)
	for _, macro := range p.Syntax.Macros {
		f := p.fileOf(macro.Pos)
		if f == nil || macro.Uses == nil {
			continue
		}
		for i, line := range f.macroLines(macro) {
			for _, match := range pattern.FindAllStringSubmatchIndex(line, -1) {
				if match[2] >= 0 {
					note(f, spot{macro.Pos.Line + int32(i), int32(match[2]) + 1})
				}
			}
		}
	}
}

// apply returns the file's new text, and the edits that make it.
func (ch change) apply(oldLength int, name string) (text string, edits []protocol.TextEdit) {
	spots := slices.SortedFunc(maps.Keys(ch.spots), func(a, b spot) int {
		return diag.Pos{Line: a.line, Col: a.col}.Compare(diag.Pos{Line: b.line, Col: b.col})
	})
	lines := strings.Split(ch.file.Text, "\n")
	for _, at := range slices.Backward(spots) {
		line := &lines[at.line-1]
		*line = (*line)[:at.col-1] + name + (*line)[int(at.col)-1+oldLength:]
	}
	for _, at := range spots {
		edits = append(edits, protocol.TextEdit{Range: ch.file.span(diag.Pos{Line: at.line, Col: at.col}, oldLength), NewText: name})
	}
	return strings.Join(lines, "\n"), edits
}

// sameMeaning checks that each name stands for what it did. Objects are numbered in the order of the source, which a renaming keeps.
func sameMeaning(before, after *program) error {
	if after.messages.Count(diag.Error) > before.messages.Count(diag.Error) {
		for _, m := range after.messages.Messages {
			if m.Severity == diag.Error && !slices.ContainsFunc(before.messages.Messages, func(old diag.Message) bool { return old.Text == m.Text }) {
				return m
			}
		}
	}
	was, is := before.allMentions(), after.allMentions()
	for i := range max(len(was), len(is)) {
		if i == len(was) || i == len(is) {
			return errors.New("a macro would expand differently")
		}
		a, b := was[i].symbol, is[i].symbol
		if (a.object == nil) != (b.object == nil) || a.object != nil && a.object.ID != b.object.ID ||
			(a.frame == nil) != (b.frame == nil) || a.frame != nil && a.frame.Value != b.frame.Value {
			return fmt.Errorf("at %s, %s would mean something else", is[i].pos, is[i].name)
		}
	}
	return nil
}
