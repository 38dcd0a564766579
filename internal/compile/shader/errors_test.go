package shader_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gogpu/naga"
	"golang.org/x/tools/txtar"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/compile/shader/shadertest"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// A fault is one line of a table in testdata.
type fault struct {
	files.Pair
	line, words string
	at          int32
}

// pair makes a program of text, in which a bar divides the stages. Statements are put inside a function.
func pair(language shader.Language, text string) files.Pair {
	p := files.Pair{Language: language}
	halves := []string{"", text}
	if language != shader.WGSL && strings.Contains(text, "|") {
		halves = strings.Split(text, "|")
	}
	for stage, half := range halves {
		switch {
		case half == "":
			continue
		case language == shader.GLSL && !strings.Contains(half, "void m"):
			half = "void main() {" + half + "}"
		case language == shader.WGSL && !strings.Contains(half, "fn ") && !strings.HasPrefix(half, "const"):
			half = "@fragment fn main() -> @location(0) vec4f {" + half + "return vec4f(); }"
		}
		p.Sources[stage] = shader.Source{Name: "a." + shader.Stage(stage).String(), Text: half}
	}
	return p
}

func faults(tb testing.TB, name string) (all []fault) {
	archive, err := txtar.ParseFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	for language, table := range archive.Files {
		for line := range strings.Lines(string(table.Data)) {
			words, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
			text = strings.ReplaceAll(text, `\n`, "\n")
			before := text[:max(strings.Index(text, "`"), 0)]
			at := 1 + strings.Count(before[strings.Index(before, "|")+1:], "\n")
			all = append(all, fault{pair(shader.Language(language), strings.Replace(text, "`", "", 1)), line, words, int32(at)})
		}
	}
	return all
}

func TestErrorsNameTheFileTheLineAndTheCause(t *testing.T) {
	for _, f := range slices.Concat(faults(t, "invalid.txt"), faults(t, "unsupported.txt")) {
		_, err := f.Translate()
		if m, ok := errors.AsType[diag.Message](err); !ok || !strings.Contains(m.Text, f.words) || m.Pos.Line != f.at || !strings.HasPrefix(m.Pos.FileName(), "a.") {
			t.Errorf("%sgot %v, want it at line %d", f.line, err, f.at)
		}
	}
}

func TestAnUnknownAttributeMustBeBound(t *testing.T) {
	p := translate(t, pair(shader.GLSL, "\nattribute vec4 wind; void main() { gl_Position = wind; }|"))
	host := shader.PlainHost()
	_, err := p.Module(host)
	testenv.WantError(t, err, "a.vertex:2", "wind")
	host.Inputs = map[string]shader.Input{"wind": shader.Tangent}
	if module, err := p.Module(host); err != nil || !strings.Contains(module, "vec4f(v.tangent, 1.0)") {
		t.Errorf("%v\n%s", err, module)
	}
}

func TestHowAFileWasSavedDoesNotMatter(t *testing.T) {
	for _, name := range []string{"macros", "matrix_state", "statements"} {
		clean := sample(name).Pair
		for _, ending := range []string{"\r\n", "\r", " \t\n"} {
			saved := clean
			for i, s := range saved.Sources {
				if !s.Missing() {
					saved.Sources[i].Text = "\uFEFF" + strings.TrimSpace(strings.ReplaceAll(s.Text, "\n", ending))
				}
			}
			if translate(t, saved).Code != translate(t, clean).Code {
				t.Errorf("%s differs with lines that end in %q", name, ending)
			}
		}
	}
}

func TestACommentHidesAHeaderOnlyOnItsOwnLine(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		p, err := files.Classify(shader.Source{Name: "a.vfp", Text: "# no !!ARBvp1.0 here" + ending + "!!ARBfp1.0 MOV result.color, 1; END"})
		if err != nil || !p.Sources[shader.Vertex].Missing() || p.Sources[shader.Fragment].Missing() {
			t.Errorf("with lines that end in %q: %+v, %v", ending, p, err)
		}
	}
}

func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("$", fmt.Sprint(i), "&", fmt.Sprint(i+1)).Replace(format))
	}
	return b.String()
}

// Limits: glsl.maxTokenLength, write.maxBraces.
// Limits: tree.MaxHeight, tree.MaxStructNesting, write.MaxInlined, write.MaxStorage, shader.MaxVectors, shader.MaxVaryings.
// Limits: shader.MaxTextures, arb.MaxTemporaries, arb.MaxParameters, arb.maxImages, arb.maxUnits.
func TestLimitsAtAndPastTheirEdges(t *testing.T) {
	const paint = "gl_FragColor = vec4(1.0);"
	const main = "void main() {" + paint + "}"
	padded := func(text string) func(int) string {
		return func(n int) string { return text + strings.Repeat(" ", n-len(text)) }
	}
	nest := func(before, open, inside, end, after string) func(int) string {
		return func(n int) string { return before + strings.Repeat(open, n) + inside + strings.Repeat(end, n) + after }
	}
	for _, limit := range []struct {
		language shader.Language
		most     int
		words    string
		text     func(n int) string
	}{
		{shader.GLSL, 1 << 20, "the limit is 1048576", padded(main)},
		{shader.ARB, 1 << 20, "the limit is 1048576", padded("!!ARBfp1.0 MOV result.color, 1; END")},
		{shader.WGSL, 1 << 20, "the limit is 1048576", padded("@fragment fn f() -> @location(0) vec4f { return vec4f(); }")},
		{shader.GLSL, 1<<18 - 13, "262144 tokens", nest("", ";", paint, "", "")},
		{shader.GLSL, 16, "macros expand", func(n int) string {
			return "#define M0 ;\n" + numbered(n, "#define M& M$ M$\n") + fmt.Sprintf("void main() { M%d %s }", n, paint)
		}},
		{shader.GLSL, 64, "macro calls nest", nest("#define F(x) x\nvoid main() {", "F(", paint, ")", "}")},
		{shader.GLSL, 64, "#if nests", nest("", "#if 1\n", main, "\n#endif", "")},
		{shader.GLSL, 64, "nest more than 64", nest(paint, "{", "", "}", "")},
		{shader.GLSL, 62, "nest more than 64", nest(paint, "(", "1", ")", ";")},
		{shader.WGSL, 62, "nest more than 64", nest("_ = ", "(", "1", ")", ";")},
		{shader.GLSL, 1023, "chain of more than 1024", nest("vec4 v; gl_FragColor = v", " + v", "", "", ";")},
		{shader.GLSL, 119, "loops nest more than 120", nest("bool b;"+paint, "if (b) b = false; else ", ";", "", "")},
		{shader.GLSL, 1024, "longer than 1024", nest(paint+"int ", "a", ";", "", "")},
		{shader.GLSL, 4096, "4096 numbers", func(n int) string { return fmt.Sprintf("float a[%d];", n) + paint }},
		{shader.GLSL, 16, "16384 numbers", func(n int) string { return numbered(n, "float a$[1024];") + paint }},
		{shader.GLSL, 14, "structs nest", func(n int) string { return "struct S0 { int a; };" + numbered(n, "struct S& { S$ a; };") + main }},
		{shader.GLSL, 62, "calls nest", func(n int) string {
			return "void f0() {}" + numbered(n, "void f&() { f$(); }") + fmt.Sprintf("void main() { f%d(); %s }", n, paint)
		}},
		{shader.GLSL, 14, "too large", func(n int) string {
			return "void f0() {}" + numbered(n, "void f&() { f$(); f$(); }") + fmt.Sprintf("void main() { f%d(); %s }", n, paint)
		}},
		{shader.GLSL, 1020, "1024 uniform vectors", func(n int) string { // four are the matrix that places the vertex
			return fmt.Sprintf("uniform vec4 u[%d]; void main() { gl_FragColor = u[int(gl_Color.r)]; }", n)
		}},
		{shader.GLSL, 60, "60 floats", func(n int) string {
			return fmt.Sprintf("varying float v[%d]; void main() { v[0] = 1.0; gl_Position = gl_Vertex; }|varying float v[%[1]d]; void main() { gl_FragColor = vec4(v[0]); }", n)
		}},
		{shader.ARB, 8, "8 textures", func(n int) string { return "!!ARBfp1.0" + numbered(n, " TEX result.color, 0, texture[$], 2D;") + "END" }},
		{shader.ARB, 4096, "4096 instructions", nest("!!ARBfp1.0", " MOV result.color, 1;", "END", "", "")},
		{shader.ARB, 256, "256 registers", func(n int) string { return "!!ARBfp1.0" + numbered(n, " TEMP t$;") + "MOV result.color, 1; END" }},
		{shader.ARB, 255, "outside 0 to 255", func(n int) string { return fmt.Sprintf("!!ARBfp1.0 MOV result.color, program.env[%d]; END", n) }},
		{shader.ARB, 15, "outside 0 to 15", func(n int) string { return fmt.Sprintf("!!ARBfp1.0 TEX result.color, 0, texture[%d], 2D; END", n) }},
		{shader.ARB, 7, "outside 0 to 7", func(n int) string { return fmt.Sprintf("!!ARBfp1.0 MOV result.color, state.light[%d].diffuse; END", n) }},
	} {
		t.Run(limit.words, func(t *testing.T) {
			translate(t, pair(limit.language, limit.text(limit.most)))
			_, err := pair(limit.language, limit.text(limit.most+1)).Translate()
			testenv.WantError(t, err, "a.", limit.words)
		})
	}
}

// Limits: tree.maxWork.
func TestAShortSourceCannotFoldIntoEndlessConstants(t *testing.T) {
	_, err := pair(shader.WGSL, strings.Repeat("_ = array<f32, 4096>();", 129)).Translate()
	testenv.WantError(t, err, "a.", "more than 524288 operations and constants")
}

// One that never ends would otherwise be read until there was no memory left.
func TestADeviceIsNotASource(t *testing.T) {
	_, err := files.Read(os.DevNull)
	testenv.WantError(t, err, os.DevNull, "is a device")
}

func TestEmptyAndBinarySourcesAreRefused(t *testing.T) {
	for language := range shader.WGSL + 1 {
		for text, words := range map[string]string{"": "a: the source is empty", "\uFEFF \r\n": "empty", "x\ny\x00": "a:2: the source has a NUL"} {
			_, err := files.Pair{Language: language, Sources: [2]shader.Source{1: {Name: "a", Text: text}}}.Translate()
			testenv.WantError(t, err, words)
		}
	}
}

func TestPackDoesNotAllocate(t *testing.T) {
	p := translate(t, sample("matrices").Pair)
	block, state := make([]byte, p.UniformSize), &shadertest.Standard().State
	if n := testing.AllocsPerRun(10, func() { p.Pack(block, state) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// Whatever the text, there is an error with a place, or a module that naga compiles.
func FuzzTranslate(f *testing.F) {
	for _, s := range shadertest.Samples() {
		f.Add(uint8(s.Language), s.Sources[0].Text, s.Sources[1].Text)
	}
	f.Fuzz(func(t *testing.T, language uint8, vertex, fragment string) {
		pair := files.Pair{Language: shader.Language(language % 3)}
		for stage, text := range []string{vertex, fragment} {
			if text != "" {
				pair.Sources[stage] = shader.Source{Name: "a", Text: text}
			}
		}
		p, err := pair.Translate()
		if m, ok := errors.AsType[diag.Message](err); ok && m.Pos.IsValid() {
			return
		}
		var module string
		if err == nil {
			module, err = p.Module(shadertest.Host(p))
		}
		if err == nil {
			_, err = naga.Compile(module)
		}
		if err != nil {
			t.Errorf("%v\n%s", err, module)
		}
	})
}
