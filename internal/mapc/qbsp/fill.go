package qbsp

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// An occupant is an entity whose place must be inside the level.
type occupant struct {
	origin winding.Vec
	name   string // for messages: file, line and classname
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
