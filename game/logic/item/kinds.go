package item

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/game/logic/player"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// Boxes are brush models, which have their origin at a corner. The rest spin about theirs.
var (
	boxMaxs              = quake.Vec3{X: 32, Y: 32, Z: 56}
	standMins, standMaxs = quake.Vec3{X: -16, Y: -16}, quake.Vec3{X: 16, Y: 16, Z: 56}
	hoverMins, hoverMaxs = quake.Vec3{X: -16, Y: -16, Z: -24}, quake.Vec3{X: 16, Y: 16, Z: 32}
)

var (
	medicine   = family{maxs: boxMaxs, respawn: 20}
	ammunition = family{maxs: boxMaxs, respawn: 30}
	armors     = family{mins: standMins, maxs: standMaxs, respawn: 20}
	weapons    = family{mins: standMins, maxs: standMaxs, respawn: 30}
	powers     = family{mins: hoverMins, maxs: hoverMaxs, respawn: 60, evenByOldRules: true}
	rarePowers = family{mins: hoverMins, maxs: hoverMaxs, respawn: 300, evenByOldRules: true}
	tokens     = family{mins: hoverMins, maxs: hoverMaxs}
)

var (
	smallHealth = kind{give: heal, amount: 15, name: "health", model: "maps/b_bh10.bsp", sound: "items/r_item1.wav"}
	health      = kind{give: heal, amount: 25, name: "health", model: "maps/b_bh25.bsp", sound: "items/health1.wav"}
	megahealth  = kind{give: overheal, amount: 100, name: "health", model: "maps/b_bh100.bsp", sound: "items/r_item2.wav"}
)

const armorModel, armorSound = "progs/armor.mdl", "items/armor1.wav"

var (
	greenArmor  = kind{give: armor, grants: quake.ItemArmor1, amount: 100, share: 0.3, name: "light armour", model: armorModel, sound: armorSound}
	yellowArmor = kind{give: armor, grants: quake.ItemArmor2, amount: 150, share: 0.6, name: "medium armour", model: armorModel, sound: armorSound, skin: 1}
	redArmor    = kind{give: armor, grants: quake.ItemArmor3, amount: 200, share: 0.8, name: "heavy armour", model: armorModel, sound: armorSound, skin: 2}
)

// Ammunition comes in a small box and a big one.
var (
	shells = []kind{
		{give: supply, grants: quake.ItemShells, amount: 20, name: "shells", model: "maps/b_shell0.bsp", sound: player.AmmoSound},
		{give: supply, grants: quake.ItemShells, amount: 40, name: "shells", model: "maps/b_shell1.bsp", sound: player.AmmoSound},
	}
	nails = []kind{
		{give: supply, grants: quake.ItemNails, amount: 25, name: "nails", model: "maps/b_nail0.bsp", sound: player.AmmoSound},
		{give: supply, grants: quake.ItemNails, amount: 50, name: "nails", model: "maps/b_nail1.bsp", sound: player.AmmoSound},
	}
	rockets = []kind{
		{give: supply, grants: quake.ItemRockets, amount: 5, name: "rockets", model: "maps/b_rock0.bsp", sound: player.AmmoSound},
		{give: supply, grants: quake.ItemRockets, amount: 10, name: "rockets", model: "maps/b_rock1.bsp", sound: player.AmmoSound},
	}
	cells = []kind{
		{give: supply, grants: quake.ItemCells, amount: 6, name: "cells", model: "maps/b_batt0.bsp", sound: player.AmmoSound},
		{give: supply, grants: quake.ItemCells, amount: 12, name: "cells", model: "maps/b_batt1.bsp", sound: player.AmmoSound},
	}
	// The boxes of item_weapon hold fewer nails.
	oldNails = []kind{
		{give: supply, grants: quake.ItemNails, amount: 20, name: "nails", model: "maps/b_nail0.bsp", sound: player.AmmoSound},
		{give: supply, grants: quake.ItemNails, amount: 40, name: "nails", model: "maps/b_nail1.bsp", sound: player.AmmoSound},
	}
)

const weaponSound = "weapons/pkup.wav"

var (
	superShotgun    = kind{give: arm, grants: quake.ItemSuperShotgun, amount: 5, model: "progs/g_shot.mdl", sound: weaponSound}
	nailgun         = kind{give: arm, grants: quake.ItemNailgun, amount: 30, model: "progs/g_nail.mdl", sound: weaponSound}
	superNailgun    = kind{give: arm, grants: quake.ItemSuperNailgun, amount: 30, model: "progs/g_nail2.mdl", sound: weaponSound}
	grenadeLauncher = kind{give: arm, grants: quake.ItemGrenadeLauncher, amount: 5, model: "progs/g_rock.mdl", sound: weaponSound}
	rocketLauncher  = kind{give: arm, grants: quake.ItemRocketLauncher, amount: 5, model: "progs/g_rock2.mdl", sound: weaponSound}
	lightningGun    = kind{give: arm, grants: quake.ItemLightning, amount: 15, model: "progs/g_light.mdl", sound: weaponSound}
)

var (
	ring      = kind{give: empower, power: combat.Invisible, name: "ring of invisibility", model: "progs/invisibl.mdl", sound: "items/inv1.wav"}
	pentagram = kind{give: empower, power: combat.Invulnerable, name: "seal of invulnerability", model: "progs/invulner.mdl", sound: "items/protect.wav"}
	quad      = kind{give: empower, power: combat.Quad, name: "quad damage", model: "progs/quaddama.mdl", sound: "items/damage.wav"}
	suit      = kind{give: empower, power: combat.Suited, name: "hazard suit", model: "progs/suit.mdl", sound: "items/suit.wav"}
)

// The level's theme gives keys their model and sound.
var (
	silverKey = kind{give: entrustKey, grants: quake.ItemKey1}
	goldKey   = kind{give: entrustKey, grants: quake.ItemKey2}
)

// runes is in the order of the episodes, and so of the spawn flags.
var runes = [...]kind{
	{give: entrustRune, model: "progs/end1.mdl", sound: "misc/runekey.wav"},
	{give: entrustRune, model: "progs/end2.mdl", sound: "misc/runekey.wav"},
	{give: entrustRune, model: "progs/end3.mdl", sound: "misc/runekey.wav"},
	{give: entrustRune, model: "progs/end4.mdl", sound: "misc/runekey.wav"},
}

func init() {
	quake.Class("item_health", (*Item).spawnHealth)

	quake.Class("item_armor1", func(it *Item) { it.spawn(&armors, &greenArmor) })
	quake.Class("item_armor2", func(it *Item) { it.spawn(&armors, &yellowArmor) })
	quake.Class("item_armorInv", func(it *Item) { it.spawn(&armors, &redArmor) })

	quake.Class("item_shells", func(it *Item) { it.spawnAmmo(shells, flagBig) })
	quake.Class("item_spikes", func(it *Item) { it.spawnAmmo(nails, flagBig) })
	quake.Class("item_rockets", func(it *Item) { it.spawnAmmo(rockets, flagBig) })
	quake.Class("item_cells", func(it *Item) { it.spawnAmmo(cells, flagBig) })
	quake.Class("item_weapon", (*Item).spawnOldAmmo)

	quake.Class("weapon_supershotgun", func(it *Item) { it.spawn(&weapons, &superShotgun) })
	quake.Class("weapon_nailgun", func(it *Item) { it.spawn(&weapons, &nailgun) })
	quake.Class("weapon_supernailgun", func(it *Item) { it.spawn(&weapons, &superNailgun) })
	quake.Class("weapon_grenadelauncher", func(it *Item) { it.spawn(&weapons, &grenadeLauncher) })
	quake.Class("weapon_rocketlauncher", func(it *Item) { it.spawn(&weapons, &rocketLauncher) })
	quake.Class("weapon_lightning", func(it *Item) { it.spawn(&weapons, &lightningGun) })

	quake.Class("item_artifact_super_damage", func(it *Item) { it.spawnPower(&powers, &quad, "") })
	quake.Class("item_artifact_envirosuit", func(it *Item) { it.spawnPower(&powers, &suit, "") })
	quake.Class("item_artifact_invisibility", func(it *Item) { it.spawnPower(&rarePowers, &ring, "items/inv3.wav") })
	quake.Class("item_artifact_invulnerability", func(it *Item) { it.spawnPower(&rarePowers, &pentagram, "items/protect3.wav") })

	quake.Class("item_key1", func(it *Item) { it.spawnKey(&silverKey, level.CurrentTheme().SilverModel) })
	quake.Class("item_key2", func(it *Item) { it.spawnKey(&goldKey, level.CurrentTheme().GoldModel) })
	quake.Class("item_sigil", (*Item).spawnRune)
}

func (it *Item) spawnHealth() {
	const flagSmall, flagMega = 1, 2
	switch {
	case it.SpawnFlags&flagSmall != 0:
		it.spawn(&medicine, &smallHealth)
	case it.SpawnFlags&flagMega != 0:
		it.spawn(&medicine, &megahealth)
	default:
		it.spawn(&medicine, &health)
	}
}

const flagBig = 1

func (it *Item) spawnAmmo(sizes []kind, bigFlag int) {
	size := 0
	if it.SpawnFlags&bigFlag != 0 {
		size = 1
	}
	it.spawn(&ammunition, &sizes[size])
}

// spawnOldAmmo is the one class that the oldest maps use for all ammunition.
func (it *Item) spawnOldAmmo() {
	const flagShells, flagRockets, flagNails, flagOldBig = 1, 2, 4, 8
	switch {
	case it.SpawnFlags&flagRockets != 0:
		it.spawnAmmo(rockets, flagOldBig)
	case it.SpawnFlags&flagNails != 0:
		it.spawnAmmo(oldNails, flagOldBig)
	case it.SpawnFlags&flagShells != 0:
		it.spawnAmmo(shells, flagOldBig)
	default:
		it.Remove()
	}
}

func (it *Item) spawnPower(f *family, k *kind, soundInUse string) {
	player.PrecachePower(k.power)
	fx.LoadSound(soundInUse)
	it.spawn(f, k)
}

func (it *Item) spawnKey(k *kind, model string) {
	it.family, it.kind = &tokens, k
	it.place(model, level.CurrentTheme().KeySound)
}

func (it *Item) spawnRune() {
	for i := len(runes) - 1; i >= 0; i-- {
		if it.SpawnFlags&(1<<i) != 0 {
			it.spawn(&tokens, &runes[i])
			return
		}
	}
	quake.ObjError("an item_sigil needs a spawn flag that names its episode")
}
