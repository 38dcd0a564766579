package lanes

// Store writes Color and Depth. Unless they are forced, pixels behind the depth
// buffer are dropped: Locate could not test a group against others in the batch.
func (b *Batch) Store(colors []uint32, depths []float32, forced int32) {
	if b.fast() {
		storeAVX2(b, colors, depths, forced)
		return
	}
	for n, g := range b.Groups[:b.N] {
		for lane := range Width {
			if i, at := n*Width+lane, int(g.Offset)+lane; g.Mask>>lane&1 != 0 && (forced != 0 || b.Depth[i] >= depths[at]) {
				colors[at], depths[at] = b.Color[i], b.Depth[i]
			}
		}
	}
}

// Blend lays Color over the buffer, by its alpha times an opacity in 256ths.
func (b *Batch) Blend(colors []uint32, opacity uint32) {
	if b.fast() {
		blendAVX2(b, colors, opacity)
		return
	}
	for n, g := range b.Groups[:b.N] {
		for lane := range Width {
			if c, at := b.Color[n*Width+lane], int(g.Offset)+lane; g.Mask>>lane&1 != 0 {
				colors[at] = Mix(colors[at], c, AlphaShare(c)*opacity>>8)
			}
		}
	}
}

// Weigh adds Color, by its alpha times an opacity, to the sums of the groups from the pixel at offset
// first. See McGuire and Bavoil, "Weighted Blended Order-Independent Transparency", 2013.
func (b *Batch) Weigh(sums []Sum, first int32, opacity float32) {
	if opacity *= 1.0 / 255; b.fast() {
		weighAVX2(b, sums, first, opacity)
		return
	}
	for n, g := range b.Groups[:b.N] {
		sum := &sums[(g.Offset-first)/Width]
		for lane := range Width {
			if g.Mask>>lane&1 == 0 {
				continue
			}
			c := b.Color[n*Width+lane]
			alpha := float32(float32(c>>24) * opacity)
			weight := float32(alpha * atMost(atLeast(alpha*alpha*300000/(b.W[n*Width+lane]+100), 0.01), 3000))
			for channel := range 3 {
				sum[channel][lane] += float32(float32(c>>(8*channel)&255) * weight)
			}
			sum[3][lane] += weight
			sum[4][lane] += float32((1 - sum[4][lane]) * alpha)
		}
	}
}

// Resolve sets Color to the groups' weighted averages, ready to Blend, and empties their sums.
func (b *Batch) Resolve(sums []Sum, first int32) {
	if b.fast() {
		resolveAVX2(b, sums, first)
		return
	}
	for n, g := range b.Groups[:b.N] {
		sum := &sums[(g.Offset-first)/Width]
		for lane := range Width {
			scale := 1 / atLeast(sum[3][lane], 0.00001)
			channel := func(v, scale float32) uint32 { return uint32(atMost(float32(v*scale)+0.5, 255)) }
			b.Color[n*Width+lane] = channel(sum[0][lane], scale) | channel(sum[1][lane], scale)<<8 |
				channel(sum[2][lane], scale)<<16 | channel(sum[4][lane], 255)<<24
		}
		*sum = Sum{}
	}
}

// AllNearer reports whether all of a rectangle of the depth buffer, so many groups wide, is nearer than a depth.
func (b *Batch) AllNearer(depths []float32, groups, rows, stride int, depth float32) bool {
	for y := range rows {
		row := depths[y*stride:][:groups*Width]
		if b.fast() {
			if !allNearerAVX2(row, depth) {
				return false
			}
			continue
		}
		for _, there := range row {
			if depth >= there {
				return false
			}
		}
	}
	return true
}
