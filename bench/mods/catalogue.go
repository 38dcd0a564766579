package main

import "slices"

// A mod is one that is tried. Its paths are under the folder of sources.
type mod struct {
	name     string
	game     string   // its folder, whose name chooses a mission pack's status bar
	files    string   // its art, levels and any compiled logic
	code     string   // its QuakeC
	compile  []string // the .src files there to compile, if it has no compiled logic
	settings string
}

// idLevels holds id's 38 levels, compiled from the sources that were released under the GPL.
const idLevels = "quake_map_source/bsp"

func mods() []mod {
	rerelease := func(name, game, folder, settings string) mod {
		return mod{name: name, game: game, code: "quake-rerelease-qc/" + folder, compile: []string{"progs.src"}, settings: settings}
	}
	return []mod{
		{name: "Copper", game: "copper", files: "copper", code: "copper/src"},
		{name: "progs_dump", game: "progs_dump", files: "progs_dump", code: "progs_dump/qc", compile: []string{"progs.src"}},
		{name: "Arcane Dimensions", game: "ad", code: "ArcaneDimensions", compile: []string{"progs.src", "csqc_progs.src"}},
		{name: "Alkaline", game: "alkaline", code: "alkaline", compile: []string{"progs.src"}},
		rerelease("Quake (2021)", "rerelease", "quakec", ""),
		rerelease("Scourge of Armagon (2021)", "hipnotic", "quakec_hipnotic", ""),
		rerelease("Dissolution of Eternity (2021)", "rogue", "quakec_rogue", ""),
		rerelease("Dimension of the Machine (2021)", "mg1", "quakec_mg1", ""),
		rerelease("Capture the Flag (2021)", "ctf", "quakec_ctf", "maxplayers 4; deathmatch 1; teamplay 1"),
	}
}

// hudMods are those that draw their own status bar.
func hudMods() []mod {
	onlyHUD := modIn("rerelease")
	onlyHUD.name, onlyHUD.game, onlyHUD.files = "quake-mod-hud", "hud", "quake-mod-hud"
	return []mod{modIn("copper"), modIn("ad"), modIn("alkaline"), onlyHUD}
}

func modIn(game string) mod {
	all := mods()
	return all[slices.IndexFunc(all, func(m mod) bool { return m.game == game })]
}
