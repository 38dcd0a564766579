// Command qcmod is the mod kit: it starts, builds, tests and debugs a game, and converts its art.
package main

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "qcmod",
		Short:         "Make, test, debug and ship a game for Quake engines, in Go or QuakeC",
		Example:       "  qcmod init -kind sp mygame && cd mygame\n  qcmod test\n  qcmod watch\n  source <(qcmod completion bash)",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		buildCommand(),
		dapCommand(),
		disasmCommand(),
		lspCommand(),
		qc2goCommand(),
		initCommand(),
		fgdCommand(),
		makeCommand(),
		testCommand(),
		watchCommand(),
		pakCommand(),
		wadCommand(),
		modelCommand(),
		shaderCommand(),
		simCommand(),
	)
	return root
}

// run returns the exit status: 1 if the work failed, and 2 if the command line did not say what it is.
func run(args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(withDoubleDashes(root, args))
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteC()
	switch {
	case err == nil:
		return 0
	case started:
		cmd.PrintErrf("%s: %v\n", cmd.CommandPath(), err)
		return 1
	}
	cmd.PrintErrf("%s: %v\nSee %[1]s --help.\n", cmd.CommandPath(), err)
	return 2
}

// withDoubleDashes lets a long flag have one dash, as in Quake's and Go's own tools: -func for --func.
func withDoubleDashes(root *cobra.Command, args []string) []string {
	args = append([]string{}, args...)
	cmd, _, _ := root.Find(args) // an unknown command gives the root, and is reported later
	end := slices.Index(args, "--")
	for i, arg := range args {
		name, _, _ := strings.Cut(strings.TrimPrefix(arg, "-"), "=")
		if (end < 0 || i < end) && strings.HasPrefix(arg, "-") && (name == "help" || cmd.Flag(name) != nil) {
			args[i] = "-" + arg
		}
	}
	return args
}
