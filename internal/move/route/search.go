package route

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
)

const (
	// The costs of a step, as whole numbers in the ratio of 1 to √2.
	straight, diagonal = 5, 7
	// maxVisits ends a search, after about as much floor as a square of 2,000 units.
	maxVisits = 1 << 14
	// headroom is how far above or below a monster its goal may be, so that a jump does not put a player out of reach.
	headroom = 64
)

type outcome int

const (
	found outcome = iota
	noWay
	postponed // the tick's allowance is spent
)

// frontier is the spots to visit. Estimates are small whole numbers that never
// fall, and grow by at most two steps, so a ring of stacks serves for a heap.
type frontier struct {
	stacks [4 * diagonal][]spotID
	least  int32
	size   int
}

func (f *frontier) reset(least int32) {
	for i := range f.stacks {
		f.stacks[i] = f.stacks[i][:0]
	}
	f.least, f.size = least, 0
}

func (f *frontier) push(id spotID, estimate int32) {
	stack := &f.stacks[int(estimate)%len(f.stacks)]
	*stack, f.size = append(*stack, id), f.size+1
}

func (f *frontier) pop() (id spotID, estimate int32) {
	for ; ; f.least++ {
		if stack := &f.stacks[int(f.least)%len(f.stacks)]; len(*stack) > 0 {
			id, *stack, f.size = (*stack)[len(*stack)-1], (*stack)[:len(*stack)-1], f.size-1
			return id, f.least
		}
	}
}

// crowFlies is the cost between two cells if nothing is in the way.
func crowFlies(a, b cell) int32 {
	dx, dy := max(a.x-b.x, b.x-a.x), max(a.y-b.y, b.y-a.y)
	return straight*max(dx, dy) + (diagonal-straight)*min(dx, dy)
}

// reaches reports whether a monster at origin is as good as at the goal, which may be nearer to a wall than it can come.
func (g *ground) reaches(origin, goal geom.Vec3) bool {
	box, gap := g.scout.V.Box, goal.Sub(origin)
	reach := (box.Max[0]-box.Min[0])/2 + pitch
	return abs(gap[0]) <= reach && abs(gap[1]) <= reach && abs(gap[2]) <= headroom &&
		g.planner.mover.Space.Line(origin, goal, collide.Brushes, nil).Fraction == 1
}

// search appends a shortest way from origin to the goal. It is A*, over steps that are tried only as it comes to them.
func (g *ground) search(path []geom.Vec3, origin, goal geom.Vec3) ([]geom.Vec3, outcome) {
	p := g.planner
	if len(g.spots) > maxSpots {
		g.spots = g.spots[:1]
		clear(g.columns)
	}
	start, target := g.nearest(origin), cellAt(goal)
	if start == wall {
		return path, noWay
	}
	p.searches++
	offer := func(id, from spotID, cost int32) {
		if s := &g.spots[id]; s.visit != p.searches || cost < s.cost {
			s.visit, s.cost, s.from = p.searches, cost, from
			p.frontier.push(id, cost+crowFlies(s.cell, target))
		}
	}
	p.frontier.reset(crowFlies(g.spots[start].cell, target))
	offer(start, unknown, 0)
	for visits := 0; p.frontier.size > 0 && visits < maxVisits; {
		id, estimate := p.frontier.pop()
		here := g.spots[id]
		if estimate != here.cost+crowFlies(here.cell, target) {
			continue // it has been reached more cheaply since
		}
		if g.reaches(here.origin(), goal) {
			for ; id != unknown; id = g.spots[id].from {
				path = append(path, g.spots[id].origin())
			}
			slices.Reverse(path)
			return path, found
		}
		if visits, p.visits = visits+1, p.visits-1; p.probes <= 0 {
			return path, postponed // what it has learned is kept, so the next try gets farther
		}
		for side := range sides {
			next, turn := g.beside(id, side), (side+1)%len(sides)
			if next == wall {
				continue
			}
			offer(next, id, here.cost+straight)
			// A corner is cut only if both ways round it are open.
			if corner := g.beside(next, turn); corner != wall && corner == g.beside(g.beside(id, turn), side) {
				offer(corner, id, here.cost+diagonal)
			}
		}
	}
	return path, noWay
}
