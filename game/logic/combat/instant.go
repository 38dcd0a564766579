package combat

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// This file has the attacks that arrive at once.

const (
	pelletDamage = 4
	pelletRange  = 2048
)

// Pellets fires a shotgun along aim. Each pellet strays by up to a fraction of
// the distance that it flies, across and up.
func Pellets(shooter *quake.Entity, count int, aim quake.Vec3, across, up float32) {
	quake.MakeVectors(shooter.ViewAngles)
	right, above := quake.Right, quake.Up
	muzzle := shooter.Origin.Add(quake.Forward.Scale(10))
	muzzle.Z = shooter.AbsMin.Z + shooter.Size.Z*0.7

	// Pellets that hit one victim in a row make one wound, so that together they can gib it.
	victim := quake.World
	var wound float32
	for range count {
		path := aim.Add(right.Scale(fx.Wobble() * across)).Add(above.Scale(fx.Wobble() * up))
		quake.TraceLine(muzzle, muzzle.Add(path.Scale(pelletRange)), quake.ClipAll, shooter)
		if quake.Trace.Fraction == 1 {
			continue
		}
		hit, at := quake.Trace.Ent, quake.Trace.EndPos.Sub(path.Scale(4))
		if hit.TakeDamage == quake.DamageNo {
			fx.Burst(quake.TempGunshot, at)
			continue
		}
		fx.Blood(at, path.Add(quake.Trace.PlaneNormal.Scale(2)).Scale(4), pelletDamage)
		if hit != victim {
			Hurt(victim, shooter, shooter, wound)
			victim, wound = hit, 0
		}
		wound += pelletDamage
	}
	Hurt(victim, shooter, shooter, wound)
}

// Shock hurts the first thing on a line. The caller draws the lightning.
func Shock(attacker *quake.Entity, from, to quake.Vec3, damage float32) {
	const sparkColor = 225
	quake.TraceLine(from, to, quake.ClipAll, attacker)
	if hit := quake.Trace.Ent; hit.TakeDamage != quake.DamageNo {
		quake.Particle(quake.Trace.EndPos, quake.Vec3{Z: 100}, sparkColor, damage*4)
		Hurt(hit, attacker, attacker, damage)
	}
}

// TelefragClass is the class of the attacker in a death by [Telefrag]. Its Owner is who arrived.
const TelefragClass = "teledeath"

// Telefrag kills whatever stands where someone is about to appear.
func Telefrag(arrival *quake.Entity, at quake.Vec3) {
	margin := quake.V(1, 1, 1)
	zone := quake.As[Body](quake.Spawn())
	zone.ClassName, zone.Solid, zone.Owner = TelefragClass, quake.SolidTrigger, arrival
	zone.SetSize(arrival.Mins.Sub(margin), arrival.Maxs.Add(margin))
	zone.SetOrigin(at)
	zone.Touch = zone.displace
	fx.Expire(zone.Entity, 0.2)
	quake.ForceRetouch = 2 // or one who stands still would touch nothing
}

func (b *Body) displace() {
	victim := quake.Other
	if victim == b.Owner || victim.Health == 0 {
		return
	}
	if level.IsPlayer(victim) && !level.IsPlayer(b.Owner) {
		victim = b.Owner // a monster that lands on a player is the one to die
	}
	Hurt(victim, b.Entity, b.Entity, Lethal)
}
