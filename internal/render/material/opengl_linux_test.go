package material_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"os"
	"slices"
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

// A trial is a program, and the passes in which OpenGL draws it: one, or one for each light.
type trial struct {
	shadertest.Sample
	lights []stream.Light
	passes []*shadertest.Scene
}

// A binding is a line of a stage, and the same with another value.
type binding struct{ usual, other string }

// bindings saves the images that the program reads, and returns what gives it the scene's value for each of its inputs.
func (tr *trial) bindings(s *scene) (all []binding) {
	p, err := tr.Translate()
	if err != nil {
		s.Fatal(err)
	}
	values := tr.passes[0]
	numbers := func(v shader.Vec4) string { return fmt.Sprintf("%g, %g, %g, %g", v[0], v[1], v[2], v[3]) }
	bind := func(name, usual, other string) {
		if b := (binding{name + " " + usual, name + " " + other}); !slices.Contains(all, b) {
			all = append(all, b)
		}
	}
	vector := func(name string, v shader.Vec4) {
		bind(name, numbers(v), numbers(shader.Vec4{0, 0, v[2] + 2, v[3] - 1}))
	}
	for _, param := range p.Params {
		switch name := fmt.Sprintf("shaderParm %q", param.Name); {
		case tr.lights != nil:
			bind(name, param.Name, "0.01")
		case param.HasDefault:
			all = append(all, binding{"", name + " 0"})
		default:
			vector(name, values.Param(param))
		}
	}
	for _, u := range p.Uniforms {
		if u.Kind == shader.FromLocal {
			vector(fmt.Sprintf("%sParm %d", u.Stage, u.Index), values.State.Local[u.Stage][u.Index])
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
		bind(fmt.Sprintf("shaderTexture %q %s linear", t.Name, kind), fmt.Sprint("image", i), "_black")
	}
	return all
}

// save writes the program's files. If they are to be broken, a stray mark follows each statement.
func (tr *trial) save(s *scene, broken bool) {
	for _, source := range tr.Sources {
		if broken {
			source.Text = strings.ReplaceAll(source.Text, ";", "; ? ")
		}
		if source.Name != "" {
			s.Put("glprogs/"+source.Name, source.Text)
		}
	}
}

// draw gives the quad a stage with the program. The binding at changed, if any, has its other value.
func (tr *trial) draw(s *scene, bindings []binding, changed int) *image.RGBA {
	lines := []string{"color 0.75, 0.5, 0.625, 1", "scale 0.75, 0.875"}
	for half, source := range tr.Sources {
		if !source.Missing() {
			lines = append(lines, fmt.Sprintf("%sProgram %s", shader.Stage(half), source.Name))
		}
	}
	for i, b := range bindings {
		if lines = append(lines, b.usual); i == changed {
			lines[len(lines)-1] = b.other
		}
	}
	if s.Frame.Scene.Lights = tr.lights; tr.lights != nil {
		lines = append(lines, "customLighting")
	}
	s.Declare("textures/quad { twoSided {\n" + strings.Join(lines, "\n") + "\n} }")
	shoot(s)
	return s.Picture
}

// drawAfresh is draw for a scene that has none of the program's files yet.
func (tr *trial) drawAfresh(s *scene) (*image.RGBA, []binding) {
	tr.save(s, false)
	bindings := tr.bindings(s)
	return tr.draw(s, bindings, -1), bindings
}

// disturb changes each binding in turn, and then breaks the program and mends it.
func (tr *trial) disturb(s *scene, bindings []binding, whole *image.RGBA) {
	for i, b := range bindings {
		if bytes.Equal(tr.draw(s, bindings, i).Pix, whole.Pix) {
			s.Errorf("%s changes nothing", b.other)
		}
	}
	tr.draw(s, bindings, -1)
	tr.save(s, true)
	s.Shoot()
	if wantSaid(s, `skipping .*: glprogs/.*:\d+:\d+: `); bytes.Equal(s.Picture.Pix, whole.Pix) {
		s.Error("the broken program was drawn")
	}
	tr.save(s, false)
	if shoot(s); !bytes.Equal(s.Picture.Pix, whole.Pix) {
		s.Error("the mended program draws another picture")
	}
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

func trials(t *testing.T) (all []*trial) {
	for _, sample := range shadertest.Samples() {
		all = append(all, &trial{Sample: sample, passes: []*shadertest.Scene{quadInOpenGL()}})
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
		pair.Name = "two lights in " + pair.Language.String()
		all = append(all, &trial{shadertest.Sample{Pair: pair, Reference: pair}, lights, []*shadertest.Scene{lit(lights[0]), lit(lights[1])}})
	}
	return all
}

var thorough = flag.Bool("thorough", false, "disturb every program that is compared with OpenGL, not only the lit ones, and draw each again on a new device")

func TestProgramsDrawAsTheirSourceDoesInOpenGL(t *testing.T) {
	r := materialtest.NewRenderer(t)
	s := materialtest.New(t, r) // a black wall, whose depth each stage must match
	s.Wall(s.Name(s.Material(stream.KindSolid, studio.Side, studio.Side, studio.Plain(studio.DarkIndex)), "quad"), 32, studio.Everything)
	drawn, worst, changed := map[*trial]*image.RGBA{}, 0, 0
	for _, tr := range trials(t) {
		t.Run(tr.Name, func(t *testing.T) {
			s.T = t
			want := shadertest.Reference(t, tr.Reference, tr.passes...)
			got, bindings := tr.drawAfresh(s)
			d := shadertest.Compare(got, want)
			if drawn[tr], worst = got, max(worst, d.Worst); d.Pixels > 0 {
				t.Errorf("%d pixels differ, by up to %d", d.Pixels, d.Worst)
			}
			if *thorough || tr.lights != nil {
				tr.disturb(s, bindings, got)
				changed += len(bindings)
			}
		})
	}
	t.Logf("%d programs on %s are within %d levels of OpenGL; %d bindings were changed", len(drawn), r.Device().Name(), worst, changed)
	if s.T = t; !*thorough {
		return
	}
	s.Use(materialtest.NewRenderer(t))
	for tr, before := range drawn {
		if again, _ := tr.drawAfresh(s); !bytes.Equal(again.Pix, before.Pix) {
			t.Errorf("%s draws another picture on a new device", tr.Name)
		}
	}
}
