package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

// Every sample is one pixel wide, with red above green.
const redOverGreen = "\xff\x00\x00\xff\x00\xff\x00\xff"

func tga(kind, bits, descriptor byte, body string) string {
	return string([]byte{0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, bits, descriptor}) + body
}

func samples(tb testing.TB) map[string]string {
	picture := &image.RGBA{Pix: []byte(redOverGreen), Stride: 4, Rect: image.Rect(0, 0, 1, 2)}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		tb.Fatal(err)
	}
	pcx := make([]byte, 128)
	copy(pcx, "\x0a\x05\x01\x08\x00\x00\x00\x00\x00\x00\x01\x00")
	pcx[65], pcx[66] = 1, 2
	return map[string]string{
		"bottom-up.tga": tga(2, 24, 0, "\x00\xff\x00\x00\x00\xff"),
		"top-down.TGA":  tga(2, 32, 0x28, "\x00\x00\xff\xff\x00\xff\x00\xff"),
		"packed.tga":    tga(10, 24, 0, "\x80\x00\xff\x00\x00\x00\x00\xff"),
		"16-bit.tga":    tga(2, 16, 0x20, "\x00\x7c\xe0\x03"),
		"mapped.tga":    "\x00\x01\x01\x00\x00\x02\x00\x18" + tga(1, 8, 0x20, "\x00\xff\x00\x00\x00\xff\x01\x00")[8:],
		"written.tga":   string(EncodeTGA(picture)),
		"misnamed.tga":  encoded.String(),
		"padded.pcx":    string(pcx) + "\xc2\x00\x01\x00\x0c\xff\x00\x00\x00\xff\x00" + strings.Repeat("\x00", 762),
	}
}

func TestEveryKindGivesTheSamePixels(t *testing.T) {
	for name, data := range samples(t) {
		if p, err := Decode(name, []byte(data)); string(p.RGBA) != redOverGreen || p.Width != 1 || p.Height != 2 {
			t.Errorf("%s: got %v, %v", name, p, err)
		}
		_, err := Decode(name, []byte(data[:len(data)-2]))
		testenv.WantError(t, err, name)
	}
}

func TestEveryKindOfPNGKeepsItsColoursApartFromItsAlpha(t *testing.T) {
	box, faint := image.Rect(0, 0, 1, 1), color.NRGBA{200, 100, 50, 51}
	for want, kinds := range map[string][]image.Image{
		"\xc8\x64\x32\x33": {
			&image.NRGBA{Pix: []byte{200, 100, 50, 51}, Stride: 4, Rect: box},
			image.NewPaletted(box, color.Palette{faint}),
		},
		"\x64\x64\x64\xff": {
			&image.RGBA{Pix: []byte{100, 100, 100, 255}, Stride: 4, Rect: box},
			&image.RGBA64{Pix: []byte{100, 0, 100, 0, 100, 0, 255, 255}, Stride: 8, Rect: box},
			&image.Gray{Pix: []byte{100}, Stride: 1, Rect: box},
		},
	} {
		for _, m := range kinds {
			var encoded bytes.Buffer
			if err := png.Encode(&encoded, m); err != nil {
				t.Fatal(err)
			}
			if p, err := Decode("a.png", encoded.Bytes()); string(p.RGBA) != want {
				t.Errorf("%T: got %v, %v", m, p, err)
			}
		}
	}
}

func TestLMP(t *testing.T) {
	const lmp = "\x02\x00\x00\x00\x01\x00\x00\x00ab"
	if p, err := Decode("p.lmp", []byte(lmp)); p.Width != 2 || string(p.Indexed) != "ab" || string(EncodeLMP(p)) != lmp {
		t.Errorf("got %v, %v", p, err)
	}
	_, err := Decode("p.lmp", []byte("\xff\xff\x00\x00\x01\x00\x00\x00"))
	testenv.WantError(t, err, "p.lmp", "65535x1")
}

func FuzzDecode(f *testing.F) {
	for name, data := range samples(f) {
		f.Add(name, []byte(data))
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		if p, err := Decode(name, data); err == nil && len(p.RGBA)/4+len(p.Indexed) != p.Width*p.Height {
			t.Errorf("%dx%d has the wrong number of pixels", p.Width, p.Height)
		}
	})
}
