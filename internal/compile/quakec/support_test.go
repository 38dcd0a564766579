package quakec_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/qc2go"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// files is a mod in memory.
type files map[string]string

func (f files) source(name string) (string, string, error) {
	text, ok := f[name]
	if !ok {
		return "", "", fs.ErrNotExist
	}
	return name, text, nil
}

func read(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// mod returns a program of the engine's definitions and then one file.
func mod(tb testing.TB, name, text string) files {
	tb.Helper()
	system, _, _ := strings.Cut(read(tb, "../../../conformance/testdata/lib/system.qc"), "void(vector a) makevectors")
	return files{"progs.src": "progs.dat\nsystem.qc\n" + name + "\n", "system.qc": "#pragma noref 1\n" + system + "#pragma noref 0\n", name: text}
}

// runnable is mod with the library that prints results.
func runnable(tb testing.TB, text string) files {
	tb.Helper()
	f := mod(tb, "test.qc", text)
	f["system.qc"] += read(tb, "testdata/run/lib.qh")
	return f
}

func (f files) compile(tb testing.TB) quakec.Unit {
	tb.Helper()
	var messages diag.List
	unit := quakec.Compile(f.source, "progs.src", nil, &messages)
	if err := messages.Err(); err != nil {
		tb.Fatal(err)
	}
	return unit
}

func emitted(tb testing.TB, p *ir.Program, options emit.Options) *progs.File {
	tb.Helper()
	out, err := emit.Emit(p, options)
	if err != nil {
		tb.Fatal(err)
	}
	return out.Progs
}

// throughGo builds the mod by way of qc2go.
func (f files) throughGo(tb testing.TB, sdk *golang.SDK) *progs.File {
	tb.Helper()
	unit := f.compile(tb)
	translated, err := qc2go.Translate(unit.Syntax, unit.Info, nil, "logic")
	if err != nil {
		tb.Fatal(err)
	}
	const importLine = "import \"github.com/temblor-engine/temblor/sdk/quake\"\n"
	text := "package logic\n" + importLine
	for _, file := range translated {
		text += strings.NewReplacer("package logic\n", "", importLine, "").Replace(string(file.Text))
	}
	var messages diag.List
	program := sdk.Compile("logic.go", []byte(text), &messages)
	if err := messages.Err(); err != nil {
		tb.Fatalf("%v\n%s", err, text)
	}
	return emitted(tb, program, emit.Options{})
}

// run calls a program's function test, and returns what it prints.
func run(file *progs.File) (string, error) {
	m, err := vm.New("progs.dat", file, vm.Options{})
	if err != nil {
		return "", err
	}
	var out strings.Builder
	m.Bind(builtin.Standard(builtin.Env{Console: console.New(&out), Random: new(builtin.Random)})...)
	m.SetNumEntities(1)
	m.Bind(vm.Builtin{Name: "spawn", Number: 14, Func: func(m *vm.Machine) {
		m.SetNumEntities(m.NumEntities() + 1)
		m.ReturnEntity(m.NumEntities() - 1)
	}}, vm.Builtin{Name: "dprint", Number: 25, Func: func(m *vm.Machine) {
		for i := range m.NumArgs() {
			fmt.Fprint(&out, m.Text(i))
		}
	}})
	if start := m.Function("worldspawn"); start != 0 { // Go's initialisers
		if err := m.Run(start); err != nil {
			return out.String(), err
		}
	}
	err = m.Run(m.Function("test"))
	return out.String(), err
}
