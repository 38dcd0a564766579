// Package ui is everything drawn over the view, and the routing of what the
// player types.
//
// The keyboard has one owner at a time: the game, the console, the chat line or
// a menu. This package decides which, and draws the layers in order; the layers
// themselves are its sub-packages. They learn of the game only from
// client.Status, and act on it only through the console, so all of the interface
// runs in a test with no game behind it. Its counterparts in the C engine are
// Key_Event in keys.c and SCR_UpdateScreen in gl_screen.c.
package ui

import (
	"image"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/automap"
	"github.com/temblor-engine/temblor/internal/ui/conview"
	"github.com/temblor-engine/temblor/internal/ui/edit"
	"github.com/temblor-engine/temblor/internal/ui/hud"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/ui/menu"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// Options are what the interface needs from the rest of the engine. Any function may be nil.
type Options struct {
	Console *console.Console
	Library *asset.Library
	Status  *client.Status
	Version string            // shown on the console, such as "Temblor 1.0"
	Labels  map[string]string // see menu.CheckLabels

	PlaySound    func(name string)
	Server       func() (running bool, slots int)                // the local server
	Servers      func() (found []netchan.Server, searching bool) // the result of slist
	DisplayModes func() []image.Point
	Mods         func() []string // the folders that the game command accepts
	ModTitle     func(folder string) string
	Gamepads     func() []string // their names
	Clipboard    func() string
	Survey       func(*client.Survey) bool // for the automap
}

func (o *Options) fillDefaults() {
	if o.PlaySound == nil {
		o.PlaySound = func(string) {}
	}
	if o.Server == nil {
		o.Server = func() (bool, int) { return false, 0 }
	}
	if o.Servers == nil {
		o.Servers = func() ([]netchan.Server, bool) { return nil, false }
	}
	if o.DisplayModes == nil {
		o.DisplayModes = func() []image.Point { return nil }
	}
	if o.ModTitle == nil {
		o.ModTitle = func(string) string { return "" }
	}
	if o.Gamepads == nil {
		o.Gamepads = func() []string { return nil }
	}
	if o.Mods == nil {
		o.Mods = func() []string { return nil }
	}
}

// UI is the interface of one engine.
type UI struct {
	console *console.Console
	status  *client.Status
	screen  *screen.Screen
	binds   *keys.Binds
	hud     *hud.HUD
	view    *conview.View
	menu    *menu.Menu
	automap *automap.Map

	consoleOpen bool // by the player's wish; with no level it shows regardless
	chat        edit.Line
	chatCommand string // say or say_team, while the player types
	chatLabel   string
	notice      string

	held      [platform.NumKeys]bool
	spent     [platform.NumKeys]bool // the key's press has had its whole effect, so it neither repeats nor types
	readouts  readouts
	debugKeys *console.Var
	demoBar   demoBar
	lastKey   platform.Key
	gamepad   gamepad
	loading   bool
	playing   bool // at the last frame
	level     int  // and its count then
	snap      bool // the console must not slide to its place, but jump
	staleNews bool // the messages at the top of the view are to go
}

// New registers the interface's commands and variables. Pictures load when they are first drawn.
func New(o Options) *UI {
	o.fillDefaults()
	con, files := o.Console, o.Library.Files
	s, binds := screen.New(con, o.Library), keys.New(con)
	u := &UI{
		console: con, status: o.Status, screen: s, binds: binds,
		chat: edit.Line{Limit: MaxChat, Clipboard: o.Clipboard},
		hud:  hud.New(s, con, files, o.Status),
		view: conview.New(s, con, files, o.Version, o.Clipboard),
		menu: menu.New(s, menu.Options{
			Console: con, Files: files, Status: o.Status, Binds: binds, Labels: o.Labels,
			PlaySound: o.PlaySound, Server: o.Server, Servers: o.Servers, DisplayModes: o.DisplayModes, Gamepads: o.Gamepads, Mods: o.Mods, ModTitle: o.ModTitle, Clipboard: o.Clipboard,
		}),
	}
	u.gamepad.triggerZone = con.AddVar("joy_deadzone_trigger", "0.2", console.Archive, "How far a gamepad's trigger goes before it counts as pressed.")
	u.automap = automap.New(s, con, o.Library, o.Status, o.Survey)
	u.readouts.register(con)
	u.debugKeys = con.AddVar("in_debugkeys", "0", 0, "Print the name of each key that is pressed.")
	u.demoBar.timeout = con.AddVar("scr_demobar_timeout", "1", console.Archive, "Seconds for which a demo's bar shows after it is steered; 0 is always, and -1 never.")
	con.AddCommand("toggleconsole", "Open or close the console.", func(console.Args) { u.toggleConsole() })
	con.AddCommand("togglemenu", "Open the main menu, or close it.", func(console.Args) { u.toggleMenu() })
	con.AddCommand("messagemode", "Type a line to all the players.", func(console.Args) { u.openChat("say") })
	con.AddCommand("messagemode2", "Type a line to your team.", func(console.Args) { u.openChat("say_team") })
	return u
}

// GameHasInput reports whether the keyboard and the mouse are the game's.
func (u *UI) GameHasInput() bool { return u.focus() == focusGame }

// Automap returns the map of what has been explored.
func (u *UI) Automap() *automap.Map { return u.automap }

// Viewport returns the part of a picture of that size that the 3D view fills.
func (u *UI) Viewport(width, height int) image.Rectangle {
	u.screen.Resize(width, height)
	return u.hud.Viewport()
}

// OpenConsole gives the keyboard to the console.
func (u *UI) OpenConsole() {
	u.Dismiss()
	u.consoleOpen, u.loading = true, false
}

// Dismiss closes the menu, the console and the chat line.
func (u *UI) Dismiss() {
	u.menu.Close()
	u.consoleOpen, u.chatCommand = false, ""
}

// Ask puts a question to the player, and calls yes if that is the answer.
func (u *UI) Ask(text string, yes func()) { u.menu.Ask(text, yes) }

// Asking reports whether a question is waiting for its answer.
func (u *UI) Asking() bool { return u.menu.Asking() }

// Withdraw takes back any question.
func (u *UI) Withdraw() { u.menu.Withdraw() }

// SetLoading shows or hides the loading plaque.
func (u *UI) SetLoading(loading bool) { u.loading = loading }

// AppendConfig adds to out the commands that restore the binds.
func (u *UI) AppendConfig(out []byte) []byte { return u.binds.AppendConfig(out) }

// Reload forgets all that came from the game's folders.
func (u *UI) Reload() {
	u.menu.Close()
	u.binds.EndLoans()
	u.screen.Reload()
	u.hud.Reload()
	u.view.Reload()
}

// Draw records the interface over a frame whose size is set. now is in real
// seconds, by the clock that stamps the console's lines. Draw may register
// textures, so the frame's Resources must be taken afterwards.
func (u *UI) Draw(f *stream.Frame, now float64) {
	u.screen.Begin(f, now)
	defer u.screen.End()
	defer u.drawNotice()
	u.follow()

	if u.playing {
		u.hud.DrawBorder()
	}
	focus := u.focus()
	if u.loading && focus != focusConsole { // the console is the way out of a wait that does not end
		u.drawLoading()
		return
	}
	if u.playing {
		u.automap.Draw(u.hud.Viewport())
		u.hud.DrawLevel(focus == focusGame)
		u.drawReadouts()
		u.drawDemoBar()
	}
	switch {
	case focus == focusMenu && !u.playing:
		u.view.DrawBackground()
	case u.view.Visible():
		u.view.DrawPanel(focus == focusConsole)
	case focus == focusChat:
		u.view.DrawNotify(u.chatLabel, &u.chat)
	case focus == focusGame && u.status.Intermission != client.Tally && u.status.Intermission != client.Finale:
		u.view.DrawNotify("", nil)
	}
	u.menu.DrawPages()
	u.hud.DrawFrameRate()
	u.hud.DrawNetGraph()
}

// follow acts on what has changed in the game since the last frame.
func (u *UI) follow() {
	u.automap.Update()
	u.hud.ViewCovered = u.automap.IsOpen()
	playing := u.status.Phase == client.Playing
	began := playing && (!u.playing || u.level != u.status.LevelCount)
	if u.playing, u.level = playing, u.status.LevelCount; began {
		u.hud.Joined()
	}
	if logged := u.hud.LogCenterPrint(); logged || began || u.staleNews {
		u.view.ClearNotify()
	}
	u.staleNews = false

	position := conview.Raised
	if !playing {
		position = conview.Full
	} else if u.focus() == focusConsole {
		position = conview.Half
	}
	// A console that was never in sight does not slide away from a level that has just begun.
	u.view.Slide(position, u.status.TimeDemo || u.snap)
	u.snap = u.loading || !playing && u.focus() != focusConsole
}

func (u *UI) drawLoading() {
	if u.playing {
		u.hud.DrawBar()
	} else {
		u.view.DrawBackground()
	}
	u.hud.DrawLoading()
	u.menu.DrawPages()
}
