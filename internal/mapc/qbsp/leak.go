package qbsp

import (
	"container/heap"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Leak is a way from an entity to the void around the level.
type Leak struct {
	Entity string // its file, line and classname
	Hull   int
	Trail  []winding.Vec // starting at the entity
}

// A step is a point of a trail, and the leaf that the trail enters there.
type step struct {
	at     winding.Vec
	length float64
	leaf   int32
	door   int // or -1 at an occupant
	from   *step
	seed   *seed
}

type stepQueue []*step

func (q stepQueue) Len() int           { return len(q) }
func (q stepQueue) Less(i, j int) bool { return q[i].length < q[j].length }
func (q stepQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *stepQueue) Push(s any)        { *q = append(*q, s.(*step)) }
func (q *stepQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// shortestLeak searches by Dijkstra's method, from all seeds at once and through
// the middles of doorways, for a leaf that reaches the edge of space.
func (s *survey) shortestLeak(seeds []seed, hull int) *Leak {
	doors := make([][]int, len(s.leaves))
	for i, d := range s.doorways {
		for _, leaf := range d.leaves {
			if !d.isCrack {
				doors[leaf] = append(doors[leaf], i)
			}
		}
	}
	var queue stepQueue
	for i := range seeds {
		queue = append(queue, &step{at: seeds[i].origin, leaf: seeds[i].leaf, door: -1, seed: &seeds[i]})
	}
	shortest := make([]float64, len(s.doorways)) // 0 until reached
	inner := s.box.Grow(-0.5).Box32()
	for {
		here := heap.Pop(&queue).(*step)
		if leaf := s.leaves[here.leaf]; inner.Include(leaf.bounds.Min).Include(leaf.bounds.Max) != inner {
			trail := []winding.Vec{winding.FromVec3(leaf.center)}
			for st := here; st != nil; st = st.from {
				trail = append(trail, st.at)
			}
			slices.Reverse(trail)
			return &Leak{here.seed.name, hull, trail}
		}
		if here.door >= 0 && here.length > shortest[here.door] {
			continue
		}
		for _, i := range doors[here.leaf] {
			d := &s.doorways[i]
			at := winding.FromVec3(d.center)
			if length := here.length + at.Sub(here.at).Length() + 1e-3; shortest[i] == 0 || length < shortest[i] {
				shortest[i] = length
				heap.Push(&queue, &step{at, length, d.leaves[0] + d.leaves[1] - here.leaf, i, here, here.seed})
			}
		}
	}
}

// maxLegPoints bounds one straight part of a trail: an entity may be any distance away.
const maxLegPoints = 1 << 14

// Points returns the trail as a .pts file. Engines draw only the points, so they need them close together.
func (l *Leak) Points(spacing float64) (text []byte) {
	for i, to := range l.Trail {
		from := l.Trail[max(i-1, 0)]
		steps := 1.0
		if spacing > 0 {
			steps = geom.Clamp(math.Ceil(to.Sub(from).Length()/max(spacing, 1)), 1, maxLegPoints)
		}
		for step := 1.0; step <= steps; step++ {
			text = append(text, formatVector(from.AddScaled(step/steps, to.Sub(from)))+"\n"...)
		}
	}
	return text
}
