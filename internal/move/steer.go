package move

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Wish is the speeds that a player asks for, relative to where it faces.
type Wish struct{ Forward, Side, Up float32 }

// airSpeed caps the speed that can be gained in the air. It is measured only
// along the wished direction, so a player who keeps turning keeps gaining.
const airSpeed = 30

// Steer turns a player's wish into velocity, before the tick moves it. C: SV_ClientThink.
func (m *Mover) Steer(b *collide.Body, wish Wish) {
	v := b.V
	if v.MoveType == vm.MoveNone {
		return
	}
	direction, punch := v.PunchAngle.Normalize()
	v.PunchAngle = direction.Scale(m.less(punch, 10, 1))
	if v.Health <= 0 {
		return
	}
	// The model shows a third of the view's pitch, and leans into a sidestep.
	view := v.ViewAngles.Add(v.PunchAngle)
	v.Angles[geom.Roll] = m.roll(v) * 4
	if v.FixAngle == 0 {
		v.Angles[geom.Pitch], v.Angles[geom.Yaw] = -view[geom.Pitch]/3, view[geom.Yaw]
	}
	switch {
	case v.Has(vm.FlagWaterJump):
		m.leaveWater(v)
	case v.MoveType == vm.MoveNoClip && m.AltNoClip:
		m.float(v, wish)
	case v.MoveType != vm.MoveNoClip && v.WaterLevel >= 2:
		m.swim(v, wish)
	default:
		m.run(b, wish)
	}
}

// less returns value after a tick of losing a times b a second, and at least 0.
func (m *Mover) less(value, a, b float32) float32 {
	if value = float32(float64(value) - float64(m.Interval*float64(a)*float64(b))); value < 0 {
		return 0
	}
	return value
}

func (m *Mover) roll(v *vm.Fields) float32 {
	_, right, _ := geom.Basis(v.Angles)
	speed, sign := v.Velocity.Dot(right), float32(1)
	if speed < 0 {
		sign = -1
	}
	if speed = max(speed, -speed); speed < m.RollSpeed {
		return speed * m.RollAngle / m.RollSpeed * sign
	}
	return m.RollAngle * sign
}

func (w Wish) along(angles geom.Vec3) geom.Vec3 {
	forward, right, _ := geom.Basis(angles)
	return forward.Scale(w.Forward).AddScaled(w.Side, right)
}

// capped returns a wished velocity and its speed, both held to MaxSpeed.
func (m *Mover) capped(velocity geom.Vec3) (geom.Vec3, float32) {
	speed := velocity.Length()
	if speed > m.MaxSpeed {
		return velocity.Scale(m.MaxSpeed / speed), m.MaxSpeed
	}
	return velocity, speed
}

// accelerate adds gain along a direction, but no more than the speed that is missing.
func accelerate(v *vm.Fields, direction geom.Vec3, missing float32, gain float64) {
	if missing > 0 {
		v.Velocity = v.Velocity.AddScaled(min(float32(gain), missing), direction)
	}
}

// leaveWater carries a player over a bank, whatever it wishes. C: SV_WaterJump.
func (m *Mover) leaveWater(v *vm.Fields) {
	if m.Time > float64(v.TeleportTime) || v.WaterLevel == 0 {
		v.Clear(vm.FlagWaterJump)
		v.TeleportTime = 0
	}
	v.Velocity[0], v.Velocity[1] = v.MoveDir[0], v.MoveDir[1]
}

// float flies a player through walls, with no inertia. C: SV_NoclipMove.
func (m *Mover) float(v *vm.Fields, wish Wish) {
	v.Velocity = wish.along(v.ViewAngles)
	v.Velocity[2] += 2 * wish.Up
	if direction, speed := v.Velocity.Normalize(); speed > m.MaxSpeed {
		v.Velocity = direction.Scale(m.MaxSpeed)
	}
}

// swim is C's SV_WaterMove.
func (m *Mover) swim(v *vm.Fields, wish Wish) {
	wished := wish.along(v.ViewAngles)
	if wish == (Wish{}) {
		wish.Up = -60 // an idle player sinks
	}
	wished[2] += wish.Up
	wished, target := m.capped(wished)
	target = float32(float64(target) * 0.7)

	speed := v.Velocity.Length()
	if speed != 0 {
		slowed := m.less(speed, speed, m.Friction)
		v.Velocity, speed = v.Velocity.Scale(slowed/speed), slowed
	}
	direction, _ := wished.Normalize()
	accelerate(v, direction, target-speed, float64(m.Accelerate*target)*m.Interval)
}

// run is for the ground and the air. C: SV_AirMove.
func (m *Mover) run(b *collide.Body, wish Wish) {
	v := b.V
	if m.Time < float64(v.TeleportTime) && wish.Forward < 0 {
		wish.Forward = 0 // or the player would back into the teleporter
	}
	wished := wish.along(v.Angles)
	if wished[2] = wish.Up; geom.ToInt(v.MoveType) == vm.MoveWalk {
		wished[2] = 0
	}
	direction, _ := wished.Normalize()
	wished, target := m.capped(wished)
	switch {
	case v.MoveType == vm.MoveNoClip:
		v.Velocity = wished
	case v.Has(vm.FlagOnGround):
		m.brake(b)
		accelerate(v, direction, target-v.Velocity.Dot(direction), float64(m.Accelerate)*m.Interval*float64(target))
	default:
		direction, speed := wished.Normalize()
		accelerate(v, direction, min(speed, airSpeed)-v.Velocity.Dot(direction), float64(m.Accelerate*target)*m.Interval)
	}
}

// brake applies the ground's friction, which is greater just before a drop. C: SV_UserFriction.
func (m *Mover) brake(b *collide.Body) {
	v := b.V
	speed := geom.Vec3{v.Velocity[0], v.Velocity[1]}.Length()
	if speed == 0 {
		return
	}
	ahead := geom.Vec3{
		v.Origin[0] + float32(v.Velocity[0]/speed*16), v.Origin[1] + float32(v.Velocity[1]/speed*16), v.Origin[2] + v.Box.Min[2],
	}
	friction := m.Friction
	if t := m.Space.Line(ahead, geom.Vec3{ahead[0], ahead[1], ahead[2] - 34}, collide.Brushes, b); t.Fraction == 1 {
		friction *= m.EdgeFriction
	}
	v.Velocity = v.Velocity.Scale(m.less(speed, max(speed, m.StopSpeed), friction) / speed)
}
