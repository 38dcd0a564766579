package soft

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// cutCorners cuts a polygon of the world, ready to scan.
func (p *painter) cutCorners(corners ...geom.Vec3) {
	p.points = p.points[:0]
	for i := range corners {
		p.points = append(p.points, p.view.project(&corners[i]))
	}
	p.cut(p.view.near)
}

// span sets the planes from the first three points, and what U and V are at each.
func (p *painter) span(uv [3][2]float32) {
	t := triangleOf(p.points[0], p.points[1], p.points[2])
	p.planes = lanes.Planes{
		Q: t.plane(1, 1, 1), U: t.plane(uv[0][0], uv[1][0], uv[2][0]), V: t.plane(uv[0][1], uv[1][1], uv[2][1]),
		DepthScale: 1, Finest: 1, Coarsest: 1, Tested: true,
	}
}

// lift brings a polygon near enough to win over the wall, or the door, that it lies on.
func (p *painter) lift() {
	p.planes.DepthScale, p.planes.DepthBias = 1+0.004/p.view.near, max(abs(p.planes.Q.DX), abs(p.planes.Q.DY))
}

func (p *painter) drawSprites() {
	for i := range p.frame.Scene.Sprites {
		s := &p.frame.Scene.Sprites[i]
		right := s.Corner.Add(s.Across)
		if p.cutCorners(s.Corner, right, right.Add(s.Down), s.Corner.Add(s.Down)); !p.scan() {
			continue
		}
		if p.span([3][2]float32{{0, 0}, {1, 0}, {1, 1}}); s.OnSurface {
			p.lift()
		}
		texture, mapping := p.assets.texture(s.Texture), lanes.Mapping{ScaleU: 1, ScaleV: 1, Linear: p.frame.Settings.Filter.Linear}
		picture := &texture.picture(formCover).Picture
		p.paint = paint{picture: picture, holes: picture, mapping: mapping, holeMapping: mapping}
		p.draw(p.fill())
	}
}

func (p *painter) drawDecals() {
	for i := range p.frame.Scene.Decals {
		d := &p.frame.Scene.Decals[i]
		if p.cutCorners(d.Corners[:]...); p.scanBoth() {
			p.span(d.Disc)
			p.lift()
			p.paint = paint{look: lookStain, output: outputBlended, opacity: d.Darkness}
			p.draw(p.fill())
		}
	}
}

func (p *painter) colorStain() {
	b := &p.batch
	for i := range b.N * lanes.Width {
		b.Color[i] = uint32(ceilWithin(255*(1-b.U[i]*b.U[i]-b.V[i]*b.V[i])-0.5, 0, 255)) << 24
	}
}

// A particleDot is a particle's place in the picture.
type particleDot struct {
	area             image.Rectangle
	at               spot
	radiusX, radiusY float32
	color            uint32 // through the fog
}

// Particles grow with distance, so that they never vanish.
func (p *plan) addParticles(f *stream.Frame, v *view) {
	size := float32(0.375)
	if !f.Settings.SquareParticles {
		size *= 1.27
	}
	p.dots = p.dots[:0]
	for i := range f.Scene.Particles {
		particle := &f.Scene.Particles[i]
		center := v.project(&particle.Origin)
		if shows := center.w >= v.near && center.w < v.far; !shows {
			continue
		}
		d := particleDot{at: center.spot(), color: packColor(particle.Color)}
		radius := size * max(1+center.w*0.004, 1.08) * d.at.q
		d.radiusX, d.radiusY = radius*v.focalX, radius*v.focalY
		if d.area = pixelsOf(d.at.x-d.radiusX, d.at.y-d.radiusY, d.at.x+d.radiusX, d.at.y+d.radiusY, v.viewport); d.area.Empty() {
			continue
		}
		if v.fog.Density > 0 {
			d.color = v.fog.Apply(d.color, d.at.x, d.at.y, center.w)
		}
		p.dots = append(p.dots, d)
	}
}

// pixelsOf returns the pixels of an area whose middles are in a rectangle.
func pixelsOf(left, top, right, bottom float32, area image.Rectangle) image.Rectangle {
	return image.Rectangle{
		image.Pt(ceilWithin(left, area.Min.X, area.Max.X), ceilWithin(top, area.Min.Y, area.Max.Y)),
		image.Pt(ceilWithin(right, area.Min.X, area.Max.X), ceilWithin(bottom, area.Min.Y, area.Max.Y)),
	}
}

// drawSquares needs no batch: most are a pixel or two.
func (p *painter) drawSquares() {
	for i := range p.plan.dots {
		d := &p.plan.dots[i]
		for y := max(d.area.Min.Y, p.clip.Min.Y); y < min(d.area.Max.Y, p.clip.Max.Y); y++ {
			colors, depths := p.target.row(y), p.target.depths[p.target.offset(0, y):]
			for x := d.area.Min.X; x < d.area.Max.X; x++ {
				if d.at.q >= depths[x] {
					colors[x], depths[x] = d.color, d.at.q
				}
			}
		}
	}
}

func (p *painter) drawDiscs() {
	p.paint = paint{look: lookDisc, unfogged: true, output: outputBlended, opacity: 1}
	if p.frame.Settings.OrderIndependent {
		// A little clearer, so that a nearer particle does not quite hide the rest from the average.
		p.paint.output, p.paint.opacity = outputWeighted, 0.9
	}
	for i := range p.plan.dots {
		d := &p.plan.dots[i]
		if !d.area.Overlaps(p.clip) {
			continue
		}
		across, down := d.at.q/d.radiusX, d.at.q/d.radiusY
		p.planes = lanes.Planes{
			Q: lanes.Plane{C: d.at.q}, U: lanes.Plane{DX: across, C: -across * d.at.x}, V: lanes.Plane{DY: down, C: -down * d.at.y},
			DepthScale: 1, Finest: 1, Coarsest: 1, Tested: true,
		}
		p.paint.color, p.paint.radius = d.color, d.radiusX
		p.scanRectangle(d.area.Intersect(p.clip))
		p.draw(p.fill())
	}
}

// colorDisc fades a disc over the last pixel of its radius, measured as a GPU does: across plus down.
func (p *painter) colorDisc() {
	b, color := &p.batch, p.paint.color
	for i := range b.N * lanes.Width {
		u, v := abs(b.U[i]), abs(b.V[i])
		radius := float32(math.Sqrt(float64(u*u + v*v)))
		cover := share((1 - radius) * p.paint.radius * (radius + 1e-6) / (u + v + 1e-6))
		b.Color[i] = color&^lanes.Opaque | color>>24*cover>>8<<24
	}
}
