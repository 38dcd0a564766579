// Package menu is the menus, for keyboard, mouse and gamepad.
//
// The open menus are a stack of pages. Almost every page is a table handed to
// one of three widgets: a plaque of large entries, a form of settings, or a list
// that can be searched. A page is built when it opens, from the variables and
// the files that exist then, and acts only by setting variables and sending
// commands. Its counterpart in the C engine is menu.c.
package menu

import (
	"image"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/ui/screen"
	"github.com/temblor-engine/temblor/internal/vfs"
)

const (
	cell   = canvas.Cell
	middle = screen.PanelWidth / 2
)

const (
	soundMove   = "misc/menu1.wav"
	soundEnter  = "misc/menu2.wav"
	soundAdjust = "misc/menu3.wav"
)

// Options are what the menus need from the rest of the engine. None may be nil but Clipboard.
type Options struct {
	Console *console.Console
	Files   *vfs.FS
	Status  *client.Status
	Binds   *keys.Binds
	Labels  map[string]string

	PlaySound    func(name string)
	Server       func() (running bool, slots int)
	Servers      func() (found []netchan.Server, searching bool)
	DisplayModes func() []image.Point
	Mods         func() []string
	ModTitle     func(folder string) string
	Gamepads     func() []string
	Clipboard    func() string
}

// A page is one screen. It is drawn, and pointed at, in the space of screen.Panel.
type page interface {
	draw()
	// key reports whether the page had a use for the key.
	key(keys.Stroke) bool
	char(rune)
	// point says where the pointer is, and reports whether a click there would mean anything.
	point(x, y int) bool
}

// Menu is the stack of open pages.
type Menu struct {
	*screen.Screen
	Options

	pages   []page
	places  map[string]int // where the cursor was on each page, by its title
	address *console.Var   // of the last server joined

	pointer [2]float32 // in pixels
	// drag, if set, is told where the pointer is until the button is let go.
	drag func(x float32)
	// dragSpace stays as it was, since the slider being dragged may be the menu's own scale.
	dragSpace canvas.Space
	// capture, if set, is given the next key in place of the page.
	capture func(platform.Key)

	preview   preview
	byGamepad bool // was the last key

	mouse, mouseSound, soundGap, confirmQuit *console.Var

	sound   string
	soundAt float64
}

// New registers the commands that open each page.
func New(s *screen.Screen, o Options) *Menu {
	m := &Menu{Screen: s, Options: o, places: map[string]int{}, pointer: [2]float32{-1e4, -1e4}}
	m.address = o.Console.AddVar("cl_lastserver", "", console.Archive, "The address that the menu offers for joining a game.")
	setting := func(name, value, help string) *console.Var {
		return o.Console.AddVar(name, value, console.Archive, help)
	}
	m.preview.enabled = setting("ui_live_preview", "1", "Clear the menu away for a moment when an option changes the picture.")
	m.mouse = setting("ui_mouse", "1", "Let the pointer choose in menus.")
	m.mouseSound = setting("ui_mouse_sound", "0", "Click as the pointer passes from row to row.")
	m.soundGap = setting("ui_sound_throttle", "0.1", "The least seconds between two of the same menu sound.")
	m.confirmQuit = setting("cl_confirmquit", "1", "Have the menu ask before it quits.")
	command := func(name, what string, path ...func()) {
		o.Console.AddCommand(name, "Open "+what+".", func(console.Args) {
			m.OpenMain()
			for _, open := range path {
				open()
			}
		})
	}
	command("menu_main", "the main menu")
	command("menu_singleplayer", "the single player menu", m.openSinglePlayer)
	command("menu_load", "the menu of saved games", m.openSinglePlayer, m.openLoad)
	command("menu_maps", "the list of levels", m.openSinglePlayer, m.openLevels)
	command("menu_multiplayer", "the multiplayer menu", m.openMultiplayer)
	command("menu_setup", "the menu of the player's name and colours", m.openMultiplayer, m.openSetup)
	command("menu_options", "the options", m.openOptions)
	command("menu_keys", "the menu of keys", m.openOptions, m.openKeys)
	command("menu_video", "the display options", m.openOptions, m.openDisplay)
	command("menu_graphics", "the graphics options", m.openOptions, m.openGraphics)
	command("menu_interface", "the interface options", m.openOptions, m.openInterface)
	command("menu_game", "the game options", m.openOptions, m.openGame)
	command("menu_gamepad", "the gamepad options", m.openOptions, m.openGamepad)
	command("menu_comfort", "the options for less flashing and motion", m.openOptions, m.openComfort)
	command("menu_mods", "the list of mods", m.openMods)
	command("menu_help", "the game's help pages", m.openHelp)
	command("help", "the game's help pages; apropos explains commands", m.openHelp)
	o.Console.AddCommand("menu_save", "Open the menu for saving the game.", func(console.Args) {
		if reason := m.whyNotSave(); reason != "" {
			o.Console.Print(reason + "\n")
			return
		}
		m.OpenMain()
		m.openSinglePlayer()
		m.openSave()
	})
	o.Console.AddCommand("menu_quit", "Ask whether to quit.", func(console.Args) { m.openQuit() })
	return m
}

// IsOpen reports whether a page is showing.
func (m *Menu) IsOpen() bool { return len(m.pages) > 0 }

// Close closes every page.
func (m *Menu) Close() { m.pages, m.drag, m.capture = nil, nil, nil }

// Toggle goes to the main menu, or from there to the game.
func (m *Menu) Toggle() {
	if len(m.pages) == 1 {
		m.Close()
	} else {
		m.OpenMain()
	}
}

// Capturing reports whether the next key is wanted for itself, whatever it is bound to.
func (m *Menu) Capturing() bool { return m.capture != nil }

func (m *Menu) top() page { return m.pages[len(m.pages)-1] }

func (m *Menu) push(p page) {
	m.pages, m.drag, m.capture = append(m.pages, p), nil, nil
	m.play(soundEnter)
}

func (m *Menu) pop() {
	m.pages, m.drag = m.pages[:len(m.pages)-1], nil
	if m.IsOpen() {
		m.play(soundEnter)
	}
}

// play does not let a held key, or a dragged slider, pile one sound up.
func (m *Menu) play(sound string) {
	if sound != m.sound || m.Now-m.soundAt >= float64(m.soundGap.Float()) {
		m.sound, m.soundAt = sound, m.Now
		m.PlaySound(sound)
	}
}

func (m *Menu) run(commands ...string) { m.Console.Append(strings.Join(commands, "\n") + "\n") }

// leave closes the menus and runs commands.
func (m *Menu) leave(commands ...string) {
	m.Close()
	m.run(commands...)
}

// Key takes a key that was pressed while a page is showing.
func (m *Menu) Key(s keys.Stroke) {
	if capture := m.capture; capture != nil {
		m.capture = nil
		if m.play(soundMove); s.Key != platform.KeyEscape {
			capture(s.Key)
		}
		return
	}
	m.byGamepad = s.Gamepad
	switch s.Key {
	case platform.Mouse1:
		if !m.mouse.Bool() || !m.pointAt(m.top()) {
			return
		}
	case platform.Mouse2, platform.Mouse4:
		s.Key = platform.KeyEscape
	default:
	}
	if !m.top().key(s) && s.Key == platform.KeyEscape {
		m.pop()
	}
}

// Release takes a key that was let go.
func (m *Menu) Release(key platform.Key) {
	if key == platform.Mouse1 {
		m.drag = nil
	}
}

// Type takes a character that was typed while a page is showing.
func (m *Menu) Type(char rune) { m.top().char(char) }

// Point says where the pointer has moved, in pixels.
func (m *Menu) Point(x, y float32) {
	m.pointer = [2]float32{x, y}
	if m.drag != nil {
		x, _ = m.dragSpace.FromPixels(x, y)
		m.drag(x)
	} else if m.IsOpen() && m.capture == nil && m.mouse.Bool() {
		m.pointAt(m.top())
	}
}

func (m *Menu) pointerInPanel() (x, y float32) {
	return m.Panel().FromPixels(m.pointer[0], m.pointer[1])
}

func (m *Menu) pointAt(p page) bool {
	x, y := m.pointerInPanel()
	return p.point(floor(x), floor(y))
}

// startDrag has the pointer's place told to drag, now and until the button is let go.
func (m *Menu) startDrag(drag func(x float32)) {
	m.drag, m.dragSpace = drag, m.Panel()
	m.Point(m.pointer[0], m.pointer[1])
}

// DrawPages draws the page that is showing, over a shade.
func (m *Menu) DrawPages() {
	if !m.IsOpen() {
		return
	}
	m.Use(m.Pixels())
	m.drawShade()
	m.Use(m.Panel())
	if m.Asking() && len(m.pages) > 1 {
		m.pages[len(m.pages)-2].draw()
	}
	m.top().draw()
}

// room returns the part of the panel's space that a long page may fill: more
// than the panel in a large window, but not so much that the eye must travel.
func (m *Menu) room() image.Rectangle {
	const comfortableHeight, widest = 280, 960
	space := m.Panel()
	width, height := float32(m.Width)/space.ScaleX, float32(m.Height)/space.ScaleY
	h := int((height+min(height, comfortableHeight))/2+0.01) &^ (cell - 1)
	w := max(min(int((width+screen.PanelWidth)/2), 2*h, widest), screen.PanelWidth) &^ (2*cell - 1)
	corner := image.Pt(middle-w/2, (screen.PanelHeight-h)/2)
	return image.Rectangle{corner, corner.Add(image.Pt(w, h))}
}

func (m *Menu) drawCentered(y int, text string, ink canvas.Ink) {
	m.Text(middle-len(text)*cell/2, y, text, ink)
}

func (m *Menu) drawArrow(x, y int) { m.Char(x, y, screen.CharArrow+m.Blink()) }
