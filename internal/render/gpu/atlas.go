package gpu

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// gutter is the border of repeated texels that keeps filtering inside a picture.
const gutter = 1

// atlas holds skins, sprites and the overlay's pictures. A skin's holes and glow
// go below it, and the mipmaps of each in a column to its right. New pictures
// go in the spare room; when that runs out, all are packed afresh. One that
// replaces another of its size, as a page of glyphs does, takes its place.
type atlas struct {
	owner     *gpudev.Owner
	texture   *gpudev.Texture
	room      shelves
	slots     []atlasSlot // by handle; the first is white
	richSkins bool        // some have mipmaps or glow maps
}

type atlasSlot struct {
	source     *stream.Texture
	x, y, page int
	fits       bool
}

// hasHoleMap reports whether a second image goes below the first, whose alpha is taken by its glow.
func hasHoleMap(t *stream.Texture) bool { return t.Usage == stream.UsageSkin && t.Cutout }

func footprint(t *stream.Texture) (width, height int) {
	width, height = t.Width+2*gutter, t.Height+2*gutter
	if texel.SkinLevels(t) > 1 {
		width += t.Width/2 + 2*gutter
	}
	return width, height * int(1+flag[uint32](hasHoleMap(t))+flag[uint32](t.Glow != nil))
}

// setSkin tells an instance where the images of its skin are.
func (a *atlas) setSkin(r *instanceRecord, id stream.TextureID, mipmaps bool) {
	s := a.slot(id)
	r.skin, r.skinLayer = a.place(s), uint32(s.page)
	step := float32(s.source.Height+2*gutter) / float32(a.room.height)
	if hasHoleMap(s.source) {
		r.holes = step
	}
	if s.source.Glow != nil {
		r.glow = r.holes + step
	}
	if mipmaps {
		r.lastLevel = uint32(texel.SkinLevels(s.source) - 1)
	}
}

// slot returns a texture's place, or white's.
func (a *atlas) slot(id stream.TextureID) *atlasSlot {
	if uint64(id) < uint64(len(a.slots)) && a.slots[id].fits {
		return &a.slots[id]
	}
	return &a.slots[0]
}

// place returns a slot's corner and size as fractions of a page.
func (a *atlas) place(s *atlasSlot) vec4 {
	across, down := 1/float32(a.room.width), 1/float32(a.room.height)
	return vec4{float32(s.x) * across, float32(s.y) * down, float32(s.source.Width) * across, float32(s.source.Height) * down}
}

// update loads what is new, and reports whether the atlas is a new texture.
func (a *atlas) update(c *gpudev.Commands, textures []*stream.Texture, decline func(string)) (remade bool) {
	fresh, revised := a.adopt(textures, decline)
	a.richSkins = slices.ContainsFunc(a.slots, func(s atlasSlot) bool { return s.fits && (s.source.Glow != nil || s.source.Mipmapped) })
	if remade = a.texture == nil || !a.pack(fresh, a.texture.Spec.Layers); remade {
		fresh = a.remake()
		if c.Check(a.owner.Err()); a.texture == nil {
			return true
		}
	} else {
		fresh = append(fresh, revised...)
	}
	paint(c, len(fresh), func(p *painter, i int) {
		s, use := fresh[i], texel.Cover
		top := s.y - gutter
		draw := func(use texel.Alpha) {
			x, y := s.x-gutter, top
			if top += s.source.Height + 2*gutter; texel.SkinLevels(s.source) == 1 && !texel.Bleeds(s.source) && s.source.Width*s.source.Height > bandTexels {
				p.sendInBands(a.texture, s.source, use, x, y, s.page)
				return
			}
			p.source.Convert(s.source, 0, s.source.Width, use)
			for level := range texel.SkinLevels(s.source) {
				if level > 0 {
					p.source.Halve()
				}
				p.image.Tile(&p.source, p.source.Width+2*gutter, p.source.Height+2*gutter, image.Pt(gutter, gutter))
				if p.send(a.texture, x, y, s.page); level == 0 {
					x += p.image.Width
				} else {
					y += p.image.Height
				}
			}
		}
		if s.source.Usage == stream.UsageSkin {
			use = texel.Lit
		}
		if draw(use); hasHoleMap(s.source) {
			draw(texel.Cover)
		}
		if s.source.Glow != nil {
			draw(texel.Glow)
		}
	})
	return remade
}

const bandTexels = 32 << 10

// sendInBands sends a picture and its gutter a few rows at a time. Whole, the
// largest skins and pages would cost each painter megabytes.
func (p *painter) sendInBands(to *gpudev.Texture, t *stream.Texture, use texel.Alpha, x, y, page int) {
	send := func(first, count int) {
		band := texel.Rows(t, first, count)
		p.source.Convert(&band, 0, t.Width, use)
		p.image.Tile(&p.source, t.Width+2*gutter, count, image.Pt(gutter, 0))
		p.send(to, x, y, page)
		y += count
	}
	rows := max(bandTexels/t.Width, 1)
	send(t.Height-gutter, gutter)
	for first := 0; first < t.Height; first += rows {
		send(first, min(rows, t.Height-first))
	}
	send(0, gutter)
}

// adopt makes the slots match the registry, and returns those that need a place, and those that only need painting.
func (a *atlas) adopt(textures []*stream.Texture, decline func(string)) (fresh, revised []*atlasSlot) {
	if a.slots == nil {
		a.slots = []atlasSlot{{source: white(stream.UsageOverlay), fits: true}}
	}
	a.slots = append(a.slots, make([]atlasSlot, max(len(textures)-len(a.slots), 0))...)
	for id := 1; id < len(a.slots); id++ {
		s, t := &a.slots[id], lookUp(textures, uint32(id))
		if t != nil && t.Usage != stream.UsageSkin && t.Usage != stream.UsageSprite && t.Usage != stream.UsageOverlay {
			t = nil
		}
		if t == s.source {
			continue
		}
		if t != nil && s.fits && image.Pt(footprint(t)) == image.Pt(footprint(s.source)) {
			s.source, revised = t, append(revised, s)
			continue
		}
		if *s = (atlasSlot{source: t}); t == nil {
			continue
		}
		if width, height := footprint(t); max(width, height) > maxTextureSize {
			decline(fmt.Sprintf("picture %s, which is %dx%d", t.Name, t.Width, t.Height))
			continue
		}
		s.fits, fresh = true, append(fresh, s)
	}
	return fresh, revised
}

// pack places slots, tallest first, and reports whether so many pages were enough.
func (a *atlas) pack(slots []*atlasSlot, pages int) bool {
	slices.SortStableFunc(slots, func(p, q *atlasSlot) int {
		_, first := footprint(p.source)
		_, second := footprint(q.source)
		return cmp.Compare(second, first)
	})
	for _, s := range slots {
		width, height := footprint(s.source)
		if width > a.room.width || height > a.room.height {
			return false
		}
		x, y, page := a.room.place(width, height)
		s.x, s.y, s.page = x+gutter, y+gutter, page
	}
	return a.room.page < pages
}

// remake packs every picture into a new texture, and returns them.
func (a *atlas) remake() (all []*atlasSlot) {
	const spareRows = 512 // room for a few players' colours
	area, widest := 0, 0
	for i := range a.slots {
		if s := &a.slots[i]; s.fits {
			width, height := footprint(s.source)
			all, area, widest = append(all, s), area+width*height, max(widest, width)
		}
	}
	a.room = shelves{width: pageWidth(area, widest, maxTextureSize), height: maxTextureSize}
	if a.pack(all, 1) {
		a.room.height = min(a.room.bottom()+spareRows, maxTextureSize)
	}
	a.owner.Release()
	a.texture = a.owner.Texture(sampledSpec("atlas", a.room.width, a.room.height, a.room.page+1, gt.TextureViewDimension2DArray))
	return all
}
