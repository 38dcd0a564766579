package soft

import (
	"bytes"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

type rgb = studio.RGB

func open(t *testing.T, o Options) *Renderer {
	r := New(o)
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// plant puts the level's faces, which must be in order of distance, on a tree. Without one they are only tested by depth.
func plant(s *studio.Studio) {
	f := s.World.BSP
	for i := range f.Models[0].NumFaces {
		f.Nodes = append(f.Nodes, bsp.Node{Plane: f.Faces[i].Plane, Children: [2]int32{i + 1, -1}, FirstFace: uint32(i), NumFaces: 1})
	}
	f.Nodes[len(f.Nodes)-1].Children[0] = -1
	s.Frame.Settings.Filter = stream.Filter{Mipmaps: true, LinearMips: true}
}

func traced(s *studio.Studio, words ...string) {
	s.Helper()
	for _, word := range words {
		if !strings.Contains(s.Trace[0], word) {
			s.Errorf("no %q in %q", word, s.Trace)
		}
	}
}

func TestStudio(t *testing.T) {
	for _, portable := range []bool{false, true} {
		r := open(t, Options{Workers: 1, Portable: portable})
		studio.Film(t, r, studio.Takes())
		studio.Film(t, r, map[string]func(*studio.Studio){
			"a wall's pixel is shaded once":       noOverdraw,
			"light is kept until it changes":      cachedLight,
			"the cache's ring gives nothing back": cacheRing,
			"dynamic light comes and goes":        dynamicLight,
		})
	}
}

// The studio's picture is four bands of 16 rows, and each row is a run.
func noOverdraw(s *studio.Studio) {
	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex), studio.Even(51, 102, 153))
	s.Wall(s.Paint(stream.KindSolid, studio.RedIndex), 64, studio.Everything)
	plant(s)
	s.Shoot()
	s.Expect(40, 40, rgb{40, 80, 120})
	traced(s, " 4 forks", " 4 faces", " 64 runs", " 0 other")
}

func cachedLight(s *studio.Studio) {
	ramp := func(x, y int) [3]byte { return [3]byte{byte(60 * x), byte(60 * y)} }
	s.LitWall(s.Material(stream.KindSolid, 48, 16, studio.Halves(48, studio.GreyIndex, studio.GlowIndex)), ramp, studio.Even(0, 0, 51))
	plant(s)
	for _, step := range []struct {
		style float32
		lit   string
	}{{1, " 4096 texels"}, {1, " 0 texels"}, {2, " 4096 texels"}} {
		s.Frame.Scene.Styles[1] = step.style
		s.Shoot()
		traced(s, step.lit)
		s.Expect(55, 23, rgb{200 * 60 * (55.5 / 16) / 255, 200 * 60 * (23.5 / 16) / 255, 40 * float64(step.style)})
		s.Expect(30, 9, rgb{240, 120, 0})
	}
}

func cacheRing(s *studio.Studio) {
	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex), studio.Even(51, 102, 153))
	plant(s)
	s.Shoot()
	// Other faces use up the ring, a part in each frame, and at last leave this one no room.
	c := &s.Renderer.(*Renderer).cache
	for _, parts := range []int{3, 3, 3, 3, 3, 3, 3, 2} {
		c.beginFrame(&s.Frame)
		if at, ok := c.allocate(len(c.texels) / parts / 2); ok {
			clear(c.texels[at%uint64(len(c.texels)):][:len(c.texels)/parts/2])
		}
		s.Shoot()
		s.Expect(40, 40, rgb{40, 80, 120})
	}
	if _, ok := c.allocate(len(c.texels)/2 + 1); ok {
		s.Error("a frame was given room that it may be reading")
	}
}

func dynamicLight(s *studio.Studio) {
	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex), studio.Even(0, 0, 0))
	plant(s)
	// 180 units of radius reach the wall, 100 to the left of the picture.
	s.Frame.Scene.Lights = []stream.Light{{Origin: geom.Vec3{12, 132, 0}, Radius: 200, Color: geom.Vec3{1, 2, 16}}}
	s.Shoot()
	for _, x := range []int{4, 40} {
		left := (180 - math.Hypot(100.5+float64(x), 0.5)) / 256
		s.Expect(x, 32, rgb{200 * left, 400 * left, 200})
	}
	s.Frame.Scene.Lights = nil
	s.Shoot()
	s.Expect(4, 32, rgb{})
}

// crowd is a scene with some of everything, seen at a slant.
func crowd(t *testing.T, r *Renderer) *studio.Studio {
	s, random := studio.New(t, r), rand.New(rand.NewPCG(1, 2))
	noise := func(int, int) byte {
		return []byte{studio.GreyIndex, studio.RedIndex, studio.GlowIndex, stream.Transparent}[random.IntN(4)]
	}
	s.Wall(s.Material(stream.KindWater, 64, 64, noise), 12, image.Rect(0, 40, 40, 64))
	s.Wall(s.Material(stream.KindCutout, 16, 16, noise), 20, image.Rect(40, 0, 64, 30))
	s.LitWall(s.Material(stream.KindSolid, 32, 32, noise), func(x, y int) [3]byte { return [3]byte{byte(50 * x), byte(50 * y), 99} })
	s.Wall(s.Material(stream.KindSky, 32, 16, noise), 90, image.Rect(-200, -200, 200, 200))
	plant(s)
	s.Brush().Alpha = 0.5
	s.Wall(0, 16, studio.RightHalf)
	f, scene, skin := &s.Frame, &s.Frame.Scene, s.Texture(stream.UsageSkin, 9, 7, noise)
	f.Width, f.Height, scene.Viewport = 157, 131, image.Rect(3, 2, 150, 125)
	scene.Camera.Origin, scene.Camera.Angles = geom.Vec3{-25, -20, 5}, geom.Vec3{9, 25, 14}
	scene.Models, scene.Particles = []stream.Model{s.Card(skin)}, []stream.Particle{{Origin: geom.Vec3{-15, -16, 4}, Color: stream.Color{9, 99, 9, 255}}}
	scene.Models[0].Origin[0], scene.LiquidAlpha[0], scene.Blend, scene.Fog = -9, 0.5, [4]float32{1, 0, 0, 0.1}, stream.Fog{Density: 0.3}
	scene.Sprites = []stream.Sprite{{Corner: geom.Vec3{5, 0, 9}, Across: geom.Vec3{0, -9, 0}, Down: geom.Vec3{0, 0, -9}, Texture: skin}}
	scene.Decals = []stream.Decal{{Corners: [3]geom.Vec3{{32, 0, 0}, {32, -20, 0}, {32, 0, -20}}, Darkness: 0.5}}
	scene.Lights = []stream.Light{{Origin: geom.Vec3{20}, Radius: 100, Color: geom.Vec3{1, 1, 1}}}
	s.Overlay(stream.Quad{
		Center: [2]float32{22, 30}, Size: [2]float32{35, 41}, UV: [4]float32{0, 0, 2, 2}, Color: stream.Color{99, 255, 255, 200}, Texture: s.Texture(stream.UsageOverlay, 9, 7, noise),
	})
	f.Settings.OrderIndependent, f.Settings.Gamma = true, 0.8
	return s
}

func TestThePictureIsTheSameOnAnyProcessorAndAnyNumberOfThem(t *testing.T) {
	for variant := range 4 {
		var want []byte
		for _, o := range []Options{{Workers: 1}, {Workers: 1, Portable: true}, {Workers: 5}} {
			s := crowd(t, open(t, o))
			s.Frame.Scene.Warp, s.Frame.Settings.Filter.Linear = variant&1 != 0, variant&2 != 0
			if s.Shoot(); want == nil {
				want = s.Picture.Pix
			} else if !bytes.Equal(s.Picture.Pix, want) {
				t.Errorf("variant %d differs with %+v", variant, o)
			}
		}
	}
}

// Neighbours that left a gap would show the background, and any that overlapped would be darker.
func TestTrianglesThatShareEdgesCoverEachPixelOnce(t *testing.T) {
	s, random := studio.New(t, open(t, Options{Workers: 2})), rand.New(rand.NewPCG(3, 4))
	s.Frame.Settings.ClearColor = stream.Color{200, 200, 200}
	for range 30 {
		hub, first := geom.Vec3{30 + 9*random.Float32(), 20 * random.Float32(), 20 * random.Float32()}, 7*random.Float64()
		rim := func(i int) geom.Vec3 { // some of it is behind the eye
			sin, cos := math.Sincos(first + float64(i%9)*2*math.Pi/9)
			return hub.Add(geom.Vec3{float32(60 * cos), float32(500 * cos), float32(500 * sin)})
		}
		s.Frame.Scene.Decals = nil
		for i := range 9 {
			s.Frame.Scene.Decals = append(s.Frame.Scene.Decals, stream.Decal{Corners: [3]geom.Vec3{hub, rim(i), rim(i + 1)}, Darkness: 0.5})
		}
		s.Shoot()
		for i := 0; i < studio.Side*studio.Side && !t.Failed(); i++ {
			s.Expect(i%studio.Side, i/studio.Side, rgb{100, 100, 100})
		}
	}
}

type screenFunc func(*image.RGBA) error

func (f screenFunc) Present(picture *image.RGBA) error { return f(picture) }

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r := open(t, Options{Workers: 1, Screen: screenFunc(func(*image.RGBA) error { return nil })})
	s := crowd(t, r)
	s.Shoot()
	s.Frame.Capture, s.Frame.TracePasses = nil, nil
	// AllocsPerRun rounds down, so one run holds all the frames.
	if allocs := testing.AllocsPerRun(1, func() {
		for i := range 20 {
			s.Frame.Scene.VisibleKey, s.Frame.Scene.Warp = uint64(i), i%2 == 0
			if err := r.Draw(&s.Frame); err != nil {
				t.Fatal(err)
			}
		}
	}); allocs > 0 {
		t.Errorf("%g allocations in 20 frames", allocs)
	}
}

func TestFramesReachTheScreenInOrderAndItsErrorComesBack(t *testing.T) {
	var shown []byte
	broken := errors.New("no window")
	r := open(t, Options{Screen: screenFunc(func(picture *image.RGBA) error {
		if shown = append(shown, picture.Pix[0]); len(shown) == 3 {
			return broken
		}
		return nil
	})})
	s := studio.New(t, r)
	for s.Frame.Settings.ClearColor[0] = range byte(3) {
		s.Shoot()
	}
	if err := r.Finish(); !errors.Is(err, broken) || !bytes.Equal(shown, []byte{0, 1, 2}) {
		t.Errorf("shown %v, and then %v", shown, err)
	}
}

// Limits: soft.maxTextureSize.
func TestBadInputHarmsNothingAndLimitsAreNamedOnce(t *testing.T) {
	var declined []string
	s := crowd(t, open(t, Options{Workers: 2, Declined: func(what string) { declined = append(declined, what) }}))
	scene := &s.Frame.Scene
	m := s.Card(s.Texture(stream.UsageSkin, maxTextureSize+1, 1, studio.Plain(studio.RedIndex)))
	m.Poses, s.Frame.Settings.Filter.Anisotropy = [2]int32{-5, 99}, 8
	scene.Models = append(scene.Models, m, stream.Model{Mesh: 99, Alpha: 1})
	scene.Brushes = append(scene.Brushes, stream.Brush{World: 9}, stream.Brush{World: scene.World, Model: 9})
	for _, number := range []*float32{
		&scene.Camera.Origin[0], &scene.Camera.Angles[1], &scene.Camera.FovX, &scene.Camera.Near, &scene.Fog.Density, &scene.Styles[0],
		&scene.Lights[0].Radius, &scene.Lights[0].Origin[1], &scene.Models[0].Blend, &scene.Models[0].Axes[1][1], &scene.Models[0].Alpha,
		&scene.Brushes[0].Axes[0][0], &scene.Sprites[0].Down[2], &scene.Particles[0].Origin[1], &scene.Decals[0].Corners[1][2],
		&scene.LiquidAlpha[0], &scene.Blend[3], &s.Frame.Overlay.Quads[0].Size[1], &s.Frame.Overlay.Quads[0].UV[2], &s.Frame.Settings.Gamma,
	} {
		good := *number
		for _, *number = range []float32{0, -1, 1e30, -1e30, float32(math.Inf(1)), float32(math.NaN()), good} {
			s.Shoot()
		}
	}
	if want := []string{"texture test, which is over 8192 texels a side"}; !slices.Equal(declined, want) {
		t.Errorf("declined %q", declined)
	}
}
