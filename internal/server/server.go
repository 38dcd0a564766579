// Package server runs a game for its clients, of which single player has one.
//
// A tick has three parts. The server reads what each client wants; it steps
// the world; and it sends each client a snapshot, with any reliable news. The
// client decides nothing, not even where it is.
//
// A client enters a level in stages, each answered by a command of its own: the
// server names what to load ("prespawn"), sends the scenery and baselines
// ("spawn"), and then the scores, lights and view ("begin"). A change of level
// keeps the connections and starts that again. All that survives it is sixteen
// floats for each player, the spawn parms, and one for the game, serverflags.
//
// The server has no clock, opens no socket and writes no file: its host does.
// An error in game logic or content ends the game and is returned. The
// counterparts in the C engine are sv_main.c and much of host_cmd.c.
package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// ErrNoGame says that no level is running.
var ErrNoGame = errors.New("no game is running")

// Options are a server's first settings. The zero value is for single player.
type Options struct {
	MaxClients int // until the maxplayers command; more than one also sets deathmatch
	Protocol   int // until the sv_protocol cvar is changed; 0 is 999
	// Dedicated says that no client shares the console, so the server adds status, kick and say to it.
	Dedicated bool
	// Prepare, if not nil, is given each new world before any of its game logic
	// runs, so that it can bind builtins or set a hook.
	Prepare func(*world.World)
	// Log, if not nil, is told of levels, of who comes and goes, and of what they say.
	Log *slog.Logger
}

// Server runs one game after another. It is for one goroutine at a time.
type Server struct {
	// Frozen stops a single-player game, as while a menu is open.
	Frozen bool
	// Builtins are bound in each new level, over the engine's.
	Builtins []vm.Builtin

	opts     Options
	con      *console.Console
	library  *asset.Library
	settings *world.Settings
	vars     vars
	log      *slog.Logger
	lacking  string // the builtins that were last reported missing

	level *level       // nil between games
	last  *world.World // whose memory the next level may take
	// What lasts from level to level in one game.
	clients     []*client
	serverFlags float32
	clock       float64 // the sum of all ticks
	ticks       uint32

	unplayed int // levels that logic has asked for since the last tick, or the last that the player asked for
}

// maxUnplayed stops logic that asks for another level as each one starts, which would hold one frame for hours.
const maxUnplayed = 32

type vars struct{ hostname, protocol, pausable, netSort, extensions, deltas, password *console.Var }

// New returns an idle server, and adds its cvars and commands to con.
func New(con *console.Console, library *asset.Library, opts Options) *Server {
	if opts.Protocol == 0 {
		opts.Protocol = protocol.RMQ
	}
	s := &Server{opts: opts, con: con, library: library, settings: world.NewSettings(con), vars: vars{
		hostname:   con.AddVar("hostname", "UNNAMED", 0, "The name that this server gives to those who ask."),
		protocol:   con.AddVar("sv_protocol", strconv.Itoa(opts.Protocol), 0, "The protocol from the next level on: 15, 666 or 999."),
		deltas:     con.AddVar("sv_delta", "1", 0, "Send denser updates to Temblor clients, which lets them predict, from their next level on."),
		password:   con.AddVar("sv_password", "", console.Secret, "If not empty, what a player must know to join."),
		pausable:   con.AddVar("pausable", "1", 0, "Players may pause the game."),
		netSort:    con.AddVar("sv_netsort", "1", 0, "Send the nearest entities first, so that a full packet loses those that matter least."),
		extensions: con.AddVar("pr_checkextension", "1", 0, "Tells game logic that it may call checkextension. At 0, neither its SV_ functions nor csprogs.dat are used."),
	}}
	s.log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	s.setMaxClients(opts.MaxClients)
	s.addCommands()
	for _, v := range con.Vars() {
		if v.Flags&console.Notify != 0 {
			v.OnChange(func() {
				if s.level != nil {
					s.level.broadcast(fmt.Sprintf("\"%s\" changed to \"%s\"\n", v.Name, v))
				}
			})
		}
	}
	return s
}

func (s *Server) setMaxClients(n int) {
	s.opts.MaxClients = geom.Clamp(n, 1, protocol.MaxClients)
	s.settings.Deathmatch.SetFloat(float32(min(s.opts.MaxClients-1, 1)))
	if usual := s.settings.Deathmatch.Default; usual != "0" { // the game has no other kind of play
		s.settings.Deathmatch.Set(usual)
	}
}

// MaxClients returns the number of players that a game has room for.
func (s *Server) MaxClients() int { return s.opts.MaxClients }

// Active reports whether a level is running.
func (s *Server) Active() bool { return s.level != nil }

// World returns the running level, or nil. Use it between ticks.
func (s *Server) World() *world.World {
	if s.level == nil {
		return nil
	}
	return s.level.World
}

// NoClip reports whether the first player passes through walls, when a view has no stairs to smooth.
func (s *Server) NoClip() bool {
	return s.level != nil && s.level.Edicts[1].V.MoveType == vm.MoveNoClip
}

// Status returns what the server tells those who ask. Map is "" between games.
func (s *Server) Status() netchan.Status {
	status := netchan.Status{Name: s.vars.hostname.String(), MaxPlayers: s.opts.MaxClients}
	if s.level != nil {
		status.Map = s.level.Map
		for c := range s.level.connected {
			if c.admitted {
				status.Players++
			}
		}
	}
	return status
}

// AppendState appends the level as JSON, as world.World.AppendState describes it, or null.
func (s *Server) AppendState(out []byte) []byte {
	if s.level == nil {
		return append(out, "null"...)
	}
	return s.level.AppendState(out)
}

// Start ends any game and begins a new one, with no clients, on a map.
// If there is no such map, the old game goes on.
func (s *Server) Start(mapName string) error {
	mapName, err := s.findMap(mapName)
	if err != nil {
		return err
	}
	s.newGame()
	return s.enter(mapName)
}

// ChangeLevel takes the clients to a map with what they carry.
// If there is no such map, they stay where they are.
func (s *Server) ChangeLevel(mapName string) error {
	if s.level == nil {
		return ErrNoGame
	}
	mapName, err := s.findMap(mapName)
	if err != nil {
		s.level.leaving = false
		return err
	}
	if err := s.protect(s.level.packUp); err != nil {
		return err
	}
	return s.enter(mapName)
}

// Restart begins the level again, with what the clients had when they entered it.
func (s *Server) Restart() error {
	if s.level == nil {
		return ErrNoGame
	}
	return s.enter(s.level.Map)
}

// findMap returns a map's name without any ending, if it can be loaded.
func (s *Server) findMap(name string) (string, error) {
	if stem := len(name) - len(".bsp"); stem > 0 && strings.EqualFold(name[stem:], ".bsp") {
		name = name[:stem]
	}
	file := "maps/" + name + ".bsp"
	s.library.OnLevel(file)
	_, err := s.library.Model(file)
	if err != nil && s.Active() {
		s.library.OnLevel("maps/" + s.level.Map + ".bsp") // which plays on
	}
	return name, err
}

func (s *Server) newGame() {
	s.Shutdown()
	s.serverFlags = 0
	s.clients = make([]*client, s.opts.MaxClients)
	for slot := range s.clients {
		s.clients[slot] = &client{slot: slot}
	}
}

// enter replaces any level with a new one. C: SV_SpawnServer.
func (s *Server) enter(mapName string, savedModels ...string) error {
	if !s.con.LogicAsked() {
		s.unplayed = 0
	} else if s.unplayed++; s.unplayed > maxUnplayed {
		s.abandon()
		s.con.DropLogic() // each map that still waits would be read before it was refused
		return fmt.Errorf("%s: game logic has asked for more than %d levels with no tick between them", mapName, maxUnplayed)
	}
	if s.level != nil {
		s.level.leave()
		s.closeLevel()
	}
	s.log.Info("level", "map", mapName)
	l, err := newLevel(s, mapName, savedModels)
	if err == nil {
		s.level = l
		if fault := l.VM.Protect(func() { err = l.populate() }); fault != nil {
			err = fault
		}
	}
	if err != nil {
		s.abandon()
	}
	return err
}

func (s *Server) closeLevel() {
	if s.level != nil {
		s.level.Close()
		s.level, s.last = nil, s.level.World
	}
}

// protect runs a job that may run game logic, and ends the game if that fails.
func (s *Server) protect(job func()) error {
	err := s.level.VM.Protect(job)
	if err != nil {
		s.abandon()
	}
	return err
}

// abandon ends the game without running any more of its logic.
func (s *Server) abandon() {
	for _, c := range s.clients {
		c.hangUp()
	}
	s.closeLevel()
}

// Shutdown disconnects the clients and ends any game.
func (s *Server) Shutdown() {
	if l := s.level; l != nil {
		err := l.VM.Protect(func() {
			for c := range l.connected {
				l.drop(c)
			}
		})
		if err != nil {
			s.con.Printf("%v\n", err)
		}
	}
	s.abandon()
}

// Accept gives a connection a free player's slot. On an error it closes conn.
func (s *Server) Accept(conn netchan.Conn) error {
	err := ErrNoGame
	if s.level != nil {
		if c := s.level.makeRoom(); c != nil {
			return s.protect(func() { s.level.connect(c, conn) })
		}
		err = errors.New("the server is full")
	}
	conn.Close()
	return err
}

// Tick runs the game for a time: 1/72 of a second, in ordinary play. Between games no time passes.
func (s *Server) Tick(seconds float64) error {
	if s.unplayed = 0; s.level == nil {
		return nil
	}
	s.clock += seconds
	return s.protect(func() { s.level.tick(seconds) })
}

// HasLocalClient reports whether a client in this process is connected.
func (s *Server) HasLocalClient() bool {
	for _, c := range s.clients {
		if c.conn != nil && c.conn.Local() {
			return true
		}
	}
	return false
}

// LocalClientPlays reports whether a client in this process has come all the way into the level.
func (s *Server) LocalClientPlays() bool {
	for _, c := range s.clients {
		if c.conn != nil && c.conn.Local() && c.stage == stagePlaying {
			return true
		}
	}
	return false
}
