package flat

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func (p *painter) drawQuad(q *stream.Quad) {
	view, sin, cos := &p.call.View, 0.0, 1.0
	if q.Rotation != 0 {
		sin, cos = math.Sincos(float64(q.Rotation))
	}
	middle := view.ToPixels(q.Center)
	along := func(side [2]float32) plane { // from 0 to 1 across the quad
		x, y := float64(side[0]), float64(side[1])
		return planeThrough(middle, 0.5, x/(x*x+y*y), y/(x*x+y*y))
	}
	across, down := view.Turn(float32(cos)*q.Size[0], float32(sin)*q.Size[0]), view.Turn(float32(-sin)*q.Size[1], float32(cos)*q.Size[1])
	if across == [2]float32{} || down == [2]float32{} {
		return
	}
	s, t := along(across), along(down)
	p.color, p.shaded = pack(q.Color), false
	p.useTexture(q.Texture, s.between(q.UV[0], q.UV[2]), t.between(q.UV[1], q.UV[3]), q.Repeats())
	if across[1] != 0 {
		p.fillShape([]plane{s, s.between(1, 0), t, t.between(1, 0)})
		return
	}
	// Most quads are upright, and need no edges.
	edge := func(axis int, half float32, low, high int) int {
		return int(min(max(math.Ceil(float64(middle[axis]+half)-0.5), float64(low)), float64(high)))
	}
	a, x, y := p.area, max(across[0], -across[0])/2, max(down[1], -down[1])/2
	p.area = image.Rect(edge(0, -x, a.Min.X, a.Max.X), edge(1, -y, a.Min.Y, a.Max.Y), edge(0, x, a.Min.X, a.Max.X), edge(1, y, a.Min.Y, a.Max.Y))
	p.fillShape(nil)
}

// cellMargin is the pixels by which rounding may move the edge of a cell.
const cellMargin = 0.125

func (p *painter) drawCells(run image.Rectangle) {
	g := &p.call.Grid
	ramp, cells := p.call.Buffer.Words[:stream.RampSize], stream.Recast[uint16](p.call.Buffer.Words[stream.RampSize:])
	f := g.Finder(&p.call.View)
	run = run.Sub(image.Pt(int(f.Base[0]), int(f.Base[1])))
	first := int(f.Base[1])*g.Width + int(f.Base[0])

	// The edges only save time, so they are a pixel wide of the run.
	var edges [4]plane
	for axis, limits := range [2][2]int{{run.Min.X, run.Max.X}, {run.Min.Y, run.Max.Y}} {
		dx, dy, start := float64(f.Across[axis]), float64(f.Down[axis]), float64(f.Start[axis])
		pixel := math.Abs(dx) + math.Abs(dy)
		edges[2*axis], edges[2*axis+1] = plane{dx, dy, start - float64(limits[0]) + pixel}, plane{-dx, -dy, float64(limits[1]) - start + pixel}
	}
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		left, right := p.span(y, edges[:])
		row, u, v := p.target.row(y), f.Start[0]+float32(float32(y)*f.Down[0]), f.Start[1]+float32(float32(y)*f.Down[1])
		for x := left; x < right; x++ {
			cell := image.Pt(floor(u+float32(float32(x)*f.Across[0])), floor(v+float32(float32(x)*f.Across[1])))
			if !cell.In(run) {
				continue
			}
			shade := cells[first+cell.Y*g.Width+cell.X] % stream.RampSize
			switch color := ramp[shade]; {
			case shade == 0:
			case color>>24 == 255 && !p.call.Adds:
				row[x] = color
			default:
				p.blend(&row[x], color, lanes.AlphaShare(color))
			}
		}
	}
}

func floor(v float32) int {
	n := int(v)
	if float32(n) > v {
		n--
	}
	return n
}

// corner returns a vertex of one of a mesh's triangles, and its place in the world.
func corner(call *stream.Call, triangle uint32, n int) (*stream.MeshVertex, vec) {
	v, place := &itemsOf[stream.MeshVertex](call, nil)[call.Mesh.Indices.Words[3*int(triangle)+n]], &call.Mesh.Place
	return v, vec(place[2]).plus(v.At[0], place[0]).plus(v.At[1], place[1])
}

func triangleBox(call *stream.Call, triangle uint32) (box stream.Box) {
	for n := range 3 {
		if _, at := corner(call, triangle, n); n == 0 {
			box = at.box()
		} else {
			box = box.Union(at.box())
		}
	}
	return box
}

func (p *painter) drawTriangle(triangle uint32) {
	var (
		vertices [3]*stream.MeshVertex
		x, y     [3]float64
		edges    [3]plane // each opposite its vertex, where it is twice the triangle's area
	)
	snap := func(v float32) float64 { return math.RoundToEven(float64(v)*stream.Subpixels)/stream.Subpixels - 0.5 }
	for n := range vertices {
		vertex, world := corner(p.call, triangle, n)
		at := p.call.View.ToPixels(world)
		vertices[n], x[n], y[n] = vertex, snap(at[0]), snap(at[1])
	}
	area := (x[1]-x[0])*(y[2]-y[0]) - (x[2]-x[0])*(y[1]-y[0])
	if area == 0 {
		return
	}
	for n := range edges {
		a, b := (n+1)%3, (n+2)%3
		if area < 0 {
			a, b = b, a
		}
		edges[n] = plane{y[a] - y[b], x[b] - x[a], x[a]*y[b] - x[b]*y[a]}
	}
	blend := func(of func(*stream.MeshVertex) float32) (sum plane) {
		for n, e := range edges {
			share := float64(of(vertices[n])) / math.Abs(area)
			sum = plane{sum.dx + e.dx*share, sum.dy + e.dy*share, sum.c + e.c*share}
		}
		return sum
	}
	for channel := range p.shades {
		p.shades[channel] = blend(func(v *stream.MeshVertex) float32 { return float32(v.Color[channel]) })
	}
	m := &p.call.Mesh
	p.color, p.shaded = math.MaxUint32, true
	p.useTexture(m.Texture, blend(func(v *stream.MeshVertex) float32 { return v.UV[0] }).between(m.UV[0], m.UV[2]),
		blend(func(v *stream.MeshVertex) float32 { return v.UV[1] }).between(m.UV[1], m.UV[3]), m.Repeats())
	p.fillShape(edges[:])
}
