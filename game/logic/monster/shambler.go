package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The shambler has claws and lightning, and explosions do it half their damage.
var shambler = kind{
	model: "progs/shambler.mdl", mins: largeMins, maxs: largeMaxs, health: 600,
	epitaph: " was flattened by a shambler",

	sightSounds: []string{"shambler/ssight.wav"}, idleSound: "shambler/sidle.wav", deathSound: "shambler/sdeath.wav",
	otherSounds: []string{
		"shambler/sattck1.wav", "shambler/sboom.wav", "shambler/shurt2.wav",
		"shambler/melee1.wav", "shambler/melee2.wav", "shambler/smack.wav",
	},
	otherModels: []string{sparkModel},

	stand: &routine{first: 0, beats: 17, gait: watch, then: again},
	walk: &routine{first: 17, gait: patrol, then: again, strides: []float32{10, 9, 9, 5, 6, 12, 8, 3, 13, 9, 7, 7},
		cue: func(m *Monster, beat int) { m.growl(beat == 11) }},
	run: &routine{first: 29, gait: chase, strides: []float32{20, 24, 20, 20, 24, 20},
		cue: func(m *Monster, beat int) { m.growl(beat == 5) }},

	tactic: func(m *Monster) bool { return m.bully(600) }, rest: 2, restSpread: 2,
	melee: func(m *Monster) {
		switch roll := quake.Random(); {
		case roll > 0.6 || m.Health == m.kind.health:
			m.play(&shamblerSmash)
		case roll > 0.3:
			m.play(&shamblerRight)
		default:
			m.play(&shamblerLeft)
		}
	},
	missile: func(m *Monster) { m.play(&shamblerStorm) },

	hurt: func(m *Monster, damage float32) {
		m.cry("shambler/shurt2.wav")
		if felt(damage, 400) && !m.numb() {
			m.flinch()
		}
	},
	pains:  []option{{numb: 2, routine: &routine{first: 77, beats: 6}}},
	deaths: []option{{routine: &routine{first: 83, beats: 11, gait: topple, then: freeze}}},
	limpAt: 2,
	head:   "progs/h_shams.mdl", gibBelow: -60, gibs: mixedGibs,
}

func (m *Monster) spawnShambler() {
	m.ResistsBlast = true
	m.spawn(&shambler)
}

func (m *Monster) growl(due bool) {
	if due && quake.Random() > 0.8 {
		m.murmur(m.kind.idleSound)
	}
}

var shamblerSmash = routine{
	first: 35, gait: charge, strides: []float32{2, 6, 6, 5, 4, 1, 0, 0, 0, 0, 5, 4},
	cue: func(m *Monster, beat int) {
		if beat == 0 {
			m.cry("shambler/melee1.wav")
		}
		if beat == 9 && m.within(100) && m.canReach() {
			m.maul(40, fx.Wobble()*100)
			fx.Spray(m.Entity, fx.Wobble()*100)
		}
	},
}

var shamblerLeft = routine{
	first: 56, gait: charge, strides: []float32{5, 3, 7, 3, 7, 9, 5, 4, 8},
	cue: func(m *Monster, beat int) { m.swipe(beat, "shambler/melee2.wav", 250) },
}

var shamblerRight = routine{
	first: 47, gait: charge, strides: []float32{1, 8, 14, 7, 3, 6, 6, 3, 1},
	cue: func(m *Monster, beat int) {
		m.swipe(beat, "shambler/melee1.wav", -250)
		if beat == 8 {
			charge(m, 10)
		}
	},
}

func init() {
	shamblerLeft.then = func(m *Monster) { m.followUp(&shamblerRight) }
	shamblerRight.then = func(m *Monster) { m.followUp(&shamblerLeft) }
}

// followUp goes on with the other arm, half of the time.
func (m *Monster) followUp(otherArm *routine) {
	if quake.Random() < 0.5 {
		m.play(otherArm)
	} else {
		m.play(m.kind.run)
	}
}

func (m *Monster) swipe(beat int, roar string, spray float32) {
	switch beat {
	case 0:
		m.cry(roar)
	case 6:
		charge(m, 10)
		if m.within(100) {
			m.maul(20, spray)
		}
	}
}

func (m *Monster) maul(dieSize, spray float32) {
	m.strike(combat.Roll(3, dieSize))
	m.cry("shambler/smack.wav")
	fx.Spray(m.Entity, spray)
}

const sparkModel = "progs/s_light.mdl"

// A stormCaller is a shambler with the spark that gathers between its hands.
type stormCaller struct {
	*Monster
	spark *quake.Entity
}

var shamblerStorm = routine{
	frames: []int{65, 66, 67, 68, 69, 70, 73, 74, 75, 76},
	cue:    func(m *Monster, beat int) { quake.As[stormCaller](m.Entity).call(beat) },
}

func (s *stormCaller) call(beat int) {
	if beat <= 2 {
		s.face()
	}
	switch beat {
	case 0:
		s.clang("shambler/sattck1.wav")
	case 2:
		s.face()
		s.flash()
		s.NextThink += 0.2 // time to take cover
		s.spark = quake.Spawn()
		s.spark.Origin, s.spark.Angles = s.Origin, s.Angles
		s.spark.SetModel(sparkModel)
		fx.Expire(s.spark, 0.7) // in case it is interrupted
	case 3, 4:
		s.flash()
		s.spark.Frame++
	case 5:
		s.spark.Remove()
		s.clang("shambler/sboom.wav")
		s.bolt()
	case 6, 7:
		s.bolt()
	case 8:
		if level.Skill() == level.Nightmare {
			s.bolt()
		}
	}
}

func (s *stormCaller) bolt() {
	s.flash()
	s.face()
	hands := s.Origin.Add(quake.Vec3{Z: 40})
	way := s.Enemy.Origin.Add(quake.Vec3{Z: 16}).Sub(hands).Normalize()
	quake.TraceLine(hands, s.Origin.Add(way.Scale(600)), quake.ClipNoMonsters, s.Entity)
	end := quake.Trace.EndPos
	fx.Beam(quake.TempLightning1, s.Entity, hands, end)
	combat.Shock(s.Entity, hands, end, 10)
}
