package light

import (
	"fmt"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// maxSources bounds the lamps and suns that _surface, _samples and -sunsamples can make of a few entities.
const maxSources = 1 << 20

// lights is a level's sources, in the order that they are applied.
type lights struct {
	adding, floors, darkening roster
	wantDirt                  bool
	lamps, suns               int
}

// lightMaker turns entities into sources.
type lightMaker struct {
	*baker
	adding, floors, darkening []source
	made                      lights
}

func (b *baker) makeLights() (*lights, error) {
	m := &lightMaker{baker: b}
	for i := range b.entities.list {
		if e := &b.entities.list[i]; isLight(e) && !b.set.noLights {
			if m.addEntity(readLightKeys(b.entities, e, b.set)); m.made.lamps+m.made.suns > maxSources {
				return nil, fmt.Errorf("%s: more than %d lights; lower _samples or -sunsamples, or raise -surflight_subdivide", describe(e), maxSources)
			}
		}
	}
	sky := &b.set.sky
	for i, s := range sky.suns {
		m.addSuns(sun{glow: glow{color: s.color}, light: s.light, angleScale: b.set.angleScale}, sky.sunDirt,
			penumbra(mangleDirection(s.mangle), sky.penumbra, b.set.sunSamples))
		d := sky.domes[i]
		m.addSuns(sun{glow: glow{color: d.color}, light: max(d.light, 0), angleScale: b.set.angleScale}, sky.domeDirt,
			dome(b.set.sunSamples, float64(2*i-1)))
	}
	m.made.adding, m.made.floors, m.made.darkening = newRoster(m.adding), newRoster(m.floors), newRoster(m.darkening)
	return &m.made, nil
}

// dirty resolves a key by which 1 or -1 turns dirt on or off for one light.
func (m *lightMaker) dirty(key int) bool {
	m.made.wantDirt = m.made.wantDirt || key == 1
	return key == 1 || key != -1 && m.set.dirt.everywhere
}

func (m *lightMaker) addSuns(s sun, dirtKey int, directions []vec) {
	s.dirty = m.dirty(dirtKey)
	if m.scene.sky.Empty() {
		return
	}
	for _, one := range s.spread(directions, m.scene.span) {
		if m.made.suns++; s.light > 0 {
			m.adding = append(m.adding, one)
		} else {
			m.darkening = append(m.darkening, one)
		}
	}
}

// namedTexture returns the texture that a key names, if it names one.
func (m *lightMaker) namedTexture(k *lightKeys, key, name string) *texture {
	if name == "" {
		return nil
	}
	t := findTexture(m.textures, name)
	if t == nil {
		m.log.Warnf("%s: %s names %s, which is on no face of the level", k.name, key, name)
	}
	return t
}

func (m *lightMaker) addEntity(k *lightKeys) {
	if k.light == 0 || k.noLight {
		return
	}
	var axis vec
	if k.flags.Given("mangle") {
		axis = mangleDirection(k.mangle)
	}
	switch {
	case k.surface != "":
		m.addSurfaceLamps(k, axis)
	case k.light > 0 && (k.isSun || k.isDome || k.isLowerDome):
		m.addSkyEntity(k, axis)
	default:
		if !m.addLamps(k, k.origin, axis) {
			m.log.Warnf("%s is inside a wall", k.name)
		}
	}
}

func (m *lightMaker) addSkyEntity(k *lightKeys, axis vec) {
	s := sun{glow: glow{color: k.color, style: k.style, skyTexture: m.namedTexture(k, "_suntexture", k.skyTexture)}, light: k.light, angleScale: k.angleScale}
	switch target, aimed := m.entities.originOf(k.target); {
	case k.isSun:
		if aimed || axis == (vec{}) {
			axis = target.Sub(k.origin)
		}
		if !aimed && !k.flags.Given("mangle") {
			m.log.Warnf("%s: a _sun with no target or mangle shines toward (0 0 0)", k.name)
		}
		m.addSuns(s, k.dirt, penumbra(axis, k.deviance, m.set.sunSamples))
	case k.isDome:
		m.addSuns(s, k.dirt, dome(m.set.sunSamples, -1))
	default:
		m.addSuns(s, k.dirt, dome(m.set.sunSamples, 1))
	}
}

// addSurfaceLamps puts copies of a light over every face with a texture.
func (m *lightMaker) addSurfaceLamps(k *lightKeys, axis vec) {
	const thinnest = 8
	t := m.namedTexture(k, "_surface", k.surface)
	for i := 0; t != nil && i < len(m.faces); i++ {
		f := &m.faces[i]
		if f.model == nil || f.texture.name != t.name || f.flags.SurfLightGroup != k.surfaceGroup || f.area == 0 || m.underside(f) {
			continue
		}
		if k.surfaceSpot {
			axis = f.plane.Normal
		}
		dice(f.points, m.set.surfaceSpacing, thinnest, func(piece winding.Winding) {
			m.addLamps(k, piece.Centroid().AddScaled(k.surfaceOffset, f.plane.Normal), axis)
		})
	}
}

// underside reports whether a face is a liquid's as seen from within it.
func (m *lightMaker) underside(f *face) bool {
	return f.texture.isLiquid() && len(f.leaves) > 0 &&
		!slices.ContainsFunc(f.leaves, func(leaf int32) bool { return m.level.Leaves[leaf].Contents == bsp.Empty })
}

// addLamps adds a light at a place or, for soft shadows, a cloud of them.
// It is a spotlight if it has a target or axis is not zero. It reports whether the place is in the open.
func (m *lightMaker) addLamps(k *lightKeys, center, axis vec) (open bool) {
	for sample := 0; sample < k.samples && m.made.lamps <= maxSources; sample++ {
		l := m.newLamp(k, center.AddScaled(k.deviance, evenlySpread(sample)), axis)
		free := true
		if k.channels == defaultChannel && k.shadows == defaultChannel {
			if !k.noNudge {
				l.origin, free = m.solids.nudge(l.origin)
			}
			l.leaves = m.sightLeaves([]int32{int32(m.level.LeafAt(l.origin.Vec3()))})
		}
		open = open || free
		l.target = l.origin.Vec3()
		switch m.made.lamps++; {
		case l.falloff == localMinimum:
			l.floor = !m.set.addMin
			m.floors = append(m.floors, l)
		case l.light > 0:
			m.adding = append(m.adding, l)
		default:
			m.darkening = append(m.darkening, l)
		}
	}
	return open
}

func (m *lightMaker) newLamp(k *lightKeys, origin, axis vec) *lamp {
	l := &lamp{
		glow:   glow{shadows: k.shadows, color: k.color, style: k.style},
		origin: origin, light: k.light, falloff: k.falloff, fade: k.wait * m.set.distScale,
		angleScale: k.angleScale, bleed: k.bleed, channels: k.channels, gate: m.set.gate, dirt: m.lampDirt(k),
	}
	// Each linear light of a cloud keeps the whole value, as in ericw-tools: there it is also the light's range.
	if k.falloff != linear && (k.falloff != localMinimum || m.set.addMin) {
		l.light /= float64(k.samples)
	}
	length := k.length
	if target, ok := m.entities.originOf(k.target); ok {
		var distance float64
		if axis, distance = target.Sub(origin).Normalize(); length <= 0 && m.set.autoFalloff {
			length = distance * (1 + math.Tan(radians(k.angle/2)))
		}
	}
	if length > 0 && k.falloff == linear {
		l.fade = math.Abs(l.light) / length
	} else if k.length > 0 {
		m.log.Warnf("%s: _falloff works only with delay 0", k.name)
		k.length = 0
	}
	if axis != (vec{}) {
		l.spot = &cone{axis, math.Cos(radians(k.angle / 2)), math.Abs(math.Sin(radians(k.angle / 2))), math.Cos(radians(k.softAngle / 2))}
	}
	if t := m.namedTexture(k, "_project_texture", k.slide); t != nil && t.pixels != nil {
		l.projector = newProjector(t, k.slideMangle, k.slideAngle)
	} else {
		k.slide = "" // one warning is enough
	}
	l.findReach()
	return l
}

func (m *lightMaker) lampDirt(k *lightKeys) lampDirt {
	d := lampDirt{on: m.dirty(k.dirt), gain: m.set.dirt.gain, scale: m.set.dirt.scale}
	if k.dirtGain != 0 {
		d.gain, d.own = k.dirtGain, true
	}
	if k.dirtScale != 0 {
		d.scale, d.own = k.dirtScale, true
	}
	if k.flags.Given("dirt_off_radius") && k.flags.Given("dirt_on_radius") {
		d.from, d.full, d.own = k.dirtFrom, k.dirtFull, true
	}
	return d
}
