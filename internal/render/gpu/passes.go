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

// compose records the render passes. Usually there is one, straight to the
// output; weighted translucency, the warp and gamma add theirs only in the
// frames that use them.
func (r *Renderer) compose(c *gpudev.Commands, f *stream.Frame, output *wgpu.TextureView, trace func(string)) {
	rec, t := &r.recorder, &r.targets
	rec.commands, rec.trace = c, trace
	t.beginFrame(f.Width, f.Height)
	whole, black := image.Rect(0, 0, f.Width, f.Height), gt.Color{A: 1}
	hasScene := !r.view.viewport.Empty()
	graded := f.Settings.Gamma != 1 || f.Settings.Contrast != 1

	composed := output
	if graded {
		composed = t.view(targetComposed)
	}
	c.Barrier()
	switch {
	case !hasScene:
		rec.begin("overlay", whole, depthBuffer{}, cleared(composed, black))
	case f.Scene.Warp:
		r.drawScene(f, t.view(targetScene), whole)
		rec.end()
		c.BeforeSampling(t.textures[targetScene])
		rec.begin("warp", whole, depthBuffer{}, cleared(composed, r.background(f)))
		rec.fill(screenWarp, t.group(targetScene), r.view.viewport, 1)
	default:
		r.drawScene(f, composed, whole)
	}

	overlay := overlayAlone
	if rec.hasDepth {
		overlay = overlayAfterScene
	}
	rec.setViewport(whole)
	rec.drawStrips(overlay, bufferQuads, 4, len(r.plan.quads))
	rec.end()

	if graded {
		c.BeforeSampling(t.textures[targetComposed])
		rec.begin("gamma", whole, depthBuffer{}, cleared(output, black))
		rec.fill(screenGamma, t.group(targetComposed), whole, 1)
		rec.end()
	}
}

// background is the clear colour under the view blend.
func (r *Renderer) background(f *stream.Frame) gt.Color {
	tint := r.view.record.tint
	channel := func(i int) float64 { return float64(float32(f.Settings.ClearColor[i])/255*tint[3] + tint[i]) }
	return gt.Color{R: channel(0), G: channel(1), B: channel(2), A: 1}
}

// drawScene draws the view, and leaves a pass open on its target.
func (r *Renderer) drawScene(f *stream.Frame, target *wgpu.TextureView, whole image.Rectangle) {
	rec, t := &r.recorder, &r.targets
	weigh := f.Settings.OrderIndependent && !r.plan.cover.Empty()
	depth := depthBuffer{t.view(targetDepth), gt.LoadOpClear, gt.StoreOpDiscard}
	if weigh || f.CaptureTargets != nil {
		depth.store = gt.StoreOpStore
	}
	rec.begin("scene", whole, depth, cleared(target, r.background(f)))
	rec.setViewport(r.view.viewport)
	r.drawOpaque(f)
	if !f.Settings.OrderIndependent {
		r.drawTranslucent(f, wallBlended, modelBlended, particleBlended)
	}
	if !weigh {
		return
	}
	rec.end()

	rec.commands.Barrier()
	depth.load = gt.LoadOpLoad
	rec.begin("translucent", whole, depth, cleared(t.view(targetSum), gt.Color{}), cleared(t.view(targetClearness), gt.Color{R: 1}))
	rec.setViewport(r.view.viewport)
	r.drawTranslucent(f, wallWeighted, modelWeighted, particleWeighted)
	rec.end()

	rec.commands.BeforeSampling(t.textures[targetSum], t.textures[targetClearness])
	rec.begin("resolve", whole, depthBuffer{}, kept(target))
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
	rec.drawStrips(decalBlended, bufferDecals, 3, len(s.Decals))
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
