package gpu

import (
	"image"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The most that materials and effects can ask of one frame.
const (
	MaxAuthoredDraws = 8192
	maxUniformBytes  = 32 << 20
)

// authored draws a frame's stream.Shading. It makes nothing until a frame has one.
//
//	wardrobe   another goroutine builds a pipeline for each stage   authored_wardrobe.go
//	lights     those of the scene, as Doom 3 describes them         authored_lights.go
//	wearers    what is in view and has a material, in order         authored_wearers.go
//	draws      one for each stage and light, with its uniforms      authored_draws.go
//	passes     the draws, and the copies of the scene between them  authored_passes.go
type authored struct {
	dev       *gpudev.Device
	pipelines *pipelines
	plan      *plan
	view      *view
	res       *residents
	targets   *targets

	tailor  tailor
	outfits outfits
	images  stageImages

	wearers  []wearer
	order    []int32 // of the wearers, as they are drawn
	lights   []stageLight
	scratch  stageState
	blocks   []byte // every draw's uniforms
	uniforms frameBuffer

	// The draws of materials that come before what is translucent, of those that come after, and of the effects.
	early, late []stageDraw
	effects     [mtr.NumPoints][]stageDraw
	draws       int

	run    uint64 // counts the times that the draws have been made
	screen sheet  // the finished picture, while effects draw on it

	hdr           bool // the scene is drawn to a target of floats
	readsLightmap bool
	lateDistance  bool // an effect on the finished screen reads the scene's depth
}

func newAuthored(r *Renderer) *authored {
	return &authored{
		dev: r.dev, pipelines: r.pipelines, plan: &r.plan, view: &r.view, res: &r.residents, targets: &r.targets,
		tailor: newTailor(r.dev, r.pipelines), images: newStageImages(r.dev),
		uniforms: frameBuffer{owner: r.dev.NewOwner(), label: "stage uniforms", usage: gt.BufferUsageUniform},
	}
}

// update takes in the frame's Shading once that is ready, and until then keeps the last.
func (a *authored) update(c *gpudev.Commands, scene, picture *stream.Frame) {
	changed := a.tailor.fit(scene.Shading, scene.Capture != nil || scene.CaptureTargets != nil)
	w := a.tailor.worn
	if changed {
		a.images.adopt(c, w.source)
	}
	if w.source != nil || changed {
		a.outfits.update(w, &a.res.level, changed)
		a.images.beginFrame(scene.Resources, imageConditions{
			[3]image.Point{{scene.Width, scene.Height}, {picture.Width, picture.Height}, a.view.viewport.Size()}, a.res.level.lightmaps, scene.Settings.Filter,
		})
	}
}

// prepare lists the frame's draws, after the plan has listed its own, and records their writes.
func (a *authored) prepare(c *gpudev.Commands, scene, picture *stream.Frame) {
	a.early, a.late, a.blocks, a.draws = a.early[:0], a.late[:0], a.blocks[:0], 0
	for i := range a.effects {
		a.effects[i] = a.effects[i][:0]
	}
	if a.hdr, a.readsLightmap, a.lateDistance = false, false, false; a.tailor.worn.source == nil {
		return
	}
	a.scratch.context = mtr.Context{Time: scene.Scene.Time, Cvars: scene.Cvars}
	a.addEffects(scene, picture) // first, so that too many materials cannot crowd them out
	if !a.view.viewport.Empty() {
		a.findLights(&scene.Scene)
		a.findWearers(scene)
		a.addMaterials(c, scene)
	}
	if a.draws == 0 {
		return
	}
	if a.uniforms.reserve(c, len(a.blocks)) {
		a.images.dropGroups()
	}
	c.WriteBuffer(a.uniforms.Buffer, 0, a.blocks)
	if a.readsLightmap {
		a.images.loadBlocks(c, a.res.level.lightBlocks)
	}

	onScene := a.hasEffects(mtr.AfterOpaque) || a.hasEffects(mtr.AfterScene)
	if a.hdr = len(a.early)+len(a.late) > 0 || onScene || a.lateDistance; !a.hdr {
		return
	}
	// The view blend must come after all that stages add, and what they read must be without it.
	r := &a.view.record
	r.lateTint, r.tint = r.tint, vec4{3: 1}
	if onScene { // not otherwise, or walls behind fog would change as a material came into view
		r.ceiling = brightest
	}
}

func (a *authored) hasEffects(at mtr.Point) bool { return len(a.effects[at]) > 0 }

func (a *authored) release() {
	a.images.release()
	a.tailor.release()
	a.uniforms.owner.Release()
}
