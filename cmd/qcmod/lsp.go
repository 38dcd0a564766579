package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/compile/quakec/lsp"
)

func lspCommand() *cobra.Command {
	var defines []string
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor with QuakeC's errors, definitions and completions",
		Long: `Speak the Language Server Protocol on standard input and output. An editor starts this itself.
A file is read as a part of each .src file, in its folder or above, that lists it. For Go, use gopls.`,
		Example: `  qcmod lsp
  qcmod lsp -D DEBUG`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Each key makes a whole new tree. With room for a few, most keys meet no collection.
			defer debug.SetGCPercent(debug.SetGCPercent(400))
			return lsp.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), defines)
		},
	}
	addDefines(cmd, &defines)
	return cmd
}
