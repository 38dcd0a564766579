package qbsp

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A placement moves brushes: it scales them, turns them and then shifts them.
type placement struct {
	scale  winding.Vec
	axes   [3]winding.Vec // where x, y and z point after the turn
	offset winding.Vec
}

// newPlacement takes angles as pitch, yaw and roll.
func newPlacement(scale, angles, offset winding.Vec) placement {
	sp, cp := sinCos(angles.X)
	sy, cy := sinCos(angles.Y)
	sr, cr := sinCos(angles.Z)
	forward, level := winding.Vec{X: cp * cy, Y: cp * sy, Z: -sp}, winding.Vec{X: -sy, Y: cy}
	left := level.Scale(cr).AddScaled(sr, forward.Cross(level))
	return placement{scale, [3]winding.Vec{forward, left, forward.Cross(left)}, offset}
}

func unmoved() placement {
	return newPlacement(winding.Vec{X: 1, Y: 1, Z: 1}, winding.Vec{}, winding.Vec{})
}

// gradient returns the function that has at each moved point the value that g had before.
func (m *placement) gradient(g gradient) gradient {
	along := m.axes[0].Scale(g.along.X/m.scale.X).AddScaled(g.along.Y/m.scale.Y, m.axes[1]).AddScaled(g.along.Z/m.scale.Z, m.axes[2])
	return gradient{along, g.offset - along.Dot(m.offset)}
}

// plane returns a face's plane after the move. A plane that is all but along an axis is made so.
func (m *placement) plane(f *qmap.Face) (winding.Plane, bool) {
	var points [3]winding.Vec
	for i, p := range f.Points {
		points[i] = m.offset.AddScaled(p[0]*m.scale.X, m.axes[0]).AddScaled(p[1]*m.scale.Y, m.axes[1]).AddScaled(p[2]*m.scale.Z, m.axes[2])
	}
	p, ok := winding.PlaneThrough(points[0], points[1], points[2])
	if m.scale.X*m.scale.Y*m.scale.Z < 0 {
		p = p.Flip() // a mirror turns clockwise around
	}
	for axis := range 3 {
		if math.Abs(p.Normal.At(axis)) < 1e-7 {
			p.Normal = p.Normal.With(axis, 0)
		}
	}
	p.Normal, _ = p.Normal.Normalize()
	if p.Dist = p.Normal.Dot(points[1]); p.Normal.Abs() == winding.Axis(p.Normal.MajorAxis()) {
		p.Dist = snap(p.Dist)
	}
	return p, ok && math.Abs(p.Dist) < math.MaxFloat32
}
