package vm

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Entity is an entity as bytecode holds it: the offset of its memory in bytes. The world is 0.
type Entity int32

// Func is an index into the program's functions. 0 is no function.
type Func int32

// String is a handle to text, which Machine.Lookup gives. 0 is the null string.
type String int32

// NumSpawnParms is the number of floats that a player carries between levels.
const NumSpawnParms = 16

// Globals is the start of the globals of every program with progs.HeaderCRC. C: globalvars_t.
type Globals struct {
	_                             [progs.ReservedWords]uint32
	Self, Other, World            Entity
	Time, FrameTime, ForceRetouch float32
	MapName                       String
	Deathmatch, Coop, Teamplay    float32
	ServerFlags                   float32
	TotalSecrets, TotalMonsters   float32
	FoundSecrets, KilledMonsters  float32
	Parms                         [NumSpawnParms]float32
	Forward, Up, Right            geom.Vec3

	TraceAllSolid, TraceStartSolid, TraceFraction float32
	TraceEndPos, TracePlaneNormal                 geom.Vec3
	TracePlaneDist                                float32
	TraceEnt                                      Entity
	TraceInOpen, TraceInWater                     float32

	MsgEntity Entity

	Main, StartFrame, PlayerPreThink, PlayerPostThink              Func
	ClientKill, ClientConnect, PutClientInServer, ClientDisconnect Func
	SetNewParms, SetChangeParms                                    Func
}

// Fields is the start of each of such a program's entities. C: entvars_t.
type Fields struct {
	ModelIndex                                    float32
	AbsBox                                        geom.Box // absmin and absmax
	LocalTime, MoveType, Solid                    float32
	Origin, OldOrigin, Velocity                   geom.Vec3
	Angles, AngularVelocity, PunchAngle           geom.Vec3
	ClassName, Model                              String
	Frame, Skin, Effects                          float32
	Box                                           geom.Box // mins and maxs
	Size                                          geom.Vec3
	Touch, Use, Think, Blocked                    Func
	NextThink                                     float32
	GroundEntity                                  Entity
	Health, Frags, Weapon                         float32
	WeaponModel                                   String
	WeaponFrame, CurrentAmmo                      float32
	AmmoShells, AmmoNails, AmmoRockets, AmmoCells float32
	Items, TakeDamage                             float32
	Chain                                         Entity
	DeadFlag                                      float32
	ViewOffset                                    geom.Vec3
	Button0, Button1, Button2, Impulse, FixAngle  float32
	ViewAngles                                    geom.Vec3
	IdealPitch                                    float32
	NetName                                       String
	Enemy                                         Entity
	Flags, ColorMap, Team, MaxHealth              float32
	TeleportTime, ArmorType, ArmorValue           float32
	WaterLevel, WaterType, IdealYaw, YawSpeed     float32
	AimEntity, GoalEntity                         Entity
	SpawnFlags                                    float32
	Target, TargetName                            String
	DamageTaken, DamageSaved                      float32
	DamageInflictor, Owner                        Entity
	MoveDir                                       geom.Vec3
	Message                                       String
	Sounds                                        float32
	Noise, Noise1, Noise2, Noise3                 String
}

// The values of Fields.MoveType.
const (
	MoveNone       = 0
	MoveWalk       = 3 // players
	MoveStep       = 4 // monsters
	MoveFly        = 5
	MoveToss       = 6
	MovePush       = 7 // doors and lifts
	MoveNoClip     = 8
	MoveFlyMissile = 9 // hits monsters more easily
	MoveBounce     = 10
	MoveGib        = 11 // the re-release's; as MoveToss
)

// The values of Fields.Solid.
const (
	SolidNot      = iota
	SolidTrigger  // touched, but does not block
	SolidBox      // blocks
	SolidSlideBox // blocks; players and monsters
	SolidBSP      // blocks with the shape of its model
)

// Flag is a bit of Fields.Flags.
type Flag int32

// The flags that the engine knows.
const (
	FlagFly Flag = 1 << iota
	FlagSwim
	FlagConveyor
	FlagClient
	FlagInWater
	FlagMonster
	FlagGod
	FlagNoTarget
	FlagItem // easier to touch
	FlagOnGround
	FlagPartialGround // some corner hangs over an edge
	FlagWaterJump
)

// Has reports whether any of the flags is set.
func (v *Fields) Has(flags Flag) bool { return Flag(geom.ToInt(v.Flags))&flags != 0 }

// Set sets flags.
func (v *Fields) Set(flags Flag) { v.Flags = float32(Flag(geom.ToInt(v.Flags)) | flags) }

// Clear clears flags.
func (v *Fields) Clear(flags Flag) { v.Flags = float32(Flag(geom.ToInt(v.Flags)) &^ flags) }

// Eye returns the point that the entity looks from.
func (v *Fields) Eye() geom.Vec3 { return v.Origin.Add(v.ViewOffset) }

// Middle returns the middle of the entity's box, summed in double precision.
func (v *Fields) Middle(axis int) float64 {
	return float64(v.Origin[axis]) + float64(float64(v.Box.Min[axis]+v.Box.Max[axis])*0.5)
}

// Center returns Middle for each axis.
func (v *Fields) Center() geom.Vec3 {
	return geom.Vec3{float32(v.Middle(0)), float32(v.Middle(1)), float32(v.Middle(2))}
}
