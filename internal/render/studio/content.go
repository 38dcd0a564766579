package studio

import (
	"bytes"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// meshOf returns a model's mesh, which a scene may change until it is first shot.
func (s *Studio) meshOf(m stream.Model) *stream.Mesh { return s.Registry.Snapshot().Meshes[m.Mesh] }

var cardBounds = geom.Box{Min: geom.Vec3{32, -32, -32}, Max: geom.Vec3{32, 32, 32}}

func finePoses(s *Studio) {
	m := s.Card(s.Texture(stream.UsageSkin, 1, 1, Plain(GreyIndex)))
	mesh := s.meshOf(m)
	mesh.Poses, mesh.Scale, mesh.Offset, mesh.Extent = nil, geom.Vec3{1.0 / 64, 1.0 / 64, 1.0 / 64}, geom.Vec3{}, cardBounds
	for pose, normal := range [][2]uint8{{0, 0}, {64, 0}} { // up, and then east
		for _, p := range [][2]int16{{32, 32}, {0, 32}, {0, -32}, {32, -32}} {
			mesh.FinePoses = append(mesh.FinePoses, stream.FineVertex{Position: [3]int16{32 * 64, (p[0] - 32*int16(pose)) * 64, p[1] * 64}, Normal: normal})
		}
	}
	m.Poses, m.Blend, m.Light = [2]int32{0, 1}, 0.25, geom.Vec3{0.5, 0.25, 0}
	s.Frame.Scene.Models = []stream.Model{m}
	s.Shoot()
	const shade = 1 + 1/math.Sqrt2
	s.Expect(7, 60, Background)
	s.Expect(8, 60, RGB{50 * shade, 25 * shade})
	s.Expect(39, 3, RGB{50 * shade, 25 * shade})
	s.Expect(40, 3, Background)
}

// The card's left edge follows a joint that stays, and its right edge three that move.
func joints(s *Studio) {
	m := s.Card(s.Texture(stream.UsageSkin, 1, 1, Plain(GreyIndex)))
	mesh := s.meshOf(m)
	mesh.Poses, mesh.Scale, mesh.Offset, mesh.Extent, mesh.NumJoints = nil, geom.Vec3{1, 1, 1}, geom.Vec3{}, cardBounds, 4
	for _, p := range [][2]float32{{32, 32}, {0, 32}, {0, -32}, {32, -32}} {
		v := stream.RestVertex{Position: geom.Vec3{32, p[0], p[1]}, Normal: [4]int8{0, 127}, Weights: [4]uint16{stream.FullWeight}}
		if p[0] == 0 {
			v.Joints, v.Weights = [4]uint16{0, 1, 2, 3}, [4]uint16{16384, 16384, 16384, 16383}
		}
		mesh.Rest = append(mesh.Rest, v)
	}
	south := func(units float32) stream.Transform { return stream.Place(geom.Vec3{0, -units, 0}, geom.Vec3{}, 1) }
	rolled := stream.Transform{Axes: [3]geom.Vec3{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}} // north becomes up
	mesh.Joints = []stream.Transform{inPlace, inPlace, inPlace, inPlace, inPlace, south(8), south(24), south(64), rolled, rolled, rolled, rolled}
	m.Poses, m.Blend, m.Light = [2]int32{0, 1}, 0.5, geom.Vec3{0.5, 0, 0}
	s.Frame.Scene.Models = []stream.Model{m}
	s.Shoot() // half of (0 + 8 + 24 + 64)/4 is 12
	s.Expect(0, 9, RGB{50})
	s.Expect(43, 9, RGB{50})
	s.Expect(44, 9, Background)

	s.Frame.Scene.Models[0].Poses = [2]int32{2, 2}
	s.Shoot()
	s.Expect(60, 31, RGB{50 * (1 + 1/math.Sqrt2)})
	s.Expect(4, 32, Background)
}

func glowMaps(s *Studio) {
	texture := func(usage stream.Usage) stream.TextureID {
		return s.Registry.AddTexture(&stream.Texture{
			Usage: usage, Width: 4, Height: 1, Cutout: true,
			RGBA: append(bytes.Repeat([]byte{100, 200, 250, 255}, 3), 0, 0, 0, 0), Glow: []byte{0, 0, 0, 255, 30, 0, 200, 255, 0, 0, 0, 255, 99, 99, 99, 255},
		})
	}
	s.World.Materials = []stream.Material{{Kind: stream.KindCutout, Texture: texture(stream.UsageWall), Width: 32, Height: 32}}
	s.LitWall(0, Even(51, 51, 51))
	s.Shoot()
	expect := func() {
		s.Helper()
		s.Expect(4, 9, RGB{40, 80, 100})
		s.Expect(12, 9, RGB{70, 80, 255})
		s.Expect(28, 9, Background)
	}
	expect()
	m := s.Card(texture(stream.UsageSkin))
	m.Light = geom.Vec3{0.4, 0.4, 0.4}
	s.Frame.Scene.Models, s.Frame.Scene.Visible, s.Frame.Scene.VisibleKey = []stream.Model{m}, nil, 1
	s.Shoot()
	expect()
	s.Frame.Settings.Fullbrights = false
	s.Shoot()
	s.Expect(12, 9, RGB{40, 80, 100})
}

// Stripes of one texel, four to a pixel, in a skin whose bottom half is blue.
func skinMipmaps(s *Studio) {
	skin := s.Texture(stream.UsageSkin, 128, 256, func(x, y int) byte {
		if y >= 128 {
			return BlueIndex
		}
		return RedIndex + byte(x%4/3)
	})
	s.Registry.Snapshot().Textures[skin].Mipmapped, s.Frame.Settings.Filter.Mipmaps = true, true
	s.Frame.Scene.Models = []stream.Model{s.Card(skin)}
	s.Shoot()
	s.Expect(9, 31, RGB{150, 50, 0})
	s.Expect(9, 32, RGB{0, 0, 200})
}

// The lightmap is turned a quarter turn, and has a luxel every 32 units one way.
func decoupledLight(s *Studio) {
	s.LitWall(s.Paint(stream.KindSolid, GreyIndex), func(x, y int) [3]byte { return [3]byte{byte(60 * x), byte(60 * y)} })
	s.World.Decoupled = [][2][4]float32{{{0, 0, -1.0 / 32, 2}, {0, -1.0 / 16, 0, 2}}}
	s.Frame.Settings.Filter.Mipmaps = true
	s.Shoot()
	s.Expect(23, 55, RGB{200 * 60 * (1 + 55.5/32) / 255, 200 * 60 * (23.5 / 16) / 255})
}

func mipmapChoice(s *Studio) {
	s.Wall(s.Material(stream.KindSolid, 2, 2, Halves(2, RedIndex, GreenIndex)), 32, Everything)
	for filter, want := range map[stream.Filter]RGB{
		{Mipmaps: true}: {200}, {Mipmaps: true, Bias: 1}: {100, 100}, {Mipmaps: true, Finest: 1}: {100, 100}, {Finest: 1}: {100, 100},
	} {
		s.Frame.Settings.Filter = filter
		s.Shoot()
		s.Expect(8, 5, want)
	}
}
