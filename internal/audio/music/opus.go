package music

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/thesyncim/gopus"
	"github.com/thesyncim/gopus/container/ogg"
)

// Figures from RFC 7845, which puts Opus in Ogg.
const (
	opusRate         = 48000
	opusPacketFrames = 5760  // 120 ms
	opusPacketBytes  = 61440 // section 6
)

func openOpus(file io.Reader) (*decoder, error) {
	r, err := ogg.NewReader(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	channels := int(r.Channels())
	if channels > 2 || r.Header.StreamCount > 1 {
		return nil, fmt.Errorf("%d channels in %d streams: music must be one mono or stereo stream", channels, r.Header.StreamCount)
	}
	codec, err := gopus.NewDecoder(gopus.DecoderConfig{
		SampleRate: opusRate, Channels: channels, MaxPacketSamples: opusPacketFrames, MaxPacketBytes: opusPacketBytes,
	})
	if err != nil {
		return nil, err
	}
	if err := codec.SetGain(int(r.Header.OutputGain)); err != nil {
		return nil, err
	}

	packet, frames := make([]byte, opusPacketBytes), uint64(0)
	var samples []float32
	d := &decoder{opusRate, channels, func() ([]float32, error) {
		// The last page is decoded whole, since only its end says how much of it is padding (section 4.4).
		for samples = samples[:0]; len(samples) == 0 || r.EOF(); {
			size, _, err := r.ReadPacketInto(packet)
			if errors.Is(err, io.EOF) {
				padding := (frames - min(r.GranulePos(), frames)) * uint64(channels)
				return samples[:len(samples)-int(min(padding, uint64(len(samples))))], io.EOF
			} else if err != nil {
				return nil, err
			}
			samples = slices.Grow(samples, opusPacketFrames*channels)
			n, err := codec.Decode(packet[:size], samples[len(samples):][:opusPacketFrames*channels])
			if err != nil {
				return nil, err
			}
			samples, frames = samples[:len(samples)+n*channels], frames+uint64(n)
		}
		return samples, nil
	}}
	d.trim(int64(r.PreSkip()), -1)
	return d, nil
}
