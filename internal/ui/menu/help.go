package menu

import (
	"strconv"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// manual is the game's help: pictures of a whole screen each.
type manual struct {
	menu   *Menu
	leaves []string
	at     int
}

func (m *Menu) openHelp() {
	const mostLeaves = 6
	book := &manual{menu: m}
	for i := range mostLeaves {
		name := "gfx/help" + strconv.Itoa(i)
		if _, ok := m.Files.Find(name + ".lmp"); ok || i == 0 {
			book.leaves = append(book.leaves, name)
		}
	}
	m.push(book)
}

func (b *manual) draw() {
	m := b.menu
	if pic := m.Pic(b.leaves[b.at]); pic != nil {
		m.Draw(0, 0, pic)
		return
	}
	m.Banner(4, "", "HELP")
	for i, line := range [...]string{
		"Options, then Key Setup, shows", "what each key does.", "",
		"Shift and Escape open the console.", "There, apropos WORD explains every", "command and setting that has the word.",
	} {
		m.drawCentered(56+i*12, line, canvas.Bronze)
	}
}

func (b *manual) key(s keys.Stroke) bool {
	step := direction(s.Key)
	switch s.Key {
	case platform.KeyUp, platform.KeyPageDown, platform.WheelDown, platform.KeySpace:
		step = +1
	case platform.KeyDown, platform.KeyPageUp, platform.WheelUp:
		step = -1
	default:
	}
	if step != 0 {
		b.at = (b.at + step + len(b.leaves)) % len(b.leaves)
		b.menu.play(soundEnter)
	}
	return step != 0
}

func (b *manual) char(rune) {}

func (b *manual) point(int, int) bool { return true }
