// Orrery draws a sun, a planet and its moon with sdk/draw3d, and saves the picture.
//
//	go run ./examples/orrery -day 40 -o orrery.png
package main

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"

	"github.com/temblor-engine/temblor/sdk/draw3d"
)

func main() {
	day, path := flag.Float64("day", 0, "the day of the year"), flag.String("o", "orrery.png", "the `file` to write")
	flag.Parse()
	if err := run(float32(*day), *path); err != nil {
		log.Fatal(err)
	}
}

func run(day float32, path string) error {
	globe, err := draw3d.NewTexture(continents())
	if err != nil {
		return err
	}
	picture, err := draw3d.Render(640, 360, func(c *draw3d.Context) { draw(c, globe, day) })
	if err != nil {
		return err
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o644)
}

func draw(c *draw3d.Context, globe *draw3d.Texture, day float32) {
	c.Clear(draw3d.Color{0.02, 0.02, 0.08, 1})
	c.Depth.Test, c.Cull = true, draw3d.CullBack
	c.Projection().Perspective(36, float32(c.Viewport.Dx())/float32(c.Viewport.Dy()), 1, 50)
	place := c.ModelView()
	place.LookAt(draw3d.Vec3{0, -10, 4}, draw3d.Vec3{}, draw3d.Vec3{0, 0, 1})

	// The sun is not lit, and lights the rest from where it stands.
	c.Color(1, 0.85, 0.3, 1)
	ball(c, 1)
	c.SetLight(0, draw3d.Light{Enabled: true, Positional: true, Diffuse: draw3d.Color{1.4, 1.3, 1.2, 1}})
	c.Lighting.Enabled, c.Lighting.Normalize, c.Material.Follow = true, true, draw3d.FollowAmbientAndDiffuse

	orbit(c, 3.6, day/365)
	c.PushState()
	c.Color(1, 1, 1, 1)
	c.Units[0].Texture = globe
	ball(c, 0.7)
	c.PopState()

	orbit(c, 1.3, day/27)
	c.Color(0.7, 0.7, 0.7, 1)
	ball(c, 0.22)
}

// orbit draws a circle, and moves so many turns along it.
func orbit(c *draw3d.Context, radius, turns float32) {
	c.PushState()
	c.Lighting.Enabled, c.Blend = false, draw3d.Blend{Source: draw3d.SourceAlpha, Destination: draw3d.One}
	c.Color(0.5, 0.7, 1, 0.4)
	c.Begin(draw3d.LineLoop)
	for i := range 96 {
		sin, cos := sincos(float32(i) / 96)
		c.Vertex(radius*cos, radius*sin, 0)
	}
	c.End()
	c.PopState()
	c.ModelView().Rotate(360*turns, 0, 0, 1)
	c.ModelView().Translate(radius, 0, 0)
}

func ball(c *draw3d.Context, radius float32) {
	const rings, segments = 20, 40
	c.ModelView().Push()
	defer c.ModelView().Pop()
	c.ModelView().Scale(radius, radius, radius)
	for ring := range rings {
		c.Begin(draw3d.QuadStrip)
		for i := range 2 * (segments + 1) {
			u, v := float32(i/2)/segments, float32(ring+i%2)/rings
			sin, cos := sincos(u)
			width, z := sincos(v / 2)
			c.UV(0, u, v)
			c.Normal(width*cos, width*sin, z)
			c.Vertex(width*cos, width*sin, z)
		}
		c.End()
	}
}

func continents() image.Image {
	const width, height = 256, 128
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			u, v := float32(x)/width, float32(y)/height
			bend, drift := sincos(2*u + 3*v)
			across, _ := sincos(3*u + bend/6)
			down, _ := sincos(2*v + drift/6)
			if picture.SetRGBA(x, y, color.RGBA{30, 80, 210, 255}); across+down > 0.4 {
				picture.SetRGBA(x, y, color.RGBA{70, 170, 60, 255})
			}
		}
	}
	return picture
}

func sincos(turns float32) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * float64(turns))
	return float32(s), float32(c)
}
