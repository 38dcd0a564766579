package pak

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

var tiny = "PACK\x0e\x00\x00\x00\x40\x00\x00\x00hi" + "a/b" + strings.Repeat("\x00", 53) + "\x0c\x00\x00\x00\x02\x00\x00\x00"

func list(data string) ([]Entry, error) {
	return Directory("pak0.pak", strings.NewReader(data), int64(len(data)))
}

func TestLayout(t *testing.T) {
	if got, err := list(tiny); !slices.Equal(got, []Entry{{"a/b", 12, 2}}) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := Encode(map[string][]byte{"a/b": []byte("hi")}); !bytes.Equal(got, []byte(tiny)) {
		t.Errorf("encoded %q, %v", got, err)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for data, cause := range map[string]string{"": "PACK", tiny[:40]: "directory", tiny[:len(tiny)-4] + "\xff\x00\x00\x00": "a/b"} {
		_, err := list(data)
		testenv.WantError(t, err, "pak0.pak", cause)
	}
	_, err := Encode(map[string][]byte{strings.Repeat("x", 56): nil})
	testenv.WantError(t, err, "55")
}

func FuzzDirectory(f *testing.F) {
	f.Add(tiny)
	f.Fuzz(func(t *testing.T, data string) {
		entries, _ := list(data)
		for _, e := range entries {
			if e.Offset < 0 || e.Size < 0 || e.Offset+e.Size > int64(len(data)) {
				t.Errorf("%v is outside the file", e)
			}
		}
	})
}
