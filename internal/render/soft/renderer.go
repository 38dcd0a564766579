// Package soft draws the render stream on the processor, in true colour.
//
// The picture is cut into bands of rows, and each core takes one band at a
// time and draws all of it, from walls to status bar, while it is in the cache:
//
//	walk     the level's tree gives faces nearest first. A bit for each pixel says
//	         what is covered, so a wall's pixel is shaded once, and a hidden
//	         branch of the tree is not entered                       walk.go, raster.go
//	light    a face's texture and lightmap are multiplied once and kept,
//	         so its pixels cost one look-up for each mipmap level    dress.go, cache.go, lightmap.go
//	things   doors, meshes, sprites and all that is translucent are
//	         tested against the depths that the walk left            models.go, effects.go
//	finish   view blend, warp, overlay and gamma                     screen.go, scaled.go
//
// All of them end in the same short stages over eight pixels at a time, which
// are package lanes. The C counterparts are WinQuake's r_bsp.c, r_edge.c and
// r_surf.c; the picture is Ironwail's.
package soft

import (
	"fmt"
	"image"
	"runtime"
	"sync"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/flat"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A Screen shows finished pictures, whose alpha it ignores.
type Screen interface {
	Present(*image.RGBA) error
}

// Options say how to draw. The zero value draws offscreen, as fast as it can.
type Options struct {
	Screen   Screen
	Workers  int  // 0 is one for each processor
	Portable bool // do without assembly; the picture is the same
	// Declined, if set, is told once of each thing that is not drawn as asked.
	Declined func(what string)
}

// Renderer is a stream.Consumer.
type Renderer struct {
	options   Options
	crew      crew
	assets    assets
	cache     surfaceCache
	screen    *screen // the one being drawn: whole, or that of scaled
	whole     screen
	scaled    scaledScene
	retro     retro
	overlay   flat.Renderer
	presenter presenter
	view      view
	plan      plan
	frame     *stream.Frame // the one being drawn
	bandRows  int

	shading      *stream.Shading // the last that was declined
	declinedLock sync.Mutex
	declined     map[string]bool
}

// target is the buffers that a pass draws into. Both have stride pixels in a row, a multiple of lanes.Width.
type target struct {
	colors []uint32
	depths []float32 // 1/w, so greater is nearer; 0 where the scene has nothing
	stride int
	top    int // the row of the picture that they start at
}

func (t *target) offset(x, y int) int { return (y-t.top)*t.stride + x }

func (t *target) row(y int) []uint32 { return t.colors[t.offset(0, y):][:t.stride] }

// image shares the target's memory. Its alpha is arbitrary.
func (t *target) image(size image.Rectangle) image.RGBA {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(t.colors))), 4*len(t.colors))
	return image.RGBA{Pix: bytes, Stride: 4 * t.stride, Rect: size}
}

// New returns a renderer, whose goroutines last until it is closed.
func New(o Options) *Renderer {
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	r := &Renderer{options: o, declined: map[string]bool{}}
	r.assets.init(r.decline)
	r.retro.init()
	r.overlay = flat.Renderer{Picture: r.assets.overlayPicture, Decline: r.decline}
	painters := make([]*painter, o.Workers)
	for i := range painters {
		painters[i] = &painter{Renderer: r}
		painters[i].batch.Portable = o.Portable
	}
	r.crew.start(painters)
	r.presenter.start(o.Screen)
	return r
}

// Name describes the renderer to the player.
func (r *Renderer) Name() string {
	loops := "portable"
	if lanes.Accelerated() && !r.options.Portable {
		loops = "AVX2"
	}
	return fmt.Sprintf("software, %s, %d threads", loops, r.options.Workers)
}

// Draw implements stream.Consumer.
func (r *Renderer) Draw(f *stream.Frame) error {
	if f.Width <= 0 || f.Height <= 0 {
		return nil
	}
	r.declineShading(f.Shading)
	r.assets.update(f.Resources)
	r.retro.prepare(&f.Settings)
	if f.Overlay.Start != stream.StartOnScene {
		r.report(r.drawFlat(f), &r.whole)
	} else if sampling, resampled := f.Sampling(); resampled {
		r.report(r.drawScaled(f, sampling), &r.scaled.screen)
	} else {
		r.screen = &r.whole
		r.report(r.drawBands(f), &r.whole)
	}
	r.frame = nil
	return r.presenter.show(r.whole.picture, &r.whole.final.colors)
}

// cutBands returns how many there are, and shares out the overlay. Several for each worker even out the load, and each costs a walk of the tree.
func (r *Renderer) cutBands(f *stream.Frame) int {
	r.bandRows = geom.Clamp(f.Height/(4*r.options.Workers), minBandRows, maxBandRows)
	r.overlay.Prepare(f, r.bandRows)
	return (f.Height + r.bandRows - 1) / r.bandRows
}

func (r *Renderer) drawBands(f *stream.Frame) (bands int) {
	r.frame = f
	r.view.set(f)
	r.screen.prepare(f, &r.view)
	if !r.view.viewport.Empty() {
		r.cache.beginFrame(f)
		r.plan.build(f, &r.view, &r.assets)
	}
	bands = r.cutBands(f)
	if r.screen.warped {
		r.crew.run(bands, (*painter).drawScene) // a warped band needs its neighbours
		r.crew.run(bands, (*painter).finish)
	} else {
		r.crew.run(bands, (*painter).drawAll)
	}
	return bands
}

func (r *Renderer) decline(what string) {
	r.declinedLock.Lock()
	defer r.declinedLock.Unlock()
	if !r.declined[what] && r.options.Declined != nil {
		r.options.Declined(what)
	}
	r.declined[what] = true
}

// Finish implements stream.Consumer.
func (r *Renderer) Finish() error { return r.presenter.wait() }

// Close implements stream.Consumer. The screen stays open.
func (r *Renderer) Close() error {
	r.crew.stop()
	return r.presenter.stop()
}
