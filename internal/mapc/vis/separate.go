package vis

import (
	"math"

	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// appendSeparators adds, for each edge of polygon a, the plane through that edge
// and a corner of polygon b that has a wholly on one side and b wholly on the
// other. A line through both polygons cannot cross such a plane again, so the
// planes bound what can be seen through the pair.
//
//	a ----+ . . .            seen along an edge of a, the plane
//	        ` .              is the line to the corner of b that
//	   b -------+            leans farthest over a
//
// a is clockwise as seen from normal's side. b lies on that side if toward is 1,
// and on the other if it is -1. The planes face b if facing is 1, and a if it is -1.
func appendSeparators(planes []winding.Plane, a winding.Winding, normal winding.Vec, toward float64, b winding.Winding, facing float64) []winding.Plane {
	up := normal.Scale(toward)
	base := up.Dot(a[0])
	var room [32]float64
	heights := room[:0]
	for _, corner := range b {
		heights = append(heights, up.Dot(corner)-base)
	}
	start := a[len(a)-1]
edges:
	for _, end := range a {
		edge := end.Sub(start)
		start = end
		inward := edge.Cross(normal) // as long as the edge
		lengthSq, offset := edge.Dot(edge), inward.Dot(end)
		if lengthSq < epsilon*epsilon {
			continue // too short to have a direction
		}
		// Find the corner with the greatest x/y, where x is along inward and y along up.
		bestX, bestY := -1.0, 0.0
		for i, y := range heights {
			x := inward.Dot(b[i]) - offset
			if y <= epsilon {
				if x > 0 && x*x > epsilon*epsilon*lengthSq {
					continue edges // b touches a's plane on a's side of the edge, and nothing separates them
				}
			} else if x*bestY > bestX*y {
				bestX, bestY = x, y
			}
		}
		if bestY == 0 {
			continue
		}
		scale := facing / math.Sqrt(float64(bestX*bestX)+float64(bestY*bestY*lengthSq))
		n := up.Scale(bestX*scale).AddScaled(-bestY*scale, inward)
		planes = append(planes, winding.Plane{Normal: n, Dist: n.Dot(end)})
	}
	return planes
}
