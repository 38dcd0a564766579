package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The blob bounces about the room, feels no pain, and explodes when it dies.
var blob = kind{
	model: "progs/tarbaby.mdl", mins: smallMins, maxs: smallMaxs, health: 80,
	epitaph: " was smothered by a blob",

	sightSounds: []string{"blob/sight1.wav"},
	otherSounds: []string{"blob/death1.wav", "blob/hit1.wav", "blob/land1.wav"},

	// It gathers itself for ten beats before it creeps.
	stand: &routine{first: 0, beats: 1, gait: watch, then: again},
	walk: &routine{first: 0, beats: 25, pace: 2, then: again, gait: func(m *Monster, stride float32) {
		if m.beat >= 10 {
			patrol(m, stride)
		} else if !m.lookAbout() {
			quake.ChangeYaw()
		}
	}},
	run: &routine{first: 25, beats: 25, pace: 2, gait: func(m *Monster, stride float32) {
		if m.beat >= 10 {
			chase(m, stride)
		} else {
			m.face()
		}
	}},

	tactic: gamble, odds: [far]float32{near: 0.2, middling: 0.05}, restSpread: 2,
	melee: crouch, missile: crouch,

	deaths: []option{{routine: &routine{first: 60, beats: 1, then: detonate}}},
}

func crouch(m *Monster) { m.play(&blobCrouch) }

var (
	blobCrouch = routine{first: 50, beats: 4, gait: aim}
	// If it is still in the air after all this, it springs again from there.
	blobFlight = routine{frames: []int{54, 55, 56, 57, 58, 59, 56, 57, 58, 59, 56, 57, 58, 59, 56, 57, 58}, then: again}
)

func init() {
	blobCrouch.then = func(m *Monster) { m.play(&blobFlight) }
	blobFlight.cue = func(m *Monster, beat int) {
		if beat == 0 {
			m.MoveType = quake.MoveBounce
			m.leap(600, fx.Between(200, 350), m.splat)
		}
	}
}

func (m *Monster) splat() {
	if hit := quake.Other; hit.TakeDamage == quake.DamageNo || hit.ClassName == m.ClassName {
		m.clang("blob/land1.wav")
	} else if m.ram(400, 10) {
		m.clang("blob/hit1.wav")
	}
	m.endLeap(&blobCrouch, m.kind.run)
}

func detonate(m *Monster) {
	combat.Blast(m.Entity, m.Entity, quake.World, 120)
	m.cry("blob/death1.wav")
	m.Origin = m.Origin.Sub(m.Velocity.Normalize().Scale(8))
	fx.Burst(quake.TempTarExplosion, m.Origin)
	fx.BecomeFireball(m.Entity)
}
