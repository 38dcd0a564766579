package menu

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/edit"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// An item is a line of a list. With nothing to do when it is picked, it is a heading or a gap.
type item struct {
	name, detail string
	current      bool // the level being played, say
	pick         func()
}

// list is a page of files, as wide as the window allows. Typing narrows it down.
type list struct {
	cursor
	all, shown []item
	search     edit.Line
	empty      string // what to say if it has no items
}

func (m *Menu) newList(title, empty string, items []item) *list {
	l := &list{all: items, shown: items, empty: empty, search: edit.Line{Limit: 32, Clipboard: m.Clipboard}}
	l.cursor = m.newCursor(title, len(items), func(i int) bool { return l.shown[i].pick != nil })
	for i, it := range items {
		if it.current {
			l.place(i, +1)
		}
	}
	return l
}

func (l *list) filter() {
	l.shown = l.all
	if wanted := strings.ToLower(l.search.String()); wanted != "" {
		l.shown = nil
		for _, it := range l.all {
			if it.pick != nil && strings.Contains(strings.ToLower(it.name+"\n"+it.detail), wanted) {
				l.shown = append(l.shown, it)
			}
		}
	}
	l.count = len(l.shown)
	l.place(0, +1)
}

// layout returns the corner of the first row in sight, and the characters across.
func (l *list) layout() (x, y, columns int) {
	const header, footer = 4 * cell, 2 * cell
	room := l.menu.room()
	l.fit((room.Dy() - header - footer) / cell)
	return room.Min.X + 2*cell, room.Min.Y + header, room.Dx()/cell - 3
}

func (l *list) draw() {
	m := l.menu
	x, top, columns := l.layout()
	m.Large(x, top-28, 12, l.title, canvas.White)
	m.Rule(x-cell, top-2*cell, columns+1)
	l.drawOverflow(x, top, columns)
	nameColumns := max(columns*3/8, 14)
	for i := l.first; i < l.end(); i++ {
		it, y := &l.shown[i], top+(i-l.first)*cell
		if it.pick == nil {
			m.drawCentered(y, it.name, canvas.White)
			continue
		}
		ink, seconds := canvas.Bronze, 0.0
		if it.current {
			ink = canvas.White
		}
		if i == l.at {
			m.drawArrow(x-cell, y)
			seconds = m.Now - l.movedAt - 1
		}
		if it.detail == "" {
			m.Marquee(x, y, columns*cell, it.name, ink, seconds)
			continue
		}
		m.Marquee(x, y, (nameColumns-1)*cell, it.name, ink, seconds)
		m.Marquee(x+nameColumns*cell, y, (columns-nameColumns)*cell, it.detail, canvas.Bronze, seconds)
	}
	if len(l.all) == 0 {
		m.drawCentered(top, l.empty, canvas.Bronze)
	}
	l.drawSearch(x, m.room().Max.Y-cell-2, columns)
}

func (l *list) drawSearch(x, y, columns int) {
	const label = "Search: "
	m := l.menu
	if l.search.Len() == 0 {
		m.SetOpacity(0.5)
		m.Text(x, y, "Type to search", canvas.Bronze)
		m.SetOpacity(1)
		return
	}
	text, cursor := l.search.Window(columns - len(label))
	m.Text(x, y, label, canvas.Bronze)
	m.Bytes(x+len(label)*cell, y, text, canvas.White)
	m.Char(x+(len(label)+cursor)*cell, y, screen.CharTextCursor+m.Blink())
}

func (l *list) key(s keys.Stroke) bool {
	l.layout()
	switch {
	case isAccept(s.Key) && l.at >= 0:
		l.shown[l.at].pick()
	case s.Key == platform.KeyEscape && l.search.Len() > 0:
		l.search.Set("")
		l.filter()
	case l.move(s.Key):
	default:
		before := l.search.Len()
		used := l.search.Key(s)
		if l.search.Len() != before {
			l.filter()
		}
		return used
	}
	return true
}

func (l *list) char(char rune) {
	l.search.Type(char)
	l.filter()
}

func (l *list) point(_, y int) bool {
	_, top, _ := l.layout()
	return l.hover(y-top, cell)
}
