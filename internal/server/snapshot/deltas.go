package snapshot

import (
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Sightings returns what a player can see, valid until the next call, and brings the history of each up to date.
func (b *Builder) Sightings(history *delta.World, player *world.Edict) []delta.Sighting {
	b.sightings = b.sightings[:0]
	for _, c := range b.inSight(player) {
		if !history.Has(int(c.number)) {
			e := b.world.Edicts[c.number]
			var described delta.Entity
			if !b.describe(&described.Update, e) {
				continue
			}
			described.Shape = shapeOf(e.V)
			history.Set(&described)
		}
		b.sightings = append(b.sightings, delta.Sighting{Number: c.number, Rank: c.rank})
	}
	return b.sightings
}

func shapeOf(v *vm.Fields) delta.Shape {
	switch {
	case v.Solid == vm.SolidBSP:
		return delta.Brush
	case v.Solid >= vm.SolidBox && v.Size[0] != 0: // players pass through points, such as missiles
		return delta.BoxShape(v.Box)
	}
	return delta.Intangible
}

// Body returns what a player's client needs to predict it from here.
func (b *Builder) Body(e *world.Edict) delta.Body {
	w, v := b.world, e.V
	if v.MoveType != vm.MoveWalk || v.Health <= 0 {
		return delta.Body{}
	}
	rules := &w.Mover.Rules
	body := delta.Body{
		Origin: v.Origin, Velocity: v.Velocity, Angles: v.Angles, Punch: v.PunchAngle, MoveDir: v.MoveDir,
		Flags: v.Flags, WaterLevel: v.WaterLevel, WaterType: v.WaterType, MoveType: v.MoveType,
		HeldFor: max(v.TeleportTime-float32(w.Time()), 0), Box: v.Box, ViewHeight: v.ViewOffset[2], GravityScale: w.Gravity(e),
		Gravity: rules.Gravity, MaxVelocity: rules.MaxVelocity, Friction: rules.Friction, EdgeFriction: rules.EdgeFriction,
		StopSpeed: rules.StopSpeed, MaxSpeed: rules.MaxSpeed, Accelerate: rules.Accelerate,
		RollAngle: rules.RollAngle, RollSpeed: rules.RollSpeed, Tick: float32(w.Mover.Interval),
	}
	if w.MovePlayer != nil {
		body.MoveType = vm.MoveNone // only the mod knows how to predict it
	}
	if rules.NoStep {
		body.NoStep = 1
	}
	if ground := w.Edict(v.GroundEntity); v.Has(vm.FlagOnGround) && ground.Number > 0 && ground.V.ModelIndex != 0 {
		body.Ground, body.GroundOrigin = uint16(ground.Number), ground.V.Origin
	}
	return body
}
