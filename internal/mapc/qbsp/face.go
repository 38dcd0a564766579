package qbsp

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// straightEpsilon is how far a corner may be from the line between its neighbours and count as on it.
const straightEpsilon = 0.002

// A face is a polygon to be drawn. It lies on the knife of the node that holds it.
type face struct {
	look
	points winding.Winding
	leaves []*node    // from which it may be seen
	loops  [][]uint32 // its corners as vertex numbers; several loops if one would have too many
}

// look is what two faces must share to become one.
type look struct {
	skin     *skin
	isBack   bool // it looks against its knife's normal
	isInside bool // it looks into its brush
}

// drawing is what hull 0 has beyond its tree.
type drawing struct {
	vertices []geom.Vec3
	portals  *prt.File // only in the world
}

// draw gives the tree its faces, and finishes it.
func (j *hullJob) draw(root *node, shards []shard) (d drawing) {
	placer := placer{}
	for _, s := range shards {
		placer.place(root, s, s.points)
	}
	if root.prune(); root.isLeaf() {
		root.children, root.knife = [2]*node{new(*root), new(*root)}, floor()
	}
	var holders []*node
	root.walk(func(n *node) {
		if len(n.faces) > 0 {
			holders = append(holders, n)
		}
	})
	j.crew.batches(0, len(holders), 256, func(from, to int) {
		sv := sieve{epsilon: flushEpsilon}
		for _, n := range holders[from:to] {
			j.finishFaces(n, &sv)
		}
	})
	if j.model.isWorld {
		clusters := findClusters(j.crew, root, j.Epsilon)
		clusters.showFacesInFences(holders)
		d.portals = clusters.file
	}
	d.vertices = j.stitch(holders)
	return d
}

// A placer hands polygons to the nodes whose planes they lie on, cutting them along the nodes above.
type placer struct {
	arena winding.Arena
	cutter
	path []*node
}

func (p *placer) place(n *node, s shard, w winding.Winding) {
	height, depth := p.height, len(p.path)
	defer func() { p.height, p.path = height, p.path[:depth] }()
	for !n.isLeaf() {
		if n.knife.liesOn(w, s.side.plane.Normal) {
			p.attach(n, s, w)
			return
		}
		p.path = append(p.path, n)
		switch w.Classify(n.knife.Plane, flushEpsilon) {
		case winding.On:
			return
		case winding.Front:
			n = n.children[0]
		case winding.Back:
			n = n.children[1]
		case winding.Cross:
			front, back := p.split(w, n.knife.Plane, flushEpsilon)
			p.place(n.children[0], s, front)
			n, w = n.children[1], back
		}
	}
	// A piece may be flush with a plane that the whole polygon was not. Any other is hidden, or a crumb.
	for _, above := range slices.Backward(p.path) {
		if areParallel(above.knife.Normal, s.side.plane.Normal) && w.Classify(above.knife.Plane, hairWidth) == winding.On {
			p.attach(above, s, w)
			return
		}
	}
}

func (p *placer) attach(n *node, s shard, w winding.Winding) {
	if w = simplify(p.arena.Keep(w)); len(w) < 3 {
		return
	}
	front := look{s.side.skin, n.knife.Normal.Dot(s.side.plane.Normal) < 0, false}
	n.faces = append(n.faces, &face{look: front, points: w})
	if s.brush.mirrored {
		front.isBack, front.isInside = !front.isBack, true
		n.faces = append(n.faces, &face{look: front, points: w.Reversed()})
	}
}

// simplify removes, in place, the corners that rounding has added: those next to another, and those on a straight edge.
func simplify(w winding.Winding) winding.Winding {
	for i := len(w) - 1; i >= 0 && len(w) >= 3; i-- {
		before, after := w[(i+len(w)-1)%len(w)], w[(i+1)%len(w)]
		along, _ := after.Sub(before).Normalize()
		if offset := w[i].Sub(before); offset.Length() < 2*flushEpsilon || offset.Cross(along).Length() < straightEpsilon {
			w = slices.Delete(w, i, i+1)
		}
	}
	return w
}

// finishFaces joins a node's faces where it can, cuts them to the size of a lightmap, and finds their leaves.
func (j *hullJob) finishFaces(n *node, sv *sieve) {
	if !j.NoMerge {
		n.faces = mergeFaces(n.faces, n.knife.Normal)
	}
	var done []*face
	for _, f := range n.faces {
		for _, w := range subdivide(f.points, f.skin, j.Subdivide) {
			piece := &face{look: f.look, points: w}
			if piece.findLeaves(n, sv); len(piece.leaves) > 0 {
				done = append(done, piece)
			}
		}
	}
	n.faces = done
}

// findLeaves lists the open leaves that touch the face's front.
func (f *face) findLeaves(n *node, sv *sieve) {
	normal, child := n.knife.Normal, n.children[0]
	if f.isBack {
		normal, child = normal.Neg(), n.children[1]
	}
	note := func(leaf *node, _ winding.Winding) bool {
		if leaf.contents != solid && !slices.Contains(f.leaves, leaf) {
			f.leaves = append(f.leaves, leaf)
		}
		return true
	}
	sv.drop(child, f.points, normal, note)
	if len(f.leaves) == 0 { // it is hidden, unless by a mere film of solid
		lifted := make(winding.Winding, len(f.points))
		for i, p := range f.points {
			lifted[i] = p.AddScaled(hairWidth, normal)
		}
		sv.drop(child, lifted, normal, note)
	}
}

// mergeFaces joins faces that look alike and share an edge, as long as the result is convex.
func mergeFaces(faces []*face, normal winding.Vec) []*face {
	if len(faces) < 2 {
		return faces
	}
	// An edge is known by its middle, on a grid that is shifted off the round numbers.
	type edge struct {
		look
		middle [3]int32
	}
	edgeOf := func(f *face, i int) edge {
		m := f.points[i].Add(f.points[(i+1)%len(f.points)])
		return edge{f.look, [3]int32{int32(math.Floor(m.X + 0.4375)), int32(math.Floor(m.Y + 0.4375)), int32(math.Floor(m.Z + 0.4375))}}
	}
	owners := make(map[edge]*face, 4*len(faces))
	for _, f := range faces {
		facing := normal
		if f.isBack {
			facing = normal.Neg()
		}
		for i := 0; i < len(f.points); i++ {
			if other := owners[edgeOf(f, i)]; other != nil {
				if joined := join(f.points, other.points, facing); joined != nil {
					f.points, other.points, i = joined, nil, -1
				}
			}
		}
		for i := range f.points {
			owners[edgeOf(f, i)] = f
		}
	}
	return slices.DeleteFunc(faces, func(f *face) bool { return f.points == nil })
}

// join returns the union of two polygons, or nil if they share no edge or the union is not convex.
func join(a, b winding.Winding, normal winding.Vec) winding.Winding {
	near := func(p, q winding.Vec) bool { d := p.Sub(q); return d.Dot(d) < flushEpsilon*flushEpsilon }
	at := func(w winding.Winding, i int) winding.Vec { return w[(i+len(w))%len(w)] }
	// bulge is how far a corner stands out from the line between its neighbours.
	bulge := func(before, corner, after winding.Vec) float64 {
		outward, _ := normal.Cross(after.Sub(before)).Normalize()
		return outward.Dot(corner.Sub(before))
	}
	for i := range a {
		for k := range b {
			if !near(a[i], at(b, k+1)) || !near(at(a, i+1), b[k]) {
				continue
			}
			start, end := bulge(at(a, i-1), a[i], at(b, k+2)), bulge(at(b, k-1), b[k], at(a, i+2))
			if start < -straightEpsilon || end < -straightEpsilon {
				return nil
			}
			union := make(winding.Winding, 0, len(a)+len(b)-2)
			if end > straightEpsilon {
				union = append(union, b[k])
			}
			for n := 2; n < len(a); n++ {
				union = append(union, at(a, i+n))
			}
			if start > straightEpsilon {
				union = append(union, a[i])
			}
			for n := 2; n < len(b); n++ {
				union = append(union, at(b, k+n))
			}
			// Needle-thin polygons can fool the tests above, but not this one.
			if len(union) < 3 || math.Abs(union.Area()-a.Area()-b.Area()) > flushEpsilon*union.Bounds().Size().Length() {
				return nil
			}
			return union
		}
	}
	return nil
}

// lightmapSpan rounds a limit in texels down to whole luxels. Engines that scale lightmaps allow 256 a side.
func lightmapSpan(s *skin, limit int) float64 {
	return float64(min(limit, 255<<min(s.luxelShift, 4)) / bsp.LuxelSize * bsp.LuxelSize)
}

// subdivide cuts a polygon into equal strips, each of whose lightmaps spans at most limit texels and one luxel more.
func subdivide(w winding.Winding, s *skin, limit int) []winding.Winding {
	pieces := []winding.Winding{w}
	if limit <= 0 || s.isUnlit {
		return pieces
	}
	span := lightmapSpan(s, limit)
	for _, v := range s.vecs {
		direction, density := winding.FromVec3(geom.Vec3(v[:3])).Normalize()
		// Corners will be welded and rounded, and that must not carry one into another luxel.
		slop := min(0.01+2*weldDistance*density, bsp.LuxelSize/4)
		for i := 0; i < len(pieces); i++ {
			lo, hi := math.Inf(1), math.Inf(-1)
			for _, p := range pieces[i] {
				texel := float64(direction.Dot(p)*density) + float64(v[3])
				lo, hi = min(lo, texel-slop), max(hi, texel+slop)
			}
			first := math.Floor(lo/bsp.LuxelSize) * bsp.LuxelSize
			if hi-first <= span+bsp.LuxelSize || hi-lo <= span+2*slop+1e-9 && isOnGrid(pieces[i]) {
				continue
			}
			strips := math.Ceil((hi - first - bsp.LuxelSize) / span)
			// A cut falls halfway between two luxels, where rounding cannot move it past either.
			texel := first + float64(math.Ceil((hi-first-bsp.LuxelSize)/strips/bsp.LuxelSize)*bsp.LuxelSize) + bsp.LuxelSize/2
			if plane := (winding.Plane{Normal: direction, Dist: (texel - float64(v[3])) / density}); pieces[i].Classify(plane, 1e-6) == winding.Cross {
				rest, strip := pieces[i].Split(plane, 1e-6, nil, nil)
				pieces[i] = strip
				pieces = append(pieces, rest)
			}
		}
	}
	return pieces
}

// isOnGrid reports whether a polygon's corners are whole numbers, which rounding will not move.
func isOnGrid(w winding.Winding) bool {
	isWhole := func(v float64) bool { return snap(v) == math.Round(v) }
	return !slices.ContainsFunc(w, func(p winding.Vec) bool { return !isWhole(p.X) || !isWhole(p.Y) || !isWhole(p.Z) })
}
