package main

import (
	"fmt"

	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/sdk/quake"
)

type (
	scene  = arena.Scene
	things = []sandbox.Thing
	game   = arena.Game
	box    = sandbox.Box
)

// equip gives the player, in the first tick, every weapon and enough health to see a scene out.
func equip(g *game, weapon uint8) {
	switch {
	case g.At(0):
		g.Move().Impulse, g.Player().Health = 9, 5000
	case g.At(0.1):
		g.Move().Impulse, g.Player().AmmoCells = weapon, 100
	}
}

// shoot is a script that turns a weapon on a class of entity, from a time on.
func shoot(class string, weapon uint8, from float64) func(*game) {
	return func(g *game) {
		equip(g, weapon)
		g.LookAt(class)
		g.Press(protocol.ButtonAttack, g.Seconds() >= from)
	}
}

// dodge is a script that runs about, and never fires.
func dodge(g *game) {
	equip(g, 2)
	g.Move().Angles[1] = float32(g.Seconds() * 40)
	g.Move().Forward = 0
	if int(g.Seconds())%5 >= 3 {
		g.Move().Forward = 320
	}
}

func monsterScenes() (all []scene) {
	for _, name := range []string{
		"army", "dog", "enforcer", "knight", "hell_knight", "ogre", "demon1",
		"shambler", "wizard", "zombie", "shalrath", "tarbaby", "fish",
	} {
		class := "monster_" + name
		add := func(what, commands string, seconds float64, script func(*game), cast ...sandbox.Thing) {
			if name == "fish" {
				cast = append(cast, sandbox.Block("*water", box{-1200, -1200, 0, 1200, 1200, 200}))
			}
			all = append(all, scene{Name: class + " " + what, Commands: commands, Seconds: seconds, Script: script, Things: cast})
		}
		at := func(x, y int, keys ...string) sandbox.Thing {
			return sandbox.Point(class, x, y, 32, append([]string{"angle", "180"}, keys...)...)
		}
		pillar := sandbox.Block("wall", box{200, -150, 0, 260, -60, 300})

		add("hunts", "", 20, dodge, at(700, 90), pillar)
		add("hunts in a nightmare", "skill 3", 15, dodge, at(400, 90), pillar)
		add("kills", "", 25, nil, at(110, 20))
		add("patrols", "", 20, func(g *game) { g.Player().Flags = float32(int(g.Player().Flags) | int(quake.FlagNoTarget)) },
			at(400, 0, "target", "a"),
			sandbox.Point("path_corner", 330, 40, 32, "targetname", "a", "target", "b"),
			sandbox.Point("path_corner", 400, 120, 32, "targetname", "b", "target", "nowhere"))
		keys := []string{"target", "gate"}
		if name == "fish" {
			keys = nil // id's would swim to it
		}
		add("is shot", "", 16, shoot(class, 2, 1), at(350, 30, keys...),
			sandbox.Brush("func_door", box{-400, 0, 0, -380, 64, 64}, "targetname", "gate", "angle", "-1"))
		add("is nailed", "", 10, shoot(class, 4, 1), at(500, -70))
		add("is shot in a nightmare", "skill 3", 12, shoot(class, 3, 2), at(300, 30))
		add("is blown up", "", 8, func(g *game) {
			shoot(class, 7, 1)(g)
			if g.At(0.5) {
				g.Move().Impulse = 255
			}
		}, at(450, 10))
		add("is caught in crossfire", "", 25, func(g *game) { equip(g, 2) },
			at(250, 0), sandbox.Point("monster_army", 480, 30, 32, "angle", "180"), sandbox.Point("monster_ogre", 420, -120, 32, "angle", "180"))
	}
	return append(all,
		scene{Name: "monster_zombie crucified", Seconds: 4, Things: things{sandbox.Point("monster_zombie", 200, 0, 90, "spawnflags", "1")}},
		scene{Name: "monsters raise the alarm", Seconds: 6, Script: dodge, Things: things{
			sandbox.Point("monster_knight", 600, 0, 24, "angle", "180"),
			sandbox.Point("monster_knight", 700, 300, 24, "angle", "250"),
			sandbox.Point("monster_knight", 700, -300, 24, "angle", "110", "spawnflags", "1"),
			sandbox.Block("wall", box{300, 60, 0, 320, 900, 300}), sandbox.Block("wall", box{300, -900, 0, 320, -60, 300}),
		}},
		scene{Name: "monsters stay out of deathmatch", Commands: "deathmatch 1", Seconds: 1, Things: things{
			sandbox.Point("monster_dog", 200, 0, 24), sandbox.Point("monster_boss", 600, 0, 24), sandbox.Point("monster_oldone", -600, 0, 24),
		}},
	)
}

func bossScenes() (all []scene) {
	for _, skill := range []int{0, 2} {
		all = append(all, scene{
			Name: fmt.Sprint("monster_boss on skill ", skill), Commands: fmt.Sprint("skill ", skill), Seconds: 30,
			Things: things{
				sandbox.Point("monster_boss", 700, 0, 24, "targetname", "boss", "target", "gate", "angle", "180"),
				sandbox.Brush("trigger_once", box{-40, -40, 0, 40, 40, 60}, "target", "boss"),
				sandbox.Brush("func_door", box{680, 280, 500, 720, 320, 600}, "angle", "-2", "wait", "20", "targetname", "rods", "target", "lightning"),
				sandbox.Brush("func_door", box{680, -320, 500, 720, -280, 600}, "angle", "-2", "wait", "20", "targetname", "rods", "target", "lightning"),
				sandbox.Point("event_lightning", 0, 0, 300, "targetname", "arc"),
				sandbox.Brush("trigger_multiple", box{-440, 260, 0, -360, 340, 60}, "target", "rods", "wait", "4"),
				sandbox.Brush("trigger_multiple", box{-440, -340, 0, -360, -260, 60}, "target", "arc", "wait", "4"),
				sandbox.Brush("func_door", box{-900, 0, 0, -880, 64, 64}, "targetname", "gate", "angle", "-1"),
			},
			Script: func(g *game) {
				equip(g, 2)
				g.Move().Forward = 100
				for _, t := range []float64{5, 12, 19} {
					if g.At(t) {
						g.Put(-400, 300, 25)
					} else if g.At(t + 3) {
						g.Put(-400, -300, 25)
					}
				}
			},
		})
	}
	return append(all,
		scene{Name: "monster_boss kills", Seconds: 12, Things: things{
			sandbox.Point("monster_boss", 700, 0, 24, "targetname", "boss"),
			sandbox.Brush("trigger_once", box{-40, -40, 0, 40, 40, 60}, "target", "boss"),
		}},
		scene{Name: "monster_oldone", Seconds: 14, Script: walk(1, 2), Things: things{
			sandbox.Point("monster_oldone", 700, 0, 24),
			sandbox.Point("info_intermission", 300, -300, 100, "mangle", "10 40 0"),
			sandbox.Brush("trigger_teleport", box{100, -40, 0, 120, 40, 60}, "target", "orb"),
			sandbox.Point("misc_teleporttrain", 0, 0, 300, "target", "a", "targetname", "orb"),
			sandbox.Point("path_corner", 700, 0, 100, "targetname", "a", "target", "a"),
		}},
	)
}
