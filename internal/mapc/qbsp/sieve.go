package qbsp

import (
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A sieve drops polygons through a tree.
type sieve struct {
	cutter
	epsilon    float64
	atClusters bool // stop there, not at leaves
}

// drop calls visit with each leaf that w reaches, and the piece of w in it, until
// visit returns false. Where w lies on a knife it goes to the side that toward points to.
func (s *sieve) drop(n *node, w winding.Winding, toward winding.Vec, visit func(*node, winding.Winding) bool) bool {
	for !n.isLeaf() && (!s.atClusters || !n.isCluster) {
		switch side := w.Classify(n.knife.Plane, s.epsilon); {
		case side == winding.Cross:
			height := s.height
			front, back := s.split(w, n.knife.Plane, s.epsilon)
			more := s.drop(n.children[0], front, toward, visit) && s.drop(n.children[1], back, toward, visit)
			s.height = height
			return more
		case side == winding.Front || side == winding.On && n.knife.Normal.Dot(toward) > 0:
			n = n.children[0]
		default:
			n = n.children[1]
		}
	}
	return visit(n, w)
}

// portals calls visit with each polygon in which two open leaves meet on a fork's knife.
func (s *sieve) portals(fork *node, isOpen func(*node) bool, visit func(front, back *node, w winding.Winding)) {
	for _, child := range fork.children {
		if child.isLeaf() && !isOpen(child) {
			return
		}
	}
	normal := fork.knife.Normal
	s.drop(fork.children[0], fork.section, normal, func(front *node, w winding.Winding) bool {
		return !isOpen(front) || s.drop(fork.children[1], w, normal.Neg(), func(back *node, w winding.Winding) bool {
			if isOpen(back) {
				visit(front, back, w)
			}
			return true
		})
	})
}

// width returns about how wide a polygon is in its narrow direction.
func width(w winding.Winding) float64 {
	return w.Area() / max(w.Bounds().Size().Length(), 1e-9)
}
