package server_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/server/servertest"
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
func TestLevelsCannotFollowEachOtherForEverWithNoTick(t *testing.T) {
	g, _ := start(t, modConfig(t))
	for range 2 {
		must(t, g.Server.Tick(servertest.TickLength))
		for range 100 {
			must(t, g.Server.Restart())
		}
	}
	if err := g.Server.Restart(); err == nil || !strings.Contains(err.Error(), "more than 100 levels") {
		t.Errorf("the 101st gave %v", err)
	}
	// Logic may have asked for several levels each time, so those that still wait must fail too.
	if err := g.Server.Start("cf_cell"); err == nil {
		t.Error("the 102nd was entered")
	}
	must(t, g.Server.Tick(servertest.TickLength))
	must(t, g.Server.Start("cf_cell"))
}
