package player

import (
	"github.com/temblor-engine/temblor/game/logic/combat"
	"github.com/temblor-engine/temblor/game/logic/episode"
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// The slots of quake.Parms, which is all that a player carries between levels.
// Saved games hold them, so the order is that of stock Quake.
const (
	parmItems = iota
	parmHealth
	parmArmor
	parmShells
	parmNails
	parmRockets
	parmCells
	parmWeapon
	parmArmorPercent
)

const (
	fullHealth  = 100
	firstShells = 25
)

var (
	lastSpot             = quake.World // where someone last appeared, of several
	bodyIndex, eyesIndex int           // of the two models
)

func init() {
	quake.State(&lastSpot, &bodyIndex, &eyesIndex, &corpses, &nextCorpse)
	quake.Class("info_player_start", spawnSpot)
	quake.Class("info_player_start2", spawnSpot) // for one who comes back with a rune
	quake.Class("info_player_coop", spawnSpot)
	quake.Class("info_player_deathmatch", spawnSpot)
	quake.Class("testplayerstart", spawnSpot) // some editors add it where their camera is
}

func spawnSpot(*quake.Entity) {}

// PackNew fills quake.Parms with what a new player has.
func PackNew() {
	quake.Parms = [16]float32{
		parmItems:  float32(quake.ItemAxe | quake.ItemShotgun),
		parmHealth: fullHealth,
		parmShells: firstShells,
		parmWeapon: float32(quake.ItemShotgun),
	}
}

// Pack fills quake.Parms with what the player in quake.Self takes to the next
// level: no keys or powers, but enough health and shells to stand a chance.
func Pack() {
	if episode.GameEnded() {
		PackNew()
		return
	}
	p := self()
	quake.Parms = [16]float32{
		parmItems:        float32(p.Items &^ (quake.ItemKey1 | quake.ItemKey2 | powerItems)),
		parmHealth:       min(max(p.Health, fullHealth/2), fullHealth),
		parmArmor:        p.ArmorValue,
		parmShells:       max(p.AmmoShells, firstShells),
		parmNails:        p.AmmoNails,
		parmRockets:      p.AmmoRockets,
		parmCells:        p.AmmoCells,
		parmWeapon:       float32(p.Weapon),
		parmArmorPercent: p.ArmorType * 100,
	}
}

func (p *Player) unpack() {
	if quake.ServerFlags != 0 && quake.MapName == "start" {
		PackNew() // each episode begins with nothing
	}
	p.Items, p.Weapon = quake.Items(quake.Parms[parmItems]), quake.Items(quake.Parms[parmWeapon])
	p.Health, p.MaxHealth = quake.Parms[parmHealth], fullHealth
	p.ArmorValue, p.ArmorType = quake.Parms[parmArmor], quake.Parms[parmArmorPercent]*0.01
	p.AmmoShells, p.AmmoNails = quake.Parms[parmShells], quake.Parms[parmNails]
	p.AmmoRockets, p.AmmoCells = quake.Parms[parmRockets], quake.Parms[parmCells]
}

// Connect greets the player in quake.Self.
func Connect() {
	quake.Broadcast(quake.Self.NetName, " has arrived\n")
	if episode.Over() {
		episode.Advance() // the newcomer was not told to show the tally
	}
}

// Disconnect leaves the body of the player in quake.Self where it stood.
func Disconnect() {
	p := self()
	quake.Broadcast(p.NetName, " has left, with a score of ", quake.Ftos(float32(p.Frags)), "\n")
	p.Sound(quake.ChanBody, "player/tornoff2.wav", 1, quake.AttnNone)
	p.dropDead()
}

// Enter puts the player in quake.Self into the level, with what is in quake.Parms.
func Enter() { self().enter() }

func (p *Player) enter() {
	p.ClassName, p.Flags, p.DeadFlag = "player", quake.FlagClient, quake.DeadNo
	p.Solid, p.MoveType, p.TakeDamage = quake.SolidSlideBox, quake.MoveWalk, quake.DamageAim
	p.OnPain, p.OnDeath = p.flinch, p.die
	p.Effects, p.NoisyUntil, p.reloadAt = 0, 0, quake.Time
	p.PowerUntil = [combat.Powers]float32{}
	p.fillLungs()
	p.unpack()
	p.Wield(p.Weapon)

	spot := chooseSpot()
	p.Origin = spot.Origin.Add(quake.Vec3{Z: 1})
	p.Angles, p.FixAngle = spot.Angles, true
	p.ViewOffset = quake.Vec3{Z: 22}
	p.SetModel(eyesModel) // only so as to learn its index
	eyesIndex = p.ModelIndex
	p.SetModel(bodyModel)
	bodyIndex = p.ModelIndex
	p.SetSize(quake.V(-16, -16, -24), quake.V(16, 16, 32))
	p.running = false
	p.idle()

	if hasCompany() {
		quake.MakeVectors(p.Angles)
		fx.Teleport(p.Origin.Add(quake.Forward.Scale(20)))
	}
	combat.Telefrag(p.Entity, p.Origin)
}

// hasCompany reports whether the level goes on when a player dies.
func hasCompany() bool { return quake.Deathmatch != 0 || quake.Coop != 0 }

func chooseSpot() *quake.Entity {
	if spot := level.Next(quake.World, "testplayerstart"); spot != quake.World {
		return spot
	}
	// Players take the spots in turn, so that they do not land on each other.
	switch {
	case quake.Coop != 0:
		lastSpot = quake.Find(lastSpot, "classname", "info_player_coop") // and then the ordinary start
	case quake.Deathmatch != 0:
		lastSpot = level.Next(lastSpot, "info_player_deathmatch")
	}
	if lastSpot != quake.World {
		return lastSpot
	}
	if quake.ServerFlags != 0 && quake.Coop == 0 {
		if spot := level.Next(quake.World, "info_player_start2"); spot != quake.World {
			return spot
		}
	}
	spot := level.Next(quake.World, "info_player_start")
	if spot == quake.World {
		quake.Error("the map has no info_player_start")
	}
	return spot
}
