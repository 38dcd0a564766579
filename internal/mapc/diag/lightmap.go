package diag

import (
	"math"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A lightmap is one style of a face's light.
type lightmap struct {
	offset       int
	origin, size [2]int
}

// maxLuxels is the most luxels along a lightmap that our engine draws, which is more than any other.
const maxLuxels = 2048

// lightmaps returns a face's lightmaps by style. ok is false if they are not all in the lump.
func (l *Level) lightmaps(face *bsp.Face) (maps map[byte]lightmap, ok bool) {
	if face.LightOffset < 0 || face.Styles[0] == bsp.NoStyle {
		return nil, true
	}
	m := lightmap{offset: int(face.LightOffset)}
	if m.origin, m.size = l.LightmapExtent(face); min(m.size[0], m.size[1]) < 1 || max(m.size[0], m.size[1]) > maxLuxels {
		return nil, false
	}
	maps = map[byte]lightmap{}
	for _, style := range face.Styles {
		if style == bsp.NoStyle {
			break
		}
		maps[style] = m
		if m.offset += m.size[0] * m.size[1]; m.offset > len(l.Lighting) {
			return nil, false
		}
	}
	return maps, true
}

// luxel returns a sample's colour. The zero lightmap is black.
func (l *Level) luxel(m lightmap, s, t int) (rgb [3]float64) {
	if m.size[0] == 0 {
		return rgb
	}
	i := m.offset + geom.Clamp(t, 0, m.size[1]-1)*m.size[0] + geom.Clamp(s, 0, m.size[0]-1)
	if l.RGB == nil {
		grey := float64(l.Lighting[i])
		return [3]float64{grey, grey, grey}
	}
	return [3]float64{float64(l.RGB[3*i]), float64(l.RGB[3*i+1]), float64(l.RGB[3*i+2])}
}

// lightAt returns a face's light at a point, filtered as an engine draws it, with every style at normal brightness.
func (l *Level) lightAt(face *bsp.Face, maps map[byte]lightmap, p winding.Vec) (rgb [3]float64) {
	st := l.TexInfos[face.TexInfo].Project(p.Vec3())
	for _, style := range face.Styles {
		m := maps[style]
		s, t := float64(st[0])/bsp.LuxelSize-float64(m.origin[0]), float64(st[1])/bsp.LuxelSize-float64(m.origin[1])
		for corner := range 4 {
			cs, ct := math.Floor(s)+float64(corner&1), math.Floor(t)+float64(corner>>1)
			for i, v := range l.luxel(m, int(cs), int(ct)) {
				rgb[i] += v * (1 - math.Abs(s-cs)) * (1 - math.Abs(t-ct))
			}
		}
	}
	return rgb
}
