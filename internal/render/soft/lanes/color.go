package lanes

// Sample looks each lane up in a picture, mixing the two levels that it lies between.
func (b *Batch) Sample(out *Colors, p *Picture, m *Mapping) {
	switch {
	case b.fast() && m.Linear:
		sampleLinearAVX2(b, out, p, m)
		return
	case b.fast():
		sampleNearestAVX2(b, out, p, m)
		return
	}
	for i := range b.N * Width {
		u, v := m.confine(float32(b.U[i]*m.ScaleU)+m.BiasU), m.confine(float32(b.V[i]*m.ScaleV)+m.BiasV)
		level := b.Level[i] & m.Mipmapped
		if out[i] = p.texel(m, level>>8, u, v); level&255 != 0 {
			out[i] = Mix(out[i], p.texel(m, level>>8+1, u, v), uint32(level&255))
		}
	}
}

// confine is what keeps every look-up inside the picture, whatever the coordinate.
func (m *Mapping) confine(v float32) float32 {
	if m.Repeat != 0 {
		v -= floor(v)
	}
	return atMost(atLeast(v, 0), almostOne)
}

func (p *Picture) texel(m *Mapping, level int32, u, v float32) uint32 {
	level &= MaxLevels - 1
	offset, stride := p.Offset[level], p.Stride[level]
	if !m.Linear {
		return p.Texels[offset+int32(v*p.Height[level])*stride+int32(u*p.Width[level])]
	}
	left, right, across := m.between(u, p.Width[level])
	top, bottom, down := m.between(v, p.Height[level])
	upper, lower := p.Texels[offset+top*stride:], p.Texels[offset+bottom*stride:]
	return Mix(Mix(upper[left], upper[right], across), Mix(lower[left], lower[right], across), down)
}

// between returns the texels either side of a place, and the second's share.
func (m *Mapping) between(place, size float32) (first, second int32, share uint32) {
	at, last := int32(place*size*256)-128, int32(size)-1
	if first, second = at>>8, at>>8+1; first < 0 {
		first = last & m.Repeat
	}
	if second > last {
		second = last &^ m.Repeat
	}
	return first, second, uint32(at & 255)
}

// Cut drops the pixels where Extra is a hole.
func (b *Batch) Cut() {
	if b.fast() {
		cutAVX2(b)
		return
	}
	for i, c := range b.Extra[:b.N*Width] {
		if c>>24 < solid {
			b.Groups[i/Width].Mask &^= 1 << (i % Width)
		}
	}
}

// Shade sets Extra to a light times T, with each channel limited to 1 and then scaled to full.
func (b *Batch) Shade(light *[3]float32, full float32) {
	if b.fast() {
		shadeAVX2(b, light, full)
		return
	}
	for i, t := range b.T[:b.N*Width] {
		channel := func(c int) uint32 { return uint32(float32(atMost(atLeast(t*light[c], 0), 1)*full) + 0.5) }
		b.Extra[i] = channel(0) | channel(1)<<8 | channel(2)<<16
	}
}

// Light multiplies Color by the light in Extra. See LightRow.
func (b *Batch) Light() {
	n := b.N * Width
	b.LightRow(b.Color[:n], b.Extra[:n], b.Extra[:n], 0)
}

// LightRow multiplies whole groups of texels by a mix of two rows of light, in
// which 255 doubles. A texel's alpha is how much of it needs light, and becomes opaque.
func (b *Batch) LightRow(texels, upper, lower []uint32, share uint32) {
	upper, lower = upper[:len(texels)], lower[:len(texels)]
	if b.fast() {
		lightAVX2(texels, upper, lower, share)
		return
	}
	for i, texel := range texels {
		light, lit := Mix(upper[i], lower[i], share), AlphaShare(texel)
		glow := (256 - lit) * 255 >> 1
		channel := func(shift int) uint32 {
			return min(((texel>>shift&255)*257*((light>>shift&255)*lit+glow)>>16+64)>>7, 255) << shift
		}
		texels[i] = channel(0) | channel(8) | channel(16) | Opaque
	}
}

// Add brightens Color by Extra, as far as white.
func (b *Batch) Add() {
	const tops = 0x00808080
	for i, extra := range b.Extra[:b.N*Width] {
		c := b.Color[i]
		sum := c&0x007f7f7f + extra&0x007f7f7f
		carries := (c&extra | (c|extra)&sum) & tops
		b.Color[i] = sum ^ (c^extra)&tops | carries>>7*255 | c&Opaque
	}
}

// Over lays Extra over Color, by its alpha times an opacity in 256ths.
func (b *Batch) Over(opacity uint32) {
	if b.fast() {
		overAVX2(b, opacity)
		return
	}
	for i, c := range b.Extra[:b.N*Width] {
		b.Color[i] = Mix(b.Color[i], c, AlphaShare(c)*opacity>>8)
	}
}

// Fog hazes Color, and keeps its alpha.
func (b *Batch) Fog(f *Fog) {
	if b.fast() {
		fogAVX2(b, f)
		return
	}
	for i := range b.N * Width {
		g := &b.Groups[i/Width]
		b.Color[i] = f.Apply(b.Color[i], float32(g.X+int32(i%Width)), float32(g.Y), b.W[i])
	}
}

// Apply hazes the colour of one pixel.
func (f *Fog) Apply(color uint32, x, y, w float32) uint32 {
	return Mix(f.Color, color, f.left(x, y, w))&^Opaque | color&Opaque
}

// left returns how much of a pixel's colour is seen, in 256ths.
func (f *Fog) left(x, y, w float32) uint32 {
	x, y = float32(x*f.ScaleX)+f.BiasX, float32(y*f.ScaleY)+f.BiasY
	// exp(-t) is exp(-t/16) squared four times, and that is near enough a parabola.
	t := atMost((float32(x*x)+float32(y*y)+1)*(w*w*f.Density)*(1.0/16), 1)
	left := float32((float32(t*0.5)-1)*t) + 1
	for range 4 {
		left *= left
	}
	return uint32(float32(left*256) + 0.5)
}

// TintRow tints whole groups of pixels, and makes them opaque.
func (b *Batch) TintRow(pixels []uint32, t *Tint) {
	if b.fast() {
		tintAVX2(pixels, t)
		return
	}
	for i, c := range pixels {
		channel := func(shift int, add int16) uint32 {
			return uint32(min(max((int32(c>>shift&255)*int32(t.Keep)+int32(add))>>7, 0), 255)) << shift
		}
		lane := i % Width
		pixels[i] = channel(0, t.RedBlue[lane][0]) | channel(8, t.GreenAlpha[lane][0]) | channel(16, t.RedBlue[lane][1]) | Opaque
	}
}

// GradeRow puts each channel of whole groups of pixels through a table, and makes them opaque.
func (b *Batch) GradeRow(pixels []uint32, table *[256]uint8) {
	if b.fast() {
		differences := *table
		for i := range differences {
			if i%128 >= 16 {
				differences[i] ^= table[i-16]
			}
		}
		gradeAVX2(pixels, &differences)
		return
	}
	for i, c := range pixels {
		pixels[i] = uint32(table[c&255]) | uint32(table[c>>8&255])<<8 | uint32(table[c>>16&255])<<16 | Opaque
	}
}
