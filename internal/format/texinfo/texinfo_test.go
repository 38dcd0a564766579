package texinfo

import (
	"slices"
	"testing"
)

const sample = `{"1":{"no_shadow":true,"phong_angle":89,"minlight":0,"minlight_color":[255,0,8]}}`

func TestAZeroSettingIsNotAnAbsentOne(t *testing.T) {
	want := []Flags{{}, {NoShadow: true, PhongAngle: 89, MinLight: Some[float32](0), MinLightColor: [3]float32{255, 0, 8}}}
	if got, err := Decode("a", []byte(sample), 2); err != nil || !slices.Equal(got, want) {
		t.Errorf("decoded %+v, %v", got, err)
	}
	if got, err := Encode(want); err != nil || string(got) != sample {
		t.Errorf("encoded %s, %v", got, err)
	}
}

func TestFilesOfAnotherCompileAreRefused(t *testing.T) {
	if _, err := Decode("a", []byte(sample), 1); err == nil {
		t.Error("a texinfo past the last was accepted")
	}
	if _, err := DecodeOpen("a", []byte("[[]]"), 2); err == nil {
		t.Error("too few leaves were accepted")
	}
}

func TestLightEntersAFenceButNotAWall(t *testing.T) {
	got, err := DecodeOpen("a", []byte(`[["SOLID"],["WINDOW","DETAIL"],["DETAIL_WALL","DETAIL"],[]]`), 4)
	if err != nil || !slices.Equal(got, []bool{false, true, false, true}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		if flags, err := Decode("a", data, 4); err == nil && len(flags) != 4 {
			t.Errorf("%d flags for 4 texinfos", len(flags))
		}
		if open, err := DecodeOpen("a", data, 4); err == nil && len(open) != 4 {
			t.Errorf("%d results for 4 leaves", len(open))
		}
	})
}
