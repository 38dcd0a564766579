package input

import (
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
)

// flick is Jibb Smart's flick stick: pushed to its rim, the look stick turns the
// player to face that way, and rolled round the rim it turns the player with it.
type flick struct {
	flickState
	enabled, time, recenter, rim, noise, catchUp *console.Var
}

type flickState struct {
	onRim      bool
	bearing    float32 // of the stick, clockwise from forwards
	yaw, pitch float32 // the whole of the last flick
	progress   float32 // through it, from 0 to 1
	owed       float32 // of rolling round the rim
}

func (f *flick) register(add func(name, value, help string) *console.Var) {
	f.enabled = add("joy_flick", "0", "Have the look stick point where to face. It then cannot look up or down.")
	f.time = add("joy_flick_time", "0.125", "Seconds that a flick takes.")
	f.recenter = add("joy_flick_recenter", "0.0", "How much a flick levels the view, from 0 to 1.")
	f.rim = add("joy_flick_deadzone", "0.9", "How far the stick goes to make a flick.")
	f.noise = add("joy_flick_noise_thresh", "2.0", "Degrees round the rim below which the stick's movements are damped.")
	f.catchUp = add("joy_flick_adjust_speed", "30.0", "How quickly the view follows the stick round the rim; 0 is at once.")
}

func (f *flick) look(angles *geom.Vec3, stick Tilt, seconds float32) {
	bearing := float32(math.Atan2(float64(stick[0]), float64(-stick[1])) * 180 / math.Pi)
	onRim := length(stick) > f.rim.Float()
	if onRim && !f.onRim {
		f.bearing, f.yaw, f.pitch, f.progress = bearing, bearing, angles[geom.Pitch]*geom.Clamp(f.recenter.Float(), 0, 1), 0
	} else if onRim {
		rolled := turn(f.bearing, bearing)
		if size := max(rolled, -rolled) / f.noise.Float(); size >= 0 && size < 1 {
			rolled *= 0.05 + 0.95*size*size
		}
		f.bearing, f.owed = f.bearing+rolled, f.owed+rolled
	}
	f.onRim = onRim

	paid := f.owed
	if f.catchUp.Float() > 0 {
		paid *= min(seconds*f.catchUp.Float(), 1)
	}
	left := func() float32 { return (1 - f.progress) * (1 - f.progress) } // a flick slows as it ends
	before := left()
	f.progress, f.owed = min(f.progress+seconds/max(f.time.Float(), 1e-6), 1), f.owed-paid
	angles[geom.Yaw] -= paid + float32(f.yaw*(before-left()))
	angles[geom.Pitch] -= float32(f.pitch * (before - left()))
}
