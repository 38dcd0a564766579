package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/modkit/art"
)

type conversion struct {
	art.ModelOptions
	output      string
	orientation spr.Orientation
}

func modelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model FILE... -o OUT",
		Short: "Turn glTF or OBJ into an MDL, and pictures into an SPR or an LMP",
		Long: `The ending of OUT says what to make. Several files are the frames of a model or a sprite, in that order.

A glTF file's animations become frames, and the command lists where each starts. Its materials
become one skin. Y is taken as up and Z as forward. Colours are chosen as by "qcmod wad create".`,
		Example: `  qcmod model ogre.glb -o progs/ogre.mdl
  qcmod model coin.obj -skin gold.png -scale 8 -effect rotate -o progs/coin.mdl
  qcmod model puff1.png puff2.png -o progs/puff.spr
  qcmod model title.png -o gfx/conback.lmp`,
		Args: cobra.MinimumNArgs(1),
	}
	var c conversion
	flags, newStudio := cmd.Flags(), withStudio(cmd)
	flags.StringVarP(&c.output, "output", "o", "", "write `FILE`, which ends in .mdl, .spr or .lmp")
	flags.Float32Var(&c.Scale, "scale", 0, "`UNITS` to one of the file's (default: 32 for glTF, 1 for OBJ)")
	flags.Float64Var(&c.Rate, "rate", 10, "`FRAMES` to a second of animation")
	flags.BoolVar(&c.ZUp, "zup", false, "the file's axes are Quake's already: X forward and Z up")
	flags.StringArrayVar(&c.Skins, "skin", nil, "use `PICTURE` in place of the materials; repeat it for more skins")
	addChoice(cmd, "effect", "", "what clients add to a model; may be repeated", map[string]mdl.Flags{
		"rotate": mdl.Rotate, "rocket": mdl.TrailRocket, "grenade": mdl.TrailGrenade, "blood": mdl.TrailBlood,
		"green": mdl.TrailGreen, "zombie": mdl.TrailZombie, "orange": mdl.TrailOrange, "purple": mdl.TrailPurple,
	}, func(f mdl.Flags) { c.Flags |= f })
	addChoice(cmd, "facing", "screen", "how a sprite turns", map[string]spr.Orientation{
		"screen": spr.Parallel, "upright": spr.ParallelUpright, "viewer": spr.FacingUpright, "entity": spr.Oriented, "rolled": spr.ParallelOriented,
	}, func(o spr.Orientation) { c.orientation = o })
	_ = cmd.MarkFlagRequired("output") // the flag is there
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kind := strings.ToLower(filepath.Ext(c.output))
		for flag, only := range map[string]string{"scale": ".mdl", "rate": ".mdl", "zup": ".mdl", "skin": ".mdl", "effect": ".mdl", "facing": ".spr"} {
			if flags.Changed(flag) && kind != only {
				return fmt.Errorf("-%s is only for making an %s file", flag, only)
			}
		}
		if !(c.Rate > 0) || flags.Changed("scale") && !(c.Scale > 0) {
			return errors.New("-rate and -scale must be above 0")
		}
		studio, err := newStudio()
		if err != nil {
			return err
		}
		data, summary, err := c.run(studio, kind, args)
		if err != nil {
			return err
		}
		if err := atomicfile.Write(c.output, data); err != nil {
			return err
		}
		return sayf(cmd, "%s: %s\n", c.output, summary)
	}
	return cmd
}

func (c *conversion) run(studio *art.Studio, kind string, paths []string) (data []byte, summary string, err error) {
	switch {
	case kind == ".mdl":
		f, err := studio.Model(paths, c.ModelOptions)
		if err != nil {
			return nil, "", err
		}
		return f.Encode(), describeModel(f), nil
	case kind == ".spr":
		f, err := studio.Sprite(paths, c.orientation)
		if err != nil {
			return nil, "", err
		}
		return f.Encode(), fmt.Sprintf("%d frames, %dx%d", len(f.Frames), f.Width, f.Height), nil
	case kind != ".lmp":
		return nil, "", fmt.Errorf("%s: must end in .mdl, .spr or .lmp", c.output)
	case len(paths) > 1:
		return nil, "", fmt.Errorf("%s: holds one picture, not %d", c.output, len(paths))
	}
	from, err := studio.Read(paths[0])
	if err != nil {
		return nil, "", err
	}
	return studio.LMP(from), fmt.Sprintf("%dx%d", from.Width, from.Height), nil
}

func describeModel(f *mdl.File) string {
	box := f.Bounds()
	text := fmt.Sprintf("%d triangles, %d frames, a skin of %dx%d, from %.0f to %.0f", len(f.Triangles), len(f.Frames), f.SkinWidth, f.SkinHeight, box.Min, box.Max)
	last := ""
	for i, p := range f.Poses {
		if name := strings.TrimRight(p.Name, "0123456789"); name != last && len(f.Poses) > 1 {
			text, last = text+fmt.Sprintf("\n  frame %d: %s", i, printable(name)), name
		}
	}
	return text
}
