package qc2go

import (
	"bytes"
	"go/format"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/gonames"
)

// That translations behave as their sources do is tested in package quakec, on its programs.

// convert returns the whole of a translation, having seen that it is formatted and compiles.
func convert(t *testing.T, files map[string]string, target string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var log strings.Builder
	if err := Convert(filepath.Join(dir, target), Options{Dir: filepath.Join(dir, "logic")}, io.Discard, &log); err != nil {
		t.Fatal(err, "\n", &log)
	}
	importLine := "import \"" + gonames.SDK + "\"\n"
	whole := "package logic\n" + importLine
	written, _ := filepath.Glob(filepath.Join(dir, "logic", "*.go"))
	for _, name := range written {
		text, err := os.ReadFile(name)
		if formatted, _ := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
			t.Errorf("%s is not as gofmt would have it (%v)", name, err)
		}
		whole += strings.NewReplacer("package logic\n", "", importLine, "").Replace(string(text))
	}
	sdk, err := golang.LoadSDK(".")
	if err != nil {
		t.Fatal(err)
	}
	var messages diag.List
	if sdk.Compile("logic.go", []byte(whole), &messages) == nil {
		t.Fatalf("%v\n%s", messages.Err(), whole)
	}
	return strings.Join(strings.Fields(whole), " ")
}

func expect(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q", want)
		}
	}
	if t.Failed() {
		t.Log(got)
	}
}

func TestALoneFileBecomesGoThatAPersonWouldWrite(t *testing.T) {
	got := convert(t, map[string]string{"door.qc": `/*QUAKED func_gate (0 .5 .8) ?
*/
// the caf` + "\xe9" + `'s gate
.float wait_time; // seconds
float OPEN = 2;
$frame shut ajar
//go:build never
void() gate_open = [$ajar, gate_open] {};
float(float range) type = { return range * 0.5; };
void() func_gate = {
	local entity e; // the key
	e = find(world, classname, "item_key");
	if (e && !(self.spawnflags & OPEN))
		self.wait_time = self.wait_time + vlen(e.origin - self.origin);
	else if (self.model)
		self.use = gate_open; // later
	// last
};`}, "door.qc")
	expect(t, got, "/*QUAKED func_gate (0 .5 .8) ?", "// the café's gate WaitTime float32 `quake:\"wait_time\"` // seconds",
		"const OPEN = 2", "quake.Self.Animate(frameDoorAjar, gate_open)", "//quake:name type func type_(range_ float32) float32",
		"e := quake.World // the key", `e = quake.Find(quake.World, "classname", "item_key")`,
		"if e != quake.World && quake.Self.SpawnFlags&OPEN == 0 {", ".WaitTime += e.Origin.Sub(quake.Self.Origin).Length()",
		`} else if quake.Self.Model != "" { quake.Self.Use = gate_open // later } // last }`, `quake.Export("func_gate", func_gate)`)
}

func TestALoneFileGetsTheEnginesConstantsThatItLacks(t *testing.T) {
	got := convert(t, map[string]string{"a.qc": `
float SOLID_NOT = 9;
void() f = { if (other.flags & FL_CLIENT) self.solid = SOLID_NOT; else self.watertype = CONTENT_LAVA; };`}, "a.qc")
	expect(t, got, "const FL_CLIENT = 8", "const CONTENT_LAVA = -5", "const SOLID_NOT = 9")
	if strings.Contains(got, "FL_FLY") {
		t.Errorf("a constant that is not used was declared:\n%s", got)
	}
}

func TestWhatNeedsJudgmentIsMarkedAndStillBuilds(t *testing.T) {
	got := convert(t, map[string]string{"a.qc": `
enum { NONE };
float(float a) half = { return a / 2; };
void(.float which) f = {
	local float only_here = 1;
	self.which = only_here;
	half();
	find(world, NONE, "");
	if (time) { inside: time = 0; }
	goto inside;
};`}, "a.qc")
	expect(t, got, Marker+`: QuakeGo cannot choose a field at run time // self.which = only_here; panic("`+Marker,
		Marker+": choose a value for a,", Marker+": Go cannot jump into a block", Marker+": QuakeGo has no value like a .string")
}

func TestOneFileOfAModGetsWhatItUsesOfTheRest(t *testing.T) {
	got := convert(t, map[string]string{
		"progs.src": "progs.dat\ndefs.qc\nuse.qc",
		"defs.qc":   "float LIMIT = 3, UNUSED = 4, count; float(float x) sqrt = #62; void() other_file = { count = 99; };",
		"use.qc":    "void() use = { count = sqrt(LIMIT); other_file(); };",
	}, "use.qc")
	expect(t, got, "const LIMIT = 3", "var count float32", "//quake:builtin 62 sqrt", Marker+": this is in defs.qc")
	if strings.Contains(got, "UNUSED") || strings.Contains(got, "99") {
		t.Errorf("more was converted than asked:\n%s", got)
	}
}

func TestAnEditedTranslationIsNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	source, edited := filepath.Join(dir, "a.qc"), filepath.Join(dir, "a.go")
	for name, text := range map[string]string{source: "float a;", edited: "mine"} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	err := Convert(source, Options{Dir: dir}, io.Discard, io.Discard)
	if text, _ := os.ReadFile(edited); err == nil || string(text) != "mine" {
		t.Errorf("the error is %v, and the file holds %q", err, text)
	}
	err = Convert(source, Options{Dir: dir, Overwrite: true}, io.Discard, io.Discard)
	if text, _ := os.ReadFile(edited); err != nil || !strings.Contains(string(text), "var a float32") {
		t.Errorf("when forced, the error is %v, and the file holds %q", err, text)
	}
}
