package lit

import (
	"bytes"
	"math"
	"strings"
	"testing"
)

// The words are worked out from the OpenGL specification's formula.
func TestPackingIsRGB9E5(t *testing.T) {
	for _, c := range []struct {
		in, out [3]float32
		word    uint32
	}{
		{[3]float32{1, 0.5, 0.25}, [3]float32{1, 0.5, 0.25}, 16<<27 | 64<<18 | 128<<9 | 256},
		{[3]float32{1.999, 0, 0}, [3]float32{2, 0, 0}, 17<<27 | 256},
		{[3]float32{-1, float32(math.NaN()), 1e9}, [3]float32{0, 0, 65408}, 31<<27 | 511<<18},
		{[3]float32{0x1p-24, 0, 0}, [3]float32{0x1p-24, 0, 0}, 1},
		{},
	} {
		if word := Pack(c.in); word != c.word || Unpack(word) != c.out {
			t.Errorf("%v packs to %#x = %v, want %#x = %v", c.in, word, Unpack(word), c.word, c.out)
		}
	}
}

func TestBrightLightKeepsItsHueInBytes(t *testing.T) {
	f := File{HDR: []uint32{0, Pack([3]float32{1, 0.5, 0}), Pack([3]float32{8, 2, 0})}}
	if got, want := f.Bytes(), []byte{0, 0, 0, 128, 64, 0, 255, 64, 0}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFileForAnotherCompileIsRefused(t *testing.T) {
	if _, err := Decode("a.lit", []byte("QLIT\x01\x00\x00\x00rgb"), 2); err == nil || !strings.Contains(err.Error(), "a.lit: made for another compile") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("QLIT\x01\x00\x00\x00rgb"))
	f.Add([]byte("QLIT\x01\x00\x01\x00word"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Decode("a.lit", data, 1); err == nil && (!bytes.Equal(file.Encode(), data) || len(file.Bytes()) != 3) {
			t.Errorf("%q came back as %q", data, file.Encode())
		}
	})
}
