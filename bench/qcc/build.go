package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
)

type program struct {
	name string
	data []byte
	isGo bool
	cpu  time.Duration
}

// build compiles a copy of the mod with each compiler in turn. Both write where its progs.src says.
func (b *bench) build(mod, dir string) (ours, theirs program, err error) {
	source := filepath.Join(dir, "game", "mod", "src")
	if err := os.CopyFS(source, os.DirFS(mod)); err != nil {
		return ours, theirs, err
	}
	syntax, _ := parser.Parse(parser.Dir(source), "progs.src", nil, &diag.List{})
	output := filepath.Join(source, syntax.Output)
	if syntax.Output == "" || !strings.HasPrefix(output, dir+string(filepath.Separator)) {
		return ours, theirs, fmt.Errorf("progs.src gives %q as its output, which is not near it", syntax.Output)
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return ours, theirs, err
	}
	measure := func(p *program, command ...string) error {
		_ = os.Remove(output) // so that a compiler that writes nothing is not credited with the other's work
		ran, err := proc.Run(source, command...)
		if err != nil {
			return err
		}
		if p.cpu == 0 || ran.CPU < p.cpu {
			p.cpu = ran.CPU
		}
		p.data, err = os.ReadFile(output)
		return err
	}
	ours.name, theirs.name = "qcmod", "fteqcc"
	for i := 0; i < b.runs && err == nil; i++ {
		if err = measure(&theirs, append([]string{b.fteqcc, "-O2"}, b.fteqccFlags...)...); err == nil {
			err = measure(&ours, b.qcmod, "build")
		}
	}
	return ours, theirs, err
}

// convert takes the mod through qc2go and the Go front end, with no edit between.
func (b *bench) convert(mod, dir string) (program, error) {
	checkout, err := proc.Checkout()
	if err != nil {
		return program{}, err
	}
	dir = filepath.Join(dir, "logic")
	if _, err := proc.Run("", b.qcmod, "qc2go", mod, "-o", dir); err != nil {
		return program{}, err
	}
	if err := proc.RunAll(dir,
		[]string{"go", "mod", "init", "logic"},
		[]string{"go", "mod", "edit", "-require", proc.Module + "@v0.0.0", "-replace", proc.Module + "=" + checkout},
		[]string{"go", "build", "-mod=mod", "."},
		[]string{b.qcmod, "build"},
	); err != nil {
		return program{}, err
	}
	data, err := os.ReadFile(filepath.Join(dir, "progs.dat"))
	return program{name: "qc2go", data: data, isGo: true}, err
}
