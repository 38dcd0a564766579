// Package geom is the arithmetic of space: vectors, angles, boxes and planes.
//
// Quake's x points east, y north and z up; a player is 56 units tall. Game
// physics must give the same bits on every processor, so each product here is
// wrapped in a conversion, which forbids Go to fuse it with an addition.
// Its counterpart in the C engine is mathlib.c.
package geom

import (
	"math"
	"runtime"
)

// Vec3 is a point, a direction, or three angles in degrees.
type Vec3 [3]float32

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

// Neg returns -a.
func (a Vec3) Neg() Vec3 { return Vec3{-a[0], -a[1], -a[2]} }

// Scale returns a times s.
func (a Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(a[0] * s), float32(a[1] * s), float32(a[2] * s)}
}

// AddScaled returns a + s*b. C: VectorMA.
func (a Vec3) AddScaled(s float32, b Vec3) Vec3 {
	return Vec3{a[0] + float32(s*b[0]), a[1] + float32(s*b[1]), a[2] + float32(s*b[2])}
}

// Lerp returns the point the fraction t of the way from a to b.
func (a Vec3) Lerp(b Vec3, t float32) Vec3 { return a.AddScaled(t, b.Sub(a)) }

// Dot returns the dot product, rounded to float32 at each step.
func (a Vec3) Dot(b Vec3) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// Dot64 returns the dot product in double precision. C: DoublePrecisionDotProduct.
func (a Vec3) Dot64(b Vec3) float64 {
	// A product of two float32 values is exact in float64, so fusing changes nothing.
	return float64(a[0])*float64(b[0]) + float64(a[1])*float64(b[1]) + float64(a[2])*float64(b[2])
}

// Cross returns the cross product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float32(a[1]*b[2]) - float32(a[2]*b[1]),
		float32(a[2]*b[0]) - float32(a[0]*b[2]),
		float32(a[0]*b[1]) - float32(a[1]*b[0]),
	}
}

// Length returns the distance from the origin to a.
func (a Vec3) Length() float32 { return float32(math.Sqrt(float64(a.Dot(a)))) }

// Normalize returns a's direction and length. The zero vector stays zero.
func (a Vec3) Normalize() (direction Vec3, length float32) {
	length = a.Length()
	if length == 0 {
		return a, 0
	}
	return a.Scale(1 / length), length
}

// ToInt truncates as C does on x86-64, where NaN and values out of range give
// the lowest integer. Go leaves those cases to the processor.
func ToInt[F float32 | float64](f F) int32 {
	if runtime.GOARCH == "amd64" || f >= math.MinInt32 && f < 1<<31 {
		return int32(f)
	}
	return math.MinInt32
}

// Clamp returns v limited to lo..hi, and lo for NaN.
func Clamp[N int | int32 | float32 | float64](v, lo, hi N) N {
	if v > hi {
		return hi
	}
	if v >= lo {
		return v
	}
	return lo
}
