// Swarm flies a cloud of draw2d.Sprites after three lures. Hold the left button to be the lure.
//
//	go run ./examples/swarm -count 200000
package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"math/rand/v2"

	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

func main() {
	options := display.Options{Title: "Swarm"}
	options.AddFlags(flag.CommandLine)
	count := flag.Uint("count", 30000, "how many sprites")
	flag.Parse()
	if err := display.Run(options, func(d *display.Display) error { return fly(d, *count) }); err != nil {
		log.Fatal(err)
	}
}

type bird struct {
	position, velocity draw2d.Vec2
	eagerness          float32
}

// dart draws an arrowhead that points along x.
func dart() image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 8))
	for y := range 8 {
		for x := range 16 {
			inside := float64(16-x)/4 - math.Abs(float64(y)-3.5)
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * min(max(inside, 0), 1))})
		}
	}
	return picture
}

func fly(d *display.Display, count uint) error {
	const flocks, worldHeight = 3, 540
	region, err := d.NewAtlas().Add(dart())
	if err != nil {
		return err
	}
	random, birds := rand.New(rand.NewPCG(1, 2)), make([]bird, min(count, draw2d.MaxSprites+1)) // Rewrite says if they are too many
	for i := range birds {
		way := draw2d.Heading(2 * math.Pi * random.Float32())
		birds[i] = bird{position: way.Scale(200 + 30*random.Float32()), velocity: draw2d.Vec2{-way[1], way[0]}.Scale(120), eagerness: 150 + 250*random.Float32()}
	}
	colors := [flocks]draw2d.Color{{255, 110, 40, 70}, {50, 150, 255, 70}, {120, 255, 110, 70}}

	var list draw2d.Sprites
	for d.Next() && !d.Pressed("escape") {
		d.SetCamera(draw2d.Camera{Zoom: float32(d.Bounds().Dy()) / worldHeight})
		var lures [flocks]draw2d.Vec2
		for i := range lures {
			angle := d.Time*0.7 + 2*math.Pi*float64(i)/flocks
			if lures[i] = (draw2d.Vec2{float32(300 * math.Cos(angle)), float32(130 * math.Sin(2*angle))}); d.Down("mouse1") {
				lures[i] = d.Camera().ToWorld(d.Pointer)
			}
		}

		// Every sprite moves, so they are all written straight into the list.
		sprites, err := list.Rewrite(len(birds))
		if err != nil {
			return err
		}
		for i := range birds {
			b := &birds[i]
			pull := lures[i%flocks].Sub(b.position)
			b.velocity = b.velocity.Scale(1 - 0.25*d.Delta).Add(pull.Scale(b.eagerness * d.Delta / (pull.Length() + 20)))
			b.position = b.position.Add(b.velocity.Scale(d.Delta))
			sprites[i] = draw2d.Sprite{
				Position: b.position, Size: draw2d.Vec2{8, 4}, Rotation: float32(math.Atan2(float64(b.velocity[1]), float64(b.velocity[0]))),
				Color: colors[i%flocks], Region: region,
			}
		}
		d.Additive, d.Smooth = true, true
		d.DrawSprites(&list)

		stats := d.Stats()
		d.State = draw2d.State{}
		d.UsePixels()
		d.DrawText(nil, draw2d.Text{String: fmt.Sprintf("%d sprites in %d draw", stats.Instances, stats.Draws), Position: draw2d.Vec2{8, 8}, Color: draw2d.White()})
	}
	return nil
}
