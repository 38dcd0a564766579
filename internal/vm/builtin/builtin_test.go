package builtin

import (
	"io"
	"math"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// bits is an argument that is passed as an integer.
type bits int32

// call runs a builtin, found by name, and returns the machine with its result.
func call(tb testing.TB, builtins []vm.Builtin, name string, args ...any) *vm.Machine {
	tb.Helper()
	const reference = 100
	file := &progs.File{
		Strings: []byte("\x00" + name), Globals: append(make([]uint32, reference), 2),
		Statements: []progs.Statement{{}, {Op: progs.OpCall0 + progs.Op(len(args)), A: reference}, {Op: progs.OpReturn, A: progs.OffsetReturn}},
		Functions:  []progs.Function{{}, {FirstStatement: 1}, {Name: 1}},
	}
	m, err := vm.New("test", file, vm.Options{MaxEntities: 1})
	if err != nil {
		tb.Fatal(err)
	}
	m.Bind(builtins...)
	for i, arg := range args {
		switch at, g := progs.OffsetParm0+3*i, m.GlobalWords(); arg := arg.(type) {
		case string:
			g[at] = uint32(m.Intern(arg))
		case int:
			g.SetFloat(at, float32(arg))
		case float64:
			g.SetFloat(at, float32(arg))
		case bits:
			g[at] = uint32(arg)
		case geom.Vec3:
			g.SetVector(at, arg)
		}
	}
	if err := m.Run(1); err != nil {
		tb.Fatal(err)
	}
	return m
}

func standard() []vm.Builtin { return Standard(Env{console.New(io.Discard), new(Random)}) }

func text(m *vm.Machine) string { return m.Lookup(vm.String(m.GlobalWords()[progs.OffsetReturn])) }

// The conformance probes have the original game's builtins. These are the later ones.
func TestResultsAreThoseOfC(t *testing.T) {
	builtins := standard()
	for _, c := range [][]any{
		{"7|  7|7  |007|+7| 7|  007", "sprintf", "%d|%3d|%-3d|%03d|%+d|% d|%5.3d", 7.9, 7, 7, 7, 7, 7, 7},
		{"-03 5 ff 0XFF 010 0000002a", "sprintf", "%03d %i %x %#X %#o %p", -3, bits(5), 255, 255, 8, bits(42)},
		{"1.500000 1.50 1.5e+00 1.5 1e+06 0.0001 1E-05", "sprintf", "%f %.2f %.1e %g %g %g %G", 1.5, 1.5, 1.5, 1.5, 1e6, 0.0001, 0.00001},
		{"100000 0 100 1.2e+02 -inf", "sprintf", "%g %g %g %.2g %f", 100000, 0, 100, 123, math.Inf(-1)},
		{"1 2.5 -3|A|50%", "sprintf", "%v|%c|%d%%", geom.Vec3{1, 2.5, -3}, 65, 50},
		{`b a    ab|"x"|""|`, "sprintf", `%2$s %1$s %4$*3$.2s|%5$S|%6$S|%7$s`, "a", "b", 5, "abc", "x", `q"`},
		{"stops ", "sprintf", "stops %y here"},
		{"abcd", "strcat", "ab", "", "cd"},
		{"uak", "substring", "quake", 1, 3},
		{"ke", "substring", "quake", -2, 9},
		{"uak", "substring", "quake", 1, -2},
		{"", "substring", "quake", 7, 1},
		{"A\x80?", "chr2str", 65, 0xe080, 300},
		{"ab1!", "strconv", 1, 0, 0, "Ab", "1!"},
		{"\xc1\xc2\x13\xa1\n", "strconv", 2, 2, 3, "aB1!\n"},
		{"\xe1b\xe3", "strconv", 0, 5, 0, "abc"},
		{"entity 0", "etos", 0},
		{"ab", "strzone", "a", "b"},
		{geom.Vec3{1, -2.5, 0}, "stov", " 1  -2.5"},
		{12.5, "stof", "12.5x"}, {5, "strlen", "quake"}, {101, "str2chr", "quake", -1}, {0, "str2chr", "quake", 5},
		{-2, "min", 3, -2, 5}, {5, "max", 3, -2, 5}, {4, "bound", 1, 9, 4}, {8, "pow", 2, 3}, {-1, "mod", -7, 3}, {0, "mod", 7, 0},
		{3, "sqrt", 9}, {math.Pi / 4, "atan2", 1, 1}, {-3, "itof", bits(-3)},
		{3, "tokenize", `say "two words" 3 // no more`}, {3, "argc"}, {"two words", "argv", -2},
		{1, "checkextension", "FTE_QC_CHECKCOMMAND"}, {0, "checkextension", "FRIK_FILE"},
		{1, "checkcommand", "alias"}, {3, "checkcommand", "developer"}, {0, "checkcommand", "nothing"},
	} {
		m := call(t, builtins, c[1].(string), c[2:]...)
		got := m.GlobalWords().Vector(progs.OffsetReturn)
		var ok bool
		switch want := c[0].(type) {
		case string:
			if ok = true; text(m) != want {
				t.Errorf("%q: got %q", c, text(m))
			}
		case int:
			ok = got[0] == float32(want)
		case float64:
			ok = got[0] == float32(want)
		case geom.Vec3:
			ok = got == want
		}
		if !ok {
			t.Errorf("%v: got %v", c, got)
		}
	}
}

func FuzzSprintfStaysShort(f *testing.F) {
	f.Add("%999999999d%-*.*s%9$v%")
	f.Fuzz(func(t *testing.T, format string) {
		if got := text(call(t, standard(), "sprintf", format, 0, 0, "text")); len(got) > vm.MaxTemp {
			t.Errorf("%d bytes", len(got))
		}
	})
}

func TestRandomCanBeSeededPinnedAndResumed(t *testing.T) {
	var r Random
	draw := func() []int { return []int{r.Int(), r.Int(), r.Int()} }
	r.Seed(5)
	state, first := r.State(), draw()
	if slices.Equal(first, draw()) {
		t.Error("the numbers repeat")
	}
	if r.SetState(state); !slices.Equal(first, draw()) {
		t.Error("the state does not resume the sequence")
	}
	if r.Pin(1); r.Float() != 32767.5/32768 {
		t.Errorf("the highest number is %v", r.Float())
	}
	if r.Closed = true; r.Float() != 1 {
		t.Errorf("the original game's highest number is %v", r.Float())
	}
}
