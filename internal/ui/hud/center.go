package hud

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// The values of scr_centerprintbg.
const (
	backingBox = 1 + iota
	backingShade
	backingStrip
)

// centerPrint is the message that game logic puts in the middle of the view.
type centerPrint struct {
	duration, speed, backing, log, wraps *console.Var
	count                                int    // of the last message seen
	logged                               string // the last one copied to the console
	given, wrapped                       string // the last one that was wrapped
}

func newCenterPrint(con *console.Console) centerPrint {
	return centerPrint{
		duration: con.AddVar("scr_centertime", "2", 0, "The seconds for which a centred message stays."),
		speed:    con.AddVar("scr_printspeed", "8", 0, "The characters a second at which an episode's ending is typed out."),
		backing:  con.AddVar("scr_centerprintbg", "2", console.Archive, "Behind centred messages: 0 nothing, 1 a box, 2 a shadow, 3 a strip."),
		wraps:    con.AddVar("scr_usekfont", "0", 0, "Break long centred messages into lines, as the re-release expects."),
		log:      con.AddVar("con_logcenterprint", "1", 0, "Copy centred messages to the console: 1 except in deathmatch, 2 always."),
	}
}

// shown returns a message as it is drawn. A word that is longer than a line stays whole.
func (c *centerPrint) shown(text string) string {
	const columns = screen.PanelWidth / cell
	if !c.wraps.Bool() {
		return text
	}
	if text != c.given {
		out, start, space := []byte(text), 0, -1
		for i, char := range out {
			switch char {
			case '\n':
				start = i + 1
			case ' ':
				space = i
			}
			if i-start >= columns && space >= start {
				out[space], start = '\n', space+1
			}
		}
		c.given, c.wrapped = text, string(out)
	}
	return c.wrapped
}

// LogCenterPrint copies a new centred message to the console, and reports whether it did.
func (h *HUD) LogCenterPrint() bool {
	const columns = screen.PanelWidth / cell
	c, text := &h.center, h.center.shown(h.status.CenterText)
	isNew := c.count != h.status.CenterCount
	c.count = h.status.CenterCount
	if !isNew || text == "" || text == c.logged || !c.log.Bool() || h.status.Deathmatch && c.log.Int() != 2 {
		return false
	}
	c.logged = text
	width, _ := h.ConsoleSize()
	rule := "\x1d" + strings.Repeat("\x1e", min(columns, width/cell-2)-2) + "\x1f\n"
	var out strings.Builder
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		out.WriteString(strings.Repeat(" ", max(len(rule)-1-len(line), 0)/2) + line + "\n")
	}
	h.console.Print(rule + out.String() + rule)
	return true
}

func (h *HUD) drawCenterPrint() {
	text, age := h.center.shown(h.status.CenterText), h.status.Time-h.status.CenterTime
	typing := h.status.Intermission != client.NoIntermission
	if text == "" || h.status.Paused || !typing && age >= float64(h.center.duration.Float()) {
		return
	}
	y := 70
	if strings.Count(text, "\n") >= 4 {
		y = 48
	}
	if h.showsCrosshair() {
		y -= cell
	}
	h.Use(h.Panel())
	left := len(text)
	if typing {
		left = 1 + int(min(max(float64(h.center.speed.Float())*age, 0), float64(left)))
	} else {
		h.drawCenterBacking(text, y)
	}
	for line := range strings.SplitSeq(text, "\n") {
		shown := min(len(line), max(left, 0))
		h.Text((screen.PanelWidth-len(line)*cell)/2, y, line[:shown], canvas.White)
		left, y = left-shown, y+cell
	}
}

func (h *HUD) drawCenterBacking(text string, y int) {
	// Mappers add blank lines to move a message, and those get no backing.
	y += (len(text) - len(strings.TrimLeft(text, "\n"))) * cell
	columns, rows := 0, 0
	for line := range strings.SplitSeq(strings.Trim(text, "\n"), "\n") {
		columns, rows = max(columns, len(line)), rows+1
	}
	if columns == 0 {
		return
	}
	columns += 2
	area := canvas.Box((screen.PanelWidth-columns*cell)/2, y-cell/2, columns*cell, (rows+1)*cell)
	switch h.center.backing.Int() {
	case backingBox:
		columns += columns & 1
		h.SetOpacity(h.ShadeOpacity())
		h.TextBox((screen.PanelWidth-columns*cell)/2-cell, y-cell-cell/2, columns, rows+1)
		h.SetOpacity(1)
	case backingShade:
		h.Shade(area)
	case backingStrip:
		area.X, area.W = h.Left, h.Right-h.Left
		h.Shade(area)
	}
}
