package vfs

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// zipArchive is an open pk3 file, or the re-release's kpf.
type zipArchive struct {
	io.Closer
	entries map[string]*zip.File // by name in lower case
}

// openZip opens the part of an archive whose names start with prefix.
func openZip(dir *folder, name, label, prefix string) (*zipArchive, error) {
	file, data, size, err := openRandom(dir, name, label)
	if err != nil {
		return nil, err
	}
	contents, err := zip.NewReader(data, size)
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	a := &zipArchive{file, map[string]*zip.File{}}
	for _, entry := range contents.File {
		clean, err := Clean(entry.Name)
		if clean = strings.ToLower(clean); err == nil && entry.Mode().IsRegular() && strings.HasPrefix(clean, prefix) {
			a.entries[clean] = entry
		}
	}
	return a, nil
}

func (a *zipArchive) open(name string) (io.ReadSeekCloser, int64, error) {
	entry := a.entries[strings.ToLower(name)]
	if entry == nil {
		return nil, 0, fs.ErrNotExist
	} else if entry.UncompressedSize64 > MaxFileSize {
		return nil, 0, fmt.Errorf("%s: unpacks to %d bytes; the limit is %d", name, entry.UncompressedSize64, MaxFileSize)
	}
	return &inflater{entry: entry}, int64(entry.UncompressedSize64), nil
}

// inflater unpacks a file when it is first read, as a compressed one cannot be read out of order.
type inflater struct {
	entry *zip.File
	data  *bytes.Reader
}

func (r *inflater) unpack() error {
	if r.data != nil {
		return nil
	}
	packed, err := r.entry.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	data, err := io.ReadAll(packed) // it stops at the stated size
	if err == nil {
		r.data = bytes.NewReader(data)
	}
	return err
}

func (r *inflater) Read(p []byte) (int, error) {
	if err := r.unpack(); err != nil {
		return 0, err
	}
	return r.data.Read(p)
}

func (r *inflater) Seek(offset int64, whence int) (int64, error) {
	if err := r.unpack(); err != nil {
		return 0, err
	}
	return r.data.Seek(offset, whence)
}

func (r *inflater) Close() error { return nil }

func (a *zipArchive) list(dir string) []string {
	return inFolder(slices.Collect(maps.Keys(a.entries)), dir)
}
func (a *zipArchive) close() error { return a.Close() }
