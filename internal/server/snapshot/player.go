package snapshot

import (
	"math/bits"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Player writes what a player is told about itself in every frame. Damage and a
// forced turn are told once, and cleared. C: SV_WriteClientdataToMessage.
func (b *Builder) Player(out *protocol.Writer, e *world.Edict) {
	data := b.PlayerEvents(out, e)
	out.ClientData(&data)
	b.WideWeapon(out, e)
}

// PlayerEvents writes what is told once, and returns the rest.
func (b *Builder) PlayerEvents(out *protocol.Writer, e *world.Edict) protocol.ClientData {
	w, v := b.world, e.V
	if v.DamageTaken != 0 || v.DamageSaved != 0 {
		out.Svc(protocol.SvcDamage)
		out.Byte(toInt(v.DamageSaved))
		out.Byte(toInt(v.DamageTaken))
		out.Point(w.Edict(v.DamageInflictor).V.Center())
		v.DamageTaken, v.DamageSaved = 0, 0
	}
	w.Mover.LookAhead(&e.Body)
	if v.FixAngle != 0 {
		Turn(out, v.Angles)
		v.FixAngle = 0
	}

	// The bits above the items show a mission pack's own, or else the runes.
	extra := toInt(w.VM.G.ServerFlags) << 28
	if b.items2 >= 0 {
		extra = toInt(w.Words(e).Float(b.items2)) << 23
	}
	weapon := toInt(v.Weapon)
	d := protocol.ClientData{
		ViewHeight: v.ViewOffset[2], IdealPitch: v.IdealPitch, Punch: v.PunchAngle, Velocity: v.Velocity,
		Items: uint32(toInt(v.Items) | extra), OnGround: v.Has(vm.FlagOnGround), InWater: v.WaterLevel >= 2,
		WeaponFrame: toInt(v.WeaponFrame), WeaponModel: w.ModelIndex(v.WeaponModel), WeaponAlpha: e.Alpha,
		Armor: toInt(v.ArmorValue), Health: toInt(v.Health), Ammo: toInt(v.CurrentAmmo), ActiveWeapon: weapon,
		Ammunition: [4]int{toInt(v.AmmoShells), toInt(v.AmmoNails), toInt(v.AmmoRockets), toInt(v.AmmoCells)},
	}
	if b.weaponAsBit {
		d.ActiveWeapon = bits.TrailingZeros32(uint32(weapon)) % 32
	}
	return d
}

// WideWeapon writes a player's weapon again if it does not fit the byte in its ClientData.
func (b *Builder) WideWeapon(out *protocol.Writer, e *world.Edict) {
	if weapon := toInt(e.V.Weapon); weapon&^0xff != 0 {
		Stat(out, protocol.StatActiveWeapon, weapon)
	}
}

// Turn writes the command that points a client's view.
func Turn(out *protocol.Writer, angles geom.Vec3) {
	out.Svc(protocol.SvcSetAngle)
	for _, angle := range angles {
		out.Angle(angle)
	}
}

// Stat writes the command that sets one of a client's numbers.
func Stat(out *protocol.Writer, stat, value int) {
	out.Svc(protocol.SvcUpdateStat)
	out.Byte(stat)
	out.Long(value)
}
