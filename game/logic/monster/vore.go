package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The vore throws a pod that follows its enemy round corners.
var vore = kind{
	model: "progs/shalrath.mdl", mins: largeMins, maxs: largeMaxs, health: 400, startDelay: 0.2,
	epitaph: " could not outrun a vore",

	sightSounds: []string{"shalrath/sight.wav"}, idleSound: "shalrath/idle.wav", deathSound: "shalrath/death.wav",
	otherSounds: []string{"shalrath/attack.wav", "shalrath/attack2.wav"},
	otherModels: []string{podModel},

	stand: &routine{first: 23, beats: 1, gait: watch, then: again},
	walk:  &routine{frames: voreFrames, gait: patrol, strides: voreStrides, cue: grumble, then: again},
	run:   &routine{frames: voreFrames, gait: chase, strides: voreStrides, cue: grumble},

	tactic: gamble, odds: [far]float32{0.9, 0.4, 0.1}, restSpread: 2,
	missile: func(m *Monster) {
		m.cry("shalrath/attack.wav")
		m.play(&voreThrow)
	},

	pains:  []option{{sound: "shalrath/pain.wav", numb: 3, routine: &routine{first: 11, beats: 5}}},
	deaths: []option{{routine: &routine{first: 16, beats: 7, gait: topple, then: freeze}}},
	head:   "progs/h_shal.mdl", gibBelow: -90, gibs: mixedGibs,
}

var (
	voreFrames  = []int{24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 23}
	voreStrides = []float32{6, 4, 0, 0, 0, 0, 5, 6, 5, 0, 4, 5}
)

var voreThrow = routine{first: 0, beats: 11, cue: func(m *Monster, beat int) {
	if beat == 8 {
		m.throwPod()
	} else if beat < 10 {
		m.face()
	}
}}

const podModel = "progs/v_spike.mdl"

type pod struct{ *combat.Missile }

var podHeight = quake.Vec3{Z: 10}

func (m *Monster) throwPod() {
	m.flash()
	m.clang("shalrath/attack2.wav")
	velocity := m.Enemy.Origin.Add(podHeight).Sub(m.Origin).Normalize().Scale(400)
	straightSeconds := max(m.toEnemy().Length()*0.002, 0.1)
	p := quake.As[pod](combat.Launch(m.Entity, podModel, quake.MoveFlyMissile, m.Origin.Add(podHeight), velocity, straightSeconds).Entity)
	p.Enemy, p.Damage, p.Noise = m.Enemy, 40, combat.BoomSound
	p.AVelocity = quake.V(300, 300, 300)
	p.Think, p.Touch = p.steer, p.burst
}

func (p *pod) steer() {
	if p.Enemy.Health < 1 {
		p.Remove()
		return
	}
	var speed float32 = 250
	if level.Skill() == level.Nightmare {
		speed = 350
	}
	p.Velocity = p.Enemy.Origin.Add(podHeight).Sub(p.Origin).Normalize().Scale(speed)
	p.NextThink = quake.Time + 0.2
}

func (p *pod) burst() {
	hit := quake.Other
	if hit == p.Owner {
		return
	}
	if hit.ClassName == "monster_zombie" { // or a feud between the two would never end
		combat.Hurt(hit, p.Entity, p.Entity, 110)
	}
	p.Explode()
}
