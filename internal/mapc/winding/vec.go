package winding

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Vec is a point or a direction. It is a struct because Go keeps a struct in
// registers, and an array in memory. As in package geom, products are wrapped
// in conversions, so that a map compiles to the same bytes on every processor.
type Vec struct{ X, Y, Z float64 }

// FromVec3 widens a stored vector.
func FromVec3(v geom.Vec3) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Vec3 rounds a to the precision in which levels are stored.
func (a Vec) Vec3() geom.Vec3 { return geom.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// Axis returns the unit vector along axis 0, 1 or 2.
func Axis(axis int) Vec { return Vec{}.With(axis, 1) }

// At returns the component along axis 0, 1 or 2.
func (a Vec) At(axis int) float64 {
	switch axis {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// With returns a with one component replaced.
func (a Vec) With(axis int, v float64) Vec {
	switch axis {
	case 0:
		a.X = v
	case 1:
		a.Y = v
	default:
		a.Z = v
	}
	return a
}

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Neg returns -a, with no negative zeros.
func (a Vec) Neg() Vec { return Vec{0 - a.X, 0 - a.Y, 0 - a.Z} }

// Scale returns a times s.
func (a Vec) Scale(s float64) Vec { return Vec{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)} }

// AddScaled returns a + s*b.
func (a Vec) AddScaled(s float64, b Vec) Vec {
	return Vec{a.X + float64(s*b.X), a.Y + float64(s*b.Y), a.Z + float64(s*b.Z)}
}

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// Length returns the distance from the origin to a.
func (a Vec) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Normalize returns a's direction and length. The zero vector stays zero.
func (a Vec) Normalize() (direction Vec, length float64) {
	length = a.Length()
	if length == 0 {
		return a, 0
	}
	return Vec{a.X / length, a.Y / length, a.Z / length}, length
}

// Abs returns a with every component made positive.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// MajorAxis returns the axis along which a is longest, the first in a tie.
func (a Vec) MajorAxis() int {
	switch a = a.Abs(); {
	case a.X >= a.Y && a.X >= a.Z:
		return 0
	case a.Y >= a.Z:
		return 1
	}
	return 2
}

// Plane is the points p where Normal·p equals Dist. Its front is where Normal points.
type Plane struct {
	Normal Vec
	Dist   float64
}

// FromPlane widens a stored plane.
func FromPlane(p geom.Plane) Plane { return Plane{FromVec3(p.Normal), float64(p.Dist)} }

// PlaneThrough returns the plane from whose front a, b and c run clockwise.
// There is none if they lie on a line.
func PlaneThrough(a, b, c Vec) (p Plane, ok bool) {
	normal, length := a.Sub(b).Cross(c.Sub(b)).Normalize()
	return Plane{normal, normal.Dot(b)}, length > 1e-9
}

// Distance returns how far v is in front of the plane.
func (p Plane) Distance(v Vec) float64 { return p.Normal.Dot(v) - p.Dist }

// Flip returns the same plane with front and back exchanged.
func (p Plane) Flip() Plane { return Plane{p.Normal.Neg(), 0 - p.Dist} }

// Box is the space between two corners, with sides along the axes.
type Box struct{ Min, Max Vec }

// EmptyBox returns a box that holds nothing, to be grown by Include.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Vec{far, far, far}, Vec{-far, -far, -far}}
}

// IsEmpty reports whether b holds no point.
func (b Box) IsEmpty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z }

// Include grows b to hold each of points.
func (b *Box) Include(points ...Vec) {
	// Comparisons, as min and max are slower: they look out for NaN and negative zero.
	lo, hi := b.Min, b.Max
	for _, p := range points {
		if p.X < lo.X {
			lo.X = p.X
		}
		if p.X > hi.X {
			hi.X = p.X
		}
		if p.Y < lo.Y {
			lo.Y = p.Y
		}
		if p.Y > hi.Y {
			hi.Y = p.Y
		}
		if p.Z < lo.Z {
			lo.Z = p.Z
		}
		if p.Z > hi.Z {
			hi.Z = p.Z
		}
	}
	b.Min, b.Max = lo, hi
}

// Union returns the smallest box that holds b and o.
func (b Box) Union(o Box) Box {
	if !o.IsEmpty() {
		b.Include(o.Min, o.Max)
	}
	return b
}

// Grow returns b with every side moved out by margin.
func (b Box) Grow(margin float64) Box {
	m := Vec{margin, margin, margin}
	return Box{b.Min.Sub(m), b.Max.Add(m)}
}

// Center returns the middle of b.
func (b Box) Center() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns b's length along each axis.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Touches reports whether two boxes overlap or meet.
func (b *Box) Touches(o *Box) bool {
	return b.Min.X <= o.Max.X && b.Min.Y <= o.Max.Y && b.Min.Z <= o.Max.Z &&
		b.Max.X >= o.Min.X && b.Max.Y >= o.Min.Y && b.Max.Z >= o.Min.Z
}

// Box32 rounds b to the precision in which levels are stored.
func (b Box) Box32() geom.Box { return geom.Box{Min: b.Min.Vec3(), Max: b.Max.Vec3()} }
