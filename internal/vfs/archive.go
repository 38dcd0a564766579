package vfs

import (
	"fmt"
	"io"
	"io/fs"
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

func openArchive(dir *folder, name, label string) (*archive, error) {
	file, size, err := dir.open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	data, ok := file.(io.ReaderAt)
	if !ok {
		_ = file.Close()
		return nil, fmt.Errorf("%s: cannot be read out of order", label)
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

func (a *archive) list(dir string) (names []string) {
	for name := range a.entries {
		if path.Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	return names
}

func (a *archive) close() error { return a.Close() }
