package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/temblor-engine/temblor/internal/debug/sim"
)

// addWorldFlags adds the flags that say what world to simulate.
func addWorldFlags(cmd *cobra.Command, o *sim.Options) {
	cmd.Flags().StringVar(&o.Map, "map", "", "play on `MAP`: a .map or .bsp file, or a level in the data (default: a bare room)")
	cmd.Flags().StringVar(&o.Data, "data", "", "take maps and models from the game `FOLDER`, such as id1 (default: DIR/data)")
	cmd.Flags().StringVar(&o.Commands, "commands", "", "run console `COMMANDS` before the level starts")
}

func simCommand() *cobra.Command {
	var options sim.Options
	cmd := &cobra.Command{
		Use:   "sim [DIR | FILE.src | progs.dat]",
		Short: "Run and debug game logic at a prompt, with no window",
		Long: `Compile the logic and put it in a level with one player, which runs only when it is told to.
From a pipe it takes one command to a line, and fails if any of them or the logic did.

` + sim.Help(),
		Example: `  qcmod sim
  qcmod sim qc -data ~/quake/id1 -map e1m1 -commands "skill 2"
  printf 'break T_Damage\nspawn monster_dog origin "64 0 32"\nrun\nbacktrace\n' | qcmod sim qc`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Program = append(args, ".")[0]
			shell, err := sim.Open(options, cmd.OutOrStdout())
			defer shell.End()
			if err != nil {
				return err
			}
			if in, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(in.Fd())) {
				return shell.Interact(historyFile())
			}
			return shell.Script(cmd.InOrStdin(), cmd.ErrOrStderr())
		},
	}
	addWorldFlags(cmd, &options)
	return cmd
}

// historyFile returns "" if there is nowhere to keep one.
func historyFile() string {
	cache, err := os.UserCacheDir()
	if dir := filepath.Join(cache, "temblor"); err == nil && os.MkdirAll(dir, 0o755) == nil {
		return filepath.Join(dir, "sim-history")
	}
	return ""
}
