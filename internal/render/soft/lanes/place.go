package lanes

import "math"

// Locate adds groups, for which there must be room, and interpolates a polygon
// over them. If it is Tested, pixels behind the depth buffer are dropped.
func (b *Batch) Locate(p *Planes, groups []Group, depths []float32) {
	_ = b.Groups[:b.N+len(groups)]
	if b.fast() {
		first := b.N
		if locateAVX2(b, p, groups, depths); p.Finest != p.Coarsest {
			levelAVX2(b, p, first)
		}
		return
	}
	for _, g := range groups {
		y := float32(g.Y)
		for lane := range int32(Width) {
			i, x := b.N*Width+int(lane), float32(g.X+lane)
			q := p.Q.At(x, y)
			depth := float32(q*p.DepthScale) + p.DepthBias
			if inFront := !p.Tested || depth >= depths[g.Offset+lane]; !inFront {
				g.Mask &^= 1 << lane
			}
			w := 1 / q
			u, v := float32(p.U.At(x, y)*w), float32(p.V.At(x, y)*w)
			b.U[i], b.V[i], b.W[i], b.Depth[i], b.Level[i] = u, v, w, depth, p.level(u, v, w)
			if p.HasT {
				b.T[i] = p.T.At(x, y) * w
			}
		}
		if g.Mask != 0 {
			b.Groups[b.N] = g
			b.N++
		}
	}
}

// Footprint returns the square of the texels that the pixel at a place spans.
func (p *Planes) Footprint(u, v, w float32) float32 {
	side := func(du, dv, dq float32) float32 {
		du, dv = du-float32(u*dq), dv-float32(v*dq)
		return float32(du*du) + float32(dv*dv)
	}
	across, down := side(p.U.DX, p.V.DX, p.Q.DX), side(p.U.DY, p.V.DY, p.Q.DY)
	return atLeast(atMost(across, down), atLeast(across, down)*p.Slant) * (w * w * p.Density)
}

// levelOf returns the mipmap level for a footprint, in 256ths. A float's bits are nearly its logarithm.
func levelOf(footprint float32) int32 { return int32(math.Float32bits(footprint)>>16) - 127<<7 }

// LevelFor returns the level, in 256ths, at which a footprint is sampled.
func (p *Planes) LevelFor(footprint float32) int32 {
	level := levelOf(footprint)
	return level&^255 + min(max((level&255-128)*p.Steepness+128, 0), 256)
}

func (p *Planes) level(u, v, w float32) int32 {
	if p.Finest == p.Coarsest {
		return levelOf(p.Finest)
	}
	return p.LevelFor(atMost(atLeast(p.Footprint(u, v, w), p.Finest), p.Coarsest))
}

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }
func abs(v float32) float32   { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// Ripple sways U and V by up to 8, in waves 128 long. The phase is in turns.
func (b *Batch) Ripple(phase float32) {
	if b.fast() {
		rippleAVX2(b, phase)
		return
	}
	sway := func(along float32) float32 { // a sine, to a thousandth, from two parabolas
		t := float32(along*(1.0/128)) + phase
		t = t - floor(t) - 0.5
		y := float32((float32(abs(t)*16) - 8) * t)
		return float32((float32(abs(y)*(8*0.225)) + 8*0.775) * y)
	}
	for i := range b.N * Width {
		b.U[i], b.V[i] = b.U[i]+sway(b.V[i]), b.V[i]+sway(b.U[i])
	}
}

// Normalize scales U, V and T to a vector of length 1.
func (b *Batch) Normalize() {
	if b.fast() {
		normalizeAVX2(b)
		return
	}
	for i := range b.N * Width {
		u, v, t := b.U[i], b.V[i], b.T[i]
		scale := 1 / float32(math.Sqrt(float64(float32(u*u)+float32(v*v)+float32(t*t))))
		b.U[i], b.V[i], b.T[i] = u*scale, v*scale, t*scale
	}
}

// Cube turns the direction in U, V and T into a place, from -1 to 1, on a side
// of a cube. The side becomes the level, in a cube map's order: +x, -x, +y and so on.
func (b *Batch) Cube() {
	if b.fast() {
		cubeAVX2(b)
		return
	}
	for i := range b.N * Width {
		x, y, z := b.U[i], b.V[i], b.T[i]
		side, major, across := int32(4), z, x
		if abs(x) > abs(z) {
			side, major, across = 0, x, -z
		}
		u, v := across/major, -y/abs(major)
		if abs(y) > abs(major) {
			side, major, u, v = 2, y, x/abs(y), z/y
		}
		if major < 0 {
			side++
		}
		b.U[i], b.V[i], b.Level[i] = u, v, side<<8
	}
}
