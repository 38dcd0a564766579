package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The tactics that several kinds share, and the blows.

// gamble strikes an enemy at hand, and otherwise shoots by the odds for its range.
func gamble(m *Monster) bool {
	k := m.kind
	switch {
	case !m.hasClearShot():
		return false
	case m.distance == atHand && k.melee != nil:
		k.melee(m)
		return true
	case k.missile == nil || !m.mayFire() || !m.oddsFavour():
		return false
	}
	k.missile(m)
	m.restAfterMissile()
	return true
}

func (m *Monster) oddsFavour() bool {
	return m.distance != far && quake.Random() < m.kind.odds[m.distance]
}

func (m *Monster) restAfterMissile() { m.holdFire(m.kind.rest + m.kind.restSpread*quake.Random()) }

// bully attacks whenever it can, with missiles out to a range.
func (m *Monster) bully(missileRange float32) bool {
	switch {
	case m.distance == atHand && m.canReach():
		m.intent = toStrike
	case m.mayFire() && m.distance != far && m.eyeDistance(m.Enemy) <= missileRange && m.hasClearShot():
		m.intent = toShoot
		m.restAfterMissile()
	default:
		return false
	}
	return true
}

// leapDistance returns how far away the enemy is over the ground,
// or 0 if it is too far above or below to be leapt at.
func (m *Monster) leapDistance() float32 {
	e := m.Enemy
	feet := e.Origin.Z + e.Mins.Z
	if m.Origin.Z+m.Mins.Z > feet+0.75*e.Size.Z || m.Origin.Z+m.Maxs.Z < feet+0.25*e.Size.Z {
		return 0
	}
	way := m.toEnemy()
	way.Z = 0
	return way.Length()
}

// leap throws the monster the way that it faces, and calls touch for whatever it meets.
func (m *Monster) leap(speed, lift float32, touch func()) {
	quake.MakeVectors(m.Angles)
	m.Velocity = quake.Forward.Scale(speed).Add(quake.Vec3{Z: lift})
	m.Origin.Z++
	m.Flags &^= quake.FlagOnGround
	m.Touch = touch
}

// ram hurts what a leap has met, if it is still fast enough, and reports whether it did.
func (m *Monster) ram(minSpeed, damage float32) bool {
	if quake.Other.TakeDamage == quake.DamageNo || m.Velocity.Length() <= minSpeed {
		return false
	}
	combat.Hurt(quake.Other, m.Entity, m.Entity, fx.Between(damage, damage+10))
	return true
}

// endLeap goes on with one routine if the monster has landed squarely, or with
// another if it is perched on an edge. In the air it does nothing.
func (m *Monster) endLeap(landed, perched *routine) {
	switch {
	case m.Health <= 0: // what it hit blew up
	case m.CheckBottom():
		m.Touch = nil
		m.queueSoon(landed)
	case m.Flags&quake.FlagOnGround != 0:
		m.Touch, m.MoveType = nil, quake.MoveStep
		m.queueSoon(perched)
	}
}

func (m *Monster) within(distance float32) bool { return m.toEnemy().Length() <= distance }

func (m *Monster) canReach() bool { return combat.Exposed(m.Enemy, m.Entity) }

func (m *Monster) strike(damage float32) { combat.Hurt(m.Enemy, m.Entity, m.Entity, damage) }

// slash is one beat of a sword's stroke.
func (m *Monster) slash() {
	if m.within(60) {
		m.strike(combat.Roll(3, 3))
	}
}

// lobAtEnemy returns the velocity of a throw. It takes no account of height, which is the way to beat it.
func (m *Monster) lobAtEnemy(from quake.Vec3) quake.Vec3 {
	velocity := m.Enemy.Origin.Sub(from).Normalize().Scale(600)
	velocity.Z = 200
	return velocity
}

// offset returns a point that is so far ahead of the monster, to its right and above it.
func (m *Monster) offset(ahead, right, up float32) quake.Vec3 {
	quake.MakeVectors(m.Angles)
	return m.Origin.Add(quake.Forward.Scale(ahead)).Add(quake.Right.Scale(right)).Add(quake.Vec3{Z: up})
}
