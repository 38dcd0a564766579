package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/compile/build"
)

func buildCommand() *cobra.Command {
	var options build.Options
	var quiet bool
	cmd := &cobra.Command{
		Use:   "build [DIR | FILE.src]",
		Short: "Compile QuakeC or Go to a progs.dat",
		Long: `Compile the QuakeC that DIR's progs.src lists or, if it has none, the Go package in DIR.
In a game's folder, that is the one under logic, qc, src or source; "qcmod make" builds the whole game.
The source map is written beside the program, with .map added to its name.
If there is an error, nothing is written.`,
		Example: `  qcmod build
  qcmod build ./logic -o mymod/progs.dat
  qcmod build qc/csprogs.src -D DEBUG`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// Nearly all that a build allocates is in use until it ends, so collect only once it is larger than any real mod's.
			defer debug.SetGCPercent(debug.SetGCPercent(-1))
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(256 << 20))
			return build.Run(append(args, ".")[0], options, !quiet, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVarP(&options.Output, "output", "o", "", "write the program to `FILE` (default: as progs.src says, or DIR/progs.dat)")
	addDefines(cmd, &options.Defines)
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "show no warnings")
	return cmd
}
