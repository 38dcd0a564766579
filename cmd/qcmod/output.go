package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
)

func sayf(cmd *cobra.Command, format string, args ...any) error {
	_, err := fmt.Fprintf(cmd.OutOrStdout(), format, args...)
	return err
}

func warner(cmd *cobra.Command) func(string, ...any) {
	return func(format string, args ...any) { cmd.PrintErrf("warning: "+format+"\n", args...) }
}

// printable keeps a name from a file from driving the terminal.
func printable(name string) string {
	quoted := strconv.QuoteToASCII(name)
	return quoted[1 : len(quoted)-1]
}
