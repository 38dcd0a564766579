package mtr

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

func parse(text string) *Set { return Parse(File{"a.mtr", text}) }

func stageOf(t *testing.T, body string) *Stage {
	t.Helper()
	set := parse("table steps { snap { 1, 2, 4, 8 } } table ramp { clamp { 10, 20, 40, } } m {\n{\n" + body + "\n}\n}\ntable later { { 0, 1 } }")
	if len(set.Problems) > 0 {
		t.Fatal(set.Problems)
	}
	return set.Materials["m"].Stages[0]
}

func TestExpressions(t *testing.T) {
	c := &Context{Time: 2.5, Parms: [NumParms]float32{3: 0.5, 11: 7}, Cvars: map[string]float32{"r_glow": 3}}
	for text, want := range map[string]float64{
		"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "8 - 2 - 1": 5, "8 / 2 * 4": 16, "-time*-2": 5, "7.9 % 3": 1, "1e-1 + .4f": 0.5,
		"parm3 + PARM11": 7.5, "$R_Glow * 2": 6, "1 / 0 + 2": 2, "5 % 0": 0,
		"time > 2 && time <= 2.5": 1, "1 || 0 && 0": 1, "1 + 1 == 2": 1, "1 != 1": 0, "2 >= 3": 0, "2 < 3": 1,
		"steps[0.3]": 2, "steps[-0.1]": 8, "steps[time]": 4, "ramp[0.75]": 30, "ramp[9]": 40, "ramp[-1]": 10,
		"later[0.25]": 0.5, "later[0.875]": 0.25, "sinTable[0.25]": 1, "cosTable[time]": -1, "steps[-1e-30]": 1,
	} {
		s := stageOf(t, "map _white\nrgb "+text)
		if s.Fault != nil {
			t.Errorf("%s: %v", text, s.Fault)
		} else if got := s.Color[2].Eval(c); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestTransformsComposeAsInDoom3(t *testing.T) {
	for text, want := range map[string][2][4]float32{
		"scroll time, -1":              {{1, 0, 0, 0.25}, {0, 1, 0, -1}},
		"scale 2, 3 translate 1, 1":    {{2, 0, 0, 2}, {0, 3, 0, 3}},
		"translate 1, 1 scale 2, 3":    {{2, 0, 0, 1}, {0, 3, 0, 1}},
		"centerScale 2, 4":             {{2, 0, 0, -0.5}, {0, 4, 0, -1.5}},
		"shear 1, 0":                   {{1, 1, 0, -0.5}, {0, 1, 0, 0}},
		"rotate time":                  {{0, -1, 0, 1}, {1, 0, 0, 0}},
		"scroll 100000000 + time, 0.5": {{1, 0, 0, 0.25}, {0, 1, 0, 0.5}},
	} {
		got := stageOf(t, "map x "+text).TextureMatrix(&Context{Time: 0.25})
		for i := range 8 {
			if math.Abs(float64(got[i/4][i%4]-want[i/4][i%4])) > 1e-6 {
				t.Errorf("%s gives %v, want %v", text, got, want)
				break
			}
		}
	}
}

const sample = `// A comment.
cvar r_heat 1 "How much the air shimmers."
textures/*Lava1 /* a liquid */ {
	qer_editorimage textures/lava.tga
	twoSided
	bumpmap textures/lava_local.tga
	{
		if $r_heat
		blend gl_dst_color, gl_one_minus_src_alpha
		maskAlpha
		vertexProgram heat.vfp
		vertexParm 1 time, 2
		fragmentMap 0 _currentRender
		fragmentMap 3 cubeMap nearest clamp env/sky
	}
}
textures/{fence{ translucent { map _lightmap } }
postProcess Sepia { after screen if $r_sepia { program sepia.wgsl shaderParm size viewSize output half 2 } }
`

func TestDeclarations(t *testing.T) {
	set := parse(sample)
	if len(set.Problems) > 0 {
		t.Fatal(set.Problems)
	}
	lava, fence, sepia := set.Materials["textures/#lava1"], set.Materials["textures/{fence"], set.Effects[0]
	heat, lit := lava.Stages[0], lava.Stages[1]
	for _, pair := range [][2]any{
		{set.Cvars, []Cvar{{"r_heat", "1", "How much the air shimmers."}}},
		{[]any{lava.Cull, lava.Sort, lava.NoBase, fence.Sort, fence.NoBase}, []any{TwoSided, SortPostProcess, false, SortMedium, true}},
		{[]any{heat.Source, heat.Destination, heat.Masked, heat.Line, heat.Cvars}, []any{DstColor, OneMinusSrcAlpha, MaskAlpha, 7, []string{"r_heat"}}},
		{heat.Program, Program{ARB, "heat.vfp", ""}},
		{[]any{heat.Params[0].Name, heat.Params[0].Value[3].Eval(nil)}, []any{"vertex.local[1]", 1.0}},
		{heat.Textures[1], Texture{"texture[3]", Image{Name: "env/sky", Cube: true, Nearest: true, Wrap: Clamp}}},
		{[]any{lit.Lighting, lit.Program.Vertex, lit.Textures[0].Image.Name, lit.Textures[1].Image.Name}, []any{true, Interaction, "textures/lava_local", OwnTexture}},
		{fence.Stages[0].TexGen, TexGenLightmap},
		{[]any{sepia.Name, sepia.At, sepia.Condition.AppendCvars(nil)}, []any{"sepia", AfterScreen, []string{"r_sepia"}}},
		{[]any{sepia.Stages[0].Params[0].Engine, sepia.Stages[0].Output, sepia.Stages[0].Shrink}, []any{ViewSize, "half", 2}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %v, want %v", pair[0], pair[1])
		}
	}
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	for name, text := range map[string]string{
		"CRLF and BOM": "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), "CR": strings.ReplaceAll(sample, "\n", "\r"),
		"backslashes": strings.NewReplacer("textures/", `textures\`, "env/", `ENV\`).Replace(sample),
		"capitals":    strings.NewReplacer("blend gl_dst", "BLEND GL_DST", "twoSided", "TWOSIDED").Replace(sample),
		"pasted":      strings.ReplaceAll(sample, "\t", "\u00a0"),
	} {
		if !reflect.DeepEqual(parse(text), parse(sample)) {
			t.Errorf("%s reads differently", name)
		}
	}
}

func numbered(format string, n int) (text string) {
	for i := range n {
		text += fmt.Sprintf(format, i)
	}
	return text
}

// Limits: mtr.MaxParams, mtr.MaxTextures.
func TestAMistakeInAStageCostsOnlyThatStage(t *testing.T) {
	nested := func(n int) string {
		return "map x rgb " + strings.Repeat("0||0&&0<0+0*(", n) + "time" + strings.Repeat(")", n)
	}
	for body, want := range map[string]string{
		"map x\nblnd add":                `3: a stage has no keyword "blnd"`,
		"rgb\nmap x":                     `2: expected a number, time, parm0 to parm11, $cvar or table[index], but found "map"`,
		"map x rgb parm12":               `found "parm12"`,
		"map x\nrgb wave[time]":          "3: there is no table wave",
		"map x scroll 1 2":               `2: expected ",", but found "2"`,
		"map x rgb 1.2.3":                `"1.2.3" is not a number`,
		"map\nrgb 1":                     "2: expected an image before the end of the line",
		"map heightmap(a, 3)":            "image programs",
		"blend add":                      "neither a map nor a program",
		"cubeMap env/a":                  "texGen normal",
		"program a.vfp program b.wgsl":   "cannot go with",
		"map x output y":                 "only a postProcess stage",
		"program a fragmentMap 8 x":      "from 0 to 7, not 8",
		"program a vertexParm 32 1":      "from 0 to 31, not 32",
		"map x blend gl_one, gl_nothing": `found "gl_nothing"`,
		"map x { }":                      `expected a keyword or "}", but found "{"`,

		nested(MaxNesting): "", nested(MaxNesting + 1): "nested more than 32 deep",
		"program a " + numbered("shaderParm p%d 1 ", 32): "", "program a " + numbered("shaderParm p%d 1 ", 33): "at most 32 parameters",
		"program a " + numbered("shaderTexture t%d x ", 8): "", "program a " + numbered("shaderTexture t%d x ", 9): "at most 8 textures",
	} {
		set := parse("m { {\n" + body + "\n} { map after } }")
		stages := set.Materials["m"].Stages
		if len(stages) != 2 || stages[1].Fault != nil || len(set.Problems) > 0 {
			t.Fatalf("%q spoilt more than its stage: %v", body, set.Problems)
		}
		if fault := stages[0].Fault; (fault == nil) != (want == "") || !strings.Contains(fmt.Sprint(fault), want) {
			t.Errorf("%.60q: got %v, want %q", body, fault, want)
		} else if fault == nil {
			stages[0].Color[0].Eval(&Context{})
		}
	}
}

func TestOtherMistakesAreNamedAndPassedOver(t *testing.T) {
	const good = "good { { map x } }\n"
	for text, want := range map[string]string{
		"good {\n deform sprite\n { map x } }":                    `a.mtr:2: a material has no keyword "deform"`,
		"table t { { 1 2 } }\n" + good:                            `a.mtr:1: expected "}", but found "2"`,
		"}\n" + good:                                              `a.mtr:1: expected a material's name, but found "}"`,
		good + "open {\n{ map x }":                                "a.mtr:2: open has no closing brace",
		good + "postProcess e { after lunch }":                    `expected opaque, scene or screen, but found "lunch"`,
		good + "postProcess e { if nowhere[1] }":                  "there is no table nowhere",
		"good {" + strings.Repeat("{map x}", MaxStages+1) + "}":   "more than 64 stages",
		good + strings.Repeat(" ", MaxFileSize-len(good)-1) + "}": `found "}"`,
	} {
		if set := parse(text); len(set.Problems) != 1 || !strings.Contains(set.Problems[0].Error(), want) || set.Materials["good"] == nil {
			t.Errorf("%.60q: got %v, want %q", text, set.Problems, want)
		}
	}
	for text, want := range map[string]string{strings.Repeat(" ", MaxFileSize+1): "larger than the limit", "\xff\xfea\x00": "a.mtr:1: has a NUL byte"} {
		if set := parse(text); !strings.Contains(fmt.Sprint(set.Problems), want) {
			t.Errorf("got %v, want %q", set.Problems, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("table t { clamp { 1 } } m { { map x rgb t[time / 0] rotate 1e38 * 9 } }")
	f.Fuzz(func(_ *testing.T, text string) {
		set, c := parse(text), &Context{Time: 1}
		for _, e := range set.Effects {
			e.Condition.Holds(c)
		}
		for _, m := range set.Materials {
			for _, s := range m.Stages {
				if s.Fault == nil {
					s.TextureMatrix(c)
					s.Color[0].Eval(c)
				}
			}
		}
	})
}

func TestAMaterialsClampIsForItsOwnImages(t *testing.T) {
	set := Parse(File{"a.mtr", `a { DECAL_MACRO
		decalInfo 10 0.5 ( 1 1 1 1 ) ( 0 0 0 0 )
		clamp { map _currentRender } { map noClamp y } { program p fragmentMap 0 z } }
		b { { map x } }`})
	a, b := set.Materials["a"], set.Materials["b"]
	wraps := [...]Wrap{a.Stages[0].Map.Wrap, a.Stages[1].Map.Wrap, a.Stages[2].Textures[0].Image.Wrap, b.Stages[0].Map.Wrap}
	if wraps != [...]Wrap{Clamp, Repeat, Clamp, Repeat} || a.Sort != SortDecal || a.PolygonOffset != 1 || len(set.Problems) > 0 {
		t.Errorf("wraps %v, sort %v, offset %v, problems %v", wraps, a.Sort, a.PolygonOffset, set.Problems)
	}
}
