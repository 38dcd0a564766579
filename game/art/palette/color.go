package palette

import (
	"image/color"
	"math"
)

// A Color has channels from 0 to 1, as a display shows them (sRGB).
type Color struct{ R, G, B float64 }

// Hex returns the colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float64(rgb>>16&255) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255}
}

// Scale brightens or darkens.
func (c Color) Scale(k float64) Color { return Color{c.R * k, c.G * k, c.B * k} }

// Add lays light on light.
func (c Color) Add(d Color) Color { return Color{c.R + d.R, c.G + d.G, c.B + d.B} }

// Mix goes from c, where t is 0 or less, to d, where it is 1 or more.
func (c Color) Mix(d Color, t float64) Color { return c.Scale(1 - Clamp(t)).Add(d.Scale(Clamp(t))) }

// RGBA8 rounds the colour to bytes.
func (c Color) RGBA8() color.RGBA {
	round := func(v float64) uint8 { return uint8(math.Round(Clamp(v) * 255)) }
	return color.RGBA{round(c.R), round(c.G), round(c.B), 255}
}

// Ramp runs through two or more evenly spaced colours as t goes from 0 to 1.
func Ramp(t float64, stops ...Color) Color {
	t = Clamp(t) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return stops[i].Mix(stops[i+1], t-float64(i))
}

// Clamp keeps a value between 0 and 1.
func Clamp(v float64) float64 { return min(max(v, 0), 1) }

// Smooth eases from 0, where v is at from, to 1, where it is at to. Either may be the greater.
func Smooth(from, to, v float64) float64 {
	t := Clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}
