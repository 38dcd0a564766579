package menu

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// A control is the right half of a row of a form.
type control interface {
	draw(x, y int, chosen bool)
	// key reports whether the control had a use for the key.
	key(keys.Stroke) bool
}

// A typist is a control that takes text.
type typist interface{ char(rune) }

// A row is a label and its control. With no control it is a heading, or with no label either, a gap.
type row struct {
	label   string
	control control
	absent  bool // its variable does not exist
	live    bool // changing it clears the menu away, to show its effect
}

// form is a page of settings.
type form struct {
	cursor
	heading  heading
	subtitle string
	lines    []row
	column   int               // where the controls start
	ornament func(x, last int) // draws beside or under the rows, given the controls' x and the last row's y
}

// The usual columns for controls: one that suits long labels, and one that suits long values.
const wideLabels, wideValues = 204, 164

func (m *Menu) newForm(h heading, subtitle string, rows ...row) *form {
	rows = slices.DeleteFunc(rows, func(r row) bool { return r.absent })
	// A gap or a heading whose rows are all absent goes with them.
	for i := len(rows) - 1; i >= 0; i-- {
		if rows[i].control == nil && (i == len(rows)-1 || rows[i+1] == row{} || i == 0 && rows[i].label == "") {
			rows = slices.Delete(rows, i, i+1)
		}
	}
	return &form{
		cursor:  m.newCursor(h.text+subtitle, len(rows), func(i int) bool { return rows[i].control != nil }),
		heading: h, subtitle: subtitle, lines: rows, column: wideLabels,
	}
}

// layout returns the y of the heading and of the first row in sight.
func (f *form) layout() (top, first int) {
	const leastHeight = 192 // so that a short form has its heading where the other pages do
	offset := 36
	if f.subtitle != "" {
		offset += 12
	}
	room, height := f.menu.room(), offset+f.count*cell
	offset += max(144-height, 0) / 3 &^ (cell - 1)
	if height = max(height, leastHeight); height <= room.Dy() {
		f.fit(f.count)
		top = max((room.Min.Y+(room.Dy()-height)/2)&^(cell-1), room.Min.Y)
	} else {
		f.fit((room.Dy()-offset)/cell - 1)
		top = room.Min.Y
	}
	return top, top + offset
}

func (f *form) draw() {
	m := f.menu
	top, y := f.layout()
	if m.previewing() {
		y += (f.at - f.first) * cell
		m.Fill(canvas.Rect{X: m.Left, Y: float32(y - cell/2), W: m.Right - m.Left, H: 2 * cell}, canvas.Gray(0, 0.7))
		f.drawRow(f.at, y)
		return
	}
	m.drawLogo()
	m.Banner(top+4, f.heading.pic, f.heading.text)
	m.drawCentered(top+32, f.subtitle, canvas.White)
	f.drawOverflow(56, y, 32)
	for i := f.first; i < f.end(); i, y = i+1, y+cell {
		f.drawRow(i, y)
	}
	if f.ornament != nil {
		f.ornament(f.column, y-cell)
	}
}

func (f *form) drawRow(i, y int) {
	m, r := f.menu, &f.lines[i]
	if r.control == nil {
		m.drawCentered(y, r.label, canvas.White)
		return
	}
	m.Text(f.column-28-len(r.label)*cell, y, r.label, canvas.Bronze)
	r.control.draw(f.column, y, i == f.at)
	if i == f.at && m.Capturing() {
		m.Char(f.column-20, y, '=')
	} else if i == f.at {
		m.drawArrow(f.column-20, y)
	}
}

func (f *form) key(s keys.Stroke) bool {
	f.layout()
	if f.at >= 0 && f.lines[f.at].control.key(s) {
		f.menu.startPreview(&f.lines[f.at])
		return true
	}
	if s.Key == platform.KeyEnter { // on a line of text, which it finishes
		s.Key = platform.KeyDown
	}
	return f.move(s.Key)
}

func (f *form) char(char rune) {
	if f.at < 0 {
		return
	}
	if t, ok := f.lines[f.at].control.(typist); ok {
		t.char(char)
	}
}

func (f *form) point(_, y int) bool {
	_, first := f.layout()
	return f.hover(y-first, cell)
}
