package gpu

import (
	_ "embed"
	"fmt"
	"image"
	"unsafe"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

//go:embed shaders/immediate.wgsl
var immediateShader string

// immediate draws a frame's stream.Immediate. It makes nothing until a frame has one.
type immediate struct {
	owner     *gpudev.Owner
	format    gt.TextureFormat
	module    *wgpu.ShaderModule
	layout    *wgpu.PipelineLayout
	pipelines map[fixedState]*wgpu.RenderPipeline
	images    imageCache

	vertices, indices, paints frameBuffer
	records                   []paintRecord
	calls                     []immediateCall // one for each record
}

// fixedState is the part of a paint that a shader cannot apply.
type fixedState struct {
	depthTest           stream.Test
	depthWrite          bool
	source, destination stream.Factor
}

// paintRecord is the rest, as the attributes of an instance.
type paintRecord struct {
	size       [2]float32
	unitColors [2][3]float32
	fog        [2][2]float32
	fogColor   [3]float32
	choices    [4]uint8
}

type immediateCall struct {
	span
	pipeline *wgpu.RenderPipeline
	units    [2]*wgpu.BindGroup
}

func newImmediate(dev *gpudev.Device, format gt.TextureFormat) *immediate {
	buffer := func(label string, usage gt.BufferUsage) frameBuffer {
		return frameBuffer{owner: dev.NewOwner(), label: "immediate " + label, usage: usage}
	}
	return &immediate{
		owner: dev.NewOwner(), format: format, pipelines: map[fixedState]*wgpu.RenderPipeline{}, images: newImageCache(dev),
		vertices: buffer("vertices", gt.BufferUsageVertex), indices: buffer("indices", gt.BufferUsageIndex), paints: buffer("paints", gt.BufferUsageVertex),
	}
}

// prepare lists the frame's calls and records their writes.
func (m *immediate) prepare(c *gpudev.Commands, f *stream.Frame, decline func(string)) {
	im := &f.Immediate
	m.records, m.calls = m.records[:0], m.calls[:0]
	if m.images.beginFrame(im.Draws); len(im.Draws) == 0 {
		return
	}
	if m.module == nil {
		m.module = m.owner.Shader("immediate.wgsl", immediateShader)
		m.images.layout = m.owner.Layout("immediate", gpudev.TextureSlot(gt.TextureViewDimension2D), gpudev.SamplerSlot())
		if m.images.layout != nil {
			m.layout = m.owner.PipelineLayout(m.images.layout, m.images.layout)
		}
	}
	for i := 0; i < len(im.Draws) && m.owner.Err() == nil && c.Err() == nil; i++ {
		d := &im.Draws[i]
		units := [2]*wgpu.BindGroup{m.images.group(c, &d.Units[0]), m.images.group(c, &d.Units[1])}
		if units[0] == nil || units[1] == nil {
			decline(tooManyImages)
			continue
		}
		pipeline := m.pipeline(fixedState{d.DepthTest, d.DepthWrite, d.Source, d.Destination})
		m.calls = append(m.calls, immediateCall{span{uint32(d.First), uint32(d.Count)}, pipeline, units})
		m.records = append(m.records, paintRecord{
			[2]float32{float32(f.Width), float32(f.Height)}, [2][3]float32{d.Units[0].Color, d.Units[1].Color},
			[2][2]float32{d.FogLinear, d.FogExp}, d.FogColor,
			[4]uint8{uint8(d.Units[0].Combine), uint8(d.Units[1].Combine), uint8(d.AlphaTest), d.AlphaReference},
		})
	}
	c.Check(m.owner.Err())
	write := func(b *frameBuffer, data []byte) {
		b.reserve(c, len(data))
		c.WriteBuffer(b.Buffer, 0, data)
	}
	write(&m.vertices, gpudev.Bytes(im.Vertices))
	write(&m.indices, gpudev.Bytes(im.Indices))
	write(&m.paints, gpudev.Bytes(m.records))
}

func (m *immediate) pipeline(s fixedState) *wgpu.RenderPipeline {
	if p := m.pipelines[s]; p != nil {
		return p
	}
	const f2, f3, f4 = gt.VertexFormatFloat32x2, gt.VertexFormatFloat32x3, gt.VertexFormatFloat32x4
	spec := pipelineSpec{shader: "immediate", vertex: "corner", fragment: "paint"}
	d := spec.describe(m.layout, m.module, m.format)
	corner := vertexLayout(gt.VertexStepModeVertex, 0, f4, f4, f3, f4)
	d.Vertex.Buffers = []gt.VertexBufferLayout{corner, vertexLayout(gt.VertexStepModeInstance, len(corner.Attributes), f2, f3, f3, f4, f3, gt.VertexFormatUint8x4)}
	d.DepthStencil.DepthWriteEnabled = s.depthWrite
	d.DepthStencil.DepthCompare = [...]gt.CompareFunction{
		gt.CompareFunctionNever, gt.CompareFunctionLess, gt.CompareFunctionEqual, gt.CompareFunctionLessEqual,
		gt.CompareFunctionGreater, gt.CompareFunctionNotEqual, gt.CompareFunctionGreaterEqual, gt.CompareFunctionAlways,
	}[s.depthTest]
	factors := [stream.NumFactors]gt.BlendFactor{
		gt.BlendFactorZero, gt.BlendFactorOne, gt.BlendFactorSrc, gt.BlendFactorOneMinusSrc,
		gt.BlendFactorDst, gt.BlendFactorOneMinusDst, gt.BlendFactorSrcAlpha, gt.BlendFactorOneMinusSrcAlpha,
	}
	d.Fragment.Targets[0].Blend = &gt.BlendState{
		Color: gt.BlendComponent{SrcFactor: factors[s.source], DstFactor: factors[s.destination], Operation: gt.BlendOperationAdd},
		Alpha: gt.BlendComponent{SrcFactor: gt.BlendFactorZero, DstFactor: gt.BlendFactorOne, Operation: gt.BlendOperationAdd},
	}
	m.pipelines[s] = m.owner.RenderPipeline(d)
	return m.pipelines[s]
}

// drawImmediate ends the open pass on a target, and leaves open one that has
// drawn the frame's calls. With no calls it does nothing.
func (r *Renderer) drawImmediate(target *wgpu.TextureView, whole image.Rectangle) {
	m, rec := r.immediate, &r.recorder
	if len(m.calls) == 0 {
		return
	}
	rec.end()
	rec.commands.Barrier()
	depth := depthBuffer{r.targets.view(targetDepth), gt.LoadOpLoad, gt.StoreOpStore}
	if r.view.viewport.Empty() {
		depth.load = gt.LoadOpClear
	}
	if rec.begin("immediate", whole, depth, kept(target)); rec.pass == nil {
		return
	}
	rec.pass.SetVertexBuffer(0, m.vertices.Buffer, 0)
	rec.pass.SetIndexBuffer(m.indices.Buffer, gt.IndexFormatUint32, 0)
	var last immediateCall
	for i, call := range m.calls {
		if call.pipeline != last.pipeline {
			rec.pass.SetPipeline(call.pipeline)
		}
		for unit, group := range call.units {
			if group != last.units[unit] {
				rec.pass.SetBindGroup(uint32(unit), group, nil)
			}
		}
		// wgpu allows a first instance only with the feature that is meant for indirect draws.
		rec.pass.SetVertexBuffer(1, m.paints.Buffer, uint64(i)*uint64(unsafe.Sizeof(paintRecord{})))
		rec.pass.DrawIndexed(gt.DrawIndexedArgs{IndexCount: call.count, InstanceCount: 1, FirstIndex: call.first})
		if last = call; rec.trace != nil {
			rec.trace(fmt.Sprintf("  draw immediate.paint: %d triangles", call.count/3))
		}
	}
}

func (m *immediate) release() {
	m.images.release()
	for _, o := range []*gpudev.Owner{m.vertices.owner, m.indices.owner, m.paints.owner, m.owner} {
		o.Release()
	}
}
