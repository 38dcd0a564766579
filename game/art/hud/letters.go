package hud

import (
	"math"
	"strings"

	"github.com/temblor-engine/temblor/game/art/palette"
)

// strokesOf returns the pen's paths for a large capital, digit or sign. Each
// point is two digits, across and down, on a grid whose last line is 8.
func strokesOf(char rune) string {
	return map[rune]string{
		'A': "083068 1555", 'B': "0008 004051534404 4465674808", 'C': "62502002062858 5866", 'D': "0008 004062664808",
		'E': "0008 005051 0444 085857", 'F': "0008 005051 0444", 'G': "615020020628486664 6444", 'H': "0008 6068 0464",
		'I': "0008", 'J': "4046281807", 'K': "0008 500468", 'L': "0008 085857", 'M': "0800458088", 'N': "08006860",
		'O': "204062664828060220", 'P': "0008 004061644505", 'Q': "204062664828060220 3568", 'R': "0008 004051534404 3468",
		'S': "51401001035557481807", 'T': "01006061 3038", 'U': "000628486660", 'V': "003860", 'W': "0028436880",
		'X': "0068 6008", 'Y': "003460 3438", 'Z': "0100600868 6867",
		'0': "104051574818070110", '1': "123038 1858", '2': "02011040515307085857", '3': "01104051534424 445557481807", '4': "4840050656",
		'5': "500003435457481807", '6': "40200207184857544303", '7': "0100505128", '8': "104051534414030110 1405071848575544", '9': "18385651401001041555",
		'-': "1444", '/': "4008", ':': "0202 0606",
	}[char]
}

type stroke struct{ x0, y0, x1, y1 float64 }

// glyph returns a character's strokes, with serifs if it is a letter, and its width on the grid.
func glyph(char rune) (strokes []stroke, width float64) {
	for path := range strings.FieldsSeq(strokesOf(char)) {
		at := func(i int) float64 { return float64(path[i] - '0') }
		for i := 0; i+3 < len(path); i += 2 {
			strokes = append(strokes, stroke{at(i), at(i + 1), at(i + 2), at(i + 3)})
			width = max(width, at(i), at(i+2))
		}
		for _, end := range []int{0, len(path) - 2} {
			if x, y := at(end), at(end+1); char >= 'A' && (y == 0 || y == 8) && path[:2] != path[len(path)-2:] {
				strokes = append(strokes, stroke{x - 0.5, y, x + 0.5, y})
			}
		}
	}
	return strokes, width
}

// A lettering is a size and a metal for large letters, which are drawn with a broad pen and bevelled.
type lettering struct {
	height       int     // of the picture, outline included
	unit, weight float64 // in pixels: a step across the grid, and half the width of a stem
	metal        func(brightness float64) color
}

func (l lettering) write(text string) *canvas {
	thin := 0.62 * l.weight
	step := (float64(l.height) - 2 - 2*thin) / 8
	var strokes []stroke
	pen := 1 + l.weight + l.unit/2
	for _, char := range text {
		own, width := glyph(char)
		for _, s := range own {
			strokes = append(strokes, stroke{pen + s.x0*l.unit, 1 + thin + s.y0*step, pen + s.x1*l.unit, 1 + thin + s.y1*step})
		}
		pen += (width+1.4)*l.unit + 2*l.weight
	}
	// depth is 1 on the pen's path and 0 at the edge of its mark.
	depth := func(x, y float64) float64 {
		nearest := 4.0
		for _, s := range strokes {
			if x > min(s.x0, s.x1)-2*l.weight && x < max(s.x0, s.x1)+2*l.weight {
				px, py, dx, dy := (x-s.x0)/l.weight, (y-s.y0)/thin, (s.x1-s.x0)/l.weight, (s.y1-s.y0)/thin
				along := palette.Clamp((px*dx + py*dy) / max(dx*dx+dy*dy, 1e-9))
				px, py = px-along*dx, py-along*dy
				nearest = min(nearest, px*px+py*py)
			}
		}
		return 1 - math.Sqrt(nearest)
	}
	return newCanvas(int(pen-l.weight-0.9*l.unit+2), l.height).paint(func(x, y float64) (color, bool) {
		d := depth(x, y)
		if d < 0 {
			return color{}, false
		}
		slope := (depth(x+0.1, y+0.14) - d) * l.weight * 4
		return l.metal(0.88 - 0.36*y/float64(l.height) + 0.24*slope + 0.2*(palette.Noise(9).Fractal(x/64, y/64, 16, 16, 2)-0.5)), true
	}).outlined(ink())
}

// logo is the game's name, lit from below by the trace of a seismograph.
func logo(height int) *canvas {
	h := float64(height)
	name := lettering{height * 3 / 4, h / 11, h / 11.5, gold}.write("TEMBLOR")
	width := float64(name.width)
	trace := func(x float64) float64 {
		fromMiddle := 4.2 * (x/width - 0.5)
		shock := math.Exp(-fromMiddle * fromMiddle)
		return h * (0.85 + 0.13*shock*zigzag(x/h*2.6)*(0.75+0.25*zigzag(x/h*0.9)))
	}
	for i, pixel := range name.pixels {
		glow := palette.Smooth(0.3*h, 0.8*h, float64(i/name.width))
		name.pixels[i] = pixel.Mix(ember().Scale(1.7*pixel.R), 0.8*glow)
	}
	return newCanvas(name.width, height).paint(func(x, y float64) (color, bool) {
		taper := math.Sqrt(math.Sin(math.Pi * x / width))
		off := math.Abs(y-trace(x)) / math.Hypot(1, 10*(trace(x+0.05)-trace(x-0.05))) / (taper * (0.5 + h/70))
		return palette.Fire.At(0.6 + 0.5*taper - 0.4*off), off < 1
	}).outlined(ink()).draw(0, 0, name)
}
