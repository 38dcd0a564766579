package ui

import (
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// demoBar shows the place in a demo, for a while after the player has steered it. C: SCR_DrawDemoControls.
type demoBar struct {
	timeout *console.Var
	touched int
	until   float64
}

func (u *UI) drawDemoBar() {
	const cell, columns, y = canvas.Cell, 36, 124
	b, s, demo := &u.demoBar, u.screen, &u.status.Playback
	if demo.Touched != b.touched {
		b.touched, b.until = demo.Touched, s.Now+float64(b.timeout.Float())
	}
	if !u.status.Demo || u.status.TimeDemo || b.timeout.Float() < 0 || b.timeout.Float() > 0 && (demo.Touched == 0 || s.Now > b.until) {
		return
	}
	s.Use(s.Place(screen.PanelWidth, screen.PanelHeight, s.Panel().ScaleX, canvas.Middle, canvas.End))
	const left = (screen.PanelWidth - columns*cell) / 2
	s.Shade(canvas.Box(left-3*cell/2, y-cell/2, (columns+3)*cell, 7*cell/2))

	speed := s.Line().Add("Paused")
	if demo.Speed != 0 {
		speed = s.Line().Float(float64(demo.Speed), -1).Add("x")
	}
	s.Bytes(left, y, speed, canvas.White)
	s.Marquee(left+8*cell, y, (columns-16)*cell, demo.Name, canvas.Bronze, 0)
	seconds := int(math.Floor(demo.Seconds))
	time := s.Line().Int(seconds/60, 0, 0).Add(":").Int(seconds%60, 2, '0')
	s.Bytes(left+columns*cell-time.Width(), y, time, canvas.White)
	s.Track(left, y+3*cell/2, columns, demo.Progress)
}

// demoControl returns what a key does while a demo plays, whatever it is bound to. The keys are Ironwail's.
func demoControl(key platform.Key) string {
	switch key {
	case platform.KeySpace, platform.PadY:
		return "pause"
	case platform.KeyUp, platform.PadUp:
		return "demo_faster"
	case platform.KeyDown, platform.PadDown:
		return "demo_slower"
	case platform.KeyLeft, platform.PadLeft:
		return "+demo_rewind"
	case platform.KeyRight, platform.PadRight:
		return "+demo_forward"
	case platform.KeyShift, platform.KeyCtrl:
		return "+demo_slow"
	case platform.KeyPageUp, platform.PadLeftShoulder:
		return "demo_seek -30"
	case platform.KeyPageDown, platform.PadRightShoulder:
		return "demo_seek +30"
	case platform.KeyHome:
		return "demo_seek 0"
	default:
		return ""
	}
}

// interruptsDemo reports whether a key is taken for a wish to play, and not for a way of watching.
func (u *UI) interruptsDemo(key platform.Key) bool {
	switch u.binds.Command(key) {
	case "toggleconsole", "togglemap", "+showscores", "screenshot", "pause", "sizeup", "sizedown":
		return false
	}
	isModifier := key == platform.KeyShift || key == platform.KeyAlt || key == platform.KeyCommand
	return !isFunctionKey(key) && !isModifier
}
