package material_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/compile/shader/shadertest"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/material/materialtest"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

// quadInOpenGL is materialtest's quad as Doom 3 would give it to OpenGL, worked out by hand.
func quadInOpenGL() *shadertest.Scene {
	const near, far, distance = 4.0, 4096.0, 32.0
	s := shadertest.Standard()
	s.Width, s.Height, s.Background = studio.Side, studio.Side, shader.Vec4{}
	s.Depth = far/(far-near)*(1-near/distance) + 1e-5 // just behind the wall
	s.State.ModelView = shader.Matrix{{0, 0, -1, 0}, {-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}
	s.State.Projection = shader.Matrix{{0: 1}, {1: 1}, {2: -(far + near) / (far - near), 3: -1}, {2: -2 * far * near / (far - near)}}
	s.State.Texture = []shader.Matrix{{{0: 0.75}, {1: 0.875}, {2: 1}, {3: 1}}}
	s.State.Env = [2][]shader.Vec4{{0: {1, 1, 0, 1}, 1: {3: 1}, 5: {3: 1}, 6: {0: 1}, 7: {1: 1}, 8: {2: 1}}, {{1, 1, 0, 1}, {1.0 / 64, 1.0 / 64, 0, 1}}}
	s.Texture = func(t shader.Texture) shadertest.Image { return shadertest.Waves(t.Name, t.Cube) }
	usual := s.Param
	s.Param = func(p shader.Param) shader.Vec4 {
		if p.Name == "state.fog.params" {
			return shader.Vec4{0.5 / distance, 0, 1, 1}
		}
		return usual(p)
	}
	s.Triangles = nil
	for _, c := range [][2]float32{{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}} {
		s.Triangles = append(s.Triangles, shadertest.Vertex{
			shader.Position: {distance, 32 - 64*c[0], 32 - 64*c[1], 1}, shader.Color: {0.75, 0.5, 0.625, 1}, shader.UV: {c[0], c[1], 0, 1},
			shader.Normal: {-1, 0, 0, 1}, shader.Tangent: {0, -1, 0, 1}, shader.Bitangent: {0, 0, -1, 1},
		})
	}
	return s
}

// lit returns the quad as one light's pass has it.
func lit(l stream.Light) *shadertest.Scene {
	s := quadInOpenGL()
	o, k := l.Origin, 0.5/l.Radius
	color := shader.Vec4{2 * 0.75 * l.Color[0], 2 * 0.5 * l.Color[1], 2 * 0.625 * l.Color[2], 1} // the stock lamp doubles it
	env := []shader.Vec4{
		4: {o[0], o[1], o[2], 1}, 5: {3: 1}, 6: {0: k, 3: 0.5 - k*o[0]}, 7: {1: k, 3: 0.5 - k*o[1]}, 8: {3: 1}, 9: {2: k, 3: 0.5 - k*o[2]},
		12: {0: 0.75}, 13: {1: 0.875},
	}
	s.State.Env = [2][]shader.Vec4{env, {color, color}}
	s.Param = func(p shader.Param) shader.Vec4 {
		return map[string]shader.Vec4{"lightOrigin": env[4], "viewOrigin": env[5], "lightProject_s": env[6], "lightFalloff_s": env[9], "diffuseColor": color}[p.Name]
	}
	// The bump map has one slope. GPUs round differently between texels, and a highlight multiplies that by 32.
	s.Texture = func(t shader.Texture) shadertest.Image {
		picture := shadertest.Waves(t.Name, t.Cube)
		if pix := picture.Sides[0].Pix; t.Unit == 1 {
			copy(pix, bytes.Repeat([]byte{150, 112, 252, 255}, len(pix)/4))
		}
		return picture
	}
	for i := range s.Triangles {
		s.Triangles[i][shader.Color] = shader.Vec4{1, 1, 1, 1}
	}
	return s
}

// dress gives the quad a stage with the program, and with the scene's value for all that it reads.
func dress(s *scene, pair files.Pair, values *shadertest.Scene, lighting bool) {
	p, err := pair.Translate()
	if err != nil {
		s.Fatal(err)
	}
	var stage strings.Builder
	say := func(format string, args ...any) { stage.WriteString(fmt.Sprintf(format, args...) + "\n") }
	numbers := func(v shader.Vec4) string { return fmt.Sprintf("%g, %g, %g, %g", v[0], v[1], v[2], v[3]) }
	for half, source := range pair.Sources {
		if !source.Missing() {
			s.Save("glprogs/"+source.Name, source.Text)
			say("%sProgram %s", shader.Stage(half), source.Name)
		}
	}
	for _, param := range p.Params {
		if lighting {
			say("shaderParm %s %[1]s", param.Name)
		} else if !param.HasDefault {
			say("shaderParm %q %s", param.Name, numbers(values.Param(param)))
		}
	}
	for _, u := range p.Uniforms {
		if u.Kind == shader.FromLocal && !strings.Contains(stage.String(), fmt.Sprintf("%sParm %d ", u.Stage, u.Index)) {
			say("%sParm %d %s", u.Stage, u.Index, numbers(values.State.Local[u.Stage][u.Index]))
		}
	}
	for i, t := range p.Textures {
		kind, endings := "", []string{""}
		if t.Cube {
			kind, endings = "cubeMap", []string{"_px", "_nx", "_py", "_ny", "_pz", "_nz"}
		}
		for side, texels := range values.Texture(t).Sides {
			s.PutImage(fmt.Sprint("image", i, endings[side]), (*image.NRGBA)(texels))
		}
		say("shaderTexture %q %s linear image%d", t.Name, kind, i)
	}
	if lighting {
		say("customLighting")
	}
	s.Declare("textures/quad { twoSided {\ncolor 0.75, 0.5, 0.625, 1\nscale 0.75, 0.875\n" + stage.String() + "} }")
}

const (
	lampVertex = `uniform vec4 lightOrigin, viewOrigin, lightProject_s, lightFalloff_s;
varying vec3 toLight, toEye;
varying vec2 inLight;
void main() {
	toLight = (lightOrigin - gl_Vertex).xyz;
	toEye = (viewOrigin - gl_Vertex).xyz;
	inLight = vec2(dot(lightProject_s, gl_Vertex), dot(lightFalloff_s, gl_Vertex));
	gl_Position = ftransform();
}`
	lampFragment = `uniform vec4 diffuseColor;
varying vec3 toLight, toEye;
varying vec2 inLight;
void main() { gl_FragColor = diffuseColor * (0.3 * inLight.x * inLight.y + 0.3 * max(dot(normalize(toLight), normalize(toEye)), 0.0)); }`
)

func TestProgramsDrawAsTheirSourceDoesInOpenGL(t *testing.T) {
	t.Setenv("GALLIVM_PERF", "nopt") // Mesa would spend longer optimising than drawing
	r, programs, worst := materialtest.NewRenderer(t), 0, 0
	s := materialtest.New(t, r) // a black wall, whose depth each stage must match
	s.Wall(s.Name(s.Material(stream.KindSolid, studio.Side, studio.Side, studio.Plain(studio.DarkIndex)), "quad"), 32, studio.Everything)
	try := func(name string, sample shadertest.Sample, lights []stream.Light, passes ...*shadertest.Scene) {
		t.Run(name, func(t *testing.T) {
			want := shadertest.Reference(t, sample.Reference, passes...)
			s.T, s.Frame.Scene.Lights = t, lights
			dress(s, sample.Pair, passes[0], lights != nil)
			s.Shoot()
			d, said := shadertest.Compare(s.Picture, want), s.Said()
			if programs, worst = programs+1, max(worst, d.Worst); d.Pixels > 0 {
				t.Errorf("%d pixels differ, by up to %d\n%s", d.Pixels, d.Worst, said)
			}
		})
	}
	for _, sample := range shadertest.Samples() {
		try(sample.Name, sample, nil, quadInOpenGL())
	}

	interaction, err := os.ReadFile("stock/glprogs/interaction.vfp")
	if err != nil {
		t.Fatal(err)
	}
	both := shader.Source{Name: "bumps.vfp", Text: string(interaction)}
	lights := []stream.Light{
		{Origin: geom.Vec3{10, 12, 20}, Radius: 90, Color: geom.Vec3{1, 0.75, 0.5}}, {Origin: geom.Vec3{20, -15, -8}, Radius: 70, Color: geom.Vec3{0.25, 0.5, 1}},
	}
	for _, pair := range []files.Pair{
		{Language: shader.ARB, Sources: [2]shader.Source{both, both}},
		{Language: shader.GLSL, Sources: [2]shader.Source{{Name: "lamp.vert", Text: lampVertex}, {Name: "lamp.frag", Text: lampFragment}}},
	} {
		try("two lights in "+pair.Language.String(), shadertest.Sample{Pair: pair, Reference: pair}, lights, lit(lights[0]), lit(lights[1]))
	}
	t.Logf("%d programs on %s are within %d levels of OpenGL", programs, r.Device().Name(), worst)
}
