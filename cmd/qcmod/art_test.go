package main

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/pak"
	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// stripes returns a PNG whose columns take the colours in turn.
func stripes(width, height int, colors ...color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetNRGBA(i%width, i/width, colors[i%width%len(colors)])
	}
	var out strings.Builder
	_ = png.Encode(&out, picture)
	return out.String()
}

// In Quake's palette these are 0, 254 (which glows) and, as the nearest to white that does not, 15.
var black, white = color.NRGBA{0, 0, 0, 255}, color.NRGBA{255, 255, 255, 255}

func TestWADTakesNearestColoursAndNoAccidentalGlow(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{
		"in/Wall.PNG": stripes(32, 16, black, white), "in/star_lamp_fbr.png": stripes(16, 16, white),
		"in/{net.png": stripes(16, 16, color.NRGBA{A: 127}, color.NRGBA{A: 128}), "icon.png": stripes(3, 1, black, white, color.NRGBA{}),
		"in/flat.tga": "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x10\x00\x10\x00\x18\x00" + strings.Repeat("\x00\x00\x7f", 256),
	})
	expectRun(t, "wad create a.wad in icon.png", 0, "icon.png: is 3x1, so it becomes a qpic", "5 pictures")
	expectRun(t, "wad list a.wad", 0, "*lamp            miptex   16x16", "icon             qpic     3x1")
	f, err := readWAD("a.wad")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string][3]byte{"wall": {0, 15, 8}, "*lamp": {254, 254, 254}, "{net": {255, 0, 0}, "flat": {79, 79, 79}} {
		l, _ := f.Find(name)
		if m, err := wad.DecodeMipTex(name, l.Data); err != nil || [3]byte{m.Levels[0][0], m.Levels[0][1], m.Levels[3][0]} != want {
			t.Errorf("%s: error %v, or its first two pixels and smallest mip are not %v: %v", name, err, want, m.Levels)
		}
	}
	if l, _ := f.Find("icon"); string(l.Data) != "\x03\x00\x00\x00\x01\x00\x00\x00\x00\x0f\xff" {
		t.Errorf("the icon is %q", l.Data)
	}

	expectRun(t, "wad extract a.wad out", 0, "5 files")
	expectRun(t, "wad create b.wad out", 0)
	again, _ := readWAD("b.wad")
	if lamp, _ := again.Find("*lamp"); !bytes.Equal(lamp.Data, f.Lumps[0].Data) {
		t.Error("the lamp has changed on its way out and back")
	}
	expectRun(t, "wad extract a.wad out", 1, "is there already")
	expectRun(t, "wad create c.wad icon.png -type miptex", 1, "icon.png: is 3x1, but a texture's sides are multiples of 16")
	expectRun(t, "wad create icon.png in", 1, "must end in .wad")
	writeTree(t, map[string]string{"grey.lmp": strings.Repeat("\x80", 9) + strings.Repeat("\xff", 759)})
	expectRun(t, "model icon.png -palette grey.lmp -o icon.lmp", 0)
	if got := string(readFile(t, "icon.lmp")[8:]); got != "\x00\x03\xff" {
		t.Errorf("in another palette the icon is %q", got)
	}
}

func TestModelTurnsAnOBJIntoQuakesAxesAndWinding(t *testing.T) {
	t.Chdir(t.TempDir())
	const faces = "vt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n"
	writeTree(t, map[string]string{
		"a.obj": "mtllib a.mtl\nv 0 0 0\nv 4 0 0\nv 0 8 0\n" + faces, "b.obj": "v 0 0 2\nv 4 0 2\nv 0 8 2\n" + faces, "c.obj": "v 0 0 0\nf 1 1 1\n",
		"a.mtl": "newmtl m\nmap_Kd art\\skin.png\n", "art/skin.png": stripes(6, 4, black, white),
	})
	expectRun(t, "model a.obj b.obj -scale 2 -effect rotate -o a.mdl", 0, "1 triangles, 2 frames, a skin of 8x4", "frame 1: b")
	f, err := mdl.Decode("a.mdl", readFile(t, "a.mdl"))
	if err != nil {
		t.Fatal(err)
	}
	// It faces along the OBJ's z, which is Quake's x, and from there Quake's triangles run clockwise.
	for i, want := range []geom.Vec3{{4, 0, 0}, {4, 0, 16}, {4, 8, 0}} {
		v := f.Poses[1].Vertices[f.Triangles[0].Vertices[i]]
		if f.Position(v).Sub(want).Length() > 0.01 || mdl.Direction(v.Normal)[0] < 0.99 {
			t.Errorf("corner %d is at %v and faces %v, want %v", i, f.Position(v), mdl.Direction(v.Normal), want)
		}
	}
	if !slices.Equal(f.TexCoords, []mdl.TexCoord{{T: 3}, {S: 5, T: 3}, {}}) || f.Skins[0][0][1] != 15 || f.Flags != mdl.Rotate {
		t.Errorf("texels %v, skin %v, flags %v", f.TexCoords, f.Skins, f.Flags)
	}
	if skin := f.Skins[0][0]; skin[0] == skin[1] || skin[0] == skin[f.SkinWidth] {
		t.Error("an engine's flood fill would spread from the skin's corner")
	}
	expectRun(t, "model a.obj c.obj -o a.mdl", 1, "c.obj: has other triangles than a.obj")
	expectRun(t, "model art/skin.png -scale 2 -o a.spr", 1, "-scale is only for")
	expectRun(t, "model art/skin.png art/skin.png -facing upright -o a.spr", 0)
	s, err := spr.Decode("a.spr", readFile(t, "a.spr"))
	if err != nil || len(s.Frames) != 2 || s.Orientation != spr.ParallelUpright || s.Frames[1].Pictures[0].Placement != (spr.Placement{Left: -3, Up: 2, Width: 6, Height: 4}) {
		t.Errorf("the sprite is %+v: %v", s, err)
	}
}

func TestPAKIsSortedRepeatableAndChecked(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{"in/z.cfg": "zz", "in/maps/a.bsp": "a", "in/maps.txt": "", "in/.git/x": "x"})
	expectRun(t, "pak create in/pak0.pak in", 0, "3 files")
	expectRun(t, "pak create again.pak in", 0)
	if !bytes.Equal(readFile(t, "in/pak0.pak"), readFile(t, "again.pak")) {
		t.Error("the same files gave other bytes")
	}
	expectRun(t, "pak list again.pak", 0, "0 maps.txt\n         1 maps/a.bsp\n         2 z.cfg\n")
	expectRun(t, "pak test again.pak", 0)
	expectRun(t, "pak extract again.pak out", 0)
	wantIn(t, "out/z.cfg", "zz")
	expectRun(t, "pak extract again.pak out", 1, "is there already")
	expectRun(t, "pak extract again.pak out -force", 0)

	writeTree(t, map[string]string{"cut.pak": string(readFile(t, "again.pak")[:40]), "in/" + strings.Repeat("n", 56): "", "in/café.cfg": ""})
	expectRun(t, "pak test cut.pak", 1, "cut.pak: directory")
	expectRun(t, "pak create again.pak in", 1, "has 56 characters", "is not plain ASCII")
}

// Limits: archive.maxSize.
func TestAFolderTooLargeForAPAKIsRefusedUnread(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{"d/hollow": ""})
	if err := os.Truncate("d/hollow", 1<<31); err != nil {
		t.Fatal(err)
	}
	expectRun(t, "pak create a.pak d", 1, "limit of 2 GiB")
}

func TestExtractWritesNothingOutsideItsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTree(t, map[string]string{"out/keep": "", "elsewhere/keep": ""})
	names := []string{"../elsewhere/x", `..\elsewhere\x`, "a/../../elsewhere/x", "c:x"}
	if os.Symlink("../elsewhere", "out/link") == nil {
		names = append(names, "link/x")
	}
	for _, name := range names {
		data, err := pak.Encode(map[string][]byte{name: {1}})
		if err != nil {
			t.Fatal(err)
		}
		writeTree(t, map[string]string{"bad.pak": string(data)})
		expectRun(t, "pak extract bad.pak out -force", 1)
	}
	data, _ := (&wad.File{Lumps: []wad.Lump{{Name: "../elsewhere/x"}}}).Encode()
	writeTree(t, map[string]string{"bad.wad": string(data)})
	expectRun(t, "wad extract bad.wad out", 1, "is not a path inside out")
	if entries, _ := os.ReadDir("elsewhere"); len(entries) != 1 {
		t.Errorf("outside there are now %v", entries)
	}
}

// QuakeSpasm needs a socket to serve, so this is its player's side, which -noudp keeps off the network.
func TestQuakeSpasmPlaysANewGameFromOurPAK(t *testing.T) {
	engine, quake := testenv.Program(t, "quakespasm", "quakespasm"), testenv.LibreQuake(t)
	newGame(t, "tc")
	writeTree(t, map[string]string{"assets/quake.rc": "map start\n" + strings.Repeat("wait\n", 10) + "edicts\ntoggleconsole\nquit\n"})
	for _, name := range []string{"gfx.wad", "gfx/pop.lmp", "gfx/colormap.lmp", "gfx/conback.lmp", "gfx/loading.lmp", "progs/player.mdl"} {
		writeTree(t, map[string]string{"assets/" + name: string(readFile(t, filepath.Join(quake, "id1", name)))})
	}
	writeTree(t, map[string]string{"base/id1/keep": "", "base/kittest/keep": ""})
	expectRun(t, "make -data", 0)
	expectRun(t, "pak create base/id1/pak0.pak data", 0)
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, engine, "-basedir", "base", "-game", "kittest", "-noudp", "-nosound", "-width", "320", "-height", "200")
	cmd.Env = append(os.Environ(), "SDL_VIDEODRIVER=offscreen", "HOME="+t.TempDir())
	out, err := cmd.CombinedOutput()
	if err != nil || bytes.Count(out, []byte("progs/orb.mdl")) != 5 || !bytes.Contains(out, []byte("classname      player\n")) {
		t.Errorf("%v:\n%s", err, out)
	}
}
