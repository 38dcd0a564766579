// Package project builds, tests and watches a game's source folder:
//
//	main.go       the program, if the game is one
//	logic/        QuakeGo or QuakeC              -> progs.dat
//	maps/*.map    levels                         -> maps/*.bsp and .lit
//	textures/     pictures for walls             -> maps/textures.wad, among the sources
//	assets/       everything else, by its path   -> the same; meshes become .mdl, NAME.spr.png .spr and NAME.lmp.png .lmp
//	palette.lmp   the game's colours, if they are not Quake's
//	data/         what all that becomes, which main.go embeds
//
// Each may be missing. The work is a list of steps, and a step runs only if the
// fingerprint of what it reads has changed.
package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
)

// The parts of a project.
const (
	mapsDir     = "maps"
	texturesDir = "textures"
	assetsDir   = "assets"
	dataDir     = "data"
	paletteFile = "palette.lmp"
	// WAD is the archive of the textures, which lies beside the maps.
	WAD = "textures.wad"
)

// Project is a game's source.
type Project struct {
	Dir      string
	Logic    build.Source // zero if there is none
	Out, Log io.Writer    // for what was done, and for what is wrong

	outlines map[string]outline   // by the path of each map
	meshes   map[string]meshParts // by the path of each mesh
	included []string             // the QuakeC files that the last good build read
}

// Open finds the parts of the project in a folder, which may also be just that of some game logic.
func Open(dir string, out, log io.Writer) (*Project, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	p := &Project{Dir: dir, Out: out, Log: log, outlines: map[string]outline{}, meshes: map[string]meshParts{}}
	if source, err := build.FindInGame(dir); err == nil && (source != build.Source{Dir: dir} || !p.isProgram()) {
		p.Logic = source
	} else if !p.has(mapsDir) && !p.has(assetsDir) {
		return nil, fmt.Errorf("%s: is not a game's folder: it has no game logic, maps or assets; qcmod init makes one", dir)
	}
	return p, nil
}

func (p *Project) path(parts ...string) string {
	return filepath.Join(append([]string{p.Dir}, parts...)...)
}

func (p *Project) has(name string) bool {
	_, err := os.Stat(p.path(name))
	return err == nil
}

func (p *Project) isProgram() bool { return p.has("main.go") }

// Name returns the name of the project's folder.
func (p *Project) Name() string {
	dir, _ := filepath.Abs(p.Dir) // with no working folder, Open has failed
	return filepath.Base(dir)
}

// Data returns the folder that Make fills.
func (p *Project) Data() string { return p.path(dataDir) }

// Palette returns the path of the game's own palette, or "".
func (p *Project) Palette() string {
	for _, name := range []string{paletteFile, filepath.Join(assetsDir, "gfx", paletteFile)} {
		if p.has(name) {
			return p.path(name)
		}
	}
	return ""
}

func (p *Project) sayf(format string, args ...any) { _, _ = fmt.Fprintf(p.Out, format+"\n", args...) }

func (p *Project) warnf(format string, args ...any) {
	_, _ = fmt.Fprintf(p.Log, "warning: "+format+"\n", args...)
}

// isScratch reports whether a name is hidden, or is an editor's backup.
func isScratch(name string) bool {
	return name[0] == '.' || name[0] == '#' && strings.HasSuffix(name, "#") || strings.HasSuffix(name, "~") ||
		strings.HasSuffix(name, ".tmp") || strings.HasSuffix(name, ".blend1") || name == "autosave"
}

// walk visits what is under a folder, which may be missing, but for scratch files and the project's output.
func (p *Project) walk(root string, visit func(path string, entry fs.DirEntry)) {
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error { // it returns no error of its own
		path = filepath.Clean(path)
		switch skip := err != nil || path != filepath.Clean(root) && (isScratch(entry.Name()) || path == p.Data()); {
		case !skip:
			visit(path, entry)
		case entry != nil && entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

// files lists those under a folder for which keep, given the name in lower case, is true.
func (p *Project) files(root string, keep func(name string) bool) (paths []string) {
	p.walk(root, func(path string, entry fs.DirEntry) {
		if !entry.IsDir() && keep(strings.ToLower(entry.Name())) {
			paths = append(paths, path)
		}
	})
	return paths
}

// goCommand returns the go command, to run in the project's folder.
func (p *Project) goCommand(ctx context.Context, args ...string) (*exec.Cmd, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("this needs the go command; install it from https://go.dev/dl")
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.Dir, p.Out, p.Log
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0")
	return cmd, nil
}

// executable returns a program's file name on the system that Go builds for.
func executable(name string) string {
	switch system := os.Getenv("GOOS"); {
	case system == "windows", system == "" && runtime.GOOS == "windows":
		return name + ".exe"
	case system == "js":
		return name + ".wasm"
	}
	return name
}
