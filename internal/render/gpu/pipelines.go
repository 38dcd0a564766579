package gpu

import (
	"slices"
	"sync"
	"sync/atomic"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

const (
	depthFormat     = gt.TextureFormatDepth32Float
	sumFormat       = gt.TextureFormatRGBA16Float
	clearnessFormat = gt.TextureFormatR8Unorm
	hdrFormat       = gt.TextureFormatRGBA16Float
	distanceFormat  = gt.TextureFormatRG16Float
)

// pipelines compiles shaders in the background, while the first level loads.
// Asking for a pipeline waits for that one alone; it is nil if owner has an error.
type pipelines struct {
	owner  *gpudev.Owner
	format gt.TextureFormat

	// Group 0 is the frame's buffers, and group 1 what one draw samples.
	cullLayout, sceneLayout, pictureLayout, screenLayout, distanceLayout *wgpu.BindGroupLayout

	cull   func() *wgpu.ComputePipeline
	render [numPipelines]func() *wgpu.RenderPipeline
	// The same with shade.wgsl's RICH, and with that for targets of floats or of several samples.
	rich, hdr, multisampled    [numPipelines]func() *wgpu.RenderPipeline
	warmRich, warmMultisampled func() // start building those in the background
	closing                    atomic.Bool
	next                       atomic.Uint32
	workers                    sync.WaitGroup
}

func newPipelines(dev *gpudev.Device, format gt.TextureFormat) *pipelines {
	o := dev.NewOwner()
	p := &pipelines{owner: o, format: format}
	p.makeLayouts()
	forCulling := o.PipelineLayout(p.cullLayout)
	forScene, forScreen := o.PipelineLayout(p.sceneLayout, p.pictureLayout), o.PipelineLayout(p.sceneLayout, p.screenLayout)

	type moduleKey struct {
		name string
		rich bool
	}
	modules := map[moduleKey]func() *wgpu.ShaderModule{}
	module := func(name string, rich bool) func() *wgpu.ShaderModule {
		key := moduleKey{name, rich}
		if modules[key] == nil {
			modules[key] = sync.OnceValue(func() *wgpu.ShaderModule {
				return o.Shader(name+".wgsl", withConstant(withConstant(shaderSource(name), "RICH", rich), "EMULATED", dev.Emulated()))
			})
		}
		return modules[key]
	}
	cullShader := module("cull", true)
	p.cull = sync.OnceValue(func() *wgpu.ComputePipeline { return o.ComputePipeline(forCulling, cullShader(), "cull") })
	for id := range numPipelines {
		spec, layout := id.spec(), forScene
		floats := hdrFormat
		if id == screenDistance {
			layout, floats = o.PipelineLayout(p.sceneLayout, p.distanceLayout), distanceFormat
		} else if spec.vertex == "screen" || id == screenCopy {
			layout = forScreen
		}
		shader, plain := module(spec.shader, true), module(spec.shader, false)
		p.rich[id] = sync.OnceValue(func() *wgpu.RenderPipeline { return o.RenderPipeline(spec.describe(layout, shader(), format)) })
		if p.render[id] = p.rich[id]; slices.Contains([]string{"world", "model", "effects"}, spec.shader) {
			p.render[id] = sync.OnceValue(func() *wgpu.RenderPipeline { return o.RenderPipeline(spec.describe(layout, plain(), format)) })
		}
		p.multisampled[id] = sync.OnceValue(func() *wgpu.RenderPipeline {
			d := spec.describe(layout, shader(), format)
			d.Multisample.Count = numSamples
			return o.RenderPipeline(d)
		})
		if p.hdr[id] = p.rich[id]; spec.blending != weighted && spec.blending != unweighted {
			p.hdr[id] = sync.OnceValue(func() *wgpu.RenderPipeline { return o.RenderPipeline(spec.describe(layout, shader(), floats)) })
		}
	}

	p.warmRich, p.warmMultisampled = p.warmer(&p.rich), p.warmer(&p.multisampled)
	const workers = 3
	p.workers.Go(func() { p.cull() })
	for range workers {
		p.workers.Go(func() {
			for id := p.next.Add(1) - 1; id < uint32(numEagerPipelines); id = p.next.Add(1) - 1 {
				p.render[id]()
			}
		})
	}
	return p
}

func (p *pipelines) makeLayouts() {
	const compute, vertex = gt.ShaderStageCompute, gt.ShaderStageVertex
	read := func(stages gt.ShaderStages) gt.BindGroupLayoutEntry {
		return gpudev.BufferSlot(stages, gt.BufferBindingTypeReadOnlyStorage)
	}
	write := gpudev.BufferSlot(compute, gt.BufferBindingTypeStorage)
	flat := gpudev.TextureSlot(gt.TextureViewDimension2D)
	p.cullLayout = p.owner.Layout("cull", gpudev.BufferSlot(compute, gt.BufferBindingTypeUniform),
		read(compute), read(compute), read(compute), read(compute), read(compute), write, write, write)
	p.sceneLayout = p.owner.Layout("scene", gpudev.BufferSlot(vertex|gt.ShaderStageFragment, gt.BufferBindingTypeUniform),
		read(vertex), read(vertex), read(vertex), read(vertex), read(vertex), read(vertex), read(vertex),
		flat, gpudev.SamplerSlot(), gpudev.TextureSlot(gt.TextureViewDimensionCube))
	p.pictureLayout = p.owner.Layout("picture", gpudev.TextureSlot(gt.TextureViewDimension2DArray), gpudev.SamplerSlot())
	p.screenLayout = p.owner.Layout("screen", flat, flat)
	depth := gpudev.TextureSlot(gt.TextureViewDimension2D)
	depth.Texture.SampleType = gt.TextureSampleTypeDepth
	p.distanceLayout = p.owner.Layout("distance", flat, depth)
}

// warmer returns a function that, the first time, starts building the scene's pipelines of one kind.
func (p *pipelines) warmer(kind *[numPipelines]func() *wgpu.RenderPipeline) func() {
	return sync.OnceFunc(func() {
		p.workers.Go(func() {
			for id := pipelineID(0); id < numEagerPipelines && !p.closing.Load(); id++ {
				if id.spec().depth != depthAbsent {
					kind[id]()
				}
			}
		})
	})
}

// warmHDR builds all that a frame with a target of floats may ask for, so that it need not wait.
func (p *pipelines) warmHDR() {
	for id := range numEagerPipelines {
		if id != screenGamma && id != screenWarp {
			p.hdr[id]()
		}
	}
	p.render[screenDevelop]()
	for _, id := range []pipelineID{screenCopy, screenDistance, lightmapMixed} {
		p.hdr[id]()
	}
}

func (p *pipelines) release() {
	p.closing.Store(true)
	p.next.Store(uint32(numEagerPipelines))
	p.workers.Wait()
	p.owner.Release()
}
