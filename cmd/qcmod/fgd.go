package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/modkit/fgd"
	"github.com/temblor-engine/temblor/internal/modkit/project"
)

func fgdCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fgd [DIR]",
		Short: "Write a TrenchBroom game configuration and entity definitions",
		Long: `Write GameConfig.cfg and NAME.fgd for the game in DIR. QuakeC's classes come from its /*QUAKED comments,
and QuakeGo's from its calls of quake.Class, with the keys and spawn flags that each one's code reads.

Copy or link the folder into the "games" folder of TrenchBroom's user data. In its preferences, the game path
is DIR if that has a palette.lmp, and otherwise the folder that holds id1.`,
		Example: "  qcmod fgd\n  qcmod fgd mygame -o ~/.TrenchBroom/games/mygame",
	}
	output := cmd.Flags().StringP("output", "o", "", "write the files in `FOLDER` (default: DIR/trenchbroom)")
	return projectCommand(cmd, false, func(p *project.Project, _ []string) error {
		if p.Logic.Dir == "" {
			return errors.New("there is no game logic to describe")
		}
		searchPath := "id1"
		if p.Palette() != "" { // the editor finds the palette and models in data, and the textures beside the maps
			if err := p.MakeData(); err != nil {
				return err
			}
			searchPath = filepath.Base(p.Data())
		}
		var data fs.FS
		if _, err := os.Stat(p.Data()); err == nil {
			data = os.DirFS(p.Data())
		}
		text, count, err := fgd.Definitions(p.Logic, data)
		if err != nil {
			return err
		}
		dir, name := cmp.Or(*output, filepath.Join(p.Dir, "trenchbroom")), p.Name()+".fgd"
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		config := fgd.GameConfig(p.Name(), name, searchPath)
		if err := errors.Join(atomicfile.Write(filepath.Join(dir, name), text), atomicfile.Write(filepath.Join(dir, "GameConfig.cfg"), config)); err != nil {
			return err
		}
		return sayf(cmd, "%s: GameConfig.cfg, and %s with %d classes\n", dir, name, count)
	})
}
