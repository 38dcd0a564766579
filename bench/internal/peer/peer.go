// Package peer runs Temblor and the C engines on the same data with the same
// scripts, for the benchmarks that compare them. It needs Linux and a C compiler.
package peer

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/pak"
)

// Setup is the engines and their data.
type Setup struct {
	Temblor, Ironwail, QuakeSpasm Engine
	Data, Progs                   string

	flags, dir string
}

// Flags returns a Setup that the command line fills in. Call Open after parsing it.
func Flags(set *flag.FlagSet) *Setup {
	s := &Setup{}
	set.StringVar(&s.Temblor.Program, "temblor", "", "path of Temblor's `program`")
	set.StringVar(&s.Ironwail.Program, "ironwail", "", "path of Ironwail's `program`, with ironwail.pak beside it")
	set.StringVar(&s.Data, "data", "", "`folder` of LibreQuake's loose files (id1)")
	set.StringVar(&s.Progs, "progs", "", "path of a progs.dat `file`")
	set.StringVar(&s.flags, "flags", "-renderer gpu", "more `flags` for Temblor")
	return s
}

// Open packs the data into a temporary folder, which Close removes.
func (s *Setup) Open() (err error) {
	if s.Temblor.Program == "" || s.Ironwail.Program+s.QuakeSpasm.Program == "" || s.Data == "" || s.Progs == "" {
		return errors.New("-temblor, -data, -progs and a peer such as -ironwail are all needed")
	}
	shaderCaches, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	if s.dir, err = os.MkdirTemp("", "temblor-bench"); err != nil {
		return err
	}
	library := filepath.Join(s.dir, "shim.so")
	env := []string{"SDL_VIDEODRIVER=offscreen", "LD_PRELOAD=" + library, "XDG_CACHE_HOME=" + shaderCaches}
	s.Temblor.Name, s.Temblor.flags = "temblor", append([]string{"-headless", "-benchmark"}, strings.Fields(s.flags)...)
	s.Ironwail.Name, s.Ironwail.flags, s.Ironwail.env = "ironwail", []string{"-window", "-noaddons", "-nosteam"}, env
	s.QuakeSpasm.Name, s.QuakeSpasm.flags, s.QuakeSpasm.env = "quakespasm", []string{"-window"}, append(env, "FENCE_FRAMES=1")
	for _, e := range s.Engines() {
		e.dir, e.IsPeer = s.dir, e != &s.Temblor
		if e.Program, err = filepath.Abs(e.Program); err != nil { // each run has its own folder
			return err
		}
	}
	return errors.Join(BuildLibrary(library, shim), Pack(filepath.Join(s.dir, "pak0.pak"), s.Data, s.Progs))
}

// Engines returns those that were named, with Temblor first.
func (s *Setup) Engines() []*Engine {
	return slices.DeleteFunc([]*Engine{&s.Temblor, &s.Ironwail, &s.QuakeSpasm}, func(e *Engine) bool { return e.Program == "" })
}

// Close removes the data and all that the engines wrote.
func (s *Setup) Close() { _ = os.RemoveAll(s.dir) }

// Pack writes a game folder and a progs.dat as one archive, since the C engines refuse loose files alone.
func Pack(to, folder, progs string) error {
	logic, err := os.ReadFile(progs)
	if err != nil {
		return err
	}
	files, root := map[string][]byte{"progs.dat": logic}, os.DirFS(folder)
	err = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != "progs.dat" {
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	archive, err := pak.Encode(files)
	if err != nil {
		return err
	}
	return os.WriteFile(to, archive, 0o600)
}
