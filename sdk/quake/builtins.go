package quake

// MakeVectors sets Forward, Right and Up from view angles.
//
//quake:builtin 1 makevectors
func MakeVectors(angles Vec3) { engine().MakeVectors(angles) }

// TraceLine follows a line until it hits something, and sets Trace. It passes
// through ignore, its owner and what it owns.
//
//quake:builtin 16 traceline
func TraceLine(start, end Vec3, clip Clip, ignore *Entity) {
	engine().TraceLine(start, end, clip, ignore)
}

// PointContents returns what the level holds at a point.
//
//quake:builtin 41 pointcontents
func PointContents(point Vec3) Contents { return engine().PointContents(point) }

// WalkMove steps Self along a compass direction, and reports whether it could.
//
//quake:builtin 32 walkmove
func WalkMove(yaw, distance float32) bool { return engine().WalkMove(yaw, distance) }

// MoveToGoal steps Self towards its GoalEntity, feeling its way round obstacles.
//
//quake:builtin 67 movetogoal
func MoveToGoal(distance float32) { engine().MoveToGoal(distance) }

// ChangeYaw turns Self towards its IdealYaw, by at most its YawSpeed.
//
//quake:builtin 49 ChangeYaw
func ChangeYaw() { engine().ChangeYaw() }

// DropToFloor lowers Self by up to 256 units, and reports whether it landed.
//
//quake:builtin 34 droptofloor
func DropToFloor() bool { return engine().DropToFloor() }

// Random returns a number from 0 to 1.
//
//quake:builtin 7 random
func Random() float32 { return engine().Random() }

// Round returns the nearest whole number, with halves rounded away from zero.
//
//quake:builtin 36 rint
func Round(x float32) float32 { return engine().Round(x) }

// Floor returns the greatest whole number that is not above x.
//
//quake:builtin 37 floor
func Floor(x float32) float32 { return engine().Floor(x) }

// Ceil returns the least whole number that is not below x.
//
//quake:builtin 38 ceil
func Ceil(x float32) float32 { return engine().Ceil(x) }

// Abs returns x without its sign.
//
//quake:builtin 43 fabs
func Abs(x float32) float32 { return engine().Abs(x) }

// Ftos formats a number. The engine reuses the memory of the result, so print
// it before the next Ftos or Vtos, and do not keep it.
//
//quake:builtin 26 ftos
func Ftos(x float32) string { return engine().Ftos(x) }

// Vtos formats a vector, in the memory that Ftos uses.
//
//quake:builtin 27 vtos
func Vtos(v Vec3) string { return engine().Vtos(v) }

// PrecacheModel loads a model, and returns name. Only spawn functions may precache.
//
//quake:builtin 20 precache_model
func PrecacheModel(name string) string { return engine().PrecacheModel(name) }

// PrecacheSound loads a sound, and returns name.
//
//quake:builtin 19 precache_sound
func PrecacheSound(name string) string { return engine().PrecacheSound(name) }

// PrecacheFile returns name. It marks a file for packing tools.
//
//quake:builtin 68 precache_file
func PrecacheFile(name string) string { return engine().PrecacheFile(name) }

// PrecacheModel2 is PrecacheModel for a file of the registered game.
//
//quake:builtin 75 precache_model2
func PrecacheModel2(name string) string { return engine().PrecacheModel(name) }

// PrecacheSound2 is PrecacheSound for a file of the registered game.
//
//quake:builtin 76 precache_sound2
func PrecacheSound2(name string) string { return engine().PrecacheSound(name) }

// PrecacheFile2 is PrecacheFile for a file of the registered game.
//
//quake:builtin 77 precache_file2
func PrecacheFile2(name string) string { return engine().PrecacheFile(name) }

// AmbientSound starts a looping sound that lasts for the level.
//
//quake:builtin 74 ambientsound
func AmbientSound(origin Vec3, sample string, volume, attenuation float32) {
	engine().AmbientSound(origin, sample, volume, attenuation)
}

// Particle throws a puff of particles of a palette colour.
//
//quake:builtin 48 particle
func Particle(origin, direction Vec3, color, count float32) {
	engine().Particle(origin, direction, color, count)
}

// LightStyle sets how the lights of a style flicker: ten letters a second, from
// 'a' for dark through 'm' for normal to 'z'.
//
//quake:builtin 35 lightstyle
func LightStyle(style int, pattern string) { engine().LightStyle(style, pattern) }

// Cvar returns the value of a console variable, or 0 if there is none.
//
//quake:builtin 45 cvar
func Cvar(name string) float32 { return engine().Cvar(name) }

// SetCvar sets a console variable.
//
//quake:builtin 72 cvar_set
func SetCvar(name, value string) { engine().SetCvar(name, value) }

// LocalCmd types text into the server's console. End it with a newline.
//
//quake:builtin 46 localcmd
func LocalCmd(text string) { engine().LocalCmd(text) }

// ChangeLevel takes every player to another map.
//
//quake:builtin 70 changelevel
func ChangeLevel(name string) { engine().ChangeLevel(name) }

// Broadcast writes up to eight strings to every player's console.
//
//quake:builtin 23 bprint
func Broadcast(text ...string) { engine().Broadcast(join(text)) }

// DebugPrint writes up to eight strings to the server's console if `developer` is set.
//
//quake:builtin 25 dprint
func DebugPrint(text ...string) { engine().DebugPrint(join(text)) }

// Error ends the level with a message.
//
//quake:builtin 10 error
func Error(text ...string) { engine().Error(join(text)) }

// ObjError removes Self and reports a fault in it. Most engines then end the level.
//
//quake:builtin 11 objerror
func ObjError(text ...string) { engine().ObjError(join(text)) }

// Break stops in the engine's debugger, if it has one.
//
//quake:builtin 6 break
func Break() { engine().Break() }

// CoreDump writes every entity to the server's console.
//
//quake:builtin 28 coredump
func CoreDump() { engine().CoreDump() }

// TraceOn makes the engine print each statement that it runs.
//
//quake:builtin 29 traceon
func TraceOn() { engine().TraceOn() }

// TraceOff undoes TraceOn.
//
//quake:builtin 30 traceoff
func TraceOff() { engine().TraceOff() }

// SameFunc reports whether a and b, two function values, run the same code.
// Go's == cannot. It ignores the receivers of method values.
func SameFunc[F any](a, b F) bool { return code(a) == code(b) }
