package draw2d

import (
	"math"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Vec2 is x and y.
type Vec2 [2]float32

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v[0] + w[0], v[1] + w[1]} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v[0] - w[0], v[1] - w[1]} }

// Scale returns v times a number.
func (v Vec2) Scale(by float32) Vec2 { return Vec2{v[0] * by, v[1] * by} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float32 { return v[0]*w[0] + v[1]*w[1] }

// Length returns the distance from the origin.
func (v Vec2) Length() float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Heading returns the vector of length 1 that is so many radians clockwise from x.
func Heading(angle float32) Vec2 {
	sin, cos := math.Sincos(float64(angle))
	return Vec2{float32(cos), float32(sin)}
}

// Rect is a rectangle, by its top left and bottom right corners.
type Rect struct{ Min, Max Vec2 }

// Center returns the middle.
func (r Rect) Center() Vec2 { return r.Min.Add(r.Max).Scale(0.5) }

// Size returns the width and the height.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }

func (r Rect) box() stream.Box { return stream.Box{r.Min[0], r.Min[1], r.Max[0], r.Max[1]} }
func rectOf(b stream.Box) Rect { return Rect{Vec2{b[0], b[1]}, Vec2{b[2], b[3]}} }

// Color is red, green, blue and opacity, not premultiplied. The zero value draws nothing.
type Color [4]uint8

// White returns the colour that leaves a texture as it is.
func White() Color { return Color{255, 255, 255, 255} }

// Mix returns the colour that is a share, from 0 to 1, of the way to another.
func (c Color) Mix(to Color, share float32) Color {
	share = min(max(share, 0), 1)
	for i := range c {
		c[i] = uint8(float32(c[i]) + (float32(to[i])-float32(c[i]))*share + 0.5)
	}
	return c
}
