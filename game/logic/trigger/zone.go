package trigger

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A zone does something to whatever is inside it.
type zone struct {
	*combat.Body
	resting bool
}

func (z *zone) spawnHurt() {
	z.Damage = level.Or(z.Damage, 5)
	z.BecomeTrigger(z.hurt)
}

// hurt wounds one victim a second.
func (z *zone) hurt() {
	if z.resting || quake.Other.TakeDamage == quake.DamageNo {
		return
	}
	z.resting = true
	z.After(1, func() { z.resting = false })
	combat.Hurt(quake.Other, z.Entity, z.Entity, z.Damage)
}

const windSound = "ambience/windfly.wav"

// A flier is a player in a wind, which may be many zones long.
type flier struct {
	*quake.Entity
	gustAt float32
}

func (z *zone) spawnWind() {
	fx.LoadSound(windSound)
	z.Speed = level.Or(z.Speed, 1000)
	z.BecomeTrigger(z.blow)
}

func (z *zone) blow() {
	const blowsOnce = 1 // a spawn flag
	e := quake.As[flier](quake.Other)
	if e.Health > 0 || e.ClassName == "grenade" {
		e.Velocity = z.MoveDir.Scale(z.Speed).Scale(10)
	}
	if e.Health > 0 && level.IsPlayer(e.Entity) && e.gustAt < quake.Time {
		e.gustAt = quake.Time + 1.5
		fx.Play(e.Entity, quake.ChanAuto, windSound)
	}
	if z.SpawnFlags&blowsOnce != 0 {
		z.Remove()
	}
}

func (z *zone) spawnSpringboard() {
	z.Speed, z.Height = level.Or(z.Speed, 200), level.Or(z.Height, 200)
	if z.Angles == (quake.Vec3{}) {
		z.Angles.Y = 360 // east, where 0 would mean no direction
	}
	z.BecomeTrigger(z.spring)
}

// spring throws a walking monster over an edge that it would never step off.
func (z *zone) spring() {
	m := quake.Other
	if m.Flags&(quake.FlagMonster|quake.FlagFly|quake.FlagSwim) != quake.FlagMonster {
		return
	}
	m.Velocity.X, m.Velocity.Y = z.MoveDir.X*z.Speed, z.MoveDir.Y*z.Speed
	if m.Flags&quake.FlagOnGround != 0 {
		m.Flags &^= quake.FlagOnGround
		m.Velocity.Z = z.Height
	}
}

// setSkill sets the skill of the levels to come to the number in Message.
func (z *zone) setSkill() {
	if level.IsPlayer(quake.Other) {
		quake.SetCvar("skill", z.Message)
	}
}

// checkRegistered fires in the full game, and shows its message in the shareware one.
func (z *zone) checkRegistered() {
	who := quake.Other
	switch {
	case !level.IsPlayer(who) || !z.Ready(2):
	case quake.Cvar("registered") != 0:
		z.Message = ""
		z.FireTargets(who)
		z.Remove()
	case z.Message != "":
		who.CenterPrint(z.Message)
		fx.Play(who, quake.ChanBody, fx.Chime)
	}
}
