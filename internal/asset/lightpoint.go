package asset

import (
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Floor is the spot on a lightmap below an entity, remembered while the entity stays put.
type Floor struct {
	from    geom.Vec3
	surface *stream.Surface
	texel   [2]int32 // from the lightmap's corner, in sixteenths of a luxel
}

// LightAt returns the light on a model at p, on the lightmaps' scale of 0..255.
// Models have no lightmaps, so they borrow the floor's, found by looking down
// from a height of lift above p. C: R_LightPoint.
func (l *Level) LightAt(p geom.Vec3, lift float32, styles *[stream.MaxStyles]float32, floor *Floor) geom.Vec3 {
	if len(l.Light) == 0 {
		return geom.Vec3{255, 255, 255}
	}
	start := p.Add(geom.Vec3{2: lift})
	if l.grid != nil {
		if light, ok := l.grid.Sample(start, styles[:]); ok {
			return light
		}
	}
	if moved := p.Sub(floor.from); floor.surface == nil || max(moved[0], moved[1], moved[2], -moved[0], -moved[1], -moved[2]) >= 1 {
		const reach = 8192
		*floor = Floor{from: p}
		search := floorSearch{level: l, floor: floor, lowest: start[2] - reach}
		search.descend(l.BSP.Models[0].HeadNodes[0], start, start.Sub(geom.Vec3{2: reach}))
	}
	if floor.surface == nil {
		return geom.Vec3{}
	}
	return l.sample(floor, styles)
}

type floorSearch struct {
	level  *Level
	floor  *Floor
	lowest float32 // light from below this height does not count
}

// descend follows a segment through the tree, nearest part first, and reports whether it has struck a lit face.
func (s *floorSearch) descend(child int32, from, to geom.Vec3) bool {
	f := s.level.BSP
	for child >= 0 {
		node := &f.Nodes[child]
		plane := &f.Planes[node.Plane]
		near, far := plane.Distance(from), plane.Distance(to)
		side := 0
		if near < 0 {
			side = 1
		}
		if (near < 0) != (far < 0) {
			crossing := from.Lerp(to, near/(near-far))
			if s.descend(node.Children[side], from, crossing) || s.strike(node, crossing) {
				return true
			}
			from, side = crossing, 1-side
		}
		child = node.Children[side]
	}
	return false
}

func (s *floorSearch) strike(node *bsp.Node, p geom.Vec3) bool {
	f := s.level.BSP
	for i := node.FirstFace; i < node.FirstFace+node.NumFaces; i++ {
		surface := &s.level.Surfaces[i]
		var texel [2]int32
		inside := !surface.Unlit
		info, scale := f.TexInfos[f.Faces[i].TexInfo], float32(1)
		if s.level.Decoupled != nil {
			info.Vecs, scale = s.level.Decoupled[i], bsp.LuxelSize
		}
		for axis, v := range info.Project(p) {
			texel[axis] = geom.ToInt(v*scale) - surface.LightOrigin[axis]*bsp.LuxelSize
			inside = inside && texel[axis] >= 0 && texel[axis] <= (surface.LightSize[axis]-1)*bsp.LuxelSize
		}
		switch {
		case !inside:
		case surface.NumStyles == 0:
			// A dark face is often a sliver just above the real floor, so look a little further.
			s.lowest = max(s.lowest, p[2]-8)
		default:
			if p[2] > s.lowest {
				s.floor.surface, s.floor.texel = surface, texel
			}
			return true
		}
	}
	return false
}

// sample mixes the four luxels around a spot, over all the face's styles.
func (l *Level) sample(floor *Floor, styles *[stream.MaxStyles]float32) (light geom.Vec3) {
	s := floor.surface
	for corner := range int32(4) {
		weight, luxel := float32(1), [2]int32{}
		for axis, texel := range floor.texel {
			step, fraction := corner>>axis&1, float32(texel%bsp.LuxelSize)/bsp.LuxelSize
			if step == 0 {
				fraction = 1 - fraction
			}
			weight, luxel[axis] = weight*fraction, min(texel/bsp.LuxelSize+step, s.LightSize[axis]-1)
		}
		for layer := range s.NumStyles {
			rgb := l.Light[3*(s.LightOffset+(layer*s.LightSize[1]+luxel[1])*s.LightSize[0]+luxel[0]):]
			light = light.AddScaled(weight*styles[s.Styles[layer]], geom.Vec3{float32(rgb[0]), float32(rgb[1]), float32(rgb[2])})
		}
	}
	return light
}
