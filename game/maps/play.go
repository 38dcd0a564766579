package maps

import (
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/game/maps/kit"
)

// Values of spawnflags.
const (
	notEasy   = "256"
	hardOnly  = "768"
	big       = "1" // of a box of ammunition
	mega      = "2" // of a box of health
	goldKey   = "8"
	silverKey = "16"
)

// monster stands at a place: an army, a dog, a knight or an ogre.
func (s site) monster(kind string, x, y, z, yaw int, keys ...string) {
	s.at(x, y, z+24, yaw).Entity("monster_"+kind, keys...)
}

// ambush is a monster that waits in a cell under the level until something targets name, and then teleports to a place.
func (s site) ambush(name, kind string, x, y, z, yaw int, keys ...string) {
	place := s.at(x, y, z, yaw)
	at := place.World(p{})
	spot := name + "_" + strconv.Itoa(at[0]) + "_" + strconv.Itoa(at[1])
	place.Entity("info_teleport_destination", "targetname", spot)
	cell := s.at(x, y, z-at[2]-1024, 0)
	cell.Carve(rock(), box(-48, -48, 0, 48, 48, 112))
	cell.monster(kind, 0, 0, 0, 0, append([]string{"targetname", name}, keys...)...)
	cell.trigger("teleport", box(-16, -16, 0, 16, 16, 64), "targetname", name, "target", spot, "spawnflags", "2")
}

// item lies at a place.
func (s site) item(class string, x, y, z int, keys ...string) {
	place := s.at(x, y, z+8, -s.Yaw())
	switch strings.TrimPrefix(class, "item_") {
	case "health", "shells", "spikes", "rockets", "cells": // a box's origin is its corner
		place = place.at(-16, -16, 0, 0)
	case "key1", "key2", "sigil", "artifact_super_damage", "artifact_invulnerability": // these reach below theirs
		place = place.at(0, 0, 24, 0)
	}
	place.Entity(class, keys...)
}

// arrival is where the player, and three more in co-op, begin.
func (s site) arrival() {
	s.at(0, 0, 24, 0).Entity("info_player_start")
	for _, spot := range []p{{0, 40}, {0, -40}, {48, 0}} {
		s.at(spot[0], spot[1], 24, 0).Entity("info_player_coop")
	}
}

// rival is where players begin in a deathmatch.
func (s site) rival(x, y, z, yaw int) { s.at(x, y, z+24, yaw).Entity("info_player_deathmatch") }

func (s site) trigger(kind string, volume shape, keys ...string) {
	s.Model("trigger_"+kind, kit.Plain("trigger"), []shape{volume}, keys...)
}

// doors is a pair that slides apart, in a doorway. A lock is silverKey, goldKey or "".
func (s site) doors(half, spring int, lock string, keys ...string) {
	texture := map[string]string{"": "door", silverKey: "door_silver", goldKey: "door_gold"}[lock]
	if lock != "" {
		keys = append(keys, "spawnflags", lock, "wait", "-1")
	}
	sides(func(side int) {
		s.Model("func_door", look{Wall: tiled("iron"), End: stretched(texture)}, []shape{box(-6, 0, 0, 6, side*half, spring+half*5/4)},
			append([]string{"angle", strconv.Itoa(s.at(0, 0, 0, 90*side).Yaw()), "sounds", "3", "speed", "80", "lip", "4"}, keys...)...)
	})
}

// portcullis bars a doorway until something targets name, and then sinks.
func (s site) portcullis(name string, half, height int, keys ...string) {
	s.Model("func_door", look{Wall: tiled("skip"), End: tiled("{bars")}, []shape{box(-1, -half, 0, 1, half, height)},
		append([]string{"targetname", name, "angle", "-2", "wait", "-1", "lip", "-2", "sounds", "3", "_minlight", "40"}, keys...)...)
}

// button is on a wall, and works once.
func (s site) button(height int, target string, keys ...string) {
	s.Model("func_button", look{Wall: tiled("bronze"), End: stretched("+0button")}, []shape{box(0, -16, height-16, 8, 16, height+16)},
		append([]string{"angle", strconv.Itoa(s.at(0, 0, 0, 180).Yaw()), "target", target, "wait", "-1", "lip", "2", "sounds", "1"}, keys...)...)
}

// lift comes up to the site from so far below.
func (s site) lift(half, travel int, keys ...string) {
	s.Model("func_plat", look{Wall: tiled("iron"), Floor: stretched("bronze")},
		[]shape{box(-half, -half, -16, half, half, 0), kit.Drum(half/2, -travel-8, -16)},
		append([]string{"height", strconv.Itoa(travel), "speed", "200", "sounds", "2", "_minlight", "60", "_dirt", "-1"}, keys...)...)
}

// hiddenRoom is behind a slab of a wall, which slides away when it is shot.
func (s site) hiddenRoom(st style, prize string, keys ...string) {
	s.Carve(st.look, box(-16, -32, 0, 0, 32, 96), box(-144, -56, 0, -16, 104, 112))
	s.Model("func_door_secret", kit.Plain(st.Wall.Texture+"_moss"), []shape{box(-16, -32, 0, -2, 32, 96)},
		"angle", strconv.Itoa(s.at(0, 0, 0, 90).Yaw()), "spawnflags", "3", "sounds", "1", "_minlight", "30")
	s.at(-96, 0, 0, 0).secret(prize, keys...)
	s.at(-144, 0, 0, 0).lamp(teal, 72)
}

// secret counts when the player comes for its prize.
func (s site) secret(prize string, keys ...string) {
	s.trigger("secret", box(-32, -32, 0, 32, 32, 64))
	s.item(prize, 0, 0, 0, keys...)
}

// portal is a shimmering arch in a wall, with a trigger of that kind in it.
func (s site) portal(st style, kind string, keys ...string) {
	s.Carve(look{Wall: st.stone.Wall}, opening(48, 96, 60).Along(-48, 0))
	s.frame(style{st.look, st.stone, band("runes", "dressed_dark")}, 48, 96)
	s.Build(kit.Liquid, kit.Plain("*teleport"), box(-48, -48, 0, -24, 48, 156))
	s.trigger(kind, box(-40, -40, 0, -20, 40, 128), keys...)
	s.at(16, 0, 72, 0).shine("light", teal, 500)
}

// vantage is where the camera waits between levels.
func (s site) vantage(x, y, z, pitch, yaw int) {
	s.at(x, y, z, 0).Entity("info_intermission", "mangle", strconv.Itoa(pitch)+" "+strconv.Itoa(yaw)+" 0")
}
