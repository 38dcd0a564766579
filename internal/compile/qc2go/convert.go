package qc2go

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
	"github.com/temblor-engine/temblor/internal/inputfile"
)

// Options say where a conversion goes.
type Options struct {
	Dir       string
	Defines   []string // QuakeC macros, each NAME or NAME=TEXT
	Overwrite bool     // replace Go files that differ, which someone may have edited
}

// Convert translates a mod's folder, a .src file or a .qc file, and writes the
// package. It says on out what it wrote, and on log what stopped it.
func Convert(target string, options Options, out, log io.Writer) error {
	source, err := build.Find(target)
	if err != nil {
		return err
	}
	if source.File == "" {
		return fmt.Errorf("%s: holds no progs.src", target)
	}
	if info, err := os.Stat(options.Dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s: is not a folder", options.Dir)
	}
	var messages diag.List
	unit, only := load(&source, options.Defines, &messages)
	if err := source.Report(log, &messages, false); err != nil {
		return err
	}
	files, err := Translate(unit.Syntax, unit.Info, only, packageName(options.Dir))
	if err != nil {
		return err
	}
	markers := 0
	for _, f := range files {
		path := filepath.Join(options.Dir, f.Name)
		if old, err := inputfile.Read(path); !errors.Is(err, fs.ErrNotExist) && !bytes.Equal(old, f.Text) && !options.Overwrite {
			return fmt.Errorf("%s is already there, and differs; choose another folder, or add -force to replace it", path)
		}
		markers += bytes.Count(f.Text, []byte("// "+Marker))
	}
	if err := os.MkdirAll(options.Dir, 0o755); err != nil {
		return err
	}
	for _, f := range files {
		if err := atomicfile.Write(filepath.Join(options.Dir, f.Name), f.Text); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(out, "%s: %d Go files, with %d places marked %s\n", options.Dir, len(files), markers, Marker)
	return err
}

func packageName(dir string) string {
	dir, _ = filepath.Abs(dir) // failing that, the name is the usual one
	if name := strings.ToLower(filepath.Base(dir)); token.IsIdentifier(name) && !isReserved(name) && name != "main" {
		return name
	}
	return "logic"
}

// load compiles the source. A lone .qc file is read as a part of the mod that
// lists it or, if there is none, after the engine's own declarations.
func load(source *build.Source, defines []string, messages *diag.List) (quakec.Unit, *ast.File) {
	if !strings.EqualFold(filepath.Ext(source.File), ".qc") {
		return quakec.Compile(parser.Dir(source.Dir), source.File, defines, messages), nil
	}
	find := func(unit quakec.Unit, name string) *ast.File {
		if i := slices.IndexFunc(unit.Syntax.Files, func(f *ast.File) bool { return strings.EqualFold(f.Name, name) }); i >= 0 {
			return unit.Syntax.Files[i]
		}
		return nil
	}
	dir, name := source.Dir, source.File
	for range 3 { // a mod's files lie at most this many folders below its progs.src
		if mod, err := build.Find(dir); err == nil && mod.File != "" {
			var found diag.List
			unit := quakec.Compile(parser.Dir(dir), mod.File, defines, &found)
			if file := find(unit, name); file != nil {
				*source, *messages = mod, found
				return unit, file
			}
		}
		here, _ := filepath.Abs(dir)
		dir, name = filepath.Join(dir, ".."), filepath.Base(here)+"/"+name
	}

	unit := compileAlone(*source, defines, messages)
	return unit, find(unit, source.File)
}
