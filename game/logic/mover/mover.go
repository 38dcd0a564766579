// Package mover is the parts of a level that move: doors, secret doors,
// buttons, lifts and trains.
//
// None of them moves itself. It sets a velocity and asks to be woken when it
// should have arrived, and the engine pushes it there with whatever is in the
// way. Each has its own clock, LocalTime, which stops while it is blocked, so
// it is never woken short of its goal. The counterparts in QuakeC are doors.qc,
// buttons.qc and plats.qc.
package mover

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A Stage says where a mover is between its two ends.
type Stage int

// The stages. A door or a button is Home until it is used, and a lift when it is down.
const (
	Home Stage = iota
	Leaving
	Away
	Returning
)

// A Mover is a brush that slides in straight lines.
type Mover struct {
	*combat.Body
	Lip float32 // how much of it still shows when it is Away

	Stage      Stage
	home, away quake.Vec3
	user       *quake.Entity // who last set it going

	moveSound, stopSound string

	goal   quake.Vec3
	arrive func()
}

// A voice is what a "sounds" key chooses. The first sound loops until the second cuts it off.
type voice struct{ move, stop string }

func (m *Mover) spawnBrush(v voice, speed float32) {
	m.moveSound, m.stopSound = fx.LoadSound(v.move), fx.LoadSound(v.stop)
	m.Speed = level.Or(m.Speed, speed)
	m.Epitaph = " was crushed"
	m.BecomeWall()
}

// slideOwnLength sets the ends of a mover that slides along MoveDir until only its lip shows.
func (m *Mover) slideOwnLength(lip float32) {
	distance := quake.Abs(m.MoveDir.Dot(m.Size)) - level.Or(m.Lip, lip)
	m.home, m.away = m.Origin, m.Origin.Add(m.MoveDir.Scale(distance))
}

// moveTo starts for goal, and calls arrive there.
func (m *Mover) moveTo(goal quake.Vec3, arrive func()) {
	m.goal, m.arrive = goal, arrive
	way := goal.Sub(m.Origin)
	seconds := way.Length() / m.Speed
	if seconds < 0.1 { // too short to be worth sliding
		m.Velocity, seconds = quake.Vec3{}, 0.1
	} else {
		m.Velocity = way.Scale(1 / seconds)
	}
	m.pause(seconds, m.stop)
}

func (m *Mover) stop() {
	m.SetOrigin(m.goal) // rounding has left it a little off
	m.Velocity, m.NextThink = quake.Vec3{}, -1
	m.arrive()
}

// pause calls next after some seconds on the mover's own clock.
// A negative time never comes, which is how a "wait" of -1 means for ever.
func (m *Mover) pause(seconds float32, next func()) {
	m.Think, m.NextThink = next, m.LocalTime+seconds
}

// travel is moveTo with its stage and sound.
func (m *Mover) travel(stage Stage, goal quake.Vec3, arrive func()) {
	m.Stage = stage
	m.say(m.moveSound)
	m.moveTo(goal, arrive)
}

func (m *Mover) rest(stage Stage) {
	m.Stage = stage
	m.say(m.stopSound)
}

func (m *Mover) restAtHome() { m.rest(Home) }

func (m *Mover) say(sound string) { fx.Play(m.Entity, quake.ChanVoice, sound) }

// crush hurts what blocks the mover.
func (m *Mover) crush() { combat.Hurt(quake.Other, m.Entity, m.Entity, m.Damage) }

// grind is for a mover that does not give way. It crushes twice a second.
func (m *Mover) grind() {
	if m.Ready(0.5) {
		m.crush()
	}
}

// newSensor returns an unseen box through which the mover notices someone.
func (m *Mover) newSensor(mins, maxs quake.Vec3) *level.Thing {
	s := quake.As[level.Thing](quake.Spawn())
	s.ClassName, s.Solid, s.Owner = "sensor", quake.SolidTrigger, m.Entity
	s.SetSize(mins, maxs)
	return s
}

func init() {
	quake.Class("func_door", (*Door).spawn)
	quake.Class("func_door_secret", (*secretDoor).spawn)
	quake.Class("func_button", (*button).spawn)
	quake.Class("func_plat", (*lift).spawn)
	quake.Class("func_train", (*train).spawn)
	quake.Class("misc_teleporttrain", (*train).spawnOrb)
}
