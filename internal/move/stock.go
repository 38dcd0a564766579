package move

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// flagJumpReleased is game logic's note that the jump button has been up since the last jump.
const flagJumpReleased = 4096

// Play is the whole of one move by a player of the stock game, in the server's order. It does not link the body.
func (m *Mover) Play(b *collide.Body, wish Wish, jump bool, gravity float32) {
	v := b.V
	m.Steer(b, wish)
	if v.MoveType == vm.MoveWalk {
		m.stockLogic(b, jump)
	}
	switch m.Limit(v); v.MoveType {
	case vm.MoveWalk:
		m.Walk(b, gravity)
	case vm.MoveFly:
		m.Slide(b, float32(m.Interval))
	case vm.MoveNoClip:
		m.Advance(&v.Origin, &v.Velocity)
	}
}

// stockLogic does to the player's velocity what the stock game's PlayerPreThink
// does: drag in liquid, climbing out of it, and jumping. Nearly every mod keeps those.
func (m *Mover) stockLogic(b *collide.Body, jump bool) {
	v := b.V
	if v.WaterLevel != 0 && !v.Has(vm.FlagWaterJump) {
		v.Velocity = v.Velocity.Sub(v.Velocity.Scale(float32(0.8*v.WaterLevel) * float32(m.Interval)))
	}
	if v.WaterLevel == 2 {
		m.climbOut(b)
	}
	switch {
	case !jump:
		v.Set(flagJumpReleased)
	case v.Has(vm.FlagWaterJump):
	case v.WaterLevel >= 2:
		v.Velocity[2] = strokeSpeed(bsp.Contents(geom.ToInt(v.WaterType)))
	case v.Has(vm.FlagOnGround) && v.Has(flagJumpReleased):
		v.Clear(vm.FlagOnGround | flagJumpReleased)
		v.Velocity[2] += 270
	}
}

func strokeSpeed(liquid bsp.Contents) float32 {
	switch liquid {
	case bsp.Water:
		return 100
	case bsp.Slime:
		return 80
	}
	return 50
}

// climbOut throws a swimmer up and over a bank that is at its waist but not at its head.
func (m *Mover) climbOut(b *collide.Body) {
	v := b.V
	ahead, _, _ := geom.Basis(v.Angles)
	ahead[2] = 0
	probe := func(from geom.Vec3) collide.Trace {
		return m.Space.Line(from, from.AddScaled(24, ahead), collide.Brushes, b)
	}
	waist := v.Origin.Add(geom.Vec3{2: 8})
	bank := probe(waist)
	if bank.Fraction == 1 {
		return
	}
	v.MoveDir = bank.Plane.Normal.Scale(-50)
	if probe(waist.Add(geom.Vec3{2: v.Box.Max[2] - 8})).Fraction == 1 {
		v.Set(vm.FlagWaterJump)
		v.Clear(flagJumpReleased)
		v.Velocity[2], v.TeleportTime = 225, float32(m.Time)+2
	}
}
