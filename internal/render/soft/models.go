package soft

import (
	"math"
	"sync"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A figure is an instance of a mesh that may be in view.
type figure struct {
	sighting
	model               *stream.Model
	mesh                *stream.Mesh
	posing, firstVertex int // in the plan
}

// posing lets the first band in which a figure shows pose it for all. One behind a wall is never posed.
type posing struct {
	lock sync.Mutex
	done bool
}

type posedVertex struct {
	point
	at    spot
	row   int32 // the first at or below it, or tooNear
	shade float32
}

const tooNear = -1

func (p *painter) pose(f *figure) []posedVertex {
	m, mesh, v := f.model, f.mesh, &p.view
	out, state := p.plan.vertices[f.firstVertex:][:len(mesh.UVs)], &p.plan.posings[f.posing]
	state.lock.Lock()
	defer state.lock.Unlock()
	if state.done {
		return out
	}
	state.done = true

	corner, scale := m.Apply(mesh.Offset), mesh.Scale
	if mesh.Poses == nil {
		corner, scale = m.Origin, geom.Vec3{1, 1, 1}
	}
	origin := v.project(&corner)
	var toX, toY, toW, sun geom.Vec3
	for i, axis := range m.Axes {
		step := axis.Scale(scale[i])
		toX[i], toY[i], toW[i] = v.x.Dot(step), v.y.Dot(step), v.w.Dot(step)
		direction, _ := axis.Normalize()
		sun[i] = (direction[0] + direction[2]) / (math.Sqrt2 * 127) // it shines from the east, half way up
	}
	// Quake's table of shades runs from 2 facing the sun down to 31/44 facing away.
	shade := func(facing float32) float32 { return 1 + facing*(57.0/88) + abs(facing)*(31.0/88) }
	if mesh.Poses == nil {
		p.shape.Set(mesh, m.Poses, m.Blend)
		for i := range out {
			at, n := &p.shape.Positions[i], &p.shape.Normals[i]
			out[i].point = point{origin.x + dot(&toX, at[0], at[1], at[2]), origin.y + dot(&toY, at[0], at[1], at[2]), origin.w + dot(&toW, at[0], at[1], at[2])}
			out[i].shade = shade(127 * dot(&sun, n[0], n[1], n[2]))
		}
	} else {
		facing := func(in *stream.PoseVertex) float32 {
			return dot(&sun, float32(in.Normal[0]), float32(in.Normal[1]), float32(in.Normal[2]))
		}
		from, to, late, early := mesh.Poses[mesh.PoseStart(m.Poses[0]):][:len(out)], mesh.Poses[mesh.PoseStart(m.Poses[1]):][:len(out)], m.Blend, 1-m.Blend
		for i := range out {
			a, b := &from[i], &to[i]
			mix := func(axis int) float32 { return float32(a.Position[axis])*early + float32(b.Position[axis])*late }
			x, y, z := mix(0), mix(1), mix(2)
			out[i].point = point{origin.x + dot(&toX, x, y, z), origin.y + dot(&toY, x, y, z), origin.w + dot(&toW, x, y, z)}
			out[i].shade = shade(facing(a))*early + shade(facing(b))*late
		}
	}
	for i := range out {
		if o := &out[i]; o.w >= v.near {
			o.at = o.spot()
			o.row = int32(ceilWithin(o.at.y, v.viewport.Min.Y, v.viewport.Max.Y))
		} else {
			o.row = tooNear
		}
	}
	return out
}

// drawFigure gathers all of a mesh's triangles into the same batches, since most have only a few pixels.
func (p *painter) drawFigure(f *figure) {
	p.planes = lanes.Planes{DepthScale: 1, Finest: 1, Coarsest: 1, HasT: true, Tested: true}
	if f.model.InHand {
		const floor = 0.7 // only a wall that almost touches the eye is nearer
		p.planes.DepthScale, p.planes.DepthBias = 1-floor, floor/p.view.near
	}
	if f.model.Alpha <= 0 || p.buried(f.area, p.planes.DepthScale/f.nearest+p.planes.DepthBias) {
		return
	}
	skin := p.assets.texture(f.model.Skin)
	mapping := lanes.Mapping{ScaleU: 1, ScaleV: 1, Repeat: lanes.On, Linear: p.frame.Settings.Filter.Linear}
	picture, affine := p.pictureFor(skin, true), p.frame.Settings.Retro.AffineSkins
	if picture.levels > 1 && p.frame.Settings.Filter.Mipmaps && !affine {
		mapping.Mipmapped, p.planes.Slant, p.planes.Steepness = lanes.On, p.view.filters.Slant, p.view.filters.Steepness
		p.planes.Density, p.planes.Coarsest = picture.Width[0]*picture.Height[0], float32(int(1)<<(2*(picture.levels-1)))
	}
	p.paint = paint{
		look: lookShaded, picture: &picture.Picture, glow: p.glowOf(skin), mapping: mapping, holeMapping: mapping, light: f.model.Light, affine: affine,
	}
	if skin.source.Cutout {
		p.paint.holes = &skin.picture(formCover).Picture
	}
	p.setOpacity(f.model.Alpha)
	p.paint.unfogged = p.view.fog.Density*f.farthest < 1.0/512 // as the weapon usually is

	vertices, uvs, twoSided := p.pose(f), f.mesh.UVs, f.model.Alpha < 1
	top, bottom := int32(p.clip.Min.Y), int32(p.clip.Max.Y)
	for rest := f.mesh.Indices; len(rest) >= 3; rest = rest[3:] {
		a, b, c := &vertices[rest[0]], &vertices[rest[1]], &vertices[rest[2]]
		switch first, end := min(a.row, b.row, c.row), max(a.row, b.row, c.row); {
		case first == tooNear:
			p.points = append(p.points[:0], a.point, b.point, c.point)
			p.cut(p.view.near)
		case max(first, top) >= min(end, bottom):
			continue
		case !twoSided && (b.at.x-a.at.x)*(c.at.y-a.at.y) <= (c.at.x-a.at.x)*(b.at.y-a.at.y):
			continue
		default:
			p.outline = append(p.outline[:0], a.at, b.at, c.at)
		}
		if twoSided && !p.scanBoth() || !twoSided && !p.scan() {
			continue
		}
		if groups := p.fill(); len(groups) > 0 {
			t, uvA, uvB, uvC := triangleOf(a.point, b.point, c.point), &uvs[rest[0]], &uvs[rest[1]], &uvs[rest[2]]
			p.planes.Q, p.planes.T = t.plane(1, 1, 1), t.plane(a.shade, b.shade, c.shade)
			wA, wB, wC := float32(1), float32(1), float32(1)
			if affine {
				wA, wB, wC = a.w, b.w, c.w
			}
			p.planes.U, p.planes.V = t.plane(uvA[0]*wA, uvB[0]*wB, uvC[0]*wC), t.plane(uvA[1]*wA, uvB[1]*wB, uvC[1]*wC)
			p.add(groups)
			p.tally.triangles++
		}
	}
	p.flush()
}
