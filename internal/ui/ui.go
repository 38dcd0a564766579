// Package ui is everything drawn over the view, and the routing of what the player types.
package ui

import (
	"image"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Options are what the interface needs from the rest of the engine. Any function may be nil.
type Options struct {
	Console *console.Console
	Library *asset.Library
	Status  *client.Status
	Version string // shown on the console, such as "Temblor 1.0"

	PlaySound    func(name string)
	Server       func() (running bool, slots int) // the local server
	DisplayModes func() []image.Point
	Mods         func() []string // the folders that the game command accepts
	Clipboard    func() string
}

// UI is the interface of one engine.
type UI struct{ options Options }

// New registers the interface's commands and variables. Pictures load when they are first drawn.
func New(o Options) *UI { return &UI{o} }

// Handle takes an event from the window.
func (u *UI) Handle(platform.Event) {}

// GameHasInput reports whether the keyboard and the mouse are the game's.
func (u *UI) GameHasInput() bool { return true }

// Viewport returns the part of a picture of that size that the 3D view fills.
func (u *UI) Viewport(width, height int) image.Rectangle { return image.Rect(0, 0, width, height) }

// Draw records the interface over a frame whose size is set. now is in real seconds.
func (u *UI) Draw(f *stream.Frame, now float64) {}

// OpenConsole gives the keyboard to the console.
func (u *UI) OpenConsole() {}

// Dismiss closes the menu and the console.
func (u *UI) Dismiss() {}

// SetLoading shows or hides the loading plaque.
func (u *UI) SetLoading(loading bool) {}

// AppendConfig adds to out the commands that restore the binds.
func (u *UI) AppendConfig(out []byte) []byte { return out }

// Reload forgets all that came from the game's folders.
func (u *UI) Reload() {}
