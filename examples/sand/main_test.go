package main

import (
	"image/color"
	"path/filepath"
	"testing"

	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

func TestSandFromTheMiddleSpoutPilesUpOnTheLedge(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sand.png")
	if err := display.Run(display.Options{Headless: true, Renderer: "soft", Width: width, Height: height, Frames: 160, Screenshot: path}, play); err != nil {
		t.Fatal(err)
	}
	picture, err := parity.LoadPicture(path)
	if err != nil {
		t.Fatal(err)
	}
	air, stone := color.RGBA{18, 20, 30, 255}, color.RGBA{130, 135, 150, 255}
	if above, ledge, below := picture.RGBAAt(160, 118), picture.RGBAAt(160, 120), picture.RGBAAt(160, 122); above == air || above == stone || ledge != stone || below != air {
		t.Errorf("down through the ledge, the colours are %v, %v and %v", above, ledge, below)
	}
}
