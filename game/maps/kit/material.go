package kit

import (
	"cmp"
	"math"

	"github.com/temblor-engine/temblor/game/art/textures"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Fit says how a texture is placed on a shape.
type Fit uint8

// The fits.
const (
	Tiled     Fit = iota // repeats from the world's origin, so neighbours line up
	Banded               // as tall as the shape, and repeats sideways
	Stretched            // covers the shape once
)

// A Material is a texture and how to place it.
type Material struct {
	Texture string
	Fit     Fit
	Scale   float64 // of a Tiled one; 0 means 1
}

// A Look gives materials to faces by the way that they face. Wall stands in for any that is left out.
type Look struct {
	Wall, Floor, Ceiling Material
	End                  Material // faces across the site's x axis, such as a window's glass
}

// Plain is one tiled texture all over.
func Plain(texture string) Look { return Look{Wall: Material{Texture: texture}} }

func (l Look) material(normal, forward winding.Vec) Material {
	switch {
	case normal.Z > 0.5:
		return cmp.Or(l.Floor, l.Wall)
	case normal.Z < -0.1:
		return cmp.Or(l.Ceiling, l.Wall)
	case math.Abs(normal.Dot(forward)) > 0.99:
		return cmp.Or(l.End, l.Wall)
	}
	return l.Wall
}

// place lays the texture in the plane of a face: its rows level, and its top uphill.
func (m Material) place(normal winding.Vec, shape Shape, yaw int) surface {
	right, _ := winding.Axis(2).Cross(normal).Normalize()
	if math.Abs(normal.Z) > 0.999 {
		if right = winding.Axis(0); m.Fit != Tiled {
			right = turn(P{1, 0, 0}, yaw).vec()
		}
	}
	tidy := func(v float64) float64 { return math.Round(v*1e4)/1e4 + 0 }
	s := surface{texture: m.Texture}
	width, height, _ := textures.Size(m.Texture) // an unknown texture is qbsp's to report
	for i, axis := range []winding.Vec{right, right.Cross(normal)} {
		s.axes[i], s.scale[i] = [3]float64{tidy(axis.X), tidy(axis.Y), tidy(axis.Z)}, cmp.Or(m.Scale, 1)
		if m.Fit == Stretched || m.Fit == Banded && i == 1 {
			lo, hi, size := math.Inf(1), math.Inf(-1), float64([]int{width, height}[i])
			for _, p := range shape {
				lo, hi = min(lo, axis.Dot(p.vec())), max(hi, axis.Dot(p.vec()))
			}
			s.scale[i] = tidy((hi - lo) / size)
			s.shift[i] = tidy(math.Mod(-lo/s.scale[i], size))
		}
	}
	return s
}
