package hud

import (
	"encoding/hex"
	"strings"

	"github.com/temblor-engine/temblor/game/art/palette"
)

const cell = 8

// bitmaps are characters 0 to 127, eight to a line: a byte for each row from the top, with the leftmost pixel highest.
// Below the space are Quake's cursors, brackets and rules; its gold digits are copied from the plain ones.
const bitmaps = `
0000003030000000 0000007f7f000000 000000ffff000000 000000fefe000000 0010387c38100000 0000003030000000 7c44444444447c00 007c7c7c7c7c0000
00107cfe7c100000 0000000000000000 0000000000000000 7c7c7c7c7c7c7c00 0000000000000000 4060707870604000 0000003030000000 0000307878300000
3c30303030303c00 7818181818187800 00 00 00 00 00 00
00 00 00 00 0000003030000000 0000207f20000000 000000ff00000000 000004fe04000000
00 3030303020003000 6c6c480000000000 0048fc4848fc4800 107cd07814f81000 c4cc183060cc8c00 70d8d070dcd86c00 3030200000000000
1830606060301800 6030181818306000 0010d638d6100000 003030fc30300000 0000000000303060 0000007800000000 0000000000303000 040c183060c08000
78ccccdceccc7800 1070303030307800 788c0c183064fc00 f80c0c380c0cf800 183858d8fc181800 fcc0f80c0c8c7800 3860c0f8cccc7800 fc8c0c1830303000
78cccc78cccc7800 78cccc7c0c187000 0000303000303000 0000303000303060 0c18306030180c00 0000fc00fc000000 6030180c18306000 788c0c1830003000
78c4dcd4dcc07800 3078ccccfccccc00 f8ccc8f8ccccf800 3864c0c0c0643800 f0d8ccccccd8f000 fcc4c0f0c0c4fc00 fcc4c0f8c0c0c000 3864c0dccc6c3c00
ccccccfccccccc00 7830303030307800 3c18181818987000 ccd8f0e0f0d8cc00 c0c0c0c0c0c4fc00 c6eefed6c6c6c600 c4e4f4fcdcccc400 78cccccccccc7800
f8ccccccf8c0c000 78ccccccccd86c04 f8ccccf8d8cccc00 78c4e0781c8c7800 fcb4303030303000 cccccccccccc7800 cccccccc48783000 c6c6c6d6fe6c4400
cccc783078cccc00 cccccc7830303000 fc8c183060c4fc00 7860606060607800 80c06030180c0400 7818181818187800 10386c4400000000 00000000000000fe
6030100000000000 0000780c7ccc7c00 c0c0f8ccccccf800 000078c4c0c47800 0c0c7ccccccc7c00 000078ccfcc07c00 386460f860606000 00007ccccc7c0c78
c0c0d8eccccccc00 3000703030307800 1800381818181870 c0c0ccd8f0d8cc00 7030303030303800 0000ecd6d6d6d600 0000d8eccccccc00 000078cccccc7800
0000f8ccccf8c0c0 00007ccccc7c0c0c 0000dcecc0c0c000 00007ce0781cf800 2060f86060643800 0000ccccccdc6c00 0000cccccc783000 0000c6d6d6fe6c00
0000cc783078cc00 0000cccccc7c0c78 0000fc183060fc00 1c3030e030301c00 3030303030303000 e030301c3030e000 000064d498000000 002060fc60200000`

// The first four bronze characters make a slider: its ends, its track and its knob.
const slider = "0003033f3f030300 000000ffff000000 00c0c0fcfcc0c000 10387cfe7c381000"

// A font is the rows of every character.
type font [256][]byte

func newFont() (*font, error) {
	var f font
	for char, text := range strings.Fields(bitmaps + " " + slider) {
		rows, err := hex.DecodeString(text)
		if err != nil {
			return nil, err
		}
		f[char] = rows
	}
	const goldZero = 18
	copy(f[goldZero:], f['0':'9'+1])
	copy(f[128+4:], f[4:128])
	return &f, nil
}

// character returns a cell with a drop shadow. Quake's font has plain, bronze and gold parts.
func (f *font) character(char byte) *canvas {
	metal := func(t float64) color { return palette.Grey.At(t).Mix(palette.Sand.At(t), 0.3) }
	switch low := char & 0x7f; {
	case low >= 16 && low < 28, low == 13, char == 128+3:
		metal = gold
	case char >= 128, low < ' ':
		metal = func(t float64) color { return palette.Copper.At(0.82 * t) }
	}
	c := newCanvas(cell, cell)
	for y, row := range f[char] {
		for x := range cell {
			if row<<x&0x80 != 0 {
				c.set(x, y, metal(1-0.035*float64(y)))
				c.set(x+1, y+1, ink())
			}
		}
	}
	return c
}

func (f *font) sheet() *canvas {
	c := newCanvas(16*cell, 16*cell)
	for char := range len(f) {
		c.draw(char%16*cell, char/16*cell, f.character(byte(char)))
	}
	return c
}

const plain, bronze = 0, 0x80

func (f *font) write(text string, style byte) *canvas {
	c := newCanvas(len(text)*cell, cell)
	for i := range len(text) {
		c.draw(i*cell, 0, f.character(text[i]|style))
	}
	return c
}
