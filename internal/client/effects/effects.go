// Package effects plays out what the server only mentions: sparks, smoke,
// flashes of light, lightning and the marks they leave. None of it affects the
// game, so each client makes its own from a few bytes. Its counterparts in the
// C engine are r_part.c and cl_tent.c.
package effects

import (
	"math/rand/v2"
	"slices"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Effects are those of one level.
type Effects struct {
	// Time is the game's, which the owner keeps up to date.
	Time float64

	level     *asset.Level
	random    *rand.Rand
	particles []particle
	stripes   int // counts the particles of striped trails
	lights    [stream.MaxLights]Light
	beams     []Beam
	decals    []decal // a ring, once it is full
	nextDecal int
}

// New returns a level's effects. They are the same in every run, so that screenshots can be compared.
func New(level *asset.Level) *Effects {
	return &Effects{
		level: level, random: rand.New(rand.NewPCG(1, 1)),
		particles: make([]particle, 0, MaxParticles), beams: make([]Beam, 0, MaxBeams),
	}
}

// Clear ends them all, for when time has jumped.
func (e *Effects) Clear() {
	e.particles, e.beams, e.decals, e.nextDecal = e.particles[:0], e.beams[:0], e.decals[:0], 0
	clear(e.lights[:])
}

// Pick returns a random number from 0 to n-1.
func (e *Effects) Pick(n int) int { return e.random.IntN(n) }

// scatter returns whole numbers from -reach up to, but not including, reach.
func (e *Effects) scatter(reach int) geom.Vec3 {
	return geom.Vec3{float32(e.Pick(2*reach) - reach), float32(e.Pick(2*reach) - reach), float32(e.Pick(2*reach) - reach)}
}

// Flicker returns a number from 0 to n-1 that changes with the time and the key,
// so that it holds still while the game is paused.
func (e *Effects) Flicker(key, n int) int {
	var source rand.PCG
	source.Seed(uint64(geom.ToInt(e.Time*1000)), uint64(key))
	return int(source.Uint64() % uint64(n))
}

// Advance moves everything on by a frame.
func (e *Effects) Advance(seconds, gravity float32) {
	e.moveParticles(seconds, gravity)
	for i := range e.lights {
		l := &e.lights[i]
		l.Radius = max(l.Radius-seconds*l.Decay, 0)
	}
}

// Light is a dynamic light.
type Light struct {
	stream.Light
	Decay float32 // of the radius, each second
	owner int
	until float64
}

// AddLight returns a white light, to be adjusted. It replaces any other of the same owner, unless that is 0.
func (e *Effects) AddLight(owner int, origin geom.Vec3, radius float32, seconds float64) *Light {
	slot := &e.lights[0]
	for i := len(e.lights) - 1; i >= 0; i-- {
		if l := &e.lights[i]; owner != 0 && l.owner == owner {
			slot = l
			break
		} else if l.until < e.Time {
			slot = l
		}
	}
	*slot = Light{Light: stream.Light{Origin: origin, Radius: radius, Color: geom.Vec3{1, 1, 1}}, owner: owner, until: e.Time + seconds}
	return slot
}

// AppendLights adds to out the lights that reach into a view.
func (e *Effects) AppendLights(out []stream.Light, frustum *[4]geom.Plane) []stream.Light {
	for i := range e.lights {
		l := &e.lights[i]
		shines := l.until >= e.Time && l.Radius > 0
		for side := 0; shines && side < len(frustum); side++ {
			shines = frustum[side].Distance(l.Origin) >= -l.Radius
		}
		if shines {
			out = append(out, l.Light)
		}
	}
	return out
}

// MaxBeams is the most beams at once.
const MaxBeams = 32

// Beam is a model repeated along a line, such as lightning.
type Beam struct {
	Owner      int
	Look       *asset.Look
	Start, End geom.Vec3
	until      float64
}

// AddBeam shows a beam for a moment, in place of any other of the same owner.
func (e *Effects) AddBeam(b Beam) {
	b.until = e.Time + 0.2
	for i := range e.Beams() {
		if e.beams[i].Owner == b.Owner {
			e.beams[i] = b
			return
		}
	}
	if len(e.beams) < MaxBeams {
		e.beams = append(e.beams, b)
	}
}

// Beams returns the beams that are showing.
func (e *Effects) Beams() []Beam {
	e.beams = slices.DeleteFunc(e.beams, func(b Beam) bool { return b.until < e.Time })
	return e.beams
}
