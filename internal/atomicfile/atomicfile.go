// Package atomicfile replaces a file in one step, so that a crash or a full
// disk leaves either the old contents or the new ones, and never a part.
package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	if _, err := f.Write(data); err != nil {
		f.Discard()
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return f.Commit()
}

// File collects the contents that Commit puts in place.
type File struct {
	*os.File
	path string
}

// Create starts a replacement for the file at path, whose folder must exist.
func Create(path string) (*File, error) {
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.tmp")
	if err != nil {
		return nil, fmt.Errorf("writing %s: %w", path, err)
	}
	return &File{temp, path}, nil
}

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	err := errors.Join(f.Chmod(0o644), f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), f.path)
	}
	if err != nil {
		f.Discard()
		return fmt.Errorf("writing %s: %w", f.path, err)
	}
	return nil
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.Close() // the contents are unwanted, so failing to store them is no loss
	_ = os.Remove(f.Name())
}

// Sweep removes what killed processes left of their replacements for the file at path.
// It lists the folder, so it does not suit a program that writes many files there.
func Sweep(path string) {
	const abandonedAfter = time.Hour // a newer one may be another process's, and still wanted
	dir, prefix := filepath.Dir(path), "."+filepath.Base(path)+"."
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed fails the write that follows
	for _, e := range entries {
		if rest, ok := strings.CutPrefix(e.Name(), prefix); ok && strings.TrimLeft(rest, "0123456789") == ".tmp" {
			if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
				_ = os.Remove(filepath.Join(dir, e.Name()))
			}
		}
	}
}
