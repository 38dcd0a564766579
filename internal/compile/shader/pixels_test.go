package shader_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/arb"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/compile/shader/shadertest"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
)

func translate(t *testing.T, pair files.Pair) *shader.Program {
	t.Helper()
	p, err := pair.Translate()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// newRig relies on the validation layer, which runs spirv-val's checks on each module.
func newRig(t *testing.T, dev *gpudev.Device, p *shader.Program) *shadertest.Rig {
	t.Helper()
	rig, err := shadertest.NewRig(dev, p)
	if err != nil {
		t.Fatalf("%v\n%s", err, p.Code)
	}
	t.Cleanup(rig.Release)
	return rig
}

func draw(t *testing.T, rig *shadertest.Rig, scene *shadertest.Scene) *image.RGBA {
	t.Helper()
	picture, err := rig.Draw(scene)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func sample(name string) shadertest.Sample {
	all := shadertest.Samples()
	return all[slices.IndexFunc(all, func(s shadertest.Sample) bool { return s.Name == name })]
}

func TestChangingAnyOneBindingChangesThePicture(t *testing.T) {
	p := translate(t, sample("everything_bound").Pair)
	if len(p.Params) != 32 || len(p.Textures) != 8 {
		t.Fatalf("%d parameters and %d textures", len(p.Params), len(p.Textures))
	}
	rig := newRig(t, gputest.Open(t), p)
	usual := draw(t, rig, shadertest.Standard())
	check := func(name string) {
		other := func(of string) string { return of + strings.Repeat("'", strings.Count(" "+of+" ", " "+name+" ")) }
		scene := shadertest.Standard()
		scene.Param = func(p shader.Param) shader.Vec4 { return shadertest.Arbitrary(other(p.Name)) }
		scene.Texture = func(t shader.Texture) shadertest.Image { return shadertest.Waves(other(t.Name), t.Cube) }
		if changed := shadertest.Compare(usual, draw(t, rig, scene)).Pixels > 0; changed != (name != "nothing") {
			t.Errorf("with another value for %s, changed is %v", name, changed)
		}
	}
	check("nothing")
	for _, param := range p.Params {
		check(param.Name)
	}
	for _, texture := range p.Textures {
		check(texture.Name)
	}
}

// A value is a program that must work out a number from 0 to 25. In each language the uniform n is (1, 2, 3, -7).
// WGSL and GLSL are declarations and then, after a bar, the body of a function that returns the number. ARB leaves it in r.x.
type value struct {
	name            string
	want            int
	wgsl, glsl, arb string
}

// traps are the forms that naga compiles wrongly or rejects, in each language that can reach them.
var traps = []value{
	{"a variable with no value", 3,
		"|var sum = 0.0; for (var i = 0.0; i < n.z; i += 1) { var a: f32; var s: array<vec2f, 2>; a += 1; s[1].x += a; sum += s[1].x; } return sum;",
		"|float sum; for (float i; i < n.z; i++) { float a; vec2 s[2]; a++; s[1].x += a; sum += s[1].x; } return sum;",
		"TEMP never; ADD r, never, n.z;"},
	{"a global's initial value", 8, "var<private> p: u32 = 7u;|return f32(p) + n.x;", "int p = 7;|return p + n.x;", ""},
	{"a constant array", 12,
		"const T = array<u32, 4>(3, 4, 5, 7);|var t = T; return f32(T[i32(n.y)] + t[i32(n.z)]);",
		"const int T[4] = int[4](3, 4, 5, 7);|int t[4] = T; return float(T[int(n.y)] + t[int(n.z)]);",
		"vertex: PARAM T[] = {3, 4, 5, 7}; ADDRESS a; ARL a.x, n.y; ADD r, T[a.x], T[a.x + 1];"},
	{"an array first indexed in a branch", 6,
		"|let t = array(n.x, 5.0, 6.0); var r = 0.0; if n.x > 5 { r = t[i32(n.x)]; } return r + t[i32(n.y)];",
		"float[3] make() { return float[3](n.x, 5.0, 6.0); }|float r = 0.0; if (n.x > 5) r = make()[int(n.x)]; return r + make()[int(n.y)];", ""},
	{"a negative float's remainder", 9, "|return 10 + n.w % n.z;", "|return 7 + mod(n.w, n.z);", ""},
	{"a negative integer's remainder", 9, "|return f32(10 + i32(n.w) % i32(n.z));", "|int a = int(n.w), b = int(n.z); return 10.0 + (a - a / b * b);", ""},
	{"countLeadingZeros", 22, "|return f32(countLeadingZeros(u32(n.z) << 8) + countLeadingZeros(u32(n.x) << 31));", "", ""},
	{"abs of a u32", 15, "|return f32(abs(u32(n.x) * 0xf0000000u) >> 28);", "", ""},
	{"determinant", 20,
		"|return determinant(mat2x2f(n.z, 1, 2, 4)) + determinant(mat3x3f(n.y, 0, 1, 1, 1, 0, 0, 1, 1)) + determinant(mat4x4f(vec4f(0, n.w, 0, 0), vec4f(1, 0, 0, 0), vec4f(0, 0, 1, 5), vec4f(0, 0, 0, 1)));", "", ""},
	{"a texture as a parameter", 16,
		"var t: texture_2d<f32>; fn width(image: texture_2d<f32>) -> u32 { return textureDimensions(image).x; }|return f32(width(t));",
		"uniform sampler2D t; float red(sampler2D image) { return texture2D(image, n.xy).r; }|return 16 + 99 * (red(t) - texture2D(t, n.xy).r);", ""},
	{"select of unlike literals", 3, "|return select(0.0, 3, n.x > 0);", "|return n.x > 0 ? 3 : 0.0;", "CMP r, -n, 3, 0.0;"},
	{"a function that ends in a loop", 4, "|var i = 0.0; loop { i += 1; if i > n.z { return i; } }", "|for (float i = 0;; i++) if (i > n.z) return i;", ""},
	{"a function that ends in a choice", 6,
		"|switch i32(n.y) { case 2: { return 6; } default: { return 1; } }", "|if (n.y == 2) return 6.0; else return 1.0;", ""},
	{"any and all", 5, "|return f32(any(n < vec4(0))) * 5 + f32(all(n > vec4(0)));",
		"|return float(any(lessThan(n, vec4(0)))) * 5 + float(all(greaterThan(n, vec4(0)))) + float(n != n);", "KIL n.xyzx; MOV r, 5;"},
	{"adding through a pointer", 5, "fn add(p: ptr<function, f32>) { *p += n.y; }|var x = 3.0; add(&x); return x;",
		"void add(inout float p) { p += n.y; }|float x = 3; add(x); return x;", ""},
	{"a vector times a matrix, in place", 11, "|var v = n.xy; v *= mat2x2f(1, 2, 3, 4); return v.y;", "|vec2 v = n.xy; v *= mat2(1, 2, 3, 4); return v.y;", ""},
	{"override", 7, "override gain: f32 = 7;|return gain * n.x;", "", ""},
	{"constants that are worked out", 10,
		"struct S { a: f32 } const H = 1.0 / 4.0; const V = vec3f(1, 2, 3); const C = S(4); const R = sqrt(9.0);|return H * 4 * n.x + V.y + C.a + R;",
		"struct S { float a; }; const float H = 1.0 / 4.0, R = sqrt(9.0); const vec3 V = vec3(1, 2, 3); const S C = S(4);|return H * 4 * n.x + V.y + C.a + R;",
		"TEMP h; RCP h, {4}.x; MAD r, h, 36, n;"},
}

// others have no counterpart in OpenGL to be compared with.
var others = []value{
	{"an endless loop ends", 16, "|var i = 0; loop { i++; if n.x < 0 { break; } } return f32(i / 1024);", "", ""},
	{"all loops share the rounds", 16, "", "|int i = 0; while (n.x > 0) for (;;) i++; return float((i + 1) / 1024);", ""},
	{"an index stays in range", 12, "|var a = array(3.0, 4, 9); a[i32(n.w) * 99999] = 3; return a[i32(n.w)] + a[u32(n.z) * 99999];", "", ""},
	{"continue in a switch", 12, "|var r = 0.0; for (var i = 0; i < 3; i++) { switch i { case 0: { r += n.x; continue; } default: { r += n.y; } } r += 3.5; } return r;", "", ""},
	{"break in a switch", 9, "|var r = 0.0; for (var i = 0; i < 3; i++) { switch i { case 0: { if n.x > 0 { break; } r += 9; } default: {} } r += 3; } return r;", "", ""},
	{"a case with two values", 11, "|var r = 0.0; for (var i = 0u; i < 3; i++) { switch i * u32(n.x) { case 0, 2: { r += 5; } default: { r += 1; } } } return r;", "", ""},
	{"two gathers", 5, "var t: texture_2d<f32>; var s: sampler;|let at = n.xx / 4; let want = textureLoad(t, vec2(3), 0).rg;" +
		"return 5 + 99 * distance(vec2(textureGather(0, t, s, at).w, textureGather(1, t, s, at).w), want);", "", ""},
	{"fields of bits", 19, "|let x = u32(n.z) * 0x50; return f32(extractBits(x, 5, 4)) + f32(extractBits(i32(x), 4, 3)) + f32(insertBits(x, 0xfdu, 0, 8) & 15);", "", ""},
	{"counts of bits", 16, "|let x = u32(n.z) * 8; return f32(countOneBits(x) + countTrailingZeros(x) + firstLeadingBit(x) + (reverseBits(x) >> 26) + (~x & 1));", "", ""},
	{"the bits of a float", 17, "|return f32(bitcast<u32>(n.y) >> 26) + unpack4x8unorm(pack4x8unorm(vec4(0, n.x, 0, 0))).y;", "", ""},
	{"integer functions", 14, "|let v = vec3i(n.xyw); return f32(dot(v, vec3(1, 2, -1)) + sign(v.z) + clamp(v.z, 3, 5)) + round(n.y + 0.5) - ldexp(n.x, 1);", "", ""},
}

func (v value) programs() (all []files.Pair) {
	add := func(language shader.Language, stage shader.Stage, text string) {
		pair := files.Pair{Language: language}
		pair.Sources[stage] = shader.Source{Name: v.name, Text: text}
		all = append(all, pair)
	}
	if globals, body, ok := strings.Cut(v.wgsl, "|"); ok {
		add(shader.WGSL, shader.Fragment, "var<uniform> n: vec4f;"+globals+"fn f() -> f32 {"+body+"} @fragment fn main() -> @location(0) vec4f { return vec4(f() / 25.5); }")
	}
	if globals, body, ok := strings.Cut(v.glsl, "|"); ok {
		add(shader.GLSL, shader.Fragment, "#version 120\nuniform vec4 n;"+globals+"float f() {"+body+"} void main() { gl_FragColor = vec4(f() / 25.5); }")
	}
	const before, after = "PARAM n = program.local[0]; TEMP r;", "MUL result.color, r.x, 0.039215686; END"
	if body, ok := strings.CutPrefix(v.arb, "vertex:"); ok {
		add(shader.ARB, shader.Vertex, "!!ARBvp1.0 OPTION ARB_position_invariant;"+before+body+after)
	} else if body != "" {
		add(shader.ARB, shader.Fragment, "!!ARBfp1.0 "+before+body+after)
	}
	return all
}

// Limits, on a GPU: shader.MaxRounds, in "an endless loop ends/WGSL".
// Limits, on a GPU: shader.MaxRounds, in "all loops share the rounds/GLSL".
func TestValuesReachThePixel(t *testing.T) {
	dev, scene := gputest.Open(t), shadertest.Standard()
	n := shader.Vec4{1, 2, 3, -7}
	scene.Param = func(shader.Param) shader.Vec4 { return n }
	scene.State.Local = [2][]shader.Vec4{{n}, {n}}
	for _, v := range slices.Concat(traps, others) {
		for _, pair := range v.programs() {
			t.Run(v.name+"/"+pair.Language.String(), func(t *testing.T) {
				if got := draw(t, newRig(t, dev, translate(t, pair)), scene).RGBAAt(30, 20).R; int(got) != 10*v.want {
					t.Errorf("got %.1f, want %d", float64(got)/10, v.want)
				}
			})
		}
	}
}

// The samples are what is compared with OpenGL. The lists are the tables of the two specifications.
func TestTheSamplesUseEveryARBInstruction(t *testing.T) {
	const both = "ABS ADD DP3 DP4 DPH DST EX2 FLR FRC LG2 LIT MAD MAX MIN MOV MUL POW RCP RSQ SGE SLT SUB SWZ XPD "
	for stage, instructions := range [2]string{shader.Vertex: both + "ARL EXP LOG", shader.Fragment: both + "CMP COS KIL LRP SCS SIN TEX TXB TXP"} {
		var used []string
		for _, sample := range shadertest.Samples() {
			text := sample.Sources[stage].Text
			if at := arb.Find(text, shader.Stage(stage)); at >= 0 {
				half, _, _ := strings.Cut(text[at:], "END")
				used = append(used, strings.Fields(strings.ReplaceAll(half, "_SAT", ""))...)
			}
		}
		for name := range strings.FieldsSeq(instructions) {
			if !slices.Contains(used, name) {
				t.Errorf("no %s program has %s", shader.Stage(stage), name)
			}
		}
	}
}
