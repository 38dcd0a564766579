package quake

// Backend plays the engine for game logic that runs as native Go; sdk/sim has
// one. Game logic never uses it directly.
//
// Each builtin calls the method of its name. The back end owns the entities,
// which it makes with new(Entity) and [Entity.Reset]; World is its first. It
// reads and sets this package's variables as the engine does the globals.
type Backend interface {
	// LoadField is called for each of a game's own fields when [As] first gives
	// it to e. The back end may set it, through the pointer, from a map key.
	LoadField(e *Entity, name string, pointer any)

	Spawn() *Entity
	Remove(e *Entity)
	SetOrigin(e *Entity, origin Vec3)
	SetModel(e *Entity, model string)
	SetSize(e *Entity, mins, maxs Vec3)
	Sound(e *Entity, channel Channel, sample string, volume, attenuation float32)
	CheckBottom(e *Entity) bool
	Aim(e *Entity, speed float32) Vec3
	MakeStatic(e *Entity)
	SetSpawnParms(e *Entity)
	StuffCmd(e *Entity, text string)
	Print(e *Entity, text string)
	CenterPrint(e *Entity, text string)
	Dump(e *Entity)

	NextEnt(e *Entity) *Entity
	Find(start *Entity, field, value string) *Entity
	FindRadius(origin Vec3, radius float32) *Entity
	CheckClient() *Entity

	Length(v Vec3) float32
	Normalize(v Vec3) Vec3
	Yaw(v Vec3) float32
	Angles(v Vec3) Vec3

	MakeVectors(angles Vec3)
	TraceLine(start, end Vec3, clip Clip, ignore *Entity)
	PointContents(point Vec3) Contents
	WalkMove(yaw, distance float32) bool
	MoveToGoal(distance float32)
	ChangeYaw()
	DropToFloor() bool
	Random() float32
	Round(x float32) float32
	Floor(x float32) float32
	Ceil(x float32) float32
	Abs(x float32) float32
	Ftos(x float32) string
	Vtos(v Vec3) string
	PrecacheModel(name string) string
	PrecacheSound(name string) string
	PrecacheFile(name string) string
	AmbientSound(origin Vec3, sample string, volume, attenuation float32)
	Particle(origin, direction Vec3, color, count float32)
	LightStyle(style int, pattern string)
	Cvar(name string) float32
	SetCvar(name, value string)
	LocalCmd(text string)
	ChangeLevel(name string)
	Broadcast(text string)
	DebugPrint(text string)
	Error(text string)
	ObjError(text string)
	Break()
	CoreDump()
	TraceOn()
	TraceOff()

	WriteUint8(to Dest, n int)
	WriteChar(to Dest, n int)
	WriteShort(to Dest, n int)
	WriteLong(to Dest, n int)
	WriteCoord(to Dest, x float32)
	WriteAngle(to Dest, degrees float32)
	WriteString(to Dest, s string)
	WriteEntity(to Dest, e *Entity)
}
