package main

import (
	"os"
	"strings"
	"testing"
)

func TestShaderLinksHalvesListsBindingsAndNamesFaults(t *testing.T) {
	t.Chdir(t.TempDir())
	const painter = "uniform sampler2D base; uniform vec4 tint; varying vec2 uv; void main() { gl_FragColor = texture2D(base, uv) * tint; }"
	writeTree(t, map[string]string{
		"a.vert": "attribute vec2 attr_TexCoord; varying vec2 uv; void main() { uv = attr_TexCoord; gl_Position = ftransform(); }",
		"a.FRAG": painter, "other.fp.glsl": painter,
		"b.vfp":    "!!ARBfp1.0\nTEX result.color, program.local[2], texture[1], CUBE;\nEND",
		"bad.wgsl": "\nfn f() { let x = y; }", "notes.txt": "hello",
	})
	expectRun(t, "shader a.vert b.vfp a.FRAG", 0, "a: valid GLSL", "parameters: tint", "attr_TexCoord (uv)", "texture[1] (cube)", "fragment local[2]")
	expectRun(t, "shader bad.wgsl notes.txt lost.frag b.vfp", 1, "bad.wgsl:2:18: y is not declared", "notes.txt: has no !!ARBvp1.0", "lost.frag", "b: valid ARB")
	expectRun(t, "shader a.FRAG", 1, "a.FRAG:1", "not declared in the vertex shader")
	expectRun(t, "shader a.vert a.FRAG b.vfp -o out.wgsl", 1, "2 programs")
	expectRun(t, "shader b.vfp -o ./b.vfp", 1, "is a source")
	expectRun(t, "shader a.vert other.fp.glsl -o out.wgsl", 0)
	if text, err := os.ReadFile("out.wgsl"); err != nil || !strings.Contains(string(text), "textureSample(") {
		t.Errorf("%v\n%s", err, text)
	}
}
