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

	// If skewed, toLuxels takes U, V and 1 to what mapping expects.
	toLuxels       [2]geom.Vec3
	skewed, blocky bool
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
	s := l.solid
	plane, vectors := &s.world.faces[l.face].plane, s.world.source.LightVecs(l.face)
	origin := s.local(light.Origin)
	height := plane.Distance(origin)
	foot, reach := origin.AddScaled(-height, plane.Normal), light.Radius-abs(height)*s.scale

	across, down := steps(&vectors, plane.Normal)
	across, down = across.Scale(s.scale), down.Scale(s.scale)
	first := across.Scale(-project(&vectors[0], foot)).AddScaled(-project(&vectors[1], foot), down)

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

func project(vector *[4]float32, p geom.Vec3) float32 {
	return p.Dot(geom.Vec3(vector[:3])) + vector[3]
}

// steps returns the moves along a plane that change one of two coordinates by 1, and not the other.
func steps(vectors *[2][4]float32, normal geom.Vec3) (across, down geom.Vec3) {
	sAxis, tAxis := geom.Vec3(vectors[0][:3]), geom.Vec3(vectors[1][:3])
	across, down = tAxis.Cross(normal), normal.Cross(sAxis)
	step := 1 / sAxis.Dot(across)
	return across.Scale(step), down.Scale(step)
}

// aim makes the lightmap ready to sample, by texture coordinates that lack an offset.
func (m *lightmap) aim(l *faceLight, offset [2]float32, blocky bool) {
	width, height, w := float32(m.width), float32(m.height), l.solid.world.source
	if m.skewed, m.blocky = w.Decoupled != nil || blocky, blocky; !m.skewed {
		m.mapping = lanes.Mapping{
			ScaleU: 1 / (bsp.LuxelSize * width), BiasU: (offset[0]/bsp.LuxelSize - float32(m.origin[0]) + 0.5) / width,
			ScaleV: 1 / (bsp.LuxelSize * height), BiasV: (offset[1]/bsp.LuxelSize - float32(m.origin[1]) + 0.5) / height,
			Linear: true,
		}
		return
	}
	m.mapping = lanes.Mapping{ScaleU: 1 / width, BiasU: 0.5 / width, ScaleV: 1 / height, BiasV: 0.5 / height, Linear: true}
	f, texture := &l.solid.world.faces[l.face], &w.BSP.TexInfos[w.BSP.Faces[l.face].TexInfo].Vecs
	corner := l.solid.world.corners[f.firstCorner]
	u, v := project(&texture[0], corner)-offset[0], project(&texture[1], corner)-offset[1]
	across, down := steps(texture, f.plane.Normal)
	for axis, vector := range w.LightVecs(l.face) {
		perU, perV := across.Dot(geom.Vec3(vector[:3])), down.Dot(geom.Vec3(vector[:3]))
		m.toLuxels[axis] = geom.Vec3{perU, perV, project(&vector, corner) - u*perU - v*perV}
	}
}

// sample puts each lane's light in Extra.
func (m *lightmap) sample(b *lanes.Batch) {
	if !m.skewed {
		b.Sample(&b.Extra, &m.Picture, &m.mapping)
		return
	}
	u, v := b.U, b.V
	for i := range b.N * lanes.Width {
		if b.U[i], b.V[i] = dot(&m.toLuxels[0], u[i], v[i], 1), dot(&m.toLuxels[1], u[i], v[i], 1); m.blocky {
			b.U[i], b.V[i] = (floor(b.U[i]*bsp.LuxelSize)+0.5)/bsp.LuxelSize, (floor(b.V[i]*bsp.LuxelSize)+0.5)/bsp.LuxelSize
		}
	}
	b.Sample(&b.Extra, &m.Picture, &m.mapping)
	b.U, b.V = u, v
}
