package music

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/mewkiz/flac"

	"github.com/temblor-engine/temblor/internal/format/wav"
)

// Extensions returns the endings of the files that can be played, best first.
func Extensions() []string { return []string{".ogg", ".opus", ".mp3", ".flac", ".wav"} }

// A decoder gives one pass through a track.
type decoder struct {
	rate, channels int
	// next returns some more interleaved samples, which last until it is called
	// again, and io.EOF with or after the last of them.
	next func() ([]float32, error)
}

// openDecoder goes by content: people rename files to make an engine find them. The libraries
// are given readers that cannot seek, or they would first scan the whole file to find its length.
func openDecoder(name string, file *io.SectionReader) (d *decoder, err error) {
	file, start := skipTags(file)
	switch ogg := bytes.HasPrefix(start, []byte("OggS")); {
	case bytes.HasPrefix(start, []byte("RIFF")):
		var layout wav.Layout
		if layout, err = wav.ReadLayout(name, file, file.Size()); err != nil {
			return nil, err
		}
		d = openWAV(file, layout)
	case ogg && bytes.Contains(start, []byte("OpusHead")):
		d, err = openOpus(file)
	case ogg:
		d, err = openVorbis(file)
	case bytes.HasPrefix(start, []byte("fLaC")):
		d, err = openFLAC(file, start)
	default: // MP3 has no signature: a decoder hunts for the first frame
		if d, err = openMP3(file, start); err != nil {
			err = fmt.Errorf("not Ogg Vorbis, Opus, FLAC or WAV, nor MP3: %w", err)
		}
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%s: the file ends before any sound: %w", name, err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case d.channels != 1 && d.channels != 2:
		return nil, fmt.Errorf("%s: %d channels: music must be mono or stereo", name, d.channels)
	case d.rate < wav.MinRate || d.rate > wav.MaxRate:
		return nil, fmt.Errorf("%s: a rate of %d Hz is outside %d to %d", name, d.rate, wav.MinRate, wav.MaxRate)
	}
	return d, nil
}

// skipTags returns what follows the ID3v2 tags, which taggers put in front of
// any format, and its first few bytes. See id3.org/id3v2.4.0-structure, 3.1.
func skipTags(file *io.SectionReader) (*io.SectionReader, []byte) {
	const mostTags = 8
	start, offset := make([]byte, 256), int64(0)
	for range mostTags {
		clear(start)
		_, _ = file.ReadAt(start, offset) // the decoder meets the same error
		if !bytes.HasPrefix(start, []byte("ID3")) {
			break
		}
		offset += 10 + (int64(start[6])<<21 | int64(start[7])<<14 | int64(start[8])<<7 | int64(start[9]))
		if hasFooter := start[5]&0x10 != 0; hasFooter {
			offset += 10
		}
	}
	offset = min(offset, file.Size())
	return io.NewSectionReader(file, offset, file.Size()-offset), start
}

// trim drops d's first skip frames, and ends it after length more unless that is negative.
func (d *decoder) trim(skip, length int64) {
	next, channels := d.next, int64(d.channels)
	skip, length = skip*channels, length*channels
	d.next = func() ([]float32, error) {
		samples, err := next()
		skipped := min(skip, int64(len(samples)))
		samples, skip = samples[skipped:], skip-skipped
		if length >= 0 && int64(len(samples)) >= length {
			return samples[:length], io.EOF
		}
		length -= int64(len(samples))
		return samples, err
	}
}

func appendPCM(samples []float32, pcm []int16) []float32 {
	for _, sample := range pcm {
		samples = append(samples, float32(sample)/32768)
	}
	return samples
}

func openWAV(file *io.SectionReader, l wav.Layout) *decoder {
	body := io.NewSectionReader(file, l.Offset, int64(l.Frames)*int64(l.FrameSize()))
	data, pcm := make([]byte, chunkFrames*l.FrameSize()), make([]int16, chunkFrames*l.Channels)
	var samples []float32
	return &decoder{l.Rate, l.Channels, func() ([]float32, error) {
		n, err := body.Read(data)
		part := pcm[:n/l.FrameSize()*l.Channels]
		l.Convert(part, data)
		samples = appendPCM(samples[:0], part)
		return samples, err
	}}
}

func openFLAC(file io.Reader, start []byte) (*decoder, error) {
	// The library parses the first block whatever it is, and allocates by the counts in other kinds.
	if kind := start[4] & 0x7f; kind != 0 {
		return nil, fmt.Errorf("the first block is of type %d, not STREAMINFO", kind)
	}
	r, err := flac.New(file)
	if err != nil {
		return nil, err
	}
	scale := 2 / float32(int64(1)<<r.Info.BitsPerSample)
	var samples []float32
	d := &decoder{int(r.Info.SampleRate), int(r.Info.NChannels), func() ([]float32, error) {
		frame, err := r.ParseNext()
		if err != nil {
			return nil, err
		}
		samples = samples[:0]
		for i := range int(frame.BlockSize) {
			for _, channel := range frame.Subframes {
				samples = append(samples, float32(channel.Samples[i])*scale)
			}
		}
		return samples, nil
	}}
	if r.Info.NSamples > 0 { // a tag may follow the last frame
		d.trim(0, int64(r.Info.NSamples))
	}
	return d, nil
}
