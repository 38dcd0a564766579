package ui

import (
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/hud"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// What a mod's own logic on the client needs of the interface.

// Screen returns the canvas.
func (u *UI) Screen() *screen.Screen { return u.screen }

// SetCustomHUD gives a mod a say in the display.
func (u *UI) SetCustomHUD(c hud.Custom) { u.hud.SetCustom(c) }

// MenuIsOpen reports whether a menu covers the game.
func (u *UI) MenuIsOpen() bool { return u.menu.IsOpen() }

// Binding returns what a key does.
func (u *UI) Binding(key platform.Key) string { return u.binds.Command(key) }

// IsWayOut reports whether a key leads to the console or the menu in a way that no mod may take from the player.
func (u *UI) IsWayOut(key platform.Key) bool {
	return key == platform.PadStart || key == platform.KeyShift || key == platform.KeyEscape && u.held[platform.KeyShift] || u.Binding(key) == "toggleconsole"
}
