package quake

// Game lists the functions through which the engine drives a game. Any may be nil.
type Game struct {
	StartFrame func() // before each frame's physics

	// These are called with a player in Self.
	PlayerPreThink    func() // before the player's physics
	PlayerPostThink   func() // after them
	ClientKill        func() // the `kill` command
	ClientConnect     func()
	PutClientInServer func() // on entering a level, with Parms loaded
	ClientDisconnect  func()
	SetChangeParms    func() // on leaving a level: fill Parms

	SetNewParms func() // fill Parms for a new player
}

// The four functions below declare a program's parts. Call them directly in
// the body of an init function.

// Register names the game's entry points. A program calls it once.
func Register(game Game) { native.program.Game = game }

// Class makes spawn the spawn function of a class: it is called for each
// entity of a map with that class name, once the entity's keys are in its
// fields. T is Entity, or a type for [As]. The level itself is "worldspawn".
func Class[T any](className string, spawn func(*T)) {
	Export(className, func() { spawn(As[T](Self)) })
}

// Export gives f a name by which maps and tools can call it. As in QuakeC,
// such a function can serve as a spawn function, with the entity in Self.
func Export(name string, f func()) { native.export(name, f) }

// State takes pointers to the package variables that a game changes as it
// plays. Each level starts with their first values: the engine sees to that
// by loading the program afresh, and [Attach] by restoring those listed here.
// An entity in them that has no initialiser starts as World.
func State(variables ...any) { native.track(variables) }
