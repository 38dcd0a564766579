package report

import (
	"image"
	"path/filepath"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/parity"
)

func TestAnEvenNumberOfValuesHasItsMedianBetweenTwo(t *testing.T) {
	if odd, even := Median([]float64{9, 1, 2}), Median([]float64{9, 1, 2, 5}); odd != 2 || even != 3.5 {
		t.Errorf("got %v and %v, want 2 and 3.5", odd, even)
	}
}

func TestPicturesAreSavedSideBySide(t *testing.T) {
	dot := func(red byte) *image.RGBA {
		return &image.RGBA{Pix: []byte{red, 0, 0, 255}, Stride: 4, Rect: image.Rect(3, 3, 4, 4)}
	}
	path := filepath.Join(t.TempDir(), "new", "pair.png")
	if err := SavePictures(path, dot(1), dot(2)); err != nil {
		t.Fatal(err)
	}
	if got, err := parity.LoadPicture(path); err != nil || !slices.Equal(got.Pix, []byte{1, 0, 0, 255, 2, 0, 0, 255}) {
		t.Errorf("got %v, %v", got, err)
	}
}
