// Package light works out how bright every wall of a level is.
//
// Each face gets a lightmap, a coarse picture of the light that falls on it, which
// the engine multiplies with the face's texture. Its pixels, luxels, are usually
// 16 units apart. To bake one:
//
//  1. Place a sample for each luxel, or several, just off the face (place.go).
//  2. Measure how shut in each sample is (dirt.go).
//  3. Cast a ray from each sample to each lamp and sun, and add the light of
//     those that get through (trace.go, lamp.go, sun.go).
//  4. Treat each lit face as a faint lamp, and do it again (bounce.go).
//  5. Apply minimum and negative light, and filter samples into luxels (finish.go).
//
// Light that flickers or can be switched has a style, and a lightmap of its own that
// the engine scales as the game runs. Brightness, keys and flags are those of
// ericw-tools. Its counterpart in id's tools is light.c and ltface.c.
package light

import (
	"errors"
	"fmt"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/lightgrid"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/mapc/light/gpu"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// Options is how to light a level.
type Options struct {
	Threads int
	Flags   []string // as on the command line, such as "-extra4"; they beat worldspawn's keys
	Hints
}

// Hints is what qbsp knows and the level's file does not say. Either part may be nil.
type Hints struct {
	TexInfos   []texinfo.Flags
	OpenLeaves []bool // solid leaves that light may enter
}

// Result is the files that go beside a lit level. One that is not needed is nil.
type Result struct{ Lit, Lux []byte }

// Bake lights a level in place. The result does not depend on the number of threads.
func Bake(level *bsp.File, opt Options, log *tool.Log) (*Result, error) {
	set := newSettings(&tool.Flags{})
	rest, ignored, err := set.flags.Parse(opt.Flags)
	if err != nil {
		return nil, err
	}
	if len(rest) > 0 {
		return nil, fmt.Errorf("%q is not a flag", rest[0])
	}
	for _, name := range ignored {
		log.Warnf("%s is %v", name, tool.ErrIgnored)
	}
	set.threads = max(opt.Threads, 1)
	return bake(level, opt.Hints, set, log)
}

// baker is one run's level, as the passes see it.
type baker struct {
	level *bsp.File
	set   *settings
	log   *tool.Log

	entities *entities
	textures []texture
	models   []model
	faces    []face
	solids   *solids
	scene    *scene
	lights   *lights
	dirt     *dirtProbe // nil if nothing is dirty

	surfaces []surface
	workers  []worker
}

// worker is one thread's tools and scratch memory.
type worker struct {
	tracer  tracer
	queue   queue
	outlook outlook
	sources []source
	byPhase [16][]source
	image   image
}

func bake(level *bsp.File, hints Hints, set *settings, log *tool.Log) (*Result, error) {
	es, err := parseEntities(level.EntityText(), log)
	if err != nil {
		return nil, err
	}
	es.apply(set.flags, &es.list[0])
	if err := errors.Join(set.settle(), es.assignStyles(set.firstStyle, set.styleLimit)); err != nil {
		return nil, err
	}
	result := &Result{}
	if !set.onlyEntities {
		b := &baker{level: level, set: set, log: log, entities: es}
		if result, err = b.run(hints); err != nil {
			return nil, err
		}
	}
	if !set.litOnly {
		level.Entities = es.encode()
	}
	return result, nil
}

func (b *baker) run(hints Hints) (*Result, error) {
	var opening *gpu.Opening
	if b.set.gpu {
		opening = gpu.Open() // a driver takes as long to start as a level takes to prepare
		defer opening.Close()
	}
	if b.set.litOnly {
		if err := b.checkLitOnly(); err != nil {
			return nil, err
		}
	}
	if err := b.prepare(hints); err != nil {
		return nil, err
	}
	var layout lightgrid.Layout
	wantGrid := b.set.grid && !b.set.litOnly
	if wantGrid {
		var err error
		if layout, err = b.gridLayout(); err != nil {
			return nil, err
		}
	}
	b.hireWorkers(opening)
	emitters := b.lightSurfaces()
	var grid *lightgrid.Grid
	if wantGrid {
		grid = b.lightGrid(layout, emitters)
	}
	for i := range b.workers {
		if err := b.workers[i].queue.err; err != nil {
			b.log.Warnf("-gpu: %v; the processor took over", err)
			break
		}
	}
	if b.set.litOnly {
		return b.recolor()
	}
	return b.store(grid)
}

// maxCoordinate is far beyond any level. Out there a float32 is too coarse to put a sample in front of its face.
const maxCoordinate = 1 << 22

func (b *baker) checkCoordinates() error {
	inRange := func(p vec) bool { return max(p.Abs().X, p.Abs().Y, p.Abs().Z) <= maxCoordinate } // false for NaN
	for i, v := range b.level.Vertices {
		if !inRange(widen(v)) {
			return fmt.Errorf("vertex %d is at %v, not within %d units of the origin", i, v, maxCoordinate)
		}
	}
	for i := range b.models {
		if m := &b.models[i]; m.NumFaces > 0 && (!inRange(m.box.Min) || !inRange(m.box.Max)) {
			return fmt.Errorf("model %d is not within %d units of the origin", i, maxCoordinate)
		}
	}
	return nil
}

func (b *baker) prepare(hints Hints) (err error) {
	b.models = loadModels(b.level, b.entities, b.set)
	if err := b.checkCoordinates(); err != nil {
		return err
	}
	progress := b.log.Step("Preparing", 0)
	b.textures = loadTextures(b.level.Textures)
	b.faces = loadFaces(b.level, b.models, b.textures, hints.TexInfos, b.set.threads)
	b.solids = newSolids(b.level, hints.OpenLeaves)
	b.scene = newScene(b.faces, b.models, b.solids)
	b.mapSurfaces()
	b.lights, err = b.makeLights()
	progress.Done()
	if err != nil {
		return err
	}
	if d := b.set.dirt; !d.forbidden && (d.everywhere || d.onMinLight || b.lights.wantDirt) {
		b.dirt = newDirtProbe(d)
	}
	b.log.Printf("%d faces, %d lights, %d suns", len(b.surfaces), b.lights.lamps, b.lights.suns)
	return nil
}

// shifts returns the lump by which qbsp asks for luxels of other sizes, or nil.
func (b *baker) shifts() []byte {
	if shifts := b.level.Extension(lumpShifts); len(shifts) == len(b.level.Faces) {
		return shifts
	}
	return nil
}

func (b *baker) mapSurfaces() {
	shifts := b.shifts()
	b.surfaces = make([]surface, 0, len(b.faces))
	for i := range b.faces {
		f := &b.faces[i]
		if !f.hasLightmap() {
			continue
		}
		m, ok := textureMapping(b.level, f, bsp.LuxelSize)
		s := surface{face: f, index: i, mapping: m}
		if ok && shifts != nil && shifts[i] < 16 && 1<<shifts[i] != bsp.LuxelSize {
			s.standard = new(m)
			s.mapping, ok = textureMapping(b.level, f, 1<<shifts[i])
		}
		if spacing := b.set.unitsPerLuxel; ok && spacing > 0 {
			if own := f.flags.UnitsPerLuxel.Value; own > 0 {
				spacing = float64(own)
			}
			if s.standard != nil {
				s.shifted = new(s.mapping)
			}
			s.standard = new(m)
			s.mapping, ok = worldMapping(f, spacing)
		}
		if ok {
			b.surfaces = append(b.surfaces, s)
		} else {
			b.log.Warnf("the face at %s is left unlit: its texture %s is edge on, or its lightmap has over %d luxels", position(f.center), f.texture.name, maxLuxels)
		}
	}
}

func (b *baker) hireWorkers(opening *gpu.Opening) {
	var caster *gpu.Caster
	if opening != nil {
		scene := gpu.Scene{Opaque: b.scene.opaque, Sky: b.scene.sky, Special: b.scene.special, SkyGap: skyGap}
		if b.dirt != nil {
			scene.Fan = b.dirt.fan
		}
		var err error
		if caster, err = opening.Load(scene); err != nil {
			b.log.Warnf("-gpu: %v; using the processor", err)
		} else {
			b.log.Printf("casting rays on %s", caster.Name())
		}
	}
	b.workers = make([]worker, b.set.threads)
	for i := range b.workers {
		w := &b.workers[i]
		w.tracer.scene, w.tracer.directions, w.tracer.beam.Portable = b.scene, b.set.lux || b.set.luxLump, b.set.portable
		w.queue = queue{tracer: &w.tracer, dirt: b.dirt, caster: caster}
	}
}

// pass calls work for each i below n, and returns when all that it queued is done. With no name it is not announced.
func (b *baker) pass(name string, n int, work func(w *worker, i int)) {
	var progress *tool.Progress
	if name != "" {
		progress = b.log.Step(name, n)
	}
	defer progress.Done()
	tool.Parallel(len(b.workers), n, func(worker, i int) {
		work(&b.workers[worker], i)
		progress.Add(1)
	})
	tool.Parallel(len(b.workers), len(b.workers), func(_, i int) { b.workers[i].queue.flush() })
}

// lightSurfaces makes every surface's lightmaps, and returns the emitters of each bounce.
func (b *baker) lightSurfaces() (emitters []roster) {
	if b.set.bounce.count <= 0 {
		// No face depends on another, so each is finished at once and its samples are dropped.
		b.probeModels(nil)
		b.pass("Direct light", len(b.surfaces), func(w *worker, i int) {
			b.shineOnto(w, &b.surfaces[i])
			w.queue.then(func() { b.finish(w, &b.surfaces[i]) })
		})
		return nil
	}
	b.pass("Direct light", len(b.surfaces), func(w *worker, i int) { b.shineOnto(w, &b.surfaces[i]) })
	for n := range b.set.bounce.count {
		from := newRoster(b.emitters())
		if len(from) == 0 {
			break
		}
		emitters = append(emitters, from)
		b.pass(fmt.Sprintf("Bounce %d", n+1), len(b.surfaces), func(w *worker, i int) { b.bounceOnto(w, &b.surfaces[i], from) })
	}
	b.probeModels(emitters)
	b.pass("Finishing", len(b.surfaces), func(w *worker, i int) { b.finish(w, &b.surfaces[i]) })
	return emitters
}

// shineOnto places a surface's samples and gives them their dirt and direct light.
func (b *baker) shineOnto(w *worker, s *surface) {
	b.sample(s)
	r, flags := &s.receiver, &s.face.flags
	w.sources = w.sources[:0]
	if !flags.LightIgnore {
		b.look(&w.outlook, r)
		// The list is copied because add may finish earlier surfaces, which chooses again.
		w.sources = append(w.sources, w.outlook.choose(b.lights.adding, r)...)
	}
	for i := range r.tiles {
		w.queue.add(r, &r.tiles[i], w.sources, r.dirt != nil)
	}
	w.queue.then(func() {
		for i := 0; i < len(r.layers) && b.set.bounce.count > 0; i++ {
			for _, light := range r.layers[i].light {
				r.layers[i].unbounced = r.layers[i].unbounced.Add(light)
			}
		}
		if len(b.lights.floors) > 0 && !flags.LightIgnore && !flags.NoMinLight {
			b.look(&w.outlook, r)
			w.tracer.shineAll(r, w.outlook.choose(b.lights.floors, r))
		}
	})
}
