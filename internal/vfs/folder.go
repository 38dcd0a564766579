package vfs

import (
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// folder is loose files. Mods are mostly made on Windows and name their files
// in any case, so a name that misses is looked up in the folders' listings.
type folder struct {
	fs   fs.FS
	root string

	mu       sync.Mutex
	listings map[string]listing
}

type listing struct {
	modified time.Time
	names    map[string]string // from lower case
}

func newFolder(fsys fs.FS, root string) *folder {
	return &folder{fs: fsys, root: root, listings: map[string]listing{}}
}

// names returns what is in a folder. A level asks for thousands of optional
// files, so the answer is kept for as long as the folder does not change.
func (f *folder) names(dir string) map[string]string {
	info, err := fs.Stat(f.fs, dir)
	if err != nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	l, ok := f.listings[dir]
	if !ok || !l.modified.Equal(info.ModTime()) {
		l = listing{info.ModTime(), map[string]string{}}
		entries, _ := fs.ReadDir(f.fs, dir) // what cannot be listed holds nothing
		for _, e := range entries {
			l.names[strings.ToLower(e.Name())] = e.Name()
		}
		f.listings[dir] = l
	}
	return l.names
}

// resolve returns a path as the file system spells it.
func (f *folder) resolve(name string) (string, bool) {
	name = path.Join(f.root, name)
	if _, err := fs.Stat(f.fs, name); err == nil {
		return name, true
	}
	resolved := "."
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		spelt, ok := f.names(resolved)[part]
		if !ok {
			return name, false
		}
		resolved = path.Join(resolved, spelt)
	}
	return resolved, true
}

func (f *folder) exists() bool {
	_, ok := f.resolve(".")
	return ok
}

func (f *folder) realName() string {
	name, _ := f.resolve(".")
	return name
}

func (f *folder) open(name string) (io.ReadSeekCloser, int64, error) {
	resolved, ok := f.resolve(name)
	if !ok {
		return nil, 0, fs.ErrNotExist
	}
	info, err := fs.Stat(f.fs, resolved)
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0, fs.ErrNotExist
	}
	file, err := f.fs.Open(resolved)
	if err != nil {
		return nil, 0, err
	}
	seeker, ok := file.(io.ReadSeekCloser)
	if !ok {
		_ = file.Close()
		return nil, 0, &fs.PathError{Op: "seek", Path: resolved, Err: fs.ErrInvalid}
	}
	return seeker, info.Size(), nil
}

func (f *folder) list(dir string) []string {
	resolved, _ := f.resolve(dir)
	return slices.Collect(maps.Keys(f.names(resolved)))
}

func (f *folder) close() error { return nil }
