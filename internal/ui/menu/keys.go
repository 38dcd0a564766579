package menu

import (
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// keysPerAction is how many keys the menu gives one action. A further one replaces them.
const keysPerAction = 3

// keyControl shows the keys of a command, and changes them.
type keyControl struct {
	menu    *Menu
	command string
}

func (m *Menu) action(label, command string) row {
	name := console.Tokenize(command).Word(0)
	return row{label, &keyControl{m, command}, m.Console.Command(name) == nil && !m.Console.HasAlias(name)}
}

func (m *Menu) openKeys() {
	rows := []row{
		m.action("Forward", "+forward"), m.action("Back", "+back"),
		m.action("Step Left", "+moveleft"), m.action("Step Right", "+moveright"),
		m.action("Jump", "+jump"), m.action("Swim Up", "+moveup"), m.action("Swim Down", "+movedown"),
		m.action("Run or Walk", "+speed"), m.action("Sidestep", "+strafe"),
		{},
		m.action("Turn Left", "+left"), m.action("Turn Right", "+right"),
		m.action("Look Up", "+lookup"), m.action("Look Down", "+lookdown"),
		m.action("Center View", "centerview"), m.action("Mouse Look", "+mlook"), m.action("Zoom", "+zoom"),
		{},
		m.action("Attack", "+attack"), m.action("Next Weapon", "impulse 10"), m.action("Prev Weapon", "impulse 12"),
	}
	for i, weapon := range []string{"Axe", "Shotgun", "Super Shotgun", "Nailgun", "Super Nailgun", "Grenades", "Rockets", "Thunderbolt"} {
		rows = append(rows, m.action(weapon, "impulse "+strconv.Itoa(i+1)))
	}
	if m.Files.HasGame("hipnotic") {
		rows = append(rows, m.action("Laser Cannon", "impulse 225"), m.action("Mjolnir", "impulse 226"))
	}
	rows = append(rows, row{},
		m.action("Scores", "+showscores"), m.action("Chat", "messagemode"), m.action("Team Chat", "messagemode2"),
		m.action("Pause", "pause"), m.action("Screenshot", "screenshot"), m.action("Console", "toggleconsole"),
	)
	f := m.newForm(optionsHeading(), "Key Setup", rows...)
	f.column = 188
	m.push(&keySetup{f})
}

// keySetup is the form of keys, whose subtitle says what to do.
type keySetup struct{ *form }

func (k *keySetup) draw() {
	if k.subtitle = "Enter changes, Delete clears"; k.menu.Capturing() {
		k.subtitle = "Press a key, or Escape"
	}
	k.form.draw()
}

func (k *keyControl) draw(x, y int, chosen bool) {
	m := k.menu
	text := m.Line()
	for key := range m.Binds.Keys(k.command) {
		if len(text) > 0 {
			text = text.Add(" or ")
		}
		text = text.Add(strings.TrimSuffix(key.String(), "ARROW"))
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
			k.unbind(keysPerAction)
			m.run("bind " + console.Quote(key.String()) + " " + console.Quote(k.command))
		}
	case s.Key == platform.KeyBackspace, s.Key == platform.KeyDelete:
		m.play(soundEnter)
		k.unbind(1)
	default:
		return false
	}
	return true
}

// unbind clears the command's keys if it has at least so many.
func (k *keyControl) unbind(least int) {
	var commands []string
	for key := range k.menu.Binds.Keys(k.command) {
		commands = append(commands, "unbind "+console.Quote(key.String()))
	}
	if len(commands) >= least {
		k.menu.run(commands...)
	}
}
