package mover

import (
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A train follows a chain of path_corner entities, with its lowest corner on
// each in turn, and stays there for the corner's "wait". Its Target is always
// the next one. A train with a name does not start until it is used.
type train struct{ *Mover }

var trainVoices = [...]voice{{}, {"plats/train1.wav", "plats/train2.wav"}}

func (t *train) spawn() {
	t.spawnBrush(trainVoices[level.Choice(t.Sounds, len(trainVoices))], 100)
	t.Damage, t.Blocked = level.Or(t.Damage, 2), t.grind
	t.pause(0.1, t.joinPath)
}

// spawnOrb makes the tumbling ball that, in the last stock map, is where a teleporter leads.
func (t *train) spawnOrb() {
	t.MoveType, t.Speed = quake.MovePush, level.Or(t.Speed, 100)
	t.AVelocity = quake.V(100, 200, 300)
	t.SetModel(quake.PrecacheModel("progs/teleport.mdl"))
	t.pause(0.1, t.joinPath)
}

func (t *train) joinPath() {
	corner := level.Named(t.Target)
	if corner == quake.World {
		quake.ObjError(`a train's "target" must name a path_corner`)
		return
	}
	t.Target = corner.Target
	t.SetOrigin(corner.Origin.Sub(t.Mins))
	if t.TargetName == "" {
		t.pause(0.1, t.depart)
	} else {
		t.OnUse = t.start
	}
}

func (t *train) start(*quake.Entity) {
	t.OnUse = nil
	t.depart()
}

func (t *train) depart() {
	corner := quake.As[level.Thing](level.Named(t.Target))
	if corner.Entity == quake.World { // the end of the line
		t.rest(Home)
		return
	}
	t.Target, t.Wait = corner.Target, corner.Wait
	t.travel(Leaving, corner.Origin.Sub(t.Mins), t.reachCorner)
}

func (t *train) reachCorner() {
	if t.Wait != 0 {
		t.rest(Away)
	}
	t.pause(level.Or(t.Wait, 0.1), t.depart)
}
