package quake

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// native is what only a native run needs. None of it exists in bytecode.
var native runtime

type runtime struct {
	backend Backend
	program Program
	state   []variable
}

// variable is a package variable of the game, and its value once init had run.
type variable struct{ current, first reflect.Value }

// A game's initialisers may read World before any level starts.
func init() {
	World.Reset()
	Trace.Ent = World
}

// Program is what the init functions of a native game have declared.
type Program struct {
	Game
	Functions map[string]func() // from Class and Export, by name
	Variables []any             // the pointers that State was given
}

// Attach starts a native level that b serves, and returns the program for b
// to call. It resets World, this package's variables, and those given to [State].
func Attach(b Backend) Program {
	native.backend = b
	World.Reset()
	Self, Other, MsgEntity, Trace = World, World, World, TraceResult{Ent: World}
	Time, FrameTime, ForceRetouch, MapName = 0, 0, 0, ""
	Deathmatch, Coop, Teamplay, ServerFlags = 0, 0, 0, 0
	TotalSecrets, TotalMonsters, FoundSecrets, KilledMonsters = 0, 0, 0, 0
	Parms, Forward, Up, Right = [16]float32{}, Vec3{}, Vec3{}, Vec3{}

	for i := range native.state {
		v := &native.state[i]
		if !v.first.IsValid() {
			v.first = reflect.New(v.current.Type()).Elem()
			v.first.Set(v.current)
		}
		v.current.Set(v.first)
	}
	return Declared()
}

// Declared returns the program without starting a level.
func Declared() Program {
	return Program{native.program.Game, maps.Clone(native.program.Functions), slices.Clone(native.program.Variables)}
}

// Attached returns the back end that was last given to [Attach], or nil.
func Attached() Backend { return native.backend }

func engine() Backend {
	if native.backend == nil {
		panic("quake: a builtin was called with no engine: run game logic under sdk/sim, and call no builtin from init")
	}
	return native.backend
}

func (r *runtime) export(name string, f func()) {
	if r.program.Functions == nil {
		r.program.Functions = map[string]func(){}
	}
	r.program.Functions[name] = f
}

func (r *runtime) track(pointers []any) {
	r.program.Variables = append(r.program.Variables, pointers...)
	for _, p := range pointers {
		current := reflect.ValueOf(p).Elem()
		pointAtWorld(current)
		r.state = append(r.state, variable{current: current})
	}
}

func join(text []string) string { return strings.Join(text, "") }

func code(f any) uintptr { return reflect.ValueOf(f).Pointer() }
