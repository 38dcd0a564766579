package ui

import (
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
)

// gamepad makes keys of what is not one: triggers, and outside the game, sticks.
type gamepad struct {
	triggerZone *console.Var
	leaning     [2]platform.Key // the direction in which each stick is pushed
	pressing    [2]bool         // and whether that has pressed a key
	// A keyboard repeats by itself, and a pad does not.
	repeating platform.Key
	repeatIn  float64
}

func (u *UI) pullTrigger(trigger platform.Key, pull float32) {
	const slack = 0.8 // so that a finger resting on the threshold does not stutter
	if zone := u.gamepad.triggerZone.Float(); pull > zone && !u.held[trigger] {
		u.keyDown(trigger, false)
	} else if pull <= zone*slack && u.held[trigger] {
		u.keyUp(trigger)
	}
}

func (u *UI) leanStick(stick platform.Key, x, y float32) {
	const pushed, released = 0.6, 0.4
	side := (stick - platform.PadLeftThumb) % 2
	leaning, pressing := &u.gamepad.leaning[side], &u.gamepad.pressing[side]
	way, far := platform.KeyNone, float32(0)
	for i, along := range [4]float32{-y, y, -x, x} {
		if key := platform.PadUp + platform.Key(i); key == *leaning && along > released {
			return
		} else if along > max(far, pushed) {
			way, far = key, along
		}
	}
	if *pressing {
		u.keyUp(*leaning)
	}
	// A stick that was already pushed when a menu opened is still in the middle of a move.
	if *leaning, *pressing = way, way != platform.KeyNone && u.focus() != focusGame && !u.menu.Capturing(); *pressing {
		u.keyDown(way, false)
	}
}

func (g *gamepad) pressed(key platform.Key) {
	const firstRepeat = 0.35
	if g.repeating = platform.KeyNone; key >= platform.PadLeftShoulder && key <= platform.PadRight {
		g.repeating, g.repeatIn = key, firstRepeat
	}
}

// RepeatGamepad presses a held direction again and again. Call it in every frame, with the frame's real length.
func (u *UI) RepeatGamepad(seconds float64) {
	const interval = 0.07
	g := &u.gamepad
	if g.repeatIn -= seconds; g.repeatIn <= 0 && g.repeating != platform.KeyNone && u.held[g.repeating] {
		g.repeatIn = interval
		u.keyDown(g.repeating, true)
	}
}

// asKeyboard returns the key that stands for a pad's button in menus and the console.
func asKeyboard(button platform.Key) platform.Key {
	switch button {
	case platform.PadA:
		return platform.KeyEnter
	case platform.PadB:
		return platform.KeyEscape
	case platform.PadX, platform.PadY:
		return platform.KeyBackspace
	case platform.PadLeftShoulder:
		return platform.KeyPageUp
	case platform.PadRightShoulder:
		return platform.KeyPageDown
	case platform.PadUp, platform.PadDown, platform.PadLeft, platform.PadRight:
		return button - platform.PadUp + platform.KeyUp
	default:
		return button
	}
}
