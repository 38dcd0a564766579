package gpu

import (
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// numSamples is the only count above 1 that WebGPU has.
const numSamples = 4

// multisampler smooths edges. Each pass that tests depth draws to twins of its
// targets, with several samples for each pixel, whose mean then goes to the targets.
type multisampler struct {
	owner *gpudev.Owner
	frame stream.Frame

	size  image.Point
	twins [numTargets]*gpudev.Texture

	// The level that has needed a target of floats. It stays supersampled, since changing over makes targets anew.
	authored *world
}

// smoothEdges returns the frame to draw: f, or a copy that leaves its samples to the
// multisampler. That cannot serve what reads or resumes the scene's targets.
func (r *Renderer) smoothEdges(f *stream.Frame) *stream.Frame {
	m, sampling, level := &r.multisampler, f.Settings.Sampling, r.residents.level.visibleWorld
	if r.authored.hdr {
		m.authored = level
	} else if m.authored != level {
		m.authored = nil
	}
	if r.recorder.multisampler = nil; sampling.Samples <= 1 || !sampling.EdgesOnly {
		m.release()
		return f
	}
	if m.authored != nil || len(f.Immediate.Draws) > 0 || f.CaptureTargets != nil || !f.HasScene {
		return f
	}
	m.frame, r.recorder.multisampler = *f, m
	m.frame.Settings.Sampling.Samples = 1
	return &m.frame
}

// redirect changes the pass that a recorder is about to begin.
func (m *multisampler) redirect(r *recorder, size image.Point) {
	if size != m.size {
		m.release()
		m.size = size
	}
	twin := func(target int, format gt.TextureFormat) *wgpu.TextureView {
		if m.twins[target] == nil {
			m.twins[target] = m.owner.Texture(gpudev.TextureSpec{
				Label: targetName(target) + " samples", Width: size.X, Height: size.Y, Samples: numSamples, Format: format, Usage: gt.TextureUsageRenderAttachment,
			})
		}
		if r.commands.Check(m.owner.Err()); m.twins[target] == nil {
			return nil
		}
		return m.twins[target].View
	}
	swap := func(a *wgpu.RenderPassColorAttachment, view *wgpu.TextureView) {
		a.View, a.ResolveTarget, a.StoreOp = view, a.View, gt.StoreOpDiscard
	}
	r.depth.View = twin(targetDepth, depthFormat)
	if colors := r.descriptor.ColorAttachments; len(colors) == 1 {
		swap(&colors[0], twin(targetScene, r.pipelines.format))
	} else {
		swap(&colors[0], twin(targetSum, sumFormat))
		swap(&colors[1], twin(targetClearness, clearnessFormat))
	}
}

func (m *multisampler) release() {
	m.owner.Release()
	m.size, m.twins = image.Point{}, [numTargets]*gpudev.Texture{}
}
