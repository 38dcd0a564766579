package hud

import (
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// meter counts frames.
type meter struct {
	since  float64
	frames int
	rate   float64 // 0 until it is known
}

func (m *meter) count(now float64) {
	const period = 0.75 // long enough to read the figure
	m.frames++
	if elapsed := now - m.since; elapsed > period {
		*m = meter{since: now, rate: float64(m.frames) / elapsed}
	}
}

func (h *HUD) showsClock() bool { return h.showClock.Bool() || h.showsScores() }

// drawReading draws a line of text in the corner that the status bar leaves free, so many lines in from it.
func (h *HUD) drawReading(line int, text canvas.Line) {
	switch {
	case !h.below(sizeNothing):
	case h.style() == styleClassic:
		h.Use(h.Corner(canvas.End, canvas.End))
		h.Bytes(-text.Width(), -(line+1)*cell, text, canvas.White)
	default:
		h.Use(h.Corner(canvas.End, canvas.Start))
		h.Bytes(-marginX-text.Width(), (line+1)*cell, text, canvas.White)
	}
}

func (h *HUD) drawClock() {
	if h.showsClock() {
		h.drawReading(0, h.minutes(h.status.Time))
	}
}

// DrawFrameRate counts this frame, and shows the rate if the player wants it.
func (h *HUD) DrawFrameRate() {
	if h.status.Phase != client.Playing {
		h.meter = meter{since: h.Now}
		return
	}
	h.meter.count(h.Now)
	line := 0
	if h.showsClock() {
		line++
	}
	if rate, mode := h.meter.rate, h.showFPS.Float(); rate > 0 && mode > 0 {
		h.drawReading(line, h.Line().Float(rate, 0).Add(" fps"))
	} else if rate > 0 && mode < 0 {
		h.drawReading(line, h.Line().Float(1000/rate, 2).Add(" ms"))
	}
}
