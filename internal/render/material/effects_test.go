package material_test

import (
	"bytes"
	"image"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

func effectTakes() map[string]func(*scene) {
	return map[string]func(*scene){
		"effects come at their points":       points,
		"an effect reads depth, time, cvars": effectInputs,
		"an effect's stages pass on outputs": outputs,
		"bloom spreads only what is bright":  bloom,
		"occlusion darkens only corners":     occlusion,
		"the tube has lines and dark edges":  tube,
	}
}

func points(s *scene) {
	s.Quad()
	s.Brush().Alpha = 0.5
	s.Wall(s.Paint(stream.KindSolid, studio.RedIndex), 16, studio.Everything)
	s.Overlay(studio.Patch(0, 0, 8, 8, stream.Color{0, 200, 0, 255}))
	s.Frame.Scene.Blend, s.Frame.Settings.OrderIndependent = [4]float32{0, 0, 1, 0.5}, true
	for point, want := range map[string][2]rgb{
		"opaque": {{62.5, 12.5, 140}, {0, 200, 0}}, "scene": {{37.5, 12.5, 140}, {0, 200, 0}}, "screen": {{37.5, 12.5, 76.25}, {0, 100, 0}},
	} {
		s.Declare("postProcess dim { after " + point + " { map _currentRender rgb 0.5 } }")
		shoot(s)
		s.Expect(20, 20, want[0])
		s.Expect(4, 4, want[1])
	}
}

func effectInputs(s *scene) {
	s.Wall(s.Paint(stream.KindSolid, studio.GreyIndex), 1000.3, image.Rect(0, 0, 64, 32))
	s.Wall(s.Material(stream.KindSky, 2, 1, studio.Plain(studio.BlueIndex)), 32, image.Rect(0, 32, 64, 64))
	s.Put("glprogs/probe.wgsl", `var depth: texture_2d<f32>; var s: sampler; var<uniform> given: vec2f;
		@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
			let d = textureSample(depth, s, uv);
			return vec4f(d.r + d.g - 1000.0, given, 1.0);
		}`)
	s.Frame.Scene.Time = 0.6
	for _, point := range []string{"scene", "screen"} {
		s.Declare("cvar r_probe 0.2\npostProcess probe { after " + point + " { program probe.wgsl shaderTexture depth _currentDepth shaderParm given time, $r_probe } }")
		shoot(s)
		s.Expect(9, 9, rgb{76.5, 153, 51})
		s.Expect(9, 50, rgb{255, 153, 51}) // the sky is far away
	}
}

func outputs(s *scene) {
	s.Wall(s.Paint(stream.KindSolid, studio.RedIndex), 32, image.Rect(0, 0, 64, 32))
	const stages = `postProcess e {
		{ if time == 0 map _currentRender rgb 10 output small 8 }
		{ if time == 0 blend add map _white rgb -1 output small 8 }
		{ map nearest small rgb 0.1 }
	}`
	s.Declare(stages)
	shoot(s)
	s.Expect(9, 9, rgb{174.5, 0, 0}) // an output holds what is brighter than white, and less than black
	s.Expect(9, 50, rgb{0, 0, 4.5})
	s.Frame.Scene.Time = 1
	s.Shoot()
	s.Expect(9, 9, rgb{200, 0, 0})
	wantSaid(s, "skipping .*was left out")
}

// toggle shoots the scene with an effect, and checks that switching it off again leaves no trace.
func toggle(s *scene, cvar string) {
	s.Helper()
	shoot(s)
	plain, passes := s.Picture, s.Traced("pass")
	s.Console.Run(cvar + " 1")
	shoot(s)
	with := s.Picture
	s.Console.Run(cvar + " 0")
	if shoot(s); !bytes.Equal(s.Picture.Pix, plain.Pix) || s.Traced("pass") != passes {
		s.Errorf("%s 0 is not free: %q", cvar, s.Trace)
	}
	s.Picture = with
}

func bloom(s *scene) {
	s.Frame.Settings.ClearColor = stream.Color{}
	s.Wall(s.Paint(stream.KindSolid, studio.GlowIndex), 32, image.Rect(24, 24, 40, 40))
	toggle(s, "r_bloom")
	red := func(x, y int) int { return int(s.Picture.RGBAAt(x, y).R) }
	if red(41, 32) <= red(48, 32) || red(48, 32) <= red(63, 32) || red(41, 32) < 10 || red(41, 32) != red(22, 31) || red(41, 32) != red(32, 41) {
		s.Errorf("the glow is uneven: %d %d %d %d %d", red(22, 31), red(32, 41), red(41, 32), red(48, 32), red(63, 32))
	}
	s.Console.Run("r_bloom_threshold 1.3")
	toggle(s, "r_bloom")
	s.Expect(41, 32, rgb{})
	s.Expect(32, 32, rgb{240, 120, 0})
}

func occlusion(s *scene) {
	grey := s.Paint(stream.KindSolid, studio.GreyIndex)
	// Two walls, each turned by 45 degrees, meet in the middle of the picture.
	for _, yaw := range []float32{45, -45} {
		s.Brush().Transform = stream.Place(geom.Vec3{}, geom.Vec3{0, yaw, 0}, 1)
		s.Wall(grey, 64, image.Rect(-64, -64, 128, 128))
	}
	toggle(s, "r_ssao")
	s.Expect(8, 30, rgb{100, 100, 100})
	s.Expect(63, 63, rgb{100, 100, 100})
	if corner := s.Picture.RGBAAt(31, 30).R; corner > 85 || corner < 30 {
		s.Errorf("the corner is %d, where the walls are 100", corner)
	}
}

func tube(s *scene) {
	s.Frame.HasScene, s.Frame.Width, s.Frame.Height = false, 120, 120
	s.Overlay(studio.Patch(0, 0, 120, 120, stream.Color{128, 128, 128, 255}))
	toggle(s, "r_crt")
	s.Expect(0, 0, rgb{})
	var light float64
	for i := range 9 {
		green := float64(s.Picture.RGBAAt(60+i%3, 60+i/3).G)
		light += green * green / 9
	}
	if line, gap := s.Picture.RGBAAt(60, 61), s.Picture.RGBAAt(60, 60); line.R <= gap.R || line.R <= line.G || light < 124*124 || light > 132*132 {
		s.Errorf("a line is %v and its edge %v, and their light %.0f, not %d", line, gap, light, 128*128)
	}
}
