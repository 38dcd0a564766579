package effects

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// MaxParticles is the most particles at once. While there are that many, no more are made.
const MaxParticles = 16384

type particle struct {
	origin, velocity geom.Vec3
	until            float32
	age              float32 // steps along its behaviour's ramp
	color            uint8
	kind             kind
}

type kind uint8

const (
	floating kind = iota
	falling
	smoke
	burst
	ember
	blob
	blobCore
	numKinds
)

// A behaviour is how a kind of particle moves and fades.
type behaviour struct {
	weight    float32   // 1 falls, at a twentieth of the level's gravity; -1 rises
	growth    geom.Vec3 // of the velocity, each second
	ramp      string    // palette indices to step through; the particle ends with them
	rampSpeed float32
}

var behaviours = [numKinds]behaviour{
	falling:  {weight: 1},
	smoke:    {weight: -1, ramp: "\x6d\x6b\x06\x05\x04\x03", rampSpeed: 5},
	burst:    {weight: 1, growth: geom.Vec3{4, 4, 4}, ramp: "\x6f\x6d\x6b\x69\x67\x65\x63\x61", rampSpeed: 10},
	ember:    {weight: 1, growth: geom.Vec3{-1, -1, -1}, ramp: "\x6f\x6e\x6d\x6c\x6b\x6a\x68\x66", rampSpeed: 15},
	blob:     {weight: 1, growth: geom.Vec3{4, 4, 4}},
	blobCore: {weight: 1, growth: geom.Vec3{-4, -4, 0}},
}

func (e *Effects) emit(p particle, seconds float32) {
	if len(e.particles) < MaxParticles {
		p.until = float32(e.Time) + seconds
		e.particles = append(e.particles, p)
	}
}

func (e *Effects) moveParticles(seconds, gravity float32) {
	alive, now, fall := e.particles[:0], float32(e.Time), seconds*gravity/20
	for _, p := range e.particles {
		b := &behaviours[p.kind]
		p.age += seconds * b.rampSpeed
		if p.until < now || b.ramp != "" && int(p.age) >= len(b.ramp) {
			continue
		}
		if b.ramp != "" {
			p.color = b.ramp[int(p.age)]
		}
		for axis := range 3 {
			p.origin[axis] += p.velocity[axis] * seconds
			p.velocity[axis] += p.velocity[axis] * b.growth[axis] * seconds
		}
		p.velocity[2] -= b.weight * fall
		alive = append(alive, p)
	}
	e.particles = alive
}

// AppendParticles adds the particles to out.
func (e *Effects) AppendParticles(out []stream.Particle, palette *stream.Palette) []stream.Particle {
	for i := range e.particles {
		p := &e.particles[i]
		out = append(out, stream.Particle{Origin: p.origin, Color: palette.Colors[p.color]})
	}
	return out
}
