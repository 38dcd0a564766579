// Package screen is the canvas on which Quake's interface is drawn: it adds
// the game's pictures, the player's choice of scale, and the few ornaments that
// the status bar, the console and the menus share. Its counterparts in the C
// engine are the canvases and the picture cache of gl_draw.c.
package screen

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// The size of the screen that Quake's art was made for.
const (
	PanelWidth  = 320
	PanelHeight = 200
)

// Screen is one window's canvas.
type Screen struct {
	canvas.Canvas
	Now float64 // real seconds

	// The enlargement of the status bar and of the crosshair, as the player asked for it.
	BarScale, CrosshairScale *console.Var

	console *console.Console
	library *asset.Library
	art     *art // nil until it is needed
	line    [256]byte

	consoleScale, consoleWidth, menuScale, shade *console.Var
	autoScale                                    string // what scr_autoscale last chose
}

// New registers the variables of scale.
func New(con *console.Console, library *asset.Library) *Screen {
	setting := func(name, value, help string) *console.Var { return con.AddVar(name, value, console.Archive, help) }
	s := &Screen{
		console: con, library: library,
		BarScale:       setting("scr_sbarscale", "1", "How much to enlarge the status bar."),
		CrosshairScale: setting("scr_crosshairscale", "1", "How much to enlarge the crosshair."),
		consoleScale:   setting("scr_conscale", "1", "How much to enlarge the console's text."),
		consoleWidth:   setting("scr_conwidth", "0", "The console's width, at 8 to a character; 0 follows scr_conscale."),
		menuScale:      setting("scr_menuscale", "1", "How much to enlarge menus and centred messages."),
		shade:          setting("scr_menubgalpha", "0.7", "How much menus and centred messages darken what is behind them, from 0 to 1."),
	}
	con.AddCommand("scr_autoscale", "Scale the interface to suit the window, until a scale is set by hand.", func(console.Args) { s.fitScales() })
	return s
}

func (s *Screen) scales() []*console.Var {
	return []*console.Var{s.BarScale, s.CrosshairScale, s.consoleScale, s.menuScale}
}

func (s *Screen) fitScales() {
	s.autoScale = console.FormatFloat(max(1, min(float32(s.Width)/640, float32(s.Height)/480)))
	for _, v := range s.scales() {
		v.Set(s.autoScale)
	}
}

// Resize gives the window's size in pixels. Scales that the player has left alone follow it.
func (s *Screen) Resize(width, height int) {
	if width < 1 || height < 1 || width == s.Width && height == s.Height {
		return
	}
	s.Width, s.Height = width, height
	if !slices.ContainsFunc(s.scales(), func(v *console.Var) bool { return v.String() != s.autoScale }) {
		s.fitScales()
	}
}

// Begin starts to draw over a frame. End finishes.
func (s *Screen) Begin(f *stream.Frame, now float64) {
	s.Resize(f.Width, f.Height)
	s.Now = now
	s.Font = &s.loaded().font
	s.Canvas.Begin(&f.Overlay, s.art.atlas)
}

func (s *Screen) loaded() *art {
	if s.art == nil {
		s.art = loadArt(s.console, s.library)
	}
	return s.art
}

// Reload drops the pictures, so that the next frame reads them afresh.
func (s *Screen) Reload() {
	if s.art != nil {
		s.art.atlas.Release()
		s.art = nil
	}
}

// Line returns an empty line of text, which lasts until the next call.
func (s *Screen) Line() canvas.Line { return s.line[:0] }

// Fit returns the scale that a variable asks for, or less if w by h units would then not fit in the window.
func (s *Screen) Fit(scale *console.Var, w, h float32) float32 {
	return min(max(scale.Float(), 1), float32(max(s.Width, 1))/w, float32(max(s.Height, 1))/h)
}

// Panel returns the space of the menus: Quake's own screen, in the middle of the window.
func (s *Screen) Panel() canvas.Space {
	return s.Place(PanelWidth, PanelHeight, s.Fit(s.menuScale, PanelWidth, PanelHeight), canvas.Middle, canvas.Middle)
}

// ConsoleSize returns the window's size in the console's units. The width is a whole number of characters.
func (s *Screen) ConsoleSize() (width, height int) {
	width = s.Width
	if s.consoleWidth.Float() > 0 {
		width = s.consoleWidth.Int()
	} else if scale := s.consoleScale.Float(); scale > 0 {
		width = int(geom.ToInt(float32(s.Width) / scale))
	}
	width = max(min(width, s.Width), PanelWidth) &^ (canvas.Cell - 1)
	return width, max(width*s.Height/max(s.Width, 1), 1)
}

// ConsoleSpace returns the space of a console that has come down by a fraction of the window.
func (s *Screen) ConsoleSpace(lowered float32) canvas.Space {
	width, height := s.ConsoleSize()
	space := s.Pixels()
	space.ScaleX, space.ScaleY = float32(s.Width)/float32(width), float32(s.Height)/float32(height)
	space.OffsetY -= (1 - lowered) * float32(s.Height)
	return space
}

// Corner returns a space at the console's scale whose origin is a corner of the window.
func (s *Screen) Corner(across, down canvas.Anchor) canvas.Space {
	return s.Place(0, 0, s.ConsoleSpace(1).ScaleX, across, down)
}
