package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/compile/disasm"
)

func disasmCommand() *cobra.Command {
	var function, output string
	cmd := &cobra.Command{
		Use:   "disasm FILE",
		Short: "List the statements of a progs.dat",
		Long:  "List a program from any compiler. With its source map beside it, locals are named and source lines shown.",
		Example: `  qcmod disasm progs.dat -func T_Damage
  qcmod disasm progs.dat -o progs.txt`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if strings.EqualFold(filepath.Ext(output), ".dat") {
				return fmt.Errorf("%s: is the name of a program; name the listing to write, such as progs.txt", output)
			}
			listing, err := disasm.Open(args[0], func(err error) { cmd.PrintErrln("warning:", err) })
			if err != nil {
				return err
			}
			var text string
			if function == "" {
				text = listing.Program()
			} else if text, err = listing.Named(function); err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if output != "" {
				return atomicfile.Write(output, []byte(text))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().StringVar(&function, "func", "", "list only the function `NAME`")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to `FILE`, not to standard output")
	return cmd
}
