package light

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// emitter is a lit face giving some of its light back, as if from a point.
type emitter struct {
	glow
	origin, normal vec
	power          float64 // the light at a distance of 1
	fade           float64 // distances are multiplied by this
	gate           float64
	phase          int // which sample of each luxel it is traced from; see sketch
}

const (
	// nearestBounce is the distance within which an emitter gets no brighter, since it is really no point.
	nearestBounce = 128
	bounceGate    = 0.01
	bounceShare   = 0.5
	// faintBounce is the most light for which the edge of a shadow does not show.
	faintBounce = 6
)

// at returns the light at a squared distance, between surfaces that face each other.
func (e *emitter) at(distSq float64) float64 {
	x := distSq * e.fade * e.fade
	if x < nearestBounce*nearestBounce {
		x = nearestBounce * nearestBounce
	}
	return e.power / x
}

func (e *emitter) reaches(r *receiver, part *sphere) bool { return e.exceeds(e.gate, r, part) }

// exceeds reports whether the light on part of a receiver may be above a level.
// It bounds the distance and both cosines, which rules out most pairs of faces.
func (e *emitter) exceeds(level float64, r *receiver, part *sphere) bool {
	away := part.center.Sub(e.origin)
	before, above := away.Dot(e.normal)+part.radius, math.Inf(1)
	if r.flatFront() {
		above = r.plane.Distance(e.origin) - lift/2.0
	}
	if before <= 0 || above <= 0 || r.channels&defaultChannel == 0 {
		return false
	}
	nearest := math.Sqrt(away.Dot(away)) - part.radius
	if nearest < 1 {
		nearest = 1
	}
	return e.at(nearest*nearest)*min(before, nearest)*min(above, nearest) > level*nearest*nearest
}

func (e *emitter) measure(r *receiver, t *tile, a *arrival) {
	for m := a.rays; m != 0; m = m.Rest() {
		i := m.First()
		toward := e.origin.Sub(widen(r.points[t.first+i]))
		distSq := toward.Dot(toward) + 1e-4
		leaving, meeting := -toward.Dot(e.normal), r.cosine(t.first+i, toward)
		if r.facing == twoSided {
			meeting = math.Sqrt(distSq)
		}
		amount := e.at(distSq) * leaving * meeting / distSq
		if a.amounts[i] = float32(amount); leaving <= 0 || amount <= e.gate {
			a.rays &^= 1 << i
		}
	}
}

// emitters turns the light that surfaces got since the last call into sources.
func (b *baker) emitters() (list []source) {
	set := &b.set.bounce
	for i := range b.surfaces {
		s := &b.surfaces[i]
		f := s.face
		if f.obstacle() != wall || f.flags.NoBounce || f.area < 1 {
			continue
		}
		reflectance := grey(midGrey).Lerp(f.texture.average, float32(set.colorScale))
		var points []vec
		for j := range s.layers {
			l := &s.layers[j]
			// Hidden samples count as dark, which stands for the part of the face that is hidden too.
			color := tinted(l.unbounced, reflectance).Scale(1 / float32(s.mapping.luxels()*b.set.extra*b.set.extra))
			if l.unbounced = (rgb{}); peak(color) <= 0 || l.style != 0 && !set.styled {
				continue
			}
			if points == nil {
				points = set.pointsOn(f)
			}
			e := emitter{
				glow:   glow{shadows: defaultChannel, color: color.Scale(1 / peak(color)), style: l.style, bounced: true, leaves: b.sightLeaves(s.leaves)},
				normal: f.plane.Normal, fade: b.set.distScale, gate: bounceGate,
				power: float64(peak(color)) * f.area / float64(len(points)) * bounceShare * set.scale,
			}
			if set.points == allOver {
				e.gate = 0
			}
			for _, p := range points {
				one := e
				one.origin = p.AddScaled(lift, f.plane.Normal)
				one.target, one.phase = one.origin.Vec3(), len(list)*7%(b.set.extra*b.set.extra)
				list = append(list, &one)
			}
		}
	}
	return list
}

func (set *bounceSettings) pointsOn(f *face) (points []vec) {
	corners := f.points.Corners(edgeTolerance)
	switch set.points {
	case atCorners:
		points = slices.Clone(corners)
	case allOver:
		dice(corners, set.spacing, 1, func(piece winding.Winding) { points = append(points, piece.Center()) })
		return points
	}
	return append(points, corners.Center())
}

// sketch is a surface at one point for each luxel, to gather bounced light.
//
// A luxel is lit by thousands of emitters, most of them too faint for the edge of
// their shadow to show. Each of those is traced from only one of the luxel's samples,
// and different emitters from different ones. The sum is as smooth as if every
// sample had been used, and under -extra4 takes a sixteenth of the rays.
type sketch struct {
	receiver         // a run of phases tiles for each block of luxels, all with the same slots
	phases   int     // the number of samples in a luxel
	slotOf   []int32 // for each of the surface's points
}

func newSketch(s *surface, extra int) *sketch {
	k := &sketch{receiver: receiver{aspect: s.aspect}, phases: extra * extra, slotOf: make([]int32, len(s.points))}
	width := s.mapping.size[0] * extra
	pointAt := make([]int32, s.mapping.luxels()*k.phases) // by luxel and phase; 1 more than a point's index
	for point, cell := range s.cells {
		x, y := int(cell)%width, int(cell)/width
		pointAt[(y/extra*s.mapping.size[0]+x/extra)*k.phases+y%extra*extra+x%extra] = int32(point) + 1
	}
	var block [][]int32
	s.mapping.eachTile(1, func(lo, hi [2]int) {
		block = block[:0]
		for y := lo[1]; y < hi[1]; y++ {
			for x := lo[0]; x < hi[0]; x++ {
				if luxel := pointAt[(y*s.mapping.size[0]+x)*k.phases:][:k.phases]; fillHidden(luxel) {
					block = append(block, luxel)
				}
			}
		}
		for phase := range k.phases {
			for i, luxel := range block {
				point := luxel[phase] - 1
				k.points, k.slotOf[point] = append(k.points, s.points[point]), int32(k.slots+i)
				if s.normals != nil {
					k.normals = append(k.normals, s.normals[point])
				}
			}
			k.closeTile(k.slots)
		}
		k.slots += len(block)
	})
	return k
}

// fillHidden replaces the zeros among a luxel's samples by the others in turn, and reports whether there are others.
func fillHidden(samples []int32) bool {
	var room [16]int32
	shown := room[:0]
	for _, s := range samples {
		if s != 0 {
			shown = append(shown, s)
		}
	}
	for i := range samples {
		if samples[i] == 0 && len(shown) > 0 {
			samples[i] = shown[i%len(shown)]
		}
	}
	return len(shown) > 0
}

// addTo gives each of the surface's samples its luxel's share of some layers.
func (k *sketch) addTo(s *surface, layers []layer, share float32) {
	for _, from := range layers {
		to := s.layer(from.style)
		for point, slot := range k.slotOf {
			scale := share
			if s.dirt != nil {
				scale *= s.dirt[point].shade
			}
			light := from.light[slot].Scale(scale)
			to.light[point], to.unbounced = to.light[point].Add(light), to.unbounced.Add(light)
		}
	}
}

// bounceOnto adds the emitters' light to a surface.
func (b *baker) bounceOnto(w *worker, s *surface, emitters roster) {
	if s.face.flags.LightIgnore {
		return
	}
	b.look(&w.outlook, &s.receiver)
	k := newSketch(s, b.set.extra)
	whole := k.receiver // gathers the bright emitters, from every sample
	for phase := range k.phases {
		w.byPhase[phase] = w.byPhase[phase][:0]
	}
	w.sources = w.sources[:0]
	for _, chosen := range w.outlook.choose(emitters, &s.receiver) {
		if e := chosen.(*emitter); k.phases > 1 && e.exceeds(faintBounce, &s.receiver, &s.bounds) {
			w.sources = append(w.sources, e)
		} else {
			w.byPhase[e.phase] = append(w.byPhase[e.phase], e)
		}
	}
	for i := range k.tiles {
		w.queue.add(&k.receiver, &k.tiles[i], w.byPhase[i%k.phases], false)
		w.queue.add(&whole, &k.tiles[i], w.sources, false)
	}
	w.queue.then(func() {
		k.addTo(s, k.layers, 1)
		k.addTo(s, whole.layers, 1/float32(k.phases))
	})
}
