package soft

import (
	"github.com/temblor-engine/temblor/internal/render/soft/flat"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// overlayPicture returns a texture for the 2D layer, or nil for plain white.
func (a *assets) overlayPicture(id stream.TextureID) *lanes.Picture {
	if t := lookUp(a.textures, id); t != nil && t.source.Usage == stream.UsageOverlay {
		return &t.picture(formCover).Picture
	}
	return nil
}

func (p *painter) drawOverlay() {
	p.overlay.Draw(p.band, flat.Target{Colors: p.target.colors, Stride: p.target.stride, Top: p.target.top}, &p.batch)
}

// drawFlat draws a frame whose overlay is all that there is.
func (r *Renderer) drawFlat(f *stream.Frame) (bands int) {
	r.frame, r.screen = f, &r.whole
	r.view.set(f)
	r.screen.preparePicture(f)
	r.screen.warped, r.screen.inOneGo = false, false
	bands = r.cutBands(f)
	r.crew.run(bands, (*painter).finishPicture)
	return bands
}
