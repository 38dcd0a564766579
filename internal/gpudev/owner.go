package gpudev

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

// An Owner makes objects that live and die together, such as a level's. After
// an error it makes nothing more and returns nil, so one check of Err serves a
// whole run of calls. Shaders and pipelines may be made from several goroutines.
type Owner struct {
	dev     *Device
	mu      sync.Mutex
	objects []releaser
	err     error
}

type releaser interface{ Release() }

// NewOwner returns an owner of nothing yet.
func (d *Device) NewOwner() *Owner { return &Owner{dev: d} }

// Err returns the first failure since the last Release.
func (o *Owner) Err() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// Release waits for submitted work and frees every object, which commands
// still being recorded must not have used. The owner can then be used again.
func (o *Owner) Release() {
	if len(o.objects) > 0 {
		_ = o.dev.Finish() // a lost device's objects are released all the same
	}
	for _, object := range slices.Backward(o.objects) {
		object.Release()
	}
	o.objects, o.err = nil, nil
}

func own[D any, T releaser](o *Owner, label string, create func(*D) (T, error), desc *D) (none T) {
	if o.Err() != nil {
		return none
	}
	object, err := steadily(create, desc)
	o.mu.Lock()
	defer o.mu.Unlock()
	if err != nil {
		o.err = fmt.Errorf("%s: %w", label, err)
		return none
	}
	o.objects = append(o.objects, object)
	return object
}

// Buffer makes a buffer that WriteBuffer can fill. Its first contents are unknown.
func (o *Owner) Buffer(label string, size int, usage gt.BufferUsage) *wgpu.Buffer {
	const smallest = 256 // a binding must hold at least one element of its array
	return own(o, label, o.dev.CreateBuffer, &wgpu.BufferDescriptor{
		Label: label, Size: uint64(max(size+3, smallest) &^ 3), Usage: usage | gt.BufferUsageCopyDst,
	})
}

// TextureSpec describes a texture. Zero Layers, Levels and Samples mean one; a zero View means 2D.
type TextureSpec struct {
	Label                         string
	Width, Height, Layers, Levels int
	Samples                       int
	Format                        gt.TextureFormat
	Usage                         gt.TextureUsage
	View                          gt.TextureViewDimension
}

// Texture is a texture with a view of all of it.
type Texture struct {
	*wgpu.Texture
	View *wgpu.TextureView
	Spec TextureSpec

	written bool // since it was made; until then Vulkan has no layout for it
}

// Texture makes a texture.
func (o *Owner) Texture(s TextureSpec) *Texture {
	s.Layers, s.Levels = max(s.Layers, 1), max(s.Levels, 1)
	if s.View == gt.TextureViewDimensionUndefined {
		s.View = gt.TextureViewDimension2D
	}
	t := &Texture{Spec: s, Texture: own(o, s.Label, o.dev.CreateTexture, &wgpu.TextureDescriptor{
		Label: s.Label, Size: wgpu.Extent3D{Width: uint32(s.Width), Height: uint32(s.Height), DepthOrArrayLayers: uint32(s.Layers)},
		MipLevelCount: uint32(s.Levels), SampleCount: uint32(max(s.Samples, 1)), Dimension: gt.TextureDimension2D, Format: s.Format, Usage: s.Usage,
	})}
	createView := func(desc *wgpu.TextureViewDescriptor) (*wgpu.TextureView, error) {
		return o.dev.CreateTextureView(t.Texture, desc)
	}
	t.View = own(o, s.Label, createView, &wgpu.TextureViewDescriptor{
		Format: s.Format, Dimension: s.View, Aspect: gt.TextureAspectAll, MipLevelCount: uint32(s.Levels), ArrayLayerCount: uint32(s.Layers),
	})
	if t.View == nil {
		return nil
	}
	return t
}

// Sampler makes a sampler. WebGPU allows anisotropy only if every filter is
// linear, but Quake's usual look is square texels with it. Vulkan gives that;
// elsewhere the anisotropy is dropped.
func (o *Owner) Sampler(desc *wgpu.SamplerDescriptor) *wgpu.Sampler {
	if o.dev.fixes != nil {
		return own(o, "sampler", o.dev.fixes.createSampler, desc)
	}
	if desc.MagFilter != gt.FilterModeLinear || desc.MinFilter != gt.FilterModeLinear || desc.MipmapFilter != gt.FilterModeLinear {
		desc.Anisotropy = 1
	}
	return own(o, "sampler", o.dev.CreateSampler, desc)
}

// Shader compiles WGSL.
func (o *Owner) Shader(label, source string) *wgpu.ShaderModule {
	create := o.dev.CreateShaderModule
	if o.dev.fixes != nil && strings.Contains(source, "@invariant") {
		create = o.dev.fixes.createInvariantShader
	}
	return own(o, label, create, &wgpu.ShaderModuleDescriptor{Label: label, WGSL: source})
}

// BufferSlot describes a buffer binding, for Layout.
func BufferSlot(stages gt.ShaderStages, kind gt.BufferBindingType) gt.BindGroupLayoutEntry {
	return gt.BindGroupLayoutEntry{Visibility: stages, Buffer: &gt.BufferBindingLayout{Type: kind}}
}

// TextureSlot describes a fragment shader's texture binding, for Layout.
func TextureSlot(view gt.TextureViewDimension) gt.BindGroupLayoutEntry {
	return gt.BindGroupLayoutEntry{
		Visibility: gt.ShaderStageFragment, Texture: &gt.TextureBindingLayout{SampleType: gt.TextureSampleTypeFloat, ViewDimension: view},
	}
}

// SamplerSlot describes a fragment shader's sampler binding, for Layout.
func SamplerSlot() gt.BindGroupLayoutEntry {
	return gt.BindGroupLayoutEntry{Visibility: gt.ShaderStageFragment, Sampler: &gt.SamplerBindingLayout{Type: gt.SamplerBindingTypeFiltering}}
}

// Layout makes the layout of a bind group, numbering the bindings in the order given.
func (o *Owner) Layout(label string, slots ...gt.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
	for i := range slots {
		slots[i].Binding = uint32(i)
	}
	return own(o, label, o.dev.CreateBindGroupLayout, &wgpu.BindGroupLayoutDescriptor{Label: label, Entries: slots})
}

// Group makes a bind group, numbering the bindings in the order given.
func (o *Owner) Group(label string, layout *wgpu.BindGroupLayout, entries ...wgpu.BindGroupEntry) *wgpu.BindGroup {
	for i := range entries {
		if e := &entries[i]; e.Buffer != nil && e.Size == 0 {
			e.Size = e.Buffer.Size() - e.Offset
		}
		entries[i].Binding = uint32(i)
	}
	return own(o, label, o.dev.CreateBindGroup, &wgpu.BindGroupDescriptor{Label: label, Layout: layout, Entries: entries})
}

// PipelineLayout makes a pipeline layout from those of its groups.
func (o *Owner) PipelineLayout(groups ...*wgpu.BindGroupLayout) *wgpu.PipelineLayout {
	return own(o, "pipeline layout", o.dev.CreatePipelineLayout, &wgpu.PipelineLayoutDescriptor{BindGroupLayouts: groups})
}

// ComputePipeline makes a compute pipeline.
func (o *Owner) ComputePipeline(layout *wgpu.PipelineLayout, module *wgpu.ShaderModule, entry string) *wgpu.ComputePipeline {
	return own(o, entry, o.dev.CreateComputePipeline, &wgpu.ComputePipelineDescriptor{Label: entry, Layout: layout, Module: module, EntryPoint: entry})
}

// RenderPipeline makes a render pipeline.
func (o *Owner) RenderPipeline(desc *wgpu.RenderPipelineDescriptor) *wgpu.RenderPipeline {
	return own(o, desc.Label, o.dev.CreateRenderPipeline, desc)
}
