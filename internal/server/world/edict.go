package world

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Edict is an entity: its fields, which game logic shares, and what only the engine knows of it.
type Edict struct {
	collide.Body
	// Connected says that a player's edict has a client, and so takes part in ticks.
	Connected bool
	// Drive, if not nil, runs a player's part of a tick in place of one call of RunPlayer.
	Drive func()
	// OddInterval says that its present pose will not last the usual tenth of a second.
	OddInterval bool
	// ForceWater says that game logic put this player under water, as some mods do with liquids of their own.
	ForceWater bool
	// Alpha is its alpha field as the map gave it, or as it was last sent.
	Alpha protocol.Alpha
	// Shown says that it had a model when it was last linked, and LinkedBox is where it then was.
	Shown bool
	// DescribesItself says that it has a SendEntity function. It is left out of the snapshots of a player that TakesEntities.
	DescribesItself, TakesEntities bool
	// Births counts the entities that have had its number.
	Births uint32

	lastThink, lastFrame float32
	// A monster asks what it is in on every tick, and seldom moves.
	sampledAt geom.Vec3
	sampled   bsp.Contents

	LinkedBox      geom.Box
	freedAt        float32
	older, younger *Edict // among the free ones
}

// pool is the edicts that are not in use.
type pool struct {
	oldest, youngest *Edict
	unborn           []Edict
}

func (p *pool) remove(e *Edict) {
	if e.older != nil {
		e.older.younger = e.younger
	} else if p.oldest == e {
		p.oldest = e.younger
	}
	if e.younger != nil {
		e.younger.older = e.older
	} else if p.youngest == e {
		p.youngest = e.older
	}
	e.older, e.younger = nil, nil
}

func (p *pool) add(e *Edict) {
	p.remove(e)
	if e.older = p.youngest; e.older != nil {
		e.older.younger = e
	} else {
		p.oldest = e
	}
	p.youngest = e
}

func (w *World) grow() *Edict {
	n := len(w.Edicts)
	if n == w.VM.MaxEntities() {
		w.VM.Failf("more than %d entities, the limit that max_edicts sets", n)
	}
	if len(w.pool.unborn) == 0 {
		w.pool.unborn = make([]Edict, 512)
	}
	e := &w.pool.unborn[0]
	w.pool.unborn, w.Edicts = w.pool.unborn[1:], append(w.Edicts, e)
	w.VM.SetNumEntities(n + 1)
	e.V, e.Entity, e.Number = w.VM.Fields(n), w.VM.EntityAt(n), int32(n)
	return e
}

// Spawn returns an edict whose fields are all zero. C: ED_Alloc.
func (w *World) Spawn() *Edict {
	// A number rests for half a second, or a client would slide the old entity to
	// where the new one is. A level's first moments free too many to wait.
	if e := w.pool.oldest; e != nil && (e.freedAt < 2 || w.Time()-float64(e.freedAt) > 0.5) {
		w.Reset(e)
		return e
	}
	return w.grow()
}

// Reset puts an edict in use, unlinked, with all its fields zero.
func (w *World) Reset(e *Edict) {
	w.Space.Unlink(&e.Body)
	w.pool.remove(e)
	e.Free, e.Births = false, e.Births+1
	clear(w.Words(e))
}

// Remove frees an edict. Most of its fields stay, and game logic relies on that. C: ED_Free.
func (w *World) Remove(e *Edict) {
	w.Space.Unlink(&e.Body)
	if int(e.Number) > w.Players {
		w.pool.add(e)
	}
	e.Free, e.freedAt, e.Alpha = true, float32(w.Time()), 0
	v := e.V
	v.Model, v.ModelIndex, v.ColorMap, v.Skin, v.Frame = 0, 0, 0, 0, 0
	v.Origin, v.Angles = geom.Vec3{}, geom.Vec3{}
	v.TakeDamage, v.Solid, v.NextThink = 0, vm.SolidNot, -1
}

// Words returns all an edict's fields, the program's own too.
func (w *World) Words(e *Edict) vm.Words { return w.VM.EntityWords(int(e.Number)) }

// Edict returns the edict that game logic calls e.
func (w *World) Edict(e vm.Entity) *Edict { return w.Edicts[w.VM.Number(e)] }

// Arg returns a builtin's entity argument i.
func (w *World) Arg(i int) *Edict { return w.Edicts[w.VM.Entity(i)] }

func (w *World) self() *Edict { return w.Edict(w.VM.G.Self) }

func (w *World) edictOf(b *collide.Body) *Edict { return w.Edicts[b.Number] }

func (w *World) describe(e *Edict) string {
	o := e.V.Origin
	return fmt.Sprintf("entity %d (%s at %.0f %.0f %.0f)", e.Number, w.VM.Keep(e.V.ClassName), o[0], o[1], o[2])
}

// Link must follow every change of an edict's origin, size or solidity.
func (w *World) Link(e *Edict) {
	w.Space.Link(&e.Body)
	if e.Shown = e.V.ModelIndex != 0; e.Shown {
		e.LinkedBox = e.V.AbsBox
	}
}

// linkAndTouch links an edict and sets off the triggers that it touches. C: SV_TouchLinks.
func (w *World) linkAndTouch(e *Edict) {
	w.Link(e)
	if e.Number == 0 || e.Free || e.V.Solid == vm.SolidNot {
		return
	}
	// The list is made first, since a touch may link or remove anything.
	start := len(w.touching)
	w.touching = w.Space.Triggers(w.touching, &e.Body)
	for _, trigger := range w.touching[start:] {
		if collide.Triggered(trigger, &e.Body) {
			w.VM.G.Time = float32(w.Time())
			w.touch(trigger, &e.Body)
		}
	}
	w.touching = w.touching[:start]
}

func (w *World) touch(self, other *collide.Body) {
	g := w.VM.G
	oldSelf, oldOther := g.Self, g.Other
	g.Self, g.Other = self.Entity, other.Entity
	w.Logic.Call(self.V.Touch)
	g.Self, g.Other = oldSelf, oldOther
}

// events connects movement to game logic.
type events struct{ *World }

func (w events) Moved(b *collide.Body) { w.linkAndTouch(w.edictOf(b)) }

func (w events) Impact(b, other *collide.Body) {
	w.VM.G.Time = float32(w.Time())
	if b.V.Touch != 0 && b.V.Solid != vm.SolidNot {
		w.touch(b, other)
	}
	if other.V.Touch != 0 && other.V.Solid != vm.SolidNot {
		w.touch(other, b)
	}
}
