package hud

import (
	"math"
	"strconv"

	"github.com/temblor-engine/temblor/game/art/models/rig"
	"github.com/temblor-engine/temblor/game/art/palette"
)

// entries is lines of a menu, in the 20 pixels that each is given.
func entries(lines ...string) *canvas {
	return column(lettering{17, 1.4, 1.55, gold}, 20, 1, lines...)
}

func column(l lettering, pitch, top int, lines ...string) *canvas {
	c, widest := newCanvas(screenWidth, pitch*len(lines)), 0
	for i, line := range lines {
		text := l.write(line)
		c.draw(0, top+i*pitch, text)
		widest = max(widest, text.width)
	}
	return c.crop(0, 0, widest, c.height)
}

func heading(text string) *canvas {
	words := lettering{16, 1.35, 1.5, bone}.write(text)
	return slab(words.width+24, 24).drawCentered(4, words)
}

// menus returns the pictures that are files of their own.
func (s *studio) menus() gallery {
	g := gallery{
		"mainmenu": entries("SINGLE PLAYER", "MULTIPLAYER", "OPTIONS", "HELP", "QUIT"), "menumods": entries("MODS"),
		"sp_menu": entries("NEW GAME", "LOAD", "SAVE"), "sp_maps": entries("LEVELS"), "skillmenu": entries("EASY", "NORMAL", "HARD", "NIGHTMARE"),
		"mp_menu": entries("JOIN A GAME", "NEW GAME", "SETUP"),
		"inter":   column(lettering{20, 1.6, 1.8, gold}, 40, 10, "TIME", "SECRETS", "KILLS"),

		"ttl_main": logo(28), "qplaque": plaque(), "bigbox": slab(72, 72),
		"help0": s.controlsPage(), "help1": s.itemsPage(), "help2": s.monstersPage(),
	}
	for name, text := range map[string]string{
		"ttl_sgl": "SINGLE PLAYER", "ttl_cstm": "CONTROLS", "p_multi": "MULTIPLAYER", "p_option": "OPTIONS", "p_load": "LOAD", "p_save": "SAVE",
		"pause": "PAUSED", "loading": "LOADING", "ranking": "RANKING", "complete": "COMPLETED", "finale": "CONGRATULATIONS",
	} {
		g[name] = heading(text)
	}
	for i := range 6 {
		g["menudot"+strconv.Itoa(i+1)] = jewel(float64(i) / 6)
	}
	box := slab(24, 32)
	frame := newCanvas(32, 40).draw(4, 4, box)
	for across, side := range map[string][2]int{"l": {0, 8}, "m": {8, 16}, "r": {24, 8}} {
		for down, y := range map[string]int{"t": 0, "m": 8, "b": 32} {
			g["box_"+down+across] = frame.crop(side[0], y, side[1], cell)
		}
	}
	g["box_mm2"] = frame.crop(8, 16, 16, cell)
	return g
}

// jewel is the cursor: an eight-sided stone, a part of the way through a quarter turn.
func jewel(turn float64) *canvas {
	return newCanvas(16, 20).paint(func(x, y float64) (color, bool) {
		across := (x - 8) / (6.5 * (1 - math.Abs(y-9.5)/8.5))
		if math.Abs(y-9.5) >= 8.5 || math.Abs(across) > 1 {
			return color{}, false
		}
		facet := math.Floor(math.Asin(across)/(math.Pi/3)-turn) + turn + 0.5
		return palette.Fire.At(0.72 - 0.17*facet - 0.12*math.Copysign(1, y-9.5)), true
	}).outlined(ink())
}

// plaque stands beside the menus: a pillar of slate with a crack of fire down it.
func plaque() *canvas {
	const width, height = 32, 144
	return slab(width, height).paint(func(x, y float64) (color, bool) {
		girth := math.Sqrt(max(0, math.Sin(math.Pi*(y-4)/(height-8))))
		off := math.Abs(x-width/2-girth*(5*zigzag(y/43)+2.2*zigzag(y/13))) / (3*girth + 0.01)
		if off < 1 {
			return palette.Fire.At(1.1 - 0.7*off), true
		}
		return stone(x, y, 0.24).Mix(palette.Fire.At(0.3), (3-off)/2.5), off < 3 && x > 2 && x < width-2
	})
}

const screenWidth, screenHeight = 320, 200

func (s *studio) page(title *canvas, number int) *canvas {
	footer := "Page " + strconv.Itoa(number) + " of 3. Arrow keys turn it."
	return slab(screenWidth, screenHeight).drawCentered(7, title).drawCentered(screenHeight-13, s.font.write(footer, bronze))
}

func pageTitle(text string) *canvas { return lettering{17, 1.4, 1.55, gold}.write(text) }

func (s *studio) controlsPage() *canvas {
	c := s.page(logo(48), 1)
	c.drawCentered(57, s.font.write("The earth has split the abbey open.", plain))
	c.drawCentered(67, s.font.write("Go down, and see what came out.", plain))
	for i, line := range [][2]string{
		{"W A S D", "Move"}, {"Mouse", "Look"}, {"Left button", "Attack"}, {"Space", "Jump, swim up"},
		{"1 to 8, wheel", "Choose a weapon"}, {"F6, F9", "Quick save, load"}, {"Tab", "Scores"}, {"Shift+Escape", "Console"},
	} {
		c.draw(148-len(line[0])*cell, 86+12*i, s.font.write(line[0], bronze)).draw(164, 86+12*i, s.font.write(line[1], plain))
	}
	return c
}

func (s *studio) itemsPage() *canvas {
	c := s.page(pageTitle("RELICS"), 2)
	for i, item := range [][3]string{
		{"armor", "Armour", "Green is good; red is best."}, {"w_g_key", "Keys", "Open the doors of their metal."},
		{"quaddama", "Quad damage", "Four times the harm you do."}, {"invulner", "Ward", "Nothing hurts you, for a while."},
		{"invisibl", "Ring of shadows", "Only your eyes show."}, {"suit", "Diving suit", "Breathe in water and in slime."},
	} {
		y := 28 + 26*i
		c.draw(20, y, s.icon(item[0], rig.View{Width: 24, Height: 24, Yaw: 140}))
		c.draw(52, y+3, s.font.write(item[1], bronze)).draw(52, y+13, s.font.write(item[2], plain))
	}
	return c
}

func (s *studio) monstersPage() *canvas {
	c := s.page(pageTitle("WHAT CAME OUT"), 3)
	for i, monster := range [][3]string{{"dog", "Hound", "Leaps"}, {"soldier", "Brother", "Shoots"}, {"knight", "Knight", "Charges"}, {"ogre", "Ogre", "Lobs"}} {
		card := socket(76, 136).draw(2, 4, s.icon(monster[0], rig.View{Width: 72, Height: 104, Yaw: 155, Pitch: 5}))
		card.drawCentered(112, s.font.write(monster[1], bronze)).drawCentered(123, s.font.write(monster[2], plain))
		c.draw(6+77*i, 30, card)
	}
	return c.drawCentered(172, s.font.write("Make one hit another, and they fight.", plain))
}
