package overlay

import "github.com/temblor-engine/temblor/sdk/draw3d"

// drawStrokes draws what the logic of a game in this process has sketched.
func (o *Overlay) drawStrokes(c *draw3d.Context) {
	palette, err := o.library.Palette()
	if err != nil {
		return // there would be no level either
	}
	for _, hidden := range [...]bool{true, false} {
		c.Depth.Test = hidden
		c.Begin(draw3d.Lines)
		for _, s := range o.entities.Strokes() {
			if color := palette.Colors[s.Color]; s.Hidden == hidden {
				c.Color(float32(color[0])/255, float32(color[1])/255, float32(color[2])/255, 1)
				emit(c, s.From, s.To)
			}
		}
		c.End()
	}
}
