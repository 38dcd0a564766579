package screen

import (
	"image"
	"image/color"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// sheetSize is the side of a font's picture, which has 16 characters to a row.
const sheetSize = 16 * canvas.Cell

// The pictures that Quake's font has in place of control characters.
const (
	CharTextCursor  = 10 // and the next, in turn
	CharArrow       = 12 // and the next, in turn
	CharDot         = 15
	CharOpen        = 16 // a bracket
	CharClose       = 17
	CharGoldZero    = 18 // the digits follow
	CharRuleLeft    = 29 // then the middle and the right end
	CharSliderLeft  = 128
	CharSliderTrack = 129
	CharSliderRight = 130
	CharSliderKnob  = 131
)

// plainFont stands in for the game's font, so that the console can say why there is none.
func plainFont() *image.NRGBA {
	face := basicfont.Face7x13
	// Where each of its 13 rows goes among our 8. Letters change least between those that merge.
	rows := [...]int{0, 0, 0, 1, 1, 2, 3, 4, 5, 5, 6, 7, 7}
	inks := [2]color.NRGBA{{200, 200, 200, 255}, {200, 130, 70, 255}}
	standIns := map[int]byte{
		CharTextCursor: ' ', CharTextCursor + 1: '_', CharArrow: ' ', CharArrow + 1: '>',
		CharSliderLeft: '[', CharSliderTrack: '-', CharSliderRight: ']', CharSliderKnob: '#',
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, sheetSize, sheetSize))
	for char := range 256 {
		letter, ok := standIns[char]
		if !ok {
			letter = max(console.AppendPlain(nil, string([]byte{byte(char)}))[0], ' ')
		}
		_, mask, at, _, _ := face.Glyph(fixed.Point26_6{}, rune(letter))
		for row, y := range rows {
			for x := range face.Width {
				if _, _, _, covered := mask.At(at.X+x, at.Y+row).RGBA(); covered != 0 {
					sheet.SetNRGBA(char%16*canvas.Cell+x+1, char/16*canvas.Cell+y, inks[char>>7])
				}
			}
		}
	}
	return sheet
}
