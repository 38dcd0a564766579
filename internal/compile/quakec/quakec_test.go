package quakec_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/qc2go"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return names
}

// Each program states its own results.
func TestProgramsComputeWhatQuakeCMeans(t *testing.T) {
	sdk, err := golang.LoadSDK(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range glob(t, "testdata/run/*.qc") {
		text := read(t, name)
		mod := runnable(t, text)
		for way, build := range map[string]func(*testing.T) *progs.File{
			"optimised": func(t *testing.T) *progs.File { return emitted(t, mod.compile(t).IR, emit.Options{}) },
			"plain":     func(t *testing.T) *progs.File { return emitted(t, mod.compile(t).IR, emit.Options{NoOptimize: true}) },
			"Go":        func(t *testing.T) *progs.File { return mod.throughGo(t, sdk) },
		} {
			if strings.Contains(text, "// no "+way+":") {
				continue
			}
			t.Run(filepath.Base(name)+"/"+way, func(t *testing.T) {
				want := strings.Repeat("ok\n", len(regexp.MustCompile(`\b[FVS]\(`).FindAllString(text, -1)))
				if got, err := run(build(t)); got != want || err != nil {
					t.Errorf("%d results are right of %d; error %v\n%s", strings.Count(got, "ok\n"), len(want)/3, err, strings.ReplaceAll(got, "ok\n", ""))
				}
			})
		}
	}
}

// A comment on a line gives a part of each message that the line must get, and it may get no other.
func TestEachFaultIsReportedOnItsLine(t *testing.T) {
	for _, path := range glob(t, "testdata/errors/*.qc") {
		name, text := filepath.Base(path), read(t, path)
		var messages diag.List
		quakec.Compile(mod(t, name, text).source, "progs.src", nil, &messages)
		found := slices.DeleteFunc(messages.Messages, func(m diag.Message) bool { return m.Severity == diag.Warning && name != "warnings.qc" })
		for i, line := range strings.Split(text, "\n") {
			for _, want := range regexp.MustCompile(` // (?:error|warning): `).Split(line, -1)[1:] {
				at := slices.IndexFunc(found, func(m diag.Message) bool {
					return m.Pos.FileName() == name && int(m.Pos.Line) == i+1 && m.Pos.Col > 0 && strings.Contains(m.Text, want)
				})
				if at < 0 {
					t.Errorf("%s:%d: no message says %q", name, i+1, want)
					continue
				}
				found = slices.Delete(found, at, at+1)
			}
		}
		for _, m := range found {
			t.Errorf("unexpected: %v", m)
		}
	}
}

func TestTheEnginesDefinitionsGiveItsChecksum(t *testing.T) {
	f := mod(t, "a.qc", "float mine; .float own;")
	if crc := f.compile(t).IR.HeaderCRC; crc != 5927 {
		t.Errorf("the checksum is %d", crc)
	}
	f["system.qc"] = "float mine;\n" + f["system.qc"]
	var messages diag.List
	quakec.Compile(f.source, "progs.src", nil, &messages)
	if len(messages.Messages) != 1 || !strings.Contains(messages.Messages[0].Text, "no engine will load") {
		t.Errorf("a global added among the engine's gives %v", messages.Messages)
	}
}

func TestEveryBuildGivesTheSameBytes(t *testing.T) {
	f := runnable(t, read(t, "testdata/run/machine.qc")+"string when = __DATE__ __TIME__;")
	var first []byte
	for range 5 {
		out, err := emit.Emit(f.compile(t).IR, emit.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if both := append(out.Data, out.Map.Encode()...); first == nil {
			first = both
		} else if !bytes.Equal(first, both) {
			t.Fatal("two builds differ")
		}
	}
}

func TestEnginesFindWhatTheyLookUpByName(t *testing.T) {
	file := emitted(t, mod(t, "a.qc", `
		float EF_QUADLIGHT = 16, score, slots[2]; nosave float cache; vector spot;
		.float count; .float tally = count;
		void(string s) ex_bprint = #0; void() short = #0:long_name; void() plain = #99;
		float() f = { return autocvar(speed, 320); };`).compile(t).IR, emit.Options{})
	defs := func(list []progs.Def) map[string]progs.Def {
		byName := map[string]progs.Def{}
		for _, def := range list {
			byName[file.String(def.Name)] = def
		}
		return byName
	}
	globals, fields := defs(file.GlobalDefs), defs(file.FieldDefs)
	for name, saved := range map[string]bool{"EF_QUADLIGHT": false, "cache": false, "autocvar_speed": false, "score": true, "slots[1]": true, "spot_z": true} {
		if def, ok := globals[name]; !ok || (def.Flags&progs.Saved != 0) != saved {
			t.Errorf("%s is %+v, and saved should be %t", name, def, saved)
		}
	}
	if got := file.Globals[globals["autocvar_speed"].Offset]; got != 0x43a00000 {
		t.Errorf("the cvar's default has the bits %x", got)
	}
	if fields["tally"].Offset != 105 || fields["count"].Offset != 105 || file.EntityFields != 106 {
		t.Errorf("a field and its alias are at %d and %d, of %d words", fields["count"].Offset, fields["tally"].Offset, file.EntityFields)
	}
	for i, want := range []struct {
		name   string
		number int32
	}{{"ex_bprint", 0}, {"long_name", 0}, {"plain", -99}} {
		if f := file.Functions[i+1]; file.String(f.Name) != want.name || f.FirstStatement != want.number || f.FirstLocal != 0 || f.NumLocals != 0 {
			t.Errorf("%s is %s, %+v", want.name, file.String(f.Name), f)
		}
	}
}

func TestAnIndexOutOfRangeEndsTheLevel(t *testing.T) {
	for _, index := range []string{"3", "-1", "zero / zero"} {
		f := runnable(t, "float zero, a[3]; void() test = { local float i = "+index+"; a[i] = 1; };")
		if out, err := run(emitted(t, f.compile(t).IR, emit.Options{})); err == nil || !strings.Contains(out+err.Error(), "outside its array") {
			t.Errorf("index %s gives %q and %v", index, out, err)
		}
	}
}

// The limit holds within a statement, and in a function's last, where passing it must not leave later functions empty.
// Limits: quakec.maxInstructions.
func TestAProgramThatCopiesTooMuchIsRefusedWhereverItDoes(t *testing.T) {
	const declarations = "typedef float big[32768]; big a;\n"
	for text, want := range map[string]string{
		"void() f = {" + strings.Repeat("a = ", 900) + "a; }; void() g = {};": "a.qc:2:8: the program is too large: it passes 2097152 operations in f",
		"void() f = {" + strings.Repeat("a;", 100) + "};":                     "passes 2097152 operations in f",
		"void(" + strings.Repeat("big, ", 900) + "big) f = {};":               "the parameters of f take over 2048 words",
	} {
		var messages diag.List
		unit := quakec.Compile(mod(t, "a.qc", declarations+text).source, "progs.src", nil, &messages)
		if err := messages.Err(); unit.IR != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: want %q, got %v", text, want, err)
		}
	}
}

// Limits: check.maxTypeParts, check.MaxConstantDepth.
func TestEndlessTypesAndConstantsAreRefused(t *testing.T) {
	var types, constants strings.Builder
	for i := range 12 {
		fmt.Fprintf(&types, "typedef t%d(t%[1]d) t%d;\n", i, i+1)
	}
	for i := range 1100 {
		fmt.Fprintf(&constants, "float c%d = c%d;\n", i, i+1)
	}
	for text, want := range map[string]string{
		"typedef float t0;" + types.String():    "made of more than 2000 others",
		constants.String() + "float c1100 = 1;": "a chain of over 1000 constants",
	} {
		var messages diag.List
		quakec.Compile(mod(t, "a.qc", text).source, "progs.src", nil, &messages)
		if err := messages.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %.200v", want, err)
		}
	}
}

// Whatever the text, there are messages or a sound program, and never a crash.
func FuzzCompile(f *testing.F) {
	library := read(f, "testdata/run/lib.qh")
	for _, name := range glob(f, "testdata/*/*.qc") {
		f.Add(read(f, name))
	}
	base := mod(f, "a.qc", "")
	f.Fuzz(func(t *testing.T, text string) {
		var messages diag.List
		source := files{"progs.src": base["progs.src"], "system.qc": base["system.qc"] + library, "a.qc": text}
		unit := quakec.Compile(source.source, "progs.src", nil, &messages)
		if (unit.IR == nil) != (messages.Err() != nil) {
			t.Fatalf("there is a program: %t; errors: %v", unit.IR != nil, messages.Err())
		}
		if unit.IR != nil {
			if _, err := emit.Emit(unit.IR, emit.Options{}); err != nil && strings.Contains(err.Error(), "internal error") {
				t.Fatal(err)
			}
			if _, err := qc2go.Translate(unit.Syntax, unit.Info, nil, "logic"); err != nil {
				t.Fatal(err)
			}
		}
	})
}
