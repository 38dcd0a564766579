// Package texel turns the stream's textures into true colour and makes their
// mipmaps, in the same way for every renderer. The C counterpart is gl_texmgr.c.
package texel

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// AlphaBits is a texel's alpha. Its bytes are red, green, blue and alpha, from the lowest.
const AlphaBits = 0xff << 24

// Alpha says what a converted texture's alpha will mean.
type Alpha uint8

// The meanings.
const (
	Opaque Alpha = iota
	Lit          // 0 where it glows
	Cover        // 0 in its holes
	Clouds       // 0 for index 0 as well
	Glow         // the texels are the texture's glow map, and opaque
)

// A Bitmap is texels in rows from the top. Its memory is reused from one picture to the next.
type Bitmap struct {
	Width, Height int
	Texels        []uint32
}

// Resize sets the size, and leaves the texels undefined.
func (b *Bitmap) Resize(width, height int) {
	b.Width, b.Height, b.Texels = width, height, slices.Grow(b.Texels[:0], width*height)[:width*height]
}

// Row returns one row of texels.
func (b *Bitmap) Row(y int) []uint32 { return b.Texels[y*b.Width:][:b.Width] }

// Convert fills b with some columns of a texture.
func (b *Bitmap) Convert(t *stream.Texture, left, width int, use Alpha) {
	b.Resize(width, t.Height)
	if rgba := t.RGBA; t.Indexed == nil || use == Glow {
		var force uint32
		if use != Cover && use != Clouds {
			force = AlphaBits
		}
		if use == Glow {
			rgba = t.Glow
		}
		for y := range t.Height {
			in := rgba[(y*t.Width+left)*4:]
			for x, row := 0, b.Row(y); x < len(row); x++ {
				row[x] = binary.LittleEndian.Uint32(in[x*4:]) | force
			}
		}
		return
	}
	colors := paletteFor(t, use)
	for y := range t.Height {
		row := b.Row(y)
		for x, index := range t.Indexed[y*t.Width+left:][:len(row)] {
			row[x] = colors[index]
		}
	}
	switch {
	case use == Clouds:
		b.bleed(t.Indexed[left:], t.Width, 0)
	case Bleeds(t):
		b.bleed(t.Indexed[left:], t.Width, stream.Transparent)
	}
}

// Bleeds reports whether Convert colours a texture's holes from their neighbours.
func Bleeds(t *stream.Texture) bool { return t.Cutout && t.Usage != stream.UsageOverlay }

// Rows returns a texture that is some of another's rows.
func Rows(t *stream.Texture, first, count int) stream.Texture {
	band := *t
	skip := func(data []byte, size int) []byte { return data[min(first*t.Width*size, len(data)):] }
	band.Height, band.Indexed, band.RGBA, band.Glow = count, skip(t.Indexed, 1), skip(t.RGBA, 4), skip(t.Glow, 4)
	return band
}

func paletteFor(t *stream.Texture, use Alpha) (colors [256]uint32) {
	for i, c := range t.Palette.Colors {
		hole := i == stream.Transparent && t.Cutout
		colors[i] = binary.LittleEndian.Uint32(c[:]) | AlphaBits
		if use == Lit && t.Palette.Fullbright[i] && !hole || use == Cover && hole ||
			use == Clouds && (i == 0 || i == stream.Transparent) {
			colors[i] &^= AlphaBits
		}
	}
	return colors
}

// bleed gives each hole the mean colour of its solid neighbours, or black, so
// that filtering draws no pink fringe. C: TexMgr_AlphaEdgeFix.
func (b *Bitmap) bleed(indexed []byte, stride int, hole byte) {
	for y := range b.Height {
		rows := [3]int{(y + b.Height - 1) % b.Height, y, (y + 1) % b.Height}
		for x, index := range indexed[y*stride:][:b.Width] {
			if index != hole {
				continue
			}
			var red, green, blue, count uint32
			columns := [3]int{(x + b.Width - 1) % b.Width, x, (x + 1) % b.Width}
			for _, ny := range rows {
				for _, nx := range columns {
					if indexed[ny*stride+nx] != hole {
						c := b.Texels[ny*b.Width+nx]
						red, green, blue, count = red+c&255, green+c>>8&255, blue+c>>16&255, count+1
					}
				}
			}
			count = max(count, 1)
			c := &b.Texels[y*b.Width+x]
			*c = *c&AlphaBits | red/count | green/count<<8 | blue/count<<16
		}
	}
}

// Tile fills b with copies of from, the first of them margin texels right and down.
func (b *Bitmap) Tile(from *Bitmap, width, height int, margin image.Point) {
	b.Resize(width, height)
	for y := range height {
		in := from.Row((y + from.Height - margin.Y) % from.Height)
		out := b.Row(y)
		for out = out[copy(out, in[from.Width-margin.X:]):]; len(out) > 0; {
			out = out[copy(out, in):]
		}
	}
}

// SkinLevels returns how many mipmap levels a skin has. The smaller ones, each
// with a border, must fit in a column as tall as the first with its own.
func SkinLevels(t *stream.Texture) (levels int) {
	const most = 5
	room := t.Height + 2
	for levels = 1; t.Mipmapped && levels < most && min(t.Width, t.Height)>>levels > 0; levels++ {
		if room -= t.Height>>levels + 2; room < 0 {
			break
		}
	}
	return levels
}

// Halve turns b into its next mipmap level, rounding up at each of two steps as Ironwail does.
func (b *Bitmap) Halve() {
	mean := func(p, q uint32) uint32 { return (p | q) - (p^q)&0xfefefefe>>1 }
	width, height := max(b.Width/2, 1), max(b.Height/2, 1)
	right := min(b.Width-1, 1)
	for y := range height {
		upper, lower := b.Row(2*y), b.Row(min(2*y+1, b.Height-1))
		for x, out := 0, b.Texels[y*width:][:width]; x < width; x++ {
			out[x] = mean(mean(upper[2*x], lower[2*x]), mean(upper[2*x+right], lower[2*x+right]))
		}
	}
	b.Resize(width, height)
}
