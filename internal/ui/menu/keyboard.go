package menu

import (
	"unicode"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// keyboard lets a gamepad type into a field.
type keyboard struct {
	field    *field
	at       int
	capitals bool
}

const (
	keyboardKeys    = "1234567890abcdefghijklmnopqrstuvwxyz.:-_ /[]!?*+=@"
	keyboardColumns = 10
	keyPitch        = 2 * cell
	keyboardLeft    = middle - keyboardColumns*keyPitch/2 + cell
	keyboardTop     = 72
)

func (k *keyboard) letter(at int) byte {
	if k.capitals {
		return byte(unicode.ToUpper(rune(keyboardKeys[at])))
	}
	return keyboardKeys[at]
}

func (k *keyboard) draw() {
	m := k.field.menu
	k.field.draw(middle-fieldColumns*cell/2, keyboardTop-4*cell, true)
	for i := range len(keyboardKeys) {
		x, y, ink := keyboardLeft+i%keyboardColumns*keyPitch, keyboardTop+i/keyboardColumns*keyPitch, canvas.Bronze
		if i == k.at {
			ink = canvas.White
			m.drawArrow(x-cell, y)
		}
		m.Char(x, y, k.letter(i)^byte(ink))
	}
	m.drawCentered(keyboardTop+5*keyPitch+cell, "A types, X deletes, B is done", canvas.White)
	m.drawCentered(keyboardTop+6*keyPitch+cell/2, "Shoulders change case", canvas.White)
}

func (k *keyboard) key(s keys.Stroke) bool {
	const count = len(keyboardKeys)
	step := 0
	switch s.Key {
	case platform.KeyLeft:
		step = -1
	case platform.KeyRight:
		step = +1
	case platform.KeyUp:
		step = -keyboardColumns
	case platform.KeyDown:
		step = +keyboardColumns
	case platform.KeyPageUp, platform.KeyPageDown:
		k.capitals = !k.capitals
	case platform.KeyEnter, platform.Mouse1:
		k.char(rune(k.letter(k.at)))
	default:
		return k.field.key(s)
	}
	k.at = (k.at + step + count) % count
	k.field.menu.play(soundMove)
	return true
}

func (k *keyboard) char(char rune) { k.field.char(char) }

func (k *keyboard) point(x, y int) bool {
	x, y = x-keyboardLeft+cell/2, y-keyboardTop+cell/2
	at := y/keyPitch*keyboardColumns + x/keyPitch
	over := x >= 0 && x < keyboardColumns*keyPitch && y >= 0 && at < len(keyboardKeys)
	if over {
		k.at = at
	}
	return over
}
