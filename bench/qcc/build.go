package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
)

const module = "github.com/temblor-engine/temblor"

type program struct {
	name string
	data []byte
	isGo bool
	cpu  time.Duration
}

// timed runs a command and returns the CPU time that it took, start-up and all.
func timed(dir, name string, args ...string) (time.Duration, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", filepath.Base(name), err, output[max(0, len(output)-600):])
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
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
		cpu, err := timed(source, command[0], command[1:]...)
		if err != nil {
			return err
		}
		if p.cpu == 0 || cpu < p.cpu {
			p.cpu = cpu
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
	checkout, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		return program{}, fmt.Errorf("finding %s: %w", module, err)
	}
	dir = filepath.Join(dir, "logic")
	if _, err := timed("", b.qcmod, "qc2go", mod, "-o", dir); err != nil {
		return program{}, err
	}
	for _, command := range [][]string{
		{"go", "mod", "init", "logic"},
		{"go", "mod", "edit", "-require", module + "@v0.0.0", "-replace", module + "=" + strings.TrimSpace(string(checkout))},
		{"go", "build", "-mod=mod", "."},
		{b.qcmod, "build"},
	} {
		if _, err := timed(dir, command[0], command[1:]...); err != nil {
			return program{}, err
		}
	}
	data, err := os.ReadFile(filepath.Join(dir, "progs.dat"))
	return program{name: "qc2go", data: data, isGo: true}, err
}
