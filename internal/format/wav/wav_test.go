package wav

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

func u16(v uint16) string { return string(binary.LittleEndian.AppendUint16(nil, v)) }
func u32(v uint32) string { return string(binary.LittleEndian.AppendUint32(nil, v)) }

func part(name, body string) string {
	return name + u32(uint32(len(body))) + body + "\x00"[:len(body)%2]
}

func file(parts ...string) []byte { return []byte(part("RIFF", "WAVE"+strings.Join(parts, ""))) }

func format(encoding, channels uint16, rate uint32, bits uint16) string {
	return u16(encoding) + u16(channels) + u32(rate) + u32(0) + u16(0) + u16(bits)
}

func mono(bits uint16) string { return part("fmt ", format(1, 1, 11025, bits)) }

func cue(frame uint32) string {
	return part("cue ", u32(1)+u32(1)+u32(0)+"data"+u32(0)+u32(0)+u32(frame))
}

func region(frames uint32, purpose string) string {
	return part("LIST", "adtl"+part("ltxt", u32(1)+u32(frames)+purpose+u32(0)+u32(0)))
}

func TestEverySampleWidthDecodesToFullScale(t *testing.T) {
	want := []int16{-32768, 0, 16384}
	extensible := format(0xfffe, 1, 11025, 16) + u16(22) + u16(16) + u32(4) + u16(1) + strings.Repeat("?", 14)
	for name, data := range map[string][]byte{
		"8 bits":     file(mono(8), part("data", "\x00\x80\xc0")),
		"16 bits":    file(mono(16), part("data", "\x00\x80\x00\x00\x00\x40")),
		"24 bits":    file(mono(24), part("data", "\x00\x00\x80\x01\x00\x00\x01\x00\x40")),
		"32 bits":    file(mono(32), part("data", u32(0x80000000)+u32(1)+u32(0x40000000))),
		"float":      file(part("fmt ", format(3, 1, 11025, 32)), part("data", u32(0xc0000000)+u32(0x7fc00000)+u32(0x3f000000))),
		"extensible": file(part("fmt ", extensible), part("data", "\x00\x80\x00\x00\x00\x40")),

		"an odd JUNK before fmt":  file(part("JUNK", "abc"), mono(8), part("data", "\x00\x80\xc0")),
		"data before fmt":         file(part("data", "\x00\x80\xc0"), mono(8)),
		"a cut tag after data":    file(mono(8), part("data", "\x00\x80\xc0"), "id3 "+u32(999)+"ID3"),
		"written to a pipe":       []byte("RIFF" + u32(0xffffffff) + "WAVE" + mono(8) + "data" + u32(0xffffffff) + "\x00\x80\xc0"),
		"no padding after a last": []byte("RIFF" + u32(0) + "WAVE" + mono(8) + "data" + u32(3) + "\x00\x80\xc0"),
	} {
		s, err := Decode(name, data)
		if err != nil {
			t.Error(err)
		} else if !slices.Equal(s.Samples, want) || s.Rate != 11025 || s.Loops {
			t.Errorf("%s: got %+v, want samples %v", name, s, want)
		}
	}
}

func TestLoopMarkersAreReadLeniently(t *testing.T) {
	for _, c := range []struct {
		name, markers string
		loops         bool
		start, frames int
	}{
		{"a cue alone", cue(3), true, 3, 10},
		{"a marked length ends the sound", cue(3) + region(4, "mark"), true, 3, 7},
		{"another list comes first", cue(3) + part("LIST", "INFO") + region(4, "mark"), true, 3, 7},
		{"a region of another purpose", cue(3) + region(4, "rgn "), true, 3, 10},
		{"a length past the end", cue(3) + region(0xffffffff, "mark"), true, 3, 10},
		{"a start past the end", cue(10), false, 0, 10},
		{"a cue with no points", part("cue ", u32(0)), false, 0, 10},
	} {
		s, err := Decode(c.name, file(mono(8), part("data", "0123456789"), c.markers))
		if err != nil {
			t.Error(err)
		} else if s.Loops != c.loops || s.LoopStart != c.start || len(s.Samples) != c.frames {
			t.Errorf("%s: loops %v from %d of %d; want %v from %d of %d", c.name, s.Loops, s.LoopStart, len(s.Samples), c.loops, c.start, c.frames)
		}
	}
}

// Limits: wav.MaxChannels, wav.MaxRate, wav.maxChunks.
func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	data := part("data", "0123")
	for cause, bad := range map[string][]byte{
		"not a WAV file":              []byte("OggS and so on"),
		"no fmt chunk":                file(data),
		"no data chunk":               file(mono(8)),
		"too few":                     file(part("fmt ", "abc"), data),
		"compression 0x55":            file(part("fmt ", format(0x55, 1, 11025, 16)), data),
		"12-bit":                      file(mono(12), data),
		"0 channels":                  file(part("fmt ", format(1, 0, 11025, 16)), data),
		"0 Hz":                        file(part("fmt ", format(1, 1, 0, 16)), data),
		"9 channels":                  file(part("fmt ", format(1, 9, 11025, 16)), data),
		"768001 Hz":                   file(part("fmt ", format(1, 1, 768001, 16)), data),
		"data chunk":                  file(mono(8), strings.Repeat(part("junk", ""), 1023), data),
		"needs 4 bytes, but 1 remain": file(mono(8), data)[:45],
	} {
		_, err := Decode("x.wav", bad)
		if err == nil || !strings.HasPrefix(err.Error(), "x.wav: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about x.wav and %q", err, cause)
		}
	}
}

func TestEncodeWritesTheCanonicalFile(t *testing.T) {
	s := &Sound{Rate: 11025, Channels: 1, Bits: 8, Samples: []int16{-32768, 0, 16384}, Loops: true, LoopStart: 2}
	want := file(
		part("fmt ", u16(1)+u16(1)+u32(11025)+u32(11025)+u16(1)+u16(8)),
		part("data", "\x00\x80\xc0"),
		part("cue ", u32(1)+u32(1)+u32(2)+"data"+u32(0)+u32(0)+u32(2)))
	if got := s.Encode(); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestEveryLibreQuakeSoundDecodes(t *testing.T) {
	count := 0
	err := filepath.WalkDir(filepath.Join(testenv.LibreQuake(t), "id1", "sound"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".wav" {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		s, err := Decode(path, data)
		if err != nil {
			return err
		}
		if count++; s.Channels != 1 || len(s.Samples) == 0 {
			t.Errorf("%s: %d channels, %d samples", path, s.Channels, len(s.Samples))
		}
		return nil
	})
	if err != nil || count != 227 {
		t.Errorf("decoded %d of 227 sounds: %v", count, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(file(mono(8), part("data", "0123456789"), cue(3), region(4, "mark")))
	f.Add(file(part("fmt ", format(3, 2, 48000, 32)), part("data", "0123456789abcdef")))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Decode("fuzz", data)
		if err != nil {
			return
		}
		again, err := Decode("fuzz", s.Encode())
		if err != nil {
			t.Fatal(err)
		}
		if s.Bits = min(s.Bits, 16); !reflect.DeepEqual(s, again) {
			t.Errorf("%+v reads back as %+v", s, again)
		}
	})
}
