package main

import (
	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/compile/qc2go"
)

func qc2goCommand() *cobra.Command {
	var options qc2go.Options
	cmd := &cobra.Command{
		Use:   "qc2go SRC -o DIR",
		Short: "Translate QuakeC into Go",
		Long: `Translate a mod's folder, a .src file or one .qc file into a Go package that qcmod build compiles.
DIR must be in a Go module that requires Temblor. Search the result for TODO(transpile).`,
		Example: `  qcmod qc2go mymod/qc -o logic
  qcmod qc2go mymod/qc/doors.qc -o doors`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return qc2go.Convert(args[0], options, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVarP(&options.Dir, "output", "o", "", "write the package in `DIR`")
	addDefines(cmd, &options.Defines)
	cmd.Flags().BoolVar(&options.Overwrite, "force", false, "replace Go files that are already there")
	_ = cmd.MarkFlagRequired("output") // the flag is there
	return cmd
}
