package studio

import (
	"image"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func poses(s *Studio) {
	m := s.Card(s.Texture(stream.UsageSkin, 2, 1, Halves(2, GreyIndex, RedIndex)))
	m.Light = geom.Vec3{0.25, 0.5, 1}
	s.Frame.Scene.Models = []stream.Model{m}
	s.Shoot()
	s.Expect(8, 30, RGB{25, 50, 100})
	s.Expect(24, 30, RGB{50, 0, 0})
	s.Expect(33, 30, Background)

	s.Frame.Scene.Models[0].Poses, s.Frame.Scene.Models[0].Blend, s.Frame.Settings.OverbrightModels = [2]int32{0, 1}, 0.5, true
	s.Shoot()
	const shade = 1 + 0.5/math.Sqrt2
	s.Expect(15, 30, Background)
	s.Expect(16, 30, RGB{50 * shade, 100 * shade, 200})
}

func skinAlpha(s *Studio) {
	m := s.Card(s.Texture(stream.UsageSkin, 4, 1, func(x, _ int) byte { return []byte{GreyIndex, GlowIndex, stream.Transparent, GreyIndex}[x] }))
	m.Light = geom.Vec3{0.5, 0.5, 0.5}
	s.Frame.Scene.Models = []stream.Model{m}
	s.Shoot()
	s.Expect(4, 9, RGB{50, 50, 50})
	s.Expect(12, 9, RGB{240, 120, 0})
	s.Expect(20, 9, Background)
	for _, s.Frame.Settings.OrderIndependent = range []bool{false, true} {
		s.Frame.Scene.Models[0].Alpha = 0.5
		s.Shoot()
		s.Expect(4, 9, RGB{30, 35, 40})
		s.Expect(20, 9, Background)
	}
}

func weapon(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, BlueIndex), 16, Everything)
	m := s.Card(s.Texture(stream.UsageSkin, 1, 1, Plain(RedIndex)))
	held := m
	held.InHand, m.Poses = true, [2]int32{1, 1}
	s.Frame.Scene.Models = []stream.Model{m, held}
	s.Shoot()
	s.Expect(10, 10, RGB{200, 0, 0})
	s.Expect(50, 10, RGB{0, 0, 200})
}

func sprites(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, BlueIndex), 32, Everything)
	s.Frame.Scene.Sprites = []stream.Sprite{{
		Corner: geom.Vec3{32, 16, 16}, Across: geom.Vec3{0, -32, 0}, Down: geom.Vec3{0, 0, -8}, OnSurface: true,
		Texture: s.Texture(stream.UsageSprite, 2, 1, Halves(2, RedIndex, stream.Transparent)),
	}}
	s.Shoot()
	s.Expect(16, 16, RGB{200, 0, 0})
	s.Expect(31, 23, RGB{200, 0, 0})
	s.Expect(32, 23, RGB{0, 0, 200})
	s.Expect(31, 24, RGB{0, 0, 200})
}

func particles(s *Studio) {
	// Through a lens 16 times as long, half a square is 0.375 x 1.128 x 16 = 6.8 pixels, and a disc's radius 8.6.
	fov := float32(2 * math.Atan(1.0/16) * 180 / math.Pi)
	s.Frame.Scene.Camera.FovX, s.Frame.Scene.Camera.FovY, s.Frame.Settings.ClearColor = fov, fov, stream.Color{}
	s.Frame.Scene.Particles = []stream.Particle{{Origin: geom.Vec3{32, 0, 0}, Color: green}}
	s.Shoot()
	s.Expect(38, 32, RGB{0, 200, 0})
	s.Expect(38, 38, RGB{})
	s.Frame.Settings.OrderIndependent = true
	s.Shoot()
	s.Expect(38, 32, RGB{0, 180, 0})
	s.Frame.Settings.SquareParticles = true
	s.Shoot()
	s.Expect(38, 38, RGB{0, 200, 0})
	s.Expect(39, 32, RGB{})
}

func decals(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 32, Everything)
	s.Frame.Scene.Decals = []stream.Decal{{
		Corners: [3]geom.Vec3{{32, 0, 0}, {32, -20, 0}, {32, 0, -20}}, Disc: [3][2]float32{{0, 0}, {2, 0}, {0, 2}}, Darkness: 0.8,
	}}
	s.Shoot()
	s.Expect(32, 32, RGB{200 * (1 - 0.8*0.995)})
	s.Expect(38, 32, RGB{200 * (1 - 0.8*0.575)})
	s.Expect(45, 32, RGB{200})
}

func overlay(s *Studio) {
	tile := s.Texture(stream.UsageOverlay, 2, 1, Halves(2, RedIndex, stream.Transparent))
	tiled := Patch(0, 4, 16, 12, stream.Color{255, 255, 255, 128})
	tiled.UV, tiled.Texture = [4]float32{0, 0, 2, 1}, tile
	s.Overlay(Patch(0, 0, 64, 8, green), tiled)
	for _, s.Frame.HasScene = range []bool{true, false} {
		s.Shoot()
		s.Expect(1, 1, RGB{0, 200, 0})
		s.Expect(9, 5, RGB{100, 100, 0})
		s.Expect(13, 5, RGB{0, 200, 0})
	}
	s.Expect(1, 9, RGB{100, 0, 0})
}

func grading(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, GreyIndex), 32, LeftHalf)
	s.Overlay(Patch(0, 0, 8, 8, grey))
	s.Frame.Scene.Blend = [4]float32{1, 0, 0, 0.2}
	s.Shoot()
	s.Expect(20, 20, RGB{131, 80, 80})
	s.Expect(50, 20, RGB{59, 16, 24})
	s.Expect(4, 4, RGB{100, 100, 100})

	s.Frame.Scene.Viewport.Max.X--
	s.Shoot()
	s.Expect(62, 20, RGB{59, 16, 24})
	s.Expect(63, 20, Background)

	s.Frame.Scene.Blend, s.Frame.Settings.Dither = [4]float32{}, 32
	s.Shoot()
	for x, rank := range []float64{0, 12, 3, 15} { // the bottom row of the matrix
		level := 100 + 2*(rank-7.5)
		s.Expect(x, 63, RGB{level, level, level})
	}

	s.Frame.Settings.Gamma, s.Frame.Settings.Contrast = 0.5, 1.5
	s.Shoot()
	level := 255 * math.Sqrt(150.0/255)
	s.Expect(4, 4, RGB{level, level, level})
}

func warp(s *Studio) {
	s.Frame.Width, s.Frame.Height, s.Frame.Scene.Viewport = 1100, 40, image.Rect(10, 4, 1034, 36)
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 32, LeftHalf)
	s.Frame.Scene.Warp = true
	// At this width the view sways by 4 pixels. Row 19 is 16.4 above the bottom, and a wave is 256 long.
	for sway, edge := range map[float64]int{1: 518, -1: 526} {
		s.Frame.Scene.Time = sway*math.Pi/2 - 16.4/256*2*math.Pi
		s.Shoot()
		s.Expect(edge-1, 19, RGB{200, 0, 0})
		s.Expect(edge, 19, Background)
		s.Expect(9, 19, Background)
	}
}

func churn(s *Studio) {
	first := s.Card(s.Texture(stream.UsageSkin, 1, 1, Plain(RedIndex)))
	for _, size := range []int{1, 3, 1500} { // the last outgrows the atlas, and its mesh the pool
		second := s.Card(s.Texture(stream.UsageSkin, size, size, Plain(GreenIndex)))
		mesh := s.Registry.Snapshot().Meshes[second.Mesh]
		mesh.Poses = slices.Repeat(mesh.Poses, 20*size)
		second.Origin[1] = -32
		s.Frame.Scene.Models = []stream.Model{first, second}
		s.Shoot()
		s.Expect(10, 10, RGB{200, 0, 0})
		s.Expect(50, 10, RGB{0, 200, 0})
		s.Registry.RemoveTexture(second.Skin)
		s.Registry.RemoveMesh(second.Mesh)
	}
	s.Shoot()
	s.Expect(50, 10, Background)
}
