package combat

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The models of the missiles that every level loads.
const (
	NailModel      = "progs/spike.mdl"
	SuperNailModel = "progs/s_spike.mdl"
	RocketModel    = "progs/missile.mdl"
	GrenadeModel   = "progs/grenade.mdl"
	LavaBallModel  = "progs/lavaball.mdl"
)

// BoomSound is the sound of an explosion.
const BoomSound = "weapons/r_exp3.wav"

// Precache loads what this package may need in any level. Clients ask for the
// bolts and the ricochets by themselves, when they draw an effect.
func Precache() {
	fx.LoadModels(NailModel, SuperNailModel, RocketModel, GrenadeModel, LavaBallModel,
		"progs/bolt.mdl", "progs/bolt2.mdl", "progs/bolt3.mdl")
	fx.LoadSounds(BoomSound, "weapons/bounce.wav", "weapons/tink1.wav",
		"weapons/ric1.wav", "weapons/ric2.wav", "weapons/ric3.wav")
}

// A Missile is a point in flight. Its Owner gets the blame for its Damage.
type Missile struct {
	*level.Thing
	splat int // what a dart shows on a wall
}

// Launch starts a missile that vanishes after some seconds. The caller sets its Touch.
func Launch(owner *quake.Entity, model string, physics quake.MoveType, from, velocity quake.Vec3, seconds float32) *Missile {
	m := quake.As[Missile](quake.Spawn())
	m.Owner, m.MoveType, m.Solid = owner, physics, quake.SolidBBox
	m.Origin, m.Velocity, m.Angles = from, velocity, velocity.Angles()
	m.SetModel(model)
	m.SetSize(quake.Vec3{}, quake.Vec3{})
	fx.Expire(m.Entity, seconds)
	return m
}

// strikes reports whether a touch counts as a hit. A missile that meets the sky is gone.
func (m *Missile) strikes() bool {
	if quake.Other == m.Owner {
		return false
	}
	if quake.PointContents(m.Origin) == quake.ContentsSky {
		m.Remove()
		return false
	}
	return true
}

// justShort returns a point a little way back, so that an effect is not half inside a wall.
func (m *Missile) justShort() quake.Vec3 { return m.Origin.Sub(m.Velocity.Normalize().Scale(8)) }

// A Dart is a kind of missile that flies straight and hurts only what it hits.
type Dart struct {
	Model  string
	Speed  float32
	Damage float32
	Splat  int // the quake.Temp effect that it shows on a wall
}

// Shoot sends a dart along aim, which has a length of 1.
func (d *Dart) Shoot(owner *quake.Entity, from, aim quake.Vec3) {
	m := Launch(owner, d.Model, quake.MoveFlyMissile, from, aim.Scale(d.Speed), 6)
	m.ClassName, m.Angles, m.Damage, m.splat = "spike", aim.Angles(), d.Damage, d.Splat
	m.Touch = m.pierce
}

func (m *Missile) pierce() {
	hit := quake.Other
	if hit.Solid == quake.SolidTrigger || !m.strikes() {
		return
	}
	if hit.TakeDamage == quake.DamageNo {
		fx.Burst(m.splat, m.Origin)
	} else {
		fx.Blood(m.Origin, m.Velocity.Normalize().Scale(-4), m.Damage)
		Hurt(hit, m.Entity, m.Owner, m.Damage)
	}
	m.Remove()
}

// LaserSound is for whoever fires a [Laser] to play.
const LaserSound = "enforcer/enfire.wav"

// PrecacheLaser loads what [Laser] needs, which shareware Quake lacks.
func PrecacheLaser() {
	fx.LoadModels("progs/laser.mdl")
	fx.LoadSounds(LaserSound, "enforcer/enfstop.wav")
}

// Laser fires a glowing bolt.
func Laser(owner *quake.Entity, from, velocity quake.Vec3) {
	m := Launch(owner, "progs/laser.mdl", quake.MoveFly, from, velocity, 5)
	m.ClassName, m.Damage, m.Effects = "laser", 15, quake.EffectDimLight
	m.Touch = m.scorch
}

func (m *Missile) scorch() {
	if !m.strikes() {
		return
	}
	m.Sound(quake.ChanWeapon, "enforcer/enfstop.wav", 1, quake.AttnStatic)
	if hit := quake.Other; hit.Health == 0 {
		fx.Burst(quake.TempGunshot, m.justShort())
	} else {
		fx.Blood(m.justShort(), m.Velocity.Scale(0.02), m.Damage)
		Hurt(hit, m.Entity, m.Owner, m.Damage)
	}
	m.Remove()
}

// Rocket launches a missile that explodes on whatever it meets.
func Rocket(owner *quake.Entity, model string, from, velocity quake.Vec3, seconds float32) *Missile {
	m := Launch(owner, model, quake.MoveFlyMissile, from, velocity, seconds)
	m.ClassName, m.Damage = "missile", 120
	m.Touch = m.impact
	return m
}

func (m *Missile) impact() {
	if !m.strikes() {
		return
	}
	hit := quake.Other
	if hit.Health != 0 {
		Hurt(hit, m.Entity, m.Owner, blastDamage(hit, fx.Between(100, 120)))
	}
	Blast(m.Entity, m.Owner, hit, m.Damage) // a direct hit takes the place of the blast
	m.Origin = m.justShort()
	m.flare()
}

// Grenade lobs a missile that explodes on a creature, or else when its fuse runs out.
func Grenade(owner *quake.Entity, velocity quake.Vec3, damage float32) *Missile {
	const fuse = 2.5
	m := Launch(owner, GrenadeModel, quake.MoveBounce, owner.Origin, velocity, fuse)
	m.Damage, m.AVelocity = damage, quake.V(300, 300, 300)
	m.Touch, m.Think = m.bounce, m.Explode
	return m
}

func (m *Missile) bounce() {
	switch {
	case quake.Other == m.Owner:
	case quake.Other.TakeDamage == quake.DamageAim:
		m.Explode()
	default:
		fx.Play(m.Entity, quake.ChanWeapon, "weapons/bounce.wav")
		if m.Velocity == (quake.Vec3{}) {
			m.AVelocity = quake.Vec3{}
		}
	}
}

// Explode ends a missile in a blast. Its Noise, if it has one, adds to the bang.
func (m *Missile) Explode() {
	Blast(m.Entity, m.Owner, quake.World, m.Damage)
	fx.Play(m.Entity, quake.ChanVoice, m.Noise)
	m.flare()
}

func (m *Missile) flare() {
	fx.Burst(quake.TempExplosion, m.Origin)
	fx.BecomeFireball(m.Entity)
}
