package draw3d

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// Texture is a picture to draw with. It never changes, any number of contexts
// and goroutines may share it, and it is freed like any other Go value.
type Texture struct{ image stream.Image }

// NewTexture copies a picture, of up to MaxTextureSize pixels a side, and makes its mipmaps.
func NewTexture(picture image.Image) (*Texture, error) {
	bounds := picture.Bounds()
	if bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > MaxTextureSize {
		return nil, fmt.Errorf("draw3d: %w: a texture of %dx%d; a side is from 1 to %d", ErrValue, bounds.Dx(), bounds.Dy(), MaxTextureSize)
	}
	straight, ok := picture.(*image.NRGBA) // if so, clear texels keep their colours
	if !ok {
		straight = image.NewNRGBA(bounds)
		draw.Draw(straight, bounds, picture, bounds.Min, draw.Src)
	}
	var level texel.Bitmap
	level.Resize(bounds.Dx(), bounds.Dy())
	for y := range level.Height {
		in, row := straight.Pix[y*straight.Stride:], level.Row(y)
		for x := range row {
			row[x] = binary.LittleEndian.Uint32(in[4*x:])
		}
	}
	for t := new(Texture); ; level.Halve() {
		t.image.Levels = append(t.image.Levels, stream.ImageLevel{Width: level.Width, Height: level.Height, Texels: slices.Clone(level.Texels)})
		if len(level.Texels) == 1 {
			return t, nil
		}
	}
}
