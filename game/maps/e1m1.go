package maps

import "github.com/temblor-engine/temblor/game/maps/kit"

// brokenCloister is the first level. Its cloister is the hub: the way to the
// silver key goes out by the south, under the garth and back in above the north
// walk, and the key opens the church on the east.
func brokenCloister() *kit.Level {
	level, s := newLevel("e1m1", "The Broken Cloister", "fog", "0.024 0.24 0.19 0.24", "_sunlight2", "380")
	ravine(s)
	gatehouse(s)
	cloister(s)
	chapterHouse(s)
	crypt(s)
	cistern(s)
	library(s)
	church(s)
	s.vantage(60, -340, 330, 0, 35)
	return level
}

func ravine(s site) {
	st := warm("cobbles", "ashlar")
	bed := rock()
	bed.Floor = tiled("cobbles")
	s.openAir(bed, -1856, -896, -288, -640, 896, 1088, 256)
	s.water(-1856, -896, -288, -640, 896, -268)
	s.at(-1800, -880, -288, 0).cliff(1000, 200, 620)
	s.at(-1800, 880, -288, 0).cliff(1000, 200, 700)
	s.at(-1900, -700, -288, 90).cliff(1400, 200, 700)
	s.at(-1150, -420, -288, 0).crag(90, 40, 150)
	s.at(-1050, 520, -288, 0).crag(120, 50, 220)

	// The pilgrims' tunnel comes out on a ledge, with a lift for whoever falls in the river.
	s.Build(kit.Structure, room("cobbles", "ashlar_moss", "ashlar"), box(-1856, -224, -288, -1536, 224, 0), box(-1856, -128, 0, -1696, 128, 256))
	s.Carve(st.look, box(-1696, -200, 0, -1536, 200, 400))
	hall{st, 1, 192, 96, 112}.build(s.at(-2080, 0, 0, 0), func(wall site, _, _ int) { wall.torch(80) })
	s.at(-1888, 0, 0, 0).doorway(st, 192, 64, 104)
	s.at(-2030, 0, 0, 0).arrival()
	s.at(-1488, 168, 0, 0).lift(48, 280)
	s.at(-1536, 88, -288, 0).torch(96)
	s.item("item_shells", -1600, -160, 0)

	s.at(-1536, 0, 0, 0).bridge(st, 3, 256, 64, 288)
	s.Build(kit.Structure, room("flags", "ashlar_moss", "ashlar"), box(-768, -896, -288, -640, 896, 320))
	for y := -864; y < 896; y += 96 {
		s.Detail(st.look, box(-776, y-24, 320, -744, y+24, 368))
	}
	s.Detail(band("frieze", "dressed"), box(-776, -896, 288, -768, 896, 320))
	s.at(-784, 0, -288, 180).gable(st, 160, 704, 136)
	s.at(-784, 0, 268, 180).window(st, fire, 32, 128)
	sides(func(side int) {
		s.at(-1536, side*62, 0, 0).parapet(st, 752)
		s.at(-1560, side*88, 0, 0).brazier()
		s.at(-776, side*272, -288, 180).tower(st, 112, 832)
		s.at(-888, side*272, 230, 180).banner(32)
		s.at(-784, side*120, 0, 180).torch(100)
		s.at(-768, side*520, 288, 180).ivy(96, 220)
		s.at(-768, side*660, -288, 180).buttress(st, 96, 520)
	})
	s.at(-768, -520, -288, 180).Carve(bed, opening(40, 56, 40).Along(-192, 0))
	s.at(-630, -520, -288, 0).secret("item_armor2")
	s.at(-576, -520, -288, 180).lamp(teal, 48)
	s.at(-1150, 0, -220, 0).wash(teal, 130, 520)
	s.at(-1150, 0, -200, 0).Entity("ambient_swamp1")

	s.monster("army", -900, 24, 0, 180)
	s.monster("army", -830, -24, 0, 180, "spawnflags", notEasy)
	s.monster("dog", -1100, 360, -288, 270)
	s.item("item_health", -1400, -300, -288)
	s.rival(-1620, 0, 0, 0)
	s.Walk(p{-1700, 0, 0}, p{-1300, 0, 0}, p{-860, 0, 0})
}

func gatehouse(s site) {
	st := warm("flags", "brick")
	hall{st, 2, 176, 144, 144}.build(s.at(-592, 0, 0, 0), func(wall site, bay, _ int) {
		if bay == 0 {
			wall.torch(96)
		} else {
			wall.at(0, 0, 190, 0).banner(28)
		}
	})
	s.at(-784, 0, 0, 0).doorway(st, 192, 72, 112)
	s.at(-700, 0, 0, 0).doors(72, 112, "")
	s.at(-240, 0, 0, 0).doorway(st, 40, 48, 96)
	s.at(-330, 0, 190, 0).lantern(fire, 136)
	s.monster("army", -330, 90, 0, 180)
	s.monster("dog", -330, -80, 0, 180)
	s.item("item_armor1", -504, 110, 0)
	s.item("item_shells", -504, -110, 0)
	s.Walk(p{-560, 0, 0}, p{-504, 100, 0}, p{-504, -100, 0}, p{-330, 0, 0}, p{-112, 0, 0})
}

// arcade is a covered walk that runs forward, with arches to its left.
func arcade(s site, st style, spring int) {
	hall{st, 5, 160, 72, spring}.build(s, func(wall site, bay, side int) {
		if side > 0 {
			wall.at(0, 0, 0, 180).Carve(look{Wall: st.stone.Wall, Floor: st.Floor}, opening(56, spring-16, 70).Along(0, 24))
			wall.at(-24, 0, 0, 180).frame(st, 56, spring-16)
		} else if bay%2 == 1 {
			wall.torch(84)
		}
	})
}

func cloister(s site) {
	st := warm("flags", "ashlar")
	garth := s.at(400, 0, 0, 0)
	garth.Carve(room("turf", "ashlar_moss", "ashlar"), box(-400, -400, 0, 400, 400, 256))
	s.Carve(st.look, box(-208, -608, 256, 1056, 624, 1408))
	s.sky(box(-208, -608, 1400, 1056, 624, 1408), box(-208, -608, 256, -200, 624, 1408), box(-208, -608, 256, 1056, -600, 1408),
		box(-208, 616, 480, 1056, 624, 1408), box(1048, -608, 256, 1056, 624, 1408))
	s.Build(kit.Structure, st.look, box(-208, 400, 256, 1056, 624, 480))
	garth.quarters(func(side site) {
		eaves := 256
		if side.Yaw() == 180 {
			eaves = 480 // the north range has an upper floor
		}
		roof := shape{{0, -384, eaves}, {0, -608, eaves}, {0, -608, eaves + 136}}
		side.Detail(look{Wall: tiled("planks"), Floor: tiled("shingles")}, roof.Along(-608, 608))
		side.Detail(band("frieze", "dressed"), box(-400, -400, 224, 400, -392, 256))
		side.at(-512, -512, 0, 0).crossing(st, 88, 112)
		side.Carve(st.look, opening(72, 112, 90).Move(0, -512, 0).Along(-512, 512))
		side.at(-512, -512, 140, 0).lantern(fire, 90)
		side.Detail(kit.Plain("cobbles"), box(96, -48, 0, 400, 48, 2))
	})
	garth.quarters(func(side site) {
		arcade(side.at(-400, -512, 0, 0), st, 112)
		for _, x := range []int{-240, -80, 80, 240} {
			side.at(x, -400, 0, 90).buttress(st, 40, 216)
		}
		for _, x := range []int{-320, -160, 160, 320} {
			side.at(x, -412, 0, 0).Detail(band("frieze", "dressed"), box(-56, -6, 0, 56, 6, 32))
		}
		side.at(300, -80, 0, 0).brazier()
		side.at(160-side.Yaw()*16/9, -392, 250, 90).ivy(70, 120)
	})

	garth.fountain(st)
	garth.at(-250, 230, 0, 0).rubble(st, 60)
	garth.at(230, -260, 0, 0).rubble(st, 50)

	front := s.at(880, 0, 256, 180)
	front.gable(st, 272, 400, 168)
	front.at(0, 0, 320, 0).roseWindow(st, 136)
	sides(func(side int) { front.at(-32, side*336, 0, 0).tower(st, 88, 560) })

	s.monster("army", 620, 200, 0, 180)
	s.monster("army", 600, -230, 0, 180)
	s.monster("dog", 400, 280, 0, 225)
	s.monster("army", -112, 420, 0, 270, "spawnflags", notEasy)
	s.monster("knight", 912, -300, 0, 90)
	s.monster("knight", 700, 512, 0, 180, "spawnflags", hardOnly)
	s.item("item_health", -112, 512, 0)
	s.item("item_shells", 912, 512, 0)
	s.item("item_health", 400, -300, 0)
	s.item("item_shells", 912, -512, 0)
	s.rival(-112, -512, 0, 45)
	s.Walk(p{120, 0, 0}, p{220, -220, 0}, p{400, -300, 0}, p{400, -512, 0})
}

func chapterHouse(s site) {
	st := warm("tiles", "stars")
	room := s.at(400, -672, 0, 270)
	hall{st, 4, 192, 192, 176}.build(room, func(wall site, bay, side int) {
		switch {
		case bay == 3 && side > 0:
			wall.at(0, 0, 0, 180).doorway(st, 144, 48, 96)
		case bay == 1 && side < 0:
			wall.hiddenRoom(st, "item_artifact_super_damage")
			fallthrough
		default:
			wall.at(0, 0, 128, 0).window(st, fire, 28, 104)
		}
	})
	s.at(400, -600, 0, 270).doorway(st, 72, 48, 96)
	end := room.at(768, 0, 0, 180)
	end.dais(st, 128, 2)
	end.at(0, 0, 96, 0).window(st, teal, 44, 192)
	sides(func(side int) {
		end.at(0, side*116, 260, 0).banner(28)
		room.Detail(kit.Plain("planks"), box(140, side*80, 24, 440, side*128, 32), box(156, side*96, 0, 172, side*112, 24), box(408, side*96, 0, 424, side*112, 24))
	})
	room.at(192, 0, 200, 0).lantern(fire, 210)
	room.at(576, 0, 200, 0).lantern(fire, 210)
	room.item("weapon_supershotgun", 716, 0, 32, "target", "chapter")
	room.monster("army", 520, 100, 0, 180)
	room.monster("army", 560, -110, 0, 180)
	room.monster("knight", 640, 0, 0, 180)
	room.ambush("chapter", "knight", 80, 90, 0, 0)
	room.ambush("chapter", "knight", 80, -90, 0, 0, "spawnflags", notEasy)
	room.item("item_shells", 600, -130, 0, "spawnflags", big)
	room.item("item_health", 600, 130, 0)
	room.rival(100, 0, 0, 0)
	room.Walk(p{80, 0, 0}, p{500, 0, 0}, p{590, -120, 0}, p{716, 0, 32})
	room.Pause(1.5)
	room.Walk(p{590, 120, 0}, p{672, 170, 0}, p{672, 448, 0})
}

func crypt(s site) {
	st := cold("flags")
	s.at(848, -1344, 0, 0).crossing(st, 96, 112)
	s.at(944, -1344, 0, 180).torch(84)
	s.at(80, -576, -320, 0).undercroft(st, 5, 5)
	s.at(848, -768, -320, 90).doorway(st, 96, 64, 96)
	s.at(848, -768, -320, 270).stairway(st, 20, 64)
	s.at(912, -1000, -160, 180).lamp(teal, 72)
	s.water(-320, -768, -576, 960, 1800, -308)
	for _, cell := range []p{{848, -576}, {464, -576}, {656, -192}, {272, -192}, {464, 192}, {80, 192}} {
		s.at(cell[0], cell[1], -208, 0).lantern(teal, 64)
	}
	for _, cell := range []p{{80, -576}, {848, 192}, {272, -384}} {
		tomb := s.at(cell[0], cell[1], -320, 0)
		tomb.Detail(band("frieze", "dressed"), box(-48, -24, 0, 48, 24, 32))
		tomb.at(0, 0, 100, 0).shine("light", fire, 800)
		tomb.at(-36, 0, 38, 0).Entity("light_flame_small_yellow", "light", "1")
	}
	s.item("item_health", 90, -576, -288)
	s.item("item_spikes", 858, 192, -288, "spawnflags", big)
	s.item("weapon_nailgun", 464, -192, -320)
	s.item("item_spikes", 272, -192, -320, "spawnflags", big)
	s.item("item_health", 80, 0, -320)
	s.monster("knight", 464, -576, -320, 0)
	s.monster("knight", 848, 0, -320, 270)
	s.monster("dog", 656, -192, -320, 270)
	s.monster("knight", 80, -192, -320, 0, "spawnflags", notEasy)
	s.monster("army", 464, 192, -320, 270)
	s.monster("ogre", 80, 192, -320, 315)
	s.monster("knight", 272, 0, -320, 0, "spawnflags", hardOnly)
	s.at(464, -192, -250, 0).Entity("ambient_drip")
	s.rival(656, -384, -320, 90)

	// The only way on is down the well.
	s.at(80, 416, -320, 0).crossing(st, 96, 96)
	s.at(80, 288, -320, 90).doorway(st, 32, 56, 88)
	s.Carve(st.look, box(16, 368, -560, 144, 496, -320))
	s.at(80, 368, -560, 90).Carve(st.look, opening(64, 64, 64).Along(0, 840))
	for y := 432; y < 1200; y += 256 {
		s.at(144, y, -560, 180).lamp(teal, 40)
	}
	s.at(80, 512, -320, 270).lamp(teal, 72)
	s.trigger("once", box(16, 320, -320, 144, 368, -200), "message", "Light moves under the water")
	s.Walk(p{848, -1200, -32}, p{848, -740, -320}, p{848, -576, -320}, p{848, -192, -320}, p{464, -192, -320}, p{272, -192, -320},
		p{80, -192, -320}, p{80, 0, -320}, p{80, 330, -320}, p{80, 432, -400}, p{80, 450, -530}, p{80, 1240, -530})
}

func cistern(s site) {
	st := cold("flags")
	well := s.at(80, 1472, 0, 0)
	well.rotunda(st, 288, -560, 448)
	well.Carve(st.look, kit.Drum(80, 640, 800))
	well.sky(kit.Drum(80, 792, 800))
	well.at(0, 0, 560, 0).wash(dusk, 220, 560)
	well.at(0, -288, 100, 90).ivy(80, 260)
	well.at(0, -288, -304, 90).torch(80)
	well.Detail(st.look, box(-288, 144, -560, 288, 288, -304))
	well.at(0, -48, -432, 90).steps(st, 8, 64)
	well.Carve(st.look, box(-64, 288, -320, 64, 416, 400))
	well.Detail(st.stone, box(-64, 288, -320, 64, 416, -304))
	well.at(0, 352, 256, 0).lift(60, 552)
	well.at(0, 416, 256, 270).lamp(teal, 80)
	well.at(0, -288, 256, 90).bridge(st, 1, 576, 48, 300)
	sides(func(side int) {
		wall := well.at(side*288, 0, 0, 90+90*side)
		wall.at(0, 0, -160, 0).window(st, teal, 40, 240)
		wall.at(0, 0, 260, 0).window(st, teal, 32, 96)
		wall.at(0, 80, 0, 0).lamp(teal, -440)
		well.at(side*130, 200, -304, 0).brazier()
	})
	well.Carve(st.look, box(288, -40, -560, 448, 40, -480))
	well.at(400, 0, -560, 0).secret("item_health", "spawnflags", mega)
	well.at(400, 0, -500, 0).shine("light", fire, 200)
	well.monster("army", -70, 200, -304, 270)
	well.monster("army", 70, 200, -304, 270, "spawnflags", notEasy)
	well.monster("knight", 0, -200, 256, 90)
	well.item("item_health", 0, 240, -304)
	well.item("item_shells", 0, 0, 256)
	well.Walk(p{0, -120, -400}, p{0, 60, -340}, p{0, 240, -304}, p{0, 352, -296}, p{0, 352, 256}, p{0, 200, 256}, p{0, -280, 256})
}

func library(s site) {
	st := warm("planks", "stars")
	room := s.at(80, 1136, 256, 270)
	hall{st, 3, 160, 160, 128}.build(room, func(wall site, _, _ int) {
		wall.Detail(look{Wall: tiled("planks"), End: tiled("books")}, box(0, -56, 0, 12, 56, 128))
	})
	room.at(-48, 0, 0, 0).doorway(st, 48, 48, 96)
	room.at(160, 0, 150, 0).lantern(fire, 170)
	room.at(380, 0, 150, 0).lantern(fire, 170)
	room.monster("army", 400, 90, 0, 180)
	room.monster("army", 400, -90, 0, 180)
	room.item("item_spikes", 80, 100, 0)
	room.item("item_health", 80, -100, 0)
	room.rival(240, 0, 0, 0)

	arcade(s.at(800, 512, 256, 180), warm("flags", "ashlar"), 104)
	room.at(480, 0, 0, 0).doorway(st, 56, 48, 88)
	for x := 80; x < 720; x += 160 {
		s.at(x-56, 412, 256, 0).parapet(st, 112)
	}
	s.at(800, 512, 256, 180).lamp(teal, 80)
	s.item("item_key1", 730, 512, 256, "target", "silver")
	s.monster("knight", 600, 512, 256, 180)
	s.ambush("silver", "ogre", 140, -200, 0, 45)
	s.ambush("silver", "dog", 640, -240, 0, 90)
	s.ambush("silver", "army", 140, 200, 0, 0, "spawnflags", notEasy)
	room.Walk(p{80, 0, 0}, p{80, 90, 0}, p{80, -90, 0}, p{400, 0, 0})
	s.Walk(p{80, 512, 256}, p{730, 512, 256}, p{720, 420, 256}, p{700, 280, 0}, p{680, 0, 0}, p{912, 0, 0})
}

func church(s site) {
	st := warm("tiles", "stars")
	nave := s.at(1120, 0, 0, 0)
	sides(func(side int) {
		hall{warm("flags", "ashlar"), 6, 256, 96, 176}.build(nave.at(0, side*352, 0, 0), func(wall site, bay, outer int) {
			if outer == side && bay != 3 && (bay != 5 || side < 0) {
				wall.at(0, 0, 88, 0).window(st, fire, 32, 112)
			}
		})
	})
	hall{st, 6, 256, 192, 480}.build(nave, func(wall site, _, _ int) {
		wall.at(0, 0, 0, 180).Carve(look{Wall: st.stone.Wall, Floor: tiled("flags")}, opening(84, 160, 105).Along(0, 32))
		wall.frame(st, 84, 160)
		wall.Detail(band("frieze", "dressed"), box(0, -104, 304, 10, 104, 336))
		wall.at(0, 0, 368, 0).window(st, teal, 36, 160)
	})
	s.at(1000, 0, 0, 0).doorway(st, 120, 56, 96)
	s.at(1060, 0, 0, 0).doors(56, 96, silverKey)
	nave.at(0, 0, 440, 0).roseWindow(st, 136)

	// The earthquake has opened the floor from wall to wall.
	for i, x := range []int{0, 36, -20, 24, -28} {
		y := -464 + i*186
		nave.Carve(kit.Plain("rock_hot"), shape{{750 + x, y, 0}, {1030 - x/2, y, 0}, {740 - x, y + 184, 0}, {1040 + x, y + 184, 0},
			{810, y, -224}, {970, y, -224}, {810, y + 186, -224}, {970, y + 186, -224}, {760, y + 186, 0}, {1020, y + 186, 0}})
		nave.at(890, y+93, -90, 0).shine("light", ember, 640)
	}
	nave.lava(700, -470, -224, 1080, 470, -144)
	nave.at(890, 0, 60, 0).wash(ember, 170, 760)
	nave.at(890, 260, -160, 0).Entity("misc_fireball", "speed", "380")
	nave.Model("func_door", room("bronze", "iron", "iron"), []shape{box(700, -56, -14, 1080, 56, 2)},
		"targetname", "span", "angle", "-2", "spawnflags", "1", "lip", "-176", "wait", "-1", "speed", "70", "sounds", "3", "_minlight", "50")
	nave.at(0, -352, 0, 0).button(48, "span", "message", "Something rises from the fire", "killtarget", "hint")
	nave.at(0, -352, 0, 0).lamp(teal, 112)
	nave.trigger("once", box(620, -208, 0, 660, 208, 96), "targetname", "hint", "message", "The south aisle holds a switch")
	nave.at(640, 110, 0, 0).rubble(st, 50)
	nave.at(1130, -120, 0, 0).rubble(st, 40)

	altar := nave.at(1536, 0, 0, 180)
	altar.dais(st, 208, 3)
	altar.at(0, 0, 500, 0).roseWindow(st, 136)
	altar.at(0, 0, 128, 0).window(st, fire, 36, 144)
	sides(func(side int) {
		altar.at(0, side*108, 112, 0).window(st, fire, 26, 120)
		altar.at(80, side*96, 48, 0).brazier()
		nave.at(256, side*130, 0, 0).brazier()
		nave.at(1408, side*352, 170, 0).lantern(fire, 130)
		nave.at(384, side*352, 170, 0).lantern(fire, 130)
	})
	altar.item("item_key2", 64, 0, 48, "target", "gold")

	way := nave.at(1408, 464, 0, 90)
	way.at(208, 0, 0, 0).crossing(cold("flags"), 112, 112)
	way.doorway(st, 96, 56, 96)
	way.at(48, 0, 0, 0).doors(56, 96, goldKey)
	way.at(320, 0, 0, 180).portal(cold("flags"), "changelevel", "map", "e1m2")

	nave.monster("knight", 520, 60, 0, 180)
	nave.monster("knight", 600, -60, 0, 180, "spawnflags", notEasy)
	nave.monster("army", 400, 352, 0, 180)
	nave.monster("army", 600, -352, 0, 180)
	nave.monster("dog", 140, -352, 0, 0)
	nave.monster("ogre", 1200, 0, 0, 180)
	nave.monster("army", 1150, 352, 0, 180, "spawnflags", hardOnly)
	nave.ambush("gold", "knight", 1180, 352, 0, 0)
	nave.ambush("gold", "knight", 1180, -352, 0, 0)
	nave.ambush("gold", "ogre", 560, 0, 0, 0, "spawnflags", notEasy)
	nave.ambush("gold", "ogre", 1440, -352, 0, 90, "spawnflags", hardOnly)
	nave.item("item_shells", 128, -250, 0, "spawnflags", big)
	nave.item("item_health", 128, -140, 0)
	nave.item("item_armor1", 60, 352, 0)
	nave.item("item_spikes", 560, 0, 0, "spawnflags", big)
	nave.item("item_health", 1280, 60, 0)
	nave.item("item_health", 1480, -352, 0)
	nave.item("item_shells", 1408, 300, 0)
	nave.rival(1280, -352, 0, 180)
	nave.Walk(p{128, 0, 0}, p{128, -352, 0}, p{12, -352, 0}, p{128, -352, 0}, p{128, 0, 0}, p{560, 0, 0})
	nave.Pause(1)
	nave.Walk(p{680, 0, 0}, p{1120, 0, 0}, p{1280, 50, 0}, p{1330, 0, 16}, p{1472, 0, 48})
	nave.Pause(2)
	nave.Walk(p{1330, 0, 16}, p{1350, 130, 16}, p{1408, 200, 0}, p{1408, 440, 0}, p{1408, 820, 0})
}
