// Package trigger is the unseen machinery of a level: switches that a player
// trips by walking, counters, teleporters, winds and traps. The counterparts in
// QuakeC are triggers.qc and part of misc.qc.
package trigger

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

func init() {
	quake.Class("trigger_multiple", (*tripwire).spawn)
	quake.Class("trigger_once", (*tripwire).spawnOnce)
	quake.Class("trigger_secret", (*tripwire).spawnSecret)
	quake.Class("trigger_counter", (*counter).spawn)
	quake.Class("trigger_relay", func(t *level.Thing) { t.OnUse = t.FireTargets })
	quake.Class("trigger_teleport", (*teleporter).spawn)
	quake.Class("info_teleport_destination", spawnDestination)

	quake.Class("trigger_hurt", (*zone).spawnHurt)
	quake.Class("trigger_push", (*zone).spawnWind)
	quake.Class("trigger_monsterjump", (*zone).spawnSpringboard)
	quake.Class("trigger_setskill", func(z *zone) { z.BecomeTrigger(z.setSkill) })
	quake.Class("trigger_onlyregistered", func(z *zone) { z.BecomeTrigger(z.checkRegistered) })

	quake.Class("trap_spikeshooter", (*shooter).spawn)
	quake.Class("trap_shooter", (*shooter).spawnRepeating)
	quake.Class("misc_fireball", (*volcano).spawn)
	quake.Class("misc_explobox", func(b *barrel) { b.spawn("maps/b_explob.bsp") })
	quake.Class("misc_explobox2", func(b *barrel) { b.spawn("maps/b_exbox2.bsp") })
}

// A tripwire fires its targets when a player enters it, or shoots it if it has
// health. It is then dead for Wait seconds, or for good if that is negative.
type tripwire struct {
	*combat.Body
	secret bool
}

const onlyWhenUsed = 1 // a spawn flag

var tripwireSounds = [...]string{"", "misc/secret.wav", fx.Chime, "misc/trigger1.wav"}

func (t *tripwire) spawn() {
	t.Noise = fx.LoadSound(tripwireSounds[level.Choice(t.Sounds, len(tripwireSounds))])
	t.Wait = level.Or(t.Wait, 0.2)
	t.OnUse = t.trip
	t.BecomeTrigger(nil)
	if t.Health != 0 {
		t.MaxHealth, t.OnDeath, t.Solid = t.Health, t.trip, quake.SolidBBox
		t.SetOrigin(t.Origin) // so that the engine files it with the solid things
		t.reset()
	} else if t.SpawnFlags&onlyWhenUsed == 0 {
		t.Touch = t.touch
	}
}

func (t *tripwire) spawnOnce() {
	t.Wait = -1
	t.spawn()
}

func (t *tripwire) spawnSecret() {
	quake.TotalSecrets++
	t.secret = true
	if t.Message == "" {
		t.Message = "A secret!"
	}
	if t.Sounds == 0 {
		t.Sounds = 1
	}
	t.spawnOnce()
}

func (t *tripwire) touch() {
	who := quake.Other
	if !level.IsPlayer(who) {
		return
	}
	quake.MakeVectors(who.Angles)
	if quake.Forward.Dot(t.MoveDir) >= 0 { // one with an angle must be faced
		t.trip(who)
	}
}

func (t *tripwire) trip(by *quake.Entity) {
	if t.NextThink > quake.Time || t.secret && !level.IsPlayer(by) {
		return
	}
	if t.secret {
		quake.FoundSecrets++
		quake.ToAll.Byte(quake.SvcFoundSecret)
	}
	fx.Play(t.Entity, quake.ChanVoice, t.Noise)
	t.TakeDamage = quake.DamageNo
	if t.Wait > 0 {
		t.After(t.Wait, t.reset)
	} else {
		t.Touch = nil
		fx.Expire(t.Entity, 0.1) // not at once: the engine may be walking its list of triggers
	}
	t.FireTargets(by)
}

func (t *tripwire) reset() {
	if t.MaxHealth != 0 {
		t.Health, t.TakeDamage = t.MaxHealth, quake.DamageYes
	}
}

// A counter fires its targets once it has been used Count times.
type counter struct {
	*tripwire
	Count float32
}

const countsSilently = 1 // a spawn flag

func (c *counter) spawn() {
	c.Count, c.Wait, c.OnUse = level.Or(c.Count, 2), -1, c.count
}

func (c *counter) count(by *quake.Entity) {
	if c.Count--; c.Count < 0 {
		return
	}
	if level.IsPlayer(by) && c.SpawnFlags&countsSilently == 0 {
		if c.Count == 0 {
			by.CenterPrint("That was the last one")
		} else {
			by.CenterPrint(quake.Ftos(c.Count), " left")
		}
	}
	if c.Count == 0 {
		c.trip(by)
	}
}
