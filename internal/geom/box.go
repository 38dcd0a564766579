package geom

import "math"

// Box is the space between two corners, with sides along the axes.
type Box struct{ Min, Max Vec3 }

// EmptyBox returns a box that holds nothing, to be grown by Include.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Vec3{far, far, far}, Vec3{-far, -far, -far}}
}

// Include returns the smallest box that holds b and p.
func (b Box) Include(p Vec3) Box {
	for i, v := range p {
		b.Min[i], b.Max[i] = min(b.Min[i], v), max(b.Max[i], v)
	}
	return b
}

// Translate returns b moved by offset.
func (b Box) Translate(offset Vec3) Box { return Box{b.Min.Add(offset), b.Max.Add(offset)} }

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Touches reports whether two boxes overlap or meet.
func (b Box) Touches(o Box) bool {
	apart := b.Min[0] > o.Max[0] || b.Min[1] > o.Max[1] || b.Min[2] > o.Max[2] ||
		b.Max[0] < o.Min[0] || b.Max[1] < o.Min[1] || b.Max[2] < o.Min[2]
	return !apart
}

// Plane is the points p where Normal·p equals Dist. Its front is where Normal points.
type Plane struct {
	Normal Vec3
	Dist   float32
}

// Distance returns how far p is in front of the plane.
func (pl Plane) Distance(p Vec3) float32 { return pl.Normal.Dot(p) - pl.Dist }

// Sides reports on which sides of the plane some of b lies. C: BoxOnPlaneSide.
func (pl Plane) Sides(b Box) (front, back bool) {
	far, near := b.Max, b.Min
	for i, n := range pl.Normal {
		if n < 0 {
			far[i], near[i] = near[i], far[i]
		}
	}
	return pl.Normal.Dot(far) >= pl.Dist, pl.Normal.Dot(near) < pl.Dist
}

// Radius returns the distance from the origin to b's farthest corner.
func (b Box) Radius() float32 {
	var corner Vec3
	for i := range corner {
		corner[i] = max(-b.Min[i], b.Max[i])
	}
	return corner.Length()
}
