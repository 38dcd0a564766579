package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeTree(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// expectRun runs a command line, and checks its status and parts of all that it prints.
func expectRun(t *testing.T, line string, status int, wants ...string) {
	t.Helper()
	var out strings.Builder
	got := run(strings.Fields(line), &out, &out)
	for _, want := range wants {
		if !strings.Contains(filepath.ToSlash(out.String()), want) {
			t.Errorf("qcmod %s does not print %q:\n%s", line, want, &out)
		}
	}
	if got != status {
		t.Errorf("qcmod %s exits with %d, not %d:\n%s", line, got, status, &out)
	}
}

func TestBuildWritesWhereProgsSrcSaysAndDisasmShowsTheSource(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{
		"qc/PROGS.SRC": "../progs.dat\n#pragma sourcefile cs.src\na.qc", "qc/cs.src": "../csprogs.dat\na.qc",
		"qc/a.qc": "float(float damage) half = {\n\treturn damage * SHARE;\n};",
	})
	expectRun(t, "build qc -D SHARE=0.5", 0, "progs.dat: 1 functions", "csprogs.dat: 1 functions")
	expectRun(t, "disasm progs.dat -func half", 0, "// a.qc:2  return damage * SHARE;", "MUL_F      damage, 0.5 -> ")
	expectRun(t, "disasm progs.dat -func HAL", 1, "there is no function HAL; there is half")
	expectRun(t, "build qc -D SHARE=0.25 -o new/p.dat", 0, "new/p.dat", "new/csprogs.dat")
	if err := os.Rename("new/p.dat", "progs.dat"); err != nil {
		t.Fatal(err)
	}
	expectRun(t, "disasm progs.dat", 0, "progs.dat.map: was made for another build", "MUL_F      local0, 0.25 -> ")
}

func TestAFailedBuildReportsEveryErrorAndLosesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{
		"qc/progs.src": "progs.dat\na.qc", "qc/a.qc": "void() f = {\n\tx = 1;\n\ty = ;\n};", "qc/progs.dat": "earlier",
		"forgot/progs.src": "defs.h\na.qc", "forgot/defs.h": "earlier", "forgot/a.qc": "float a;", "empty/readme": "", "blank/progs.src": "",
	})
	expectRun(t, "build qc", 1, "qc/a.qc:2:2: x is not declared", "qc/a.qc:3:6: expected a value", "nothing was written")
	expectRun(t, "build forgot", 1, "defs.h, which is not a .dat file")
	expectRun(t, "build forgot -o forgot/a.qc", 1, "is the name of a source file")
	expectRun(t, "disasm qc/progs.dat -o qc/progs.dat", 1, "is the name of a program")
	expectRun(t, "qc2go forgot/a.qc -o forgot/defs.h", 1, "defs.h: is not a folder")
	for _, name := range []string{"qc/progs.dat", "forgot/defs.h"} {
		if text, _ := os.ReadFile(name); string(text) != "earlier" {
			t.Errorf("%s holds %q", name, text)
		}
	}
	expectRun(t, "build blank", 1, "blank/progs.src:1:1: there is nothing to compile")
	expectRun(t, "build empty", 1, "neither a progs.src nor Go files")
	expectRun(t, "build forgot -o empty", 1, "not a plain file")
	expectRun(t, "disasm qc/progs.dat", 1, "qc/progs.dat: header")
}

func TestBuildCompilesAGoPackage(t *testing.T) {
	output := filepath.Join(t.TempDir(), "progs.dat")
	var out strings.Builder
	if run([]string{"build", "testdata/logic", "-o", output}, &out, &out) != 0 || run([]string{"disasm", output, "-func", "heal"}, &out, &out) != 0 ||
		!strings.Contains(out.String(), "quake.Self.Health += 25") {
		t.Error(&out)
	}
}

func TestAWrongCommandLineExitsWith2(t *testing.T) {
	for _, line := range []string{"frobnicate", "build a b", "build --nope", "disasm", "qc2go a.qc"} {
		expectRun(t, line, 2, "--help")
	}
}
