package wad

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

// One lump of three bytes called Abc, laid out by hand.
const tiny = "WAD2\x01\x00\x00\x00\x10\x00\x00\x00xyz\x00" +
	"\x0c\x00\x00\x00\x03\x00\x00\x00\x03\x00\x00\x00\x42\x00\x00\x00Abc\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"

func TestLayoutAndLookupInAnyCase(t *testing.T) {
	f, err := Decode("t.wad", []byte(tiny))
	if err != nil {
		t.Fatal(err)
	}
	if lump, _ := f.Find("ABC"); !reflect.DeepEqual(lump, Lump{"Abc", TypePic, []byte("xyz")}) {
		t.Errorf("got %v", lump)
	}
	if out, err := f.Encode(); string(out) != tiny {
		t.Errorf("encoded %q, %v", out, err)
	}
	_, err = Decode("t.wad", []byte(tiny[:30]))
	testenv.WantError(t, err, "t.wad", "directory")
}

func TestLibreQuakesStatusBarArt(t *testing.T) {
	f, err := Decode("gfx.wad", testenv.ReadLibreQuake(t, "gfx.wad"))
	if err != nil {
		t.Fatal(err)
	}
	if font, _ := f.Find("conchars"); len(f.Lumps) != 149 || len(font.Data) != 128*128 {
		t.Errorf("%d lumps, and a font of %d bytes", len(f.Lumps), len(font.Data))
	}
}

func TestATextureThatRunsPastItsLumpKeepsWhatThereIs(t *testing.T) {
	whole := MipTex{"wall", 16, 16, [4][]byte{bytes.Repeat([]byte{7}, 256), make([]byte, 64), make([]byte, 16), make([]byte, 4)}}.Append(nil)
	got, err := DecodeMipTex("m.bsp", whole[:40+100])
	if len(whole) != 40+340 || err != nil || got.Name != "wall" || len(got.Levels[0]) != 100 {
		t.Errorf("%d bytes; got %v, %v", len(whole), got, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(tiny))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Decode("f.wad", data); err != nil {
			testenv.WantError(t, err, "f.wad")
		}
		if tex, err := DecodeMipTex("f.wad", data); err == nil && len(tex.Levels[0]) > tex.Width*tex.Height {
			t.Error("too many pixels")
		}
	})
}
