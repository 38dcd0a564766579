// Package automap draws the parts of a level that the player has seen, from above.
//
// A Quake level has no plan, only faces in space. The map is the edges of its
// floors, coloured by how far they are above or below the player, so that rooms
// over rooms can be told apart. All of it is worked out on the client, from the
// map's file and what any server sends. The C engine has no counterpart.
package automap

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Map is the automap of one player.
type Map struct {
	console *console.Console
	library *asset.Library
	screen  *screen.Screen
	status  *client.Status
	survey  func(*client.Survey) bool

	zoom, rotate, opacity *console.Var

	open     bool
	controls controls
	camera   draw2d.Camera // as last drawn
	latest   client.Survey
	lookedAt float64 // game time
	level    *level
	restored string // a note that waits for its level
}

// New registers the map's commands and variables. survey is Client.Survey, or nil if there are no levels.
func New(s *screen.Screen, con *console.Console, library *asset.Library, status *client.Status, survey func(*client.Survey) bool) *Map {
	m := &Map{
		console: con, library: library, screen: s, status: status, survey: survey,
		zoom:    con.AddVar("automap_zoom", "1", console.Archive, "How much the map is enlarged, from 0.05 to 16. At 1 it is 2048 units high."),
		rotate:  con.AddVar("automap_rotate", "0", console.Archive, "Turn the map so that ahead is up, in place of north."),
		opacity: con.AddVar("automap_opacity", "0.85", console.Archive, "How much the map hides the view, from 0 to 1."),
	}
	con.AddCommand("togglemap", "Show or hide the map of what you have explored.", func(console.Args) {
		m.open, m.controls = !m.open && status.Phase == client.Playing, controls{}
	})
	con.AddCommand("automap_pan", "automap_pan [EAST NORTH]: move the map by so many units, or follow the player again.", func(a console.Args) {
		if a.Len() < 2 {
			m.controls.panned = false
		} else {
			m.pan(flat(geom.Vec3{a.Float(1), a.Float(2)}))
		}
	})
	return m
}

// IsOpen reports whether the map is showing.
func (m *Map) IsOpen() bool { return m.open && m.level != nil }

// Note returns what has been explored, as one line for a saved game, or "" if nothing has.
func (m *Map) Note() string {
	if m.restored != "" || m.level == nil {
		return m.restored
	}
	return m.level.note()
}

// Restore takes the Note of a game that has been loaded, for the level that comes next.
func (m *Map) Restore(note string) { m.restored = note }

// Update explores. Call it in every frame, whether the map is open or not.
func (m *Map) Update() {
	const interval = 1.0 / 24
	status := m.status
	if m.survey == nil || status.Phase != client.Playing {
		m.level, m.latest.Level, m.open = nil, nil, m.open && status.Phase == client.Joining
		return
	}
	if status.Intermission != client.NoIntermission {
		m.open = false
		return
	}
	due := m.level == nil || math.Abs(status.Time-m.lookedAt) >= interval
	if !m.open && (!due || status.Demo) || !m.survey(&m.latest) { // nobody saves a demo, and few look at its map
		return
	}
	if m.level == nil || m.level.visit != m.latest.Visit {
		m.enter()
	}
	if due {
		m.lookedAt = status.Time
		m.level.explore(&m.latest)
	}
}

func (m *Map) enter() {
	f := m.latest.Level.BSP
	name, text := m.library.Entities(m.latest.Level)
	entities, _ := ent.Parse(name, text, 1) // the server has told of any fault, and the walls need no entities
	m.level, m.controls = newLevel(f, m.latest.Visit, findMarks(f, entities, m.status.Deathmatch)), controls{}
	if m.restored != "" && !m.level.restore(m.restored) {
		m.console.Printf("The saved automap does not fit this version of %s\n", m.status.MapName)
	}
	m.restored = ""
}

// Draw covers a part of the picture with the map, if it is open.
func (m *Map) Draw(viewport image.Rectangle) {
	const eyeHeight, unitsHigh = 46, 2048
	if !m.IsOpen() || viewport.Empty() {
		return
	}
	s, l, c := m.screen, m.level, m.screen.Layer()
	scale := max(float32(viewport.Dy())/720, 1)
	if l.outline == nil {
		l.outline = newOutline(l.bsp)
	}
	l.outline.update(&l.explorer, m.latest.Eye[2]-eyeHeight, scale)

	m.steer(s.Now)
	m.camera = draw2d.Camera{Center: m.center(), Zoom: m.enlargement() * float32(viewport.Dy()) / unitsHigh, Viewport: viewport}
	if m.rotate.Bool() {
		m.camera.Rotation = radians(90 - m.latest.Angles[geom.Yaw])
	}
	s.Use(canvas.Space{ScaleX: 1, ScaleY: 1})
	s.Fill(canvas.Box(viewport.Min.X, viewport.Min.Y, viewport.Dx(), viewport.Dy()), canvas.Gray(0.03, m.opacity.Float()))

	c.SetCamera(m.camera)
	c.DrawStrokes(&l.outline.strokes)
	for i := range l.marks {
		if l.shows(i) {
			l.marks[i].draw(c, l.seen, scale)
		}
	}
	m.drawPlayers(c, scale)
	c.UsePixels()
	m.drawLegend(viewport)
}

func radians(degrees float32) float32 { return degrees * math.Pi / 180 }

// drawPlayers shows no opponents, since the server tells of some that are behind walls.
func (m *Map) drawPlayers(c *draw2d.Context, scale float32) {
	arrow := func(at geom.Vec3, yaw float32, color draw2d.Color) {
		drawFigure(c, flat(at), -radians(yaw), max(scale/m.camera.Zoom, 2), draw2d.Stroke{Color: color, Width: 2 * scale, Closed: true},
			draw2d.Vec2{9, 0}, draw2d.Vec2{-6, 6}, draw2d.Vec2{-2, 0}, draw2d.Vec2{-6, -6})
	}
	for _, t := range m.latest.Things {
		if t.Number <= len(m.status.Players) && !m.status.Deathmatch {
			const rowOfColors, bright = 16, 8
			shirt := m.screen.Paint(m.status.Players[t.Number-1].Colors/rowOfColors*rowOfColors + bright)
			arrow(t.Origin, t.Yaw, draw2d.Color(shirt).Mix(draw2d.White(), 0.35))
		}
	}
	arrow(m.latest.Eye, m.latest.Angles[geom.Yaw], draw2d.Color{255, 70, 60, 255})
}

// drawLegend goes at the right of the view, where the status bar and the messages are not.
func (m *Map) drawLegend(viewport image.Rectangle) {
	const cell, lineHeight, columns = canvas.Cell, canvas.Cell + 2, len("home: follow")
	key := [...]struct {
		text  string
		color draw2d.Color
	}{{"above", shade(128)}, {"below", shade(-128)}, {"door", doorColor()}, {"silver key", silver()}, {"gold key", gold()}, {"teleporter", teleporterColor()}}
	hints := []string{"wheel: zoom", "arrows: pan", "home: follow"}
	if !m.controls.panned {
		hints = hints[:2]
	}
	s := m.screen
	space := s.Corner(canvas.Start, canvas.Start)
	if 4*float32((columns+1)*cell)*space.ScaleX > float32(viewport.Dx()) {
		return // it would hide too much of the map
	}
	s.Use(space)
	right, top := space.FromPixels(float32(viewport.Max.X), float32(viewport.Min.Y))
	x, y := int(right)-(columns+1)*cell, int(top)+3*lineHeight
	s.Fill(canvas.Box(x-cell/2, y-cell/2, (columns+1)*cell, (len(key)+len(hints))*lineHeight+cell+cell/2), canvas.Gray(0.08, 0.9))
	for _, line := range key {
		s.Fill(canvas.Box(x+1, y+1, cell-2, cell-2), stream.Color(line.color))
		s.Text(x+cell+cell/2, y, line.text, canvas.White)
		y += lineHeight
	}
	for i, hint := range hints {
		s.Text(x, y+cell/2+i*lineHeight, hint, canvas.Bronze)
	}
}
