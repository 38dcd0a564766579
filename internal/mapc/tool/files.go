package tool

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/inputfile"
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

// ReadLevel reads and checks a compiled level.
func ReadLevel(path string) (*bsp.File, error) {
	data, err := inputfile.Read(path)
	if err != nil {
		return nil, err
	}
	return bsp.Decode(path, data)
}

// ReadHints reads a side file in which qbsp says something of each of count texinfos or leaves. A level
// compiles without it, so if it is missing, or after a warning if it is damaged, all the hints are zero.
func ReadHints[T any](path string, count int, decode func(name string, data []byte, count int) ([]T, error), log *Log) []T {
	data, err := inputfile.Read(path)
	if err == nil {
		var hints []T
		if hints, err = decode(path, data, count); err == nil {
			return hints
		}
	}
	if !errors.Is(err, fs.ErrNotExist) {
		log.Warnf("%v; it is ignored", err)
	}
	return make([]T, count)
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
