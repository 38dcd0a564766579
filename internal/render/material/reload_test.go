package material_test

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/material/materialtest"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

func reloadTakes() map[string]func(*scene) {
	return map[string]func(*scene){
		"each of 32 parameters and 8 textures counts": everyBinding,
		"break, repair and reload":                    breakAndRepair,
		"a stage that cannot draw is skipped":         skips,
		"a saved file reloads by itself":              saving,
		"a mod replaces a stock program":              replacingStock,
		"a frame has at most 8192 authored draws":     drawLimit,
		"a steady frame allocates nothing":            steady,
	}
}

func wantSaid(s *scene, patterns ...string) {
	s.Helper()
	said := s.Said()
	for _, pattern := range patterns {
		if n := len(regexp.MustCompile(pattern).FindAllString(said, -1)); n != 1 {
			s.Errorf("%q comes %d times in:\n%s", pattern, n, said)
		}
	}
}

// Column i of the picture shows parameter i, and column 32+i texture i.
func everyBinding(s *scene) {
	const bindings = mtr.MaxParams + mtr.MaxTextures
	var uniforms, sum strings.Builder
	for i := range bindings {
		value := fmt.Sprintf("b%d", i)
		if i < mtr.MaxParams {
			fmt.Fprintf(&uniforms, "uniform vec4 b%d;\n", i)
		} else {
			fmt.Fprintf(&uniforms, "uniform sampler2D b%d;\n", i)
			value = "texture2D(" + value + ", vec2(0.5))"
			s.PutImage(fmt.Sprint("grey", i), filled(color.Gray{Y: byte(5 * i)}, 1))
		}
		fmt.Fprintf(&sum, " + %s * float(column == %d)", value, i)
	}
	s.PutImage("other", filled(color.White, 1))
	s.Put("glprogs/all.vert", "void main() { gl_Position = ftransform(); }")
	s.Put("glprogs/all.frag", uniforms.String()+"void main() { int column = int(gl_FragCoord.x); gl_FragColor = vec4(0.0)"+sum.String()+"; }")
	s.Quad()
	for changed := -1; changed < bindings && !s.Failed(); changed++ {
		var stage strings.Builder
		for i := range bindings {
			switch {
			case i < mtr.MaxParams && i == changed:
				fmt.Fprintf(&stage, "shaderParm b%d 1\n", i)
			case i < mtr.MaxParams:
				fmt.Fprintf(&stage, "shaderParm b%d %d / 51\n", i, i)
			case i == changed:
				fmt.Fprintf(&stage, "shaderTexture b%d other\n", i)
			default:
				fmt.Fprintf(&stage, "shaderTexture b%d grey%d\n", i, i)
			}
		}
		s.Declare("textures/quad { { glslProgram all\n" + stage.String() + "} }")
		shoot(s)
		for i := range bindings {
			level := float64(5 * i)
			if i == changed {
				level = 255
			}
			s.Expect(i, 9, rgb{level, level, level})
		}
	}
}

func breakAndRepair(s *scene) {
	s.Quad()
	for _, p := range []struct{ keyword, file, text, reload string }{
		{"fragmentProgram", "a.vfp", fragment("MUL result.color, fragment.texcoord, 0.5;"), "reloadARBprograms"},
		{"fragmentProgram", "b.frag", "void main() {\n\ngl_FragColor = gl_TexCoord[0] * 0.5; }", "reloadGLSLprograms"},
		{"wgslProgram", "c.wgsl", "@fragment\nfn main(@location(0) uv: vec2f) -> @location(0) vec4f {\nreturn vec4f(uv, 0.0, 1.0) * 0.5; }", "reloadMaterials"},
	} {
		s.Save("glprogs/"+p.file, p.text)
		s.Declare("textures/quad { { if $r_materials blend add " + p.keyword + " " + p.file + " } { blend add map _white color 0, 0, 0.2 } }")
		shoot(s)
		s.Expect(31, 63, rgb{100 + 127.5*31.5/64, 100 + 127.5*63.5/64, 151})
		whole := s.Picture

		s.Save("glprogs/"+p.file, strings.Replace(p.text, "0.5", "oops", 1))
		s.Console.Run(p.reload)
		s.Shoot()
		s.Shoot()
		s.Expect(31, 63, rgb{100, 100, 151})
		wantSaid(s, `skipping `+p.file+`: glprogs/`+p.file+`:3:\d+: .*oops`)

		s.Save("glprogs/"+p.file, p.text)
		s.Console.Run(p.reload)
		if shoot(s); !bytes.Equal(s.Picture.Pix, whole.Pix) {
			s.Errorf("%s is not as it was", p.file)
		}
		s.Console.Run("reportShaderPrograms")
		wantSaid(s, p.file+` +\w+ \w+ +authored valid +current 2 draws +0 skips`, p.file+` +\w+ \w+ +authored invalid stale +0 draws +2 skips\n  diagnostic: .*oops`)
	}
}

func skips(s *scene) {
	s.Quad()
	s.Put("glprogs/needs.vert", "attribute vec3 wind; varying vec3 v; void main() { v = wind; gl_Position = ftransform(); }")
	s.Put("glprogs/needs.frag", "uniform vec4 tint;\nuniform sampler2D base; varying vec3 v; void main() { gl_FragColor = tint + texture2D(base, v.xy); }")
	s.Put("glprogs/empty.vfp", " \n")
	s.Put("glprogs/nul.vfp", "!!ARBfp1.0\n\x00")
	s.Put("broken.png", "no picture")
	const bound = "glslProgram needs shaderAttribute wind normal "
	for stage, want := range map[string]string{
		"glslProgram needs shaderParm tint 1 shaderTexture base _white": `attribute wind \(glprogs/needs.vert:1:\d+\) has no shaderAttribute`,

		bound + "shaderTexture base _white":                                  `materials/test.mtr:1: parameter tint \(glprogs/needs.frag:2:\d+\) has no shaderParm`,
		bound + "shaderParm tint 1":                                          `base \(glprogs/needs.frag:2:\d+\) has no image`,
		bound + "shaderParm tint 1 shaderTexture base cubeMap _white":        "only one is a cube map",
		bound + "shaderParm tint lightOrigin shaderTexture base _white":      "is not customLighting",
		bound + "shaderParm tint 1 shaderTexture base lightFalloffImage":     "is not customLighting",
		bound + "shaderParm tint $r_nothing shaderTexture base _white":       "there is no cvar r_nothing",
		bound + "shaderParm tint 1 shaderTexture base ../../../../etc/image": "there is no image",

		"map missing": "there is no image missing", "map broken": "broken.png", "program none.vfp": "there is no file glprogs/none.vfp",
		"program empty.vfp": "is empty", "program nul.vfp": "nul.vfp:2: .*NUL", "map _white wobble": `test.mtr:1: a stage has no keyword "wobble"`,
	} {
		s.Declare("textures/quad { { " + stage + " } { blend add map _white rgb 0.2 } }")
		s.Shoot()
		s.Shoot()
		s.Expect(9, 9, rgb{151, 151, 151})
		wantSaid(s, "skipping .*"+want)
	}
}

// The folders are made while the game runs, and no frame waits.
func saving(s *scene) {
	s.Quad()
	shoot(s)
	for _, step := range []struct {
		name, text string
		want       uint8
	}{
		{"Materials/Live.MTR", "textures/quad { { fragmentProgram live.vfp } { blend add map _white rgb 0.2 } }", 151},
		{"glprogs/live.vfp", fragment("MOV result.color, 0.2;"), 102},
		{"glprogs/live.vfp", fragment("MOV result.color, 0.4;"), 153},
	} {
		s.Save(step.name, step.text)
		for start := time.Now(); s.Picture.RGBAAt(9, 9).R != step.want; s.Shoot() {
			if time.Since(start) > time.Minute {
				s.Fatalf("saving %s changed nothing:\n%s", step.name, s.Said())
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
}

func replacingStock(s *scene) {
	s.Quad()
	stock, err := os.ReadFile("stock/glprogs/texgen_base.vfp")
	if err != nil {
		s.Fatal(err)
	}
	s.Declare("textures/quad { { map _white rgb 0.2 } }")
	for _, c := range []struct {
		text, kind string
		level      float64
	}{
		{strings.ReplaceAll(string(stock), "\n", "\r\n"), "stock", 51},
		{strings.Replace(string(stock), "MUL result", "SUB result", 1), "authored", 204},
	} {
		s.Put("glprogs/texgen_base.vfp", c.text)
		shoot(s)
		s.Expect(9, 9, rgb{c.level, c.level, c.level})
		s.Console.Run("reportShaderPrograms")
		wantSaid(s, `texgen_base.vfp \w+ ARB `+c.kind+` +valid current`)
	}
}

func drawLimit(s *scene) {
	sprite := stream.Sprite{Corner: geom.Vec3{32, 0, 0}, Across: geom.Vec3{0, -1, 0}, Down: geom.Vec3{0, 0, -1}, Texture: s.Texture(stream.UsageSprite, 1, 1, studio.Plain(0))}
	s.Registry.Snapshot().Textures[sprite.Texture].Name = "dot.spr"
	for range gpu.MaxAuthoredDraws / mtr.MaxStages {
		s.Frame.Scene.Sprites = append(s.Frame.Scene.Sprites, sprite)
	}
	s.Declare("dot.spr {" + strings.Repeat("{ map _white }", mtr.MaxStages) + "} textures/quad { sort nearest { if time > 0 map _black } }")
	s.Wall(s.Name(s.Paint(stream.KindSolid, studio.GreyIndex), "quad"), 64, studio.Everything)
	s.Frame.Scene.Time = 1
	s.Shoot()
	s.Expect(32, 32, rgb{255, 255, 255})
	s.Expect(9, 9, rgb{100, 100, 100})
	s.Console.Run("reportShaderPrograms")
	wantSaid(s, "skipping .*more than 8192 authored draws", "8192 draws 1 skips\n  last skip: the frame has more")
}

func steady(s *scene) {
	s.LitWall(s.Name(s.Paint(stream.KindSolid, studio.GreyIndex), "lit"), studio.Even(51, 51, 51))
	s.Declare("textures/lit { diffusemap _texture { blend filter map _lightmap } { map _currentRender rotate sinTable[time] } }")
	s.Console.Run("r_crt 1")
	scene := &s.Frame.Scene
	scene.Models, scene.Lights = []stream.Model{s.Card(0)}, []stream.Light{{Radius: 100}}
	scene.Projectors = []stream.Projector{{Lamp: "lights/spot", Fov: 60, Range: 100}}
	shoot(s)
	s.Library.Close() // so that late news of the files cannot start a build
	shoot(s)
	s.Frame.Capture, s.Frame.TracePasses = nil, nil
	gputest.CheckAllocations(s.T, func() {
		for range 5 {
			scene.Time++
			scene.Styles[0]++
			if err := s.Renderer.Draw(&s.Frame); err != nil {
				s.Fatal(err)
			}
		}
	})
}

func TestSoftwareDeclinesMaterialsByName(t *testing.T) {
	var declined []string
	r := soft.New(soft.Options{Workers: 1, Declined: func(what string) { declined = append(declined, what) }})
	defer r.Close()
	s := materialtest.New(t, r)
	s.Quad()
	s.Console.Run("r_crt 1")
	for range 2 {
		s.Declare("textures/quad { noBase { map _white } } textures/elsewhere { { map _white } }")
		shoot(s)
		s.Expect(9, 9, rgb{100, 100, 100})
	}
	if want := "[effect crt in software material textures/quad in software, so its plain texture is shown]"; fmt.Sprint(declined) != want {
		t.Errorf("got %q, want %s", declined, want)
	}
}
