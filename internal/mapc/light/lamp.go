package light

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// falloff is how light fades with distance: the key "delay".
type falloff int

const (
	linear falloff = iota
	inverse
	inverseSquare
	undimmed
	localMinimum
	softInverseSquare // never brighter than the light's own value
)

// falloffScale is the distance at which an inverse falloff gives the light's own value.
const falloffScale = 128

// lamp is light from a point.
type lamp struct {
	glow
	origin     vec
	light      float64 // negative takes light away
	falloff    falloff
	fade       float64 // distances are multiplied by this
	angleScale float64
	bleed      bool // it lights faces from behind
	channels   int  // of the faces that it lights
	gate       float64
	reach      float64 // beyond this it is fainter than gate

	spot      *cone
	projector *projector
	dirt      lampDirt
}

// cone is a spotlight's beam, which fades from its inner angle to its outer.
type cone struct {
	axis                         vec
	cosOuter, sinOuter, cosInner float64
}

type lampDirt struct {
	on          bool
	own         bool // gain, scale or radii are not the level's
	gain, scale float64
	from, full  float64 // the distances over which dirt sets in
}

// at returns the lamp's light at a distance, on a surface that faces it.
func (l *lamp) at(distance float64) float64 {
	x := distance * l.fade
	switch l.falloff {
	case linear:
		if x >= math.Abs(l.light) {
			return 0
		}
		return l.light - math.Copysign(x, l.light)
	case inverse:
		return l.light * falloffScale / x
	case softInverseSquare:
		x += falloffScale
		fallthrough
	case inverseSquare:
		return l.light * (falloffScale * falloffScale) / (x * x)
	}
	return l.light
}

// findReach inverts at.
func (l *lamp) findReach() {
	light := math.Abs(l.light)
	switch l.falloff {
	case linear:
		l.reach = (light - l.gate) / l.fade
	case inverse:
		l.reach = falloffScale * light / l.gate / l.fade
	case inverseSquare, softInverseSquare:
		l.reach = falloffScale * math.Sqrt(light/l.gate) / l.fade
	default:
		l.reach = math.Inf(1)
	}
}

func (l *lamp) reaches(r *receiver, part *sphere) bool {
	away := part.center.Sub(l.origin)
	distSq, most := away.Dot(away), l.reach+part.radius
	if distSq > most*most || l.channels&r.channels == 0 {
		return false
	}
	if l.falloff == localMinimum {
		return true
	}
	if r.flatFront() && !l.bleed && r.plane.Distance(l.origin) < 0 {
		return false
	}
	if c := l.spot; c != nil && c.cosOuter > 0 {
		along := away.Dot(c.axis)
		return math.Sqrt(max(distSq-along*along, 0))*c.cosOuter-along*c.sinOuter <= part.radius
	}
	return true
}

func (l *lamp) measure(r *receiver, t *tile, a *arrival) {
	gate := l.gate / math.Abs(float64(brightness(l.color)))
	for m := a.rays; m != 0; m = m.Rest() {
		i, point := m.First(), t.first+m.First()
		toward := l.origin.Sub(widen(r.points[point]))
		distance := math.Sqrt(toward.Dot(toward))
		if distance < touching {
			toward, distance = vec{Z: touching}, touching
		}
		amount := l.at(distance)
		if l.falloff != localMinimum {
			amount *= l.slant(r.cosine(point, toward) / distance)
			if l.spot != nil {
				amount *= l.spot.share(-toward.Dot(l.spot.axis) / distance)
			}
		}
		if l.dirt.on && r.dirt != nil {
			amount *= l.dirt.shade(r.dirt[point], distance)
		}
		if a.amounts[i] = float32(amount); !(math.Abs(amount) > gate) {
			a.rays &^= 1 << i
		} else if l.projector != nil {
			a.alter(i, l.style)
			a.tints[i] = tinted(a.tints[i], l.projector.colorToward(toward.Neg()))
		}
	}
}

// slant returns the share of the light that a surface at an angle gets.
func (l *lamp) slant(cosine float64) float64 {
	if cosine < 0 {
		if !l.bleed {
			return 0
		}
		cosine = -cosine
	}
	return 1 - l.angleScale + l.angleScale*cosine
}

func (c *cone) share(cosine float64) float64 {
	switch {
	case cosine >= c.cosInner:
		return 1
	case cosine <= c.cosOuter:
		return 0
	}
	return (cosine - c.cosOuter) / (c.cosInner - c.cosOuter)
}

func (d *lampDirt) shade(at dirt, distance float64) float64 {
	if !d.own {
		return float64(at.shade)
	}
	darkness := 1 - shade(float64(at.occlusion), d.gain, d.scale)
	if distance < d.from {
		return 1
	} else if distance < d.full {
		darkness *= (distance - d.from) / (d.full - d.from)
	}
	return 1 - darkness
}

// projector throws a texture, like a slide.
type projector struct {
	texture            *texture
	forward, right, up vec // right and up are scaled so that the picture's sides are at 1 for each unit forward
}

// newProjector spreads the texture's longer side over an angle.
func newProjector(t *texture, mangle vec, degrees float64) *projector {
	forward, right, up := geom.Basis(vec{X: -mangle.Y, Y: mangle.X, Z: mangle.Z}.Vec3())
	zoom := float64(max(t.width, t.height)) / math.Tan(radians(degrees)/2)
	return &projector{t, widen(forward), widen(right).Scale(zoom / float64(t.width)), widen(up).Scale(zoom / float64(t.height))}
}

func (p *projector) colorToward(v vec) rgb {
	const nearest = 16
	depth := v.Dot(p.forward)
	x, y := v.Dot(p.right)/depth, v.Dot(p.up)/depth
	if depth < nearest || math.Abs(x) >= 1 || math.Abs(y) >= 1 {
		return rgb{}
	}
	// Mid grey leaves the light as it is.
	return p.texture.blend((1+x)/2*float64(p.texture.width-1), (1-y)/2*float64(p.texture.height-1)).Scale(2)
}
