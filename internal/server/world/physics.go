package world

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Step runs the level for a time. C: SV_Physics.
func (w *World) Step(seconds float64) {
	g := w.VM.G
	w.Mover.Interval = seconds
	now, end := w.Time(), w.Time()+seconds
	g.Other = 0
	w.CallAs(w.Edicts[0], g.StartFrame)

	// An edict that is added during the tick waits for the next.
	edicts := w.Edicts
	if w.Settings.freeze.Bool() {
		edicts = edicts[:1+w.Players]
	}
	for i, e := range edicts {
		if e.Free {
			continue
		}
		if g.ForceRetouch != 0 {
			w.linkAndTouch(e)
		}
		v := e.V
		switch kind := v.MoveType; {
		case uint(i-1) < uint(w.Players):
			if e.Drive != nil {
				e.Drive()
			} else {
				w.RunPlayer(e)
			}
		case kind == vm.MoveNone:
			if due(v, end) {
				w.Think(e)
			}
		case kind == vm.MoveStep:
			w.runMonster(e)
		case kind == vm.MovePush:
			w.runPusher(e)
		case kind == vm.MoveToss, kind == vm.MoveBounce, kind == vm.MoveFly, kind == vm.MoveFlyMissile, kind == vm.MoveGib:
			if (!due(v, end) || w.Think(e)) && !v.Has(vm.FlagOnGround) {
				w.toss(e)
			}
		case kind == vm.MoveNoClip:
			if w.Think(e) {
				w.Mover.Advance(&v.Angles, &v.AngularVelocity)
				w.Mover.Advance(&v.Origin, &v.Velocity)
				w.Link(e)
			}
		default:
			w.badMoveType(e)
		}
		e.OddInterval = float64(v.NextThink) > now && e.hasOddInterval()
	}
	if g.ForceRetouch != 0 {
		g.ForceRetouch--
	}
	if !w.Settings.freeze.Bool() {
		w.Mover.Time = end
	}
}

func (w *World) badMoveType(e *Edict) {
	w.VM.Failf("%s cannot have movetype %v", w.describe(e), e.V.MoveType)
}

// hasOddInterval reports whether clients need to be told how long to blend a pose for.
func (e *Edict) hasOddInterval() bool {
	v := e.V
	if e.Free || v.MoveType != vm.MoveStep && v.MoveType != vm.MoveWalk && v.Frame == e.lastFrame {
		return false
	}
	n := (v.NextThink - e.lastThink) * 255 // a tenth of a second rounds to 25 or 26
	return n > -0.5 && n < 24.5 || n >= 26.5 && n < 255.5
}

func due(v *vm.Fields, end float64) bool { return !(v.NextThink <= 0 || float64(v.NextThink) > end) }

// Think runs an edict's think function if its time comes in this tick, and
// reports whether the edict is still there. C: SV_RunThink.
func (w *World) Think(e *Edict) bool {
	v, g := e.V, w.VM.G
	if !due(v, w.Time()+w.Mover.Interval) {
		return true
	}
	// It runs at the very time it asked for, so that a chain of thinks does not drift.
	if g.Time = v.NextThink; float64(g.Time) < w.Time() {
		g.Time = float32(w.Time())
	}
	e.lastThink, e.lastFrame, v.NextThink = g.Time, v.Frame, 0
	g.Self, g.Other = e.Entity, 0
	w.Logic.Call(v.Think)
	return !e.Free
}

// Gravity returns the factor on an edict's weight, in which 0 also means 1.
func (w *World) Gravity(e *Edict) float32 {
	if w.gravityField < 0 {
		return 1
	}
	return w.Words(e).Float(w.gravityField)
}

func (w *World) limitSpeed(e *Edict) {
	if w.Mover.Limit(e.V) {
		w.Console.Printf("%s had a velocity or origin that is not a number\n", w.describe(e))
	}
}

// RunPlayer moves a player for a tick, with its game logic before and after. C: SV_Physics_Client.
func (w *World) RunPlayer(e *Edict) {
	if !e.Connected {
		return
	}
	v := e.V
	w.CallAs(e, w.VM.G.PlayerPreThink)
	w.limitSpeed(e)
	kind := geom.ToInt(v.MoveType)
	tossed := kind == vm.MoveToss || kind == vm.MoveBounce || kind == vm.MoveGib
	if !w.Think(e) && !tossed {
		return
	}
	switch {
	case w.MovePlayer != nil && !tossed:
		w.MovePlayer(e)
	case kind == vm.MoveWalk:
		w.Mover.Walk(&e.Body, w.Gravity(e))
	case kind == vm.MoveFly:
		w.Mover.Slide(&e.Body, float32(w.Mover.Interval))
	case kind == vm.MoveNoClip:
		w.Mover.Advance(&v.Origin, &v.Velocity)
	case tossed:
		if !e.Free && !v.Has(vm.FlagOnGround) {
			w.toss(e)
		}
	case kind != vm.MoveNone:
		w.badMoveType(e)
	}
	w.linkAndTouch(e)
	submerged := v.WaterLevel >= 3
	w.CallAs(e, w.VM.G.PlayerPostThink)
	e.ForceWater = !submerged && v.WaterLevel >= 3
}

// toss moves something in flight, which stops or bounces at what it hits. C: SV_Physics_Toss.
func (w *World) toss(e *Edict) {
	v, m := e.V, &w.Mover
	w.limitSpeed(e)
	if v.MoveType != vm.MoveFly && v.MoveType != vm.MoveFlyMissile {
		m.Fall(v, w.Gravity(e))
	}
	m.Advance(&v.Angles, &v.AngularVelocity)
	var t collide.Trace
	dt := float32(m.Interval)
	m.Push(&t, &e.Body, float32(v.Velocity[0]*dt), float32(v.Velocity[1]*dt), float32(v.Velocity[2]*dt))
	if t.Fraction == 1 || e.Free {
		return
	}
	bounce := float32(1)
	if v.MoveType == vm.MoveBounce {
		bounce = 1.5
	}
	v.Velocity = move.Deflect(v.Velocity, t.Plane.Normal, bounce)
	if move.IsFloor(&t) && (v.Velocity[2] < 60 || v.MoveType != vm.MoveBounce) {
		move.Land(v, &t)
		v.Velocity, v.AngularVelocity = geom.Vec3{}, geom.Vec3{}
	}
	w.splash(e)
}

// runMonster only makes a monster fall: it walks by calling builtins. C: SV_Physics_Step.
func (w *World) runMonster(e *Edict) {
	if v, m := e.V, &w.Mover; !move.CanStep(v) {
		hard := float64(v.Velocity[2]) < float64(m.Gravity)*-0.1
		m.Fall(v, w.Gravity(e))
		w.limitSpeed(e)
		m.Slide(&e.Body, float32(m.Interval))
		w.linkAndTouch(e)
		if hard && v.Has(vm.FlagOnGround) {
			w.OnSound(e, "demon/dland2.wav")
		}
	}
	w.Think(e)
	w.splash(e)
}

// splash notices an edict going into or out of liquid. C: SV_CheckWaterTransition.
func (w *World) splash(e *Edict) {
	v := e.V
	if e.sampled == 0 || e.sampledAt != v.Origin {
		e.sampled, e.sampledAt = w.Space.Contents(v.Origin), v.Origin
	}
	contents, wet := float32(e.sampled), e.sampled <= bsp.Water
	known := v.WaterType != 0
	if known && wet == (v.WaterType == float32(bsp.Empty)) {
		w.OnSound(e, "misc/h2ohit1.wav")
	}
	if wet || !known {
		v.WaterType, v.WaterLevel = contents, 1
	} else {
		v.WaterType, v.WaterLevel = float32(bsp.Empty), contents // a level of -1 or -2, which mods have come to expect
	}
}
