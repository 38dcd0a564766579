package maps

import "github.com/temblor-engine/temblor/game/maps/kit"

// pilgrimsCourt is an arena for two to eight: a court with a bridge over it,
// inside a ring of halls on two floors. Each half is the other turned round.
func pilgrimsCourt() *kit.Level {
	level, s := newLevel("dm1", "The Pilgrims' Court", "fog", "0.02 0.24 0.19 0.24", "_sunlight2", "520", "_minlight", "40")
	st := warm("flags", "stars")
	s.Carve(room("cobbles", "ashlar_moss", "ashlar"), box(-448, -448, 0, 448, 448, 448))
	s.openAir(st.look, -704, -704, 448, 704, 704, 1152, 448)
	s.quarters(func(side site) {
		side.Detail(band("frieze", "dressed"), box(-448, 436, 416, 448, 448, 448))
		side.Detail(look{Wall: tiled("planks"), Floor: tiled("shingles")}, shape{{0, 424, 448}, {0, 696, 448}, {0, 696, 600}}.Along(-696, 696))
		side.at(448, 448, 0, 180).tower(st, 80, 672)
	})
	s.Carve(cold("tiles").look, kit.Drum(112, -160, 0))
	s.water(-112, -112, -160, 112, 112, -12)
	s.at(0, 0, -100, 0).shine("light", teal, 600)
	s.item("weapon_lightning", 0, 0, -160)
	s.at(-448, 0, 192, 0).bridge(st, 3, 298, 48, 192)
	s.item("item_artifact_super_damage", 0, 0, 192)

	for half, prizes := range [][4]string{
		{"weapon_rocketlauncher", "weapon_supershotgun", "item_armor2", "weapon_nailgun"},
		{"weapon_grenadelauncher", "weapon_supernailgun", "item_armorInv", "weapon_supershotgun"},
	} {
		courtSide(s.at(0, 0, 0, 180*half), []style{st, cold("tiles")}[half], []glow{fire, teal}[half], prizes)
	}
	s.at(-300, -250, 0, 40).arrival()
	s.vantage(-330, -300, 330, 10, 42)
	return level
}

// courtSide is the low hall on the north, the high one on the east, the stairs between them, and a lift to the other half.
func courtSide(s site, st style, g glow, prizes [4]string) {
	outside := warm("flags", "ashlar")
	hall{st, 3, 192, 128, 128}.build(s.at(-288, 640, 0, 0), func(wall site, bay, side int) {
		if side < 0 {
			wall.at(0, 0, 0, 180).doorway(outside, 48, 56, 104)
			wall.at(-48, 0, 260, 180).window(outside, g, 24, 88)
		} else if wall.at(0, 0, 88, 0).window(st, g, 28, 80); bay == 1 {
			wall.at(40, 0, 0, 0).brazier()
		}
	})
	s.at(672, 640, 192, 0).crossing(st, 96, 112)
	s.at(672, -640, 192, 0).crossing(st, 96, 112)
	s.Carve(st.look, box(608, -704, 0, 736, -544, 192))
	hall{st, 5, 218, 112, 112}.build(s.at(672, -545, 192, 90), func(wall site, bay, side int) {
		switch {
		case side > 0 && bay > 0 && bay < 4:
			wall.at(0, 0, 0, 180).doorway(outside, 96, 52, 96)
		case side < 0 && bay%2 == 0:
			wall.torch(88)
		case side < 0:
			wall.at(0, 0, 170, 0).banner(26)
		}
	})
	s.at(288, 640, 0, 0).stairway(st, 12, 72)
	s.at(288, -640, 0, 0).doorway(st, 320, 56, 88)
	s.at(672, -624, 192, 0).lift(62, 184)
	s.at(736, -640, 0, 180).lamp(g, 260)
	s.at(450, -640, 110, 0).lantern(g, 50)
	s.at(672, 640, 330, 0).lantern(g, 100)
	s.at(672, 218, 340, 0).lantern(fire, 104)
	s.at(672, -218, 340, 0).lantern(fire, 104)
	sides(func(side int) {
		s.at(448, side*218, 0, 180).torch(96)
		s.at(side*96, 448, 0, 270).buttress(outside, 48, 400)
	})
	s.at(440, 330, 416, 180).ivy(60, 200)

	s.item(prizes[0], 672, 640, 192)
	s.item(prizes[1], 0, 640, 0)
	s.item(prizes[2], 450, -640, 0)
	s.item(prizes[3], 672, -218, 192)
	s.item("item_rockets", 300, 0, 0)
	s.item("item_cells", 720, 218, 192)
	s.item("item_spikes", -192, 710, 0, "spawnflags", big)
	s.item("item_shells", 192, 710, 0, "spawnflags", big)
	s.item("item_health", 380, 300, 0)
	s.item("item_health", 380, -300, 0)
	s.item("item_health", 720, 0, 192)
	s.rival(-192, 620, 0, 0)
	s.rival(672, 420, 192, 270)
	s.rival(672, -420, 192, 90)
	s.rival(280, 240, 0, 200)
}
