package menu

import (
	"encoding/binary"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

type level struct {
	name, title string
	rank        int // of its game on the search path
}

// readLevel reads only the start of a map's entities, since there may be
// hundreds of maps. ok is false for one that is a model, such as a box of ammunition.
func (m *Menu) readLevel(name string) (l level, ok bool) {
	const enough = 16 << 10 // more than the world's own keys, and less than any level with no start in it
	file, err := m.Files.Open("maps/" + name + ".bsp")
	if err != nil {
		return l, false
	}
	defer file.Close()
	var header struct{ Version, Offset, Length uint32 } // every kind of BSP file has its entities first
	if binary.Read(file, binary.LittleEndian, &header) != nil {
		return l, false
	}
	if _, err := file.Seek(int64(header.Offset), io.SeekStart); err != nil {
		return l, false
	}
	data, _ := io.ReadAll(io.LimitReader(file, int64(min(header.Length, enough)))) // what was read is enough to go on
	text := string(data)
	return level{name, worldMessage(text), file.Rank}, len(text) == enough || strings.Contains(text, "info_player_")
}

// worldMessage returns the title that a map's first entity gives it.
func worldMessage(entities string) string {
	_, rest, _ := console.NextToken(entities) // the opening brace
	for {
		key, afterKey, _ := console.NextToken(rest)
		value, afterValue, ok := console.NextToken(afterKey)
		if !ok || key == "}" {
			return ""
		}
		if strings.TrimSpace(key) == "message" {
			return screen.OneLine(value)
		}
		rest = afterValue
	}
}

// chooseLevel lists the levels of each game, the topmost game first.
func (m *Menu) chooseLevel(current string, pick func(level)) {
	var levels []level
	for _, name := range m.Files.List("maps", ".bsp") {
		if l, ok := m.readLevel(name); ok {
			levels = append(levels, l)
		}
	}
	slices.SortStableFunc(levels, func(a, b level) int { return b.rank - a.rank })
	var items []item
	for i, l := range levels {
		if games := m.Files.Games(); len(games) > 1 && (i == 0 || l.rank != levels[i-1].rank) {
			if i > 0 {
				items = append(items, item{})
			}
			items = append(items, item{name: games[l.rank]})
		}
		items = append(items, item{l.name, l.title, strings.EqualFold(l.name, current), func() { pick(l) }})
	}
	m.push(m.newList("Levels", "There are no levels.", items))
}

func (m *Menu) openLevels() {
	current := ""
	if m.Status.Phase == client.Playing && !m.Status.Demo {
		current = m.Status.MapName
	}
	m.chooseLevel(current, m.openSkill)
}

func (m *Menu) openSkill(l level) {
	var entries []entry
	for skill, name := range skillNames() {
		entries = append(entries, entry{strings.ToUpper(name), m.addition("gfx/skillmenu", singlePlayerPic), skill, func() {
			m.run("skill " + strconv.Itoa(skill))
			m.playAlone(l.name)
		}})
	}
	p := m.newPlaque(heading{"gfx/ttl_sgl", "SKILL"}, entries...)
	if p.caption = l.title; l.title == "" {
		p.caption = l.name
	}
	if skill := m.Console.Var("skill"); skill != nil {
		p.place(skill.Int(), +1)
	}
	m.push(p)
}

func skillNames() []string { return []string{"Easy", "Normal", "Hard", "Nightmare"} }

func (m *Menu) playAlone(mapName string) {
	usual := func(rule string) string {
		if v := m.Console.Var(rule); v != nil {
			return rule + " " + v.Default
		}
		return rule + " 0"
	}
	m.leave("disconnect", "maxplayers 1", usual("deathmatch"), usual("coop"), "map "+console.Quote(mapName))
}

func (m *Menu) openMods() {
	games := m.Files.Games()
	var items []item
	for _, name := range m.Mods() {
		items = append(items, item{
			name: name, detail: m.ModTitle(name), current: strings.EqualFold(name, games[len(games)-1]),
			pick: func() { m.leave("game " + console.Quote(name)) },
		})
	}
	m.push(m.newList("Mods", "There are no mods.", items))
}
