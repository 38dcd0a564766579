package tool

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
)

// WithExt returns the file that belongs to the same level as path and ends in
// ext, such as ".prt". path may name any of the level's files, or have no ending.
func WithExt(path, ext string) string {
	switch old := filepath.Ext(path); strings.ToLower(old) {
	case ext:
		return path
	case ".map", ".bsp", ".prt", ".lit":
		return strings.TrimSuffix(path, old) + ext
	}
	return path + ext
}

// Replace writes one of a level's files or, given nil, removes the one from an earlier run, which would not fit the level.
func Replace(path string, data []byte) error {
	if data != nil {
		return atomicfile.Write(path, data)
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
