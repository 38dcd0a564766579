package hud

import (
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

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

// drawFlags draws the teams' scores in the re-release's capture the flag, and where each flag is.
func (h *HUD) drawFlags() {
	const red, blue, width = 4<<4 + 12, 13 << 4, 5 * cell
	if !h.status.Flags.Known || !h.below(sizeNoBar) {
		return
	}
	h.Use(h.Place(0, 0, h.barScale(), canvas.End, canvas.Middle))
	for i, team := range h.status.Flags.Teams {
		x, y := -width-cell/2, (2*i-2)*cell
		h.Fill(canvas.Box(x, y, width, 3*cell/2), h.Paint([...]uint8{red, blue + 4}[i]))
		h.Bytes(x+cell/2, y+2, h.Line().Int(team.Score, 4, ' '), canvas.White)
		if team.Carried {
			h.Char(x-cell-2, y+2, screen.CharArrow)
		} else if team.Dropped {
			h.Char(x-cell-2, y+2, '?')
		}
	}
}
