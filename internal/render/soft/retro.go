package soft

import (
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// retro is the tables of stream.Retro. shaders/common.wgsl in package gpu has the same sums.
type retro struct {
	roots  [256]float32    // of each level, from 0 to 1
	noise  [16][16]float32 // by row from the bottom, and column
	colors [256]uint32     // the palette, tinted and graded
}

func (r *retro) init() {
	for i := range r.roots {
		r.roots[i] = float32(math.Sqrt(float64(i) / 255))
		x, y, rank := i%16, i/16, 0
		for bit := range 4 { // Bayer's matrix
			rank = rank<<2 | (x^y)>>bit&1<<1 | x>>bit&1
		}
		r.noise[y][x] = peaked(float32(rank) / 256)
	}
}

// peaked turns noise that is even over 0..1 into noise over -1..1 that is most often small.
func peaked(even float32) float32 {
	signed := float64(2*even - 1)
	return float32(math.Copysign(1, signed) * (math.Sqrt(math.Abs(signed)) - 1))
}

func (r *retro) prepare(s *stream.Settings) {
	if s.Retro.Colors == nil {
		return
	}
	blend := s.Retro.Blend
	for i, c := range &s.Retro.Colors.Palette.Colors {
		color := geom.Vec3{float32(c[0]), float32(c[1]), float32(c[2])}.Scale(1.0/255).Lerp(geom.Vec3(blend[:3]), geom.Clamp(blend[3], 0, 1))
		for channel, v := range color {
			color[channel] = 255 * float32(math.Pow(float64(v*s.Contrast), float64(s.Gamma)))
		}
		r.colors[i] = pack(color)
	}
}

// roughen adds noise to the square root of each channel, so that it shows as much in the dark, and scales them to run to top.
func (r *retro) roughen(color uint32, noise, top float32) (red, green, blue uint32) {
	channel := func(level uint32) uint32 {
		root := r.roots[uint8(level)] + noise
		return min(uint32(root*root*top+0.5), uint32(top))
	}
	return channel(color), channel(color >> 8), channel(color >> 16)
}

func (p *painter) palettize() {
	const last = stream.ColorMapSide - 1
	r, settings := &p.retro, &p.frame.Settings
	nearest, strength, size := &settings.Retro.Colors.Nearest, settings.Retro.Dither, max(settings.Sampling.PixelSize, 1)
	for y := p.band.Min.Y; y < p.band.Max.Y; y++ {
		row, noise := p.target.row(y), &r.noise[(p.frame.Height-1-y)/size&15]
		for column := 0; len(row) > 0; column++ {
			square := row[:min(size, len(row))]
			for i, color := range square {
				red, green, blue := r.roughen(color, noise[column&15]*strength, last)
				square[i] = r.colors[nearest[blue&last][green&last][red&last]]
			}
			row = row[len(square):]
		}
	}
}

// addNoise gives near walls their grain, and what is far off in fog its dither.
func (p *painter) addNoise() {
	b, r, settings := &p.batch, &p.retro, &p.frame.Settings.Retro
	grain, dither := settings.Grain, settings.FogDither
	if p.paint.look != lookLightmapped {
		grain = 0
	}
	if p.view.fog.Density == 0 || p.paint.unfogged {
		dither = 0
	}
	if grain == 0 && dither == 0 {
		return
	}
	for i, color := range b.Color[:b.N*lanes.Width] {
		g := &b.Groups[i/lanes.Width]
		far := geom.Clamp(b.W[i]/p.view.focalX*0.75-0.125, 0, 1)
		noise := far * far * dither * r.noise[(p.frame.Height-1-int(g.Y))&15][(int(g.X)+i%lanes.Width)&15]
		if grain != 0 {
			hash := uint32(int32(floor(b.U[i])))*0x9e3779b1 ^ uint32(int32(floor(b.V[i])))*0x85ebca6b
			hash = (hash ^ hash>>15) * 0x2c1b3c6d
			brightness := 0.25*r.roots[uint8(color)] + 0.625*r.roots[uint8(color>>8)] + 0.125*r.roots[uint8(color>>16)]
			noise += (1 - far*far) * grain * brightness * (float32(hash>>24) - float32(hash>>16&255)) / 255
		}
		red, green, blue := r.roughen(color, noise, 255)
		b.Color[i] = color&lanes.Opaque | red | green<<8 | blue<<16
	}
}

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }

// bandLight rounds the light in Extra to the colormap's levels.
func (p *painter) bandLight() {
	const last = stream.LightBands - 1
	b := &p.batch
	for i, c := range b.Extra[:b.N*lanes.Width] {
		channel := func(shift int) uint32 { return ((c>>shift&255*last+127)/255*255 + last/2) / last << shift }
		b.Extra[i] = channel(0) | channel(8) | channel(16)
	}
}

// flatten undoes the perspective of U and V, whose planes were given times w.
func (p *painter) flatten() {
	b := &p.batch
	for i, w := range b.W[:b.N*lanes.Width] {
		b.U[i], b.V[i] = b.U[i]/w, b.V[i]/w
	}
}
