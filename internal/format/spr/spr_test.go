package spr

import (
	"reflect"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

func sample() *File {
	p := Picture{Placement{-1, 1, 2, 1}, []byte{1, 255}}
	return &File{Orientation: Parallel, Width: 2, Height: 1, Frames: []Frame{{Single, []Picture{p}, nil}, {Timed, []Picture{p, p}, []float32{0.1, 0.3}}}}
}

func TestGroupsAndTruncation(t *testing.T) {
	data := sample().Encode()
	if got, err := Decode("s.spr", data); !reflect.DeepEqual(got, sample()) || len(data) != 36+(4+18)+(4+4+8+2*18) {
		t.Errorf("%d bytes; got %+v, %v", len(data), got, err)
	}
	for n := range len(data) {
		_, err := Decode("s.spr", data[:n])
		testenv.WantError(t, err, "s.spr: ")
	}
}

// id's game logic steps an explosion through six frames.
func TestLibreQuakesExplosion(t *testing.T) {
	if f, err := Decode("s", testenv.ReadLibreQuake(t, "progs/s_explod.spr")); err != nil || len(f.Frames) < 6 {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if sprite, err := Decode("f.spr", data); err == nil {
			if _, err := Decode("f.spr", sprite.Encode()); err != nil {
				t.Error(err)
			}
		}
	})
}
