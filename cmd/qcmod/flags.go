package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/modkit/art"
)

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

// addDefines adds -D.
func addDefines(cmd *cobra.Command, defines *[]string) {
	cmd.Flags().StringArrayVarP(defines, "define", "D", nil, "define the QuakeC macro `NAME[=TEXT]`")
}

// withStudio adds -palette, and returns what reads it.
func withStudio(cmd *cobra.Command) func() (*art.Studio, error) {
	path := cmd.Flags().String("palette", "", "take the colours from `FILE`, a palette.lmp or a picture of 256 pixels (default: Quake's)")
	return func() (*art.Studio, error) { return art.NewStudio(*path, warner(cmd)) }
}
