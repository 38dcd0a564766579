// Package level is the wiring that a mapper sees: the keys that many classes
// share, and the names by which one entity sets off another.
//
// An entity with a "target" key uses every entity whose "targetname" matches.
// What being used means is up to each class: a door opens, a light goes out, a
// monster wakes. The player who began the chain is handed along it, so that a
// message or a monster at its far end finds the right person.
//
// The counterpart in QuakeC is subs.qc.
package level

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// Thing is any entity that a map can place.
type Thing struct {
	*quake.Entity
	KillTarget string  // the name of entities to remove when this one fires
	Delay      float32 // seconds from firing to its effect

	// Each class says what these keys mean.
	Wait, Speed, Height float32
	Damage              float32    `quake:"dmg"`
	Facing              quake.Vec3 `quake:"mangle"`

	// OnUse is called when something targets this entity.
	OnUse func(by *quake.Entity)

	readyAt float32
}

// FireTargets shows the entity's message to by, removes what it names in
// KillTarget and uses what it names in Target.
func (t *Thing) FireTargets(by *quake.Entity) {
	if t.Delay != 0 {
		t.fireLater(by)
		return
	}
	if t.Message != "" && IsPlayer(by) {
		by.CenterPrint(t.Message)
		if t.Noise == "" {
			fx.Play(by, quake.ChanVoice, fx.Chime)
		}
	}
	if t.KillTarget != "" {
		for e := range quake.Matching("targetname", t.KillTarget) {
			e.Remove()
		}
	}
	if t.Target != "" {
		for e := range quake.Matching("targetname", t.Target) {
			if use := quake.As[Thing](e).OnUse; use != nil {
				use(by)
			}
		}
	}
}

// fireLater leaves the job to a stand-in, as t may be gone by then, or have fired again.
func (t *Thing) fireLater(by *quake.Entity) {
	later := quake.As[Thing](quake.Spawn())
	later.ClassName = "delayed_use"
	later.Message, later.KillTarget, later.Target = t.Message, t.KillTarget, t.Target
	later.Enemy = by
	later.After(t.Delay, func() {
		later.FireTargets(later.Enemy)
		later.Remove()
	})
}

// After calls think in so many seconds, in place of whatever was due.
func (t *Thing) After(seconds float32, think func()) {
	t.Think, t.NextThink = think, quake.Time+seconds
}

// Ready reports true at most once in so many seconds. A touch comes in every
// frame, which is too often for a message or a wound.
func (t *Thing) Ready(seconds float32) bool {
	if quake.Time < t.readyAt {
		return false
	}
	t.readyAt = quake.Time + seconds
	return true
}

// TakeDirection turns the "angle" key into MoveDir, and leaves the entity itself unturned.
func (t *Thing) TakeDirection() {
	switch t.Angles {
	case quake.Vec3{Y: -1}: // how editors write "up"
		t.MoveDir = quake.Vec3{Z: 1}
	case quake.Vec3{Y: -2}:
		t.MoveDir = quake.Vec3{Z: -1}
	default:
		quake.MakeVectors(t.Angles)
		t.MoveDir = quake.Forward
	}
	t.Angles = quake.Vec3{}
}

// BecomeTrigger makes the entity's brushes an unseen space that calls touch.
func (t *Thing) BecomeTrigger(touch func()) {
	if t.Angles != (quake.Vec3{}) {
		t.TakeDirection()
	}
	t.Solid, t.MoveType = quake.SolidTrigger, quake.MoveNone
	t.SetModel(t.Model) // for its size alone
	t.Model, t.ModelIndex = "", 0
	t.Touch = touch
}

// BecomeWall makes the entity's brushes seen and solid.
func (t *Thing) BecomeWall() {
	t.Angles = quake.Vec3{}
	t.Solid, t.MoveType = quake.SolidBSP, quake.MovePush
	t.SetModel(t.Model)
}

// Named returns the first entity with a targetname, or World.
func Named(name string) *quake.Entity {
	if name == "" {
		return quake.World
	}
	return quake.Find(quake.World, "targetname", name)
}

// Next returns the entity of a class that follows another, going round from
// the last to the first. It returns World only if there is none.
func Next(after *quake.Entity, className string) *quake.Entity {
	if e := quake.Find(after, "classname", className); e != quake.World {
		return e
	}
	return quake.Find(quake.World, "classname", className)
}

// IsPlayer reports whether e is a player, living or dead.
func IsPlayer(e *quake.Entity) bool { return e.ClassName == "player" }

// Or returns the value of a key, or fallback if the map left it out.
func Or(key, fallback float32) float32 {
	if key == 0 {
		return fallback
	}
	return key
}
