package shadertest

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/gpudev"
)

// Host is shader.PlainHost, with the UV for each attribute that convention leaves unbound.
func Host(p *shader.Program) shader.Host {
	h := shader.PlainHost()
	h.Inputs = map[string]shader.Input{}
	for _, a := range p.Attributes {
		h.Inputs[a.Name] = cmp.Or(a.Input, shader.UV)
	}
	return h
}

// A Rig is a program made ready to draw with WebGPU, as plainly as can be.
type Rig struct {
	dev      *gpudev.Device
	owner    *gpudev.Owner
	program  *shader.Program
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.RenderPipeline
}

const (
	colorFormat = gt.TextureFormatRGBA8Unorm
	depthFormat = gt.TextureFormatDepth32Float
	bothStages  = gt.ShaderStageVertex | gt.ShaderStageFragment
	vertexSize  = 16 * len(Vertex{})
)

func dimension(t shader.Texture) gt.TextureViewDimension {
	if t.Cube {
		return gt.TextureViewDimensionCube
	}
	return gt.TextureViewDimension2D
}

// NewRig compiles a program. Release frees it.
func NewRig(dev *gpudev.Device, p *shader.Program) (*Rig, error) {
	source, err := p.Module(Host(p))
	if err != nil {
		return nil, err
	}
	r := &Rig{dev: dev, owner: dev.NewOwner(), program: p}
	slots := []gt.BindGroupLayoutEntry{gpudev.BufferSlot(bothStages, gt.BufferBindingTypeUniform)}
	for _, t := range p.Textures {
		texture, sampler := gpudev.TextureSlot(dimension(t)), gpudev.SamplerSlot()
		texture.Visibility, sampler.Visibility = bothStages, bothStages
		slots = append(slots, texture, sampler)
	}
	vertices := gt.VertexBufferLayout{ArrayStride: uint64(vertexSize), StepMode: gt.VertexStepModeVertex}
	for in := shader.Position; in <= shader.LightmapUV; in++ {
		vertices.Attributes = append(vertices.Attributes, gt.VertexAttribute{Format: gt.VertexFormatFloat32x4, Offset: 16 * uint64(in), ShaderLocation: uint32(in - 1)})
	}
	r.layout = r.owner.Layout("program", slots...)
	module := r.owner.Shader("program", source)
	r.pipeline = r.owner.RenderPipeline(&wgpu.RenderPipelineDescriptor{
		Label: "program", Layout: r.owner.PipelineLayout(r.layout),
		Vertex:       wgpu.VertexState{Module: module, EntryPoint: shader.VertexEntry, Buffers: []gt.VertexBufferLayout{vertices}},
		Primitive:    gt.PrimitiveState{Topology: gt.PrimitiveTopologyTriangleList, FrontFace: gt.FrontFaceCCW},
		Multisample:  gt.MultisampleState{Count: 1, Mask: 0xffffffff},
		DepthStencil: &wgpu.DepthStencilState{Format: depthFormat, DepthWriteEnabled: true, DepthCompare: gt.CompareFunctionGreater},
		Fragment: &wgpu.FragmentState{
			Module: module, EntryPoint: shader.FragmentEntry, Targets: []gt.ColorTargetState{{Format: colorFormat, WriteMask: gt.ColorWriteMaskAll}},
		},
	})
	if err := r.owner.Err(); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// Release frees the rig.
func (r *Rig) Release() { r.owner.Release() }

// Draw returns the program's picture of a scene.
func (r *Rig) Draw(s *Scene) (*image.RGBA, error) {
	o, target := r.dev.NewOwner(), r.dev.NewOffscreen(colorFormat)
	defer o.Release()
	defer target.Release()
	view, err := target.Acquire(s.Width, s.Height)
	if err != nil {
		return nil, err
	}
	c, err := r.dev.Begin()
	if err != nil {
		return nil, err
	}
	group := r.bind(o, c, s)
	vertices := o.Buffer("vertices", len(s.Triangles)*vertexSize, gt.BufferUsageVertex)
	depth := o.Texture(gpudev.TextureSpec{Label: "depth", Width: s.Width, Height: s.Height, Format: depthFormat, Usage: gt.TextureUsageRenderAttachment})
	if c.Check(o.Err()); c.Err() != nil {
		return nil, c.Submit()
	}
	c.WriteBuffer(vertices, 0, gpudev.Bytes(s.Triangles))
	c.Barrier()
	pass, err := c.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments: []wgpu.RenderPassColorAttachment{{
			View: view, LoadOp: gt.LoadOpClear, StoreOp: gt.StoreOpStore,
			ClearValue: gt.Color{R: float64(s.Background[0]), G: float64(s.Background[1]), B: float64(s.Background[2])},
		}},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{
			View: depth.View, DepthLoadOp: gt.LoadOpClear, DepthStoreOp: gt.StoreOpDiscard, DepthClearValue: 1 - s.Depth, StencilReadOnly: true,
		},
	})
	if c.Check(err); err == nil {
		pass.SetPipeline(r.pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.SetVertexBuffer(0, vertices, 0)
		pass.Draw(gt.DrawArgs{VertexCount: uint32(len(s.Triangles)), InstanceCount: 1})
		c.Check(pass.End())
	}
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return target.Read()
}

// bind uploads all that the program reads. Errors are left in o.
func (r *Rig) bind(o *gpudev.Owner, c *gpudev.Commands, s *Scene) *wgpu.BindGroup {
	state := s.State
	state.Viewport = shader.Vec4{0, 0, float32(s.Width), float32(s.Height)}
	for _, p := range r.program.Params {
		state.Params = append(state.Params, s.Param(p))
	}
	uniforms := o.Buffer("uniforms", r.program.UniformSize, gt.BufferUsageUniform)
	entries := []wgpu.BindGroupEntry{{Buffer: uniforms}}
	sampler := o.Sampler(&wgpu.SamplerDescriptor{
		AddressModeU: gt.AddressModeRepeat, AddressModeV: gt.AddressModeRepeat, AddressModeW: gt.AddressModeRepeat,
		MagFilter: gt.FilterModeLinear, MinFilter: gt.FilterModeLinear, MipmapFilter: gt.FilterModeLinear, LodMaxClamp: 32, Anisotropy: 1,
	})
	for i, t := range r.program.Textures {
		picture := s.Texture(t)
		if picture.TopDown {
			state.TopDown |= 1 << i
		}
		if texture := upload(o, c, picture, dimension(t)); texture != nil {
			entries = append(entries, wgpu.BindGroupEntry{TextureView: texture.View}, wgpu.BindGroupEntry{Sampler: sampler})
		}
	}
	if o.Err() == nil {
		block := make([]byte, r.program.UniformSize)
		r.program.Pack(block, &state)
		c.WriteBuffer(uniforms, 0, block)
	}
	return o.Group("program", r.layout, entries...)
}

func upload(o *gpudev.Owner, c *gpudev.Commands, picture Image, view gt.TextureViewDimension) *gpudev.Texture {
	size := picture.Sides[0].Rect.Dx()
	texture := o.Texture(gpudev.TextureSpec{
		Label: "texture", Width: size, Height: size, Layers: len(picture.Sides), Levels: bits.Len(uint(size)), View: view,
		Format: colorFormat, Usage: gt.TextureUsageTextureBinding | gt.TextureUsageCopyDst,
	})
	for layer := 0; layer < len(picture.Sides) && texture != nil; layer++ {
		for level, texels := range mipmaps(picture.Sides[layer]) {
			rows := slices.Collect(slices.Chunk(texels.Pix, texels.Stride))
			if picture.TopDown {
				slices.Reverse(rows)
			}
			c.WriteTexture(texture, gpudev.Region{Width: len(rows), Height: len(rows), Layer: layer, Level: level}, slices.Concat(rows...))
		}
	}
	return texture
}
