package gpu

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

func newRenderer(t *testing.T, dev *gpudev.Device) *Renderer {
	r, err := New(dev, dev.NewOffscreen(gt.TextureFormatBGRA8Unorm))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// The scenes share one renderer, since compiling shaders is most of their time.
//
// Limits, on a GPU: gpu.maxTextureSize, gpu.maxJobs, in "bad handles and sizes harm nothing".
func TestStudio(t *testing.T) {
	r := newRenderer(t, gputest.Open(t))
	studio.Film(t, r, studio.Takes())
	studio.Film(t, r, map[string]func(*studio.Studio){
		"dynamic light fades along the wall":       dynamicLight,
		"clusters lose no light":                   clustersLoseNoLight,
		"a thousand textures need only four draws": manyTextures,
		"draws do not grow with the map":           drawsDoNotGrow,
		"what does not fit the device is left out": smallDevice,
		"samples keep to their own lightmap":       multisampling,
		"hundreds of meshes are one draw":          manyMeshes,
		"bad handles and sizes harm nothing":       badInput,
		"targets are dumped and water is told":     debugging,
		"passes and draws are few":                 fewPasses,
	})
}

func dynamicLight(s *studio.Studio) {
	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex))
	s.Frame.Scene.Lights = []stream.Light{{Origin: geom.Vec3{12, 21.5, 21.5}, Radius: 84, MinLight: 16, Color: geom.Vec3{1, 2, 8}}}
	s.Shoot()
	// 64 units of radius reach the wall, over pixel 10,10. Light is capped at double.
	s.Expect(10, 10, studio.RGB{50, 100, 200})
	s.Expect(42, 10, studio.RGB{25, 50, 200})
	s.Expect(50, 10, studio.RGB{9.4, 18.8, 75}) // 24 left, half way through the last 16 above the minimum
	s.Expect(60, 10, studio.RGB{})
}

func clustersLoseNoLight(s *studio.Studio) {
	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex))
	for i := range stream.MaxLights {
		origin := geom.Vec3{31 - float32(i%3), float32(i%8*9 - 33), float32(i/8*9 - 30)}
		s.Frame.Scene.Lights = append(s.Frame.Scene.Lights, stream.Light{Origin: origin, Radius: 10, MinLight: -16, Color: geom.Vec3{12, 0, 0}})
	}
	s.Shoot()
	for i := 0; i < studio.Side*studio.Side && !s.Failed(); i++ {
		x, y, sum := i%studio.Side, i/studio.Side, 0.0
		for _, l := range s.Frame.Scene.Lights {
			along := math.Hypot(31.5-float64(x)-float64(l.Origin[1]), 31.5-float64(y)-float64(l.Origin[2]))
			sum += 12 * max(10-float64(32-l.Origin[0])-along, 0) / 256
		}
		s.Expect(x, y, studio.RGB{200 * min(sum, 1)})
	}
}

func manyTextures(s *studio.Studio) {
	const count = 1024
	for i := range count {
		id := s.Registry.AddTexture(&stream.Texture{Width: 1, Height: 1, RGBA: []byte{byte(i), byte(i >> 8 * 60), 0, 255}})
		s.World.Materials = append(s.World.Materials, stream.Material{Texture: id, Width: 1, Height: 1})
		if i >= count/2 {
			s.Brush()
		}
		s.Wall(int32(i), 32, image.Rect(0, 0, 2, 2).Add(image.Pt(i%32*2, i/32*2)))
	}
	s.Shoot()
	for i := range count {
		s.Expect(i%32*2, i/32*2, studio.RGB{float64(i % 256), float64(i / 256 * 60)})
	}
	if s.Traced("draw world") != count/maxLayers || s.Traced("pass") != 2 {
		s.Errorf("the frame was %q", s.Trace)
	}
}

func manyMeshes(s *studio.Studio) {
	for i := range 256 {
		m := s.Card(s.Registry.AddTexture(&stream.Texture{Usage: stream.UsageSkin, Width: 1, Height: 1, RGBA: []byte{byte(i), 0, 0, 255}}))
		m.Axes[1][1], m.Axes[2][2], m.Origin = 1.0/8, 1.0/16, geom.Vec3{0, float32(28 - i%16*4), float32(30 - i/16*4)}
		s.Frame.Scene.Models = append(s.Frame.Scene.Models, m)
	}
	s.Shoot()
	for i := range 256 {
		s.Expect(i%16*4+1, i/16*4+1, studio.RGB{float64(i)})
	}
	if s.Traced("draw model") != 1 {
		s.Errorf("the frame was %q", s.Trace)
	}
}

func badInput(s *studio.Studio) {
	var declined []string
	s.Renderer.(*Renderer).Declined = func(what string) { declined = append(declined, what) }
	nan := float32(math.NaN())
	m := s.Card(s.Texture(stream.UsageSkin, maxTextureSize+1, 1, studio.Plain(studio.RedIndex)))
	m.Poses = [2]int32{-5, 99}
	scene := &s.Frame.Scene
	scene.Models = []stream.Model{m, {Mesh: 99, Alpha: 1}, {Mesh: m.Mesh, Skin: 99, Transform: stream.Place(geom.Vec3{nan}, geom.Vec3{}, 1)}}
	scene.Brushes = []stream.Brush{{World: 9}, {World: scene.World, Model: 9}}
	scene.Lights = []stream.Light{{Origin: geom.Vec3{nan}, Radius: nan}}
	s.Shoot()
	s.Shoot()
	if s.Expect(10, 10, studio.RGB{255, 255, 255}); len(declined) != 1 || !strings.Contains(declined[0], "test, which is 8193x1") {
		s.Errorf("declined %q", declined)
	}

	m.Origin[0] = -100
	scene.Models = slices.Repeat([]stream.Model{m}, maxJobs+1)
	if s.Shoot(); len(declined) != 2 || !strings.Contains(declined[1], "too many") {
		s.Errorf("declined %q", declined)
	}
}

func debugging(s *studio.Studio) {
	s.Wall(s.Paint(stream.KindSlime, studio.GreenIndex), 16, studio.LeftHalf)
	s.Wall(s.Paint(stream.KindSolid, studio.RedIndex), 30, studio.RightHalf)
	s.Frame.Scene.LiquidAlpha[1], s.Frame.Scene.Warp, s.Frame.Settings.OrderIndependent, s.Frame.Settings.Gamma = 0.4, true, true, 0.9
	var water []string
	targets := map[string]*image.RGBA{}
	s.Frame.TraceWater = func(line string) { water = append(water, line) }
	s.Frame.CaptureTargets = func(name string, picture image.Image) { targets[name] = picture.(*image.RGBA) }
	s.Shoot()
	if want := []string{"test: 1 faces of instance 0, alpha 0.40, weighted"}; !slices.Equal(water, want) {
		s.Errorf("the water was %q", water)
	}
	// The wall's depth is 0.132, so the 12 sheets from 1 down to 2^-2.75 are in front of it.
	for name, want := range map[string][2]studio.RGB{
		"depth": {{}, {191, 191, 191}}, "scene": {{6, 92, 18}, {200}}, "composed": {{6, 92, 18}, {200}},
		"translucent-sum": {{0, 200, 0}, {}}, "translucent-clearness": {{153}, {255}},
	} {
		if s.Picture = targets[name]; s.Picture == nil {
			s.Fatalf("no %s among %q", name, slices.Collect(maps.Keys(targets)))
		}
		s.Expect(10, 10, want[0])
		s.Expect(50, 10, want[1])
	}
}

func fewPasses(s *studio.Studio) {
	s.Frame.Settings.OrderIndependent, s.Frame.Scene.LiquidAlpha[0] = true, 0.25
	s.Wall(s.Paint(stream.KindWater, studio.GreyIndex), 32, studio.Everything)
	for yaw, want := range map[float32]int{0: 1, 180: 0} {
		s.Frame.Scene.Camera.Angles[geom.Yaw] = yaw
		if s.Shoot(); s.Traced("pass translucent") != want {
			s.Errorf("facing %g, the frame was %q", yaw, s.Trace)
		}
	}
	tile := s.Texture(stream.UsageOverlay, 1, 1, studio.Plain(studio.RedIndex))
	s.Frame.HasScene = false
	s.Overlay(stream.Quad{}, stream.Quad{Texture: tile})
	if s.Shoot(); s.Traced("draw") != 1 {
		s.Errorf("the overlay was %q", s.Trace)
	}
}
