// Package ray finds what lies in the way of light.
//
// Lighting asks the same question of many neighbouring points: can each see this
// lamp? So rays travel together, as a Beam of up to 64. The beam as a whole walks
// down a tree of boxes, eight boxes at a step, and only a polygon that the beam
// touches is tested against its rays, eight rays at a step. Both steps are a few
// dozen AVX2 instructions, and have a twin in Go.
//
// Boxes only ever spare work. Whether a ray hits is decided by the polygon test
// alone, which the two twins round alike, so a ray's result depends neither on
// the processor nor on the rest of its beam. Its counterpart in id's tools is trace.c.
package ray

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Margin is how far each polygon is grown, so that no ray slips between two
// neighbours. Levels are built on a grid and many rays meet an edge exactly;
// with the margin they hit, however they were rounded.
const Margin = 1.0 / 64

// Width is the number of children of a Node.
const Width = 8

// Node is a fork of the tree, laid out so that one vector holds one side of every child's box.
type Node struct {
	Min, Max [3][Width]float32
	Children [Width]int32 // a node, or the complement (^) of a quad; an unused one has an inside-out box
}

// Quad is a convex polygon of four sides, or three with one repeated.
type Quad struct {
	Plane geom.Plane
	Edges [4]geom.Plane // facing inwards
}

// Tree is a set of polygons. It does not change, and serves any number of goroutines.
type Tree struct {
	Nodes []Node // the first is the root
	Quads []Quad
	ids   []int32 // for each quad, its polygon's
}

// Empty reports whether the tree has nothing to hit.
func (t *Tree) Empty() bool { return len(t.Quads) == 0 }

// Builder collects polygons for a Tree. The zero value is ready.
type Builder struct {
	tree  Tree
	items []item
}

type item struct {
	box  winding.Box
	quad int32
}

// Add adds a convex polygon, which a hit will name by id.
func (b *Builder) Add(polygon winding.Winding, id int32) {
	w := polygon.Corners(Margin / 2)
	for i := 1; i+1 < len(w); i += 2 {
		b.addQuad(append(winding.Winding{w[0]}, w[i:min(i+3, len(w))]...), id)
	}
}

// boxPadding covers the rounding of the beam's test against a box.
const boxPadding = 1.0 / 16

func (b *Builder) addQuad(w winding.Winding, id int32) {
	narrow := func(normal winding.Vec, dist float64) geom.Plane {
		return geom.Plane{Normal: normal.Vec3(), Dist: float32(dist)}
	}
	plane := w.Plane()
	if plane.Normal == (winding.Vec{}) {
		return
	}
	quad := Quad{Plane: narrow(plane.Normal, plane.Dist)}
	var inward [4]winding.Vec
	for i := range quad.Edges {
		side := i % len(w)
		inward[i], _ = w[(side+1)%len(w)].Sub(w[side]).Cross(plane.Normal).Normalize()
		quad.Edges[i] = narrow(inward[i], inward[i].Dot(w[side])-Margin)
	}
	// The box must hold the grown polygon, whose sharp corners move by more than Margin.
	box := winding.EmptyBox()
	for i, corner := range w {
		m, n := inward[(i+len(w)-1)%len(w)], inward[i]
		corner = corner.AddScaled(-plane.Distance(corner), plane.Normal)
		box.Include(corner.AddScaled(-Margin/max(1+m.Dot(n), 1e-12), m.Add(n)))
	}
	b.items = append(b.items, item{box.Grow(boxPadding), int32(len(b.tree.Quads))})
	b.tree.Quads, b.tree.ids = append(b.tree.Quads, quad), append(b.tree.ids, id)
}

// Build returns the tree of the polygons that were added.
func (b *Builder) Build() *Tree {
	b.node(newGroup(b.items), 0)
	tree := b.tree
	return &tree
}

// group is some items and the box around them.
type group struct {
	items []item
	box   winding.Box
}

func newGroup(items []item) group {
	g := group{items, winding.EmptyBox()}
	for i := range items {
		g.box = g.box.Union(items[i].box)
	}
	return g
}

func area(b winding.Box) float64 {
	s := b.Size()
	return float64(s.X*s.Y) + float64(s.Y*s.Z) + float64(s.Z*s.X)
}

// Past cleverDepth groups are simply halved, which bounds the depth of a tree
// of up to 2^30 quads, and so the stack that a walk needs.
const (
	cleverDepth = 12
	// MaxStack is the most children that a walk down a tree can have waiting.
	MaxStack = (cleverDepth+10)*(Width-1) + 2
)

// node splits the largest part of g until there are Width parts, and returns the index of their parent.
func (b *Builder) node(g group, depth int) int32 {
	size := func(g group) float64 {
		if depth >= cleverDepth {
			return float64(len(g.items))
		}
		return area(g.box) * float64(len(g.items))
	}
	parts := append(make([]group, 0, Width), g)
	for len(parts) < Width {
		largest := -1
		for i, part := range parts {
			if len(part.items) > 1 && (largest < 0 || size(part) > size(parts[largest])) {
				largest = i
			}
		}
		if largest < 0 {
			break
		}
		items := parts[largest].items
		at := len(items) / 2
		if depth < cleverDepth && len(g.items) > Width {
			at = partition(items)
		}
		parts[largest], parts = newGroup(items[:at]), append(parts, newGroup(items[at:]))
	}
	index := int32(len(b.tree.Nodes))
	b.tree.Nodes = append(b.tree.Nodes, Node{})
	var n Node
	for slot := range Width {
		box := geom.Box{Min: geom.Vec3{1e30, 1e30, 1e30}, Max: geom.Vec3{-1e30, -1e30, -1e30}}
		if slot < len(parts) && len(parts[slot].items) > 0 {
			part := parts[slot]
			if box, n.Children[slot] = part.box.Box32(), ^part.items[0].quad; len(part.items) > 1 {
				n.Children[slot] = b.node(part, depth+1)
			}
		}
		for axis := range 3 {
			n.Min[axis][slot], n.Max[axis][slot] = box.Min[axis], box.Max[axis]
		}
	}
	b.tree.Nodes[index] = n
	return index
}

// partition reorders items into the two runs that a random ray would be quickest
// to test, and returns where the second starts. That is the surface area
// heuristic, tried at a few even places along each axis.
func partition(items []item) int {
	const bins = 16
	centers := winding.EmptyBox()
	for i := range items {
		centers.Include(items[i].box.Center())
	}
	bin := func(it *item, axis int) int {
		return int((it.box.Center().At(axis) - centers.Min.At(axis)) * (bins - 0.01) / centers.Size().At(axis))
	}
	bestCost, bestAxis, bestBin := math.Inf(1), -1, 0
	for axis := range 3 {
		if centers.Size().At(axis) <= 0 {
			continue
		}
		var boxes [bins]winding.Box
		var counts [bins]int
		for i := range boxes {
			boxes[i] = winding.EmptyBox()
		}
		for i := range items {
			k := bin(&items[i], axis)
			boxes[k], counts[k] = boxes[k].Union(items[i].box), counts[k]+1
		}
		var below [bins]float64
		box, count := winding.EmptyBox(), 0
		for k := range bins {
			box, count = box.Union(boxes[k]), count+counts[k]
			below[k] = area(box) * float64(count)
		}
		box, count = winding.EmptyBox(), 0
		for k := bins - 1; k > 0; k-- {
			box, count = box.Union(boxes[k]), count+counts[k]
			if cost := below[k-1] + float64(area(box)*float64(count)); cost < bestCost {
				bestCost, bestAxis, bestBin = cost, axis, k
			}
		}
	}
	if bestAxis < 0 {
		return len(items) / 2
	}
	at := 0
	for i := range items {
		if bin(&items[i], bestAxis) < bestBin {
			items[at], items[i] = items[i], items[at]
			at++
		}
	}
	return at
}
