package scaffold

import (
	"github.com/temblor-engine/temblor/game/maps/kit"
	"github.com/temblor-engine/temblor/internal/modkit/project"
)

func room(floor, wall, ceiling string) kit.Look {
	return kit.Look{Floor: kit.Material{Texture: floor}, Wall: kit.Material{Texture: wall}, Ceiling: kit.Material{Texture: ceiling}}
}

// level returns a court under the sky, with a stepped platform in the middle and a hall to the east.
// It is small, so that it compiles in a moment, and has few brushes, so that it is easy to change.
func level(title string, kind Kind) *kit.Level {
	l, s := kit.New("start", kit.Material{Texture: "ashlar"}, "message", title, "wad", project.WAD,
		"_sunlight", "220", "_sunlight_mangle", "30 -55 0", "_sunlight_color", "255 214 170", "_minlight", "85")
	s.Carve(room("cobbles", "ashlar", "ashlar"), kit.Box(-512, -384, 0, 512, 384, 304))
	s.Build(kit.Sky, kit.Plain("sky_dusk"), kit.Box(-512, -384, 288, 512, 384, 304))
	s.Carve(room("flags", "brick", "planks"), kit.Box(512, -64, 0, 576, 64, 128), kit.Box(576, -192, 0, 960, 192, 192))
	for step := range 4 {
		half := 160 - 24*step
		s.Detail(room("tiles", "dressed", "dressed"), kit.Box(-half, -half, 16*step, half, half, 16*step+16))
	}
	for _, at := range [][2]int{{-320, -224}, {-320, 224}, {320, -224}, {320, 224}} {
		s.Detail(kit.Plain("dressed"), kit.Drum(32, 0, 160).Move(at[0], at[1], 0))
	}
	put := func(class string, x, y, floor, yaw int, keys ...string) {
		s.At(x, y, floor+24, yaw).Entity(class, keys...)
	}
	put("light", 768, 0, 120, 0, "light", "350", "_color", "255 190 130")
	put("light", 440, 0, 100, 0, "light", "200")
	put("info_player_start", -440, 0, 0, 0)
	if kind == TotalConversion {
		for _, at := range [][3]int{{0, 0, 64}, {-420, 300, 0}, {420, -300, 0}, {0, 300, 56}, {860, 0, 0}} {
			put("orb", at[0], at[1], at[2], 0)
		}
		return l
	}

	put("info_intermission", -400, -300, 180, 0, "mangle", "20 35 0")
	put("item_shells", -300, 80, 0, 0)
	put("item_health", -420, 280, 0, 0)
	put("item_armor1", 0, -300, 0, 0)
	switch kind {
	case SinglePlayer:
		put("weapon_supershotgun", 0, 0, 64, 0)
		put("info_player_coop", -440, -64, 0, 0)
		put("monster_army", 420, 120, 0, 90)
		put("monster_dog", 420, -120, 0, 270)
		put("monster_knight", 220, 300, 0, 0)
		put("info_cleared", 480, 0, 64, 0, "target", "gate", "message", "The gate opens")
		s.Model("func_door", kit.Plain("door"), []kit.Shape{kit.Box(536, -64, 0, 552, 64, 128)}, "targetname", "gate", "angle", "-1", "wait", "-1", "sounds", "3")
		s.Build(kit.Liquid, kit.Plain("*teleport"), kit.Box(944, -48, 0, 960, 48, 128))
		s.Model("trigger_changelevel", kit.Plain("trigger"), []kit.Shape{kit.Box(920, -48, 0, 960, 48, 128)}, "finale", `The court is quiet.\nNow build what lies beyond.`)
		return l
	case Generic:
		put("item_fountain", 0, 0, 64, 0)
		put("monster_army", 860, 100, 0, 0)
	default:
		put("weapon_rocketlauncher", 0, 0, 64, 0)
		put("item_rockets", 420, 280, 0, 0)
	}
	put("weapon_nailgun", 768, 0, 0, 0)
	for _, at := range [][3]int{{-440, -140, 15}, {440, 140, 195}, {-440, 200, 330}, {900, -130, 150}} {
		put("info_player_deathmatch", at[0], at[1], 0, at[2])
	}
	return l
}
