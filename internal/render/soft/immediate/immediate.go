// Package immediate fills the triangles of a stream.Immediate on the processor.
//
// It follows a GPU's rules, so that the two cover the same pixels: corners lie
// on a grid of 256ths of a pixel, edges are evaluated in integers at pixels'
// centres, and a centre that is exactly on an edge belongs to the triangle
// below it or to its right. It keeps no state, so goroutines may draw different
// areas of one picture at once. The C engine leaves this work to OpenGL.
package immediate

import (
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Target is a picture and its depth. Pixel (x, y) is at y*Stride + x in both.
type Target struct {
	Color  []uint32 // the bytes are red, green, blue and alpha, from the lowest
	Depth  []float32
	Stride int
	// Near and Far are what Depth holds on those planes. Near is the greater.
	Near, Far float32
}

// Draw draws all that falls in an area, which must lie within the target.
func (t *Target) Draw(im *stream.Immediate, area image.Rectangle) {
	for i := range im.Draws {
		d := &im.Draws[i]
		p := newPainter(&d.Paint, t)
		for corners := im.Indices[d.First:][:d.Count]; len(corners) >= 3; corners = corners[3:] {
			a, b, c := &im.Vertices[corners[0]], &im.Vertices[corners[1]], &im.Vertices[corners[2]]
			if max(a.Y, b.Y, c.Y) > float32(area.Min.Y) && min(a.Y, b.Y, c.Y) < float32(area.Max.Y) {
				t.fill(&p, a, b, c, area)
			}
		}
	}
}

const (
	pixel  = stream.Subpixels
	centre = pixel / 2
)

type point struct{ x, y int64 }

func place(v *stream.Vertex) point { return point{int64(v.X * pixel), int64(v.Y * pixel)} }

// An edge has pixel x of the present row on its inside if value + x*across >= 0.
type edge struct{ value, across, down int64 }

// newEdge returns an edge of a triangle that is clockwise on the screen.
func newEdge(from, to point, row int64) edge {
	dx, dy := to.x-from.x, to.y-from.y
	e := edge{dx*(row*pixel+centre-from.y) - dy*(centre-from.x), -dy * pixel, dx * pixel}
	if topOrLeft := dy < 0 || dy == 0 && dx > 0; !topOrLeft {
		e.value--
	}
	return e
}

// narrow cuts a span of the present row down to the edge's inside.
func (e *edge) narrow(left, right int64) (int64, int64) {
	switch {
	case e.across > 0 && e.value < 0:
		return max(left, (e.across-1-e.value)/e.across), right
	case e.value < 0:
		return left, left
	case e.across < 0:
		return left, min(right, e.value/-e.across+1)
	}
	return left, right
}

func (t *Target) fill(p *painter, va, vb, vc *stream.Vertex, area image.Rectangle) {
	a, b, c := place(va), place(vb), place(vc)
	twiceArea := (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
	if twiceArea == 0 {
		return
	} else if twiceArea < 0 {
		b, c, vb, vc = c, b, vc, vb
	}
	top := max(min(a.y, b.y, c.y)/pixel, int64(area.Min.Y))
	bottom := min(max(a.y, b.y, c.y)/pixel+1, int64(area.Max.Y))
	edges := [3]edge{newEdge(a, b, top), newEdge(b, c, top), newEdge(c, a, top)}
	ready := false // many small triangles cover no pixel
	for y := top; y < bottom; y++ {
		left, right := int64(area.Min.X), int64(area.Max.X)
		for i := range edges {
			left, right = edges[i].narrow(left, right)
			edges[i].value += edges[i].down
		}
		if left >= right {
			continue
		}
		if !ready {
			p.setTriangle(va, vb, vc)
			ready = true
		}
		row := int(y) * t.Stride
		p.paint(t.Color[row+int(left):row+int(right)], t.Depth[row+int(left):row+int(right)], int(left), int(y))
	}
}
