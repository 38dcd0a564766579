package soft

import (
	"math"
	"math/bits"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// faceLight is a face and what shines on it.
type faceLight struct {
	solid   *solid
	face    int32
	surface *stream.Surface
	lights  uint64 // a bit for each dynamic light that reaches it
}

// local returns a point of the world in the solid's coordinates.
func (s *solid) local(p geom.Vec3) geom.Vec3 {
	if s.brush == nil {
		return p
	}
	return undo(&s.brush.Transform, p.Sub(s.brush.Origin))
}

func (p *painter) lightsTouching(s *solid, f *face) (mask uint64) {
	lights := p.frame.Scene.Lights
	for i := range lights[:min(len(lights), stream.MaxLights)] {
		origin, reach := s.local(lights[i].Origin), (lights[i].Radius-max(lights[i].MinLight, 0))/s.scale
		// What is not spent on reaching the plane is left to reach the face's box.
		height := f.plane.Distance(origin)
		if left := reach - abs(height); left > 0 && f.bounds.distanceSquared(origin.AddScaled(-height, f.plane.Normal)) < left*left {
			mask |= 1 << i
		}
	}
	return mask
}

// lightmap is one face's light at this moment, a colour for each luxel, in which 255 doubles.
type lightmap struct {
	lanes.Picture
	mapping       lanes.Mapping
	origin        [2]int32
	width, height int
	sums          []geom.Vec3
}

// mix adds up a face's styles and dynamic lights. C: R_BuildLightMap.
func (m *lightmap) mix(f *stream.Frame, l *faceLight) {
	surface := l.surface
	m.origin, m.width, m.height = surface.LightOrigin, int(surface.LightSize[0]), int(surface.LightSize[1])
	// Only a face with no lightmap can claim a size that the file does not back.
	const mostBare = 256
	if surface.NumStyles == 0 && (l.lights == 0 || max(m.width, m.height) > mostBare) || min(m.width, m.height) < 1 {
		m.width, m.height = 1, 1
	}
	count := m.width * m.height
	m.sums, m.Texels = resized(m.sums, count), resized(m.Texels, count)
	m.SetLevel(0, 0, m.width, m.width, m.height)
	if clear(m.sums); f.Settings.NoLightmaps {
		for i := range m.sums {
			m.sums[i] = geom.Vec3{128, 128, 128}
		}
	} else {
		for layer, style := range surface.Styles[:surface.NumStyles] {
			in, brightness := l.solid.world.source.Light[3*(int(surface.LightOffset)+layer*count):][:3*count], f.Scene.Styles[style]
			for i := range m.sums {
				sum, luxel := &m.sums[i], in[3*i:][:3]
				sum[0], sum[1], sum[2] = sum[0]+brightness*float32(luxel[0]), sum[1]+brightness*float32(luxel[1]), sum[2]+brightness*float32(luxel[2])
			}
		}
	}
	for rest := l.lights; rest != 0; rest &= rest - 1 {
		m.addLight(l, &f.Scene.Lights[bits.TrailingZeros64(rest)])
	}
	for i := range m.sums {
		channel := func(c int) uint32 { return uint32(min(max(int32(m.sums[i][c]+0.5), 0), 255)) }
		m.Texels[i] = channel(0) | channel(1)<<8 | channel(2)<<16
	}
}

// A light spends its radius first on reaching the plane and then along it. C: R_AddDynamicLights.
func (m *lightmap) addLight(l *faceLight, light *stream.Light) {
	s, file := l.solid, l.solid.world.source.BSP
	plane, vectors := &s.world.faces[l.face].plane, &file.TexInfos[file.Faces[l.face].TexInfo].Vecs
	origin := s.local(light.Origin)
	height := plane.Distance(origin)
	foot, reach := origin.AddScaled(-height, plane.Normal), light.Radius-abs(height)*s.scale

	// The steps along the plane that change one texture coordinate by a luxel, and not the other.
	sAxis, tAxis := geom.Vec3(vectors[0][:3]), geom.Vec3(vectors[1][:3])
	across, down := tAxis.Cross(plane.Normal), plane.Normal.Cross(sAxis)
	step := bsp.LuxelSize * s.scale / sAxis.Dot(across)
	across, down = across.Scale(step), down.Scale(step)
	first := across.Scale(float32(m.origin[0])-(foot.Dot(sAxis)+vectors[0][3])/bsp.LuxelSize).
		AddScaled(float32(m.origin[1])-(foot.Dot(tAxis)+vectors[1][3])/bsp.LuxelSize, down)

	for y := range m.height {
		start, row := first.AddScaled(float32(y), down), m.sums[y*m.width:][:m.width]
		for x := range row {
			dx, dy, dz := start[0]+float32(x)*across[0], start[1]+float32(x)*across[1], start[2]+float32(x)*across[2]
			left := reach - float32(math.Sqrt(float64(dx*dx+dy*dy+dz*dz)))
			edge := (left - light.MinLight) * (1.0 / 16)
			if reached := left > 0 && edge > 0; !reached {
				continue
			}
			if left *= 255.0 / 256; edge < 1 {
				left *= edge
			}
			sum := &row[x]
			sum[0], sum[1], sum[2] = sum[0]+left*light.Color[0], sum[1]+left*light.Color[1], sum[2]+left*light.Color[2]
		}
	}
}

// aim makes the lightmap ready to sample, by texture coordinates that lack an offset.
func (m *lightmap) aim(offset [2]float32) {
	width, height := float32(m.width), float32(m.height)
	m.mapping = lanes.Mapping{
		ScaleU: 1 / (bsp.LuxelSize * width), BiasU: (offset[0]/bsp.LuxelSize - float32(m.origin[0]) + 0.5) / width,
		ScaleV: 1 / (bsp.LuxelSize * height), BiasV: (offset[1]/bsp.LuxelSize - float32(m.origin[1]) + 0.5) / height,
		Linear: true,
	}
}
