package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The dog bites, and jumps the last few steps. Every wound stops it.
var dog = kind{
	model: "progs/dog.mdl", mins: largeMins, maxs: quake.Vec3{X: 32, Y: 32, Z: 40}, health: 25,
	epitaph: " was brought down by a dog",

	sightSounds: []string{"dog/dsight.wav"}, idleSound: "dog/idle.wav", deathSound: "dog/ddeath.wav",
	otherSounds: []string{"dog/dattack1.wav"},

	stand: &routine{first: 69, beats: 9, gait: watch, then: again},
	walk:  &routine{first: 78, beats: 8, gait: patrol, pace: 8, cue: grumble, then: again},
	run: &routine{first: 48, gait: chase, cue: grumble,
		strides: []float32{16, 32, 32, 20, 64, 32, 16, 32, 32, 20, 64, 32}},

	tactic:  dogTactic,
	melee:   func(m *Monster) { m.play(&dogBite) },
	missile: func(m *Monster) { m.play(&dogLeap) },

	hurt: func(m *Monster, _ float32) { m.flinch() },
	pains: []option{
		{below: 0.5, sound: "dog/dpain1.wav",
			routine: &routine{first: 32, beats: 16, gait: stagger, strides: []float32{2: -4, -12, -12, -2, 0, -4, 0, -10}}},
		{sound: "dog/dpain1.wav", routine: &routine{first: 26, beats: 6}},
	},
	deaths: []option{
		{below: 0.5, routine: &routine{first: 17, beats: 9, gait: topple, then: freeze}},
		{routine: &routine{first: 8, beats: 9, gait: topple, then: freeze}},
	},
	head: "progs/h_dog.mdl", gibBelow: -35, gibs: []string{fx.Gib3, fx.Gib3, fx.Gib3}, headLast: true,
}

func dogTactic(m *Monster) bool {
	switch d := m.leapDistance(); {
	case m.distance == atHand:
		m.intent = toStrike
	case d >= 80 && d <= 150:
		m.intent = toShoot
	default:
		return false
	}
	return true
}

var dogBite = routine{first: 0, beats: 8, gait: charge, pace: 10, cue: func(m *Monster, beat int) {
	if beat == 3 {
		m.cry("dog/dattack1.wav")
		if m.canReach() && m.within(100) {
			m.strike(combat.Roll(3, 8))
		}
	}
}}

var dogLeap = routine{first: 60, beats: 9, then: freeze}

// A leap can lead to another, and Go allows such a circle only in init.
func init() {
	dogLeap.cue = func(m *Monster, beat int) {
		if beat <= 1 {
			m.face()
		}
		if beat == 1 {
			m.leap(300, 200, func() {
				m.ram(300, 10)
				m.endLeap(m.kind.run, &dogLeap)
			})
		}
	}
}
