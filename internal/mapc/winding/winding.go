// Package winding is the geometry that the map compiler's stages share: convex
// polygons, in double precision.
//
// Nearly all that a compiler does is to cut a polygon with a plane. A brush's
// face starts as a huge square and is cut by the brush's other planes; so is
// the portal between two leaves, and the view through it. Rounding would leave
// slivers at each cut, so a plane has a thickness, epsilon: a corner within it
// counts as on the plane and goes to both pieces.
//
// Cutting writes into buffers that the caller brings, and so allocates nothing.
// Its counterpart in id's tools is polylib.c.
package winding

import "slices"

// Winding is the corners of a convex polygon, clockwise as seen from its front.
type Winding []Vec

// Side says which sides of a plane something reaches.
type Side uint8

// The sides. Cross is Front|Back.
const (
	On Side = iota
	Front
	Back
	Cross
)

// Square returns, in buf, a square on the plane that reaches at least radius
// from the plane's nearest point to the origin.
func Square(buf Winding, p Plane, radius float64) Winding {
	up := Vec{Z: 1}
	if p.Normal.MajorAxis() == 2 {
		up = Vec{X: 1}
	}
	up, _ = up.AddScaled(-up.Dot(p.Normal), p.Normal).Normalize()
	right := up.Cross(p.Normal).Scale(radius)
	up = up.Scale(radius)
	center := p.Normal.Scale(p.Dist)
	left, rightEdge := center.Sub(right), center.Add(right)
	return append(buf[:0], left.Add(up), rightEdge.Add(up), rightEdge.Sub(up), left.Sub(up))
}

// Classify returns the sides of the plane that w reaches by more than epsilon.
func (w Winding) Classify(p Plane, epsilon float64) (side Side) {
	for _, v := range w {
		if d := p.Distance(v); d > epsilon {
			side |= Front
		} else if d < -epsilon {
			side |= Back
		}
	}
	return side
}

// Split cuts w, which Classify found to Cross the plane, into two pieces. They
// overwrite frontBuf and backBuf, which must not share memory with w.
func (w Winding) Split(p Plane, epsilon float64, frontBuf, backBuf Winding) (front, back Winding) {
	front, back = frontBuf[:0], backBuf[:0]
	from := w[len(w)-1]
	fromDist := p.Distance(from)
	for _, to := range w {
		toDist := p.Distance(to)
		if fromDist > epsilon && toDist < -epsilon || fromDist < -epsilon && toDist > epsilon {
			mid := crossing(p, from, to, fromDist, toDist)
			front, back = append(front, mid), append(back, mid)
		}
		if toDist >= -epsilon {
			front = append(front, to)
		}
		if toDist <= epsilon {
			back = append(back, to)
		}
		from, fromDist = to, toDist
	}
	return front, back
}

// Clip returns the part of w in front of the plane, and the sides that w
// reached. That part is w itself for Front and On, nil for Back, and for Cross
// a polygon that overwrites buf, which must not share memory with w.
func (w Winding) Clip(p Plane, epsilon float64, buf Winding) (Winding, Side) {
	side := w.Classify(p, epsilon)
	switch side {
	case Back:
		return nil, side
	case On, Front:
		return w, side
	}
	buf = buf[:0]
	from := w[len(w)-1]
	fromDist := p.Distance(from)
	for _, to := range w {
		toDist := p.Distance(to)
		if fromDist > epsilon && toDist < -epsilon || fromDist < -epsilon && toDist > epsilon {
			buf = append(buf, crossing(p, from, to, fromDist, toDist))
		}
		if toDist >= -epsilon {
			buf = append(buf, to)
		}
		from, fromDist = to, toDist
	}
	return buf, side
}

// crossing returns where an edge meets the plane. Two polygons that share the
// edge walk it in opposite directions, and must get the same bits.
func crossing(p Plane, a, b Vec, aDist, bDist float64) Vec {
	if aDist < 0 {
		a, b, aDist, bDist = b, a, bDist, aDist
	}
	mid := a.AddScaled(aDist/(aDist-bDist), b.Sub(a))
	// On a plane along an axis, one coordinate is known exactly.
	switch n := p.Normal; {
	case n.Y == 0 && n.Z == 0:
		mid.X = p.Dist * n.X
	case n.X == 0 && n.Z == 0:
		mid.Y = p.Dist * n.Y
	case n.X == 0 && n.Y == 0:
		mid.Z = p.Dist * n.Z
	}
	return mid
}

// areaVector points out of the front, and is twice the area long.
func (w Winding) areaVector() (sum Vec) {
	for i := 2; i < len(w); i++ {
		sum = sum.Add(w[i].Sub(w[0]).Cross(w[i-1].Sub(w[0])))
	}
	return sum
}

// Area returns the polygon's area.
func (w Winding) Area() float64 { return w.areaVector().Length() / 2 }

// Plane returns the plane that the polygon lies on. Its normal is zero if the polygon has no area.
func (w Winding) Plane() Plane {
	normal, _ := w.areaVector().Normalize()
	return Plane{normal, normal.Dot(w.Center())}
}

// Center returns the mean of the corners, which is inside the polygon.
func (w Winding) Center() (sum Vec) {
	for _, v := range w {
		sum = sum.Add(v)
	}
	return sum.Scale(1 / float64(max(len(w), 1)))
}

// Bounds returns the smallest box that holds the polygon.
func (w Winding) Bounds() Box {
	b := EmptyBox()
	b.Include(w...)
	return b
}

// Reversed returns a copy that faces the other way.
func (w Winding) Reversed() Winding {
	r := slices.Clone(w)
	slices.Reverse(r)
	return r
}

// An Arena keeps many small polygons in a few large allocations, which are
// freed together. The zero value is ready. It is for one goroutine.
type Arena struct{ block []Vec }

// Keep returns a lasting copy of w.
func (a *Arena) Keep(w Winding) Winding {
	const smallest, largest = 32, 2048
	if cap(a.block)-len(a.block) < len(w) {
		a.block = make([]Vec, 0, max(len(w), min(2*cap(a.block), largest), smallest))
	}
	start := len(a.block)
	a.block = append(a.block, w...)
	return a.block[start:len(a.block):len(a.block)]
}
