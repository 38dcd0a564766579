package flat

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A painter draws one item at a time, within an area. What it gives a pixel
// never depends on that area, so that redrawing a part of the picture leaves no seam.
type painter struct {
	*Renderer
	batch  *lanes.Batch
	target Target
	area   image.Rectangle
	call   *stream.Call

	// How the batch's pixels are coloured: the picture, if any, times the colour or the shades.
	picture *lanes.Picture
	planes  lanes.Planes
	mapping lanes.Mapping
	color   uint32
	shaded  bool
	shades  [4]plane
}

func (p *painter) draw(call *stream.Call, item uint32) {
	switch p.call = call; call.Figure {
	case stream.FigureQuads:
		p.drawQuad(&itemsOf(call, p.overlay.Quads)[item])
	case stream.FigureSegments:
		p.drawSegment(itemsOf(call, p.overlay.Points), int(item))
	case stream.FigureCells:
		p.drawCells(call.Grid.Chunks(p.overlay.Spans[item]))
	case stream.FigureMesh:
		p.drawTriangle(item)
	}
}

// A plane is a value that is linear across the picture. It counts whole pixels, and gives the value at their middles.
type plane struct{ dx, dy, c float64 }

// planeThrough returns the plane with a slope and a value at a point of the picture.
func planeThrough(at vec, value, dx, dy float64) plane {
	return plane{dx, dy, value + dx*(0.5-float64(at[0])) + dy*(0.5-float64(at[1]))}
}

func (l plane) at(x, y int) float64 { return l.dx*float64(x) + l.dy*float64(y) + l.c }

// between returns the plane that is from where l is 0, and to where it is 1.
func (l plane) between(from, to float32) plane {
	scale := float64(to - from)
	return plane{l.dx * scale, l.dy * scale, l.c*scale + float64(from)}
}

func (l plane) narrow() lanes.Plane {
	return lanes.Plane{DX: float32(l.dx), DY: float32(l.dy), C: float32(l.c)}
}

// cut narrows some pixels of a row to those where the plane is positive. As on
// a GPU, an edge on the left or at the top has the pixels that it passes through.
func (l plane) cut(y, left, right int) (int, int) {
	value := l.dy*float64(y) + l.c
	if l.dx == 0 {
		if value > 0 || value == 0 && l.dy > 0 {
			return left, right
		}
		return left, left
	}
	edge := math.Ceil(-value / l.dx)
	switch {
	case l.dx > 0 && edge > float64(left):
		return int(min(edge, float64(right))), right
	case l.dx < 0 && edge < float64(right):
		return left, int(max(edge, float64(left)))
	}
	return left, right
}

// span returns the pixels of a row of the area that are inside all the edges.
func (p *painter) span(y int, edges []plane) (left, right int) {
	left, right = p.area.Min.X, p.area.Max.X
	for _, edge := range edges {
		left, right = edge.cut(y, left, right)
	}
	return left, right
}

func (p *painter) useTexture(id stream.TextureID, u, v plane, repeats bool) {
	if p.picture = p.Picture(id); p.picture == nil {
		return
	}
	p.planes = lanes.Planes{Q: lanes.Plane{C: 1}, U: u.narrow(), V: v.narrow(), Finest: 1, Coarsest: 1}
	if p.mapping = (lanes.Mapping{ScaleU: 1, ScaleV: 1, Linear: p.call.Smooth}); repeats {
		p.mapping.Repeat = lanes.On
	}
}

// fillShape paints the pixels inside all the edges.
func (p *painter) fillShape(edges []plane) {
	var groups [lanes.Capacity]lanes.Group
	n := 0
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		left, right := p.span(y, edges)
		for x := left &^ (lanes.Width - 1); x < right && left < right; x += lanes.Width {
			mask := uint32(255) << max(left-x, 0) & (255 >> max(x+lanes.Width-right, 0))
			groups[n] = lanes.Group{X: int32(x), Y: int32(y), Offset: int32((y-p.target.Top)*p.target.Stride + x), Mask: mask}
			if n++; n == len(groups) {
				p.paint(groups[:])
				n = 0
			}
		}
	}
	if n > 0 {
		p.paint(groups[:n])
	}
}

func (p *painter) paint(groups []lanes.Group) {
	b := p.batch
	opacity := (p.color>>24*256 + 127) / 255
	if p.picture == nil {
		b.N = copy(b.Groups[:], groups)
		b.Fill(&b.Color, p.color|lanes.Opaque)
	} else {
		b.Locate(&p.planes, groups, nil)
		if b.Sample(&b.Color, p.picture, &p.mapping); p.color|lanes.Opaque != math.MaxUint32 {
			for i, texel := range b.Color[:b.N*lanes.Width] {
				b.Color[i] = multiply(texel, p.color|lanes.Opaque)
			}
		}
	}
	for i := 0; i < b.N*lanes.Width && p.shaded; i++ {
		g := &b.Groups[i/lanes.Width]
		var shade uint32
		for channel, l := range &p.shades {
			shade |= uint32(min(max(l.at(int(g.X)+i%lanes.Width, int(g.Y)), 0), 255)+0.5) << (8 * channel)
		}
		b.Color[i] = multiply(b.Color[i], shade)
	}
	if !p.call.Adds {
		b.Blend(p.target.Colors, opacity)
	}
	for i := 0; i < b.N*lanes.Width && p.call.Adds; i++ {
		if g, lane := &b.Groups[i/lanes.Width], i%lanes.Width; g.Mask>>lane&1 != 0 {
			p.blend(&p.target.Colors[int(g.Offset)+lane], b.Color[i], lanes.AlphaShare(b.Color[i])*opacity>>8)
		}
	}
	b.N = 0
}

func multiply(a, b uint32) uint32 {
	channel := func(shift int) uint32 { return ((a>>shift&255)*(b>>shift&255) + 127) / 255 << shift }
	return channel(0) | channel(8) | channel(16) | channel(24)
}

// blend gives a pixel so many 256ths of a colour.
func (p *painter) blend(pixel *uint32, color, share uint32) {
	if !p.call.Adds {
		*pixel = lanes.Mix(*pixel, color, share)
		return
	}
	light := lanes.Mix(0, color, share)
	channel := func(shift int) uint32 { return min(*pixel>>shift&255+light>>shift&255, 255) << shift }
	*pixel = channel(0) | channel(8) | channel(16)
}
