package menu

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// labels are the large entries that a game may reword, since they are otherwise pictures. MAIN is the title.
const labels = "MAIN,SINGLE PLAYER,MULTIPLAYER,OPTIONS,MODS,HELP,QUIT,NEW GAME,LOAD,SAVE,LEVELS,EASY,NORMAL,HARD,NIGHTMARE"

// CheckLabels returns an error unless every key names an entry, in any letter case.
func CheckLabels(changes map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		if !slices.Contains(strings.Split(labels, ","), strings.ToUpper(name)) {
			return fmt.Errorf("the menus have no label %q; they have %s", name, strings.ReplaceAll(labels, ",", ", "))
		}
	}
	return nil
}

// relabel rewords a plaque's entries, and drops those reworded to nothing.
// If any changes, all are written in the font, so that they match.
func (m *Menu) relabel(entries []entry) []entry {
	var kept []entry
	changed := false
	for _, e := range entries {
		for name, text := range m.Labels {
			if strings.EqualFold(name, e.text) {
				e.text, changed = text, true
				break
			}
		}
		if e.pic = ""; e.text != "" {
			kept = append(kept, e)
		}
	}
	if !changed || len(kept) == 0 {
		return entries
	}
	return kept
}

// retitle rewords the main menu's heading.
func (m *Menu) retitle(h heading) heading {
	for name, text := range m.Labels {
		if h.text == "MAIN" && strings.EqualFold(name, h.text) {
			return heading{text: text}
		}
	}
	return h
}
