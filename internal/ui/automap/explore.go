package automap

import (
	"math"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
)

// bitSet has a bit for each of some things.
type bitSet []byte

func newBitSet(n int) bitSet      { return make(bitSet, (n+7)/8) }
func (s bitSet) has(i int32) bool { return s[i/8]>>(i%8)&1 != 0 }

func (s bitSet) set(i int32, on bool) {
	if s[i/8] &^= 1 << (i % 8); on {
		s[i/8] |= 1 << (i % 8)
	}
}

// explorer finds which leaves the player has seen. The potentially visible set
// would give away what is round corners and behind doors, so it casts a few
// lines of sight at a time, which between them soon fill the view.
type explorer struct {
	bsp   *bsp.File
	seen  bitSet // leaves
	found int    // goes up whenever that changes
	rays  int

	// The line of sight being followed.
	from, along geom.Vec3
	medium      bsp.Contents
}

func (e *explorer) look(s *client.Survey) {
	const (
		raysAtOnce, far = 40, 8192
		across, down    = 55, 45 // degrees from the middle of the view
	)
	f := e.bsp
	e.medium = f.Leaves[f.LeafAt(s.Eye)].Contents
	if e.medium == bsp.Solid || e.medium == bsp.Sky {
		return
	}
	e.cast(s, geom.Vec3{2: -far}) // the floor underfoot
	for range raysAtOnce {
		// Steps by these two irrationals spread evenly over a square. Most go near the horizon, where most leaves are.
		e.rays++
		_, x := math.Modf(float64(e.rays) * 0.7548776662466927)
		_, y := math.Modf(float64(e.rays) * 0.5698402909980532)
		pitch := float32((2*y - 1) * math.Abs(2*y-1))
		forward, _, _ := geom.Basis(geom.Vec3{s.Angles[geom.Pitch] + down*pitch, s.Angles[geom.Yaw] + across*float32(2*x-1)})
		e.cast(s, forward.Scale(far))
	}
}

func (e *explorer) cast(s *client.Survey, along geom.Vec3) {
	reach := float32(1)
	e.along = along
	for _, thing := range s.Things {
		if thing.Submodel > 0 && thing.Submodel < len(e.bsp.Models) {
			e.from = s.Eye.Sub(thing.Origin)
			reach, _ = e.follow(e.bsp.Models[thing.Submodel].HeadNodes[0], 0, reach, false)
		}
	}
	e.from = s.Eye
	e.follow(e.bsp.Models[0].HeadNodes[0], 0, reach, true)
}

// follow takes part of the line through a tree, and returns where it ends and whether it was stopped.
// In the world's tree it notes the leaves, and a liquid's surface stops it too.
func (e *explorer) follow(child int32, start, end float32, world bool) (float32, bool) {
	f := e.bsp
	for child >= 0 {
		node := &f.Nodes[child]
		plane := &f.Planes[node.Plane]
		height, climb := plane.Distance(e.from), plane.Normal.Dot(e.along)
		side := 0
		if height+start*climb < 0 {
			side = 1
		}
		if child = node.Children[side]; (height+end*climb < 0) != (side == 1) {
			middle := geom.Clamp(-height/climb, start, end)
			if at, stopped := e.follow(child, start, middle, world); stopped {
				return at, true
			}
			child, start = node.Children[1-side], middle
		}
	}
	if contents := f.Leaves[^child].Contents; contents == bsp.Solid || world && contents != e.medium {
		return start, true
	}
	if world && !e.seen.has(^child) {
		e.discover(^child)
	}
	return end, false
}

// discover also takes the slivers that border a leaf, such as those over stairs, which few lines would ever meet.
func (e *explorer) discover(leaf int32) {
	const sliver = 24
	e.seen.set(leaf, true)
	e.found++
	own := &e.bsp.Leaves[leaf]
	if size := own.Bounds.Max.Sub(own.Bounds.Min); min(size[0], size[1]) <= 2*sliver {
		return // it may be a doorway, whose far side is shut off
	}
	eachLeaf(e.bsp, e.bsp.Models[0].HeadNodes[0], grown(own.Bounds, 1), func(other int32) {
		l := &e.bsp.Leaves[other]
		if size := l.Bounds.Max.Sub(l.Bounds.Min); min(size[0], size[1], size[2]) <= sliver && l.Contents == own.Contents {
			e.seen.set(other, true)
		}
	})
}

func grown(b geom.Box, by float32) geom.Box {
	return geom.Box{Min: b.Min.Sub(geom.Vec3{by, by, by}), Max: b.Max.Add(geom.Vec3{by, by, by})}
}

// eachLeaf visits the leaves of a tree that a box touches, but not the solid ones.
func eachLeaf(f *bsp.File, child int32, box geom.Box, visit func(leaf int32)) {
	if child < 0 {
		if f.Leaves[^child].Contents != bsp.Solid {
			visit(^child)
		}
		return
	}
	node := &f.Nodes[child]
	front, back := f.Planes[node.Plane].Sides(box)
	if front {
		eachLeaf(f, node.Children[0], box, visit)
	}
	if back {
		eachLeaf(f, node.Children[1], box, visit)
	}
}
