package host

import (
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/protocol"
)

func TestNothingRunsAfterQuitInASlowFrame(t *testing.T) {
	e := launch(t, install(t))
	e.Console.Append("wait; quit; echo late\n")
	if e.Frame(5*TickSeconds) || strings.Contains(e.out.String(), "late") {
		t.Errorf("it went on:\n%s", &e.out)
	}
}

func TestAnAutoexecMayChooseTheGame(t *testing.T) {
	base := install(t)
	put(t, base, "id1/autoexec.cfg", "game Mod\n")
	put(t, base, "mod/readme.txt", "")
	e := launch(t, base, "+map", "cf_cell")
	if e.play(""); strings.Count(e.out.String(), "execing autoexec.cfg") != 2 || !e.files.HasGame("mod") {
		t.Errorf("got:\n%s", &e.out)
	}
}

func TestThePlayersSettingsBeatAConfigThatAModShips(t *testing.T) {
	base := install(t)
	put(t, base, "user/id1/config.cfg", "fov 110\n")
	put(t, base, "id1/ironwail.cfg", "fov 100\n")
	put(t, base, "mod/config.cfg", "fov 60\n")
	launch(t, base, "-game", "mod/", "-condebug", "+fov").wantSaid(`"fov" is "110"`)
}

func TestWhatCannotBeLoadedIsSaidWhereItCanBeSeen(t *testing.T) {
	base := install(t)
	put(t, base, "id1/quake.rc", "stuffcmds; startdemos one")
	put(t, base, "id1/one.dem", "-1\n")
	e := launch(t, base, "+load", "gone")
	if strings.Contains(e.out.String(), "Playing demo") {
		t.Errorf("a demo covers the message:\n%s", &e.out)
	}
	e.play("map cf_cell")
	e.run("impulse 30", 5)
	if e.wantSaid("maps/gone.bsp"); e.Client().Intermission != client.Tally || e.player.ui.GameHasInput() {
		t.Error("the console is not open over the tally")
	}
}

func TestPauseHoldsADemo(t *testing.T) {
	e := launch(t, install(t))
	e.play("map cf_yard")
	e.run("record mine", 100)
	e.play("stop; playdemo mine")
	var moved []bool
	for range 2 {
		before := e.Client().Time
		e.run("pause", 10)
		moved = append(moved, e.Client().Time > before)
	}
	if !slices.Equal(moved, []bool{false, true}) {
		t.Errorf("time moved: %v", moved)
	}
	e.play("map cf_cell")
	if e.run("pause", 2); !e.Client().Paused {
		t.Error("a game is not paused")
	}
}

func TestATimedemoOfNothingTakesNoTime(t *testing.T) {
	base := install(t)
	put(t, base, "id1/none.dem", "-1\n")
	launch(t, base, "+timedemo", "none").wantSaid("0 frames   0.0 seconds   0.0 fps")
}

func TestViewposAndMapnameAnswerAsInQuakeSpasm(t *testing.T) {
	e := launch(t, install(t))
	e.play("map cf_cell")
	e.run("setpos 10.75 -20.75 40 0 90 0", 5)
	e.run("viewpos; mapname", 1)
	e.wantSaid("Viewpos: (10 -20 40) 0 90 0\n", `"mapname" is "cf_cell"`)
}

func TestChangingToTheSameLevelWhenDeadLoadsItsLastSave(t *testing.T) {
	e := launch(t, install(t))
	e.play("map cf_cell")
	e.run("give h 37", 2)
	e.run("save mine; give h 0", 2)
	if e.play("changelevel cf_cell"); e.Client().Stats[protocol.StatHealth] != 37 {
		t.Errorf("the health is %d", e.Client().Stats[protocol.StatHealth])
	}
}
