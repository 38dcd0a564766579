package main

import (
	"path/filepath"
	"testing"

	"github.com/temblor-engine/temblor/internal/parity"
)

// On day 0 the planet is 3.6 units right of the sun, both 10.77 from the eye.
// A unit there is 180/tan(18)/10.77 = 51.4 pixels, so it spans 469 to 541.
func TestThePlanetIsLitOnTheSideOfTheSun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "orrery.png")
	if err := run(0, path); err != nil {
		t.Fatal(err)
	}
	picture, err := parity.LoadPicture(path)
	if err != nil {
		t.Fatal(err)
	}
	if sun := picture.RGBAAt(320, 180); sun.R != 255 || sun.G != 217 || sun.B != 77 {
		t.Errorf("the sun is %v", sun)
	}
	day, night := picture.RGBAAt(478, 180), picture.RGBAAt(532, 180)
	if max(day.G, day.B) < 150 || max(night.G, night.B) < 30 || max(night.G, night.B) > 45 {
		t.Errorf("the planet's day is %v and its night %v", day, night)
	}
}
