package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func within(folder string, files []file) (moved []file) {
	for _, f := range files {
		f.name = folder + "/" + f.name
		moved = append(moved, f)
	}
	return moved
}

// committed returns the files of the commit that is checked out, and its date.
// The programs are built from the working tree, which must therefore be the same.
func committed() (files []file, date time.Time, err error) {
	changes, err := output(nil, "git", "status", "--porcelain")
	if err != nil {
		return nil, date, err
	} else if len(changes) > 0 {
		return nil, date, fmt.Errorf("commit these first, so that the source in the archives is that of the programs:\n%s", changes)
	}
	archive, err := output(nil, "git", "archive", "--format=tar", "HEAD")
	for r := tar.NewReader(bytes.NewReader(archive)); err == nil; {
		var h *tar.Header
		if h, err = r.Next(); errors.Is(err, io.EOF) {
			return files, date, nil
		} else if err == nil && h.Typeflag == tar.TypeReg {
			f := file{name: h.Name, executable: h.Mode&0o100 != 0}
			f.data, err = io.ReadAll(r)
			files, date = append(files, f), h.ModTime.UTC()
		}
	}
	return nil, date, err
}

// readFolder is told whether the files are programs, since Windows does not record it.
func readFolder(dir string, executable bool) (files []file, err error) {
	root := os.DirFS(dir)
	err = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files = append(files, file{name, data, executable})
		return err
	})
	return files, err
}

func packTar(out io.Writer, files []file, date time.Time) error {
	packed := gzip.NewWriter(out)
	w := tar.NewWriter(packed)
	for _, f := range files {
		if err := w.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: date}); err != nil {
			return err
		}
		if _, err := w.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), packed.Close())
}

func packZip(out io.Writer, files []file, date time.Time) error {
	w := zip.NewWriter(out)
	for _, f := range files {
		h := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: date}
		h.SetMode(f.mode())
		entry, err := w.CreateHeader(h)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return w.Close()
}
