// Sand pours falling sand over a grid of draw2d.Cells. The left button pours
// more, the right one builds walls, and C clears it all.
//
//	go run ./examples/sand
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

func main() {
	options := display.Options{Title: "Sand"}
	options.AddFlags(flag.CommandLine)
	flag.Parse()
	if err := display.Run(options, play); err != nil {
		log.Fatal(err)
	}
}

// A cell is its own index of the ramp: nothing, a wall, or one of the colours of sand.
const (
	empty = iota
	wall
	firstSand

	width, height = 320, 180
)

type world struct {
	cells  []uint16
	grid   *draw2d.Cells
	random *rand.Rand
}

func newWorld() (*world, error) {
	w := &world{cells: make([]uint16, width*height), random: rand.New(rand.NewPCG(1, 2))}
	var err error
	if w.grid, err = draw2d.NewCells(width, height, w.cells); err != nil {
		return nil, err
	}
	for i := range 70 { // ledges
		w.brush(50+i, 50+i/3, 1, wall)
		w.brush(270-i, 70+i/3, 1, wall)
		w.brush(125+i, 120, 1, wall)
	}
	straw, rust, teal := draw2d.Color{245, 215, 130, 255}, draw2d.Color{200, 80, 50, 255}, draw2d.Color{60, 160, 170, 255}
	sands := draw2d.Gradient(draw2d.RampSize-firstSand, straw, rust, straw, teal, straw)
	return w, w.grid.SetRamp(wall, append([]draw2d.Color{{130, 135, 150, 255}}, sands...)...)
}

func (w *world) set(x, y int, cell uint16) {
	w.cells[y*width+x] = cell
	w.grid.Touch(x, y)
}

func (w *world) isFree(x, y int) bool {
	return x >= 0 && x < width && y >= 0 && y < height && w.cells[y*width+x] == empty
}

// brush fills the free cells of a square with wall, or a few of them with sand.
func (w *world) brush(x, y, radius int, cell uint16) {
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			if w.isFree(x+dx, y+dy) && (cell == wall || w.random.IntN(9) == 0) {
				w.set(x+dx, y+dy, cell)
			}
		}
	}
}

// fall moves each grain down if it can, or else down and to one side.
func (w *world) fall() {
	for y := height - 2; y >= 0; y-- {
		for x := range width {
			grain := w.cells[y*width+x]
			if grain < firstSand {
				continue
			}
			side := 2*w.random.IntN(2) - 1
			for _, to := range [...]int{x, x + side, x - side} {
				if w.isFree(to, y+1) && (to == x || w.isFree(to, y)) {
					w.set(x, y, empty)
					w.set(to, y+1, grain)
					break
				}
			}
		}
	}
}

func play(d *display.Display) error {
	w, err := newWorld()
	for err == nil && d.Next() && !d.Pressed("escape") {
		size := d.Bounds().Size()
		d.SetCamera(draw2d.Camera{Center: draw2d.Vec2{width / 2, height / 2}, Zoom: min(float32(size.X)/width, float32(size.Y)/height)})
		sand, pointer := uint16(firstSand+3*d.Frame%(draw2d.RampSize-firstSand)), d.Camera().ToWorld(d.Pointer)
		switch {
		case d.Down("mouse1"):
			w.brush(int(pointer[0]), int(pointer[1]), 5, sand)
		case d.Down("mouse2"):
			w.brush(int(pointer[0]), int(pointer[1]), 2, wall)
		case d.Pressed("c"):
			clear(w.cells)
			w.grid.TouchAll()
		}
		for _, spout := range [...]int{70, 160, 250} {
			w.brush(spout, 0, 3, sand)
		}
		w.fall()
		damage := w.grid.Sync()

		d.Clear(draw2d.Color{18, 20, 30})
		d.DrawCells(w.grid)
		status := fmt.Sprintf("%d bytes uploaded\n%d chunks changed", d.Stats().BytesUploaded, len(damage))
		d.UsePixels()
		d.DrawText(nil, draw2d.Text{String: status, Position: draw2d.Vec2{8, 8}, Color: draw2d.White()})
	}
	return err
}
