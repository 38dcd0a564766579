package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/game/logic/mover"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// Chthon rises from the lava when he is used, and throws it. No weapon hurts
// him: only the arc between two electrodes does, three times.
var chthon = kind{
	model: "progs/boss.mdl", mins: quake.Vec3{X: -128, Y: -128, Z: -24}, maxs: quake.Vec3{X: 128, Y: 128, Z: 256}, health: 3,
	epitaph: " was buried in lava by Chthon",

	otherSounds: []string{"boss1/out1.wav", "boss1/sight1.wav", "boss1/throw.wav", "boss1/pain.wav", "boss1/death.wav"},

	stand: &routine{first: 17, beats: 31, then: again, cue: func(m *Monster, beat int) {
		if beat > 0 {
			m.glare()
		}
	}},
	run: &routine{first: 57, beats: 23, cue: func(m *Monster, beat int) {
		switch beat {
		case 8:
			m.throwLava(100)
		case 19:
			m.throwLava(-100)
		default:
			m.glare()
		}
	}},
}

var chthonRise = routine{first: 0, beats: 17, cue: func(m *Monster, beat int) {
	switch beat {
	case 0:
		m.clang("boss1/out1.wav")
	case 1:
		m.cry("boss1/sight1.wav")
	}
}}

// chthonShocks is by the health that a shock leaves him.
var chthonShocks = [...]routine{
	{first: 96, beats: 10, then: func(m *Monster) { m.play(&chthonDeath) }},
	{frames: []int{90, 91, 92, 93, 94, 95, 90, 91, 92, 93}},
	{first: 80, beats: 10},
}

var chthonDeath = routine{
	first: 48, beats: 9,
	cue: func(m *Monster, beat int) {
		switch beat {
		case 0:
			m.cry("boss1/death.wav")
		case 8:
			fx.Play(m.Entity, quake.ChanBody, "boss1/out1.wav")
			fx.Burst(quake.TempLavaSplash, m.Origin)
		}
	},
	then: func(m *Monster) {
		combat.CountKill()
		m.FireTargets(m.Enemy)
		m.Remove()
	},
}

func (m *Monster) spawnChthon() {
	if m.load(&chthon) {
		quake.TotalMonsters++
		m.OnUse = m.rise
	}
}

func (m *Monster) rise(by *quake.Entity) {
	m.OnUse, m.Enemy, m.YawSpeed = nil, by, 20
	m.embody()
	if level.Skill() == level.Easy {
		m.Health = 1
	}
	fx.Burst(quake.TempLavaSplash, m.Origin)
	m.play(&chthonRise)
}

// glare faces a player, and now and then picks another.
func (m *Monster) glare() {
	if m.Enemy.Health <= 0 || quake.Random() < 0.02 {
		m.Enemy = level.Next(m.Enemy, "player")
	}
	m.face()
}

// throwLava throws from the hand that is so far to his right.
func (m *Monster) throwLava(right float32) {
	const speed = 300
	quake.MakeVectors(m.toEnemy().Angles())
	hand := m.Origin.Add(quake.Forward.Scale(100)).Add(quake.Right.Scale(right)).Add(quake.Vec3{Z: 200})
	mark := m.Enemy.Origin
	if level.Skill() >= level.Hard { // he leads a runner
		seconds := mark.Sub(hand).Length() / speed
		mark = mark.Add(quake.V(m.Enemy.Velocity.X, m.Enemy.Velocity.Y, 0).Scale(seconds))
	}
	ball := combat.Rocket(m.Entity, combat.LavaBallModel, hand, mark.Sub(hand).Normalize().Scale(speed), 6)
	ball.AVelocity = quake.V(200, 100, 300)
	m.clang("boss1/throw.wav")
	if m.Enemy.Health <= 0 {
		m.play(m.kind.stand)
	}
}

const arcSound = "misc/power.wav"

// An arc is an event_lightning. Its electrodes are the two doors whose target is "lightning".
type arc struct {
	*level.Thing
	electrodes [2]*quake.Entity
	arcUntil   float32
}

func (a *arc) spawn() {
	fx.LoadSound(arcSound)
	a.OnUse = a.strike
}

func (a *arc) strike(by *quake.Entity) {
	first := quake.As[mover.Door](quake.Find(quake.World, "target", "lightning"))
	second := quake.As[mover.Door](quake.Find(first.Entity, "target", "lightning"))
	stage := first.Stage
	aligned := second.Entity != quake.World && stage == second.Stage && (stage == mover.Home || stage == mover.Away)
	if !aligned || a.arcUntil >= quake.Time+1 {
		return
	}
	first.NextThink, second.NextThink = -1, -1 // they stay for as long as it lasts
	a.electrodes[0], a.electrodes[1], a.arcUntil = first.Entity, second.Entity, quake.Time+1
	fx.Play(a.Entity, quake.ChanVoice, arcSound)
	a.crackle()

	boss := quake.As[Monster](level.Next(quake.World, "monster_boss"))
	if boss.Entity == quake.World {
		return
	}
	boss.Enemy = by
	if stage == mover.Away && boss.Health > 0 {
		boss.Health--
		boss.cry("boss1/pain.wav")
		boss.play(&chthonShocks[min(int(boss.Health), len(chthonShocks)-1)])
	}
}

func (a *arc) crackle() {
	if quake.Time >= a.arcUntil {
		for _, e := range a.electrodes {
			quake.As[mover.Door](e).Close()
		}
		return
	}
	from, to := tip(a.electrodes[0]), tip(a.electrodes[1])
	to = to.Sub(to.Sub(from).Normalize().Scale(100)) // the last length of the bolt's model overshoots
	fx.Beam(quake.TempLightning3, quake.World, from, to)
	a.After(0.1, a.crackle)
}

func tip(electrode *quake.Entity) quake.Vec3 {
	at := electrode.Mins.Add(electrode.Maxs).Scale(0.5)
	at.Z = electrode.AbsMin.Z - 16
	return at
}
