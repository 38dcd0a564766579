package display_test

import (
	"fmt"
	"log"

	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

// A sprite goes round in a window.
func Example() {
	err := display.Run(display.Options{Title: "Hello"}, func(d *display.Display) error {
		for d.Next() {
			at := draw2d.Vec2{480, 270}.Add(draw2d.Heading(float32(d.Time)).Scale(150))
			d.Draw(draw2d.Sprite{Position: at, Size: draw2d.Vec2{64, 64}, Rotation: float32(d.Time), Color: draw2d.Color{255, 160, 0, 255}})
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}

// With no window, each frame is a sixtieth of a second, so after half a second this sprite is at 50.
func ExampleDisplay_Picture() {
	err := display.Run(display.Options{Headless: true, Renderer: "soft", Width: 100, Height: 20, Frames: 31}, func(d *display.Display) error {
		for d.Next() {
			d.Draw(draw2d.Sprite{Position: draw2d.Vec2{float32(100 * d.Time), 10}, Size: draw2d.Vec2{4, 4}, Color: draw2d.White()})
			if d.Frame == 30 {
				picture, err := d.Picture()
				if err != nil {
					return err
				}
				fmt.Println(picture.At(47, 10), picture.At(48, 10))
			}
		}
		return nil
	})
	fmt.Println(err)
	// Output:
	// {0 0 0 255} {255 255 255 255}
	// <nil>
}

// A mistake ends the loop, and Run returns it.
func ExampleRun_mistake() {
	fmt.Println(display.Run(display.Options{Headless: true, Renderer: "soft"}, func(d *display.Display) error {
		for d.Next() {
			d.DrawRange(new(draw2d.Sprites), 0, 5)
		}
		return nil
	}))
	// Output: draw2d: invalid value: 5 sprites from number 0, where there are 0
}
