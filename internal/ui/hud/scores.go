package hud

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

const numLeaders, leaderWidth = 4, 32

// levelTitle keeps the names of the level, so that they are put together only once.
type levelTitle struct {
	levelName, mapName string
	short, long        string
}

func (h *HUD) title() *levelTitle {
	if t := &h.level; t.levelName != h.status.LevelName || t.mapName != h.status.MapName {
		*t = levelTitle{h.status.LevelName, h.status.MapName, h.status.MapName, h.status.MapName}
		if name := screen.OneLine(t.levelName); name != "" {
			t.short, t.long = name, name+" ("+t.mapName+")"
		}
	}
	return &h.level
}

func (h *HUD) rank() {
	players := h.status.Players
	h.ranking = h.ranking[:0]
	for slot := range players {
		if players[slot].Name != "" {
			h.ranking = append(h.ranking, slot)
		}
	}
	slices.SortStableFunc(h.ranking, func(a, b int) int { return cmp.Compare(players[b].Frags, players[a].Frags) })
}

func (h *HUD) ownSlot() int { return h.status.ViewEntity - 1 }

// serverRule returns a variable of the server's, which is 0 in a program that has none.
func (h *HUD) serverRule(name string) float32 {
	if v := h.console.Var(name); v != nil {
		return v.Float()
	}
	return 0
}

// drawColors fills r with a player's shirt colour above, for so many units, and the trousers' below.
func (h *HUD) drawColors(r canvas.Rect, shirtHeight float32, slot int) {
	const shade = 8 // the middle of a row of the palette
	colors := h.status.Players[slot].Colors
	h.Fill(canvas.Rect{X: r.X, Y: r.Y, W: r.W, H: shirtHeight}, h.Paint(colors&0xf0+shade))
	h.Fill(canvas.Rect{X: r.X, Y: r.Y + shirtHeight, W: r.W, H: r.H - shirtHeight}, h.Paint(colors<<4+shade))
}

func (h *HUD) frags(slot int) canvas.Line {
	return h.Line().Int(h.status.Players[slot].Frags, 3, ' ')[:3]
}

// drawBadge draws a score in the middle of its player's colours. Our own has brackets, so far outside the colours.
func (h *HUD) drawBadge(x, y, width, slot, openOutset, closeOutset int) {
	h.drawColors(canvas.Box(x, y+1, width, cell-1), cell/2, slot)
	h.Bytes(x+(width-3*cell)/2, y, h.frags(slot), canvas.White)
	if slot == h.ownSlot() {
		h.Char(x-openOutset, y, screen.CharOpen)
		h.Char(x+width-cell+closeOutset, y, screen.CharClose)
	}
}

func (h *HUD) drawSmallBadge(x, y, slot int) { h.drawBadge(x+4, y, 28, slot, 4, 2) }

// drawLeaders draws the best few scores side by side.
func (h *HUD) drawLeaders(x, y int) {
	for i, slot := range h.ranking[:min(len(h.ranking), numLeaders)] {
		h.drawSmallBadge(x+i*leaderWidth, y, slot)
	}
}

// drawEdgeScores lists every player down the left edge of the window.
func (h *HUD) drawEdgeScores() {
	y := max(int(h.Top+(h.Bottom-h.Top)/4)-len(h.ranking)/4*cell, 5*cell)
	for i, slot := range h.ranking {
		h.drawSmallBadge(2, y+i*cell, slot)
		if h.below(sizeNoInventory) {
			h.Text(5*cell, y+i*cell, h.status.Players[slot].Name, canvas.White)
		}
	}
}

func (h *HUD) showsSideScores() bool {
	const leastWidth = 512
	return h.status.Deathmatch && h.below(sizeNoBar) && float32(h.Width)/h.barScale() >= leastWidth
}

// drawSideScores lists the players who rank nearest to us, to the right of the classic bar.
func (h *HUD) drawSideScores() {
	const x = barWidth + 4
	top := 0
	if !h.below(sizeNoInventory) {
		top = row
	}
	lines := (2*row - top) / cell
	first := max(min(slices.Index(h.ranking, h.ownSlot())-lines/2, len(h.ranking)-lines), 0)
	for i, slot := range h.ranking[first:min(first+lines, len(h.ranking))] {
		h.drawBadge(x, top+i*cell, 5*cell, slot, 0, 0)
		h.Text(x+6*cell, top+i*cell, h.status.Players[slot].Name, canvas.White)
	}
}

// drawTeam draws the team's colours in place of the face, if the game is one of Rogue's kinds of capture the flag.
func (h *HUD) drawTeam(x, y int) bool {
	slot, players := h.ownSlot(), h.status.Players
	if mode := h.serverRule("teamplay"); !h.edition.rogue || len(players) < 2 || mode <= 3 || mode >= 7 || slot < 0 || slot >= len(players) {
		return false
	}
	h.Draw(x, y, h.Pic("r_teambord"))
	h.drawColors(canvas.Box(x+1, y+3, 22, 18), 9, slot)
	for i, char := range h.frags(slot) {
		if players[slot].Colors>>4 == 0 { // white digits would be lost on a white shirt
			char = gold(char)
		}
		h.Char(x+1+7*i, y+3, char)
	}
	return true
}

// drawScores draws the level's figures in the lower row of the bar and, in deathmatch, the ranking.
func (h *HUD) drawScores() {
	h.drawBackground(0, row, h.Pic("scorebar"))
	title := h.title().long
	h.Marquee(max(barWidth-len(title)*cell, 0)/2, row+4, barWidth, title, canvas.White, h.Now)

	const y = row + 12
	kills := h.fraction("Kills: ", protocol.StatMonsters, protocol.StatTotalMonsters, 0)
	h.Bytes(cell, y, kills, canvas.White)
	left := cell + kills.Width()
	secrets := h.fraction("Secrets: ", protocol.StatSecrets, protocol.StatTotalSecrets, 0)
	right := barWidth - cell - secrets.Width()
	h.Bytes(right, y, secrets, canvas.White)
	skill := h.Line().Add("skill ").Int(round(h.serverRule("skill")), 0, 0)
	h.Bytes((left+right-skill.Width())/2, y, skill, canvas.White)

	if h.status.Deathmatch {
		h.drawRanking()
		h.Use(h.barSpace())
	}
}

func (h *HUD) fraction(label string, done, total, totalWidth int) canvas.Line {
	return h.Line().Add(label).Int(h.stat(done), 0, 0).Add("/").Int(h.stat(total), totalWidth, ' ')
}

func (h *HUD) drawRanking() {
	const x, top, pitch = 80, 40, 10
	h.Use(h.Panel())
	h.Banner(cell, "gfx/ranking", "RANKING")
	for i, slot := range h.ranking {
		y := top + i*pitch
		h.drawColors(canvas.Box(x, y, 5*cell, cell), cell/2, slot)
		h.Bytes(x+cell, y, h.frags(slot), canvas.White)
		if slot == h.ownSlot() {
			h.Char(x-cell, y, screen.CharArrow)
		}
		h.Text(x+8*cell, y, h.status.Players[slot].Name, canvas.Bronze)
	}
}

func (h *HUD) minutes(seconds float64) canvas.Line {
	whole := int(max(seconds, 0))
	return h.Line().Int(whole/60, 0, 0).Add(":").Int(whole%60, 2, '0')
}

// drawTally draws the screen that ends a level.
func (h *HUD) drawTally() {
	if h.status.Deathmatch {
		h.rank()
		h.drawRanking()
		return
	}
	const middle, top, pitch = screen.PanelWidth / 2, 64, 40
	labels := [...]string{"TIME", "SECRETS", "KILLS"}
	figure := func(line int) (text canvas.Line, width int) {
		switch line {
		case 0:
			text = h.minutes(h.status.CompletedTime)
		case 1:
			text = h.fraction("", protocol.StatSecrets, protocol.StatTotalSecrets, 2)
		default:
			text = h.fraction("", protocol.StatMonsters, protocol.StatTotalMonsters, 2)
		}
		for _, char := range text {
			if pic := h.numeral(char, false); pic != nil {
				width += pic.Width
			} else {
				width += row
			}
		}
		return text, width
	}
	h.Use(h.Panel())
	legend, legendWidth, widest := h.Pic("gfx/inter"), len(labels[1])*2*cell, 0
	if legend != nil {
		legendWidth = legend.Width
	}
	for line := range labels {
		_, width := figure(line)
		widest = max(widest, width)
	}
	half := min(legendWidth+row+widest, screen.PanelWidth) / 2
	h.Draw(middle-half, top-cell, legend)
	h.Banner(cell, "gfx/complete", "COMPLETED")
	title := h.title().short
	h.Text(middle-len(title)*cell/2, 36, title, canvas.Bronze)
	for line, label := range labels {
		if legend == nil {
			h.Large(middle-half, top+line*pitch+4, 2*cell, label, canvas.White)
		}
		text, width := figure(line)
		x := middle + half - width
		for _, char := range text {
			if char != ' ' { // it counts in the width only, so a total under ten ends short of the edge
				x += h.drawNumeral(x, top+line*pitch, char, false)
			}
		}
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
