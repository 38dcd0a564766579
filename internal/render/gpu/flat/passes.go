package flat

import (
	"fmt"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/flatshader"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Compute records all that must come before the frame's render passes, and be done only once.
func (r *Renderer) Compute(c *gpudev.Commands, trace func(string)) {
	if trace != nil && len(r.overlay.Calls) > 0 {
		trace(fmt.Sprintf("upload 2D: %d bytes", r.uploaded))
	}
	if len(r.residents.patched) > 0 {
		r.computePass(c, "patch", trace, (*Renderer).patch)
	}
	if r.sorts {
		for _, entry := range [...]string{"count", "scan", "scatter"} {
			r.computePass(c, entry, trace, (*Renderer).sort)
		}
	}
	if r.overlay.Start != stream.StartOnScene {
		r.drawKept(c, trace)
	}
}

func (r *Renderer) computePass(c *gpudev.Commands, name string, trace func(string), record func(*Renderer, *gpudev.Commands, *wgpu.ComputePassEncoder, string)) {
	if trace != nil {
		trace("pass 2D " + name)
	}
	c.Barrier()
	pass, err := c.BeginComputePass(nil)
	if c.Check(err); err == nil {
		record(r, c, pass, name)
		c.Check(r.pipelines.owner.Err())
		c.Check(pass.End())
	}
}

// recordAt returns the dynamic offsets that choose a record.
func (r *Renderer) recordAt(i int) []uint32 {
	r.offset[0] = uint32(i * recordSize)
	return r.offset[:]
}

func (r *Renderer) patch(c *gpudev.Commands, pass *wgpu.ComputePassEncoder, _ string) {
	for i, p := range r.residents.patched {
		pipeline, group := r.pipelines.compute(flatshader.Patch, "scatter"), p.to.group(c, &p.to.writing, r.pipelines.writeLayout)
		if pipeline == nil || group == nil {
			return
		}
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, r.groups.patch, r.recordAt(len(r.steps)+i))
		pass.SetBindGroup(1, group, nil)
		pass.Dispatch(groupsFor(p.count*p.stride), 1, 1)
	}
}

// sort records one stage of sort.wgsl for every call that needs it.
func (r *Renderer) sort(c *gpudev.Commands, pass *wgpu.ComputePassEncoder, entry string) {
	for i, s := range r.steps {
		call, record := &r.overlay.Calls[i], &r.records[i]
		if !call.Sorted() {
			continue
		}
		pipeline := r.pipelines.compute(flatshader.SortQuads+flatshader.Module(call.Figure), entry)
		group := s.items.group(c, &s.items.reading, r.pipelines.readLayout)
		if pipeline == nil || group == nil {
			return
		}
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, r.groups.sort, r.recordAt(i))
		pass.SetBindGroup(1, group, nil)
		if entry == "scan" {
			pass.Dispatch(record.bins, 1, 1)
		} else {
			pass.Dispatch(groupsFor(record.count), 1, 1)
		}
	}
}

// Draw draws the overlay in a pass whose viewport is the whole picture. It must be the last to
// draw there, as it restores nothing. It may be called again for another copy of the same frame.
func (r *Renderer) Draw(c *gpudev.Commands, pass *wgpu.RenderPassEncoder, hasDepth bool, trace func(string)) {
	if r.overlay.Start == stream.StartOnScene {
		r.drawCalls(c, pass, hasDepth, trace)
	} else if pipeline := r.pipelines.render(flatshader.Copy, nil, false, hasDepth); pipeline != nil {
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, r.kept.group, nil)
		pass.Draw(gt.DrawArgs{VertexCount: 3, InstanceCount: 1})
	}
	c.Check(r.pipelines.owner.Err())
}

func (r *Renderer) drawCalls(c *gpudev.Commands, pass *wgpu.RenderPassEncoder, hasDepth bool, trace func(string)) {
	var (
		current *wgpu.RenderPipeline
		indices *wgpu.Buffer
		clip    = r.whole
	)
	for i, s := range r.steps {
		call, record := &r.overlay.Calls[i], &r.records[i]
		area := call.View.Clip.Intersect(r.whole)
		if area.Empty() || call.Figure == stream.FigureMesh && s.indices == nil {
			continue
		}
		pipeline := r.pipelines.render(flatshader.Module(call.Figure), s.program, call.Adds, hasDepth)
		if pipeline == nil {
			continue
		}
		if pipeline != current {
			pass.SetPipeline(pipeline)
		}
		if current = pipeline; area != clip {
			pass.SetScissorRect(gt.ScissorRect{X: uint32(area.Min.X), Y: uint32(area.Min.Y), Width: uint32(area.Dx()), Height: uint32(area.Dy())})
		}
		clip = area
		pass.SetBindGroup(0, r.groups.draw, r.recordAt(i))
		if trace != nil {
			trace(describe(call, record))
		}
		if call.Figure == stream.FigureMesh {
			indices = s.indices.Buffer
			pass.SetVertexBuffer(0, s.items.Buffer, 0)
			pass.SetIndexBuffer(indices, gt.IndexFormatUint32, 0)
			pass.DrawIndexed(gt.DrawIndexedArgs{IndexCount: uint32(call.Mesh.Indices.Len()), InstanceCount: uint32(call.Mesh.Instances)})
			continue
		}
		group := s.items.group(c, &s.items.reading, r.pipelines.readLayout)
		if group == nil {
			return
		}
		if pass.SetBindGroup(1, group, nil); indices != r.pipelines.bundle {
			indices = r.pipelines.bundle
			pass.SetIndexBuffer(indices, gt.IndexFormatUint16, 0)
		}
		switch {
		case call.Sorted():
			pass.DrawIndexedIndirect(r.work.Buffer, 4*uint64(record.work))
		case call.Figure == stream.FigureCells:
			pass.DrawIndexed(gt.DrawIndexedArgs{IndexCount: 6, InstanceCount: record.spans})
		default:
			pass.DrawIndexed(gt.DrawIndexedArgs{IndexCount: 6 * min(record.count, bundle), InstanceCount: (record.count + bundle - 1) / bundle})
		}
	}
}

func describe(call *stream.Call, record *callRecord) string {
	switch {
	case call.Figure == stream.FigureMesh:
		return fmt.Sprintf("  draw 2D mesh: %d triangles, %d instances", call.Mesh.Indices.Len()/3, call.Mesh.Instances)
	case call.Figure == stream.FigureCells:
		return fmt.Sprintf("  draw 2D cells: %d runs of chunks", record.spans)
	case call.Sorted():
		return fmt.Sprintf("  draw 2D %s: %d, less those culled", [...]string{"sprites", "segments"}[call.Figure], record.count)
	}
	return fmt.Sprintf("  draw 2D %s: %d", [...]string{"sprites", "segments"}[call.Figure], record.count)
}
