package parser

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// preprocessor gives the tokens of a whole program: it follows the list of
// files, obeys directives, and expands macros and frame names.
type preprocessor struct {
	source   Source
	program  *ast.Program
	messages *diag.List
	settings ast.Settings

	inputs    []*input // the files being read, innermost last
	files     map[string]*ast.File
	once      map[*ast.File]bool
	bytesRead int
	last      diag.Pos // the end of the last file
	isStopped bool     // a limit was passed, and the rest is not read

	macros     map[string]*macro
	expansions []expansion
	macroDepth int
	expanded   int // tokens that macros have made
	frames     frames
}

type input struct {
	scanner
	isListing   bool // its words are the names of files
	wantsOutput bool // and the first may be the output's
	conditions  []condition
}

// condition is an #if that has not yet met its #endif.
type condition struct {
	pos               diag.Pos
	wasTaken, hadElse bool
}

func (p *preprocessor) input() *input { return p.inputs[len(p.inputs)-1] }

// stop ends the reading, at a limit.
func (p *preprocessor) stop(pos diag.Pos, format string, args ...any) {
	if !p.isStopped {
		p.messages.Errorf(pos, format, args...)
	}
	p.isStopped = true
}

// start opens a progs.src, which is a list of files after the name of the
// output. One that starts with a directive is source, unless such a list follows.
func (p *preprocessor) start(name string) {
	if p.include(diag.Pos{}, name); len(p.inputs) == 0 {
		return
	}
	in := p.input()
	ahead := newScanner(&ast.File{File: in.file.File, Text: in.text}, &diag.List{})
	hasDirective := false
	for ahead.skipSpace(false); ahead.at(0) == '#' && !strings.HasPrefix(ahead.restOfLine(), "#includelist"); ahead.skipSpace(false) {
		hasDirective = true
		ahead.skipLine()
	}
	first, _ := ahead.word(false)
	isSource := strings.EqualFold(path.Ext(name), ".qc") || first == "#includelist" ||
		hasDirective && !strings.EqualFold(path.Ext(first), ".dat")
	in.isListing, in.wantsOutput = !isSource, !isSource
}

// include starts to read a file, named relative to the one that asks for it or else to the progs.src.
func (p *preprocessor) include(pos diag.Pos, name string) {
	name = strings.ReplaceAll(name, `\`, "/")
	nearby := path.Join(path.Dir(pos.FileName()), name)
	if path.IsAbs(name) {
		nearby = name
	}
	file, isRepeat, err := p.load(nearby)
	if errors.Is(err, fs.ErrNotExist) && nearby != path.Clean(name) {
		file, isRepeat, err = p.load(path.Clean(name))
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file")
	}
	if err != nil {
		// Without it, every use of what it declares would be another message.
		p.stop(pos, "cannot read %s: %v", name, err)
		return
	}
	if p.once[file] {
		return
	}
	// A file may come round to itself once, and be stopped by its include guard.
	var cycle []string
	times := 0
	for _, in := range p.inputs {
		if in.file == file {
			times, cycle = times+1, nil
		}
		cycle = append(cycle, in.file.Name)
	}
	p.bytesRead += len(file.Text) + includeCost
	switch {
	case times > 1:
		p.stop(pos, "include cycle: %s includes %s", strings.Join(cycle, " includes "), file.Name)
	case len(p.inputs) > MaxIncludeDepth:
		p.stop(pos, "includes nest more than %d deep", MaxIncludeDepth)
	case p.bytesRead > MaxSourceBytes:
		p.stop(pos, "the source is over the limit of %d MiB", MaxSourceBytes>>20)
	default:
		in := &input{scanner: newScanner(file, p.messages)}
		in.isRepeat = isRepeat
		p.inputs = append(p.inputs, in)
	}
}

// includeCost counts against MaxSourceBytes, so that it also limits the number of includes.
const includeCost = 1024

func (p *preprocessor) load(name string) (file *ast.File, isRepeat bool, err error) {
	if file, ok := p.files[name]; ok {
		return file, true, nil
	}
	trueName, text, err := p.source(name)
	if err == nil {
		text, err = plainText(text)
	}
	if err != nil {
		return nil, false, err
	}
	if file, isRepeat = p.files[trueName]; !isRepeat {
		file = &ast.File{File: &diag.File{Name: trueName}, Text: text}
		p.program.Files = append(p.program.Files, file)
	}
	p.files[name], p.files[trueName] = file, file
	return file, isRepeat, nil
}

// fromFile reads the next token that is not part of a directive.
func (p *preprocessor) fromFile(t *token) {
	for len(p.inputs) > 0 && !p.isStopped {
		in := p.input()
		if in.isListing {
			if in.skipSpace(false); !in.atEnd() && in.at(0) != '#' {
				p.listedFile(in)
				continue
			}
		}
		switch in.scan(t, false); {
		case t.kind == tEOF:
			for _, open := range in.conditions {
				p.messages.Errorf(open.pos, "this #if has no #endif")
			}
			p.inputs, p.last = p.inputs[:len(p.inputs)-1], t.pos
			if len(p.inputs) > 0 && p.input().isListing {
				t.kind = tFileEnd
				return
			}
		case t.kind == '#' && (t.startsLine && !isDigit(in.at(0)) || in.isListing):
			p.directive(in, t.pos)
		case t.kind == tFrame && p.frameDirective(in, t):
		default:
			return
		}
	}
	*t = token{pos: p.last}
}

func (p *preprocessor) listedFile(in *input) {
	name, pos := in.word(false)
	if in.wantsOutput && !strings.EqualFold(path.Ext(name), ".qc") {
		p.setOutput(name)
	} else {
		p.frames.next = 0
		p.include(pos, name)
	}
	in.wantsOutput = false
}

func (p *preprocessor) setOutput(name string) { p.program.Output = strings.ReplaceAll(name, `\`, "/") }

// next reads the next token for the parser.
func (p *preprocessor) next(t *token) {
	for p.unexpanded(t); t.kind == tName && p.expand(t); {
		p.unexpanded(t)
	}
	if t.kind == tFrame {
		t.frame = p.findFrame(t)
	}
	t.settings = p.settings
}
