package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A reach is a distance, as coarsely as a monster judges it.
type reach int

const (
	atHand reach = iota
	near
	middling
	far // too far to notice or to shoot at
)

// An intent is what a monster has decided to do at its next stride.
type intent int

const (
	undecided intent = iota
	toAdvance
	toCircle
	toStrike // as soon as it faces its enemy
	toShoot  // likewise
)

// A monster that has just seen a player raises the alarm, and for a tenth of a
// second the others look for that monster instead. So a room wakes in a wave.
var (
	alarm   = quake.World
	alarmAt float32
)

// ambush is the spawn flags of a monster that ignores the alarm. Zombies use the second.
const ambush = 1 | 2

func eyes(e *quake.Entity) quake.Vec3 { return e.Origin.Add(e.ViewOffset) }

func (m *Monster) eyeDistance(e *quake.Entity) float32 { return eyes(m.Entity).Sub(eyes(e)).Length() }

func (m *Monster) reachOf(e *quake.Entity) reach {
	switch d := m.eyeDistance(e); {
	case d < 120:
		return atHand
	case d < 500:
		return near
	case d < 1000:
		return middling
	}
	return far
}

// look traces from eye to eye, and reports false if that crosses the surface of a liquid.
func (m *Monster) look(e *quake.Entity, clip quake.Clip) bool {
	quake.TraceLine(eyes(m.Entity), eyes(e), clip, m.Entity)
	return !quake.Trace.InOpen || !quake.Trace.InWater
}

func (m *Monster) canSee(e *quake.Entity) bool {
	return m.look(e, quake.ClipNoMonsters) && quake.Trace.Fraction == 1
}

// hasClearShot reports whether nothing, not even a friend, is in the way of the enemy.
func (m *Monster) hasClearShot() bool {
	return m.look(m.Enemy, quake.ClipAll) && quake.Trace.Ent == m.Enemy
}

func (m *Monster) isFacing(e *quake.Entity) bool {
	quake.MakeVectors(m.Angles)
	return e.Origin.Sub(m.Origin).Normalize().Dot(quake.Forward) > 0.3
}

func (m *Monster) yawTo(e *quake.Entity) float32 { return e.Origin.Sub(m.Origin).Yaw() }

func (m *Monster) toEnemy() quake.Vec3 { return m.Enemy.Origin.Sub(m.Origin) }

// face turns towards the enemy, as far as one beat allows.
func (m *Monster) face() {
	m.IdealYaw = m.toEnemy().Yaw()
	quake.ChangeYaw()
}

func hidden(e *quake.Entity) bool {
	return e.Flags&quake.FlagNoTarget != 0 || e.Items&quake.ItemInvisibility != 0
}

// notices is sight from ahead, and from behind hearing, which needs a noise unless e is at hand.
func (m *Monster) notices(e *quake.Entity) bool {
	r := m.reachOf(e)
	if hidden(e) || r == far || !m.canSee(e) {
		return false
	}
	heard := r == atHand || r == near && quake.As[combat.Body](e).NoisyUntil >= quake.Time
	return heard || m.isFacing(e)
}

// lookAbout reports whether the monster has found a new enemy.
func (m *Monster) lookAbout() bool {
	seen, enemy := alarm, alarm.Enemy
	if alarmAt < quake.Time-0.1 || m.SpawnFlags&ambush != 0 {
		seen = quake.CheckClient()
		enemy = seen
	}
	if enemy == m.Enemy || !level.IsPlayer(enemy) || !m.notices(seen) {
		return false
	}
	m.Enemy = enemy
	m.rouse()
	return true
}

// summon is what using a monster does: it sets it on the player responsible.
func (m *Monster) summon(by *quake.Entity) {
	if m.Enemy == quake.World && m.Health > 0 && level.IsPlayer(by) && !hidden(by) {
		m.Enemy = by
		m.After(0.1, m.rouse) // it may be about to teleport, and should be heard where it lands
	}
}

// rouse greets a new enemy.
func (m *Monster) rouse() {
	if level.IsPlayer(m.Enemy) {
		alarm, alarmAt = m.Entity, quake.Time
	}
	m.NoisyUntil = quake.Time + 1
	if sounds := m.kind.sightSounds; len(sounds) > 0 {
		m.cry(sounds[int(quake.Round(quake.Random()*float32(len(sounds)-1)))])
	}
	m.hunt()
}

func (m *Monster) hunt() {
	m.GoalEntity, m.IdealYaw = m.Enemy, m.yawTo(m.Enemy)
	m.queueSoon(m.kind.run)
	m.holdFire(1)
}

// holdFire delays the next missile, except in a nightmare.
func (m *Monster) holdFire(seconds float32) {
	m.encored = false
	if level.Skill() != level.Nightmare {
		m.attackAt = quake.Time + seconds
	}
}

func (m *Monster) mayFire() bool { return quake.Time >= m.attackAt }

// encore makes an attack run twice in a nightmare.
func (m *Monster) encore() {
	if level.Skill() == level.Nightmare && !m.encored && m.canSee(m.Enemy) {
		m.encored, m.beat = true, -1
	}
}

// chase is the gait of running: all of a monster's fighting mind.
func chase(m *Monster, stride float32) {
	if m.Enemy.Health <= 0 && !m.findFormerEnemy() {
		return
	}
	m.stride, m.NoisyUntil = stride, quake.Time+1
	if m.sees = m.canSee(m.Enemy); m.sees {
		m.searchUntil = quake.Time + 5
	}
	if quake.Coop != 0 && m.searchUntil < quake.Time && m.lookAbout() {
		return
	}
	m.distance = m.reachOf(m.Enemy)
	bearing := m.yawTo(m.Enemy)
	switch {
	case m.intent == toShoot:
		m.attackOnceFacing(m.kind.missile)
	case m.intent == toStrike:
		m.attackOnceFacing(m.kind.melee)
	case m.sees && m.kind.tactic(m):
	case m.intent == toCircle:
		m.circle(bearing)
	default:
		quake.MoveToGoal(stride)
	}
}

// findFormerEnemy follows an enemy's death. If there is no other, the monster stands down.
func (m *Monster) findFormerEnemy() bool {
	if m.formerEnemy.Health > 0 {
		m.Enemy = m.formerEnemy
		m.hunt()
		return true
	}
	m.Enemy, m.sees = quake.World, false
	if m.waypoint != quake.World {
		m.play(m.kind.walk)
	} else {
		m.play(m.kind.stand)
	}
	return false
}

func (m *Monster) attackOnceFacing(attack func(*Monster)) {
	m.face()
	if off := quake.Abs(m.Angles.Y - m.IdealYaw); off <= 45 || off >= 315 {
		attack(m)
		m.intent = toAdvance
	}
}

// circle steps sideways about the enemy, and the other way when it meets something.
func (m *Monster) circle(bearing float32) {
	m.IdealYaw = bearing
	quake.ChangeYaw()
	var side float32 = -90
	if m.circlesLeft {
		side = 90
	}
	if !quake.WalkMove(bearing+side, m.stride) {
		m.circlesLeft = !m.circlesLeft
		quake.WalkMove(bearing-side, m.stride)
	}
}
