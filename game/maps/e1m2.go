package maps

import "github.com/temblor-engine/temblor/game/maps/kit"

// sunkenBell is the last level. Its hub is a belfry in a lake of fire: the baths
// to the north hold the silver key, the foundry to the south the gold, and the
// upper bridges lead out to the summit.
func sunkenBell() *kit.Level {
	level, s := newLevel("e1m2", "The Sunken Bell", "fog", "0.02 0.2 0.11 0.09", "_minlight", "22")
	cavern(s)
	descent(s)
	baths(s)
	foundry(s)
	summit(s)
	s.vantage(-640, -520, 330, -5, 40)
	return level
}

const finale = `The rune is warm in your hand, and\n` +
	`far below you the great bell hangs\n` +
	`still for the first time in a year.\n\n` +
	`The monks cast it to wake the dead\n` +
	`for prayer. They did not ask what\n` +
	`else lay sleeping in the mountain.\n\n` +
	`You start down through the dusk.\n` +
	`Under your boots, very gently,\n` +
	`the ground turns over.`

func cavern(s site) {
	st := cold("flags")
	s.Carve(rock(), kit.Join(kit.Drum(1024, -448, 832), kit.Octagon(640, 1216)), kit.Drum(320, 1216, 1344))
	s.sky(kit.Drum(320, 1336, 1344))
	s.lava(-1024, -1024, -448, 1024, 1024, -352)
	s.at(-260, -260, 1100, 0).wash(dusk, 280, 1200)
	s.quarters(func(side site) {
		for _, c := range [][4]int{{980, 380, 220, 1100}, {720, 720, 260, 1300}, {380, 980, 220, 950}, {560, 520, 110, 330}} {
			side.at(c[0], c[1], -448, 0).crag(c[2], c[2]/2, c[3])
		}
		side.at(480, 300, 1216, 0).stalactite(120, 380)
		side.at(260, 720, 1120, 0).stalactite(150, 480)
		side.at(520, 240, -250, 0).wash(ember, 330, 900)
		side.at(240, 520, -250, 0).wash(ember, 330, 900)
		side.at(400, 400, -380, 0).Entity("misc_fireball", "speed", "520")

		side.at(896, 0, -448, 180).gable(st, 160, 1056, 160)
		sides(func(hand int) { side.at(896, hand*120, 0, 180).lamp(teal, 96) })
		if side.Yaw() != 0 {
			side.at(320, 0, 0, 0).bridge(st, 2, 288, 56, 448)
		}
		if side.Yaw() == 0 || side.Yaw() == 270 {
			side.at(256, 0, 384, 0).bridge(st, 1, 640, 48, 190)
		} else {
			side.at(896, 0, 280, 180).window(st, teal, 40, 208)
		}

		// The belfry has two open storeys.
		side.at(200, 200, 0, 0).pillar(st, 32, 368)
		side.at(200, 200, 384, 0).pillar(st, 28, 256)
		side.at(200, 200, 640, 0).pinnacle(st, 28, 200)
		side.at(200, 0, 0, 0).ring(st.stone, kit.Arch(168, 200, 144), kit.Arch(200, 200, 176), -20, 20)
		side.at(200, 0, 0, 0).ring(st.stone, kit.Arch(172, 640, 180), kit.Arch(204, 640, 220), -20, 20)
		side.Detail(look{Wall: st.trim.Wall, Floor: st.Floor, Ceiling: st.stone.Wall}, box(112, -112, 368, 256, 256, 384))
		side.Detail(kit.Plain("iron"), box(0, -12, 816, 200, 12, 840))
		side.at(130, 130, 420, 0).shine("light", teal, 520)
		side.at(330, 0, 600, 0).wash(fire, 300, 520)
		side.at(700, 0, 520, 0).wash(dusk, 110, 480)
	})
	s.Build(kit.Structure, st.look, kit.Drum(272, -448, -48))
	s.Detail(st.stone, kit.Join(kit.Octagon(272, -96), kit.Octagon(320, -16)))
	s.Detail(look{Wall: st.trim.Wall, Floor: tiled("tiles")}, kit.Drum(320, -16, 0))
	s.at(0, 0, 500, 0).bell(140)
	s.at(0, 0, 200, 0).wash(teal, 280, 480)
	s.at(250, 0, 0, 0).brazier()
	s.at(0, 0, 300, 0).Entity("ambient_drone")

	s.monster("knight", 60, 80, 0, 180)
	s.monster("army", 60, -120, 0, 180)
	s.monster("army", 0, 600, 0, 270)
	s.monster("ogre", 180, 0, 384, 180, "spawnflags", notEasy)
	s.item("item_health", 100, 0, 0)
	s.item("item_shells", 0, 0, 0, "spawnflags", big)
	s.item("item_rockets", -180, 0, 384, "spawnflags", big)
	s.item("item_health", 180, -100, 384)
	s.rival(-100, 0, 0, 0)
}

func descent(s site) {
	st := cold("flags")
	hall{st, 2, 160, 112, 112}.build(s.at(-1984, 0, 128, 0), func(wall site, _, _ int) { wall.torch(84) })
	hall{st, 2, 176, 176, 144}.build(s.at(-1472, 0, 0, 0), func(wall site, bay, side int) {
		if bay == 1 && side > 0 {
			wall.hiddenRoom(st, "item_armor2")
		} else {
			wall.Detail(look{Wall: st.stone.Wall, End: tiled("ossuary")}, box(0, -64, 0, 8, 64, 128))
		}
	})
	s.at(-1472, 0, 0, 180).stairway(st, 8, 64)
	s.at(-1120, 0, 0, 0).doorway(st, 224, 64, 112)
	s.at(-1296, 0, 170, 0).lantern(fire, 190)
	s.at(-1920, 0, 128, 0).arrival()
	s.item("weapon_supershotgun", -1760, 0, 128)
	s.item("item_shells", -1744, 70, 128, "spawnflags", big)
	s.item("item_armor1", -1384, -110, 0)
	s.monster("dog", -1200, -100, 0, 180)
	s.monster("army", -1200, 100, 0, 180)
	s.rival(-1800, 0, 128, 0)
	s.Walk(p{-1760, 0, 128}, p{-1744, 56, 128}, p{-1680, 0, 128}, p{-1440, 0, 0}, p{-1384, -100, 0}, p{-1140, 0, 0}, p{-860, 0, 0},
		p{-300, 0, 0}, p{90, 0, 0}, p{0, 100, 0}, p{0, 300, 0}, p{0, 880, 0})
}

func baths(s site) {
	st := cold("tiles")
	room := s.at(0, 1120, 0, 90)
	hall{st, 5, 224, 288, 288}.build(room, func(wall site, bay, _ int) {
		if wall.at(0, 0, 176, 0).window(st, teal, 36, 160); bay == 0 || bay == 2 {
			wall.torch(96)
		}
	})
	room.at(-224, 0, 0, 0).doorway(st, 224, 64, 112)
	room.Carve(st.look, box(224, -160, -224, 960, 160, 0))
	room.at(416, 0, -128, 180).steps(st, 8, 64)
	room.water(224, -160, -224, 960, 720, -12)
	room.Detail(st.look, box(992, -304, 0, 1120, 304, 176))
	room.Detail(look{Wall: st.trim.Wall, Floor: st.Floor, Ceiling: st.stone.Wall}, box(976, -304, 176, 1120, 304, 192))
	sides(func(side int) {
		room.at(984, side*48, 192, 90*side).parapet(st, 240)
		room.at(1060, side*130, 192, 0).brazier()
		room.at(992, side*130, 170, 180).banner(28)
		room.at(560, side*160, -224, -90*side).lamp(teal, 96)
	})
	room.at(1120, 0, 424, 180).roseWindow(st, 72)
	room.at(450, 0, 240, 0).lantern(teal, 310)
	room.item("item_key1", 1030, 0, 192, "target", "silver")
	room.item("weapon_nailgun", 120, 0, 0)
	room.item("item_spikes", 120, 200, 0, "spawnflags", big)
	room.item("item_health", 120, -200, 0)
	room.item("item_shells", 900, -230, 0)
	room.monster("knight", 560, 224, 0, 180)
	room.monster("knight", 780, -224, 0, 180)
	room.monster("army", 900, 224, 0, 180)
	room.monster("ogre", 1056, -220, 192, 180, "spawnflags", notEasy)
	room.ambush("silver", "knight", 100, 120, 0, 0)
	room.ambush("silver", "knight", 100, -120, 0, 0, "spawnflags", notEasy)
	s.ambush("silver", "ogre", 0, -120, 0, 90)
	room.rival(120, -120, 0, 0)
	room.Carve(st.look, box(864, -320, -224, 944, -160, -144))
	room.at(904, -272, -224, 0).secret("item_health", "spawnflags", mega)
	room.at(904, -272, -170, 0).shine("light", fire, 200)
	room.Walk(p{120, 0, 0}, p{120, 190, 0}, p{120, -190, 0}, p{190, 0, 0}, p{460, 0, -120}, p{784, 60, -190})

	// A drain leads from the pool to the catacomb, and that to the balcony.
	low := cold("flags")
	s.at(-1024, 1520, 0, 0).undercroft(low, 3, 3)
	s.at(-160, 1904, -224, 180).Carve(low.look, opening(56, 56, 56).Along(0, 536))
	s.Carve(low.look, box(-696, 1848, -224, -584, 1960, 0))
	s.at(-300, 1960, -224, 270).lamp(fire, 40)
	s.at(-696, 1904, -224, 0).lamp(fire, 100)
	for _, cell := range []p{{-640, 1712}, {-1024, 1520}, {-1024, 1904}} {
		s.at(cell[0], cell[1], 112, 0).lantern(fire, 64)
	}
	s.at(-832, 1712, 60, 0).Entity("ambient_drip")
	s.at(-1024, 2384, 192, 0).crossing(low, 96, 112)
	s.at(0, 2384, 192, 0).crossing(low, 96, 112)
	s.at(-1024, 2000, 0, 90).stairway(low, 12, 64)
	hall{low, 4, 208, 96, 112}.build(s.at(-928, 2384, 192, 0), func(wall site, bay, side int) {
		if side > 0 {
			wall.at(0, 0, 56, 0).window(low, []glow{fire, teal}[bay%2], 24, 80)
		}
	})
	s.at(0, 2240, 192, 90).doorway(low, 48, 48, 88)
	s.at(-1120, 2384, 192, 0).torch(84)
	s.at(96, 2384, 192, 180).torch(84)
	s.monster("knight", -1024, 1520, 0, 45)
	s.monster("dog", -832, 1520, 0, 90)
	s.monster("army", -1024, 1904, 0, 0)
	s.monster("knight", -640, 1520, 0, 90, "spawnflags", hardOnly)
	s.monster("ogre", -300, 2384, 192, 180)
	s.monster("army", -100, 2420, 192, 180, "spawnflags", notEasy)
	s.item("weapon_grenadelauncher", -832, 1712, 0)
	s.item("item_rockets", -1024, 1520, 0)
	s.item("item_health", -1024, 1712, 0)
	s.item("item_spikes", -1024, 2384, 192, "spawnflags", big)
	s.item("item_health", 0, 2384, 192)
	s.Walk(p{-200, 1904, -200}, p{-640, 1904, -190}, p{-640, 1880, -40}, p{-640, 1780, 0}, p{-640, 1712, 0}, p{-1024, 1712, 0}, p{-1024, 1980, 0},
		p{-1024, 2384, 192}, p{0, 2384, 192}, p{0, 2150, 192}, p{0, 1960, -60}, p{0, 1480, -70}, p{0, 1300, 0}, p{0, 880, 0}, p{0, 200, 0}, p{0, -300, 0}, p{0, -960, 0})
}

func foundry(s site) {
	st := sooty()
	room := s.at(0, -1120, 0, 270)
	hall{st, 4, 256, 320, 512}.build(room, func(wall site, bay, side int) {
		if side < 0 || bay < 3 {
			wall.Carve(look{Wall: tiled("rock_hot"), End: stretched("lamp_fire")}, opening(56, 72, 70).Move(0, 0, 16).Along(-48, 0))
			wall.at(0, 0, 16, 0).frame(st, 56, 72)
			wall.Build(kit.Fence, look{Wall: tiled("skip"), End: tiled("{bars")}, box(-10, -56, 16, -8, 56, 160))
			wall.at(24, 0, 72, 0).shine("light", ember, 620)
		}
		wall.at(0, 0, 448, 0).window(st, fire, 32, 128)
	})
	room.at(-224, 0, 0, 0).doorway(cold("flags"), 224, 64, 112)
	room.at(-112, 0, 0, 0).doors(64, 112, silverKey)
	sides(func(side int) {
		room.Carve(kit.Plain("rock_hot"), box(256, side*96, -64, 704, side*176, 0))
		room.lava(256, side*96, -64, 704, side*176, -16)
		room.at(480, side*136, 40, 0).wash(ember, 220, 560)
	})
	for _, x := range []int{384, 640} {
		room.at(x, 0, 250, 0).bell(56)
		room.Detail(kit.Plain("iron"), box(x-3, -3, 376, x+3, 3, 768))
	}
	gallery := look{Wall: st.trim.Wall, Floor: tiled("planks"), Ceiling: tiled("planks")}
	room.Detail(gallery, box(0, -336, 368, 128, 336, 384), box(128, 192, 368, 840, 336, 384))
	for x := 256; x < 1024; x += 256 {
		room.Detail(st.stone, shape{{0, 192, 368}, {0, 320, 368}, {0, 320, 240}}.Along(x-8, x+8))
	}
	room.at(896, 264, 384, 0).lift(56, 376, "targetname", "gold")
	room.at(-224, 0, 384, 0).doorway(cold("flags"), 224, 48, 96)
	room.at(128, 0, 520, 0).lantern(teal, 250)
	room.at(870, 0, 200, 0).wash(dusk, 130, 600)
	room.at(512, -60, 600, 0).wash(dusk, 190, 640)

	pit := room.at(1408, 0, 0, 0)
	pit.rotunda(st, 320, 0, 288)
	room.at(1024, 0, 0, 0).doorway(st, 64, 64, 112)
	pit.dais(st, 128, 2)
	pit.at(0, 0, 200, 0).bell(100)
	pit.Detail(kit.Plain("iron"), box(-6, -6, 430, 6, 6, 530))
	pit.at(0, 0, 150, 0).shine("light", teal, 600)
	for _, yaw := range []int{90, 180, 270} {
		wall := pit.at(0, 0, 0, yaw).at(-320, 0, 0, 0)
		wall.at(0, 0, 120, 0).window(st, fire, 32, 112)
		wall.at(40, 0, 0, 0).brazier()
	}
	pit.item("item_key2", 0, 0, 32, "target", "gold")
	pit.Entity("trigger_relay", "targetname", "gold", "message", "A lift groans in the foundry")
	pit.ambush("gold", "knight", 150, 170, 0, 225)
	pit.ambush("gold", "knight", 150, -170, 0, 135)
	pit.ambush("gold", "dog", -150, 170, 0, 315, "spawnflags", notEasy)
	pit.item("item_health", -170, -130, 0)
	pit.item("item_shells", -170, 130, 0, "spawnflags", big)

	room.monster("army", 800, 60, 0, 180)
	room.monster("army", 520, -256, 0, 180)
	room.monster("ogre", 930, -100, 0, 180)
	room.monster("dog", 400, 256, 0, 180, "spawnflags", notEasy)
	room.monster("army", 500, 250, 384, 270)
	room.monster("ogre", 64, -220, 384, 0, "spawnflags", hardOnly)
	room.ambush("gold", "ogre", 180, 0, 0, 0)
	room.item("weapon_supernailgun", 480, 0, 0)
	room.item("item_spikes", 780, 0, 0, "spawnflags", big)
	room.item("item_health", 130, 0, 0)
	room.item("item_spikes", 300, 256, 384, "spawnflags", big)
	room.item("item_armor2", 64, 130, 384)
	room.at(64, -290, 384, 0).secret("item_artifact_super_damage")
	room.Detail(kit.Plain("planks"), box(0, -256, 384, 64, -192, 448), box(64, -240, 384, 112, -192, 416))
	room.rival(860, -200, 0, 180)
	room.Walk(p{130, 0, 0}, p{480, 0, 0}, p{780, 0, 0}, p{1130, 0, 0}, p{1238, 120, 0}, p{1408, 0, 32})
	room.Pause(2)
	room.Walk(p{1238, -120, 0}, p{1130, 0, 0}, p{960, 0, 0}, p{896, 150, 0}, p{896, 264, 8}, p{896, 264, 384}, p{780, 256, 384},
		p{64, 256, 384}, p{64, 0, 384}, p{-240, 0, 384})
	s.Walk(p{0, -180, 384}, p{140, -140, 384}, p{180, -90, 384}, p{180, 0, 384}, p{960, 0, 384})
}

// summit is the mountain's top, where the rune is, and its guard.
func summit(s site) {
	st := warm("flags", "ashlar")
	top := s.at(2176, 0, 512, 0)
	top.openAir(rock(), -768, -768, -256, 768, 768, 900, -256)
	top.sky(box(-768, -768, -256, 768, 768, -248))
	top.trigger("hurt", box(-768, -768, -248, 768, 768, -200), "dmg", "1000")
	top.outcrop("cobbles", 560, 256)
	top.Detail(kit.Plain("tiles"), kit.Drum(256, 0, 2))
	top.dais(cold("tiles"), 128, 2)
	top.quarters(func(side site) {
		sides(func(hand int) {
			side.at(440, hand*176, 0, 0).pillar(st, 22, 224)
			side.at(440, hand*176, 224, 0).pinnacle(st, 20, 96)
		})
		side.at(440, 0, 0, 0).ring(st.stone, kit.Arch(156, 224, 170), kit.Arch(184, 224, 204), -16, 16)
		side.at(552, -228, 0, 90).parapet(st, 456)
		side.Detail(band("frieze", "dressed"), shape{{558, 228, 0}, {546, 228, 0}, {228, 558, 0}, {228, 546, 0}, {558, 228, 32}, {546, 228, 32}, {228, 558, 32}, {228, 546, 32}})
		side.at(350, 350, 0, 0).brazier()
	})
	top.at(200, -330, 0, 0).rubble(st, 40)

	// The stairs come up through a turret, whose walls hide the edge of the sky.
	top.at(-528, 0, -256, 0).gable(st, 128, 512, 240)
	s.at(896, 0, 384, 0).doorway(cold("flags"), 224, 56, 96)
	s.at(1000, 0, 384, 0).doors(56, 96, goldKey)
	s.at(1120, 0, 384, 0).stairway(st, 8, 64)
	s.at(1312, 0, 512, 0).doorway(st, 336, 64, 112)
	s.at(1360, 0, 640, 0).lantern(fire, 70)
	top.at(528, 0, -256, 180).gable(st, 128, 512, 200)
	top.at(624, 0, 0, 180).Carve(st.look, opening(56, 96, 70).Along(0, 96))
	top.at(528, 0, 0, 180).frame(st, 56, 96)
	top.at(624, 0, 0, 180).portal(st, "changelevel", "map", "start", "finale", finale)
	top.at(544, 0, 0, 0).portcullis("quiet", 56, 166, "message", "Take the rune, and face its keepers")

	top.item("item_sigil", 0, 0, 32, "spawnflags", "1", "target", "rune")
	top.at(0, 0, 110, 0).shine("light", teal, 420)
	for _, x := range []int{-330, 330} {
		top.ambush("rune", "knight", x, 120, 0, 90+x*90/330, "target", "first")
		top.ambush("rune", "dog", x/3, -380, 0, 90, "target", "first")
	}
	top.at(0, 0, 200, 0).Entity("trigger_counter", "targetname", "first", "target", "keepers", "count", "4", "spawnflags", "1")
	top.ambush("keepers", "ogre", 0, 400, 0, 270, "target", "second")
	top.ambush("keepers", "ogre", 380, -60, 0, 180, "target", "second")
	top.ambush("keepers", "knight", -380, -100, 0, 0, "target", "second")
	top.ambush("keepers", "ogre", 0, -400, 0, 90, "spawnflags", hardOnly)
	top.at(0, 0, 220, 0).Entity("trigger_counter", "targetname", "second", "target", "quiet", "count", "3")
	top.item("weapon_rocketlauncher", -400, 0, 0)
	top.item("item_rockets", -220, 220, 0, "spawnflags", big)
	top.item("item_health", -200, 0, 2)
	top.item("item_health", 0, 200, 2)
	top.item("item_health", 200, 0, 2)
	top.item("item_spikes", 0, -200, 2, "spawnflags", big)
	top.item("item_shells", 220, 220, 0, "spawnflags", big)
	top.rival(0, 330, 0, 270)
	s.Walk(p{1330, 0, 512})
	top.Walk(p{-400, 0, 0}, p{-200, 0, 0}, p{0, 0, 32})
	top.Pause(2)
	top.Walk(p{0, -200, 0}, p{-200, 0, 0}, p{0, 200, 0}, p{200, 0, 0})
	top.Pause(4)
	top.Walk(p{480, 0, 0}, p{660, 0, 0})
}
