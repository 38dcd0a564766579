package hud

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// At or below these, a number turns red.
const (
	lowHealth = 25 // armour too
	lowAmmo   = 10
)

const (
	ammoKinds = 4
	ammoPitch = 48 // from one count to the next on the inventory bar
	itemSize  = 16 // of a key or a power-up, and the height of a weapon
)

// numeral returns the large picture of a digit or a sign.
func (h *HUD) numeral(char byte, red bool) *canvas.Picture {
	var name string
	switch char {
	case ' ':
		return nil
	case '/':
		return h.Pic("num_slash")
	case ':':
		return h.Pic("num_colon")
	case '-':
		name = "anum_minus"
	default:
		name = [...]string{"anum_0", "anum_1", "anum_2", "anum_3", "anum_4", "anum_5", "anum_6", "anum_7", "anum_8", "anum_9"}[char-'0']
	}
	if !red {
		name = name[1:]
	}
	return h.Pic(name)
}

// drawNumeral draws a large character, and returns its width.
func (h *HUD) drawNumeral(x, y int, char byte, red bool) int {
	if pic := h.numeral(char, red); pic != nil {
		h.Draw(x, y, pic)
		return pic.Width
	}
	if red {
		char ^= byte(canvas.Bronze)
	}
	h.Stretch(canvas.Box(x, y, row, row), h.Font[char])
	return row
}

// drawNumber draws up to three large digits, ending at the right.
func (h *HUD) drawNumber(x, y, n int, red bool) {
	text := h.Line().Int(min(n, 999), 3, ' ')
	for i, char := range text[len(text)-3:] {
		h.drawNumeral(x+i*row, y, char, red)
	}
}

func (h *HUD) drawHealth(x, y int) {
	h.drawNumber(x, y, h.stat(protocol.StatHealth), h.stat(protocol.StatHealth) <= lowHealth)
}

func (h *HUD) drawAmmo(x, y int) {
	h.drawNumber(x, y, h.stat(protocol.StatAmmo), h.stat(protocol.StatAmmo) <= lowAmmo)
}

// drawCount draws how much the player has of a kind of ammunition, in small gold digits.
func (h *HUD) drawCount(x, y, kind int) {
	for i, char := range h.Line().Int(geom.Clamp(h.stat(protocol.StatShells+kind), 0, 999), 3, ' ') {
		h.Char(x+i*cell, y, gold(char))
	}
}

func gold(char byte) byte {
	if char >= '0' && char <= '9' {
		return char - '0' + screen.CharGoldZero
	}
	return char
}

// drawBackground draws a part of the bar that the view may show through.
func (h *HUD) drawBackground(x, y int, pic *canvas.Picture) {
	h.SetOpacity(h.opacity.Float())
	h.Draw(x, y, pic)
	h.SetOpacity(1)
}

// drawPiece draws part of an inventory bar. from is measured as if the bar had its usual size.
func (h *HUD) drawPiece(to canvas.Rect, bar *canvas.Picture, from canvas.Rect, opacity float32) {
	if bar == nil {
		return
	}
	across, down := float32(bar.Width)/barWidth, float32(bar.Height)/row
	h.SetOpacity(opacity)
	h.Part(to, bar, canvas.Rect{X: from.X * across, Y: from.Y * down, W: from.W * across, H: from.H * down})
	h.SetOpacity(1)
}

// drawSigilHolder draws the four sockets at the right end of the inventory bar.
func (h *HUD) drawSigilHolder(x, y int) {
	const width = numSigils * cell
	h.drawPiece(canvas.Box(x, y, width, itemSize), h.Pic("ibar"), canvas.Box(barWidth-width, cell, width, itemSize), 1)
}
