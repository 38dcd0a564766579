package doccheck

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestDocs(t *testing.T) {
	x := newIndex(t, os.DirFS("../.."))
	t.Run("NameOnlyWhatExists", func(t *testing.T) { checkPages(t, x) })
	t.Run("EachKindOfDriftIsCaught", func(t *testing.T) { checkExamples(t, x) })
}

func checkPages(t *testing.T, x *index) {
	top, _ := fs.Glob(x.tree, "docs/*.md")
	nested, _ := fs.Glob(x.tree, "docs/*/*.md")
	foreign := foreignNames(t)
	for _, page := range slices.Concat([]string{"README.md"}, top, nested) {
		text, err := fs.ReadFile(x.tree, page)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range x.check(page, string(text)) {
			excuses := func(pattern string) bool {
				matches, _ := path.Match(pattern, f.name)
				return matches || pattern == "#"+f.section
			}
			if !slices.ContainsFunc(foreign[page], excuses) {
				t.Errorf("%s:%d: %s %s", page, f.line, f.name, f.problem)
			}
		}
	}
	if t.Failed() {
		t.Log("If a name is another program's, or an example's own, add it to internal/doccheck/testdata/foreign.txt.")
	}
}

func foreignNames(t *testing.T) map[string][]string {
	t.Helper()
	text, err := os.ReadFile("testdata/foreign.txt")
	if err != nil {
		t.Fatal(err)
	}
	byPage := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "//")
		if words := strings.Fields(line); len(words) > 0 {
			byPage[words[0]] = append(byPage[words[0]], words[1:]...)
		}
	}
	return byPage
}

func checkExamples(t *testing.T, x *index) {
	for _, c := range []struct{ text, right, wrong string }{
		{"[a](%)", "playing.md", "played.md"},
		{"[a](playing.md#%)", "mods-and-maps", "maps-and-mods"},
		{`<img src="images/%.jpg">`, "bell", "gong"},
		{"`internal/host/%.go`", "frame", "frames"},
		{"`%.wgsl`", "cull", "culling"},
		{"`host.%`", "Host", "Frame"},
		{"`host.Host.%`", "Frame", "Paint"},
		{"`%.Frame`", "Host", "Hostess"},
		{"`Ring.%(f)`", "Submit", "Send"},
		{"`%`", "LeafAt", "LeafUnder"},
		{"```go\nsdk.%(config)\n```", "Run", "Play"},
		{"| [a](../internal/host/clock.go) | `%` |", "advance", "takeInput"},
		{"`% 1`", "r_novis", "r_simd"},
		{"`+%`", "forward", "onward"},
		{"    ] god; % 100", "sv_gravity", "gravity"},
		{"`-% FILE`", "dumpstate", "dumpall"},
		{"    go run ./cmd/temblor -builtin -%", "window", "extra4"},
		{"`temblor +% e1m1`", "map", "level"},
		{"`light -% LEVEL`", "extra4", "headless"},
		{"    $ bin/qcmod % DIR", "build", "bake"},
		{"    go run ./cmd/%", "parity", "disparity"},
	} {
		for name, sound := range map[string]bool{c.right: true, c.wrong: false} {
			text := strings.Replace(c.text, "%", name, 1)
			if faults := x.check("docs/page.md", text); (faults == nil) != sound {
				t.Errorf("%q gave %v", text, faults)
			}
		}
	}
}
