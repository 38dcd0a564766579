package player

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/sdk/quake"
)

var (
	nail      = combat.Dart{Model: combat.NailModel, Speed: 1000, Damage: 9, Splat: quake.TempSpike}
	superNail = combat.Dart{Model: combat.SuperNailModel, Speed: 1000, Damage: 18, Splat: quake.TempSuperSpike}
)

// gunHeight is from a player's origin to the weapon.
var gunHeight = quake.Vec3{Z: 16}

// attack pulls the trigger.
func (p *Player) attack() {
	p.roarIfQuad()
	w := weaponOf(p.Weapon)
	if w.ammo != 0 && p.CurrentAmmo <= 0 {
		p.Wield(p.bestWeapon())
		return
	}
	p.NoisyUntil = quake.Time + 1
	switch p.Weapon {
	case quake.ItemShotgun, quake.ItemSuperShotgun:
		p.Play(&shotgunRecoil)
		p.fireShells()
	case quake.ItemNailgun, quake.ItemSuperNailgun:
		p.streamShots = 0
		p.stream()
	case quake.ItemGrenadeLauncher:
		p.Play(&launcherRecoil)
		p.fireGrenade()
	case quake.ItemRocketLauncher:
		p.Play(&launcherRecoil)
		p.fireRocket()
	case quake.ItemLightning:
		p.streamShots = 0
		p.stream()
		p.play(quake.ChanAuto, "weapons/lstart.wav")
	default:
		p.play(quake.ChanWeapon, w.sound)
		p.Play(&axeSwings[min(int(quake.Random()*4), 3)])
	}
	p.reloadAt = quake.Time + w.reload
}

// discharge pays for a shot, with its sound and kick, and returns its direction.
// It leaves the player's view in quake.Forward, Right and Up.
func (p *Player) discharge(item quake.Items) (aim quake.Vec3) {
	w := weaponOf(item)
	p.CurrentAmmo = ammoOf(p.Entity, w.ammo) - w.cost
	SetAmmo(p.Entity, w.ammo, p.CurrentAmmo)
	p.play(quake.ChanWeapon, w.sound)
	p.PunchAngle.X = -2
	quake.MakeVectors(p.ViewAngles)
	return p.Aim(0)
}

// chop is the moment in a swing at which the axe lands.
func (p *Player) chop() {
	const reach, damage = 64, 20
	quake.MakeVectors(p.ViewAngles)
	hand := p.Origin.Add(gunHeight)
	quake.TraceLine(hand, hand.Add(quake.Forward.Scale(reach)), quake.ClipAll, p.Entity)
	hit, at := quake.Trace.Ent, quake.Trace.EndPos.Sub(quake.Forward.Scale(4))
	switch {
	case quake.Trace.Fraction == 1:
	case hit.TakeDamage == quake.DamageNo:
		p.play(quake.ChanWeapon, "player/axhit2.wav")
		fx.Burst(quake.TempGunshot, at)
	default:
		quake.As[combat.Body](hit).Axed = true
		fx.Blood(at, quake.Vec3{}, damage)
		combat.Hurt(hit, p.Entity, p.Entity, damage)
	}
}

func (p *Player) fireShells() {
	if p.Weapon == quake.ItemShotgun || p.AmmoShells < 2 {
		combat.Pellets(p.Entity, 6, p.discharge(quake.ItemShotgun), 0.04, 0.04)
		return
	}
	combat.Pellets(p.Entity, 14, p.discharge(quake.ItemSuperShotgun), 0.14, 0.08)
	p.PunchAngle.X = -4
}

func (p *Player) fireGrenade() {
	const speed, lift = 600, 200
	velocity := p.discharge(quake.ItemGrenadeLauncher).Scale(speed)
	velocity.Z = lift
	if p.ViewAngles.X != 0 { // a player who looks up or down gets no help in aiming
		velocity = quake.Forward.Scale(speed).Add(quake.Up.Scale(lift)).
			Add(quake.Right.Scale(fx.Wobble()).Scale(10)).
			Add(quake.Up.Scale(fx.Wobble()).Scale(10))
	}
	combat.Grenade(p.Entity, velocity, 120).ClassName = "grenade"
}

func (p *Player) fireRocket() {
	aim := p.discharge(quake.ItemRocketLauncher)
	muzzle := p.Origin.Add(quake.Forward.Scale(8)).Add(gunHeight)
	combat.Rocket(p.Entity, combat.RocketModel, muzzle, aim.Scale(1000), 5)
}

// stream fires a nailgun or the lightning gun ten times a second, for as long as the trigger is held.
func (p *Player) stream() {
	firstFrame, gunFrames := frameNailgun, 8
	if p.Weapon == quake.ItemLightning {
		firstFrame, gunFrames = frameLightning, 4
	}
	barrel := p.streamShots % 2
	p.streamShots++
	p.Animate(firstFrame+barrel, p.stream)
	p.Effects |= quake.EffectMuzzleFlash
	if !p.Button0 {
		relax(p.Entity)
		return
	}
	p.WeaponFrame = p.WeaponFrame%gunFrames + 1
	p.reloadAt = quake.Time + 0.2 // past the next shot, so that attack does not start again
	p.roarIfQuad()
	switch {
	case ammoOf(p.Entity, weaponOf(p.Weapon).ammo) < 1:
		p.Wield(p.bestWeapon())
	case p.Weapon == quake.ItemLightning:
		p.fireLightning()
	case p.Weapon == quake.ItemSuperNailgun && p.AmmoNails >= 2:
		superNail.Shoot(p.Entity, p.Origin.Add(gunHeight), p.discharge(quake.ItemSuperNailgun))
	default:
		aim := p.discharge(quake.ItemNailgun)
		side := quake.Right.Scale(float32(4 - 8*barrel))
		nail.Shoot(p.Entity, p.Origin.Add(gunHeight).Add(side), aim)
	}
}

func (p *Player) fireLightning() {
	const reach, damage, damagePerCell = 600, 30, 35
	if p.WaterLevel >= waistDeep { // every cell shorts out at once
		cells := p.AmmoCells
		p.AmmoCells = 0
		combat.Blast(p.Entity, p.Entity, quake.World, damagePerCell*cells)
		if p.Health > 0 {
			p.Wield(p.Weapon)
		}
		return
	}
	if p.crackleAt < quake.Time {
		p.crackleAt = quake.Time + 0.6
		p.play(quake.ChanWeapon, weaponOf(quake.ItemLightning).sound)
	}
	p.AmmoCells--
	p.CurrentAmmo, p.PunchAngle.X = p.AmmoCells, -2

	quake.MakeVectors(p.ViewAngles)
	muzzle := p.Origin.Add(gunHeight)
	quake.TraceLine(muzzle, muzzle.Add(quake.Forward.Scale(reach)), quake.ClipNoMonsters, p.Entity)
	end := quake.Trace.EndPos
	fx.Beam(quake.TempLightning2, p.Entity, muzzle, end)
	combat.Shock(p.Entity, p.Origin, end.Add(quake.Forward.Scale(4)), damage)
}
