// Package hud draws what the player is told during play: the status bar, the
// scores, messages in the middle of the view, and the screens between levels.
//
// It only reads client.Status. What there is to show, which differs between
// Quake and its mission packs, is in edition.go; where each of the four styles
// puts it is in classic.go and modern.go. Its counterparts in the C engine are
// sbar.c and gl_screen.c.
package hud

import (
	"image"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// The values of hudstyle.
const (
	styleClassic = iota
	styleCenterAmmo
	styleSideAmmo
	styleQuakeWorld
)

// The values of viewsize. Up to sizeFull it is the view's size in percent; past that, less is drawn over it.
const (
	sizeLeast       = 30
	sizeFull        = 100
	sizeNoInventory = 110
	sizeNoBar       = 120
	sizeNothing     = 130
)

const (
	cell     = canvas.Cell
	barWidth = screen.PanelWidth
	row      = 24 // the height of each half of the classic bar, and the side of a digit or an icon
)

// HUD is the head-up display of one client.
type HUD struct {
	ViewCovered bool // by the automap, so there is nothing to aim at

	*screen.Screen
	console *console.Console
	files   *vfs.FS
	status  *client.Status
	edition *edition
	custom  Custom // may be nil

	hudStyle, viewSize, opacity, crosshair, showPause, showClock, showFPS, netGraph *console.Var

	center     centerPrint
	meter      meter
	level      levelTitle
	scoresHeld bool
	joinedAt   float64  // in game time
	ranking    []int    // the players' slots, best first
	weapons    []weapon // those carried
}

// New registers the commands and variables of the display.
func New(s *screen.Screen, con *console.Console, files *vfs.FS, status *client.Status) *HUD {
	setting := func(name, value, help string) *console.Var { return con.AddVar(name, value, console.Archive, help) }
	h := &HUD{
		Screen: s, console: con, files: files, status: status, center: newCenterPrint(con),
		hudStyle:  setting("hudstyle", "2", "The status bar: 0 classic, 1 modern with ammunition in the middle, 2 modern with it at the side, 3 QuakeWorld's."),
		viewSize:  setting("viewsize", "100", "The view's size, from 30 to 100; 110 hides the inventory, 120 the status bar, 130 the crosshair too."),
		opacity:   setting("scr_sbaralpha", "0.75", "The opacity of the status bar's background. At 1 the classic bar takes room from the view."),
		crosshair: setting("crosshair", "0", "0 none, 1 a cross, 2 a dot; -N shows character N of the font."),
		showClock: setting("scr_clock", "0", "Show the time spent in the level."),
		showFPS:   setting("scr_showfps", "0", "1 shows frames a second, -1 milliseconds a frame."),
		netGraph:  setting("scr_netgraph", "0", "Graph the packets from a remote server, with the delay, the loss and their size."),
		showPause: con.AddVar("showpause", "1", 0, "Show a plaque while the game is paused."),
	}
	h.viewSize.OnChange(func() {
		if size := h.viewSize.Float(); size < sizeLeast || size > sizeNothing {
			h.viewSize.SetFloat(geom.Clamp(size, sizeLeast, sizeNothing))
		}
	})
	con.AddCommand("sizeup", "Enlarge the view, or show less over it.", func(console.Args) { h.viewSize.SetFloat(h.viewSize.Float() + 10) })
	con.AddCommand("sizedown", "Show more over the view, or shrink it.", func(console.Args) { h.viewSize.SetFloat(h.viewSize.Float() - 10) })
	con.AddCommand("+showscores", "Show the scores.", func(console.Args) { h.scoresHeld = true })
	con.AddCommand("-showscores", "Stop showing the scores.", func(console.Args) { h.scoresHeld = false })
	h.Reload()
	return h
}

// Reload chooses the status bar of the game that is on the search path.
func (h *HUD) Reload() { h.edition = editionOf(h.files) }

// Joined says that a level has just begun.
func (h *HUD) Joined() { h.joinedAt, h.center.logged = h.status.Time, "" }

func (h *HUD) style() int { return geom.Clamp(h.hudStyle.Int(), styleClassic, styleQuakeWorld) }

// below reports whether viewsize is less than one of its steps.
func (h *HUD) below(size float32) bool { return h.viewSize.Float() < size }

func (h *HUD) stat(index int) int { return int(h.status.Stats[index]) }

func (h *HUD) has(items uint32) bool { return h.status.Items&items != 0 }

func (h *HUD) showsScores() bool { return h.scoresHeld || h.stat(protocol.StatHealth) <= 0 }

func (h *HUD) barScale() float32 { return h.Fit(h.BarScale, barWidth, 1) }

// reserved returns the rows of pixels that the status bar takes from the view.
func (h *HUD) reserved() int {
	switch {
	case h.replaced(Bar), h.style() != styleClassic, h.opacity.Float() < 1, !h.below(sizeNoBar), h.status.Intermission != client.NoIntermission:
		return 0
	case h.below(sizeNoInventory):
		return int(2 * row * h.barScale())
	}
	return int(row * h.barScale())
}

// Viewport returns the part of the window that the 3D view fills.
func (h *HUD) Viewport() image.Rectangle {
	const leastWidth = 96
	part := min(h.viewSize.Float(), sizeFull) / sizeFull
	room := max(h.Height-h.reserved(), 1)
	size := image.Pt(min(max(int(float32(h.Width)*part), leastWidth), h.Width), geom.Clamp(int(float32(h.Height)*part), 1, room))
	corner := image.Pt(h.Width-size.X, room-size.Y).Div(2)
	return image.Rectangle{corner, corner.Add(size)}
}

// DrawBorder tiles all of the window that the view leaves.
func (h *HUD) DrawBorder() {
	const tileSize = 64
	tile, view := h.Pic("backtile"), h.Viewport()
	if tile == nil || h.replaced(Border) {
		return
	}
	h.Use(h.Pixels())
	across, down := float32(tile.Width)/tileSize/h.barScale(), float32(tile.Height)/tileSize/h.barScale()
	for _, r := range [...]canvas.Rect{
		canvas.Box(0, 0, h.Width, view.Min.Y),
		canvas.Box(0, view.Min.Y, view.Min.X, view.Dy()),
		canvas.Box(view.Max.X, view.Min.Y, h.Width-view.Max.X, view.Dy()),
		canvas.Box(0, view.Max.Y, h.Width, h.Height-view.Max.Y),
	} { // The tiles stand on the bottom of the window, as the status bar does.
		h.Part(r, tile, canvas.Rect{X: r.X * across, Y: (r.Y - float32(h.Height)) * down, W: r.W * across, H: r.H * down})
	}
}

// DrawLevel draws the display of a level in progress. Without focus, what a menu
// or the console would be hard to read over is left out.
func (h *HUD) DrawLevel(focus bool) {
	switch h.status.Intermission {
	case client.NoIntermission:
		h.drawCrosshair()
	case client.Tally:
		if focus {
			h.drawAnyTally()
			return
		}
	case client.Finale:
		if focus {
			h.Use(h.Panel())
			h.Banner(16, "gfx/finale", "CONGRATULATIONS")
			h.drawCenterPrint()
			return
		}
	case client.Cutscene:
	}
	if h.status.Paused && h.showPause.Bool() {
		h.drawPlaque("gfx/pause", "PAUSED")
	}
	if focus {
		h.drawCenterPrint()
	}
	h.DrawBar()
	h.drawClock()
}

// DrawBar draws the status bar alone.
func (h *HUD) DrawBar() {
	if h.drawCustomBar() || h.status.Intermission != client.NoIntermission {
		return
	}
	h.drawFlags()
	h.rank()
	if style := h.style(); style == styleClassic || style == styleQuakeWorld {
		h.drawClassic()
	} else {
		h.drawModern()
	}
}

// DrawLoading draws the plaque that stands for a level that is on its way.
func (h *HUD) DrawLoading() { h.drawPlaque("gfx/loading", "LOADING") }

func (h *HUD) drawPlaque(name, text string) {
	const middle = 192 // twice the height of its centre
	height := row
	if pic := h.Pic(name); pic != nil {
		height = pic.Height
	}
	h.Use(h.Panel())
	h.Banner((middle-height)/2, name, text)
}

func (h *HUD) showsCrosshair() bool {
	return h.crosshair.Bool() && h.below(sizeNothing) && !h.replaced(Crosshair)
}

func (h *HUD) drawCrosshair() {
	if !h.showsCrosshair() || h.ViewCovered {
		return
	}
	char := byte('+')
	if kind := h.crosshair.Float(); kind < 0 {
		char = byte(-h.crosshair.Int())
	} else if kind > 1 {
		char = screen.CharDot
	}
	const greatestScale = 10
	view := h.Viewport()
	space := h.Place(0, 0, geom.Clamp(h.CrosshairScale.Float(), 1, greatestScale), canvas.Middle, canvas.Start)
	space.OffsetY += float32(view.Min.Y + view.Dy()/2)
	h.Use(space)
	h.Char(-cell/2, -cell/2, char)
}
