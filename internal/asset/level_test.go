package asset

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/lit"
	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func TestReplacementTextures(t *testing.T) {
	r := newRig(t)
	r.paint("id1/textures/stone.png", 8, 1)
	r.paint("id1/textures/floor/STONE.tga", 64, 2) // a PNG, as mods ship them
	r.paint("id1/textures/floor/stone_luma.png", 4, 3)
	r.paint("mod/textures/#water.jpg", 8, 4)
	r.paint("id1/textures/sky1.png", 8, 5)
	r.put("id1/textures/{fence.png", []byte("<html>"))
	r.load()
	if stone, m := r.wall(0), r.World().Materials[0]; stone.Width != 64 || stone.RGBA[0] != 2 || m.Width != 16 || !bytes.Equal(stone.Glow, bytes.Repeat([]byte{3, 0, 0, 255}, 64*64)) {
		t.Errorf("the stone is %s, %d wide, and repeats every %d", stone.Name, stone.Width, m.Width)
	}
	if r.wall(1).Name != "textures/#water" || r.wall(2).Indexed == nil || r.wall(3).Indexed == nil {
		t.Errorf("the others are %s, %s and %s", r.wall(1).Name, r.wall(2).Name, r.wall(3).Name)
	}
	r.wantSaid("textures/{fence.png: is not a PNG")
	if r.load("gl_max_size 20"); r.wall(0).Width != 16 || len(r.wall(0).Glow) != 4*16*16 {
		t.Errorf("at most 20 wide, the stone is %d", r.wall(0).Width)
	}
	if r.load("external_textures 0"); r.wall(0).Indexed == nil {
		t.Error("the stone was replaced though that is off")
	}
}

func TestWhichLightIsUsed(t *testing.T) {
	grey := func(v float32) geom.Vec3 { return geom.Vec3{v, v, v} }
	red := bytes.Repeat([]byte{200, 0, 0}, 9)
	// Luxels 5 to 8 as a lightmap of 2x2, whose rows run east.
	turned := raw.Bytes([]bsp.Lightmap{{Size: [2]uint16{2, 2}, Offset: 5, Vecs: [2][4]float32{{0, 1.0 / 32}, {1.0 / 32}}}})
	for name, c := range map[string]struct {
		lumps  []bsp.Extension
		noGrey bool
		want   geom.Vec3 // at 8, 16
		said   string
	}{
		"its own":         {want: grey(45)},
		"colours":         {lumps: []bsp.Extension{{Name: lit.LumpRGB, Data: red}}, want: geom.Vec3{200}},
		"colours alone":   {lumps: []bsp.Extension{{Name: lit.LumpRGB, Data: red}}, noGrey: true, want: geom.Vec3{200}},
		"stale colours":   {lumps: []bsp.Extension{{Name: lit.LumpRGB, Data: red[3:]}}, want: grey(45), said: "another compile"},
		"decoupled":       {lumps: []bsp.Extension{{Name: bsp.LumpDecoupled, Data: turned}}, want: grey(70)},
		"stale decoupled": {lumps: []bsp.Extension{{Name: bsp.LumpDecoupled, Data: turned[4:]}}, want: grey(45), said: "DECOUPLED_LM: has 36 bytes, but 1 faces need 40"},
		"coarser":         {lumps: []bsp.Extension{{Name: bsp.LumpShifts, Data: []byte{5}}, {Name: bsp.LumpOffsets, Data: []byte{5, 0, 0, 0}}}, want: grey(72.5)},
		"with two styles": {lumps: []bsp.Extension{{Name: bsp.LumpShifts, Data: []byte{5}}, {Name: bsp.LumpStyles, Data: []byte{0, 1}}}, want: grey(22.5 + 62.5)},
		"past the lump":   {lumps: []bsp.Extension{{Name: bsp.LumpShifts, Data: []byte{3}}}, said: "1 faces have a lightmap that is outside"},
		"none at all":     {noGrey: true, want: grey(255)}, // models must not be black
	} {
		t.Run(name, func(t *testing.T) {
			r, f := newRig(t), floorMap()
			if f.Extensions = c.lumps; c.noGrey {
				f.Lighting = nil
			}
			r.putMap("id1", f)
			if r.load(); r.lightAt(8, 16) != c.want {
				t.Errorf("got %v, want %v", r.lightAt(8, 16), c.want)
			}
			r.wantSaid(c.said)
		})
	}
}

func TestACompanionFromALowerGameIsIgnored(t *testing.T) {
	r := newRig(t)
	r.put("id1/maps/floor.lit", (&lit.File{RGB: bytes.Repeat([]byte{0, 99, 0}, 9)}).Encode())
	if r.load(); r.lightAt(8, 16) != (geom.Vec3{0, 99, 0}) {
		t.Errorf("beside its map, the light is %v", r.lightAt(8, 16))
	}
	r.putMap("mod", floorMap())
	if r.load(); r.World().Colored {
		t.Error("the mod's map has the base game's colours")
	}
}

// visEntry is the floor's three leaves, of which the open one sees those in a set.
func visEntry(name string, sees byte, marks int16) []byte {
	leaves := raw.Bytes([]int16{
		-2, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
		-1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, marks, 0, 0,
		-3, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
	})
	body := slices.Concat([]byte{1, 0, 0, 0, sees, byte(len(leaves)), 0, 0, 0}, leaves)
	return slices.Concat([]byte(name), make([]byte, 32-len(name)), []byte{byte(len(body)), 0, 0, 0}, body)
}

func TestExternalVisibility(t *testing.T) {
	r := newRig(t)
	want := func(sees byte, commands ...string) {
		t.Helper()
		row := []byte{0}
		r.load(commands...)
		if r.World().BSP.VisibleLeaves(1, row); row[0] != sees {
			t.Errorf("the leaf sees %b, want %b", row[0], sees)
		}
	}
	r.put("mod/mod.vis", append(visEntry("e1m1.bsp", 2, 1), visEntry("FLOOR.BSP", 3, 1)...))
	want(3)
	want(1, "external_vis 0")
	r.put("id1/maps/floor.vis", visEntry("floor.bsp", 2, 1))
	want(2)
	r.put("id1/maps/floor.vis", visEntry("floor.bsp", 2, 9))
	want(1)
	r.wantSaid("maps/floor.vis: made for another compile of floor.bsp", "9 marksurfaces")
	r.put("id1/maps/floor.vis", bytes.Repeat([]byte("a compiler's progress"), 9))
	if want(1); r.said.Len() > 0 {
		t.Errorf("said %q", &r.said)
	}
}

func TestQuake64(t *testing.T) {
	r, f := newRig(t), floorMap()
	// One luxel to skip, and nine of red 16 of 32, green 3 of 32 and blue 5 of 64.
	f.Lighting, f.Faces[0].LightOffset = append([]byte{0, 0}, bytes.Repeat([]byte{0b10000_000, 0b11_000101}, 9)...), 2
	f.Textures[3].Levels[0][4+128] = 9 // the back layer's first texel
	data := r.putMap("id1", f)
	copy(data, " 46Q")
	copy(data[bytes.Index(data, []byte("Stone"))+24:], []byte{2, 0, 0, 0})
	r.load()
	if m := r.World().Materials[0]; r.lightAt(8, 16) != (geom.Vec3{128, 24, 20}) || m.Width != 64 || r.wall(0).Width != 16 {
		t.Errorf("the light is %v, and the stone repeats every %d", r.lightAt(8, 16), m.Width)
	}
	if sky := r.wall(3); sky.Width != 32 || sky.Height != 8 || sky.RGBA[3] != 128 || stream.Color(sky.RGBA[4*16:]) != r.Palette.Colors[9] {
		t.Errorf("the sky is %dx%d, and starts %v", sky.Width, sky.Height, sky.RGBA[:4*17])
	}
}

func TestMapsThatAreWrongButShippedLoad(t *testing.T) {
	for name, damage := range map[string]func(*bsp.File){
		"no textures":                func(f *bsp.File) { f.Textures = nil },
		"a texture that is not in":   func(f *bsp.File) { f.Textures[0].Name, f.Textures[0].Width = "", 0 },
		"a texture with no pixels":   func(f *bsp.File) { f.Textures[0].Levels = [4][]byte{} },
		"a texture of no size":       func(f *bsp.File) { f.Textures[0].Height = 0 },
		"pixels past the lump":       func(f *bsp.File) { f.Textures[3].Height = 32 },
		"a gap in an animation":      func(f *bsp.File) { f.Textures[0].Name, f.Textures[1].Name = "+0a", "+2a" },
		"visibility past its lump":   func(f *bsp.File) { f.Leaves[1].VisOffset = 99 },
		"a run of zeros cut short":   func(f *bsp.File) { f.Visibility = []byte{0} },
		"entities with no final NUL": func(f *bsp.File) { f.Entities = []byte("{}") },
	} {
		t.Run(name, func(t *testing.T) {
			r, f := newRig(t), floorMap()
			damage(f)
			r.putMap("id1", f)
			r.load()
			r.World().ClearLiquids()
			for i := range r.World().Materials {
				if p := r.wall(i); p.Width*p.Height == 0 || len(p.Indexed) != p.Width*p.Height {
					t.Errorf("%s is %dx%d with %d texels", p.Name, p.Width, p.Height, len(p.Indexed))
				}
			}
			if got := r.lightAt(8, 16); got[0] != 45 {
				t.Errorf("the light is %v", got)
			}
		})
	}
}

func TestEveryColourMapsToItsNearest(t *testing.T) {
	random, palette := rand.New(rand.NewPCG(1, 2)), &stream.Palette{}
	for i := range palette.Colors {
		palette.Colors[i] = stream.Color{uint8(random.IntN(i + 1)), uint8(random.IntN(i + 1)), uint8(random.IntN(i + 1))}
	}
	for metric := range NumMetrics {
		colors, space := newColorMap(palette, metric), newColorSpace(metric)
		for range 2000 {
			red, green, blue := uint8(random.IntN(128)), uint8(random.IntN(128)), uint8(random.IntN(128))
			wanted := space.place(red<<1|red>>6, green<<1|green>>6, blue<<1|blue>>6)
			distance := func(c stream.Color) float32 {
				place := space.place(c[0], c[1], c[2])
				return space.distance(&wanted, &place)
			}
			got := palette.Colors[colors.Nearest[blue][green][red]]
			if i := slices.IndexFunc(palette.Colors[:], func(c stream.Color) bool { return distance(c) < distance(got) }); i >= 0 {
				t.Fatalf("metric %d, cell %d %d %d: got %v, but %v is nearer", metric, red, green, blue, got, palette.Colors[i])
			}
		}
	}
	// Ottosson gives white a lightness of 1, and no hue.
	if white := newColorSpace(MetricOklab).place(255, 255, 255); white.Sub(geom.Vec3{1.25}).Length() > 1e-4 {
		t.Errorf("white is at %v", white)
	}
}
