package immediate

import (
	"math"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A plane is a value that is linear across the screen. It is measured from a
// triangle's first corner, so that it stays precise far from the picture's.
type plane struct{ base, dx, dy float32 }

func (p *plane) at(x, y float32) float32 { return p.base + p.dx*x + p.dy*y }

// painter makes the fragments of one draw. Under perspective 1/w is linear
// across the screen, and so is any attribute once it is divided by w.
type painter struct {
	*stream.Paint
	fogged, textured, blended bool
	near, far                 float32

	// The present triangle.
	x, y        float32
	depth       plane
	q, distance plane
	color       [4]plane
	texture     [2][3]plane
	even        bool // every fragment is evenColor
	evenColor   rgba
}

func newPainter(p *stream.Paint, t *Target) painter {
	return painter{
		Paint: p, near: t.Near, far: t.Far,
		fogged:   p.FogLinear != [2]float32{1, 0} || p.FogExp != [2]float32{},
		textured: p.Units[0].Image != nil || p.Units[1].Image != nil,
		blended:  p.Source != stream.FactorOne || p.Destination != stream.FactorZero,
	}
}

func (p *painter) setTriangle(a, b, c *stream.Vertex) {
	bx, by, cx, cy := float64(b.X-a.X), float64(b.Y-a.Y), float64(c.X-a.X), float64(c.Y-a.Y)
	perArea := 1 / (bx*cy - by*cx)
	through := func(va, vb, vc float32) plane {
		db, dc := float64(vb)-float64(va), float64(vc)-float64(va)
		return plane{va, float32((db*cy - dc*by) * perArea), float32((dc*bx - db*cx) * perArea)}
	}
	p.x, p.y, p.depth = a.X, a.Y, through(a.Depth, b.Depth, c.Depth)
	if p.even = !p.textured && !p.fogged && a.Color == b.Color && a.Color == c.Color; p.even {
		p.evenColor = a.Color
		return
	}
	qa, qb, qc := 1/a.W, 1/b.W, 1/c.W
	p.q, p.distance = through(qa, qb, qc), through(a.Distance*qa, b.Distance*qb, c.Distance*qc)
	for i := range p.color {
		p.color[i] = through(a.Color[i]*qa, b.Color[i]*qb, c.Color[i]*qc)
	}
	for u := range p.texture {
		for i := 0; i < 3 && p.Units[u].Image != nil; i++ {
			p.texture[u][i] = through(a.Texture[u][i]*qa, b.Texture[u][i]*qb, c.Texture[u][i]*qc)
		}
	}
}

// paint draws a span that starts at a pixel.
func (p *painter) paint(colors []uint32, depths []float32, column, row int) {
	y := float32(row) + 0.5 - p.y
	color := p.evenColor
	for i := range colors {
		x := float32(column+i) + 0.5 - p.x
		depth := mix(p.far, p.near, Saturate(p.depth.at(x, y)))
		if !passes(p.DepthTest, depth, depths[i]) {
			continue
		}
		if !p.even {
			p.shade(&color, x, y, column+i, row)
		}
		if p.AlphaTest != stream.Always && !passes(p.AlphaTest, toByte(color[3]), uint32(p.AlphaReference)) {
			continue
		}
		if p.DepthWrite {
			depths[i] = depth
		}
		if p.blended {
			colors[i] = p.blend(&color, colors[i])
		} else {
			colors[i] = colors[i]&alphaBits | toByte(color[0]) | toByte(color[1])<<8 | toByte(color[2])<<16
		}
	}
}

func (p *painter) shade(color *rgba, x, y float32, column, row int) {
	w := 1 / p.q.at(x, y)
	for i := range color {
		color[i] = Saturate(p.color[i].at(x, y) * w)
	}
	for i := range p.Units {
		if unit := &p.Units[i]; unit.Image != nil {
			// A GPU picks one mipmap level for each block of four pixels.
			var texel rgba
			texel.sample(unit, &p.texture[i], x, y, x-float32(column&1), y-float32(row&1))
			color.combine(unit, &texel)
		}
	}
	if p.fogged {
		d := float32(math.Abs(float64(p.distance.at(x, y) * w)))
		shows := p.FogLinear[0] + p.FogLinear[1]*d
		if halvings := (p.FogExp[0] + p.FogExp[1]*d) * d; halvings != 0 {
			shows *= float32(math.Exp(float64(-halvings * math.Ln2)))
		}
		for i, fog := range &p.FogColor {
			color[i] = mix(fog, color[i], Saturate(shows))
		}
	}
}

func (p *painter) blend(source *rgba, behind uint32) uint32 {
	out := behind & alphaBits
	for i, s := range source[:3] {
		d := float32(behind>>(8*i)&255) * (1.0 / 255)
		out |= toByte(Saturate(s*factor(p.Source, s, d, source[3])+d*factor(p.Destination, s, d, source[3]))) << (8 * i)
	}
	return out
}

func factor(f stream.Factor, source, destination, alpha float32) (value float32) {
	switch f &^ 1 {
	case stream.FactorSource:
		value = source
	case stream.FactorDestination:
		value = destination
	case stream.FactorAlpha:
		value = alpha
	}
	if f&1 != 0 {
		return 1 - value
	}
	return value
}

func passes[N float32 | uint32](test stream.Test, a, b N) bool {
	switch {
	case a < b:
		return test&stream.IfLess != 0
	case a > b:
		return test&stream.IfGreater != 0
	}
	return test&stream.IfEqual != 0
}

// Saturate holds v to 0..1, and makes NaN 0.
func Saturate(v float32) float32 {
	if v >= 1 {
		return 1
	} else if v > 0 {
		return v
	}
	return 0
}

const alphaBits = 0xff << 24

func toByte(v float32) uint32 { return uint32(v*255 + 0.5) }

func mix(a, b, t float32) float32 { return a + (b-a)*t }
