package soft

import (
	"sync"
	"sync/atomic"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

const (
	cachedLevels = 5  // at the last, a texel is as large as a luxel
	maxCells     = 32 // squares between luxels, each way, in a face that is cached
)

// surfaceCache keeps faces with their light multiplied in, one block for each
// mipmap level in use. C: D_CacheSurface.
//
// Blocks are cut from a ring, at positions that only ever grow. A frame may
// overwrite the older half of the ring and read the newer, so nothing that one
// band uses is taken by another, and there is no list of blocks to keep. A face
// that does not fit is lit pixel by pixel instead.
type surfaceCache struct {
	texels        []uint32
	head          atomic.Uint64
	oldest, limit uint64 // the positions that this frame may read from, and write up to
	frame         uint64
	noLightmaps   bool
}

// litFace is a face's blocks, and what they were made from.
type litFace struct {
	lock    sync.Mutex
	frame   uint64 // when it was last checked
	picture *picture
	styles  [4]float32
	dynamic bool
	built   uint8 // a bit for each level that is up to date
	at      [cachedLevels]uint64
}

func (c *surfaceCache) beginFrame(f *stream.Frame) {
	const texelsPerPixel, fewest, most = 8, 1 << 22, 1 << 25
	size := min(max(texelsPerPixel*f.Width*f.Height, fewest), most)
	if size > len(c.texels) || c.noLightmaps != f.Settings.NoLightmaps {
		c.texels, c.noLightmaps = resized(c.texels[:0], max(size, len(c.texels))), f.Settings.NoLightmaps
		c.head.Add(uint64(len(c.texels))) // which makes every block too old
	}
	head, half := c.head.Load(), uint64(len(c.texels)/2)
	c.oldest, c.limit, c.frame = head-half, head+half, c.frame+1
}

func (c *surfaceCache) allocate(size int) (at uint64, ok bool) {
	for ring := uint64(len(c.texels)); ; {
		head := c.head.Load()
		if at = head; at%ring+uint64(size) > ring {
			at += ring - at%ring
		}
		if at+uint64(size) > c.limit {
			return 0, false
		}
		if c.head.CompareAndSwap(head, at+uint64(size)) {
			return at, true
		}
	}
}

// cacheable reports whether blocks would give the same picture as lighting each pixel, at less cost.
func (p *painter) cacheable(l *faceLight, texture *picture) bool {
	filter, size := &p.frame.Settings.Filter, l.surface.LightSize
	if retro := &p.frame.Settings.Retro; retro.BandedLight || retro.Grain != 0 || retro.FogDither != 0 || p.paint.glow != nil || l.solid.world.source.Decoupled != nil {
		return false
	}
	return filter.Mipmaps && !filter.Linear && // a block has no neighbours to filter with at its edges
		(l.lights == 0 || l.solid.brush == nil) && // instances share blocks
		l.surface.NumStyles > 0 && min(size[0], size[1]) > 1 && max(size[0], size[1]) <= maxCells+1 &&
		(int(texture.Width[0])|int(texture.Height[0]))%bsp.LuxelSize == 0
}

// useCache makes paint draw a face from its blocks, which it builds if need be, and reports whether it could.
func (p *painter) useCache(l *faceLight, texture *picture, finest, coarsest int) bool {
	if !p.cacheable(l, texture) {
		return false
	}
	c, lit, surface := &p.cache, &l.solid.world.lit[l.face], l.surface
	lit.lock.Lock()
	defer lit.lock.Unlock()
	if lit.frame != c.frame {
		var styles [4]float32
		for i, style := range surface.Styles[:surface.NumStyles] {
			styles[i] = p.frame.Scene.Styles[style]
		}
		if lit.dynamic || l.lights != 0 || lit.picture != texture || lit.styles != styles {
			lit.built = 0
		}
		lit.frame, lit.picture, lit.styles, lit.dynamic = c.frame, texture, styles, l.lights != 0
	}
	if lit.picture != texture || lit.dynamic != (l.lights != 0) {
		return false // another instance has it for this frame
	}

	width, height := int(surface.LightSize[0]-1)*bsp.LuxelSize, int(surface.LightSize[1]-1)*bsp.LuxelSize
	p.block.Texels, p.wall.Last = c.texels, uint32((width-1)|(height-1)<<16)
	for level, mixed := finest, false; level <= coarsest; level++ {
		stride := wholeGroups(width >> level)
		if lit.at[level] < c.oldest {
			at, ok := c.allocate(stride * (height >> level))
			if !ok {
				return false
			}
			lit.at[level], lit.built = at, lit.built&^(1<<level)
		}
		p.block.SetLevel(level, int(lit.at[level]%uint64(len(c.texels))), stride, width>>level, height>>level)
		p.wall.Levels[level] = lanes.WallLevel{Offset: uint32(p.block.Offset[level]), Steps: [2]int16{1, int16(stride)}}
		if lit.built>>level&1 == 0 {
			if !mixed {
				p.lightmap.mix(p.frame, l)
			}
			p.build(texture, level)
			mixed, lit.built = true, lit.built|1<<level
		}
	}
	scaleU, scaleV := 1/float32(width), 1/float32(height)
	p.paint.picture, p.paint.mapping = &p.block, lanes.Mapping{
		ScaleU: scaleU, BiasU: -float32(surface.LightOrigin[0]) * bsp.LuxelSize * scaleU,
		ScaleV: scaleV, BiasV: -float32(surface.LightOrigin[1]) * bsp.LuxelSize * scaleV, Mipmapped: lanes.On,
	}
	return true
}

func wholeGroups(pixels int) int { return (pixels + lanes.Width - 1) &^ (lanes.Width - 1) }

// build fills one level of block from a texture and lightmap. Each row of
// luxels is stretched once, and each row of texels lies between two of those.
func (p *painter) build(texture *picture, level int) {
	m, cell, stride := &p.lightmap, bsp.LuxelSize>>level, int(p.block.Stride[level])
	width, height := int(texture.Width[level]), int(texture.Height[level])
	wrap := func(luxel int32, size int) int { return (int(luxel)*cell%size + size) % size }
	left, top := wrap(m.origin[0], width), wrap(m.origin[1], height)
	source, out := texture.Texels[texture.Offset[level]:], p.block.Texels[p.block.Offset[level]:]
	step := uint32(256 / cell)

	upper, lower := p.stretched[0][:stride], p.stretched[1][:stride]
	m.stretch(lower, 0, step)
	for y := 1; y < m.height; y++ {
		upper, lower = lower, upper
		m.stretch(lower, y, step)
		for share := step / 2; share < 256; share, out = share+step, out[stride:] {
			row := source[top*width:][:width]
			for filled := copy(out[:stride], row[left:]); filled < stride; {
				filled += copy(out[filled:stride], row)
			}
			p.batch.LightRow(out[:stride], upper, lower, share)
			if top++; top == height {
				top = 0
			}
		}
	}
	p.tally.texels += stride * (m.height - 1) * cell
}

// stretch gives the light at the middle of each texel along a row of luxels.
func (m *lightmap) stretch(out []uint32, y int, step uint32) {
	row, x := m.Texels[y*m.width:][:m.width], 0
	for i, right := range row[1:] {
		for share := step / 2; share < 256; share, x = share+step, x+1 {
			out[x] = lanes.Mix(row[i], right, share)
		}
	}
}
