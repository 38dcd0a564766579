// Package dem reads and writes demos. A demo is what the server said, message
// by message, with the direction in which the player was looking at the time.
// Its counterpart in the C engine is cl_demo.c.
package dem

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/geom"
)

// NoTrack is the Track of a demo that plays its levels' own music.
const NoTrack = -1

// MaxMessage is the size of the longest message.
const MaxMessage = 65535

type blockHeader struct {
	Size   int32
	Angles geom.Vec3
}

// Reader reads a demo a block at a time.
type Reader struct {
	Track int // the music that replaces the levels'

	name    string
	in      *bufio.Reader
	offset  int
	header  blockHeader
	message []byte
}

// NewReader reads a demo's first line.
func NewReader(name string, in io.Reader) (*Reader, error) {
	r := &Reader{name: name, in: bufio.NewReaderSize(in, 1<<16)}
	line, err := r.in.ReadSlice('\n')
	if err == nil {
		r.offset = len(line)
		r.Track, err = strconv.Atoi(strings.TrimSpace(string(line)))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: is not a demo: its first line is not a track number", name)
	}
	return r, nil
}

// Next returns the next block, whose message is valid until the next call. After the last the error is io.EOF.
func (r *Reader) Next() (angles geom.Vec3, message []byte, err error) {
	h := &r.header
	if _, err = io.ReadFull(r.in, raw.BytesOf(h)); errors.Is(err, io.EOF) {
		return angles, nil, io.EOF
	}
	if err == nil && (h.Size < 0 || h.Size > MaxMessage) {
		err = fmt.Errorf("has %d bytes; the limit is %d", h.Size, MaxMessage)
	} else if err == nil {
		r.message = slices.Grow(r.message[:0], int(h.Size))[:h.Size]
		_, err = io.ReadFull(r.in, r.message)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("is cut short")
	}
	if err != nil {
		return angles, nil, fmt.Errorf("%s: the message at offset %d %w", r.name, r.offset, err)
	}
	r.offset += raw.Size[blockHeader]() + len(r.message)
	return h.Angles, r.message, nil
}

// Offset returns where the next block starts.
func (r *Reader) Offset() int { return r.offset }

// Return goes to an earlier Offset in the file that is being read.
func (r *Reader) Return(file io.ReadSeeker, offset int) error {
	if _, err := file.Seek(int64(offset), io.SeekStart); err != nil {
		return fmt.Errorf("%s: %w", r.name, err)
	}
	r.in.Reset(file)
	r.offset = offset
	return nil
}

// AppendHeader adds a demo's first line to out.
func AppendHeader(out []byte, track int) []byte {
	return append(strconv.AppendInt(out, int64(track), 10), '\n')
}

// AppendBlock adds one message to out.
func AppendBlock(out []byte, angles geom.Vec3, message []byte) []byte {
	h := blockHeader{int32(len(message)), angles}
	return append(append(out, raw.BytesOf(&h)...), message...)
}
