// Package differential checks the QuakeGo compiler against the Go compiler.
//
// Generate writes a random program. Compare runs programs both natively and
// as bytecode, against the same small engine, and compares what they write.
// The native build is what takes the time, so it gets many programs at once.
//
// In that engine quake.ToAll's Long, Coord, String and Entity write a line
// each, and quake.Break runs a frame: it calls Think, if NextThink is set, and
// then Touch, for each entity in turn.
package differential

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/gonames"
)

// Header is what comes before the declarations of every Program.
const Header = "package main\n\nimport \"" + gonames.SDK + "\"\n"

// Program is a QuakeGo program that declares no name that another in its batch does.
type Program struct {
	Name         string // it gives this name to the function to run, with quake.Export
	Declarations string
}

// Difference is a program that did not do the same both ways.
type Difference struct {
	Program Program
	Detail  string
}

// Result is what Compare found.
type Result struct {
	Differences []Difference
	Lines       int // the values compared
}

//go:embed testdata/engine.go
var nativeEngine []byte

// Compare runs each program both ways. dir is in a module that can import sdk/quake.
func Compare(dir string, programs []Program) (Result, error) {
	sdk, err := golang.LoadSDK(dir)
	if err != nil {
		return Result{}, err
	}
	native, err := runNative(dir, programs)
	if err != nil {
		return Result{}, err
	}
	var result Result
	for i, p := range programs {
		result.Lines += strings.Count(native[i], "\n")
		var detail string
		if got, err := Run(sdk, p); err != nil {
			detail = err.Error()
		} else {
			detail = firstDifference(native[i], got)
		}
		if detail != "" {
			result.Differences = append(result.Differences, Difference{p, detail})
		}
	}
	return result, nil
}

// Run compiles a program to bytecode, runs it, and returns what it wrote.
func Run(sdk *golang.SDK, p Program) (string, error) {
	var msgs diag.List
	code := sdk.Compile(p.Name+".go", []byte(Header+p.Declarations), &msgs)
	if code == nil {
		return "", msgs.Err()
	}
	out, err := emit.Emit(code, emit.Options{})
	if err != nil {
		return "", err
	}
	return Execute(out.Progs, "worldspawn", p.Name)
}

func runNative(dir string, programs []Program) ([]string, error) {
	scratch, err := os.MkdirTemp("", "quakego")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	all, names := bytes.NewBufferString(Header), []string{}
	for _, p := range programs {
		fmt.Fprintf(all, "//line %s.go:4\n%s\n", p.Name, p.Declarations)
		names = append(names, p.Name)
	}
	// The tools are run one by one so that these programs stay out of the build cache.
	imports, err := run(dir, nil, "go", "list", "-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", gonames.SDK, "bufio", "fmt")
	if err != nil {
		return nil, err
	}
	in := func(name string) string { return filepath.Join(scratch, name) }
	for name, text := range map[string][]byte{"programs.go": all.Bytes(), "engine.go": nativeEngine, "imports": imports} {
		if err := os.WriteFile(in(name), text, 0o644); err != nil {
			return nil, err
		}
	}
	var out []byte
	for _, step := range [][]string{
		{"go", "tool", "compile", "-N", "-l", "-dwarf=false", "-p=main", "-importcfg", in("imports"), "-o", in("main.o"), in("programs.go"), in("engine.go")},
		{"go", "tool", "link", "-s", "-w", "-importcfg", in("imports"), "-o", in("main.exe"), in("main.o")},
		{in("main.exe")},
	} {
		if out, err = run(dir, strings.NewReader(strings.Join(names, "\n")), step...); err != nil {
			return nil, err
		}
	}
	outputs := strings.Split(string(out), "\f")
	if len(outputs) != len(programs)+1 {
		return nil, fmt.Errorf("the native build ran %d programs of %d", len(outputs)-1, len(programs))
	}
	return outputs, nil
}

func run(dir string, input io.Reader, args ...string) ([]byte, error) {
	var stderr strings.Builder
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Stdin, command.Stderr = dir, input, &stderr
	command.Env = append(os.Environ(), "GOGC=400")
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("the native build: %w\n%s%s", err, out, &stderr)
	}
	return out, nil
}

func firstDifference(native, bytecode string) string {
	a, b := strings.Split(native, "\n"), strings.Split(bytecode, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return fmt.Sprintf("line %d of the output is %q natively and %q in bytecode", i+1, a[i], b[i])
		}
	}
	return "" // each ends in an empty line, which no other line is
}
