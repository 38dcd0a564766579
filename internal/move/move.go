// Package move is how bodies get about: sliding, walking, swimming and stepping.
//
// A body never passes through a wall. It goes as far as it can, loses the part
// of its velocity that points into the surface, and spends the rest of the tick
// going along it. A player who is stopped by a wall tries again 18 units higher,
// which climbs stairs. Monsters have no velocity at all: they take whole steps,
// and only those that end on firm ground.
//
// Nothing here knows of game logic or of the network, so a client can run the
// same code to predict its player. Where a line changes between float32 and
// float64, it follows the C engine, whose files are sv_user.c, sv_move.c and
// part of sv_phys.c.
package move

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

const (
	// StepHeight is the highest stair.
	StepHeight = 18
	// floorSlope is the least upward part of a normal that can be stood on.
	floorSlope = 0.7
)

// Rules are the settings of movement, named after their cvars.
type Rules struct {
	Gravity, MaxVelocity              float32
	Friction, EdgeFriction, StopSpeed float32
	MaxSpeed, Accelerate              float32
	RollAngle, RollSpeed              float32
	IdealPitchScale                   float32
	NoStep                            bool // players cannot climb stairs
	AltNoClip                         bool // a player who passes through walls flies where it looks
}

// Events is told what a move does. It may run game logic that changes anything.
type Events interface {
	// Moved must link b, and may set off the triggers that it touches.
	Moved(b *collide.Body)
	// Impact says that b has run into other.
	Impact(b, other *collide.Body)
}

// Mover moves the bodies of one space.
type Mover struct {
	Rules
	Space  *collide.Space
	Events Events
	// The start and the length of the present tick, in seconds.
	Time, Interval float64
}

// IsFloor reports whether a surface can be stood on.
func IsFloor(t *collide.Trace) bool { return float64(t.Plane.Normal[2]) > floorSlope }

// Land puts a body on the ground that a move has hit.
func Land(v *vm.Fields, t *collide.Trace) {
	v.Set(vm.FlagOnGround)
	v.GroundEntity = groundOf(t)
}

func groundOf(t *collide.Trace) vm.Entity {
	if t.Hit == nil {
		return 0
	}
	return t.Hit.Entity
}

// Fall adds a tick of gravity, times scale. A scale of 0 means 1.
func (m *Mover) Fall(v *vm.Fields, scale float32) {
	if scale == 0 {
		scale = 1
	}
	v.Velocity[2] = float32(float64(v.Velocity[2]) - float64(float64(scale*m.Gravity)*m.Interval))
}

// Advance adds a tick's worth of rate to value.
func (m *Mover) Advance(value, rate *geom.Vec3) {
	dt := float32(m.Interval)
	value[0] += float32(dt * rate[0])
	value[1] += float32(dt * rate[1])
	value[2] += float32(dt * rate[2])
}

// Limit holds each axis of a velocity within MaxVelocity. It also zeroes any
// part of the velocity or origin that is not a number, and reports if it had to.
func (m *Mover) Limit(v *vm.Fields) (repaired bool) {
	for axis := range 3 {
		speed, place := &v.Velocity[axis], &v.Origin[axis]
		if !IsFinite(*speed) {
			*speed, repaired = 0, true
		}
		if !IsFinite(*place) {
			*place, repaired = 0, true
		}
		if *speed > m.MaxVelocity {
			*speed = m.MaxVelocity
		} else if *speed < -m.MaxVelocity {
			*speed = -m.MaxVelocity
		}
	}
	return repaired
}

// IsFinite reports whether f is neither NaN nor infinite. C's IS_NAN lumps those together.
func IsFinite(f float32) bool { return f*0 == 0 }

// Deflect takes out of a velocity bounce times its part along normal. C: ClipVelocity.
func Deflect(velocity, normal geom.Vec3, bounce float32) (out geom.Vec3) {
	into := velocity.Dot(normal) * bounce
	for axis := range out {
		speed := velocity[axis] - float32(normal[axis]*into)
		if s := float64(speed); !(s > -0.1 && s < 0.1) {
			out[axis] = speed
		}
	}
	return out
}

// Push moves b in a straight line, as far as it can go. C: SV_PushEntity.
func (m *Mover) Push(result *collide.Trace, b *collide.Body, x, y, z float32) {
	v, filter := b.V, collide.Everything
	if v.MoveType == vm.MoveFlyMissile {
		filter = collide.Missile
	} else if v.Solid == vm.SolidTrigger || v.Solid == vm.SolidNot {
		filter = collide.Brushes
	}
	var end geom.Vec3
	end[0], end[1], end[2] = v.Origin[0]+x, v.Origin[1]+y, v.Origin[2]+z
	m.Space.Sweep(result, &v.Origin, &end, &v.Box, filter, b)
	v.Origin[0], v.Origin[1], v.Origin[2] = result.End[0], result.End[1], result.End[2]
	m.Events.Moved(b)
	if result.Hit != nil {
		m.Events.Impact(b, result.Hit)
	}
}

// Contacts says what a slide met.
type Contacts struct {
	Floor, Wall bool
	WallNormal  geom.Vec3 // of the last one
}

// Slide moves b by its velocity for a time, along up to four surfaces.
// It does not link b. C: SV_FlyMove.
func (m *Mover) Slide(b *collide.Body, seconds float32) (met Contacts) {
	const maxBumps = 4
	v := b.V
	wanted, entering := v.Velocity, v.Velocity
	var room [maxBumps]geom.Vec3
	surfaces := room[:0] // met since b last got anywhere
	trapped := func() Contacts {
		v.Velocity, met.Floor, met.Wall = geom.Vec3{}, true, true
		return met
	}
	for range maxBumps {
		if v.Velocity == (geom.Vec3{}) {
			break
		}
		t := m.Space.Move(b, v.Origin, v.Origin.AddScaled(seconds, v.Velocity))
		if t.AllSolid {
			return trapped()
		}
		if t.Fraction > 0 {
			v.Origin, entering, surfaces = t.End, v.Velocity, surfaces[:0]
		}
		if t.Fraction == 1 || t.Hit == nil {
			break
		}
		if IsFloor(&t) {
			if met.Floor = true; t.Hit.V.Solid == vm.SolidBSP {
				Land(v, &t)
			}
		}
		if t.Plane.Normal[2] == 0 {
			met.Wall, met.WallNormal = true, t.Plane.Normal
		}
		if m.Events.Impact(b, t.Hit); b.Free {
			break
		}
		seconds -= float32(seconds * t.Fraction)
		surfaces = append(surfaces, t.Plane.Normal)

		if along, ok := alongOne(entering, surfaces); ok {
			v.Velocity = along
		} else if len(surfaces) == 2 {
			crease := surfaces[0].Cross(surfaces[1])
			v.Velocity = crease.Scale(crease.Dot(v.Velocity))
		} else {
			return trapped()
		}
		// Turning back would make b shiver in a sloping corner.
		if v.Velocity.Dot(wanted) <= 0 {
			v.Velocity = geom.Vec3{}
			break
		}
	}
	return met
}

// alongOne finds a way along one of the surfaces that leads into none of the others.
func alongOne(velocity geom.Vec3, surfaces []geom.Vec3) (along geom.Vec3, ok bool) {
candidates:
	for i, normal := range surfaces {
		along = Deflect(velocity, normal, 1)
		for j, other := range surfaces {
			if j != i && along.Dot(other) < 0 {
				continue candidates
			}
		}
		return along, true
	}
	return along, false
}
