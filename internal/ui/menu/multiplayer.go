package menu

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

func multiplayerHeading() heading { return heading{"gfx/p_multi", "MULTIPLAYER"} }

func (m *Menu) openMultiplayer() {
	const pic = "gfx/mp_menu"
	m.push(m.newPlaque(multiplayerHeading(),
		entry{"JOIN A GAME", pic, 0, m.openJoin},
		entry{"NEW GAME", pic, 1, m.openHost},
		entry{"SETUP", pic, 2, m.openSetup},
	))
}

func (m *Menu) multiplayerForm(subtitle string, rows ...row) *form {
	f := m.newForm(multiplayerHeading(), subtitle, rows...)
	f.column = wideValues
	return f
}

func (m *Menu) openJoin() {
	const longestAddress = 261 // a host's name, a colon and a port
	join := func() {
		if address := strings.TrimSpace(m.address.String()); address != "" {
			m.leave("connect " + console.Quote(address))
		}
	}
	f := m.multiplayerForm("Join a Game", m.field("Address", m.address, longestAddress, join), row{}, m.button("Join", join),
		m.button("Find Local Games", m.openSearch))
	f.ornament = func(_, last int) { m.Text(64, last+3*cell, "A name or a number, with :PORT", canvas.White) }
	m.push(f)
}

// counted returns options for the numbers from first to last. With a unit, 0 is none.
func counted(first, last, step int, unit string) (options []option) {
	for n := first; n <= last; n += step {
		label := strconv.Itoa(n) + unit
		if n == 0 && unit != "" {
			label = "None"
		}
		options = append(options, option{strconv.Itoa(n), label})
	}
	return options
}

func (m *Menu) openHost() {
	players, mapName, cooperative := draft("4"), draft("start"), m.draftOf("coop")
	if _, slots := m.Server(); slots > 1 {
		players.Set(strconv.Itoa(slots))
	}
	if m.Status.MapName != "" && !m.Status.Demo {
		mapName.Set(m.Status.MapName)
	}
	// The rules are drafts, so that looking at them changes no game in progress.
	var names []string
	var rules []*console.Var
	rule := func(name string) *console.Var {
		v := m.draftOf(name)
		if v != nil {
			names, rules = append(names, name), append(rules, v)
		}
		return v
	}
	teams := numbered("Off", "No Friendly Fire", "Friendly Fire")
	if m.Files.HasGame("rogue") {
		teams = numbered("Off", "No Friendly Fire", "Friendly Fire", "Tag", "Capture the Flag", "One Flag CTF", "Three Team CTF")
	}
	begin := func() {
		commands := []string{"disconnect", "maxplayers " + players.String(), "listen 1", "deathmatch 1", "coop 0"}
		if cooperative != nil && cooperative.Bool() {
			commands = append(commands[:3], "deathmatch 0", "coop 1")
		}
		for i, v := range rules {
			commands = append(commands, names[i]+" "+console.Quote(v.String()))
		}
		m.leave(append(commands, "map "+console.Quote(mapName.String()))...)
	}
	choose := func() {
		m.chooseLevel(mapName.String(), func(l level) {
			mapName.Set(l.name)
			m.pop()
		})
	}
	m.push(m.multiplayerForm("New Game",
		m.button("Begin", begin),
		row{},
		row{label: "Level", control: &button{m, mapName, choose}},
		m.choice("Players", players, counted(2, protocol.MaxClients, 1, "")...),
		m.choice("Game Type", cooperative, numbered("Deathmatch", "Cooperative")...),
		m.choice("Teamplay", rule("teamplay"), teams...),
		m.choice("Skill", rule("skill"), numbered(skillNames()...)...),
		m.choice("Frag Limit", rule("fraglimit"), counted(0, 100, 10, " frags")...),
		m.choice("Time Limit", rule("timelimit"), counted(0, 60, 5, " minutes")...),
		row{},
		m.field("Host Name", rule("hostname"), 31, nil),
	))
}

func (m *Menu) openSetup() {
	const longestName, lastColor = 15, 13
	name := m.draftOf("_cl_name")
	var shirt, trousers *console.Var
	if colors := m.Console.Var("_cl_color"); colors != nil {
		shirt, trousers = draft(strconv.Itoa(colors.Int()>>4&15)), draft(strconv.Itoa(colors.Int()&15))
	}
	accept := func() {
		if name != nil && strings.TrimSpace(name.String()) != "" {
			m.run("name " + console.Quote(name.String()))
		}
		if shirt != nil {
			m.run(fmt.Sprintf("color %s %s", shirt, trousers))
		}
		m.pop()
	}
	f := m.multiplayerForm("Setup",
		m.field("Your Name", name, longestName, nil),
		row{},
		m.choice("Shirt", shirt, counted(0, lastColor, 1, "")...),
		m.choice("Pants", trousers, counted(0, lastColor, 1, "")...),
		row{},
		m.button("Accept", accept),
	)
	if shirt != nil {
		f.ornament = func(x, last int) {
			x, y := x+5*cell, last-3*cell
			m.Draw(x, y, m.Pic("gfx/bigbox"))
			m.Draw(x+12, y+cell, m.Dressed("gfx/menuplyr", uint8(shirt.Int()<<4|trousers.Int())))
		}
	}
	m.push(f)
}
