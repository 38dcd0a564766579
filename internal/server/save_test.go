package server_test

import (
	"bytes"
	"testing"

	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func saveAtTick60(t testing.TB, c servertest.Config) (*servertest.Game, []byte) {
	t.Helper()
	g, p := start(t, c)
	must(t, act(g, addMonster))
	p.Move.Buttons, p.Move.Forward = 1, 100
	must(t, g.Run(39, nil))
	data, err := g.Server.Save()
	must(t, err)
	return g, data
}

func TestLoadedGameEvolvesLikeTheOneThatWasSaved(t *testing.T) {
	c := config(t)
	c.Commands += "; skill 3"
	g, data := saveAtTick60(t, c)
	c.Seed, c.Commands = 99, "maxplayers 4; skill 0"
	loaded, err := servertest.New(c)
	must(t, err)
	must(t, loaded.Load("s.sav", data))
	loaded.Players[0].Move = g.Players[0].Move
	wantHeard(t, loaded.Players[0], "lightstyle 1 az")

	quoted := servertest.Key{Entity: 3, Name: "message"}
	if got := loaded.State()[quoted].Text; got != "a 'quote', a \\ and a\nbreak" || loaded.World().Skill != 3 {
		t.Errorf("the message is %q and the skill %d", got, loaded.World().Skill)
	}
	roams := [2]servertest.Script{servertest.Roam(3), servertest.Roam(3)}
	for tick := range 300 {
		must(t, g.Run(1, roams[0]))
		must(t, loaded.Run(1, roams[1]))
		a, b := g.State(), loaded.State()
		b[quoted] = a[quoted]
		if diff := a.Diff(b, 0); len(diff) > 0 {
			t.Fatalf("tick %d: %q", tick, diff)
		}
	}
}

func TestSaveIsRefusedWhenItWouldBeUseless(t *testing.T) {
	refused := func(g *servertest.Game, why string) {
		t.Helper()
		_, err := g.Server.Save()
		testenv.WantError(t, err, why)
	}
	g, p := start(t, config(t))
	command(t, g, p, "kill")
	refused(g, "dead")
	must(t, g.Server.Restart())
	refused(g, "not entered")
	must(t, g.Execute("nomonsters 1; map cf_cell"))
	refused(g, "nomonsters")
	g.Server.Shutdown()
	refused(g, "no game")
	g, _, _ = match(t, "")
	refused(g, "co-op")
}

func TestDamagedSaveIsNamed(t *testing.T) {
	g, data := saveAtTick60(t, config(t))
	replace := func(old, with string) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
	testenv.WantError(t, g.Server.Load("s.sav", data[:len(data)/2]), "s.sav")
	testenv.WantError(t, g.Server.Load("s.sav", replace("\ncf_cell\n", "\nnowhere\n")), "s.sav", "maps/nowhere.bsp")
	if !g.Server.Active() {
		t.Error("a save that was refused has ended the game")
	}
	testenv.WantError(t, g.Server.Load("s.sav", replace(`"hunt"`, `"gone"`)), "s.sav:", `no function "gone"`)
	testenv.WantError(t, g.Server.Load("s.sav", replace(`"enemy" "1"`, `"enemy" "500"`)), "s.sav:", "enemy is entity 500")
}

// The format's own target stops at keys and values. This one reads those into entities, and plays on.
func FuzzAnySaveEndsAtMostItsLevel(f *testing.F) {
	c := config(f)
	_, alone := saveAtTick60(f, c)
	f.Add(alone)
	coop := c
	coop.MaxClients, coop.Commands = 2, "coop 1"
	_, together := saveAtTick60(f, coop)
	f.Add(together)
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := servertest.New(c)
		must(t, err)
		if err = g.Load("s.sav", data); err == nil {
			err = g.Run(3, nil)
		}
		if err != nil && (err.Error() == "" || bytes.Equal(data, alone) || bytes.Equal(data, together)) {
			t.Errorf("a good save was refused, or a bad one with no reason: %q", err)
		}
	})
}
