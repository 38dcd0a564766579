package maps

import (
	"strconv"

	"github.com/temblor-engine/temblor/game/maps/kit"
)

// start is the abbey's west front, across a chasm. Its three doors choose the skill.
func start() *kit.Level {
	level, s := newLevel("start", "The Pilgrims' Gate", "fog", "0.022 0.3 0.2 0.26")
	st := warm("flags", "stars")
	s.openAir(rock(), -1408, -1152, -512, 384, 1152, 1344, -128)
	s.lava(-1408, -1152, -512, 384, 1152, -448)
	s.at(-1344, -1100, -512, 0).cliff(1600, 256, 520)
	s.at(-1344, 1100, -512, 0).cliff(1600, 256, 560)
	s.at(-1380, -800, -512, 90).cliff(1600, 224, 420)
	sides(func(side int) {
		s.at(200, side*800, -512, 0).crag(320, 150, 900)
		s.at(-520, side*560, -512, 0).crag(130, 50, 480)
		for _, x := range []int{-900, -400} {
			s.at(x, side*400, -340, 0).wash(ember, 260, 720)
		}
	})

	s.at(-1024, 0, 0, 0).outcrop("cobbles", 192, 512)
	s.at(-1080, 0, 0, 0).arrival()
	s.at(-1000, 0, 96, 0).Entity("ambient_drone")
	s.at(-832, 0, 0, 0).bridge(st, 2, 256, 64, 512)
	s.Build(kit.Structure, room("flags", "ashlar_moss", "ashlar"), box(-320, -480, -512, 384, 480, 0))
	sides(func(side int) {
		s.at(-832, side*62, 0, 0).parapet(st, 512)
		s.at(-314, side*96, 0, 90*side).parapet(st, 384)
		s.at(-864, side*84, 0, 0).brazier()
		s.at(-304, side*80, 0, 0).pinnacle(st, 14, 64)
		s.at(-320, side*260, -16, 180).ivy(96, 160)
		s.at(-320, side*420, -512, 180).buttress(st, 96, 500)
	})
	westFront(s.at(0, 0, 0, 180), st)
	narthex(s, st)

	s.Walk(p{-600, 0, 0}, p{-200, 0, 0}, p{200, 0, 0}, p{560, 0, 0}, p{1100, 0, 32}, p{1260, 0, 32})
	s.vantage(-800, 400, 200, -10, 335)
	return level
}

// westFront is a gable with a rose window, between two towers.
func westFront(s site, st style) {
	s.gable(st, 320, 560, 384)
	s.Detail(band("frieze", "dressed"), box(0, -320, 288, 12, 320, 320))
	sides(func(side int) {
		s.at(-48, side*416, 0, 0).tower(st, 112, 768)
		s.at(0, side*112, 0, 0).buttress(st, 48, 288)
		s.at(0, side*236, 356, 0).window(st, fire, 24, 128)
		s.at(64, side*416, 400, 0).banner(36)
		s.at(72, side*112, 0, 0).brazier()
	})
	s.at(0, 0, 508, 0).roseWindow(st, 152)
}

// narthex is behind the three doors, and holds the ways to the first level and to the arena.
func narthex(s site, st style) {
	inner := s.at(448, 0, 0, 0)
	hall{st, 3, 256, 288, 256}.build(inner, func(wall site, bay, side int) {
		if bay == 1 {
			wall.at(0, 0, 200, 0).banner(32)
			wall.at(48, 0, 0, 0).brazier()
		} else if wall.at(0, 0, 208, 0).window(st, fire, 32, 112); bay == 2 && side < 0 {
			wall.portal(st, "changelevel", "map", "dm1", "spawnflags", "1")
			wall.trigger("multiple", box(0, -64, 0, 96, 64, 64), "message", "The Pilgrims' Court:\nan arena for deathmatch", "wait", "4")
		}
	})
	for skill, door := range []struct {
		name    string
		y, half int
		glow
	}{{"easy", 216, 48, teal}, {"normal", 0, 72, fire}, {"hard", -216, 48, fire}} {
		way := s.at(0, door.y, 0, 0)
		way.doorway(st, 448, door.half, 64+door.half)
		way.at(200, 0, door.half*2+24, 0).lantern(door.glow, 64)
		way.trigger("multiple", box(-96, -door.half, 0, 32, door.half, 64), "message", "This door is for "+door.name+" skill", "wait", "3")
		way.trigger("setskill", box(400, -door.half, 0, 416, door.half, 128), "message", strconv.Itoa(skill))
	}
	s.Carve(kit.Plain("rock_hot"), box(176, -264, -48, 272, -168, 0))
	s.lava(176, -264, -48, 272, -168, -12)
	s.at(224, -216, 24, 0).shine("light", ember, 500)

	end := inner.at(768, 0, 0, 180)
	end.dais(st, 192, 2)
	end.at(0, 0, 32, 0).portal(st, "changelevel", "map", "e1m1", "spawnflags", "1")
	end.at(0, 0, 336, 0).roseWindow(st, 104)
	inner.at(384, 0, 240, 0).bell(64)
	inner.Detail(kit.Plain("iron"), box(380, -4, 384, 388, 4, 512))
	inner.at(300, 0, 160, 0).wash(fire, 130, 520)
}
