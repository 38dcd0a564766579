package gpu

import (
	"fmt"
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// cull records the compute pass that writes the index buffer and the indirect draws.
func (r *Renderer) cull(c *gpudev.Commands, f *stream.Frame) {
	if len(r.plan.jobs) == 0 {
		return
	}
	if f.TracePasses != nil {
		f.TracePasses(fmt.Sprintf("pass cull: %d jobs, %d instances, %d lights", len(r.plan.jobs), len(r.plan.instances), r.view.record.lightCount))
	}
	pipeline := r.pipelines.cull()
	if pipeline == nil {
		c.Check(r.pipelines.owner.Err())
		return
	}
	c.Barrier()
	pass, err := c.BeginComputePass(nil)
	if c.Check(err); err == nil {
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, r.bindings.cull, nil)
		pass.Dispatch(uint32(len(r.plan.jobs)), 1, 1)
		c.Check(pass.End())
	}
}

// composeScene draws all that is under the overlay, in a frame of the scene's
// size, and leaves a pass open on composed. A barrier must come before it.
func (r *Renderer) composeScene(f *stream.Frame, composed *wgpu.TextureView) {
	rec, t, c := &r.recorder, &r.targets, r.recorder.commands
	whole := image.Rect(0, 0, f.Width, f.Height)
	hasScene := !r.view.viewport.Empty()
	switch {
	case !hasScene:
		rec.begin("overlay", whole, depthBuffer{}, cleared(composed, gt.Color{A: 1}))
		r.drawImmediate(composed, whole)
	case f.Scene.Warp:
		r.drawScene(f, t.view(targetScene), whole)
		r.drawImmediate(t.view(targetScene), whole)
		rec.end()
		c.BeforeSampling(t.textures[targetScene])
		rec.begin("warp", whole, depthBuffer{}, r.repainted(f, composed, r.view.viewport))
		rec.fill(screenWarp, t.group(targetScene), r.view.viewport, 1)
	default:
		r.drawScene(f, composed, whole)
		r.drawImmediate(composed, whole)
	}
}

// repainted begins a target of which every pixel in area will be drawn. Where
// clearing is not free it is a fifth of a frame, so it is done only for a border.
func (r *Renderer) repainted(f *stream.Frame, target *wgpu.TextureView, area image.Rectangle) wgpu.RenderPassColorAttachment {
	c := f.Settings.ClearColor
	attachment := cleared(target, gt.Color{R: float64(c[0]) / 255, G: float64(c[1]) / 255, B: float64(c[2]) / 255, A: 1})
	if area.Size() == image.Pt(f.Width, f.Height) {
		attachment.LoadOp = r.dev.Overwrite()
	}
	return attachment
}

// drawScene draws the view, and leaves a pass open on its target.
func (r *Renderer) drawScene(f *stream.Frame, target *wgpu.TextureView, whole image.Rectangle) {
	if r.authored.hdr {
		r.drawAuthoredScene(f, target, whole)
		return
	}
	rec := &r.recorder
	depth := depthBuffer{r.targets.view(targetDepth), gt.LoadOpClear, gt.StoreOpDiscard}
	if r.weighs(f) || f.CaptureTargets != nil || len(r.immediate.calls) > 0 {
		depth.store = gt.StoreOpStore
	}
	rec.begin("scene", whole, depth, r.repainted(f, target, r.view.viewport))
	rec.setViewport(r.view.viewport)
	r.drawOpaque(f)
	rec.drawStrips(decalBlended, bufferDecals, 3, len(f.Scene.Decals))
	r.drawSeeThrough(f, whole, depth)
}

func (r *Renderer) weighs(f *stream.Frame) bool {
	return f.Settings.OrderIndependent && !r.plan.cover.Empty()
}

// drawSeeThrough adds all that is translucent to the open pass's target, and leaves a pass open on it.
func (r *Renderer) drawSeeThrough(f *stream.Frame, whole image.Rectangle, depth depthBuffer) {
	rec, t := &r.recorder, &r.targets
	if !f.Settings.OrderIndependent {
		r.drawTranslucent(f, wallBlended, modelBlended, particleBlended)
	}
	if !r.weighs(f) {
		return
	}
	target, hdr := rec.target, rec.hdr
	rec.end()

	rec.commands.Barrier()
	depth.load = gt.LoadOpLoad
	sum, clearness := cleared(t.view(targetSum), gt.Color{}), cleared(t.view(targetClearness), gt.Color{R: 1})
	// Only the cover is read back. Where clearing is not free, a puff of smoke would cost two whole screens of it.
	small := 2*r.plan.cover.Dx()*r.plan.cover.Dy() < whole.Dx()*whole.Dy() && rec.multisampler == nil && f.CaptureTargets == nil
	if small {
		sum.LoadOp, clearness.LoadOp = r.dev.Overwrite(), r.dev.Overwrite()
	}
	if rec.begin("translucent", whole, depth, sum, clearness); small {
		rec.fill(resetWeighted, r.bindings.atlas, r.plan.cover, 1)
	}
	rec.setViewport(r.view.viewport)
	r.drawTranslucent(f, wallWeighted, modelWeighted, particleWeighted)
	rec.end()

	rec.commands.BeforeSampling(t.textures[targetSum], t.textures[targetClearness])
	rec.begin("resolve", whole, depthBuffer{}, kept(target))
	rec.hdr = hdr
	rec.fill(resolveWeighted, t.group(targetSum), r.plan.cover, 1)
}

// drawOpaque starts with what is likeliest to be in front, and leaves shaders
// that discard until the rest has filled the depth buffer.
func (r *Renderer) drawOpaque(f *stream.Frame) {
	rec, p, s := &r.recorder, &r.plan, &f.Scene
	walls := func(way int, id pipelineID) {
		for array, group := range r.bindings.walls {
			draw := array*numWays + way
			rec.drawIndirect(id, group, draw, p.capacity[draw])
		}
	}
	rec.drawSpan(modelSolid, r.bindings.atlas, p.solidModels)
	if f.Settings.SquareParticles {
		rec.drawStrips(particleSquare, bufferParticles, 4, len(s.Particles))
	}
	walls(waySolid, wallSolid)
	walls(wayLiquid, wallLiquid)
	if s.Sky.HasBox() {
		walls(waySky, skyBox)
	} else {
		walls(waySky, skyClouds)
	}
	walls(wayCutout, wallCutout)
	rec.drawSpan(modelCutout, r.bindings.atlas, p.cutoutModels)
	rec.drawStrips(spriteCutout, bufferSprites, 4, len(p.sprites))
	rec.fill(screenVoid, r.bindings.atlas, r.view.viewport, 1)
}

func (r *Renderer) drawTranslucent(f *stream.Frame, wall, model, particle pipelineID) {
	for _, d := range r.plan.translucent {
		if d.array == skins {
			r.recorder.drawSpan(model, r.bindings.atlas, d.span)
		} else {
			r.recorder.drawSpan(wall, r.bindings.walls[d.array], d.span)
		}
	}
	if !f.Settings.SquareParticles {
		r.recorder.drawStrips(particle, bufferParticles, 4, len(f.Scene.Particles))
	}
}
