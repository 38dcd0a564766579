package gpu

import (
	"image"
	"math/bits"

	gt "github.com/gogpu/gputypes"
	"golang.org/x/image/draw"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// skybox is a cube map of the six sides in use. Missing sides are black.
type skybox struct {
	owner   *gpudev.Owner
	texture *gpudev.Texture
	sides   [6]*stream.Texture
}

// update loads the sides if they have changed, and reports whether they have.
func (s *skybox) update(c *gpudev.Commands, res *stream.Resources, box *[6]stream.TextureID) (remade bool) {
	var sides [6]*stream.Texture
	for face, side := range [6]int{3, 1, 4, 5, 0, 2} { // a cube's order is ft, bk, up, dn, rt, lf
		sides[face] = lookUp(res.Textures, box[side])
	}
	if remade = s.texture == nil || sides != s.sides; remade {
		s.sides = sides
		s.load(c)
	}
	return remade
}

func (s *skybox) load(c *gpudev.Commands) {
	size := 1
	for _, side := range s.sides {
		if side != nil {
			size = min(max(size, side.Width, side.Height), maxTextureSize)
		}
	}
	spec := sampledSpec("skybox", size, size, len(s.sides), gt.TextureViewDimensionCube)
	spec.Levels = bits.Len(uint(size))
	s.owner.Release()
	if s.texture = s.owner.Texture(spec); s.texture == nil {
		c.Check(s.owner.Err())
		return
	}
	paint(c, len(s.sides), func(p *painter, face int) {
		switch side := s.sides[face]; {
		case side == nil:
			p.image.Resize(size, size)
			clear(p.image.Texels)
		case side.Width == size && side.Height == size:
			p.image.Convert(side, 0, size, texel.Cover)
		default:
			p.source.Convert(side, 0, side.Width, texel.Cover)
			p.image.Resize(size, size)
			from, to := asImage(&p.source), asImage(&p.image)
			draw.ApproxBiLinear.Scale(to, to.Rect, from, from.Rect, draw.Src, nil)
		}
		p.send(s.texture, 0, 0, face)
	})
}

// asImage shares b's memory. Its colours are not premultiplied, which scaling does not mind.
func asImage(b *texel.Bitmap) *image.RGBA {
	return &image.RGBA{Pix: gpudev.Bytes(b.Texels), Stride: b.Width * gpudev.TexelSize, Rect: image.Rect(0, 0, b.Width, b.Height)}
}
