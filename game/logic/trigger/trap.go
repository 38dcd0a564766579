package trigger

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A shooter fires along its angle when it is used.
type shooter struct {
	*combat.Body
	laserSpeed float32
}

// The spawn flags of a shooter.
const (
	shootsBigSpikes = 1
	shootsLasers    = 2
)

const spikeSound = "weapons/spike2.wav"

var (
	spike    = combat.Dart{Model: combat.NailModel, Speed: 500, Damage: 9, Splat: quake.TempSpike}
	bigSpike = combat.Dart{Model: combat.NailModel, Speed: 500, Damage: 18, Splat: quake.TempSuperSpike}
)

func (s *shooter) spawn() {
	s.TakeDirection()
	s.Epitaph, s.laserSpeed = " walked into a trap", 600
	s.OnUse = func(*quake.Entity) { s.shoot() }
	if s.SpawnFlags&shootsLasers != 0 {
		combat.PrecacheLaser()
	}
}

// spawnRepeating makes a shooter that also fires every Wait seconds. A map
// staggers a row of them with the key "nextthink".
func (s *shooter) spawnRepeating() {
	s.spawn()
	s.Wait, s.laserSpeed = level.Or(s.Wait, 1), 500
	s.NextThink += s.Wait
	s.Think = func() {
		s.shoot()
		s.NextThink = quake.Time + s.Wait
	}
}

func (s *shooter) shoot() {
	if s.SpawnFlags&shootsLasers != 0 {
		fx.Play(s.Entity, quake.ChanVoice, combat.LaserSound)
		combat.Laser(s.Entity, s.Origin, s.MoveDir.Scale(s.laserSpeed))
		return
	}
	dart := &spike
	if s.SpawnFlags&shootsBigSpikes != 0 {
		dart = &bigSpike
	}
	fx.Play(s.Entity, quake.ChanVoice, spikeSound)
	dart.Shoot(s.Entity, s.Origin, s.MoveDir)
}

// A volcano throws up a ball of lava every few seconds, at its Speed and a little more.
type volcano struct{ *level.Thing }

func (v *volcano) spawn() { v.After(fx.Between(0, 5), v.erupt) }

func (v *volcano) erupt() {
	velocity := quake.V(fx.Between(-50, 50), fx.Between(-50, 50), v.Speed+fx.Between(0, 200))
	ball := quake.As[combat.Body](quake.Spawn())
	ball.ClassName, ball.Epitaph = "fireball", " caught a ball of lava"
	ball.Solid, ball.MoveType = quake.SolidTrigger, quake.MoveToss
	ball.Origin, ball.Velocity = v.Origin, velocity
	ball.SetModel(combat.LavaBallModel)
	ball.SetSize(quake.Vec3{}, quake.Vec3{})
	ball.Touch = func() {
		combat.Hurt(quake.Other, ball.Entity, ball.Entity, 20)
		ball.Remove()
	}
	fx.Expire(ball.Entity, 5)
	v.NextThink = quake.Time + fx.Between(0, 5) + 3
}

// A barrel explodes when it is shot.
type barrel struct{ *combat.Body }

func (b *barrel) spawn(model string) {
	b.Solid, b.MoveType = quake.SolidBBox, quake.MoveNone
	b.SetModel(quake.PrecacheModel(model))
	b.Health, b.TakeDamage, b.OnDeath = 20, quake.DamageAim, b.explode
	b.Epitaph = " stood too near the explosives"
	b.Origin.Z += 2
	quake.DropToFloor()
}

func (b *barrel) explode(*quake.Entity) {
	const emberColor, asExplosion = 75, 255 // clients take that count for an explosion
	b.TakeDamage = quake.DamageNo
	combat.Blast(b.Entity, b.Entity, quake.World, 160)
	fx.Play(b.Entity, quake.ChanVoice, combat.BoomSound)
	quake.Particle(b.Origin, quake.Vec3{}, emberColor, asExplosion)
	b.Origin.Z += 32
	fx.BecomeFireball(b.Entity)
}
