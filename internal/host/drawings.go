package host

import (
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// drawings2D is what mods add to the 2D layer.
type drawings2D struct {
	context draw2d.Context
	all     []drawing2D
}

type drawing2D struct {
	name   string
	draw   func(*draw2d.Context)
	failed bool // in the last frame, so it has been told
}

// AddDrawing2D has a function draw into every frame, over the view and under the status bar. A dedicated server never calls it.
func (h *Host) AddDrawing2D(name string, draw func(*draw2d.Context)) {
	if p := h.player; p != nil {
		p.drawings.all = append(p.drawings.all, drawing2D{name: name, draw: draw})
	}
}

func (d *drawings2D) record(f *stream.Frame, p *player) {
	c := &d.context
	*stream.SheetOf(c) = stream.Sheet{Overlay: &f.Overlay, Size: image.Pt(f.Width, f.Height), Registry: &p.library.Registry}
	for i, one := range d.all {
		c.Reset()
		if one.draw(c); c.Err() != nil && !one.failed {
			p.console.Warnf("%s: %v\n", one.name, c.Err())
		}
		d.all[i].failed = c.Err() != nil
	}
	stream.SheetOf(c).Overlay = nil
}

// AddDrawing has a function draw into every frame, over the view and under the status bar. A dedicated server never calls it.
func (h *Host) AddDrawing(name string, draw func(*draw3d.Context)) {
	if h.player != nil {
		h.player.overlay.Add(name, draw)
	}
}
