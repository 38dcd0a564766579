package draw2d

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// Font is a typeface whose glyphs join an atlas as they are first drawn.
type Font struct {
	face           font.Face
	atlas          *Atlas
	ascent, height float32
	glyphs         map[rune]glyph
}

type glyph struct {
	region  Region
	place   Rect // from the pen, on the baseline
	advance float32
}

// NewFont returns a font that lasts until the atlas is released. Package
// golang.org/x/image/font/opentype makes a face from a TTF or OTF file.
func (a *Atlas) NewFont(face font.Face) *Font {
	m := face.Metrics()
	return &Font{face: face, atlas: a, ascent: float32(m.Ascent.Ceil()), height: float32(m.Height.Ceil()), glyphs: map[rune]glyph{}}
}

func fromFixed(v fixed.Int26_6) float32 { return float32(v) / 64 }

func (f *Font) glyph(char rune) glyph {
	g, known := f.glyphs[char]
	if known {
		return g
	}
	bounds, mask, from, advance, _ := f.face.Glyph(fixed.Point26_6{}, char) // a face may draw a stand-in for what it lacks
	if g.advance = fromFixed(advance); mask != nil && !bounds.Empty() {
		ink := image.NewNRGBA(bounds)
		draw.DrawMask(ink, bounds, image.White, image.Point{}, mask, from, draw.Src)
		if region, err := f.atlas.Add(ink); err == nil { // one that there is no room for is left blank
			g.region = region
			g.place = Rect{Vec2{float32(bounds.Min.X), float32(bounds.Min.Y)}, Vec2{float32(bounds.Max.X), float32(bounds.Max.Y)}}
		}
	}
	f.glyphs[char] = g
	return g
}

// Text is UTF-8 to draw. A newline begins another line.
type Text struct {
	String   string
	Position Vec2    // of the first line's top left corner
	Scale    float32 // units of the world for each pixel of the font; 0 means 1
	Color    Color
	Layer    uint32
}

// Append adds a sprite for each glyph to out, and returns the text's width and height too.
func (f *Font) Append(out []Sprite, t Text) (_ []Sprite, size Vec2) {
	if t.Scale == 0 {
		t.Scale = 1
	}
	pen, last := Vec2{0, f.ascent}, '\n'
	for _, char := range t.String {
		if char == '\n' {
			pen, last = Vec2{0, pen[1] + f.height}, char
			continue
		}
		if char == '\r' {
			continue
		}
		if last != '\n' {
			pen[0] += fromFixed(f.face.Kern(last, char))
		}
		g := f.glyph(char)
		if g.region != (Region{}) {
			whole := Vec2{float32(int(pen[0] + 0.5)), pen[1]} // so that texels stay on pixels
			out = append(out, Sprite{
				Position: t.Position.Add(whole.Add(g.place.Center()).Scale(t.Scale)), Size: g.place.Size().Scale(t.Scale),
				Color: t.Color, Region: g.region, Layer: t.Layer,
			})
		}
		pen[0], last = pen[0]+g.advance, char
		size[0] = max(size[0], pen[0])
	}
	size[1] = pen[1] - f.ascent + f.height
	return out, size.Scale(t.Scale)
}

// DrawText draws text, and returns its width and height. A nil font is a plain one of 7 by 13 pixels.
func (c *Context) DrawText(f *Font, t Text) (size Vec2) {
	if f == nil {
		if c.font == nil {
			c.font = c.NewAtlas().NewFont(basicfont.Face7x13)
		}
		f = c.font
	}
	c.scratch, size = f.Append(c.scratch[:0], t)
	c.Draw(c.scratch...)
	return size
}
