package light

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// maxLuxels is the most luxels on a face. Engines take at most 126 each way in the standard lump.
const maxLuxels = 250_000

// mapping lays a lightmap over a face.
type mapping struct {
	axes   [2]winding.Plane // a point's distance from each is its place in the lightmap
	size   [2]int
	origin vec    // of luxel (0, 0), on the face's plane
	steps  [2]vec // from one luxel to the next
}

func (m *mapping) luxels() int { return m.size[0] * m.size[1] }

// textureMapping follows a face's texture, with a luxel every scale texels.
func textureMapping(level *bsp.File, f *face, scale int) (m mapping, ok bool) {
	first, size := level.LightmapExtent(f.Face)
	for axis, v := range f.info.Vecs {
		normal := widen(geom.Vec3(v[:3]))
		m.axes[axis] = winding.Plane{Normal: normal.Scale(1 / float64(scale)), Dist: (normal.Dot(f.model.offset) - float64(v[3])) / float64(scale)}
	}
	if scale != bsp.LuxelSize {
		first, size = extent(len(f.points), func(i, axis int) float64 {
			return float64(f.info.Project(level.Corner(f.Face, i))[axis]) / float64(scale)
		})
	}
	return m, m.place(f, first, size)
}

// worldMapping follows the two axes that lie nearest to a face, with a luxel every spacing units.
func worldMapping(f *face, spacing float64) (m mapping, ok bool) {
	for axis := range m.axes {
		m.axes[axis].Normal = winding.Axis((f.plane.Normal.MajorAxis() + 1 + axis) % 3).Scale(1 / spacing)
	}
	first, size := extent(len(f.points), func(i, axis int) float64 { return m.axes[axis].Distance(f.points[i]) })
	return m, m.place(f, first, size)
}

// extent returns the luxels that surround n points.
func extent(n int, place func(point, axis int) float64) (first, size [2]int) {
	for axis := range 2 {
		lo, hi := math.Inf(1), math.Inf(-1)
		for i := range n {
			lo, hi = min(lo, place(i, axis)), max(hi, place(i, axis))
		}
		first[axis] = int(geom.ToInt(math.Floor(lo)))
		size[axis] = int(geom.ToInt(math.Ceil(hi))) - first[axis] + 1
	}
	return first, size
}

// place moves the axes to the first luxel and inverts them. It fails if the
// texture is seen edge on from the face, or the lightmap would be too large.
func (m *mapping) place(f *face, first, size [2]int) bool {
	m.size = size
	m.axes[0].Dist += float64(first[0])
	m.axes[1].Dist += float64(first[1])
	s, t, n := m.axes[0].Normal, m.axes[1].Normal, f.plane.Normal
	volume := s.Cross(t).Dot(n)
	if !(math.Abs(volume) > 1e-6*s.Length()*t.Length()) || min(size[0], size[1]) < 1 || float64(size[0])*float64(size[1]) > maxLuxels {
		return false
	}
	m.steps = [2]vec{t.Cross(n).Scale(1 / volume), n.Cross(s).Scale(1 / volume)}
	m.origin = s.Cross(t).Scale(f.plane.Dist/volume).AddScaled(m.axes[0].Dist, m.steps[0]).AddScaled(m.axes[1].Dist, m.steps[1])
	return true
}

func (m *mapping) point(s, t float64) vec {
	return m.origin.AddScaled(s, m.steps[0]).AddScaled(t, m.steps[1])
}

// resample returns an image that was made for m as one for another mapping of the same face.
func (m *mapping) resample(image []rgb, to *mapping) []rgb {
	if image == nil {
		return nil
	}
	out := make([]rgb, to.luxels())
	for i := range out {
		p := to.point(float64(i%to.size[0]), float64(i/to.size[0]))
		out[i] = bilinear(m.axes[0].Distance(p), m.axes[1].Distance(p), func(s, t int) rgb {
			return image[geom.Clamp(t, 0, m.size[1]-1)*m.size[0]+geom.Clamp(s, 0, m.size[0]-1)]
		})
	}
	return out
}
