package qc2go

import (
	"fmt"
	"go/scanner"
	"go/token"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// writer collects lines of Go, and puts a file's comments and blank lines back among them.
type writer struct {
	lines    []string
	file     *diag.File
	comments []ast.Comment // those still to come
	text     []string      // the source's lines
	last     int32         // the source line that the output has reached
}

func newWriter(source *ast.File) *writer {
	return &writer{file: source.File, comments: source.Comments, text: strings.Split(source.Text, "\n")}
}

func (w *writer) bytes() []byte { return []byte(strings.Join(w.lines, "\n") + "\n") }

func (w *writer) line(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

func (w *writer) todo(format string, args ...any) { w.line("// "+Marker+": "+format, args...) }

// reach writes the comments before pos.
func (w *writer) reach(pos diag.Pos) {
	if pos.File != w.file {
		return
	}
	for len(w.comments) > 0 && w.comments[0].Pos.Compare(pos) < 0 {
		c := w.comments[0]
		w.comments = w.comments[1:]
		w.space(c.Pos.Line)
		if w.line("%s", goComment(c.Text)); c.EndLine > c.Pos.Line {
			w.line("") // or gofmt would take it for a doc comment, and reflow a QUAKED block
		}
		w.last = c.EndLine
	}
	w.space(pos.Line)
}

// space writes a blank line if the source has one before that line.
func (w *writer) space(line int32) {
	afterOpening := len(w.lines) > 0 && strings.HasSuffix(w.lines[len(w.lines)-1], "{")
	if line > w.last && line >= 2 && int(line) <= len(w.text) && strings.TrimSpace(w.text[line-2]) == "" && !afterOpening {
		w.line("")
	}
	w.last = max(w.last, line)
}

func (w *writer) flush() { w.reach(diag.Pos{File: w.file, Line: math.MaxInt32}) }

// trail adds to the last line written the // comment that ends a source line.
func (w *writer) trail(pos diag.Pos) {
	if len(w.comments) > 0 && len(w.lines) > 0 && pos.File == w.file {
		if c := w.comments[0]; c.Pos.Line == pos.Line && strings.HasPrefix(c.Text, "//") {
			w.lines[len(w.lines)-1] += " " + goComment(c.Text)
			w.comments = w.comments[1:]
		}
	}
}

// sourceLine returns the line that pos is on, to quote in a comment.
func (w *writer) sourceLine(pos diag.Pos) string {
	if pos.File != w.file || pos.Line < 1 || int(pos.Line) > len(w.text) {
		return pos.String()
	}
	return strings.TrimSpace(goText(w.text[pos.Line-1]))
}

// goText makes UTF-8 of source text, which is otherwise taken as Latin-1.
func goText(text string) string {
	if !utf8.ValidString(text) {
		runes := make([]rune, len(text))
		for i := range runes {
			runes[i] = rune(text[i])
		}
		text = string(runes)
	}
	return strings.NewReplacer("\r", "", "\x00", "", "\ufeff", "").Replace(text)
}

var directiveLike = regexp.MustCompile(`^(//|/\*)(line |go:|quake:|export |extern |\s*\+build)`)

// goComment keeps a comment from being read as an order to Go's tools.
func goComment(text string) string { return directiveLike.ReplaceAllString(goText(text), "$1 - $2") }

// usesSDK reports whether Go source names the package quake, outside comments and strings.
func usesSDK(source []byte) bool {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		switch _, kind, text := s.Scan(); {
		case kind == token.EOF:
			return false
		case kind == token.IDENT && text == "quake":
			return true
		}
	}
}
