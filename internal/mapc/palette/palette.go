// Package palette holds Quake's 256 colours, which a level's textures index but
// do not carry, and redraws in them a texture that was painted with others.
// Its counterpart in id's tools is the colour matching of qlumpy.
package palette

import (
	"encoding/hex"
	"math"
)

// Palette is the red, green and blue of each index.
type Palette [256][3]byte

const (
	// Clear is the index that a fence texture leaves out.
	Clear = 255
	// FirstGlowing is the first of the colours that engines draw at full brightness, even in the dark.
	FirstGlowing = 224
)

// quakeHex is the red, green and blue of each colour.
const quakeHex = "" +
	"0000000f0f0f1f1f1f2f2f2f3f3f3f4b4b4b5b5b5b6b6b6b7b7b7b8b8b8b9b9b9babababbbbbbbcbcbcbdbdbdbebebeb" +
	"0f0b07170f0b1f170b271b0f2f2313372b173f2f174b371b533b1b5b431f634b1f6b531f73571f7b5f238367238f6f23" +
	"0b0b0f13131b1b1b272727332f2f3f37374b3f3f574747674f4f735b5b7f63638b6b6b977373a37b7baf8383bb8b8bcb" +
	"0000000707000b0b001313001b1b002323002b2b072f2f073737073f3f074747074b4b0b53530b5b5b0b63630b6b6b0f" +
	"0700000f00001700001f00002700002f00003700003f00004700004f00005700005f00006700006f00007700007f0000" +
	"1313001b1b002323002f2b00372f004337004b3b075743075f47076b4b0b77530f8357138b5b13975f1ba3631faf6723" +
	"2313072f170b3b1f0f4b2313572b17632f1f7337237f3b2b8f43339f4f33af632fbf772fcf8f2bdfab27efcb1ffff31b" +
	"0b07001b13002b230f372b1347331b533723633f2b6f47337f533f8b5f479b6b53a77b5fb7876bc3937bd3a38be3b397" +
	"ab8ba39f7f979373878b677b7f5b6f7753636b4b575f3f4b5737434b2f3743272f371f232b171b231313170b0b0f0707" +
	"bb739faf6b8fa35f839757778b4f6b7f4b5f7343536b3b4b5f333f532b3747232b3b1f232f171b231313170b0b0f0707" +
	"dbc3bbcbb3a7bfa39baf978ba3877b977b6f876f5f7b63536b57475f4b3b533f33433327372b1f271f171b130f0f0b07" +
	"6f837b677b6f5f7367576b5f4f6357475b4f3f5347374b3f2f43372b3b2f2333271f2b1f1723170f1b130b130b070b07" +
	"fff31befdf17dbcb13cbb70fbba70fab970b9b83078b73077b63076b53005b47004b37003b2b002b1f001b0f000b0700" +
	"0000ff0b0bef1313df1b1bcf2323bf2b2baf2f2f9f2f2f8f2f2f7f2f2f6f2f2f5f2b2b4f23233f1b1b2f13131f0b0b0f" +
	"2b00003b00004b07005f07006f0f007f1707931f07a3270bb7330fc34b1bcf632bdb7f3be3974fe7ab5fefbf77f7d38b" +
	"a77b3bb79b37c7c337e7e3577fbfffabe7ffd7ffff6700008b0000b30000d70000ff0000fff393fff7c7ffffff9f5b53"

// Quake returns the game's palette.
func Quake() *Palette {
	rgb, _ := hex.DecodeString(quakeHex) // a constant
	return FromRGB(rgb)
}

// FromRGB returns a palette of three bytes a colour. Those that rgb lacks are black.
func FromRGB(rgb []byte) *Palette {
	p := new(Palette)
	for i, level := range rgb[:min(len(rgb), 3*len(p))] {
		p[i/3][i%3] = level
	}
	return p
}

// ToQuake returns, for each of p's indices, that of the nearest colour in Quake's palette. None
// starts to glow, unless it is already Quake's colour for its index. In a fence, Clear stays clear.
func (p *Palette) ToQuake(isFence bool) (table [256]byte) {
	quake := Quake()
	for i, color := range p {
		if table[i] = byte(i); color != quake[i] && (i != Clear || !isFence) {
			table[i] = nearest(quake[:FirstGlowing], color)
		}
	}
	return table
}

// Nearest returns the index of the closest colour. It is never Clear, and glows only if it may.
func (p *Palette) Nearest(color [3]byte, mayGlow bool) byte {
	if mayGlow {
		return nearest(p[:Clear], color)
	}
	return nearest(p[:FirstGlowing], color)
}

func nearest(among [][3]byte, want [3]byte) (index byte) {
	least := math.MaxInt
	for i, c := range among {
		r, g, b := int(c[0])-int(want[0]), int(c[1])-int(want[1]), int(c[2])-int(want[2])
		if distance := r*r + g*g + b*b; distance < least {
			index, least = byte(i), distance
		}
	}
	return index
}
