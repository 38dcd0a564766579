package lsp

import (
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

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
