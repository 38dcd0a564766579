package gpu

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The opaque faces of each texture array are drawn in four ways.
const (
	waySolid = iota
	wayCutout
	waySky
	wayLiquid
	numWays
)

// plan is a frame turned into records for the GPU and a short list of draws.
// Its memory is reused by every frame.
type plan struct {
	res     *residents
	view    *view
	outfits *outfits

	instances []instanceRecord // the world, each of the scene's brushes, then the meshes
	jobs      []jobRecord
	sprites   []spriteRecord
	indices   uint32 // room given out in the index buffer

	// For each array and way, a draw that the GPU fills in, and the most indices that it could need.
	draws    []drawRecord
	capacity []uint32

	solidModels, cutoutModels span
	translucent               []orderedDraw
	cover                     image.Rectangle // holds all that is translucent
	claimed                   int             // indices, in draws of both kinds
	truncated                 bool

	sorted []sortedEntity
}

// span is a part of the index buffer.
type span struct{ first, count uint32 }

// orderedDraw is translucent triangles, in the order that they are blended.
type orderedDraw struct {
	span
	array int // of wall textures, or skins
}

const skins = -1

type sortedEntity struct {
	index    int
	distance float32
}

func (p *plan) build(f *stream.Frame) {
	*p = plan{
		res: p.res, view: p.view, outfits: p.outfits, instances: p.instances[:0], jobs: p.jobs[:0], sprites: p.sprites[:0],
		draws: p.draws[:0], capacity: p.capacity[:0], translucent: p.translucent[:0], sorted: p.sorted,
	}
	if p.view.viewport.Empty() {
		return
	}
	s := &f.Scene
	for range numWays * len(p.res.level.walls.arrays) {
		p.capacity = append(p.capacity, 0)
	}
	p.addBrushInstances(s, f.Settings.FlushBrushes)
	p.addOpaque(f)
	p.addTranslucent(f)
	for _, most := range p.capacity {
		p.draws = append(p.draws, drawRecord{indexCount: 0, instanceCount: 1, firstIndex: p.indices, baseVertex: 0, firstInstance: 0})
		p.indices += most
	}
	for i := range s.Sprites {
		sprite := &s.Sprites[i]
		slot := p.res.atlas.slot(sprite.Texture)
		if p.outfits.ofModel(stream.OnSprite, slot.source.Name, sprite.Entity.Frame).hidesBase() {
			continue
		}
		p.sprites = append(p.sprites, spriteRecord{
			sprite.Corner, sprite.Across, sprite.Down, p.res.atlas.place(slot), uint32(slot.page), flag[float32](sprite.OnSurface),
		})
	}
}

func (p *plan) addInstance(t *stream.Transform) *instanceRecord {
	a, o := &t.Axes, t.Origin.Sub(p.view.eye)
	p.instances = append(p.instances, instanceRecord{
		x: vec4{a[0][0], a[1][0], a[2][0], o[0]}, y: vec4{a[0][1], a[1][1], a[2][1], o[1]}, z: vec4{a[0][2], a[1][2], a[2][2], o[2]},
	})
	return &p.instances[len(p.instances)-1]
}

func (p *plan) addBrushInstances(s *stream.Scene, flush bool) {
	inPlace := stream.Place(geom.Vec3{}, geom.Vec3{}, 1)
	p.addInstance(&inPlace)
	for i := range s.Brushes {
		// Mappers leave doors flush with walls, and with each other. The wall
		// wins, as with gl_zfix, and two doors do not flicker as draw order varies.
		away := -flag[float32](!flush) / 1024
		p.addInstance(&s.Brushes[i].Transform).depthNudge = away * (1 + float32(s.Brushes[i].Model&7)/8)
	}
}

// addOpaque lists what hides all behind it, starting with the weapon, which hides the most.
func (p *plan) addOpaque(f *stream.Frame) {
	s := &f.Scene
	for holes, models := range [2]*span{&p.solidModels, &p.cutoutModels} {
		models.first = p.indices
		wanted := func(m *stream.Model) bool {
			return m.Alpha >= 1 && hasHoleMap(p.res.atlas.slot(m.Skin).source) == (holes == 1)
		}
		for _, inHand := range [2]bool{true, false} {
			for i := range s.Models {
				if m := &s.Models[i]; m.InHand == inHand && wanted(m) {
					p.addModel(f, m)
				}
			}
		}
		models.count = p.indices - models.first
	}
	for _, b := range p.res.level.visible {
		p.addWorldBatch(f, b.batch, stageOpaque)
	}
	for i := range s.Brushes {
		p.addBrush(f, i, stageOpaque)
	}
}

// addTranslucent lists the rest in Ironwail's order: liquids, brushes, then
// meshes, each from the farthest.
func (p *plan) addTranslucent(f *stream.Frame) {
	s := &f.Scene
	for _, b := range slices.Backward(p.res.level.visible) {
		p.addWorldBatch(f, b.batch, stageLiquids)
	}
	p.sorted = p.sorted[:0]
	for i := range s.Brushes {
		b := &s.Brushes[i]
		p.addBrush(f, i, stageLiquids)
		if w := p.brushWorld(b); w != nil && b.Alpha < 1 {
			p.sorted = append(p.sorted, sortedEntity{i, distanceSquared(p.view.eye, b.ApplyBox(w.source.BSP.Models[b.Model].Bounds))})
		}
	}
	for _, e := range p.farthestFirst() {
		p.addBrush(f, e.index, stageGlass)
	}

	p.sorted = p.sorted[:0]
	for i := range s.Models {
		if m := &s.Models[i]; m.Alpha < 1 && m.InHand {
			p.sorted = append(p.sorted, sortedEntity{i, -1})
		} else if m.Alpha < 1 {
			p.sorted = append(p.sorted, sortedEntity{i, distanceSquared(p.view.eye, p.modelBounds(m))})
		}
	}
	first := p.indices
	for _, e := range p.farthestFirst() {
		p.addModel(f, &s.Models[e.index])
		p.cover = p.cover.Union(p.view.cover(p.modelBounds(&s.Models[e.index])))
	}
	p.addOrdered(skins, first)
	if f.Settings.OrderIndependent && !f.Settings.SquareParticles {
		p.coverParticles(s.Particles)
	}
}

func (p *plan) farthestFirst() []sortedEntity {
	slices.SortStableFunc(p.sorted, func(a, b sortedEntity) int { return cmp.Compare(b.distance, a.distance) })
	return p.sorted
}

// addOrdered draws the indices given out since first, with the last draw if it can.
func (p *plan) addOrdered(array int, first uint32) {
	if n := len(p.translucent); n > 0 && p.translucent[n-1].array == array {
		p.translucent[n-1].count += p.indices - first
	} else if p.indices > first {
		p.translucent = append(p.translucent, orderedDraw{span{first, p.indices - first}, array})
	}
}

func (p *plan) coverParticles(particles []stream.Particle) {
	if len(particles) == 0 {
		return
	}
	bounds := geom.EmptyBox()
	for i := range particles {
		bounds = bounds.Include(particles[i].Origin)
	}
	farthest := bounds.Center().Sub(p.view.eye).Length() + bounds.Max.Sub(bounds.Min).Length()
	size := roundParticle * (1.08 + 0.004*farthest) // at least the shader's
	margin := geom.Vec3{size, size, size}
	p.cover = p.cover.Union(p.view.cover(geom.Box{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)}))
}

// stage selects a model's batches by when they are drawn.
type stage uint8

const (
	stageOpaque  stage = iota
	stageLiquids       // translucent ones
	stageGlass         // the other faces of translucent brushes
	stageNever
)

// stageOf returns when faces of a kind are drawn, and how opaque they are. The brush is nil for the world.
func stageOf(s *stream.Scene, brush *stream.Brush, kind stream.Kind) (stage, float32) {
	alpha, when := float32(1), stageGlass
	if brush != nil {
		alpha = brush.Alpha
	}
	switch {
	case kind == stream.KindSky:
		when = stageNever
	case kind.IsLiquid():
		if when = stageLiquids; brush == nil || !brush.OwnAlpha {
			alpha = s.LiquidAlpha[kind-stream.KindWater]
		}
	}
	if alpha >= 1 {
		return stageOpaque, 1
	}
	return when, alpha
}

func (p *plan) brushWorld(b *stream.Brush) *world {
	if w := p.res.level.world(b.World); w != nil && b.Model >= 0 && int(b.Model) < len(w.models) {
		return w
	}
	return nil
}

func (p *plan) addWorldBatch(f *stream.Frame, b *batch, wanted stage) {
	w := p.res.level.visibleWorld
	if when, alpha := stageOf(&f.Scene, nil, w.source.Materials[b.material].Kind); when == wanted && p.view.sees(b.bounds) {
		p.addBatch(f, w, b, jobRecord{alpha: alpha}, false, b.bounds)
	}
}

func (p *plan) addBrush(f *stream.Frame, index int, wanted stage) {
	brush := &f.Scene.Brushes[index]
	w := p.brushWorld(brush)
	if w == nil {
		return
	}
	for i := range w.models[brush.Model] {
		b := &w.models[brush.Model][i]
		if when, alpha := stageOf(&f.Scene, brush, w.source.Materials[b.material].Kind); when == wanted {
			if bounds := brush.ApplyBox(b.bounds); p.view.sees(bounds) {
				p.addBatch(f, w, b, jobRecord{instance: uint32(1 + index), alpha: alpha}, brush.Alternate, bounds)
			}
		}
	}
}

// addBatch completes a job that has its instance and alpha.
func (p *plan) addBatch(f *stream.Frame, w *world, b *batch, job jobRecord, alternate bool, bounds geom.Box) {
	shown := w.source.Animate(b.material, f.Scene.Time, alternate)
	if p.outfits.ofWall(w, b, shown).hidesBase() || !p.claim(1, int(b.indices)) {
		return
	}
	kind := w.source.Materials[shown].Kind
	job.first, job.count, job.firstVertex, job.material = b.firstFace, b.faces, b.firstVertex, w.firstMaterial+uint32(shown)
	array := p.res.level.walls.arrayOf[job.material]
	if job.alpha >= 1 {
		job.draw = array*numWays + min(uint32(kind), wayLiquid)
		p.capacity[job.draw] += b.indices
	} else {
		job.draw, job.firstIndex = jobInOrder, p.indices
		p.indices += b.indices
		p.addOrdered(int(array), job.firstIndex)
		p.cover = p.cover.Union(p.view.cover(bounds))
	}
	p.jobs = append(p.jobs, job)
	if f.TraceWater != nil && kind.IsLiquid() {
		f.TraceWater(describeLiquid(f, w, shown, job))
	}
}

func describeLiquid(f *stream.Frame, w *world, material int32, job jobRecord) string {
	name, how := "no texture", "opaque"
	if t := lookUp(f.Resources.Textures, w.source.Materials[material].Texture); t != nil {
		name = t.Name
	}
	if job.draw == jobInOrder {
		if how = "sorted"; f.Settings.OrderIndependent {
			how = "weighted"
		}
	}
	return fmt.Sprintf("%s: %d faces of instance %d, alpha %.2f, %s", name, job.count, job.instance, job.alpha, how)
}

// claim reports whether the frame has room for more.
func (p *plan) claim(jobs, indices int) bool {
	p.claimed += indices
	p.truncated = p.truncated || len(p.jobs)+jobs > maxJobs || len(p.instances) > maxJobs || p.claimed > maxBufferSize/4
	return !p.truncated
}

func (p *plan) modelBounds(m *stream.Model) geom.Box {
	slot := p.res.meshes.slot(m.Mesh)
	if slot == nil {
		return geom.Box{Min: m.Origin, Max: m.Origin}
	}
	return m.ApplyBox(slot.source.Bounds())
}

func (p *plan) addModel(f *stream.Frame, m *stream.Model) {
	const indicesPerJob = 8 * jobSize
	slot := p.res.meshes.slot(m.Mesh)
	if slot == nil || p.outfits.ofModel(stream.OnMesh, slot.source.Name, m.Entity.Skin).hidesBase() ||
		!p.claim(len(slot.source.Indices)/indicesPerJob+1, len(slot.source.Indices)) {
		return
	}
	number := p.addMeshInstance(f, m, slot)
	for first, count := uint32(0), uint32(len(slot.source.Indices)/3*3); first < count; first += indicesPerJob {
		n := min(indicesPerJob, count-first)
		p.jobs = append(p.jobs, jobRecord{first: 4*slot.indices + first, count: n, instance: number, draw: jobMesh, firstIndex: p.indices})
		p.indices += n
	}
}

// inHandFloor is the least depth of the weapon: only a wall that almost touches the eye is nearer.
const inHandFloor = 0.7

func (p *plan) addMeshInstance(f *stream.Frame, m *stream.Model, slot *meshSlot) (number uint32) {
	placed := stream.Transform{Origin: m.Apply(slot.source.Offset)}
	for i, axis := range m.Axes {
		placed.Axes[i] = axis.Scale(slot.source.Scale[i])
	}
	r := p.addInstance(&placed)
	r.light = vec4{m.Light[0], m.Light[1], m.Light[2], m.Alpha}
	for i, axis := range m.Axes {
		direction, _ := axis.Normalize()
		r.sun[i] = (direction[0] + direction[2]) / math.Sqrt2 // it shines from the east, half way up
	}
	slot.setPoses(r, m)
	p.res.atlas.setSkin(r, m.Skin, f.Settings.Filter.Mipmaps && !f.Settings.Retro.AffineSkins)
	r.depthFloor = inHandFloor * flag[float32](m.InHand)
	return uint32(len(p.instances) - 1)
}
