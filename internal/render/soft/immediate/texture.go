package immediate

import (
	"math"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// rgba is a colour whose channels run from 0 to 1.
type rgba [4]float32

// sample adds a unit's texture at (x, y) to c. The mipmap level follows from
// how far the coordinates move in a step right or down from (blockX, blockY).
// The rules are those of OpenGL 2.1, section 3.8.8.
func (c *rgba) sample(unit *stream.Unit, planes *[3]plane, x, y, blockX, blockY float32) {
	coordinates := func(x, y float32) (s, t float32) {
		w := 1 / planes[2].at(x, y)
		return planes[0].at(x, y) * w, planes[1].at(x, y) * w
	}
	s, t := coordinates(x, y)
	levels, how := unit.Image.Levels, &unit.Sampler
	if !how.Mipmaps && how.LinearMinify == how.LinearMagnify {
		c.filter(&levels[0], how.Clamp, how.LinearMagnify, s, t, 1)
		return
	}
	s0, t0 := coordinates(blockX, blockY)
	squaredStep := func(s, t float32) float32 {
		s, t = (s-s0)*float32(levels[0].Width), (t-t0)*float32(levels[0].Height)
		return s*s + t*t
	}
	step := max(squaredStep(coordinates(blockX+1, blockY)), squaredStep(coordinates(blockX, blockY+1)))
	if minified := step > 1; !minified {
		c.filter(&levels[0], how.Clamp, how.LinearMagnify, s, t, 1)
		return
	}
	var level float32
	if how.Mipmaps {
		level = min(float32(math.Log(float64(step))*(0.5/math.Ln2)), float32(len(levels)-1))
	}
	whole := int(level + 0.5)
	var part float32
	if how.LinearMips {
		whole = int(level)
		part = level - float32(whole)
	}
	c.filter(&levels[whole], how.Clamp, how.LinearMinify, s, t, 1-part)
	if part > 0 {
		c.filter(&levels[whole+1], how.Clamp, how.LinearMinify, s, t, part)
	}
}

// filter adds so much of one level at (s, t) to c.
func (c *rgba) filter(l *stream.ImageLevel, clamp [2]bool, linear bool, s, t, weight float32) {
	u, v := wrap(s, clamp[0])*float32(l.Width), wrap(t, clamp[1])*float32(l.Height)
	if !linear {
		c.add(l.Texels[min(int(v), l.Height-1)*l.Width+min(int(u), l.Width-1)], weight)
		return
	}
	left, right, across := neighbours(u, l.Width, clamp[0])
	upper, lower, down := neighbours(v, l.Height, clamp[1])
	upper, lower = upper*l.Width, lower*l.Width
	c.add(l.Texels[upper+left], weight*(1-across)*(1-down))
	c.add(l.Texels[upper+right], weight*across*(1-down))
	c.add(l.Texels[lower+left], weight*(1-across)*down)
	c.add(l.Texels[lower+right], weight*across*down)
}

// wrap brings any coordinate, even an infinite one, into 0..1.
func wrap(s float32, clamp bool) float32 {
	if !clamp {
		s -= float32(math.Floor(float64(s)))
	}
	return Saturate(s)
}

// neighbours returns the texels whose centres lie either side of u, and the share of the second.
func neighbours(u float32, size int, clamp bool) (first, second int, share float32) {
	second = int(u + 0.5)
	first, share = second-1, u+0.5-float32(second)
	switch {
	case clamp:
		return max(first, 0), min(second, size-1), share
	case second == 0 || second == size:
		return size - 1, 0, share
	}
	return first, second, share
}

func (c *rgba) add(texel uint32, weight float32) {
	weight *= 1.0 / 255
	c[0] += float32(texel&255) * weight
	c[1] += float32(texel>>8&255) * weight
	c[2] += float32(texel>>16&255) * weight
	c[3] += float32(texel>>24) * weight
}

// combine applies a texture function: OpenGL 2.1, tables 3.22 and 3.23.
func (c *rgba) combine(unit *stream.Unit, texel *rgba) {
	for i, t := range texel[:3] {
		switch unit.Combine {
		case stream.CombineModulate:
			t *= c[i]
		case stream.CombineDecal:
			t = mix(c[i], t, texel[3])
		case stream.CombineBlend:
			t = mix(c[i], unit.Color[i], t)
		case stream.CombineAdd:
			t += c[i]
		}
		c[i] = Saturate(t)
	}
	if unit.Combine == stream.CombineReplace {
		c[3] = Saturate(texel[3])
	} else if unit.Combine != stream.CombineDecal {
		c[3] *= Saturate(texel[3])
	}
}
