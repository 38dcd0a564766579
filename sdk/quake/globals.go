package quake

// World is the level itself. It also stands for "no entity". Its fields can
// be set only while the level spawns, and the variable never.
var World = new(Entity)

// The globals that game logic shares with the engine.
var (
	Self  = World // the entity that the engine is calling
	Other = World // what Self touched or was blocked by

	Time      float32 // seconds since the level began
	FrameTime float32 // the length of this frame

	// ForceRetouch is a number of frames in which even still entities touch triggers.
	ForceRetouch int

	MapName     string
	Deathmatch  int
	Coop        int
	Teamplay    int
	ServerFlags int // kept from level to level: the runes

	TotalSecrets   int
	TotalMonsters  int
	FoundSecrets   int
	KilledMonsters int

	// Parms carries a player's state from one level to the next.
	Parms [16]float32

	Forward, Up, Right Vec3 // set by MakeVectors

	Trace TraceResult // set by TraceLine

	MsgEntity = World // the player that ToOne writes to
)

// TraceResult says how far a line got.
type TraceResult struct {
	AllSolid    bool    // it never left a solid
	StartSolid  bool    // it began in one
	Fraction    float32 // 1 if it hit nothing
	EndPos      Vec3
	PlaneNormal Vec3 // of the surface that it hit
	PlaneDist   float32
	Ent         *Entity // what it hit; World for a wall, or nothing
	InOpen      bool    // it passed through air
	InWater     bool    // it passed through liquid
}
