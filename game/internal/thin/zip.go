// Package thin fits the built-in game into its archive.
//
// Deflate finds repeats, but not numbers that are merely close. So before it
// runs, levels, light, models and sounds are each rearranged, without loss,
// into differences that are mostly small, as PNG does with a picture's rows.
// The archive is a zip file in which those entries have a method of our own.
package thin

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/wad"
)

// WAD is where an archive keeps the textures of its levels.
const WAD = "gfx/temblor.wad"

// method is our number for a kind of zip entry: the file's name, a new line, and the file thinned, all deflated.
const method = 0x5442

// rearrange thins a file in place, or restores it. A level needs others of the game's files.
func rearrange(name string, data []byte, restore bool, read func(string) ([]byte, error)) error {
	choose := func(thin, undo func([]byte)) {
		if restore {
			thin = undo
		}
		thin(data)
	}
	switch path.Ext(name) {
	case ".lit":
		choose(thinLight, restoreLight)
	case ".mdl":
		choose(thinModel, restoreModel)
	case ".wav":
		choose(func(b []byte) { subtract(b, 1) }, func(b []byte) { accumulate(b, 1) })
	case ".bsp":
		lit, err := read(strings.TrimSuffix(name, ".bsp") + ".lit")
		if errors.Is(err, fs.ErrNotExist) {
			return nil // an item box, which is too small to matter
		}
		archive, wadErr := read(WAD)
		if err := errors.Join(err, wadErr); err != nil {
			return err
		}
		walls, err := wad.Decode(WAD, archive)
		if err != nil {
			return err
		}
		choose(thinArrays, restoreArrays)
		return cancel(data, lit, walls)
	}
	return nil
}

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, flate.BestCompression) // only a bad level is an error,
	_, _ = w.Write(data)                                 // and a Buffer takes everything
	_ = w.Close()
	return out.Bytes()
}

// Add puts one of a game's files in an archive: thinned, if that makes it smaller.
func Add(z *zip.Writer, name string, game map[string][]byte) error {
	data := game[name]
	entry := append([]byte(name+"\n"), data...)
	err := rearrange(name, entry[len(name)+1:], false, func(other string) ([]byte, error) {
		if contents, ok := game[other]; ok {
			return contents, nil
		}
		return nil, fs.ErrNotExist
	})
	if err != nil {
		return &fs.PathError{Op: "thin", Path: name, Err: err}
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, CRC32: crc32.ChecksumIEEE(data), UncompressedSize64: uint64(len(data))}
	packed := deflate(data)
	if thinned := deflate(entry); len(thinned) < len(packed) {
		header.Method, packed = method, thinned
	}
	header.CompressedSize64 = uint64(len(packed))
	w, err := z.CreateRaw(header)
	if err == nil {
		_, err = w.Write(packed)
	}
	return err
}

// Open reads an archive that Add made, and trusts it. A file is restored when it is read, and zip then checks its CRC.
func Open(archive string) (*zip.Reader, error) {
	z, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, err
	}
	z.RegisterDecompressor(method, func(r io.Reader) io.ReadCloser { return &restorer{archive: z, packed: r} })
	return z, nil
}

type restorer struct {
	archive          fs.FS
	packed, restored io.Reader
}

func (r *restorer) Close() error { return nil }

func (r *restorer) Read(p []byte) (int, error) {
	if r.restored == nil {
		entry, err := io.ReadAll(flate.NewReader(r.packed))
		if err != nil {
			return 0, err
		}
		name, data, _ := bytes.Cut(entry, []byte("\n"))
		if err := rearrange(string(name), data, true, func(other string) ([]byte, error) { return fs.ReadFile(r.archive, other) }); err != nil {
			return 0, err
		}
		r.restored = bytes.NewReader(data)
	}
	return r.restored.Read(p)
}
