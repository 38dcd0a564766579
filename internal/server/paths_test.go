package server_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/move/route"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/vm"
)

func block(x0, y0, z0, x1, y1, z1 float64) qmap.Brush {
	return mapgen.Box([3]float64{x0, y0, z0}, [3]float64{x1, y1, z1}, "stone")
}

// room starts a game in one that is 1,024 units square. The monster is at the middle, and the player at a place.
func room(t *testing.T, commands, player string, walls []qmap.Brush, door ...qmap.Brush) *servertest.Game {
	t.Helper()
	entity := func(class, origin string, brushes ...qmap.Brush) qmap.Entity {
		e := qmap.Entity{Brushes: brushes}
		if e.Set("classname", class); origin != "" {
			e.Set("origin", origin)
		}
		return e
	}
	entities := []qmap.Entity{
		entity("worldspawn", "", append(walls, block(-528, -528, -16, 528, 528, 0), block(-528, -528, 320, 528, 528, 336),
			block(-528, -528, 0, -512, 528, 320), block(512, -528, 0, 528, 528, 320), block(-528, -528, 0, 528, -512, 320), block(-528, 512, 0, 528, 528, 320))...),
		entity("monster_walker", "0 0 25"), entity("info_player_start", player),
	}
	if door != nil {
		entities = append(entities, entity("func_door", "", door...))
	}
	level, err := qbsp.Compile("yard.map", entities, qbsp.Defaults())
	must(t, err)
	c := modConfig(t)
	c.Commands += "; " + commands
	c.Files["maps/yard.bsp"], err = level.BSP.Encode()
	must(t, err)
	g, err := servertest.Start(c, "yard")
	must(t, err)
	return g
}

// uWall is open to the west, with the monster inside it.
func uWall() []qmap.Brush {
	return []qmap.Brush{block(96, -208, 0, 112, 208, 128), block(-256, -208, 0, 96, -192, 128), block(-256, 192, 0, 96, 208, 128)}
}

func TestAMonsterFindsItsWayRoundAUShapedWall(t *testing.T) {
	// A small one must pass (-272, 176), (-272, 224) and (128, 224) to come within 80 units of (256, 0): 324 + 48 + 400 + 258 - 80 = 950.
	// A large one keeps 16 farther off: 329 + 80 + 432 + 265 - 80 = 1,026. They take 160 units a second, from 1.5 s on, and slow down to turn.
	for large, shortest := range []float32{950, 1026} {
		g := room(t, "scratch3 "+strconv.Itoa(large), "256 0 25", uWall())
		must(t, g.Run(10*72, nil))
		if walked := (global(g, "arrived") - 1.5) * 160; walked < shortest-16 || walked > 1.2*shortest {
			t.Errorf("size %d: it took as long as %g units, and the shortest way is %g", large, walked, shortest)
		}
	}
	g := room(t, "scratch2 1", "256 0 25", uWall())
	if must(t, g.Run(10*72, nil)); global(g, "arrived") != 0 {
		t.Error("movetogoal alone finds the way too, so the wall proves nothing")
	}
}

func TestAPathClimbsStairsAndWaitsForADoor(t *testing.T) {
	// The player is on a platform, whose only stairs start at the far side of a wall with a door in it.
	walls := []qmap.Brush{block(-512, 128, 0, -400, 144, 256), block(-336, 128, 0, 512, 144, 256), block(256, 144, 0, 512, 512, 96)}
	for step := range 6 {
		walls = append(walls, block(float64(160+16*step), 400, 0, 256, 512, float64(16+16*step)))
	}
	g := room(t, "", "400 200 121", walls, block(-400, 128, 0, -336, 144, 128))
	if must(t, g.Run(3*72, nil)); route.Result(global(g, "result")) != route.NoPath {
		t.Errorf("with the door shut the result is %v", global(g, "result"))
	}
	must(t, act(g, raiseDoor))
	if must(t, g.Run(15*72, nil)); global(g, "arrived") == 0 || route.Result(global(g, "result")) == route.NoPath {
		t.Errorf("with it open the monster is at %v, and the result is %v", g.World().Edicts[2].V.Origin, global(g, "result"))
	}
}

// A straight line that is tried at intervals can graze a corner. Nothing but the planner moves the monster here.
func TestAPathNeverCatchesOnACorner(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	var pillars []qmap.Brush
	for i := range 36 {
		x, y := float64(i%6*160-420+dice.IntN(24)), float64(i/6*160-420+dice.IntN(24))
		pillars = append(pillars, block(x, y, 0, x+40, y+40, 128))
	}
	g := room(t, "", "-480 -480 25", pillars)
	must(t, g.Run(1, nil))
	w := g.World()
	monster, planner := w.Edicts[2], route.NewPlanner(&w.Mover)
	w.Edicts[1].V.Solid = vm.SolidNot
	for range 40 {
		goal, result := geom.Vec3{float32(dice.IntN(5)*160 - 310), float32(dice.IntN(5)*160 - 310), 24}, route.NoPath
		for stride := 0; stride < 200 && result != route.AtGoal; stride++ {
			w.Mover.Time += 0.1
			result = planner.Walk(&monster.Body, goal, 14)
		}
		if result != route.AtGoal {
			t.Fatalf("on its way to %v it stopped at %v, with the result %v", goal, monster.V.Origin, result)
		}
	}
}

func TestFollowingAPathAllocatesNothing(t *testing.T) {
	g := room(t, "", "256 0 25", uWall())
	g.Players[0].Deaf = true
	must(t, g.Run(2*72, nil))
	if allocs := testing.AllocsPerRun(10, func() { must(t, g.Run(15, nil)) }); allocs > 0 || route.Result(global(g, "result")) != route.InProgress {
		t.Errorf("%g allocations, and the result is %v", allocs, global(g, "result"))
	}
}
