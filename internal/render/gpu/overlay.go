package gpu

import (
	"image"

	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// View implements flat.Atlas.
func (a *atlas) View() *wgpu.TextureView { return a.texture.View }

// Find implements flat.Atlas.
func (a *atlas) Find(id stream.TextureID) (texels image.Rectangle, page int) {
	s := a.slot(id)
	return image.Rect(s.x, s.y, s.x+s.source.Width, s.y+s.source.Height), s.page
}

// drawOverlay draws the 2D layer, and ends the open pass.
func (r *Renderer) drawOverlay(whole image.Rectangle) {
	rec := &r.recorder
	if rec.setViewport(whole); rec.pass != nil {
		r.overlay.Draw(rec.commands, rec.pass, rec.hasDepth, rec.trace)
	}
	rec.end()
}
