package hud

import (
	"math"
	"strconv"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
)

const barWidth, barHeight = 320, 24

// statusBar returns the pictures of gfx.wad.
func (s *studio) statusBar() gallery {
	g := gallery{
		"sbar": slab(barWidth, barHeight), "ibar": inventoryBar(), "scorebar": slab(barWidth, barHeight),
		"backtile": newCanvas(64, 64).fill(func(x, y float64) (color, bool) {
			inside, lit := bevel(math.Mod(x+16*math.Floor(y/16), 32), math.Mod(y, 16), 32, 16)
			return stone(x, y, 0.2+0.1*lit*palette.Smooth(2, 0, inside)), true
		}),
		"disc": s.icon("invulner", front(24, 24)), "net": badge("/"), "turtle": badge("-"), "ram": badge(":"),

		"sb_shells": rounds(3, shell), "sb_nails": rounds(4, nail), "sb_rocket": rounds(2, rocket), "sb_cells": rounds(2, battery),
		"sb_key1": s.icon("w_s_key", slanted()), "sb_key2": s.icon("w_g_key", slanted()),
		"sb_invis": s.icon("invisibl", rig.View{Width: 16, Height: 16, Yaw: 90}), "sb_invuln": s.icon("invulner", front(16, 16)),
		"sb_suit": s.icon("suit", front(16, 16)), "sb_quad": s.icon("quaddama", front(16, 16)),

		"face_quad":   face(mood{helm: palette.Blue, eyes: palette.Hex(0x9fd0ff)}),
		"face_invul2": face(mood{helm: palette.Yellow, eyes: palette.Hex(0xffdd7c)}),
		"face_invis":  face(mood{helm: palette.Slate, eyes: teal(), unseen: true}),
		"face_inv2":   face(mood{helm: palette.Yellow, eyes: ember(), unseen: true}),
	}
	for _, x := range []int{0, 112, 224} {
		g["sbar"].draw(x, 0, slab(barHeight, barHeight))
	}
	for i := range 5 {
		m, n := mood{helm: palette.Slate, wounds: float64(i) / 4}, strconv.Itoa(i+1)
		g["face"+n] = face(m)
		m.wincing = true
		g["face_p"+n] = face(m)
	}
	for grade := range 3 {
		view := front(24, 24)
		view.Skin = grade
		g["sb_armor"+strconv.Itoa(grade+1)] = s.icon("armor", view)
	}
	for i, light := range []color{ember(), teal(), blood(0.65), palette.Hex(0x9fd0ff)} {
		g["sb_sigil"+strconv.Itoa(i+1)] = newCanvas(8, 16).paint(func(x, y float64) (color, bool) {
			return light.Scale(0.75 - 0.25*math.Copysign(1, x-4) + 0.1*math.Copysign(1, 8-y)), math.Abs(x-4)/3.4+math.Abs(y-8)/7 < 1
		}).outlined(ink())
	}
	addNumerals(g)
	s.addWeapons(g)
	return g
}

func front(width, height int) rig.View { return rig.View{Width: width, Height: height, Yaw: 180} }
func slanted() rig.View                { return rig.View{Width: 16, Height: 16, Yaw: 90, Roll: 40} }

func badge(sign string) *canvas {
	return slab(32, 32).drawCentered(4, lettering{24, 2.6, 2.6, blood}.write(sign))
}

func addNumerals(g gallery) {
	for prefix, metal := range map[string]func(float64) color{"num_": bone, "anum_": blood} {
		l := lettering{22, 2.6, 2.7, metal}
		for digit := range 10 {
			g[prefix+strconv.Itoa(digit)] = newCanvas(24, 24).drawCentered(1, l.write(strconv.Itoa(digit)))
		}
		g[prefix+"minus"] = newCanvas(24, 24).drawCentered(1, l.write("-"))
		g[prefix+"colon"] = newCanvas(16, 24).drawCentered(1, l.write(":"))
		l.unit = 1.8
		g[prefix+"slash"] = newCanvas(16, 24).drawCentered(1, l.write("/"))
	}
}

// addWeapons draws each gun as carried, in hand, and in the five flashes of one just found.
func (s *studio) addWeapons(g gallery) {
	for name, model := range map[string]string{
		"shotgun": "g_shot1", "sshotgun": "g_shot", "nailgun": "g_nail", "snailgun": "g_nail2", "rlaunch": "g_rock", "srlaunch": "g_rock2", "lightng": "g_light",
	} {
		gun := s.portrait(model, rig.View{Width: 24, Height: 16, Yaw: 215, Pitch: 8, Roll: -10})
		g["inv_"+name] = gun.tinted(func(c color) color { return c.Scale(1.1) }).outlined(ink())
		g["inv2_"+name] = gun.tinted(func(c color) color { return c.Scale(1.5) }).outlined(palette.Fire.At(0.35))
		for i := range 5 {
			heat := 1 - float64(i)/5
			g["inva"+strconv.Itoa(i+1)+"_"+name] = gun.tinted(func(c color) color { return c.Mix(gold(1), 0.7*heat) }).outlined(palette.Fire.At(heat))
		}
	}
}

// inventoryBar has a counter for each kind of ammunition along its top, and a place for each weapon and item.
func inventoryBar() *canvas {
	c := newCanvas(barWidth, barHeight).fill(func(x, y float64) (color, bool) { return stone(x, y, 0.24), true })
	for i, light := range []color{blood(0.5), palette.Slate.At(1), ember(), teal()} {
		c.draw(48*i+3, 0, socket(42, 10))
		c.draw(48*i+36, 1, newCanvas(7, 7).paint(func(x, y float64) (color, bool) {
			return light.Scale(1.2 - 0.08*(x+y)/2), math.Abs(x-3.5)+math.Abs(y-3.5) < 3.2
		}))
	}
	x := 0
	for _, width := range []int{24, 24, 24, 24, 24, 24, 48, 16, 16, 16, 16, 16, 16, 8, 8, 8, 8} {
		c.draw(x, 10, socket(width, 14))
		x += width
	}
	return c
}

// A round of ammunition gives its radius, from 0 to 1, and its colour at each height from top (0) to bottom (1).
type round func(down float64) (radius float64, c color)

// rounds stands some side by side.
func rounds(n int, kind round) *canvas {
	return newCanvas(24, 24).paint(func(x, y float64) (color, bool) {
		if x < 2 || x > 22 || y < 2 || y > 22 {
			return color{}, false
		}
		radius, c := kind((y - 2) / 20)
		across := (2*math.Mod((x-2)/20*float64(n), 1) - 1) / radius
		return c.Scale(1.25 - 0.55*math.Abs(across+0.35)), math.Abs(across) < 1
	}).outlined(ink())
}

func shell(down float64) (float64, color) {
	switch {
	case down > 0.92:
		return 0.95, gold(0.6)
	case down > 0.65:
		return 0.8, gold(0.75)
	}
	return min(0.8, 0.5+4*down), blood(0.42)
}

func nail(down float64) (float64, color) {
	if down < 0.12 {
		return 0.9, palette.Slate.At(1)
	}
	return min(0.45, 1.6*(1.02-down)), palette.Grey.At(0.8)
}

func rocket(down float64) (float64, color) {
	switch {
	case down < 0.3:
		return 0.05 + 1.1*math.Sqrt(down), blood(0.45)
	case down > 0.75:
		return 0.6 + 1.6*(down-0.75), palette.Slate.At(0.75)
	}
	return 0.62, gold(0.7)
}

func battery(down float64) (float64, color) {
	switch {
	case down < 0.1:
		return 0.35, gold(0.8)
	case down < 0.28 || down > 0.85:
		return 0.88, gold(0.6)
	}
	return 0.75, teal()
}
