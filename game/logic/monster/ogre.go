package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The ogre has a chainsaw and a grenade launcher.
var ogre = kind{
	model: "progs/ogre.mdl", mins: largeMins, maxs: largeMaxs, health: 200,
	epitaph: " was butchered by an ogre",

	sightSounds: []string{"ogre/ogwake.wav"}, idleSound: "ogre/ogidle.wav", deathSound: "ogre/ogdth.wav",
	cornerSound: "ogre/ogdrag.wav", otherSounds: []string{"ogre/ogidle2.wav", sawSound},

	stand: &routine{first: 0, beats: 9, gait: watch, then: again, cue: func(m *Monster, beat int) { grumble(m, beat-4) }},
	walk: &routine{first: 9, gait: patrol, then: again,
		strides: []float32{3, 2, 2, 2, 2, 5, 3, 2, 3, 1, 2, 3, 3, 3, 3, 4},
		cue: func(m *Monster, beat int) {
			grumble(m, beat-2)
			if beat == 5 {
				m.mutter(0.1, m.kind.cornerSound)
			}
		}},
	run: &routine{first: 25, gait: chase, strides: []float32{9, 12, 8, 22, 16, 4, 13, 24},
		cue: func(m *Monster, beat int) {
			if beat == 0 {
				m.mutter(0.2, "ogre/ogidle2.wav")
			}
		}},

	tactic: func(m *Monster) bool { return m.bully(1000) }, rest: 1, restSpread: 2,
	melee: func(m *Monster) {
		m.clang(sawSound)
		if quake.Random() > 0.5 {
			m.play(&ogreOverhead)
		} else {
			m.play(&ogreSweep)
		}
	},
	missile: func(m *Monster) { m.play(&ogreLob) },

	pains: []option{
		{below: 0.25, sound: ogrePainSound, numb: 1, routine: &routine{first: 67, beats: 5}},
		{below: 0.5, sound: ogrePainSound, numb: 1, routine: &routine{first: 72, beats: 3}},
		{below: 0.75, sound: ogrePainSound, numb: 1, routine: &routine{first: 75, beats: 6}},
		{below: 0.88, sound: ogrePainSound, numb: 2, routine: &routine{first: 81, beats: 16, gait: stagger, strides: ogreReel}},
		{sound: ogrePainSound, numb: 2, routine: &routine{first: 97, beats: 15, gait: stagger, strides: ogreReel}},
	},
	deaths: []option{
		{below: 0.5, routine: &routine{first: 112, beats: 14, gait: topple, then: freeze}},
		{routine: &routine{first: 126, beats: 10, gait: topple, then: freeze, strides: []float32{0, 5, 0, 1, 3, 7, 25}}},
	},
	limpAt: 2, loot: quake.ItemRockets, lootAmount: 2,
	head: "progs/h_ogre.mdl", gibBelow: -80, gibs: []string{fx.Gib3, fx.Gib3, fx.Gib3},
}

const sawSound, ogrePainSound = "ogre/ogsawatk.wav", "ogre/ogpain1.wav"

var ogreReel = []float32{0, -10, -9, -4}

var ogreSweep = routine{
	first: 33, gait: charge, strides: []float32{11, 1, 4, 13, 9, hold, hold, hold, hold, hold, hold, 3, 8, 9},
	cue: func(m *Monster, beat int) {
		if beat < 4 || beat > 10 {
			return
		}
		switch cut := m.saw(); {
		case cut && beat == 5:
			fx.Spray(m.Entity, 200)
		case cut && beat == 9:
			fx.Spray(m.Entity, -200)
		}
		m.Angles.Y += fx.Between(0, 25) // the saw pulls it round
	},
}

var ogreOverhead = routine{
	first: 47, gait: charge, strides: []float32{6, 0, 0, 1, 4, 4, 4, 10, 13, hold, 2, 0, 4, 12},
	cue: func(m *Monster, beat int) {
		if beat >= 5 && beat <= 10 && m.saw() && beat == 9 {
			fx.Spray(m.Entity, fx.Wobble()*100)
		}
		if beat == 10 {
			m.NextThink += fx.Between(0, 0.2) // the saw sticks
		}
	},
}

// saw presses in with the chainsaw, and reports whether it cut.
func (m *Monster) saw() bool {
	if !m.canReach() {
		return false
	}
	charge(m, 10)
	if !m.within(100) {
		return false
	}
	m.strike(combat.Roll(3, 4))
	return true
}

var ogreLob = routine{frames: []int{61, 62, 62, 63, 64, 65, 66}, gait: aim, cue: func(m *Monster, beat int) {
	if beat == 3 {
		m.flash()
		m.clang("weapons/grenade.wav")
		combat.Grenade(m.Entity, m.lobAtEnemy(m.Origin), 40).Noise = combat.BoomSound
	}
}}
