package host

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

func TestThePicturesSettingsReachIt(t *testing.T) {
	e := launch(t, install(t))
	e.play("viewsize 130; crosshair 0; con_notifytime 0; map cf_yard")
	e.run("showpause 0; pause", 72)
	plain := e.look("fog 0.1 0.5 0.4 0.3") // whose colours are not the palette's
	for _, setting := range [][2]string{{"vid_fsaa", "4"}, {"gl_picmip", "3"}, {"r_drawworld", "0"}, {"r_softemu", "2"}} {
		if bytes.Equal(e.look(setting[0]+" "+setting[1]).Pix, plain.Pix) {
			t.Errorf("%s changes nothing", setting)
		}
		if !bytes.Equal(e.look("reset "+setting[0]).Pix, plain.Pix) {
			t.Errorf("%s is not undone", setting)
		}
	}

	palette, _ := e.library.Palette()
	picture := e.look("r_scale 4; r_softemu 1")
	for i := range 320 * 240 {
		c := picture.RGBAAt(i%320, i/320)
		if c != picture.RGBAAt(i%320&^3, i/320&^3) || !slices.Contains(palette.Colors[:], stream.Color{c.R, c.G, c.B, c.A}) {
			t.Fatalf("pixel %d,%d is %v: not its square's colour, or not the palette's", i%320, i/320, c)
		}
	}
}

// The values are Ironwail's: R_SetupView, and the choice of shader in r_world.c and r_alias.c.
func TestWhatEachPaletteLookTurnsOn(t *testing.T) {
	const noise = float32(9.0 / 255)
	e := launch(t, install(t))
	for _, c := range []struct {
		script string
		want   stream.Retro
		bias   float32
	}{
		{"r_softemu_lightmap_banding 1; gl_lodbias 3", stream.Retro{BlockyLight: true, BandedLight: true}, 2},
		{"reset r_softemu_lightmap_banding; gl_lodbias auto; r_softemu 1", stream.Retro{Dither: noise}, 0},
		{"r_softemu 2; r_softemu_dither_texture 2", stream.Retro{Grain: 2 * noise, FogDither: noise, BlockyLight: true}, -0.5},
		{"r_softemu 3", stream.Retro{BlockyLight: true, BandedLight: true, AffineSkins: true}, -1},
		{"r_softemu_mdl_warp 0; r_softemu_lightmap_banding 0", stream.Retro{BlockyLight: true}, -0.5},
	} {
		var f stream.Frame
		e.run("r_softemu_metric 0; "+c.script, 1)
		e.player.style.apply(&f)
		if f.Settings.Retro.Colors = nil; f.Settings.Retro != c.want || f.Settings.Filter.Bias != c.bias {
			t.Errorf("after %s: got %+v, with a bias of %g", c.script, f.Settings.Retro, f.Settings.Filter.Bias)
		}
	}
}

func TestAReplacementModelIsShownAndListed(t *testing.T) {
	base := install(t)
	for _, ending := range []string{".md5mesh", ".md5anim"} {
		put(t, base, "id1/progs/player"+ending, get(t, "../format/md5/testdata", "arm"+ending))
	}
	var skin bytes.Buffer
	if err := png.Encode(&skin, image.NewGray(image.Rect(0, 0, 6, 2))); err != nil {
		t.Fatal(err)
	}
	put(t, base, "id1/progs/arm_00_00.png", skin.String())
	e := launch(t, base)
	e.play("viewsize 130; crosshair 0; con_notifytime 0; chase_active 1; map cf_yard")
	e.run("showpause 0; pause", 72)
	if bytes.Equal(e.look("r_speeds 1; r_pos 1").Pix, e.look("r_speeds 0; r_pos 0; r_showskel 1").Pix) {
		t.Error("r_showskel shows nothing")
	}
	e.run("mcache; imagelist ARM; imagedump arm", 1)
	e.wantSaid("progs/player.md5mesh:arm: 1 triangles, 2 poses, 3 joints", "6 x    2 progs/arm_00_00\n1 textures", "1 meshes of 1 triangles", "x -1400 y -800")
	replaced, original := e.look("r_showskel 0; r_enhancedmodels 1"), e.look("r_enhancedmodels 0")
	if bytes.Equal(replaced.Pix, original.Pix) || !bytes.Equal(replaced.Pix, e.look("r_enhancedmodels 1").Pix) {
		t.Error("r_enhancedmodels does not change the model at once, and back")
	}
	if dumped, _ := filepath.Glob(filepath.Join(base, "user/id1/imagedump/*progs_arm_00_00.png")); len(dumped) != 1 {
		t.Errorf("dumped %q", dumped)
	}
}

func TestASkyboxsWindIsKeptAndRead(t *testing.T) {
	base := install(t)
	e := launch(t, base)
	e.play("map cf_yard")
	e.run("sky dusk; skywind_lookdir 20; skywind_rotate 90 10; skywind_save; skywind 0 0 0 0; skywind_load; skywind", 1)
	e.wantSaid("Wrote gfx/env/duskwind.cfg", "Now: skywind 1 270 20 10")
}
