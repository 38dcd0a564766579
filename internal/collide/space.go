package collide

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Body is an entity as collision sees it. Its fields are read afresh by every
// query, but it is found only near where it was last linked.
type Body struct {
	V      *vm.Fields
	Entity vm.Entity // how other bodies' fields name it
	Number int32
	Free   bool // the entity has been removed

	slot int32
	list *bodyList
}

// Space is a world and the bodies in it. It is for one goroutine at a time.
type Space struct {
	// Models is indexed by a body's ModelIndex. Those with no shape are nil.
	Models []*Model
	// Unfiltered, if it points to true, says that a body's AbsBox may have
	// changed since it was linked. Queries are then slower, and still right.
	Unfiltered *bool
	// Fault is told of a body that is in no state to be hit. If it returns, the body is passed through.
	Fault func(b *Body, problem string)

	world *Body
	level *Model
	areas [numAreas]area
	grid  grid
	box   boxHull
	near  []*Body
	tracer
}

// The tree's shape decides in which order bodies are met, and so who is touched
// first: it has to be the C engine's. The children of area i are 2i+1 and 2i+2.
const (
	areaDepth = 4
	numForks  = 1<<areaDepth - 1
	numAreas  = 2*numForks + 1
)

// An area holds the bodies that are inside it but inside neither of its halves.
type area struct {
	axis  int
	dist  float32
	lists [2]bodyList
}

// The lists of an area.
const (
	solids = iota
	triggers
)

// NewSpace returns an empty space. The world's shape becomes model 1.
func NewSpace(world *Body, level *Model) *Space {
	s := &Space{
		Models: []*Model{nil, level}, Unfiltered: new(bool), Fault: func(*Body, string) {},
		world: world, level: level, grid: newGrid(level.Bounds),
		near: make([]*Body, 0, usualRoom), tracer: tracer{make([]crossing, usualRoom)},
	}
	s.box.init()
	s.divide(0, level.Bounds)
	return s
}

func (s *Space) divide(i int, bounds geom.Box) {
	a := &s.areas[i]
	for kind := range a.lists {
		a.lists[kind] = bodyList{keys: make([]uint64, 0, usualRoom), bodies: make([]*Body, 0, usualRoom)}
	}
	if i >= numForks {
		return
	}
	if size := bounds.Max.Sub(bounds.Min); !(size[0] > size[1]) {
		a.axis = 1
	}
	a.dist = 0.5 * (bounds.Max[a.axis] + bounds.Min[a.axis])
	upper, lower := bounds, bounds
	upper.Min[a.axis], lower.Max[a.axis] = a.dist, a.dist
	s.divide(2*i+1, upper)
	s.divide(2*i+2, lower)
}

// Unlink takes a body out of the space.
func (s *Space) Unlink(b *Body) {
	if b.list != nil {
		b.list.remove(b)
	}
}

// Link sets a body's AbsBox and files the body under it. It must follow every
// change of origin, size or solidity. C: SV_LinkEdict.
func (s *Space) Link(b *Body) {
	s.Unlink(b)
	if b == s.world || b.Free {
		return
	}
	// Moves stop short of a surface, so boxes must overlap before they quite meet.
	v, side, height := b.V, float32(1), float32(1)
	if v.Has(vm.FlagItem) {
		side, height = 15, 0
	}
	box := &v.AbsBox
	box.Min[0], box.Max[0] = v.Origin[0]+v.Box.Min[0]-side, v.Origin[0]+v.Box.Max[0]+side
	box.Min[1], box.Max[1] = v.Origin[1]+v.Box.Min[1]-side, v.Origin[1]+v.Box.Max[1]+side
	box.Min[2], box.Max[2] = v.Origin[2]+v.Box.Min[2]-height, v.Origin[2]+v.Box.Max[2]+height
	if v.Solid != vm.SolidNot {
		s.File(b, v.Solid == vm.SolidTrigger)
	}
}

// Filed yields each body in the space, and whether it was linked as a trigger.
// To File them in this order makes a space in which queries give the same results.
func (s *Space) Filed(yield func(b *Body, trigger bool) bool) {
	for i := range s.areas {
		for kind, list := range s.areas[i].lists {
			for slot, key := range list.keys {
				if key != vacant && !yield(list.bodies[slot], kind == triggers) {
					return
				}
			}
		}
	}
}

// File puts a body that is not in the space under the AbsBox that it has.
func (s *Space) File(b *Body, trigger bool) {
	box, i := &b.V.AbsBox, 0
	for i < numForks {
		a := &s.areas[i]
		if box.Min[a.axis] > a.dist {
			i = 2*i + 1
		} else if box.Max[a.axis] < a.dist {
			i = 2*i + 2
		} else {
			break
		}
	}
	kind := solids
	if trigger {
		kind = triggers
	}
	s.areas[i].lists[kind].add(b, s.grid.key(box))
}

// Triggers appends the triggers that b touches and that have a touch function.
func (s *Space) Triggers(out []*Body, b *Body) []*Body {
	for _, other := range s.gather(triggers, &b.V.AbsBox) {
		if other != b && Triggered(other, b) {
			out = append(out, other)
		}
	}
	return out
}

// Triggered reports whether trigger is one that b sets off.
func Triggered(trigger, b *Body) bool {
	return trigger.V.Touch != 0 && trigger.V.Solid == vm.SolidTrigger && touches(&b.V.AbsBox, &trigger.V.AbsBox)
}

func touches(a, b *geom.Box) bool {
	return !(a.Min[0] > b.Max[0] || a.Min[1] > b.Max[1] || a.Min[2] > b.Max[2] ||
		a.Max[0] < b.Min[0] || a.Max[1] < b.Min[1] || a.Max[2] < b.Min[2])
}

// gather returns, in the tree's order, some bodies among which are all that
// touch box. They are valid until the next call.
func (s *Space) gather(kind int, box *geom.Box) []*Body {
	probe := uint64(matchAll)
	if !*s.Unfiltered {
		probe = s.grid.probe(box)
	}
	near := s.near[:0]
	var later [areaDepth + 1]int
	for i, waiting := 0, 0; ; {
		a := &s.areas[i]
		list := &a.lists[kind]
		for slot := scan(list.keys, list.first, probe); slot < len(list.keys); slot = scan(list.keys, slot+1, probe) {
			near = append(near, list.bodies[slot])
		}
		if i < numForks {
			if box.Min[a.axis] < a.dist {
				later[waiting] = 2*i + 2
				waiting++
			}
			if box.Max[a.axis] > a.dist {
				i = 2*i + 1
				continue
			}
		}
		if waiting == 0 {
			s.near = near
			return near
		}
		waiting--
		i = later[waiting]
	}
}

// grid rounds a box outwards to six small integers in one word, so that a single
// subtraction compares all the sides of two boxes. A key holds the low sides and
// the mirrored high sides; a probe the opposite, with a guard bit above each.
// The boxes can touch only if no guard is borrowed from.
type grid struct{ origin, scale geom.Vec3 }

const (
	laneBits = 10
	lastCell = 1<<(laneBits-1) - 2 // one less than a lane can hold, so that vacant matches nothing
	lanes    = (1<<(6*laneBits) - 1) / (1<<laneBits - 1)
	guards   = lanes << (laneBits - 1)
	matchAll = guards | lanes*lastCell
	vacant   = lanes * (lastCell + 1)
)

func newGrid(bounds geom.Box) grid {
	g := grid{origin: bounds.Min}
	for axis, size := range bounds.Max.Sub(bounds.Min) {
		if size > 1 && size < math.MaxFloat32 {
			g.scale[axis] = lastCell / size
		}
	}
	return g
}

// cells returns the cells of a box's sides. Where one is NaN, the box fills that axis.
func (g *grid) cells(box *geom.Box) (low, high uint64) {
	for axis := range 3 {
		l, h := uint64(0), uint64(lastCell)
		if x := (box.Min[axis] - g.origin[axis]) * g.scale[axis]; x >= lastCell {
			l = lastCell
		} else if x > 0 {
			l = uint64(int32(x))
		}
		if x := (box.Max[axis] - g.origin[axis]) * g.scale[axis]; x <= 0 {
			h = 0
		} else if x < lastCell {
			h = uint64(int32(x))
		}
		low, high = low<<laneBits|l, high<<laneBits|h
	}
	return low, high
}

const (
	halfBits = 3 * laneBits
	mirror   = lanes >> halfBits * lastCell
)

func (g *grid) key(box *geom.Box) uint64 {
	low, high := g.cells(box)
	return low<<halfBits | (mirror - high)
}

func (g *grid) probe(box *geom.Box) uint64 {
	low, high := g.cells(box)
	return high<<halfBits | (mirror - low) | guards
}

// scan returns the first key from start on that matches probe, or len(keys).
func scan(keys []uint64, start int, probe uint64) int {
	for i := uint(start); i < uint(len(keys)); i++ {
		if (probe-keys[i])&guards == guards {
			return int(i)
		}
	}
	return len(keys)
}

// usualRoom is enough for an ordinary level never to grow a slice in play.
const usualRoom = 128

// bodyList keeps bodies in the order in which they were linked. Removal leaves
// a vacant slot, and those are squeezed out when they get in the way.
type bodyList struct {
	keys   []uint64
	bodies []*Body
	first  int // all before it are vacant
	count  int
}

func (l *bodyList) add(b *Body, key uint64) {
	if used := len(l.keys); used-l.first > 2*l.count+4 || used == cap(l.keys) && used > l.count+l.count/2 {
		l.squeeze()
	}
	b.list, b.slot = l, int32(len(l.keys))
	l.keys, l.bodies = append(l.keys, key), append(l.bodies, b)
	l.count++
}

func (l *bodyList) remove(b *Body) {
	l.keys[b.slot], b.list = vacant, nil
	l.count--
	for l.first < len(l.keys) && l.keys[l.first] == vacant {
		l.first++
	}
}

func (l *bodyList) squeeze() {
	n := 0
	for i := l.first; i < len(l.keys); i++ {
		if l.keys[i] != vacant {
			l.keys[n], l.bodies[n] = l.keys[i], l.bodies[i]
			l.bodies[n].slot = int32(n)
			n++
		}
	}
	l.keys, l.bodies, l.first = l.keys[:n], l.bodies[:n], 0
}
