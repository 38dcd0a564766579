package logic_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/temblor-engine/temblor/game/logic"
	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/sdk/quake"
	"github.com/temblor-engine/temblor/sdk/sim"
)

// TestMain runs every test twice: on the logic as native Go, and then compiled, as "qcmod test -vm" would.
func TestMain(m *testing.M) {
	status := m.Run()
	if status == 0 && os.Getenv(sim.ProgsVariable) == "" && testing.CoverMode() == "" {
		var err error
		if status, err = runCompiled(m); err != nil {
			fmt.Println(err)
		}
	}
	os.Exit(status)
}

func runCompiled(m *testing.M) (status int, err error) {
	dir, err := os.MkdirTemp("", "logic")
	if err != nil {
		return 1, err
	}
	defer os.RemoveAll(dir)
	var warnings strings.Builder
	progs := filepath.Join(dir, "progs.dat")
	fmt.Print("On bytecode: ")
	if err := build.Run(".", build.Options{Output: progs}, true, os.Stdout, &warnings); err != nil || warnings.Len() > 0 {
		return 1, errors.Join(errors.New(warnings.String()), err)
	}
	if err := os.Setenv(sim.ProgsVariable, progs); err != nil {
		return 1, err
	}
	return m.Run(), nil
}

type box = sim.Box

// ahead is a place for a brush in the player's way, and here one around the player.
var ahead, here = box{100, -64, 0, 116, 64, 128}, box{-40, -40, 0, 40, 40, 60}

// A game is in a room made for its test. Every random number is one half, give or take 1/65536.
type game struct {
	*sim.World
	t *testing.T
}

func play(t *testing.T, commands string, things ...sim.Thing) game {
	t.Helper()
	return stage(t, sim.Options{Commands: commands, Things: things})
}

func stage(t *testing.T, o sim.Options) game {
	t.Helper()
	o.Commands = "sv_random_pin 0.5; " + o.Commands
	g := game{sim.New(t, o), t}
	g.Advance(0.5) // for items to settle and monsters to wake
	return g
}

func (g game) impulse(n uint8) {
	g.Player.SendImpulse(n)
	g.Advance(6.0 / 72)
}

// arm gives the player every weapon, and chooses one by its key.
func (g game) arm(slot uint8) {
	g.impulse(9)
	g.impulse(slot)
}

func (g game) put(x, y, z float32) { g.Player.Teleport(quake.V(x, y, z)) }

func (g game) visit(x, y float32) {
	g.put(x, y, 25)
	g.Advance(0.1)
}

func (g game) hide() { g.Player.Flags |= quake.FlagNoTarget }

func (g game) has(items quake.Items) bool { return g.Player.Items&items == items }

func (g game) heard(text string) bool {
	return slices.ContainsFunc(g.Player.Messages, func(line string) bool { return strings.Contains(line, text) })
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
