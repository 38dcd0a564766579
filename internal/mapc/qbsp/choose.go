package qbsp

import (
	"cmp"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// What a cut costs, in about the number of faces and leaves that it adds. The
// weights were tuned on real maps for few leaves, and few of them visible at once.
const (
	splitPlaneCost = 1.5  // for each plane with facets on both sides, since both will need a node for it
	splitFacetCost = 0.7  // for each facet cut in two
	imbalanceCost  = 0.03 // for each plane more on one side than on the other
	hugeImbalance  = 0.3  // the same, in a cell over maxNodeSize
	slopeCost      = 0.15 // for a plane not along an axis; this and the next grow with the root of the number of planes
	coverReward    = 1    // for facets that cover the whole cut, which then leaves no portal
	hintReward     = 1e6
)

// A choice says how hard to look for a good cut.
type choice struct {
	tries int // how many planes to compare
	// maxNodeSize is the size above which a cell is cut nearer its middle; 0 means no such size.
	maxNodeSize float64
}

// A candidate is the facets of one plane and turn.
type candidate struct {
	knife  *knife
	area   float32
	isHint bool
	merit  float64 // a guess, by which to pick those worth a closer look
}

// choose returns the best plane among those whose turn it is.
func (b *builder) choose(facets []facet, now turn, c cell) candidate {
	all := b.candidates[:0]
	for i := range facets {
		if f := &facets[i]; f.turn == now {
			if len(all) == 0 || all[len(all)-1].knife != f.knife {
				all = append(all, candidate{knife: f.knife})
			}
			last := &all[len(all)-1]
			last.area, last.isHint = last.area+f.area, last.isHint || f.isHint
		}
	}
	b.candidates = all
	if len(all) == 1 {
		return all[0]
	}
	if now&crumbTurn != 0 {
		return slices.MaxFunc(all, func(a, b candidate) int { return cmp.Compare(a.area, b.area) })
	}
	box := c.bounds()
	size := box.Size()
	isHuge := b.choice.maxNodeSize > 0 && size.At(size.MajorAxis()) > b.choice.maxNodeSize
	if len(all) > b.choice.tries {
		all = shortlist(all, b.choice.tries, facets)
	}
	best, lowest := 0, math.Inf(1)
	for i := range all {
		if cost := b.cost(facets, &all[i], size, isHuge); cost < lowest {
			best, lowest = i, cost
		}
	}
	return all[best]
}

// shortlist returns the n candidates that look best: large, along an axis, and near the middle of the facets.
func shortlist(all []candidate, n int, facets []facet) []candidate {
	var middle winding.Vec
	box := winding.EmptyBox()
	for i := range facets {
		center := facets[i].bounds.Center()
		middle = middle.Add(center)
		box.Include(center)
	}
	middle = middle.Scale(1 / float64(len(facets)))
	slack := box.Size().Length()/8 + 1
	for i := range all {
		c := &all[i]
		c.merit = math.Sqrt(float64(c.area)) / (math.Abs(c.knife.Distance(middle)) + slack)
		if c.knife.axis >= 0 || c.isHint {
			c.merit *= 4
		}
	}
	// An insertion sort that keeps only the first n.
	for i := 1; i < len(all); i++ {
		c, at := all[i], min(i, n)
		for ; at > 0 && all[at-1].merit < c.merit; at-- {
			all[at] = all[at-1]
		}
		all[at] = c
	}
	return all[:n]
}

// cost judges a cut through a cell of that size.
func (b *builder) cost(facets []facet, c *candidate, size winding.Vec, isHuge bool) float64 {
	var planes [winding.Cross + 1]int
	var reach winding.Side
	cut := 0
	for i := range facets {
		f := &facets[i]
		if i > 0 && f.knife != facets[i-1].knife {
			planes[reach]++
			reach = winding.On
		}
		side := f.side(c.knife, flushEpsilon)
		if reach |= side; side == winding.Cross {
			cut++
		}
	}
	planes[reach]++
	front, back, both := float64(planes[winding.Front]), float64(planes[winding.Back]), float64(planes[winding.Cross])
	balance := imbalanceCost
	if isHuge {
		balance = hugeImbalance
	}
	cost := float64(both*splitPlaneCost) + float64(float64(cut)*splitFacetCost) + float64(balance*math.Abs(front-back))

	across := c.knife.Normal.Abs().Dot(winding.Vec{X: size.Y * size.Z, Y: size.X * size.Z, Z: size.X * size.Y})
	shape := -coverReward * min(float64(c.area)/across, 1)
	if c.knife.axis < 0 {
		shape += slopeCost
	}
	if c.isHint {
		cost -= hintReward
	}
	return cost + float64(shape*math.Sqrt(front+back+both))
}
