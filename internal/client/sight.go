package client

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
)

// sight is the set of leaves that may be seen from the eye. It changes only
// when the eye enters another leaf, so it is unpacked only then.
type sight struct {
	world   *asset.Level
	leaf    int     // that holds the eye
	sources []int32 // the leaves whose sets make up visible; leaf 0 sees all
	wanted  []int32
	visible []byte
	row     []byte
	changes uint64
}

func newSight(world *asset.Level) sight {
	size := world.BSP.VisRowSize()
	return sight{world: world, visible: make([]byte, size), row: make([]byte, size)}
}

func (s *sight) root() int32 { return s.world.BSP.Models[0].HeadNodes[0] }

func (s *sight) contents() bsp.Contents { return s.world.BSP.Leaves[s.leaf].Contents }

func (s *sight) move(eye geom.Vec3, seeAll bool) {
	f := s.world.BSP
	s.leaf = f.LeafAt(eye)
	switch s.wanted = s.wanted[:0]; {
	case seeAll || s.contents() == bsp.Solid || s.contents() == bsp.Sky:
		s.wanted = append(s.wanted, 0)
	case s.touchesLiquid():
		// The near plane can be on the other side of the surface from the eye, so both sides must be drawn.
		reach := geom.Vec3{8, 8, 8}
		s.wanted = s.appendLeaves(s.wanted, s.root(), geom.Box{Min: eye.Sub(reach), Max: eye.Add(reach)})
	default:
		s.wanted = append(s.wanted, int32(s.leaf))
	}
	if slices.Equal(s.wanted, s.sources) {
		return
	}
	s.sources, s.changes = append(s.sources[:0], s.wanted...), s.changes+1
	clear(s.visible)
	for _, leaf := range s.sources {
		f.VisibleLeaves(int(leaf), s.row)
		for i, bits := range s.row {
			s.visible[i] |= bits
		}
	}
}

func (s *sight) touchesLiquid() bool {
	w := s.world
	leaf := &w.BSP.Leaves[s.leaf]
	return slices.ContainsFunc(w.BSP.MarkSurfaces[leaf.FirstMark:][:leaf.NumMarks], func(face uint32) bool {
		return w.Materials[w.Surfaces[face].Material].Kind.IsLiquid()
	})
}

// appendLeaves adds to out the open leaves below a node that a box touches.
func (s *sight) appendLeaves(out []int32, child int32, box geom.Box) []int32 {
	f := s.world.BSP
	if child < 0 {
		if leaf := ^child; f.Leaves[leaf].Contents != bsp.Solid && leaf > 0 && leaf <= f.Models[0].VisLeaves {
			out = append(out, leaf)
		}
		return out
	}
	node := &f.Nodes[child]
	front, back := f.Planes[node.Plane].Sides(box)
	if front {
		out = s.appendLeaves(out, node.Children[0], box)
	}
	if back {
		out = s.appendLeaves(out, node.Children[1], box)
	}
	return out
}

func (s *sight) seesAny(leaves []int32) bool {
	for _, leaf := range leaves {
		if s.visible[(leaf-1)/8]>>((leaf-1)%8)&1 != 0 {
			return true
		}
	}
	return false
}
