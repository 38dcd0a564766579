// Package lightgrid reads, writes and samples the light in a level's open space.
//
// Lightmaps cover only surfaces, so Quake lights a monster by the floor under
// it, however far down that is. A light grid stores light at evenly spaced
// points instead. Most of a level's box is solid, so the points are kept in an
// octree whose solid branches hold nothing. The layout is that of ericw-tools'
// BSPX lump LIGHTGRID_OCTREE, which neither QuakeSpasm nor Ironwail reads.
package lightgrid

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Lump is the name of the BSPX lump.
const Lump = "LIGHTGRID_OCTREE"

// MaxStyles is the most light styles at one point.
const MaxStyles = 4

// Light is one style's share of the light at a point, on the scale of a lightmap's bytes.
type Light struct {
	Style byte
	Color [3]byte
}

// Point is the light at one point of the grid.
type Point struct {
	Open   bool // false inside a wall, where there is no light to speak of
	Count  byte // of Lights
	Lights [MaxStyles]Light
}

// Layout places the points: index (x, y, z) is at Origin + (x, y, z) * Spacing.
type Layout struct {
	Spacing geom.Vec3
	Size    [3]int32
	Origin  geom.Vec3
}

// Grid is a level's light grid. It is safe for concurrent reading.
type Grid struct {
	Layout
	root   uint32
	nodes  []node
	leaves []leaf
	points []Point
}

// A reference to a branch is the index of a node, or has one of these bits.
const (
	refLeaf  = 1 << 31
	refSolid = 1 << 30
)

type node struct {
	Split    [3]int32
	Children [8]uint32 // at or past Split: 4 for x, 2 for y, 1 for z
}

// block is a box of grid indices.
type block struct{ Min, Size [3]int32 }

// leaf is a block whose points are all stored, x varying fastest.
type leaf struct {
	block
	first int
}

// At returns the point with that index. Outside the grid it is not Open.
func (g *Grid) At(index [3]int32) Point {
	ref := g.root
	for ref&(refLeaf|refSolid) == 0 {
		n, octant := &g.nodes[ref], 0
		for axis, i := range index {
			if octant <<= 1; i >= n.Split[axis] {
				octant |= 1
			}
		}
		ref = n.Children[octant]
	}
	if ref&refSolid != 0 {
		return Point{}
	}
	l, offset := &g.leaves[ref&^refLeaf], 0
	for axis := 2; axis >= 0; axis-- {
		i := int(index[axis]) - int(l.Min[axis])
		if i < 0 || i >= int(l.Size[axis]) {
			return Point{}
		}
		offset = offset*int(l.Size[axis]) + i
	}
	return g.points[l.first+offset]
}

// Sample blends the open points among the eight around p. styles gives each
// style's brightness now, 1 being normal; a style beyond it is off. The result
// is on the scale of a lightmap's bytes. If no point is open, ok is false and
// the caller should look at the floor as usual. Sample does not allocate.
func (g *Grid) Sample(p geom.Vec3, styles []float32) (rgb geom.Vec3, ok bool) {
	var cell [3]int32
	var within geom.Vec3
	for axis := range 3 {
		at := float64((p[axis] - g.Origin[axis]) / g.Spacing[axis])
		if !(at > -1 && at < float64(g.Size[axis])) {
			return rgb, false
		}
		cell[axis], within[axis] = int32(math.Floor(at)), float32(at-math.Floor(at))
	}
	var total float32
	for corner := range 8 {
		index, weight := cell, float32(1)
		for axis, t := range within {
			if corner>>axis&1 != 0 {
				index[axis]++
				weight *= t
			} else {
				weight *= 1 - t
			}
		}
		point := g.At(index)
		if !point.Open {
			continue
		}
		total += weight
		for _, l := range point.Lights[:point.Count] {
			if int(l.Style) < len(styles) {
				rgb = rgb.AddScaled(weight*styles[l.Style], geom.Vec3{float32(l.Color[0]), float32(l.Color[1]), float32(l.Color[2])})
			}
		}
	}
	if total == 0 {
		return rgb, false
	}
	return rgb.Scale(1 / total), true
}

// New builds a grid from all the points of a layout, x varying fastest and z slowest.
func New(layout Layout, points []Point) *Grid {
	g := &Grid{Layout: layout}
	g.root = g.build(block{Size: layout.Size}, points)
	return g
}

// splitCost is about the bytes that a node and its leaves' headers take. A solid point in a leaf takes one.
const splitCost = 160

func (g *Grid) build(b block, all []Point) uint32 {
	rows := func(visit func(row []Point)) {
		for z := range int(b.Size[2]) {
			for y := range int(b.Size[1]) {
				start := ((int(b.Min[2])+z)*int(g.Size[1])+int(b.Min[1])+y)*int(g.Size[0]) + int(b.Min[0])
				visit(all[start : start+int(b.Size[0])])
			}
		}
	}
	open, solid := 0, 0
	rows(func(row []Point) {
		for i := range row {
			if row[i].Open {
				open++
			} else {
				solid++
			}
		}
	})
	if open == 0 {
		return refSolid
	}
	if solid < splitCost {
		g.leaves = append(g.leaves, leaf{b, len(g.points)})
		rows(func(row []Point) { g.points = append(g.points, row...) })
		return refLeaf | uint32(len(g.leaves)-1)
	}
	var n node
	for axis := range 3 {
		n.Split[axis] = b.Min[axis] + b.Size[axis]/2
	}
	for octant := range n.Children {
		child := b
		for axis := range 3 {
			if child.Size[axis] = b.Size[axis] / 2; octant&(4>>axis) != 0 {
				child.Min[axis], child.Size[axis] = n.Split[axis], b.Size[axis]-b.Size[axis]/2
			}
		}
		n.Children[octant] = g.build(child, all)
	}
	g.nodes = append(g.nodes, n)
	return uint32(len(g.nodes) - 1)
}
