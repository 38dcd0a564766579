package studio

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func texturesRepeat(s *Studio) {
	s.Wall(s.Material(stream.KindSolid, 8, 16, Halves(8, RedIndex, GreenIndex)), 32, image.Rect(0, 0, Side, 32))
	s.Wall(s.Material(stream.KindSolid, 24, 48, Halves(24, BlueIndex, GreyIndex)), 32, image.Rect(0, 32, Side, Side))
	s.Shoot()
	for x := range Side {
		s.Expect(x, 5, []RGB{{200, 0, 0}, {0, 200, 0}}[x/4%2])
		s.Expect(x, 40, []RGB{{0, 0, 200}, {100, 100, 100}}[x/12%2])
	}
}

func filters(s *Studio) {
	stripes := s.Material(stream.KindSolid, 2, 2, Halves(2, RedIndex, GreenIndex))
	s.Wall(stripes, 8, LeftHalf)   // four pixels to a texel
	s.Wall(stripes, 96, RightHalf) // three texels to a pixel
	s.Shoot()
	s.Expect(3, 5, RGB{200, 0, 0})
	s.Expect(32, 5, RGB{0, 200, 0})
	for _, anisotropy := range []int{1, 8} {
		s.Frame.Settings.Filter = stream.Filter{Mipmaps: true, LinearMips: true, Anisotropy: anisotropy}
		s.Shoot()
		s.Expect(32, 5, RGB{100, 100, 0})
	}
	s.Frame.Settings.Filter = stream.Filter{Linear: true}
	s.Shoot()
	s.Expect(3, 5, RGB{125, 75, 0}) // at 0.875: three eighths of the way to the next texel's middle
}

// horizon looks along a wall, which vanishes a thousandth of a pixel short of column 32's middle.
// A GPU shades that column too, to learn how fast the texture moves at column 33: by a million texels.
func horizon(s *Studio) {
	s.Wall(s.Material(stream.KindSolid, 2, 2, Halves(2, RedIndex, GreenIndex)), 32, image.Rect(-2000, -2000, 2000, 2000))
	s.Frame.Scene.Camera.Angles[geom.Yaw] = float32(90 + math.Atan(0.501/32)*180/math.Pi)
	s.Frame.Settings.Filter = stream.Filter{Mipmaps: true, LinearMips: true, Anisotropy: 8}
	s.Shoot()
	s.Expect(32, 20, Background)
	s.Expect(33, 20, RGB{100, 100, 0})
}

func smoothLightmaps(s *Studio) {
	s.LitWall(s.Paint(stream.KindSolid, GreyIndex), func(x, y int) [3]byte { return [3]byte{byte(60 * x), byte(60 * y), 255} })
	s.Shoot()
	s.Expect(23, 55, RGB{200 * 60 * (23.5 / 16) / 255, 200 * 60 * (55.5 / 16) / 255, 200})
	s.Frame.Settings.OnlyLightmaps = true
	s.Shoot()
	s.Expect(23, 55, RGB{254 * 60 * (23.5 / 16) / 255, 254 * 60 * (55.5 / 16) / 255, 254})
	s.Frame.Settings.OnlyLightmaps, s.Frame.Settings.NoLightmaps = false, true
	s.Shoot()
	s.Expect(23, 55, RGB{100, 100, 100})
}

func fourStyles(s *Studio) {
	s.LitWall(s.Paint(stream.KindSolid, GreyIndex), Even(51, 0, 0), Even(0, 51, 0), Even(0, 0, 51), Even(51, 51, 51))
	s.Frame.Scene.Styles = [stream.MaxStyles]float32{1, 2, 3, 0.5}
	s.Shoot()
	s.Expect(0, 0, RGB{60, 100, 140})
	s.Expect(63, 63, RGB{60, 100, 140})
}

func fullbrights(s *Studio) {
	s.LitWall(s.Material(stream.KindSolid, 64, 64, Halves(64, GreyIndex, GlowIndex)), Even(51, 51, 51))
	s.Shoot()
	s.Expect(10, 10, RGB{40, 40, 40})
	s.Expect(50, 10, RGB{240, 120, 0})
	s.Frame.Settings.Fullbrights = false
	s.Shoot()
	s.Expect(50, 10, RGB{96, 48, 0})
}

func culling(s *Studio) {
	paint := s.Paint(stream.KindSolid, RedIndex)
	s.Wall(paint, 32, image.Rect(0, 0, 20, Side))
	s.Wall(paint, 32, image.Rect(20, 0, 40, Side))
	s.Wall(paint, 32, image.Rect(40, 0, Side, Side))
	f := s.World.BSP
	f.Faces[1].Side = 0
	f.Leaves[1].NumMarks, f.Leaves[2] = 2, bsp.Leaf{FirstMark: 2, NumMarks: 1}
	s.Shoot()
	s.Expect(10, 10, RGB{200, 0, 0})
	s.Expect(30, 10, Background)
	s.Expect(50, 10, Background)
	s.Frame.Scene.Visible, s.Frame.Scene.VisibleKey = []byte{2}, 1
	s.Shoot()
	s.Expect(10, 10, Background)
	s.Expect(50, 10, RGB{200, 0, 0})
}

func animation(s *Studio) {
	first, second := s.Paint(stream.KindSolid, RedIndex), s.Material(stream.KindSolid, 48, 48, Plain(GreenIndex))
	other := s.Paint(stream.KindSolid, BlueIndex)
	s.World.Materials[first].Cycles = [2][]int32{{first, second}, {other}}
	s.Wall(first, 32, LeftHalf)
	s.Brush().Alternate = true
	s.Wall(first, 32, RightHalf)
	for time, want := range map[float64]RGB{0.1: {200, 0, 0}, 0.3: {0, 200, 0}} {
		s.Frame.Scene.Time = time
		s.Shoot()
		s.Expect(10, 10, want)
		s.Expect(50, 10, RGB{0, 0, 200})
	}
}

func fences(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, BlueIndex), 64, Everything)
	s.LitWall(s.Material(stream.KindCutout, 3, 1, func(x, _ int) byte { return []byte{GreyIndex, GlowIndex, stream.Transparent}[x] }), Even(51, 51, 51))
	s.Shoot()
	s.Expect(3, 9, RGB{40, 40, 40})
	s.Expect(4, 9, RGB{240, 120, 0})
	s.Expect(5, 9, RGB{0, 0, 200})
}

func liquids(s *Studio) {
	s.LitWall(s.Material(stream.KindLava, 64, 64, Halves(64, GreyIndex, GlowIndex)), Even(51, 51, 51))
	// Without its offset the texture changes at pixel 32, and the ripple moves that by up to 8.
	s.Frame.Scene.Time = math.Pi / 2
	s.Shoot()
	s.Expect(23, 32, RGB{96, 48, 0})
	s.Expect(24, 32, RGB{40, 40, 40})
	s.Frame.Scene.Time, s.Frame.Settings.LitLiquids = -math.Pi/2, false
	s.Shoot()
	s.Expect(39, 32, RGB{240, 120, 0})
	s.Expect(40, 32, RGB{100, 100, 100})
}

func clouds(s *Studio) {
	s.Wall(s.Material(stream.KindSky, 4, 1, func(x, _ int) byte { return []byte{DarkIndex, RedIndex, GreenIndex, BlueIndex}[x] }), 32, Everything)
	// Pixel 32,32 looks along x, where the dome is at 189/64 = 2.95 repeats.
	for time, want := range map[float64]RGB{0: {200, 0, 0}, 2: {0, 200, 0}, 10: {0, 0, 200}} {
		s.Frame.Scene.Time = time
		s.Shoot()
		s.Expect(32, 32, want)
	}
	s.Frame.Scene.Time, s.Frame.Scene.Sky.Alpha = 0, 0.25
	s.Frame.Scene.Sky.Fog, s.Frame.Scene.Fog = 0.5, stream.Fog{Color: geom.Vec3{0, 1, 0}, Density: 0.01}
	s.Shoot()
	s.Expect(32, 32, RGB{25, 127.5, 75})
	s.Frame.Settings.OnlyLightmaps = true
	s.Shoot()
	s.Expect(32, 32, RGB{63.5, 191, 63.5})
}

func skyboxSides(s *Studio) {
	sky := &s.Frame.Scene.Sky
	sky.Box = [6]stream.TextureID{
		s.Texture(stream.UsageSkybox, 8, 8, Halves(8, RedIndex, GreenIndex)), s.Texture(stream.UsageSkybox, 8, 8, Plain(BlueIndex)),
		s.Texture(stream.UsageSkybox, 4, 2, Plain(GreyIndex)), 0, s.Texture(stream.UsageSkybox, 8, 8, Plain(GlowIndex)), 0,
	}
	paint := s.Paint(stream.KindSky, DarkIndex)
	brush := s.Brush()
	s.Wall(paint, 32, Everything)
	// "rt" is east, "bk" north, "lf" west and "ft" south.
	for angles, want := range map[geom.Vec3]RGB{{}: {200, 0, 0}, {0, 90}: {0, 0, 200}, {0, 180}: {100, 100, 100}, {0, 270}: {}, {-90}: {240, 120, 0}} {
		s.Frame.Scene.Camera.Angles, brush.Transform = angles, stream.Place(geom.Vec3{}, angles, 1)
		s.Shoot()
		s.Expect(28, 32, want)
	}
	// One copy has blown 1/8 to the south and shows 3/4; the other is 3/8 to the north.
	s.Frame.Scene.Camera.Angles, brush.Transform, sky.Wind, sky.WindPhase = geom.Vec3{}, inPlace, geom.Vec3{0, -1, 0}, 0.625
	s.Shoot()
	s.Expect(30, 32, RGB{50, 150, 0})
}

func fog(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 64, Everything)
	s.Frame.Scene.Fog = stream.Fog{Color: geom.Vec3{0, 0, 1}, Density: 0.5}
	s.Shoot()
	for _, x := range []int{32, 63} {
		left := math.Exp(-0.425 * 0.425 * (1 + math.Pow((float64(x)-31.5)/32, 2)))
		s.Expect(x, 32, RGB{200 * left, 0, 255 * (1 - left)})
	}
}

func brushes(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 32, LeftHalf)
	door := *s.Brush()
	s.Wall(s.Paint(stream.KindSolid, GreenIndex), 32, image.Rect(16, 0, 48, 16))
	door.Transform = stream.Place(geom.Vec3{}, geom.Vec3{0, 0, 180}, 0.5)
	s.Frame.Scene.Brushes = append(s.Frame.Scene.Brushes, door)
	s.Shoot()
	s.Expect(20, 8, RGB{200, 0, 0})
	s.Expect(40, 8, RGB{0, 200, 0})
	s.Expect(20, 56, RGB{0, 200, 0})
	s.Expect(40, 40, Background)
}

func translucency(s *Studio) {
	s.Frame.Settings.ClearColor, s.Frame.Scene.LiquidAlpha[0] = blue, 0.25
	s.Wall(s.Paint(stream.KindWater, GreyIndex), 32, image.Rect(0, 0, 16, 16))
	for _, pane := range []struct {
		index    byte
		distance float32
	}{{RedIndex, 100}, {GreenIndex, 700}} {
		s.Brush().Alpha = 0.5
		s.Wall(s.Paint(stream.KindSolid, pane.index), pane.distance, RightHalf)
	}
	s.Shoot()
	s.Expect(0, 0, RGB{25, 25, 175})
	s.Expect(63, 63, RGB{100, 50, 50})

	s.Frame.Settings.OrderIndependent = true
	s.Shoot()
	s.Expect(0, 0, RGB{25, 25, 175})
	s.Expect(63, 63, RGB{120, 30, 50}) // weights go as 1/(100+depth): 4 to 1, of a cover of 3/4
	s.Expect(20, 40, RGB{0, 0, 200})
}

// From the back: a fence, water that is an entity with its own alpha, glass, and another fence.
func layers(s *Studio) {
	s.Frame.Settings.ClearColor = stream.Color{}
	s.Wall(s.Material(stream.KindCutout, 256, 1, Halves(256, stream.Transparent, BlueIndex)), 128, Everything)
	s.Wall(s.Material(stream.KindCutout, 1, 256, func(_, y int) byte { return []byte{stream.Transparent, GreyIndex}[y/40&1] }), 32, Everything)
	glass := s.Brush()
	glass.Alpha, glass.OwnAlpha = 0.5, true
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 48, Everything)
	water := s.Brush()
	water.Alpha, water.OwnAlpha = 0.25, true
	s.Wall(s.Paint(stream.KindWater, GreenIndex), 64, Everything)
	s.Shoot()
	s.Expect(4, 8, RGB{100, 25, 75})
	s.Expect(30, 8, RGB{100, 25, 0})
	s.Expect(4, 50, RGB{100, 100, 100})

	s.Frame.Settings.OrderIndependent = true
	s.Shoot()
	s.Expect(4, 50, RGB{100, 100, 100})
	if blue := s.Picture.RGBAAt(4, 8).B; blue < 74 || blue > 76 {
		s.Errorf("%d of the far fence's 200 shows through a half and a quarter", blue)
	}

	// Without its own alpha, the entity's water is as opaque as the level's.
	s.Frame.Settings.OrderIndependent, s.Frame.Scene.Brushes[1].Alpha, s.Frame.Scene.Brushes[1].OwnAlpha = false, 1, false
	s.Shoot()
	s.Expect(4, 8, RGB{100, 100, 0})
}
