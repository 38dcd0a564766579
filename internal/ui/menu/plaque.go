package menu

import (
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// A heading is the picture at the top of a page, and the text that stands in for it.
type heading struct{ pic, text string }

// An entry is one line of large letters, which games paint several to a picture.
type entry struct {
	text string
	pic  string
	line int // of the picture
	open func()
}

// plaque is a page of a few large entries, beside the Quake logo.
type plaque struct {
	cursor
	heading heading
	caption string // over the entries
	entries []entry
}

const entryLeft, entryHeight = 72, 20

func (m *Menu) newPlaque(h heading, entries ...entry) *plaque {
	entries = m.relabel(entries)
	return &plaque{cursor: m.newCursor(h.text, len(entries), func(int) bool { return true }), heading: m.retitle(h), entries: entries}
}

// addition returns the name of a picture that adds an entry to another, or ""
// if a mod has repainted that other one, so that the two would not match.
func (m *Menu) addition(name, to string) string {
	rank, _ := m.Files.Find(name + ".lmp")
	if baseRank, _ := m.Files.Find(to + ".lmp"); rank < baseRank {
		return ""
	}
	return name
}

func (m *Menu) drawLogo() { m.Draw(16, 4, m.Pic("gfx/qplaque")) }

func (p *plaque) top() int {
	if p.caption != "" {
		return 48
	}
	return 32
}

func (p *plaque) draw() {
	m := p.menu
	m.drawLogo()
	m.Banner(4, p.heading.pic, p.heading.text)
	m.Marquee(entryLeft, 32, screen.PanelWidth-entryLeft-cell, p.caption, canvas.White, m.Now)
	for i := range p.entries {
		p.drawEntry(i, p.top()+i*entryHeight)
	}
	spinner := [...]string{"gfx/menudot1", "gfx/menudot2", "gfx/menudot3", "gfx/menudot4", "gfx/menudot5", "gfx/menudot6"}
	y := p.top() + p.at*entryHeight
	// Some games paint the spinner to fit around their own entries, so it does not go with text.
	if pic := m.Pic(spinner[uint(m.Now*10)%uint(len(spinner))]); pic != nil && m.Pic(p.entries[p.at].pic) != nil {
		m.Draw(entryLeft-18, y, pic)
	} else {
		m.drawArrow(entryLeft-2*cell, y+cell/2)
	}
}

func (p *plaque) drawEntry(i, y int) {
	m, e := p.menu, p.entries[i]
	pic, from := m.Pic(e.pic), e.line*entryHeight
	if pic == nil || pic.Height <= from {
		m.Large(entryLeft+2, y+1, 2*cell, e.text, canvas.Bronze)
		return
	}
	height := pic.Height - from // the last line has all that is left, descenders included
	for _, later := range p.entries[i+1:] {
		if later.pic == e.pic {
			height = min(height, entryHeight)
		}
	}
	m.Part(canvas.Box(entryLeft, y, pic.Width, height), pic, canvas.Box(0, from, pic.Width, height))
}

func (p *plaque) key(s keys.Stroke) bool {
	if isAccept(s.Key) {
		p.entries[p.at].open()
		return true
	}
	return p.move(s.Key)
}

func (p *plaque) char(rune) {}

func (p *plaque) point(_, y int) bool { return p.hover(y-p.top(), entryHeight) }
