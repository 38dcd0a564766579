package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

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

// group returns a command that only holds others.
func group(name, short string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
}

// adopt gives a group its commands, and their examples.
func adopt(parent *cobra.Command, children ...*cobra.Command) *cobra.Command {
	for _, child := range children {
		parent.AddCommand(child)
		parent.Example = strings.TrimPrefix(parent.Example+"\n"+child.Example, "\n")
	}
	return parent
}

// firstEndsIn completes a first argument as a file with one of the endings.
func firstEndsIn(endings ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return endings, cobra.ShellCompDirectiveFilterFileExt
	}
}

func folders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// A choice is a flag whose value is one of a few words.
type choice[T any] struct {
	word    string
	options map[string]T
	set     func(T)
}

// addChoice adds such a flag, with its completion. set is called for the default, if there is one, and for each use.
func addChoice[T any](cmd *cobra.Command, name, usual, help string, options map[string]T, set func(T)) {
	c := &choice[T]{usual, options, set}
	if usual != "" {
		set(options[usual])
	}
	cmd.Flags().Var(c, name, help)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words(), cobra.ShellCompDirectiveNoFileComp)) // the flag is there
}

func (c *choice[T]) words() []string { return slices.Sorted(maps.Keys(c.options)) }
func (c *choice[T]) String() string  { return c.word }
func (c *choice[T]) Type() string    { return strings.Join(c.words(), "|") }

func (c *choice[T]) Set(word string) error {
	value, ok := c.options[strings.ToLower(word)]
	if !ok {
		return fmt.Errorf("it is one of %s", strings.Join(c.words(), ", "))
	}
	c.word = word
	c.set(value)
	return nil
}
