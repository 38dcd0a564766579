// Package sim puts a sandbox under the debugger, for "qcmod sim" and "qcmod dap".
// It compiles the logic, and keeps a queue of things to do to the level, any of which a breakpoint may interrupt.
package sim

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server/world"
)

var errEnded = errors.New("the level has ended; reset begins it again")

// Options say what to simulate.
type Options struct {
	Program  string // anything that build.FindInGame takes, or a progs.dat
	Data     string // a game's folder, for maps and models; by default the mod's data folder, if it has one
	Map      string // as in sandbox.Config
	Commands string // for the console, before the level starts
}

// Sim is a level with one player, which runs only when it is told to.
type Sim struct {
	debug.Debugger
	out     io.Writer
	box     *sandbox.Sandbox // nil before Reset
	queue   []func() error
	ticks   int   // still to run, once the queue is empty
	ticking bool  // the job in progress is one of those
	fault   error // of the job in progress
}

// New returns a Sim with no level. What the game prints goes to out.
func New(out io.Writer) *Sim { return &Sim{out: out} }

// logic is a compiled program, and the folder that its map's paths lead from.
type logic struct {
	progs, sourceMap []byte
	dir              string
}

func load(target string) (l logic, err error) {
	if strings.EqualFold(filepath.Ext(target), ".dat") {
		if l.progs, err = inputfile.Read(target); err != nil {
			return l, err
		}
		if l.sourceMap, err = inputfile.Read(target + srcmap.Suffix); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		l.dir = filepath.Dir(target)
		return l, err
	}
	source, err := build.FindInGame(target)
	if err != nil {
		return l, err
	}
	programs, _, err := source.Programs(build.Options{})
	if err != nil {
		return l, fmt.Errorf("%s does not compile:\n%w", target, err)
	}
	return logic{programs[0].Data, programs[0].Map.Encode(), filepath.Dir(programs[0].Path)}, nil
}

// Reset compiles the logic afresh and holds a new level before its first statement.
// Breakpoints are kept, and on an error so is the old level.
func (s *Sim) Reset(o Options) error {
	l, err := load(o.Program)
	if err != nil {
		return err
	}
	config := sandbox.Config{Progs: l.progs, SourceMap: l.sourceMap, Map: o.Map, Commands: o.Commands, Output: s.out}
	if info, err := os.Stat(filepath.Join(o.Program, "data")); o.Data == "" && err == nil && info.IsDir() {
		o.Data = filepath.Join(o.Program, "data")
	}
	if o.Data != "" {
		if _, err := os.ReadDir(o.Data); err != nil {
			return err
		}
		config.Data = os.DirFS(o.Data)
	}
	config.Prepare = func(w *world.World) {
		t := debug.Level(w)
		if t.Map != nil {
			t.Root = t.Map.Path(l.dir, "")
		}
		s.Attach(t)
	}
	box, err := sandbox.New(config)
	if err != nil {
		return err
	}
	s.End()
	s.box = box
	s.Hold(true)
	s.enqueue(func() error {
		err := box.Begin()
		if err == nil {
			_, err = box.Join()
		}
		return err
	})
	return s.Advance()
}

// End drops the level, even in the middle of a statement.
func (s *Sim) End() {
	if s.box != nil {
		s.Abort()
		_ = s.box.Close() // its files were only read
	}
	s.box, s.queue, s.ticks, s.fault = nil, nil, 0, nil
}

func (s *Sim) enqueue(job func() error) { s.queue = append(s.queue, job) }

// Idle reports whether there is nothing left to do.
func (s *Sim) Idle() bool { return !s.Busy() && len(s.queue) == 0 && s.ticks == 0 }

// Advance does the next thing, such as one tick, unless logic stops first. After an error nothing is left to do.
func (s *Sim) Advance() error {
	if s.Idle() || !s.Run(func() { s.fault = s.next()() }) {
		return nil
	}
	s.relayPrints()
	err := s.fault
	if s.fault = nil; err != nil || s.box.Quit {
		s.queue, s.ticks = nil, 0
	}
	return err
}

func (s *Sim) next() (job func() error) {
	if s.ticking = len(s.queue) == 0; !s.ticking {
		job, s.queue = s.queue[0], s.queue[1:]
		return job
	}
	if s.ticks--; s.box.World() == nil {
		return func() error { return errEnded }
	}
	return s.box.Tick
}

// relayPrints shows what the player has been told.
func (s *Sim) relayPrints() {
	for _, p := range s.box.Players {
		for _, line := range p.Heard {
			if text, ok := strings.CutPrefix(line, "print "); ok && !strings.HasSuffix(text, " CRC)\n") { // the server's greeting
				_, _ = s.out.Write(console.AppendPlain(nil, text)) // as with the console's own text
			} else if text, ok := strings.CutPrefix(line, "centerprint "); ok {
				_, _ = s.out.Write(console.AppendPlain(nil, text+"\n"))
			}
		}
		p.Heard = p.Heard[:0]
	}
}
