// Package monster is the fifteen monsters.
//
// A monster thinks ten times a second, once for each frame of its model, so its
// animation is its state. While it shows "stand" it looks about, while it shows
// "run" it chases, and at one frame of "attack" the blow lands. A [routine] is
// such a run of frames with what happens in each, and a [kind] is a table of
// routines. The senses and tactics that choose among them are shared.
//
// To learn how one works, read soldier.go, and then routine.go and mind.go.
// The counterparts in QuakeC are ai.qc, fight.qc, monsters.qc and a file for each monster.
package monster

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A kind is all that the monsters of one class have in common.
type kind struct {
	model      string
	mins, maxs quake.Vec3
	health     float32
	moves      quake.Flags // FlagFly, FlagSwim, or neither
	startDelay float32     // seconds from the start of the level to its first thought
	epitaph    string
	feuds      bool // it fights back even against its own kind

	sightSounds                        []string
	idleSound, deathSound, cornerSound string
	otherSounds, otherModels           []string // for its cues and missiles

	stand, walk, run *routine

	// tactic is asked at each stride of a chase in which the enemy is in
	// sight. It reports whether it has chosen to attack.
	tactic         func(*Monster) bool
	melee, missile func(*Monster) // each starts an attack, and may be nil
	odds           [far]float32   // of a missile, at each range
	// After a missile it holds its fire for rest seconds, and up to restSpread more.
	rest, restSpread float32

	// hurt, if set, decides whether a wound makes it flinch. Without it, any does unless it is numb.
	hurt   func(m *Monster, damage float32)
	pains  []option
	deaths []option
	limpAt int // the beat of a death at which it stops blocking the way

	loot       quake.Items // the ammunition that it drops then
	lootAmount float32

	// One that has a head bursts if its health ends below gibBelow.
	head     string
	gibBelow float32
	gibs     []string
	gibSound string // in place of the usual one
	headLast bool   // its gibs fly from where the body was, not from the head
}

// The two sizes of box that a map has collision hulls for.
var (
	smallMins, smallMaxs = quake.Vec3{X: -16, Y: -16, Z: -24}, quake.Vec3{X: 16, Y: 16, Z: 40}
	largeMins, largeMaxs = quake.Vec3{X: -32, Y: -32, Z: -24}, quake.Vec3{X: 32, Y: 32, Z: 64}
)

var mixedGibs = []string{fx.Gib1, fx.Gib2, fx.Gib3}

// A Monster is one creature.
type Monster struct {
	*combat.Body
	kind *kind

	routine routine
	beat    int

	waypoint *quake.Entity // the next stop of its patrol
	idles    bool          // it has nowhere to patrol to

	formerEnemy *quake.Entity // the player that it goes back to after a feud
	sees        bool          // its enemy, at the last stride of the chase
	distance    reach         // of its enemy, likewise
	stride      float32
	searchUntil float32 // in co-op, it looks for no one else until then
	intent      intent
	circlesLeft bool
	attackAt    float32
	encored     bool // it has repeated this attack already
}

func init() {
	quake.State(&alarm, &alarmAt, &hellKnightBlows)
	quake.Class("path_corner", spawnCorner)

	quake.Class("monster_army", func(m *Monster) { m.spawn(&soldier) })
	quake.Class("monster_dog", func(m *Monster) { m.spawn(&dog) })
	quake.Class("monster_enforcer", (*Monster).spawnEnforcer)
	quake.Class("monster_knight", func(m *Monster) { m.spawn(&knight) })
	quake.Class("monster_hell_knight", func(m *Monster) { m.spawn(&hellKnight) })
	quake.Class("monster_ogre", func(m *Monster) { m.spawn(&ogre) })
	quake.Class("monster_ogre_marksman", func(m *Monster) { m.spawn(&ogre) })
	quake.Class("monster_demon1", func(m *Monster) { m.spawn(&fiend) })
	quake.Class("monster_shambler", (*Monster).spawnShambler)
	quake.Class("monster_wizard", func(m *Monster) { m.spawn(&scrag) })
	quake.Class("monster_zombie", (*zombieBody).spawnZombie)
	quake.Class("monster_shalrath", func(m *Monster) { m.spawn(&vore) })
	quake.Class("monster_tarbaby", func(m *Monster) { m.spawn(&blob) })
	quake.Class("monster_fish", func(m *Monster) { m.spawn(&fish) })

	quake.Class("monster_boss", (*Monster).spawnChthon)
	quake.Class("event_lightning", (*arc).spawn)
	quake.Class("monster_oldone", (*Monster).spawnShub)
}

func (m *Monster) spawn(k *kind) {
	if m.load(k) {
		m.embody()
		quake.TotalMonsters++
		m.After(k.startDelay, m.start) // even with no delay, the rest of the level is there by then
	}
}

// load precaches a kind, and reports whether monsters belong in this game.
func (m *Monster) load(k *kind) bool {
	if quake.Deathmatch != 0 {
		m.Remove()
		return false
	}
	m.kind, m.Epitaph = k, k.epitaph
	quake.PrecacheModel(k.model)
	if k.head != "" {
		quake.PrecacheModel(k.head)
	}
	fx.LoadModels(k.otherModels...)
	fx.LoadSounds(k.sightSounds...)
	fx.LoadSounds(k.otherSounds...)
	fx.LoadSound(k.idleSound)
	fx.LoadSound(k.deathSound)
	fx.LoadSound(k.cornerSound)
	fx.LoadSound(k.gibSound)
	for _, pain := range k.pains {
		fx.LoadSound(pain.sound)
	}
	return true
}

func (m *Monster) embody() {
	m.Solid, m.MoveType, m.Health = quake.SolidSlideBox, quake.MoveStep, m.kind.health
	m.SetModel(m.kind.model)
	m.SetSize(m.kind.mins, m.kind.maxs)
}

// start brings a monster to life.
func (m *Monster) start() {
	moves := m.kind.moves
	m.Flags |= moves
	m.ViewOffset.Z, m.IdealYaw = 25, m.Angles.Y
	var yawSpeed float32 = 10
	switch moves {
	case quake.FlagSwim:
		m.ViewOffset.Z = 10
	case quake.FlagFly:
		m.checkRoom()
	default:
		yawSpeed = 20
		m.Origin.Z++
		quake.DropToFloor()
		m.checkRoom()
	}
	m.YawSpeed = level.Or(m.YawSpeed, yawSpeed)
	m.Flags |= quake.FlagMonster
	m.TakeDamage = quake.DamageAim
	m.OnUse, m.OnPain, m.OnDeath = m.summon, m.wounded, m.die

	m.beginPatrol()
	if moves != quake.FlagFly {
		m.NextThink += fx.Between(0, 0.5) // so that a crowd does not think, or move, in step
	}
}

func (m *Monster) checkRoom() {
	if !quake.WalkMove(0, 0) {
		quake.DebugPrint(m.ClassName, " at ", quake.Vtos(m.Origin), " is stuck in a wall\n")
	}
}

// beginPatrol heads for the monster's target, if that is a path_corner.
// Any other target is for it to fire when it dies.
func (m *Monster) beginPatrol() {
	if m.Target != "" {
		m.waypoint = level.Named(m.Target)
		m.GoalEntity = m.waypoint
		if m.kind.moves != quake.FlagFly {
			m.IdealYaw = m.yawTo(m.waypoint)
		}
	}
	m.idles = m.waypoint.ClassName != "path_corner"
	if !m.idles {
		m.play(m.kind.walk)
	}
	if m.idles || m.kind.moves != quake.FlagSwim {
		m.play(m.kind.stand) // a look about, from which one with somewhere to go walks on
	}
}

func spawnCorner(corner *quake.Entity) {
	corner.Solid = quake.SolidTrigger
	corner.SetSize(quake.V(-8, -8, -8), quake.V(8, 8, 8))
	corner.Touch = func() {
		if m := quake.As[Monster](quake.Other); m.waypoint == corner && m.Enemy == quake.World {
			m.turnCorner()
		}
	}
}

func (m *Monster) turnCorner() {
	m.murmur(m.kind.cornerSound)
	m.waypoint = level.Named(m.waypoint.Target)
	m.GoalEntity, m.IdealYaw = m.waypoint, m.yawTo(m.waypoint)
	if m.waypoint == quake.World {
		m.idles = true
		m.play(m.kind.stand)
	}
}

func (m *Monster) wounded(attacker *quake.Entity, damage float32) {
	// Whoever hurts a monster becomes its enemy. That one rule is all of infighting.
	stranger := attacker.ClassName != m.ClassName || m.kind.feuds
	if stranger && attacker != quake.World && attacker != m.Entity && attacker != m.Enemy {
		if level.IsPlayer(m.Enemy) {
			m.formerEnemy = m.Enemy
		}
		m.Enemy = attacker
		m.rouse()
	}
	if hurt := m.kind.hurt; hurt != nil {
		hurt(m, damage)
	} else if !m.numb() {
		m.flinch()
	}
}

func (m *Monster) numb() bool { return m.NumbUntil > quake.Time }

// flinch interrupts the monster with one of its pains.
func (m *Monster) flinch() {
	if pains := m.kind.pains; len(pains) > 0 {
		pain := pick(pains)
		m.NumbUntil = quake.Time + pain.numb
		m.cry(pain.sound)
		m.play(pain.routine)
	}
}

// felt reports whether a wound gets through a hide: the greater, the likelier.
func felt(damage, hide float32) bool { return quake.Random()*hide <= damage }

func (m *Monster) die(killer *quake.Entity) {
	combat.CountKill()
	m.Enemy, m.TakeDamage, m.Touch = killer, quake.DamageNo, nil
	m.Flags &^= quake.FlagFly | quake.FlagSwim
	if m.Target != "" || m.KillTarget != "" {
		m.FireTargets(killer)
	}
	if k := m.kind; k.head != "" && m.Health < k.gibBelow {
		m.burst()
	} else {
		m.cry(k.deathSound)
		m.play(pick(k.deaths).routine)
	}
}

func (m *Monster) burst() {
	k := m.kind
	if k.gibSound != "" {
		m.cry(k.gibSound)
	} else {
		m.cry(fx.GibSound)
	}
	from := m.Origin
	fx.BecomeHead(m.Entity, k.head)
	if !k.headLast {
		from = m.Origin
	}
	for _, model := range k.gibs {
		fx.Gib(model, from, m.Health)
	}
}

func (m *Monster) cry(sound string)   { fx.Play(m.Entity, quake.ChanVoice, sound) }
func (m *Monster) clang(sound string) { fx.Play(m.Entity, quake.ChanWeapon, sound) }

// murmur is a cry that does not carry far.
func (m *Monster) murmur(sound string) {
	if sound != "" {
		m.Sound(quake.ChanVoice, sound, 1, quake.AttnIdle)
	}
}

// mutter murmurs by a chance.
func (m *Monster) mutter(chance float32, sound string) {
	if quake.Random() < chance {
		m.murmur(sound)
	}
}

func (m *Monster) flash() { m.Effects |= quake.EffectMuzzleFlash }
