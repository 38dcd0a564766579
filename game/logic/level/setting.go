package level

import "github.com/temblor-engine/temblor/sdk/quake"

// The skill levels. The engine has already left out the entities that a map
// marks for another skill; only the hardest changes how monsters behave.
const (
	Easy = iota
	Normal
	Hard
	Nightmare
)

// Skill returns the skill level.
func Skill() int { return int(quake.Cvar("skill")) }

// AllRunes is quake.ServerFlags once each episode has given up its rune.
const AllRunes = 15

// World has the keys of worldspawn.
type World struct {
	*quake.Entity
	WorldType int    // the index of its Theme
	Wad       string // for the map compiler
}

// A Theme is the look and sound of a level's keys and locks.
type Theme struct {
	KeyName                string
	SilverModel, GoldModel string
	KeySound               string
	LockedSound, OpenSound string
}

var themes = [...]Theme{
	{"key", "progs/w_s_key.mdl", "progs/w_g_key.mdl", "misc/medkey.wav", "doors/medtry.wav", "doors/meduse.wav"},
	{"runekey", "progs/m_s_key.mdl", "progs/m_g_key.mdl", "misc/runekey.wav", "doors/runetry.wav", "doors/runeuse.wav"},
	{"keycard", "progs/b_s_key.mdl", "progs/b_g_key.mdl", "misc/basekey.wav", "doors/basetry.wav", "doors/baseuse.wav"},
}

// CurrentTheme returns the level's theme: medieval, runic or military.
func CurrentTheme() *Theme {
	return &themes[Choice(quake.As[World](quake.World).WorldType, len(themes))]
}

// Choice returns a key that picks one of count things, or 0 if it picks none of them.
func Choice(key, count int) int {
	if key < 0 || key >= count {
		return 0
	}
	return key
}

// Metal names one of the two keys.
func Metal(key quake.Items) string {
	if key == quake.ItemKey1 {
		return "silver"
	}
	return "gold"
}
