package move

import (
	"math"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Walk moves a player for one tick, with gravity scaled as for Fall. It leaves
// the last link to the caller.
func (m *Mover) Walk(b *collide.Body, gravity float32) {
	v := b.V
	if m.measureWater(v); v.WaterLevel <= 1 && !v.Has(vm.FlagWaterJump) {
		m.Fall(v, gravity)
	}
	m.unstick(b)

	grounded := v.Has(vm.FlagOnGround)
	v.Clear(vm.FlagOnGround)
	origin, velocity := v.Origin, v.Velocity
	met := m.Slide(b, float32(m.Interval))
	canClimb := (grounded || v.WaterLevel != 0) && v.MoveType == vm.MoveWalk && !m.NoStep && !v.Has(vm.FlagWaterJump)
	if met.Wall && canClimb {
		m.climb(b, origin, velocity, met.WallNormal)
	}
}

// climb makes a blocked move again from its start: up, forward and down. If
// that does not end on a floor, the first try stands. C: SV_WalkMove.
func (m *Mover) climb(b *collide.Body, origin, velocity, wall geom.Vec3) {
	v := b.V
	blockedOrigin, blockedVelocity := v.Origin, v.Velocity
	var t collide.Trace
	v.Origin = origin
	m.Push(&t, b, 0, 0, StepHeight)

	level := geom.Vec3{velocity[0], velocity[1], 0}
	v.Velocity = level
	met := m.Slide(b, float32(m.Interval))
	if met.WallNormal != (geom.Vec3{}) {
		wall = met.WallNormal
	}
	if (met.Floor || met.Wall) && sideways(origin, v.Origin) < collide.Epsilon {
		met = m.wriggle(b, level)
	}
	if met.Wall {
		rub(v, wall)
	}

	m.Push(&t, b, 0, 0, float32(-StepHeight+float64(float64(velocity[2])*m.Interval)))
	if !IsFloor(&t) {
		v.Origin, v.Velocity = blockedOrigin, blockedVelocity
	} else if v.Solid == vm.SolidBSP { // never so for a player: C tests the wrong body, and stairs feel as they do because of it
		Land(v, &t)
	}
}

// sideways returns the greater of the distances along x and y.
func sideways(a, b geom.Vec3) float64 {
	return max(math.Abs(float64(a[0]-b[0])), math.Abs(float64(a[1]-b[1])))
}

// wriggle frees a player who is caught on a joint between slanting walls. C: SV_TryUnstick.
func (m *Mover) wriggle(b *collide.Body, velocity geom.Vec3) Contacts {
	v, origin := b.V, b.V.Origin
	for _, nudge := range [...][2]float32{{2, 0}, {0, 2}, {-2, 0}, {0, -2}, {2, 2}, {-2, 2}, {2, -2}, {-2, -2}} {
		var t collide.Trace
		m.Push(&t, b, nudge[0], nudge[1], 0)
		v.Velocity = velocity
		if met := m.Slide(b, 0.1); sideways(origin, v.Origin) > 4 {
			return met
		}
		v.Origin = origin
	}
	v.Velocity = geom.Vec3{}
	return Contacts{Floor: true, Wall: true}
}

// rub slows a player along a wall the more squarely it faces it. C: SV_WallFriction.
func rub(v *vm.Fields, wall geom.Vec3) {
	forward, _, _ := geom.Basis(v.ViewAngles)
	facing := wall.Dot(forward) + 0.5
	if facing >= 0 {
		return
	}
	along := v.Velocity.Sub(wall.Scale(wall.Dot(v.Velocity)))
	v.Velocity[0], v.Velocity[1] = along[0]*(1+facing), along[1]*(1+facing)
}

// unstick moves a player out of solid: back to where it last was free, or else
// to the lowest free place nearby. C: SV_CheckStuck.
func (m *Mover) unstick(b *collide.Body) {
	v, stuckAt := b.V, b.V.Origin
	if m.Space.Inside(b) == nil {
		v.OldOrigin = stuckAt
		return
	}
	freeAt := func(origin geom.Vec3) bool {
		if v.Origin = origin; m.Space.Inside(b) != nil {
			return false
		}
		m.Events.Moved(b)
		return true
	}
	if freeAt(v.OldOrigin) {
		return
	}
	for i := range 9 * StepHeight {
		if freeAt(stuckAt.Add(geom.Vec3{float32(i/3%3 - 1), float32(i%3 - 1), float32(i / 9)})) {
			return
		}
	}
	v.Origin = stuckAt
}

// measureWater counts which of feet, waist and eyes are in liquid. C: SV_CheckWater.
func (m *Mover) measureWater(v *vm.Fields) {
	v.WaterLevel, v.WaterType = 0, float32(bsp.Empty)
	for _, z := range [...]float32{v.Origin[2] + v.Box.Min[2] + 1, float32(v.Middle(2)), v.Origin[2] + v.ViewOffset[2]} {
		contents := m.Space.Contents(geom.Vec3{v.Origin[0], v.Origin[1], z})
		if contents > bsp.Water {
			return
		}
		if v.WaterLevel++; v.WaterLevel == 1 {
			v.WaterType = float32(contents)
		}
	}
}

// LookAhead sets the pitch that suits the stairs or slope in front of a
// player, for those who do not use the mouse. C: SV_SetIdealPitch.
func (m *Mover) LookAhead(b *collide.Body) {
	v := b.V
	if !v.Has(vm.FlagOnGround) {
		return
	}
	sin64, cos64 := math.Sincos(float64(radians(v.Angles[geom.Yaw])))
	sin, cos := float32(sin64), float32(cos64)
	var heights [6]float32
	for i := range heights {
		far := float32(i + 3)
		top := geom.Vec3{v.Origin[0] + float32(cos*far*12), v.Origin[1] + float32(sin*far*12), v.Origin[2] + v.ViewOffset[2]}
		bottom := geom.Vec3{top[0], top[1], top[2] - 160}
		t := m.Space.Line(top, bottom, collide.Brushes, b)
		if t.AllSolid || t.Fraction == 1 { // a wall or a drop
			return
		}
		heights[i] = top[2] + float32(t.Fraction*(bottom[2]-top[2]))
	}
	var rise, steps int32
	for i := 1; i < len(heights); i++ {
		step := geom.ToInt(heights[i] - heights[i-1])
		if step == 0 {
			continue
		}
		if rise != 0 && step != rise { // uneven ground
			return
		}
		rise, steps = step, steps+1
	}
	if steps == 0 {
		v.IdealPitch = 0
	} else if steps >= 2 {
		v.IdealPitch = float32(-rise) * m.IdealPitchScale
	}
}

func radians(degrees float32) float32 { return float32(float64(float64(degrees)*math.Pi) * 2 / 360) }
