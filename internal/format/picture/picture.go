// Package picture reads the image files that Quake and its mods use: its own
// LMP, and TGA, PCX, PNG and JPEG. Its counterpart in the C engine is image.c.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"path"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// MaxSize is the greatest width or height.
const MaxSize = 8192

// Picture is pixels in rows from the top: either indices into the game's palette, or RGBA, not premultiplied.
type Picture struct {
	Width, Height int
	Indexed, RGBA []byte
}

// Extensions returns the file endings, in the order in which they are tried.
func Extensions() []string { return []string{".png", ".tga", ".jpg", ".pcx", ".lmp"} }

// Decode reads an image. Mods ship PNG and JPEG files under other endings, so
// those two are known by their contents, and the rest by name.
func Decode(name string, data []byte) (Picture, error) {
	if config, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil {
		return decodeStandard(name, data, config)
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".tga":
		return decodeTGA(name, data)
	case ".pcx":
		return decodePCX(name, data)
	case ".lmp":
		return DecodeLMP(name, data)
	}
	return Picture{}, fmt.Errorf("%s: is not a PNG or JPEG image", name)
}

func checkSize(c *raw.Cursor, width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSize {
		c.Failf("is %dx%d, not 1 to %d a side", width, height, MaxSize)
	}
	return c.Err()
}

func decodeStandard(name string, data []byte, config image.Config) (Picture, error) {
	if err := checkSize(raw.NewCursor(name, nil), config.Width, config.Height); err != nil {
		return Picture{}, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return Picture{}, fmt.Errorf("%s: %w", name, err)
	}
	return Picture{Width: decoded.Bounds().Dx(), Height: decoded.Bounds().Dy(), RGBA: pixels(decoded)}, nil
}

// pixels takes over the memory of the two usual kinds of PNG, since a copy of a large texture is hundreds of megabytes.
func pixels(decoded image.Image) []byte {
	size := 4 * decoded.Bounds().Dx() * decoded.Bounds().Dy()
	if m, ok := decoded.(*image.NRGBA); ok && len(m.Pix) == size {
		return m.Pix
	} else if m, ok := decoded.(*image.RGBA); ok && len(m.Pix) == size && m.Opaque() {
		return m.Pix
	}
	m := image.NewNRGBA(decoded.Bounds())
	draw.Draw(m, m.Rect, decoded, m.Rect.Min, draw.Src)
	return m.Pix
}

// DecodeLMP reads a width, a height and palette indices, whose memory the picture shares.
// A WAD's pictures have this form too.
func DecodeLMP(name string, data []byte) (Picture, error) {
	c := raw.NewCursor(name, data)
	size := raw.Read[[2]int32](c, "header")
	p := Picture{Width: int(size[0]), Height: int(size[1])}
	if err := checkSize(c, p.Width, p.Height); err != nil {
		return Picture{}, err
	}
	p.Indexed = c.Take(p.Width*p.Height, "pixels")
	return p, c.Err()
}

// EncodeLMP returns an indexed picture as an LMP file.
func EncodeLMP(p Picture) []byte {
	return append(raw.Bytes([]int32{int32(p.Width), int32(p.Height)}), p.Indexed...)
}
