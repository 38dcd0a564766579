package draw2d

import (
	"bytes"
	"image"
	"image/draw"
	"maps"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Region is a rectangle of a texture. One whose texture has been released
// draws white, or some texture that was made later.
type Region struct {
	uv      [4]float32
	texture stream.TextureID
}

// Part returns some of a region, which runs from 0 to 1 each way. Beyond
// that, one from [Atlas.AddAlone] repeats.
func (r Region) Part(part Rect) Region {
	across, down := r.uv[2]-r.uv[0], r.uv[3]-r.uv[1]
	r.uv = [4]float32{r.uv[0] + part.Min[0]*across, r.uv[1] + part.Min[1]*down, r.uv[0] + part.Max[0]*across, r.uv[1] + part.Max[1]*down}
	return r
}

// Tile returns one picture of a sheet of so many columns and rows. They count
// in rows from the top left, and go round, as the frames of an animation do.
func (r Region) Tile(columns, rows, number int) Region {
	columns, rows = min(max(columns, 1), MaxTextureSize), min(max(rows, 1), MaxTextureSize)
	number = (number%(columns*rows) + columns*rows) % (columns * rows)
	corner := func(x, y int) Vec2 { return Vec2{float32(x) / float32(columns), float32(y) / float32(rows)} }
	return r.Part(Rect{corner(number%columns, number/columns), corner(number%columns+1, number/columns+1)})
}

// The size of a shared page, which holds all of Quake's status bar and menus
// with room to spare, and of the largest picture worth putting on one.
const (
	pageWidth, pageHeight           = 1024, 512
	maxSharedWidth, maxSharedHeight = 512, 160
)

// Atlas holds textures, and packs small pictures together. Pictures may be added
// at any time. Its regions are for the Context that made it, and last until they are released.
type Atlas struct {
	registry *stream.Registry
	held     *int // texels, in all the Context's atlases
	shared   []*page
	alone    map[stream.TextureID]int // and its texels
}

// A page is one texture, filled in shelves from the top.
type page struct {
	pixels   *image.NRGBA
	id       stream.TextureID
	next     image.Point // the first free place on the last shelf
	shelfEnd int
}

// NewAtlas returns an empty atlas.
func (c *Context) NewAtlas() *Atlas {
	return &Atlas{registry: c.sheet().Registry, held: &c.texels, alone: map[stream.TextureID]int{}}
}

// Add copies a picture, of up to MaxTextureSize pixels a side.
func (a *Atlas) Add(picture image.Image) (Region, error) {
	w, h := picture.Bounds().Dx(), picture.Bounds().Dy()
	if w > maxSharedWidth || h > maxSharedHeight {
		return a.AddAlone(picture)
	}
	if err := a.check(picture); err != nil {
		return Region{}, err
	}
	// A gutter repeats the edge, so that sampling never reaches a neighbour.
	p, corner, err := a.reserve(w+2, h+2)
	if err != nil {
		return Region{}, err
	}
	src := texelsOf(picture)
	for y := -1; y <= h; y++ {
		from := src.Pix[min(max(y, 0), h-1)*src.Stride:][:4*w]
		to := p.pixels.Pix[p.pixels.PixOffset(corner.X, corner.Y+1+y):]
		copy(to, from[:4])
		copy(to[4:], from)
		copy(to[4+4*w:], from[4*w-4:])
	}
	a.registry.ReviseTexture(p.id, p.texture)
	x, y := float32(corner.X+1), float32(corner.Y+1)
	return Region{[4]float32{x / pageWidth, y / pageHeight, (x + float32(w)) / pageWidth, (y + float32(h)) / pageHeight}, p.id}, nil
}

// AddAlone gives a picture a texture to itself, so that it can repeat, or be removed.
func (a *Atlas) AddAlone(picture image.Image) (Region, error) {
	if err := a.check(picture); err != nil {
		return Region{}, err
	}
	size := picture.Bounds().Size()
	texels := size.X * size.Y
	if err := a.hold(texels); err != nil {
		return Region{}, err
	}
	id := a.registry.AddTexture(textureOf(size, texelsOf(picture).Pix))
	a.alone[id] = texels
	return Region{[4]float32{0, 0, 1, 1}, id}, nil
}

// Remove frees a picture that has a texture to itself, and ignores any other.
// The frame being recorded must not have drawn it.
func (a *Atlas) Remove(r Region) {
	if texels, ok := a.alone[r.texture]; ok {
		a.registry.RemoveTexture(r.texture)
		*a.held -= texels
		delete(a.alone, r.texture)
	}
}

// Release frees every texture, and leaves the atlas empty.
func (a *Atlas) Release() {
	for _, id := range slices.Sorted(maps.Keys(a.alone)) { // so that handles are reused in the same order in every run
		a.Remove(Region{texture: id})
	}
	for _, p := range a.shared {
		a.registry.RemoveTexture(p.id)
		*a.held -= pageWidth * pageHeight
	}
	a.shared = nil
}

// hold counts a new texture against MaxTexels.
func (a *Atlas) hold(texels int) error {
	if *a.held+texels > MaxTexels {
		return failure(ErrTooMuch, "textures of %d texels in all, where the limit is %d", *a.held+texels, MaxTexels)
	}
	*a.held += texels
	return nil
}

func textureOf(size image.Point, rgba []byte) *stream.Texture {
	return &stream.Texture{Name: "atlas", Usage: stream.UsageOverlay, Width: size.X, Height: size.Y, RGBA: rgba}
}

func (p *page) texture() *stream.Texture {
	return textureOf(p.pixels.Rect.Size(), bytes.Clone(p.pixels.Pix))
}

func (a *Atlas) reserve(w, h int) (*page, image.Point, error) {
	for _, p := range a.shared {
		at := p.next
		if at.X+w > pageWidth {
			at = image.Pt(0, p.shelfEnd)
		}
		if at.Y+h <= pageHeight {
			p.next, p.shelfEnd = at.Add(image.Pt(w, 0)), max(p.shelfEnd, at.Y+h)
			return p, at, nil
		}
	}
	if err := a.hold(pageWidth * pageHeight); err != nil {
		return nil, image.Point{}, err
	}
	a.shared = append(a.shared, &page{
		pixels: image.NewNRGBA(image.Rect(0, 0, pageWidth, pageHeight)),
		id:     a.registry.AddTexture(textureOf(image.Pt(1, 1), make([]byte, 4))), // Add revises it
	})
	return a.reserve(w, h)
}

func (a *Atlas) check(picture image.Image) error {
	if a.registry == nil {
		return failure(ErrOrder, "the atlas is not from the Context of a display or of the engine")
	}
	if bounds := picture.Bounds(); bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > MaxTextureSize {
		return failure(ErrValue, "a texture of %dx%d; a side is from 1 to %d", bounds.Dx(), bounds.Dy(), MaxTextureSize)
	}
	return nil
}

// texelsOf returns a copy of a picture, with no gaps between its rows.
func texelsOf(picture image.Image) *image.NRGBA {
	bounds := picture.Bounds()
	out := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	if src, ok := picture.(*image.NRGBA); ok { // draw would round its colours twice
		for y := range bounds.Dy() {
			copy(out.Pix[y*out.Stride:][:out.Stride], src.Pix[y*src.Stride:])
		}
	} else {
		draw.Draw(out, out.Rect, picture, bounds.Min, draw.Src)
	}
	bleed(out)
	return out
}

// bleed gives each clear texel the colour of its most solid neighbour, so that smoothing draws no dark fringe.
func bleed(p *image.NRGBA) {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	for y := range h {
		for x := range w {
			texel := p.Pix[y*p.Stride+4*x:][:4]
			if texel[3] != 0 {
				continue
			}
			var most byte
			for ny := max(y-1, 0); ny < min(y+2, h); ny++ {
				for nx := max(x-1, 0); nx < min(x+2, w); nx++ {
					if near := p.Pix[ny*p.Stride+4*nx:][:4]; near[3] > most {
						most = near[3]
						copy(texel[:3], near)
					}
				}
			}
		}
	}
}
