package collide

import (
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Trace is how a move went.
type Trace struct {
	Hit        *Body // what stopped it, or what it started in; nil for nothing
	End        geom.Vec3
	Fraction   float32    // of the way
	Plane      geom.Plane // the surface that stopped it
	StartSolid bool
	AllSolid   bool // it never got out; End and Fraction then say that it went all the way
	InOpen     bool // it passed through empty space
	InWater    bool // it passed through liquid or sky
}

// Filter says what a move can hit.
type Filter int

// The filters, as game logic numbers them.
const (
	Everything Filter = iota
	Brushes           // the world, doors and lifts; no boxes
	Missile           // everything, and monsters as if the mover were 30 units wide
)

// Sweep moves a box from start towards end. It passes through mover, which may
// be nil, through its owner and through what it owns. C: SV_Move.
func (s *Space) Sweep(result *Trace, start, end *geom.Vec3, box *geom.Box, filter Filter, mover *Body) {
	s.clip(result, s.world, start, end, box)

	monsterBox := box
	if filter == Missile {
		monsterBox = &geom.Box{Min: geom.Vec3{-15, -15, -15}, Max: geom.Vec3{15, 15, 15}}
	}
	var reach geom.Box
	for axis := range 3 {
		low, high := end[axis], start[axis]
		if low > high {
			low, high = high, low
		}
		reach.Min[axis], reach.Max[axis] = low+monsterBox.Min[axis]-1, high+monsterBox.Max[axis]+1
	}

	for _, other := range s.gather(solids, &reach) {
		if other == mover {
			continue
		}
		v := other.V
		switch {
		case result.AllSolid:
			return
		case v.Solid == vm.SolidNot || v.Solid == vm.SolidTrigger: // changed since it was linked; the second is fatal in C
			continue
		case filter == Brushes && v.Solid != vm.SolidBSP, !touches(&reach, &v.AbsBox):
			continue
		case mover != nil && (mover.V.Size[0] != 0 && v.Size[0] == 0 || v.Owner == mover.Entity || mover.V.Owner == other.Entity):
			continue
		}
		var t Trace
		if v.Has(vm.FlagMonster) {
			s.clip(&t, other, start, end, monsterBox)
		} else {
			s.clip(&t, other, start, end, box)
		}
		if t.AllSolid || t.StartSolid || t.Fraction < result.Fraction {
			t.Hit, t.StartSolid = other, t.StartSolid || result.StartSolid
			*result = t
		}
	}
}

// Line is Sweep for a point.
func (s *Space) Line(start, end geom.Vec3, filter Filter, mover *Body) (result Trace) {
	s.Sweep(&result, &start, &end, &geom.Box{}, filter, mover)
	return result
}

// Move is Sweep for b's own box, against everything.
func (s *Space) Move(b *Body, start, end geom.Vec3) (result Trace) {
	s.Sweep(&result, &start, &end, &b.V.Box, Everything, b)
	return result
}

// Inside returns what b is stuck in, or nil. C: SV_TestEntityPosition.
func (s *Space) Inside(b *Body) *Body {
	var t Trace
	if s.Sweep(&t, &b.V.Origin, &b.V.Origin, &b.V.Box, Everything, b); t.StartSolid {
		return t.Hit
	}
	return nil
}

// Contents returns what fills the world at a point, whatever bodies are there.
func (s *Space) Contents(p geom.Vec3) bsp.Contents {
	const firstCurrent, lastCurrent = -9, -14 // flowing water, which id's tools could write
	contents := s.level.hulls[0].contents(&p)
	if contents <= firstCurrent && contents >= lastCurrent {
		return bsp.Water
	}
	return contents
}

// clip sweeps a box against one body. C: SV_ClipMoveToEntity.
func (s *Space) clip(result *Trace, obstacle *Body, start, end *geom.Vec3, box *geom.Box) {
	*result = Trace{Fraction: 1, AllSolid: true}
	result.End[0], result.End[1], result.End[2] = end[0], end[1], end[2]
	v := obstacle.V
	x, y, z := v.Origin[0], v.Origin[1], v.Origin[2]
	var h *hull
	if v.Solid != vm.SolidBSP {
		h = s.box.fit(&v.Box, box)
	} else {
		model := s.model(obstacle)
		if model == nil {
			result.AllSolid = false
			return
		}
		// A box of any other size moves as the nearest hull would, with their low corners together.
		side, foot := float32(32), float32(24)
		switch width := box.Max[0] - box.Min[0]; {
		case width < 3:
			h, side, foot = &model.hulls[0], 0, 0
		case width <= 32:
			h, side = &model.hulls[1], 16
		default:
			h = &model.hulls[2]
		}
		x, y, z = 0-side-box.Min[0]+x, 0-side-box.Min[1]+y, 0-foot-box.Min[2]+z
	}

	var from, to geom.Vec3
	from[0], from[1], from[2] = start[0]-x, start[1]-y, start[2]-z
	to[0], to[1], to[2] = end[0]-x, end[1]-y, end[2]-z
	s.trace(h, &from, &to, result)
	if result.Fraction != 1 {
		result.End[0] += x
		result.End[1] += y
		result.End[2] += z
	}
	if result.Fraction < 1 || result.StartSolid {
		result.Hit = obstacle
	}
}

func (s *Space) model(b *Body) *Model {
	index := int(geom.ToInt(b.V.ModelIndex))
	switch {
	case b.V.MoveType != vm.MovePush:
		s.Fault(b, "is SOLID_BSP without MOVETYPE_PUSH")
	case index < 0 || index >= len(s.Models) || s.Models[index] == nil:
		s.Fault(b, "is SOLID_BSP, but its model is not made of brushes")
	default:
		return s.Models[index]
	}
	return nil
}
