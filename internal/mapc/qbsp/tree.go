package qbsp

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A node is a fork of the tree or, if it has no knife, a leaf.
type node struct {
	knife    *knife
	children [2]*node        // front and back
	section  winding.Winding // where the knife meets the cell
	faces    []*face         // that lie on the knife
	bounds   geom.Box
	center   geom.Vec3
	number   int32 // of a leaf, in whatever list is being made
	cluster  int32

	contents contents // of a leaf
	region   contents // of a cluster: its contents if there were no detail
	// isCluster marks the highest nodes under which only detail cuts. Vis works on these.
	isCluster bool
	isHint    bool
}

func (n *node) isLeaf() bool { return n.knife == nil }

// walk visits n and all under it, parents first and front before back.
func (n *node) walk(visit func(*node)) {
	if visit(n); !n.isLeaf() {
		n.children[0].walk(visit)
		n.children[1].walk(visit)
	}
}

func (n *node) leafAt(p winding.Vec) *node {
	for !n.isLeaf() {
		if n.knife.Distance(p) >= 0 {
			n = n.children[0]
		} else {
			n = n.children[1]
		}
	}
	return n
}

// prune undoes the cuts that have the same on both sides and carry nothing.
func (n *node) prune() {
	if !n.isLeaf() {
		n.children[0].prune()
		n.children[1].prune()
		n.mergeChildren()
	}
}

func (n *node) mergeChildren() {
	a, b := n.children[0], n.children[1]
	if !a.isLeaf() || !b.isLeaf() || a.contents != b.contents {
		return
	}
	if a.contents != solid && (len(n.faces) > 0 || n.isHint || a.region != b.region) {
		return
	}
	*n = node{
		bounds: a.bounds.Include(b.bounds.Min).Include(b.bounds.Max), center: a.center,
		contents: a.contents, region: a.region, isCluster: n.isCluster || a.isCluster,
	}
}

// A plan says what tree is wanted.
type plan struct {
	crew    crew
	epsilon float64
	choice  choice
	// leafAt and regionAt give the contents at a point, with detail and without. regionAt is nil if there are no clusters.
	leafAt, regionAt func(winding.Vec) contents
	keepSections     bool
}

// A builder grows a tree, or a branch of one, on one goroutine.
type builder struct {
	*plan
	cutter
	shaper     shaper
	facets     stack[facet]
	walls      stack[cellWall]
	sides      []winding.Side
	candidates []candidate
	nodes      []node
}

// build returns a tree over box in which no leaf has a facet inside it. It overwrites facets.
func (p *plan) build(facets []facet, box winding.Box) *node {
	b := p.newBuilder()
	return b.branch(facets, b.boxCell(box), nil)
}

func (p *plan) newBuilder() *builder { return &builder{plan: p, shaper: shaper{epsilon: p.epsilon}} }

func (b *builder) newNode() *node {
	if len(b.nodes) == cap(b.nodes) {
		b.nodes = make([]node, 0, min(2*cap(b.nodes)+8, 256))
	}
	b.nodes = b.nodes[:len(b.nodes)+1]
	return &b.nodes[len(b.nodes)-1]
}

// branch builds the tree for one cell. cluster is the one that the cell is in, if detail has begun.
func (b *builder) branch(facets []facet, c cell, cluster *node) *node {
	n := b.newNode()
	if cluster != nil {
		n.region = cluster.region
	}
	for {
		now := noTurn
		for i := range facets {
			now = min(now, facets[i].turn)
		}
		// With the structure used up, the cell is a cluster.
		if now >= detailTurn && cluster == nil && b.regionAt != nil {
			cluster, n.isCluster, n.region = n, true, c.poll(b.regionAt)
		}
		if now == noTurn || n.region&solid != 0 {
			n.contents, n.bounds, n.center = solid, c.bounds().Box32(), c.center().Vec3()
			if n.region&solid == 0 {
				n.contents = c.poll(b.leafAt)
			}
			return n
		}
		best := b.choose(facets, now, c)
		if section := b.usefulSection(c, best, now); section != nil {
			n.knife, n.isHint = best.knife, best.isHint
			b.fork(n, facets, c, section, cluster)
			return n
		}
		facets = slices.DeleteFunc(facets, func(f facet) bool { return f.knife == best.knife && f.turn == now })
	}
}

// usefulSection returns where a candidate would cut the cell, or nil if that cut would only follow a rounding error.
func (b *builder) usefulSection(c cell, best candidate, now turn) winding.Winding {
	if !c.isCutBy(best.knife.Plane) {
		return nil
	}
	section := b.section(c, best.knife.Plane)
	if len(section) < 3 || now&crumbTurn != 0 && float64(best.area) < section.Area()/50 {
		return nil
	}
	return section
}

func (b *builder) fork(n *node, facets []facet, c cell, section winding.Winding, cluster *node) {
	points, walls, lent := b.height, b.walls.height, b.facets.height
	if b.keepSections {
		section = b.shaper.arena.Keep(section)
		n.section = section
	} else {
		section = append(b.reserve(len(section)), section...)
	}
	cells := b.splitCell(c, n.knife.Plane, section)
	halves := b.splitFacets(facets, n.knife)

	const worthSharing = 256
	if min(len(halves[0]), len(halves[1])) < worthSharing {
		n.children[0] = b.branch(halves[0], cells[0], cluster)
		n.children[1] = b.branch(halves[1], cells[1], cluster)
	} else {
		b.forkInParallel(n, halves, cells, cluster)
	}
	b.height, b.walls.height, b.facets.height = points, walls, lent
}

func (b *builder) forkInParallel(n *node, halves [2][]facet, cells [2]cell, cluster *node) {
	b.crew.both(func() { n.children[0] = b.branch(halves[0], cells[0], cluster) }, func(elsewhere bool) {
		worker := b
		if elsewhere {
			worker = b.newBuilder()
		}
		n.children[1] = worker.branch(halves[1], cells[1], cluster)
	})
}

// splitFacets deals the facets to the two sides of k, in order, and drops those
// on it. The side that gets more of them takes over their memory.
func (b *builder) splitFacets(facets []facet, k *knife) (halves [2][]facet) {
	var counts [winding.Cross + 1]int
	b.sides = b.sides[:0]
	for i := range facets {
		side := winding.On
		if f := &facets[i]; f.knife != k && !k.liesOn(f.points, f.knife.Normal) {
			side = f.side(k, b.epsilon)
		}
		b.sides = append(b.sides, side)
		counts[side]++
	}
	front, back := facets[:0], facets[:0]
	if counts[winding.Front] < counts[winding.Back] {
		front = b.facets.reserve(counts[winding.Front] + counts[winding.Cross])
	} else {
		back = b.facets.reserve(counts[winding.Back] + counts[winding.Cross])
	}
	for i, side := range b.sides {
		switch side {
		case winding.Front:
			front = append(front, facets[i])
		case winding.Back:
			back = append(back, facets[i])
		case winding.Cross:
			f := facets[i]
			inFront, behind := b.split(f.points, k.Plane, b.epsilon)
			front, back = append(front, f.withPoints(inFront)), append(back, f.withPoints(behind))
		}
	}
	return [2][]facet{front, back}
}
