package canvas

import "strconv"

// Cell is the width and the height of a character, in units.
const Cell = 8

// Font is a picture for each byte, or nil for a blank. The upper half repeats the lower in a second colour.
type Font [256]*Picture

// Ink chooses between a font's two colours.
type Ink byte

// The inks. Bronze swaps the colours, so marked text still stands out.
const (
	White  Ink = 0
	Bronze Ink = 0x80
)

// Char draws one character.
func (c *Canvas) Char(x, y int, char byte) { c.Stretch(Box(x, y, Cell, Cell), c.Font[char]) }

// Text draws a line of text.
func (c *Canvas) Text(x, y int, text string, ink Ink) { write(c, x, y, Cell, text, ink) }

// Bytes draws a line of text that is not a string, such as a Line.
func (c *Canvas) Bytes(x, y int, text []byte, ink Ink) { write(c, x, y, Cell, text, ink) }

// Large draws a line of text whose characters are size units square.
func (c *Canvas) Large(x, y, size int, text string, ink Ink) { write(c, x, y, size, text, ink) }

func write[T string | []byte](c *Canvas, x, y, size int, text T, ink Ink) {
	for i := 0; i < len(text) && float32(x) < c.Right; i++ {
		c.Stretch(Box(x, y, size, size), c.Font[text[i]^byte(ink)])
		x += size
	}
}

// Line builds text in a buffer that is used again, where package fmt would allocate.
type Line []byte

// Add appends text.
func (l Line) Add(text string) Line { return append(l, text...) }

// Int appends a whole number, padded on the left to at least width.
func (l Line) Int(n, width int, pad byte) Line {
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	for range width - len(digits) {
		l = append(l, pad)
	}
	return append(l, digits...)
}

// Float appends a number with that many decimal places.
func (l Line) Float(v float64, places int) Line { return strconv.AppendFloat(l, v, 'f', places, 64) }

// Width returns the room that the text takes, in units.
func (l Line) Width() int { return len(l) * Cell }
