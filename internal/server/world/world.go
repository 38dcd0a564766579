// Package world is one level being played: its entities, their physics, and the
// game logic that drives them. It knows nothing of clients or messages.
//
// Everything in a level is an edict, from the level itself (number 0) and the
// players (the next few) to a nail in flight. In each tick the edicts take turns
// in order: one whose nextthink has come runs its think function, and then it
// moves as its movetype says. Game logic never moves anything over time itself;
// it sets a velocity, and hears of the result through touch and blocked.
//
// Methods that can run game logic must be called under VM.Protect. The
// counterparts in the C engine are pr_edict.c, sv_phys.c and most of pr_cmds.c.
package world

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/crc"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/move/route"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

const progsName = "progs.dat"

// Config is what a world is made from.
type Config struct {
	Console  *console.Console
	Library  *asset.Library
	Settings *Settings
	Map      string // without folder or ending
	Players  int    // the number of edicts kept for them
	// SavedModels is how a saved game numbers the models, if it says. They get the same numbers again.
	SavedModels []string
}

// Logic runs the functions that entities and globals name.
type Logic interface{ Call(fn vm.Func) }

// World is a level and everything in it.
type World struct {
	Config
	VM *vm.Machine
	// Logic is VM, unless something else is to run the program's functions.
	Logic Logic
	// SourceError says why the program's source map, if it has one, is not in use.
	SourceError error
	// Checksum identifies the progs.dat.
	Checksum uint16
	BSP      *bsp.File
	Space    *collide.Space
	// Mover also holds the level's clock.
	Mover move.Mover
	// Edicts lists those in use and those that are free, by number.
	Edicts         []*Edict
	Models, Sounds Precache
	LightStyles    [protocol.MaxLightStyles]string
	Skill          int
	// MovePlayer, if not nil, takes the place of a player's physics.
	MovePlayer func(e *Edict)
	// OnSound hears the few sounds that physics makes, at full volume.
	OnSound func(e *Edict, name string)
	// OnKey, if not nil, is given each key of an entity's text for which the program has no field.
	OnKey func(e *Edict, key, value string)

	level        *asset.Model
	source       *srcmap.Map    // may be nil
	models       []model        // as Models lists them
	routes       *route.Planner // nil until a monster wants one
	loading      bool
	gravityField int // -1 if the program has none
	pool         pool
	lookout      lookout
	touching     []*collide.Body // a stack of lists: a touch can cause others
	pushed       []displaced
	unsubscribe  []func()
}

// New loads a map and the game logic. The world is empty until Populate, so that
// the caller can bind more builtins. It may take the memory of old, if that is not nil.
func New(c Config, old *World) (*World, error) {
	w := &World{Config: c, loading: true, OnSound: func(*Edict, string) {}, gravityField: -1}
	name := "maps/" + c.Map + ".bsp"
	level, err := c.Library.Model(name)
	if err != nil {
		return nil, err
	}
	if level.BSP == nil || len(level.BSP.Models) == 0 {
		return nil, fmt.Errorf("%s: is not a map", name)
	}
	if n := len(level.BSP.Models); n >= protocol.MaxModels {
		return nil, fmt.Errorf("%s: has %d brush models; the most is %d", name, n, protocol.MaxModels-1)
	}
	w.level, w.BSP = level, level.BSP
	if err := w.loadLogic(old); err != nil {
		return nil, err
	}
	w.Edicts = make([]*Edict, 0, w.VM.MaxEntities())
	for range 1 + c.Players {
		w.grow()
	}
	w.placeMap(name)
	w.keepSavedNumbers()
	w.Mover = move.Mover{Space: w.Space, Events: events{w}, Time: 1}
	w.Skill = c.Settings.settle()
	w.followSettings()
	w.unsubscribe = append(w.unsubscribe, builtin.FollowAutocvars(w.VM, w.Console))
	return w, nil
}

func (w *World) loadLogic(old *World) error {
	file, err := w.Library.Files.Read(progsName)
	if err != nil {
		return err
	}
	program, err := progs.Decode(progsName, file.Data)
	if err != nil {
		return err
	}
	if program.HeaderCRC != progs.HeaderCRC {
		return fmt.Errorf("%s: was compiled for another engine: its system definitions have checksum %d, not %d",
			progsName, program.HeaderCRC, progs.HeaderCRC)
	}
	opts := vm.Options{
		MaxEntities: geom.Clamp(w.Settings.maxEdicts.Int(), 256, vm.MaxEntities),
		Fields:      []string{"alpha", "scale"},
	}
	if old != nil {
		opts.Recycle = old.VM
	}
	if side, err := w.Library.Files.Read(progsName + srcmap.Suffix); err == nil && side.Rank >= file.Rank {
		if opts.Source, err = srcmap.Decode(side.Name, side.Data, file.Data); err != nil {
			w.SourceError = err
			w.Console.Warnf("%v\n", err)
		}
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.Console.Warnf("%v\n", err)
	}
	if w.VM, err = vm.New(progsName, program, opts); err != nil {
		return err
	}
	w.Logic, w.Checksum, w.source = w.VM, crc.Sum(file.Data), opts.Source
	w.VM.Bind(slices.Concat(builtin.Standard(builtin.Env{Console: w.Console, Random: &w.Settings.Random}), w.builtins())...)
	if field, ok := w.VM.Field("gravity"); ok {
		w.gravityField = field.Offset
	}
	return nil
}

// placeMap makes the map entity 0 and model 1, and its moving parts the next models.
func (w *World) placeMap(name string) {
	shapes := collide.NewModels(w.BSP)
	w.Space = collide.NewSpace(&w.Edicts[0].Body, &shapes[0])
	w.Space.Unfiltered = &w.VM.AbsBoxWritten
	w.Space.Fault = func(b *collide.Body, problem string) { w.VM.Failf("%s %s", w.describe(w.edictOf(b)), problem) }
	w.Space.Models = nil
	w.Sounds.add("")
	w.addModel("", geom.Box{}, nil)
	w.addModel(name, geom.Box{}, &shapes[0]) // setmodel gives the whole map no size
	for i := 1; i < len(shapes); i++ {
		w.addModel(fmt.Sprintf("*%d", i), shapes[i].Bounds, &shapes[i])
	}
	v := w.Edicts[0].V
	v.Model, v.ModelIndex, v.Solid, v.MoveType = w.models[1].name, 1, vm.SolidBSP, vm.MovePush
	w.VM.G.MapName = w.VM.Intern(w.Map)
}

// Close stops the world from following cvars.
func (w *World) Close() {
	for _, stop := range w.unsubscribe {
		stop()
	}
	w.unsubscribe = nil
}

// Time returns the level's clock, in seconds. It starts at 1.
func (w *World) Time() float64 { return w.Mover.Time }

// CallAs runs a function with self set to e and time to the present.
func (w *World) CallAs(e *Edict, fn vm.Func) {
	w.VM.G.Time, w.VM.G.Self = float32(w.Time()), e.Entity
	w.Logic.Call(fn)
}

// Precache is a list of files that clients load before they enter a level, so
// that messages can name them by index. Index 0 is the empty name.
type Precache struct {
	Names []string
	index map[string]int
}

// Index finds a name.
func (p *Precache) Index(name string) (index int, ok bool) {
	index, ok = p.index[name]
	return index, ok
}

func (p *Precache) add(name string) {
	if p.index == nil {
		p.index = map[string]int{}
	}
	p.index[name], p.Names = len(p.Names), append(p.Names, name)
}

// model is what setmodel gives an entity.
type model struct {
	name   vm.String
	bounds geom.Box
}

func (w *World) addModel(name string, bounds geom.Box, shape *collide.Model) {
	w.Models.add(name)
	w.models, w.Space.Models = append(w.models, model{w.VM.Intern(name), bounds}), append(w.Space.Models, shape)
}

// ModelIndex returns the index of a model, which must have been precached.
func (w *World) ModelIndex(name vm.String) int {
	index, ok := w.Models.Index(w.VM.Lookup(name))
	if !ok {
		w.VM.Failf("model %s was not precached", w.VM.Lookup(name))
	}
	return index
}
