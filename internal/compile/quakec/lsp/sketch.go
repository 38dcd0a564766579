package lsp

import (
	"context"
	"maps"
	"regexp"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// settleTime is the pause in typing after which the whole program is compiled.
const settleTime = 150 * time.Millisecond

// sketch compiles a program with the bodies of its functions left out, but for those in files that
// have been edited since the whole was compiled. Bodies are five sixths of the work, and
// little that is said about one file depends on those of another.
func (w *workspace) sketch(whole *program) *program {
	whole.findSkeletons()
	skeletons := map[string]string{}
	for key, f := range whole.files {
		if doc := w.documents[key]; doc == nil || doc.text == f.Text {
			skeletons[key] = f.skeleton
		}
	}
	p := w.compile(context.Background(), whole.start, skeletons)
	p.whole, p.omitted = whole, skeletons
	return p
}

// directive finds what would affect the text after a body too.
var directive = regexp.MustCompile(`(?m)^\s*(#\s*[a-z]|\$frame|\$flush)`)

// findSkeletons gives each file a text with its bodies empty, and all else on the line and column where it was.
func (p *program) findSkeletons() {
	bodies := map[*diag.File][]*ast.Block{}
	for _, decl := range p.Syntax.Decls {
		for _, spec := range specsOf(decl) {
			if spec != nil && spec.Body != nil && spec.Body.Pos().File == spec.Body.End.File {
				bodies[spec.Body.End.File] = append(bodies[spec.Body.End.File], spec.Body)
			}
		}
	}
	for _, f := range p.files {
		if f.skeleton == "" {
			f.skeleton = hollow(f.Text, bodies[f.File.File])
		}
	}
}

func hollow(text string, bodies []*ast.Block) string {
	starts := []int{0, 0} // of each line, from 1
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	var out strings.Builder
	done := 0
	for _, body := range bodies {
		first, last := body.Pos(), body.End
		if first.Line < 1 || last.Line <= first.Line || int(last.Line) >= len(starts) {
			continue
		}
		open, end := starts[first.Line]+int(first.Col)-1, starts[last.Line]+int(last.Col)-1
		if open < done || open >= end || end >= len(text) || text[open] != '{' || text[end] != '}' { // as when a macro made it
			continue
		}
		if inside := text[open:end]; !strings.ContainsAny(inside, "#$") || !directive.MatchString(inside) {
			out.WriteString(text[done:open+1] + strings.Repeat("\n", int(last.Line-first.Line)) + strings.Repeat(" ", int(last.Col)-1))
			done = end
		}
	}
	return out.String() + text[done:]
}

// isOmitted reports whether a sketch lacks the bodies of a file.
func (p *program) isOmitted(f *file) bool {
	if f == nil {
		return false
	}
	_, omitted := p.omitted[keyOf(f.path)]
	return omitted
}

// finish replaces the sketches with whole programs, now.
func (w *workspace) finish() {
	clear(w.wholes) // so that none is made for what is not compiled yet
	for from, p := range w.programs {
		if p.whole != nil {
			p = w.compile(context.Background(), from, nil)
		}
		w.adopt(p)
	}
}

func (w *workspace) adopt(whole *program) {
	w.programs[whole.start], w.wholes[whole.start], w.hasNews = whole, whole, true
}

// finishLater compiles the whole of each sketch in the background, unless it is stopped first.
func (w *workspace) finishLater() (wholes <-chan []*program, stop func()) {
	var starts []start
	for from, p := range w.programs {
		if p.whole != nil {
			starts = append(starts, from)
		}
	}
	if starts == nil {
		return nil, func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	results, snapshot := make(chan []*program, 1), &workspace{defines: w.defines, documents: maps.Clone(w.documents)}
	timer := time.AfterFunc(settleTime, func() {
		var programs []*program
		for _, from := range starts {
			p := snapshot.compile(ctx, from, nil)
			p.findSkeletons()
			programs = append(programs, p)
		}
		results <- programs
	})
	return results, func() {
		timer.Stop()
		cancel()
	}
}
