// Package arena stages small scenes for game logic: one big room, a few
// entities, and a script for the players. It needs no game data. The map is
// compiled on the spot, and every model is a blank sprite.
package arena

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Compile returns the progs.dat of the QuakeGo package in dir. A warning is an error.
func Compile(dir string) ([]byte, error) {
	var messages diag.List
	var report strings.Builder
	source := build.Source{Dir: dir}
	programs := source.Compile(build.Options{}, &messages)
	if err := source.Report(&report, &messages, true); err != nil || report.Len() > 0 {
		return nil, errors.Join(errors.New(report.String()), err)
	}
	return programs[0].Data, nil
}

// A Scene is a room and what happens in it. The floor is at height 0, and a
// lone player starts in the middle, looking along x.
type Scene struct {
	Name     string
	Map      string // the room's name, if that matters. It is also there as "start" and "next".
	Commands string // such as "skill 3"
	Players  int    // if more than one
	Things   []sandbox.Thing
	Seconds  float64
	Script   func(*Game) // runs before each tick, and may be nil
}

// A Game is a scene being played.
type Game struct {
	*servertest.Game
	Log    strings.Builder // the console
	script func(*Game)
	ticks  int
}

// A Stage is a scene with its map compiled.
type Stage struct {
	Scene
	room []byte
}

// Build compiles the scene's map.
func (s Scene) Build() (*Stage, error) {
	room, err := sandbox.Room(s.Things)
	return &Stage{s, room}, err
}

// Start begins the scene on a progs.dat, with every random number pinned to a value from 0 to 1.
func (s *Stage) Start(progs []byte, pin float32) (*Game, error) {
	name := cmp.Or(s.Map, "arena")
	files := map[string][]byte{"progs.dat": progs, "maps/start.bsp": s.room, "maps/next.bsp": s.room}
	files["maps/"+name+".bsp"] = s.room
	g := &Game{script: s.Script}
	var err error
	g.Game, err = servertest.Start(servertest.Config{
		Output:   &g.Log,
		Files:    files,
		Fallback: sandbox.StandIns(),
		Commands: fmt.Sprintf("sv_random_pin %v; deathmatch 0; %s", pin, s.Commands),
		Options:  server.Options{MaxClients: max(s.Players, 1)},
	}, name)
	for n := 1; n < s.Players && err == nil; n++ {
		_, err = g.Join()
	}
	return g, err
}

// Ticks returns the number of ticks in a time.
func Ticks(seconds float64) int { return int(math.Round(seconds / servertest.TickLength)) }

// Advance runs the script and one tick.
func (g *Game) Advance() error {
	if g.script != nil {
		g.script(g)
	}
	g.ticks++
	return g.Tick()
}

// Seconds returns the time since the scene began.
func (g *Game) Seconds() float64 { return float64(g.ticks) * servertest.TickLength }

// At reports whether this is the tick at that time.
func (g *Game) At(seconds float64) bool { return g.ticks == Ticks(seconds) }

// Between reports whether the time is from one second up to another.
func (g *Game) Between(from, to float64) bool { return g.ticks >= Ticks(from) && g.ticks < Ticks(to) }

// Player returns the first player's fields.
func (g *Game) Player() *vm.Fields { return g.World().Edicts[1].V }

// Move returns the first player's input.
func (g *Game) Move() *protocol.Move { return &g.Players[0].Move }

// Press holds the first player's buttons, or lets go of them.
func (g *Game) Press(buttons uint8, down bool) {
	if g.Move().Buttons &^= buttons; down {
		g.Move().Buttons |= buttons
	}
}

// Put moves the first player, at rest.
func (g *Game) Put(x, y, z float32) {
	e := g.World().Edicts[1]
	e.V.Origin, e.V.Velocity = geom.Vec3{x, y, z}, geom.Vec3{}
	e.V.Clear(vm.FlagOnGround)
	g.World().Link(e)
}

// Find returns the entities whose class or model has a name.
func (g *Game) Find(name string) (found []*vm.Fields) {
	w := g.World()
	for _, e := range w.Edicts {
		if !e.Free && (w.VM.Lookup(e.V.ClassName) == name || w.VM.Lookup(e.V.Model) == name) {
			found = append(found, e.V)
		}
	}
	return found
}

// LookAt turns the first player's gun on the first living entity of a class.
func (g *Game) LookAt(className string) {
	for _, v := range g.Find(className) {
		if v.Health > 0 {
			g.Move().Angles = AnglesOf(v.Origin.Sub(g.Player().Origin))
			return
		}
	}
}

// AnglesOf returns the view angles that look along a direction.
func AnglesOf(way geom.Vec3) geom.Vec3 {
	const degrees = 180 / math.Pi
	x, y, z := float64(way[0]), float64(way[1]), float64(way[2])
	return geom.Vec3{float32(-math.Atan2(z, math.Hypot(x, y)) * degrees), float32(math.Atan2(y, x) * degrees), 0}
}
