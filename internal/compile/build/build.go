// Package build takes game logic in either language from source files to a
// progs.dat and its source map on disk. It is what "qcmod build" does.
package build

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
)

const defaultOutput = "progs.dat"

// Options adjust a build.
type Options struct {
	// Output is the file for the program, in place of what its source asks for.
	// Further programs, such as a csprogs.dat, then go beside it.
	Output  string
	Defines []string // QuakeC macros, each NAME or NAME=TEXT
}

// Program is one compiled file, not yet written.
type Program struct {
	*emit.Output
	Path string
	// Sources is the path of every QuakeC file that was read. The map lacks those that have only macros or comments.
	Sources []string
}

// Compile returns the program, and after it those that #pragma sourcefile asks
// for. It writes nothing. If it adds an error to messages it returns none.
func (s Source) Compile(options Options, messages *diag.List) []Program {
	if s.File == "" {
		if len(options.Defines) > 0 {
			messages.Errorf(diag.Pos{}, "macros are for QuakeC, and %s is a Go package", s.Dir)
			return nil
		}
		return s.finish(nil, golang.Compile(s.Dir, messages), nil, cmp.Or(options.Output, filepath.Join(s.Dir, defaultOutput)), messages)
	}
	var programs []Program
	queue, seen := []string{s.File}, map[string]bool{strings.ToLower(s.File): true}
	for i := 0; i < len(queue); i++ {
		unit := quakec.Compile(parser.Dir(s.Dir), queue[i], options.Defines, messages)
		asked := cmp.Or(unit.Syntax.Output, defaultOutput)
		output := filepath.Join(s.Dir, path.Dir(queue[i]), asked)
		switch {
		case options.Output != "" && i == 0:
			output = options.Output
		case unit.IR != nil && !strings.EqualFold(path.Ext(asked), ".dat"):
			// Or a progs.src that forgot its first line would have a source file overwritten.
			messages.Errorf(diag.Pos{File: unit.Syntax.Files[0].File, Line: 1, Col: 1}, "the output is given as %s, which is not a .dat file", asked)
		case options.Output != "":
			output = filepath.Join(filepath.Dir(options.Output), path.Base(asked))
		}
		programs = s.finish(programs, unit.IR, s.paths(unit.Syntax.Files), output, messages)
		for _, module := range unit.Syntax.Modules {
			if key := strings.ToLower(path.Clean(module)); !seen[key] {
				queue, seen[key] = append(queue, module), true
			}
		}
	}
	if messages.Count(diag.Error) > 0 {
		return nil
	}
	return programs
}

// finish emits p, if there is one, and appends it to programs.
func (s Source) finish(programs []Program, p *ir.Program, sources []string, output string, messages *diag.List) []Program {
	if p == nil {
		return programs
	}
	for _, earlier := range programs {
		if earlier.Path == output {
			messages.Errorf(diag.Pos{}, "two programs would both be written to %s", output)
		}
	}
	out, err := emit.Emit(p, emit.Options{})
	if err != nil {
		messages.AddError(err)
		return programs
	}
	out.Map.Root = relative(filepath.Dir(output), s.Dir)
	out.Map.StampFiles(func(file string) ([]byte, error) { return inputfile.Read(out.Map.Path(filepath.Dir(output), file)) })
	return append(programs, Program{out, output, sources})
}

// relative returns the way from one folder to another or, where there is none, the other's whole path.
func relative(from, to string) string {
	from, _ = filepath.Abs(from) // with no working folder, the build has failed before now
	to, _ = filepath.Abs(to)
	if way, err := filepath.Rel(from, to); err == nil {
		to = way
	}
	return filepath.ToSlash(to)
}

// Write puts the program and its map in place, each whole or not at all.
func (p Program) Write() error {
	if info, err := os.Stat(p.Path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("writing %s: it is not a plain file; name the file to write, such as %s", p.Path, filepath.Join(p.Path, defaultOutput))
	}
	if err := os.MkdirAll(filepath.Dir(p.Path), 0o755); err != nil {
		return err
	}
	// The map goes first, so that whatever watches for the program finds both.
	if err := atomicfile.Write(p.Path+srcmap.Suffix, p.Map.Encode()); err != nil {
		return err
	}
	return atomicfile.Write(p.Path, p.Data)
}

// Report writes messages with paths that lead from the working folder, errors
// last. It returns an error that counts them, if there are any.
func (s Source) Report(w io.Writer, messages *diag.List, withWarnings bool) error {
	var text strings.Builder
	for _, severity := range []diag.Severity{diag.Warning, diag.Error} {
		for _, m := range messages.Messages {
			if m.Severity != severity || severity == diag.Warning && !withWarnings {
				continue
			}
			if name := m.Pos.FileName(); name != "" {
				m.Pos.File = &diag.File{Name: s.path(name)}
			}
			text.WriteString(m.Error() + "\n")
		}
	}
	if _, err := io.WriteString(w, text.String()); err != nil {
		return err
	}
	switch n := messages.Count(diag.Error); n {
	case 0:
		return nil
	case 1:
		return errors.New("1 error; nothing was written")
	default:
		return fmt.Errorf("%d errors; nothing was written", n)
	}
}

// Programs is Compile for those who want text. Its error is the compiler's errors, a line to each.
func (s Source) Programs(options Options) (programs []Program, warnings string, err error) {
	var messages diag.List
	var report strings.Builder
	programs = s.Compile(options, &messages)
	if s.Report(&report, &messages, programs != nil) != nil {
		return nil, "", errors.New(strings.TrimSpace(report.String()))
	}
	return programs, report.String(), nil
}

// Run is the whole of a build. It says on out what it wrote, and on log what it found.
func Run(target string, options Options, withWarnings bool, out, log io.Writer) error {
	source, err := findNamed(target)
	if err != nil {
		return err
	}
	if ext := strings.ToLower(filepath.Ext(options.Output)); slices.Contains([]string{".go", ".qc", ".qh", ".src"}, ext) {
		return fmt.Errorf("%s: is the name of a source file; name the program to write, such as %s", options.Output, defaultOutput)
	}
	var messages diag.List
	programs := source.Compile(options, &messages)
	if err := source.Report(log, &messages, withWarnings); err != nil {
		return err
	}
	for _, p := range programs {
		if err := p.Write(); err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s: %d functions, %d statements, %d globals, %d bytes\n",
			p.Path, len(p.Progs.Functions)-1, len(p.Progs.Statements)-1, len(p.Progs.Globals), len(p.Data)); err != nil {
			return err
		}
	}
	return nil
}
