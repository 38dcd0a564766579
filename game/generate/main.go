// Command generate builds the built-in game from its source. Run it as
// "go generate ./game", or from the game folder.
//
// It writes game.zip, the .map files and their WAD, and the recorded input
// that the tests replay. With -into DIR it writes only the levels named after
// the flags, as loose files in DIR, which is the quick way to try a change.
// With -unpack DIR it copies the files of the game that was last built there.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	builtin "github.com/temblor-engine/temblor/game"
	"github.com/temblor-engine/temblor/game/art/hud"
	"github.com/temblor-engine/temblor/game/art/models"
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/game/art/sounds"
	"github.com/temblor-engine/temblor/game/art/textures"
	levels "github.com/temblor-engine/temblor/game/maps"
	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
)

// files is the contents of a game, by name.
type files = map[string][]byte

func main() {
	into := flag.String("into", "", "compile only the named levels, into this game `folder`")
	unpack := flag.String("unpack", "", "build nothing, but copy the built game's files to this `folder`")
	flag.Parse()
	run := generate
	if *into != "" {
		run = func() error { return preview(*into, flag.Args()) }
	} else if *unpack != "" {
		run = func() error { return os.CopyFS(*unpack, builtin.Files()) }
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func generate() error {
	game := files{}
	for _, part := range []func() (files, error){script, materials, logic, palette.Files, hud.Files, models.Files, sounds.Files, textures.Files, world} {
		made, err := part()
		if err != nil {
			return err
		}
		maps.Copy(game, made)
	}
	if err := record(game); err != nil {
		return err
	}
	hash, err := hashSources(os.DirFS("."))
	if err != nil {
		return err
	}
	packed, err := pack(game, hash)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d files in %d bytes\n", archiveName, len(game), len(packed))
	return atomicfile.Write(archiveName, packed)
}

func script() (files, error) {
	text, err := os.ReadFile("quake.rc")
	return files{"quake.rc": text}, err
}

// materials returns the materials and their programs, which the engine reads as they are.
func materials() (files, error) {
	made := files{}
	for _, dir := range []string{"materials", "glprogs"} {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := dir + "/" + entry.Name()
			if made[name], err = os.ReadFile(name); err != nil {
				return nil, err
			}
		}
	}
	return made, nil
}

func logic() (files, error) {
	var messages diag.List
	source := build.Source{Dir: "logic"}
	programs := source.Compile(build.Options{}, &messages)
	if err := source.Report(os.Stderr, &messages, true); err != nil {
		return nil, err
	}
	return files{"progs.dat": programs[0].Data}, nil
}

func preview(dir string, names []string) error {
	if _, err := writeWAD(); err != nil {
		return err
	}
	made := files{}
	for _, level := range levels.Levels() {
		if slices.Contains(names, level.Name) {
			if err := compile(made, level.Name, level.Map(), false); err != nil {
				return err
			}
		}
	}
	for _, name := range names {
		if made["maps/"+name+".bsp"] == nil {
			return fmt.Errorf("level %s: %w", name, fs.ErrNotExist)
		}
	}
	return writeAll(dir, made)
}

func writeAll(dir string, contents files) error {
	for name, data := range contents {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := atomicfile.Write(path, data); err != nil {
			return err
		}
	}
	return nil
}
