package monster

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The fiend has two claws, and a leap that crosses a room.
var fiend = kind{
	model: "progs/demon.mdl", mins: largeMins, maxs: largeMaxs, health: 300,
	epitaph: " was torn open by a fiend",

	sightSounds: []string{"demon/sight2.wav"}, idleSound: "demon/idle1.wav", deathSound: "demon/ddeath.wav",
	otherSounds: []string{"demon/dhit2.wav", "demon/djump.wav", "demon/dpain1.wav"},

	stand: &routine{first: 0, beats: 13, gait: watch, then: again},
	walk:  &routine{first: 13, gait: patrol, cue: grumble, then: again, strides: []float32{8, 6, 6, 7, 4, 6, 10, 10}},
	run:   &routine{first: 21, gait: chase, cue: grumble, strides: []float32{20, 15, 36, 20, 15, 36}},

	tactic:  fiendTactic,
	melee:   func(m *Monster) { m.play(&fiendClaws) },
	missile: func(m *Monster) { m.play(&fiendLeap) },

	hurt:   fiendHurt,
	deaths: []option{{routine: &routine{first: 45, beats: 9, gait: topple, then: freeze}}},
	limpAt: 5,
	head:   "progs/h_demon.mdl", gibBelow: -80, gibs: []string{fx.Gib1, fx.Gib1, fx.Gib1},
}

var (
	fiendPain    = routine{first: 39, beats: 6}
	fiendLanding = routine{first: 37, beats: 2}
	fiendLeap    = routine{first: 27, beats: 10, then: again}

	fiendClaws = routine{
		first: 54, gait: charge, strides: []float32{4, 0, 0, 1, 2, 1, 6, 8, 4, 2, hold, 5, 8, 4, 4},
		cue: func(m *Monster, beat int) {
			switch beat {
			case 4:
				m.rake(200)
			case 10:
				m.rake(-200)
			}
		},
	}
)

func init() {
	fiendLeap.cue = func(m *Monster, beat int) {
		if beat <= 3 {
			m.face()
		}
		switch beat {
		case 3:
			m.leap(600, 250, func() {
				m.ram(400, 40)
				m.endLeap(&fiendLanding, &fiendLeap)
			})
		case 9:
			m.NextThink = quake.Time + 3 // if it has not landed by then it is stuck, and leaps again
		}
	}
}

func fiendTactic(m *Monster) bool {
	switch d := m.leapDistance(); {
	case m.distance == atHand:
		m.intent = toStrike
	case d >= 100 && (d <= 200 || quake.Random() >= 0.9):
		m.intent = toShoot
		m.cry("demon/djump.wav")
	default:
		return false
	}
	return true
}

func (m *Monster) rake(spray float32) {
	m.face()
	quake.WalkMove(m.IdealYaw, 12)
	if m.within(100) && m.canReach() {
		m.clang("demon/dhit2.wav")
		m.strike(fx.Between(10, 15))
		fx.Spray(m.Entity, spray)
	}
}

func fiendHurt(m *Monster, damage float32) {
	if leaping := m.Touch != nil; leaping || m.numb() {
		return
	}
	m.NumbUntil = quake.Time + 1
	m.cry("demon/dpain1.wav")
	if felt(damage, 200) {
		m.play(&fiendPain)
	}
}
