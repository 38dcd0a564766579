// Package pak reads and writes PAK archives: files end to end, uncompressed,
// with a directory. Its counterpart in the C engine is COM_LoadPackFile.
package pak

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// MaxName is the length of the longest path.
const MaxName = 55

// Entry is where a file lies in the archive.
type Entry struct {
	Name         string
	Offset, Size int64
}

type header struct {
	Magic        [4]byte
	Offset, Size int32
}

type record struct {
	Name         [MaxName + 1]byte
	Offset, Size int32
}

const magic = "PACK"

// Directory lists the files in an archive of size bytes.
func Directory(name string, archive io.ReaderAt, size int64) ([]Entry, error) {
	var h header
	if _, err := archive.ReadAt(raw.BytesOf(&h), 0); err != nil || string(h.Magic[:]) != magic {
		return nil, fmt.Errorf("%s: is not a PAK file: it does not start with %s", name, magic)
	}
	inside := func(offset, length int32) bool {
		return offset >= 0 && length >= 0 && int64(offset)+int64(length) <= size
	}
	if !inside(h.Offset, h.Size) {
		return nil, fmt.Errorf("%s: directory: %d bytes at offset %d are outside the file's %d", name, h.Size, h.Offset, size)
	}
	records := make([]record, int(h.Size)/raw.Size[record]())
	if _, err := io.ReadFull(io.NewSectionReader(archive, int64(h.Offset), int64(h.Size)), raw.Bytes(records)); err != nil {
		return nil, fmt.Errorf("%s: directory: %w", name, err)
	}
	entries := make([]Entry, len(records))
	for i, r := range records {
		entries[i] = Entry{raw.Name(r.Name[:]), int64(r.Offset), int64(r.Size)}
		if !inside(r.Offset, r.Size) {
			return nil, fmt.Errorf("%s: %s: %d bytes at offset %d are outside the file's %d", name, entries[i].Name, r.Size, r.Offset, size)
		}
	}
	return entries, nil
}

// Encode returns an archive of files, in order of name.
func Encode(files map[string][]byte) ([]byte, error) {
	out := make([]byte, raw.Size[header]())
	records := make([]record, len(files))
	for i, name := range slices.Sorted(maps.Keys(files)) {
		if len(name) > MaxName {
			return nil, fmt.Errorf("%s: a path in a PAK file has at most %d characters", name, MaxName)
		}
		records[i] = record{Offset: int32(len(out)), Size: int32(len(files[name]))}
		copy(records[i].Name[:], name)
		out = append(out, files[name]...)
	}
	directory := raw.Bytes(records)
	if len(out)+len(directory) > math.MaxInt32 {
		return nil, fmt.Errorf("%d bytes are past a PAK file's limit of 2 GiB", len(out))
	}
	copy(out, raw.BytesOf(&header{[4]byte([]byte(magic)), int32(len(out)), int32(len(directory))}))
	return append(out, directory...), nil
}
