// Linemap is a map of an island in draw2d.Strokes, with half a million points. The wheel zooms and
// the left button drags. Lines are simplified to suit the zoom, and minor ones appear as it grows.
//
//	go run ./examples/linemap
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"

	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

func main() {
	options := display.Options{Title: "Line map"}
	options.AddFlags(flag.CommandLine)
	zoom := flag.Float64("zoom", 1, "how far to start zoomed in")
	flag.Parse()
	if err := display.Run(options, func(d *display.Display) error { return show(d, float32(*zoom)) }); err != nil {
		log.Fatal(err)
	}
}

const (
	contours, pointsEach = 64, 8192
	radius               = 1000
)

// contour returns the line at a height, from 0 at the coast to 1 at the peak. It has wrinkles at every scale.
func contour(height float64) []draw2d.Vec2 {
	points := make([]draw2d.Vec2, pointsEach)
	for i := range points {
		angle, reach := 2*math.Pi*float64(i)/pointsEach, 1.0
		for waves, size := 2.0, 0.2; waves < pointsEach/8; waves, size = 2*waves+1, size*0.52 {
			reach += size * math.Sin(waves*angle+waves*waves+1.5*height)
		}
		at := draw2d.Heading(float32(angle)).Scale(float32(radius * reach * (1 - height)))
		points[i] = draw2d.Vec2{1.6*at[0] + float32(200*height), at[1]}
	}
	return points
}

func island() (*draw2d.Strokes, error) {
	lines := &draw2d.Strokes{Tolerance: 0.4, MinZoom: [draw2d.MaxRanks]float32{1: 0.12, 2: 0.3, 3: 0.8}}
	colors := draw2d.Gradient(contours, draw2d.Color{70, 190, 120, 255}, draw2d.Color{230, 210, 110, 255}, draw2d.Color{200, 110, 70, 255}, draw2d.White())
	err := lines.Append(draw2d.Stroke{Points: contour(-0.02), Closed: true, Color: draw2d.Color{70, 150, 255, 70}, Width: 50, WorldWidth: true})
	for i, color := range colors {
		rank := [...]int{0, 3, 2, 3, 1, 3, 2, 3}[i%8] // as on a ruler
		err = errors.Join(err, lines.Append(draw2d.Stroke{Points: contour(float64(i) / contours), Closed: true, Color: color, Width: 2 - 0.45*float32(rank), Rank: rank}))
	}
	return lines, err
}

func show(d *display.Display, zoom float32) error {
	lines, err := island()
	camera := draw2d.Camera{Zoom: zoom * float32(d.Bounds().Dy()) / (2.8 * radius)}
	for err == nil && d.Next() && !d.Pressed("escape") {
		camera.Viewport = d.Bounds()
		if zoomed := camera.ZoomAt(d.Pointer, float32(math.Pow(1.25, float64(d.Wheel)))); d.Wheel != 0 && zoomed.Zoom > 0.01 && zoomed.Zoom < 200 {
			camera = zoomed
		}
		if d.Down("mouse1") {
			camera.Center = camera.Center.Sub(d.Moved.Scale(1 / camera.Zoom))
		}
		d.Clear(draw2d.Color{12, 22, 38})
		d.SetCamera(camera)
		d.DrawStrokes(lines)

		status := fmt.Sprintf("zoom %.2f: %d of %d points", camera.Zoom, d.Stats().Instances, (contours+1)*pointsEach)
		d.UsePixels()
		d.DrawText(nil, draw2d.Text{String: status, Position: draw2d.Vec2{8, 8}, Color: draw2d.White()})
	}
	return err
}
