package hud

import (
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// quakeWorldScale leaves room for the column of weapons.
func (h *HUD) quakeWorldScale() float32 { return h.Fit(h.BarScale, 1, 240) }

// barSpace is two rows at the bottom of the window: the inventory, and under it the vital numbers.
func (h *HUD) barSpace() canvas.Space {
	scale, across := h.barScale(), canvas.Middle
	if h.style() == styleQuakeWorld {
		scale = h.quakeWorldScale()
	}
	if h.status.Deathmatch && (h.style() == styleClassic || h.style() == styleQuakeWorld) {
		across = canvas.Start // the scores go to its right
	}
	return h.Place(barWidth, 2*row, scale, across, canvas.End)
}

// drawClassic draws Quake's own bar, or QuakeWorld's, which has no background and its inventory at the side.
func (h *HUD) drawClassic() {
	classic := h.style() == styleClassic
	if !classic && h.below(sizeNoInventory) {
		h.drawSideInventory()
	}
	h.Use(h.barSpace())
	if classic && h.below(sizeNoInventory) {
		h.drawInventory()
	} else if !classic && h.below(sizeNoBar) {
		h.drawItems()
	}
	if h.showsScores() {
		h.drawScores()
	} else if h.below(sizeNoBar) {
		if classic {
			h.drawBackground(0, row, h.Pic("sbar"))
		}
		h.drawVitals()
	}
	if h.showsSideScores() {
		h.drawSideScores()
	}
}

func (h *HUD) drawInventory() {
	h.drawBackground(0, 0, h.inventoryBar())
	for _, w := range h.carried() {
		x := w.slot * row
		if w.slot >= stockWeapons {
			x += cell // the thunderbolt is longer than the rest
		}
		h.Draw(x, cell, w.pic)
	}
	for kind := range ammoKinds {
		h.drawCount(10+kind*ammoPitch, 0, kind)
	}
	h.drawItems()
	for i := range numSigils {
		h.Draw(barWidth+(i-numSigils)*cell, cell, h.sigil(i))
	}
	if len(h.status.Players) > 1 {
		h.drawLeaders(190, 0)
	}
}

// drawItems draws the keys and the power-ups, each in its own place.
func (h *HUD) drawItems() {
	const left = 192
	for i, key := range h.edition.keys {
		if h.has(key.item) && !h.edition.hipnotic {
			h.Draw(left+i*itemSize, cell, h.Pic(key.name))
		}
	}
	for i, powerup := range h.edition.powerups {
		if h.has(powerup.item) {
			h.Draw(left+(len(h.edition.keys)+i)*itemSize, cell, h.Pic(powerup.name))
		}
	}
}

func (h *HUD) drawVitals() {
	for i, key := range h.edition.keys {
		if h.has(key.item) && h.edition.hipnotic { // its extra weapons have the keys' place
			h.Draw(209, row+3+9*i, h.Pic(key.name))
		}
	}
	pic, points, red := h.armor()
	h.Draw(0, row, pic)
	h.drawNumber(row, row, points, red)
	if !h.drawTeam(112, row) {
		h.Draw(112, row, h.face())
	}
	h.drawHealth(112+row, row)
	h.Draw(224, row, h.firstOf(h.edition.ammo))
	h.drawAmmo(224+row, row)
}

// drawSideInventory draws a column at the right of the window: weapons, ammunition, and sigils at its foot.
func (h *HUD) drawSideInventory() {
	const width, countHeight = 48, 11
	h.Use(h.Place(width, 2*row, h.quakeWorldScale(), canvas.End, canvas.End))
	counts := -45
	if h.showsSideScores() && !h.edition.rogue && !h.edition.hipnotic {
		counts -= row
	}
	for _, w := range h.carried() {
		h.Draw(row, counts+(w.slot-len(h.edition.slots))*itemSize, w.pic)
	}
	inset := 6
	if h.edition.rogue {
		inset = 4
	}
	for kind := range ammoKinds {
		y := counts + kind*countHeight
		from := canvas.Box(inset-3+kind*ammoPitch, 0, width-inset, countHeight)
		h.drawPiece(canvas.Box(inset, y, width-inset, countHeight), h.inventoryBar(), from, h.opacity.Float())
		h.drawCount(13, y, kind)
	}
	if x, y := width-numSigils*cell, counts+53; h.hasSigil(allSigils) {
		h.drawSigilHolder(x, y)
		for i := range numSigils {
			h.Draw(x+i*cell, y, h.sigil(i))
		}
	}
	if len(h.status.Players) > 1 && !h.showsSideScores() {
		h.drawLeaders(width-2-min(len(h.ranking), numLeaders)*leaderWidth, -1)
	}
}
