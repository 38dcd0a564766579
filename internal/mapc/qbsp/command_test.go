package qbsp

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/mapc/diag"
)

// A desk is a mapper's folder, which is the current one.
type desk struct{ *testing.T }

func newDesk(t *testing.T, entities []qmap.Entity) desk {
	t.Chdir(t.TempDir())
	d := desk{t}
	d.put("a.map", qmap.Encode(entities))
	return d
}

func (d desk) put(name string, data []byte) {
	d.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		d.Fatal(err)
	}
	if err := os.WriteFile(name, data, 0o644); err != nil {
		d.Fatal(err)
	}
}

func (d desk) read(name string) []byte { data, _ := os.ReadFile(name); return data }

func (d desk) qbsp(line string, status int) string {
	d.Helper()
	var out strings.Builder
	if got := Main(strings.Fields(line), &out, &out); got != status {
		d.Fatalf("qbsp %s: status %d, want %d:\n%s", line, got, status, out.String())
	}
	return out.String()
}

func (d desk) level(name string) built {
	d.Helper()
	l, err := diag.Open(name)
	if err != nil {
		d.Fatal(err)
	}
	return built{Level: l}
}

func TestAFailedCompileLeavesTheLevelWhole(t *testing.T) {
	d := newDesk(t, room())
	d.qbsp("a", 0)
	before := d.read("a.bsp")
	d.put("a.map", []byte("{\n\"classname\" \"worldspawn\"\n{\n( 0 0 x )"))
	expectText(t, d.qbsp("a.map", 1), `a.map:4: expected a number, found "x"`)
	d.put("a.map", qmap.Encode(openRoom(2)))
	expectText(t, d.qbsp("-leaktest a.map", 1), "info_player_start at (-60 -60 130) can be reached from outside")
	expect(t, "untouched", bytes.Equal(d.read("a.bsp"), before), true)
	expectText(t, string(d.read("a.pts")), "-60 -60 130\n")
}

func TestSideFilesBelongToTheLatestCompile(t *testing.T) {
	d := newDesk(t, append(room(), entity("func_detail_fence", block("{bars"))))
	exists := func() [3]bool {
		return [3]bool{d.read("a.prt") != nil, d.read("a.pts") != nil, d.read("a.content.json") != nil}
	}
	d.qbsp("a", 0)
	expect(t, "prt, pts and content of a sealed map", exists(), [3]bool{true, false, true})
	expectText(t, string(d.read("a.prt")), "PRT2\n")
	d.qbsp("-forceprt1 a", 0)
	expectText(t, string(d.read("a.prt")), "PRT1\n")
	d.put("a.map", qmap.Encode(openRoom(2)))
	d.qbsp("a", 0)
	expect(t, "of a leaking one", exists(), [3]bool{false, true, false})
	d.qbsp("-keepprt a", 0)
	expect(t, "with -keepprt", exists(), [3]bool{true, true, false})
}

func TestFormatFlags(t *testing.T) {
	d := newDesk(t, room())
	for flag, want := range map[string]bsp.Format{"": bsp.BSP29, "-bsp2": bsp.BSP2, "-2psb": bsp.BSP2PSB} {
		d.qbsp(flag+" a.map b.bsp", 0)
		expect(t, flag, d.level("b.bsp").Format, want)
	}
	d.qbsp("-wrbrushesonly a", 0)
	expect(t, "clipnodes", len(d.level("a.bsp").ClipNodes), 0)
	expectText(t, d.qbsp("-chop a", 0), "WARNING: -chop is not supported")
	expectText(t, d.qbsp("-subdivide 3 a", 1), "-subdivide must be")
	d.qbsp("-convert vmf a", 2)
}

func TestOnlyEntsKeepsEverythingElse(t *testing.T) {
	d := newDesk(t, append(room(), entity("func_wall", block("old"))))
	d.qbsp("a", 0)
	d.put("a.map", qmap.Encode(append(room(), entity("func_door", block("new")))))
	d.qbsp("-onlyents a", 0)
	expect(t, "class", d.level("a.bsp").entities(t)[2].Get("classname"), "func_door")
	expect(t, "faces", d.level("a.bsp").area("old"), 9600)
	d.put("a.map", qmap.Encode(room()))
	expectText(t, d.qbsp("-onlyents a", 1), "a.map has 0 brush entities and a.bsp has 1")
}

func TestWadsAreFoundAsMappersNameThem(t *testing.T) {
	texture := wad.MipTex{Name: "floor", Width: 8, Height: 8, Levels: [4][]byte{make([]byte, 64), make([]byte, 16), make([]byte, 4), {7}}}
	archive, err := (&wad.File{Lumps: []wad.Lump{{Name: "FLOOR", Type: wad.TypeMipTex, Data: texture.Append(nil)}}}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ key, file, flags, pixels string }{
		{`gfx\Base.WAD`, "gfx/base.wad", "", "\a"},
		{`gone.wad; base.wad;`, "wads/base.wad", "-wadpath wads", "\a"},
		{`C:\quake\base.wad`, "wads/base.wad", "-wadpath wads", "\a"},
		{"", "a.wad", "", "\a"},
		{"base.wad", "wads/base.wad", "-xwadpath wads", ""},
		{"base.wad", "base.wad", "-notex", ""},
	} {
		entities := room()
		entities[0].Set("wad", c.key)
		d := newDesk(t, entities)
		d.put(c.file, archive)
		d.qbsp(c.flags+" a", 0)
		found := false
		for _, got := range d.level("a.bsp").Textures {
			found = found || got.Name == "floor" && got.Width == 8 && string(got.Levels[3]) == c.pixels
		}
		expect(t, c.key+" "+c.flags, found, true)
	}
}

func TestAnExternalMapIsScaledTurnedAndMoved(t *testing.T) {
	d := newDesk(t, append(room(), entity("misc_external_map", nil, `_external_map=parts\beam.map`, "_external_map_classname=func_detail",
		"origin=0 0 50", "_external_map_angle=90", "_external_map_scale=2 -1 1")))
	expectText(t, d.qbsp("a", 1), `misc_external_map: cannot find parts\beam.map`)
	d.put("parts/beam.map", qmap.Encode([]qmap.Entity{entity("worldspawn", nil), entity("func_group", []qmap.Brush{box(xyz{0, 0, 0}, xyz{30, 10, 10}, "beam")})}))
	d.qbsp("a", 0)
	b := d.level("a.bsp")
	expect(t, "area", b.area("beam"), 4*600+2*100)
	expect(t, "at its far end", b.at(0, xyz{9, 59, 59}), bsp.Solid)
}

func TestAConvertedMapCompilesToTheSameSurfaces(t *testing.T) {
	d := newDesk(t, room(block("stone")...))
	d.qbsp("a", 0)
	for _, format := range []string{"valve", "bp", "quake2", "quake"} {
		d.qbsp("-convert "+format+" a", 0)
		d.qbsp("a-"+format, 0)
		expect(t, format, diag.Diff(d.level("a.bsp").Level, d.level("a-"+format+".bsp").Level, 500).Surfaces.Percent(), 100)
	}
}

func TestAWad3TextureIsRedrawnInQuakesColours(t *testing.T) {
	// Near Quake's grey 0x7b7b7b (8); pure red, which is Quake's glowing 251 and nearest to
	// its plain 0x7f0000 (79); Quake's own 254; and the blue (208) that Half-Life's fences leave out.
	colors := make([]byte, 768)
	copy(colors, "\x7c\x7c\x7a\xff\x00\x00")
	copy(colors[3*254:], "\xff\xff\xff\x00\x00\xff")
	for name, want := range map[string]string{"tile": "\x08\x4f\xfe\xd0", "{bars": "\x08\x4f\xfe\xff"} {
		texture := wad.MipTex{Name: name, Width: 8, Height: 8, Levels: [4][]byte{make([]byte, 64), make([]byte, 16), {0, 1, 254, 255}, {0}}}
		lump := wad.Lump{Name: name, Type: wad.TypeMipTexWAD3, Data: append(append(texture.Append(nil), 0, 1), colors...)}
		archive, err := (&wad.File{Lumps: []wad.Lump{lump}}).Encode()
		if err != nil {
			t.Fatal(err)
		}
		d := newDesk(t, room(block(name)...))
		d.put("a.wad", append([]byte("WAD3"), archive[4:]...))
		d.qbsp("a", 0)
		textures := d.level("a.bsp").Textures
		got := textures[slices.IndexFunc(textures, func(t wad.MipTex) bool { return t.Name == name })]
		expect(t, name, string(got.Levels[2]), want)
		expect(t, name+" at full size", got.Levels[0][63], 8)
	}
}

func TestTheMapAndTheLevelMayBeNamedLoosely(t *testing.T) {
	d := newDesk(t, room())
	d.put("bare", d.read("a.map"))
	d.put("UP.MAP", d.read("a.map"))
	d.put("maps/other", nil)
	for line, level := range map[string]string{"bare": "bare.bsp", "UP": "UP.bsp", "a maps/": "maps/a.bsp", "UP.MAP maps/.": "maps/UP.bsp"} {
		d.qbsp(line, 0)
		expect(t, "faces of "+level, len(d.level(level).Faces), 6)
	}
	expectText(t, d.qbsp("a gone/a.bsp", 1), "qbsp: cannot write gone/a.bsp: there is no folder gone\n")
}

func TestWhatIsNotDoneAsEricwToolsDoesIsNamed(t *testing.T) {
	d := newDesk(t, append(room(), entity("func_group", block("lamp"), "_surflight_atten=2")))
	expectText(t, d.qbsp("-tjunc MWT a", 0), "WARNING: -tjunc mwt is not supported")
	expectText(t, d.qbsp("-epsilon 0.1 a", 0), "WARNING: -epsilon is lowered to 0.01")
	d.put("qbsp.ini", []byte("-bsp2"))
	out := d.qbsp("-tjunc rotate a", 0)
	expect(t, "a warning for rotate", strings.Contains(out, "-tjunc"), false)
	expectText(t, out, "WARNING: qbsp.ini is not supported")
	expectText(t, out, `key "_surflight_atten" is not supported`)
}

func TestTheTrailFromAnEntityFarAwayIsOfBoundedSize(t *testing.T) {
	d := newDesk(t, append(room(), entity("light", nil, "origin=1e30 0 0")))
	expectText(t, d.qbsp("a", 0), "can be reached from outside")
	if points := bytes.Count(d.read("a.pts"), []byte("\n")); points < 2 || points > 3*maxLegPoints {
		t.Errorf("the trail has %d points", points)
	}
}

func TestTheWorldIsStoredAsGamesSpellIt(t *testing.T) {
	entities := room()
	entities[0].Set("classname", "WorldSpawn")
	expect(t, "class", compile(t, entities).entities(t)[0].Get("classname"), "worldspawn")
}
