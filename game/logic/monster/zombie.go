package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The zombie throws its own flesh. It heals every wound, so only a single blow of 60 ends it.
var zombie = kind{
	model: "progs/zombie.mdl", mins: smallMins, maxs: smallMaxs, health: 60,
	epitaph: " was pelted to death by a zombie",

	sightSounds: []string{"zombie/z_idle.wav"}, idleSound: "zombie/z_idle.wav",
	otherSounds: []string{
		"zombie/z_idle1.wav", "zombie/idle_w2.wav", "zombie/z_shot1.wav",
		"zombie/z_hit.wav", "zombie/z_miss.wav", thudSound,
	},

	stand: &routine{first: 0, beats: 15, gait: watch, then: again},
	walk: &routine{first: 15, beats: 19, gait: patrol, then: again, strides: []float32{0, 2, 3, 2, 1, 10: 2, 2, 1},
		cue: func(m *Monster, beat int) { grumble(m, beat-18) }},
	run: &routine{first: 34, gait: chase, cue: shamble,
		strides: []float32{1, 1, 0, 1, 2, 3, 4, 4, 2, 0, 0, 0, 2, 4, 6, 7, 3, 8}},

	tactic: gamble, odds: [far]float32{0.9, 0.4, 0.1}, restSpread: 2,
	missile: func(m *Monster) { m.play(pick(zombieThrows).routine) },

	hurt: func(m *Monster, damage float32) { quake.As[zombieBody](m.Entity).mend(damage) },
	pains: []option{
		{below: 0.25, sound: "zombie/z_pain.wav",
			routine: &routine{first: 91, beats: 12, gait: stagger, strides: []float32{0, 3, 1, -1, -3, -1}}},
		{below: 0.5, sound: "zombie/z_pain1.wav",
			routine: &routine{first: 103, beats: 28, gait: stagger, strides: []float32{0, -2, -8, -6, -2, 24: 1},
				cue: func(m *Monster, beat int) { m.thud(beat == 8) }}},
		{below: 0.75, sound: "zombie/z_pain1.wav",
			routine: &routine{first: 131, beats: 18, gait: stagger, strides: []float32{2: -3, -1, 10: 1, 1}}},
		{sound: "zombie/z_pain.wav", routine: &routine{first: 149, beats: 13, gait: stagger, strides: []float32{8: -1}}},
	},
	head: "progs/h_zombie.mdl", gibBelow: 1, gibs: mixedGibs, gibSound: "zombie/z_gib.wav",
}

const thudSound = "zombie/z_fall.wav"

// A zombieBody is a zombie with how it is taking its wounds.
type zombieBody struct {
	*Monster
	reeling, floored bool
}

func (z *zombieBody) spawnZombie() {
	const crucified = 1 // a spawn flag: it is only scenery
	if z.SpawnFlags&crucified == 0 {
		z.spawn(&zombie)
	} else if z.load(&zombie) {
		z.embody()
		z.MoveType = quake.MoveNone
		z.play(&zombieWrithe)
	}
}

var zombieWrithe = routine{first: 192, beats: 6, then: again, cue: func(m *Monster, beat int) {
	if beat > 0 {
		m.NextThink = quake.Time + 0.1 + fx.Between(0, 0.1)
	} else if quake.Random() < 0.1 {
		m.Sound(quake.ChanVoice, "zombie/idle_w2.wav", 1, quake.AttnStatic)
	}
}}

func shamble(m *Monster, beat int) {
	switch beat {
	case 0:
		z := quake.As[zombieBody](m.Entity)
		z.reeling, z.floored = false, false
	case 17:
		m.mutter(0.2, m.kind.idleSound)
		if quake.Random() > 0.8 {
			m.murmur("zombie/z_idle1.wav")
		}
	}
}

var zombieThrows = []option{
	{below: 0.3, routine: &routine{first: 52, beats: 13, gait: aim,
		cue: func(m *Monster, beat int) { m.throwFlesh(beat == 12, -10, -22, 6) }}},
	{below: 0.6, routine: &routine{frames: []int{65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 77}, gait: aim,
		cue: func(m *Monster, beat int) { m.throwFlesh(beat == 13, -10, -24, 5) }}},
	{routine: &routine{first: 79, beats: 12, gait: aim,
		cue: func(m *Monster, beat int) { m.throwFlesh(beat == 11, -12, -19, 5) }}},
}

// throwFlesh throws, if it is due, from where the hand then is.
func (m *Monster) throwFlesh(due bool, ahead, right, up float32) {
	if !due {
		return
	}
	m.clang("zombie/z_shot1.wav")
	hand := m.offset(ahead, right, up)
	flesh := combat.Launch(m.Entity, fx.Flesh, quake.MoveBounce, hand, m.lobAtEnemy(hand), 2.5)
	flesh.AVelocity = quake.V(3000, 1000, 2000)
	flesh.Touch = func() {
		switch hit := quake.Other; {
		case hit == flesh.Owner:
		case hit.TakeDamage != quake.DamageNo:
			combat.Hurt(hit, flesh.Entity, flesh.Owner, 10)
			fx.Play(flesh.Entity, quake.ChanWeapon, "zombie/z_hit.wav")
			flesh.Remove()
		default:
			fx.Play(flesh.Entity, quake.ChanWeapon, "zombie/z_miss.wav")
			flesh.Velocity, flesh.AVelocity = quake.Vec3{}, quake.Vec3{}
			flesh.Touch = func() { flesh.Remove() }
		}
	}
}

// mend undoes a wound. A heavy one knocks the zombie down, and so does a quick run of light ones.
func (z *zombieBody) mend(damage float32) {
	z.Health = z.kind.health
	switch {
	case damage < 9 || z.floored:
	case damage >= 25 || z.numb() && !z.reeling:
		z.floored = true
		z.cry("zombie/z_pain.wav")
		z.play(&zombieFall)
	case z.reeling:
		z.NumbUntil = quake.Time + 3
	default:
		z.reeling = true
		z.flinch()
	}
}

var zombieFall = routine{
	first: 162, beats: 30, gait: stagger, strides: []float32{0, -8, -5, -3, -1, -2, -1, -1, -2, 24: 5, 3, 1, -1},
	cue: func(m *Monster, beat int) {
		const down, lying, rising = 9, 10, 11
		switch beat {
		case down:
			m.thud(true)
			m.Solid = quake.SolidNot
		case lying:
			m.NextThink += 5
		case rising:
			m.murmur(m.kind.idleSound)
			m.Solid = quake.SolidSlideBox
			if !quake.WalkMove(0, 0) { // someone is standing on it
				m.Solid, m.beat = quake.SolidNot, down
			}
		}
	},
}

func (m *Monster) thud(due bool) {
	if due {
		fx.Play(m.Entity, quake.ChanBody, thudSound)
	}
}
