package logic_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	builtin "github.com/temblor-engine/temblor/game"
	"github.com/temblor-engine/temblor/sdk/quake"
	"github.com/temblor-engine/temblor/sdk/sim"
)

// firstTour is the state after each stop of the tour, when it was first taken: natively, unless only bytecode is being tested.
var firstTour []uint32

// The player drops in on every monster of a real level, shooting, with real dice.
func TestTourOfALevelIsTheSameNativeAndCompiled(t *testing.T) {
	w := sim.New(t, sim.Options{Map: "e1m1", Data: builtin.Files()})
	if missing := w.Missing(); len(missing) > 0 {
		t.Errorf("the game lacks %v", missing)
	}
	w.Player.Command("god")
	w.Player.SendImpulse(9)
	w.Player.Hold(sim.Attack)
	var monsters []*quake.Entity
	for e := range quake.Entities() {
		if e.Flags&quake.FlagMonster != 0 {
			monsters = append(monsters, e)
		}
	}
	for stop, monster := range monsters[:8] {
		w.Player.Teleport(monster.Origin.Add(quake.V(0, 0, 70)))
		w.Player.LookAt(monster.Origin)
		w.Player.SendImpulse(uint8(stop + 1))
		w.Advance(1)
		sum := crc32.NewIEEE()
		for e := range quake.Entities() {
			_, _ = fmt.Fprintln(sum, e.ClassName, e.Origin, e.Velocity, e.Angles, e.Frame, e.Health, e.NextThink, e.Flags)
		}
		if len(firstTour) == stop {
			firstTour = append(firstTour, sum.Sum32())
		} else if firstTour[stop] != sum.Sum32() {
			t.Fatalf("the entities differ after stop %d", stop)
		}
	}
	if quake.KilledMonsters == 0 {
		t.Error("nothing was killed")
	}
}
