package gpu

import (
	"embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

//go:embed shaders/*.wgsl
var shaderFiles embed.FS

// shaderSource returns a shader with the declarations that it builds on, since WGSL has no imports.
func shaderSource(name string) string {
	switch name {
	case "cull", "screen", "picture", "develop":
		return shaderText("common", name)
	case "model":
		return shaderText("common", "shade", "pose", name)
	}
	return shaderText("common", "shade", name)
}

func withRichness(source string, rich bool) string {
	return strings.Replace(source, "RICH: bool = true", "RICH: bool = "+strconv.FormatBool(rich), 1)
}

func shaderText(parts ...string) string {
	var source strings.Builder
	for _, part := range parts {
		text, err := shaderFiles.ReadFile("shaders/" + part + ".wgsl")
		if err != nil {
			panic(err) // they are embedded
		}
		source.Write(text)
	}
	return source.String()
}

const (
	depthFormat     = gt.TextureFormatDepth32Float
	sumFormat       = gt.TextureFormatRGBA16Float
	clearnessFormat = gt.TextureFormatR8Unorm
	hdrFormat       = gt.TextureFormatRGBA16Float
	distanceFormat  = gt.TextureFormatRG16Float
)

// pipelineID names a render pipeline. They are built in this order, the most needed first.
type pipelineID uint8

const (
	wallSolid pipelineID = iota
	modelSolid
	screenVoid
	wallCutout
	wallLiquid
	skyClouds
	skyBox
	particleSquare
	spriteCutout
	wallWeighted
	resetWeighted
	resolveWeighted
	screenGamma
	screenWarp
	modelCutout
	modelWeighted
	particleWeighted
	wallBlended
	modelBlended
	particleBlended
	decalBlended
	numEagerPipelines // the rest are for debugging or for options, and wait until they are asked for
)

const (
	screenShow = numEagerPipelines + iota
	screenDepth
	screenResample
	screenPalette
	screenDevelop
	screenCopy
	screenDistance
	lightmapMixed
	numPipelines
)

type blending uint8

const (
	opaque blending = iota
	blended
	weighted
	unweighted // replaces what is in the targets of weighted
)

type depthUse uint8

const (
	depthTested depthUse = iota // and written, if opaque
	depthBiased                 // the same, for what lies on a wall
	depthOnlyTested
	depthAbsent
)

type pipelineSpec struct {
	shader, vertex, fragment string
	blending                 blending
	depth                    depthUse
	oneSided                 bool
	attributes               []gt.VertexFormat // of each instance, which is a strip
}

func (id pipelineID) spec() pipelineSpec {
	const f1, f2, f3, f4 = gt.VertexFormatFloat32, gt.VertexFormatFloat32x2, gt.VertexFormatFloat32x3, gt.VertexFormatFloat32x4
	particle := []gt.VertexFormat{f3, gt.VertexFormatUnorm8x4}
	sprite := []gt.VertexFormat{f3, f3, f3, f4, gt.VertexFormatUint32, f1}
	decal := []gt.VertexFormat{f3, f3, f3, f2, f2, f2, f1}
	block := []gt.VertexFormat{gt.VertexFormatUint16x4, gt.VertexFormatUint32}
	return [numPipelines]pipelineSpec{
		wallSolid:        {"world", "surface", "solid", opaque, depthTested, true, nil},
		wallCutout:       {"world", "surface", "cutout", opaque, depthTested, true, nil},
		wallLiquid:       {"world", "surface", "liquid", opaque, depthTested, true, nil},
		wallBlended:      {"world", "surface", "blended", blended, depthTested, true, nil},
		wallWeighted:     {"world", "surface", "weighted", weighted, depthTested, true, nil},
		skyClouds:        {"world", "surface", "clouds", opaque, depthTested, true, nil},
		skyBox:           {"world", "surface", "box", opaque, depthTested, true, nil},
		modelSolid:       {"model", "skin", "solid", opaque, depthTested, true, nil},
		modelCutout:      {"model", "skin", "cutout", opaque, depthTested, true, nil},
		modelBlended:     {"model", "skin", "blended", blended, depthTested, false, nil},
		modelWeighted:    {"model", "skin", "weighted", weighted, depthTested, false, nil},
		spriteCutout:     {"effects", "sprite", "sprite_color", opaque, depthBiased, true, sprite},
		particleSquare:   {"effects", "particle", "square", opaque, depthTested, false, particle},
		particleBlended:  {"effects", "particle", "blended", blended, depthTested, false, particle},
		particleWeighted: {"effects", "particle", "weighted", weighted, depthTested, false, particle},
		decalBlended:     {"effects", "decal", "decal_color", blended, depthBiased, false, decal},
		resetWeighted:    {"screen", "near_plane", "no_layers", unweighted, depthTested, false, nil},
		resolveWeighted:  {"screen", "screen", "resolve", blended, depthAbsent, false, nil},
		screenVoid:       {"screen", "far_plane", "void_color", opaque, depthOnlyTested, false, nil},
		screenWarp:       {"screen", "screen", "warp", opaque, depthAbsent, false, nil},
		screenGamma:      {"screen", "screen", "gamma", opaque, depthAbsent, false, nil},
		screenResample:   {"picture", "screen", "resample", opaque, depthAbsent, false, nil},
		screenPalette:    {"picture", "screen", "palettize", opaque, depthAbsent, false, nil},
		screenShow:       {"screen", "screen", "show", opaque, depthAbsent, false, nil},
		screenDepth:      {"screen", "sheet", "sheet_color", blended, depthTested, false, nil},
		screenDevelop:    {"develop", "screen", "develop", opaque, depthAbsent, false, nil},
		screenCopy:       {"develop", "cutting", "copy", opaque, depthAbsent, false, nil},
		screenDistance:   {"develop", "cutting", "measure", opaque, depthAbsent, false, nil},
		lightmapMixed:    {"develop", "block", "mix_styles", opaque, depthAbsent, false, block},
	}[id]
}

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
			modules[key] = sync.OnceValue(func() *wgpu.ShaderModule { return o.Shader(name+".wgsl", withRichness(shaderSource(name), rich)) })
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

func (s *pipelineSpec) describe(layout *wgpu.PipelineLayout, module *wgpu.ShaderModule, format gt.TextureFormat) *wgpu.RenderPipelineDescriptor {
	d := &wgpu.RenderPipelineDescriptor{
		Label: s.shader + "." + s.fragment, Layout: layout,
		Vertex:      wgpu.VertexState{Module: module, EntryPoint: s.vertex},
		Fragment:    &wgpu.FragmentState{Module: module, EntryPoint: s.fragment, Targets: s.blending.targets(format)},
		Primitive:   gt.PrimitiveState{Topology: gt.PrimitiveTopologyTriangleList, FrontFace: gt.FrontFaceCW},
		Multisample: gt.MultisampleState{Count: 1, Mask: 0xffffffff},
	}
	if s.oneSided {
		d.Primitive.CullMode = gt.CullModeBack
	}
	if s.attributes != nil {
		buffer := gt.VertexBufferLayout{StepMode: gt.VertexStepModeInstance}
		for i, format := range s.attributes {
			buffer.Attributes = append(buffer.Attributes, gt.VertexAttribute{Format: format, Offset: buffer.ArrayStride, ShaderLocation: uint32(i)})
			buffer.ArrayStride += format.Size()
		}
		d.Vertex.Buffers, d.Primitive.Topology = []gt.VertexBufferLayout{buffer}, gt.PrimitiveTopologyTriangleStrip
	}
	if s.depth == depthAbsent {
		return d
	}
	keep := wgpu.StencilFaceState{
		Compare: gt.CompareFunctionAlways, FailOp: gt.StencilOperationKeep, DepthFailOp: gt.StencilOperationKeep, PassOp: gt.StencilOperationKeep,
	}
	d.DepthStencil = &wgpu.DepthStencilState{
		Format: depthFormat, DepthWriteEnabled: s.blending == opaque, DepthCompare: gt.CompareFunctionGreaterEqual, StencilFront: keep, StencilBack: keep,
	}
	switch s.depth {
	case depthBiased:
		d.DepthStencil.DepthBiasSlopeScale = 1
	case depthOnlyTested:
		d.DepthStencil.DepthWriteEnabled = false
	}
	return d
}

func (b blending) targets(format gt.TextureFormat) []gt.ColorTargetState {
	add := func(source, behind gt.BlendFactor) gt.BlendComponent {
		return gt.BlendComponent{SrcFactor: source, DstFactor: behind, Operation: gt.BlendOperationAdd}
	}
	target := func(format gt.TextureFormat, color, alpha gt.BlendComponent) gt.ColorTargetState {
		return gt.ColorTargetState{Format: format, Blend: &gt.BlendState{Color: color, Alpha: alpha}, WriteMask: gt.ColorWriteMaskAll}
	}
	switch b {
	case blended:
		return []gt.ColorTargetState{target(format, add(gt.BlendFactorSrcAlpha, gt.BlendFactorOneMinusSrcAlpha), add(gt.BlendFactorZero, gt.BlendFactorOne))}
	case weighted:
		sum, veil := add(gt.BlendFactorOne, gt.BlendFactorOne), add(gt.BlendFactorZero, gt.BlendFactorOneMinusSrc)
		return []gt.ColorTargetState{target(sumFormat, sum, sum), target(clearnessFormat, veil, sum)}
	case unweighted:
		return append(opaque.targets(sumFormat), opaque.targets(clearnessFormat)...)
	}
	return []gt.ColorTargetState{{Format: format, WriteMask: gt.ColorWriteMaskAll}}
}
