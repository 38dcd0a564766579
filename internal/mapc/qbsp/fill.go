package qbsp

import (
	"container/heap"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// An occupant is an entity whose place must be inside the level.
type occupant struct {
	origin winding.Vec
	name   string // for messages: file, line and classname
}

// Leak is a way from an entity to the void around the level.
type Leak struct {
	Entity string // its file, line and classname
	Hull   int
	Trail  []winding.Vec // starting at the entity
}

// crackWidth is the widest gap that is no leak. Snapping the corners of sloping brushes to the grid leaves such gaps.
const crackWidth = 0.25

// A doorway is a portal, reduced to what a flood needs.
type doorway struct {
	leaves  [2]int32
	center  geom.Vec3
	isCrack bool
}

// A survey is a rough tree of the solid and sky brushes, with the ways between its leaves.
type survey struct {
	root     *node
	box      winding.Box
	leaves   []*node
	doorways []doorway
}

func newSurvey(c crew, root *node, box winding.Box, epsilon float64) *survey {
	s := &survey{root: root, box: box}
	var forks []*node
	root.walk(func(n *node) {
		if n.isLeaf() {
			n.number, s.leaves = int32(len(s.leaves)), append(s.leaves, n)
		} else {
			forks = append(forks, n)
		}
	})
	s.doorways = gather(c, forks, func(batch []*node) (found []doorway) {
		sv := sieve{epsilon: epsilon}
		for _, fork := range batch {
			sv.portals(fork, func(n *node) bool { return n.contents&sealing == 0 }, func(front, back *node, w winding.Winding) {
				found = append(found, doorway{[2]int32{front.number, back.number}, w.Center().Vec3(), width(w) < crackWidth})
			})
		}
		return found
	})
	return s
}

// A seed is an occupant and the open leaf that it is in.
type seed struct {
	occupant
	leaf int32
}

// seeds finds the occupants that are clear of barrier. One that is exactly on a
// wall is out of the drawing hull, where lights are often put flat on the outside, and
// in a collision hull, where that is how a player stands on the floor.
func (s *survey) seeds(occupants []occupant, barrier contents, hull int) (seeds []seed) {
	var find func(n *node, p winding.Vec) *node
	find = func(n *node, p winding.Vec) *node {
		if n.isLeaf() {
			return n
		}
		switch d := n.knife.Distance(p); {
		case d > 1e-6:
			return find(n.children[0], p)
		case d < -1e-6:
			return find(n.children[1], p)
		}
		if front := find(n.children[0], p); (front.contents&barrier != 0) == (hull == 0) {
			return front
		}
		return find(n.children[1], p)
	}
	for _, o := range occupants {
		if leaf := find(s.root, o.origin); leaf.contents&barrier == 0 {
			seeds = append(seeds, seed{o, leaf.number})
		}
	}
	return seeds
}

// flood returns which leaves can be reached from the given ones through the doorways that isOpen accepts.
func (s *survey) flood(from []seed, isOpen func(d *doorway) bool) []bool {
	parents := make([]int32, len(s.leaves))
	for i := range parents {
		parents[i] = int32(i)
	}
	root := func(i int32) int32 {
		for parents[i] != i {
			parents[i] = parents[parents[i]]
			i = parents[i]
		}
		return i
	}
	for i := range s.doorways {
		if d := &s.doorways[i]; isOpen(d) {
			parents[root(d.leaves[0])] = root(d.leaves[1])
		}
	}
	reached := make([]bool, len(s.leaves))
	for _, sd := range from {
		reached[root(sd.leaf)] = true
	}
	for i := range reached {
		reached[i] = reached[root(int32(i))]
	}
	return reached
}

// fill adds solid to the leaves that no occupant can reach, and detailSolid to
// those that only detail shuts off. If the void can be reached it changes nothing.
func (s *survey) fill(occupants []occupant, hull int, opt *Options) (filled bool, leak *Leak) {
	seeds := s.seeds(occupants, sealing, hull)
	if len(seeds) == 0 {
		return false, nil
	}
	void := []seed{{leaf: s.root.leafAt(s.box.Min).number}}
	inside := s.flood(seeds, func(d *doorway) bool { return !d.isCrack })
	if inside[void[0].leaf] {
		return false, s.shortestLeak(seeds, hull)
	}
	// The void takes every crack that it reaches. The entities keep the rest, which are just narrow leaves.
	outside := s.flood(void, func(d *doorway) bool { return !inside[d.leaves[0]] && !inside[d.leaves[1]] })
	s.fillWhere(sealing, solid, func(leaf int) bool { return outside[leaf] })
	if opt.KeepPockets {
		return true, nil
	}
	s.fillUnreached(seeds, sealing, solid)
	if seeds = s.seeds(occupants, opaque, hull); len(seeds) > 0 && hull == 0 && !opt.NoFillDetail {
		s.fillUnreached(seeds, opaque, detailSolid)
	}
	return true, nil
}

func (s *survey) fillUnreached(seeds []seed, barrier, with contents) {
	reached := s.flood(seeds, func(d *doorway) bool {
		return (s.leaves[d.leaves[0]].contents|s.leaves[d.leaves[1]].contents)&barrier == 0
	})
	s.fillWhere(barrier, with, func(leaf int) bool { return !reached[leaf] })
}

func (s *survey) fillWhere(barrier, with contents, isWanted func(leaf int) bool) {
	for i, leaf := range s.leaves {
		if isWanted(i) && leaf.contents&barrier == 0 {
			leaf.contents = with
		}
	}
}

// facing returns the shards that have more than barrier in front of them.
func (s *survey) facing(c crew, shards []shard, barrier func(*brush) contents) []shard {
	return gather(c, shards, func(batch []shard) (kept []shard) {
		sv := sieve{epsilon: flushEpsilon}
		for _, sh := range batch {
			closed := barrier(sh.brush)
			if !sv.drop(s.root, sh.points, sh.side.plane.Normal, func(leaf *node, _ winding.Winding) bool { return leaf.contents&closed != 0 }) {
				kept = append(kept, sh)
			}
		}
		return kept
	})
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
