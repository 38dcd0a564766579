package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The fish nibbles, and never leaves the water.
var fish = kind{
	model: "progs/fish.mdl", mins: smallMins, maxs: quake.Vec3{X: 16, Y: 16, Z: 24}, health: 25, moves: quake.FlagSwim,
	epitaph: " was nibbled to death",

	idleSound: "fish/idle.wav", deathSound: "fish/death.wav", otherSounds: []string{"fish/bite.wav"},

	stand: &routine{first: 39, beats: 18, gait: watch, then: again},
	walk:  &routine{first: 39, beats: 18, gait: patrol, pace: 8, then: again},
	run: &routine{frames: []int{39, 41, 43, 45, 47, 49, 51, 53, 55}, gait: chase, pace: 12,
		cue: func(m *Monster, beat int) {
			if beat == 0 && quake.Random() < 0.5 {
				m.cry(m.kind.idleSound)
			}
		}},

	tactic: gamble,
	melee:  func(m *Monster) { m.play(&fishBites) },

	hurt:   func(m *Monster, _ float32) { m.flinch() },
	pains:  []option{{routine: &routine{first: 57, beats: 9, gait: stagger, strides: []float32{0}, pace: -6}}},
	deaths: []option{{routine: &routine{first: 18, beats: 21, gait: topple, then: freeze}}},
	limpAt: 20,
}

var fishBites = routine{first: 0, beats: 18, cue: func(m *Monster, beat int) {
	if beat%6 != 2 {
		charge(m, 10)
	} else if m.within(60) {
		m.cry("fish/bite.wav")
		m.strike(combat.Roll(2, 3))
	}
}}
