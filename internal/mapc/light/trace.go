package light

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/light/ray"
)

// source is something that gives light: a lamp, a sun, or a face that bounces.
type source interface {
	common() *glow
	// reaches reports whether it might light a part of a receiver. It need not be exact.
	reaches(r *receiver, part *sphere) bool
	// measure sets the amount of each ray that arrives.
	measure(r *receiver, t *tile, a *arrival)
}

// glow is what all sources have.
type glow struct {
	target     geom.Vec3 // where rays end or, for a sun, how far they go
	isSun      bool
	skyTexture *texture // if not nil, the only sky that a sun shines through
	shadows    int      // the channels that stop its light
	color      rgb
	style      int
	bounced    bool    // its light has no direction, and switchable shadows let it by
	floor      bool    // its light is a least level, not an addition
	leaves     []int32 // it is ignored unless all of these may be seen
}

func (g *glow) common() *glow { return g }

// arrival is the light of one source at one tile.
type arrival struct {
	rays    ray.Mask
	amounts [ray.MaxRays]float32

	altered ray.Mask // the rays whose tint and style are set
	tints   [ray.MaxRays]rgb
	styles  [ray.MaxRays]int
}

// alter makes ray i one that has a tint and a style of its own.
func (a *arrival) alter(i, style int) {
	if a.altered>>i&1 == 0 {
		a.altered |= 1 << i
		a.tints[i], a.styles[i] = grey(1), style
	}
}

// tracer carries light from sources to tiles. It is for one goroutine.
type tracer struct {
	scene      *scene
	directions bool // keep where light comes from

	beam     ray.Beam
	receiver *receiver
	tile     *tile
	started  bool // the beam has the tile's points
	arrival  arrival
}

// begin chooses the tile that the following calls work on.
func (tr *tracer) begin(r *receiver, t *tile) { tr.receiver, tr.tile, tr.started = r, t, false }

func (tr *tracer) startBeam() {
	if !tr.started {
		tr.beam.Start(tr.receiver.points[tr.tile.first:][:tr.tile.count])
		tr.started = true
	}
}

// shineAll lights a whole receiver by some sources.
func (tr *tracer) shineAll(r *receiver, sources []source) {
	for i := range r.tiles {
		t := &r.tiles[i]
		tr.begin(r, t)
		for _, s := range sources {
			if s.reaches(r, &t.sphere) {
				tr.shine(s, 0, t.rays())
			}
		}
	}
}

// shine adds a source's light to the tile. The rays in known are known to get through, and those in unsure are traced.
func (tr *tracer) shine(s source, known, unsure ray.Mask) {
	a, g := &tr.arrival, s.common()
	a.rays, a.altered = known, 0
	if unsure != 0 {
		a.rays |= tr.trace(g, unsure)
	}
	if a.rays != 0 {
		s.measure(tr.receiver, tr.tile, a)
		tr.deposit(g)
	}
}

// skyGap is how far short of the sky a ray stops, so as not to be blocked by it.
const skyGap = 0.125

// trace returns those of rays that get through to a source.
func (tr *tracer) trace(g *glow, rays ray.Mask) ray.Mask {
	tr.startBeam()
	beam, scene := &tr.beam, tr.scene
	if g.isSun {
		beam.Along(g.target)
		rays = beam.Nearest(scene.sky, rays)
		gap := float32(skyGap / scene.span)
		for m := rays; m != 0; m = m.Rest() {
			id, at := beam.Hit(scene.sky, m.First())
			if beam.Shorten(m.First(), at-gap); g.skyTexture != nil && scene.faces[id].texture.name != g.skyTexture.name {
				rays &^= 1 << m.First()
			}
		}
	} else {
		beam.Toward(g.target)
	}
	if g.shadows&defaultChannel != 0 {
		rays &^= beam.Blocked(scene.opaque, rays)
	}
	for m := beam.Blocked(scene.special, rays); m != 0; m = m.Rest() {
		if !tr.filter(g, m.First()) {
			rays &^= 1 << m.First()
		}
	}
	return rays
}

// filter takes ray i through the special faces in its way, and reports whether it survives.
// Of several panes of glass or switchable shadows, the nearest counts.
func (tr *tracer) filter(g *glow, i int) (survives bool) {
	a := &tr.arrival
	glassAt, switchAt := float32(1), float32(1)
	survives = true
	tr.beam.Walk(tr.scene.special, i, func(id int32, at float32) bool {
		f, p := &tr.scene.faces[id], widen(tr.beam.Point(i, at))
		switch f.effectOn(tr.receiver.model, g.shadows, p) {
		case stops:
			survives = false
		case tints:
			// A pane has two sides, and tints at the one that faces the light.
			if at < glassAt && f.plane.Normal.Dot(widen(tr.beam.Offset(i))) > 0 {
				a.alter(i, g.style)
				glassAt, a.tints[i] = at, f.tintAt(p)
			}
		case switches:
			if at < switchAt && g.style == 0 && !g.bounced {
				a.alter(i, g.style)
				switchAt, a.styles[i] = at, f.model.switchStyle
			}
		}
		return survives
	})
	return survives
}

// deposit adds what arrived to the receiver's layers.
func (tr *tracer) deposit(g *glow) {
	a, r, t := &tr.arrival, tr.receiver, tr.tile
	careful := a.rays & a.altered
	if g.floor || tr.directions && !g.bounced {
		careful = a.rays
	}
	if plain := a.rays &^ careful; plain != 0 {
		light, red, green, blue := r.layer(g.style).light[t.slot:], g.color[0], g.color[1], g.color[2]
		for ; plain != 0; plain = plain.Rest() {
			sum, amount := &light[plain.First()], a.amounts[plain.First()]
			sum[0] += float32(red * amount)
			sum[1] += float32(green * amount)
			sum[2] += float32(blue * amount)
		}
	}
	for ; careful != 0; careful = careful.Rest() {
		i := careful.First()
		a.alter(i, g.style)
		l, color := r.layer(a.styles[i]), tinted(g.color, a.tints[i]).Scale(a.amounts[i])
		if sum := &l.light[t.slot+i]; g.floor {
			*sum = brighter(*sum, color)
		} else {
			*sum = sum.Add(color)
		}
		if tr.directions && !g.bounced && !g.floor {
			toward := g.target
			if !g.isSun {
				toward = toward.Sub(r.points[t.first+i])
			}
			if l.directions == nil {
				l.directions = make([]geom.Vec3, r.slots)
			}
			toward, _ = toward.Normalize()
			l.directions[t.slot+i] = l.directions[t.slot+i].AddScaled(a.amounts[i], toward)
		}
	}
}
