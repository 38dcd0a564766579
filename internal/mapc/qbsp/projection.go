package qbsp

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A projection gives a point's two texture coordinates, in texels.
type projection [2]gradient

// A gradient is a linear function of space.
type gradient struct {
	along  winding.Vec
	offset float64
}

func (g gradient) at(p winding.Vec) float64 { return g.along.Dot(p) + g.offset }

func vec(v [3]float64) winding.Vec { return winding.Vec{X: v[0], Y: v[1], Z: v[2]} }

func facePlane(f *qmap.Face) (winding.Plane, bool) {
	return winding.PlaneThrough(vec(f.Points[0]), vec(f.Points[1]), vec(f.Points[2]))
}

// sinCos is exact at right angles, so that what is turned by one stays on the grid.
func sinCos(degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(degrees * (math.Pi / 180))
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin) + 0, math.Round(cos) + 0
	}
	return sin, cos
}

// quakeEdAxes returns the world axes that s and t follow before they are turned.
// t runs against its axis. In a tie floors come first, unless lastWins.
func quakeEdAxes(normal winding.Vec, lastWins bool) (s, t int) {
	n := normal.Abs()
	beats := func(a, b float64) bool { return a > b || lastWins && a == b }
	switch {
	case beats(n.Y, max(n.X, n.Z)):
		return 0, 2
	case beats(n.X, n.Z):
		return 1, 2
	}
	return 0, 1
}

// primitiveAxes returns the frame in a plane that brush primitives start from: level, and downhill.
func primitiveAxes(normal winding.Vec) (s, t winding.Vec) {
	s, length := winding.Vec{X: -normal.Y, Y: normal.X}.Normalize()
	if length < 1e-6 {
		s = winding.Vec{Y: 1}
	}
	return s, s.Cross(normal)
}

// project works out a face's projection. size is its texture's, which only brush primitives need.
func project(f *qmap.Face, normal winding.Vec, size [2]float64, newAxes bool) (p projection) {
	scaled := func(s, t winding.Vec) {
		for i, v := range [2]winding.Vec{s, t} {
			if scale := f.Scale[i]; scale != 0 {
				v = winding.Vec{X: v.X / scale, Y: v.Y / scale, Z: v.Z / scale}
			}
			p[i] = gradient{v, f.Shift[i]}
		}
	}
	switch f.Style {
	case qmap.QuakeEd:
		s, t := quakeEdAxes(normal, newAxes)
		sin, cos := sinCos(f.Rotation)
		scaled(winding.Vec{}.With(s, cos).With(t, sin), winding.Vec{}.With(s, sin).With(t, 0-cos))
	case qmap.Valve:
		scaled(vec(f.Axes[0]), vec(f.Axes[1]))
	case qmap.Primitive:
		s, t := primitiveAxes(normal)
		for i, row := range f.Axes {
			p[i] = gradient{s.Scale(row[0]).AddScaled(row[1], t).Scale(size[i]), row[2] * size[i]}
		}
	case qmap.QuArK1, qmap.QuArK2:
		// The first point is texel (0, 0), and the others are (128, 0) and (0, -128).
		zero := vec(f.Points[0])
		s, t := vec(f.Points[2]).Sub(zero), vec(f.Points[1]).Sub(zero)
		if f.Style == qmap.QuArK2 {
			s, t = t, s
		}
		acrossT, acrossS := t.Cross(normal), s.Cross(normal)
		p[0].along, p[1].along = acrossT.Scale(128/acrossT.Dot(s)), acrossS.Scale(-128/acrossS.Dot(t))
		p[0].offset, p[1].offset = -p[0].along.Dot(zero), -p[1].along.Dot(zero)
	}
	return p
}

// covers reports whether the projection spreads a texture over a plane, and does not just smear it.
func (p projection) covers(normal winding.Vec) bool {
	through, length := p[0].along.Cross(p[1].along).Normalize()
	return math.Abs(through.Dot(normal)) >= 1e-4 && length+math.Abs(p[0].offset)+math.Abs(p[1].offset) < 1e30
}
