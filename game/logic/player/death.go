package player

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/episode"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

const gibBelow = -40 // health

var (
	painSounds = []string{
		"player/pain1.wav", "player/pain2.wav", "player/pain3.wav",
		"player/pain4.wav", "player/pain5.wav", "player/pain6.wav",
	}
	deathSounds = []string{
		"player/death1.wav", "player/death2.wav", "player/death3.wav", "player/death4.wav", "player/death5.wav",
	}
)

// anyOf picks a sound. The first and the last are half as likely as the rest.
func anyOf(sounds []string) string {
	return sounds[int(quake.Round(quake.Random()*float32(len(sounds)-1)))]
}

func (p *Player) flinch(*quake.Entity, float32) {
	if p.WeaponFrame != 0 || p.PowerUntil[combat.Invisible] > quake.Time {
		return // pain must not interrupt a weapon, or give away the unseen
	}
	if p.Weapon == quake.ItemAxe {
		p.Play(&axePain)
	} else {
		p.Play(&gunPain)
	}
	p.play(quake.ChanVoice, p.cry())
}

// cry returns the sound for a wound, or "" if the last was too recent.
func (p *Player) cry() string {
	axed := p.Axed
	p.Axed = false
	switch {
	case p.WaterType == quake.ContentsWater && p.WaterLevel == submerged:
		fx.Exhale(p.Entity, 1)
		return either("player/drown2.wav", "player/drown1.wav")
	case p.WaterType == quake.ContentsSlime, p.WaterType == quake.ContentsLava:
		return either("player/lburn2.wav", "player/lburn1.wav")
	case p.NumbUntil > quake.Time:
		return ""
	}
	p.NumbUntil = quake.Time + 0.5
	if axed {
		return "player/axhit1.wav"
	}
	return anyOf(painSounds)
}

func (p *Player) die(killer *quake.Entity) {
	p.score(killer)
	if hasCompany() {
		DropBackpack(p.Entity)
	}
	p.Enemy = killer
	p.Items &^= quake.ItemInvisibility
	p.PowerUntil = [combat.Powers]float32{}
	p.ModelIndex, p.WeaponModel, p.ViewOffset = bodyIndex, "", quake.Vec3{Z: -8}
	p.DeadFlag, p.TakeDamage = quake.DeadDying, quake.DamageNo
	p.Solid, p.MoveType = quake.SolidNot, quake.MoveToss
	p.Flags &^= quake.FlagOnGround | quake.FlagFly | quake.FlagSwim
	if p.Velocity.Z < 10 {
		p.Velocity.Z += fx.Between(0, 300)
	}
	var scream string
	if p.Health < gibBelow {
		scream = p.burst(killer)
	} else {
		scream = p.collapse()
	}
	p.Sound(quake.ChanVoice, scream, 1, quake.AttnNone)
}

func (p *Player) burst(killer *quake.Entity) (sound string) {
	p.DeadFlag = quake.DeadDead
	fx.BecomeHead(p.Entity, headModel)
	fx.Gib(fx.Gib1, p.Origin, p.Health)
	fx.Gib(fx.Gib2, p.Origin, p.Health)
	fx.Gib(fx.Gib3, p.Origin, p.Health)
	if killer.ClassName == combat.TelefragClass {
		return "player/teledth1.wav"
	}
	return either("player/gib.wav", fx.GibSound)
}

func (p *Player) collapse() (sound string) {
	p.Angles.X, p.Angles.Z = 0, 0
	if p.Weapon == quake.ItemAxe {
		p.Play(&axeDeath)
	} else {
		p.Play(&gunDeaths[min(int(quake.Random()*6), len(gunDeaths)-1)])
	}
	if p.WaterLevel == submerged {
		fx.Exhale(p.Entity, 20)
		return "player/h2odeath.wav"
	}
	return anyOf(deathSounds)
}

// score announces a death, and gives a frag to the killer or takes one from the victim.
func (p *Player) score(killer *quake.Entity) {
	switch {
	case killer.ClassName == combat.TelefragClass:
		killer.Owner.Frags++
		quake.Broadcast(p.NetName, " stood where ", killer.Owner.NetName, " arrived\n")
	case killer == p.Entity:
		p.Frags--
		quake.Broadcast(p.NetName, " was careless with the ", weaponOf(p.Weapon).name, "\n")
	case level.IsPlayer(killer) && quake.Teamplay == 2 && combat.SameTeam(p.Entity, killer):
		killer.Frags--
		quake.Broadcast(p.NetName, " was let down by ", killer.NetName, "\n")
	case level.IsPlayer(killer):
		killer.Frags++
		quake.Broadcast(p.NetName, " was ", weaponOf(killer.Weapon).verb, " by ", killer.NetName, "\n")
	default:
		p.Frags--
		quake.Broadcast(p.NetName, p.epitaph(killer), "\n")
	}
}

func (p *Player) epitaph(killer *quake.Entity) string {
	switch own := quake.As[combat.Body](killer).Epitaph; {
	case own != "":
		return own
	case p.landingHurts:
		return " met the ground"
	case killer == quake.World && p.WaterLevel != dry:
		return p.liquid().epitaph
	}
	return " is no more"
}

// Suicide is the kill command, for the player in quake.Self.
func Suicide() {
	if episode.Over() {
		return
	}
	p := self()
	quake.Broadcast(p.NetName, " gave up\n")
	p.Frags -= 2
	p.dropDead()
	p.ModelIndex = bodyIndex
	p.respawn()
}

// dropDead makes a corpse at once, unless there is only a head left.
func (p *Player) dropDead() {
	if p.Model == bodyModel {
		p.Frame, p.NextThink, p.DeadFlag = frameCorpse, -1, quake.DeadDead
		p.Solid, p.MoveType = quake.SolidNot, quake.MoveToss
	}
}

// awaitRespawn waits for all buttons to be let go, and then for one to be pressed.
func (p *Player) awaitRespawn() {
	if p.Flags&quake.FlagOnGround != 0 {
		p.Velocity = p.Velocity.Normalize().Scale(max(p.Velocity.Length()-20, 0))
	}
	pressed := p.Button0 || p.Button1 || p.Button2
	if !pressed {
		p.DeadFlag = quake.DeadRespawnable
	} else if p.DeadFlag == quake.DeadRespawnable {
		p.Button0, p.Button1, p.Button2 = false, false, false
		p.respawn()
	}
}

func (p *Player) respawn() {
	switch {
	case quake.Coop != 0:
		p.SetSpawnParms()
	case quake.Deathmatch != 0:
		PackNew()
	default:
		quake.LocalCmd("restart\n")
		return
	}
	p.leaveCorpse()
	p.enter()
}

// A player's entity is needed again, so a copy lies in its place. The oldest copy is reused.
var (
	corpses    [4]*quake.Entity
	nextCorpse int
)

// ReserveCorpses makes the entities for dead players, while the level spawns.
func ReserveCorpses() {
	for i := range corpses {
		corpses[i] = quake.Spawn()
		corpses[i].ClassName = "bodyque"
	}
}

func (p *Player) leaveCorpse() {
	c := corpses[nextCorpse]
	nextCorpse = (nextCorpse + 1) % len(corpses)
	c.Model, c.ModelIndex, c.Frame, c.Colormap = p.Model, p.ModelIndex, p.Frame, p.Colormap
	c.Origin, c.Angles, c.Velocity = p.Origin, p.Angles, p.Velocity
	c.MoveType, c.Flags = p.MoveType, 0
	c.SetSize(p.Mins, p.Maxs)
}
