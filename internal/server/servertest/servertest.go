// Package servertest plays a game in one process, with no window, clock or socket.
//
// A Game is a real server. Its players speak the real protocol over loopback
// connections, and random numbers come from a seed, so a script always gives the
// same game. Comparing the State of two Games after each tick shows whether two
// programs, or a game and its saved copy, behave alike.
package servertest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// TickLength is a tick of ordinary play, in seconds.
const TickLength = protocol.TickSeconds

// Config describes a game.
type Config struct {
	// Base holds the folder id1, such as os.DirFS(testenv.LibreQuake(t)). It may be nil.
	Base fs.FS
	// Files are laid over Base by name, such as "progs.dat" or "maps/test.bsp".
	Files map[string][]byte
	// Game, if not nil, is one game's folder, laid over Base. Top hides them all, and Fallback has what they lack.
	Game, Top, Fallback fs.FS
	// Commands run before anything else, such as "skill 2; coop 1".
	Commands string
	Seed     int
	Output   io.Writer // for the console; nil discards it
	server.Options
}

// Game is a server, its console and its players.
type Game struct {
	Server  *server.Server
	Console *console.Console
	Library *asset.Library
	Players []*Player
	// Quit says that the quit command has run.
	Quit bool

	frameRate *console.Var
	err       error // from a command
}

// New returns a game with no level. Its console also has the commands map,
// changelevel, restart and quit, and the cvars host_framerate and registered.
func New(c Config) (*Game, error) {
	overlay := fstest.MapFS{}
	for name, data := range c.Files {
		overlay[name] = &fstest.MapFile{Data: data}
	}
	if c.Base == nil {
		c.Base = fstest.MapFS{vfs.BaseGame: {Mode: fs.ModeDir}}
	}
	files, err := vfs.Mount(vfs.Options{Base: c.Base, BaseName: "test data", Engine: overlay, Own: c.Game, OwnName: "game", Top: c.Top, Fallback: c.Fallback})
	if err != nil {
		return nil, err
	}
	con := console.New(cmp.Or(c.Output, io.Discard))
	g := &Game{Console: con, Library: asset.NewLibrary(files, con)}
	g.Server = server.New(con, g.Library, c.Options)
	g.frameRate = con.AddVar("host_framerate", "0", 0, "The length of a tick, if not 0.")
	con.AddVar("registered", "1", 0, "The game is not shareware.")
	add := func(name string, run func(argument string) error) {
		con.AddCommand(name, "As in the engine.", func(args console.Args) { g.err = errors.Join(g.err, run(args.Word(1))) })
	}
	add("map", func(name string) error { g.Players = nil; return g.Server.Start(name) })
	add("changelevel", g.Server.ChangeLevel)
	add("restart", func(string) error { return g.Server.Restart() })
	add("quit", func(string) error { g.Quit = true; return nil })
	con.Var("sv_random_seed").Set(strconv.Itoa(c.Seed))
	return g, g.Execute(c.Commands)
}

// Start returns a game on a map, with one player who has entered it.
func Start(c Config, mapName string) (*Game, error) {
	g, err := New(c)
	if err == nil {
		err = g.Server.Start(mapName)
	}
	if err == nil {
		_, err = g.Join()
	}
	return g, err
}

// Close ends the game.
func (g *Game) Close() error {
	g.Server.Shutdown()
	return g.Library.Files.Close()
}

// World returns the running level, or nil.
func (g *Game) World() *world.World { return g.Server.World() }

// Execute runs console commands, and any that were waiting, up to a wait.
func (g *Game) Execute(commands string) error {
	if commands != "" {
		g.Console.Append(commands + "\n")
	}
	g.Console.Execute()
	err := g.err
	g.err = nil
	return err
}

// Join connects a player, and runs ticks until it has been let into the level.
func (g *Game) Join() (*Player, error) { return g.JoinOver(netchan.Loopback()) }

// JoinOver is Join over the player's and the server's ends of any connection.
func (g *Game) JoinOver(own, theirs netchan.Conn) (*Player, error) {
	if err := g.Server.Accept(theirs); err != nil {
		return nil, err
	}
	p := newPlayer(own, fmt.Sprintf("player%d", len(g.Players)+1))
	g.Players = append(g.Players, p)
	for ticks := 0; !p.Playing; ticks++ {
		if err := g.Tick(); err != nil {
			return nil, err
		}
		if p.Disconnected || ticks > 1000 {
			return nil, errors.New("the player was not let into the level")
		}
	}
	return p, nil
}

// Load replaces the game with a saved one, which a new player joins.
func (g *Game) Load(name string, data []byte) error {
	if err := g.Server.Load(name, data); err != nil {
		return err
	}
	g.Players = nil
	_, err := g.Join()
	return err
}

// Tick is one frame: commands, the players' moves, the server, and what the players hear.
func (g *Game) Tick() error {
	if err := g.Execute(""); err != nil || g.Quit {
		return err
	}
	return g.Step()
}

// Step is Tick without the commands.
func (g *Game) Step() error {
	for _, p := range g.Players {
		p.send()
	}
	err := g.Server.Tick(cmp.Or(float64(g.frameRate.Float()), TickLength))
	g.Console.Resume()
	for _, p := range g.Players {
		if err == nil {
			err = p.receive()
		}
	}
	return err
}

// Run is Tick a number of times. If script is not nil, it steers the first player before each.
func (g *Game) Run(ticks int, script Script) error {
	for tick := range ticks {
		if script != nil {
			script(g.Players[0])
		}
		if err := g.Tick(); err != nil {
			return fmt.Errorf("tick %d: %w", tick, err)
		}
	}
	return nil
}
