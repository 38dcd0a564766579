package picture

import "github.com/temblor-engine/temblor/internal/format/raw"

// pcxHeader is from ZSoft's PCX Technical Reference Manual.
type pcxHeader struct {
	Maker, Version, Encoding, Bits uint8
	Left, Top, Right, Bottom       uint16
	_                              [53]byte
	Planes                         uint8
	RowSize                        uint16
	_                              [60]byte
}

const (
	pcxPaletteSize = 3 * 256
	pcxRun         = 0xc0 // marks a count in the bits below
)

// decodePCX reads the one kind that Quake's tools write: 8 bits, with a palette at the end.
func decodePCX(name string, data []byte) (Picture, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[pcxHeader](c, "header")
	width, height, rowSize := int(h.Right)-int(h.Left)+1, int(h.Bottom)-int(h.Top)+1, int(h.RowSize)
	if h.Maker != 10 || h.Encoding != 1 || h.Bits != 8 || h.Planes != 1 || rowSize < width {
		c.Failf("is not a PCX image of 256 colours")
	}
	if err := checkSize(c, width, height); err != nil {
		return Picture{}, err
	}
	var indices []byte
	for len(indices) < rowSize*height && c.Err() == nil {
		count, index := uint8(1), raw.Read[uint8](c, "pixels")
		if index >= pcxRun {
			count, index = index-pcxRun, raw.Read[uint8](c, "pixels")
		}
		for range count {
			indices = append(indices, index)
		}
	}
	c.Seek(max(c.Pos(), len(data)-pcxPaletteSize), "palette")
	palette := c.Take(pcxPaletteSize, "palette")
	if c.Err() != nil {
		return Picture{}, c.Err()
	}
	p := Picture{Width: width, Height: height, RGBA: make([]byte, 0, 4*width*height)}
	for y := range height {
		for _, index := range indices[y*rowSize:][:width] {
			p.RGBA = append(append(p.RGBA, palette[3*int(index):][:3]...), 255)
		}
	}
	return p, nil
}
