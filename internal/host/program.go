package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"syscall"

	"github.com/temblor-engine/temblor/internal/platform"
)

// Main runs the engine as a program, and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	o, err := ParseArgs(args)
	if errors.Is(err, ErrHelp) {
		PrintUsage(stdout)
		return 0
	} else if err != nil {
		_, _ = fmt.Fprintf(stderr, "temblor: %v\nRun temblor -help for the flags.\n", err)
		return 2
	}
	if err := RunProgram(ctx, o, stdin, stdout, stderr); err != nil {
		_, _ = fmt.Fprintf(stderr, "temblor: %v\n", err)
		return 1
	}
	return 0
}

// OwnProcess tunes the collector for the engine, and returns a context that a signal ends.
func OwnProcess() (ctx context.Context, release func()) {
	// A level is large slices with no pointers, which cost little to collect
	// around. By default the GPU library's garbage would grow to match them.
	restore := collectAt(25)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends a program that the first could not
	return ctx, func() {
		stop()
		restore()
	}
}

// collectAt sets by what percentage the heap may grow between collections, unless the user has, with GOGC.
func collectAt(percent int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}

// RunProgram is Run for an engine that has the process to itself.
func RunProgram(ctx context.Context, o Options, stdin io.Reader, stdout, stderr io.Writer) error {
	if o.Dedicated > 0 {
		// A server makes its garbage as it loads a level, and none in a tick. So collecting
		// sooner lowers its peak, which limits how many fit a machine, and costs play nothing.
		defer collectAt(10)()
		if os.Getenv("GOMAXPROCS") == "" {
			// It has one thread's work. With more, each packet wakes another, which spins before it sleeps.
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		}
	}
	if o.LogFile == "-" { // apart, so that nothing a player says can pass for a record
		o.LogTo, stdout = stdout, stderr
	}
	return Run(ctx, o, stdin, stdout)
}

// Run runs the engine until it quits or ctx ends. If it is to open a window, call it from the main goroutine.
func Run(ctx context.Context, o Options, stdin io.Reader, stdout io.Writer) error {
	if o.CPUProfile != "" {
		file, err := os.Create(o.CPUProfile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	withdraw := func() {} // never deferred, or a panic would take its own report away
	h, err := assemble(o, stdout, func(h *Host) { withdraw = h.reportCrashes() })
	if err != nil {
		if withdraw(); o.hasAudience() {
			alertAlone(ctx, o.Mod.title(), err.Error())
		}
		return err
	}
	if h.player == nil || o.LiveDir != "" {
		h.typed = readLines(stdin, &h.Console.Log)
	}
	err = h.run(ctx)
	withdraw()
	return err
}

func (h *Host) run(ctx context.Context) error {
	if h.player == nil || h.options.Headless {
		h.Start(nil)
		h.loop(ctx)
		return h.Close()
	}
	opened := false
	err := platform.RunWindow(h.player.video.windowOptions(), func(w *platform.Window) error {
		opened = true
		h.Start(w)
		h.play(ctx, w)
		lastWords, err := h.closeAloud()
		if lastWords != "" && h.options.hasAudience() {
			alert(ctx, w, lastWords)
		}
		return err
	})
	if !opened {
		return errors.Join(fmt.Errorf("%w (-headless runs with no display)", err), h.Close())
	}
	return err
}

// hasAudience reports whether someone is at a window, and so may have no terminal to read.
func (o *Options) hasAudience() bool {
	return o.Dedicated == 0 && !o.Headless && !o.Benchmark && o.LiveDir == ""
}

// closeAloud is Close. It also returns what went wrong too late for the console to be seen:
// a config, a save or a demo that was not kept, or the error that ended the run.
func (h *Host) closeAloud() (lastWords string, err error) {
	said := h.Console.Capture(func() { err = h.Close() })
	if at := strings.Index(said, "Warning: "); at >= 0 {
		lastWords = said[at:]
	}
	return lastWords + errorLine(err), err
}
