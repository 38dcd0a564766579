package main

import (
	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/modkit/scaffold"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init NAME",
		Short: "Start a new game, in a folder of that name",
		Long: `Write a Go module that plays at once: a program, game logic, a level, art and tests. No file is ever overwritten.

  generic  Quake's rules, for one player or several
  sp       a level with monsters, a goal and an ending
  dm       an arena, and the rules of a match
  tc       a total conversion: a small game with none of Quake's rules`,
		Example: "  qcmod init mygame\n  qcmod init -kind dm arena -engine ../temblor",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: folders,
	}
	var kind scaffold.Kind
	addChoice(cmd, "kind", "generic", "the sort of game", map[string]scaffold.Kind{
		"generic": scaffold.Generic, "sp": scaffold.SinglePlayer, "dm": scaffold.Deathmatch, "tc": scaffold.TotalConversion,
	}, func(k scaffold.Kind) { kind = k })
	checkout := cmd.Flags().String("engine", "", "build on the checkout of Temblor at `PATH` (default: the source of this qcmod)")
	_ = cmd.MarkFlagDirname("engine") // the flag is there
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		engine, err := scaffold.FindEngine(*checkout)
		if err != nil {
			return err
		}
		if err := scaffold.Write(args[0], kind, engine); err != nil {
			return err
		}
		return sayf(cmd, "%s is ready, on the engine in %s. Next:\n  cd %[1]s\n  qcmod test\n  qcmod watch\n", args[0], engine.Dir)
	}
	return cmd
}
