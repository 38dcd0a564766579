package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The soldier has a shotgun, and aims where its enemy was a moment ago.
var soldier = kind{
	model: "progs/soldier.mdl", mins: smallMins, maxs: smallMaxs, health: 30,
	epitaph: " was gunned down by a soldier", feuds: true,

	sightSounds: []string{"soldier/sight1.wav"}, idleSound: "soldier/idle.wav", deathSound: "soldier/death1.wav",
	otherSounds: []string{"soldier/sattck1.wav"},

	stand: &routine{first: 0, beats: 8, gait: watch, then: again},
	walk: &routine{first: 90, gait: patrol, cue: grumble, then: again,
		strides: []float32{1, 1, 1, 1, 2, 3, 4, 4, 2, 2, 2, 1, 0, 1, 1, 1, 3, 3, 3, 3, 2, 1, 1, 1}},
	run: &routine{first: 73, gait: chase, cue: grumble, strides: []float32{11, 15, 10, 10, 8, 15, 10, 8}},

	tactic: gamble, odds: [far]float32{0.9, 0.4, 0.05}, rest: 1, restSpread: 1,
	missile: func(m *Monster) { m.play(&soldierShot) },

	pains: []option{
		{below: 0.2, sound: "soldier/pain1.wav", numb: 0.6,
			routine: &routine{first: 40, gait: stagger, strides: []float32{5: -1}}},
		{below: 0.6, sound: "soldier/pain2.wav", numb: 1.1,
			routine: &routine{first: 46, beats: 14, gait: stagger, strides: []float32{1: 13, 9, 11: -2}}},
		{sound: "soldier/pain2.wav", numb: 1.1,
			routine: &routine{first: 60, gait: stagger, strides: []float32{0, -1, 0, 0, 1, 1, 0, -1, 4, 3, 6, 8, 0}}},
	},
	deaths: []option{
		{below: 0.5, routine: &routine{first: 8, beats: 10, gait: topple, then: freeze}},
		{routine: &routine{first: 18, beats: 11, gait: topple, then: freeze, strides: []float32{0, -5, -4, -13, -3, -4}}},
	},
	limpAt: 2, loot: quake.ItemShells, lootAmount: 5,
	head: "progs/h_guard.mdl", gibBelow: -35, gibs: mixedGibs,
}

var soldierShot = routine{first: 81, beats: 9, gait: aim, cue: func(m *Monster, beat int) {
	switch beat {
	case 4:
		m.face()
		m.flash()
		m.clang("soldier/sattck1.wav")
		behind := m.Enemy.Origin.Sub(m.Enemy.Velocity.Scale(0.2))
		combat.Pellets(m.Entity, 4, behind.Sub(m.Origin).Normalize(), 0.1, 0.1)
	case 6:
		m.encore()
	}
}}
