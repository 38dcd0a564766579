package monster

import "github.com/temblor-engine/temblor/sdk/quake"

// The knight has only a sword, which it swings on the spot or at a run.
var knight = kind{
	model: "progs/knight.mdl", mins: smallMins, maxs: smallMaxs, health: 75,
	epitaph: " was cut down by a knight",

	sightSounds: []string{"knight/ksight.wav"}, idleSound: "knight/idle.wav", deathSound: "knight/kdeath.wav",
	otherSounds: []string{"knight/sword1.wav", "knight/sword2.wav"},

	stand: &routine{first: 0, beats: 9, gait: watch, then: again},
	walk: &routine{first: 53, gait: patrol, cue: grumble, then: again,
		strides: []float32{3, 2, 3, 4, 3, 3, 3, 4, 3, 3, 2, 3, 4, 3}},
	run: &routine{first: 9, gait: chase, cue: grumble, strides: []float32{16, 20, 13, 7, 16, 20, 14, 6}},

	tactic: gamble,
	melee: func(m *Monster) {
		if m.eyeDistance(m.Enemy) < 80 {
			m.play(&knightCut)
		} else {
			m.play(&knightPass)
		}
	},

	pains: []option{
		{below: 0.85, sound: "knight/khurt.wav", numb: 1, routine: &routine{first: 28, beats: 3}},
		{sound: "knight/khurt.wav", numb: 1,
			routine: &routine{first: 31, beats: 11, gait: stagger, strides: []float32{0, 3, 0, 0, 2, 4, 2, 5, 5}}},
	},
	deaths: []option{
		{below: 0.5, routine: &routine{first: 76, beats: 10, gait: topple, then: freeze}},
		{routine: &routine{first: 86, beats: 11, gait: topple, then: freeze}},
	},
	limpAt: 2,
	head:   "progs/h_knight.mdl", gibBelow: -40, gibs: mixedGibs,
}

var knightCut = routine{
	first: 43, gait: charge, strides: []float32{0, 7, 4, 0, 3, 4, 1, 3, 1, 5},
	cue: func(m *Monster, beat int) {
		switch beat {
		case 0:
			m.clang("knight/sword1.wav")
		case 5, 6, 7:
			m.slash()
		}
	},
}

// knightPass runs by the enemy with the sword held out.
var knightPass = routine{first: 17, beats: 11, cue: func(m *Monster, beat int) {
	switch beat {
	case 0:
		if quake.Random() > 0.5 {
			m.clang("knight/sword2.wav")
		} else {
			m.clang("knight/sword1.wav")
		}
		charge(m, 20)
	case 10:
		charge(m, 10)
	default:
		m.face()
		quake.MakeVectors(m.Angles)
		beside := m.Enemy.Origin.Sub(quake.Right.Scale(30))
		quake.WalkMove(beside.Sub(m.Origin).Yaw(), 20)
		if beat >= 4 && beat <= 8 && m.canReach() {
			m.slash()
		}
	}
}}
