package qbsp

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A shard is a convex piece of a brush's side that no other brush hides.
type shard struct {
	points winding.Winding
	brush  *brush
	side   *side
}

// contact is how a side meets another brush.
type contact uint8

const (
	buried   contact = iota // the other brush is on both sides of it
	abutting                // only in front
	flush                   // only behind: the two have faces in the same place
)

// A hideRule says whether a side of own is lost where it meets other. later is whether other wins a tie.
type hideRule func(own, other *brush, how contact, later bool) bool

// hidesFace is the rule for what is drawn.
func hidesFace(own, other *brush, how contact, later bool) bool {
	const anySolid = solid | detailSolid
	switch a, b := own.contents, other.contents; {
	case a&anySolid != 0 && b&anySolid != 0:
		return how != flush || later
	case a&anySolid != 0:
		return b == sky && how != flush
	case a == b && how == flush:
		return later
	case a == b && a != sky && (own.keepsSeams || other.keepsSeams):
		return how == abutting && own.mirrored && other.mirrored && later // one two-sided face serves both
	case a == b:
		return true
	default:
		return b < a && (b&opaque != 0 || how != buried)
	}
}

// hidesBoundary returns the rule for where contents change, which is where the
// tree must cut. Structure ignores detail, so that it alone encloses the clusters.
func hidesBoundary(structure contents) hideRule {
	return func(own, other *brush, how contact, later bool) bool {
		switch a, b := own.contents, other.contents; {
		case a == b:
			return a != hint && hidesFace(own, other, how, later)
		case b > a || a&structure != 0 && b&structure == 0:
			return false
		case b == sky && a&(detailWall|fence) != 0:
			return how != buried
		default:
			return b&(opaque|detailWall) != 0 || how != buried && a != hint
		}
	}
}

// carve returns what is left of the sides that wanted accepts, after the other brushes have hidden their parts.
func (s *solids) carve(c crew, epsilon float64, hides hideRule, wanted func(*side) bool) []shard {
	numbers := make([]int32, len(s.brushes))
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return gather(c, numbers, func(batch []int32) (shards []shard) {
		k := carver{solids: s, epsilon: epsilon, hides: hides}
		var arena winding.Arena
		for _, i := range batch {
			b := &s.brushes[i]
			k.findNeighbours(i)
			for j := range b.sides {
				if sd := &b.sides[j]; wanted(sd) {
					for _, p := range k.carveSide(i, sd) {
						shards = append(shards, shard{arena.Keep(p.points), b, sd})
					}
				}
			}
		}
		return shards
	})
}

type carver struct {
	*solids
	cutter
	epsilon      float64
	hides        hideRule
	neighbours   []neighbour
	planes       []winding.Plane
	pieces, next []piece
}

type neighbour struct {
	number  int32
	overlap float64
}

type piece struct {
	points winding.Winding
	bounds winding.Box
}

// findNeighbours lists the brushes near one, those that overlap it most first:
// they are the likeliest to hide a whole side, and leave the fewest pieces.
func (k *carver) findNeighbours(own int32) {
	near := k.brushes[own].bounds.Grow(flushEpsilon)
	k.neighbours = k.neighbours[:0]
	for i := range k.index.touching(near) {
		if o := &k.brushes[i].bounds; i != own {
			x := min(o.Max.X, near.Max.X) - max(o.Min.X, near.Min.X)
			y := min(o.Max.Y, near.Max.Y) - max(o.Min.Y, near.Min.Y)
			z := min(o.Max.Z, near.Max.Z) - max(o.Min.Z, near.Min.Z)
			k.neighbours = append(k.neighbours, neighbour{i, float64(x*y) + float64(y*z) + float64(z*x)})
		}
	}
	slices.SortFunc(k.neighbours, func(a, b neighbour) int {
		if a.overlap != b.overlap {
			return cmp.Compare(b.overlap, a.overlap)
		}
		return cmp.Compare(a.number, b.number)
	})
}

// carveSide returns the pieces of a side that stay. They last until the next call.
func (k *carver) carveSide(own int32, sd *side) []piece {
	k.height = 0
	k.pieces = append(k.pieces[:0], piece{sd.points, sd.points.Bounds()})
	reach := k.pieces[0].bounds
	for _, n := range k.neighbours {
		other := &k.brushes[n.number]
		near := other.bounds.Grow(flushEpsilon)
		if !near.Touches(&reach) {
			continue
		}
		how, meets := k.meet(sd, other)
		if !meets || !k.hides(&k.brushes[own], other, how, n.number > own) {
			continue
		}
		k.next = k.next[:0]
		for i := range k.pieces {
			if p := &k.pieces[i]; !near.Touches(&p.bounds) || !k.subtract(p.points) {
				k.next = append(k.next, *p)
			}
		}
		if k.pieces, k.next = k.next, k.pieces; len(k.pieces) == 0 {
			break
		}
	}
	return k.pieces
}

// meet finds how a side meets a brush, and leaves in k.planes those of the brush's planes that cross it.
func (k *carver) meet(sd *side, other *brush) (how contact, meets bool) {
	k.planes = k.planes[:0]
	for i := range other.sides {
		o := &other.sides[i]
		// Asking both ways round gives both brushes the same answer, so one of two flush faces always stays.
		if areParallel(sd.plane.Normal, o.plane.Normal) &&
			(sd.points.Classify(o.plane, flushEpsilon) == winding.On || o.points.Classify(sd.plane, flushEpsilon) == winding.On) {
			this := abutting
			if sd.plane.Normal.Dot(o.plane.Normal) > 0 {
				this = flush
			}
			if how != buried && how != this {
				return how, false // the brush is too thin to hide anything
			}
			how = this
			continue
		}
		switch sd.points.Classify(o.plane, k.epsilon) {
		case winding.Front, winding.On:
			return how, false
		case winding.Cross:
			k.planes = append(k.planes, o.plane)
		}
	}
	return how, true
}

// subtract adds to k.next what lies of w outside k.planes. If that is all of w, it does nothing and returns false.
func (k *carver) subtract(w winding.Winding) bool {
	height, count := k.height, len(k.next)
	for _, p := range k.planes {
		switch w.Classify(p, k.epsilon) {
		case winding.Front, winding.On:
			k.height, k.next = height, k.next[:count]
			return false
		case winding.Cross:
			var outside winding.Winding
			outside, w = k.split(w, p, k.epsilon)
			k.next = append(k.next, piece{points: outside})
		}
	}
	for i := count; i < len(k.next); i++ {
		k.next[i].bounds = k.next[i].points.Bounds()
	}
	return true
}
