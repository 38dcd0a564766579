package peer

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
)

// LoadPicture reads a PNG file.
func LoadPicture(path string) (*image.RGBA, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, nil
}

// Comparison is means over every pixel's red, green and blue, from 0 to 255.
type Comparison struct{ Level, ReferenceLevel, Difference float64 }

// Compare measures a picture against a reference of the same size.
func Compare(picture, reference *image.RGBA) (c Comparison) {
	var level, referenceLevel, difference int
	for i, want := range reference.Pix {
		if got := picture.Pix[i]; i%4 != 3 {
			level, referenceLevel, difference = level+int(got), referenceLevel+int(want), difference+int(max(got, want)-min(got, want))
		}
	}
	n := float64(len(reference.Pix) / 4 * 3)
	return Comparison{float64(level) / n, float64(referenceLevel) / n, float64(difference) / n}
}

// Picture reads a screenshot that the script saved.
func (r *Result) Picture(name string) (*image.RGBA, error) {
	path, err := r.Screenshot(name)
	if err != nil {
		return nil, err
	}
	return LoadPicture(path)
}
