package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/palette"
	"github.com/temblor-engine/temblor/internal/modkit/archive"
	"github.com/temblor-engine/temblor/internal/modkit/art"
)

func wadCommand() *cobra.Command {
	return adopt(group("wad", "Make, list and unpack WADs of textures or status bar pictures"), wadCreate(), wadList(), wadExtract())
}

func wadCreate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create FILE.wad PICTURE|DIR...",
		Short: "Make a WAD of PNG and TGA pictures",
		Long: `Make a WAD in which each picture has its file's name. Write star_, plus_ and minu_ for a leading *, + and -.
A pixel takes the nearest colour that does not glow in the dark, or any colour if the name ends in _fbr.
One whose alpha is under 128 is clear.

A miptex is a texture for maps, whose sides are multiples of 16. A qpic is for the status bar.
With -type auto, those in a gfx.wad or of another size are qpics.`,
		Example: "  qcmod wad create castle.wad textures -type miptex\n  qcmod wad create gfx.wad hud/*.png -palette gfx/palette.lmp",
		Args:    cobra.MinimumNArgs(2),
	}
	var kind art.Kind
	addChoice(cmd, "type", "auto", "what the pictures become", map[string]art.Kind{"auto": art.Auto, "qpic": art.QPic, "miptex": art.MipTex}, func(k art.Kind) { kind = k })
	newStudio := withStudio(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !strings.EqualFold(filepath.Ext(args[0]), ".wad") {
			return fmt.Errorf("%s: the first name is the WAD to write, and must end in .wad", args[0])
		} else if kind == art.Auto && strings.EqualFold(filepath.Base(args[0]), "gfx.wad") {
			kind = art.QPic
		}
		studio, err := newStudio()
		if err != nil {
			return err
		}
		paths, err := art.Pictures(args[1:])
		if err != nil {
			return err
		}
		f, err := studio.WAD(paths, kind)
		if err != nil {
			return err
		}
		data, err := f.Encode()
		if err != nil {
			return err
		}
		if err := atomicfile.Write(args[0], data); err != nil {
			return err
		}
		return sayf(cmd, "%s: %d pictures\n", args[0], len(f.Lumps))
	}
	return cmd
}

func readWAD(path string) (*wad.File, error) {
	data, err := inputfile.Read(path)
	if err != nil {
		return nil, err
	}
	f, err := wad.Decode(path, data)
	if err != nil {
		return nil, err
	}
	total := 0
	for _, l := range f.Lumps {
		total += len(l.Data)
	}
	if total > archive.MaxGrowth*len(data) {
		return nil, fmt.Errorf("%s: its lumps come to %d bytes, over %d times its size", path, total, archive.MaxGrowth)
	}
	return f, nil
}

func wadList() *cobra.Command {
	return &cobra.Command{
		Use: "list FILE.wad", Short: "Show each lump's name, type and size", Example: "  qcmod wad list castle.wad",
		Args: cobra.ExactArgs(1), ValidArgsFunction: firstEndsIn("wad"),
		RunE: func(cmd *cobra.Command, args []string) error {
			f, err := readWAD(args[0])
			if err != nil {
				return err
			}
			var text strings.Builder
			for _, l := range f.Lumps {
				kind, p, err := art.View(args[0], l)
				size := fmt.Sprintf("%dx%d", p.Width, p.Height)
				if err != nil {
					warner(cmd)("%s", printable(err.Error()))
				} else if p.Indexed == nil {
					size = fmt.Sprint(len(l.Data), " bytes")
				}
				fmt.Fprintf(&text, "%-16s %-8s %s\n", printable(l.Name), kind, size)
			}
			return sayf(cmd, "%s", &text)
		},
	}
}

func wadExtract() *cobra.Command {
	cmd := &cobra.Command{
		Use: "extract FILE.wad [DIR]", Short: "Write a WAD's pictures as PNG files, by default in this folder", Example: "  qcmod wad extract castle.wad textures",
		Args: cobra.RangeArgs(1, 2), ValidArgsFunction: firstEndsIn("wad"),
	}
	force, newStudio := cmd.Flags().Bool("force", false, "replace files that are there already"), withStudio(cmd)
	cmd.Flag("palette").Usage = "take the colours from `FILE` (default: the WAD's own, or else Quake's)"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		f, err := readWAD(args[0])
		if err != nil {
			return err
		}
		studio, err := newStudio()
		if err != nil {
			return err
		}
		if own, ok := f.Find("palette"); ok && own.Type == wad.TypePalette && !cmd.Flag("palette").Changed {
			studio.Palette = palette.FromRGB(own.Data)
		}
		var files []archive.File
		for _, l := range f.Lumps {
			if name, data, err := studio.Export(args[0], l); err != nil {
				warner(cmd)("%s", printable(err.Error()))
			} else if l.Type != wad.TypePalette {
				files = append(files, archive.File{Name: name, Reader: bytes.NewReader(data)})
			}
		}
		return unpack(cmd, append(args[1:], ".")[0], files, *force)
	}
	return cmd
}
