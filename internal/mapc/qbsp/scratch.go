package qbsp

import (
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A stack lends memory to a recursion: each level notes the height, reserves
// what it needs, and goes back to that height when it returns.
type stack[T any] struct {
	blocks []*[stackBlock]T
	height int
}

const stackBlock = 256

// reserve returns an empty slice with room for n items.
func (s *stack[T]) reserve(n int) []T {
	if n > stackBlock {
		return make([]T, 0, n)
	}
	block, start := s.height/stackBlock, s.height%stackBlock
	if start+n > stackBlock {
		block, start = block+1, 0
	}
	if block == len(s.blocks) {
		s.blocks = append(s.blocks, new([stackBlock]T))
	}
	s.height = block*stackBlock + start + n
	return s.blocks[block][start : start : start+n]
}

// cutter splits polygons into memory from a stack.
type cutter struct{ stack[winding.Vec] }

func (c *cutter) split(w winding.Winding, p winding.Plane, epsilon float64) (front, back winding.Winding) {
	return w.Split(p, epsilon, c.reserve(len(w)+1), c.reserve(len(w)+1))
}
