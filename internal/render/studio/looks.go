package studio

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func largePixels(s *Studio) {
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 32, image.Rect(0, 0, 11, 9))
	s.Overlay(Patch(1, 1, 2, 2, green))
	s.Frame.Settings.Sampling.PixelSize = 4
	for _, s.Frame.Settings.Contrast = range []float32{1, 1.2} {
		s.Shoot() // the squares' middles are at 2, 6 and 10
		level := 200 * float64(s.Frame.Settings.Contrast)
		s.Expect(11, 7, RGB{level})
		s.Expect(1, 1, RGB{0, level})
		s.Expect(2, 1, RGB{level})
	}
	s.Expect(12, 7, RGB{12, 24, 36})
	s.Expect(11, 8, RGB{12, 24, 36})

	s.Frame.Width, s.Frame.Height, s.Frame.Settings.Sampling.PixelSize = 61, 62, 3
	s.Shoot()
	s.Expect(60, 61, RGB{12, 24, 36})
}

func supersampling(s *Studio) {
	s.Frame.Settings.ClearColor = blue
	s.Brush().Origin = geom.Vec3{0, -0.5, -0.5}
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 32, image.Rect(0, 0, 10, 10))
	for _, s.Frame.Settings.Sampling.Samples = range []int{2, 4} {
		s.Shoot()
		s.Expect(9, 9, RGB{200})
		s.Expect(10, 9, RGB{100, 0, 100})
		s.Expect(10, 10, RGB{50, 0, 150})
	}
}

// A quarter of a pixel's width or height has one of four samples, on any device. The renderer may choose how it takes them.
func smoothEdges(s *Studio) {
	s.Frame.Settings.ClearColor, s.Frame.Settings.Sampling = blue, stream.Sampling{Samples: 4, EdgesOnly: true}
	s.Brush().Origin = geom.Vec3{0, -0.25, 0}
	s.Wall(s.Paint(stream.KindSolid, RedIndex), 32, image.Rect(0, 0, 10, 10))
	glass := s.Brush()
	glass.Origin, glass.Alpha = geom.Vec3{0, 0, -0.5}, 0.5
	s.Wall(s.Paint(stream.KindSolid, GreenIndex), 32, image.Rect(20, 0, 30, 10))
	s.Overlay(Patch(40, 40, 42, 42, grey))
	for i := range 4 {
		s.Frame.Settings.OrderIndependent, s.Frame.Scene.Warp = i&1 != 0, i&2 != 0
		if s.Shoot(); !s.Frame.Scene.Warp {
			s.Expect(10, 5, RGB{50, 0, 150})
			s.Expect(25, 10, RGB{0, 50, 150})
		}
		s.Expect(5, 5, RGB{200})
		s.Expect(41, 41, RGB{100, 100, 100})
	}
	s.Frame.Scene.Warp, s.Frame.Settings.Sampling.PixelSize, s.Frame.Settings.Contrast = false, 2, 1.2
	s.Shoot()
	s.Expect(5, 5, RGB{240})
}

// The palette has red for all that is at least half red, and otherwise blue.
func palettized(s *Studio) {
	colors := &stream.ColorMap{Palette: &s.Palette}
	for blue := range colors.Nearest {
		for green := range colors.Nearest {
			for red := range colors.Nearest {
				colors.Nearest[blue][green][red] = [2]uint8{BlueIndex, RedIndex}[red/64]
			}
		}
	}
	colors.Nearest[100][50][0] = GreyIndex
	s.Overlay(
		Patch(0, 0, 16, 16, stream.Color{128, 0, 0, 255}), Patch(16, 0, 32, 16, stream.Color{0, 100, 200, 255}),
	)
	s.Frame.Settings.Retro = stream.Retro{Colors: colors, Blend: [4]float32{0, 1, 0, 0.2}}
	s.Frame.Settings.Contrast = 1.5
	s.Shoot()
	s.Expect(3, 3, RGB{240, 76.5})
	s.Expect(20, 3, RGB{120, 196.5, 120})
	s.Expect(40, 40, RGB{0, 76.5, 240})

	s.Frame.Settings.Retro.Dither = 0.2
	s.Shoot()
	reds := 0
	for i := range 256 {
		reds += int(s.Picture.RGBAAt(i%16, i/16).R / 200)
	}
	if reds < 120 || reds > 136 {
		s.Errorf("%d of 256 pixels that are half red were dithered to red", reds)
	}
}

func bandedLight(s *Studio) {
	// Four pixels to a texel: texel 5 is pixels 4 to 7.
	s.Brush().Origin = geom.Vec3{-24, -20, 0}
	s.LitWall(s.Paint(stream.KindSolid, RedIndex), func(x, _ int) [3]byte { return [3]byte{byte(min(160*x, 255))} })
	s.Frame.Settings.Retro.BlockyLight = true
	s.Shoot()
	for x := 4; x < 8; x++ {
		s.Expect(x, 9, RGB{400 * 55.0 / 255})
	}
	s.Frame.Settings.Retro.BandedLight = true
	s.Shoot()
	s.Expect(4, 9, RGB{400 * 14.0 / 63}) // 55 of 255 is 13.6 of 63
}

func grain(s *Studio) {
	s.Brush().Origin = geom.Vec3{-24, 0, 0}
	s.LitWall(s.Paint(stream.KindSolid, GreyIndex), Even(128, 128, 128))
	s.Frame.Settings.Retro.Grain = 0.1
	s.Shoot()
	var sum, squares float64
	for i := range 256 {
		x, y := i%16*4, i/16*4
		level := float64(s.Picture.RGBAAt(x, y).R)
		s.Expect(x+3, y+3, RGB{level, level, level})
		sum, squares = sum+level/256, squares+(level-100)*(level-100)/256
	}
	// A level of 100 changes by twice the noise, whose deviation is 0.1/√6.
	if deviation := math.Sqrt(squares); math.Abs(sum-100) > 2 || math.Abs(deviation-20/math.Sqrt(6)) > 1.5 {
		s.Errorf("the texels' mean is %.1f and their deviation %.1f", sum, deviation)
	}
}

// The card's right edge is three times as far away, so the skin's middle is at three quarters of its width.
func affineSkins(s *Studio) {
	m := s.Card(s.Texture(stream.UsageSkin, 2, 1, Halves(2, RedIndex, GreenIndex)))
	poses := s.meshOf(m).Poses
	poses[1].Position[0], poses[2].Position[0] = 64, 64
	s.Frame.Scene.Models = []stream.Model{m}
	for affine, edge := range map[bool]int{false: 24, true: 16} {
		s.Frame.Settings.Retro.AffineSkins = affine
		s.Shoot()
		s.Expect(edge-1, 32, RGB{200})
		s.Expect(edge, 32, RGB{0, 200})
	}
}
