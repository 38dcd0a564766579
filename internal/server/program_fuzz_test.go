package server_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// The VM's own target varies only statements. This one varies the whole file, and has every builtin within reach.
func FuzzAnyProgramEndsAtMostItsLevel(f *testing.F) {
	base := modConfig(f)
	f.Add(base.Files["progs.dat"], uint8(1))
	f.Add(config(f).Files["progs.dat"], uint8(2))
	f.Fuzz(func(t *testing.T, program []byte, impulse uint8) {
		c := base
		c.Files = maps.Clone(base.Files)
		c.Files["progs.dat"] = program
		g, err := servertest.Start(c, "cf_cell")
		if err == nil {
			err = g.Run(3, func(p *servertest.Player) { p.Move.Impulse = impulse })
		}
		if err == nil {
			_, err = g.Server.Save()
		}
		if err != nil && err.Error() == "" {
			t.Error("the level ended with no reason given")
		}
	})
}

// Limits: server.maxUnplayed.
func TestLogicCannotAskForLevelsForEverButAScriptMayForMany(t *testing.T) {
	c, levels := modConfig(t, "RESTLESS"), 0
	c.Prepare = func(*world.World) { levels++ }
	g, _ := start(t, c)
	levels = 0
	must(t, g.Execute(strings.Repeat("restart\n", 40)))
	for range 40 {
		must(t, g.Execute("restart"))
	}
	// Now each level asks for two more.
	testenv.WantError(t, g.Execute("scratch2 1; restart"), "more than 32 levels")
	if levels != 80+1+32 || g.Console.Pending() {
		t.Errorf("%d levels were entered, and commands wait: %t", levels, g.Console.Pending())
	}
	must(t, g.Execute("scratch2 0; map cf_cell"))
}

func TestLevelsThatLogicAsksForCountHoweverTheyAreQueued(t *testing.T) {
	many := strings.Repeat("map cf_cell;", 40)
	for name, script := range map[string]string{"in a tick": many, "behind a wait": "wait;" + many, "in a loop": "again"} {
		c, levels := modConfig(t, "RESTLESS"), 0
		c.Prepare = func(*world.World) { levels++ }
		g, _ := start(t, c)
		must(t, g.Execute(`alias again "map cf_cell; again"; alias restless "scratch3 0;`+script+`"; scratch3 1`))
		levels = 0
		must(t, g.Server.Tick(servertest.TickLength))
		err := g.Execute("scratch1 3")
		g.Console.Resume()
		if testenv.WantError(t, errors.Join(err, g.Execute("")), "more than 32 levels"); levels != 32 || g.Console.Var("scratch1").Float() != 3 {
			t.Errorf("%s: %d levels were entered, or the player's command was lost", name, levels)
		}
	}
}
