package soft

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// maxPosedVertices bounds the memory of a frame's meshes.
const maxPosedVertices = 1 << 21

// plan is what the bands share: where each thing falls on the screen. It is the
// only work of a frame that one core does alone. Its memory is reused.
type plan struct {
	world    solid
	brushes  []solid  // nearest first
	figures  []figure // the weapon, then nearest first
	vertices []posedVertex
	posings  []posing
	dots     []particleDot
}

// A sighting is where something is in the picture.
type sighting struct {
	area               image.Rectangle
	nearest            float32 // its least w
	distance, farthest float32 // from the eye, squared
}

// A solid is the level, or an instance of a brush model.
type solid struct {
	sighting
	space
	world      *world
	brush      *stream.Brush // nil for the level
	scale      float32
	depthScale float32
}

func (p *plan) build(f *stream.Frame, v *view, a *assets) {
	s := &f.Scene
	p.world = solid{space: v.space, world: a.world(s.World), scale: 1, depthScale: 1}
	if p.world.world != nil {
		p.world.world.look(s)
	}
	if s.Sky.HasBox() {
		most := maxTextureSize
		if f.Settings.Filter.Mipmaps { // a side spans twice the focal length
			most = 1 << bits.Len(uint(ceilWithin(2*v.focalX, 1, maxTextureSize)))
		}
		a.skybox.update(a, &s.Sky.Box, most)
	}
	p.addBrushes(s, v, a, f.Settings.FlushBrushes)
	p.addFigures(s, v, a)
	p.addParticles(f, v)
}

func (v *view) sight(b geom.Box, t *stream.Transform) (s sighting) {
	local := boxOf(b)
	bounds := local.placed(t)
	s.area, s.nearest = v.cover(&bounds, v.viewport)
	s.distance = bounds.distanceSquared(v.eye)
	corner := absolute(bounds.center.Sub(v.eye)).Add(bounds.extent)
	s.farthest = corner.Dot(corner)
	return s
}

func (p *plan) addBrushes(s *stream.Scene, v *view, a *assets, flush bool) {
	p.brushes = p.brushes[:0]
	for i := range s.Brushes {
		b := &s.Brushes[i]
		w := a.world(b.World)
		if w == nil || len(w.faces) == 0 || b.Model < 0 || int(b.Model) >= len(w.source.BSP.Models) {
			continue
		}
		if seen := v.sight(w.source.BSP.Models[b.Model].Bounds, &b.Transform); !seen.area.Empty() {
			// Mappers leave doors flush with walls, and with each other. The wall wins, as with gl_zfix.
			away := (1 + float32(b.Model&7)/8) / 1024
			if flush {
				away = 0
			}
			p.brushes = append(p.brushes, solid{seen, v.within(&b.Transform), w, b, b.Axes[0].Length(), 1 - away/v.near})
		}
	}
	slices.SortStableFunc(p.brushes, func(a, b solid) int { return cmp.Compare(a.distance, b.distance) })
}

func (p *plan) addFigures(s *stream.Scene, v *view, a *assets) {
	p.figures = p.figures[:0]
	vertices := 0
	add := func(m *stream.Model, inHand bool) {
		mesh := lookUp(a.source.Meshes, m.Mesh)
		if m.InHand != inHand || mesh == nil || mesh.NumPoses() == 0 {
			return
		}
		seen := v.sight(mesh.Bounds(), &m.Transform)
		switch {
		case seen.area.Empty():
		case vertices+len(mesh.UVs) > maxPosedVertices:
			a.decline("some models, as too many are in view at once")
		default:
			p.figures = append(p.figures, figure{seen, m, mesh, len(p.figures), vertices})
			vertices += len(mesh.UVs)
		}
	}
	for i := range s.Models {
		add(&s.Models[i], true)
	}
	others := len(p.figures)
	for i := range s.Models {
		add(&s.Models[i], false)
	}
	slices.SortStableFunc(p.figures[others:], func(a, b figure) int { return cmp.Compare(a.distance, b.distance) })
	p.vertices, p.posings = resized(p.vertices[:0], vertices), resized(p.posings[:0], len(p.figures))
	clear(p.posings)
}

// opacity returns how opaque a solid's faces of some kind are.
func (s *solid) opacity(scene *stream.Scene, kind stream.Kind) float32 {
	switch {
	case kind.IsLiquid() && (s.brush == nil || !s.brush.OwnAlpha):
		return scene.LiquidAlpha[kind-stream.KindWater]
	case s.brush == nil:
		return 1
	case kind == stream.KindSky && s.brush.Alpha < 1:
		return 0
	}
	return s.brush.Alpha
}
