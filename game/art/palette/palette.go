// Package palette holds the 256 colours of the built-in game, and the tools
// that its art is drawn with: pictures are painted in continuous colour, from
// noise, and reduced to the palette at the end.
//
// The colours are our own but their places are Quake's, because engines know
// some by number: blood is row 4, a shirt is row 1, the last two rows glow in
// the dark. The C counterpart is qlumpy's palette and colormap grabs.
package palette

import "math"

// A Row is sixteen shades of one hue.
type Row uint8

// The rows. Those from Violet to Blue are stored brightest first.
const (
	Grey Row = iota
	Brown
	Slate
	Moss
	Blood
	Brass
	Copper
	Flesh
	Violet
	Rose
	Sand
	Verdigris
	Yellow
	Blue
	Fire // fullbright

	Shirt = Brown  // a skin's pixels in this row take the player's top colour
	Pants = Copper // and these the bottom colour
)

// Single colours, and the short ramps of the last row, which run dark to bright.
const (
	Black           = 0
	FirstFullbright = 224
	GlowTeal        = 240 // 4 shades
	GlowBlue        = 244 // 3 shades
	GlowRed         = 247 // 5 shades
	GlowCream       = 252 // 2 shades
	White           = 254
	Transparent     = 255
)

// Shade returns the row's index for a brightness from 0 to 1.
func (r Row) Shade(brightness float64) uint8 {
	step := uint8(math.Round(Clamp(brightness) * 15))
	if r >= Violet && r <= Blue {
		step = 15 - step
	}
	return uint8(r)<<4 | step
}

// At returns the row's colour at a brightness from 0 to 1, between its shades.
func (r Row) At(brightness float64) Color {
	stops := [...][4]uint32{
		Grey:      {0x000000, 0x48484a, 0x969595, 0xebeae6},
		Brown:     {0x0e0a07, 0x3a2a1b, 0x654a2d, 0x977247},
		Slate:     {0x090b0e, 0x313843, 0x5e6978, 0x98a5b7},
		Moss:      {0x070903, 0x283010, 0x4b5620, 0x778238},
		Blood:     {0x090001, 0x350405, 0x630a09, 0x961710},
		Brass:     {0x131004, 0x473917, 0x7f6629, 0xc2a04b},
		Copper:    {0x22120a, 0x68341c, 0xb66a2e, 0xffe24a},
		Flesh:     {0x0d0906, 0x573826, 0xa07150, 0xe6bb97},
		Violet:    {0x0c0710, 0x392749, 0x6c5082, 0xaa8cbd},
		Rose:      {0x10080a, 0x492a2f, 0x84575a, 0xc0938e},
		Sand:      {0x100d0a, 0x4b4034, 0x8f7e67, 0xdbc9ab},
		Verdigris: {0x060c0b, 0x213b37, 0x426c62, 0x78a896},
		Yellow:    {0x0c0800, 0x56400a, 0xa98714, 0xfbe23a},
		Blue:      {0x020410, 0x111f52, 0x23419b, 0x3f6fee},
		Fire:      {0x2e0302, 0x8f1c06, 0xe26a12, 0xffdd7c},
	}[r]
	return Ramp(brightness, Hex(stops[0]), Hex(stops[1]), Hex(stops[2]), Hex(stops[3]))
}

// Palette is the game's colours.
type Palette [256]Color

// New returns the palette.
func New() *Palette {
	var p Palette
	for row := Grey; row <= Fire; row++ {
		for step := range 16 {
			brightness := float64(step) / 15
			p[row.Shade(brightness)] = row.At(brightness)
		}
	}
	for i, c := range []uint32{
		0x0d5550, 0x18897d, 0x2fc4ab, 0x8af5d8,
		0x5f9cf5, 0x9fd0ff, 0xd5f1ff,
		0x6b0502, 0x920905, 0xb80e08, 0xdd150b, 0xff2a14,
		0xffeea0, 0xfff8d2, 0xffffff, 0x9f5b53,
	} {
		p[GlowTeal+i] = Hex(c)
	}
	return &p
}

// Nearest returns the closest colour that does not glow.
func (p *Palette) Nearest(c Color) uint8 { return p.NearestIn(c, 0, FirstFullbright) }

// NearestGlow returns the closest fullbright colour.
func (p *Palette) NearestGlow(c Color) uint8 { return p.NearestIn(c, FirstFullbright, Transparent) }

// NearestIn returns the closest colour from index first up to, but not including, end.
func (p *Palette) NearestIn(c Color, first, end int) uint8 {
	best, least := first, math.Inf(1)
	for i := first; i < end; i++ {
		// A wrong hue shows more than a wrong brightness, so it counts for more.
		r, g, b := c.R-p[i].R, c.G-p[i].G, c.B-p[i].B
		if d := 3*r*r + 5*g*g + 2*b*b + 4*((r-g)*(r-g)+(b-g)*(b-g)); d < least {
			best, least = i, d
		}
	}
	return uint8(best)
}

// Dither returns a threshold from -0.5 to 0.5 in Bayer's 4 by 4 pattern. Add
// it, scaled by one step of the palette, to a value before rounding that.
func Dither(x, y int) float64 {
	const pattern = "\x00\x08\x02\x0a\x0c\x04\x0e\x06\x03\x0b\x01\x09\x0f\x07\x0d\x05"
	return (float64(pattern[y&3*4+x&3])+0.5)/16 - 0.5
}

// Bytes returns gfx/palette.lmp.
func (p *Palette) Bytes() []byte {
	out := make([]byte, 0, 3*len(p))
	for _, c := range p {
		rgba := c.RGBA8()
		out = append(out, rgba.R, rgba.G, rgba.B)
	}
	return out
}

// Colormap returns gfx/colormap.lmp, by which software renderers light a
// pixel: 64 rows from twice as bright down to black, then the number of fullbrights.
func (p *Palette) Colormap() []byte {
	const levels = 64
	out := make([]byte, 0, levels*len(p)+1)
	for level := range levels {
		for i, c := range p {
			if i < FirstFullbright {
				i = int(p.Nearest(c.Scale(2 - 2*float64(level)/(levels-1))))
			}
			out = append(out, uint8(i))
		}
	}
	return append(out, uint8(len(p)-FirstFullbright))
}

// Files returns the palette's part of the game.
func Files() (map[string][]byte, error) {
	p := New()
	return map[string][]byte{"gfx/palette.lmp": p.Bytes(), "gfx/colormap.lmp": p.Colormap()}, nil
}
