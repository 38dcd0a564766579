package vfs

import (
	"fmt"
	"os"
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
	// Names match in any case, so a file that is there is replaced, not joined by a twin.
	spelt, _ := newFolder(os.DirFS(f.userDir), ".").resolve(clean)
	return filepath.Join(f.userDir, spelt), nil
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
	path, err := f.prepare(name)
	if err != nil {
		return nil, err
	}
	return atomicfile.Create(path)
}

// Write replaces one of the player's files.
func (f *FS) Write(name string, data []byte) error {
	path, err := f.prepare(name)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func (f *FS) prepare(name string) (string, error) {
	path, err := f.UserPath(name)
	if err != nil {
		return "", err
	}
	return path, os.MkdirAll(filepath.Dir(path), 0o755)
}

// ReadSaved returns a file of the topmost game only, since a saved game means nothing to another.
func (f *FS) ReadSaved(name string) ([]byte, error) {
	file, err := f.Read(name)
	if err == nil && file.Rank != len(f.games)-1 {
		return nil, fmt.Errorf("%s: %w", name, os.ErrNotExist)
	}
	return file.Data, err
}
