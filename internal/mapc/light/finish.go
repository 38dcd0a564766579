package light

import (
	"cmp"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
)

// lightmap is a face's finished light in one style, on the scale of the stored bytes but not yet limited to them.
type lightmap struct {
	style      int
	light      []rgb
	directions []geom.Vec3 // nil unless asked for
	weight     float32     // its total brightness
}

// finish applies minimum and negative light to a surface, and turns its samples into lightmaps.
func (b *baker) finish(w *worker, s *surface) {
	var hidden []styleLight // the light of hidden samples, if they are not to take their neighbours'
	cells := s.mapping.luxels() * b.set.extra * b.set.extra
	unseen := b.raiseToMinimum(s)
	if m := s.face.model; !m.isWorld && m.ambience != nil && m.autoMin.Or(len(s.points) < cells) {
		hidden = slices.Clone(m.ambience)
		for _, a := range m.ambience {
			light := s.layer(a.style).light
			for i := 0; m.autoMin.Value && i < len(light); i++ {
				light[i] = brighter(light[i], a.color)
			}
		}
	}
	if len(b.lights.darkening) > 0 && !s.face.flags.LightIgnore {
		b.look(&w.outlook, &s.receiver)
		w.tracer.shineAll(&s.receiver, w.outlook.choose(b.lights.darkening, &s.receiver))
	}
	curve := b.toneFor(s.face)
	for _, l := range s.layers {
		var fill rgb
		if l.style == 0 {
			fill = unseen
		}
		if i := slices.IndexFunc(hidden, func(a styleLight) bool { return a.style == l.style }); i >= 0 {
			fill = brighter(fill, hidden[i].color)
		}
		spread := len(s.points) > 0 && (s.face.model.ambience == nil || !s.face.model.autoMin.Or(true))
		if m, ok := b.develop(&w.image, s, &l, &curve, curve.apply(fill), spread); ok {
			s.lightmaps = append(s.lightmaps, m)
		}
	}
	slices.SortFunc(s.lightmaps, func(a, b lightmap) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.style, b.style)) })
	s.receiver, s.cells = receiver{}, nil
}

// raiseToMinimum applies a surface's minimum light, and returns what that gives a hidden sample.
func (b *baker) raiseToMinimum(s *surface) (unseen rgb) {
	flags := &s.face.flags
	least := b.set.minColor.Scale(float32(b.set.minLight))
	if own := flags.MinLight.Value; own > float32(b.set.minLight) {
		if least = b.set.minColor.Scale(own); flags.MinLightColor != [3]float32{} {
			least = rgb(flags.MinLightColor).Scale(own / 255)
		}
	}
	if least == (rgb{}) || flags.NoMinLight {
		return unseen
	}
	dirty := b.set.dirt.onMinLight && s.dirt != nil
	light := s.layer(0).light
	for i := range light {
		here := least
		if dirty {
			here = least.Scale(s.dirt[i].shade)
		}
		if b.set.addMin {
			light[i] = light[i].Add(here)
		} else {
			light[i] = brighter(light[i], here)
		}
	}
	if dirty {
		return least.Scale(float32(shade(1, b.dirt.gain, b.dirt.scale)))
	}
	return least
}

// tone turns gathered light into stored light.
type tone struct {
	ceiling, colorness, scale float32
	gamma                     float64
}

// toneFor returns the tone of a face, or with nil of open space.
func (b *baker) toneFor(f *face) tone {
	t := tone{2 * float32(b.set.maxLight), 1, float32(b.set.rangeScale), b.set.gamma}
	if f != nil {
		if t.colorness = f.flags.ColorScale.Or(1); f.flags.MaxLight != 0 {
			t.ceiling = 2 * f.flags.MaxLight
		}
	}
	return t
}

func (t *tone) apply(c rgb) rgb {
	for i, v := range c {
		if !(v > 0) {
			c[i] = 0
		}
	}
	if t.ceiling > 0 && peak(c) > t.ceiling {
		c = c.Scale(t.ceiling / peak(c))
	}
	if t.colorness != 1 {
		c = grey(peak(c)).Lerp(c, t.colorness)
	}
	c = c.Scale(t.scale)
	if t.gamma != 1 {
		for i, v := range c {
			c[i] = float32(255 * math.Pow(float64(v)/255, 1/t.gamma))
		}
	}
	return c
}

// develop makes a lightmap of a layer, unless it would be black. Hidden samples are fill or, if spread, like their neighbours.
func (b *baker) develop(im *image, s *surface, l *layer, curve *tone, fill rgb, spread bool) (m lightmap, ok bool) {
	extra := b.set.extra
	im.reset(s.mapping.size[0]*extra, s.mapping.size[1]*extra, fill)
	var brightest float32
	if hidden := len(im.cells) - len(s.points); hidden > 0 {
		brightest, m.weight = brightness(fill), brightness(fill)*float32(hidden)
	}
	for point, cell := range s.cells {
		c := curve.apply(l.light[point])
		im.cells[cell], im.known[cell] = c, true
		if m.weight += brightness(c); brightness(c) > brightest {
			brightest = brightness(c)
		}
	}
	if brightest == 0 || brightest < 1 && !b.set.hdr && !b.set.hdrLump {
		return m, false
	}
	if spread {
		im.spread()
	}
	im.blur(b.set.soft)
	m.style, m.light = l.style, im.shrink(extra)
	if b.set.lux || b.set.luxLump {
		im.reset(im.width, im.height, rgb{})
		for point := range l.directions {
			im.cells[s.cells[point]] = l.directions[point]
		}
		m.directions = im.shrink(extra)
	}
	return m, true
}

// image is a surface's grid of samples. Its memory is used again for each lightmap.
type image struct {
	width, height int
	cells, spare  []rgb
	known         []bool
	waiting       []int
}

func (im *image) reset(width, height int, fill rgb) {
	im.width, im.height = width, height
	im.cells, im.known = slices.Grow(im.cells[:0], width*height)[:width*height], slices.Grow(im.known[:0], width*height)[:width*height]
	clear(im.known)
	for i := range im.cells {
		im.cells[i] = fill
	}
}

// spread gives each unknown cell the mean of its known neighbours, until all are known. At least one must be.
func (im *image) spread() {
	waiting := im.waiting[:0]
	for i, known := range im.known {
		if !known {
			waiting = append(waiting, i)
		}
	}
	im.waiting = waiting
	for len(waiting) > 0 {
		waiting = slices.DeleteFunc(waiting, im.borrow)
		slices.Reverse(waiting) // sweeping back and forth takes a few rounds, however wide the gap
	}
}

// borrow sets a cell from its known neighbours, and reports whether it has any.
func (im *image) borrow(cell int) bool {
	var r, g, b, count float32
	x, y := cell%im.width, cell/im.width
	for row := max(y-1, 0); row <= min(y+1, im.height-1); row++ {
		for i := row*im.width + max(x-1, 0); i <= row*im.width+min(x+1, im.width-1); i++ {
			if c := &im.cells[i]; im.known[i] {
				r, g, b, count = r+c[0], g+c[1], b+c[2], count+1
			}
		}
	}
	if count > 0 {
		im.cells[cell], im.known[cell] = rgb{r / count, g / count, b / count}, true
	}
	return count > 0
}

// blur averages over a square, in which the border repeats outwards.
func (im *image) blur(radius int) {
	if radius == 0 {
		return
	}
	im.spare = slices.Grow(im.spare[:0], len(im.cells))[:len(im.cells)]
	// Each pass blurs the rows and writes them as columns.
	pass := func(from, to []rgb, width, height int) {
		for y := range height {
			for x := range width {
				var sum rgb
				for i := x - radius; i <= x+radius; i++ {
					sum = sum.Add(from[y*width+geom.Clamp(i, 0, width-1)])
				}
				to[x*height+y] = divide(sum, 2*radius+1)
			}
		}
	}
	pass(im.cells, im.spare, im.width, im.height)
	pass(im.spare, im.cells, im.height, im.width)
}

// divide keeps an even level exact, where multiplying by 1/n might leave it just under a whole number.
func divide(c rgb, n int) rgb { return rgb{c[0] / float32(n), c[1] / float32(n), c[2] / float32(n)} }

// shrink returns the means of squares of factor by factor cells.
func (im *image) shrink(factor int) []rgb {
	width := im.width / factor
	out := make([]rgb, width*(im.height/factor))
	for i := range out {
		var r, g, b float32
		corner := i/width*factor*im.width + i%width*factor
		for y := range factor {
			for _, c := range im.cells[corner+y*im.width:][:factor] {
				r, g, b = r+c[0], g+c[1], b+c[2]
			}
		}
		out[i] = divide(rgb{r, g, b}, factor*factor)
	}
	return out
}
