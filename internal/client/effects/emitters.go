package effects

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/geom"
)

// shade returns one of the count palette indices from first.
func (e *Effects) shade(first, count int) uint8 { return uint8(first + e.Pick(count)) }

// Puff throws out a few specks, in the eight shades around a colour: blood, sparks or dust.
func (e *Effects) Puff(origin, direction geom.Vec3, color, count int) {
	for range count {
		p := particle{kind: falling, origin: origin.Add(e.scatter(8)), velocity: direction.Scale(15), color: e.shade(color&^7, 8)}
		e.emit(p, 0.1*float32(e.Pick(5)))
	}
}

func (e *Effects) debris(origin geom.Vec3, k kind, color uint8) particle {
	return particle{kind: k, origin: origin.Add(e.scatter(16)), velocity: e.scatter(256), color: color}
}

// Explosion is a rocket's.
func (e *Effects) Explosion(origin geom.Vec3) {
	for range 512 {
		for _, k := range [...]kind{ember, burst} {
			p := e.debris(origin, k, behaviours[k].ramp[0])
			p.age = float32(e.Pick(4))
			e.emit(p, 5)
		}
	}
}

// ColoredExplosion is a brief one in a run of palette indices.
func (e *Effects) ColoredExplosion(origin geom.Vec3, firstColor, colors int) {
	for i := range 512 {
		e.emit(e.debris(origin, blob, uint8(firstColor+i%max(colors, 1))), 0.3)
	}
}

// TarExplosion is a spawn's death.
func (e *Effects) TarExplosion(origin geom.Vec3) {
	for range 512 {
		e.emit(e.debris(origin, blobCore, e.shade(150, 6)), 1+0.4*float32(e.Pick(2)))
		e.emit(e.debris(origin, blob, e.shade(66, 6)), 1+0.4*float32(e.Pick(2)))
	}
}

// spray sends a particle off in a direction at a modest speed.
func (e *Effects) spray(origin, direction geom.Vec3, color uint8, seconds float32) {
	direction, _ = direction.Normalize()
	e.emit(particle{kind: falling, origin: origin, velocity: direction.Scale(float32(50 + e.Pick(64))), color: color}, seconds)
}

// LavaSplash is a boss rising.
func (e *Effects) LavaSplash(origin geom.Vec3) {
	for cell := range 32 * 32 {
		x, y := float32((cell%32-16)*8+e.Pick(8)), float32((cell/32-16)*8+e.Pick(8))
		e.spray(origin.Add(geom.Vec3{x, y, float32(e.Pick(64))}), geom.Vec3{x, y, 256}, e.shade(224, 8), 2+0.02*float32(e.Pick(32)))
	}
}

// Teleport fills a player's box with sparks.
func (e *Effects) Teleport(origin geom.Vec3) {
	for cell := range 8 * 8 * 14 {
		x, y, z := float32(cell%8*4-16), float32(cell/8%8*4-16), float32(cell/64*4-24)
		at := origin.Add(geom.Vec3{x + 2, y + 2, z + 2}).Add(e.scatter(2))
		e.spray(at, geom.Vec3{y, x, z}, e.shade(7, 8), 0.2+0.02*float32(e.Pick(8)))
	}
}

// Halo surrounds an entity with a sphere of whirling sparks, for one frame.
func (e *Effects) Halo(origin geom.Vec3) {
	for i := range uint8(mdl.NumNormals) {
		// Each spark whirls at two rates of its own, up to 2.5 radians a second.
		pitch, yaw := e.Time*float64(i*67)/100, e.Time*float64(i*151)/100
		whirl, _, _ := geom.Basis(geom.Vec3{float32(pitch * 180 / math.Pi), float32(yaw * 180 / math.Pi)})
		e.emit(particle{kind: burst, origin: origin.AddScaled(64, mdl.Direction(i)).AddScaled(16, whirl), color: 0x6f}, 0.01)
	}
}

// TrailOf returns the one trail that a model with these flags leaves, or 0.
func TrailOf(flags mdl.Flags) mdl.Flags {
	for _, trail := range [...]mdl.Flags{
		mdl.TrailBlood, mdl.TrailZombie, mdl.TrailGreen, mdl.TrailOrange, mdl.TrailRocket, mdl.TrailGrenade, mdl.TrailPurple,
	} {
		if flags&trail != 0 {
			return trail
		}
	}
	return 0
}

// Trail leaves particles behind something that has flown from one point to another. C: R_RocketTrail.
func (e *Effects) Trail(trail mdl.Flags, from, to geom.Vec3) {
	direction, length := to.Sub(from).Normalize()
	spacing := float32(3)
	if trail == mdl.TrailZombie {
		spacing = 6
	}
	// The particles are counted by the spacing but laid one unit apart, which is what makes Quake's trails come in puffs.
	for at := from; length > 0 && len(e.particles) < MaxParticles; at, length = at.Add(direction), length-spacing {
		switch trail {
		case mdl.TrailRocket, mdl.TrailGrenade:
			age := e.Pick(4)
			if trail == mdl.TrailGrenade {
				age += 2 // past the flames
			}
			e.emit(particle{kind: smoke, origin: at.Add(e.scatter(3)), age: float32(age), color: behaviours[smoke].ramp[age]}, 2)
		case mdl.TrailBlood, mdl.TrailZombie:
			e.emit(particle{kind: falling, origin: at.Add(e.scatter(3)), color: e.shade(67, 4)}, 2)
		case mdl.TrailPurple:
			e.emit(particle{kind: floating, origin: at.Add(e.scatter(8)), color: e.shade(152, 4)}, 0.3)
		default:
			e.stripe(trail, at, direction)
		}
	}
}

// stripe adds to a trail that spreads to left and right in turn, in bands of two colours.
func (e *Effects) stripe(trail mdl.Flags, at, direction geom.Vec3) {
	color := 52
	if trail == mdl.TrailOrange {
		color = 230
	}
	sideways := geom.Vec3{direction[1], -direction[0]}.Scale(float32(30 - 60*(e.stripes&1)))
	e.emit(particle{kind: floating, origin: at, velocity: sideways, color: uint8(color + e.stripes&4*2)}, 0.5)
	e.stripes++
}
