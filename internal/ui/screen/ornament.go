package screen

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

const cell = canvas.Cell

// Blink returns 0 and 1 in turn, for cursors.
func (s *Screen) Blink() byte { return byte(int(s.Now*4) & 1) }

// Shade darkens a rectangle, as the background of a menu or a message.
func (s *Screen) Shade(r canvas.Rect) { s.Fill(r, canvas.Gray(0, s.ShadeOpacity())) }

// ShadeOpacity returns how much the background of a menu or a message covers.
func (s *Screen) ShadeOpacity() float32 { return s.shade.Float() }

// Banner draws a picture in the middle of the panel's width, or if it is missing, text.
func (s *Screen) Banner(y int, name, text string) {
	if pic := s.Pic(name); pic != nil {
		s.Draw((PanelWidth-pic.Width)/2, y, pic)
	} else {
		s.Large(PanelWidth/2-len(text)*cell, y+4, 2*cell, text, canvas.White)
	}
}

// TextBox draws a frame whose corner is at x, y around so many characters.
// Its pieces are two characters wide, so an odd number of columns is rounded up.
func (s *Screen) TextBox(x, y, columns, rows int) {
	columns += columns & 1
	if s.Pic("gfx/box_tl") == nil {
		s.Fill(canvas.Box(x+cell/2, y+cell/2, (columns+1)*cell, (rows+1)*cell), canvas.Gray(0.12, float32(s.Color[3])/255))
		return
	}
	strip := func(x int, top, first, rest, bottom string) {
		s.Draw(x, y, s.Pic(top))
		for row := 1; row <= rows; row++ {
			s.Draw(x, y+row*cell, s.Pic(first))
			first = rest
		}
		s.Draw(x, y+(rows+1)*cell, s.Pic(bottom))
	}
	strip(x, "gfx/box_tl", "gfx/box_ml", "gfx/box_ml", "gfx/box_bl")
	for column := 1; column < columns; column += 2 {
		strip(x+column*cell, "gfx/box_tm", "gfx/box_mm", "gfx/box_mm2", "gfx/box_bm")
	}
	strip(x+(columns+1)*cell, "gfx/box_tr", "gfx/box_mr", "gfx/box_mr", "gfx/box_br")
}

// Rule draws a line across so many characters.
func (s *Screen) Rule(x, y, columns int) {
	s.Char(x, y, CharRuleLeft)
	for i := 1; i < columns-1; i++ {
		s.Char(x+i*cell, y, CharRuleLeft+1)
	}
	s.Char(x+(columns-1)*cell, y, CharRuleLeft+2)
}

// Marquee draws text in a gap of that width. Text that is too long has been going round for seconds.
func (s *Screen) Marquee(x, y, width int, text string, ink canvas.Ink, seconds float64) {
	const joint, unitsPerSecond = " /// ", 30
	if len(text)*cell <= width {
		s.Text(x, y, text, ink)
		return
	}
	s.Clip(canvas.Box(x, y-1, width, cell+2))
	period := (len(text) + len(joint)) * cell
	x -= int(max(seconds, 0)*unitsPerSecond) % period
	s.Text(x, y, text, ink)
	s.Text(x+len(text)*cell, y, joint, ink)
	s.Text(x+period, y, text, ink)
	s.Unclip()
}

// OneLine returns a level's title with no colour, line breaks or runs of spaces.
func OneLine(title string) string {
	plain := []byte(strings.ReplaceAll(title, `\n`, " "))
	for i := range plain {
		plain[i] &= 0x7f
	}
	return strings.Join(strings.FieldsFunc(string(plain), func(c rune) bool { return c == ' ' || c == '\n' || c == '\r' }), " ")
}

// Track draws a slider of so many characters, with its knob part of the way along.
func (s *Screen) Track(x, y, columns int, way float32) {
	s.Char(x-cell, y, CharSliderLeft)
	for i := range columns {
		s.Char(x+i*cell, y, CharSliderTrack)
	}
	s.Char(x+columns*cell, y, CharSliderRight)
	s.Stretch(canvas.Rect{X: float32(x) + way*float32(columns-1)*cell, Y: float32(y), W: cell, H: cell}, s.Font[CharSliderKnob])
}
