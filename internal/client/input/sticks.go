package input

import (
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Tilt is how far right and down a stick is pushed, each from -1 to 1.
type Tilt = [2]float32

// Target is an enemy near the crosshair. The zero value is none.
type Target struct {
	Pitch, Yaw float32 // that would aim at it
	Reach      float32 // degrees from there within which aim is assisted
}

// A response turns a stick's tilt into a wish.
type response struct{ deadZone, outerZone, exponent *console.Var }

// sticks is a gamepad's part of the controls. C: IN_JoyMove.
type sticks struct {
	moveTilt, lookTilt Tilt
	target             Target
	flick              flick

	moving, looking                                 response
	yawRate, pitchRate, invert, swap, assist, limit *console.Var
}

func (s *sticks) register(con *console.Console) {
	add := func(name, value, help string) *console.Var { return con.AddVar(name, value, console.Archive, help) }
	stick := func(name, exponent string) response {
		return response{
			add("joy_deadzone_"+name, "0.175", "How far the "+name+" stick goes before it counts, from 0 to 1."),
			add("joy_outer_threshold_"+name, "0.02", "How far short of its rim the "+name+" stick counts as fully pushed."),
			add(exponent, "2", "The "+name+" stick's curve: 1 is straight, and more is finer near the middle."),
		}
	}
	s.moving, s.looking = stick("move", "joy_exponent_move"), stick("look", "joy_exponent")
	s.yawRate = add("joy_sensitivity_yaw", "240", "Degrees a second that the look stick turns.")
	s.pitchRate = add("joy_sensitivity_pitch", "130", "Degrees a second that the look stick looks up and down.")
	s.invert = add("joy_invert", "0", "Push the look stick forwards to look down.")
	s.swap = add("joy_swapmovelook", "0", "Look with the left stick, and move with the right.")
	s.assist = add("joy_aimassist", "0", "In single player, how much the look stick slows over an enemy and leans towards it, from 0 to 1.")
	s.flick.register(add)
	s.limit = con.Var("sv_maxspeed")
}

// apply measures the zones round the stick's centre, not along each axis, which would make diagonals stick.
func (r *response) apply(t Tilt) Tilt {
	pushed, dead := length(t), max(r.deadZone.Float(), 0)
	if !(pushed > dead) {
		return Tilt{}
	}
	live := min((pushed-dead)/max(1-dead-r.outerZone.Float(), 0.01), 1)
	scale := float32(math.Pow(float64(live), float64(max(r.exponent.Float(), 0)))) / pushed
	return Tilt{t[0] * scale, t[1] * scale}
}

func length(t Tilt) float32 { return float32(math.Hypot(float64(t[0]), float64(t[1]))) }

// turn returns the shorter way from one angle to another.
func turn(from, to float32) float32 { return float32(math.Remainder(float64(to-from), 360)) }

// Steer says where a gamepad's sticks are, and what they may be helped to aim at.
func (c *Controls) Steer(left, right Tilt, target Target) {
	s := &c.sticks
	if s.swap.Bool() {
		left, right = right, left
	}
	s.moveTilt, s.lookTilt, s.target = left, right, target
}

// AssistsAim reports whether Steer has any use for a target.
func (c *Controls) AssistsAim() bool { return c.sticks.assist.Float() > 0 }

// look turns the view for a frame, and reports whether the player looked up or down.
func (s *sticks) look(angles *geom.Vec3, seconds, zoom float32) bool {
	if s.flick.enabled.Bool() {
		s.flick.look(angles, s.lookTilt, seconds)
		return false
	}
	s.flick.flickState = flickState{}
	wish := s.looking.apply(s.lookTilt)
	if s.invert.Bool() {
		wish[1] = -wish[1]
	}
	scale := seconds * zoom * s.assistAim(angles, max(length(wish), length(s.moving.apply(s.moveTilt))), seconds)
	angles[geom.Yaw] -= float32(wish[0] * s.yawRate.Float() * scale)
	angles[geom.Pitch] += float32(wish[1] * s.pitchRate.Float() * scale)
	return wish != Tilt{}
}

// assistAim leans the view towards the target, but only as hard as a stick is pushed,
// so that it never aims by itself. It returns how much of the look stick's speed is left.
func (s *sticks) assistAim(angles *geom.Vec3, effort, seconds float32) float32 {
	const mostSlowing, leanRate = 0.6, 40 // the rate is in degrees a second
	miss := Tilt{turn(angles[geom.Yaw], s.target.Yaw), turn(angles[geom.Pitch], s.target.Pitch)}
	gap := length(miss)
	if !(gap < s.target.Reach) {
		return 1
	}
	grip := geom.Clamp(s.assist.Float(), 0, 1) * min(2*(1-gap/s.target.Reach), 1)
	if lean := min(grip*effort*leanRate*seconds, gap); lean > 0 {
		angles[geom.Yaw] += float32(miss[0] * lean / gap)
		angles[geom.Pitch] += float32(miss[1] * lean / gap)
	}
	return 1 - float32(mostSlowing*grip)
}

// move returns the wish forwards and sideways. Past the server's limit, the end of the stick's travel would be wasted.
func (s *sticks) move(speed float32) geom.Vec3 {
	if s.limit != nil {
		speed = min(speed, s.limit.Float())
	}
	wish := s.moving.apply(s.moveTilt)
	return geom.Vec3{-wish[1] * speed, wish[0] * speed}
}
