package qbsp

import "github.com/temblor-engine/temblor/internal/mapc/winding"

// A cell is the convex space that a node of the tree stands for.
type cell []cellWall

type cellWall struct {
	plane  winding.Plane // facing out
	points winding.Winding
}

func (b *builder) boxCell(box winding.Box) (c cell) {
	for axis := range 3 {
		c = append(c,
			cellWall{plane: winding.Plane{Normal: winding.Axis(axis), Dist: box.Max.At(axis)}},
			cellWall{plane: winding.Plane{Normal: winding.Axis(axis).Neg(), Dist: -box.Min.At(axis)}})
	}
	for i := range c {
		c[i].points = b.shaper.arena.Keep(b.section(c, c[i].plane))
	}
	return c
}

// section returns the polygon in which a plane meets a cell, or nil. It lasts until the next call.
func (b *builder) section(c cell, p winding.Plane) winding.Winding {
	return b.shaper.section(p, len(c), func(i int) *winding.Plane { return &c[i].plane })
}

// isCutBy reports whether there is more than a film of the cell on each side of the plane.
func (c cell) isCutBy(p winding.Plane) bool {
	var sides winding.Side
	for i := range c {
		if sides |= c[i].points.Classify(p, flushEpsilon); sides == winding.Cross {
			return true
		}
	}
	return false
}

// splitCell cuts a cell in two along section, which lies on p.
func (b *builder) splitCell(c cell, p winding.Plane, section winding.Winding) (halves [2]cell) {
	front := append(b.walls.reserve(len(c)+1), cellWall{p.Flip(), section})
	back := append(b.walls.reserve(len(c)+1), cellWall{p, section})
	for _, wall := range c {
		switch wall.points.Classify(p, b.epsilon) {
		case winding.Front:
			front = append(front, wall)
		case winding.Back:
			back = append(back, wall)
		case winding.Cross:
			inFront, behind := b.split(wall.points, p, b.epsilon)
			front, back = append(front, cellWall{wall.plane, inFront}), append(back, cellWall{wall.plane, behind})
		}
	}
	return [2]cell{front, back}
}

func (c cell) bounds() winding.Box {
	box := winding.EmptyBox()
	for i := range c {
		box.Include(c[i].points...)
	}
	return box
}

func (c cell) center() (sum winding.Vec) {
	for i := range c {
		sum = sum.Add(c[i].points.Center())
	}
	return sum.Scale(1 / float64(len(c)))
}

// poll returns what at finds in a cell that no boundary crosses. One point could
// fall in a hairline gap between two brushes, so a majority of three decides.
func (c cell) poll(at func(winding.Vec) contents) contents {
	center := c.center()
	sample := func(wall int, share float64) contents {
		return at(center.AddScaled(share, c[wall].points[0].Sub(center)))
	}
	if a, b := sample(0, 0.137), sample(len(c)-1, 0.291); a == b {
		return a
	}
	return sample(len(c)/2, 0.059)
}
