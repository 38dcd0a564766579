package ui

import (
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// focus is who has the keyboard.
type focus int

const (
	focusGame focus = iota
	focusChat
	focusConsole
	focusMenu
)

func (u *UI) focus() focus {
	switch {
	case u.menu.IsOpen():
		return focusMenu
	case u.consoleOpen, u.status.Phase == client.Disconnected:
		return focusConsole
	case u.chatCommand != "":
		return focusChat
	}
	return focusGame
}

func (u *UI) toggleConsole() {
	switch {
	case u.focus() != focusConsole:
		u.OpenConsole()
	case u.status.Phase == client.Disconnected: // there is no game to go back to
		u.view.Reset()
		u.Dismiss()
		u.menu.OpenMain()
	default:
		u.view.Reset()
		u.Dismiss()
	}
	u.staleNews = true
}

func (u *UI) toggleMenu() {
	if u.focus() == focusConsole {
		u.toggleConsole()
		return
	}
	u.consoleOpen, u.chatCommand = false, ""
	u.menu.Toggle()
}

// Handle takes an event from the window.
func (u *UI) Handle(e platform.Event) {
	switch e.Kind {
	case platform.EventKeyDown:
		u.keyDown(e.Key, e.Repeat)
	case platform.EventKeyUp:
		u.keyUp(e.Key)
	case platform.EventPadTrigger:
		u.pullTrigger(e.Key, e.X)
	case platform.EventPadStick:
		u.leanStick(e.Key, e.X, e.Y)
	case platform.EventChar:
		u.char(e.Char)
	case platform.EventPointer:
		u.menu.Point(e.X, e.Y)
	case platform.EventResize:
		u.screen.Resize(int(e.X), int(e.Y))
	default:
	}
}

// keyUp lets go of a button that the game saw pressed, whoever has the keyboard now.
func (u *UI) keyUp(key platform.Key) {
	u.held[key], u.spent[key] = false, false
	u.binds.Release(key)
	u.menu.Release(key)
	u.automap.Release(key)
}

func (u *UI) keyDown(key platform.Key, repeat bool) {
	if repeat = repeat || u.held[key]; !repeat {
		if u.gamepad.pressed(key); u.debugKeys.Bool() {
			u.console.Printf("Key %d: \"%s\"\n", key, key)
		}
	}
	u.held[key], u.lastKey = true, key
	if repeat && (u.spent[key] || u.focus() == focusGame) {
		return
	}
	before := u.focus()
	if key.IsGamepad() && before == focusGame { // not as it is plugged in, which may be before the config has run
		u.binds.ProvideForGamepad()
	}
	stroke := keys.Stroke{Key: key, Ctrl: u.ctrl(), Shift: u.held[platform.KeyShift], Gamepad: key.IsGamepad()}
	capturing := u.menu.Capturing()
	if before != focusGame && !capturing {
		if stroke.Key = asKeyboard(key); key == platform.KeypadEnter {
			stroke.Key = platform.KeyEnter
		}
	}
	// Escape and Enter do not repeat, or one long press would go through page after page.
	u.spent[key] = capturing || key == platform.KeyEscape || stroke.Key == platform.KeyEnter

	switch {
	case capturing && u.binds.IsModifier(key):
		u.binds.Press(key)
	case capturing:
		stroke.Key = u.binds.Modified(key)
		u.menu.Key(stroke)
	case (key == platform.KeyEnter || key == platform.KeypadEnter) && u.held[platform.KeyAlt]:
		u.console.Append("toggle vid_fullscreen\nvid_restart\n")
	case key == platform.KeyEscape && stroke.Shift:
		u.toggleConsole()
	case before == focusGame && u.automap.Press(key):
	case key == platform.PadStart, stroke.Key == platform.KeyEscape && (before == focusGame || before == focusConsole):
		u.toggleMenu() // whatever the key is bound to, so that the player always has a way out
	case before == focusGame && u.status.Demo && demoControl(key) != "":
		u.binds.PressAs(key, demoControl(key))
	case before == focusGame && key == platform.PadBack:
		u.binds.PressAs(key, "+showscores")
	case before == focusGame && u.status.Demo && u.interruptsDemo(key):
		u.menu.OpenMain()
		u.spent[key] = true
	case u.isForBinds(before, key):
		u.binds.Press(key)
		u.spent[key] = true
	case before == focusMenu:
		u.menu.Key(stroke)
	case before == focusConsole:
		u.view.Key(stroke)
	default:
		u.chatKey(stroke)
	}
}

// ctrl reports whether keys are shortcuts. Windows reports the AltGr key, which types, as Ctrl with Alt.
func (u *UI) ctrl() bool {
	return u.held[platform.KeyCtrl] && !u.held[platform.KeyAlt] || u.held[platform.KeyCommand]
}

func isFunctionKey(key platform.Key) bool {
	return key >= platform.KeyF1 && key <= platform.KeyF12 || key == platform.KeyPrintScreen
}

// isForBinds reports whether a key does what it is bound to. Outside the game only those that cannot be text do.
func (u *UI) isForBinds(f focus, key platform.Key) bool {
	switch {
	case f == focusGame:
		return true
	case f == focusChat:
		return false
	case key == '`', key == '~':
		return u.binds.Command(key) != ""
	}
	return isFunctionKey(key) || key == platform.KeyPause && f == focusConsole
}

func (u *UI) char(char rune) {
	if u.held[u.lastKey] && !u.held[platform.KeyShift] && !u.held[platform.KeyAlt] && !u.held[platform.KeyCtrl] {
		u.binds.Learn(u.lastKey, char)
	}
	if u.spent[u.lastKey] || u.ctrl() {
		return
	}
	switch u.focus() {
	case focusMenu:
		u.menu.Type(char)
	case focusConsole:
		u.view.Type(char)
	case focusChat:
		u.chat.Type(char)
	case focusGame:
	}
}
