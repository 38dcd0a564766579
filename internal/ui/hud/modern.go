package hud

import (
	"math"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// The gaps between the modern styles and the window's edges.
const marginX, marginY = 16, 10

func round(v float32) int { return int(v + 0.5) }

// drawModern draws the styles that use the window's corners and leave its middle clear.
func (h *HUD) drawModern() {
	if h.showsScores() {
		h.Use(h.barSpace())
		h.drawScores()
	} else if h.below(sizeNoBar) {
		h.Use(h.Place(0, 0, h.Fit(h.BarScale, 400, 225), canvas.Start, canvas.Start))
		y := round(h.Bottom) - marginY - row
		h.drawLeftCorner(marginX, y)
		h.drawRightCorner(round(h.Right)-marginX, y)
		if h.below(sizeNoInventory) {
			h.drawWeaponColumn()
		}
		if len(h.status.Players) > 1 {
			h.drawEdgeScores()
		}
	}
	h.drawSigilsBriefly()
}

// drawLeftCorner stacks health, armour and power-ups.
func (h *HUD) drawLeftCorner(x, y int) {
	h.Draw(x, y, h.face())
	h.drawHealth(x+row+cell, y)
	if pic, points, red := h.armor(); points > 0 {
		y -= row
		h.drawNumber(x+row+cell, y, points, red)
		h.Draw(x, y, pic)
	}
	y -= 2
	for _, powerup := range h.edition.powerups {
		if h.has(powerup.item) && h.below(sizeNoInventory) {
			y -= itemSize
			h.Draw(x+(row-itemSize)/2, y, h.Pic(powerup.name))
		}
	}
}

// drawRightCorner stacks the ammunition in use, the other kinds and the keys.
func (h *HUD) drawRightCorner(right, y int) {
	digits := right - 3*row
	if pic := h.firstOf(h.edition.ammo); pic != nil {
		h.Draw(right-row, y, pic)
		digits -= row + cell
	}
	h.drawAmmo(digits, y)

	keyX, keyY := right-20, y-20
	if h.below(sizeNoInventory) && h.style() == styleSideAmmo {
		h.drawCounts(right-2*52, y-12, 2, 52, 11)
		keyX, keyY = right-itemSize, keyY-20
	} else if h.below(sizeNoInventory) {
		h.drawCounts(round((h.Left+h.Right)/2)-2*ammoPitch, round(h.Bottom)-9, ammoKinds, ammoPitch, 10)
	}
	for _, key := range h.edition.keys {
		switch pic := h.Pic(key.name); {
		case pic == nil || !h.has(key.item):
		case h.edition.hipnotic: // its keys are flatter
			h.Draw(keyX, keyY+6, pic)
			keyY -= pic.Height
		default:
			h.Draw(keyX, keyY, pic)
			keyY -= itemSize
		}
	}
}

// drawCounts draws every kind of ammunition in rows of so many columns, the first row lowest.
func (h *HUD) drawCounts(x, y, columns, width, indent int) {
	const height = 10
	for first := 0; first < ammoKinds; first += columns {
		from := canvas.Box(first*ammoPitch, 0, columns*ammoPitch, height)
		h.drawPiece(canvas.Box(x, y, columns*width, height), h.inventoryBar(), from, h.opacity.Float())
		for column := range columns {
			h.drawCount(x+indent+column*width, y, first+column)
		}
		y -= height
	}
}

// drawWeaponColumn draws the weapons half off the right edge; the one in hand stands out.
func (h *HUD) drawWeaponColumn() {
	const cornerHeight = 100
	right, bottom := round(h.Right)+1, round((h.Top+h.Bottom-cornerHeight+stockWeapons*itemSize)/2)
	if h.edition.hipnotic {
		bottom += 12
	}
	for _, w := range h.carried() {
		showing := 18
		if w.inHand {
			showing = row
		}
		h.Draw(right-showing, bottom-w.slot*itemSize, w.pic)
	}
}

// drawSigilsBriefly shows the runes with the scores, and for a moment when a level starts or one is found.
func (h *HUD) drawSigilsBriefly() {
	const shownFor, blinkFor = 3, 1
	if !h.hasSigil(allSigils) || h.stat(protocol.StatHealth) <= 0 {
		return
	}
	var ages [numSigils]float64
	youngest := math.Inf(1)
	for i := range ages {
		if item := uint32(protocol.ItemSigil1) << i; h.has(item) {
			ages[i] = max(min(h.since(item), h.status.Time-h.joinedAt), 0)
			youngest = min(youngest, ages[i])
		}
	}
	x, y := (barWidth-numSigils*cell)/2, 20
	switch {
	case h.scoresHeld:
		y = 4
	case youngest > shownFor || !h.below(sizeNoBar):
		return
	case h.style() == styleCenterAmmo:
		y = 16
	}
	h.Use(h.barSpace())
	h.drawSigilHolder(x, y)
	for i, age := range ages {
		opacity := 1.0
		if age < blinkFor { // a triangle wave of 2.5 Hz, in thirds
			opacity -= math.Round(3*math.Abs(math.Mod(5*age, 2)-1)) / 3
		}
		h.SetOpacity(float32(opacity))
		h.Draw(x+i*cell, y, h.sigil(i))
	}
}
