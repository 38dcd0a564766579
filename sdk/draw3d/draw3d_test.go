package draw3d

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The expected colours are worked out by hand from the OpenGL 2.1 specification.

const side = 9 // so that the middle pixel's centre is the origin

func square(c *Context, z float32) {
	c.Begin(Quads)
	for _, p := range [][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		c.UV(0, p[0], 1-p[1])
		c.Vertex(2*p[0]-1, 2*p[1]-1, z)
	}
	c.End()
}

func dot(c *Context) {
	c.Begin(Points)
	c.Vertex(0, 0, 0)
	c.End()
}

func texture(t *testing.T, width int, texels ...uint8) *Texture {
	texture, err := NewTexture(&image.NRGBA{Pix: texels, Stride: 4 * width, Rect: image.Rect(0, 0, width, len(texels)/4/width)})
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

func lit(c *Context, l Light) {
	l.Enabled, c.Lighting.Enabled, c.Lighting.Ambient = true, true, Color{}
	c.SetLight(7, l)
}

func TestTheMiddlePixelFollowsOpenGLsEquations(t *testing.T) {
	red := Color{1, 0, 0, 1}
	fog := func(mode FogMode) func(*Context) {
		return func(c *Context) {
			c.Fog = Fog{Mode: mode, Color: red, Density: 3, Start: 0.25, End: 1.25}
			square(c, -0.5)
		}
	}
	for name, test := range map[string]struct {
		draw func(*Context)
		want [3]float64
	}{
		"the default light and material": {func(c *Context) {
			l := c.Light(0)
			l.Enabled, c.Lighting.Enabled = true, true
			c.SetLight(0, l)
			dot(c)
		}, [3]float64{0.84, 0.84, 0.84}},
		"a light stays where it was set": {func(c *Context) {
			c.ModelView().Rotate(60, 0, 1, 0)
			lit(c, Light{Diffuse: red, Position: Vec3{0, 0, 5}})
			c.ModelView().Load(Identity())
			dot(c)
		}, [3]float64{0.8 * 0.5}},
		"attenuation": {func(c *Context) {
			lit(c, Light{Diffuse: red, Position: Vec3{0, 0, 2}, Positional: true, Attenuation: Vec3{1, 0.5, 0.5}})
			dot(c)
		}, [3]float64{0.8 / 4}},
		"within a spot": {func(c *Context) {
			lit(c, Light{Diffuse: red, Position: Vec3{0, 0, 2}, Positional: true, SpotDirection: Vec3{1, 0, -1}, SpotCutoff: 46, SpotExponent: 2})
			dot(c)
		}, [3]float64{0.8 * 0.5}},
		"outside a spot": {func(c *Context) {
			lit(c, Light{Diffuse: red, Position: Vec3{0, 0, 2}, Positional: true, SpotDirection: Vec3{1, 0, -1}, SpotCutoff: 44})
			c.Material.Emission = Color{0, 0.5}
			dot(c)
		}, [3]float64{0, 0.5}},
		"a highlight": {func(c *Context) { // the half-way vector is 30 degrees from the normal
			lit(c, Light{Specular: red, Position: Vec3{1.7320508, 0, 1}})
			c.Material.Specular, c.Material.Shininess = red, 4
			dot(c)
		}, [3]float64{0.75 * 0.75}},
		"normals shrink as things grow": {func(c *Context) {
			lit(c, Light{Diffuse: red, Position: Vec3{0, 0, 1}})
			c.Material.Follow = FollowDiffuse
			c.ModelView().Scale(1, 1, 4)
			dot(c)
		}, [3]float64{0.25}},
		"linear fog": {fog(FogLinear), [3]float64{1, 0.75, 0.75}},
		"exp fog":    {fog(FogExp), [3]float64{1, math.Exp(-1.5), math.Exp(-1.5)}},
		"exp2 fog":   {fog(FogExp2), [3]float64{1, math.Exp(-2.25), math.Exp(-2.25)}},
		"blending": {func(c *Context) {
			c.Clear(red)
			c.Blend = Blend{SourceAlpha, OneMinusSourceAlpha}
			c.Color(0, 1, 0, 0.25)
			square(c, 0)
		}, [3]float64{0.75, 0.25}},
		"nearer wins": {func(c *Context) {
			c.Depth.Test = true
			for _, z := range []float32{0.5, 0.2, 0.7} { // with no projection, +z is away
				c.Color(z, 0, 0, 1)
				square(c, z)
			}
		}, [3]float64{0.2}},
		"the back is culled": {func(c *Context) {
			c.Cull = CullBack
			square(c, 0)
			c.Color(1, 0, 0, 1)
			c.ModelView().Scale(-1, 1, 1)
			square(c, 0)
		}, [3]float64{1, 1, 1}},
		"flat takes the last vertex": {func(c *Context) {
			c.Flat = true
			c.DrawIndexed(Triangles, []Vertex{{}, {Position: Vec3{0, 1}, Color: red}, {Position: Vec3{1, -1}}, {Position: Vec3{-1, -1}}}, []uint32{3, 2, 1})
		}, [3]float64{1}},
		"a texture's first row is at v 0": {func(c *Context) {
			c.Units[0].Texture = texture(t, 1, 255, 0, 0, 255, 0, 0, 255, 255)
			c.TextureMatrix(0).Translate(0, -0.125, 0)
			square(c, 0)
		}, [3]float64{0.75, 0, 0.25}},
		"a distant texture is its mean": {func(c *Context) {
			c.Units[0].Texture = texture(t, 2, 255, 0, 0, 255, 0, 0, 255, 255)
			c.TextureMatrix(0).Scale(100, 1, 1)
			square(c, 0)
		}, [3]float64{0.5, 0, 0.5}},
	} {
		picture, err := Render(side, side, test.draw)
		got := picture.RGBAAt(side/2, side/2)
		for i, v := range []uint8{got.R, got.G, got.B} {
			if err != nil || math.Abs(float64(v)-255*test.want[i]) > 0.6 {
				t.Errorf("%s: got %v, %v; want %.3f of 255", name, got, err, test.want)
				break
			}
		}
	}
}

// Limits: draw3d.MaxMatrices, draw3d.MaxStates, draw3d.MaxWidth, stream.MaxVertices, stream.MaxIndices, stream.MaxDraws.
func TestAMistakeIsLatchedAndStopsDrawingUntilReset(t *testing.T) {
	times := func(n int, do func()) {
		for range n {
			do()
		}
	}
	nan := float32(math.NaN())
	for _, test := range []struct {
		kind    error
		words   string
		mistake func(*Context)
	}{
		{ErrOverflow, "model-view", func(c *Context) { times(32, c.ModelView().Push); times(31, c.ModelView().Pop) }},
		{ErrOverflow, "projection", func(c *Context) { times(32, c.Projection().Push) }},
		{ErrOverflow, "second texture", func(c *Context) { times(32, c.TextureMatrix(1).Push) }},
		{ErrOverflow, "16 states", func(c *Context) { times(17, c.PushState) }},
		{ErrUnderflow, "first texture", func(c *Context) { c.TextureMatrix(0).Pop(); c.PopState() }},
		{ErrUnderflow, "PopState", (*Context).PopState},
		{ErrOrder, "End without", (*Context).End},
		{ErrOrder, "Begin without", func(c *Context) { c.Begin(Lines) }},
		{ErrOrder, "Vertex without", func(c *Context) { c.Vertex(0, 0, 0) }},
		{ErrValue, "index 2, of 2", func(c *Context) { c.DrawIndexed(Lines, make([]Vertex, 2), []uint32{0, 2}) }},
		{ErrValue, "primitive 9", func(c *Context) { c.Draw(9, nil) }},
		{ErrValue, "light 8", func(c *Context) { c.SetLight(8, Light{}) }},
		{ErrValue, "SpotCutoff 91", func(c *Context) { c.SetLight(0, Light{SpotCutoff: 91}) }},
		{ErrValue, "unit -1", func(c *Context) { c.UV(-1, 0, 0) }},
		{ErrValue, "frustum", func(c *Context) { c.Projection().Perspective(60, 1, 0, 10) }},
		{ErrValue, "field of view", func(c *Context) { c.Projection().Perspective(180, 1, 1, 10) }},
		{ErrValue, "Ortho", func(c *Context) { c.Projection().Ortho(0, 1, 1, 1, 0, 1) }},
		{ErrValue, "LineWidth", func(c *Context) { c.LineWidth = nan }},
		{ErrValue, "LineWidth", func(c *Context) { c.LineWidth = 64.5 }},
		{ErrValue, "Blend", func(c *Context) { c.Blend.Destination = 8 }},
		{ErrValue, "Fog.Start", func(c *Context) { c.Fog = Fog{Mode: FogLinear} }},
		{ErrValue, "Units[1]", func(c *Context) { c.Units[1].Texture = new(Texture) }},
		{ErrValue, "Viewport", func(c *Context) { c.Viewport.Max.X = 1 << 30 }},
		{ErrTooMuch, "the most is 1048576", func(c *Context) { c.Draw(Points, make([]Vertex, 1<<20+1)) }},
		{ErrTooMuch, "2097152 triangles", func(c *Context) {
			c.DrawIndexed(Triangles, []Vertex{{}, {Position: Vec3{1}}, {Position: Vec3{0, 1}}}, slices.Repeat([]uint32{0, 1, 2}, 1<<21+1))
		}},
		{ErrTooMuch, "changes of state", func(c *Context) {
			times(stream.MaxDraws, func() { c.Fog.Color[0] = 1 - c.Fog.Color[0]; dot(c) })
		}},
	} {
		picture, err := Render(side, side, func(c *Context) {
			test.mistake(c)
			square(c, 0)
			if err := c.Err(); !errors.Is(err, test.kind) || !strings.Contains(err.Error(), test.words) {
				t.Errorf("got %v, want %v and %q", err, test.kind, test.words)
			}
			c.Reset()
			dot(c)
		})
		if picture.RGBAAt(1, 1).R != 0 || picture.RGBAAt(side/2, side/2).R != 255 || err != nil && !errors.Is(test.kind, ErrTooMuch) {
			t.Errorf("%s: it drew after the mistake, or not after Reset (%v)", test.words, err)
		}
	}
}

func TestStacksGiveBackAllThatFits(t *testing.T) {
	_, err := Render(1, 1, func(c *Context) {
		for i := range 16 {
			c.LineWidth = float32(i + 1)
			c.Color(float32(i), 0, 0, 0)
			c.SetLight(2, Light{SpotCutoff: float32(i)})
			c.PushState()
		}
		for range 31 {
			c.ModelView().Push()
			c.ModelView().Translate(1, 0, 0)
		}
		for i := 15; i >= 0; i-- {
			c.PopState()
			c.ModelView().Pop()
			got := [5]float32{c.LineWidth - 1, c.Current().Color[0], c.Light(2).SpotCutoff, float32(c.ModelView().Top()[3][0] - 15), float32(c.ModelView().Len() - 16)}
			if n := float32(i); got != [5]float32{n, n, n, n, n} {
				t.Errorf("got %v, want all %d", got, i)
			}
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestLookAtAlwaysGivesACamera(t *testing.T) {
	for _, test := range []struct {
		eye, centre, up Vec3
		want            Matrix
	}{
		{Vec3{1, 2, 3}, Vec3{1, 2, 3}, Vec3{0, 1, 0}, Matrix{{0: 1}, {1: 1}, {2: 1}, {-1, -2, -3, 1}}},
		{Vec3{0, 0, 5}, Vec3{}, Vec3{0, 0, 1}, Matrix{{0: 1}, {1: 1}, {2: 1}, {0, 0, -5, 1}}},
		{Vec3{0, -5, 0}, Vec3{}, Vec3{}, Matrix{{0: 1}, {2: -1}, {1: 1}, {0, 0, -5, 1}}},
	} {
		c := new(Context)
		c.Reset()
		if c.ModelView().LookAt(test.eye, test.centre, test.up); c.ModelView().Top() != test.want {
			t.Errorf("%v gave %v", test, c.ModelView().Top())
		}
	}
}

func connected() (*Context, *stream.Frame) {
	c, f := new(Context), &stream.Frame{Width: side, Height: side}
	stream.Connect(c, f)
	c.Reset()
	return c, f
}

func TestWildVerticesBecomeOnlyTrianglesThatARendererCanTrust(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	values := []float32{0, 0, 1, -1, -1, 0.3, -0.5, -2, 1e-30, 3e38, -3e38, float32(math.Inf(1)), float32(math.NaN())}
	pick := func() float32 { return values[random.IntN(len(values))] }
	c, f := connected()
	for range 5000 {
		if c.Reset(); random.IntN(2) == 0 {
			c.Projection().Frustum(-1, 1, -1, 1, 0.5, 3e38)
		}
		c.ModelView().Scale(pick(), 1, pick())
		c.Lighting.Enabled = random.IntN(2) == 0
		c.SetLight(0, Light{Enabled: true, Diffuse: Color{pick()}, Position: Vec3{pick(), 0, 1}})
		c.Begin(Primitive(random.IntN(9)))
		for range random.IntN(7) {
			c.Color(pick(), 0, 0, pick())
			c.Vertex(pick(), pick(), pick())
		}
		c.End()
	}
	for _, i := range f.Immediate.Indices {
		v := f.Immediate.Vertices[i]
		if sound := min(v.X, v.Y) >= -0.5 && max(v.X, v.Y) <= side+0.5 && min(v.Depth, v.Color[0]) >= 0 && max(v.Depth, v.Color[0]) <= 1 &&
			v.W > 0 && v.W*2*MaxPictureSize <= math.MaxFloat32; !sound {
			t.Fatalf("recorded %+v", v)
		}
	}
	if len(f.Immediate.Indices) < 1000 {
		t.Errorf("only %d indices were recorded", len(f.Immediate.Indices))
	}
}

func TestLikeDrawsShareADescriptorAndASteadyFrameAllocatesNothing(t *testing.T) {
	c, f := connected()
	allocations := testing.AllocsPerRun(5, func() {
		f.Reset()
		f.Width, f.Height = side, side
		c.Reset()
		lit(c, Light{})
		c.PushState()
		for range 10 {
			c.ModelView().Rotate(10, 0, 0, 1)
			square(c, 0)
		}
		c.PopState()
		c.ClearDepth()
	})
	if allocations != 0 || len(f.Immediate.Draws) != 2 {
		t.Errorf("%v allocations and %d descriptors", allocations, len(f.Immediate.Draws))
	}
}

// Limits: draw3d.MaxPictureSize.
func TestRenderRefusesAPictureOfNoSizeOrTooMuch(t *testing.T) {
	for width, want := range map[int]error{0: ErrValue, MaxPictureSize: nil, MaxPictureSize + 1: ErrValue} {
		if _, err := Render(width, 1, dot); !errors.Is(err, want) {
			t.Errorf("%d wide: %v", width, err)
		}
	}
}

// Limits: draw3d.MaxTextureSize.
func TestTexturesTakeAnyImageOfAFairSize(t *testing.T) {
	premultiplied := image.NewRGBA(image.Rect(5, 5, 8, 6))
	premultiplied.SetRGBA(7, 5, color.RGBA{51, 0, 0, 51})
	if got, err := NewTexture(premultiplied); err != nil || got.image.Levels[0].Texels[2] != 0x330000ff || len(got.image.Levels) != 2 {
		t.Errorf("got %x, %v", got, err)
	}
	for _, bad := range []image.Image{image.Rectangle{}, image.Rect(0, 0, MaxTextureSize+1, 1), image.White} {
		if _, err := NewTexture(bad); !errors.Is(err, ErrValue) {
			t.Errorf("%v: got %v", bad.Bounds(), err)
		}
	}
}
