package light

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

const (
	lift          = 1    // how far in front of its face a sample is
	edgeTolerance = 0.05 // how far past an edge still counts as on the face
	maxCrossings  = 3    // how many neighbours a sample may pass over
)

// placer finds where the samples of one face belong.
//
// A lightmap is a rectangle, so its outer luxels lie off the face, perhaps inside
// a wall or round a corner in another room, and yet they are blended into what
// the player sees. If the surface goes on, flat or smoothly curved, the sample
// follows it, so that both faces get the same light and show no seam. Otherwise it
// is drawn back to the edge. A sample that ends up in a wall, or was too far out
// to matter, is hidden: it takes its neighbours' light when the face is finished.
type placer struct {
	solids  *solids
	mapping *mapping
	inWorld bool     // the world's walls hide samples
	others  []*model // and so do these
}

// place returns the place of the sample that the mapping puts at p, and the face that it came to rest on, or nil if it is hidden.
func (pl *placer) place(f *face, p vec) (vec, *face) {
	for crossings := 0; ; crossings++ {
		p = p.AddScaled(lift-f.plane.Distance(p), f.plane.Normal)
		if f.contains(p) {
			break
		}
		if next := f.edges[f.exit(p)].across; next != nil && crossings < maxCrossings {
			f = next
			continue
		}
		nearest := f.nearestOnEdge(p).AddScaled(lift, f.plane.Normal)
		s, t := pl.mapping.axes[0].Normal.Dot(p.Sub(nearest)), pl.mapping.axes[1].Normal.Dot(p.Sub(nearest))
		if s*s+t*t > 1+1e-6 {
			return p, nil
		}
		p = nearest
		break
	}
	if !pl.inSolid(p) {
		return p, f
	}
	// In a corner the sample touches the other wall, and half a unit frees it.
	for try := range 8 {
		moved := p.Add(vec{X: float64(try>>2) - 0.5, Y: float64(try>>1&1) - 0.5, Z: float64(try&1) - 0.5})
		if !pl.inSolid(moved) {
			return moved, f
		}
	}
	return p, nil
}

func (pl *placer) inSolid(p vec) bool {
	if pl.inWorld && pl.solids.inWorld(p) {
		return true
	}
	for _, m := range pl.others {
		if pl.solids.inModel(m, p) {
			return true
		}
	}
	return false
}

func (f *face) contains(p vec) bool {
	for i := range f.edges {
		if f.edges[i].inward.Distance(p) < -edgeTolerance {
			return false
		}
	}
	return true
}

// exit returns, of the edges that p is outside, the one whose ends it is least beyond.
func (f *face) exit(p vec) (best int) {
	least := math.Inf(1)
	for i := range f.edges {
		inward := &f.edges[i].inward
		if inward.Distance(p) >= -edgeTolerance {
			continue
		}
		along := f.plane.Normal.Cross(inward.Normal)
		if beyond := max(along.Dot(f.points[i].Sub(p)), along.Dot(p.Sub(f.next(i))), 0); beyond < least {
			best, least = i, beyond
		}
	}
	return best
}

// nearestOnEdge returns the face's nearest point to p, which is outside it.
func (f *face) nearestOnEdge(p vec) (nearest vec) {
	least := math.Inf(1)
	for i, start := range f.points {
		if f.edges[i].inward.Distance(p) >= 0 {
			continue
		}
		along := f.next(i).Sub(start)
		q := start.AddScaled(geom.Clamp(p.Sub(start).Dot(along)/along.Dot(along), 0, 1), along)
		if d := q.Sub(p); d.Dot(d) < least {
			nearest, least = q, d.Dot(d)
		}
	}
	return nearest
}
