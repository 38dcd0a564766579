package player

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

const backpackModel = "progs/backpack.mdl"

// DropBackpack tosses out the ammunition of a dead player or monster, with the weapon that it held.
func DropBackpack(owner *quake.Entity) {
	if owner.AmmoShells+owner.AmmoNails+owner.AmmoRockets+owner.AmmoCells == 0 {
		return
	}
	pack := quake.Spawn()
	pack.ClassName, pack.Items = "backpack", owner.Weapon
	for _, a := range ammunition {
		SetAmmo(pack, a.item, ammoOf(owner, a.item))
	}
	pack.Origin = owner.Origin.Sub(quake.Vec3{Z: 24})
	pack.Velocity = quake.V(fx.Between(-100, 100), fx.Between(-100, 100), 300)
	pack.Flags, pack.Solid, pack.MoveType = quake.FlagItem, quake.SolidTrigger, quake.MoveToss
	pack.SetModel(backpackModel)
	pack.SetSize(quake.V(-16, -16, 0), quake.V(16, 16, 56))
	pack.Touch = func() {
		if level.IsPlayer(quake.Other) && quake.Other.Health > 0 {
			quake.As[Player](quake.Other).loot(pack)
		}
	}
	fx.Expire(pack, 120)
}

func (p *Player) loot(pack *quake.Entity) {
	hadBest := p.Weapon == p.bestWeapon()
	p.Items |= pack.Items
	before := "Found "
	for _, a := range ammunition {
		if amount := ammoOf(pack, a.item); amount != 0 {
			p.stow(a.item, amount)
			p.Print(before, quake.Ftos(amount), " ", a.name)
			before = ", "
		}
	}
	p.Print("\n")
	p.play(quake.ChanItem, AmmoSound)
	fx.Flash(p.Entity)
	p.rearm(hadBest)
	pack.Remove()
}
