package sim

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/temblor-engine/temblor/internal/debug/dap"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server/servertest"
)

// Adapter is a Sim that an editor launches.
type Adapter struct {
	*dap.Server
	director *director
	defaults Options

	script  []string // the commands still to run
	seconds float64  // to play after them; infinite, at the speed of the clock
	playing bool
}

// NewAdapter returns one with no client. The defaults are for what a launch leaves out. It tells log who comes and goes.
func NewAdapter(defaults Options, log io.Writer) *Adapter {
	a := &Adapter{defaults: defaults}
	a.director = newDirector(New(editorConsole{a}))
	a.director.Silent = true
	a.Server = dap.NewServer(&a.director.Debugger, a, func(text string) { _, _ = fmt.Fprintln(log, text) })
	return a
}

type editorConsole struct{ *Adapter }

func (c editorConsole) Write(text []byte) (int, error) {
	c.Print(string(text))
	return len(text), nil
}

// Launch is for the server.
func (a *Adapter) Launch(l dap.Launch) error {
	if !(l.Seconds >= 0 && l.Seconds <= MaxRun) {
		return fmt.Errorf("seconds: %v is not from 0 to %d", l.Seconds, MaxRun)
	}
	d := a.defaults
	err := a.director.Reset(Options{cmp.Or(l.Program, d.Program), cmp.Or(l.Data, d.Data), cmp.Or(l.Map, d.Map), cmp.Or(l.Commands, d.Commands)})
	if err != nil {
		return err
	}
	if a.script, a.seconds, a.playing = l.Script, l.Seconds, true; l.Seconds == 0 && len(l.Script) == 0 {
		a.seconds = math.Inf(1)
	}
	return nil
}

// End is for the server.
func (a *Adapter) End() {
	a.playing = false
	a.director.End()
}

// Run serves clients until ctx ends or, if it does not listen for more, until the one that it has leaves.
func (a *Adapter) Run(ctx context.Context) {
	const patience = 100 * time.Millisecond // between looks at ctx
	defer a.Close()
	for due := time.Now(); ctx.Err() == nil && (a.Address() != "" || !a.Served()); {
		switch d := a.director; {
		case !a.playing || d.Stopped() != nil:
			a.Wait(patience)
		case d.Idle() && math.IsInf(a.seconds, 1) && time.Now().Before(due):
			a.Wait(time.Until(due))
		default:
			due = time.Now().Add(time.Duration(math.Round(servertest.TickLength * float64(time.Second))))
			a.advance()
			a.Poll()
		}
	}
}

func (a *Adapter) advance() {
	var err error
	switch d := a.director; {
	case !d.Idle():
		err = d.Advance()
	case len(a.script) > 0:
		line := a.script[0]
		a.script = a.script[1:]
		if err = d.Execute(line); err != nil {
			err = fmt.Errorf("script: %s: %w", line, err)
		}
	case a.seconds == 0 || d.box.Quit:
		a.playing = false
		a.Terminate(0)
	case math.IsInf(a.seconds, 1):
		d.ticks = 1
	default:
		d.ticks, a.seconds = sandbox.Ticks(a.seconds), 0
	}
	if err != nil {
		a.playing = false
		a.Print(err.Error() + "\n")
		a.Terminate(1)
	}
}
