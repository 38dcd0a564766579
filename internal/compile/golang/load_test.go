package golang_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/golang/differential"
)

const importQuake = "\nimport \"github.com/temblor-engine/temblor/sdk/quake\"\n"

// module writes a mod outside the repository, as a user would have it.
func module(t *testing.T, files map[string]string) string {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "off")
	dir, engine := t.TempDir(), must(filepath.Abs("../../.."))(t)
	files["go.mod"] = "module game\ngo 1.26.0\nrequire github.com/temblor-engine/temblor v0.0.0\n" +
		"replace github.com/temblor-engine/temblor => \"" + filepath.ToSlash(engine) + "\"\n"
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestPackagesShareFieldsAndStartInGosOrder(t *testing.T) {
	files := map[string]string{
		"base/base.go": "package base" + importQuake + `
			type Mover struct { *quake.Entity; Speed float32 }
			var Order int
			func (m *Mover) Report() { quake.ToAll.Coord(m.Speed) }
			func init() { Order = 1 }`,
		"z/z.go": "package z\nimport \"game/base\"\nfunc init() { base.Order = 10*base.Order + 3 }",
		"a/a.go": "package a\nimport \"game/base\"\nfunc init() { base.Order = 10*base.Order + 2 }",
		"logic.go": "package logic" + importQuake + `import (_ "game/z"; _ "game/a"; "game/base")
			type Door struct { *base.Mover }
			var seen = base.Order
			func run() {
				d := quake.As[Door](quake.Spawn())
				d.Speed, d.Touch = 100, d.Report
				quake.Break()
				quake.ToAll.Long(seen)
			}`,
		"native.go":     "//go:build !quakego\n\npackage logic\nimport \"fmt\"\nfunc (d *Door) String() string { return fmt.Sprint(d.Speed) }",
		"logic_test.go": "package logic\nvar cases map[string]int",
	}
	var builds [2][]byte
	for i := range builds {
		var msgs diag.List
		out := finish(t, golang.Compile(module(t, files), &msgs), &msgs)
		if got := must(differential.Execute(out.Progs, "worldspawn", "run"))(t); got != "100\n123\n" {
			t.Errorf("the program wrote %q", got)
		}
		builds[i] = out.Data
	}
	if !bytes.Equal(builds[0], builds[1]) {
		t.Error("the bytes depend on the folder")
	}
}

func TestAFolderThatIsNotAProgramSaysWhy(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"no Go files":           {},
		"does not import":       {"a.go": "package a"},
		"a.go:2:8: ":            {"a.go": "package a\nimport \"game/missing\"\nvar _ = missing.X"},
		"import cycle":          {"a.go": "package a\nimport _ \"game/b\"", "b/b.go": "package b\nimport _ \"game\""},
		"b/b.go:2:9: expected ": {"a.go": "package a\nimport _ \"game/b\"", "b/b.go": "package b\nvar x = )"},
	} {
		var msgs diag.List
		if golang.Compile(module(t, files), &msgs) != nil || !strings.Contains(msgs.Err().Error(), want) {
			t.Errorf("got %v, want %q", msgs.Err(), want)
		}
	}
	var msgs diag.List
	if golang.Compile(t.TempDir(), &msgs) != nil || !strings.Contains(msgs.Err().Error(), "go mod init") {
		t.Errorf("outside a module: got %v", msgs.Err())
	}
	t.Setenv("PATH", t.TempDir())
	if golang.Compile(t.TempDir(), &msgs) != nil || !strings.Contains(msgs.Err().Error(), "needs the go command") {
		t.Errorf("with no Go installed: got %v", msgs.Err())
	}
}
