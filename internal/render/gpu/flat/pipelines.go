package flat

import (
	"sync"
	"unsafe"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/flatshader"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// pipelines makes each pipeline when it is first needed, but the status bar's in the background from the start.
type pipelines struct {
	dev          *gpudev.Device
	owner        *gpudev.Owner
	color, depth gt.TextureFormat
	warming      sync.WaitGroup
	frame        uint64

	// Group 0 is what all calls share, and group 1 the items of one.
	drawLayout, sortLayout, patchLayout, copyLayout *wgpu.BindGroupLayout
	readLayout, writeLayout                         *wgpu.BindGroupLayout
	smoothly                                        *wgpu.Sampler
	bundle                                          *wgpu.Buffer // the indices of one instance
	bundleWritten                                   bool

	own    [flatshader.NumModules]*program
	custom map[*stream.Program]*program
}

// A program is a module, and the pipelines that have been made from it.
type program struct {
	owner   *gpudev.Owner
	name    string
	module  *wgpu.ShaderModule
	layout  *wgpu.PipelineLayout
	render  [2][2]*wgpu.RenderPipeline // by whether it adds, and whether its pass has depth
	compute map[string]*wgpu.ComputePipeline
	used    uint64 // the last frame in which a custom one was
}

func newPipelines(dev *gpudev.Device, color, depth gt.TextureFormat) *pipelines {
	const vertex, fragment, compute = gt.ShaderStageVertex, gt.ShaderStageFragment, gt.ShaderStageCompute
	o := dev.NewOwner()
	p := &pipelines{dev: dev, owner: o, color: color, depth: depth, custom: map[*stream.Program]*program{}}
	call := func(stages gt.ShaderStages) gt.BindGroupLayoutEntry {
		slot := gpudev.BufferSlot(stages, gt.BufferBindingTypeUniform)
		slot.Buffer.HasDynamicOffset = true
		return slot
	}
	read := func(stages gt.ShaderStages) gt.BindGroupLayoutEntry {
		return gpudev.BufferSlot(stages, gt.BufferBindingTypeReadOnlyStorage)
	}
	write := gpudev.BufferSlot(compute, gt.BufferBindingTypeStorage)
	pictures, sampler := gpudev.TextureSlot(gt.TextureViewDimension2DArray), gpudev.SamplerSlot()
	pictures.Visibility, sampler.Visibility = vertex|fragment, vertex|fragment // a user's vertex stage may read them
	p.drawLayout = o.Layout("2D draw", call(vertex|fragment), pictures, sampler, read(vertex), read(vertex), read(vertex))
	p.sortLayout, p.patchLayout = o.Layout("2D sort", call(compute), read(compute), write), o.Layout("2D patch", call(compute), read(compute))
	p.readLayout, p.writeLayout = o.Layout("2D items", read(vertex|fragment|compute)), o.Layout("2D patched items", write)
	p.copyLayout = o.Layout("2D copy", gpudev.TextureSlot(gt.TextureViewDimension2D))
	const edge = gt.AddressModeClampToEdge
	p.smoothly = o.Sampler(&wgpu.SamplerDescriptor{
		AddressModeU: edge, AddressModeV: edge, AddressModeW: edge, LodMaxClamp: 32, Anisotropy: 1,
		MagFilter: gt.FilterModeLinear, MinFilter: gt.FilterModeLinear, MipmapFilter: gt.FilterModeNearest,
	})
	p.bundle = o.Buffer("2D bundle", 2*6*bundle, gt.BufferUsageIndex)
	p.warming.Go(func() {
		p.render(flatshader.DrawQuads, nil, false, false)
		p.render(flatshader.DrawQuads, nil, false, true)
	})
	return p
}

func (p *pipelines) beginFrame(c *gpudev.Commands) {
	p.warming.Wait()
	if c.Check(p.owner.Err()); !p.bundleWritten {
		var indices []uint16
		for corner := uint16(0); corner < 4*bundle; corner += 4 {
			indices = append(indices, corner, corner+1, corner+2, corner+2, corner+1, corner+3)
		}
		c.WriteBuffer(p.bundle, 0, gpudev.Bytes(indices))
		p.bundleWritten = true
	}
	if p.frame++; p.frame%sweepInterval != 0 {
		return
	}
	for source, custom := range p.custom {
		if custom.used+sweepInterval < p.frame {
			custom.owner.Release()
			delete(p.custom, source)
		}
	}
}

func (p *pipelines) load(o *gpudev.Owner, m flatshader.Module, name, source string) *program {
	groups := [flatshader.NumModules][]*wgpu.BindGroupLayout{
		flatshader.DrawQuads: {p.drawLayout, p.readLayout}, flatshader.DrawSegments: {p.drawLayout, p.readLayout},
		flatshader.DrawCells: {p.drawLayout, p.readLayout}, flatshader.DrawMesh: {p.drawLayout},
		flatshader.SortQuads: {p.sortLayout, p.readLayout}, flatshader.SortSegments: {p.sortLayout, p.readLayout},
		flatshader.Patch: {p.patchLayout, p.writeLayout}, flatshader.Copy: {p.copyLayout},
	}[m]
	return &program{owner: o, name: name, module: o.Shader(name, source), layout: o.PipelineLayout(groups...), compute: map[string]*wgpu.ComputePipeline{}}
}

func (p *pipelines) program(m flatshader.Module) *program {
	if p.own[m] == nil {
		p.own[m] = p.load(p.owner, m, m.String(), m.Source())
	}
	return p.own[m]
}

// checkProgram compiles a user's program. If the device refuses it, nothing else is the worse.
func (p *pipelines) checkProgram(source *stream.Program) error {
	if source == nil {
		return nil
	}
	if p.custom[source] == nil {
		p.custom[source] = p.load(p.dev.NewOwner(), flatshader.DrawMesh, source.Name, source.WGSL)
	}
	p.custom[source].used = p.frame
	return p.custom[source].owner.Err()
}

// compute returns nil if the owner has an error.
func (p *pipelines) compute(m flatshader.Module, entry string) *wgpu.ComputePipeline {
	program := p.program(m)
	if program.compute[entry] == nil {
		program.compute[entry] = p.owner.ComputePipeline(program.layout, program.module, entry)
	}
	return program.compute[entry]
}

// render returns nil if the program's owner has an error. A custom one must have been checked.
func (p *pipelines) render(m flatshader.Module, custom *stream.Program, adds, hasDepth bool) *wgpu.RenderPipeline {
	program := p.custom[custom]
	if custom == nil {
		program = p.program(m)
	}
	made := &program.render[flag(adds)][flag(hasDepth)]
	if *made == nil {
		*made = program.owner.RenderPipeline(p.descriptor(m, program, adds, hasDepth))
	}
	return *made
}

func (p *pipelines) descriptor(m flatshader.Module, program *program, adds, hasDepth bool) *wgpu.RenderPipelineDescriptor {
	target := gt.ColorTargetState{Format: p.color, WriteMask: gt.ColorWriteMaskAll}
	if m != flatshader.Copy {
		target.Blend = &gt.BlendState{
			Color: gt.BlendComponent{SrcFactor: gt.BlendFactorSrcAlpha, DstFactor: gt.BlendFactorOneMinusSrcAlpha, Operation: gt.BlendOperationAdd},
			Alpha: gt.BlendComponent{SrcFactor: gt.BlendFactorZero, DstFactor: gt.BlendFactorOne, Operation: gt.BlendOperationAdd},
		}
	}
	if adds {
		target.Blend.Color.DstFactor = gt.BlendFactorOne
	}
	d := &wgpu.RenderPipelineDescriptor{
		Label: program.name, Layout: program.layout,
		Vertex:      wgpu.VertexState{Module: program.module, EntryPoint: "vertex_main"},
		Fragment:    &wgpu.FragmentState{Module: program.module, EntryPoint: "fragment_main", Targets: []gt.ColorTargetState{target}},
		Primitive:   gt.PrimitiveState{Topology: gt.PrimitiveTopologyTriangleList, FrontFace: gt.FrontFaceCW},
		Multisample: gt.MultisampleState{Count: 1, Mask: 0xffffffff},
	}
	if m == flatshader.DrawMesh {
		var v stream.MeshVertex
		d.Vertex.Buffers = []gt.VertexBufferLayout{{ArrayStride: uint64(unsafe.Sizeof(v)), StepMode: gt.VertexStepModeVertex, Attributes: []gt.VertexAttribute{
			{Format: gt.VertexFormatFloat32x2, Offset: uint64(unsafe.Offsetof(v.At))},
			{Format: gt.VertexFormatFloat32x2, Offset: uint64(unsafe.Offsetof(v.UV)), ShaderLocation: 1},
			{Format: gt.VertexFormatUnorm8x4, Offset: uint64(unsafe.Offsetof(v.Color)), ShaderLocation: 2},
		}}}
	}
	if hasDepth {
		keep := wgpu.StencilFaceState{
			Compare: gt.CompareFunctionAlways, FailOp: gt.StencilOperationKeep, DepthFailOp: gt.StencilOperationKeep, PassOp: gt.StencilOperationKeep,
		}
		d.DepthStencil = &wgpu.DepthStencilState{Format: p.depth, DepthCompare: gt.CompareFunctionAlways, StencilFront: keep, StencilBack: keep}
	}
	return d
}

func (p *pipelines) release() {
	p.warming.Wait()
	for _, custom := range p.custom {
		custom.owner.Release()
	}
	p.owner.Release()
}
