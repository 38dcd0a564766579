package parser

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

func parseDir(t *testing.T, files map[string]string) (*ast.Program, *diag.List) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	messages := new(diag.List)
	program, _ := Parse(Dir(dir), "progs.src", nil, messages)
	return program, messages
}

func parseText(text string) (*ast.Program, *diag.List) {
	messages := new(diag.List)
	program, _ := Parse(func(name string) (string, string, error) { return name, text, nil }, "a.qc", nil, messages)
	return program, messages
}

// outline lists each name and value with its line.
func outline(p *ast.Program) string {
	text := p.Output
	for _, decl := range p.Decls {
		ast.Walk(decl, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				text += fmt.Sprintf(" %s@%d", n.Name, n.At.Line)
			case *ast.Number:
				text += fmt.Sprint(" ", n.Value)
			case *ast.String:
				text += fmt.Sprintf(" %q", n.Value)
			}
			return true
		})
	}
	return text
}

func TestAModReadsTheSameHoweverItWasSaved(t *testing.T) {
	const (
		list   = "../progs.dat\n\n// the files\nai/dog.qc // woof\n"
		source = "$frame a b\n#define N 1 + \\\n 2 // caf\xe9\nfloat x = N;\n#ifdef N\nfloat y = $b;\n#endif\nstring s = \"caf\xe9\";\n"
		want   = `../progs.dat float@4 x@4 1 2 float@6 y@6 1 string@8 s@8 "caf\xe9"`
	)
	for way, change := range map[string]func(string) string{
		"as it is":        func(s string) string { return s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"byte order mark": func(s string) string { return "\ufeff" + s },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"DOS end of file": func(s string) string { return s + "\x1a" },
		"tabs":            strings.NewReplacer(" ", "\t").Replace,
		"no-break spaces": strings.NewReplacer(" = ", "\u00a0=\u00a0").Replace,
		"backslashes":     strings.NewReplacer("ai/", `ai\`, "../", `..\`).Replace,
		"letter case":     strings.NewReplacer("ai/dog.qc", "AI/Dog.QC").Replace,
		"quotes":          strings.NewReplacer("ai/dog.qc", `"./ai/dog.qc"`).Replace,
	} {
		p, messages := parseDir(t, map[string]string{"progs.src": change(list), "ai/dog.qc": change(source)})
		if got := outline(p); got != want || len(messages.Messages) > 0 {
			t.Errorf("%s: %s %v", way, got, messages.Messages)
		}
	}
}

func TestBothStylesOfProgsSrcListFiles(t *testing.T) {
	for _, list := range []string{
		"out.dat\na.qc b.qc",
		"#pragma autoproto\nout.dat\na.qc\n#ifdef NO\nmissing.qc\n#endif\nb.qc",
		"#output \"out.dat\"\n#includelist\na.qc\nb.qc\n#endlist\n",
		"#pragma PROGS_DAT \"out.dat\"\n#include \"a.qc\"\n#include <b.qc>\n",
	} {
		p, messages := parseDir(t, map[string]string{"progs.src": list, "a.qc": "float a;", "b.qc": "float b;"})
		if got := outline(p); got != "out.dat float@1 a@1 float@1 b@1" || len(messages.Messages) > 0 {
			t.Errorf("%q: %s %v", list, got, messages.Messages)
		}
	}
}

func TestFramesAreNumberedAfreshInEachListedFile(t *testing.T) {
	p, _ := parseDir(t, map[string]string{"progs.src": "o.dat a.qc b.qc", "a.qc": "$frame x y\n", "b.qc": "$frame y\n$framevalue 7\n$frame z\nfloat f = $y + $z;"})
	if got := outline(p); got != "o.dat float@4 f@4 0 7" {
		t.Error(got)
	}
}

func TestWhatCannotBeReadIsRefusedByName(t *testing.T) {
	doubling := "#define A0 1+1\n"
	for i := range 40 {
		doubling += fmt.Sprintf("#define A%d A%d,A%d\n", i+1, i, i)
	}
	deep := func(open, middle, closing string) string {
		return strings.Repeat(open, 100_000) + middle + strings.Repeat(closing, 100_000)
	}
	for _, c := range []struct{ text, want string }{
		{`#include "b.qc"`, "include cycle: a.qc includes b.qc includes a.qc"},
		{`#include "none.qc"`, "a.qc:1:10: cannot read none.qc: there is no such file"},
		{`#include "."`, "it is not a plain file"},
		{"\xff\xfef\x00", "it is UTF-16"},
		{"string s = \u201cx\u201d;", "U+201C"},
		{"/* open", "a.qc:1:1: this comment has no closing */"},
		{"string s = \"open\n;", `a.qc:1:12: this has no closing " on its line`},
		{"#ifdef X", "a.qc:1:1: this #if has no #endif"},
		{doubling + "float a[] = {A40};", "macros expand to more than"},
		{"#define F(x) x\nfloat a = " + deep("F(", "1", ")") + ";", "macros"},
		{"float a = " + deep("(", "1", ")") + ";", "nests more than 1000 deep"},
		{"float a = " + deep("1+", "1", "") + ";", "nests more than 1000 deep"},
		{"float a = " + deep("- ", "1", "") + ";", "nests more than 1000 deep"},
		{"float a = " + deep("{", "1", "}") + ";", "nests more than 1000 deep"},
		{"void() f = " + deep("{", "", "}"), "nests more than 1000 deep"},
		{"void() f = {" + deep("if (1) ; else ", ";", "") + "}", "nests more than 1000 deep"},
		{deep("void(", "", ")") + " f;", "nests more than 1000 deep"},
		{"#if " + deep("(", "1", ")") + "\n#endif", "not an expression"},
	} {
		_, messages := parseDir(t, map[string]string{"progs.src": "o.dat\na.qc", "a.qc": c.text, "b.qc": `#include "a.qc"`})
		if err := messages.Err(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: want %q, got %.200v", c.text, c.want, err)
		}
	}
}

func TestAMacroBombIsRefusedBeforeItIsSpelledOut(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, messages := parseText("#define A(x) x x x x x x x x x x\n" + strings.Repeat("A(", 12) + ";" + strings.Repeat(")", 12))
	runtime.ReadMemStats(&after)
	// 1,111,110 tokens are within the limit. Each is held as an expansion, and then as an argument.
	const most = 3 * 1_111_110 * uint64(unsafe.Sizeof(token{}))
	if used := after.TotalAlloc - before.TotalAlloc; used > most || messages.Err() == nil {
		t.Errorf("%d bytes were allocated, of at most %d; the error is %v", used, most, messages.Err())
	}
}

func TestAFrameInOtherLetterCaseIsFoundHoweverOftenItIsUsed(t *testing.T) {
	text := "$frame Run"
	for i := range 3000 {
		text += fmt.Sprint(" f", i)
	}
	_, messages := parseText(text + "\nfloat a[] = {" + strings.Repeat("$run, ", 1000) + "};")
	if messages.Err() != nil || messages.Count(diag.Warning) != 1000 {
		t.Errorf("%d warnings; the error is %v", messages.Count(diag.Warning), messages.Err())
	}
}

func TestAnIncludeGuardEndsACycle(t *testing.T) {
	p, messages := parseDir(t, map[string]string{
		"progs.src": "o.dat\na.qc", "b.qc": `#include "a.qc"`,
		"a.qc": "#ifndef A\n#define A\n#include \"b.qc\"\nfloat a; // once\n#endif",
	})
	if got := outline(p); got != "o.dat float@4 a@4" || messages.Err() != nil || len(p.Files[1].Comments) != 1 {
		t.Error(got, messages.Err(), p.Files[1].Comments)
	}
}

func TestMacrosExpandAsInC(t *testing.T) {
	for text, want := range map[string]string{
		"#define x x + 1\nfloat a = x;":                               " float@2 a@2 x@2 1",
		"#define f(x) x\nfloat f = f(f(2));":                          " float@2 f@2 2",
		"#define c(a, b) a##b\nfloat c(n, 1) = c(, 3);":               " float@2 n1@2 3",
		"#define s(x) #x\nstring a = s(1 + \"q\");":                   ` string@2 a@2 "1 + \"q\""`,
		"#define v(f, ...) f(__VA_ARGS__)\nfloat a = v(g, 1, (2));":   " float@2 a@2 g@2 1 2",
		"#define A 1\n#if A & 2 == 2\nfloat a;\n#elif 1\nx\n#endif\n": " float@3 a@3",
	} {
		if p, messages := parseText(text); outline(p) != want || messages.Err() != nil {
			t.Errorf("%q gives %s, %v", text, outline(p), messages.Err())
		}
	}
}

func TestEscapesGiveQuakesCharacters(t *testing.T) {
	for text, want := range map[string]string{
		`a\bbc\bd`: "a\xe2\xe3d", `\[\0\9\]`: "\x10\x12\x1b\x11", `\<\-\>`: "\x1d\x1e\x1f",
		`\x7e\{200}\{x41}`: "~\xc8A", `\"\\\n`: "\"\\\n", "a\\\r\nb": "ab",
	} {
		if got, err := unescape(text); got != want || err != nil {
			t.Errorf("%s gives %q, %v", text, got, err)
		}
	}
}

func TestCommentsKeepTheirPlaces(t *testing.T) {
	p, _ := parseText("/* a\nb */ float x; // c\r\n")
	var got []string
	for _, c := range p.Files[0].Comments {
		got = append(got, fmt.Sprint(c.Pos, " ", c.EndLine, " ", c.Text))
	}
	if want := []string{"a.qc:1:1 2 /* a\nb */", "a.qc:2:15 2 // c"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#define f(a, ...) a##__VA_ARGS__ #a\n#if f(1)\n$frame a\nvoid() g = [$a, g] { if (x) y = '1 2 3'; };\n#endif")
	f.Fuzz(func(t *testing.T, text string) {
		p, messages := parseText(text)
		outline(p)
		for _, m := range messages.Messages {
			if m.Pos.IsValid() && (m.Pos.Line < 1 || m.Pos.Col < 1) {
				t.Errorf("%v is at no place", m)
			}
		}
	})
}
