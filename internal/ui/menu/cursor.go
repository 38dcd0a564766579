package menu

import (
	"math"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

func floor(v float32) int { return int(math.Floor(float64(v))) }

// cursor chooses one of a page's rows, and keeps it in sight.
type cursor struct {
	menu  *Menu
	title string // under which its place is remembered
	count int
	// selectable is false for headings and gaps.
	selectable func(row int) bool

	at          int // -1 if no row can be chosen
	first, rows int // those in sight
	movedAt     float64
}

func (m *Menu) newCursor(title string, count int, selectable func(int) bool) cursor {
	c := cursor{menu: m, title: title, count: count, selectable: selectable, rows: count}
	c.place(m.places[title], +1)
	return c
}

// place moves to a row, or to the next that can be chosen in that direction, or failing that the other.
func (c *cursor) place(row, direction int) {
	c.at = -1
	row = min(max(row, 0), c.count-1)
	for _, step := range [2]int{direction, -direction} {
		for i := row; i >= 0 && i < c.count && c.at < 0; i += step {
			if c.selectable(i) {
				c.choose(i)
			}
		}
	}
	c.reveal()
}

func (c *cursor) choose(row int) { c.at, c.menu.places[c.title], c.movedAt = row, row, c.menu.Now }

// reveal scrolls to the cursor, and to the heading over it.
func (c *cursor) reveal() {
	top := c.at
	for top > 0 && !c.selectable(top-1) {
		top--
	}
	c.scrollTo(max(min(c.first, top), c.at-c.rows+1))
}

func (c *cursor) scrollTo(first int) { c.first = max(min(first, c.count-c.rows), 0) }

// fit says how many rows there is room for.
func (c *cursor) fit(rows int) {
	if rows = max(min(rows, c.count), 1); rows != c.rows {
		c.rows = rows
		c.reveal()
	}
}

// end returns the row after the last in sight.
func (c *cursor) end() int { return min(c.first+c.rows, c.count) }

func (c *cursor) step(direction int) {
	for i := 1; i <= c.count; i++ {
		if row := (c.at + direction*i + 2*c.count) % c.count; c.selectable(row) {
			c.place(row, direction)
			return
		}
	}
}

// move acts on a key, and reports whether it is one that moves the cursor.
func (c *cursor) move(key platform.Key) bool {
	const notch = 3
	from := c.at
	switch key {
	case platform.KeyUp:
		c.step(-1)
	case platform.KeyDown:
		c.step(+1)
	case platform.KeyPageUp:
		c.place(c.at-c.rows, -1)
	case platform.KeyPageDown:
		c.place(c.at+c.rows, +1)
	case platform.KeyHome:
		c.place(0, +1)
	case platform.KeyEnd:
		c.place(c.count, -1)
	case platform.WheelUp:
		c.scroll(-notch)
	case platform.WheelDown:
		c.scroll(+notch)
	default:
		return false
	}
	if c.at != from {
		c.menu.play(soundMove)
	}
	return true
}

// scroll moves the rows, and the cursor only if it would go out of sight.
func (c *cursor) scroll(by int) {
	if c.scrollTo(c.first + by); c.at < c.first {
		c.place(c.first, +1)
	} else if c.at >= c.end() {
		c.place(c.end()-1, -1)
	}
}

// hover chooses the row that is y below the first in sight, and reports whether there is one.
func (c *cursor) hover(y, pitch int) bool {
	row := c.first + y/pitch
	if y < 0 || row >= c.end() || !c.selectable(row) {
		return false
	}
	if row != c.at {
		if c.choose(row); c.menu.mouseSound.Bool() {
			c.menu.play(soundMove)
		}
	}
	return true
}

// drawOverflow draws dots above and below rows of text where there are more out of sight.
func (c *cursor) drawOverflow(x, y, columns int) {
	for column := 0; column < columns; column += 2 {
		if c.first > 0 {
			c.menu.Text(x+column*cell, y-cell, ".", canvas.Bronze)
		}
		if c.end() < c.count {
			c.menu.Text(x+column*cell, y+c.rows*cell-2, ".", canvas.Bronze)
		}
	}
}

func isAccept(key platform.Key) bool { return key == platform.KeyEnter || key == platform.Mouse1 }
