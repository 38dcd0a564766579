package bsp

import (
	"github.com/temblor-engine/temblor/internal/format/lit"
	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

// textureHeader64 is a texture's header in a Quake64 level, which has one word more.
type textureHeader64 struct {
	Name          [16]byte
	Width, Height uint32
	Shift         int32
	Offsets       [4]uint32
}

func decodeTexture64(name string, data []byte) (t wad.MipTex, stretch int, err error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[textureHeader64](c, "texture header")
	t = wad.MipTex{Name: raw.Name(h.Name[:]), Width: int(h.Width), Height: int(h.Height)}
	const mostShift = 1 << 10
	if h.Width > wad.MaxTextureSize || h.Height > wad.MaxTextureSize || h.Shift > mostShift {
		c.Failf("texture %q is %dx%d with a shift of %d; the limits are %d a side and %d", t.Name, h.Width, h.Height, h.Shift, wad.MaxTextureSize, mostShift)
	}
	t.Levels[0] = c.Take(min(t.Width*t.Height, c.Remaining()), "pixels")
	return t, max(2*int(h.Shift), 1), c.Err()
}

// widenLight64 turns luxels of 16 bits into what other layouts have: a grey lump, and one of colours.
func (f *File) widenLight64() {
	packed := f.Lighting
	colors := make([]byte, 0, len(packed)/2*3)
	f.Lighting = make([]byte, len(packed)/2)
	for i := range f.Lighting {
		word := uint16(packed[2*i])<<8 | uint16(packed[2*i+1]) // five bits of red, five of green and six of blue
		red, green, blue := byte(word>>11)<<3, byte(word>>6)<<3, byte(word)<<2
		colors, f.Lighting[i] = append(colors, red, green, blue), max(red, green, blue)
	}
	for i := range f.Faces {
		f.Faces[i].LightOffset >>= 1
	}
	f.Extensions = append(f.Extensions, Extension{lit.LumpRGB, colors})
}
