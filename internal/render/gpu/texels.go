package gpu

import (
	"encoding/binary"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// maxTextureSize is WebGPU's default limit.
const maxTextureSize = 8192

// A texel's bytes are red, green, blue and alpha, from the lowest.
const alphaBits = 0xff << 24

// alphaUse says what a converted texture's alpha will mean.
type alphaUse uint8

const (
	alphaOpaque alphaUse = iota
	alphaLit             // 0 where it glows
	alphaCover           // 0 in its holes
	alphaClouds          // 0 for index 0 as well
)

// A bitmap is texels in rows from the top. Its memory is reused from one picture to the next.
type bitmap struct {
	width, height int
	texels        []uint32
}

func (b *bitmap) resize(width, height int) {
	b.width, b.height, b.texels = width, height, slices.Grow(b.texels[:0], width*height)[:width*height]
}

func (b *bitmap) row(y int) []uint32 { return b.texels[y*b.width:][:b.width] }

// convert fills b with some columns of a texture.
func (b *bitmap) convert(t *stream.Texture, left, width int, use alphaUse) {
	b.resize(width, t.Height)
	if t.Indexed == nil {
		var force uint32
		if use == alphaOpaque || use == alphaLit {
			force = alphaBits
		}
		for y := range t.Height {
			in := t.RGBA[(y*t.Width+left)*4:]
			for x, row := 0, b.row(y); x < len(row); x++ {
				row[x] = binary.LittleEndian.Uint32(in[x*4:]) | force
			}
		}
		return
	}
	colors := paletteFor(t, use)
	for y := range t.Height {
		row := b.row(y)
		for x, index := range t.Indexed[y*t.Width+left:][:len(row)] {
			row[x] = colors[index]
		}
	}
	switch {
	case use == alphaClouds:
		b.bleed(t.Indexed[left:], t.Width, 0)
	case t.Cutout && t.Usage != stream.UsageOverlay:
		b.bleed(t.Indexed[left:], t.Width, stream.Transparent)
	}
}

func paletteFor(t *stream.Texture, use alphaUse) (colors [256]uint32) {
	for i, c := range t.Palette.Colors {
		hole := i == stream.Transparent && t.Cutout
		colors[i] = binary.LittleEndian.Uint32(c[:]) | alphaBits
		if use == alphaLit && t.Palette.Fullbright[i] && !hole || use == alphaCover && hole ||
			use == alphaClouds && (i == 0 || i == stream.Transparent) {
			colors[i] &^= alphaBits
		}
	}
	return colors
}

// bleed gives each hole the mean colour of its solid neighbours, or black, so
// that filtering draws no pink fringe. C: TexMgr_AlphaEdgeFix.
func (b *bitmap) bleed(indexed []byte, stride int, hole byte) {
	for y := range b.height {
		rows := [3]int{(y + b.height - 1) % b.height, y, (y + 1) % b.height}
		for x, index := range indexed[y*stride:][:b.width] {
			if index != hole {
				continue
			}
			var red, green, blue, count uint32
			columns := [3]int{(x + b.width - 1) % b.width, x, (x + 1) % b.width}
			for _, ny := range rows {
				for _, nx := range columns {
					if indexed[ny*stride+nx] != hole {
						c := b.texels[ny*b.width+nx]
						red, green, blue, count = red+c&255, green+c>>8&255, blue+c>>16&255, count+1
					}
				}
			}
			count = max(count, 1)
			c := &b.texels[y*b.width+x]
			*c = *c&alphaBits | red/count | green/count<<8 | blue/count<<16
		}
	}
}

// tile fills b with copies of from, the first of them margin texels right and down.
func (b *bitmap) tile(from *bitmap, width, height, margin int) {
	b.resize(width, height)
	for y := range height {
		in := from.row((y + from.height - margin) % from.height)
		out := b.row(y)
		for out = out[copy(out, in[from.width-margin:]):]; len(out) > 0; {
			out = out[copy(out, in):]
		}
	}
}

// halve turns b into its next mipmap level, rounding up at each of two steps as Ironwail does.
func (b *bitmap) halve() {
	mean := func(p, q uint32) uint32 { return (p | q) - (p^q)&0xfefefefe>>1 }
	width, height := max(b.width/2, 1), max(b.height/2, 1)
	right := min(b.width-1, 1)
	for y := range height {
		upper, lower := b.row(2*y), b.row(min(2*y+1, b.height-1))
		for x, out := 0, b.texels[y*width:][:width]; x < width; x++ {
			out[x] = mean(mean(upper[2*x], lower[2*x]), mean(upper[2*x+right], lower[2*x+right]))
		}
	}
	b.resize(width, height)
}

// A painter is one of several goroutines that convert pictures and send them to the GPU.
type painter struct {
	source, image bitmap
	commands      *gpudev.Commands
	turn          *sync.Mutex
}

// paint runs count tasks on all processors. Each picture is sent as soon as it
// is ready, so that a level's textures are never all in memory at full colour.
func paint(c *gpudev.Commands, count int, task func(p *painter, i int)) {
	const mostPainters = 8 // more only wait for their turn
	var (
		turn sync.Mutex
		next atomic.Int64
		all  sync.WaitGroup
	)
	for range min(count, runtime.GOMAXPROCS(0), mostPainters) {
		all.Go(func() {
			p := painter{commands: c, turn: &turn}
			for i := int(next.Add(1) - 1); i < count; i = int(next.Add(1) - 1) {
				task(&p, i)
			}
		})
	}
	all.Wait()
}

// send writes the painter's image, and the mipmaps that the texture has room for.
func (p *painter) send(to *gpudev.Texture, x, y, layer int) {
	for level := range to.Spec.Levels {
		if level > 0 {
			p.image.halve()
		}
		p.turn.Lock()
		p.commands.WriteTexture(to, gpudev.Region{X: x, Y: y, Width: p.image.width, Height: p.image.height, Layer: layer, Level: level},
			gpudev.Bytes(p.image.texels))
		p.turn.Unlock()
	}
}

// white stands in for a texture that is missing or too large.
func white(usage stream.Usage) *stream.Texture {
	return &stream.Texture{Name: "white", Usage: usage, Width: 1, Height: 1, RGBA: []byte{255, 255, 255, 255}}
}

// lookUp returns the resource with a handle, or nil if there is none.
func lookUp[T any, ID ~uint32](items []*T, id ID) *T {
	if uint64(id) < uint64(len(items)) {
		return items[id]
	}
	return nil
}
