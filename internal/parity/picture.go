package parity

import (
	"fmt"
	"image"
	"image/color"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/inputfile"
)

// LoadPicture reads a screenshot: PNG, TGA or JPEG.
func LoadPicture(path string) (*image.RGBA, error) {
	data, err := inputfile.Read(path)
	if err != nil {
		return nil, err
	}
	p, err := picture.Decode(path, data)
	if err == nil && p.RGBA == nil {
		err = fmt.Errorf("%s: has no colours of its own", path)
	}
	return &image.RGBA{Pix: p.RGBA, Stride: 4 * p.Width, Rect: image.Rect(0, 0, p.Width, p.Height)}, err
}

// Comparison is means over every pixel's red, green and blue, from 0 to 255.
type Comparison struct{ Level, ReferenceLevel, Difference float64 }

func distance(a, b byte) int { return int(max(a, b) - min(a, b)) }

// Compare measures a picture against a reference of the same size.
func Compare(picture, reference *image.RGBA) Comparison {
	var level, referenceLevel, difference int
	for i, want := range reference.Pix {
		if got := picture.Pix[i]; i%4 != 3 {
			level, referenceLevel, difference = level+int(got), referenceLevel+int(want), difference+distance(got, want)
		}
	}
	n := float64(len(reference.Pix) / 4 * 3)
	return Comparison{float64(level) / n, float64(referenceLevel) / n, float64(difference) / n}
}

// HeatMap shows where two pictures of the same size differ: from black, through red at 16 levels and yellow at 32, to white at 48.
func HeatMap(a, b *image.RGBA) *image.RGBA {
	heat := image.NewRGBA(a.Rect)
	for i := 0; i < len(a.Pix); i += 4 {
		d := 16 * max(distance(a.Pix[i], b.Pix[i]), distance(a.Pix[i+1], b.Pix[i+1]), distance(a.Pix[i+2], b.Pix[i+2]))
		band := func(from int) uint8 { return uint8(min(max(d-from, 0), 255)) }
		heat.SetRGBA(i/4%a.Rect.Dx(), i/4/a.Rect.Dx(), color.RGBA{band(0), band(256), band(512), 255})
	}
	return heat
}
