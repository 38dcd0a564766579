package sdk

import (
	"errors"
	"io"
	"os"

	"github.com/temblor-engine/temblor/internal/host"
)

// An Option changes how Run runs.
type Option func(*settings)

type settings struct {
	args     []string
	headless bool
	output   io.Writer
	setups   []func(*Engine)
}

// Args gives the -flags and +commands, in place of the program's own command line.
func Args(args ...string) Option { return func(s *settings) { s.args = args } }

// Headless draws offscreen, with no display or sound device.
func Headless() Option { return func(s *settings) { s.headless = true } }

// Output sends the console's text to w, in place of standard output.
func Output(w io.Writer) Option { return func(s *settings) { s.output = w } }

// Setup has a function called before the first script runs, to add to the engine. It may be given more than once.
func Setup(setup func(*Engine)) Option {
	return func(s *settings) { s.setups = append(s.setups, setup) }
}

// Run plays a game until it quits or the process is interrupted.
// Unless it is Headless, call it from the main goroutine.
func Run(config Config, options ...Option) error {
	s := settings{args: os.Args[min(1, len(os.Args)):], output: os.Stdout}
	for _, option := range options {
		option(&s)
	}
	o, err := host.ParseArgs(s.args)
	if errors.Is(err, host.ErrHelp) {
		host.PrintUsage(s.output)
		return nil
	} else if err != nil {
		return err
	}
	if err := config.applyTo(&o); err != nil {
		return err
	}
	o.Headless = o.Headless || s.headless
	o.Mod.Setup = func(h *host.Host) error {
		e := &Engine{host: h}
		for _, setup := range s.setups {
			setup(e)
		}
		e.running = true
		return e.err
	}
	ctx, release := host.OwnProcess()
	defer release()
	return host.RunProgram(ctx, o, os.Stdin, s.output, os.Stderr)
}
