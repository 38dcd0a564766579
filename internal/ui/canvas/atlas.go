package canvas

import (
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Picture is a rectangle of a texture. Drawing a nil Picture draws nothing.
type Picture struct {
	Width, Height int
	region        draw2d.Region
}

// Atlas holds pictures, and packs the small ones into few textures.
type Atlas struct {
	registry *stream.Registry
	textures *draw2d.Atlas
}

// NewAtlas returns an empty atlas, whose textures go in registry.
func NewAtlas(registry *stream.Registry) *Atlas {
	var c draw2d.Context
	stream.SheetOf(&c).Registry = registry
	return &Atlas{registry, c.NewAtlas()}
}

// Add copies an image into the atlas. It returns nil for one that is empty, or larger than any texture.
func (a *Atlas) Add(src *image.NRGBA) *Picture { return pictureOf(src, a.textures.Add) }

// AddAlone gives an image a texture to itself, so that it can be tiled, or removed.
func (a *Atlas) AddAlone(src *image.NRGBA) *Picture { return pictureOf(src, a.textures.AddAlone) }

func pictureOf(src *image.NRGBA, add func(image.Image) (draw2d.Region, error)) *Picture {
	region, err := add(src)
	if err != nil {
		return nil
	}
	return &Picture{src.Rect.Dx(), src.Rect.Dy(), region}
}

// Remove frees a picture that has a texture to itself. The frame being recorded must not have drawn it.
func (a *Atlas) Remove(pic *Picture) {
	if pic != nil {
		a.textures.Remove(pic.region)
	}
}

// Release frees every texture. The atlas's pictures may not be used again.
func (a *Atlas) Release() { a.textures.Release() }
