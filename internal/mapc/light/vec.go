package light

import (
	"fmt"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

type (
	vec = winding.Vec
	rgb = geom.Vec3
)

func widen(v geom.Vec3) vec { return winding.FromVec3(v) }

func grey(v float32) rgb { return rgb{v, v, v} }

func tinted(a, b rgb) rgb { return rgb{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

func brighter(a, b rgb) rgb { return rgb{max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])} }

func brightness(c rgb) float32 { return (c[0] + c[1] + c[2]) / 3 }

func peak(c rgb) float32 { return max(c[0], c[1], c[2]) }

func bilinear(x, y float64, at func(x, y int) rgb) rgb {
	left, top := math.Floor(x), math.Floor(y)
	row := func(y int) rgb { return at(int(left), y).Lerp(at(int(left)+1, y), float32(x-left)) }
	return row(int(top)).Lerp(row(int(top)+1), float32(y-top))
}

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// heading returns the direction at a yaw and a pitch in radians. Here, unlike in the engine, up is positive.
func heading(yaw, pitch float64) vec {
	return vec{X: math.Cos(yaw) * math.Cos(pitch), Y: math.Sin(yaw) * math.Cos(pitch), Z: math.Sin(pitch)}
}

func mangleDirection(mangle vec) vec { return heading(radians(mangle.X), radians(mangle.Y)) }

func position(p vec) string { return fmt.Sprintf("(%.0f %.0f %.0f)", p.X, p.Y, p.Z) }
