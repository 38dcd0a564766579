package soft

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// dress sets planes and paint for the face whose outline was last scanned.
func (p *painter) dress(s *solid, index int32) {
	p.tally.faces++
	w, f, settings := s.world.source, &s.world.faces[index], &p.frame.Settings
	surface := &w.Surfaces[index]
	material := &w.Materials[w.Animate(surface.Material, p.frame.Scene.Time, s.brush != nil && s.brush.Alternate)]
	texture, liquid := p.assets.texture(material.Texture), material.Kind.IsLiquid()

	// A ray meets the plane where w = (distance to the plane) / (how fast the ray nears it).
	n := f.plane.Normal.Scale(1 / (f.plane.Dist - f.plane.Normal.Dot(s.eye)))
	p.planes = p.view.filters
	p.planes.Q, p.planes.DepthScale = s.along(n[0], n[1], n[2]), s.depthScale
	if material.Kind == stream.KindSky {
		p.dressSky(texture)
		return
	}

	vectors := &w.BSP.TexInfos[w.BSP.Faces[index].TexInfo].Vecs
	offset, width, height := [2]float32{vectors[0][3], vectors[1][3]}, max(material.Width, 1), max(material.Height, 1)
	var dropped [2]float32 // the offset that a liquid's texture ignores, and its lightmap does not
	if liquid {
		const period = 64 // texels, whatever the texture's size
		offset, dropped, width, height = dropped, offset, period, period
	}
	for axis, plane := range [2]*lanes.Plane{&p.planes.U, &p.planes.V} {
		v, q := &vectors[axis], &p.planes.Q
		along, atEye := s.along(v[0], v[1], v[2]), dot(&s.eye, v[0], v[1], v[2])+offset[axis]
		*plane = lanes.Plane{DX: along.DX + atEye*q.DX, DY: along.DY + atEye*q.DY, C: along.C + atEye*q.C}
	}

	lit := !surface.Unlit && (!liquid || settings.LitLiquids)
	picture := p.pictureFor(texture, lit && !liquid)
	p.paint = paint{picture: &picture.Picture, ripples: liquid, mapping: lanes.Mapping{
		ScaleU: 1 / float32(width), ScaleV: 1 / float32(height), Repeat: lanes.On, Mipmapped: lanes.On, Linear: settings.Filter.Linear,
	}}
	if material.Kind == stream.KindCutout {
		p.paint.holes, p.paint.holeMapping = &texture.picture(formCover).Picture, p.paint.mapping
	}
	if !liquid {
		p.paint.glow = p.glowOf(texture)
	}
	p.planes.Density *= picture.Width[0] * picture.Height[0] * p.paint.mapping.ScaleU * p.paint.mapping.ScaleV
	finest, coarsest := p.levelsNeeded(picture.levels)
	if lit {
		light := faceLight{solid: s, face: index, surface: surface, lights: p.lightsTouching(s, f)}
		fits := !liquid && texture.source.Width == width && texture.source.Height == height
		if fits && p.useCache(&light, picture, min(finest, cachedLevels-1), min(coarsest, cachedLevels-1)) {
			finest, coarsest = min(finest, cachedLevels-1), min(coarsest, cachedLevels-1)
		} else {
			p.paint.look = lookLightmapped
			p.lightmap.mix(p.frame, &light)
			p.lightmap.aim(&light, dropped, settings.Retro.BlockyLight)
		}
	}
	p.planes.Finest, p.planes.Coarsest = float32(int(1)<<(2*finest)), float32(int(1)<<(2*coarsest))
}

// pictureFor returns a texture in the form that the settings call for.
func (p *painter) pictureFor(t *texture, mayGlow bool) *picture {
	switch settings := &p.frame.Settings; {
	case settings.OnlyLightmaps:
		return p.assets.grey.picture(formPlain)
	case mayGlow && settings.Fullbrights:
		return t.picture(formLit)
	}
	return t.picture(formPlain)
}

// glowOf returns a texture's glow map, if it has one that is to show.
func (p *painter) glowOf(t *texture) *lanes.Picture {
	if settings := &p.frame.Settings; t.source.Glow == nil || !settings.Fullbrights || settings.OnlyLightmaps {
		return nil
	}
	return &t.picture(formGlow).Picture
}

// levelsNeeded returns the range of mipmaps over the whole outline, and not
// only this band's part, so that every band draws the face from the same ones.
func (p *painter) levelsNeeded(levels int) (finest, coarsest int) {
	allowed := geom.Clamp(p.frame.Settings.Filter.Finest, 0, levels-1)
	if !p.frame.Settings.Filter.Mipmaps {
		return allowed, allowed
	}
	least, most := float32(math.MaxFloat32), float32(1)
	for _, s := range p.outline {
		w := 1 / s.q
		footprint := p.planes.Footprint(p.planes.U.At(s.x, s.y)*w, p.planes.V.At(s.x, s.y)*w, w)
		if footprint < least {
			least = footprint
		}
		if footprint > most {
			most = footprint
		}
	}
	const margin = 0.85 // the middle of an edge may be a little finer than its ends
	finest = geom.Clamp(int(p.planes.LevelFor(least*margin))>>8, allowed, levels-1)
	return finest, geom.Clamp(int(p.planes.LevelFor(most)+255)>>8, finest, levels-1)
}
