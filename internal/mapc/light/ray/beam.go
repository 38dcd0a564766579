package ray

import (
	"math/bits"

	"github.com/temblor-engine/temblor/internal/geom"
)

// MaxRays is the most rays in a Beam: one for each bit of a Mask.
const MaxRays = 64

// Mask is a set of a beam's rays.
type Mask uint64

// All returns the set of the first n rays.
func All(n int) Mask { return 1<<n - 1 }

// First returns the lowest ray of a set that is not empty.
func (m Mask) First() int { return bits.TrailingZeros64(uint64(m)) & (MaxRays - 1) }

// Rest returns the set without its lowest ray.
func (m Mask) Rest() Mask { return m & (m - 1) }

// Beam is some rays that start near each other and end near each other. Call Start,
// then any number of times aim it and cast it. It is for one goroutine.
type Beam struct {
	// Portable makes the beam use Go even where there is assembly.
	Portable bool

	state
	starts    geom.Box
	count     int
	shortened bool

	lastTree *Tree // neighbouring beams are often stopped by the same quad, so it is tried first
	lastQuad int32
}

// state is what the assembly sees. gen/main.go knows its fields by name.
type state struct {
	start, delta [3][MaxRays]float32 // ray i is start + t*delta, for t between 0 and reach
	reach        [MaxRays]float32
	limit        [MaxRays]float32 // how far a ray still needs testing; 0 when it is finished
	hit          [MaxRays]int32   // the nearest quad so far

	// The beam's cross-section at t is a box, whose sides move steadily. Side k
	// passes a child's side c at t = (c - origin[k]) * slowness[k]. If entering[k]
	// is all ones they overlap after that, and otherwise before. The first three
	// meet Node.Min, and the last three Node.Max.
	origin, slowness [6]float32
	entering         [6]int32

	groups int64   // of eight rays
	keep   float32 // a hit at t sets limit to t*keep: 1 finds the nearest, 0 finds any
	last   int32   // the latest quad that was hit
	stack  [MaxStack]int32
}

// Start sets where the rays start, and so how many there are, from 1 to MaxRays.
func (b *Beam) Start(points []geom.Vec3) {
	b.count, b.groups, b.shortened = len(points), int64(len(points)+7)/8, true
	b.starts = geom.Box{Min: points[0], Max: points[0]}
	for axis := range 3 {
		lo, hi := points[0][axis], points[0][axis]
		for i := range points {
			v := points[i][axis]
			if b.start[axis][i] = v; v < lo {
				lo = v
			} else if v > hi {
				hi = v
			}
		}
		b.starts.Min[axis], b.starts.Max[axis] = lo, hi
	}
}

// Toward makes every ray end at one point.
func (b *Beam) Toward(end geom.Vec3) {
	for axis, v := range end {
		delta := b.delta[axis][:b.count]
		for i, start := range b.start[axis][:len(delta)] {
			delta[i] = v - start
		}
		b.spread(axis, v-b.starts.Min[axis], v-b.starts.Max[axis])
	}
}

// Along makes every ray end at its start plus offset.
func (b *Beam) Along(offset geom.Vec3) {
	for axis, v := range offset {
		delta := b.delta[axis][:b.count]
		for i := range delta {
			delta[i] = v
		}
		b.spread(axis, v, v)
	}
}

// AlongEach makes each ray end at its start plus its own offset.
func (b *Beam) AlongEach(offsets []geom.Vec3) {
	for axis := range 3 {
		lo, hi := offsets[0][axis], offsets[0][axis]
		for i := range offsets {
			v := offsets[i][axis]
			b.delta[axis][i], lo, hi = v, min(lo, v), max(hi, v)
		}
		b.spread(axis, lo, hi)
	}
}

// spread sets how far the low and high sides of the cross-section move along an axis, and gives the rays their full length.
func (b *Beam) spread(axis int, lo, hi float32) {
	set := func(k int, origin, move float32, entersIfRising bool) {
		if -1e-20 < move && move < 1e-20 {
			move = 1e-20 // dividing by 0 would give NaN on a box's very side
		}
		b.origin[k], b.slowness[k], b.entering[k] = origin, 1/move, 0
		if move > 0 == entersIfRising {
			b.entering[k] = -1
		}
	}
	set(axis, b.starts.Max[axis], hi, true)
	set(axis+3, b.starts.Min[axis], lo, false)
	if b.shortened {
		for i := range b.count {
			b.reach[i] = 1
		}
		b.shortened = false
	}
}

// Shorten makes ray i end at the fraction t of its length, until the beam is aimed again.
func (b *Beam) Shorten(i int, t float32) { b.reach[i], b.shortened = max(t, 0), true }

// Point returns the place at the fraction t of ray i.
func (b *Beam) Point(i int, t float32) geom.Vec3 {
	return geom.Vec3{b.start[0][i], b.start[1][i], b.start[2][i]}.AddScaled(t, b.Offset(i))
}

// Offset returns the way from ray i's start to the end that it was aimed at.
func (b *Beam) Offset(i int) geom.Vec3 { return geom.Vec3{b.delta[0][i], b.delta[1][i], b.delta[2][i]} }

// Blocked returns those of rays that hit anything.
func (b *Beam) Blocked(tree *Tree, rays Mask) Mask {
	if rays == 0 || tree.Empty() {
		return 0
	}
	b.keep, b.stack[0] = 0, 0
	waiting := 1
	if tree == b.lastTree {
		b.stack[1], waiting = ^b.lastQuad, 2
	}
	blocked := b.cast(tree, rays, waiting)
	if blocked == rays {
		b.lastTree, b.lastQuad = tree, b.last
	}
	return blocked
}

// Nearest returns those of rays that hit anything, and finds for Hit what each hits first.
func (b *Beam) Nearest(tree *Tree, rays Mask) Mask {
	if rays == 0 || tree.Empty() {
		return 0
	}
	b.keep, b.stack[0] = 1, 0
	return b.cast(tree, rays, 1)
}

// Hit returns the id of the polygon that Nearest found for ray i, and at what fraction of the ray.
func (b *Beam) Hit(tree *Tree, i int) (id int32, t float32) { return tree.ids[b.hit[i]], b.limit[i] }

// Walk calls visit for the polygons that ray i passes through, in no useful order, until it returns false.
func (b *Beam) Walk(tree *Tree, i int, visit func(id int32, t float32) bool) {
	start, offset := b.Point(i, 0), b.Offset(i)
	var slowness geom.Vec3
	for axis, move := range offset {
		if slowness[axis] = 1e20; move < -1e-20 || move > 1e-20 {
			slowness[axis] = 1 / move
		}
	}
	for stack := append(b.stack[:0], 0); len(stack) > 0; {
		n := &tree.Nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		for slot, child := range n.Children {
			if child == 0 {
				break
			}
			near, far := float32(0), b.reach[i]
			for axis := range 3 {
				t0, t1 := (n.Min[axis][slot]-start[axis])*slowness[axis], (n.Max[axis][slot]-start[axis])*slowness[axis]
				near, far = max(near, min(t0, t1)), min(far, max(t0, t1))
			}
			switch {
			case near > far:
			case child > 0:
				stack = append(stack, child)
			default:
				if t, ok := b.meet(&tree.Quads[^child], i, b.reach[i]); ok && !visit(tree.ids[^child], t) {
					return
				}
			}
		}
	}
}

// castPortable is the twin of the assembly. It works through the waiting children
// on the stack, and returns the rays that hit something.
func (b *Beam) castPortable(tree *Tree, rays Mask, waiting int) (hits Mask) {
	b.limit = b.reach
	live, far := b.live(rays)
	for stack := b.stack[:waiting]; len(stack) > 0 && live != 0; {
		child := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; child >= 0 {
			stack = b.appendTouched(stack, &tree.Nodes[child], far)
			continue
		}
		var found Mask
		for m := live; m != 0; m = m.Rest() {
			i := m.First()
			if t, ok := b.meet(&tree.Quads[^child], i, b.limit[i]); ok {
				b.limit[i], b.hit[i], b.last = t*b.keep, ^child, ^child
				found |= 1 << i
			}
		}
		if found != 0 {
			hits |= found
			live, far = b.live(live)
		}
	}
	return hits
}

// live returns those of rays that are not finished, and the greatest of their limits.
func (b *Beam) live(rays Mask) (live Mask, far float32) {
	for ; rays != 0; rays = rays.Rest() {
		if i := rays.First(); b.limit[i] > 0 {
			live, far = live|1<<i, max(far, b.limit[i])
		}
	}
	return live, far
}

// appendTouched adds the children whose boxes the beam touches before t reaches far.
func (b *Beam) appendTouched(stack []int32, n *Node, far float32) []int32 {
	for slot, child := range n.Children {
		if child == 0 {
			break
		}
		enter, leave := float32(0), far
		for k, side := range [6]float32{n.Min[0][slot], n.Min[1][slot], n.Min[2][slot], n.Max[0][slot], n.Max[1][slot], n.Max[2][slot]} {
			if t := (side - b.origin[k]) * b.slowness[k]; b.entering[k] != 0 {
				enter = max(enter, t)
			} else {
				leave = min(leave, t)
			}
		}
		if enter <= leave {
			stack = append(stack, child)
		}
	}
	return stack
}

// meet reports whether and where ray i passes through a quad before limit.
// The conversions forbid fused multiplication and addition, which the assembly does not use.
func (s *state) meet(q *Quad, i int, limit float32) (t float32, ok bool) {
	dot := func(n *geom.Vec3, x, y, z float32) float32 {
		return float32(n[0]*x) + float32(n[1]*y) + float32(n[2]*z)
	}
	x, y, z := s.start[0][i], s.start[1][i], s.start[2][i]
	dx, dy, dz := s.delta[0][i], s.delta[1][i], s.delta[2][i]
	t = (q.Plane.Dist - dot(&q.Plane.Normal, x, y, z)) / dot(&q.Plane.Normal, dx, dy, dz)
	if !(t > 0 && t < limit) {
		return 0, false
	}
	x, y, z = x+float32(t*dx), y+float32(t*dy), z+float32(t*dz)
	for e := range q.Edges {
		if edge := &q.Edges[e]; !(dot(&edge.Normal, x, y, z) >= edge.Dist) {
			return 0, false
		}
	}
	return t, true
}
