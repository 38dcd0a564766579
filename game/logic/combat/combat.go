// Package combat is how things hurt each other: armour, knock-back, blasts,
// pellets, lightning and missiles.
//
// All harm goes through [Hurt], which knows nothing of players, monsters or
// doors. Each of those says what pain and death mean to it, in the two hooks of
// its [Body]. The counterparts in QuakeC are combat.qc and part of weapons.qc.
package combat

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A Power is something that a power-up gives for a while.
type Power int

// The powers.
const (
	Invisible Power = iota
	Invulnerable
	Quad
	Suited
	Powers // how many there are
)

// A Body is an entity that can give or take damage.
type Body struct {
	*level.Thing

	// OnPain, which may be nil, follows a wound that it survives, and OnDeath one that it does not.
	OnPain  func(attacker *quake.Entity, damage float32)
	OnDeath func(attacker *quake.Entity)

	// Epitaph follows the name of a player that it kills.
	Epitaph string

	PowerUntil   [Powers]float32
	NumbUntil    float32 // it does not flinch or cry out again until then
	NoisyUntil   float32 // until then, monsters nearby notice it without looking
	ResistsBlast bool    // explosions do half their damage
	Axed         bool    // its last wound was from an axe

	deflectSoundAt float32
}

// Lethal is more damage than anything survives.
const Lethal = 50000

const allArmor = quake.ItemArmor1 | quake.ItemArmor2 | quake.ItemArmor3

// Hurt damages victim. The source is what struck it, such as a rocket, and the
// attacker is who gets the blame. Either may be World.
func Hurt(victim, source, attacker *quake.Entity, damage float32) {
	if victim.TakeDamage == quake.DamageNo {
		return
	}
	b := quake.As[Body](victim)
	if quake.As[Body](attacker).PowerUntil[Quad] > quake.Time {
		damage *= 4
	}

	// Armour wears, the screen flashes and the blow pushes, even if it then does no harm.
	absorbed := b.absorb(damage)
	wound := quake.Ceil(damage - absorbed)
	if b.Flags&quake.FlagClient != 0 {
		b.DmgTake += wound
		b.DmgSave += absorbed
		b.DmgInflictor = source
	}
	if source != quake.World && b.MoveType == quake.MoveWalk {
		away := b.Origin.Sub(Middle(source)).Normalize()
		b.Velocity = b.Velocity.Add(away.Scale(damage * 8))
	}
	if b.shrugsOff(attacker) {
		return
	}

	b.Health -= wound
	if b.Health <= 0 {
		b.Health = max(b.Health, -99) // the status bar has three digits
		b.OnDeath(attacker)
	} else if b.OnPain != nil {
		b.OnPain(attacker, wound)
		if level.Skill() == level.Nightmare {
			b.NumbUntil = quake.Time + 5
		}
	}
}

// absorb returns the part of some damage that armour takes, and wears it down by as much.
func (b *Body) absorb(damage float32) float32 {
	share := quake.Ceil(b.ArmorType * damage)
	if share >= b.ArmorValue {
		share = b.ArmorValue
		b.ArmorType = 0
		b.Items &^= allArmor
	}
	b.ArmorValue -= share
	return share
}

// Wear replaces any armour with a suit that takes a share of each blow.
func (b *Body) Wear(suit quake.Items, share, points float32) {
	b.Items = b.Items&^allArmor | suit
	b.ArmorType, b.ArmorValue = share, points
}

func (b *Body) shrugsOff(attacker *quake.Entity) bool {
	if b.Flags&quake.FlagGodMode != 0 {
		return true
	}
	if b.PowerUntil[Invulnerable] >= quake.Time {
		if b.deflectSoundAt < quake.Time {
			b.deflectSoundAt = quake.Time + 2
			fx.Play(b.Entity, quake.ChanItem, "items/protect3.wav")
		}
		return true
	}
	return quake.Teamplay == 1 && SameTeam(b.Entity, attacker)
}

// SameTeam reports whether a and b are players in the same trousers.
func SameTeam(a, b *quake.Entity) bool { return a.Team > 0 && a.Team == b.Team }

// Middle returns the centre of an entity's box. A brush's Origin may be nowhere near it.
func Middle(e *quake.Entity) quake.Vec3 { return e.AbsMin.Add(e.AbsMax).Scale(0.5) }

// Roll returns the sum of some dice that each give from 0 to size.
func Roll(dice int, size float32) float32 {
	var sum float32
	for range dice {
		sum += quake.Random()
	}
	return sum * size
}

// Blast hurts all around source but spared. It loses a point of damage for every two units of distance.
func Blast(source, attacker, spared *quake.Entity, damage float32) {
	for e := range quake.Within(source.Origin, damage+40) {
		if e == spared || e.TakeDamage == quake.DamageNo {
			continue
		}
		centre := e.Origin.Add(e.Mins.Add(e.Maxs).Scale(0.5))
		share := damage - 0.5*source.Origin.Sub(centre).Length()
		if e == attacker {
			share *= 0.5 // which is what makes a rocket jump worth its price
		}
		if share > 0 && Exposed(e, source) {
			Hurt(e, source, attacker, blastDamage(e, share))
		}
	}
}

func blastDamage(victim *quake.Entity, damage float32) float32 {
	if quake.As[Body](victim).ResistsBlast {
		return damage * 0.5
	}
	return damage
}

// exposedPoints lie about a body's origin, so that a thin post is no shelter.
var exposedPoints = [...]quake.Vec3{{}, {X: 15, Y: 15}, {X: -15, Y: -15}, {X: -15, Y: 15}, {X: 15, Y: -15}}

// Exposed reports whether no wall shelters victim from source.
func Exposed(victim, source *quake.Entity) bool {
	if victim.MoveType == quake.MovePush {
		quake.TraceLine(source.Origin, Middle(victim), quake.ClipNoMonsters, source)
		return quake.Trace.Fraction == 1 || quake.Trace.Ent == victim
	}
	for _, offset := range exposedPoints {
		quake.TraceLine(source.Origin, victim.Origin.Add(offset), quake.ClipNoMonsters, source)
		if quake.Trace.Fraction == 1 {
			return true
		}
	}
	return false
}

// CountKill adds a monster to the tally, here and on every status bar.
func CountKill() {
	quake.KilledMonsters++
	quake.ToAll.Byte(quake.SvcKilledMonster)
}
