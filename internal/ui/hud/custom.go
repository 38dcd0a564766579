package hud

// Parts is a set of the things that a mod can draw for itself.
type Parts uint8

// The parts.
const (
	Bar     Parts = 1 << iota
	Ranking       // the scores of a deathmatch, and the tally at a level's end
	Crosshair
	Border // and with it the view's place in the window
)

// Custom is a mod's own display.
type Custom interface {
	// Replaces returns what the stock display must leave out.
	Replaces() Parts
	// DrawBar takes the status bar's turn, and DrawTally the tally's.
	DrawBar(scoresHeld bool)
	DrawTally(scoresHeld bool)
}

// SetCustom gives a mod a say in the display.
func (h *HUD) SetCustom(c Custom) { h.custom = c }

func (h *HUD) replaced(part Parts) bool { return h.custom != nil && h.custom.Replaces()&part != 0 }

// drawCustomBar reports whether the mod's bar has taken the stock one's place. One that fails as it draws has not.
func (h *HUD) drawCustomBar() bool {
	if h.custom != nil {
		h.custom.DrawBar(h.scoresHeld)
	}
	if !h.replaced(Bar) {
		return false
	}
	if h.status.Deathmatch && h.showsScores() && !h.replaced(Ranking) {
		h.rank()
		h.drawRanking()
	}
	return true
}

func (h *HUD) drawAnyTally() {
	if h.custom != nil {
		h.custom.DrawTally(h.scoresHeld)
	}
	if !h.replaced(Ranking) {
		h.drawTally()
	}
}
