package wav

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// Limits on what a file may declare.
const (
	MinRate     = 1000
	MaxRate     = 768000
	MaxChannels = 8
	maxChunks   = 1024 // looked at in one list; editors write a dozen
)

const (
	encodingPCM        = 1
	encodingFloat      = 3
	encodingExtensible = 0xfffe // the real encoding follows
)

type tag [4]byte

func (t tag) is(name string) bool { return string(t[:]) == name }

type chunkHeader struct {
	Tag  tag
	Size uint32
}

type formatChunk struct {
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	FrameSize, Bits      uint16
}

// cueChunk is a "cue " chunk as far as the end of its first point.
type cueChunk struct {
	Points, ID, Position          uint32
	Chunk                         tag
	ChunkStart, BlockStart, Frame uint32
}

// regionChunk is the start of an "ltxt" chunk, which gives a cue point a length.
type regionChunk struct {
	CueID, Frames uint32
	Purpose       tag
}

// Layout says where a file's samples are and how they are stored, so that a
// long one can be read a little at a time.
type Layout struct {
	Rate, Channels, Bits int
	Float                bool
	Offset               int64 // of the first sample
	Frames               int

	Loops              bool
	LoopStart, LoopEnd int // in frames
}

// FrameSize returns the number of bytes in a frame.
func (l Layout) FrameSize() int { return l.Channels * l.Bits / 8 }

// ReadLayout reads everything but the samples of a file of the given size.
func ReadLayout(name string, file io.ReaderAt, size int64) (Layout, error) {
	l, err := readLayout(io.NewSectionReader(file, 0, size))
	if err != nil {
		return Layout{}, fmt.Errorf("%s: %w", name, err)
	}
	return l, nil
}

func readLayout(file *io.SectionReader) (l Layout, err error) {
	// The length after "RIFF" is often wrong and nothing needs it.
	if start, ok := read[[3]tag](file, 0); !ok || !start[0].is("RIFF") || !start[2].is("WAVE") {
		return l, errors.New("not a WAV file: it does not start with RIFF and WAVE")
	}
	chunks := listChunks(file, 12)
	format, ok := find(chunks, "fmt ")
	if !ok {
		return l, errors.New("no fmt chunk")
	}
	if err := l.readFormat(format.SectionReader); err != nil {
		return l, fmt.Errorf("fmt chunk at offset %d: %w", format.offset, err)
	}
	data, ok := find(chunks, "data")
	if !ok {
		return l, errors.New("no data chunk")
	}
	// A program that wrote to a pipe could not go back to fill in the length.
	if unknown := data.declared >= math.MaxInt32-0xffff; data.declared > data.Size() && !unknown {
		return l, fmt.Errorf("data chunk at offset %d: needs %d bytes, but %d remain", data.offset, data.declared, data.Size())
	}
	l.Offset, l.Frames = data.offset, int(data.Size())/l.FrameSize()
	l.readLoop(chunks)
	return l, nil
}

func (l *Layout) readFormat(body *io.SectionReader) error {
	f, ok := read[formatChunk](body, 0)
	if ok && f.Encoding == encodingExtensible {
		f.Encoding, ok = read[uint16](body, 24)
	}
	l.Rate, l.Channels, l.Bits, l.Float = int(f.Rate), int(f.Channels), int(f.Bits), f.Encoding == encodingFloat
	switch {
	case !ok:
		return fmt.Errorf("%d bytes are too few", body.Size())
	case f.Encoding != encodingPCM && !l.Float:
		return fmt.Errorf("compression %#x is not supported: save the sound as PCM", f.Encoding)
	case l.Bits%8 != 0 || l.Bits < 8 || l.Bits > 32 || l.Float && l.Bits != 32:
		return fmt.Errorf("%d-bit samples are not supported: use 8, 16, 24 or 32", l.Bits)
	case l.Channels < 1 || l.Channels > MaxChannels:
		return fmt.Errorf("%d channels: there must be 1 to %d", l.Channels, MaxChannels)
	case l.Rate < MinRate || l.Rate > MaxRate:
		return fmt.Errorf("a rate of %d Hz is outside %d to %d", l.Rate, MinRate, MaxRate)
	}
	return nil
}

// readLoop never fails: released mods have markers past the end of the sound.
// One that starts there is ignored, and one that ends there ends with the sound.
func (l *Layout) readLoop(chunks []chunk) {
	c, ok := find(chunks, "cue ")
	if !ok {
		return
	}
	cue, ok := read[cueChunk](c.SectionReader, 0)
	if !ok || cue.Points == 0 || int64(cue.Frame) >= int64(l.Frames) {
		return
	}
	l.Loops, l.LoopStart, l.LoopEnd = true, int(cue.Frame), l.Frames
	for _, list := range chunks {
		if !list.tag.is("LIST") {
			continue
		}
		if c, ok = find(listChunks(list.SectionReader, 4), "ltxt"); !ok {
			continue
		}
		if region, ok := read[regionChunk](c.SectionReader, 0); ok && region.Purpose.is("mark") && region.Frames > 0 {
			l.LoopEnd = int(min(int64(l.LoopStart)+int64(region.Frames), int64(l.Frames)))
		}
		return
	}
}

// A chunk reads as its body, or as much of that as the file holds.
type chunk struct {
	*io.SectionReader
	tag              tag
	offset, declared int64
}

func listChunks(r *io.SectionReader, offset int64) []chunk {
	var chunks []chunk
	for len(chunks) < maxChunks {
		h, ok := read[chunkHeader](r, offset)
		if !ok {
			break
		}
		offset += 8
		size := int64(h.Size)
		chunks = append(chunks, chunk{io.NewSectionReader(r, offset, min(size, r.Size()-offset)), h.Tag, offset, size})
		offset += size + size%2
	}
	return chunks
}

func find(chunks []chunk, name string) (chunk, bool) {
	for _, c := range chunks {
		if c.tag.is(name) {
			return c, true
		}
	}
	return chunk{}, false
}

func read[T any](r *io.SectionReader, offset int64) (record T, ok bool) {
	n, _ := r.ReadAt(raw.BytesOf(&record), offset)
	return record, n == raw.Size[T]()
}
