package automap

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// An action is what a key does for as long as it is held.
type action uint8

const (
	panLeft action = iota
	panRight
	panUp
	panDown
	zoomIn
	zoomOut
	drag
	numActions
)

// controls is how the player has moved the map since it was opened.
type controls struct {
	held      [numActions]bool
	panned    bool // otherwise it follows the player
	center    draw2d.Vec2
	steeredAt float64
}

func actionOf(key platform.Key) (a action, ok bool) {
	switch key {
	case platform.KeyLeft, platform.PadLeft:
		return panLeft, true
	case platform.KeyRight, platform.PadRight:
		return panRight, true
	case platform.KeyUp, platform.PadUp:
		return panUp, true
	case platform.KeyDown, platform.PadDown:
		return panDown, true
	case '=', platform.KeypadPlus, platform.PadRightShoulder:
		return zoomIn, true
	case '-', platform.KeypadMinus, platform.PadLeftShoulder:
		return zoomOut, true
	case platform.Mouse2:
		return drag, true
	}
	return 0, false
}

// Press takes a key if the map is open and has a use for it. The rest go on playing the game.
func (m *Map) Press(key platform.Key) (taken bool) {
	const notch = 1.25
	if !m.IsOpen() {
		return false
	}
	switch a, ok := actionOf(key); {
	case ok:
		m.controls.held[a] = true
	case key == platform.WheelUp:
		m.enlarge(notch)
	case key == platform.WheelDown:
		m.enlarge(1 / notch)
	case key == platform.KeyHome:
		m.controls.panned = false
	case key == platform.KeyEscape:
		m.open = false
	default:
		return false
	}
	return true
}

// Release lets go of a key.
func (m *Map) Release(key platform.Key) {
	if a, ok := actionOf(key); ok {
		m.controls.held[a] = false
	}
}

// Drag takes a movement of the mouse if its right button is holding the map.
func (m *Map) Drag(x, y float32) (taken bool) {
	if taken = m.IsOpen() && m.controls.held[drag]; taken {
		m.panPixels(draw2d.Vec2{-x, -y})
	}
	return taken
}

func (m *Map) enlargement() float32 {
	if zoom := m.zoom.Float(); zoom > 0 {
		return geom.Clamp(zoom, 0.05, 16)
	}
	return 1
}

func (m *Map) enlarge(factor float32) {
	m.zoom.SetFloat(m.enlargement() * factor)
	m.zoom.SetFloat(m.enlargement())
}

func (m *Map) center() draw2d.Vec2 {
	if m.controls.panned {
		return m.controls.center
	}
	return flat(m.latest.Eye)
}

// pan keeps to the level's bounds, so that the map cannot be lost.
func (m *Map) pan(by draw2d.Vec2) {
	if m.level == nil || math.IsNaN(float64(by[0]+by[1])) {
		return
	}
	to, bounds := m.center().Add(by), m.level.bsp.Models[0].Bounds
	m.controls.center = draw2d.Vec2{geom.Clamp(to[0], bounds.Min[0], bounds.Max[0]), geom.Clamp(to[1], -bounds.Max[1], -bounds.Min[1])}
	m.controls.panned = true
}

func (m *Map) panPixels(by draw2d.Vec2) {
	m.pan(m.camera.ToWorld(by).Sub(m.camera.ToWorld(draw2d.Vec2{})))
}

// steer does what the held keys ask: in a second, a screen's height, or four times the size.
func (m *Map) steer(now float64) {
	c := &m.controls
	seconds := float32(geom.Clamp(now-c.steeredAt, 0, 0.1))
	c.steeredAt = now
	lean := func(less, more action) (way float32) {
		if c.held[less] {
			way--
		}
		if c.held[more] {
			way++
		}
		return way * seconds
	}
	if by := (draw2d.Vec2{lean(panLeft, panRight), lean(panUp, panDown)}); by != (draw2d.Vec2{}) {
		m.panPixels(by.Scale(float32(m.camera.Viewport.Dy())))
	}
	if by := lean(zoomOut, zoomIn); by != 0 {
		m.enlarge(float32(math.Pow(4, float64(by))))
	}
}
