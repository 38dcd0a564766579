package vis

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// epsilon is the thickness of a plane. A view narrower than this is no view.
const epsilon = 0.02

// graph is the clusters and the ways between them.
type graph struct {
	portals []portal  // in pairs: i^1 is the other side of i
	exits   [][]int32 // for each cluster, the portals that lead out of it
}

// portal is one side of an opening.
type portal struct {
	plane  winding.Plane // faces the cluster that it leads to
	center winding.Vec
	radius float64
	points winding.Winding // clockwise as seen from the front of plane
	to     int32

	rank     int32 // its turn in the full pass
	might    set   // the clusters that the base pass reached through it
	sees     set   // those that the full pass reached
	done     atomic.Bool
	finished sync.WaitGroup
}

func newGraph(file *prt.File) *graph {
	g := &graph{portals: make([]portal, 2*len(file.Portals)), exits: make([][]int32, file.Clusters)}
	for i, opening := range file.Portals {
		points := make(winding.Winding, len(opening.Points))
		for j, p := range opening.Points {
			points[j] = winding.Vec{X: p[0], Y: p[1], Z: p[2]}
		}
		plane, center, radius := points.Plane(), points.Bounds().Center(), 0.0
		for _, p := range points {
			radius = max(radius, p.Sub(center).Length())
		}
		for side, to := range opening.Clusters {
			p, from := &g.portals[2*i+side], opening.Clusters[1-side]
			p.plane, p.center, p.radius, p.points, p.to = plane, center, radius+epsilon, points, to
			g.exits[from] = append(g.exits[from], int32(2*i+side))
			plane, points = plane.Flip(), points.Reversed()
		}
	}
	return g
}

// visibleFrom fills seen with a cluster and all that its portals see.
func (g *graph) visibleFrom(cluster int32, seen set) {
	clear(seen)
	seen.add(cluster)
	for _, i := range g.exits[cluster] {
		row := g.portals[i].sees
		if row == nil {
			row = g.portals[i].might
		}
		for word, b := range row {
			seen[word] |= b
		}
	}
}

// behind reports whether clipping to the plane would leave nothing of the portal.
func (p *portal) behind(plane *winding.Plane) bool {
	if d := plane.Distance(p.center); d > epsilon {
		return false
	} else if d < -p.radius {
		return true
	}
	return behind(p.points, plane)
}

// behind reports whether w reaches the back of the plane and not the front.
// A polygon that lies on the plane is kept: a cell can be thinner than epsilon.
func behind(w winding.Winding, plane *winding.Plane) (back bool) {
	for _, point := range w {
		d := plane.Distance(point)
		if d > epsilon {
			return false
		}
		back = back || d < -epsilon
	}
	return back
}

// opposes reports whether two portals face opposite ways, so that no line can pass forwards through both.
func (p *portal) opposes(q *portal) bool { return p.plane.Normal.Dot(q.plane.Normal) < -1+1e-9 }

// set is a set of clusters.
type set []uint64

func newSet(size int) set { return make(set, (size+63)/64) }

func (s set) add(i int32)      { s[uint32(i)/64] |= 1 << (uint32(i) % 64) }
func (s set) remove(i int32)   { s[uint32(i)/64] &^= 1 << (uint32(i) % 64) }
func (s set) has(i int32) bool { return s[uint32(i)/64]&(1<<(uint32(i)%64)) != 0 }

func (s set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}
