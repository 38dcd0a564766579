package draw3d

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/soft/immediate"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// pipeline is the geometry half of OpenGL: it turns one draw's vertices into
// triangles on the screen. Its memory is reused by every draw.
type pipeline struct {
	state   *State
	out     *stream.Immediate
	corners []corner
	lamps   []lamp
	polygon [2][]corner // before and after one plane's clipping

	origin, scale vector // from normalised device coordinates to the stream's
}

// corner is a vertex in clip space.
type corner struct {
	clip        [4]float64
	color, back Color
	texture     [NumUnits][3]float32
	distance    float32
	outside     uint8  // a bit for each plane that it is beyond
	emitted     uint32 // its index in the frame plus 1, if triangles can share it
}

const (
	numPlanes = 6
	unplaced  = 1 << numPlanes // in corner.outside: it is NaN, or past farthest
	farthest  = 1e30           // leaves a renderer room to work in single precision
)

// inside returns how far a corner is within one of the view volume's planes.
func (c *corner) inside(plane int) float64 {
	if plane&1 == 0 {
		return c.clip[3] + c.clip[plane/2]
	}
	return c.clip[3] - c.clip[plane/2]
}

func (p *pipeline) begin(s *State, out *stream.Immediate) {
	v, near, far := s.Viewport, float64(immediate.Saturate(s.Depth.Near)), float64(immediate.Saturate(s.Depth.Far))
	p.state, p.out = s, out
	p.origin = vector{float64(v.Min.X+v.Max.X) / 2, float64(v.Min.Y+v.Max.Y) / 2, 1 - (near+far)/2}
	p.scale = vector{float64(v.Dx()) / 2, -float64(v.Dy()) / 2, (near - far) / 2}
}

func (p *pipeline) full() bool {
	return len(p.out.Vertices) > stream.MaxVertices || len(p.out.Indices) > stream.MaxIndices
}

func (p *pipeline) transform(c *Context, vertices []Vertex) {
	s, modelView, projection := p.state, &c.modelView.matrices[c.modelView.top], &c.projection.matrices[c.projection.top]
	var normals [3]vector
	if p.lamps = p.lamps[:0]; s.Lighting.Enabled {
		normals = modelView.forNormals()
		for i := range c.lights {
			if c.lights[i].Enabled {
				p.lamps = append(p.lamps, newLamp(&c.lights[i]))
			}
		}
	}
	p.corners = slices.Grow(p.corners[:0], len(vertices))[:len(vertices)]
	for i := range vertices {
		v, out := &vertices[i], &p.corners[i]
		eye := modelView.apply([4]float64{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2]), 1})
		*out = corner{clip: projection.apply(eye), distance: float32(eye[2]), color: v.Color.saturated()}
		for plane := range numPlanes {
			if out.inside(plane) < 0 {
				out.outside |= 1 << plane
			}
		}
		if near := math.Abs(out.clip[0])+math.Abs(out.clip[1])+math.Abs(out.clip[2])+math.Abs(out.clip[3])+math.Abs(eye[2]) < farthest; !near {
			out.outside = unplaced
		}
		for unit := range s.Units {
			out.texture[unit][2] = 1
			if stack := &c.textures[unit]; s.Units[unit].Texture != nil {
				t := stack.matrices[stack.top].apply([4]float64{float64(v.UV[unit][0]), float64(v.UV[unit][1]), 0, 1})
				out.texture[unit] = [3]float32{float32(t[0]), float32(t[1]), float32(t[3])}
			}
		}
		if !s.Lighting.Enabled {
			continue
		}
		n := widen(v.Normal)
		if n = normals[0].scale(n[0]).add(normals[1].scale(n[1])).add(normals[2].scale(n[2])); s.Lighting.Normalize {
			n = n.unit()
		}
		if out.color = s.light(p.lamps, vector(eye[:3]), n, v.Color); s.Lighting.TwoSided {
			out.back = s.light(p.lamps, vector(eye[:3]), n.scale(-1), v.Color)
		}
	}
}

// crossing returns where an edge leaves a plane. It always works from the
// inside outwards, so two triangles that share the edge get the same point.
func crossing(in, out *corner, plane int) corner {
	t := in.inside(plane) / (in.inside(plane) - out.inside(plane))
	mix := func(a, b float32) float32 { return a + (b-a)*float32(t) }
	c := corner{distance: mix(in.distance, out.distance)}
	for i := range 4 {
		c.clip[i], c.color[i] = in.clip[i]+(out.clip[i]-in.clip[i])*t, mix(in.color[i], out.color[i])
	}
	for unit := range c.texture {
		for i := range 3 {
			c.texture[unit][i] = mix(in.texture[unit][i], out.texture[unit][i])
		}
	}
	return c
}

// project puts a clipped corner on the screen. Rounding can leave it a little
// outside the view volume, or at the eye, so it is first brought within.
func (p *pipeline) project(c *corner) stream.Vertex {
	w := max(c.clip[3], 1e-20)
	var at vector
	for i := range at {
		device := c.clip[i] / w
		if within := math.Abs(device) <= 1; !within {
			device = math.Copysign(1, device)
		}
		at[i] = p.origin[i] + p.scale[i]*device
	}
	return stream.Vertex{X: snap(at[0]), Y: snap(at[1]), Depth: float32(at[2]), W: float32(w), Color: c.color, Texture: c.texture, Distance: c.distance}
}

func snap(v float64) float32 { return float32(math.RoundToEven(v*stream.Subpixels) / stream.Subpixels) }

// triangle draws a, b and c. Last is the last vertex of the shape that they are part of.
func (p *pipeline) triangle(a, b, c, last *corner) {
	crossed := a.outside | b.outside | c.outside
	if a.outside&b.outside&c.outside != 0 || crossed&unplaced != 0 {
		return
	}
	// The determinant of x, y and w tells the side even if a corner is behind
	// the eye (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates").
	xyw := func(c *corner) vector { return vector{c.clip[0], c.clip[1], c.clip[3]} }
	s, side := p.state, CullFront
	if anticlockwise := xyw(a).dot(xyw(b).cross(xyw(c))) > 0; anticlockwise == s.Clockwise {
		side = CullBack
	}
	if s.Cull&side != 0 {
		return
	}
	showsBack := side == CullBack && s.Lighting.Enabled && s.Lighting.TwoSided
	if crossed == 0 && !s.Flat && !showsBack {
		for _, c := range [3]*corner{a, b, c} {
			if c.emitted == 0 {
				p.out.Vertices = append(p.out.Vertices, p.project(c))
				c.emitted = uint32(len(p.out.Vertices))
			}
			p.out.Indices = append(p.out.Indices, c.emitted-1)
		}
		return
	}

	p.polygon[0] = append(p.polygon[0][:0], *a, *b, *c)
	for i := range p.polygon[0] {
		c := &p.polygon[0][i]
		if s.Flat {
			c.color, c.back = last.color, last.back
		}
		if showsBack {
			c.color = c.back
		}
	}
	for plane := range numPlanes {
		if crossed>>plane&1 != 0 {
			p.clip(plane)
		}
	}
	for i := range p.polygon[0] {
		p.out.Vertices = append(p.out.Vertices, p.project(&p.polygon[0][i]))
	}
	p.fan(len(p.polygon[0]))
}

// clip keeps the part of the polygon that is inside a plane (Sutherland and Hodgman).
func (p *pipeline) clip(plane int) {
	whole, kept := p.polygon[0], p.polygon[1][:0]
	for i := range whole {
		from, to := &whole[i], &whole[(i+1)%len(whole)]
		switch fromIn, toIn := from.inside(plane) >= 0, to.inside(plane) >= 0; {
		case fromIn && toIn:
			kept = append(kept, *from)
		case fromIn:
			kept = append(kept, *from, crossing(from, to, plane))
		case toIn:
			kept = append(kept, crossing(to, from, plane))
		}
	}
	p.polygon = [2][]corner{kept, whole}
}

// fan makes a convex polygon of the last so many vertices.
func (p *pipeline) fan(corners int) {
	end := uint32(len(p.out.Vertices))
	for first, i := end-uint32(corners), end-uint32(corners)+2; i < end; i++ {
		p.out.Indices = append(p.out.Indices, first, i-1, i)
	}
}

// line draws the parallelogram that OpenGL's lines fill when not antialiased:
// so many whole pixels in each column, or if it is steep, in each row.
func (p *pipeline) line(a, b *corner) {
	crossed := a.outside | b.outside
	if a.outside&b.outside != 0 || crossed&unplaced != 0 {
		return
	}
	from, to := *a, *b
	if p.state.Flat {
		from.color = to.color
	}
	for plane := 0; crossed>>plane != 0; plane++ {
		switch fromOut, toOut := from.inside(plane) < 0, to.inside(plane) < 0; {
		case fromOut && toOut:
			return
		case fromOut:
			from = crossing(&to, &from, plane)
		case toOut:
			to = crossing(&from, &to, plane)
		}
	}
	start, end := p.project(&from), p.project(&to)
	dx, dy := float32(0), halfWidth(p.state.LineWidth)
	if across, down := end.X-start.X, end.Y-start.Y; down*down > across*across {
		dx, dy = dy, dx
	}
	p.out.Vertices = append(p.out.Vertices, moved(start, -dx, -dy), moved(start, dx, dy), moved(end, dx, dy), moved(end, -dx, -dy))
	p.fan(4)
}

func (p *pipeline) point(c *corner) {
	if c.outside == 0 {
		half := halfWidth(p.state.PointSize)
		p.rectangle(p.project(c), half, half)
	}
}

// cover fills the viewport, on the far plane.
func (p *pipeline) cover(color Color) {
	middle := stream.Vertex{X: float32(p.origin[0]), Y: float32(p.origin[1]), W: 1, Color: color, Texture: [NumUnits][3]float32{{2: 1}, {2: 1}}}
	p.rectangle(middle, float32(p.scale[0]), float32(p.scale[1]))
}

func (p *pipeline) rectangle(v stream.Vertex, dx, dy float32) {
	p.out.Vertices = append(p.out.Vertices, moved(v, -dx, -dy), moved(v, dx, -dy), moved(v, dx, dy), moved(v, -dx, dy))
	p.fan(4)
}

func halfWidth(width float32) float32 { return float32(max(int(width+0.5), 1)) / 2 }

func moved(v stream.Vertex, dx, dy float32) stream.Vertex {
	v.X, v.Y = v.X+dx, v.Y+dy
	return v
}
