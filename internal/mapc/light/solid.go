package light

import (
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// solids tells whether a point is inside a wall, by the level's own tree.
type solids struct {
	nodes []solidNode
	world int32
}

// solidNode is a bsp.Node with its plane at hand, and with a leaf as only openLeaf or solidLeaf.
type solidNode struct {
	plane    winding.Plane
	children [2]int32
}

const (
	openLeaf  = -1
	solidLeaf = -2
)

// touching is how near a wall counts as inside it.
const touching = 0.1

// newSolids takes solid and sky leaves as solid, but for those that open marks, which may be nil.
func newSolids(level *bsp.File, open []bool) *solids {
	s := &solids{nodes: make([]solidNode, len(level.Nodes)), world: level.Models[0].HeadNodes[0]}
	for i, n := range level.Nodes {
		s.nodes[i] = solidNode{winding.FromPlane(level.Planes[n.Plane].Plane), n.Children}
		for side, child := range n.Children {
			if child >= 0 {
				continue
			}
			s.nodes[i].children[side] = openLeaf
			if c := level.Leaves[^child].Contents; (c == bsp.Solid || c == bsp.Sky) && (open == nil || !open[^child]) {
				s.nodes[i].children[side] = solidLeaf
			}
		}
	}
	return s
}

// near reports whether a kind of leaf under a node may be within radius of p.
func (s *solids) near(node int32, p vec, radius float64, kind int32) bool {
	for node >= 0 {
		n := &s.nodes[node]
		switch d := n.plane.Distance(p); {
		case d > radius:
			node = n.children[0]
		case d >= -radius && s.near(n.children[0], p, radius, kind):
			return true
		default:
			node = n.children[1]
		}
	}
	return node == kind
}

func (s *solids) inWorld(p vec) bool { return s.world >= 0 && s.near(s.world, p, touching, solidLeaf) }

func (s *solids) inModel(m *model, p vec) bool {
	return m.HeadNodes[0] >= 0 && s.near(m.HeadNodes[0], p.Sub(m.offset), touching, solidLeaf)
}

// nudge moves a point that is on or just inside a wall out of it: by 2 units,
// which puts it in front of the wall's own samples.
func (s *solids) nudge(p vec) (moved vec, ok bool) {
	const step = 2
	if !s.inWorld(p) {
		return p, true
	}
	if s.near(s.world, p, step, openLeaf) {
		for try := range 6 {
			if moved = p.AddScaled(float64(try%2*2-1)*step, winding.Axis(try/2)); !s.inWorld(moved) {
				return moved, true
			}
		}
	}
	return p, false
}

// outline calls add with the sides of each solid leaf under a node. bounds face into the node.
func (s *solids) outline(node int32, bounds []winding.Plane, add func(winding.Winding)) {
	if node >= 0 {
		n := &s.nodes[node]
		s.outline(n.children[0], append(bounds, n.plane), add)
		s.outline(n.children[1], append(bounds, n.plane.Flip()), add)
		return
	}
	for i := 0; node == solidLeaf && i < len(bounds); i++ {
		w := winding.Square(nil, bounds[i].Flip(), 1<<20)
		for j := 0; j < len(bounds) && w != nil; j++ {
			w, _ = w.Clip(bounds[j], 0.001, nil)
		}
		if w != nil {
			add(w)
		}
	}
}
