package winding

import "slices"

// Corners returns a copy of w without the points that lie along its sides, such
// as T-junction repair adds: those that stand out by less than tolerance.
func (w Winding) Corners(tolerance float64) Winding {
	normal := w.Plane().Normal
	w = slices.Clone(w)
	for i, kept := 0, 0; len(w) > 2 && kept < len(w); i %= len(w) {
		before, after := w[(i+len(w)-1)%len(w)], w[(i+1)%len(w)]
		outward, _ := normal.Cross(after.Sub(before)).Normalize()
		if outward.Dot(w[i].Sub(before)) < tolerance {
			w, kept = slices.Delete(w, i, i+1), 0
		} else {
			i, kept = i+1, kept+1
		}
	}
	return w
}

// Centroid returns the polygon's centre of mass, or its Center if it has no area.
func (w Winding) Centroid() Vec {
	var sum Vec
	var total float64
	for i := 2; i < len(w); i++ {
		triangle := Winding{w[0], w[i-1], w[i]}
		area := triangle.Area()
		sum, total = sum.AddScaled(area, triangle.Center()), total+area
	}
	if total == 0 {
		return w.Center()
	}
	return sum.Scale(1 / total)
}
