// Package host wires the engine's parts together and runs them, a frame at a time.
//
//	input -> commands -> client move -> server tick -> messages -> client state -> frame -> renderer
//
// The server always ticks 72 times in a second of game time, however fast or
// slowly frames are drawn, so physics is the same on every machine. A dedicated
// server is a host with no player. Its counterparts in the C engine are host.c
// and host_cmd.c.
package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/platform/crash"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// Version is the engine's name and number.
const Version = "Temblor 0.1"

// Host is one engine. Any number can run in a process.
type Host struct {
	Console *console.Console

	options  Options
	data     gameData
	files    *vfs.FS
	library  *asset.Library
	session  *session
	player   *player // nil on a dedicated server
	clock    clock
	speeds   speeds
	autosave autosave
	live     live
	journal  *journal
	dump     *stateDump
	log      *slog.Logger
	closeLog func() error
	typed    <-chan string // lines from a terminal

	debugging *debugging // nil until it is asked for

	input     input
	config    config
	mapChecks *console.Var
	quit      bool
	fatal     error

	crashReport *crash.Report // nil unless the engine is a program
}

// loop runs frames, at their own pace, until the engine quits or ctx ends.
func (h *Host) loop(ctx context.Context) {
	for running := true; running && ctx.Err() == nil; {
		running = h.Frame(h.clock.next(h.frameInterval()))
	}
}

// New puts an engine together. Its console text goes to out.
func New(o Options, out io.Writer) (*Host, error) { return assemble(o, out, func(*Host) {}) }

// assemble is New. It calls located as soon as the user directory is known, before any game's files are read.
func assemble(o Options, out io.Writer, located func(*Host)) (*Host, error) {
	h := &Host{Console: console.New(out)}
	con := h.Console
	con.Print(Version + "\n")
	for _, flag := range o.Ignored {
		con.Printf("%s is for other engines, and has no effect\n", flag)
	}
	var err error
	if h.data, err = findGameData(o); err != nil {
		return nil, err
	}
	located(h)
	if h.files, err = vfs.Mount(h.data.with(o.Mods)); err != nil {
		return nil, err
	}
	if h.journal, err = openJournal(&o); err == nil {
		h.dump, err = createStateDump(con, o.DumpState)
	}
	if err == nil {
		err = h.openLog(o.LogFile, o.LogTo)
	}
	if h.options = o; err != nil {
		return nil, errors.Join(err, h.dump.close(), h.journal.close(), h.files.Close())
	}
	h.library = asset.NewLibrary(h.files, con)
	h.library.Undrawn = o.Dedicated > 0
	h.library.OnLevel = h.noteLevel
	h.noteLevel("none yet")
	h.clock.register(con)
	h.speeds.register(con)
	h.autosave.register(con)
	h.addFileCommands()
	h.session = newSession(con, h.library, &h.options, h.log, h.followLevel)
	h.addGameCommands()
	h.addBrowsingCommands()
	h.addDebugCommands()
	h.addLiveCommands()
	if o.Dedicated == 0 {
		if _, err := h.library.Palette(); err != nil {
			return nil, errors.Join(fmt.Errorf("the game data in %s is damaged or not complete: %w\n%s", h.data.BaseName, err, howToGetData), h.Close())
		}
		h.player = newPlayer(h)
		h.presetVideo()
		con.AllowGuests(strings.Fields(harmlessCommands)...)
	}
	if err := h.applyMod(&o.Mod); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	if err := h.openDebugger(&h.options); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

func (h *Host) openLog(path string, to io.Writer) error {
	h.log, h.closeLog = slog.New(slog.DiscardHandler), func() error { return nil }
	if to != nil {
		h.log = slog.New(slog.NewJSONHandler(to, nil))
	} else if path != "" {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o640)
		if err != nil {
			return err
		}
		h.log, h.closeLog = slog.New(slog.NewJSONHandler(file, nil)), file.Close
	}
	return nil
}

// Start opens the player's devices, and queues the game's first script. With no window the picture is drawn offscreen.
func (h *Host) Start(window *platform.Window) {
	if h.player != nil {
		h.player.open(window, &h.options)
	} else if err := h.session.reopen(); err != nil {
		h.abort(err) // a server that no one can reach is of no use
	}
	h.boot()
}

// Close ends any game, keeps the config, and releases everything. It returns the error that ended the run, if one did.
func (h *Host) Close() error {
	if err := h.closeDebugger(); err != nil {
		h.abort(err)
	}
	h.disconnect()
	h.writeConfig()
	h.log.Info("exit")
	if h.player != nil {
		h.player.close()
	}
	return errors.Join(h.fatal, h.session.close(), h.dump.close(), h.journal.close(), h.files.Close(), h.closeLog())
}

// Client returns the player's client, or nil on a dedicated server.
func (h *Host) Client() *client.Client {
	if h.player == nil {
		return nil
	}
	return h.player.client
}

// Server returns the local server, which may have no game running.
func (h *Host) Server() *server.Server { return h.session.Server }

// abort ends the run.
func (h *Host) abort(err error) { h.quit, h.fatal = true, errors.Join(h.fatal, err) }

// check ends the game if there is an error, and says why on the console. It reports whether all was well.
func (h *Host) check(err error) bool {
	if err == nil {
		return true
	}
	h.Console.Print(console.Highlight("Error: ") + err.Error() + "\n")
	h.log.Error("game ended", "error", err)
	h.noteFault()
	h.disconnect()
	if h.player != nil {
		h.player.demos.stop()
		h.player.ui.OpenConsole()
	}
	if h.options.Benchmark {
		h.abort(err)
	}
	return false
}

// disconnect leaves the game, and stops it if it is ours.
func (h *Host) disconnect() {
	if h.player != nil {
		h.player.client.Disconnect()
	}
	h.session.stop()
	h.autosave.writing.Wait()
}
