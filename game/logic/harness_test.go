package logic_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The tests run the compiled program on the real server, in a room made for
// each. Every random number is one half, give or take 1/65536.

var compiled = sync.OnceValues(func() ([]byte, error) { return arena.Compile(".") })

type box = arena.Box

// ahead is a place for a brush in the player's way, and here one around the player.
var ahead, here = box{100, -64, 0, 116, 64, 128}, box{-40, -40, 0, 40, 40, 60}

type game struct {
	*arena.Game
	t *testing.T
}

func play(t *testing.T, commands string, things ...arena.Thing) game {
	t.Helper()
	return stage(t, arena.Scene{Commands: commands, Things: things})
}

func stage(t *testing.T, scene arena.Scene) game {
	t.Helper()
	progs, err := compiled()
	if err != nil {
		t.Fatal(err)
	}
	built, err := scene.Build()
	if err != nil {
		t.Fatal(err)
	}
	started, err := built.Start(progs, 0.5)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = started.Close() })
	g := game{started, t}
	g.wait(0.5) // for items to settle and monsters to wake
	return g
}

func (g game) wait(seconds float64) {
	g.t.Helper()
	for range max(arena.Ticks(seconds), 1) {
		if err := g.Advance(); err != nil {
			g.t.Fatal(err)
		}
	}
}

// until returns the seconds that pass before something is so.
func (g game) until(what string, done func() bool) float64 {
	g.t.Helper()
	start := g.Seconds()
	for !done() {
		if g.wait(0); g.Seconds() > start+60 {
			g.t.Fatalf("waited a minute for %s", what)
		}
	}
	return g.Seconds() - start
}

func (g game) impulse(n uint8) {
	g.Move().Impulse = n
	g.wait(0.1)
}

// arm gives the player every weapon, and chooses one by its key.
func (g game) arm(slot uint8) {
	g.impulse(9)
	g.impulse(slot)
}

// fire pulls the trigger for one tick.
func (g game) fire() {
	g.Press(protocol.ButtonAttack, true)
	g.wait(0)
	g.Press(protocol.ButtonAttack, false)
}

func (g game) visit(x, y float32) {
	g.Put(x, y, 25)
	g.wait(0.1)
}

func (g game) hide() { g.Player().Set(vm.FlagNoTarget) }

func (g game) one(name string) *vm.Fields {
	g.t.Helper()
	found := g.Find(name)
	if len(found) != 1 {
		g.t.Fatalf("there are %d of %s, want one", len(found), name)
	}
	return found[0]
}

func (g game) has(items quake.Items) bool { return quake.Items(g.Player().Items)&items == items }

func (g game) heard(text string) bool {
	return slices.ContainsFunc(g.Players[0].Heard, func(line string) bool { return strings.Contains(line, text) })
}

func want[T comparable](g game, what string, got, want T) {
	g.t.Helper()
	if got != want {
		g.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// wantTime allows for a few ticks.
func (g game) wantTime(what string, got, want float64) {
	g.t.Helper()
	if got < want-0.05 || got > want+0.05 {
		g.t.Errorf("%s took %.3f s, want %v", what, got, want)
	}
}
