package picture

import (
	"encoding/binary"
	"image"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// The layout is that of the Truevision TGA specification, version 2.0.
const (
	tgaHeaderSize = 18

	tgaMapped = 1
	tgaColor  = 2
	tgaGrey   = 3
	tgaPacked = 8 // added to one of the above: run-length coded

	tgaRightToLeft = 0x10
	tgaTopDown     = 0x20
)

func decodeTGA(name string, data []byte) (Picture, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[[tgaHeaderSize]byte](c, "header")
	word := func(offset int) int { return int(binary.LittleEndian.Uint16(h[offset:])) }
	kind, width, height, size := h[2]&^tgaPacked, word(12), word(14), (int(h[16])+7)/8
	firstEntry, entrySize := word(3), (int(h[7])+7)/8
	switch {
	case kind == tgaMapped && size == 1 && h[1] == 1 && entrySize >= 2 && entrySize <= 4:
	case kind == tgaColor && size >= 2 && size <= 4, kind == tgaGrey && size == 1:
	default:
		c.Failf("is a TGA of type %d with %d bits a pixel, which is not supported", h[2], h[16])
	}
	if err := checkSize(c, width, height); err != nil {
		return Picture{}, err
	}
	c.Take(int(h[0]), "identification")
	colorMap := c.Take(int(h[1]&1)*word(5)*entrySize, "colour map")
	var pixels []byte
	if h[2]&tgaPacked != 0 {
		pixels = unpackTGA(c, width*height, size)
	} else {
		pixels = c.Take(width*height*size, "pixels")
	}
	if c.Err() != nil {
		return Picture{}, c.Err()
	}

	p := Picture{Width: width, Height: height, RGBA: make([]byte, 4*width*height)}
	for i := range width * height {
		pixel := pixels[i*size:][:size]
		if kind == tgaMapped {
			entry := (int(pixel[0]) - firstEntry) * entrySize
			if entry < 0 || entry >= len(colorMap) {
				c.Failf("pixel %d: colour %d is not in the colour map", i, pixel[0])
				return Picture{}, c.Err()
			}
			pixel = colorMap[entry:][:entrySize]
		}
		x, y := i%width, i/width
		if h[17]&tgaRightToLeft != 0 {
			x = width - 1 - x
		}
		if h[17]&tgaTopDown == 0 {
			y = height - 1 - y
		}
		*(*[4]byte)(p.RGBA[4*(y*width+x):]) = tgaToRGBA(pixel)
	}
	return p, nil
}

func unpackTGA(c *raw.Cursor, count, size int) (pixels []byte) {
	const longestRun = 128
	pixels = make([]byte, 0, min(count*size, c.Remaining()*longestRun))
	for len(pixels) < count*size && c.Err() == nil {
		packet := raw.Read[uint8](c, "pixels")
		n := int(packet%longestRun) + 1
		if packet < longestRun {
			pixels = append(pixels, c.Take(n*size, "pixels")...)
			continue
		}
		for pixel := c.Take(size, "pixels"); n > 0; n-- {
			pixels = append(pixels, pixel...)
		}
	}
	return pixels
}

func tgaToRGBA(p []byte) [4]byte {
	switch len(p) {
	case 1:
		return [4]byte{p[0], p[0], p[0], 255}
	case 2:
		bits := int(binary.LittleEndian.Uint16(p))
		channel := func(shift int) byte { return byte((bits >> shift & 31) * 255 / 31) }
		return [4]byte{channel(10), channel(5), channel(0), 255}
	case 3:
		return [4]byte{p[2], p[1], p[0], 255}
	}
	return [4]byte{p[2], p[1], p[0], p[3]}
}

// EncodeTGA returns an image as an uncompressed 24-bit TGA file.
func EncodeTGA(m *image.RGBA) []byte {
	out := make([]byte, tgaHeaderSize, tgaHeaderSize+3*m.Rect.Dx()*m.Rect.Dy())
	out[2], out[16] = tgaColor, 24
	binary.LittleEndian.PutUint16(out[12:], uint16(m.Rect.Dx()))
	binary.LittleEndian.PutUint16(out[14:], uint16(m.Rect.Dy()))
	for y := m.Rect.Max.Y - 1; y >= m.Rect.Min.Y; y-- {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			c := m.RGBAAt(x, y)
			out = append(out, c.B, c.G, c.R)
		}
	}
	return out
}
