package player

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

type weapon struct {
	item   quake.Items
	name   string
	model  string // as its holder sees it
	sound  string
	ammo   quake.Items // none for the axe
	cost   float32     // of a shot
	reload float32     // seconds
	rank   int         // in deathmatch, a find replaces a weapon of lower rank
	verb   string      // what its victim was
}

// weapons is in the order of the keys 1 to 8.
var weapons = [...]weapon{
	{quake.ItemAxe, "axe", "progs/v_axe.mdl", "weapons/ax1.wav", 0, 0, 0.5, 0, "felled"},
	{quake.ItemShotgun, "shotgun", "progs/v_shot.mdl", "weapons/guncock.wav", quake.ItemShells, 1, 0.5, 0, "peppered"},
	{quake.ItemSuperShotgun, "super shotgun", "progs/v_shot2.mdl", "weapons/shotgn2.wav", quake.ItemShells, 2, 0.7, 2, "blown away"},
	{quake.ItemNailgun, "nailgun", "progs/v_nail.mdl", "weapons/rocket1i.wav", quake.ItemNails, 1, 0.2, 1, "pinned"},
	{quake.ItemSuperNailgun, "super nailgun", "progs/v_nail2.mdl", "weapons/spike2.wav", quake.ItemNails, 2, 0.2, 4, "riddled"},
	{quake.ItemGrenadeLauncher, "grenade launcher", "progs/v_rock.mdl", "weapons/grenade.wav", quake.ItemRockets, 1, 0.6, 3, "shelled"},
	{quake.ItemRocketLauncher, "rocket launcher", "progs/v_rock2.mdl", "weapons/sgun1.wav", quake.ItemRockets, 1, 0.8, 5, "blasted"},
	{quake.ItemLightning, "lightning gun", "progs/v_light.mdl", "weapons/lhit.wav", quake.ItemCells, 1, 0.1, 6, "electrocuted"},
}

// fallbacks are the weapons that are safe to be handed without warning, best first.
var fallbacks = [...]quake.Items{
	quake.ItemLightning, quake.ItemSuperNailgun, quake.ItemSuperShotgun, quake.ItemNailgun, quake.ItemShotgun,
}

func slotOf(item quake.Items) int {
	for slot := range weapons {
		if weapons[slot].item == item {
			return slot
		}
	}
	return 0
}

func weaponOf(item quake.Items) *weapon { return &weapons[slotOf(item)] }

var ammunition = [...]struct {
	item  quake.Items
	name  string
	limit float32
}{
	{quake.ItemShells, "shells", 100},
	{quake.ItemNails, "nails", 200},
	{quake.ItemRockets, "rockets", 100},
	{quake.ItemCells, "cells", 100},
}

const ammoItems = quake.ItemShells | quake.ItemNails | quake.ItemRockets | quake.ItemCells

// AmmoSound is the sound of picking up ammunition.
const AmmoSound = "weapons/lock4.wav"

func ammoOf(e *quake.Entity, kind quake.Items) float32 {
	switch kind {
	case quake.ItemShells:
		return e.AmmoShells
	case quake.ItemNails:
		return e.AmmoNails
	case quake.ItemRockets:
		return e.AmmoRockets
	case quake.ItemCells:
		return e.AmmoCells
	}
	return 0
}

// SetAmmo sets how much e has of one kind of ammunition.
func SetAmmo(e *quake.Entity, kind quake.Items, amount float32) {
	switch kind {
	case quake.ItemShells:
		e.AmmoShells = amount
	case quake.ItemNails:
		e.AmmoNails = amount
	case quake.ItemRockets:
		e.AmmoRockets = amount
	case quake.ItemCells:
		e.AmmoCells = amount
	}
}

// stow adds ammunition, as far as there is room, and reports whether there was any.
func (p *Player) stow(kind quake.Items, amount float32) bool {
	for _, a := range ammunition {
		if had := ammoOf(p.Entity, kind); a.item == kind && had < a.limit {
			SetAmmo(p.Entity, kind, min(had+amount, a.limit))
			return true
		}
	}
	return false
}

// GiveAmmo reports whether the player had room for any of it.
func (p *Player) GiveAmmo(kind quake.Items, amount float32) bool {
	hadBest := p.Weapon == p.bestWeapon()
	if !p.stow(kind, amount) {
		return false
	}
	p.rearm(hadBest)
	return true
}

// rearm follows a gain in ammunition. A player who was making do with the best
// weapon that could fire moves up; one who chose another keeps it.
func (p *Player) rearm(hadBest bool) {
	if hadBest {
		p.Weapon = p.bestWeapon()
	}
	p.Wield(p.Weapon)
}

// GiveWeapon adds a weapon and some rounds for it, and returns its name.
func (p *Player) GiveWeapon(item quake.Items, rounds float32) string {
	w := weaponOf(item)
	p.Items |= item
	p.stow(w.ammo, rounds)
	if quake.Deathmatch == 0 || w.rank > weaponOf(p.Weapon).rank {
		p.Weapon = item
	}
	p.Wield(p.Weapon)
	return w.name
}

// Wield puts a weapon in the player's hands, and its ammunition on the status bar.
func (p *Player) Wield(item quake.Items) {
	w := weaponOf(item)
	p.Weapon, p.WeaponModel = item, w.model
	p.CurrentAmmo = ammoOf(p.Entity, w.ammo)
	p.Items = p.Items&^ammoItems | w.ammo
	relax(p.Entity)
}

func (p *Player) canFire(w *weapon) bool {
	return p.Items&w.item != 0 && ammoOf(p.Entity, w.ammo) >= w.cost
}

func (p *Player) bestWeapon() quake.Items {
	for _, item := range fallbacks {
		if p.canFire(weaponOf(item)) {
			return item
		}
	}
	return quake.ItemAxe
}

// The impulses after 1 to 8, which choose a weapon.
const (
	impulseAllWeapons     = 9
	impulseNextWeapon     = 10
	impulseRune           = 11
	impulsePreviousWeapon = 12
	impulseQuad           = 255
)

func (p *Player) obeyImpulse() {
	impulse := p.Impulse
	p.Impulse = 0
	switch {
	case impulse <= 0:
	case impulse <= len(weapons):
		p.choose(&weapons[impulse-1])
	case impulse == impulseNextWeapon:
		p.cycle(1)
	case impulse == impulsePreviousWeapon:
		p.cycle(len(weapons) - 1)
	case hasCompany(): // the rest are cheats
	case impulse == impulseAllWeapons:
		for _, w := range weapons {
			p.Items |= w.item
		}
		p.Items |= quake.ItemKey1 | quake.ItemKey2
		p.AmmoShells, p.AmmoNails, p.AmmoRockets, p.AmmoCells = 100, 200, 100, 200
		p.Wield(quake.ItemRocketLauncher)
	case impulse == impulseRune:
		quake.ServerFlags = (quake.ServerFlags*2 + 1) & level.AllRunes
	case impulse == impulseQuad:
		p.Empower(combat.Quad)
	}
}

func (p *Player) choose(w *weapon) {
	switch {
	case p.Items&w.item == 0:
		p.Print("You have no ", w.name, "\n")
	case !p.canFire(w):
		p.Print("Too little ammunition for the ", w.name, "\n")
	default:
		p.Wield(w.item)
	}
}

// cycle goes round the weapons, a number of slots at a time, to the first that can fire.
func (p *Player) cycle(stride int) {
	slot := slotOf(p.Weapon)
	for range weapons {
		slot = (slot + stride) % len(weapons)
		if w := &weapons[slot]; p.canFire(w) {
			p.Wield(w.item)
			return
		}
	}
}
