// Package protocol is the language between server and client.
//
// A message is a run of commands, each an opcode and its operands. The server
// never says what changed since the last frame, as that frame may have been
// lost. It tells the client each entity's baseline once, reliably, and then in
// every frame how the entity differs from it. A demo is these messages, saved.
// Its counterpart in the C engine is protocol.h.
package protocol

import "fmt"

// The protocol versions.
const (
	NetQuake  = 15  // id's
	FitzQuake = 666 // more models, sounds and frames; alpha
	RMQ       = 999 // FitzQuake with a choice of coordinates and angles
)

// Flags choose RMQ's number formats.
type Flags uint32

// The flags.
const (
	ShortAngle Flags = 2 << iota
	FloatAngle
	Coord24
	FloatCoord
	EdictScale
	_
	Int32Coord
)

// Dialect is a version with its flags: all that is needed to read or write a message.
type Dialect struct {
	Version int
	Flags   Flags
}

// NewDialect returns the dialect that our server speaks for a version.
func NewDialect(version int) (Dialect, error) {
	switch version {
	case NetQuake, FitzQuake:
		return Dialect{Version: version}, nil
	case RMQ:
		return Dialect{RMQ, Int32Coord | ShortAngle}, nil
	}
	return Dialect{}, fmt.Errorf("protocol %d is not one of %d, %d and %d", version, NetQuake, FitzQuake, RMQ)
}

// Extended reports whether the dialect has FitzQuake's additions.
func (d Dialect) Extended() bool { return d.Version != NetQuake }

// TickSeconds is the length of a server's tick, and so of a player's move.
const TickSeconds = 1.0 / 72

// Limits that both sides observe.
const (
	MaxMessage     = 64000
	MaxEntities    = 32000
	MaxModels      = 4096
	MaxSounds      = 2048
	MaxLightStyles = 64
	MaxStats       = 256
	MaxClients     = 16
	Signons        = 4 // the stages of joining a level
)

// Svc is a command from the server. One with the high bit set is an entity update.
type Svc byte

// The server's commands.
const (
	SvcBad Svc = iota
	SvcNop
	SvcDisconnect
	SvcUpdateStat
	SvcVersion
	SvcSetView
	SvcSound
	SvcTime
	SvcPrint
	SvcStuffText
	SvcSetAngle
	SvcServerInfo
	SvcLightStyle
	SvcUpdateName
	SvcUpdateFrags
	SvcClientData
	SvcStopSound
	SvcUpdateColors
	SvcParticle
	SvcDamage
	SvcSpawnStatic
	_
	SvcSpawnBaseline
	SvcTempEntity
	SvcSetPause
	SvcSignonNum
	SvcCenterPrint
	SvcKilledMonster
	SvcFoundSecret
	SvcSpawnStaticSound
	SvcIntermission
	SvcFinale
	SvcCDTrack
	SvcSellScreen
	SvcCutscene

	SvcSkybox            Svc = 37
	SvcBonusFlash        Svc = 40
	SvcFog               Svc = 41
	SvcSpawnBaseline2    Svc = 42
	SvcSpawnStatic2      Svc = 43
	SvcSpawnStaticSound2 Svc = 44
	SvcUpdate            Svc = 128
)

// Clc is a command from the client.
type Clc byte

// The client's commands.
const (
	ClcBad Clc = iota
	ClcNop
	ClcDisconnect
	ClcMove
	ClcStringCmd
)

// The kinds of temporary entity: effects that the client plays out by itself.
const (
	TESpike = iota
	TESuperSpike
	TEGunshot
	TEExplosion
	TETarExplosion
	TELightning1
	TELightning2
	TEWizSpike
	TEKnightSpike
	TELightning3
	TELavaSplash
	TETeleport
	TEExplosion2
	TEBeam
)

// The numbers that the server keeps a client told of.
const (
	StatHealth = iota
	StatFrags
	StatWeapon // the index of the model in hand
	StatAmmo
	StatArmor
	StatWeaponFrame
	StatShells
	StatNails
	StatRockets
	StatCells
	StatActiveWeapon
	StatTotalSecrets
	StatTotalMonsters
	StatSecrets
	StatMonsters
	StatItems
)

// The bits of an entity's effects.
const (
	EffectBrightField = 1 << iota
	EffectMuzzleFlash
	EffectBrightLight
	EffectDimLight
	EffectQuadLight
	EffectPentaLight
	EffectCandleLight
)

// The bits of a player's items.
const (
	ItemShotgun = 1 << iota
	ItemSuperShotgun
	ItemNailgun
	ItemSuperNailgun
	ItemGrenadeLauncher
	ItemRocketLauncher
	ItemLightning
	ItemSuperLightning
	ItemShells
	ItemNails
	ItemRockets
	ItemCells
	ItemAxe
	ItemArmor1
	ItemArmor2
	ItemArmor3
	ItemSuperHealth
	ItemKey1
	ItemKey2
	ItemInvisibility
	ItemInvulnerability
	ItemSuit
	ItemQuad

	ItemSigil1 = 1 << 28
)
