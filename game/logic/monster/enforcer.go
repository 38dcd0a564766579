package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The enforcer is a soldier in armour, with a laser that fires twice.
var enforcer = kind{
	model: "progs/enforcer.mdl", mins: smallMins, maxs: smallMaxs, health: 80,
	epitaph: " was burned through by an enforcer",

	sightSounds: []string{"enforcer/sight3.wav", "enforcer/sight1.wav", "enforcer/sight2.wav", "enforcer/sight4.wav"},
	idleSound:   "enforcer/idle1.wav", deathSound: "enforcer/death1.wav",

	stand: &routine{first: 0, beats: 7, gait: watch, then: again},
	walk: &routine{first: 7, gait: patrol, cue: grumble, then: again,
		strides: []float32{2, 4, 4, 3, 1, 2, 2, 1, 2, 4, 4, 1, 2, 3, 4, 2}},
	run: &routine{first: 23, gait: chase, cue: grumble, strides: []float32{18, 14, 7, 12, 14, 14, 7, 11}},

	tactic: gamble, odds: [far]float32{0.9, 0.4, 0.1}, restSpread: 2,
	missile: func(m *Monster) { m.play(&enforcerVolley) },

	pains: []option{
		{below: 0.2, sound: "enforcer/pain1.wav", numb: 1, routine: &routine{first: 66, beats: 4}},
		{below: 0.4, sound: "enforcer/pain1.wav", numb: 1, routine: &routine{first: 70, beats: 5}},
		{below: 0.5, sound: "enforcer/pain1.wav", numb: 1, routine: &enforcerWince},
		{below: 0.7, sound: "enforcer/pain2.wav", numb: 1, routine: &enforcerWince},
		{sound: "enforcer/pain2.wav", numb: 2,
			routine: &routine{first: 83, beats: 19, gait: stagger, strides: []float32{3: 2, 1, 10: 1, 1, 1, 15: -1, -1}}},
	},
	deaths: []option{
		{below: 0.5, routine: &routine{first: 55, beats: 11, gait: topple, then: freeze}},
		{routine: &routine{first: 41, beats: 14, gait: topple, then: freeze, strides: []float32{3: 14, 2, 8: 3, 5, 5, 5}}},
	},
	limpAt: 2, loot: quake.ItemCells, lootAmount: 5,
	head: "progs/h_mega.mdl", gibBelow: -35, gibs: mixedGibs,
}

var enforcerWince = routine{first: 75, beats: 8}

var enforcerVolley = routine{
	frames: []int{31, 32, 33, 34, 35, 36, 37, 38, 35, 36, 37, 38, 39, 40},
	cue: func(m *Monster, beat int) {
		switch beat {
		case 5, 9:
			m.flash()
			m.clang(combat.LaserSound)
			combat.Laser(m.Entity, m.offset(30, 8.5, 16), m.toEnemy().Normalize().Scale(600))
		case 13:
			m.face()
			m.encore()
		default:
			m.face()
		}
	},
}

func (m *Monster) spawnEnforcer() {
	if quake.Deathmatch == 0 {
		combat.PrecacheLaser()
	}
	m.spawn(&enforcer)
}
