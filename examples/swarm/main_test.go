package main

import (
	"path/filepath"
	"testing"

	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

// The birds start from 200 to 230 units out, and in this picture a unit is a third of a pixel.
func TestTheSwarmStartsInARing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "swarm.png")
	options := display.Options{Headless: true, Renderer: "soft", Width: 320, Height: 180, Frames: 2, Screenshot: path}
	if err := display.Run(options, func(d *display.Display) error { return fly(d, 30000) }); err != nil {
		t.Fatal(err)
	}
	picture, err := parity.LoadPicture(path)
	if err != nil {
		t.Fatal(err)
	}
	if ring, middle := picture.RGBAAt(160+72, 90), picture.RGBAAt(160, 90); ring.G < 100 || middle.G != 0 {
		t.Errorf("the ring is %v and its middle %v", ring, middle)
	}
}
