package gpu

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// outfits finds the material of a thing in the scene. The zero value finds none.
type outfits struct {
	wardrobe *wardrobe
	walls    []*outfit // by the level's materials; empty if none has one
	level    *gpudev.Texture
	shapes   [stream.NumGeometries]bool // that have any
}

func (o *outfits) update(w *wardrobe, l *level, changed bool) {
	if !changed && o.level == l.lightmaps { // each level has its own
		return
	}
	*o = outfits{wardrobe: w, level: l.lightmaps}
	for subject := range w.materials {
		o.shapes[subject.Geometry] = o.shapes[subject.Geometry] || subject.Name != ""
	}
	for _, world := range l.worlds {
		for i := 0; world.source != nil && i < len(world.source.BSP.Textures); i++ {
			name := world.source.BSP.Textures[i].Name
			if m := w.materials[stream.Subject{Geometry: stream.OnWall, Name: name, Number: stream.AnyNumber}]; m != nil {
				if o.walls == nil {
					o.walls = make([]*outfit, len(l.walls.arrayOf))
				}
				o.walls[int(world.firstMaterial)+i] = m
			}
		}
	}
}

// ofWall prefers the material of the frame of an animation that is shown.
func (o *outfits) ofWall(w *world, b *batch, shown int32) *outfit {
	if o.walls == nil {
		return nil
	}
	return cmp.Or(o.walls[w.firstMaterial+uint32(shown)], o.walls[w.firstMaterial+uint32(b.material)])
}

func (o *outfits) ofModel(shape stream.Geometry, name string, number uint16) *outfit {
	if !o.shapes[shape] || name == "" {
		return nil
	}
	return cmp.Or(o.wardrobe.materials[stream.Subject{Geometry: shape, Name: name, Number: int(number)}],
		o.wardrobe.materials[stream.Subject{Geometry: shape, Name: name, Number: stream.AnyNumber}])
}

// A wearer is a batch of faces, a mesh or a sprite, in view and with a material.
type wearer struct {
	run
	entity   stream.Entity
	place    stream.Transform
	bounds   geom.Box
	distance float32

	batch      *batch // a wall's
	span       span   // its indices, or else its vertices
	shapeData  [3]vec4
	firstIndex uint32 // a mesh's
}

// run is what walls must share to be drawn together.
type run struct {
	outfit     *outfit
	shape      stream.Geometry
	instance   uint32
	texture    stream.TextureID
	alpha      float32
	holes      bool // it has a plain surface that is opaque but for some
	late       bool // it comes after all that is translucent
	projectors bool // it has no lighting stages of its own, and this is how they light it
}

func (a *authored) findWearers(f *stream.Frame) {
	s, p := &f.Scene, a.plan
	a.wearers, a.order = a.wearers[:0], a.order[:0]
	projected := len(a.lights) > 0 && a.lights[len(a.lights)-1].projected
	if a.outfits.walls != nil || projected {
		inPlace := stream.Place(geom.Vec3{}, geom.Vec3{}, 1)
		for _, b := range a.res.level.visible {
			a.considerBatch(s, a.res.level.visibleWorld, b.batch, &inPlace, nil, 0)
		}
		for i := range s.Brushes {
			brush := &s.Brushes[i]
			if w := p.brushWorld(brush); w != nil {
				for j := range w.models[brush.Model] {
					a.considerBatch(s, w, &w.models[brush.Model][j], &brush.Transform, brush, uint32(1+i))
				}
			}
		}
	}
	for i := 0; i < len(s.Models) && (a.outfits.shapes[stream.OnMesh] || projected); i++ {
		a.considerModel(f, &s.Models[i])
	}
	for i := 0; i < len(s.Sprites) && a.outfits.shapes[stream.OnSprite]; i++ {
		a.considerSprite(&s.Sprites[i])
	}

	slices.SortFunc(a.order, func(i, j int32) int {
		x, y := &a.wearers[i], &a.wearers[j]
		return cmp.Or(cmp.Compare(flag[uint32](x.late), flag[uint32](y.late)), cmp.Compare(x.outfit.rank, y.outfit.rank),
			cmp.Compare(y.distance, x.distance), cmp.Compare(x.instance, y.instance), cmp.Compare(x.texture, y.texture), cmp.Compare(i, j))
	})
	for _, i := range a.order { // in this order, so that neighbours' indices follow one another
		if w := &a.wearers[i]; w.batch != nil && p.claim(1, int(w.batch.indices)) {
			b := w.batch
			p.jobs = append(p.jobs, jobRecord{
				first: b.firstFace, count: b.faces, instance: w.instance, draw: jobStaged, firstIndex: p.indices, firstVertex: b.firstVertex, alpha: w.alpha,
			})
			w.span, p.indices = span{p.indices, b.indices}, p.indices+b.indices
		}
	}
}

// consider adds a thing for its own material, which may be nil, and again if projectors must light its plain surface.
func (a *authored) consider(w *wearer, lightable bool) (added int) {
	own, bounds := w.outfit, w.bounds
	add := func() {
		if w.late = w.outfit.Sort > mtr.SortDecal || w.alpha < 1; w.late {
			w.distance = distanceSquared(a.view.eye, w.bounds)
		}
		a.order, a.wearers, added = append(a.order, int32(len(a.wearers))), append(a.wearers, *w), added+1
	}
	if w.holes = w.holes && w.alpha >= 1; own != nil {
		reach := geom.Vec3{1, 1, 1}.Scale(own.Reach * w.place.Axes[0].Length())
		if w.bounds = (geom.Box{Min: bounds.Min.Sub(reach), Max: bounds.Max.Add(reach)}); a.view.sees(w.bounds) {
			add()
		}
	}
	if !lightable || w.alpha < 1 || own != nil && (own.Lit || own.NoBase) {
		return added
	}
	for i := len(a.lights) - 1; i >= 0 && a.lights[i].projected; i-- {
		if a.lights[i].reaches(bounds) && a.view.sees(bounds) {
			w.outfit = a.tailor.worn.materials[stream.Subject{Geometry: w.shape, Number: int(flag[uint32](w.holes))}]
			if w.bounds, w.distance, w.projectors = bounds, 0, true; w.outfit != nil {
				add()
			}
			break
		}
	}
	return added
}

func (a *authored) considerBatch(s *stream.Scene, world *world, b *batch, place *stream.Transform, brush *stream.Brush, instance uint32) {
	shown := world.source.Animate(b.material, s.Time, brush != nil && brush.Alternate)
	own, m := a.outfits.ofWall(world, b, shown), &world.source.Materials[shown]
	when, alpha := stageOf(s, brush, m.Kind)
	if own == nil && len(s.Projectors) == 0 || when == stageNever {
		return
	}
	w := wearer{
		run:   run{outfit: own, shape: stream.OnWall, instance: instance, texture: m.Texture, alpha: alpha, holes: m.Kind == stream.KindCutout},
		place: *place, bounds: place.ApplyBox(b.bounds), batch: b,
	}
	if w.shapeData[0] = (vec4{1 / float32(max(m.Width, 1)), 1 / float32(max(m.Height, 1))}); m.Kind.IsLiquid() {
		w.shapeData[0] = vec4{1.0 / liquidPeriod, 1.0 / liquidPeriod, 1}
	}
	if brush != nil {
		w.entity = brush.Entity
	}
	a.consider(&w, m.Kind == stream.KindSolid || m.Kind == stream.KindCutout)
}

func (a *authored) considerModel(f *stream.Frame, m *stream.Model) {
	slot := a.res.meshes.slot(m.Mesh)
	if slot == nil {
		return
	}
	mesh := slot.source
	w := wearer{
		run: run{
			outfit: a.outfits.ofModel(stream.OnMesh, mesh.Name, m.Entity.Skin), shape: stream.OnMesh, instance: uint32(len(a.plan.instances)),
			texture: m.Skin, alpha: m.Alpha, holes: hasHoleMap(a.res.atlas.slot(m.Skin).source),
		},
		entity: m.Entity, place: m.Transform, bounds: a.plan.modelBounds(m), span: span{0, uint32(len(mesh.Indices) / 3 * 3)},
		shapeData: [3]vec4{widen(mesh.Scale, 0), widen(mesh.Offset, 0)}, firstIndex: 4 * slot.indices,
	}
	if a.consider(&w, !m.InHand) > 0 {
		a.plan.addMeshInstance(f, m, slot)
	}
}

func (a *authored) considerSprite(s *stream.Sprite) {
	far := s.Corner.Add(s.Across).Add(s.Down)
	w := wearer{
		run: run{
			outfit: a.outfits.ofModel(stream.OnSprite, a.res.atlas.slot(s.Texture).source.Name, s.Entity.Frame),
			shape:  stream.OnSprite, texture: s.Texture, alpha: 1, holes: true,
		},
		entity: s.Entity, place: stream.Place(s.Corner.Add(far).Scale(0.5), geom.Vec3{}, 1), span: span{0, 4},
		bounds:    geom.EmptyBox().Include(s.Corner).Include(far).Include(s.Corner.Add(s.Across)).Include(s.Corner.Add(s.Down)),
		shapeData: [3]vec4{widen(s.Corner, flag[float32](s.OnSurface)), widen(s.Across, 0), widen(s.Down, 0)},
	}
	a.consider(&w, false)
}

func widen(v geom.Vec3, last float32) vec4 { return vec4{v[0], v[1], v[2], last} }
