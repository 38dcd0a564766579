// Package qbsp compiles a map's brushes into a level that an engine can load.
//
// An engine wants space as a tree of planes whose leaves are each all solid,
// all water or all air. For every model, and for each of the three sizes of
// thing that collides with it, the compiler takes the same steps:
//
//  1. Grow each brush by the size of the thing, so that the thing is a point (brush.go).
//  2. Carve away the parts of brush sides that other brushes hide. What is left
//     is the boundary between different contents (csg.go).
//  3. Build a quick tree on that boundary and flood it from the entities. What
//     the flood misses is outside the level, and turns solid (fill.go, leak.go).
//  4. Build the real tree on only the boundary that faces inward, taking care
//     over each cut (tree.go, choose.go). Structure cuts before detail, and the
//     cells where detail begins are the clusters that vis works on (cluster.go).
//  5. For the point-sized hull, hang the visible sides on the tree, merge them,
//     cut them to lightmap size (face.go) and close their cracks (stitch.go).
//
// A leaf's contents are never inferred from the polygons around it, which one
// lost sliver would spoil. They are looked up, in the brushes, at points inside
// the leaf. Its counterpart in id's tools is qbsp, whose flags it takes as
// ericw-tools extended them.
package qbsp

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// Options is the settings of a compile. Start from Defaults.
type Options struct {
	Threads int       // 0 means all cores
	Log     *tool.Log // may be nil

	Format    bsp.Format
	NoUpgrade bool // fail if the level does not fit Format, instead of moving to BSP2
	BrushList bool // add the BSPX lump of brushes

	Textures         []wad.MipTex // used before any in a WAD
	WadPaths         []string     // folders to look in for WADs
	ExternalWadPaths []string     // likewise, but their pixels are left out
	NoTextures       bool         // leave out all pixels
	OldRotateTexture bool         // do not keep textures in place when a model moves to its origin
	NewAxes          bool         // break ties in the QuakeEd projection the other way

	NoDetail                             bool // treat detail as structure
	OmitDetail                           bool
	OmitWall, OmitFence, OmitIllusionary bool
	OpaqueWater                          bool // liquids block vis
	UnlitWater, LitSky                   bool
	KeepSkip                             bool
	NoClip                               bool // no collision hulls

	NoFill       bool
	NoFillDetail bool
	KeepPockets  bool // fill only what the void reaches, not all that no entity reaches
	Margin       float64
	Epsilon      float64 // the thickness of a plane
	MaxNodeSize  float64 // see choice

	NoMerge, NoTJunctions, NoEdgeReuse bool
	Subdivide                          int     // the most texels across a lit face; 0 for no limit
	MaxEdges                           int     // of one face; 0 for no limit
	LuxelScale                         float64 // for entities with no _lmscale
}

// Defaults returns the settings of a plain compile, which are ericw-tools'.
func Defaults() Options {
	return Options{Format: bsp.BSP29, Margin: 24, Epsilon: 0.0001, MaxNodeSize: 1024, Subdivide: 240, MaxEdges: 64, LuxelScale: 1}
}

func (o *Options) check() error {
	switch {
	case o.Margin < 1 || o.Margin > MaxCoordinate:
		return fmt.Errorf("-margin must be from 1 to %d", MaxCoordinate)
	case o.Epsilon < 1e-8 || o.Epsilon > flushEpsilon:
		return fmt.Errorf("-epsilon must be from 0.00000001 to %g", flushEpsilon)
	case o.Subdivide != 0 && o.Subdivide < bsp.LuxelSize:
		return fmt.Errorf("-subdivide must be 0, or at least %d", bsp.LuxelSize)
	case o.MaxEdges != 0 && o.MaxEdges < 3:
		return errors.New("-maxedges must be 0, or at least 3")
	}
	return nil
}

// Result is a compiled level.
type Result struct {
	BSP      *bsp.File
	Portals  *prt.File       // for vis; of no use if the level leaks
	TexInfos []texinfo.Flags // for light, one for each of the BSP's
	IsFence  []bool          // for each leaf: it is stored as solid, but light passes
	Leak     *Leak           // in the lowest hull that has one
}

// Compile builds a level from the entities of the map at path. The path is for
// messages, and for finding WADs and external maps. The result is the same for any number of threads.
func Compile(path string, entities []qmap.Entity, opt Options) (*Result, error) {
	if err := opt.check(); err != nil {
		return nil, err
	}
	c := newCrew(cmp.Or(opt.Threads, runtime.GOMAXPROCS(0)))
	reading := opt.Log.Step("Shaping brushes", 0)
	lv, err := load(path, entities, &opt)
	reading.Done()
	if err != nil {
		return nil, err
	}
	hulls := buildHulls(c, lv.models, &opt)
	r := emit(lv, hulls, &opt)
	for number, h := range hulls[0] {
		r.Leak = cmp.Or(r.Leak, h.leak)
		if h.root != nil && h.leak == nil && !h.isFilled && !opt.NoFill {
			opt.Log.Warnf("%s: hull %d has no entity in open space, so its outside was not filled", path, number)
		}
	}
	if err := r.BSP.Fits(opt.Format); err != nil {
		if opt.NoUpgrade {
			return nil, fmt.Errorf("%s: %w; use -bsp2", path, err)
		}
		opt.Log.Warnf("%s: %v; writing BSP2, which the oldest engines cannot load", path, err)
		r.BSP.Format = bsp.BSP2
	}
	if err := r.BSP.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// buildHulls makes every hull of every model. They share nothing, so all may be under way at once.
func buildHulls(c crew, models []*model, opt *Options) [][3]hull {
	count := 3
	if opt.NoClip {
		count = 1
	}
	work := 0
	for _, m := range models {
		work += count * stepsPerHull * len(m.brushes)
	}
	progress := opt.Log.Step("Building trees", work)
	defer progress.Done()
	hulls := make([][3]hull, len(models))
	build := func(from, to int) {
		for i := from; i < to; i++ {
			job := hullJob{Options: opt, crew: c, progress: progress, model: models[i/count], number: i % count}
			hulls[i/count][job.number] = job.run()
		}
	}
	c.both(func() {
		// One of the world's hulls keeps a few cores busy, and three at once take three times the memory.
		if cap(c) <= 4 {
			build(0, count)
		} else {
			c.batches(0, count, 1, build)
		}
	}, func(bool) { c.batches(count, count*len(models), 4*count, build) })
	return hulls
}
