package rig

import (
	"cmp"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/geom"
)

// A Spot is a point on a tube, in the coordinates that its rings were given in.
type Spot struct {
	X, Y, Z float64
	Round   float64 // from 0 to 1 about the tube
	Skin    int     // which of the model's skins is being painted
}

// A Dab is a colour as a palette artist picks it: a row, and a tone from 0 to 1 within it.
type Dab struct {
	Row         palette.Row
	Tone, Shine float64
}

// Paint colours a tube.
type Paint func(Spot) Dab

// The short glowing ramps, to be used like the palette's rows.
const (
	Teal = palette.Fire + 1 + iota
	Ice
	Ruby
)

func (d Dab) index(light, highlight float64) uint8 {
	ramp := func(first, n uint8) uint8 {
		return first + uint8(math.Round(palette.Clamp(d.Tone)*float64(n-1)))
	}
	switch d.Row {
	case Teal:
		return ramp(palette.GlowTeal, 4)
	case Ice:
		return ramp(palette.GlowBlue, 3)
	case Ruby:
		return ramp(palette.GlowRed, 5)
	case palette.Fire:
		return d.Row.Shade(d.Tone)
	}
	return d.Row.Shade(d.Tone*light + d.Shine*highlight)
}

// A chart is a tube unrolled on the skin.
type chart struct {
	tube
	rows      [][]geom.Vec3
	left, top int
	s, t      []int // the texel of each corner and of each ring, from the chart's own corner
}

// margin keeps a filtered texture from showing the chart next door.
const margin = 1

func unroll(t tube, density float32) *chart {
	c := &chart{tube: t, rows: t.grid(), s: []int{0}, t: []int{0}}
	texels := func(length float32) int { return max(1, int(length*density*t.place.scale()+0.5)) }
	corners := len(c.rows[0])
	for i := range corners {
		var widest float32
		for _, row := range c.rows {
			widest = max(widest, row[(i+1)%corners].Sub(row[i]).Length())
		}
		c.s = append(c.s, c.s[i]+texels(widest))
	}
	for i, row := range c.rows[1:] {
		var longest float32
		for j := range row {
			longest = max(longest, row[j].Sub(c.rows[i][j]).Length())
		}
		c.t = append(c.t, c.t[i]+texels(longest))
	}
	return c
}

func (c *chart) width() int  { return c.s[len(c.s)-1] + 1 + 2*margin }
func (c *chart) height() int { return c.t[len(c.t)-1] + 1 + 2*margin }

// pack puts charts on shelves, tallest first, and returns the size of the skin.
func pack(charts []*chart) (width, height int) {
	area := 0
	for _, c := range charts {
		area += c.width() * c.height()
		width = max(width, c.width())
	}
	width = (max(width, int(1.25*math.Sqrt(float64(area)))) + 7) &^ 7
	x, y := 0, 0
	for _, c := range slices.SortedStableFunc(slices.Values(charts), func(a, b *chart) int { return cmp.Compare(b.height(), a.height()) }) {
		if x+c.width() > width {
			x, y = 0, height
		}
		c.left, c.top = x+margin, y+margin
		x, height = x+c.width(), max(height, y+c.height())
	}
	return width, height
}

// locate returns which span of marks a texel is in, and how far through it.
func locate(marks []int, texel int) (span int, part float32) {
	for span < len(marks)-2 && texel >= marks[span+1] {
		span++
	}
	return span, geom.Clamp(float32(texel-marks[span])/float32(marks[span+1]-marks[span]), 0, 1)
}

// A capsule stands in for a length of tube when shadows are estimated.
type capsule struct {
	from, to geom.Vec3
	radius   float32
}

// shadeCasters returns what casts shade on a chart. Arms do not shade the body, since they never stay by it.
func (m *Model) shadeCasters(c *chart, all []*chart) (near []capsule) {
	mine := c.rings[0].bone
	for _, other := range all {
		its := other.rings[0].bone
		if other == c || m.Skeleton.inArm(its) != m.Skeleton.inArm(mine) || its != mine && (m.Skeleton[its].Prop || m.Skeleton[mine].Prop) {
			continue
		}
		for i, b := range other.rings[1:] {
			a := other.rings[i]
			radius := (min(a.width, a.depth) + min(b.width, b.depth)) / 2 * other.place.scale()
			// The ends are drawn in, or a squat tube would cast the shadow of a ball.
			near = append(near, capsule{other.place.point(a.center), other.place.point(b.center), min(radius, 1.5*b.center.Sub(a.center).Length())})
		}
	}
	return near
}

// openness returns how much light reaches a point, from 1 in the open down to about half in a crease.
func openness(p, normal geom.Vec3, near []capsule) float64 {
	const reach = 1.2
	p = p.AddScaled(reach, normal)
	var closest float32 = reach
	for _, c := range near {
		axis, to := c.to.Sub(c.from), p.Sub(c.from)
		along := geom.Clamp(to.Dot(axis)/max(axis.Dot(axis), 1e-6), 0, 1)
		closest = min(closest, to.AddScaled(-along, axis).Length()-c.radius)
	}
	return 0.5 + 0.5*palette.Smooth(-0.5*reach, reach, float64(closest))
}

// fill paints a chart into each skin, lit from above and in front. The
// result is dim, since engines light a model at up to twice its colours.
func (c *chart) fill(skins [][][]byte, stride int, near []capsule, exposure float64) {
	corners, lamp := len(c.rows[0]), unit(Vec(0.35, 0.15, 0.9))
	for y := -margin; y < c.height()-margin; y++ {
		ring, v := locate(c.t, y)
		for x := -margin; x < c.width()-margin; x++ {
			corner, u := locate(c.s, x)
			blend := func(at func(ring, corner int) geom.Vec3) geom.Vec3 {
				return at(ring, corner).Lerp(at(ring, corner+1), u).Lerp(at(ring+1, corner).Lerp(at(ring+1, corner+1), u), v)
			}
			p := blend(func(r, i int) geom.Vec3 { return c.rows[r][i%corners] })
			normal, worn := unit(facet(c.rows, ring, corner)), 0.0
			if c.sides > 4 {
				normal = normal.Lerp(blend(func(r, i int) geom.Vec3 { return smooth(c.rows, r, i) }), 0.7)
			} else if c.sides == Boxy && corner%2 == 1 {
				worn = 0.16
			}
			normal = unit(c.place.direction(normal))
			facing, open := float64(normal.Dot(lamp)), openness(c.place.point(p), normal, near)
			gleam := math.Pow(max(facing, 0), 10)*0.12 + 0.2*palette.Smooth(0.3, 0, math.Abs(facing-0.35)) + worn
			for i, skin := range skins {
				dab := c.paint(Spot{float64(p[0]), float64(p[1]), float64(p[2]), (float64(corner) + float64(u)) / float64(corners), i})
				skin[0][(c.top+y)*stride+c.left+x] = dab.index((0.74+0.2*facing)*open*exposure, gleam*open*exposure)
			}
		}
	}
}
