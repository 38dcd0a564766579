package material_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/material/materialtest"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

type (
	scene = materialtest.Scene
	rgb   = studio.RGB
)

// The scenes share one renderer, since compiling its shaders is most of their time.
//
// Limits, on a GPU: gpu.MaxAuthoredDraws, in "a frame has at most 8192 authored draws".
func TestScenes(t *testing.T) {
	r := materialtest.NewRenderer(t)
	for _, takes := range []map[string]func(*scene){stageTakes(), reloadTakes(), effectTakes()} {
		for name, take := range takes {
			t.Run(name, func(t *testing.T) { take(materialtest.New(t, r)) })
		}
	}
}

func stageTakes() map[string]func(*scene) {
	return map[string]func(*scene){
		"blends, colours, conditions and the alpha test": blends,
		"textures scroll":                         transforms,
		"the lightmap has its styles mixed":       lightmap,
		"the scene so far is upright":             currentRender,
		"every input reaches a program":           inputs,
		"cube maps face the right ways":           cubeMaps,
		"skins and sprites wear materials":        skinsAndSprites,
		"stages have exactly the base's depth":    exactDepth,
		"holes stay holes":                        holes,
		"fog and the view blend cover stages":     fogAndTint,
		"lighting stages add up":                  lightingStages,
		"a projector lights plain walls":          projector,
		"materials go before or after the glass":  sorting,
		"a plain frame has no more passes for it": freeWhenUnseen,
	}
}

func filled(c color.Color, side int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		m.Set(i%side, i/side, c)
	}
	return m
}

// shoot draws the scene, and fails if anything is skipped.
func shoot(s *scene) {
	s.Helper()
	s.Shoot()
	if said := s.Said(); strings.Contains(strings.ToLower(said), "warning") {
		s.Fatal(said)
	}
}

// fragment is an ARB program that has only that half.
func fragment(body string) string { return "!!ARBfp1.0\nTEMP t, u;\n" + body + "\nEND\n" }

func blends(s *scene) {
	s.Quad()
	s.Frame.Scene.Time = 2
	for stages, want := range map[string]rgb{
		"{ map _white color 0.2, 0.4, 0.6 }":                                 {51, 102, 153},
		"{ blend add map _white rgb time / 10 }":                             {151, 151, 151},
		"{ blend filter map _white color 1, 0.5, 0 }":                        {100, 50, 0},
		"{ blend blend map _white alpha 0.25 }":                              {138.75, 138.75, 138.75},
		"{ blend gl_dst_color, gl_src_color map _white rgb 0.75 maskGreen }": {150, 100, 150},
		"{ if time > 2 map _black } { if time == 2 blend add map _texture }": {200, 200, 200},
		"{ map _black alpha 0.5 alphaTest 0.5 }":                             {100, 100, 100},
		"{ map _black alpha 0.5 alphaTest 0.49 }":                            {0, 0, 0},
		"{ blend filter map _white rgb 2 }":                                  {100, 100, 100},
		"{ blend filter map _white rgb 2 overbright }":                       {200, 200, 200},
		"translucent { blend add map _texture }":                             {110, 120, 130},
		"backSided { map _black }":                                           {100, 100, 100},

		"{ maskColor map _white alpha 0.2 } { blend gl_dst_alpha, gl_one map _white }": {151, 151, 151},
	} {
		s.Declare("textures/quad { " + stages + " }")
		shoot(s)
		if s.Expect(20, 40, want); s.Failed() {
			s.Fatal(stages)
		}
	}
}

func transforms(s *scene) {
	s.Wall(s.Name(s.Material(stream.KindSolid, 16, 16, studio.Halves(16, studio.RedIndex, studio.GreenIndex)), "Stripes"), 32, studio.Everything)
	s.Declare("textures/stripes { { map _texture scroll time, 0 } }")
	s.Frame.Scene.Time = 0.25
	shoot(s)
	for x := range studio.Side {
		s.Expect(x, 5, []rgb{{200, 0, 0}, {0, 200, 0}}[(x+4)/8%2])
	}
}

func lightmap(s *scene) {
	ramp := func(x, y int) [3]byte { return [3]byte{byte(60 * x), byte(60 * y), 0} }
	s.LitWall(s.Name(s.Paint(stream.KindSolid, studio.GreyIndex), "lit"), ramp, studio.Even(0, 0, 51))
	s.Declare("textures/lit { noBase { map _white rgb 0.2 } { blend filter map _lightmap } }")
	for _, flicker := range []float32{1, 3} {
		s.Frame.Scene.Styles = [stream.MaxStyles]float32{1, flicker}
		shoot(s)
		s.Expect(23, 55, rgb{102 * 60 * (23.5 / 16) / 255, 102 * 60 * (55.5 / 16) / 255, 102 * 0.2 * float64(flicker)})
	}
}

func currentRender(s *scene) {
	s.Wall(s.Paint(stream.KindSolid, studio.RedIndex), 64, image.Rect(0, 0, 64, 32))
	s.Wall(s.Paint(stream.KindSolid, studio.BlueIndex), 64, image.Rect(0, 32, 64, 64))
	s.Quad()
	s.Put("glprogs/shift.vfp", fragment("MUL t, fragment.position, program.env[1]; ADD t.y, t.y, 0.25; TEX t, t, texture[0], 2D; MUL result.color, t, 0.5;"))
	s.Declare("textures/quad { translucent { fragmentProgram shift.vfp fragmentMap 0 _currentRender } }")
	s.Frame.Width, s.Frame.Height, s.Frame.Scene.Viewport = 80, 90, studio.Everything.Add(image.Pt(9, 5))
	shoot(s)
	// In OpenGL's terms it looks a quarter of the way up, so the red reaches 16 rows further down.
	s.Expect(30, 5+47, rgb{100, 0, 0})
	s.Expect(30, 5+48, rgb{0, 0, 100})
	s.Expect(4, 4, studio.Background)

	s.Put("glprogs/shift.vfp", fragment("MUL t, fragment.position, program.env[1]; TEX t, t, texture[0], 2D; ADD t, t.x, t.y; MUL result.color, t, 0.01;"))
	s.Declare("textures/quad { translucent { fragmentProgram shift.vfp fragmentMap 0 _currentDepth } }")
	shoot(s)
	s.Expect(70, 6, rgb{163.2, 163.2, 163.2}) // the walls behind are 64 away
}

func inputs(s *scene) {
	m := s.Card(s.Texture(stream.UsageSkin, 1, 1, studio.Plain(studio.GreyIndex)))
	s.Registry.Snapshot().Meshes[m.Mesh].Name, m.Poses, m.Light = "progs/card.mdl", [2]int32{1, 1}, geom.Vec3{0.1, 0.2, 0.4}
	m.Origin[0] = -8 // in front of the wall, and so it shows from the middle column on
	s.Quad()
	s.Frame.Scene.Models = []stream.Model{m}
	s.Declare("textures/quad { { vertexColor program show.vfp } } progs/card.mdl { { vertexColor program show.vfp } }")
	const shade, middle = 1 + 1/math.Sqrt2, 127.5
	// Pixel 15,47 of the wall is at (32, 16.5, -15.5), and pixel 47,15 of the card at (32, -11.625, 12.375).
	for input, want := range map[string][2]rgb{
		"vertex.position, 0.01, 0.5":   {{209.1, 169.6, 88}, {209.1, 97.9, 159.1}},
		"vertex.normal, 0.5, 0.5":      {{0, middle, middle}, {middle, middle, 255}},
		"vertex.attrib[9], 0.5, 0.5":   {{middle, 0, middle}, {middle, 0, middle}},
		"vertex.texcoord, 1, 0":        {{61.8, 189.3, 0}, {92.6, 78.2, 0}},
		"vertex.color, 1, 0":           {{255, 255, 255}, {25.5 * shade, 51 * shade, 102 * shade}},
		"program.env[5], 0.05, 0.5":    {{middle, middle, middle}, {229.5, middle, middle}},
		"program.env[6].wxyz, 0.05, 1": {{255, 255, 255}, {153, 255, 255}},
	} {
		operands := strings.Split(input, ", ")
		s.Put("glprogs/show.vfp", fmt.Sprintf("!!ARBvp1.0\nOPTION ARB_position_invariant; TEMP t; MUL t, %s, %s; ADD result.texcoord, t, %s;\nEND\n",
			operands[0], operands[1], operands[2])+fragment("MOV result.color, fragment.texcoord;"))
		shoot(s)
		s.Expect(15, 47, want[0])
		if s.Expect(47, 15, want[1]); s.Failed() {
			s.Fatal(input)
		}
	}
}

func cubeMaps(s *scene) {
	for i, side := range []string{"px", "nx", "py", "ny", "pz", "nz"} {
		s.PutImage("env/sky_"+side, filled(color.Gray{Y: byte(40 * (i + 1))}, 2))
	}
	s.Quad()
	for texGen, want := range map[string]float64{"skybox": 40, "normal": 80, "reflect": 80} {
		s.Declare("textures/quad { { cubeMap env/sky texGen " + texGen + " } }")
		shoot(s)
		s.Expect(30, 30, rgb{want, want, want})
	}
}

func skinsAndSprites(s *scene) {
	m := s.Card(s.Texture(stream.UsageSkin, 1, 1, studio.Plain(studio.GreyIndex)))
	sprite := stream.Sprite{
		Corner: geom.Vec3{32, -8, 16}, Across: geom.Vec3{0, -16, 0}, Down: geom.Vec3{0, 0, -8}, Entity: stream.Entity{Number: 7, Since: 2},
		Texture: s.Texture(stream.UsageSprite, 2, 1, studio.Halves(2, studio.RedIndex, stream.Transparent)),
	}
	res := s.Registry.Snapshot()
	res.Meshes[m.Mesh].Name, res.Textures[sprite.Texture].Name = "progs/card.mdl", "progs/spark.spr"
	scene := &s.Frame.Scene
	scene.Models, scene.Sprites, scene.Time = []stream.Model{m}, []stream.Sprite{sprite}, 2.5
	scene.EntityParms = []stream.Parm{{Entity: 6, Index: 8, Value: 1}, {Entity: 7, Index: 8, Value: 0.2}}
	s.Declare(`progs/card.mdl { { blend add map _texture } }
		progs/card.mdl_1 { translucent { blend add map _white color parm6 / 10, parm7 / 10, 0 } }
		progs/spark.spr { { blend add map _white color 0, time + parm4, parm8 } }`)
	shoot(s)
	s.Expect(10, 10, rgb{200, 200, 200})
	s.Expect(42, 18, rgb{200, 127.5, 51})
	s.Expect(50, 18, studio.Background)
	scene.Models[0].Entity = stream.Entity{Skin: 1, Frame: 2}
	shoot(s)
	s.Expect(10, 10, rgb{35.5, 71, 30})
}

// A stage over a surface with holes is drawn only where depths are equal, so any difference would leave a pixel bare.
func exactDepth(s *scene) {
	fence := s.Name(s.Paint(stream.KindCutout, studio.GreyIndex), "{fence")
	s.Wall(fence, 977.7, image.Rect(-90, -90, 150, 150))
	s.Brush().Transform = stream.Place(geom.Vec3{3.3, 0.1, 7}, geom.Vec3{11, 23, 5}, 1.1)
	s.Wall(fence, 301.1, image.Rect(20, 5, 60, 40))
	skin := s.Texture(stream.UsageSkin, 1, 1, studio.Plain(studio.GreyIndex))
	m := s.Card(skin)
	res := s.Registry.Snapshot()
	res.Textures[skin].Cutout, res.Meshes[m.Mesh].Name = true, "progs/card.mdl"
	m.Transform, m.Poses, m.Blend, m.Light = stream.Place(geom.Vec3{20.3, 0, -17}, geom.Vec3{7, -13, 31}, 0.37), [2]int32{0, 1}, 0.3, geom.Vec3{9, 9, 9}
	weapon := m
	weapon.InHand, weapon.Origin[1] = true, 14
	s.Frame.Scene.Models, s.Frame.Scene.Camera.Angles = []stream.Model{m, weapon}, geom.Vec3{3, 9, 17}
	s.Declare("textures/{fence { { blend add program same.vfp } } progs/card.mdl { { blend add program same.vfp } }")
	rows := func(to, matrix, from string) (text string) {
		for i, part := range "xyzw" {
			text += fmt.Sprintf("DP4 %s.%c, state.matrix.%s.row[%d], %s;\n", to, part, matrix, i, from)
		}
		return text
	}
	for _, way := range []string{
		"OPTION ARB_position_invariant;", rows("result.position", "mvp", "vertex.position"),
		"TEMP eye;" + rows("eye", "modelview", "vertex.position") + rows("result.position", "projection", "eye"),
	} {
		s.Put("glprogs/same.vfp", "!!ARBvp1.0\n"+way+"\nEND\n"+fragment("MOV result.color, 0.2;"))
		shoot(s)
		for i := 0; i < studio.Side*studio.Side && !s.Failed(); i++ {
			s.Expect(i%studio.Side, i/studio.Side, rgb{151, 151, 151})
		}
	}
}

func holes(s *scene) {
	s.Wall(s.Paint(stream.KindSolid, studio.BlueIndex), 64, studio.Everything)
	s.Wall(s.Name(s.Material(stream.KindCutout, 2, 1, studio.Halves(2, studio.GreyIndex, stream.Transparent)), "{bars"), 32, studio.Everything)
	s.Declare("textures/{bars { { blend add map _white rgb 0.2 } }")
	shoot(s)
	s.Expect(10, 10, rgb{151, 151, 151})
	s.Expect(11, 10, rgb{0, 0, 200})
}

func fogAndTint(s *scene) {
	s.Wall(s.Name(s.Paint(stream.KindSolid, studio.RedIndex), "quad"), 64, studio.Everything)
	s.Frame.Scene.Fog, s.Frame.Scene.Blend = stream.Fog{Color: geom.Vec3{0, 0, 1}, Density: 0.5}, [4]float32{1, 0, 0, 0.2}
	left := math.Exp(-0.425 * 0.425 * (1 + 31.5*31.5/(32*32)))
	for stage, red := range map[string]float64{"map _white color 0, 1, 0": 0, "blend add map _white color 0, 1, 0": 200} {
		s.Declare("textures/quad { { " + stage + " } }")
		shoot(s)
		s.Expect(63, 32, rgb{51 + 0.8*red*left, 0.8 * 255 * left, 0.8 * 255 * (1 - left)})
	}
}

func lightingStages(s *scene) {
	s.Brush().Transform = stream.Place(geom.Vec3{8, 0, 0}, geom.Vec3{0, 0, 90}, 1)
	s.Quad()
	s.Put("glprogs/lit.vfp", "!!ARBvp1.0\nOPTION ARB_position_invariant; MOV result.texcoord, program.env[4];\nEND\n"+
		fragment("MUL t, fragment.texcoord, 0.01; MUL result.color, t, program.env[0];"))
	s.Declare("textures/quad { noBase { map _black } { customLighting program lit.vfp rgb 0.5 } }")
	s.Frame.Scene.Lights = []stream.Light{
		{Origin: geom.Vec3{18, 0, 20}, Radius: 50, Color: geom.Vec3{1, 1, 1}}, {Origin: geom.Vec3{28, 0, 30}, Radius: 50, Color: geom.Vec3{1, 0.5, 0}},
		{Origin: geom.Vec3{-90, 0, 30}, Radius: 50, Color: geom.Vec3{1, 1, 1}},
	}
	shoot(s)
	// Rolled a quarter turn, the wall has the lights at (10, 20, 0) and (20, 30, 0). The third does not reach it.
	s.Expect(32, 32, rgb{2.55 * 30, 2.55 * 35, 0})
	if draws := s.Traced("stage"); draws != 3 {
		s.Errorf("%d stages were drawn, want 3", draws)
	}

	s.Declare("textures/quad { noBase { map _black } bumpmap _flat }")
	s.Frame.Scene.Lights = []stream.Light{{Origin: geom.Vec3{28, 0, 0}, Radius: 24, Color: geom.Vec3{1, 1, 0}}}
	shoot(s)
	lit := 2 * 100 * 0.75 * 0.75 // the image is (1 - r*r) squared, and the wall is at half the radius
	if got := s.Picture.RGBAAt(32, 32); math.Abs(float64(got.R)-lit) > 4 || got.B != 0 || s.Picture.RGBAAt(8, 32).R != 0 {
		s.Errorf("the wall under the light is %v, want about %v", got, lit)
	}
}

func projector(s *scene) {
	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex), studio.Even(0, 0, 0))
	slide := filled(color.White, 32)
	for i := range 32 * 16 {
		slide.Set(i%32, i/32, color.NRGBA{R: 255, A: 255})
	}
	s.PutImage("slide", slide)
	s.Declare("lights/slide { lightFalloffImage _white { map slide zeroClamp nearest rgb parm8 } }")
	// It lights a square of 32 pixels, less the image's border.
	fov := float32(2 * math.Atan(0.5) * 180 / math.Pi)
	s.Frame.Scene.Projectors = []stream.Projector{{Lamp: "lights/slide", Fov: fov, Range: 100, Entity: stream.Entity{Number: 3}}}
	s.Frame.Scene.EntityParms = []stream.Parm{{Entity: 3, Index: 8, Value: 0.5}}
	shoot(s)
	slant := 32 / math.Hypot(32, 14.5)
	s.Expect(32, 17, rgb{50 * slant, 0, 0})
	s.Expect(32, 46, rgb{50 * slant, 50 * slant, 50 * slant})
	s.Expect(32, 16, rgb{})
	s.Expect(48, 32, rgb{})

	s.Frame.Scene.Projectors[0] = stream.Projector{Lamp: "lights/spot", Fov: fov, Range: 100, Origin: geom.Vec3{20, 0, 0}, Angles: geom.Vec3{0, 180, 0}}
	shoot(s)
	s.Expect(32, 32, rgb{}) // nothing shines out of its back
}

func sorting(s *scene) {
	s.Quad()
	s.Brush().Alpha = 0.5
	s.Wall(s.Paint(stream.KindSolid, studio.RedIndex), 16, studio.Everything)
	for _, s.Frame.Settings.OrderIndependent = range []bool{false, true} {
		s.Declare("textures/quad { { blend add map _texture } }")
		shoot(s)
		s.Expect(9, 9, rgb{200, 100, 100})
		s.Declare("textures/quad { sort nearest { blend add map _texture } }")
		shoot(s)
		s.Expect(9, 9, rgb{250, 150, 150})
	}
}

func freeWhenUnseen(s *scene) {
	s.Quad()
	shoot(s)
	plain := s.Trace
	if s.Frame.Shading != nil {
		s.Error("a game with no materials has a Shading")
	}
	s.Declare("textures/quad { { if time > 1 map _black } }")
	if shoot(s); s.Traced("pass") != 2 || s.Traced("draw") != len(plain)-2 {
		s.Errorf("got %q, want %q", s.Trace, plain)
	}
}
