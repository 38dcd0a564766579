// Package light works out how bright every wall of a level is.
//
// Each face gets a lightmap, a coarse picture of the light that falls on it, which
// the engine multiplies with the face's texture. Its pixels, luxels, are usually
// 16 units apart. To bake one (pass.go):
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
