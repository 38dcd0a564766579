package asset

import (
	"math"
	"slices"
	"sync"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Metric is a way to measure how different two colours look.
type Metric uint8

// The metrics, as r_softemu_metric numbers them.
const (
	MetricPlain     Metric = iota // red, green and blue as they are stored
	MetricRiemersma               // linear light, weighted by how red it is
	MetricOklab                   // Ottosson's perceptual space
	NumMetrics
)

// ColorMap returns the nearest of a palette's colours to every other. It keeps the last one that it made.
func (l *Library) ColorMap(palette *stream.Palette, metric Metric) *stream.ColorMap {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.colorMap == nil || l.metric != metric || l.colorMap.Palette != palette && *l.colorMap.Palette != *palette {
		l.colorMap, l.metric = newColorMap(palette, metric), metric
	}
	return l.colorMap
}

// A colorSpace places colours so that none is further from another than the metric says.
type colorSpace struct {
	metric Metric
	levels [256]float32
}

func newColorSpace(metric Metric) *colorSpace {
	s := &colorSpace{metric: metric}
	for i := range s.levels {
		switch v := float64(i) / 255; {
		case metric == MetricPlain:
			s.levels[i] = float32(v)
		case v <= 0.04045: // sRGB's curve
			s.levels[i] = float32(v / 12.92)
		default:
			s.levels[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return s
}

func (s *colorSpace) place(red, green, blue uint8) geom.Vec3 {
	c := geom.Vec3{s.levels[red], s.levels[green], s.levels[blue]}
	switch s.metric {
	case MetricRiemersma:
		return geom.Vec3{c[0], c[1] * math.Sqrt2, c[2]}
	case MetricOklab: // with lightness and the blue-yellow axis weighted as Ironwail does
		cone := func(response geom.Vec3) float32 { return cubeRoot(c.Dot(response)) }
		cones := geom.Vec3{
			cone(geom.Vec3{0.4122214708, 0.5363325363, 0.0514459929}), cone(geom.Vec3{0.2119034982, 0.6806995451, 0.1073969566}),
			cone(geom.Vec3{0.0883024619, 0.2817188376, 0.6299787005}),
		}
		return geom.Vec3{
			1.25 * cones.Dot(geom.Vec3{0.2104542553, 0.7936177850, -0.0040720468}), cones.Dot(geom.Vec3{1.9779984951, -2.4285922050, 0.4505937099}),
			1.5 * cones.Dot(geom.Vec3{0.0259040371, 0.7827717662, -0.8086757660}),
		}
	}
	return c
}

// cubeRoot is several times as fast as math.Cbrt, which was most of a map's time. It
// guesses by dividing a float's exponent, and takes two of Halley's steps.
func cubeRoot(v float32) float32 {
	if v <= 0 {
		return 0
	}
	root := math.Float32frombits(math.Float32bits(v)/3 + 0x2a555555)
	for range 2 {
		cube := root * root * root
		root *= (cube + 2*v) / (2*cube + v)
	}
	return root
}

// distance is squared. Riemersma's is at most half as much again as the straight line's.
func (s *colorSpace) distance(a, b *geom.Vec3) float32 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	if s.metric != MetricRiemersma {
		return x*x + y*y + z*z
	}
	redness := (a[0] + b[0]) / 4
	return (1+redness)*x*x + y*y + (1.5-redness)*z*z
}

const colorBlock = 8 // cells each way

// newColorMap works by small blocks, in each of which only a few of the palette's colours can be nearest.
func newColorMap(palette *stream.Palette, metric Metric) *stream.ColorMap {
	m, space := &stream.ColorMap{Palette: palette}, newColorSpace(metric)
	var places [256]geom.Vec3
	for i, c := range &palette.Colors {
		places[i] = space.place(c[0], c[1], c[2])
	}
	var slabs sync.WaitGroup
	for blue := 0; blue < stream.ColorMapSide; blue += colorBlock {
		slabs.Go(func() {
			for green := 0; green < stream.ColorMapSide; green += colorBlock {
				for red := 0; red < stream.ColorMapSide; red += colorBlock {
					space.fillBlock(m, &places, red, green, blue)
				}
			}
		})
	}
	slabs.Wait()
	return m
}

func (s *colorSpace) fillBlock(m *stream.ColorMap, places *[256]geom.Vec3, red, green, blue int) {
	const n = colorBlock
	level := func(cell int) uint8 { return uint8(cell<<1 | cell>>6) }
	var cells [n * n * n]geom.Vec3
	for i := range cells {
		cells[i] = s.place(level(red+i%n), level(green+i/n%n), level(blue+i/(n*n)))
	}
	middle, radius, closest := cells[n/2*(n*n+n+1)], float32(0), float32(math.MaxFloat32)
	for i := range cells {
		radius = max(radius, s.distance(&middle, &cells[i]))
	}
	for i := range places {
		closest = min(closest, middle.Sub(places[i]).Length())
	}
	radius = float32(math.Sqrt(float64(radius)))
	reach := closest + radius
	if s.metric == MetricRiemersma {
		reach *= 1.23 // over the root of 1.5
	}
	candidates := make([]uint8, 0, len(places))
	for i := range places {
		if middle.Sub(places[i]).Length() <= reach+radius && !slices.Contains(places[:i], places[i]) {
			candidates = append(candidates, uint8(i))
		}
	}
	for i := range cells {
		best, least := uint8(0), float32(math.MaxFloat32)
		for _, index := range candidates {
			if d := s.distance(&cells[i], &places[index]); d < least {
				best, least = index, d
			}
		}
		m.Nearest[blue+i/(n*n)][green+i/n%n][red+i%n] = best
	}
}
