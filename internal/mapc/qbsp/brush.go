package qbsp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Where floats bite. Editors write sloping planes through rounded points, so
// faces that were meant to be flush seldom are, and corners poke through walls.
const (
	// flushEpsilon is how near two faces must be to count as one surface.
	flushEpsilon = 0.01
	// parallelCos is the cosine of the widest angle between such faces.
	parallelCos = 0.9995
	// MaxCoordinate is how far from the origin a brush may reach.
	MaxCoordinate = 1 << 18
)

// A brush is a convex solid: the space behind all of its sides.
type brush struct {
	sides    []side
	bounds   winding.Box
	contents contents
	order    int // of two flush faces, that with the higher order, or else the later, is drawn

	collides   bool
	mirrored   bool // its faces are also drawn from inside
	keepsSeams bool // its faces are drawn even inside a brush of the same contents
}

type side struct {
	plane  winding.Plane // facing out
	points winding.Winding
	skin   *skin // nil if the side is never drawn
	role   sideRole
}

type sideRole uint8

const (
	plainSide    sideRole = iota
	unusedSide            // of a hint brush: gives the tree no plane
	immobileSide          // "bevel": stays put when the brush is grown
)

// A shaper finds the polygons of brushes.
type shaper struct {
	epsilon float64
	arena   winding.Arena
	buffers [2]winding.Winding
	corners []winding.Vec
	outline []winding.Vec
	sides   []side
}

// section returns the part of a plane that is behind n others, or nil. It lasts until the next call.
func (s *shaper) section(p winding.Plane, n int, bound func(i int) *winding.Plane) winding.Winding {
	w, spare := winding.Square(s.buffers[0], p, 4*MaxCoordinate), s.buffers[1]
	for i := range n {
		other := bound(i)
		if other == nil {
			continue
		}
		switch rest, side := w.Clip(other.Flip(), s.epsilon, spare); side {
		case winding.Back:
			return nil
		case winding.Cross:
			w, spare = rest, w
		}
	}
	s.buffers = [2]winding.Winding{w, spare}
	return w
}

// shape gives b those of sides that touch it, with their polygons, and its bounds.
func (s *shaper) shape(b *brush, sides []side) error {
	b.sides, b.bounds = make([]side, 0, len(sides)), winding.EmptyBox()
	for i, sd := range sides {
		w := s.section(sd.plane, len(sides), func(j int) *winding.Plane {
			if j == i {
				return nil
			}
			return &sides[j].plane
		})
		if len(w) >= 3 {
			sd.points = s.arena.Keep(w)
			b.sides = append(b.sides, sd)
			b.bounds.Include(w...)
		}
	}
	size, far := b.bounds.Size(), b.bounds.Min.Abs()
	if top := b.bounds.Max.Abs(); len(b.sides) > 0 && max(far.X, far.Y, far.Z, top.X, top.Y, top.Z) > MaxCoordinate {
		return fmt.Errorf("is open, or reaches past %d units", MaxCoordinate)
	}
	if len(b.sides) < 4 || min(size.X, size.Y, size.Z) <= s.epsilon {
		return errors.New("has no volume")
	}
	return nil
}

// grow returns the places where a box would overlap b. Moving each side out is
// not enough: sharp edges would grow into spikes. Bevels cut those off, and they
// are the edges of the brush's outline as seen along each axis, with its bounds.
func (s *shaper) grow(b *brush, box geom.Box) (grown brush, err error) {
	s.sides, s.corners = s.sides[:0], s.corners[:0]
	for axis := range 3 {
		s.sides = append(s.sides,
			side{plane: winding.Plane{Normal: winding.Axis(axis), Dist: b.bounds.Max.At(axis)}},
			side{plane: winding.Plane{Normal: winding.Axis(axis).Neg(), Dist: -b.bounds.Min.At(axis)}})
	}
	for _, sd := range b.sides {
		s.addSide(side{plane: sd.plane, role: sd.role})
		s.corners = append(s.corners, sd.points...)
	}
	for axis, slopes := 0, len(s.sides) > 6; slopes && axis < 3; axis++ {
		s.addBevels(axis)
	}
	lo, hi := winding.FromVec3(box.Min), winding.FromVec3(box.Max)
	center, half := lo.Add(hi).Scale(0.5), hi.Sub(lo).Scale(0.5)
	for i := range s.sides {
		if p := &s.sides[i].plane; s.sides[i].role != immobileSide {
			p.Dist += p.Normal.Abs().Dot(half) - p.Normal.Dot(center)
		}
	}
	grown.contents = solid
	return grown, s.shape(&grown, s.sides)
}

// addSide adds a side, unless there is one that faces the same way.
func (s *shaper) addSide(sd side) {
	for i := range s.sides {
		if s.sides[i].plane.Normal.Dot(sd.plane.Normal) > 1-1e-10 {
			s.sides[i].role = max(s.sides[i].role, sd.role)
			return
		}
	}
	s.sides = append(s.sides, sd)
}

// addBevels finds the outline of the corners, flattened along an axis, by Andrew's monotone chain.
func (s *shaper) addBevels(axis int) {
	const grid = 1 << 20
	u, v := (axis+1)%3, (axis+2)%3
	flat := s.buffers[0][:0]
	for _, c := range s.corners {
		// On a grid, corners that should line up do, and the chain's turns are not decided by noise.
		flat = append(flat, winding.Vec{X: math.Round(c.At(u)*grid) / grid, Y: math.Round(c.At(v)*grid) / grid})
	}
	slices.SortFunc(flat, func(a, b winding.Vec) int {
		if a.X != b.X {
			return cmp.Compare(a.X, b.X)
		}
		return cmp.Compare(a.Y, b.Y)
	})
	for range 2 { // the lower half of the outline, then the upper
		chain := s.outline[:0]
		for _, p := range flat {
			for n := len(chain); n >= 2 && chain[n-1].Sub(chain[n-2]).Cross(p.Sub(chain[n-2])).Z <= 0; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		for i := 1; i < len(chain); i++ {
			// A very short edge has no direction to speak of, and its spike is as small.
			if along, length := chain[i].Sub(chain[i-1]).Normalize(); length > 0.05 {
				bevel := winding.Plane{Normal: winding.Vec{}.With(u, along.Y).With(v, 0-along.X), Dist: math.Inf(-1)}
				for _, c := range s.corners {
					bevel.Dist = max(bevel.Dist, bevel.Normal.Dot(c))
				}
				s.addSide(side{plane: bevel})
			}
		}
		s.outline = chain
		slices.Reverse(flat)
	}
	s.buffers[0] = flat
}

// holds reports whether p is in the brush or on it.
func (b *brush) holds(p winding.Vec) bool {
	for i := range b.sides {
		if b.sides[i].plane.Distance(p) > 1e-7 {
			return false
		}
	}
	return true
}

// areParallel reports whether two planes face the same way or opposite ways.
func areParallel(a, b winding.Vec) bool { return math.Abs(a.Dot(b)) > parallelCos }

// solids is the brushes of one hull of one model, with an index.
type solids struct {
	brushes []brush
	index   boxTree
}

func newSolids(brushes []brush) *solids {
	return &solids{brushes, newBoxTree(len(brushes), func(i int) winding.Box { return brushes[i].bounds })}
}

// contentsAt returns the contents of all brushes that hold p, or just solid if one is that.
func (s *solids) contentsAt(p winding.Vec) (c contents) {
	for i := range s.index.touching(winding.Box{Min: p, Max: p}) {
		if b := &s.brushes[i]; c&b.contents == 0 && b.holds(p) {
			if b.contents == solid {
				return solid
			}
			c |= b.contents
		}
	}
	return c
}
