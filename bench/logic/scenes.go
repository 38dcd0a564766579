package main

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/bench/logic/arena"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/sandbox"
)

// walk is a script that goes along x from one second to another.
func walk(from, to float64) func(*game) {
	return func(g *game) {
		g.Move().Forward = 0
		if g.Between(from, to) {
			g.Move().Forward = 200
		}
	}
}

func both(scripts ...func(*game)) func(*game) {
	return func(g *game) {
		for _, script := range scripts {
			script(g)
		}
	}
}

func holdButton(button uint8, from, to float64) func(*game) {
	return func(g *game) { g.Press(button, g.Between(from, to)) }
}

// tapFire presses the trigger for a moment in each second, as one who waits to go on does.
func tapFire(g *game) { g.Press(protocol.ButtonAttack, g.Seconds()-float64(int(g.Seconds())) > 0.8) }

func weaponScenes() (all []scene) {
	for slot := uint8(1); slot <= 8; slot++ {
		name := fmt.Sprint("weapon ", slot)
		all = append(all,
			scene{Name: name + " at a wall", Seconds: 8, Things: things{sandbox.Block("wall", box{60, -40, 0, 80, 200, 200})},
				Script: both(holdButton(protocol.ButtonAttack, 1, 5), func(g *game) {
					equip(g, slot)
					g.Move().Angles[0], g.Move().Angles[1] = float32(int(g.Seconds())%2*10), float32(g.Seconds()*-15+30)
				})},
			scene{Name: name + " at the sky", Seconds: 4, Things: things{sandbox.Block("sky1", box{400, -400, 0, 480, 400, 800})},
				Script: both(holdButton(protocol.ButtonAttack, 1, 2), func(g *game) { equip(g, slot) })},
			scene{Name: name + " at an ogre", Seconds: 10, Things: things{sandbox.Point("monster_ogre", 200, 40, 24)},
				Script: shoot("monster_ogre", slot, 1)},
			scene{Name: name + " runs dry", Seconds: 10, Script: both(holdButton(protocol.ButtonAttack, 1, 9), func(g *game) {
				if equip(g, slot); g.At(0.05) {
					p := g.Player()
					p.AmmoShells, p.AmmoNails, p.AmmoRockets = 5, 7, 2
				} else if g.At(0.5) {
					g.Player().AmmoCells, g.Move().Impulse = 6, slot
				}
			})},
		)
	}
	return append(all,
		scene{Name: "weapon 8 under water", Seconds: 3, Things: things{sandbox.Block("*water", box{-300, -300, 0, 300, 300, 100})},
			Script: both(holdButton(protocol.ButtonAttack, 1, 1.5), func(g *game) { equip(g, 8) })},
		scene{Name: "weapon 7 for a jump", Seconds: 4, Script: both(holdButton(protocol.ButtonAttack|protocol.ButtonJump, 1, 1.2), func(g *game) {
			equip(g, 7)
			g.Move().Angles[0] = 80
		})},
		scene{Name: "weapons in turn", Seconds: 4, Script: func(g *game) {
			if equip(g, 1); g.Seconds() > 1 {
				g.Move().Impulse, g.Player().AmmoNails = 10, 1
			}
		}},
	)
}

func itemScenes() (all []scene) {
	for _, item := range [][2]string{
		{"item_health", "0"}, {"item_health", "1"}, {"item_health", "2"},
		{"item_armor1", "0"}, {"item_armor2", "0"}, {"item_armorInv", "0"},
		{"item_shells", "0"}, {"item_shells", "1"}, {"item_spikes", "0"}, {"item_spikes", "1"},
		{"item_rockets", "0"}, {"item_rockets", "1"}, {"item_cells", "0"}, {"item_cells", "1"},
		{"item_weapon", "1"}, {"item_weapon", "10"}, {"item_weapon", "4"}, {"item_weapon", "12"},
		{"weapon_supershotgun", "0"}, {"weapon_nailgun", "0"}, {"weapon_supernailgun", "0"},
		{"weapon_grenadelauncher", "0"}, {"weapon_rocketlauncher", "0"}, {"weapon_lightning", "0"},
		{"item_key1", "0"}, {"item_key2", "0"}, {"item_sigil", "1"}, {"item_sigil", "8"},
		{"item_artifact_super_damage", "0"}, {"item_artifact_envirosuit", "0"},
		{"item_artifact_invisibility", "0"}, {"item_artifact_invulnerability", "0"},
	} {
		class, flags := item[0], item[1]
		for _, rules := range []string{"coop 0", "coop 1", "deathmatch 1", "deathmatch 2"} {
			s := scene{
				Name: fmt.Sprintf("%s with flags %s in %s", class, flags, rules), Commands: rules, Seconds: 36,
				// The player visits two, and ends in the path of a trap, which tries any armour or power.
				Things: things{
					sandbox.Point(class, 100, 0, 40, "spawnflags", flags), sandbox.Point(class, 220, 0, 40, "spawnflags", flags),
					sandbox.Point("trap_shooter", 384, 200, 30, "angle", "270", "wait", "8"),
				},
				Script: both(holdButton(protocol.ButtonAttack, 5, 5.1), func(g *game) {
					if g.At(0) {
						g.Player().Health = 70
					}
					for i, x := range []float32{110, 230, 384} {
						if g.At(float64(1 + i)) {
							g.Put(x, 0, 25)
						}
					}
				}),
			}
			switch {
			case rules == "deathmatch 1" && strings.HasPrefix(class, "item_artifact_inv"):
				s.Seconds = 305
			case rules == "deathmatch 1" && flags == "2":
				s.Seconds = 110
			case strings.HasPrefix(class, "item_artifact") && rules != "coop 1":
				s.Seconds = 65
			case strings.HasPrefix(rules, "coop"):
				s.Seconds = 10
			}
			all = append(all, s)
		}
	}
	return all
}

func moverScenes() (all []scene) {
	add := func(name string, seconds float64, script func(*game), cast ...sandbox.Thing) {
		all = append(all, scene{Name: name, Seconds: seconds, Script: script, Things: cast})
	}
	gate, left, right := box{150, -64, 0, 166, 64, 128}, box{150, 0, 0, 166, 64, 128}, box{150, -64, 0, 166, 0, 128}
	plate := sandbox.Brush("trigger_multiple", box{-40, -40, 0, 40, 40, 60}, "target", "it", "wait", "5")
	fire := holdButton(protocol.ButtonAttack, 1, 9)
	for sounds := range 5 {
		key := fmt.Sprint(sounds)
		add("func_door with sounds "+key, 8, walk(1, 3), sandbox.Brush("func_door", gate, "angle", "-1", "sounds", key))
		if sounds < 4 {
			add("func_button with sounds "+key, 8, walk(1, 6), sandbox.Brush("func_button", gate, "target", "it", "sounds", key),
				sandbox.Brush("func_wall", box{-300, 0, 0, -280, 64, 64}, "targetname", "it"))
			add("func_door_secret with flags "+fmt.Sprint(1<<sounds), 20, holdButton(protocol.ButtonAttack, 1, 1.2),
				sandbox.Brush("func_door_secret", gate, "angle", "90", "sounds", key, "spawnflags", fmt.Sprint(1<<sounds)))
		}
		if sounds < 3 {
			add("func_plat with sounds "+key, 14, both(walk(1, 1.7), walkOn(6)), sandbox.Brush("func_plat", box{100, -64, 192, 228, 64, 208}, "height", "200", "sounds", key, "spawnflags", fmt.Sprint(sounds/2)))
		}
	}
	add("func_door in a pair", 8, walk(1, 3), sandbox.Brush("func_door", left, "angle", "90", "speed", "37", "lip", "3"), sandbox.Brush("func_door", right, "angle", "270"))
	add("func_door that toggles", 14, nil, plate, sandbox.Brush("func_door", gate, "angle", "45", "targetname", "it", "spawnflags", "32"))
	add("func_door that starts open", 10, nil, plate, sandbox.Brush("func_door", gate, "angle", "-2", "targetname", "it", "spawnflags", "1", "wait", "1"))
	add("func_door that is shot", 10, fire, sandbox.Brush("func_door", gate, "angle", "-1", "health", "30"))
	add("func_door with a message", 6, walk(1, 6), sandbox.Brush("func_door", gate, "targetname", "it", "message", "Not here"))
	for _, wait := range []string{"1", "-1"} {
		add("func_door that crushes, with wait "+wait, 10, nil, plate,
			sandbox.Brush("func_door", box{-64, -64, 100, 64, 64, 200}, "angle", "-2", "targetname", "it", "dmg", "7", "wait", wait))
	}
	for worldType := range 3 {
		add(fmt.Sprint("func_door locked in world type ", worldType), 10, func(g *game) {
			if walk(1, 9)(g); g.At(4) {
				g.Put(-300, 0, 25)
			}
		}, sandbox.WorldKeys("worldtype", fmt.Sprint(worldType)), sandbox.Point("item_key1", -200, 0, 30), sandbox.Point("item_key2", -120, 0, 30),
			sandbox.Brush("func_door", left, "angle", "90", "spawnflags", "16"), sandbox.Brush("func_door", right, "angle", "270", "spawnflags", "16"))
	}
	add("func_door_secret that is used", 16, nil, plate, sandbox.Brush("func_door_secret", gate, "targetname", "it", "t_width", "30", "t_length", "70", "wait", "2"))
	add("func_button that is shot", 10, fire, sandbox.Brush("func_button", gate, "health", "10", "wait", "2", "delay", "0.5", "target", "it"),
		sandbox.Point("light", 0, 0, 200, "targetname", "it", "style", "32"))
	add("func_plat that is unlocked and crushes", 10, nil, plate, sandbox.Brush("func_plat", box{-20, -64, 100, 20, 64, 116}, "height", "108", "targetname", "it"))
	for _, name := range []string{"", "it"} {
		keys := []string{"target", "a", "sounds", "1", "speed", "130"}
		if name != "" {
			keys = append(keys, "targetname", name)
		}
		add(fmt.Sprintf("func_train named %q", name), 25, nil, plate, sandbox.Brush("func_train", box{300, 0, 0, 364, 64, 64}, keys...),
			sandbox.Block("wall", box{-80, -50, 0, -60, 50, 100}),
			sandbox.Point("path_corner", 300, 0, 4, "targetname", "a", "target", "b"),
			sandbox.Point("path_corner", 300, 200, 90, "targetname", "b", "target", "c", "wait", "1.5"),
			sandbox.Point("path_corner", 200, -32, 4, "targetname", "c", "target", "d"),
			sandbox.Point("path_corner", -55, -32, 4, "targetname", "d", "target", "a"))
	}
	return all
}

// walkOn walks from a time to the end.
func walkOn(from float64) func(*game) {
	return func(g *game) {
		if g.Seconds() >= from {
			g.Move().Forward = 200
		}
	}
}

func triggerScenes() (all []scene) {
	add := func(name string, seconds float64, script func(*game), cast ...sandbox.Thing) {
		all = append(all, scene{Name: name, Seconds: seconds, Script: script, Things: cast})
	}
	here, ahead := box{-40, -40, 0, 40, 40, 60}, box{100, -40, 0, 300, 40, 60}
	lamp := sandbox.Point("light_fluoro", 0, 0, 200, "targetname", "it", "style", "33", "spawnflags", "1")
	add("trigger_multiple", 5, walk(1, 4), lamp, sandbox.Brush("trigger_multiple", ahead, "target", "it", "sounds", "3", "angle", "10"))
	add("trigger_multiple faced away from", 4, walk(1, 4), lamp, sandbox.Brush("trigger_multiple", ahead, "target", "it", "angle", "180"))
	add("trigger_multiple that is shot", 5, holdButton(protocol.ButtonAttack, 1, 5), lamp, sandbox.Brush("trigger_multiple", ahead, "target", "it", "health", "30", "wait", "1"))
	add("trigger_once with a killtarget", 4, walk(1, 4), sandbox.Brush("func_wall", box{400, -9, 0, 410, 9, 90}, "targetname", "it"),
		sandbox.Brush("trigger_once", ahead, "killtarget", "it", "message", "Gone", "delay", "0.3"))
	add("trigger_secret", 3, walk(1, 3), sandbox.Brush("trigger_secret", ahead))
	add("trigger_counter and trigger_relay", 6, nil, lamp, sandbox.Brush("trigger_multiple", here, "target", "c", "wait", "0.7"),
		sandbox.Point("trigger_counter", 0, 0, 99, "targetname", "c", "count", "5", "target", "r"),
		sandbox.Point("trigger_relay", 0, 0, 99, "targetname", "r", "target", "it", "delay", "1"))
	add("trigger_teleport", 4, walk(1, 2), sandbox.Brush("trigger_teleport", ahead, "target", "to"),
		sandbox.Point("info_teleport_destination", -500, 300, 0, "targetname", "to", "angle", "120"), sandbox.Point("monster_ogre", -500, 300, 24, "angle", "180"))
	add("trigger_teleport for an ambush", 7, walk(1, 2), sandbox.Brush("trigger_once", ahead, "target", "go"),
		sandbox.Brush("trigger_teleport", box{-900, -40, 0, -820, 40, 60}, "target", "to", "targetname", "go"),
		sandbox.Point("monster_knight", -860, 0, 24, "angle", "180", "targetname", "go"),
		sandbox.Point("info_teleport_destination", 500, 300, 0, "targetname", "to", "angle", "200"))
	add("trigger_hurt", 8, walk(1, 2), sandbox.Brush("trigger_hurt", ahead, "dmg", "20"))
	add("trigger_push", 5, walk(1, 2), sandbox.Brush("trigger_push", ahead, "angle", "-1", "speed", "60"))
	add("trigger_push for a grenade", 5, shoot("", 6, 1), sandbox.Brush("trigger_push", box{100, -40, 0, 300, 40, 200}, "angle", "90", "speed", "30"))
	add("trigger_monsterjump", 6, dodge, sandbox.Block("wall", box{300, -200, 0, 700, 200, 40}), sandbox.Point("monster_knight", 400, 0, 64, "angle", "180"),
		sandbox.Brush("trigger_monsterjump", box{300, -200, 40, 330, 200, 60}, "angle", "180"))
	add("trigger_setskill", 3, walk(1, 3), sandbox.Brush("trigger_setskill", ahead, "message", "2"))
	add("trigger_onlyregistered", 3, walk(1, 3), lamp, sandbox.Brush("trigger_onlyregistered", ahead, "target", "it", "message", "Buy"))
	for _, flags := range []string{"0", "1", "2"} {
		add("trap_shooter with flags "+flags, 9, walk(5, 9), sandbox.Point("trap_shooter", 0, 300, 30, "angle", "270", "spawnflags", flags, "nextthink", "0.4"))
		add("trap_spikeshooter with flags "+flags, 5, nil, sandbox.Brush("trigger_multiple", here, "target", "it", "wait", "1"),
			sandbox.Point("trap_spikeshooter", 0, 0, 300, "angle", "-2", "spawnflags", flags, "targetname", "it"))
	}
	add("misc_fireball", 15, nil, sandbox.Point("misc_fireball", 0, 0, 100, "speed", "200"))
	add("misc_explobox", 4, shoot("misc_explobox", 2, 1),
		sandbox.Point("misc_explobox", 120, 0, 30), sandbox.Point("misc_explobox2", 200, 60, 30))
	add("air_bubbles", 12, nil, sandbox.Point("air_bubbles", 100, 0, 30))
	return all
}

func playerScenes() (all []scene) {
	for _, liquid := range []string{"*water", "*slime", "*lava"} {
		pool := sandbox.Block(liquid, box{-300, -300, 0, 300, 300, 120})
		all = append(all,
			scene{Name: "player dies in " + liquid, Seconds: 28, Things: things{pool}},
			scene{Name: "player has a suit in " + liquid, Seconds: 36, Things: things{pool, sandbox.Point("item_artifact_envirosuit", 0, 0, 30)},
				Script: func(g *game) { equip(g, 1) }},
			scene{Name: "player climbs out of " + liquid, Seconds: 12, Things: things{pool, sandbox.Block("wall", box{300, -300, 0, 600, 300, 128})},
				Script: both(walk(5, 10), holdButton(protocol.ButtonJump, 4, 9), func(g *game) { equip(g, 2) })},
		)
	}
	exit := func(keys ...string) sandbox.Thing {
		return sandbox.Brush("trigger_changelevel", box{100, -40, 0, 140, 40, 60}, append([]string{"map", "next"}, keys...)...)
	}
	views := things{
		sandbox.Point("info_intermission", 300, 0, 200, "mangle", "20 90 0"), sandbox.Point("info_intermission", -300, 0, 200, "mangle", "0 45 0"),
		sandbox.Point("item_armor2", 50, 0, 10), sandbox.Point("item_key1", 50, 0, 30),
	}
	leave := both(walk(1, 2), tapFire)
	for _, name := range []string{"arena", "e1m7", "e2m6", "e3m6", "e4m7", "e1m8"} {
		all = append(all, scene{Name: "player leaves " + name, Map: name, Seconds: 9, Script: leave, Things: append(things{exit()}, views...)})
	}
	spots := things{
		sandbox.Point("info_player_deathmatch", 200, 0, 24, "angle", "180"), sandbox.Point("info_player_deathmatch", -200, 0, 24),
		sandbox.Point("info_player_coop", 200, 0, 24, "angle", "180"), sandbox.Point("weapon_rocketlauncher", 200, 0, 10),
		sandbox.Brush("trigger_changelevel", box{0, 0, 800, 40, 40, 860}, "map", "next"),
	}
	brawl := func(g *game) {
		for i, p := range g.Players {
			me, foe := g.World().Edicts[1+i].V, g.World().Edicts[2-i].V
			p.Move.Angles, p.Move.Buttons = arena.AnglesOf(foe.Origin.Sub(me.Origin)), uint8(int(g.Seconds()*3)+i)%2
		}
	}
	for _, rules := range []string{"deathmatch 1", "deathmatch 1; fraglimit 2", "deathmatch 1; timelimit 0.2", "coop 1", "coop 1; teamplay 1"} {
		all = append(all, scene{Name: "players fight with " + rules, Commands: rules, Players: 2, Seconds: 40, Script: brawl, Things: spots})
	}
	return append(all,
		scene{Name: "player jumps and falls", Seconds: 8, Script: both(walk(0, 3), holdButton(protocol.ButtonJump, 1, 2), func(g *game) {
			if g.At(3) {
				g.Put(0, 0, 150)
			} else if g.At(5) {
				g.Put(0, 0, 600)
			}
		})},
		scene{Name: "player leaves at once", Seconds: 4, Script: walk(1, 2), Things: things{exit("spawnflags", "1")}},
		scene{Name: "player leaves with four runes", Map: "e4m7", Seconds: 10, Script: leave,
			Things: append(things{exit("map", "start"), sandbox.Point("item_sigil", 50, 0, 30, "spawnflags", "15"),
				sandbox.Brush("func_bossgate", box{-300, 0, 0, -280, 9, 9}), sandbox.Brush("func_episodegate", box{-400, 0, 0, -380, 9, 9}, "spawnflags", "2"),
				sandbox.Point("info_player_start2", 0, 400, 24)}, views...)},
		scene{Name: "player may not leave", Commands: "deathmatch 1; noexit 1", Seconds: 6, Script: leave, Things: things{exit()}},
		scene{Name: "player gives up", Commands: "deathmatch 1", Seconds: 8, Things: spots, Script: func(g *game) {
			if g.Between(1, 7) && g.At(float64(int(g.Seconds()))) {
				g.Players[0].Command("kill")
			}
		}},
	)
}
