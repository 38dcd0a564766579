package gpu

import (
	"image"
	"testing"

	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/specimen"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

func TestImmediateShaderIsValidSPIRV(t *testing.T) { gputest.CheckShader(t, immediateShader) }

func TestImmediateScenesAgreeWithTheSoftwareRenderer(t *testing.T) {
	hardware, software := newRenderer(t, gputest.Open(t)), soft.New(soft.Options{Workers: 2})
	t.Cleanup(func() { _ = software.Close() })
	for _, scene := range specimen.Scenes() {
		ours, err := scene.Picture(hardware)
		if err != nil {
			t.Fatal(scene.Name, err)
		}
		theirs, err := scene.Picture(software)
		if err != nil {
			t.Fatal(scene.Name, err)
		}
		if c := parity.Compare(ours, theirs); c.Difference > 1 || c.Level < 3 {
			t.Errorf("%s: the pictures differ by %.2f, at a level of %.1f", scene.Name, c.Difference, c.Level)
		}
	}
}

func (s *studio) context() *draw3d.Context {
	c := new(draw3d.Context)
	stream.Connect(c, &s.frame)
	c.Reset()
	return c
}

// sheet covers rows of the picture, so far east.
func sheet(c *draw3d.Context, distance, top, bottom float32) {
	c.Begin(draw3d.Quads)
	for _, p := range [][2]float32{{0, top}, {side, top}, {side, bottom}, {0, bottom}} {
		c.Vertex(distance, (32-p[0])*distance/32, (32-p[1])*distance/32)
	}
	c.End()
}

func TestImmediateDrawsAmongTheScene(t *testing.T) {
	amongWalls := func(prepare func(*studio)) func(*studio) {
		return func(s *studio) {
			s.wall(s.paint(stream.KindSolid, greyIndex), 32, leftHalf)
			prepare(s)
			c := s.context()
			c.UseGameCamera()
			c.Depth.Test = true
			c.Color(1, 0.5, 0, 1)
			sheet(c, 31.9, 0, 20)
			sheet(c, 32.1, 20, 40)
			s.frame.Overlay.Quads = []stream.Quad{{Rect: [4]float32{0, 0, side, 4}, Color: blue}}
			s.shoot()
			s.expect(16, 12, rgb{255, 127.5, 0})
			s.expect(16, 30, rgb{100, 100, 100})
			s.expect(48, 30, rgb{255, 127.5, 0})
			s.expect(16, 2, rgb{0, 0, 200})
		}
	}
	// paint draws a pixel for each of so many new textures, whose green is given.
	paint := func(s *studio, textures int, green uint8) {
		s.frame.HasScene, s.frame.Immediate = false, stream.Immediate{}
		c := s.context()
		c.Projection().Ortho(0, side, side, 0, -1, 1)
		for i := range textures {
			c.Units[0].Texture = specimen.Texture(&image.NRGBA{Pix: []uint8{0, green, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
			c.Draw(draw3d.Points, []draw3d.Vertex{{Position: draw3d.Vec3{float32(i) + 0.5, 0.5}, Color: draw3d.Color{1, 1, 1, 1}}})
		}
		s.shoot()
	}
	film(t, map[string]func(*studio){
		"walls hide it, and the overlay covers it": amongWalls(func(*studio) {}),
		"under water": amongWalls(func(s *studio) { s.frame.Scene.Warp = true }),
		"after weighted translucency": amongWalls(func(s *studio) {
			s.wall(s.paint(stream.KindWater, blueIndex), 16, image.Rect(0, 50, side, side))
			s.frame.Scene.LiquidAlpha[0], s.frame.Settings.OrderIndependent = 0.5, true
		}),
		"textures past the limit are declined once, and old ones make room": func(s *studio) {
			var declined []string
			s.renderer.Declined = func(what string) { declined = append(declined, what) }
			s.renderer.immediate.images.most = 3
			paint(s, 5, 100)
			s.expect(2, 0, rgb{0, 100, 0})
			s.expect(3, 0, rgb{})
			paint(s, 2, 200)
			s.expect(1, 0, rgb{0, 200, 0})
			if len(declined) != 1 || declined[0] != tooManyImages {
				s.Errorf("declined %q", declined)
			}
			for range 2 * sweepInterval {
				s.renderer.immediate.images.beginFrame(nil)
			}
			if kept := len(s.renderer.immediate.images.images); kept != 0 {
				s.Errorf("%d unused textures were kept", kept)
			}
		},
	})
}
