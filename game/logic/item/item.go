// Package item is what lies about to be picked up: health, armour, ammunition,
// weapons, keys, runes and power-ups.
//
// Every item has the same life. It drops to the floor, waits for a player who
// can use it, fires its targets and, in deathmatch, comes back. What differs is
// a row in a table. The counterpart in QuakeC is items.qc.
package item

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/game/logic/player"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A kind is a row in the tables of kinds.go.
type kind struct {
	name, model, sound string
	skin               int

	// give hands the item over, and reports whether the player had a use for it.
	give   func(it *Item, to *player.Player) bool
	grants quake.Items
	amount float32
	share  float32 // of each blow, for armour
	power  combat.Power
}

// A family is what the kinds of one table have in common.
type family struct {
	mins, maxs quake.Vec3
	respawn    float32 // seconds, in deathmatch; 0 for never
	// evenByOldRules makes it respawn in `deathmatch 2` as well.
	evenByOldRules bool
}

// An Item is one pick-up.
type Item struct {
	*level.Thing
	kind      *kind
	family    *family
	realModel string
	stays     bool // for the other players, once taken
}

const respawnSound = "items/itembk2.wav"

func (it *Item) spawn(f *family, k *kind) {
	it.family, it.kind, it.Skin = f, k, k.skin
	it.place(k.model, k.sound)
}

func (it *Item) place(model, sound string) {
	fx.LoadSound(respawnSound)
	it.realModel, it.NetName, it.Noise = model, it.kind.name, fx.LoadSound(sound)
	it.SetModel(quake.PrecacheModel(model))
	it.SetSize(it.family.mins, it.family.maxs)
	it.Touch = it.touch
	it.After(0.2, it.settle) // by when any lift below it is in place
}

func (it *Item) settle() {
	it.Flags, it.Solid, it.MoveType = quake.FlagItem, quake.SolidTrigger, quake.MoveToss
	it.Velocity = quake.Vec3{}
	it.Origin.Z += 6
	if !quake.DropToFloor() {
		quake.DebugPrint(it.ClassName, " at ", quake.Vtos(it.Origin), " has no floor under it\n")
		it.Remove()
	}
}

func (it *Item) touch() {
	p := quake.As[player.Player](quake.Other)
	if !level.IsPlayer(p.Entity) || p.Health <= 0 || !it.kind.give(it, p) {
		return
	}
	fx.Play(p.Entity, quake.ChanItem, it.Noise)
	fx.Flash(p.Entity)
	if !it.stays {
		it.Model, it.Solid = "", quake.SolidNot
		if it.Owner == quake.World { // a megahealth is not done until it has worn off
			it.awaitRespawn()
		}
	}
	it.FireTargets(p.Entity)
	if it.stays {
		it.Target, it.KillTarget = "", "" // a trap is sprung only once
	}
}

func (it *Item) awaitRespawn() {
	f := it.family
	if quake.Deathmatch != 0 && f.respawn != 0 && (quake.Deathmatch != 2 || f.evenByOldRules) {
		it.After(f.respawn, it.reappear)
	}
}

func (it *Item) reappear() {
	it.Model, it.Solid = it.realModel, quake.SolidTrigger
	it.SetOrigin(it.Origin) // to make it touchable again
	fx.Play(it.Entity, quake.ChanVoice, respawnSound)
}

func (it *Item) announceAmount(to *player.Player) {
	to.Print("Found ", quake.Ftos(it.kind.amount), " ", it.NetName, "\n")
}

func (it *Item) announce(to *player.Player) { to.Print("Found the ", it.NetName, "\n") }

func heal(it *Item, p *player.Player) bool { return it.healUpTo(p, p.MaxHealth) }

func (it *Item) healUpTo(p *player.Player, limit float32) bool {
	if p.Health >= limit {
		return false
	}
	p.Health = min(p.Health+it.kind.amount, limit)
	it.announceAmount(p)
	return true
}

func overheal(it *Item, p *player.Player) bool {
	if !it.healUpTo(p, 250) {
		return false
	}
	p.Items |= quake.ItemSuperHealth
	it.Owner = p.Entity
	it.After(5, it.wearOff)
	return true
}

// wearOff takes a point a second from the item's Owner, down to ordinary full health.
func (it *Item) wearOff() {
	p := it.Owner
	if p.Health > p.MaxHealth {
		p.Health--
		it.NextThink = quake.Time + 1
		return
	}
	p.Items &^= quake.ItemSuperHealth
	it.Owner = quake.World
	it.awaitRespawn()
}

func armor(it *Item, p *player.Player) bool {
	k := it.kind
	if p.ArmorType*p.ArmorValue >= k.share*k.amount {
		return false
	}
	p.Wear(k.grants, k.share, k.amount)
	it.announce(p)
	return true
}

func supply(it *Item, p *player.Player) bool {
	if !p.GiveAmmo(it.kind.grants, it.kind.amount) {
		return false
	}
	it.announceAmount(p)
	return true
}

func arm(it *Item, p *player.Player) bool {
	it.stays = quake.Coop != 0 || quake.Deathmatch == 2
	if it.stays && p.Items&it.kind.grants != 0 {
		return false
	}
	it.NetName = p.GiveWeapon(it.kind.grants, it.kind.amount)
	it.announce(p)
	return true
}

func empower(it *Item, p *player.Player) bool {
	p.Empower(it.kind.power)
	it.announce(p)
	return true
}

func entrustKey(it *Item, p *player.Player) bool {
	key := it.kind.grants
	if p.Items&key != 0 {
		return false
	}
	it.stays = quake.Coop != 0
	p.Items |= key
	p.Print("Found the ", level.Metal(key), " ", level.CurrentTheme().KeyName, "\n")
	return true
}

func entrustRune(it *Item, p *player.Player) bool {
	quake.ServerFlags |= it.SpawnFlags & level.AllRunes
	p.CenterPrint("The rune is yours")
	return true
}
