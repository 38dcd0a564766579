package ui_test

import (
	"math"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/client/atmosphere"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/save"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// One input is each of the small files that shape what the player sees. They are all in memory, and there is no user directory.
func FuzzTheFilesThatMenusAndTheViewRead(f *testing.F) {
	game := fstest.MapFS{}
	for _, name := range []string{"maps/cf_cell.bsp", "gfx/palette.lmp", "gfx/colormap.lmp"} {
		data, err := os.ReadFile("../../conformance/testdata/game/" + name)
		if err != nil {
			f.Fatal(err)
		}
		game["id1/"+name] = &fstest.MapFile{Data: data}
	}
	file := new(fstest.MapFile)
	for _, name := range []string{"s0.sav", "maps/m.bsp", "gfx.wad", "gfx/p_load.lmp", "maps/cf_cell.ent", "gfx/env/skywind.cfg"} {
		game["id1/"+name] = file
	}
	r := newRigIn(f, "", game)
	r.status.Phase = client.Playing
	r.run("con_notifytime 0; viewsize 120; scr_conspeed 1000000") // so that little else is drawn
	set, err := r.library.Load([]string{"", "maps/cf_cell.bsp"})
	r.must(err)
	air := atmosphere.New(r.con, r.library)
	f.Add([]byte("5\nthe_comment\n"))
	f.Add(mapFile(`{ "message" "Title" } info_player_start`).Data)
	f.Add([]byte("\x02\x00\x00\x00\x01\x00\x00\x00ab"))
	f.Add([]byte("WAD2\x01\x00\x00\x00\x16\x00\x00\x00\x02\x00\x00\x00\x01\x00\x00\x00ab\x0c\x00\x00\x00\x0a\x00\x00\x00\x0a\x00\x00\x00B\x00\x00\x00backtile\x00\x00\x00\x00\x00\x00\x00\x00"))
	f.Add([]byte("// distance yaw period pitch\r\nskywind 0.5 45 30 -10\r\n"))
	f.Add([]byte("skywind 1 " + huge + " 0.000000000000000000000000000000000000000001 " + huge))
	f.Add([]byte(`{ "fog" "` + huge + ` 2 -1" "_skyfog" "` + huge + `" }`))
	f.Add([]byte(`{ "fog" "0.05 0.3 0.2 0x1" "_sky " "sky" "skyfog" "0.2" "wateralpha" ".5" "telealpha" "2" }
		{ "classname" "item_key1" "origin" "0 0 32" "spawnflags" "256" } { "classname" "item_key2" "origin" "0 0 ` + huge + `" }
		{ "classname" "trigger_teleport" "model" "*1" "target" "t" } { "classname" "info_teleport_destination" "targetname" "t" }`))
	f.Add(save.AppendNote([]byte("}\n"), "automap", r.explore("")))
	f.Fuzz(func(t *testing.T, data []byte) {
		r.t, file.Data = t, data
		r.printed.Reset()
		// Reading the art again takes far longer than all the rest, so it is done only for a file that can be art.
		_, notArchive := wad.Decode("", data)
		if _, notPicture := picture.DecodeLMP("", data); notArchive == nil || notPicture == nil {
			r.Reload()
			defer r.Reload()
		}
		r.run("menu_maps")
		r.run("menu_load")
		r.press("enter")
		r.expect("load|s0")

		note := r.explore(save.FindNote(data, "automap"))
		if again := r.explore(note); again != note {
			t.Errorf("the automap's note %q came back as %q", note, again)
		}
		air.Enter(set)
		checkAtmosphere(t, air)
	})
}

// huge is infinite as a float32.
const huge = "1000000000000000000000000000000000000000"

// explore enters cf_cell with a saved game's note, draws the automap, and returns its new note.
func (r *rig) explore(note string) string {
	level, err := r.library.Model("maps/cf_cell.bsp")
	r.must(err)
	eye := geom.Vec3{2: 32}
	r.survey = client.Survey{Visit: r.survey.Visit + 1, Level: level, Eye: eye, Things: []client.Thing{{Number: 2, Origin: eye}}}
	r.Automap().Restore(note)
	r.con.Run("togglemap")
	defer r.con.Run("togglemap")
	r.status.Time++
	if r.tick(); !r.Automap().IsOpen() {
		r.t.Error("the automap did not open")
	}
	return r.Automap().Note()
}

// checkAtmosphere wants the world's keys and a skybox's wind to give a renderer numbers within their ranges.
func checkAtmosphere(t *testing.T, a *atmosphere.Atmosphere) {
	s := stream.Scene{Time: 10}
	a.SetSkybox("sky")
	a.Record(&s)
	fractions := slices.Concat(s.Fog.Color[:], s.LiquidAlpha[:], []float32{s.Sky.Fog, s.Sky.WindPhase, s.Fog.Density / math.MaxFloat32, s.Sky.Wind.Length() / 2.001})
	if slices.ContainsFunc(fractions, func(v float32) bool { return !(v >= 0 && v <= 1) }) {
		t.Errorf("fog %v, sky %v, liquids %v", s.Fog, s.Sky, s.LiquidAlpha)
	}
}
