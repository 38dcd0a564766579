package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The hell knight has three strokes of the sword, a charge, and a fan of fire.
var hellKnight = kind{
	model: "progs/hknight.mdl", mins: smallMins, maxs: smallMaxs, health: 250,
	epitaph: " lost a duel with a hell knight",

	sightSounds: []string{"hknight/sight1.wav"}, idleSound: "hknight/idle.wav", deathSound: "hknight/death1.wav",
	otherSounds: []string{"hknight/attack1.wav", "hknight/slash1.wav", "hknight/pain1.wav", "hknight/hit.wav"},
	otherModels: []string{"progs/k_spike.mdl"},

	stand: &routine{first: 0, beats: 9, gait: watch, then: again},
	walk: &routine{first: 9, gait: patrol, cue: grumble, then: again,
		strides: []float32{2, 5, 5, 4, 4, 2, 2, 3, 3, 4, 3, 4, 6, 2, 2, 4, 3, 3, 3, 2}},
	run: &routine{first: 29, gait: chase, cue: considerCharging, strides: []float32{20, 25, 18, 16, 14, 25, 21, 13}},

	tactic: gamble, odds: [far]float32{near: 0.2, middling: 0.05}, restSpread: 2,
	melee: func(m *Monster) {
		stroke := &hellKnightStrokes[hellKnightBlows]
		hellKnightBlows = (hellKnightBlows + 1) % len(hellKnightStrokes)
		m.clang("hknight/slash1.wav")
		m.play(stroke)
	},
	missile: func(m *Monster) { m.play(&hellKnightFan) },

	hurt: hellKnightHurt,
	deaths: []option{
		{below: 0.5, routine: &routine{first: 54, beats: 9, gait: topple, then: freeze}},
		{routine: &routine{first: 42, beats: 12, gait: topple, then: freeze, strides: []float32{10, 8, 7, 7: 10, 11}}},
	},
	limpAt: 2,
	head:   "progs/h_hellkn.mdl", gibBelow: -40, gibs: mixedGibs,
}

// The hell knights of a level take the strokes in turn, so that two seldom swing alike.
var hellKnightBlows int

var hellKnightStrokes = [...]routine{
	{first: 112, gait: charge, strides: []float32{9, 6, 13, 4, 7, 15, 8, 2, hold, 3}, cue: longStroke},
	{first: 122, gait: charge, strides: []float32{1, 13, 9, 11, 10, 7, 12, 2, 3, 0, 0}, cue: longStroke},
	{first: 133, gait: charge, cue: threeStrokes,
		strides: []float32{2, 0, 0, hold, hold, hold, 1, 4, 5, 3, 2, 2, 0, 0, 0, 1, 1, 3, 4, 6, 7, 3}},
}

func longStroke(m *Monster, beat int) {
	if beat >= 4 && beat <= 8 {
		m.slash()
	}
}

func threeStrokes(m *Monster, beat int) {
	switch beat {
	case 3, 4, 5, 9, 10, 11, 16, 17, 18:
		m.slash()
	}
}

var hellKnightCharge = routine{
	first: 63, gait: charge, strides: []float32{20, 25, 18, 16, 14, 20, 21, 13, 20, 20, 18, 16, 14, 25, 21, 13},
	cue: func(m *Monster, beat int) {
		if beat >= 5 && beat <= 10 {
			m.slash()
		}
	},
}

// considerCharging rushes an enemy on the same floor.
func considerCharging(m *Monster, beat int) {
	grumble(m, beat)
	way := m.toEnemy()
	if beat == 0 && m.sees && m.mayFire() && quake.Abs(way.Z) <= 20 && way.Length() >= 80 {
		m.holdFire(2)
		m.play(&hellKnightCharge)
	}
}

var ember = combat.Dart{Model: "progs/k_spike.mdl", Speed: 300, Damage: 9, Splat: quake.TempKnightSpike}

// hellKnightFan throws six embers, six degrees apart.
var hellKnightFan = routine{first: 155, beats: 11, cue: func(m *Monster, beat int) {
	const firstEmber, straightEmber = 5, 7
	if beat < firstEmber {
		m.face()
		return
	}
	angles := m.toEnemy().Angles()
	angles.Y += float32(6 * (beat - straightEmber))
	quake.MakeVectors(angles)
	from := m.Origin.Add(m.Mins).Add(m.Size.Scale(0.5)).Add(quake.Forward.Scale(20))
	way := quake.Forward.Normalize()
	way.Z = (quake.Random()-0.5)*0.1 - way.Z // a model's pitch is the opposite of a view's
	ember.Shoot(m.Entity, from, way)
	m.clang("hknight/attack1.wav")
}}

var hellKnightPain = routine{first: 37, beats: 5}

func hellKnightHurt(m *Monster, damage float32) {
	if m.numb() {
		return
	}
	m.cry("hknight/pain1.wav")
	if surprised := quake.Time-m.NumbUntil > 5; surprised || felt(damage, 30) {
		m.NumbUntil = quake.Time + 1
		m.play(&hellKnightPain)
	}
}
