// Package wad reads and writes WAD2 and WAD3 archives: flat lists of named
// pictures. The status bar's art comes in one, and so do a mapper's textures.
// Its counterpart in the C engine is wad.c.
package wad

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// Type says what a lump holds.
type Type byte

// The lump types in use.
const (
	TypePalette    Type = 0x40
	TypePic        Type = 0x42
	TypeMipTexWAD3 Type = 0x43 // a MipTex followed by its own palette
	TypeMipTex     Type = 0x44
)

// MaxName is the longest name of a lump or texture that other tools accept.
const MaxName = 15

// Lump is one entry.
type Lump struct {
	Name string
	Type Type
	Data []byte
}

// File is an archive.
type File struct{ Lumps []Lump }

type header struct {
	Magic            [4]byte
	Count, Directory int32
}

type entry struct {
	Offset, StoredSize, Size int32
	Type                     Type
	Compression              byte
	_                        [2]byte
	Name                     [16]byte
}

// Decode reads an archive. The lumps share data's memory.
func Decode(name string, data []byte) (*File, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[header](c, "header")
	if magic := string(h.Magic[:]); magic != "WAD2" && magic != "WAD3" {
		c.Failf("starts with %q, not WAD2 or WAD3", magic)
	}
	c.Seek(int(h.Directory), "directory")
	f := new(File)
	for _, e := range raw.Table[entry](c, int(h.Count), "directory") {
		lump := Lump{Name: raw.Name(e.Name[:]), Type: e.Type}
		c.Seek(int(e.Offset), lump.Name)
		lump.Data = c.Take(int(e.StoredSize), lump.Name)
		f.Lumps = append(f.Lumps, lump)
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	return f, nil
}

// Find returns the first lump of that name, in any letter case.
func (f *File) Find(name string) (Lump, bool) {
	for _, lump := range f.Lumps {
		if strings.EqualFold(lump.Name, name) {
			return lump, true
		}
	}
	return Lump{}, false
}

// Encode returns the archive as a WAD2 file.
func (f *File) Encode() ([]byte, error) {
	out := make([]byte, raw.Size[header]())
	entries := make([]entry, len(f.Lumps))
	for i, lump := range f.Lumps {
		if len(lump.Name) > MaxName {
			return nil, fmt.Errorf("lump name %q is longer than %d characters", lump.Name, MaxName)
		}
		size := int32(len(lump.Data))
		entries[i] = entry{Offset: int32(len(out)), StoredSize: size, Size: size, Type: lump.Type}
		copy(entries[i].Name[:], lump.Name)
		out = append(out, lump.Data...)
		out = append(out, make([]byte, -len(out)&3)...)
	}
	copy(out, raw.BytesOf(&header{[4]byte{'W', 'A', 'D', '2'}, int32(len(entries)), int32(len(out))}))
	return append(out, raw.Bytes(entries)...), nil
}
