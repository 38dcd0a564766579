package wad

import "github.com/temblor-engine/temblor/internal/format/raw"

// MaxTextureSize is the greatest width or height of a MipTex.
const MaxTextureSize = 8192

// MipTex is a wall texture: palette indices at full, half, quarter and eighth
// size. Maps embed these unchanged.
type MipTex struct {
	Name          string
	Width, Height int
	// Levels may be shorter than the size asks for, or empty: released maps
	// have textures that run past the end of their lump, and some have no pixels.
	Levels [4][]byte
}

type mipTexHeader struct {
	Name          [16]byte
	Width, Height uint32
	Offsets       [4]uint32
}

// DecodeMipTex reads the texture at the start of data, whose memory it shares.
func DecodeMipTex(name string, data []byte) (MipTex, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[mipTexHeader](c, "texture header")
	t := MipTex{Name: raw.Name(h.Name[:]), Width: int(h.Width), Height: int(h.Height)}
	if h.Width > MaxTextureSize || h.Height > MaxTextureSize {
		c.Failf("texture %q is %dx%d; the limit is %d a side", t.Name, h.Width, h.Height, MaxTextureSize)
	}
	if c.Err() != nil {
		return MipTex{}, c.Err()
	}
	// Engines ignore the stored offsets and expect the levels in a row.
	for level := 0; level < len(t.Levels) && h.Offsets[0] != 0; level++ {
		t.Levels[level] = c.Take(min((t.Width>>level)*(t.Height>>level), c.Remaining()), "pixels")
	}
	return t, nil
}

// Palette returns the colours, of three bytes each, that follow t in the WAD3
// lump it was decoded from. It returns nil if the lump has none.
func (l Lump) Palette(t MipTex) []byte {
	c := raw.NewCursor(l.Name, l.Data)
	c.Take(raw.Size[mipTexHeader]()+len(t.Levels[0])+len(t.Levels[1])+len(t.Levels[2])+len(t.Levels[3]), "texture")
	colors := c.Take(3*int(raw.Read[uint16](c, "palette")), "palette")
	if l.Type != TypeMipTexWAD3 || c.Err() != nil || len(colors) == 0 {
		return nil
	}
	return colors
}

// Append adds the encoded texture to out.
func (t MipTex) Append(out []byte) []byte {
	h := mipTexHeader{Width: uint32(t.Width), Height: uint32(t.Height)}
	copy(h.Name[:], t.Name)
	offset := raw.Size[mipTexHeader]()
	for level, pixels := range t.Levels {
		if len(pixels) > 0 {
			h.Offsets[level] = uint32(offset)
			offset += len(pixels)
		}
	}
	out = append(out, raw.BytesOf(&h)...)
	for _, pixels := range t.Levels {
		out = append(out, pixels...)
	}
	return out
}
