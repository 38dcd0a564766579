package thin

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/wad"
)

// The lumps of a BSP29 file.
const (
	textures  = 2
	vertices  = 3
	nodes     = 5
	faces     = 7
	lighting  = 8
	clipNodes = 9
	leaves    = 10
	marks     = 11
	edges     = 12
	surfEdges = 13
)

// An array is a lump of records, and the fields in them that are stored as differences.
type array struct {
	lump, record int
	fields       []field
}

// A field is a number of 2 or 4 bytes. It is measured from the same field of the last record.
// An index into a list that grows as it is used is measured from the highest so far instead.
type field struct {
	offset, size int
	index        bool
}

func arrays() []array {
	shorts := func(offsets ...int) (fields []field) {
		for _, offset := range offsets {
			fields = append(fields, field{offset: offset, size: 2})
		}
		return fields
	}
	return []array{
		{vertices, 12, nil},
		{nodes, 24, shorts(8, 10, 14, 16, 20)},
		{faces, 20, []field{{offset: 4, size: 4}, {offset: 16, size: 4}}},
		{clipNodes, 8, nil},
		{leaves, 28, shorts(4, 8, 10, 14, 16, 20)},
		{marks, 2, shorts(0)},
		{edges, 2, []field{{size: 2, index: true}}},
		{surfEdges, 4, []field{{size: 4, index: true}}},
	}
}

func lump(level []byte, n int) []byte {
	offset, size := binary.LittleEndian.Uint32(level[4+8*n:]), binary.LittleEndian.Uint32(level[8+8*n:])
	return level[offset : offset+size]
}

// thinArrays stores differences, and turns each array on its side to bring like bytes together.
func thinArrays(level []byte) {
	for _, a := range arrays() {
		data := lump(level, a.lump)
		for _, f := range a.fields {
			f.code(data, a.record, false)
		}
		transpose(data, len(data)/a.record)
	}
}

func restoreArrays(level []byte) {
	for _, a := range arrays() {
		data := lump(level, a.lump)
		transpose(data, a.record)
		for _, f := range a.fields {
			f.code(data, a.record, true)
		}
	}
}

// A level repeats what the game has elsewhere: its textures are in the WAD, and its
// grey light is the mean of the .lit file. cancel XORs those with their copies,
// which blanks them if they are there and restores them if not.
func cancel(level, lit []byte, walls *wad.File) error {
	const nameSize = 16
	xor := func(into, with []byte) {
		for i, b := range with {
			into[i] ^= b
		}
	}
	grey := Grey(lit)
	if len(grey) != len(lump(level, lighting)) {
		return errors.New("its .lit file is for another level")
	}
	xor(lump(level, lighting), grey)
	all := lump(level, textures)
	for i := range binary.LittleEndian.Uint32(all) {
		texture := all[binary.LittleEndian.Uint32(all[4+4*i:]):]
		name, _, _ := bytes.Cut(texture[:nameSize], []byte{0})
		shared, ok := walls.Find(string(name))
		if !ok {
			return fmt.Errorf("its texture %s is not in the WAD", name)
		}
		xor(texture[nameSize:], shared.Data[nameSize:])
	}
	return nil
}

// code replaces a field by its differences, or those by the field.
func (f field) code(data []byte, record int, restore bool) {
	var base uint32
	for at := f.offset; at < len(data); at += record {
		var word [4]byte
		copy(word[:], data[at:at+f.size])
		stored := binary.LittleEndian.Uint32(word[:])
		var result uint32
		value := stored
		switch {
		case !f.index && restore:
			value, result = stored+base, stored+base
		case !f.index:
			result = stored - base
		case f.size == 4 && restore:
			value = base + 1 - uint32(int32(stored)>>1)
			result = value * (1 - 2*(stored&1))
		case f.size == 4: // an edge, which is negative when it is walked backwards
			value = uint32(max(int32(stored), -int32(stored)))
			result = (base+1-value)<<1 | stored>>31
		case restore:
			value = (base + 1 - stored) & 0xffff
			result = value
		default:
			result = base + 1 - stored
		}
		if !f.index || value > base {
			base = value
		}
		binary.LittleEndian.PutUint32(word[:], result)
		copy(data[at:at+f.size], word[:])
	}
}

// transpose turns data, as a table of so many rows, on its side.
func transpose(data []byte, rows int) {
	if len(data) == 0 {
		return
	}
	old, columns := slices.Clone(data), len(data)/rows
	for row := range rows {
		for column, b := range old[row*columns : (row+1)*columns] {
			data[column*rows+row] = b
		}
	}
}
