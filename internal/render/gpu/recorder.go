package gpu

import (
	"fmt"
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

// recorder writes render passes. A call into wgpu costs about as much as
// planning a hundred faces, so it sets only the state that changes.
type recorder struct {
	commands     *gpudev.Commands
	pipelines    *pipelines
	bindings     *bindings
	buffers      *[numBuffers]frameBuffer
	trace        func(line string)
	multisampler *multisampler // nil unless this frame uses it
	rich         bool          // this frame needs what shade.wgsl's RICH allows

	passState

	// These are here because wgpu would move them to the heap.
	descriptor wgpu.RenderPassDescriptor
	colors     [2]wgpu.RenderPassColorAttachment
	depth      wgpu.RenderPassDepthStencilAttachment
}

type passState struct {
	pass              *wgpu.RenderPassEncoder // nil once ended, and after an error, which the commands keep
	pipeline          pipelineID
	stage             *stagePipeline // if that is stagePipelineID
	group             *wgpu.BindGroup
	viewport          image.Rectangle
	target            *wgpu.TextureView // the first
	hasDepth, indexed bool
	hdr               bool // the target holds floats
}

func cleared(view *wgpu.TextureView, color gt.Color) wgpu.RenderPassColorAttachment {
	return wgpu.RenderPassColorAttachment{View: view, LoadOp: gt.LoadOpClear, StoreOp: gt.StoreOpStore, ClearValue: color}
}

func kept(view *wgpu.TextureView) wgpu.RenderPassColorAttachment {
	return wgpu.RenderPassColorAttachment{View: view, LoadOp: gt.LoadOpLoad, StoreOp: gt.StoreOpStore}
}

// depthBuffer says how a pass uses depth. The zero value is none.
type depthBuffer struct {
	view  *wgpu.TextureView
	load  gt.LoadOp
	store gt.StoreOp
}

// begin starts a pass over a whole picture. A barrier must come before it.
func (r *recorder) begin(name string, whole image.Rectangle, depth depthBuffer, colors ...wgpu.RenderPassColorAttachment) {
	if r.trace != nil {
		r.trace("pass " + name)
	}
	r.descriptor = wgpu.RenderPassDescriptor{ColorAttachments: r.colors[:copy(r.colors[:], colors)]}
	if depth.view != nil {
		// Without StencilReadOnly, wgpu asks a browser for a stencil that is not there.
		r.depth = wgpu.RenderPassDepthStencilAttachment{View: depth.view, DepthLoadOp: depth.load, DepthStoreOp: depth.store, StencilReadOnly: true}
		if r.descriptor.DepthStencilAttachment = &r.depth; r.multisampler != nil {
			r.multisampler.redirect(r, whole.Size())
		}
	}
	pass, err := r.commands.BeginRenderPass(&r.descriptor)
	r.commands.Check(err)
	r.passState = passState{pass: pass, pipeline: numPipelines, viewport: whole, target: colors[0].View, hasDepth: depth.view != nil}
}

func (r *recorder) multisampled() bool { return r.hasDepth && r.multisampler != nil }

func (r *recorder) end() {
	if r.pass != nil {
		r.commands.Check(r.pass.End())
		r.pass = nil
	}
}

func (r *recorder) setViewport(v image.Rectangle) {
	if r.pass != nil && v != r.viewport {
		r.viewport = v
		r.pass.SetViewport(gt.Viewport{X: float32(v.Min.X), Y: float32(v.Min.Y), Width: float32(v.Dx()), Height: float32(v.Dy()), MaxDepth: 1})
	}
}

// use readies a draw of count things, and reports whether to make it.
func (r *recorder) use(id pipelineID, group *wgpu.BindGroup, count uint32, things string) bool {
	if count == 0 || r.pass == nil {
		return false
	}
	if id != r.pipeline {
		build := r.pipelines.render[id]
		if r.hdr {
			build = r.pipelines.hdr[id]
		} else if r.multisampled() {
			build = r.pipelines.multisampled[id]
		} else if r.rich {
			build = r.pipelines.rich[id]
		}
		pipeline := build()
		if pipeline == nil {
			r.commands.Check(r.pipelines.owner.Err())
			return false
		}
		r.pass.SetPipeline(pipeline)
		if r.pipeline == numPipelines {
			r.pass.SetBindGroup(0, r.bindings.scene, nil)
		}
		r.pipeline = id
	}
	if group != r.group {
		r.pass.SetBindGroup(1, group, nil)
		r.group = group
	}
	if r.trace != nil {
		spec := id.spec()
		r.trace(fmt.Sprintf("  draw %s.%s: %d %s", spec.shader, spec.fragment, count, things))
	}
	return true
}

func (r *recorder) useIndices() {
	if !r.indexed {
		r.pass.SetIndexBuffer(r.buffers[bufferIndices].Buffer, gt.IndexFormatUint32, 0)
		r.indexed = true
	}
}

func (r *recorder) drawSpan(id pipelineID, group *wgpu.BindGroup, s span) {
	if r.use(id, group, s.count/3, "triangles") {
		r.useIndices()
		r.pass.DrawIndexed(gt.DrawIndexedArgs{IndexCount: s.count, InstanceCount: 1, FirstIndex: s.first})
	}
}

func (r *recorder) drawIndirect(id pipelineID, group *wgpu.BindGroup, draw int, mostIndices uint32) {
	if r.use(id, group, mostIndices/3, "triangles, less those culled") {
		r.useIndices()
		r.pass.DrawIndexedIndirect(r.buffers[bufferDraws].Buffer, uint64(draw*len(gpudev.BytesOf(&drawRecord{}))))
	}
}

// drawStrips draws one strip of so many corners for each record in a buffer.
func (r *recorder) drawStrips(id pipelineID, buffer, corners, count int) {
	if r.use(id, r.bindings.atlas, uint32(count), "instances") {
		r.pass.SetVertexBuffer(0, r.buffers[buffer].Buffer, 0)
		r.pass.Draw(gt.DrawArgs{VertexCount: uint32(corners), InstanceCount: uint32(count)})
	}
}

// fill covers a rectangle, perhaps several times.
func (r *recorder) fill(id pipelineID, source *wgpu.BindGroup, area image.Rectangle, times uint32) {
	if r.use(id, source, uint32(area.Dx()*area.Dy()), "pixels") {
		r.setViewport(area)
		r.pass.Draw(gt.DrawArgs{VertexCount: 3, InstanceCount: times})
	}
}
