package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The scrag flies, circles its enemy, and spits two gobs of acid.
var scrag = kind{
	model: "progs/wizard.mdl", mins: smallMins, maxs: smallMaxs, health: 80, moves: quake.FlagFly,
	epitaph: " was eaten away by a scrag",

	sightSounds: []string{"wizard/wsight.wav"}, deathSound: "wizard/wdeath.wav",
	otherSounds: []string{spitSound, "wizard/hit.wav", "wizard/widle1.wav", "wizard/widle2.wav", "wizard/wpain.wav"},
	otherModels: []string{"progs/w_spike.mdl"},

	stand: &routine{first: 0, beats: 8, gait: watch, then: again},
	walk:  &routine{first: 0, beats: 8, gait: patrol, pace: 8, cue: hiss, then: again},
	run:   &scragSwoop,

	tactic: scragTactic, odds: [far]float32{0.9, 0.6, 0.2},
	missile: func(m *Monster) { m.play(&scragSpit) },

	hurt: func(m *Monster, damage float32) {
		m.cry("wizard/wpain.wav")
		if felt(damage, 70) {
			m.flinch()
		}
	},
	pains:  []option{{routine: &routine{first: 42, beats: 4}}},
	deaths: []option{{routine: &routine{first: 46, beats: 8, gait: topple, cue: tumble, then: freeze}}},
	limpAt: 2,
	head:   "progs/h_wizard.mdl", gibBelow: -40, gibs: []string{fx.Gib2, fx.Gib2, fx.Gib2},
}

const spitSound = "wizard/wattack.wav"

var (
	scragSwoop  = routine{first: 15, beats: 14, gait: chase, pace: 16, cue: hiss}
	scragCircle = routine{first: 0, beats: 8, gait: chase, pace: 8, cue: hiss, then: again}
)

func scragTactic(m *Monster) bool {
	if !m.mayFire() {
		return false
	}
	clear := m.distance != far && m.hasClearShot()
	switch {
	case clear && m.oddsFavour():
		m.intent = toShoot
		return true
	case clear && m.distance < middling:
		m.changeFlight(toCircle, &scragCircle)
	default:
		m.changeFlight(toAdvance, &scragSwoop)
	}
	return false
}

func (m *Monster) changeFlight(to intent, r *routine) {
	if m.intent != to {
		m.intent = to
		m.play(r)
	}
}

var scragSpit = routine{frames: []int{29, 30, 31, 32, 33, 34, 33, 32, 31, 30}, gait: aim, cue: func(m *Monster, beat int) {
	switch beat {
	case 0:
		m.clang(spitSound)
		m.brewGob(1, 0.8)
		m.brewGob(-1, 0.3)
	case 9:
		m.holdFire(2)
		if m.sees && m.distance < middling {
			m.intent = toCircle
			m.queue(&scragCircle)
		} else {
			m.intent = toAdvance
		}
	}
}}

var gob = combat.Dart{Model: "progs/w_spike.mdl", Speed: 600, Damage: 9, Splat: quake.TempWizSpike}

// brewGob readies a shot at one side of the head. It is aimed at the enemy's
// other side, and leaves after some seconds even if the scrag has flinched.
func (m *Monster) brewGob(side, seconds float32) {
	quake.MakeVectors(m.Angles)
	brew := quake.As[level.Thing](quake.Spawn())
	brew.Owner, brew.Enemy, brew.MoveDir = m.Entity, m.Enemy, quake.Right.Scale(side)
	brew.Origin = m.Origin.Add(quake.Vec3{Z: 30}).Add(quake.Forward.Scale(14)).Add(brew.MoveDir.Scale(14))
	brew.After(seconds, func() {
		if spitter := brew.Owner; spitter.Health > 0 {
			spitter.Effects |= quake.EffectMuzzleFlash
			fx.Play(brew.Entity, quake.ChanWeapon, spitSound)
			mark := brew.Enemy.Origin.Sub(brew.MoveDir.Scale(13))
			gob.Shoot(spitter, brew.Origin, mark.Sub(brew.Origin).Normalize())
		}
		brew.Remove()
	})
}

func hiss(m *Monster, beat int) {
	if beat != 0 || !m.Ready(2) {
		return
	}
	switch roll := quake.Random(); {
	case roll > 0.9:
		m.murmur("wizard/widle1.wav")
	case roll < 0.3:
		m.murmur("wizard/widle2.wav")
	}
}

func tumble(m *Monster, beat int) {
	if beat == 0 {
		m.Velocity = quake.V(fx.Between(-200, 200), fx.Between(-200, 200), fx.Between(100, 200))
		m.Flags &^= quake.FlagOnGround
	}
}
