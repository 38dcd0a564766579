package music

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"

	"github.com/jfreymuth/oggvorbis"
)

// MaxCodebookValues bounds the tables that a Vorbis file's few header bytes can ask for.
// The reference encoder's come to under 200,000.
const MaxCodebookValues = 1 << 22

func openVorbis(file *io.SectionReader) (*decoder, error) {
	if err := checkVorbisHeaders(bufio.NewReader(io.NewSectionReader(file, 0, file.Size()))); err != nil {
		return nil, err
	}
	r, err := oggvorbis.NewReader(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	samples := make([]float32, 2*chunkFrames)
	return &decoder{r.SampleRate(), r.Channels(), func() ([]float32, error) {
		n, err := r.Read(samples)
		return samples[:n], err
	}}, nil
}

// checkVorbisHeaders reads the counts that the library allocates by, unchecked: to run out
// of memory is no panic that can be recovered. Sections are those of the Vorbis I specification.
func checkVorbisHeaders(file io.Reader) error {
	headers, err := firstPackets(file, 3)
	for _, packet := range headers {
		if comments, ok := bytes.CutPrefix(packet, []byte("\x03vorbis")); ok {
			err = errors.Join(err, checkComments(comments))
		} else if setup, ok := bytes.CutPrefix(packet, []byte("\x05vorbis")); ok {
			err = errors.Join(err, checkCodebooks(&bitReader{data: setup}))
		}
	}
	return err
}

// firstPackets joins an Ogg file's segments (RFC 3533, section 6).
func firstPackets(file io.Reader, count int) (packets [][]byte, err error) {
	var packet bytes.Buffer
	for {
		var header [27]byte
		if _, err := io.ReadFull(file, header[:]); err != nil {
			return nil, err
		}
		sizes := make([]byte, header[26])
		if _, err := io.ReadFull(file, sizes); err != nil {
			return nil, err
		}
		for _, size := range sizes {
			if _, err := io.CopyN(&packet, file, int64(size)); err != nil {
				return nil, err
			} else if size == 255 {
				continue
			}
			if packets, packet = append(packets, packet.Bytes()), (bytes.Buffer{}); len(packets) == count {
				return packets, nil
			}
		}
	}
}

// checkComments follows 5.2.1: the encoder's name, a count, and at least four bytes for each comment.
func checkComments(packet []byte) error {
	if size := int64(len(packet)); size >= 8 {
		at := 4 + int64(binary.LittleEndian.Uint32(packet))
		if at+4 <= size && 4*int64(binary.LittleEndian.Uint32(packet[at:])) > size {
			return errors.New("the header counts more comments than it holds")
		}
	}
	return nil
}

// checkCodebooks follows 3.2.1.
func checkCodebooks(r *bitReader) error {
	values := int64(0)
	for book := range r.read(8) + 1 {
		r.read(24) // a signature
		dimensions, entries := r.read(16), r.read(24)
		if values += dimensions * entries; dimensions*entries == 0 {
			return fmt.Errorf("codebook %d is empty", book)
		} else if values > MaxCodebookValues {
			return fmt.Errorf("the codebooks hold more than the limit of %d values", MaxCodebookValues)
		}
		if ordered := r.read(1) == 1; ordered {
			for length, left := r.read(5), entries; left > 0; length++ {
				if left -= r.read(bits.Len64(uint64(left))); left < 0 || length >= 32 {
					return fmt.Errorf("codebook %d has impossible lengths", book)
				}
			}
		} else {
			sparse := r.read(1) == 1
			for range entries {
				if !sparse || r.read(1) == 1 {
					r.read(5)
				}
			}
		}
		if lookup := r.read(4); lookup != 0 {
			count := entries * dimensions
			if lookup == 1 {
				count = int64(math.Pow(float64(entries), 1/float64(dimensions))) // as the library rounds it
			}
			r.at += 64 // the least value, and the step
			width := r.read(4) + 1
			r.at += 1 + count*width
		}
	}
	return nil
}

// A bitReader gives the lowest bit first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) read(count int) (value int64) {
	for i := range count {
		if r.at/8 < int64(len(r.data)) {
			value |= int64(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}
