// Package scenery is what dresses a level: lights, flames, background sounds
// and walls that do not move. Most of it leaves its mark while the level
// spawns, and costs nothing afterwards. The counterpart in QuakeC is misc.qc.
package scenery

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

func init() {
	quake.Class("info_null", (*quake.Entity).Remove) // where a spotlight points
	quake.Class("info_notnull", func(*quake.Entity) {})
	quake.Class("viewthing", func(e *quake.Entity) { e.SetModel("progs/player.mdl") }) // for the viewmodel command
	quake.Class("air_bubbles", spawnBubbles)

	quake.Class("func_wall", spawnWall)
	quake.Class("func_illusionary", spawnIllusion)
	quake.Class("func_episodegate", func(t *level.Thing) {
		if quake.ServerFlags&t.SpawnFlags != 0 { // that episode is done
			spawnWall(t)
		}
	})
	quake.Class("func_bossgate", func(t *level.Thing) {
		if quake.ServerFlags&level.AllRunes != level.AllRunes {
			spawnWall(t)
		}
	})

	quake.Class("ambient_comp_hum", func(e *quake.Entity) { fx.Loop(e.Origin, "ambience/comp1.wav", 1) })
	quake.Class("ambient_drip", func(e *quake.Entity) { fx.Loop(e.Origin, "ambience/drip1.wav", 0.5) })
	quake.Class("ambient_drone", func(e *quake.Entity) { fx.Loop(e.Origin, "ambience/drone6.wav", 0.5) })
	quake.Class("ambient_flouro_buzz", func(e *quake.Entity) { fx.Loop(e.Origin, buzzSound, 1) })
	quake.Class("ambient_light_buzz", func(e *quake.Entity) { fx.Loop(e.Origin, humSound, 0.5) })
	quake.Class("ambient_suck_wind", func(e *quake.Entity) { fx.Loop(e.Origin, "ambience/suck1.wav", 1) })
	quake.Class("ambient_swamp1", func(e *quake.Entity) { fx.Loop(e.Origin, "ambience/swamp1.wav", 0.5) })
	quake.Class("ambient_swamp2", func(e *quake.Entity) { fx.Loop(e.Origin, "ambience/swamp2.wav", 0.5) })
	quake.Class("ambient_thunder", func(e *quake.Entity) { fx.Loop(e.Origin, "ambience/thunder1.wav", 0.5) })
}

// spawnWall makes a solid brush that swaps its animated textures when it is used.
func spawnWall(t *level.Thing) {
	t.BecomeWall()
	t.OnUse = func(*quake.Entity) { t.Frame = 1 - t.Frame }
}

func spawnIllusion(e *quake.Entity) {
	e.Angles = quake.Vec3{}
	e.SetModel(e.Model)
	e.MakeStatic()
}

func spawnBubbles(t *level.Thing) {
	if quake.Deathmatch != 0 {
		t.Remove()
		return
	}
	t.After(1, func() {
		fx.Bubble(t.Origin)
		t.NextThink = quake.Time + quake.Random() + 0.5
	})
}
