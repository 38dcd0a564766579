package vfs

import (
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/temblor-engine/temblor/internal/atomicfile"
)

// UserPath returns where the player's file of that name belongs: in the user
// directory's folder for the topmost game, and never outside it.
func (f *FS) UserPath(name string) (string, error) {
	clean, err := Clean(name)
	if err != nil || !filepath.IsLocal(clean) {
		return "", fmt.Errorf("%q: is not a path inside the game's folder", name)
	}
	if f.userDir == "" {
		return "", fmt.Errorf("%s: there is no user directory", name)
	}
	return Spell(f.userDir, clean), nil
}

// ReadOwn is Read for the loose files of the user directory alone.
func (f *FS) ReadOwn(name string) (File, error) {
	var own FS
	for rank := 0; rank < len(f.games) && f.userDir != ""; rank++ {
		root, game := filepath.Dir(f.userDir), f.games[rank]
		own.layers = append(own.layers, layer{newFolder(os.DirFS(root), game), filepath.Join(root, game), rank})
	}
	return own.Read(name)
}

// Create starts one of the player's files, which replaces any other when it is committed.
func (f *FS) Create(name string) (*atomicfile.File, error) {
	to, err := f.prepare(name)
	if err != nil {
		return nil, err
	}
	return atomicfile.Create(to)
}

// Write replaces one of the player's files.
func (f *FS) Write(name string, data []byte) error {
	to, err := f.prepare(name)
	if err != nil {
		return err
	}
	return atomicfile.Write(to, data)
}

func (f *FS) prepare(name string) (string, error) {
	to, err := f.UserPath(name)
	if err != nil {
		return "", err
	}
	atomicfile.Sweep(to)
	return to, os.MkdirAll(filepath.Dir(to), 0o755)
}

// ReadSaved returns a file of the topmost game only, since a saved game means nothing to another.
func (f *FS) ReadSaved(name string) ([]byte, error) {
	file, err := f.Read(name)
	if err == nil && file.Rank != len(f.games)-1 {
		return nil, fmt.Errorf("%s: %w", name, os.ErrNotExist)
	}
	return file.Data, err
}

// Home returns the search path as it would be with no mod, for what the player shares among them all. It is not to be closed.
func (f *FS) Home() *FS {
	home := &FS{games: f.games[:f.home+1], home: f.home}
	for _, l := range f.layers {
		if l.rank <= f.home {
			home.layers = append(home.layers, l)
		}
	}
	if f.userDir != "" {
		home.userDir = Spell(filepath.Dir(f.userDir), f.games[f.home])
	}
	return home
}

// Spell returns the path of a clean name in a folder. Names match in any case, so as much of it
// as exists is spelt as it is on the disk: a file is to be replaced, not joined by a twin.
func Spell(dir, name string) string {
	spelt, found := newFolder(os.DirFS(dir), ".").resolve(name)
	if parent, last := path.Split(name); !found && parent != "" {
		return filepath.Join(Spell(dir, path.Clean(parent)), last)
	}
	return filepath.Join(dir, spelt)
}
