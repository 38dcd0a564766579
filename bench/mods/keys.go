package main

import "strings"

// keysFor returns what a mapper would give a class, as key=value;key=value.
func keysFor(game, class string) string {
	keys := "angle=90;"
	if !strings.HasPrefix(class, "monster_") {
		keys += "target=mark;targetname=the_" + class + ";"
	}
	return keys + needed(game, class)
}

// needed returns the keys that a class refuses to do without.
func needed(game, class string) string {
	switch class {
	case "trigger_changelevel", "target_changelevel":
		return "map=zoo"
	case "func_rotate_train":
		return "path=the_path_rotate"
	case "path_rotate":
		return "target=the_path_rotate;wait=1"
	case "info_skullwiz_destination":
		return "target=the_" + class
	case "trigger_mapvar_read", "trigger_mapvar_write":
		return "mapvar=1;count=1"
	case "ambient_general", "ambient_generic", "play_sound", "play_sound_repeat", "play_sound_triggered", "trigger_sound":
		return "noise=misc/talk.wav"
	case "misc_bob", "misc_model", "misc_modeltrain":
		return "mdl=progs/armor.mdl;model=progs/armor.mdl"
	case "info_intermissiontext":
		return "message=The end;cnt=2"
	case "item_backpack":
		return map[string]string{"progs_dump": "spawnflags=1", "alkaline": "ammo_shells=5"}[game]
	case "item_key_custom", "trigger_usekey":
		return "keyname=brass key;mdl=progs/w_s_key.mdl"
	case "item_progspawn": // it leads a list, which must end
		return "target=the_item_health"
	case "item_health":
		return "target="
	case "item_sigil":
		return "spawnflags=1"
	case "monster_morph":
		return "spawnflags=2"
	case "target_fogblend", "trigger_fog":
		return "fog_density=0.05"
	case "trigger_cdtrack", "trigger_changemusic", "misc_changemusic":
		return "count=2;sounds=2"
	case "target_switchpath":
		return "netname=other_mark"
	case "trigger_changetarget":
		return "killtarget=other_mark"
	}
	return ""
}
