// Package game is the built-in game, as the engine carries it.
//
// Its source is in the folders below: logic, art, maps and materials. "go generate"
// builds them with our own compiler and map tools into game.zip, which is a PAK
// in all but format: each file is compressed by itself, so that only those a
// level reads are ever unpacked. The C engine has no counterpart.
package game

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"io/fs"
	"sync"

	"github.com/temblor-engine/temblor/game/internal/thin"
)

//go:generate go run ./generate

//go:embed game.zip
var packed string

// Files returns the game's files. It does no work until one is opened.
func Files() fs.FS { return newArchive(packed) }

// Logic returns only the game's progs.dat, for data that has none.
func Logic() fs.FS { return only{Files(), "progs.dat"} }

type archive func() (*zip.Reader, error)

func newArchive(data string) archive {
	return sync.OnceValues(func() (*zip.Reader, error) { return thin.Open(data) })
}

// Stat unpacks nothing.
func (a archive) Stat(name string) (fs.FileInfo, error) {
	z, err := a()
	if err != nil {
		return nil, err
	}
	return fs.Stat(z, name)
}

func (a archive) Open(name string) (fs.File, error) {
	z, err := a()
	if err != nil {
		return nil, err
	}
	if info, err := fs.Stat(z, name); err != nil || info.IsDir() {
		return z.Open(name)
	}
	return &file{archive: z, name: name}, nil
}

// A file is unpacked when it is first read, and unlike zip's own it can seek.
type file struct {
	archive  *zip.Reader
	name     string
	contents *bytes.Reader
}

func (f *file) unpack() error {
	if f.contents != nil {
		return nil
	}
	data, err := fs.ReadFile(f.archive, f.name)
	if err == nil {
		f.contents = bytes.NewReader(data)
	}
	return err
}

func (f *file) Read(p []byte) (int, error) {
	if err := f.unpack(); err != nil {
		return 0, err
	}
	return f.contents.Read(p)
}

func (f *file) Seek(offset int64, whence int) (int64, error) {
	if err := f.unpack(); err != nil {
		return 0, err
	}
	return f.contents.Seek(offset, whence)
}

func (f *file) Stat() (fs.FileInfo, error) { return fs.Stat(f.archive, f.name) }
func (f *file) Close() error               { return nil }

// only hides all but one file.
type only struct {
	files fs.FS
	name  string
}

func (o only) Open(name string) (fs.File, error) {
	if name != o.name {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return o.files.Open(name)
}
