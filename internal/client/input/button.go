package input

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/console"
)

// button is an action that lasts, such as walking forward: +name starts it and
// -name ends it. A key adds its number, so that with two keys held the action
// ends only when both are up.
type button struct {
	keys              []string
	pressed, released bool // since it was last sampled
}

func (b *button) register(con *console.Console, name, help string) {
	con.AddCommand("+"+name, help, func(a console.Args) { b.press(a.Word(1)) })
	con.AddCommand("-"+name, "End +"+name+".", func(a console.Args) { b.release(a.Word(1)) })
}

func (b *button) down() bool { return len(b.keys) > 0 }

func (b *button) press(key string) {
	const mostKeys = 8
	if !slices.Contains(b.keys, key) && len(b.keys) < mostKeys {
		b.pressed = b.pressed || !b.down()
		b.keys = append(b.keys, key)
	}
}

func (b *button) release(key string) {
	if key == "" { // typed at the console, perhaps to free a stuck key
		*b = button{keys: b.keys[:0], released: true}
	} else if at := slices.Index(b.keys, key); at >= 0 {
		b.keys = slices.Delete(b.keys, at, at+1)
		b.released = b.released || !b.down()
	}
}

// sample guesses for how much of the time since the last sample the button was down. C: CL_KeyState.
func (b *button) sample() (fraction float32) {
	switch {
	case b.pressed && b.released && b.down():
		fraction = 0.75
	case b.pressed && b.released:
		fraction = 0.25
	case b.pressed && b.down():
		fraction = 0.5
	case !b.released && b.down():
		fraction = 1
	}
	b.pressed, b.released = false, false
	return fraction
}

// trigger reports whether the button is down or has been, so that the shortest tap still fires.
func (b *button) trigger() bool {
	was := b.pressed || b.down()
	b.pressed = false
	return was
}
