// Package peer runs Temblor and Ironwail on the same data with the same
// scripts, for the benchmarks that compare them. It needs Linux.
//
// Ironwail needs a small LD_PRELOAD library with two functions. SDL_GetWindowFlags
// must add 0x600, for focus, or Ironwail sleeps 16 ms a frame. getpwuid must
// return NULL, or it ignores HOME and reads and overwrites your own settings.
package peer

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/pak"
)

// Setup is the two engines and their data.
type Setup struct {
	Temblor, Ironwail Engine

	data, progs, preload, flags string
	dir                         string
}

// Flags returns a Setup that the command line fills in. Call Open after parsing it.
func Flags(set *flag.FlagSet) *Setup {
	s := &Setup{}
	set.StringVar(&s.Temblor.program, "temblor", "", "path of Temblor's `program`")
	set.StringVar(&s.Ironwail.program, "ironwail", "", "path of Ironwail's `program`, with ironwail.pak beside it")
	set.StringVar(&s.data, "data", "", "`folder` of LibreQuake's loose files (id1)")
	set.StringVar(&s.progs, "progs", "", "path of a progs.dat `file`")
	set.StringVar(&s.preload, "preload", "", "the `library` for Ironwail's LD_PRELOAD; see go doc ./bench/internal/peer")
	set.StringVar(&s.flags, "flags", "-renderer gpu", "more `flags` for Temblor")
	return s
}

// Open packs the data into a temporary folder, which Close removes.
func (s *Setup) Open() (err error) {
	if s.Temblor.program == "" || s.Ironwail.program == "" || s.data == "" || s.progs == "" || s.preload == "" {
		return errors.New("-temblor, -ironwail, -preload, -data and -progs are all needed")
	}
	for _, path := range []*string{&s.Temblor.program, &s.Ironwail.program, &s.preload} { // each run has its own folder
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	if _, err := os.Stat(s.preload); err != nil { // the loader would go on without it
		return err
	}
	shaderCaches, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	if s.dir, err = os.MkdirTemp("", "temblor-bench"); err != nil {
		return err
	}
	s.Temblor.Name, s.Temblor.dir = "temblor", s.dir
	s.Temblor.flags = append([]string{"-headless", "-benchmark"}, strings.Fields(s.flags)...)
	s.Ironwail.Name, s.Ironwail.dir, s.Ironwail.isPeer = "ironwail", s.dir, true
	s.Ironwail.flags = []string{"-window", "-noaddons", "-nosteam", "-condebug"}
	s.Ironwail.env = []string{"SDL_VIDEODRIVER=offscreen", "LD_PRELOAD=" + s.preload, "XDG_CACHE_HOME=" + shaderCaches}
	return Pack(filepath.Join(s.dir, "pak0.pak"), s.data, s.progs)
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
