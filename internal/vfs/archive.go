package vfs

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/pak"
)

// archive is an open PAK file.
type archive struct {
	io.Closer
	data    io.ReaderAt
	entries map[string]pak.Entry // by name in lower case
}

// openRandom opens a file that is to be read out of order.
func openRandom(dir *folder, name, label string) (file io.Closer, data io.ReaderAt, size int64, err error) {
	if file, size, err = dir.open(name); err != nil {
		return nil, nil, 0, fmt.Errorf("%s: %w", label, err)
	}
	data, ok := file.(io.ReaderAt)
	if !ok {
		_ = file.Close()
		return nil, nil, 0, fmt.Errorf("%s: cannot be read out of order", label)
	}
	return file, data, size, nil
}

func openArchive(dir *folder, name, label string) (*archive, error) {
	file, data, size, err := openRandom(dir, name, label)
	if err != nil {
		return nil, err
	}
	entries, err := pak.Directory(label, data, size)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	a := &archive{file, data, make(map[string]pak.Entry, len(entries))}
	for _, e := range slices.Backward(entries) { // so that the first of two duplicates wins
		if clean, err := Clean(e.Name); err == nil {
			a.entries[strings.ToLower(clean)] = e
		}
	}
	return a, nil
}

type section struct{ *io.SectionReader }

func (section) Close() error { return nil }

func (a *archive) open(name string) (io.ReadSeekCloser, int64, error) {
	e, ok := a.entries[strings.ToLower(name)]
	if !ok {
		return nil, 0, fs.ErrNotExist
	}
	return section{io.NewSectionReader(a.data, e.Offset, e.Size)}, e.Size, nil
}

func (a *archive) list(dir string) []string {
	return inFolder(slices.Collect(maps.Keys(a.entries)), dir)
}

// inFolder returns the last parts of those paths that lie directly in a folder.
func inFolder(paths []string, dir string) (names []string) {
	for _, name := range paths {
		if path.Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	return names
}

func (a *archive) close() error { return a.Close() }
