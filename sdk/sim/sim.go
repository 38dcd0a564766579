// Package sim tests game logic with plain "go test". A World is the engine's
// real server, traces and physics, with no window, clock or socket, so a test
// always sees the same game.
//
//	func TestFountainHeals(t *testing.T) {
//		w := sim.New(t, sim.Options{})
//		fountain := w.Spawn("item_fountain", quake.V(200, 0, 0), "amount", "10")
//		w.Player.Health = 50
//		w.Player.Teleport(fountain.Origin.Add(quake.V(0, 0, 25)))
//		w.Advance(0.1)
//		if w.Player.Health != 60 {
//			t.Errorf("health is %v, want 60", w.Player.Health)
//		}
//	}
//
// Logic runs in one of two ways. Under "go test" it is native: whatever the
// test's packages have declared to package quake. Under "qcmod test -vm", or
// with Options.Progs, it is a progs.dat on the engine's interpreter.
//
// A test is the same for both. It reads and assigns the fields of a
// *quake.Entity, or of any type from [quake.As], and package quake's variables,
// and it may call the builtins. On bytecode each field stands for the one of its
// name in the progs.dat, so a struct in the test can also name the fields of
// QuakeC. Fields that hold pointers to tables, or slices, stay nil there.
//
// To run game logic, advance the clock, use [World.Call], or call a field such
// as e.Use. A direct call of one of the game's Go functions would not test the bytecode.
//
// Package quake is one machine, so a World ends the one before it, and these tests cannot be parallel.
package sim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/gofunc"
	"github.com/temblor-engine/temblor/sdk/quake"
	"github.com/temblor-engine/temblor/sdk/sim/internal/mirror"
)

// ProgsVariable is the environment variable that gives Options.Progs its default.
const ProgsVariable = "TEMBLOR_SIM_PROGS"

// Options describe a World. The zero value is one player in an empty room.
type Options struct {
	// Map is the path of a .map or a .bsp file, or the name of a level in Data. Without it
	// there is a room 2400 units square and 900 high, whose floor is at height 0.
	// The first player starts in the middle, looking along x.
	Map string
	// Things furnish that room. With them, Map is only its name.
	Things []Thing
	// Data is the game's files. A model that it lacks is a box 32 units across, and a level that it lacks is the first again.
	Data fs.FS

	Players  int    // if more than one
	Commands string // run before the level starts, such as "skill 2; coop 1"

	// Progs is the path of a progs.dat to run, in place of native logic.
	Progs string
	// Builtins are those that the game's program adds with sdk.Engine.AddBuiltin, by name.
	Builtins map[string]any
}

// World is a game in progress. A fault in its logic fails the test.
type World struct {
	Player  *Player // the first
	Players []*Player

	// Sounds lists those that have been played. The test may empty it.
	Sounds []Sound

	t        testing.TB
	box      *sandbox.Sandbox
	mirror   *mirror.Mirror
	builtins []vm.Builtin
	console  strings.Builder
}

// New starts a level, and returns once the players are in it.
func New(t testing.TB, o Options) *World {
	t.Helper()
	t.Setenv(ProgsVariable, os.Getenv(ProgsVariable)) // which refuses a parallel test
	w := &World{t: t}
	o.Progs = cmp.Or(o.Progs, os.Getenv(ProgsVariable))
	config, err := w.configure(o)
	w.must(err)
	w.mirror = mirror.New(o.Progs == "", w.must)
	w.box, err = sandbox.New(config)
	w.must(err)
	t.Cleanup(func() { _ = w.box.Library.Files.Close() }) // they were only read
	w.must(w.box.Begin())
	for n := range max(o.Players, 1) {
		w.Players = append(w.Players, &Player{Entity: w.mirror.Entity(n + 1), world: w})
	}
	w.Player = w.Players[0]
	w.join()
	return w
}

func (w *World) configure(o Options) (c sandbox.Config, err error) {
	c = sandbox.Config{Data: o.Data, Map: o.Map, Slots: o.Players, Commands: o.Commands, Output: &w.console, Prepare: w.prepare}
	if o.Players > protocol.MaxClients {
		return c, fmt.Errorf("%d players are too many; the most is %d", o.Players, protocol.MaxClients)
	}
	for _, thing := range o.Things {
		c.Things = append(c.Things, thing.thing)
	}
	for name, f := range o.Builtins {
		builtin, err := gofunc.Builtin(name, f)
		if err != nil {
			return c, err
		}
		w.builtins = append(w.builtins, builtin)
	}
	switch {
	case o.Progs != "":
		c.SourceMap, _ = inputfile.Read(o.Progs + srcmap.Suffix) // without it, faults have no lines
		c.Progs, err = inputfile.Read(o.Progs)
	case len(quake.Declared().Functions) == 0:
		err = errors.New("there is no game logic: import its package, or for QuakeC run qcmod test, or give Options.Progs")
	default:
		c.Progs = mirror.Progs()
	}
	return c, err
}

func (w *World) prepare(level *world.World) {
	level.VM.Bind(w.builtins...)
	w.listen(level)
	w.mirror.Enter(level)
}

func (w *World) join() {
	w.t.Helper()
	for _, p := range w.Players {
		var err error
		p.client, err = w.box.Join()
		w.must(err)
	}
	w.settle()
}

func (w *World) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("sim: %v", err)
	}
}

// exchange runs a job on the engine's side, between giving it the test's changes and showing the test its own.
func (w *World) exchange(job func() error) {
	w.t.Helper()
	if !w.mirror.Current() {
		w.t.Fatal("sim: a later sim.New has ended this World")
	}
	w.mirror.Push()
	w.must(job())
	w.settle()
}

func (w *World) settle() {
	w.t.Helper()
	w.must(w.box.Do(func(*world.World) { w.mirror.Pull() }))
	for _, p := range w.Players {
		p.Messages, p.client.Heard = append(p.Messages, p.client.Heard...), nil
	}
}

// Advance runs the game for a time, rounded to ticks of 1/72 second, and for at least one.
func (w *World) Advance(seconds float64) {
	w.t.Helper()
	w.exchange(func() error { return w.box.Run(sandbox.Ticks(seconds), nil) })
}

// Until advances until something is so, and returns the seconds that took. After a minute of game time the test fails.
func (w *World) Until(what string, done func() bool) (seconds float64) {
	w.t.Helper()
	ticks := 0
	for ; !done(); ticks++ {
		if ticks == sandbox.Ticks(60) {
			w.t.Fatalf("sim: waited a minute for %s", what)
		}
		w.Advance(0)
	}
	return float64(ticks) / float64(sandbox.Ticks(1))
}

// Seconds returns the level's clock, which starts at 1.
func (w *World) Seconds() float64 { return w.box.World().Time() }

// Spawn adds an entity as if the map had it. Keys and values alternate.
func (w *World) Spawn(class string, origin quake.Vec3, keys ...string) *quake.Entity {
	w.t.Helper()
	var e *world.Edict
	w.exchange(func() (err error) {
		e, err = w.box.Spawn(class, append([]string{"origin", fmt.Sprint(origin.X, origin.Y, origin.Z)}, keys...)...)
		return err
	})
	return w.mirror.Entity(int(e.Number))
}

// Call runs a function with quake.Self and quake.Other set. The name is one given to quake.Export, or any of QuakeC's.
func (w *World) Call(name string, self, other *quake.Entity) {
	w.t.Helper()
	w.exchange(func() error { return w.box.Call(name, w.mirror.Number(self), w.mirror.Number(other)) })
}

// Bind makes a variable stand for the program's global of a name, which the test can then read and assign.
// For QuakeGo pass the game's own variable, as in w.Bind("score", &score).
func (w *World) Bind(name string, pointer any) {
	w.t.Helper()
	w.must(w.mirror.Bind(name, pointer))
}

// Find returns the entities whose class or model has a name.
func (w *World) Find(name string) (found []*quake.Entity) {
	for e := range quake.Entities() {
		if e.ClassName == name || e.Model == name {
			found = append(found, e)
		}
	}
	return found
}

// One returns the only entity that Find finds, or fails the test.
func (w *World) One(name string) *quake.Entity {
	w.t.Helper()
	found := w.Find(name)
	if len(found) != 1 {
		w.t.Fatalf("sim: there are %d of %s, want one", len(found), name)
	}
	return found[0]
}

// Command runs commands at the server's console, such as "teamplay 1" or "changelevel e1m2".
func (w *World) Command(text string) {
	w.t.Helper()
	w.exchange(func() error { return w.box.Execute(text) })
}

// Console returns all that the server has printed.
func (w *World) Console() string { return w.console.String() }

// LightStyle returns the pattern that quake.LightStyle last gave a style.
func (w *World) LightStyle(style int) string { return w.box.World().LightStyles[style] }

// Missing lists the models and sounds that the level has precached and Options.Data lacks.
func (w *World) Missing() []string { return w.box.Lacks() }

// Save saves the game, and returns a function that loads it again.
func (w *World) Save() (load func()) {
	w.t.Helper()
	var file []byte
	w.exchange(func() (err error) {
		file, err = w.box.Server.Save()
		return err
	})
	snapshot := w.mirror.Snapshot()
	return func() {
		w.t.Helper()
		w.exchange(func() error {
			w.box.Server.Shutdown()
			if err := w.box.Server.Load("the saved game", file); err != nil {
				return err
			}
			w.box.Players = nil
			return w.box.Do(func(*world.World) { w.mirror.Restore(snapshot) })
		})
		w.join()
	}
}
