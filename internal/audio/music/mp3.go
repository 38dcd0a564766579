package music

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"

	"github.com/hajimehoshi/go-mp3"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// openMP3 is given the first bytes of the file as well as the file.
func openMP3(file io.Reader, start []byte) (*decoder, error) {
	r, err := mp3.NewDecoder(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	pcm := make([]int16, 2*chunkFrames) // the library gives stereo, even of a mono file
	var samples []float32
	d := &decoder{r.SampleRate(), 2, func() ([]float32, error) {
		n, err := r.Read(raw.Bytes(pcm))
		samples = appendPCM(samples[:0], pcm[:n/2])
		return samples, err
	}}
	d.trim(mp3Extent(start))
	return d, nil
}

// mp3Extent says where the music lies among the frames that a decoder gives.
// MP3 comes in whole blocks and starts with a delay, so encoders add a silent
// block in front, the Xing or Info tag, and LAME and FFmpeg note there how much
// they added at each end. Without that, length is -1 and a loop has a short gap.
func mp3Extent(start []byte) (skip, length int64) {
	const (
		decoderDelay = 529
		lastTagPlace = 4 + 2 + 32 // header, checksum and side information
		hasBlocks    = 1
	)
	head := start[:lastTagPlace+4]
	at := max(bytes.Index(head, []byte("Xing")), bytes.Index(head, []byte("Info")))
	if start[0] != 0xff || at < 0 {
		return 0, -1
	}
	blockFrames := int64(576)
	if mpeg1 := start[1]&0x08 != 0; mpeg1 {
		blockFrames = 1152
	}
	flags, blocks := start[at+7], int64(binary.BigEndian.Uint32(start[at+8:]))
	lame := start[at+8:]
	for bit, size := range []int{4, 4, 100, 4} { // blocks, bytes, seek table, quality
		if flags>>bit&1 != 0 {
			lame = lame[size:]
		}
	}
	if flags&hasBlocks == 0 || blocks == 0 || lame[0] == 0 {
		return blockFrames, -1
	}
	added := binary.BigEndian.Uint32(lame[20:])
	before, after := int64(added>>12&0xfff), int64(added&0xfff)
	return blockFrames + before + decoderDelay, blocks*blockFrames - before - after
}
