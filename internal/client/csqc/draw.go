package csqc

import (
	"math"
	"path"
	"strings"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/screen"
	"github.com/temblor-engine/temblor/internal/vm"
)

const (
	maxPictures = 4096    // Ironwail has room for 512
	maxQuads    = 1 << 18 // in one frame
	// The flags of precache_pic.
	pictureRepeats, pictureIsNeeded = 1 << 2, 1 << 9
)

// painter is the state of the builtins that draw flat things.
type painter struct {
	pictures map[string]picture // by the program's names
	drawing  bool               // the screen is between Begin and End
	quads    int
}

type picture struct {
	name    string // the screen's
	repeats bool
}

func (p *program) drawingBuiltins() []vm.Builtin {
	// Outside a frame there is nothing to draw on.
	draws := func(draw func(*vm.Machine)) func(*vm.Machine) {
		return func(m *vm.Machine) {
			if p.drawing {
				draw(m)
			}
		}
	}
	return []vm.Builtin{
		{Name: "iscachedpic", Number: 316, Func: p.isCached},
		{Name: "precache_pic", Number: 317, Func: p.precachePicture},
		{Name: "drawgetimagesize", Number: 318, Func: p.pictureSize},
		{Name: "drawcharacter", Number: 320, Func: draws(func(m *vm.Machine) { p.write(m, string([]byte{byte(m.Int(1))}), canvas.White) })},
		{Name: "drawrawstring", Number: 321, Func: draws(func(m *vm.Machine) { p.write(m, m.Text(1), canvas.White) })},
		{Name: "drawpic", Number: 322, Func: draws(func(m *vm.Machine) {
			p.drawPart(rectangle(m.Vector(0), m.Vector(2)), m.Text(1), canvas.Rect{W: 1, H: 1}, color(m, 3))
		})},
		{Name: "drawfill", Number: 323, Func: draws(func(m *vm.Machine) {
			to, _ := upright(rectangle(m.Vector(0), m.Vector(1)), canvas.Rect{})
			p.count(1)
			p.screen.Fill(to, color(m, 2))
		})},
		{Name: "drawsetcliparea", Number: 324, Func: draws(func(m *vm.Machine) {
			p.screen.Clip(canvas.Rect{X: m.Float(0), Y: m.Float(1), W: m.Float(2), H: m.Float(3)})
		})},
		{Name: "drawresetcliparea", Number: 325, Func: draws(func(*vm.Machine) { p.screen.Unclip() })},
		{Name: "drawstring", Number: 326, Func: draws(func(m *vm.Machine) {
			text, ink := unmark(m.Text(1))
			p.write(m, text, ink)
		})},
		{Name: "stringwidth", Number: 327, Func: stringWidth},
		{Name: "drawsubpic", Number: 328, Func: draws(func(m *vm.Machine) {
			p.drawPart(rectangle(m.Vector(0), m.Vector(1)), m.Text(2), rectangle(m.Vector(3), m.Vector(4)), color(m, 5))
		})},
	}
}

// scale returns the pixels in one of the program's units.
func (p *program) scale() float32 {
	return max(min(p.screen.BarScale.Float(), float32(p.screen.Width)/screen.PanelWidth), 1)
}

// size returns the window's, in the program's units.
func (p *program) size() geom.Vec3 {
	return geom.Vec3{float32(p.screen.Width) / p.scale(), float32(p.screen.Height) / p.scale()}
}

// paint calls a function that may draw.
func (p *program) paint(fn vm.Func, args ...float32) {
	p.screen.Use(p.screen.Place(0, 0, p.scale(), canvas.Start, canvas.Start))
	p.drawing, p.quads = true, 0
	p.call(fn, args...)
	p.drawing = false
}

// drawPanel calls CSQC_DrawHud or CSQC_DrawScores.
func (p *program) drawPanel(fn vm.Func, scoresHeld bool) {
	size := p.size()
	p.globals.SetVector(parm(0), size)
	p.paint(fn, size[0], truth(scoresHeld))
}

func (p *program) count(quads int) {
	if p.quads += quads; p.quads > maxQuads {
		p.vm.Failf("drew more than %d things in one frame", maxQuads)
	}
}

func rectangle(corner, size geom.Vec3) canvas.Rect {
	return canvas.Rect{X: corner[0], Y: corner[1], W: size[0], H: size[1]}
}

// color reads a builtin's colour from argument i, and its opacity from the next.
func color(m *vm.Machine, i int) (c stream.Color) {
	rgb := m.Vector(i)
	for channel, level := range [...]float32{rgb[0], rgb[1], rgb[2], m.Float(i + 1)} {
		c[channel] = uint8(geom.ToInt(geom.Clamp(level*255+0.5, 0, 255)))
	}
	return c
}

// upright turns a negative size into a mirrored source.
func upright(to, from canvas.Rect) (_, _ canvas.Rect) {
	if to.W < 0 {
		to.X, to.W, from.X, from.W = to.X+to.W, -to.W, from.X+from.W, -from.W
	}
	if to.H < 0 {
		to.Y, to.H, from.Y, from.H = to.Y+to.H, -to.H, from.Y+from.H, -from.H
	}
	return to, from
}

// unmark removes the first byte of a text that is to be in the font's second colour.
func unmark(text string) (string, canvas.Ink) {
	if text != "" && (text[0] == 1 || text[0] == 2) {
		return text[1:], canvas.Bronze
	}
	return text, canvas.White
}

// write draws text at a builtin's first argument. The size, colour and opacity start at its third.
func (p *program) write(m *vm.Machine, text string, ink canvas.Ink) {
	at := rectangle(m.Vector(0), m.Vector(2))
	p.screen.Color = color(m, 3)
	p.count(len(text))
	for i := range len(text) {
		p.screen.Stretch(at, p.screen.Font[text[i]|byte(ink)])
		at.X += at.W
	}
}

func stringWidth(m *vm.Machine) {
	text, width := m.Text(0), float32(canvas.Cell)
	if m.Float(1) != 0 {
		text, _ = unmark(text)
	}
	if m.NumArgs() > 2 {
		width = m.Float(2)
	}
	m.ReturnFloat(width * float32(len(text)))
}

// picture finds "gfx/NAME" or "NAME" in gfx.wad, and anything else, or that too, as a file. It may be nil.
func (p *program) picture(name string) (*canvas.Picture, picture) {
	known, ok := p.pictures[name]
	if !ok {
		if len(p.pictures) == maxPictures {
			p.vm.Failf("no room for the picture %s: the most is %d", name, maxPictures)
		} else if p.pictures == nil {
			p.pictures = map[string]picture{}
		}
		name = strings.Clone(name)
		known.name = strings.ToLower(strings.TrimPrefix(name, "gfx/"))
		if strings.ContainsAny(known.name, "./") || p.screen.Pic(known.name) == nil {
			if known.name = strings.TrimSuffix(name, path.Ext(name)); !strings.Contains(name, "/") {
				known.name = "./" + known.name
			}
		}
		if p.pictures[name] = known; p.screen.Pic(known.name) == nil {
			p.Console.Debugf("%s: there is no picture %s\n", p.name, name)
		}
	}
	return p.screen.Pic(known.name), known
}

func (p *program) isCached(m *vm.Machine) {
	known, ok := p.pictures[m.Text(0)]
	m.ReturnBool(ok && p.screen.Pic(known.name) != nil)
}

func (p *program) precachePicture(m *vm.Machine) {
	flags := 0
	if m.NumArgs() > 1 {
		flags = m.Int(1)
	}
	pic, known := p.picture(m.Text(0))
	if flags&pictureRepeats != 0 {
		p.pictures[strings.Clone(m.Text(0))] = picture{known.name, true}
	}
	if m.ReturnWord(m.Word(0)); pic == nil && flags&pictureIsNeeded != 0 {
		m.ReturnWord(0)
	}
}

func (p *program) pictureSize(m *vm.Machine) {
	var size geom.Vec3
	if pic, _ := p.picture(m.Text(0)); pic != nil {
		size = geom.Vec3{float32(pic.Width), float32(pic.Height)}
	}
	m.ReturnVector(size)
}

// drawPart fills a rectangle with some of a picture, whose whole is 1 by 1.
func (p *program) drawPart(to canvas.Rect, name string, from canvas.Rect, tint stream.Color) {
	pic, known := p.picture(name)
	if pic == nil {
		return
	}
	p.screen.Color = tint
	draw := func(to, from canvas.Rect) {
		w, h := float32(pic.Width), float32(pic.Height)
		p.count(1)
		p.screen.Part(to, pic, canvas.Rect{X: from.X * w, Y: from.Y * h, W: from.W * w, H: from.H * h})
	}
	if to, from = upright(to, from); !known.repeats || !(from.W > 0 && from.H > 0) {
		draw(to, from)
		return
	}
	// Pictures share textures, so one that repeats is drawn a tile at a time.
	floor := func(f float32) float32 { return float32(math.Floor(float64(f))) }
	across, down := to.W/from.W, to.H/from.H
	for v := from.Y; v < from.Y+from.H; v = floor(v) + 1 {
		p.count(1) // so that even a row of nothing comes to an end
		for u := from.X; u < from.X+from.W; u = floor(u) + 1 {
			w, h := min(floor(u)+1, from.X+from.W)-u, min(floor(v)+1, from.Y+from.H)-v
			draw(canvas.Rect{X: to.X + (u-from.X)*across, Y: to.Y + (v-from.Y)*down, W: w * across, H: h * down},
				canvas.Rect{X: u - floor(u), Y: v - floor(v), W: w, H: h})
		}
	}
}
