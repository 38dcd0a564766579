package quake

// MoveType selects an entity's physics.
type MoveType int

// The kinds of movement.
const (
	MoveNone       MoveType = 0
	MoveWalk       MoveType = 3 // players
	MoveStep       MoveType = 4 // monsters: moved by WalkMove, and falls
	MoveFly        MoveType = 5
	MoveToss       MoveType = 6 // falls, and stops where it lands
	MovePush       MoveType = 7 // doors and lifts: pushes others and ignores walls
	MoveNoClip     MoveType = 8
	MoveFlyMissile MoveType = 9 // as MoveFly, but larger against monsters
	MoveBounce     MoveType = 10
)

// Solid says how an entity collides.
type Solid int

// The kinds of collision.
const (
	SolidNot      Solid = iota
	SolidTrigger        // is touched, but does not block
	SolidBBox           // blocks
	SolidSlideBox       // blocks; for players and monsters
	SolidBSP            // blocks with the shape of its brush model; needs MovePush
)

// Flags is a set of facts about an entity.
type Flags int

// The flags.
const (
	FlagFly Flags = 1 << iota
	FlagSwim
	_
	FlagClient
	FlagInWater
	FlagMonster
	FlagGodMode
	FlagNoTarget
	FlagItem // has a wider box, to be picked up easily
	FlagOnGround
	FlagPartialGround
	FlagWaterJump
	FlagJumpReleased
)

// Effects is a set of lights and particles around an entity.
type Effects int

// The effects.
const (
	EffectBrightField Effects = 1 << iota
	EffectMuzzleFlash
	EffectBrightLight
	EffectDimLight
)

// Items is a set of things that a player holds, as the status bar shows them.
type Items int

// The items.
const (
	ItemShotgun Items = 1 << iota
	ItemSuperShotgun
	ItemNailgun
	ItemSuperNailgun
	ItemGrenadeLauncher
	ItemRocketLauncher
	ItemLightning
	ItemExtraWeapon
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
)

// Damage says whether an entity can be hurt.
type Damage int

// The values of TakeDamage.
const (
	DamageNo Damage = iota
	DamageYes
	DamageAim // and Aim turns towards it
)

// Dead is a stage of a player's death.
type Dead int

// The values of DeadFlag.
const (
	DeadNo Dead = iota
	DeadDying
	DeadDead
	DeadRespawnable
)

// Contents is what fills a point of the level.
type Contents int

// The contents.
const (
	ContentsEmpty Contents = -1 - iota
	ContentsSolid
	ContentsWater
	ContentsSlime
	ContentsLava
	ContentsSky
)

// Clip says what stops a TraceLine.
type Clip int

// The kinds of trace.
const (
	ClipAll        Clip = iota
	ClipNoMonsters      // only the level and brush models
	ClipMissile         // everything, with monsters enlarged
)

// Channel is one of an entity's eight voices. A sound cuts off the one before it on its channel.
type Channel int

// The channels with a customary use.
const (
	ChanAuto Channel = iota // never cuts a sound off
	ChanWeapon
	ChanVoice
	ChanItem
	ChanBody
)

// The customary attenuations: how fast a sound fades with distance.
const (
	AttnNone = iota // heard everywhere
	AttnNorm
	AttnIdle
	AttnStatic
)

// The first bytes of the messages that game logic writes by hand. See [Dest].
const (
	SvcTempEntity    = 23
	SvcKilledMonster = 27
	SvcFoundSecret   = 28
	SvcIntermission  = 30
	SvcFinale        = 31
	SvcCDTrack       = 32
	SvcSellScreen    = 33
	SvcCutscene      = 34
)

// The effects that follow SvcTempEntity. Lightning is followed by its owner
// and two points, and the others by one point.
const (
	TempSpike = iota
	TempSuperSpike
	TempGunshot
	TempExplosion
	TempTarExplosion
	TempLightning1
	TempLightning2
	TempWizSpike
	TempKnightSpike
	TempLightning3
	TempLavaSplash
	TempTeleport
)
