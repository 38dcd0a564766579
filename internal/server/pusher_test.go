package server_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// yard returns a game with testdata/pushers.qc, whose impulses make things on the conformance suite's flat ground.
func yard(t *testing.T) servertest.Config {
	c := compiled(t, "testdata/pushers.qc")
	c.Files["maps/cf_yard.bsp"] = read(t, probes+"game/maps/cf_yard.bsp")
	return c
}

// made returns the edicts of a class, in order.
func made(g *servertest.Game, class string) (edicts []*world.Edict) {
	w := g.World()
	for _, e := range w.Edicts {
		if !e.Free && w.VM.Lookup(e.V.ClassName) == class {
			edicts = append(edicts, e)
		}
	}
	return edicts
}

type failer interface{ Fatal(...any) }

func enter(t failer, c servertest.Config, impulse uint8) *servertest.Game {
	g, err := servertest.Start(c, "cf_yard")
	if err == nil {
		err = act(g, impulse)
	}
	if err == nil {
		err = g.Run(30, nil) // riders land
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const (
	makeLift = iota + 1
	makeSensor
	makeChain
)

// C: SV_PushMove, with Ironwail's fix for lifts.
func TestAPusherCarriesItsRidersOrMovesNothing(t *testing.T) {
	c := yard(t)
	rapid.Check(t, func(t *rapid.T) {
		g := enter(t, c, makeLift)
		w, lift, riders := g.World(), made(g, "lift")[0], made(g, "rider")
		for range 6 {
			speed := func(axis string) float32 { return float32(rapid.IntRange(-1500, 1500).Draw(t, axis)) / 7 }
			lift.V.Velocity = geom.Vec3{speed("x") / 4, speed("y") / 4, speed("z")}
			if lift.V.Origin[2] < 80 { // keep it off the ground, where its riders would be left
				lift.V.Velocity[2] = max(lift.V.Velocity[2], -lift.V.Velocity[2])
			}
			for range 10 {
				before, blocks, offsets := *lift.V, lift.V.Frags, make([]geom.Vec3, len(riders))
				for i, r := range riders {
					offsets[i] = r.V.Origin.Sub(before.Origin)
				}
				if err := g.Tick(); err != nil {
					t.Fatal(err)
				}
				if blocked, stopped := lift.V.Frags != blocks, lift.V.LocalTime == before.LocalTime; blocked != stopped || stopped && lift.V.Origin != before.Origin {
					t.Fatalf("blocked %t, but went from %v to %v", blocked, before.Origin, lift.V.Origin)
				}
				for i, r := range riders {
					if slip := r.V.Origin.Sub(lift.V.Origin).Sub(offsets[i]).Length(); slip > 0.1 || w.Space.Inside(&r.Body) != nil {
						t.Fatalf("rider %d slipped by %g to %v, inside %v", i, slip, r.V.Origin, w.Space.Inside(&r.Body))
					}
				}
			}
		}
	})
}

func TestALiftStopsWhenItsRiderMeetsTheCeiling(t *testing.T) {
	g := enter(t, yard(t), makeLift)
	lift := made(g, "lift")[0]
	lift.V.Velocity = geom.Vec3{2: 1000}
	must(t, g.Run(200, nil))
	if lift.V.Frags == 0 || g.World().Space.Inside(&made(g, "rider")[0].Body) != nil {
		t.Errorf("blocked %g times, at %v", lift.V.Frags, lift.V.Origin)
	}
}

func TestForceRetouchTouchesWhatStandsStillOnceATick(t *testing.T) {
	c := yard(t)
	rapid.Check(t, func(t *rapid.T) {
		g := enter(t, c, makeSensor)
		w, sensor, inside := g.World(), made(g, "sensor")[0], float32(0)
		for range rapid.IntRange(0, 5).Draw(t, "bodies") {
			e, away := w.Spawn(), float32(rapid.IntRange(-80, 80).Draw(t, "distance"))
			e.V.Solid, e.V.Origin = vm.SolidBox, sensor.V.Origin.Add(geom.Vec3{away})
			// The sensor reaches 32, and each box is linked a unit larger.
			if w.Link(e); max(away, -away) <= 34 {
				inside++
			}
		}
		ticks := float32(rapid.IntRange(0, 3).Draw(t, "force_retouch"))
		w.VM.G.ForceRetouch = ticks
		if err := g.Run(5, nil); err != nil || sensor.V.Frags != inside*ticks {
			t.Fatalf("%g touches, want %g: %v", sensor.V.Frags, inside*ticks, err)
		}
	})
}

// Edicts run in order, so a door that another sets off moves in the same tick only if it comes later.
func TestAChainOfDoorsStartsInEdictOrder(t *testing.T) {
	g := enter(t, yard(t), makeChain)
	doors := made(g, "door") // as each starts, it sets off the one that its enemy names
	for _, order := range [][3]int{{0, 1, 2}, {2, 1, 0}, {1, 2, 0}} {
		var started [3]int
		for i, at := range order {
			doors[at].V.Velocity, doors[at].V.NextThink, doors[at].V.Enemy = geom.Vec3{}, 0, 0
			if i < 2 {
				doors[at].V.Enemy = doors[order[i+1]].Entity
			}
		}
		first := doors[order[0]].V
		first.NextThink = first.LocalTime + 0.001
		for tick := 1; tick <= 10; tick++ {
			must(t, g.Tick())
			for i, at := range order {
				if started[i] == 0 && doors[at].V.Velocity[2] != 0 {
					started[i] = tick
				}
			}
		}
		want := [3]int{1, 1, 1}
		for i := 1; i < 3; i++ {
			if want[i] = want[i-1]; order[i] < order[i-1] {
				want[i]++
			}
		}
		if started != want {
			t.Errorf("in the order %v they started in ticks %v, want %v", order, started, want)
		}
	}
}
