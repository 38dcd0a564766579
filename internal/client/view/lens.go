package view

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Lens is the field of view.
type Lens struct {
	zoom                                           zoom
	fov, adapt, zoomFov, zoomSpeed, far, weaponFov *console.Var
}

type zoom struct {
	amount float32 // 0..1
	in     bool
}

func (l *Lens) register(con *console.Console) {
	const keep = console.Archive
	l.fov = con.AddVar("fov", "90", keep, "Degrees across a 4:3 view, from 10 to 170.")
	l.adapt = con.AddVar("fov_adapt", "1", keep, "Show more at the sides of a wider screen, not less at top and bottom.")
	l.zoomFov = con.AddVar("zoom_fov", "30", keep, "The field of view when zoomed in.")
	l.zoomSpeed = con.AddVar("zoom_speed", "8", keep, "Zooms a second; 0 is at once.")
	l.far = con.AddVar("gl_farclip", "65536", keep, "The distance past which nothing is drawn.")
	l.weaponFov = con.AddVar("cl_gun_fovscale", "1", keep, "How fully the weapon keeps its size when fov is over 90.")
	con.AddCommand("+zoom", "Zoom in.", func(console.Args) { l.zoom.in = true })
	con.AddCommand("-zoom", "End +zoom.", func(console.Args) { l.zoom.in = false })
	con.AddCommand("togglezoom", "Zoom in, or out again.", func(console.Args) { l.zoom.in = !l.zoom.in })
}

// Zoom moves the zoom on by a frame.
func (l *Lens) Zoom(seconds float32) {
	step := float32(1)
	if l.zoomSpeed.Float() > 0 {
		step = seconds * l.zoomSpeed.Float()
	}
	if !l.zoom.in {
		step = -step
	}
	l.zoom.amount = geom.Clamp(l.zoom.amount+step, 0, 1)
}

func fovOf(v *console.Var) float32 { return geom.Clamp(v.Float(), 10, 170) }

// spread returns the tangent of half the field of view, as it would be at 4:3.
func (l *Lens) spread() float32 {
	t := l.zoom.amount
	return stream.TanHalf(fovOf(l.fov) + (fovOf(l.zoomFov)-fovOf(l.fov))*t*t*(3-2*t))
}

// MouseScale slows the mouse in step with the zoom.
func (l *Lens) MouseScale() float32 { return l.spread() / stream.TanHalf(fovOf(l.fov)) }

// WeaponStretch returns how much to widen the weapon, so that a wide view does not push it away.
func (l *Lens) WeaponStretch() float32 { return 1 + max(l.spread()-1, 0)*l.weaponFov.Float() }

// Camera returns the camera for a viewport on a screen. Squeeze, at 0..1, narrows the view and heightens it.
func (l *Lens) Camera(eye Pose, screen, viewport image.Point, squeeze float32) stream.Camera {
	x := l.spread()
	if l.adapt.Bool() {
		x *= 0.75 * float32(screen.X) / float32(screen.Y)
	}
	y := x * float32(viewport.Y) / float32(viewport.X)
	x, y = x*(1-0.06*squeeze), y*(1+0.06*squeeze)
	degrees := func(tanHalf float32) float32 { return float32(math.Atan(float64(tanHalf)) * 360 / math.Pi) }
	return stream.Camera{
		Origin: eye.Origin, Angles: eye.Angles, FovX: degrees(x), FovY: degrees(y),
		// A wide view needs a closer near plane, or its corners would poke through a wall that the player touches.
		Near: geom.Clamp(12/max(x, y), 0.5, 4), Far: max(l.far.Float(), 16),
	}
}
