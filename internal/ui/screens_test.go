package ui_test

import (
	"image"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// screens returns a way to reach each screen from a level in progress.
func screens() map[string]func(*rig) {
	reach := func(script, keys string) func(*rig) { return func(r *rig) { r.run(script); r.press(keys) } }
	match := func(script string) func(*rig) {
		return func(r *rig) {
			r.status.Deathmatch = true
			r.status.Players = []client.Player{{Name: "ann", Frags: 3, Colors: 0x4d}, {Name: "bob", Frags: 300, Colors: 0xb2}, {Name: "cy", Frags: -1}}
			r.run(script)
		}
	}
	between := func(kind client.Intermission) func(*rig) {
		return func(r *rig) {
			r.status.Intermission, r.status.CompletedTime, r.status.CenterText = kind, 754, "The end\nof it all"
			r.status.Stats[protocol.StatTotalMonsters] = 342
		}
	}
	all := map[string]func(*rig){
		"chat": reach("echo one; messagemode", "h i"), "console": reach("toggleconsole", "s c r _ tab"),
		"modern": reach("crosshair 1; scr_showfps 1; scr_clock 1", ""), "small": reach("viewsize 60; hudstyle 0", ""),
		"match-modern": match("hudstyle 1"), "match-classic": match("hudstyle 0"), "match-qw": match("hudstyle 3"), "match-scores": match("+showscores"),
		"tally": between(client.Tally), "finale": between(client.Finale),
		"center":  func(r *rig) { r.status.CenterText, r.status.CenterTime = "A secret\nhas been found", r.status.Time },
		"paused":  func(r *rig) { r.status.Paused = true },
		"loading": func(r *rig) { r.SetLoading(true) },
		"skill":   reach("menu_maps", "enter"), "join": reach("menu_multiplayer", "enter a"), "host": reach("menu_multiplayer", "downarrow enter"),
		"interface": reach("menu_options", "downarrow downarrow downarrow enter"), "game": reach("menu_options", "downarrow downarrow downarrow downarrow enter"),
	}
	for name := range strings.FieldsSeq("main singleplayer load save maps multiplayer setup options keys video mods help quit") {
		all[name] = reach("menu_"+name, "")
	}
	return all
}

func checkScreens(t *testing.T, prefix string, base fs.FS) {
	for name, reach := range screens() {
		r := newRig(t, base).play()
		r.size = image.Pt(640, 360)
		r.status.Items |= 0x7f | protocol.ItemKey2 | protocol.ItemSuit | protocol.ItemSigil1
		r.tick()
		before := slices.Clone(r.frame.Overlay.Quads)
		reach(r)
		r.wait(1)
		if slices.Equal(before, r.frame.Overlay.Quads) {
			t.Errorf("%s: nothing changed", name)
		}
		if text := r.printed.String(); strings.Contains(text, "Warning") || strings.Contains(text, "Unknown") {
			t.Errorf("%s: printed %q", name, text)
		}
		r.save(prefix + name)
		if n := testing.AllocsPerRun(20, r.tick); n != 0 {
			t.Errorf("%s: a steady frame makes %v allocations", name, n)
		}
	}
}

func TestEveryScreenDrawsWithoutAllocating(t *testing.T) {
	checkScreens(t, "", os.DirFS(testenv.LibreQuake(t)))
}

func TestEveryScreenDrawsWithNoArtAtAll(t *testing.T) { checkScreens(t, "bare-", nil) }

func TestABrokenPictureIsNamedOnceAndTextStandsIn(t *testing.T) {
	game := legibleGame()
	game["id1/gfx/mainmenu.lmp"] = &fstest.MapFile{Data: []byte{200, 0, 0, 0, 100, 0, 0, 0, 1}}
	r := newRig(t, game)
	r.run("menu_main")
	r.wait(0.1)
	r.find("SINGLE PLAYER")
	if n := strings.Count(r.printed.String(), "gfx/mainmenu.lmp: "); n != 1 {
		t.Errorf("printed %q", r.printed.String())
	}
}

func TestReloadReadsTheNewArtAndFreesTheOld(t *testing.T) {
	game := fstest.MapFS{"id1/readme.txt": {}}
	r := newRig(t, game).play()
	for range 3 {
		r.run("menu_setup")
		r.press("downarrow rightarrow")
		maps.Copy(game, legibleGame())
		r.Reload()
	}
	r.expectPics("face1@16,446")
	live := slices.DeleteFunc(slices.Clone(r.frame.Resources.Textures), func(t *stream.Texture) bool { return t == nil })
	if len(live) != 2 { // the atlas and the tile
		t.Errorf("%d textures are registered", len(live))
	}
}

// Whatever the player presses, a server sends and a config sets, every quad is one that a renderer can draw.
func TestNothingBreaksAFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words string) string { list := strings.Fields(words); return list[random.IntN(len(list))] }
	r := newRig(t, gameWithMaps(), "hipnotic", "rogue").play()
	vars, reach := r.con.Vars(), screens()
	names := slices.Sorted(maps.Keys(reach))
	for step := range 6000 {
		switch s := &r.status; random.IntN(12) {
		case 0:
			r.SetLoading(false)
			reach[names[random.IntN(len(names))]](r)
		case 1:
			vars[random.IntN(len(vars))].Set(pick("0 1 2 3 5 -1 0.0001 -300 110 x " + strings.Repeat("9", 50)))
		case 2:
			r.size = image.Pt(1+random.IntN(1000), 1+random.IntN(600))
		case 3:
			s.Items, s.ViewEntity, s.Stats[random.IntN(16)] = random.Uint32(), random.IntN(9)-2, int32(random.Uint32())>>random.IntN(32)
			s.Phase, s.Intermission, s.Time = client.Phase(min(random.IntN(6), 2)), client.Intermission(max(random.IntN(9)-5, 0)), random.NormFloat64()*100
			s.CenterText, s.LevelName = strings.Repeat(pick("\xff a")+"\n", random.IntN(9)), strings.Repeat("long ", random.IntN(30))
			s.CenterCount++
		case 4:
			r.point(random.IntN(r.size.X), random.IntN(r.size.Y))
		case 5:
			r.Handle(platform.Event{Kind: platform.EventKeyDown + platform.EventKind(random.IntN(2)), Key: platform.Key(random.IntN(256))})
		default:
			r.press(pick("enter mouse1 mouse1 escape uparrow downarrow downarrow leftarrow rightarrow tab pgup pgdn end mwheelup mwheeldown backspace s `"))
		}
		r.tick()
		for _, q := range r.frame.Overlay.Quads {
			if sum := float64(q.Center[0] + q.Size[1] + q.UV[0] + q.UV[3]); math.IsNaN(sum-sum) || q.Texture != 0 && r.frame.Resources.Textures[q.Texture] == nil {
				t.Fatalf("step %d: %+v", step, q)
			}
		}
	}
}
