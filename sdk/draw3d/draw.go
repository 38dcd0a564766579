package draw3d

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Primitive says how a list of vertices makes shapes. Vertices left over are ignored.
type Primitive uint8

// The primitives.
const (
	Points Primitive = iota
	Lines
	LineStrip
	LineLoop
	Triangles
	TriangleStrip
	TriangleFan
	Quads
	QuadStrip
)

// Begin starts a list of vertices, which End draws.
func (c *Context) Begin(p Primitive) {
	if c.begun {
		c.fail(ErrOrder, "Begin without End")
	}
	c.begun, c.primitive, c.gathered = true, p, c.gathered[:0]
}

// Color sets the colour of the vertices to come. It starts white.
func (c *Context) Color(r, g, b, a float32) { c.current.Color = Color{r, g, b, a} }

// Normal sets the normal of the vertices to come. It starts as (0, 0, 1).
func (c *Context) Normal(x, y, z float32) { c.current.Normal = Vec3{x, y, z} }

// UV sets one unit's texture coordinates for the vertices to come.
func (c *Context) UV(unit int, u, v float32) { c.current.UV[c.checkUnit(unit)] = [2]float32{u, v} }

// Current returns the last values given to Vertex, Color, Normal and UV.
func (c *Context) Current() Vertex { return c.current }

// Vertex adds a vertex, between Begin and End.
func (c *Context) Vertex(x, y, z float32) {
	switch c.current.Position = (Vec3{x, y, z}); {
	case !c.begun:
		c.fail(ErrOrder, "Vertex without Begin")
	case len(c.gathered) == stream.MaxVertices:
		c.fail(ErrTooMuch, "more than %d vertices since Begin", stream.MaxVertices)
	default:
		c.gathered = append(c.gathered, c.current)
	}
}

// End draws the vertices given since Begin.
func (c *Context) End() {
	if !c.begun {
		c.fail(ErrOrder, "End without Begin")
	}
	c.begun = false
	c.Draw(c.primitive, c.gathered)
}

// Draw draws vertices in order. It keeps nothing of the slice. A shape with a
// corner that is NaN, or 1e30 away, is left out.
func (c *Context) Draw(p Primitive, vertices []Vertex) {
	c.draw(p, vertices, len(vertices), func(i int) uint32 { return uint32(i) })
}

// DrawIndexed is Draw for the vertices that indices name.
func (c *Context) DrawIndexed(p Primitive, vertices []Vertex, indices []uint32) {
	if len(indices) == 0 {
		return
	}
	least, most := slices.Min(indices), slices.Max(indices)
	if uint64(most) >= uint64(len(vertices)) {
		c.fail(ErrValue, "index %d, of %d vertices", most, len(vertices))
		return
	}
	c.draw(p, vertices[least:most+1], len(indices), func(i int) uint32 { return indices[i] - least })
}

func (c *Context) draw(p Primitive, vertices []Vertex, count int, index func(int) uint32) {
	if p > QuadStrip {
		c.fail(ErrValue, "there is no primitive %d", p)
	} else if len(vertices) > stream.MaxVertices {
		c.fail(ErrTooMuch, "%d vertices in a draw; the most is %d", len(vertices), stream.MaxVertices)
	}
	c.record(func(pipe *pipeline) stream.Paint {
		pipe.transform(c, vertices)
		pipe.assemble(p, count, index)
		return c.paint()
	})
}

// Clear fills the viewport with a colour, whatever the rest of the state.
func (c *Context) Clear(color Color) {
	c.record(func(pipe *pipeline) stream.Paint {
		pipe.cover(color.saturated())
		return plainPaint()
	})
}

// ClearDepth makes all that is in the viewport count as far away, the level too.
func (c *Context) ClearDepth() {
	c.record(func(pipe *pipeline) stream.Paint {
		pipe.cover(Color{})
		p := plainPaint()
		p.DepthWrite, p.Source, p.Destination = true, stream.FactorZero, stream.FactorOne
		return p
	})
}

// record adds to the frame all the triangles that emit makes, or none of them.
func (c *Context) record(emit func(*pipeline) stream.Paint) {
	f := c.frame()
	if f == nil {
		c.fail(ErrOrder, "the context has no picture to draw in")
	} else if c.begun {
		c.fail(ErrOrder, "Begin without End")
	} else if field := c.fault(); field != "" {
		c.fail(ErrValue, "State.%s", field)
	}
	if c.err != nil || c.Viewport.Empty() {
		return
	}
	pipe, out := &c.pipeline, &f.Immediate
	before := *out
	pipe.begin(&c.State, out)
	d := stream.Draw{First: len(before.Indices), Paint: emit(pipe)}
	d.Count = len(out.Indices) - d.First
	switch last := len(out.Draws) - 1; {
	case pipe.full() || len(out.Draws) == stream.MaxDraws:
		*out = before
		c.fail(ErrTooMuch, "a frame holds %d vertices, %d triangles and %d changes of state", stream.MaxVertices, stream.MaxIndices/3, stream.MaxDraws)
	case last >= 0 && out.Draws[last].Paint == d.Paint:
		out.Draws[last].Count += d.Count
	case d.Count > 0:
		out.Draws = append(out.Draws, d)
	}
}

// assemble makes shapes of count vertices.
func (p *pipeline) assemble(primitive Primitive, count int, index func(int) uint32) {
	at := func(i int) *corner { return &p.corners[index(i)] }
	first, step := [...]int{0, 1, 1, 1, 2, 2, 2, 3, 3}[primitive], [...]int{1, 2, 1, 1, 3, 1, 1, 4, 2}[primitive]
	for i := first; i < count && !p.full(); i += step {
		switch last := at(i); primitive {
		case Points:
			p.point(last)
		case Lines, LineStrip, LineLoop:
			p.line(at(i-1), last)
		case Triangles:
			p.triangle(at(i-2), at(i-1), last, last)
		case TriangleStrip: // every other one is wound backwards
			p.triangle(at(i-2+i&1), at(i-1-i&1), last, last)
		case TriangleFan:
			p.triangle(at(0), at(i-1), last, last)
		case Quads:
			p.triangle(at(i-3), at(i-2), at(i-1), last)
			p.triangle(at(i-3), at(i-1), last, last)
		case QuadStrip:
			p.triangle(at(i-3), at(i-2), last, last)
			p.triangle(at(i-3), last, at(i-1), last)
		}
	}
	if primitive == LineLoop && count > 1 {
		p.line(at(count-1), at(0))
	}
}
