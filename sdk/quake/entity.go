package quake

// Entity holds the fields that every entity shares with the engine. A game
// adds its own by embedding *Entity in a struct: see [As].
//
// A *Entity is never nil. As in the engine, [World] also means "none", and an
// entity field starts as World.
type Entity struct {
	ModelIndex int  // set by SetModel
	AbsMin     Vec3 // the box in world space, kept by the engine
	AbsMax     Vec3
	LocalTime  float32 `quake:"ltime"` // the clock of a MovePush entity, which stops while it is blocked
	MoveType   MoveType
	Solid      Solid
	Origin     Vec3 // change it with SetOrigin
	OldOrigin  Vec3
	Velocity   Vec3
	Angles     Vec3
	AVelocity  Vec3 // degrees a second
	PunchAngle Vec3 // the kick of a player's view
	ClassName  string
	Model      string
	Frame      int
	Skin       int
	Effects    Effects
	Mins       Vec3 // the box around Origin; change it with SetSize
	Maxs       Vec3
	Size       Vec3

	Touch     func()  // called with Self and Other when two entities meet
	Use       func()  // for the game to call when the entity is triggered
	Think     func()  // called with Self when Time reaches NextThink
	Blocked   func()  // called with Self and Other when a MovePush entity cannot move
	NextThink float32 // zero or less for never

	GroundEntity *Entity
	Health       float32
	Frags        int
	Weapon       Items
	WeaponModel  string
	WeaponFrame  int
	CurrentAmmo  float32
	AmmoShells   float32 `quake:"ammo_shells"`
	AmmoNails    float32 `quake:"ammo_nails"`
	AmmoRockets  float32 `quake:"ammo_rockets"`
	AmmoCells    float32 `quake:"ammo_cells"`
	Items        Items
	TakeDamage   Damage
	Chain        *Entity // the next result of FindRadius
	DeadFlag     Dead
	ViewOffset   Vec3 `quake:"view_ofs"` // from Origin to the eyes
	Button0      bool // attack
	Button1      bool
	Button2      bool // jump
	Impulse      int
	FixAngle     bool // set it to turn a player's view to Angles
	ViewAngles   Vec3 `quake:"v_angle"`
	IdealPitch   float32
	NetName      string
	Enemy        *Entity
	Flags        Flags
	Colormap     int
	Team         int
	MaxHealth    float32 `quake:"max_health"`
	TeleportTime float32 `quake:"teleport_time"` // a player cannot walk backwards until then
	ArmorType    float32 // the share of damage that armour takes
	ArmorValue   float32
	WaterLevel   int // 0 dry, 1 feet, 2 waist, 3 eyes
	WaterType    Contents
	IdealYaw     float32 `quake:"ideal_yaw"`
	YawSpeed     float32 `quake:"yaw_speed"` // degrees for each ChangeYaw
	AimEnt       *Entity
	GoalEntity   *Entity // where MoveToGoal heads
	SpawnFlags   int
	Target       string
	TargetName   string
	DmgTake      float32 `quake:"dmg_take"` // this frame's damage, for a player's screen flash
	DmgSave      float32 `quake:"dmg_save"`
	DmgInflictor *Entity `quake:"dmg_inflictor"`
	Owner        *Entity // an entity does not collide with its owner
	MoveDir      Vec3
	Message      string
	Sounds       int // for World, the music track
	Noise        string
	Noise1       string
	Noise2       string
	Noise3       string

	views []view `quake:"-"`
}

// As returns e with the fields and methods of T, a struct that embeds *Entity
// or a pointer to another such struct.
//
// Every entity has the fields of every such type, all zero at first, so As
// cannot fail, and in bytecode it costs nothing. An exported field takes its
// value from the map key of the same name in lower case, or of the name in a
// tag such as `quake:"light_lev"`.
func As[T any](e *Entity) *T { return viewOf[T](e) }

// Spawn returns a new entity, with every field zero.
//
//quake:builtin 14 spawn
func Spawn() *Entity { return engine().Spawn() }

// Remove frees e. Its slot may be reused half a second later.
//
//quake:builtin 15 remove
func (e *Entity) Remove() { engine().Remove(e) }

// SetOrigin moves e without collision.
//
//quake:builtin 2 setorigin
func (e *Entity) SetOrigin(origin Vec3) { engine().SetOrigin(e, origin) }

// SetModel gives e a precached model, or none for "", and the model's size.
// Set MoveType and Solid first.
//
//quake:builtin 3 setmodel
func (e *Entity) SetModel(model string) { engine().SetModel(e, model) }

// SetSize sets the box of e around its origin.
//
//quake:builtin 4 setsize
func (e *Entity) SetSize(mins, maxs Vec3) { engine().SetSize(e, mins, maxs) }

// Sound plays a precached sample from e, at a volume from 0 to 1.
//
//quake:builtin 8 sound
func (e *Entity) Sound(channel Channel, sample string, volume, attenuation float32) {
	engine().Sound(e, channel, sample, volume, attenuation)
}

// CheckBottom reports whether the ground supports the whole of e.
//
//quake:builtin 40 checkbottom
func (e *Entity) CheckBottom() bool { return engine().CheckBottom(e) }

// Aim returns Forward, bent towards a target that e has nearly in its sights.
// Engines ignore speed.
//
//quake:builtin 44 aim
func (e *Entity) Aim(speed float32) Vec3 { return engine().Aim(e, speed) }

// MakeStatic leaves the picture of e in the level for good, and frees e.
//
//quake:builtin 69 makestatic
func (e *Entity) MakeStatic() { engine().MakeStatic(e) }

// SetSpawnParms loads Parms with what the player e entered the level with.
//
//quake:builtin 78 setspawnparms
func (e *Entity) SetSpawnParms() { engine().SetSpawnParms(e) }

// StuffCmd types text into the console of the player e. End it with a newline.
//
//quake:builtin 21 stuffcmd
func (e *Entity) StuffCmd(text string) { engine().StuffCmd(e, text) }

// Print writes up to seven strings to the console of the player e.
//
//quake:builtin 24 sprint
func (e *Entity) Print(text ...string) { engine().Print(e, join(text)) }

// CenterPrint shows up to seven strings in the middle of the screen of the player e.
//
//quake:builtin 73 centerprint
func (e *Entity) CenterPrint(text ...string) { engine().CenterPrint(e, join(text)) }

// Dump writes the fields of e to the server's console.
//
//quake:builtin 31 eprint
func (e *Entity) Dump() { engine().Dump(e) }
