package world

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// displaced is an edict that a pusher has moved, and will put back if it is blocked.
type displaced struct {
	*Edict
	from geom.Vec3
}

// runPusher moves a door or a lift. It lives by its own clock, which stops
// while it is blocked, and moves only until its next think, so that it arrives
// exactly where game logic sent it. C: SV_Physics_Pusher.
func (w *World) runPusher(e *Edict) {
	v := e.V
	before, arrival, seconds := v.LocalTime, v.NextThink, float32(w.Mover.Interval)
	if float64(arrival) < float64(before)+w.Mover.Interval {
		if seconds = arrival - before; seconds <= 0 {
			return
		}
	}
	if v.Velocity == (geom.Vec3{}) {
		v.LocalTime += seconds
	} else if seconds != 0 {
		w.push(e, seconds)
	}
	if arrival > before && arrival <= v.LocalTime {
		v.NextThink, w.VM.G.Other = 0, 0
		w.CallAs(e, v.Think)
	}
}

// push moves a pusher through anything, and then whatever rides it or is in its
// way. If one of those has nowhere to go, all is undone. C: SV_PushMove.
func (w *World) push(pusher *Edict, seconds float32) {
	p := pusher.V
	shift, from := p.Velocity.Scale(seconds), p.Origin
	reach := p.AbsBox.Translate(shift)
	p.Origin, p.LocalTime = from.Add(shift), p.LocalTime+seconds
	w.Link(pusher)

	w.pushed = w.pushed[:0]
	for i := 1; i < len(w.Edicts); i++ {
		e := w.Edicts[i]
		v := e.V
		if kind := geom.ToInt(v.MoveType); kind == vm.MoveNone || kind == vm.MovePush || kind == vm.MoveNoClip || e.Free {
			continue
		}
		riding := v.GroundEntity == pusher.Entity && v.Has(vm.FlagOnGround)
		if !riding && (!overlaps(&v.AbsBox, &reach) || w.Space.Inside(&e.Body) == nil) {
			continue
		}
		origin := v.Origin
		w.pushed = append(w.pushed, displaced{e, origin})
		if w.carry(e, pusher, shift, riding) {
			continue
		}

		v.Origin = origin
		w.linkAndTouch(e)
		p.Origin, p.LocalTime = from, p.LocalTime-seconds
		w.Link(pusher)
		if p.Blocked != 0 {
			w.VM.G.Self, w.VM.G.Other = pusher.Entity, e.Entity
			w.Logic.Call(p.Blocked)
		}
		for _, d := range w.pushed {
			d.V.Origin = d.from
			w.Link(d.Edict)
		}
		return
	}
}

// overlaps is stricter than geom.Box.Touches: boxes that only meet do not count.
func overlaps(a, b *geom.Box) bool {
	return a.Min[0] < b.Max[0] && a.Max[0] > b.Min[0] && a.Min[1] < b.Max[1] && a.Max[1] > b.Min[1] &&
		a.Min[2] < b.Max[2] && a.Max[2] > b.Min[2]
}

// carry moves e with a pusher, and reports whether the pusher may go on.
func (w *World) carry(e, pusher *Edict, shift geom.Vec3, riding bool) bool {
	v, p := e.V, pusher.V
	if v.MoveType != vm.MoveWalk {
		v.Clear(vm.FlagOnGround)
	}
	if solid := p.Solid; solid == vm.SolidBSP || solid == vm.SolidBox || solid == vm.SolidSlideBox {
		var t collide.Trace
		p.Solid = vm.SolidNot
		w.Mover.Push(&t, &e.Body, shift[0], shift[1], shift[2])
		p.Solid = solid
	}
	obstacle := w.Space.Inside(&e.Body)
	switch fix := w.Settings.elevators.Float(); {
	case obstacle == nil, v.Box.Min[0] == v.Box.Max[0]:
		return true
	case v.Solid == vm.SolidNot || v.Solid == vm.SolidTrigger: // a corpse or an item is squashed to a point
		v.Box.Min[0], v.Box.Min[1] = 0, 0
		v.Box.Max = v.Box.Min
		return true
	case riding && obstacle == &pusher.Body && (fix >= 2 || fix != 0 && int(e.Number) <= w.Players):
		if v.Origin[2] += collide.Epsilon; w.Space.Inside(&e.Body) == nil {
			if w.checksMaps() {
				w.Console.Warnf("sv_gameplayfix_elevators lifted %s out of %s\n", w.describe(e), w.describe(pusher))
			}
			return true
		}
	}
	return false
}
