package host

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
	"github.com/temblor-engine/temblor/internal/netchan"
)

// edited returns the tests' logic, compiled after replacements, which come in pairs.
func edited(t *testing.T, pairs ...string) string {
	t.Helper()
	dir := t.TempDir()
	put(t, dir, "system.qc", get(t, "../../conformance/testdata/lib", "system.qc"))
	put(t, dir, "game.qc", strings.NewReplacer(append(pairs, "../../../conformance/testdata/lib/", "")...).Replace(get(t, "testdata", "game.qc")))
	var messages diag.List
	unit := quakec.Compile(parser.Dir(dir), "game.qc", nil, &messages)
	if unit.IR == nil {
		t.Fatal(messages.Err())
	}
	out, err := emit.Emit(unit.IR, emit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return string(out.Data)
}

func launchLive(t *testing.T, args ...string) (e *engine, live string) {
	live = t.TempDir()
	e = launch(t, install(t), append(args, "-live", live)...)
	e.play("map cf_yard")
	e.run("impulse 25; wait; wait; impulse 20; +left", 20)
	e.run("-left", 40)
	return e, live
}

func TestReloadedLogicGoesOnFromTheSameState(t *testing.T) {
	for _, args := range [][]string{nil, {"-listen", "2", "-noudp"}} {
		e, live := launchLive(t, args...)
		v := e.session.World().Edicts[1].V
		v.Health = 37
		before, clock := *v, e.session.World().Time()
		put(t, live, "progs.dat", edited(t, "counted + 1", "counted + 10", "float luck,", ".vector added; float first, luck,", "reverse", "turn_back"))
		e.run("host_reload progs.dat", 20)
		e.run("impulse 25", 300) // long enough for the slab's think, which is gone
		e.wantSaid("<1>", "<11>", Reloaded, "the function reverse, which is gone")
		w := e.session.World()
		if v = w.Edicts[1].V; v.Health != 37 || v.Origin != before.Origin || w.Time() < clock+4 {
			t.Errorf("health %v at %v, at %v s; was 37 at %v, at %v s", v.Health, v.Origin, w.Time(), before.Origin, clock)
		}
		if turned := v.ViewAngles[1] - before.ViewAngles[1]; max(turned, -turned) > 1 || before.ViewAngles[1] == 0 {
			t.Errorf("the view turned from %v to %v", before.ViewAngles, v.ViewAngles)
		}
	}
}

func TestFaultyReloadLeavesTheOldGamePlaying(t *testing.T) {
	for words, progs := range map[string]string{
		"progs/absent.mdl": edited(t, "void() info_station = {};", `void() info_station = { precache_model("progs/absent.mdl"); };`),
		"progs.dat: ":      "no program",
	} {
		e, live := launchLive(t)
		put(t, live, "progs.dat", progs)
		e.run("host_reload progs.dat; impulse 25", 5)
		if e.wantSaid("the old version plays on: ", words, "<2>"); e.Client().Phase != client.Playing {
			t.Error("the game has ended")
		}
	}
}

func TestReloadedMapKeepsThePlayersPlace(t *testing.T) {
	e, live := launchLive(t)
	before := e.origin()
	level, err := fs.ReadFile(os.DirFS("../../conformance/testdata/game"), "maps/cf_yard.bsp")
	if err != nil {
		t.Fatal(err)
	}
	put(t, live, "maps/cf_yard.bsp", string(level))
	e.run("host_reload maps/cf_yard.bsp", 30)
	if e.wantSaid(Reloaded); e.origin().Sub(before).Length() > 0.1 || e.session.World().Time() > 2 {
		t.Errorf("the player is at %v after %v s, want %v in a new level", e.origin(), e.session.World().Time(), before)
	}
}

func TestReloadAfterAFaultStartsTheLevelAgain(t *testing.T) {
	e, _ := launchLive(t)
	e.run("impulse 13", 5)
	e.wantSaid("null function")
	e.play("host_reload progs.dat")
}

func TestGamesOfDifferentNamesDoNotMeet(t *testing.T) {
	server := launch(t, install(t), "-dedicated", "-ip", "127.0.0.1", "-port", "0", "+map", "cf_yard")
	server.options.Mod.Network = "MINE"
	server.run("listen 0; listen 1", 2)
	for game, want := range map[string]int{"MINE": 1, "": 0} {
		for try := 0; ; try++ { // an answer may be slow, so silence is believed only where it is expected
			result := make(chan []netchan.Server, 1)
			go func() {
				found, _ := netchan.Search(t.Context(), server.session.listener.Address().String(), netchan.Route{Game: game}, 100*time.Millisecond<<try)
				result <- found
			}()
			for len(result) == 0 {
				server.Frame(TickSeconds)
				time.Sleep(time.Millisecond)
			}
			if found := <-result; len(found) == want {
				break
			} else if want == 0 || try == 6 {
				t.Fatalf("a search for %q finds %v", game, found)
			}
		}
	}
}
