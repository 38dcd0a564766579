// Package sandbox is a level in which to try game logic: the real server, with
// no window, clock or socket, on a map or in a bare room. It needs no game data,
// since a model that is missing gets a stand-in. The same commands always give
// the same game. It is the world of sdk/sim and of "qcmod sim", and has no
// counterpart in the C engine.
package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vfs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Config describes a sandbox.
type Config struct {
	// Progs is the program, and SourceMap its side-car. With no Progs, Data must have one.
	Progs, SourceMap []byte
	// Data is a game's folder, with loose files or archives. It may be nil.
	Data fs.FS
	// Map is the path of a .map or a .bsp file, or the name of a level in Data, or "" for the room.
	Map string
	// Things furnish the room. If there are any, Map is only its name.
	Things []Thing
	// Slots is the room for players; at least one. None joins until Join is called.
	Slots int
	// Commands run before the level starts, such as "skill 2; coop 1".
	Commands string
	Output   io.Writer // for the console; nil discards it
	// Prepare, if not nil, is given each new level before any of its game logic runs.
	Prepare func(*world.World)
}

// Sandbox is a game. After an error from game logic it has no World until Begin.
type Sandbox struct {
	*servertest.Game
	first string
}

// New returns a sandbox with no level yet.
func New(c Config) (*Sandbox, error) {
	name, level, err := c.level()
	if err != nil {
		return nil, err
	}
	own := fstest.MapFS{}
	for name, data := range map[string][]byte{"maps/" + name + ".bsp": level, "progs.dat": c.Progs, "progs.dat" + srcmap.Suffix: c.SourceMap} {
		if data != nil {
			own[name] = &fstest.MapFile{Data: data}
		}
	}
	game, err := servertest.New(servertest.Config{
		Game: c.Data, Top: own, Fallback: standIns{level}, Output: c.Output, Commands: "deathmatch 0\n" + c.Commands,
		Options: server.Options{MaxClients: max(c.Slots, 1), Prepare: c.Prepare},
	})
	return &Sandbox{game, name}, err
}

// level returns the first level's name, and its contents unless Data has them.
func (c Config) level() (name string, level []byte, err error) {
	kind := strings.ToLower(filepath.Ext(c.Map))
	isFile := kind == ".map" || kind == ".bsp"
	switch {
	case isFile && len(c.Things) > 0:
		return "", nil, fmt.Errorf("%s: things can be put only in the room, not in a map", c.Map)
	case isFile:
		if level, err = inputfile.Read(c.Map); err == nil && kind == ".map" {
			level, err = compile(c.Map, string(level))
		}
		return strings.TrimSuffix(filepath.Base(c.Map), filepath.Ext(c.Map)), level, err
	case c.Map == "" || len(c.Things) > 0:
		level, err = Room(c.Things)
		return cmp.Or(c.Map, "room"), level, err
	}
	return c.Map, nil, nil
}

// Begin ends any game, and starts the first level with no players.
func (s *Sandbox) Begin() error {
	s.Players = nil
	return s.Server.Start(s.first)
}

// Ticks returns the number of ticks in a time, which is at least one.
func Ticks(seconds float64) int { return max(int(math.Round(seconds/servertest.TickLength)), 1) }

// Do runs a job that calls game logic or builtins between two ticks, and returns its fault. The level goes on.
func (s *Sandbox) Do(job func(*world.World)) error {
	w := s.World()
	if w == nil {
		return server.ErrNoGame
	}
	err := w.VM.Protect(func() { job(w) })
	for _, p := range s.Players { // it may have precached
		p.Info.Sounds = w.Sounds.Names
	}
	return err
}

// Spawn adds an entity of a class as if the map had it. Keys and values alternate.
func (s *Sandbox) Spawn(class string, keys ...string) (e *world.Edict, err error) {
	pairs, err := Pairs(append([]string{"classname", class}, keys...))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", class, err)
	}
	fault := s.Do(func(w *world.World) { e, err = w.Place(pairs) })
	return e, errors.Join(fault, err)
}

// Call runs the function of a name, with self and other set to the entities of those numbers.
func (s *Sandbox) Call(name string, self, other int) error {
	return s.Do(func(w *world.World) {
		fn := w.VM.Function(name)
		switch {
		case fn == 0:
			w.VM.Failf("has no function %s", name)
		case min(self, other) < 0 || max(self, other) >= len(w.Edicts):
			w.VM.Failf("entities are numbered from 0 to %d", len(w.Edicts)-1)
		}
		w.VM.G.Other = w.Edicts[other].Entity
		w.CallAs(w.Edicts[self], fn)
	})
}

// Lacks lists the models and sounds that the level has precached and the game's data does not hold.
func (s *Sandbox) Lacks() (names []string) {
	w := s.World()
	note := func(name string) {
		if rank, ok := s.Library.Files.Find(name); !ok || rank == vfs.FallbackRank {
			names = append(names, name)
		}
	}
	for _, name := range w.Models.Names[1+len(w.BSP.Models):] {
		note(name)
	}
	for _, name := range w.Sounds.Names[1:] {
		note("sound/" + name)
	}
	return names
}

// Builtin returns the builtin of a number that a level has bound last.
func Builtin(m *vm.Machine, number int) (b vm.Builtin) {
	for _, bound := range m.Bound() {
		if bound.Number == number {
			b = bound
		}
	}
	return b
}

// StandIns returns a file system in which every model is a blank sprite, 32 units across.
func StandIns() fs.FS { return standIns{} }

// standIns also gives level, if that is not nil, for every other map, so that an exit leads somewhere.
type standIns struct{ level []byte }

func (s standIns) Open(name string) (fs.File, error) {
	var data []byte
	switch kind := path.Ext(name); {
	case kind == ".mdl", kind == ".spr", kind == ".bsp" && strings.HasPrefix(name, "maps/b_"):
		picture := spr.Picture{Placement: spr.Placement{Width: 1, Height: 1}, Pixels: []byte{0}}
		data = (&spr.File{Width: 32, Height: 32, Frames: []spr.Frame{{Pictures: []spr.Picture{picture}}}}).Encode()
	case kind == ".bsp":
		data = s.level
	}
	if data == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return fstest.MapFS{name: {Data: data}}.Open(name)
}
