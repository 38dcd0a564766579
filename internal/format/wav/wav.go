// Package wav reads and writes RIFF WAVE sounds.
//
// A WAVE file is a list of chunks, each a four-letter tag and a length. Only
// "fmt " (how samples are stored) and "data" (the samples) must be there, in
// any order, among any number of others. Quake gives two more a meaning: the
// first point of a "cue " chunk is where a loop starts, and a "mark" region in
// a "LIST" chunk is the loop's length.
// Its counterpart in the C engine is GetWavinfo in snd_mem.c.
package wav

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// Sound is a whole file in memory.
type Sound struct {
	Rate     int     // frames a second
	Channels int     // samples in a frame
	Bits     int     // of a sample in the file
	Samples  []int16 // frame after frame, at full scale whatever Bits is

	// A sound that Loops goes back from its end to frame LoopStart.
	Loops     bool
	LoopStart int
}

// Decode reads a file. A loop that is marked as ending early ends the sound there.
func Decode(name string, data []byte) (*Sound, error) {
	l, err := ReadLayout(name, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	frames := l.Frames
	if l.Loops {
		frames = l.LoopEnd
	}
	s := &Sound{
		Rate: l.Rate, Channels: l.Channels, Bits: l.Bits, Loops: l.Loops, LoopStart: l.LoopStart,
		Samples: make([]int16, frames*l.Channels),
	}
	l.Convert(s.Samples, data[l.Offset:])
	return s, nil
}

// Convert fills samples from the start of data, which is part of the data chunk.
func (l Layout) Convert(samples []int16, data []byte) {
	width := l.Bits / 8
	switch {
	case l.Float:
		for i := range samples {
			if f := math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])); !math.IsNaN(float64(f)) {
				samples[i] = int16(max(min(f*32768, 32767), -32768))
			} else {
				samples[i] = 0
			}
		}
	case width == 1: // alone among the widths, unsigned
		for i := range samples {
			samples[i] = (int16(data[i]) - 128) << 8
		}
	case width == 2:
		copy(raw.Bytes(samples), data)
	default:
		for i := range samples {
			samples[i] = int16(binary.LittleEndian.Uint16(data[(i+1)*width-2:]))
		}
	}
}

// Encode returns s as a file that any Quake engine reads: with 8-bit samples
// if Bits is 8, and otherwise with 16.
func (s *Sound) Encode() []byte {
	width, data := 2, raw.Bytes(s.Samples)
	if s.Bits == 8 {
		width, data = 1, make([]byte, len(s.Samples))
		for i, sample := range s.Samples {
			data[i] = byte(sample>>8) + 128
		}
	}
	body := appendChunk([]byte("WAVE"), "fmt ", raw.BytesOf(&formatChunk{
		Encoding: encodingPCM, Channels: uint16(s.Channels), Rate: uint32(s.Rate),
		BytesPerSecond: uint32(s.Rate * s.Channels * width), FrameSize: uint16(s.Channels * width), Bits: uint16(8 * width),
	}))
	body = appendChunk(body, "data", data)
	if s.Loops {
		start := uint32(s.LoopStart)
		body = appendChunk(body, "cue ", raw.BytesOf(&cueChunk{Points: 1, ID: 1, Position: start, Chunk: tag([]byte("data")), Frame: start}))
	}
	return appendChunk(nil, "RIFF", body)
}

func appendChunk(file []byte, name string, body []byte) []byte {
	file = binary.LittleEndian.AppendUint32(append(file, name...), uint32(len(body)))
	return append(append(file, body...), make([]byte, len(body)%2)...)
}
