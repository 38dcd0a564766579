package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/modkit/project"
)

// projectCommand completes a command whose arguments are [DIR] [-- MORE...].
func projectCommand(cmd *cobra.Command, takesMore bool, run func(p *project.Project, more []string) error) *cobra.Command {
	own := func(args []string) int {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 && takesMore {
			return dash
		}
		return len(args)
	}
	cmd.ValidArgsFunction = folders
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if own(args) > 1 && takesMore {
			return errors.New("takes one folder; what is for another program goes after --")
		}
		return cobra.MaximumNArgs(1)(cmd, args[:own(args)])
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		defer debug.SetGCPercent(debug.SetGCPercent(400)) // most of what a build allocates is in use until it ends
		dir, lock := ".", new(sync.Mutex)
		if own(args) > 0 {
			dir = args[0]
		}
		p, err := project.Open(dir, shared(cmd.OutOrStdout(), lock), shared(cmd.ErrOrStderr(), lock))
		if err != nil {
			return err
		}
		return run(p, args[own(args):])
	}
	return cmd
}

// shared lets us and a child process write to w at once. A file is safe as it is, and stays one so that the child has the terminal.
func shared(w io.Writer, lock *sync.Mutex) io.Writer {
	if _, isFile := w.(*os.File); isFile {
		return w
	}
	return lockedWriter{w, lock}
}

type lockedWriter struct {
	to   io.Writer
	lock *sync.Mutex
}

func (w lockedWriter) Write(p []byte) (int, error) {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.to.Write(p)
}

func makeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "make [DIR]",
		Short: "Build a game as one program, with its data inside",
		Long: `Build into DIR/data whatever has changed in DIR's logic, maps, textures and assets.
Then, if there is a main.go, build the program that embeds it.`,
		Example: "  qcmod make\n  GOOS=windows qcmod make mygame -o dist/mygame.exe\n  qcmod make -data && qcmod pak create pak0.pak data",
	}
	output := cmd.Flags().StringP("output", "o", "", "write the program to `FILE` (default: DIR's name, in DIR)")
	dataOnly := cmd.Flags().Bool("data", false, "build the data, and no program")
	cmd.MarkFlagsMutuallyExclusive("output", "data")
	return projectCommand(cmd, false, func(p *project.Project, _ []string) error {
		if *dataOnly {
			return p.MakeData()
		}
		program, err := p.Make(cmd.Context(), *output)
		if err == nil && program == "" && *output != "" {
			err = errors.New("there is no main.go, so only the data was built")
		}
		return err
	})
}

func testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [DIR] [-- GO TEST FLAGS]",
		Short: "Run a game's tests",
		Long: `Run the Go tests in DIR and below, which use sdk/sim. QuakeGo runs as native Go, unless -vm is given.
QuakeC is always compiled first.`,
		Example: "  qcmod test\n  qcmod test -vm -run Fountain\n  qcmod test mygame -- -cover",
	}
	onVM := cmd.Flags().Bool("vm", false, "compile the logic, and run the same tests on the bytecode")
	pattern := cmd.Flags().String("run", "", "run only the tests whose names match `REGEXP`")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "name each test")
	return projectCommand(cmd, true, func(p *project.Project, flags []string) error {
		if *pattern != "" {
			flags = append([]string{"-run", *pattern}, flags...)
		}
		if *verbose {
			flags = append([]string{"-v"}, flags...)
		}
		return p.Test(cmd.Context(), *onVM, flags)
	})
}

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch [DIR] [-- ENGINE ARGUMENTS]",
		Short: "Play a game, and reload its logic, maps and art as they are saved",
		Long: `Build and play the game in DIR. Each time that a file is saved, rebuild only what depends on it, and reload that.
New logic or art leaves every entity as it is. A new map starts afresh around the player.
An error shows on the screen, and the old version plays on. Lines typed here go to the game's console.

With no main.go in DIR the game is played by temblor, whose arguments must name its base.`,
		Example: "  qcmod watch\n  qcmod watch -- -window +map castle\n  qcmod watch quake/mymod -- -basedir quake -game mymod +map e1m1\n  qcmod watch game -- -builtin +map start",
	}
	engine := cmd.Flags().String("engine", "", "play with `PROGRAM`, which is temblor or is made with sdk.Run")
	return projectCommand(cmd, true, func(p *project.Project, args []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return p.Watch(ctx, project.WatchOptions{Engine: *engine, Args: args, Input: cmd.InOrStdin()})
	})
}
