// Package report has what several benchmarks need to present their results.
package report

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
)

// Median returns the middle of some values, of which there must be at least one.
func Median[N ~int64 | ~float64](values []N) N {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// SavePictures writes pictures of one size, side by side, as a PNG file. It makes the folder.
func SavePictures(path string, pictures ...*image.RGBA) error {
	size := pictures[0].Rect.Size()
	sheet := image.NewRGBA(image.Rect(0, 0, len(pictures)*size.X, size.Y))
	for i, picture := range pictures {
		draw.Draw(sheet, sheet.Rect.Add(image.Pt(i*size.X, 0)), picture, picture.Rect.Min, draw.Src)
	}
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, sheet), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
