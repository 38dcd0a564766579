package gpu

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func TestThings(t *testing.T) {
	film(t, map[string]func(*studio){
		"poses blend and are shaded":           poses,
		"skins glow, have holes and fade":      skinAlpha,
		"the weapon does not sink into walls":  weapon,
		"hundreds of meshes are one draw":      manyMeshes,
		"sprites":                              sprites,
		"particles":                            particles,
		"decals":                               decals,
		"the overlay":                          overlay,
		"view blend, gamma and dither":         grading,
		"the warp sways the viewport":          warp,
		"resources come and go":                churn,
		"bad handles and sizes harm nothing":   badInput,
		"targets are dumped and water is told": debugging,
	})
}

func poses(s *studio) {
	m := s.card(s.texture(stream.UsageSkin, 2, 1, halves(2, greyIndex, redIndex)))
	m.Light = geom.Vec3{0.25, 0.5, 1}
	s.frame.Scene.Models = []stream.Model{m}
	s.shoot()
	s.expect(8, 30, rgb{25, 50, 100})
	s.expect(24, 30, rgb{50, 0, 0})
	s.expect(33, 30, background)

	s.frame.Scene.Models[0].Poses, s.frame.Scene.Models[0].Blend, s.frame.Settings.OverbrightModels = [2]int32{0, 1}, 0.5, true
	s.shoot()
	const shade = 1 + 0.5/math.Sqrt2
	s.expect(15, 30, background)
	s.expect(16, 30, rgb{50 * shade, 100 * shade, 200})
}

func skinAlpha(s *studio) {
	m := s.card(s.texture(stream.UsageSkin, 4, 1, func(x, _ int) byte { return []byte{greyIndex, glowIndex, stream.Transparent, greyIndex}[x] }))
	m.Light = geom.Vec3{0.5, 0.5, 0.5}
	s.frame.Scene.Models = []stream.Model{m}
	s.shoot()
	s.expect(4, 9, rgb{50, 50, 50})
	s.expect(12, 9, rgb{240, 120, 0})
	s.expect(20, 9, background)
	for _, s.frame.Settings.OrderIndependent = range []bool{false, true} {
		s.frame.Scene.Models[0].Alpha = 0.5
		s.shoot()
		s.expect(4, 9, rgb{30, 35, 40})
		s.expect(20, 9, background)
	}
}

func weapon(s *studio) {
	s.wall(s.paint(stream.KindSolid, blueIndex), 16, everything)
	m := s.card(s.texture(stream.UsageSkin, 1, 1, plain(redIndex)))
	s.frame.Scene.HasViewModel, s.frame.Scene.ViewModel = true, m
	m.Poses = [2]int32{1, 1}
	s.frame.Scene.Models = []stream.Model{m}
	s.shoot()
	s.expect(10, 10, rgb{200, 0, 0})
	s.expect(50, 10, rgb{0, 0, 200})
}

func manyMeshes(s *studio) {
	for i := range 256 {
		m := s.card(s.registry.AddTexture(&stream.Texture{Usage: stream.UsageSkin, Width: 1, Height: 1, RGBA: []byte{byte(i), 0, 0, 255}}))
		m.Axes[1][1], m.Axes[2][2], m.Origin = 1.0/8, 1.0/16, geom.Vec3{0, float32(28 - i%16*4), float32(30 - i/16*4)}
		s.frame.Scene.Models = append(s.frame.Scene.Models, m)
	}
	s.shoot()
	for i := range 256 {
		s.expect(i%16*4+1, i/16*4+1, rgb{float64(i)})
	}
	if s.traced("draw model") != 1 {
		s.Errorf("the frame was %q", s.trace)
	}
}

func sprites(s *studio) {
	s.wall(s.paint(stream.KindSolid, blueIndex), 32, everything)
	s.frame.Scene.Sprites = []stream.Sprite{{
		Corner: geom.Vec3{32, 16, 16}, Across: geom.Vec3{0, -32, 0}, Down: geom.Vec3{0, 0, -8}, OnSurface: true,
		Texture: s.texture(stream.UsageSprite, 2, 1, halves(2, redIndex, stream.Transparent)),
	}}
	s.shoot()
	s.expect(16, 16, rgb{200, 0, 0})
	s.expect(31, 23, rgb{200, 0, 0})
	s.expect(32, 23, rgb{0, 0, 200})
	s.expect(31, 24, rgb{0, 0, 200})
}

func particles(s *studio) {
	// Through a lens 16 times as long, half a square is 0.375 x 1.128 x 16 = 6.8 pixels, and a disc's radius 8.6.
	fov := float32(2 * math.Atan(1.0/16) * 180 / math.Pi)
	s.frame.Scene.Camera.FovX, s.frame.Scene.Camera.FovY, s.frame.Settings.ClearColor = fov, fov, stream.Color{}
	s.frame.Scene.Particles = []stream.Particle{{Origin: geom.Vec3{32, 0, 0}, Color: green}}
	s.shoot()
	s.expect(38, 32, rgb{0, 200, 0})
	s.expect(38, 38, rgb{})
	s.frame.Settings.OrderIndependent = true
	s.shoot()
	s.expect(38, 32, rgb{0, 180, 0})
	s.frame.Settings.SquareParticles = true
	s.shoot()
	s.expect(38, 38, rgb{0, 200, 0})
	s.expect(39, 32, rgb{})
}

func decals(s *studio) {
	s.wall(s.paint(stream.KindSolid, redIndex), 32, everything)
	s.frame.Scene.Decals = []stream.Decal{{
		Corners: [3]geom.Vec3{{32, 0, 0}, {32, -20, 0}, {32, 0, -20}}, Disc: [3][2]float32{{0, 0}, {2, 0}, {0, 2}}, Darkness: 0.8,
	}}
	s.shoot()
	s.expect(32, 32, rgb{200 * (1 - 0.8*0.995)})
	s.expect(38, 32, rgb{200 * (1 - 0.8*0.575)})
	s.expect(45, 32, rgb{200})
}

func overlay(s *studio) {
	tile := s.texture(stream.UsageOverlay, 2, 1, halves(2, redIndex, stream.Transparent))
	s.frame.Overlay.Quads = []stream.Quad{
		{Rect: [4]float32{0, 0, 64, 8}, Color: green},
		{Rect: [4]float32{0, 4, 16, 12}, UV: [4]float32{0, 0, 2, 1}, Color: stream.Color{255, 255, 255, 128}, Texture: tile},
	}
	for _, s.frame.HasScene = range []bool{true, false} {
		s.shoot()
		s.expect(1, 1, rgb{0, 200, 0})
		s.expect(9, 5, rgb{100, 100, 0})
		s.expect(13, 5, rgb{0, 200, 0})
	}
	if s.expect(1, 9, rgb{100, 0, 0}); s.traced("draw") != 1 {
		s.Errorf("the frame was %q", s.trace)
	}
}

func grading(s *studio) {
	s.wall(s.paint(stream.KindSolid, greyIndex), 32, leftHalf)
	s.frame.Overlay.Quads = []stream.Quad{{Rect: [4]float32{0, 0, 8, 8}, Color: grey}}
	s.frame.Scene.Blend = [4]float32{1, 0, 0, 0.2}
	s.shoot()
	s.expect(20, 20, rgb{131, 80, 80})
	s.expect(50, 20, rgb{59, 16, 24})
	s.expect(4, 4, rgb{100, 100, 100})

	s.frame.Scene.Viewport.Max.X--
	s.shoot()
	s.expect(62, 20, rgb{59, 16, 24})
	s.expect(63, 20, background)

	s.frame.Scene.Blend, s.frame.Settings.Dither = [4]float32{}, 32
	s.shoot()
	for x, rank := range []float64{0, 12, 3, 15} { // the bottom row of the matrix
		level := 100 + 2*(rank-7.5)
		s.expect(x, 63, rgb{level, level, level})
	}

	s.frame.Settings.Gamma, s.frame.Settings.Contrast = 0.5, 1.5
	s.shoot()
	level := 255 * math.Sqrt(150.0/255)
	s.expect(4, 4, rgb{level, level, level})
}

func warp(s *studio) {
	s.frame.Width, s.frame.Height, s.frame.Scene.Viewport = 1100, 40, image.Rect(10, 4, 1034, 36)
	s.wall(s.paint(stream.KindSolid, redIndex), 32, leftHalf)
	s.frame.Scene.Warp = true
	// At this width the view sways by 4 pixels. Row 19 is 16.4 above the bottom, and a wave is 256 long.
	for sway, edge := range map[float64]int{1: 518, -1: 526} {
		s.frame.Scene.Time = sway*math.Pi/2 - 16.4/256*2*math.Pi
		s.shoot()
		s.expect(edge-1, 19, rgb{200, 0, 0})
		s.expect(edge, 19, background)
		s.expect(9, 19, background)
	}
}

func churn(s *studio) {
	first := s.card(s.texture(stream.UsageSkin, 1, 1, plain(redIndex)))
	for _, size := range []int{1, 3, 1500} { // the last outgrows the atlas, and its mesh the pool
		second := s.card(s.texture(stream.UsageSkin, size, size, plain(greenIndex)))
		mesh := s.registry.Snapshot().Meshes[second.Mesh]
		mesh.Poses = slices.Repeat(mesh.Poses, 20*size)
		second.Origin[1] = -32
		s.frame.Scene.Models = []stream.Model{first, second}
		s.shoot()
		s.expect(10, 10, rgb{200, 0, 0})
		s.expect(50, 10, rgb{0, 200, 0})
		s.registry.RemoveTexture(second.Skin)
		s.registry.RemoveMesh(second.Mesh)
	}
	s.shoot()
	s.expect(50, 10, background)
}

func badInput(s *studio) {
	var declined []string
	s.renderer.Declined = func(what string) { declined = append(declined, what) }
	nan := float32(math.NaN())
	m := s.card(s.texture(stream.UsageSkin, maxTextureSize+1, 1, plain(redIndex)))
	m.Poses = [2]int32{-5, 99}
	scene := &s.frame.Scene
	scene.Models = []stream.Model{m, {Mesh: 99, Alpha: 1}, {Mesh: m.Mesh, Skin: 99, Transform: stream.Place(geom.Vec3{nan}, geom.Vec3{}, 1)}}
	scene.Brushes = []stream.Brush{{World: 9}, {World: scene.World, Model: 9}}
	scene.Lights = []stream.Light{{Origin: geom.Vec3{nan}, Radius: nan}}
	s.shoot()
	s.shoot()
	if s.expect(10, 10, rgb{255, 255, 255}); len(declined) != 1 || !strings.Contains(declined[0], "test, which is 8193x1") {
		s.Errorf("declined %q", declined)
	}

	m.Origin[0] = -100
	scene.Models = slices.Repeat([]stream.Model{m}, maxJobs+1)
	if s.shoot(); len(declined) != 2 || !strings.Contains(declined[1], "too many") {
		s.Errorf("declined %q", declined)
	}
}

func debugging(s *studio) {
	s.wall(s.paint(stream.KindSlime, greenIndex), 16, leftHalf)
	s.wall(s.paint(stream.KindSolid, redIndex), 30, rightHalf)
	s.frame.Scene.LiquidAlpha[1], s.frame.Scene.Warp, s.frame.Settings.OrderIndependent, s.frame.Settings.Gamma = 0.4, true, true, 0.9
	var water []string
	targets := map[string]*image.RGBA{}
	s.frame.TraceWater = func(line string) { water = append(water, line) }
	s.frame.CaptureTargets = func(name string, picture image.Image) { targets[name] = picture.(*image.RGBA) }
	s.shoot()
	if want := []string{"test: 1 faces of instance 0, alpha 0.40, weighted"}; !slices.Equal(water, want) {
		s.Errorf("the water was %q", water)
	}
	// The wall's depth is 0.132, so the 12 sheets from 1 down to 2^-2.75 are in front of it.
	for name, want := range map[string][2]rgb{
		"depth": {{}, {191, 191, 191}}, "scene": {{6, 92, 18}, {200}}, "composed": {{6, 92, 18}, {200}},
		"translucent-sum": {{0, 200, 0}, {}}, "translucent-clearness": {{153}, {255}},
	} {
		if s.picture = targets[name]; s.picture == nil {
			s.Fatalf("no %s among %q", name, slices.Collect(maps.Keys(targets)))
		}
		s.expect(10, 10, want[0])
		s.expect(50, 10, want[1])
	}
}
