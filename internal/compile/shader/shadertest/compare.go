package shadertest

import "image"

// A Difference is how two pictures differ.
type Difference struct {
	Worst  int // levels of 255, in any channel
	Pixels int // that differ by more than Tolerance
}

// Tolerance is how many levels two pictures may differ by and still be the same.
const Tolerance = 2

// Compare measures the difference between two pictures of one size.
func Compare(a, b *image.RGBA) (d Difference) {
	for i := 0; i < len(a.Pix); i += 4 {
		worst := 0
		for c := i; c < i+3; c++ {
			worst = max(worst, int(a.Pix[c])-int(b.Pix[c]), int(b.Pix[c])-int(a.Pix[c]))
		}
		if d.Worst = max(d.Worst, worst); worst > Tolerance {
			d.Pixels++
		}
	}
	return d
}
