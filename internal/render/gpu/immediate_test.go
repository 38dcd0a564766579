package gpu

import (
	"image"
	"testing"

	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/specimen"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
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

func contextOf(s *studio.Studio) *draw3d.Context {
	c := new(draw3d.Context)
	stream.Connect(c, &s.Frame)
	c.Reset()
	return c
}

// band covers rows of the picture, so far east.
func band(c *draw3d.Context, distance, top, bottom float32) {
	c.Begin(draw3d.Quads)
	for _, p := range [][2]float32{{0, top}, {studio.Side, top}, {studio.Side, bottom}, {0, bottom}} {
		c.Vertex(distance, (32-p[0])*distance/32, (32-p[1])*distance/32)
	}
	c.End()
}

func TestImmediateDrawsAmongTheScene(t *testing.T) {
	amongWalls := func(prepare func(*studio.Studio)) func(*studio.Studio) {
		return func(s *studio.Studio) {
			s.Wall(s.Paint(stream.KindSolid, studio.GreyIndex), 32, studio.LeftHalf)
			prepare(s)
			c := contextOf(s)
			c.UseGameCamera()
			c.Depth.Test = true
			c.Color(1, 0.5, 0, 1)
			band(c, 31.9, 0, 20)
			band(c, 32.1, 20, 40)
			s.Overlay(studio.Patch(0, 0, studio.Side, 4, stream.Color{0, 0, 200, 255}))
			s.Shoot()
			s.Expect(16, 12, studio.RGB{255, 127.5, 0})
			s.Expect(16, 30, studio.RGB{100, 100, 100})
			s.Expect(48, 30, studio.RGB{255, 127.5, 0})
			s.Expect(16, 2, studio.RGB{0, 0, 200})
		}
	}
	// paint draws a pixel for each of so many new textures, whose green is given.
	paint := func(s *studio.Studio, textures int, green uint8) {
		s.Frame.HasScene, s.Frame.Immediate = false, stream.Immediate{}
		c := contextOf(s)
		c.Projection().Ortho(0, studio.Side, studio.Side, 0, -1, 1)
		for i := range textures {
			c.Units[0].Texture = specimen.Texture(&image.NRGBA{Pix: []uint8{0, green, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
			c.Draw(draw3d.Points, []draw3d.Vertex{{Position: draw3d.Vec3{float32(i) + 0.5, 0.5}, Color: draw3d.Color{1, 1, 1, 1}}})
		}
		s.Shoot()
	}
	studio.Film(t, newRenderer(t, gputest.Open(t)), map[string]func(*studio.Studio){
		"walls hide it, and the overlay covers it": amongWalls(func(*studio.Studio) {}),
		"under water": amongWalls(func(s *studio.Studio) { s.Frame.Scene.Warp = true }),
		"after weighted translucency": amongWalls(func(s *studio.Studio) {
			s.Wall(s.Paint(stream.KindWater, studio.BlueIndex), 16, image.Rect(0, 50, studio.Side, studio.Side))
			s.Frame.Scene.LiquidAlpha[0], s.Frame.Settings.OrderIndependent = 0.5, true
		}),
		"textures past the limit are declined once, and old ones make room": func(s *studio.Studio) {
			var declined []string
			s.Renderer.(*Renderer).Declined = func(what string) { declined = append(declined, what) }
			s.Renderer.(*Renderer).immediate.images.most = 3
			paint(s, 5, 100)
			s.Expect(2, 0, studio.RGB{0, 100, 0})
			s.Expect(3, 0, studio.RGB{})
			paint(s, 2, 200)
			s.Expect(1, 0, studio.RGB{0, 200, 0})
			if len(declined) != 1 || declined[0] != tooManyImages {
				s.Errorf("declined %q", declined)
			}
			for range 2 * sweepInterval {
				s.Renderer.(*Renderer).immediate.images.beginFrame(nil)
			}
			if kept := len(s.Renderer.(*Renderer).immediate.images.images); kept != 0 {
				s.Errorf("%d unused textures were kept", kept)
			}
		},
	})
}
