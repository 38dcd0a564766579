// Package textures paints the walls and the sky of the built-in game.
//
// A texture is a function from a point to a colour and a height. The heights
// are lit from the upper left, as an artist would shade them, so that one rule
// gives every joint, rivet and carving its highlight and its shadow.
package textures

import (
	"github.com/temblor-engine/temblor/game/art/palette"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

type (
	color = palette.Color
	noise = palette.Noise
)

// A point is the middle of a pixel, in pixels (x, y) and in whole textures (u, v).
type point struct{ x, y, u, v float64 }

// A texel is what a painter says of a point.
type texel struct {
	color
	height     float64 // in pixels
	glow, hole bool
}

type painter func(point) texel

type design struct {
	name          string
	width, height int
	paint         painter
}

func designs() []design {
	return []design{
		{"ashlar", 128, 128, ashlar},
		{"ashlar_moss", 128, 128, mossy(ashlar)},
		{"slate", 128, 128, slate},
		{"slate_moss", 128, 128, mossy(slate)},
		{"brick", 128, 128, brick},
		{"dressed", 64, 64, dressed(palette.Sand, 0.5)},
		{"dressed_dark", 64, 64, dressed(palette.Slate, 0.5)},
		{"rock", 256, 256, rock},
		{"rock_hot", 128, 128, hotRock},
		{"flags", 128, 128, flags},
		{"tiles", 128, 128, tiles},
		{"cobbles", 128, 128, cobbles},
		{"turf", 128, 128, turf},
		{"shingles", 64, 64, shingles},
		{"stars", 128, 128, stars},
		{"moulding", 64, 16, moulding},
		{"frieze", 64, 32, frieze},
		{"runes", 128, 16, runes},
		{"ossuary", 64, 64, ossuary},

		{"planks", 64, 64, planks},
		{"books", 128, 64, books},
		{"bronze", 64, 64, plate(palette.Brass, 0.75)},
		{"iron", 64, 64, plate(palette.Grey, 0)},
		{"door", 64, 128, door(palette.Grey, 0.25)},
		{"door_silver", 64, 128, keyDoor(palette.Slate, palette.Hex(0x9fd0ff))},
		{"door_gold", 64, 128, keyDoor(palette.Brass, palette.Hex(0xffc850))},
		{"+0button", 32, 32, button(palette.Hex(0xff2a14))},
		{"+1button", 32, 32, button(palette.Hex(0x920905))},
		{"+abutton", 32, 32, button(palette.Hex(0x2fc4ab))},
		{"{bars", 64, 64, bars},
		{"{ivy", 128, 128, ivy},
		{"{banner", 64, 160, banner},

		{"lamp_fire", 32, 32, lamp(fire)},
		{"lamp_teal", 32, 32, lamp(teal)},
		{"glass_fire", 64, 192, lancet(fire, ruby)},
		{"glass_teal", 64, 192, lancet(teal, ice)},
		{"glass_rose", 256, 256, rose},

		{"*water", 64, 64, water},
		{"*lava", 64, 64, lava},
		{"*teleport", 64, 64, portal},
		{"sky_dusk", 256, 128, scrollingSky},

		{"box_health", 32, 32, crate(palette.Sand, ruby, cross)},
		{"box_mega", 32, 32, crate(palette.Brass, teal, cross)},
		{"box_shells", 32, 32, crate(palette.Blood, fire, shells)},
		{"box_nails", 32, 32, crate(palette.Slate, ice, nails)},
		{"box_rockets", 32, 32, crate(palette.Moss, fire, rocket)},
		{"box_cells", 32, 32, crate(palette.Verdigris, teal, bolt)},
		{"box_powder", 32, 64, crate(palette.Brown, ruby, bolt)},

		{"clip", 16, 16, tool(palette.Rose)},
		{"trigger", 16, 16, tool(palette.Yellow)},
		{"skip", 16, 16, tool(palette.Violet)},
	}
}

// All paints every texture.
func All() []wad.MipTex {
	colors := palette.New()
	var all []wad.MipTex
	for _, d := range designs() {
		t := wad.MipTex{Name: d.name, Width: d.width, Height: d.height}
		texels := d.shade()
		for level := range t.Levels {
			t.Levels[level] = d.reduce(texels, 1<<level, colors)
		}
		all = append(all, t)
	}
	return all
}

// Size returns a texture's size in pixels, and whether there is one of that name.
func Size(name string) (width, height int, ok bool) {
	for _, d := range designs() {
		if d.name == name {
			return d.width, d.height, true
		}
	}
	return 0, 0, false
}

// WAD returns textures as the archive that level editors read.
func WAD(all []wad.MipTex) ([]byte, error) {
	f := wad.File{Lumps: []wad.Lump{{Name: "palette", Type: wad.TypePalette, Data: palette.New().Bytes()}}}
	for _, t := range all {
		f.Lumps = append(f.Lumps, wad.Lump{Name: t.Name, Type: wad.TypeMipTex, Data: t.Append(nil)})
	}
	return f.Encode()
}

// shade paints each pixel, and lights it by the slope of the heights round it.
func (d design) shade() []texel {
	texels := make([]texel, d.width*d.height)
	for i := range texels {
		x, y := float64(i%d.width)+0.5, float64(i/d.width)+0.5
		texels[i] = d.paint(point{x, y, x / float64(d.width), y / float64(d.height)})
	}
	height := func(x, y int) float64 { return texels[(y+d.height)%d.height*d.width+(x+d.width)%d.width].height }
	for i, t := range texels {
		if x, y := i%d.width, i/d.width; !t.glow {
			slope := 0.09*(height(x+1, y)-height(x-1, y)) + 0.17*(height(x, y+1)-height(x, y-1))
			texels[i].color = t.Scale(1 + min(max(slope, -0.55), 0.45))
		}
	}
	return texels
}

// reduce averages squares of texels into palette indices. A square glows, or is a hole, if most of it is.
func (d design) reduce(texels []texel, side int, colors *palette.Palette) (pixels []byte) {
	for top := 0; top < d.height; top += side {
		for left := 0; left < d.width; left += side {
			var sum color
			var solid, glowing int
			for i := range side * side {
				if t := texels[(top+i/side)*d.width+left+i%side]; !t.hole {
					if sum, solid = sum.Add(t.color), solid+1; t.glow {
						glowing++
					}
				}
			}
			switch mean := sum.Scale(1 / float64(max(solid, 1))); {
			case 2*solid < side*side && d.name[0] == '{':
				pixels = append(pixels, palette.Transparent)
			case solid == 0: // the clear part of the sky's upper layer
				pixels = append(pixels, palette.Black)
			case 2*glowing > solid:
				pixels = append(pixels, colors.NearestGlow(mean))
			default:
				pixels = append(pixels, colors.Nearest(mean))
			}
		}
	}
	return pixels
}
