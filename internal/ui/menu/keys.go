package menu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/loc"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// keysPerAction is how many keys the menu gives one action on one device. A further one replaces them.
const keysPerAction = 3

// An action is a command that can be given a key. With no command it is a heading, or a gap.
type action struct{ label, command string }

// parseBindList reads a mod's bindlist.lst: on each line a command and its label, or a dash and perhaps a heading.
func parseBindList(text string) (actions []action) {
	const longestLabel = 32
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\ufeff"), func(c rune) bool { return c == '\n' || c == '\r' }) {
		args := console.Tokenize(line)
		a := action{strings.TrimSpace(loc.ToFont(args.Word(1))), strings.TrimSpace(args.Word(0))}
		switch {
		case args.Len() == 0:
			continue
		case a.command == "-":
			a.command = ""
		case a.label == "":
			a.label = a.command
		}
		a.label = a.label[:min(len(a.label), longestLabel)]
		actions = append(actions, a)
	}
	return actions
}

// actions lists what can be bound. A mod's own take the place of the weapons that they rename.
func (m *Menu) actions(gamepad bool) []action {
	moving := []action{
		{"Forward", "+forward"}, {"Back", "+back"}, {"Step Left", "+moveleft"}, {"Step Right", "+moveright"},
		{"Jump", "+jump"}, {"Swim Up", "+moveup"}, {"Swim Down", "+movedown"}, {"Run or Walk", "+speed"}, {"Sidestep", "+strafe"},
		{},
		{"Turn Left", "+left"}, {"Turn Right", "+right"}, {"Look Up", "+lookup"}, {"Look Down", "+lookdown"},
		{"Center View", "centerview"}, {"Mouse Look", "+mlook"}, {"Zoom", "+zoom"}, {"Toggle Zoom", "togglezoom"},
		{},
	}
	if gamepad { // whose sticks do the rest
		buttons := strings.Fields("+jump +moveup +movedown +speed centerview +zoom togglezoom")
		moving = slices.DeleteFunc(moving, func(a action) bool { return !slices.Contains(buttons, a.command) })
		moving = append(moving, action{"Second Binds", "+altmodifier"}, action{})
	}
	weapons := []action{{}, {"Attack", "+attack"}, {"Next Weapon", "impulse 10"}, {"Prev Weapon", "impulse 12"}}
	for i, weapon := range []string{"Axe", "Shotgun", "Super Shotgun", "Nailgun", "Super Nailgun", "Grenades", "Rockets", "Thunderbolt"} {
		weapons = append(weapons, action{weapon, "impulse " + strconv.Itoa(i+1)})
	}
	if m.Files.HasGame("hipnotic") {
		weapons = append(weapons, action{"Laser Cannon", "impulse 225"}, action{"Mjolnir", "impulse 226"})
	}
	others := []action{
		{}, {"Quick Save", "echo Quicksaving...; wait; save quick"}, {"Quick Load", "echo Quickloading...; wait; load quick"},
		{"Automap", "togglemap"}, {"Scores", "+showscores"}, {"Chat", "messagemode"}, {"Team Chat", "messagemode2"},
		{"Pause", "pause"}, {"Screenshot", "screenshot"}, {"Console", "toggleconsole"},
	}
	file, _ := m.Files.Read("bindlist.lst") // most mods have none
	mods := slices.DeleteFunc(parseBindList(string(file.Data)), func(a action) bool { return a.isAmong(moving) || a.isAmong(others) })
	return slices.Concat(moving, mods, slices.DeleteFunc(weapons, func(a action) bool { return a.isAmong(mods) }), others)
}

func (a action) isAmong(list []action) bool {
	return a.command != "" && slices.ContainsFunc(list, func(b action) bool { return strings.EqualFold(a.command, b.command) })
}

func (m *Menu) openKeys() { m.openBinds(m.byGamepad) }

func (m *Menu) openBinds(gamepad bool) {
	var rows []row
	for _, a := range m.actions(gamepad) {
		r, name := row{label: a.label}, console.Tokenize(a.command).Word(0)
		if a.command != "" {
			r.control, r.absent = &keyControl{m, a.command, gamepad}, m.Console.Command(name) == nil && !m.Console.HasAlias(name)
		}
		rows = append(rows, r)
	}
	page := &keySetup{hints: [2]string{"Enter changes, Delete clears", "Press a key, or Escape"}}
	if gamepad {
		m.Binds.ProvideForGamepad()
		page.hints = [2]string{"A changes, X clears", "Press a button, or Start"}
	}
	page.form = m.newForm(optionsHeading(), page.hints[0], rows...)
	page.column = 188
	m.push(page)
}

// keySetup is the form of keys, whose subtitle says what to do.
type keySetup struct {
	*form
	hints [2]string
}

func (k *keySetup) draw() {
	if k.subtitle = k.hints[0]; k.menu.Capturing() {
		k.subtitle = k.hints[1]
	}
	k.form.draw()
}

// keyControl shows the keys of a command on one device, and changes them.
type keyControl struct {
	menu    *Menu
	command string
	gamepad bool
}

func (k *keyControl) draw(x, y int, chosen bool) {
	m := k.menu
	text := m.Line()
	for key := range m.Binds.Keys(k.command) {
		if key.IsGamepad() != k.gamepad {
			continue
		}
		if len(text) > 0 {
			text = text.Add(" or ")
		}
		text = text.Add(m.Binds.Label(key))
	}
	if len(text) == 0 {
		m.SetOpacity(0.5)
		m.Text(x, y, "---", canvas.Bronze)
		m.SetOpacity(1)
	}
	ink := canvas.Bronze
	if chosen {
		ink = canvas.White
	}
	m.Bytes(x, y, text, ink)
}

func (k *keyControl) key(s keys.Stroke) bool {
	switch m := k.menu; {
	case isAccept(s.Key):
		m.play(soundEnter)
		m.capture = func(key platform.Key) {
			if key.String() == "" { // a config could not name it
				return
			}
			k.unbind(keysPerAction, key.IsGamepad())
			m.run("bind " + console.Quote(key.String()) + " " + console.Quote(k.command))
		}
	case s.Key == platform.KeyBackspace, s.Key == platform.KeyDelete:
		m.play(soundEnter)
		k.unbind(1, k.gamepad)
	default:
		return false
	}
	return true
}

// unbind clears the command's keys on a device if it has at least so many.
func (k *keyControl) unbind(least int, gamepad bool) {
	var commands []string
	for key := range k.menu.Binds.Keys(k.command) {
		if key.IsGamepad() == gamepad {
			commands = append(commands, "unbind "+console.Quote(key.String()))
		}
	}
	if len(commands) >= least {
		k.menu.run(commands...)
	}
}
