package gpu

import (
	"fmt"
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// An easel is a picture that stages draw on, with the copies of it that they read.
type easel struct {
	*authored
	rec         *recorder
	name        string
	canvas      *sheet
	whole, area image.Rectangle

	render, distance *sheet // nil once the canvas or its depth has changed
}

// drawAuthoredScene is drawScene by way of a target of floats.
func (r *Renderer) drawAuthoredScene(f *stream.Frame, target *wgpu.TextureView, whole image.Rectangle) {
	a, rec := r.authored, &r.recorder
	a.run++
	e := easel{authored: a, rec: rec, name: "scene", whole: whole, area: r.view.viewport}
	if e.canvas = a.images.sheet(rec.commands, sheetKey{name: "hdr"}, whole.Size(), hdrFormat); rec.commands.Err() != nil {
		return
	}
	if a.readsLightmap {
		e.mixLightmaps(&f.Scene.Styles)
	}
	depth := depthBuffer{r.targets.view(targetDepth), gt.LoadOpClear, gt.StoreOpStore}
	e.begin(e.name, e.canvas, depth, r.repainted(f, e.canvas.View, e.area))
	rec.setViewport(e.area)
	r.drawOpaque(f)
	e.draw(a.early)
	e.resume(true)
	rec.drawStrips(decalBlended, bufferDecals, 3, len(f.Scene.Decals))
	e.render = nil
	e.draw(a.effects[mtr.AfterOpaque])

	if len(r.plan.translucent)+len(f.Scene.Particles) > 0 {
		e.resume(true)
		r.drawSeeThrough(f, whole, depth)
		e.render = nil
	}
	e.draw(a.late)
	e.draw(a.effects[mtr.AfterScene])
	if a.lateDistance {
		e.measure()
	}

	e.sample(e.canvas)
	rec.begin("develop", whole, depthBuffer{}, r.repainted(f, target, e.area))
	rec.fill(screenDevelop, e.source(e.canvas), e.area, 1)
}

// drawScreenEffects draws over the finished picture, whose pass has ended, and leaves it as a pass would.
func (r *Renderer) drawScreenEffects(picture *gpudev.Texture, whole image.Rectangle) {
	a := r.authored
	if !a.hasEffects(mtr.AfterScreen) || picture == nil {
		return
	}
	if !a.hdr {
		a.run++
	}
	a.screen = sheet{Texture: picture}
	e := easel{authored: a, rec: &r.recorder, name: "screen", canvas: &a.screen, whole: whole, area: whole}
	e.draw(a.effects[mtr.AfterScreen])
	e.rec.end()
	e.keep(e.canvas)
}

func sizeOf(t *gpudev.Texture) image.Point { return image.Pt(t.Spec.Width, t.Spec.Height) }

// begin ends the open pass, and starts one on a sheet.
func (e *easel) begin(name string, s *sheet, depth depthBuffer, color wgpu.RenderPassColorAttachment) {
	if e.rec.end(); color.LoadOp == gt.LoadOpLoad {
		e.keep(s)
	}
	e.rec.commands.Barrier()
	e.rec.begin(name, image.Rectangle{Max: sizeOf(s.Texture)}, depth, color)
	e.rec.hdr, s.sampled, s.drawn = s.Spec.Format != e.pipelines.format, false, e.run
}

// overwrite begins a pass that will draw every pixel of a sheet, and returns that, or nil after an error.
func (e *easel) overwrite(name string, size image.Point, format gt.TextureFormat) *sheet {
	s := e.images.sheet(e.rec.commands, sheetKey{name: name}, size, format)
	if s.Texture == nil {
		return nil
	}
	color := cleared(s.View, gt.Color{})
	color.LoadOp = e.dev.Overwrite()
	e.begin(name, s, depthBuffer{}, color)
	return s
}

// keep lets a pass draw over what a sheet holds.
func (e *easel) keep(s *sheet) {
	if s.sampled {
		e.rec.commands.BeforeDrawing(s.Texture)
		s.sampled = false
	}
}

// sample lets the passes that follow read a sheet, which may mean ending the open one.
func (e *easel) sample(s *sheet) {
	if s != nil && !s.sampled {
		e.rec.end()
		e.rec.commands.BeforeSampling(s.Texture)
		s.sampled = true
	}
}

// resume has a pass open on the canvas, with or without the scene's depth.
func (e *easel) resume(withDepth bool) {
	if e.rec.pass == nil || e.rec.target != e.canvas.View || e.rec.hasDepth != withDepth {
		var depth depthBuffer
		if withDepth {
			depth = depthBuffer{e.targets.view(targetDepth), gt.LoadOpLoad, gt.StoreOpStore}
		}
		e.begin(e.name, e.canvas, depth, kept(e.canvas.View))
	}
	e.rec.setViewport(e.area)
}

// source returns the bind group through which the engine's own passes read a sheet.
func (e *easel) source(s *sheet) *wgpu.BindGroup {
	key := groupKey{layout: e.pipelines.screenLayout}
	key.views[0], key.views[1] = s.View, s.View
	return e.images.group(e.rec.commands, &key, nil)
}

// cut fills the open pass's target from the easel's area.
func (e *easel) cut(id pipelineID, from *wgpu.BindGroup) {
	if e.rec.use(id, from, uint32(e.area.Dx()*e.area.Dy()), "pixels") {
		e.rec.pass.Draw(gt.DrawArgs{VertexCount: 3, InstanceCount: 1, FirstVertex: 3 * flag[uint32](e.area != e.whole)})
	}
}

func (e *easel) copyRender() {
	if e.render != nil {
		return
	}
	name := "current-render"
	if e.canvas == &e.screen {
		name = "current-screen"
	}
	e.sample(e.canvas)
	e.render = e.overwrite(name, e.area.Size(), hdrFormat)
	e.cut(screenCopy, e.source(e.canvas))
	e.sample(e.render)
}

const distanceSheet = "current-depth"

func (e *easel) measure() {
	if e.canvas == &e.screen { // the scene's was kept for it
		e.distance = e.images.sheets[sheetKey{name: distanceSheet}]
	}
	c, depth := e.rec.commands, e.targets.textures[targetDepth]
	if e.distance != nil || depth == nil {
		return
	}
	e.rec.end()
	e.sample(e.canvas)
	c.ReadingDepth(depth, true)
	key := groupKey{layout: e.pipelines.distanceLayout}
	key.views[0], key.views[1] = e.canvas.View, depth.View
	e.distance = e.overwrite(distanceSheet, e.area.Size(), distanceFormat)
	e.cut(screenDistance, e.images.group(c, &key, nil))
	e.sample(e.distance)
	c.ReadingDepth(depth, false)
}

// mixLightmaps draws each face's light as it is now, unless the styles are as they were.
func (e *easel) mixLightmaps(styles *[stream.MaxStyles]float32) {
	rec, level := e.rec, &e.res.level
	s := e.images.sheet(rec.commands, sheetKey{name: mtr.Lightmap}, sizeOf(level.lightmaps), hdrFormat)
	if s.Texture == nil || s.sampled && *styles == e.images.mixed {
		return
	}
	e.images.mixed = *styles
	e.begin("lightmap", s, depthBuffer{}, cleared(s.View, gt.Color{A: 1}))
	if count := uint32(len(level.lightBlocks)); rec.use(lightmapMixed, rec.bindings.atlas, count, "faces") {
		rec.pass.SetVertexBuffer(0, e.images.blocks, 0)
		rec.pass.Draw(gt.DrawArgs{VertexCount: 4, InstanceCount: count})
	}
	e.sample(s)
}

func (e *easel) draw(draws []stageDraw) {
	var render, distance *sheet // as the last draw that asked found them
	for i := 0; i < len(draws) && e.rec.commands.Err() == nil; i++ {
		d := &draws[i]
		if d.copiesDepth {
			e.measure()
			distance = e.distance
		}
		if d.copiesRender && d.stage.Output != "" && e.area == e.whole { // it draws elsewhere, so there is no need for a copy
			render = e.canvas
			e.sample(render)
		} else if d.copiesRender {
			e.copyRender()
			render = e.render
		}
		group := e.bind(d, render, distance)
		if d.stage.Output != "" {
			e.beginOutput(d)
		} else if e.resume(d.effect == nil); d.effect == nil && d.stage.Opaque() {
			e.render, e.distance = nil, nil
		} else {
			e.render = nil
		}
		e.rec.drawStage(d, group)
	}
}

func (e *easel) beginOutput(d *stageDraw) {
	s := e.images.sheet(e.rec.commands, sheetKey{d.stage.Output, d.effect}, outputArea(d.stage, e.area).Size(), hdrFormat)
	if s.Texture == nil {
		return
	}
	color := cleared(s.View, gt.Color{})
	if s.drawn == e.run {
		color = kept(s.View)
	}
	e.begin(d.stage.Output, s, depthBuffer{}, color)
}

// bind returns the bind group for a draw, and readies the sheets in it.
func (e *easel) bind(d *stageDraw, render, distance *sheet) *wgpu.BindGroup {
	c := e.rec.commands
	key := groupKey{layout: d.pipeline.layout, uniforms: d.stage.Program.UniformSize}
	for i := 0; i < len(d.stage.Images) && c.Err() == nil; i++ {
		image := d.stage.Images[i]
		var texture *gpudev.Texture
		var drawn *sheet
		switch image.Name {
		case mtr.LightImage:
			image = d.lamp.Image
		case mtr.LightFalloff:
			image = d.lamp.Falloff
		}
		switch {
		case image.Picture != nil:
			texture = e.images.pictures[image.Picture].Texture
		case image.Name == mtr.OwnTexture:
			texture = d.own
		case image.Name == mtr.CurrentRender:
			drawn = render
		case image.Name == mtr.CurrentDepth:
			drawn = distance
		default:
			drawn = e.images.sheets[sheetKey{image.Name, d.effect}]
		}
		if drawn != nil {
			e.sample(drawn)
			texture, image.Linear, image.Wrap = drawn.Texture, !image.Nearest, mtr.Clamp
		}
		key.views[i], key.samplers[i] = texture.View, e.images.sampler(image.Image)
	}
	return e.images.group(c, &key, e.uniforms.Buffer)
}

func (r *recorder) drawStage(d *stageDraw, group *wgpu.BindGroup) {
	if r.pass == nil || group == nil {
		return
	}
	if r.stage != d.pipeline || r.pipeline != stagePipelineID {
		r.pass.SetPipeline(d.pipeline.RenderPipeline)
	}
	if r.pipeline == numPipelines {
		r.pass.SetBindGroup(0, r.bindings.scene, nil)
	}
	r.pipeline, r.stage, r.group = stagePipelineID, d.pipeline, group
	r.pass.SetBindGroup(1, group, d.offsets[:])
	if r.trace != nil {
		r.trace(fmt.Sprintf("  stage %v: %d vertices", d.stage.Place, d.span.count))
	}
	if d.shape == stream.OnWall {
		r.useIndices()
		r.pass.DrawIndexed(gt.DrawIndexedArgs{IndexCount: d.span.count, InstanceCount: 1, FirstIndex: d.span.first})
	} else {
		r.pass.Draw(gt.DrawArgs{VertexCount: d.span.count, InstanceCount: 1})
	}
}

// stagePipelineID stands for any stage's pipeline.
const stagePipelineID = numPipelines + 1
