package music

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/temblor-engine/temblor/internal/format/wav"
	"github.com/temblor-engine/temblor/internal/testenv"
)

const (
	rate        = 44100
	trackFrames = rate * 4 / 10
)

type memory struct {
	*bytes.Reader
	closed chan struct{}
}

func (m memory) Close() error { close(m.closed); return nil }

func inMemory(data []byte) memory { return memory{bytes.NewReader(data), make(chan struct{})} }

func tone(hertz float64, frame, rate int) float64 {
	return 0.5 * math.Sin(2*math.Pi*hertz*float64(frame)/float64(rate))
}

func tonesWAV(rate int) []byte {
	s := wav.Sound{Rate: rate, Channels: 2}
	for i := range rate * 4 / 10 {
		s.Samples = append(s.Samples, int16(32768*tone(200, i, rate)), int16(32768*tone(500, i, rate)))
	}
	return s.Encode()
}

func fixture(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// listen returns the first so many frames of a track, or all of it if it is shorter.
func listen(data []byte, loop bool, frames int) ([]Frame, error) {
	s := Play("track", inMemory(data), rate, loop)
	defer s.Close()
	out, n := make([]Frame, frames), 0
	for n < frames {
		n += s.Read(out[n:])
		if ended, err := s.Ended(); ended {
			return out[:n], err
		}
		time.Sleep(time.Millisecond)
	}
	return out, nil
}

// One frame lost or added at a join would shift the 500 Hz tone by 0.025 RMS for good.
func TestEveryFormatLoopsWithoutAGap(t *testing.T) {
	id3v1 := append([]byte("TAG"), make([]byte, 125)...)
	id3v2 := []byte("ID3\x04\x00\x00\x00\x00\x00\x02ab")
	for _, c := range []struct {
		name        string
		data        []byte
		rightHertz  float64
		gain, error float64
	}{
		{"wav", tonesWAV(44100), 500, 1, 0.0001},
		{"wav at 11025 Hz", tonesWAV(11025), 500, 1, 0.001},
		{"wav at 96000 Hz", tonesWAV(96000), 500, 1, 0.001},
		{"flac", fixture(t, "tones.flac"), 500, 1, 0.001},
		{"flac between tags", bytes.Join([][]byte{id3v2, fixture(t, "tones.flac"), id3v1}, nil), 500, 1, 0.001},
		{"vorbis", fixture(t, "tones.ogg"), 500, 1, 0.01},
		{"opus", fixture(t, "tones.opus"), 500, 1, 0.01},
		{"mp3", fixture(t, "tones.mp3"), 500, 1, 0.01},
		{"mono mp3", fixture(t, "mono.mp3"), 200, 0.95, 0.01}, // LAME scales its low bit rates
	} {
		t.Run(c.name, func(t *testing.T) {
			once, err := listen(c.data, false, 2*trackFrames)
			if err != nil || len(once) != trackFrames {
				t.Errorf("played once, it has %d frames, want %d: %v", len(once), trackFrames, err)
			}
			looped, err := listen(c.data, true, 3*trackFrames)
			if err != nil || len(looped) != 3*trackFrames {
				t.Fatalf("looped, it ends after %d frames: %v", len(looped), err)
			}
			sum := 0.0
			for i, f := range looped {
				left, right := float64(f[0])-c.gain*tone(200, i, rate), float64(f[1])-c.gain*tone(c.rightHertz, i, rate)
				sum += max(left*left, right*right)
			}
			if rms := math.Sqrt(sum / float64(len(looped))); rms > c.error {
				t.Errorf("three loops differ from an endless tone by %.4f RMS, want at most %v", rms, c.error)
			}
		})
	}
}

func TestPitchesAboveTheOutputsRangeAreRemovedNotFolded(t *testing.T) {
	s := wav.Sound{Rate: 96000, Channels: 1}
	for i := range 9600 {
		s.Samples = append(s.Samples, int16(32768*tone(30000, i, s.Rate)))
	}
	out, err := listen(s.Encode(), true, 4000)
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range out[100:] {
		if math.Abs(float64(f[0])) > 0.001 {
			t.Fatalf("frame %d of a 30 kHz tone is %v", 100+i, f[0])
		}
	}
}

// overwrite returns a copy of the Vorbis fixture with other bytes some way after a mark.
func overwrite(t *testing.T, mark string, offset int, with string) []byte {
	data := fixture(t, "tones.ogg")
	copy(data[bytes.Index(data, []byte(mark))+len(mark)+offset:], with)
	return data
}

// Limits: music.MaxCodebookValues
func TestBadTracksEndWithTheirNameAndTheCause(t *testing.T) {
	flac := fixture(t, "tones.flac")
	flac[len(flac)/2] ^= 0x55
	for cause, data := range map[string][]byte{
		"not Ogg Vorbis":        []byte("Extended Module: a tracker's song"),
		"ends before any sound": fixture(t, "tones.ogg")[:100],
		"holds no sound":        (&wav.Sound{Rate: rate, Channels: 1}).Encode(),
		"6 channels":            (&wav.Sound{Rate: rate, Channels: 6}).Encode(),
		"seconds":               flac,

		// Each of these would have a library ask for gigabytes.
		"not STREAMINFO":          []byte("fLaC\x04\xc4\xd2`\x8bCd\xeb\x89"),
		"more comments":           overwrite(t, "\x03vorbis", 0, "\x00\x00\x00\x00\xff\xff\xff\xff"),
		"codebook 0 is empty":     overwrite(t, "BCV", 2, "\x00\x00\x00"),
		"limit of 4194304 values": overwrite(t, "BCV", 0, "\x00\x04\x01\x10\x00"), // 1,024 by 4,097
	} {
		_, err := listen(data, true, 2*trackFrames)
		if err == nil || !strings.HasPrefix(err.Error(), "track: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about the track and %q", err, cause)
		}
	}
}

func TestClosingALoopingTrackClosesItsFile(t *testing.T) {
	file := inMemory(tonesWAV(rate))
	Play("track", file, rate, true).Close()
	select {
	case <-file.closed:
	case <-time.After(time.Minute):
		t.Error("the decoder is still running")
	}
}

func TestLibreQuakesTrackPlays(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(testenv.LibreQuake(t), "id1", "music", "track02.ogg"))
	if err != nil {
		t.Fatal(err)
	}
	out, err := listen(data, false, 5*rate)
	var peak float32
	for _, f := range out {
		peak = max(peak, f[0])
	}
	if err != nil || len(out) != 5*rate || peak < 0.01 {
		t.Errorf("%d frames with a peak of %v: %v", len(out), peak, err)
	}
}

func FuzzPlay(f *testing.F) {
	for _, name := range []string{"tones.ogg", "tones.opus", "tones.mp3", "tones.flac"} {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := listen(data, true, 2*chunkFrames); err != nil && !strings.HasPrefix(err.Error(), "track: ") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
