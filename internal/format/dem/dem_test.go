package dem

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

const tiny = "-1\n\x02\x00\x00\x00\x00\x00\x80\x3f\x00\x00\x00\x00\x00\x00\x00\x00\x01\x02"

func TestLayout(t *testing.T) {
	if got := AppendBlock(AppendHeader(nil, NoTrack), geom.Vec3{1}, []byte{1, 2}); string(got) != tiny {
		t.Errorf("wrote %q", got)
	}
	r, err := NewReader("d.dem", strings.NewReader(tiny))
	if err != nil || r.Track != NoTrack {
		t.Fatal(r, err)
	}
	if angles, message, err := r.Next(); angles != (geom.Vec3{1}) || string(message) != "\x01\x02" {
		t.Errorf("got %v %q %v", angles, message, err)
	}
	if _, _, err := r.Next(); !errors.Is(err, io.EOF) {
		t.Errorf("at the end: %v", err)
	}
}

func readAll(data string) error {
	r, err := NewReader("d.dem", strings.NewReader(data))
	for err == nil {
		_, _, err = r.Next()
	}
	return err
}

func TestDamageIsNamed(t *testing.T) {
	for data, cause := range map[string]string{"PACK\n": "not a demo", tiny[:10]: "offset 3 is cut short", tiny[:19]: "cut short", "2\n\xff\xff\xff\x7f" + tiny[7:]: "limit"} {
		testenv.WantError(t, readAll(data), "d.dem", cause)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tiny)
	f.Fuzz(func(t *testing.T, data string) {
		if err := readAll(data); !errors.Is(err, io.EOF) {
			testenv.WantError(t, err, "d.dem")
		}
	})
}
