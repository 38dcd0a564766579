package main

import (
	"testing"

	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

func TestZoomingInBringsOutDetail(t *testing.T) {
	lines, err := island()
	if err != nil {
		t.Fatal(err)
	}
	var points []int
	err = display.Run(display.Options{Headless: true, Renderer: "soft", Width: 160, Height: 90, Frames: 2}, func(d *display.Display) error {
		for d.Next() {
			d.SetCamera(draw2d.Camera{Zoom: [...]float32{0.03, 100}[d.Frame]})
			d.DrawStrokes(lines)
			points = append(points, d.Stats().Instances)
		}
		return nil
	})
	if all := (contours + 1) * pointsEach; err != nil || points[0] > all/50 || points[1] < all/2 {
		t.Errorf("of %d points, %v were drawn: %v", all, points, err)
	}
}
