package light

import (
	"math"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/mapc/palette"
)

// clearIndex is the colour that a fence texture leaves out.
const clearIndex = palette.Clear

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
	colors := new([256]rgb)
	for i, c := range palette.Quake() {
		colors[i] = rgb{float32(c[0]) / 255, float32(c[1]) / 255, float32(c[2]) / 255}
	}
	textures := make([]texture, len(stored)+1)
	for i := range textures {
		t := &textures[i]
		t.palette, t.average = colors, grey(midGrey)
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
