package flat

import (
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// keptPicture is where frames with no scene are drawn, since a window keeps nothing.
type keptPicture struct {
	owner   *gpudev.Owner
	size    image.Point // zero if there is none
	texture *gpudev.Texture
	group   *wgpu.BindGroup
	drawn   bool

	// These are here because wgpu would move them to the heap.
	descriptor wgpu.RenderPassDescriptor
	color      [1]wgpu.RenderPassColorAttachment
}

func (k *keptPicture) resize(c *gpudev.Commands, r *Renderer, f *stream.Frame) {
	size := r.whole.Max
	if f.Overlay.Start == stream.StartOnScene {
		size = image.Point{}
	}
	if size == k.size {
		return
	}
	k.owner.Release()
	if *k = (keptPicture{owner: k.owner, size: size}); size == (image.Point{}) {
		return
	}
	k.texture = k.owner.Texture(gpudev.TextureSpec{
		Label: "2D picture", Width: size.X, Height: size.Y, Format: r.pipelines.color, Usage: gt.TextureUsageRenderAttachment | gt.TextureUsageTextureBinding,
	})
	if k.texture != nil {
		k.group = k.owner.Group("2D picture", r.pipelines.copyLayout, wgpu.BindGroupEntry{TextureView: k.texture.View})
	}
	c.Check(k.owner.Err())
}

func (r *Renderer) drawKept(c *gpudev.Commands, trace func(string)) {
	k, o := &r.kept, r.overlay
	k.color[0] = wgpu.RenderPassColorAttachment{View: k.texture.View, LoadOp: gt.LoadOpClear, StoreOp: gt.StoreOpStore, ClearValue: gt.Color{A: 1}}
	if b := o.Background; o.Start == stream.StartCleared {
		k.color[0].ClearValue = gt.Color{R: float64(b[0]) / 255, G: float64(b[1]) / 255, B: float64(b[2]) / 255, A: 1}
	} else if k.drawn {
		k.color[0].LoadOp = gt.LoadOpLoad
		c.BeforeDrawing(k.texture)
	}
	if trace != nil {
		trace("pass 2D picture")
	}
	c.Barrier()
	k.descriptor, k.drawn = wgpu.RenderPassDescriptor{ColorAttachments: k.color[:]}, true
	pass, err := c.BeginRenderPass(&k.descriptor)
	if c.Check(err); err == nil {
		r.drawCalls(c, pass, false, trace)
		c.Check(pass.End())
		c.BeforeSampling(k.texture)
	}
}
