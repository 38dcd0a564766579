package light

import (
	"encoding/hex"
	"math"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/wad"
)

// paletteHex is Quake's 256 colours, which a level's textures index but do not carry.
const paletteHex = "" +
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

// clearIndex is the colour that a fence texture leaves out.
const clearIndex = 255

// texture is what light needs of a wall texture.
type texture struct {
	name          string // in lower case
	width, height int
	pixels        []byte // nil if the level does not carry them
	palette       *[256]rgb
	average       rgb
}

// midGrey is how much of the light a surface gives back when its colour is not used.
const midGrey = 127.0 / 255

// loadTextures returns a level's textures, and after them a blank for faces whose own is missing.
func loadTextures(stored []wad.MipTex) []texture {
	bytes, _ := hex.DecodeString(paletteHex) // a constant
	palette := new([256]rgb)
	for i, b := range bytes {
		palette[i/3][i%3] = float32(b) / 255
	}
	textures := make([]texture, len(stored)+1)
	for i := range textures {
		t := &textures[i]
		t.palette, t.average = palette, grey(midGrey)
		if i == len(stored) {
			break
		}
		t.name, t.width, t.height = strings.ToLower(stored[i].Name), stored[i].Width, stored[i].Height
		if size := t.width * t.height; size > 0 && len(stored[i].Levels[0]) >= size {
			t.pixels = stored[i].Levels[0][:size]
			t.average = t.averageColor()
		}
	}
	return textures
}

func (t *texture) averageColor() (sum rgb) {
	var counts [256]int
	for _, index := range t.pixels {
		counts[index]++
	}
	for index, n := range counts[:clearIndex] {
		sum = sum.AddScaled(float32(n), t.palette[index])
	}
	return sum.Scale(1 / float32(max(len(t.pixels)-counts[clearIndex], 1)))
}

// findTexture returns the first texture of that name, or nil.
func findTexture(textures []texture, name string) *texture {
	for i := range textures {
		if strings.EqualFold(textures[i].name, name) {
			return &textures[i]
		}
	}
	return nil
}

func (t *texture) isSky() bool    { return strings.HasPrefix(t.name, "sky") }
func (t *texture) isLiquid() bool { return strings.HasPrefix(t.name, "*") }
func (t *texture) isFence() bool  { return strings.HasPrefix(t.name, "{") }

// at returns the palette index at a place in the endlessly repeated texture.
func (t *texture) at(x, y float64) byte {
	if t.pixels == nil {
		return clearIndex
	}
	wrap := func(v float64, size int) int { return (int(math.Floor(v))%size + size) % size }
	return t.pixels[wrap(y, t.height)*t.width+wrap(x, t.width)]
}

// blend returns the colour between the four pixels around a place.
func (t *texture) blend(x, y float64) rgb {
	return bilinear(x, y, func(x, y int) rgb { return t.palette[t.at(float64(x), float64(y))] })
}

func bilinear(x, y float64, at func(x, y int) rgb) rgb {
	left, top := math.Floor(x), math.Floor(y)
	row := func(y int) rgb { return at(int(left), y).Lerp(at(int(left)+1, y), float32(x-left)) }
	return row(int(top)).Lerp(row(int(top)+1), float32(y-top))
}
