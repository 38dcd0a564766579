// Package collide finds how far a box can move before it hits something.
//
// The map compiler has already grown every wall by the size of the box, so the
// box shrinks to a point and the question becomes a walk down one tree, a hull.
// An entity that is only a box is made into a hull of six planes, so the same
// walk serves for everything. A Space adds a coarse tree that finds the few
// entities near a move. Its counterpart in the C engine is world.c.
package collide

import (
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Epsilon is how far short of a surface a move stops.
const Epsilon = 1.0 / 32

// node is a fork with its plane inside it, so that a step touches one cache line.
type node struct {
	plane    geom.Plane
	children [2]int32 // front and back: a node, or bsp.Contents
	axis     uint32   // 3 or more if the normal is not an axis
	_        uint32
}

type hull struct {
	nodes []node
	head  int32
}

// Model is the solid shape of a level or of one of its moving parts.
type Model struct {
	// Bounds is a unit larger all round than the model, as in the C engine.
	Bounds geom.Box
	hulls  [3]hull // for a point, a player and a large monster
}

// NewModels returns the shape of each of a level's models, the world first.
func NewModels(level *bsp.File) []Model {
	fork := func(plane uint32, children [2]int32) node {
		p := &level.Planes[plane]
		return node{plane: p.Plane, children: children, axis: uint32(p.Type)}
	}
	point := make([]node, len(level.Nodes))
	contents := func(child int32) int32 {
		if child < 0 {
			return min(int32(level.Leaves[^child].Contents), int32(bsp.Empty))
		}
		return child
	}
	for i := range level.Nodes {
		n := &level.Nodes[i]
		point[i] = fork(n.Plane, [2]int32{contents(n.Children[0]), contents(n.Children[1])})
	}
	grown := make([]node, len(level.ClipNodes))
	for i, n := range level.ClipNodes {
		grown[i] = fork(n.Plane, n.Children)
	}
	models := make([]Model, len(level.Models))
	unit := geom.Vec3{1, 1, 1}
	for i, m := range level.Models {
		models[i] = Model{
			Bounds: geom.Box{Min: m.Bounds.Min.Sub(unit), Max: m.Bounds.Max.Add(unit)},
			hulls:  [3]hull{{point, contents(m.HeadNodes[0])}, {grown, m.HeadNodes[1]}, {grown, m.HeadNodes[2]}},
		}
	}
	return models
}

func (n *node) distance(p *geom.Vec3) float32 {
	if n.axis < 3 {
		return p[n.axis] - n.plane.Dist
	}
	return n.slantDistance(p)
}

func (n *node) slantDistance(p *geom.Vec3) float32 {
	normal := &n.plane.Normal
	return float32(float64(normal[0])*float64(p[0]) + float64(normal[1])*float64(p[1]) +
		float64(normal[2])*float64(p[2]) - float64(n.plane.Dist))
}

func (h *hull) contents(p *geom.Vec3) bsp.Contents {
	nodes, at := h.nodes, h.head
	for at >= 0 {
		n := &nodes[at]
		if at = n.children[0]; n.distance(p) < 0 {
			at = n.children[1]
		}
	}
	return bsp.Contents(at)
}

// boxHull is a hull for any box: six planes, each with empty space outside it.
type boxHull struct {
	hull
	room [6]node
}

func (b *boxHull) init() {
	b.nodes = b.room[:]
	for i := range b.room {
		n, outside := &b.room[i], i&1
		n.axis, n.plane.Normal[i/2] = uint32(i/2), 1
		n.children[outside], n.children[outside^1] = int32(bsp.Empty), int32(i+1)
	}
	b.room[5].children[0] = int32(bsp.Solid)
}

// fit makes the hull an obstacle grown by the box that moves against it.
func (b *boxHull) fit(obstacle, moving *geom.Box) *hull {
	for axis := range 3 {
		b.room[2*axis].plane.Dist = obstacle.Max[axis] - moving.Min[axis]
		b.room[2*axis+1].plane.Dist = obstacle.Min[axis] - moving.Max[axis]
	}
	return &b.hull
}

// stop is a point along a move.
type stop struct {
	at       geom.Vec3
	fraction float32
}

// set and between go a number at a time. Copying a stop whole just after it was
// written in parts would stall the processor.
func (s *stop) set(from *stop) {
	s.at[0], s.at[1], s.at[2], s.fraction = from.at[0], from.at[1], from.at[2], from.fraction
}

func (s *stop) between(from, to *stop, t float32) {
	s.at[0], s.at[1], s.at[2] = mix(from.at[0], to.at[0], t), mix(from.at[1], to.at[1], t), mix(from.at[2], to.at[2], t)
	s.fraction = mix(from.fraction, to.fraction, t)
}

func mix(a, b, t float32) float32 { return a + float32(t*(b-a)) }

// crossing is a piece of a move that passes through a node's plane.
type crossing struct {
	from, mid, to stop // mid is just short of the plane
	t             float32
	node, far     int32
	below         int32 // the next crossing to visit after it, or -1
	backwards     bool  // from behind the plane
}

// tracer is the memory that a walk needs.
type tracer struct {
	crossings []crossing // whose far sides are still to be visited
}

// trace visits the leaves along a line in order until it passes from one that
// is not solid into one that is. It splits the line exactly as the recursion of
// SV_RecursiveHullCheck does, since each split rounds. That function first
// looks up the far side of a split and then walks it; one walk does both here.
func (w *tracer) trace(h *hull, start, end *geom.Vec3, result *Trace) {
	var from, to stop
	from.at[0], from.at[1], from.at[2] = start[0], start[1], start[2]
	to.at[0], to.at[1], to.at[2], to.fraction = end[0], end[1], end[2], 1
	var last *crossing // the one just passed
	nodes, at := h.nodes, h.head
	top, used := int32(-1), 0 // the stack is threaded through crossings, so that last is never overwritten
	for {
		for at >= 0 {
			n := &nodes[at]
			var d1, d2 float32
			if axis := n.axis; axis < 3 {
				d1, d2 = from.at[axis]-n.plane.Dist, to.at[axis]-n.plane.Dist
			} else {
				d1, d2 = n.slantDistance(&from.at), n.slantDistance(&to.at)
			}
			if d1 >= 0 && d2 >= 0 {
				at = n.children[0]
				continue
			}
			if d1 < 0 && d2 < 0 {
				at = n.children[1]
				continue
			}
			if used == len(w.crossings) {
				w.crossings = append(w.crossings, crossing{})
			}
			c := &w.crossings[used]
			c.below, top = top, int32(used)
			used++
			margin := -Epsilon
			c.node, c.backwards = at, d1 < 0
			if at, c.far = n.children[0], n.children[1]; d1 < 0 {
				at, c.far, margin = c.far, at, Epsilon
			}
			t := float32((float64(d1) + margin) / float64(d1-d2))
			if t < 0 {
				t = 0
			} else if t > 1 {
				t = 1
			}
			c.t = t
			c.to.set(&to)
			to.at[0], to.at[1], to.at[2] = mix(from.at[0], to.at[0], t), mix(from.at[1], to.at[1], t), mix(from.at[2], to.at[2], t)
			to.fraction = mix(from.fraction, to.fraction, t)
			c.from.set(&from)
			c.mid.set(&to)
		}

		switch contents := bsp.Contents(at); {
		case contents == bsp.Empty:
			result.AllSolid, result.InOpen = false, true
		case contents != bsp.Solid:
			result.AllSolid, result.InWater = false, true
		case last == nil:
			result.StartSolid = true
		case result.AllSolid:
			return
		default:
			h.impact(last, result)
			return
		}
		if top < 0 {
			return
		}
		last, used = &w.crossings[top], int(top)+1
		at, top = last.far, last.below
		from.set(&last.mid)
		to.set(&last.to)
	}
}

// impact ends a move at a crossing into solid.
func (h *hull) impact(c *crossing, result *Trace) {
	result.Plane = h.nodes[c.node].plane
	if p := &result.Plane; c.backwards {
		// Subtracted from 0, so that no component becomes -0.
		p.Normal[0], p.Normal[1], p.Normal[2], p.Dist = 0-p.Normal[0], 0-p.Normal[1], 0-p.Normal[2], -p.Dist
	}
	// Rounding can leave the stopping point inside some other solid.
	for h.contents(&c.mid.at) == bsp.Solid {
		if c.t = float32(float64(c.t) - 0.1); !(c.t >= 0) {
			break
		}
		c.mid.between(&c.from, &c.to, c.t)
	}
	result.End, result.Fraction = c.mid.at, c.mid.fraction
}
