package main

import (
	"container/heap"
	"slices"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// A step is a place to stand, on a route.
type step struct {
	at             geom.Vec3
	jump           bool // it takes a jump to get there
	cost, estimate float32
	from           *step
}

type frontier []*step

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].estimate < f[j].estimate }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(s any)        { *f = append(*f, s.(*step)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

const gridStep = 16

// findRoute searches a grid, with the player's own box, for a way to within 32 units of goal. It returns nil for none.
func findRoute(w *world.World, goal geom.Vec3) (route []*step) {
	player := w.Edicts[1]
	defer clearWay(w)()
	sweep := func(from, by geom.Vec3) (t collide.Trace) {
		to := from.Add(by)
		w.Space.Sweep(&t, &from, &to, &player.V.Box, collide.Everything, &player.Body)
		return t
	}
	// stride goes up, across and down, as the engine takes a player up a stair.
	stride := func(from, across geom.Vec3, rise float32) (geom.Vec3, bool) {
		over := sweep(sweep(from, geom.Vec3{2: rise}).End, across)
		down := sweep(over.End, geom.Vec3{2: -600})
		safe := w.Space.Contents(down.End.Sub(geom.Vec3{2: 20})) >= bsp.Water
		return down.End, over.Fraction == 1 && !over.StartSolid && down.Plane.Normal[2] > 0.7 && safe
	}

	start := player.V.Origin
	open, seen := frontier{{at: start}}, map[[3]int]bool{}
	for len(open) > 0 {
		s := heap.Pop(&open).(*step)
		offset := s.at.Sub(start).Scale(1.0 / gridStep).Add(geom.Vec3{1000.5, 1000.5, 1000.5})
		cell := [3]int{int(offset[0]), int(offset[1]), int(offset[2])}
		if seen[cell] {
			continue
		}
		seen[cell] = true
		if s.at.Sub(goal).Length() < 32 {
			for ; s != nil; s = s.from {
				route = append(route, s)
			}
			slices.Reverse(route)
			return route
		}
		for _, way := range []geom.Vec3{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			across := way.Scale(gridStep)
			next := step{from: s, cost: s.cost + across.Length()}
			var ok bool
			if next.at, ok = stride(s.at, across, 18); !ok {
				next.at, ok = stride(s.at, across, 40)
				next.jump, next.cost = true, next.cost+200
			}
			if ok {
				if w.Space.Line(next.at, next.at.Sub(geom.Vec3{2: 60}), collide.Brushes, nil).Fraction == 1 {
					next.cost += 100 // it hangs over an edge
				}
				next.estimate = next.cost + next.at.Sub(goal).Length()
				heap.Push(&open, &next)
			}
		}
	}
	return nil
}

// clearWay hides from the search, until undo is called, the monsters and the doors that would open for the player.
func clearWay(w *world.World) (undo func()) {
	solid := map[*vm.Fields]float32{}
	for _, e := range w.Edicts {
		locked := int(e.V.Items)&^int(w.Edicts[1].V.Items) != 0
		opens := w.VM.Lookup(e.V.ClassName) == "func_door" && w.VM.Lookup(e.V.TargetName) == "" && !locked
		if !e.Free && (opens || e.V.Has(vm.FlagMonster)) {
			solid[e.V], e.V.Solid = e.V.Solid, 0
		}
	}
	return func() {
		for v, was := range solid {
			v.Solid = was
		}
	}
}
