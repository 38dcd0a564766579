package world

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/ent"
)

// checksMaps reports whether a mapper wants to be told of a map's faults.
func (w *World) checksMaps() bool {
	v := w.Console.Var("map_checks")
	return v != nil && v.Bool() || w.Console.Developer() != 0
}

// census counts what a map's own text holds, before game logic has had its say.
type census struct {
	classes  map[string]int
	exits    []string // the maps that they lead to
	bySkill  [3]int
	worldKey func(string) string
}

func takeCensus(entities []ent.Entity) census {
	c := census{classes: map[string]int{}, worldKey: entities[0].Get}
	for i := range entities {
		e := &entities[i]
		class, flags := e.Get("classname"), int(console.ParseFloat(e.Get("spawnflags")))
		if c.classes[class]++; class == "trigger_changelevel" && e.Get("map") != "" {
			c.exits = append(c.exits, e.Get("map"))
		}
		for skill := range c.bySkill {
			if flags&(notEasy<<skill) == 0 {
				c.bySkill[skill]++
			}
		}
	}
	return c
}

// Checklist says which of the things that mappers forget before a release the level has. C: SV_PrintMapChecklist.
func (w *World) Checklist() string {
	const coopStarts, deathmatchStarts = 3, 5
	name, text := w.Library.Entities(w.level)
	entities, err := ent.Parse(name, text, 1)
	if err != nil || len(entities) == 0 {
		return "" // such a level does not start
	}
	c, file := takeCensus(entities), w.level.BSP
	out := fmt.Sprintf("\nMap checklist (%s):\n", w.level.Name)
	check := func(have, need int, what string) {
		switch {
		case have >= need:
			out += "[x] " + what + "\n"
		case have > 0:
			out += console.Highlight("[-] "+what) + "\n"
		default:
			out += console.Highlight("[ ] "+what) + "\n"
		}
	}
	count := func(class string, need int) {
		check(c.classes[class], need, fmt.Sprintf("%s (%d/%d+)", class, c.classes[class], need))
	}

	check(len(file.Lighting), 1, "lightmap data")
	vis := "vis data"
	if _, leaks := w.Library.Files.Find("maps/" + w.Map + ".pts"); leaks && len(file.Visibility) == 0 {
		vis += " (the map leaks: see pointfile)"
	}
	check(len(file.Visibility), 1, vis)
	exits := c.classes["trigger_changelevel"]
	check(len(c.exits), max(exits, 1), fmt.Sprintf("trigger_changelevel (%d of %d name a map)", len(c.exits), exits))
	count("info_intermission", 1)
	skills := c.classes["trigger_setskill"] + c.classes["target_setskill"]
	if c.bySkill[0] != c.bySkill[1] || c.bySkill[1] != c.bySkill[2] {
		skills++
	}
	check(skills, 1, "skill spawnflags/triggers")
	count("info_player_coop", coopStarts)
	count("info_player_deathmatch", deathmatchStarts)
	track := int(console.ParseFloat(c.worldKey("sounds")))
	if track > 255 || track < 2 {
		check(0, 1, fmt.Sprintf("music track (worldspawn's \"sounds\" is %d, not 2 to 255)", track))
	} else {
		check(1, 1, fmt.Sprintf("music track (%d)", track))
	}
	title := strings.TrimSpace(c.worldKey("message"))
	check(len(title), 1, fmt.Sprintf("map title (worldspawn's \"message\" is \"%s\")", title))

	// Other engines draw only a map's last sky, and some crash on one of another size.
	skies, odd := "", 0
	for _, t := range file.Textures {
		if strings.HasPrefix(strings.ToLower(t.Name), "sky") {
			if skies != "" || t.Width != 256 || t.Height != 128 {
				odd++
			}
			skies += fmt.Sprintf(", %s is %dx%d", t.Name, t.Width, t.Height)
		}
	}
	check(1-odd, 1, "at most one sky texture, of 256x128"+skies)
	return out + "\n"
}
