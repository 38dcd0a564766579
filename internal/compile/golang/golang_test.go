package golang_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/golang/differential"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

var loadSDK = sync.OnceValues(func() (*golang.SDK, error) { return golang.LoadSDK(".") })

func must[T any](v T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return v
	}
}

// finish emits a program that must have compiled with no message.
func finish(tb testing.TB, program *ir.Program, msgs *diag.List) *emit.Output {
	tb.Helper()
	if len(msgs.Messages) > 0 {
		tb.Fatal(diag.Errors(msgs.Messages))
	}
	return must(emit.Emit(program, emit.Options{}))(tb)
}

func build(tb testing.TB, text string) *emit.Output {
	tb.Helper()
	var msgs diag.List
	return finish(tb, must(loadSDK())(tb).Compile("test.go", []byte(text), &msgs), &msgs)
}

func eachFile(tb testing.TB, pattern string, visit func(name, text string)) {
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		tb.Fatalf("no file matches %s", pattern)
	}
	for _, file := range files {
		visit(strings.TrimSuffix(filepath.Base(file), ".go"), string(must(os.ReadFile(file))(tb)))
	}
}

// Each "// want a; b" gives the lines that its statement writes, worked out by hand.
func TestProgramsDoWhatGoSaysTheyDo(t *testing.T) {
	var programs []differential.Program
	eachFile(t, "testdata/behaviour/*.go", func(name, text string) {
		p := differential.Program{Name: name, Declarations: strings.TrimPrefix(text, differential.Header)}
		programs = append(programs, p)
		var want string
		for _, match := range regexp.MustCompile(`// want (.*)`).FindAllStringSubmatch(text, -1) {
			want += strings.ReplaceAll(match[1], "; ", "\n") + "\n"
		}
		if got := must(differential.Run(must(loadSDK())(t), p))(t); got != want {
			t.Errorf("%s wrote\n%swant\n%s", name, got, want)
		}
	})
	for _, d := range must(differential.Compare(".", programs))(t).Differences {
		t.Errorf("%s: %s", d.Program.Name, d.Detail)
	}
}

// Each "want COLUMN: text" is a message on its line, and there are no others.
//
// Limits: golang.MaxLeaves.
func TestWhatIsNotQuakeGoIsRefusedWithItsPlaceAndARemedy(t *testing.T) {
	marker := regexp.MustCompile(`want (\d+): (.*?)( \*/|$)`)
	eachFile(t, "testdata/errors/*.go", func(name, text string) {
		var msgs diag.List
		if must(loadSDK())(t).Compile(name, []byte(text), &msgs) != nil {
			t.Errorf("%s compiled", name)
		}
		left := msgs.Messages
		for i, line := range strings.Split(text, "\n") {
			want := marker.FindStringSubmatch(line)
			if want == nil {
				continue
			}
			place := name + ":" + strconv.Itoa(i+1) + ":" + want[1] + ": "
			advice, isWarning := strings.CutPrefix(want[2], "warning: ")
			found := slices.IndexFunc(left, func(m diag.Message) bool {
				return strings.HasPrefix(m.Error(), place) && strings.Contains(m.Text, advice) && isWarning == (m.Severity == diag.Warning)
			})
			if found < 0 {
				t.Errorf("missing %s%s", place, want[2])
				continue
			}
			left = slices.Delete(left, found, found+1)
		}
		for _, m := range left {
			t.Errorf("unexpected %v", m)
		}
	})
}

func TestTheManualsExamplesCompile(t *testing.T) {
	manual := must(os.ReadFile("../../../docs/quakego.md"))(t)
	examples := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no examples")
	}
	for _, example := range examples {
		text := string(example[1])
		if !strings.HasPrefix(text, "package ") {
			text = differential.Header + text
		}
		build(t, text)
	}
}

func TestASourceGivesTheSameBytesHoweverItWasSaved(t *testing.T) {
	text := differential.Header + differential.Generate(1).Declarations + "//quake:name renamed\nfunc original() {}\n"
	want := build(t, text).Data
	for _, variant := range []string{text, text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		if !bytes.Equal(build(t, variant).Data, want) {
			t.Fatal("two builds differ")
		}
	}
}

func load(tb testing.TB, file *progs.File) *vm.Machine {
	return must(vm.New("progs.dat", file, vm.Options{}))(tb)
}

func TestAnEngineFindsWhatTheProgramDeclares(t *testing.T) {
	m := load(t, build(t, differential.Header+`
		type Door struct {
			*quake.Entity
			Lip   float32
			Light int `+"`quake:\"light_lev\"`"+`
			state [2]struct{ Open bool }
		}
		var frames, gravity, time = 0, 800, float32(7)
		var table [2]int
		func (d *Door) spawn() { d.Health = d.Lip + float32(gravity+table[1]) }
		func func_door()       { time++ }
		func init() {
			table[1] = 1
			quake.Class("func_door", (*Door).spawn)
			quake.Register(quake.Game{StartFrame: func() { frames++ }})
		}`).Progs)
	for _, name := range []string{"lip", "light_lev", "Door.state.1.open"} {
		if _, ok := m.Field(name); !ok {
			t.Errorf("no field is called %s", name)
		}
	}
	for name, saved := range map[string]bool{"frames": true, "main.time": true, "gravity": false, "table[1]": false} {
		if v, _ := m.Global(name); v.Saved != saved {
			t.Errorf("saved games hold %s: %v", name, v.Saved)
		}
	}

	m.SetNumEntities(2)
	lip, _ := m.Field("lip")
	if err := m.Parse(lip, m.EntityWords(1), "8"); err != nil {
		t.Fatal(err)
	}
	m.G.Self = m.EntityAt(1)
	for _, fn := range []vm.Func{m.Function("worldspawn"), m.Function("func_door"), m.G.StartFrame, m.G.SetNewParms, m.G.StartFrame} {
		if err := m.Run(fn); err != nil {
			t.Fatal(err)
		}
	}
	frames, _ := m.Global("frames")
	if health, n := m.Fields(1).Health, m.GlobalWords().Float(frames.Offset); health != 809 || n != 2 {
		t.Errorf("health is %v after %v frames, want 809 after 2", health, n)
	}
}

func TestInitRunsBeforeWorldspawnHoweverThatIsDeclared(t *testing.T) {
	for _, declaration := range []string{
		`func worldspawn() { report() }`,
		"//quake:name worldspawn\nfunc world() { report() }",
		`func init() { quake.Export("worldspawn", report) }`,
		`func init() { quake.Class("worldspawn", func(*quake.Entity) { report() }) }`,
	} {
		file := build(t, differential.Header+declaration+`
			var n int
			func init()   { n += 4 }
			func report() { quake.ToAll.Long(n) }`).Progs
		if got := must(differential.Execute(file, "worldspawn"))(t); got != "4\n" {
			t.Errorf("%s: got %q, want 4", declaration, got)
		}
	}
}

func TestQuakeCIdiomsCostWhatTheyDoInQuakeC(t *testing.T) {
	for body, want := range map[string][]progs.Op{
		"r = float32(int(a) & int(b))":      {progs.OpBitAnd},
		"quake.Self.Animate(3, f)":          {progs.OpState},
		"r = quake.Up.Dot(quake.Forward)":   {progs.OpMulV},
		"r = quake.As[T](quake.Self).Speed": {progs.OpLoadF},
		"r = table[1]":                      {progs.OpStoreF},
	} {
		file := build(t, differential.Header+`type T struct { *quake.Entity; Speed float32 }
			var a, b, r float32
			var table = [...]float32{1, 2}
			func set() { a, b = 1, 2 }
			func f() { `+body+` }`).Progs
		var got []progs.Op
		for _, s := range file.Statements[file.Functions[load(t, file).Function("f")].FirstStatement:] {
			if s.Op == progs.OpReturn || s.Op == progs.OpDone {
				break
			}
			got = append(got, s.Op)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is %v, want %v", body, got, want)
		}
	}
}

func FuzzCompile(f *testing.F) {
	eachFile(f, "testdata/*/*.go", func(_, text string) { f.Add(text) })
	f.Fuzz(func(t *testing.T, text string) {
		var msgs diag.List
		program := must(loadSDK())(t).Compile("fuzz.go", []byte(text), &msgs)
		if (program == nil) != (msgs.Err() != nil) {
			t.Fatalf("a program: %v; errors: %v", program != nil, msgs.Err())
		}
		if program != nil {
			if err := program.Check(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
