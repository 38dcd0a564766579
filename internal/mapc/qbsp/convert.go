package qbsp

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Convert rewrites every face of a map in one style: QuakeEd, Valve or Primitive.
// It returns how many had a slanted texture, which QuakeEd cannot express.
func Convert(path string, entities []qmap.Entity, style qmap.Style, opt Options) (inexact int) {
	textures := newLibrary(&opt)
	for i := range entities {
		e := &entities[i]
		if keys(e.Entity).is("worldspawn") {
			textures.openWads(path, keys(e.Entity))
			if e.Pairs = keys(e.Entity).without("mapversion"); style == qmap.Valve {
				e.Set("mapversion", "220")
			}
		}
		for _, b := range e.Brushes {
			for j := range b.Faces {
				if !restyle(&b.Faces[j], style, textures.size(b.Faces[j].Texture), opt.NewAxes) {
					inexact++
				}
			}
		}
	}
	return inexact
}

func restyle(f *qmap.Face, style qmap.Style, size [2]float64, newAxes bool) (exact bool) {
	if f.Style == style {
		return true
	}
	plane, ok := facePlane(f)
	if !ok {
		plane.Normal = winding.Axis(2) // the face will be dropped, so any projection serves
	}
	p := project(f, plane.Normal, size, newAxes)
	if !p.covers(plane.Normal) {
		p = project(&qmap.Face{}, plane.Normal, size, newAxes)
	}
	f.Projection = qmap.Projection{Style: style}
	switch style {
	case qmap.Valve:
		for i, g := range p {
			axis, length := g.along.Normalize()
			f.Axes[i], f.Shift[i], f.Scale[i] = [3]float64{axis.X, axis.Y, axis.Z}, g.offset, 1/length
		}
	case qmap.Primitive:
		s, t := primitiveAxes(plane.Normal)
		for i, g := range p {
			f.Axes[i] = [3]float64{g.along.Dot(s) / size[i], g.along.Dot(t) / size[i], g.at(plane.Normal.Scale(plane.Dist)) / size[i]}
		}
	default:
		return fitQuakeEd(f, p, plane.Normal, newAxes)
	}
	return true
}

// fitQuakeEd matches s exactly, and t as far as it is square with s.
func fitQuakeEd(f *qmap.Face, p projection, normal winding.Vec, newAxes bool) (exact bool) {
	s, t := quakeEdAxes(normal, newAxes)
	// On the plane the third coordinate follows from the other two, so it can be folded into them.
	var flat [2]winding.Vec
	for i, g := range p {
		v := g.along.AddScaled(-g.along.At(3-s-t)/normal.At(3-s-t), normal)
		flat[i] = winding.Vec{X: v.At(s), Y: v.At(t)}
	}
	along, length := flat[0].Normalize()
	f.Rotation = math.Atan2(along.Y, along.X) * (180 / math.Pi)
	f.Scale = [2]float64{1 / length, 1 / flat[1].Dot(winding.Vec{X: along.Y, Y: -along.X})}
	for i, g := range project(f, normal, [2]float64{}, newAxes) {
		f.Shift[i] = p[i].at(vec(f.Points[0])) - g.at(vec(f.Points[0]))
	}
	return math.Abs(flat[1].Dot(along)) < 1e-4*flat[1].Length()
}
