package hud

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/picture"
)

type color = palette.Color

// A canvas is a picture in continuous colour. Pixels are either there or clear, as in the files.
type canvas struct {
	width, height int
	pixels        []color
	solid         []bool
}

// A brush gives the colour at a point, and whether it paints there.
type brush func(x, y float64) (color, bool)

func newCanvas(width, height int) *canvas {
	return &canvas{width, height, make([]color, width*height), make([]bool, width*height)}
}

func (c *canvas) has(x, y int) bool {
	return x >= 0 && y >= 0 && x < c.width && y < c.height && c.solid[y*c.width+x]
}

func (c *canvas) set(x, y int, to color) {
	if x >= 0 && y >= 0 && x < c.width && y < c.height {
		c.pixels[y*c.width+x], c.solid[y*c.width+x] = to, true
	}
}

// fill asks the brush about the middle of each pixel.
func (c *canvas) fill(b brush) *canvas {
	for i := range c.pixels {
		if to, ok := b(float64(i%c.width)+0.5, float64(i/c.width)+0.5); ok {
			c.pixels[i], c.solid[i] = to, true
		}
	}
	return c
}

// paint is fill with nine samples to a pixel. Edges blend into what is
// beneath, or into black, which suits the outline that most pictures get.
func (c *canvas) paint(b brush) *canvas {
	for i, under := range c.pixels {
		var sum color
		hits := 0.0
		for s := range 9 {
			if to, ok := b(float64(i%c.width)+(float64(s%3)+0.5)/3, float64(i/c.width)+(float64(s/3)+0.5)/3); ok {
				sum, hits = sum.Add(to), hits+1
			}
		}
		if hits > 2 || c.solid[i] {
			c.pixels[i], c.solid[i] = sum.Add(under.Scale(9-hits)).Scale(1.0/9), true
		}
	}
	return c
}

// draw lays another canvas on this one.
func (c *canvas) draw(left, top int, from *canvas) *canvas {
	for i, to := range from.pixels {
		if from.solid[i] {
			c.set(left+i%from.width, top+i/from.width, to)
		}
	}
	return c
}

func (c *canvas) drawCentered(top int, from *canvas) *canvas {
	return c.draw((c.width-from.width)/2, top, from)
}

// outlined returns the picture with a line one pixel wide round it.
func (c *canvas) outlined(ink color) *canvas {
	out := newCanvas(c.width, c.height)
	for i := range c.pixels {
		if x, y := i%c.width, i/c.width; c.has(x-1, y) || c.has(x+1, y) || c.has(x, y-1) || c.has(x, y+1) {
			out.set(x, y, ink)
		}
	}
	return out.draw(0, 0, c)
}

func (c *canvas) tinted(by func(color) color) *canvas {
	out := newCanvas(c.width, c.height).draw(0, 0, c)
	for i, p := range out.pixels {
		out.pixels[i] = by(p)
	}
	return out
}

func (c *canvas) crop(left, top, width, height int) *canvas {
	return newCanvas(width, height).draw(-left, -top, c)
}

func (c *canvas) reduce(nearest func(c color, x, y int) uint8) picture.Picture {
	p := picture.Picture{Width: c.width, Height: c.height, Indexed: make([]byte, len(c.pixels))}
	for i, pixel := range c.pixels {
		if p.Indexed[i] = palette.Transparent; c.solid[i] {
			p.Indexed[i] = nearest(pixel, i%c.width, i/c.width)
		}
	}
	return p
}

func ink() color   { return palette.Hex(0x0e0a07) }
func ember() color { return palette.Hex(0xe26a12) }
func teal() color  { return palette.Hex(0x2fc4ab) }

func gold(t float64) color {
	return palette.Ramp(t, palette.Hex(0x2a1a0a), palette.Hex(0x7f6629), palette.Hex(0xc2a04b), palette.Hex(0xffeea0))
}

func bone(t float64) color { return palette.Sand.At(1.15*t).Mix(palette.Hex(0xfff8d2), (t-0.87)*6) }

func blood(t float64) color {
	return palette.Ramp(t, palette.Hex(0x350405), palette.Hex(0x920905), palette.Hex(0xff2a14), palette.Hex(0xff9a40))
}

func stone(x, y, tone float64) color {
	return palette.Slate.At(tone * (0.65 + 0.7*palette.Noise(5).Fractal(x/64, y/64, 6, 6, 4)))
}

// bevel returns how far a point is inside a rectangle, and whether the nearest edge faces the light (1) or away (-1).
func bevel(x, y, width, height float64) (inside, lit float64) {
	near, far := min(x, y), min(width-x, height-y)
	return min(near, far), math.Copysign(1, far-near)
}

// slab is slate in a brass frame.
func slab(width, height int) *canvas {
	return newCanvas(width, height).fill(func(x, y float64) (color, bool) {
		switch inside, lit := bevel(x, y, float64(width), float64(height)); {
		case inside < 1:
			return gold(0.4 + 0.2*lit), true
		case inside < 2:
			return stone(x, y, 0.12-0.08*lit), true
		}
		return stone(x, y, 0.24), true
	})
}

// socket is a dark recess in a slab.
func socket(width, height int) *canvas {
	return newCanvas(width, height).fill(func(x, y float64) (color, bool) {
		if inside, lit := bevel(x, y, float64(width), float64(height)); inside < 1 {
			return stone(x, y, 0.22-0.2*lit), true
		}
		return stone(x, y, 0.1), true
	})
}

func ellipse(x, y, width, height float64) bool { return math.Hypot(x/width, y/height) < 1 }

// zigzag runs between -1 and 1 in straight lines, once as t grows by one.
func zigzag(t float64) float64 { return 4*math.Abs(t-math.Floor(t)-0.5) - 1 }
