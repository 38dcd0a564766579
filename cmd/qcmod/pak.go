package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/modkit/archive"
)

func pakCommand() *cobra.Command {
	cmd := group("pak", "Make, unpack, list and check PAK archives")
	create := &cobra.Command{
		Use:   "create FILE.pak DIR",
		Short: "Pack a game's folder",
		Long: `Pack the files in DIR, but for other PAKs and those whose names start with a dot. The same files always give the same bytes.
A name must be at most 55 characters of ASCII, and differ from the others by more than its case.`,
		Example: "  qcmod pak create mymod/pak0.pak data",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			names, err := archive.Pack(args[0], args[1])
			if err != nil {
				return err
			}
			for _, name := range names {
				if name != strings.ToLower(name) {
					warner(cmd)("%s has capitals, and most engines find a file in a PAK only by its exact name", name)
				}
			}
			return sayf(cmd, "%s: %d files\n", args[0], len(names))
		},
	}
	var force bool
	extract := reading("extract FILE.pak [DIR]", "Unpack an archive into a folder, by default this one", "  qcmod pak extract id1/pak0.pak unpacked",
		func(cmd *cobra.Command, p *archive.PAK, rest []string) error {
			files, err := p.Files()
			if err != nil {
				return err
			}
			return unpack(cmd, append(rest, ".")[0], files, force)
		})
	extract.Args = cobra.RangeArgs(1, 2)
	extract.Flags().BoolVar(&force, "force", false, "replace files that are there already")
	list := reading("list FILE.pak", "Show each file's size and name", "  qcmod pak list id1/pak0.pak",
		func(cmd *cobra.Command, p *archive.PAK, _ []string) error {
			var text strings.Builder
			for _, e := range p.Entries {
				fmt.Fprintf(&text, "%10d %s\n", e.Size, printable(e.Name))
			}
			return sayf(cmd, "%s", &text)
		})
	test := reading("test FILE.pak", "Check that an archive is whole, and that every engine can take its names", "  qcmod pak test mymod/pak0.pak",
		func(cmd *cobra.Command, p *archive.PAK, _ []string) error {
			if err := p.Check(); err != nil {
				return err
			}
			return sayf(cmd, "%s: %d files, all sound\n", p.Name(), len(p.Entries))
		})
	return adopt(cmd, create, extract, list, test)
}

// reading returns a command whose first argument is a PAK.
func reading(use, short, example string, run func(cmd *cobra.Command, p *archive.PAK, rest []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Example: example, Args: cobra.ExactArgs(1), ValidArgsFunction: firstEndsIn("pak"),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := archive.Open(args[0])
			if err != nil {
				return err
			}
			defer p.Close()
			return run(cmd, p, args[1:])
		},
	}
}

func unpack(cmd *cobra.Command, dir string, files []archive.File, force bool) error {
	if err := archive.Unpack(dir, files, force); err != nil {
		return err
	}
	return sayf(cmd, "%s: %d files\n", dir, len(files))
}
