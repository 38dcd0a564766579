package server

import (
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// maxStrokes is the most that are kept. Later ones are dropped.
const maxStrokes = 1 << 16

// Stroke is a line that game logic has drawn in the world, for its author to see what it thinks.
type Stroke struct {
	From, To geom.Vec3
	Color    uint8 // of the palette
	Hidden   bool  // by walls
	until    float64
}

// Strokes returns those of the present tick, valid until the next. They are not sent to clients.
func (s *Server) Strokes() []Stroke {
	if s.level == nil {
		return nil
	}
	return s.level.strokes
}

func (l *level) fadeStrokes() {
	l.strokes = slices.DeleteFunc(l.strokes, func(s Stroke) bool { return s.until < l.Time() })
}

// A pen draws in one colour, for one length of time.
type pen struct {
	*level
	style Stroke
}

func (p pen) line(from, to geom.Vec3) {
	if p.style.From, p.style.To = from, to; len(p.strokes) < maxStrokes {
		p.strokes = append(p.strokes, p.style)
	}
}

func (p pen) arrow(from, to geom.Vec3, size float32) {
	p.line(from, to)
	along, _ := to.Sub(from).Normalize()
	side, length := along.Cross(geom.Vec3{0, 0, 1}).Normalize()
	if length == 0 {
		side = geom.Vec3{1, 0, 0}
	}
	for _, barb := range [...]geom.Vec3{side, side.Scale(-1), side.Cross(along), along.Cross(side)} {
		p.line(to, to.AddScaled(-size, along).AddScaled(size/2, barb))
	}
}

// ring draws a circle round one of the three axes.
func (p pen) ring(center geom.Vec3, radius float32, axis int) {
	const sides = 24
	corner := func(i int) geom.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		at := center
		at[(axis+1)%3] += radius * float32(cos)
		at[(axis+2)%3] += radius * float32(sin)
		return at
	}
	for i := range sides {
		p.line(corner(i), corner(i+1))
	}
}

func (p pen) box(low, high geom.Vec3) {
	ends := [2]geom.Vec3{low, high}
	for edge := range 12 {
		axis, from := edge/4, low
		from[(axis+1)%3], from[(axis+2)%3] = ends[edge&1][(axis+1)%3], ends[edge>>1&1][(axis+2)%3]
		to := from
		to[axis] = high[axis]
		p.line(from, to)
	}
}

func (p pen) cross(at geom.Vec3) {
	for _, arm := range [...]geom.Vec3{{4, 0, 0}, {0, 4, 0}, {0, 0, 4}} {
		p.line(at.Sub(arm), at.Add(arm))
	}
}

func (p pen) cylinder(center geom.Vec3, halfHeight, radius float32) {
	up := geom.Vec3{0, 0, halfHeight}
	p.ring(center.Add(up), radius, 2)
	p.ring(center.Sub(up), radius, 2)
	for _, side := range [...]geom.Vec3{{radius, 0, 0}, {-radius, 0, 0}, {0, radius, 0}, {0, -radius, 0}} {
		p.line(center.Add(side).Sub(up), center.Add(side).Add(up))
	}
}

// sketching returns the re-release's ex_draw builtins. Each one's last two arguments are seconds, and whether walls hide it.
func (l *level) sketching() []vm.Builtin {
	shape := func(name string, color, count int, draw func(p pen, m *vm.Machine)) vm.Builtin {
		return vm.Builtin{Name: "ex_draw_" + name, Func: func(m *vm.Machine) {
			draw(pen{l, Stroke{Color: uint8(m.Int(color)), until: l.Time() + float64(m.Float(count-2)), Hidden: m.Float(count-1) != 0}}, m)
		}}
	}
	return []vm.Builtin{
		shape("point", 1, 4, func(p pen, m *vm.Machine) { p.cross(m.Vector(0)) }),
		shape("line", 2, 5, func(p pen, m *vm.Machine) { p.line(m.Vector(0), m.Vector(1)) }),
		shape("arrow", 2, 6, func(p pen, m *vm.Machine) { p.arrow(m.Vector(0), m.Vector(1), m.Float(3)) }),
		shape("ray", 3, 7, func(p pen, m *vm.Machine) {
			p.arrow(m.Vector(0), m.Vector(0).AddScaled(m.Float(2), m.Vector(1)), m.Float(4))
		}),
		shape("bounds", 2, 5, func(p pen, m *vm.Machine) { p.box(m.Vector(0), m.Vector(1)) }),
		shape("circle", 2, 5, func(p pen, m *vm.Machine) { p.ring(m.Vector(0), m.Float(1), 2) }),
		shape("sphere", 2, 5, func(p pen, m *vm.Machine) {
			for axis := range 3 {
				p.ring(m.Vector(0), m.Float(1), axis)
			}
		}),
		shape("cylinder", 3, 6, func(p pen, m *vm.Machine) { p.cylinder(m.Vector(0), m.Float(1), m.Float(2)) }),
	}
}
