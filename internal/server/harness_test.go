package server_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/server/servertest"
)

// The impulses of testdata/game.qc.
const (
	addMonster = 20 + iota
	leaveLevel
	failOnPurpose
	addOddEntity
	sayEverything
	addCrowd
	floodClient
	floodAll
	precacheLate
	addBadMover
	spawnForEver
)

const probes = "../../conformance/testdata/"

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	must(tb, err)
	return data
}

// config has testdata/game.qc and cf_cell, a room 256 units square with its floor at 0.
func config(tb testing.TB, defines ...string) servertest.Config {
	tb.Helper()
	return compiled(tb, "testdata/game.qc", defines...)
}

func compiled(tb testing.TB, path string, defines ...string) servertest.Config {
	tb.Helper()
	return fromSource(tb, string(read(tb, path)), defines...)
}

func fromSource(tb testing.TB, source string, defines ...string) servertest.Config {
	tb.Helper()
	source = string(read(tb, probes+"lib/system.qc")) + source
	var messages diag.List
	unit := quakec.Compile(func(name string) (string, string, error) { return name, source, nil }, "game.qc", defines, &messages)
	must(tb, messages.Err())
	out, err := emit.Emit(unit.IR, emit.Options{})
	must(tb, err)
	c := servertest.Config{Files: map[string][]byte{"progs.dat": out.Data}, Commands: "max_edicts 1000"}
	for _, name := range []string{"maps/cf_cell.bsp", "progs/player.mdl"} {
		c.Files[name] = read(tb, probes+"game/"+name)
	}
	return c
}

func start(tb testing.TB, c servertest.Config) (*servertest.Game, *servertest.Player) {
	tb.Helper()
	g, err := servertest.Start(c, "cf_cell")
	must(tb, err)
	must(tb, g.Run(20, nil)) // the player lands
	return g, g.Players[0]
}

func join(tb testing.TB, g *servertest.Game) *servertest.Player {
	tb.Helper()
	p, err := g.Join()
	must(tb, err)
	must(tb, g.Tick())
	return p
}

// act runs a tick with an impulse from the first player.
func act(g *servertest.Game, impulse uint8) error {
	g.Players[0].Move.Impulse = impulse
	return g.Tick()
}

// command runs a tick with commands from a player. Everyone forgets what they had heard before.
func command(tb testing.TB, g *servertest.Game, p *servertest.Player, lines ...string) {
	tb.Helper()
	for _, other := range g.Players {
		other.Heard = nil
	}
	for _, line := range lines {
		p.Command(line)
	}
	must(tb, g.Tick())
}

func wantHeard(tb testing.TB, p *servertest.Player, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !slices.ContainsFunc(p.Heard, func(line string) bool { return strings.Contains(line, part) }) {
			tb.Errorf("the player did not hear %q in %q", part, p.Heard)
		}
	}
}
