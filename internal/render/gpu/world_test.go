package gpu

import (
	"image"
	"math"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func TestWorld(t *testing.T) {
	film(t, map[string]func(*studio){
		"textures of any size repeat":              texturesRepeat,
		"filters":                                  filters,
		"lightmaps are smooth and overbright":      smoothLightmaps,
		"four styles add up":                       fourStyles,
		"fullbrights ignore the light":             fullbrights,
		"dynamic light fades along the wall":       dynamicLight,
		"clusters lose no light":                   clustersLoseNoLight,
		"faces out of sight are culled":            culling,
		"animated and alternate textures":          animation,
		"fences have holes":                        fences,
		"liquids ripple":                           liquids,
		"clouds drift":                             clouds,
		"the skybox faces the right ways":          skyboxSides,
		"fog thickens with distance":               fog,
		"brushes move and lose to flush walls":     brushes,
		"sorted and weighted translucency":         translucency,
		"a thousand textures need only four draws": manyTextures,
	})
}

func texturesRepeat(s *studio) {
	s.wall(s.material(stream.KindSolid, 8, 16, halves(8, redIndex, greenIndex)), 32, image.Rect(0, 0, side, 32))
	s.wall(s.material(stream.KindSolid, 24, 48, halves(24, blueIndex, greyIndex)), 32, image.Rect(0, 32, side, side))
	s.shoot()
	for x := range side {
		s.expect(x, 5, []rgb{{200, 0, 0}, {0, 200, 0}}[x/4%2])
		s.expect(x, 40, []rgb{{0, 0, 200}, {100, 100, 100}}[x/12%2])
	}
}

func filters(s *studio) {
	stripes := s.material(stream.KindSolid, 2, 2, halves(2, redIndex, greenIndex))
	s.wall(stripes, 8, leftHalf)   // four pixels to a texel
	s.wall(stripes, 96, rightHalf) // three texels to a pixel
	s.shoot()
	s.expect(3, 5, rgb{200, 0, 0})
	s.expect(32, 5, rgb{0, 200, 0})
	for _, anisotropy := range []int{1, 8} {
		s.frame.Settings.Filter = stream.Filter{Mipmaps: true, LinearMips: true, Anisotropy: anisotropy}
		s.shoot()
		s.expect(32, 5, rgb{100, 100, 0})
	}
	s.frame.Settings.Filter = stream.Filter{Linear: true}
	s.shoot()
	s.expect(3, 5, rgb{125, 75, 0}) // at 0.875: three eighths of the way to the next texel's middle
}

func smoothLightmaps(s *studio) {
	s.litWall(s.paint(stream.KindSolid, greyIndex), func(x, y int) [3]byte { return [3]byte{byte(60 * x), byte(60 * y), 255} })
	s.shoot()
	s.expect(23, 55, rgb{200 * 60 * (23.5 / 16) / 255, 200 * 60 * (55.5 / 16) / 255, 200})
	s.frame.Settings.OnlyLightmaps = true
	s.shoot()
	s.expect(23, 55, rgb{254 * 60 * (23.5 / 16) / 255, 254 * 60 * (55.5 / 16) / 255, 254})
	s.frame.Settings.OnlyLightmaps, s.frame.Settings.NoLightmaps = false, true
	s.shoot()
	s.expect(23, 55, rgb{100, 100, 100})
}

func fourStyles(s *studio) {
	s.litWall(s.paint(stream.KindSolid, greyIndex), even(51, 0, 0), even(0, 51, 0), even(0, 0, 51), even(51, 51, 51))
	s.frame.Scene.Styles = [stream.MaxStyles]float32{1, 2, 3, 0.5}
	s.shoot()
	s.expect(0, 0, rgb{60, 100, 140})
	s.expect(63, 63, rgb{60, 100, 140})
}

func fullbrights(s *studio) {
	s.litWall(s.material(stream.KindSolid, 64, 64, halves(64, greyIndex, glowIndex)), even(51, 51, 51))
	s.shoot()
	s.expect(10, 10, rgb{40, 40, 40})
	s.expect(50, 10, rgb{240, 120, 0})
	s.frame.Settings.Fullbrights = false
	s.shoot()
	s.expect(50, 10, rgb{96, 48, 0})
}

func dynamicLight(s *studio) {
	s.litWall(s.paint(stream.KindSolid, greyIndex))
	s.frame.Scene.Lights = []stream.Light{{Origin: geom.Vec3{12, 21.5, 21.5}, Radius: 84, MinLight: 16, Color: geom.Vec3{1, 2, 8}}}
	s.shoot()
	// 64 units of radius reach the wall, over pixel 10,10. Light is capped at double.
	s.expect(10, 10, rgb{50, 100, 200})
	s.expect(42, 10, rgb{25, 50, 200})
	s.expect(50, 10, rgb{9.4, 18.8, 75}) // 24 left, half way through the last 16 above the minimum
	s.expect(60, 10, rgb{})
}

func clustersLoseNoLight(s *studio) {
	s.litWall(s.paint(stream.KindSolid, greyIndex))
	for i := range stream.MaxLights {
		origin := geom.Vec3{31 - float32(i%3), float32(i%8*9 - 33), float32(i/8*9 - 30)}
		s.frame.Scene.Lights = append(s.frame.Scene.Lights, stream.Light{Origin: origin, Radius: 10, MinLight: -16, Color: geom.Vec3{12, 0, 0}})
	}
	s.shoot()
	for i := 0; i < side*side && !s.Failed(); i++ {
		x, y, sum := i%side, i/side, 0.0
		for _, l := range s.frame.Scene.Lights {
			along := math.Hypot(31.5-float64(x)-float64(l.Origin[1]), 31.5-float64(y)-float64(l.Origin[2]))
			sum += 12 * max(10-float64(32-l.Origin[0])-along, 0) / 256
		}
		s.expect(x, y, rgb{200 * min(sum, 1)})
	}
}

func culling(s *studio) {
	paint := s.paint(stream.KindSolid, redIndex)
	s.wall(paint, 32, image.Rect(0, 0, 20, side))
	s.wall(paint, 32, image.Rect(20, 0, 40, side))
	s.wall(paint, 32, image.Rect(40, 0, side, side))
	f := s.world.BSP
	f.Faces[1].Side = 0
	f.Leaves[1].NumMarks, f.Leaves[2] = 2, bsp.Leaf{FirstMark: 2, NumMarks: 1}
	s.shoot()
	s.expect(10, 10, rgb{200, 0, 0})
	s.expect(30, 10, background)
	s.expect(50, 10, background)
	s.frame.Scene.Visible, s.frame.Scene.VisibleKey = []byte{2}, 1
	s.shoot()
	s.expect(10, 10, background)
	s.expect(50, 10, rgb{200, 0, 0})
}

func animation(s *studio) {
	first, second := s.paint(stream.KindSolid, redIndex), s.material(stream.KindSolid, 48, 48, plain(greenIndex))
	other := s.paint(stream.KindSolid, blueIndex)
	s.world.Materials[first].Cycles = [2][]int32{{first, second}, {other}}
	s.wall(first, 32, leftHalf)
	s.brush().Alternate = true
	s.wall(first, 32, rightHalf)
	for time, want := range map[float64]rgb{0.1: {200, 0, 0}, 0.3: {0, 200, 0}} {
		s.frame.Scene.Time = time
		s.shoot()
		s.expect(10, 10, want)
		s.expect(50, 10, rgb{0, 0, 200})
	}
}

func fences(s *studio) {
	s.wall(s.paint(stream.KindSolid, blueIndex), 64, everything)
	s.litWall(s.material(stream.KindCutout, 3, 1, func(x, _ int) byte { return []byte{greyIndex, glowIndex, stream.Transparent}[x] }), even(51, 51, 51))
	s.shoot()
	s.expect(3, 9, rgb{40, 40, 40})
	s.expect(4, 9, rgb{240, 120, 0})
	s.expect(5, 9, rgb{0, 0, 200})
}

func liquids(s *studio) {
	s.litWall(s.material(stream.KindLava, 64, 64, halves(64, greyIndex, glowIndex)), even(51, 51, 51))
	// Without its offset the texture changes at pixel 32, and the ripple moves that by up to 8.
	s.frame.Scene.Time = math.Pi / 2
	s.shoot()
	s.expect(23, 32, rgb{96, 48, 0})
	s.expect(24, 32, rgb{40, 40, 40})
	s.frame.Scene.Time, s.frame.Settings.LitLiquids = -math.Pi/2, false
	s.shoot()
	s.expect(39, 32, rgb{240, 120, 0})
	s.expect(40, 32, rgb{100, 100, 100})
}

func clouds(s *studio) {
	s.wall(s.material(stream.KindSky, 4, 1, func(x, _ int) byte { return []byte{darkIndex, redIndex, greenIndex, blueIndex}[x] }), 32, everything)
	// Pixel 32,32 looks along x, where the dome is at 189/64 = 2.95 repeats.
	for time, want := range map[float64]rgb{0: {200, 0, 0}, 2: {0, 200, 0}, 10: {0, 0, 200}} {
		s.frame.Scene.Time = time
		s.shoot()
		s.expect(32, 32, want)
	}
	s.frame.Scene.Time, s.frame.Scene.Sky.Alpha = 0, 0.25
	s.frame.Scene.Sky.Fog, s.frame.Scene.Fog = 0.5, stream.Fog{Color: geom.Vec3{0, 1, 0}, Density: 0.01}
	s.shoot()
	s.expect(32, 32, rgb{25, 127.5, 75})
	s.frame.Settings.OnlyLightmaps = true
	s.shoot()
	s.expect(32, 32, rgb{63.5, 191, 63.5})
}

func skyboxSides(s *studio) {
	sky := &s.frame.Scene.Sky
	sky.Box = [6]stream.TextureID{
		s.texture(stream.UsageSkybox, 8, 8, halves(8, redIndex, greenIndex)), s.texture(stream.UsageSkybox, 8, 8, plain(blueIndex)),
		s.texture(stream.UsageSkybox, 4, 2, plain(greyIndex)), 0, s.texture(stream.UsageSkybox, 8, 8, plain(glowIndex)), 0,
	}
	paint := s.paint(stream.KindSky, darkIndex)
	brush := s.brush()
	s.wall(paint, 32, everything)
	// "rt" is east, "bk" north, "lf" west and "ft" south.
	for angles, want := range map[geom.Vec3]rgb{{}: {200, 0, 0}, {0, 90}: {0, 0, 200}, {0, 180}: {100, 100, 100}, {0, 270}: {}, {-90}: {240, 120, 0}} {
		s.frame.Scene.Camera.Angles, brush.Transform = angles, stream.Place(geom.Vec3{}, angles, 1)
		s.shoot()
		s.expect(28, 32, want)
	}
	// One copy has blown 1/8 to the south and shows 3/4; the other is 3/8 to the north.
	s.frame.Scene.Camera.Angles, brush.Transform, sky.Wind, sky.WindPhase = geom.Vec3{}, inPlace, geom.Vec3{0, -1, 0}, 0.625
	s.shoot()
	s.expect(30, 32, rgb{50, 150, 0})
}

func fog(s *studio) {
	s.wall(s.paint(stream.KindSolid, redIndex), 64, everything)
	s.frame.Scene.Fog = stream.Fog{Color: geom.Vec3{0, 0, 1}, Density: 0.5}
	s.shoot()
	for _, x := range []int{32, 63} {
		left := math.Exp(-0.425 * 0.425 * (1 + math.Pow((float64(x)-31.5)/32, 2)))
		s.expect(x, 32, rgb{200 * left, 0, 255 * (1 - left)})
	}
}

func brushes(s *studio) {
	s.wall(s.paint(stream.KindSolid, redIndex), 32, leftHalf)
	door := *s.brush()
	s.wall(s.paint(stream.KindSolid, greenIndex), 32, image.Rect(16, 0, 48, 16))
	door.Transform = stream.Place(geom.Vec3{}, geom.Vec3{0, 0, 180}, 0.5)
	s.frame.Scene.Brushes = append(s.frame.Scene.Brushes, door)
	s.shoot()
	s.expect(20, 8, rgb{200, 0, 0})
	s.expect(40, 8, rgb{0, 200, 0})
	s.expect(20, 56, rgb{0, 200, 0})
	s.expect(40, 40, background)
}

func translucency(s *studio) {
	s.frame.Settings.ClearColor, s.frame.Scene.LiquidAlpha[0] = blue, 0.25
	s.wall(s.paint(stream.KindWater, greyIndex), 32, image.Rect(0, 0, 16, 16))
	for _, pane := range []struct {
		index    byte
		distance float32
	}{{redIndex, 100}, {greenIndex, 700}} {
		s.brush().Alpha = 0.5
		s.wall(s.paint(stream.KindSolid, pane.index), pane.distance, rightHalf)
	}
	s.shoot()
	s.expect(0, 0, rgb{25, 25, 175})
	s.expect(63, 63, rgb{100, 50, 50})

	s.frame.Settings.OrderIndependent = true
	s.shoot()
	s.expect(0, 0, rgb{25, 25, 175})
	s.expect(63, 63, rgb{120, 30, 50}) // weights go as 1/(100+depth): 4 to 1, of a cover of 3/4
	s.expect(20, 40, rgb{0, 0, 200})

	s.frame.Scene.Camera.Angles[geom.Yaw] = 180
	if s.shoot(); s.traced("pass translucent") != 0 {
		s.Errorf("nothing translucent is in view, but the frame was %q", s.trace)
	}
}

func manyTextures(s *studio) {
	const count = 1024
	for i := range count {
		id := s.registry.AddTexture(&stream.Texture{Width: 1, Height: 1, RGBA: []byte{byte(i), byte(i >> 8 * 60), 0, 255}})
		s.world.Materials = append(s.world.Materials, stream.Material{Texture: id, Width: 1, Height: 1})
		if i >= count/2 {
			s.brush()
		}
		s.wall(int32(i), 32, image.Rect(0, 0, 2, 2).Add(image.Pt(i%32*2, i/32*2)))
	}
	s.shoot()
	for i := range count {
		s.expect(i%32*2, i/32*2, rgb{float64(i % 256), float64(i / 256 * 60)})
	}
	if s.traced("draw world") != count/maxLayers || s.traced("pass") != 2 {
		s.Errorf("the frame was %q", s.trace)
	}
}
