package sdk

import (
	"errors"
	"fmt"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/gofunc"
	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// Engine is a running engine, as Setup gets it. Use it only in Setup and in the
// functions that are added there, which the engine calls one at a time.
// If something cannot be added, Run returns the reason before the game starts.
type Engine struct {
	host    *host.Host
	running bool
	err     error
}

// fail keeps an error for Run to return, or once the game has started prints it. It reports whether there was one.
func (e *Engine) fail(err error) bool {
	switch {
	case err == nil:
		return false
	case e.running:
		e.host.Console.Warnf("%v\n", err)
	default:
		e.err = errors.Join(e.err, err)
	}
	return true
}

func (e *Engine) checkName(name string) error {
	con := e.host.Console
	if words := console.Tokenize(name); words.Len() != 1 || words.Word(0) != name {
		return fmt.Errorf("%q cannot name a command or a cvar: it is not one word", name)
	} else if con.Command(name) != nil || con.Var(name) != nil {
		return fmt.Errorf("there is already a command or a cvar called %s", name)
	}
	return nil
}

// AddCommand adds a console command. run is given the words after its name.
func (e *Engine) AddCommand(name, help string, run func(args []string)) {
	if !e.fail(e.checkName(name)) {
		e.host.Console.AddCommand(name, help, func(a console.Args) { run(a.Words[1:]) })
	}
}

// AddCvar adds a console variable with a default value. It is kept in the player's config.
func (e *Engine) AddCvar(name, value, help string) {
	if !e.fail(e.checkName(name)) {
		e.host.Console.AddVar(name, value, console.Archive, help)
	}
}

// AddBuiltin lets game logic call the Go function f, by declaring it as
// "//quake:builtin 0 NAME" in QuakeGo or "NAME = #0" in QuakeC. f takes up to
// eight values and may return one, each a float32, an integer, a bool, a string
// or a quake.Vec3. If it panics, the level ends.
func (e *Engine) AddBuiltin(name string, f any) {
	if builtin, err := gofunc.Builtin(name, f); !e.fail(err) {
		server, call := e.host.Server(), builtin.Func
		builtin.Func = func(m *vm.Machine) { e.host.Console.AsLogic(func() { call(m) }) } // it may call Exec
		server.Builtins = append(server.Builtins, builtin)
	}
}

// Draw3D has a function draw in every frame, over the view and under the status bar.
func (e *Engine) Draw3D(draw func(*draw3d.Context)) { e.host.AddDrawing("Draw3D", draw) }

// Draw2D has a function draw in every frame, over all of Draw3D's and under the status bar.
func (e *Engine) Draw2D(draw func(*draw2d.Context)) { e.host.AddDrawing2D("Draw2D", draw) }

// Cvar returns the text of any console variable and its value as a number, or "" and 0 if there is none.
func (e *Engine) Cvar(name string) (text string, value float32) {
	if v := e.host.Console.Var(name); v != nil {
		return v.String(), v.Float()
	}
	return "", 0
}

// Exec queues console commands, after those that are waiting.
func (e *Engine) Exec(commands string) { e.host.Console.Append(commands + "\n") }

// Printf writes to the console. It alone may be called from any goroutine.
func (e *Engine) Printf(format string, args ...any) { e.host.Console.Printf(format, args...) }

// Seconds returns the time since the engine started.
func (e *Engine) Seconds() float64 { return e.host.Seconds() }
