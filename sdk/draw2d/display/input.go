package display

import (
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Input is the keyboard and the mouse at the start of a frame.
type Input struct {
	Pointer draw2d.Vec2 // in pixels
	Moved   draw2d.Vec2 // since the last frame
	Wheel   int         // notches since the last frame, away from the user

	down, pressed [platform.NumKeys]bool
	pointed       bool
	events        []platform.Event
}

// Down reports whether a key or a button is held. The names are those that Quake
// binds, such as "w", "space", "leftarrow", "escape" and "mouse1". No other is ever held.
func (in *Input) Down(name string) bool {
	key, ok := platform.ParseKey(name)
	return ok && (in.down[key] || in.pressed[key])
}

// Pressed reports whether a key or a button has gone down since the last frame.
func (in *Input) Pressed(name string) bool {
	key, ok := platform.ParseKey(name)
	return ok && in.pressed[key]
}

// poll reports whether the window is to stay open.
func (in *Input) poll(window *platform.Window) bool {
	in.events = window.Poll(in.events[:0])
	in.Moved, in.Wheel, in.pressed = draw2d.Vec2{}, 0, [platform.NumKeys]bool{}
	for _, e := range in.events {
		switch e.Kind {
		case platform.EventClose:
			return false
		case platform.EventPointer:
			at := draw2d.Vec2{e.X, e.Y}
			if in.pointed {
				in.Moved = in.Moved.Add(at.Sub(in.Pointer))
			}
			in.Pointer, in.pointed = at, true
		case platform.EventKeyDown:
			in.down[e.Key], in.pressed[e.Key] = true, in.pressed[e.Key] || !e.Repeat
			switch e.Key {
			case platform.WheelUp:
				in.Wheel++
			case platform.WheelDown:
				in.Wheel--
			}
		case platform.EventKeyUp:
			in.down[e.Key] = false
		default:
		}
	}
	return true
}
