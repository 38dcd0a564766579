package qbsp

import (
	"cmp"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A knife is a plane that the tree may cut along.
type knife struct {
	winding.Plane
	axis int // that the normal is, or -1
}

// A facet is a convex piece of a boundary between different contents. The tree
// goes on cutting until no cell has one inside it.
type facet struct {
	points winding.Winding
	bounds winding.Box
	knife  *knife
	area   float32
	turn   turn
	isHint bool
}

// turn is when a facet's plane may be used: only once no facet with an earlier turn is left in the cell.
type turn uint8

const (
	structureTurn turn = 0
	detailTurn    turn = 2
	// crumbTurn is added for a facet that is no more than a hair wide. Most are corners
	// that poke through a plane, and need no cut. But a cell may be that thin too.
	crumbTurn turn = 1
	noTurn    turn = 4
)

// hairWidth is the width below which a polygon is taken to come from rounding.
const hairWidth = 0.05

// withPoints returns f with another polygon on the same plane.
func (f facet) withPoints(w winding.Winding) facet {
	area := w.Area()
	f.points, f.bounds, f.area = w, w.Bounds(), float32(area)
	if size := f.bounds.Size(); area*area < hairWidth*hairWidth*size.Dot(size)/4 {
		f.turn |= crumbTurn
	}
	return f
}

// side returns the sides of k that the facet reaches.
func (f *facet) side(k *knife, epsilon float64) (side winding.Side) {
	var lo, hi float64
	switch k.axis {
	case 0:
		lo, hi = f.bounds.Min.X, f.bounds.Max.X
	case 1:
		lo, hi = f.bounds.Min.Y, f.bounds.Max.Y
	case 2:
		lo, hi = f.bounds.Min.Z, f.bounds.Max.Z
	default:
		return f.points.Classify(k.Plane, epsilon)
	}
	if hi > k.Dist+epsilon {
		side = winding.Front
	}
	if lo < k.Dist-epsilon {
		side |= winding.Back
	}
	return side
}

// liesOn reports whether a polygon with that normal counts as part of the knife's plane.
func (k *knife) liesOn(w winding.Winding, normal winding.Vec) bool {
	return areParallel(k.Normal, normal) && w.Classify(k.Plane, flushEpsilon) == winding.On
}

// makeFacets returns the shards as facets, with those of one plane in a row and sharing a knife.
func makeFacets(shards []shard, structure contents) []facet {
	type numbered struct{ shard, knife int32 }
	var knives []knife
	numbers := map[[4]int64]int32{}
	order := make([]numbered, len(shards))
	for i, s := range shards {
		if i > 0 && s.side == shards[i-1].side {
			order[i] = numbered{int32(i), order[i-1].knife}
			continue
		}
		k := newKnife(s.side.plane)
		// Planes that this rounding keeps apart are still found to be flush when the tree cuts.
		round := func(v, scale float64) int64 { return int64(math.Round(v * scale)) }
		key := [4]int64{round(k.Normal.X, 1<<28), round(k.Normal.Y, 1<<28), round(k.Normal.Z, 1<<28), round(k.Dist, 1<<16)}
		number, known := numbers[key]
		if !known {
			number = int32(len(knives))
			numbers[key], knives = number, append(knives, k)
		}
		order[i] = numbered{int32(i), number}
	}
	slices.SortFunc(order, func(a, b numbered) int { return cmp.Or(int(a.knife-b.knife), int(a.shard-b.shard)) })
	facets := make([]facet, len(shards))
	for i, o := range order {
		s := shards[o.shard]
		f := facet{knife: &knives[o.knife], isHint: s.brush.contents == hint}
		if s.brush.contents&structure == 0 {
			f.turn = detailTurn
		}
		facets[i] = f.withPoints(s.points)
	}
	return facets
}

// newKnife turns a plane to face the standard way, which along an axis must be the positive one.
func newKnife(p winding.Plane) knife {
	// No mapper's plane is near to square with this direction, so rounding never decides.
	if p.Normal.Dot(winding.Vec{X: 1, Y: 0.9137, Z: 0.8243}) < 0 {
		p = p.Flip()
	}
	axis := p.Normal.MajorAxis()
	if p.Normal != winding.Axis(axis) {
		axis = -1
	}
	return knife{p, axis}
}
