package snapshot

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
)

const (
	// maxLeaves is the number of leaves from which an entity counts as visible everywhere.
	maxLeaves = 32
	// eyeSlack covers the view's bob, which the server does not know of.
	eyeSlack = 8
)

// placement is the leaves that a box touches. The C engine finds them whenever an
// entity moves; finding them only when a client needs them is the same, and cheaper.
type placement struct {
	box    geom.Box
	known  bool
	count  uint8
	leaves [maxLeaves]int32 // bits of a visibility row
}

// sight is the set of leaves that may be seen from around an eye. C: SV_FatPVS.
type sight struct {
	level        *bsp.File
	visible, row []byte
	from, next   []int32 // the leaves around the eye
}

func newSight(level *bsp.File) sight {
	size := level.VisRowSize()
	return sight{level, make([]byte, size), make([]byte, size), make([]int32, 0, maxLeaves), make([]int32, 0, maxLeaves)}
}

func (s *sight) lookFrom(eye geom.Vec3) {
	s.next = s.next[:0]
	s.gather(s.level.Models[0].HeadNodes[0], eye)
	if slices.Equal(s.from, s.next) {
		return
	}
	s.from, s.next = s.next, s.from
	clear(s.visible)
	for _, leaf := range s.from {
		s.level.VisibleLeaves(int(leaf), s.row)
		for i, bits := range s.row {
			s.visible[i] |= bits
		}
	}
}

func (s *sight) gather(at int32, eye geom.Vec3) {
	for at >= 0 {
		node := &s.level.Nodes[at]
		d := s.level.Planes[node.Plane].Distance(eye)
		if at = node.Children[1]; d > eyeSlack {
			at = node.Children[0]
		} else if !(d < -eyeSlack) {
			s.gather(node.Children[0], eye)
		}
	}
	if s.level.Leaves[^at].Contents != bsp.Solid {
		s.next = append(s.next, ^at)
	}
}

// sees reports whether any of the leaves that something touches may be visible.
func (s *sight) sees(leaves []int32) bool {
	for _, bit := range leaves {
		if i := uint32(bit) / 8; i < uint32(len(s.visible)) && s.visible[i]&(1<<(bit&7)) != 0 {
			return true
		}
	}
	return len(leaves) == maxLeaves
}

// of returns the leaves that a box touches. p remembers where it was last time.
func (p *placement) of(level *bsp.File, box *geom.Box) []int32 {
	if !p.known || p.box != *box {
		p.box, p.known, p.count = *box, true, 0
		p.place(level, level.Models[0].HeadNodes[0])
	}
	return p.leaves[:p.count]
}

// place is C's SV_FindTouchedLeafs.
func (p *placement) place(level *bsp.File, at int32) {
	for at >= 0 && p.count < maxLeaves {
		node := &level.Nodes[at]
		var front, back bool
		if plane := &level.Planes[node.Plane]; uint32(plane.Type) < 3 {
			back = !(plane.Dist <= p.box.Min[plane.Type])
			front = !back || !(plane.Dist >= p.box.Max[plane.Type])
		} else {
			front, back = plane.Sides(p.box)
		}
		if at = node.Children[0]; back {
			if front {
				p.place(level, at)
			}
			at = node.Children[1]
		}
	}
	if p.count < maxLeaves && level.Leaves[^at].Contents != bsp.Solid {
		p.leaves[p.count] = ^at - 1
		p.count++
	}
}
