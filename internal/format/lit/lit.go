// Package lit reads and writes coloured lightmaps.
//
// A BSP holds one grey byte for each luxel. A .lit file beside it, or a BSPX
// lump inside it, repeats the luxels in the same order in colour: as three
// bytes, or as one word of high dynamic range. Its counterpart in the C
// engines is Mod_LoadLighting.
package lit

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// The BSPX lumps that hold what a .lit file does, less its header.
const (
	LumpRGB = "RGBLIGHTING"
	LumpHDR = "LIGHTING_E5BGR9"
)

// HDRScale is the byte value of light that an HDR luxel stores as 1: a texture's own brightness.
const HDRScale = 128

const (
	magic      = "QLIT"
	headerSize = 8
	versionRGB = 1
	versionHDR = 0x10001
)

// File is a level's luxels. One of its fields is set.
type File struct {
	RGB []byte   // three bytes a luxel
	HDR []uint32 // see Unpack
}

// Decode reads a .lit file for a level whose light lump has that many luxels. RGB shares data's memory.
func Decode(name string, data []byte, luxels int) (*File, error) {
	if len(data) < headerSize || string(data[:len(magic)]) != magic {
		return nil, fmt.Errorf("%s: not a .lit file: it does not start with %s and a version", name, magic)
	}
	switch version := binary.LittleEndian.Uint32(data[len(magic):]); version {
	case versionRGB:
		return DecodeLump(name, LumpRGB, data[headerSize:], luxels)
	case versionHDR:
		return DecodeLump(name, LumpHDR, data[headerSize:], luxels)
	default:
		return nil, fmt.Errorf("%s: .lit version %#x is not supported", name, version)
	}
}

// DecodeLump reads the data of a BSPX lump, which is LumpRGB or LumpHDR.
func DecodeLump(name, lump string, data []byte, luxels int) (*File, error) {
	size := 3
	if lump == LumpHDR {
		size = 4
	}
	if len(data) != size*luxels {
		return nil, fmt.Errorf("%s: made for another compile of the level: %d luxels need %d bytes of colour, not %d",
			name, luxels, size*luxels, len(data))
	}
	if lump == LumpHDR {
		return &File{HDR: raw.Table[uint32](raw.NewCursor(name, data), luxels, "luxels")}, nil
	}
	return &File{RGB: data}, nil
}

// Encode returns the bytes of a .lit file.
func (f *File) Encode() []byte {
	if f.HDR != nil {
		return append(binary.LittleEndian.AppendUint32([]byte(magic), versionHDR), raw.Bytes(f.HDR)...)
	}
	return append(binary.LittleEndian.AppendUint32([]byte(magic), versionRGB), f.RGB...)
}

// Bytes returns three bytes a luxel. HDR light too bright for a byte is dimmed, and keeps its hue.
func (f *File) Bytes() []byte {
	if f.HDR == nil {
		return f.RGB
	}
	out := make([]byte, 0, 3*len(f.HDR))
	for _, word := range f.HDR {
		c := Unpack(word)
		scale := min(HDRScale, 255/max(c[0], c[1], c[2]))
		for _, v := range c {
			out = append(out, byte(float32(v*scale)+0.5))
		}
	}
	return out
}

// An HDR word is the GPU's RGB9E5 (OpenGL 4.6, section 8.5.2): red, green and
// blue in 9 bits each from the lowest, then the power of two that they share.
const (
	channelBits = 9
	channelMax  = 1<<channelBits - 1
	bias        = 15 + channelBits
	brightest   = channelMax << (31 - bias)
)

// Pack returns the word nearest to a colour. Negative light and NaN become 0.
func Pack(rgb [3]float32) uint32 {
	var c [3]float64
	for i, v := range rgb {
		if v > 0 {
			c[i] = min(float64(v), brightest)
		}
	}
	top := max(c[0], c[1], c[2])
	if top == 0 {
		return 0
	}
	_, power := math.Frexp(top)
	power = max(power-channelBits, -bias)
	if math.Round(math.Ldexp(top, -power)) > channelMax {
		power++
	}
	word := uint32(power+bias) << (3 * channelBits)
	for i, v := range c {
		word |= uint32(math.Round(math.Ldexp(v, -power))) << (i * channelBits)
	}
	return word
}

// Unpack returns the colour of an HDR word.
func Unpack(word uint32) (rgb [3]float32) {
	scale := math.Float32frombits((word>>(3*channelBits) + 127 - bias) << 23)
	for i := range rgb {
		rgb[i] = float32(word>>(i*channelBits)&channelMax) * scale
	}
	return rgb
}
