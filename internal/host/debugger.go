package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/debug/dap"
	"github.com/temblor-engine/temblor/internal/debug/profile"
	"github.com/temblor-engine/temblor/internal/debug/repl"
	"github.com/temblor-engine/temblor/internal/server/world"
)

// defaultDebugPort is where editors look unless they are told otherwise.
const defaultDebugPort = "2345"

// whileStopped are the commands, besides buttons and menus, that leave the server alone, and so can run in the middle of a tick.
const whileStopped = `qc qcdbg qcprofile quit edict edicts edictcount profile toggleconsole togglemenu screenshot vid_restart
	sizeup sizedown echo clear wait help find cmdlist cvarlist condump bind unbind bindlist alias toggle cycle set seta version path viewpos`

// debugging is what the host keeps once anyone has asked for the debugger. From
// then on a frame is the debugger's job, and so can be parked in game logic.
type debugging struct {
	debug.Debugger
	editors       *dap.Server // nil unless it listens
	commands      *repl.REPL  // nil until the first qc
	recorder      *profile.Recorder
	resumeConsole func() // nil unless the console is suspended
}

// Debugger returns the debugger of the server's game logic. Use it between frames.
// While it has logic stopped, Frame only takes input and draws.
func (h *Host) Debugger() *debug.Debugger {
	if h.debugging == nil {
		h.debugging = new(debugging)
		h.followLevel(h.session.World())
	}
	return &h.debugging.Debugger
}

// followLevel is given each new level, and after each frame the one that is running, since a reload may fail.
func (h *Host) followLevel(w *world.World) {
	if d := h.debugging; d != nil && w != nil && (d.Program() == nil || d.Program().VM != w.VM) {
		d.Attach(debug.Level(w, h.options.LiveDir, "data")) // where a game's embedded files are built
	}
}

func (h *Host) debugFrame(seconds float64) {
	d := h.debugging
	if d.editors != nil {
		d.editors.Poll()
	}
	if d.Stopped() != nil {
		h.stoppedFrame(seconds)
		return
	}
	h.resumeConsole()
	if d.Run(func() { h.frame(seconds) }) {
		h.followLevel(h.session.World())
	} else {
		h.suspendConsole()
		h.showStop()
	}
}

func (h *Host) suspendConsole() {
	allowed := strings.Fields(whileStopped)
	h.debugging.resumeConsole = h.Console.Suspend(func(name string) bool {
		return name[0] == '+' || name[0] == '-' || strings.HasPrefix(name, "menu_") || slices.Contains(allowed, name)
	})
}

func (h *Host) resumeConsole() {
	if d := h.debugging; d.resumeConsole != nil {
		d.resumeConsole()
		if d.resumeConsole = nil; h.player != nil && h.player.stopped {
			h.player.stopped = false
			h.player.ui.SetNotice(h.live.notice)
		}
	}
}

func (h *Host) showStop() {
	d := h.debugging
	text := "Game logic is stopped"
	if stack := d.Stack(); d.Stopped().Reason == debug.Held {
		text = "Waiting for a debugger"
		if d.editors != nil {
			text += " on " + d.editors.Address()
		}
		h.Console.Print(text + "\n")
	} else if len(stack) > 0 {
		text = fmt.Sprintf("Stopped in %s\n%s", stack[0].Function, stack[0].Place)
	}
	if h.player != nil {
		h.player.stopped = true
		h.player.ui.SetNotice(text + "\n" + d.Stopped().Text)
	}
}

// stoppedFrame keeps the window and the console alive. The client and the server stand still, and so does any journal.
func (h *Host) stoppedFrame(seconds float64) {
	journal, parked := h.journal, h.input.Seconds
	h.journal = nil
	h.takeInput(seconds)
	h.journal, h.input.Seconds = journal, parked
	h.clock.now += seconds
	h.Console.SetTime(h.clock.now)
	h.Console.Execute()
	h.Console.Resume()
	if p := h.player; p != nil {
		if err := p.draw(h.clock.now, &h.speeds); err != nil {
			h.abort(err)
		}
	}
}

// closeDebugger lets any parked frame finish, so that the game can be ended in the usual way.
func (h *Host) closeDebugger() error {
	d := h.debugging
	if d == nil {
		return nil
	}
	if d.editors != nil {
		d.editors.Close()
	}
	d.Release()
	h.resumeConsole()
	if h.quit = true; d.Busy() {
		d.Run(nil)
	}
	if h.debugging = nil; d.recorder != nil && h.options.LogicProfile != "" {
		file, _ := d.recorder.Finish()
		return atomicfile.Write(h.options.LogicProfile, file)
	}
	return nil
}

func (o *Options) setDebugAddress(value string) (err error) {
	o.DebugAddress, err = dap.Address(cmp.Or(value, defaultDebugPort))
	return err
}

// openDebugger acts on the command line.
func (h *Host) openDebugger(o *Options) error {
	if o.LogicProfile != "" {
		recorder := profile.Start(h.Debugger())
		h.debugging.recorder = recorder
	}
	if o.DebugAddress == "" && !o.DebugWait {
		return nil
	}
	h.Debugger().Hold(o.DebugWait)
	if err := h.listenForEditors(cmp.Or(o.DebugAddress, defaultDebugPort)); err != nil {
		return fmt.Errorf("-qcdbg: %w", err)
	}
	return nil
}

func (h *Host) listenForEditors(address string) error {
	server := dap.NewServer(h.Debugger(), nil, func(text string) { h.Console.Print(text + "\n") })
	if err := server.Listen(address); err != nil {
		return err
	}
	h.debugging.editors = server
	return nil
}

// addDebugging adds a command that needs the debugger.
func (h *Host) addDebugging(name, help string, run func(d *debugging, a console.Args) error) {
	h.Console.AddCommand(name, help, func(a console.Args) {
		if h.debugging == nil { // this frame cannot be parked, so the rest of the script waits for the next
			h.Debugger()
			h.suspendConsole()
		}
		if err := run(h.debugging, a); errors.Is(err, repl.ErrUsage) && name != "qc" {
			h.Console.Print(help + "\n")
		} else if err != nil {
			h.Console.Printf("%s: %v\n", name, err)
		}
	})
}

func (h *Host) addDebugCommands() {
	h.addDebugging("qcdbg", "qcdbg [PORT | off]: let an editor on this machine debug the game logic; the usual port is 2345.", h.switchEditors)
	h.addDebugging("qcprofile", "qcprofile start | stop [NAME]: count what game logic does, and write NAME.pprof for go tool pprof.", h.switchProfile)
	h.addDebugging("qc", "qc COMMAND: debug the game logic from this console; try qc help.", func(d *debugging, a console.Args) error {
		if d.commands == nil {
			d.commands = repl.New(&d.Debugger, consoleWriter{h.Console})
			d.commands.Commands = append(d.commands.Commands, repl.Command{
				Names: "pause", Help: "stop at the next statement", Run: func(string) error { d.Pause(); return nil },
			})
		}
		return d.commands.Execute(cmp.Or(a.Rest, "help"))
	})
}

// switchEditors takes no host, since a mod can run commands, and must not open the machine to others.
func (h *Host) switchEditors(d *debugging, a console.Args) error {
	port := strings.ToLower(cmp.Or(a.Word(1), defaultDebugPort))
	if _, err := strconv.ParseUint(port, 10, 16); err != nil && port != "off" || a.Len() > 2 {
		return repl.ErrUsage
	}
	switch {
	case d.editors != nil && a.Len() == 1:
		h.Console.Printf("Listening for a debugger on %s\n", d.editors.Address())
		return nil
	case d.editors != nil:
		d.editors.Close()
		d.editors = nil
	}
	if port == "off" {
		d.Release()
		return nil
	}
	return h.listenForEditors(port)
}

func (h *Host) switchProfile(d *debugging, a console.Args) error {
	switch verb := strings.ToLower(a.Word(1)); {
	case verb == "start" && d.recorder != nil:
		return errors.New("a profile is being recorded already")
	case verb == "start":
		d.recorder = profile.Start(&d.Debugger)
		return nil
	case verb != "stop":
		return repl.ErrUsage
	case d.recorder == nil:
		return errors.New("no profile is being recorded")
	}
	name := withExtension(cmp.Or(a.Word(2), "logic"), ".pprof")
	path, err := h.files.UserPath(name)
	if err != nil {
		return err
	}
	file, statements := d.recorder.Finish()
	d.recorder = nil
	if err = h.files.Write(name, file); err == nil {
		h.Console.Printf("Wrote %s: %d statements\n", path, statements)
	}
	return err
}

type consoleWriter struct{ console *console.Console }

func (w consoleWriter) Write(text []byte) (int, error) {
	w.console.Print(string(text))
	return len(text), nil
}
