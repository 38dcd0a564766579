// Package raw moves fixed-size records between bytes and Go values.
//
// Quake's files are C structs written straight to disk, little-endian, as is
// every platform Temblor builds for. So a table is decoded by one copy. A
// record type must hold only fixed-size numbers, with no padding between them.
package raw

import (
	"bytes"
	"fmt"
	"unsafe"
)

// Bytes returns the memory of records, without copying it.
func Bytes[T any](records []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*Size[T]())
}

// BytesOf returns the memory of one record, without copying it.
func BytesOf[T any](record *T) []byte { return Bytes(unsafe.Slice(record, 1)) }

// Size returns the number of bytes in a T.
func Size[T any]() int {
	var record T
	return int(unsafe.Sizeof(record))
}

// Name returns the text of a fixed-size field, which ends at its first NUL.
func Name(field []byte) string {
	text, _, _ := bytes.Cut(field, []byte{0})
	return string(text)
}

// A Cursor reads through a file. After its first error every read gives
// nothing, so a decoder checks Err once before it uses what it has read.
type Cursor struct {
	name string
	data []byte
	pos  int
	err  error
}

// NewCursor starts at the first byte of data. Errors begin with name.
func NewCursor(name string, data []byte) *Cursor { return &Cursor{name: name, data: data} }

// Err returns the first error.
func (c *Cursor) Err() error { return c.err }

// Pos returns the offset of the next read.
func (c *Cursor) Pos() int { return c.pos }

// Remaining returns the number of bytes after Pos.
func (c *Cursor) Remaining() int { return len(c.data) - c.pos }

// Failf records an error, unless there is one already.
func (c *Cursor) Failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %s", c.name, fmt.Sprintf(format, args...))
	}
}

// Seek moves to the offset at which what is said to start.
func (c *Cursor) Seek(offset int, what string) {
	if offset < 0 || offset > len(c.data) {
		c.Failf("%s: offset %d is outside the file's %d bytes", what, offset, len(c.data))
		return
	}
	c.pos = offset
}

// Take returns the next n bytes, without copying them.
func (c *Cursor) Take(n int, what string) []byte {
	if n < 0 || n > c.Remaining() {
		c.Failf("%s: needs %d bytes at offset %d, but %d remain", what, n, c.pos, c.Remaining())
	}
	if c.err != nil {
		return nil
	}
	c.pos += n
	return c.data[c.pos-n : c.pos : c.pos]
}

// Read returns the next record.
func Read[T any](c *Cursor, what string) T {
	var record T
	copy(BytesOf(&record), c.Take(Size[T](), what))
	return record
}

// Table returns a copy of the next n records. It checks n against the bytes
// present before it allocates.
func Table[T any](c *Cursor, n int, what string) []T {
	return copyOf[T](takeRecords[T](c, n, what))
}

// View is like Table, but shares the file's memory if that is aligned as a T must be.
func View[T any](c *Cursor, n int, what string) []T {
	var record T
	data := takeRecords[T](c, n, what)
	first := unsafe.Pointer(unsafe.SliceData(data))
	if len(data) == 0 || uintptr(first)%unsafe.Alignof(record) != 0 {
		return copyOf[T](data)
	}
	return unsafe.Slice((*T)(first), n)
}

func takeRecords[T any](c *Cursor, n int, what string) []byte {
	if n < 0 || n > c.Remaining()/Size[T]() {
		c.Failf("%s: %d entries of %d bytes at offset %d, but %d bytes remain", what, n, Size[T](), c.pos, c.Remaining())
	}
	return c.Take(n*Size[T](), what)
}

func copyOf[T any](data []byte) []T {
	if data == nil {
		return nil
	}
	records := make([]T, len(data)/Size[T]())
	copy(Bytes(records), data)
	return records
}
