package rig

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// A transform is where the three axes and the origin end up.
type transform struct{ x, y, z, origin geom.Vec3 }

func stretch(k geom.Vec3) transform {
	return transform{x: geom.Vec3{k[0], 0, 0}, y: geom.Vec3{0, k[1], 0}, z: geom.Vec3{0, 0, k[2]}}
}

func identity() transform { return stretch(Vec(1, 1, 1)) }

func shift(by geom.Vec3) transform {
	t := identity()
	t.origin = by
	return t
}

func rotation(angles geom.Vec3) transform {
	forward, right, up := geom.Basis(angles)
	return transform{x: forward, y: right.Neg(), z: up}
}

func (t transform) direction(v geom.Vec3) geom.Vec3 {
	return t.x.Scale(v[0]).AddScaled(v[1], t.y).AddScaled(v[2], t.z)
}

func (t transform) point(v geom.Vec3) geom.Vec3 { return t.direction(v).Add(t.origin) }

func (t transform) after(u transform) transform {
	return transform{t.direction(u.x), t.direction(u.y), t.direction(u.z), t.point(u.origin)}
}

func (t transform) mirrors() bool { return t.x.Cross(t.y).Dot(t.z) < 0 }

func (t transform) scale() float32 { return t.x.Length() }

// swing returns the least rotation that carries the segment a-b to lie along c-d, with a at c.
func swing(a, b, c, d geom.Vec3) transform {
	from, to := unit(b.Sub(a)), unit(d.Sub(c))
	axis, cos := from.Cross(to), from.Dot(to)
	turn := func(v geom.Vec3) geom.Vec3 { // Rodrigues' formula
		return v.Scale(cos).Add(axis.Cross(v)).AddScaled(axis.Dot(v)/max(1+cos, 1e-4), axis)
	}
	return transform{turn(Vec(1, 0, 0)), turn(Vec(0, 1, 0)), turn(Vec(0, 0, 1)), c}.after(shift(a.Neg()))
}

func unit(v geom.Vec3) geom.Vec3 {
	direction, _ := v.Normalize()
	return direction
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }
