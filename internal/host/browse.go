package host

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/picture"
)

func (h *Host) addBrowsingCommands() {
	con := h.Console
	con.AddCommand("randmap", "Start a level at random.", func(console.Args) {
		// Those that start with b_ are the boxes of ammunition and health.
		levels := slices.DeleteFunc(h.files.List("maps", ".bsp"), func(name string) bool { return strings.HasPrefix(name, "b_") })
		if len(levels) == 0 {
			con.Print("There are no levels\n")
		} else {
			h.startMap(levels[rand.IntN(len(levels))])
		}
	})
	con.AddCommand("skies", "skies [TEXT]: list the skyboxes, or those whose names hold the text.", func(a console.Args) {
		for _, name := range h.skies() {
			if strings.Contains(name, strings.ToLower(a.Word(1))) {
				con.Printf("   %s\n", name)
			}
		}
	})
	h.mapChecks = con.AddVar("map_checks", "0", 0, "As a map starts, list what it lacks for a release; and draw it as plainer engines would.")
}

func (h *Host) skies() (names []string) {
	for _, extension := range picture.Extensions() {
		names = append(names, h.files.List("gfx/env", "up"+extension)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
