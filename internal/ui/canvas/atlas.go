package canvas

import (
	"bytes"
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The size of a shared page, which holds all of Quake's status bar and menus
// with room to spare, and of the largest picture worth putting on one.
const (
	pageWidth, pageHeight           = 1024, 512
	maxSharedWidth, maxSharedHeight = 512, 160
)

// Picture is a rectangle of a texture. Drawing a nil Picture draws nothing.
type Picture struct {
	Width, Height int
	page          *page
	at            image.Point
}

// A page is one texture, filled in shelves from the top.
type page struct {
	pixels   *image.NRGBA
	id       stream.TextureID
	changed  bool        // pixels has more than the texture
	next     image.Point // the first free place on the last shelf
	shelfEnd int
}

// Atlas packs small pictures into few textures, so that a renderer draws a
// whole screen of them in one batch.
type Atlas struct {
	registry *stream.Registry
	shared   []*page
	alone    map[*page]struct{}
	white    *Picture
}

// NewAtlas returns an empty atlas, whose textures go in registry.
func NewAtlas(registry *stream.Registry) *Atlas {
	a := &Atlas{registry: registry, alone: map[*page]struct{}{}}
	a.white = a.Add(&image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	return a
}

// Add copies an image, which must not be empty, into the atlas.
func (a *Atlas) Add(src *image.NRGBA) *Picture {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	if w > maxSharedWidth || h > maxSharedHeight {
		return a.AddAlone(src)
	}
	// A gutter repeats the edge, so that rounding never samples a neighbour.
	p, corner := a.reserve(w+2, h+2)
	for y := -1; y <= h; y++ {
		from := src.Pix[src.PixOffset(src.Rect.Min.X, src.Rect.Min.Y+min(max(y, 0), h-1)):][:4*w]
		to := p.pixels.Pix[p.pixels.PixOffset(corner.X, corner.Y+1+y):]
		copy(to, from[:4])
		copy(to[4:], from)
		copy(to[4+4*w:], from[4*w-4:])
	}
	p.changed = true
	return &Picture{w, h, p, corner.Add(image.Pt(1, 1))}
}

// AddAlone gives an image a texture to itself, so that it can be tiled, or removed.
func (a *Atlas) AddAlone(src *image.NRGBA) *Picture {
	size := src.Rect.Size()
	rgba := make([]byte, 0, 4*size.X*size.Y)
	for y := src.Rect.Min.Y; y < src.Rect.Max.Y; y++ {
		rgba = append(rgba, src.Pix[src.PixOffset(src.Rect.Min.X, y):][:4*size.X]...)
	}
	p := &page{pixels: &image.NRGBA{Rect: image.Rectangle{Max: size}}, id: a.register(size, rgba)}
	a.alone[p] = struct{}{}
	return &Picture{Width: size.X, Height: size.Y, page: p}
}

// Remove frees a picture that has a texture to itself. The frame being recorded must not have drawn it.
func (a *Atlas) Remove(pic *Picture) {
	if pic == nil {
		return
	}
	if _, ok := a.alone[pic.page]; ok {
		a.registry.RemoveTexture(pic.page.id)
		delete(a.alone, pic.page)
	}
}

// Release frees every texture. Neither the atlas nor its pictures may be used again.
func (a *Atlas) Release() {
	for p := range a.alone {
		a.registry.RemoveTexture(p.id)
	}
	for _, p := range a.shared {
		a.registry.RemoveTexture(p.id)
	}
	*a = Atlas{}
}

func (a *Atlas) register(size image.Point, rgba []byte) stream.TextureID {
	return a.registry.AddTexture(&stream.Texture{
		Name: "atlas", Usage: stream.UsageOverlay, Width: size.X, Height: size.Y, RGBA: rgba,
	})
}

func (a *Atlas) reserve(w, h int) (*page, image.Point) {
	for _, p := range a.shared {
		at := p.next
		if at.X+w > pageWidth {
			at = image.Pt(0, p.shelfEnd)
		}
		if at.Y+h <= pageHeight {
			p.next, p.shelfEnd = at.Add(image.Pt(w, 0)), max(p.shelfEnd, at.Y+h)
			return p, at
		}
	}
	// One texel stands in for the page until it is published, so that quads can name it.
	a.shared = append(a.shared, &page{
		pixels: image.NewNRGBA(image.Rect(0, 0, pageWidth, pageHeight)),
		id:     a.register(image.Pt(1, 1), make([]byte, 4)),
	})
	return a.reserve(w, h)
}

// publish replaces the texture of each page that has changed, since one in the
// registry never may, and points the quads that use the page at the new one.
func (a *Atlas) publish(quads []stream.Quad) {
	for _, p := range a.shared {
		if !p.changed {
			continue
		}
		old := p.id
		a.registry.RemoveTexture(old)
		p.id, p.changed = a.register(p.pixels.Rect.Size(), bytes.Clone(p.pixels.Pix)), false
		for i := range quads {
			if quads[i].Texture == old {
				quads[i].Texture = p.id
			}
		}
	}
}
