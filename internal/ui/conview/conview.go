// Package conview shows the console: the panel that slides down over the game,
// the line typed into it, the newest messages at the top of the view, and the
// chat line under them.
//
// The log keeps lines as they were printed. They are wrapped as they are drawn,
// newest first, so a resized window reflows them and a frame costs only what is
// in sight. Its counterpart in the C engine is console.c.
package conview

import (
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/ui/screen"
	"github.com/temblor-engine/temblor/internal/vfs"
)

const cell = canvas.Cell

// View is the console's panel.
type View struct {
	*screen.Screen
	console *console.Console
	files   *vfs.FS
	version string
	prompt  prompt

	opacity, brightness, speed, notifyTime, notifyCenter, fade, fadeTime *console.Var

	lowered  float32 // the part of the window that it covers
	full     bool    // there is no level behind it
	movedAt  float64
	scroll   int     // rows back from the newest
	newest   float64 // the time of the last line that scroll has allowed for
	notified float64 // lines up to this time are no longer news
	starts   []int   // of the rows of one line
}

// New registers the console's variables, and condump. clipboard may be nil.
func New(s *screen.Screen, con *console.Console, files *vfs.FS, version string, clipboard func() string) *View {
	v := &View{
		Screen: s, console: con, files: files, version: version, prompt: newPrompt(con, files, clipboard), notified: -1,
		opacity:      con.AddVar("scr_conalpha", "0.5", console.Archive, "The opacity of the console's background over a level."),
		brightness:   con.AddVar("scr_conbrightness", "1", console.Archive, "The brightness of the console's background."),
		speed:        con.AddVar("scr_conspeed", "2000", console.Archive, "How fast the console slides, in 600ths of the window a second; 0 is at once."),
		notifyTime:   con.AddVar("con_notifytime", "3", 0, "The seconds for which a message stays at the top of the view."),
		fade:         con.AddVar("con_notifyfade", "0", console.Archive, "Have the messages at the top of the view fade away."),
		fadeTime:     con.AddVar("con_notifyfadetime", "0.5", console.Archive, "The seconds that that takes."),
		notifyCenter: con.AddVar("con_notifycenter", "0", console.Archive, "Centre the messages at the top of the view."),
	}
	con.AddCommand("condump", "condump [NAME]: write the console's text to NAME.txt, or condump.txt.", v.dump)
	return v
}

func (v *View) dump(a console.Args) {
	name := a.Word(1)
	if name == "" {
		name = "condump"
	}
	if !strings.EqualFold(path.Ext(name), ".txt") { // so that it can never replace a config or a save
		name += ".txt"
	}
	var lines []string
	for line := range v.console.Backward {
		lines = append(lines, string(console.AppendPlain(nil, string(line.Text)))+"\n")
	}
	slices.Reverse(lines)
	if err := v.files.Write(name, []byte(strings.Join(lines, ""))); err != nil {
		v.console.Warnf("%v\n", err)
		return
	}
	v.console.Printf("Dumped console text to %s.\n", name)
}

// Reload turns to the history of the game that is now on the search path.
func (v *View) Reload() { v.prompt.history = history{files: v.files} }

// Reset drops what was being typed, and scrolls to the newest line.
func (v *View) Reset() {
	v.prompt.reset()
	v.scroll = 0
}

// Type takes a character.
func (v *View) Type(char rune) {
	v.prompt.typeChar(char)
	v.prompt.touchedAt = v.Now
}

// Key takes a key.
func (v *View) Key(s keys.Stroke) {
	const notch = 2
	step := notch
	if s.Ctrl || s.Shift {
		_, height := v.ConsoleSize()
		step = max(int(v.lowered*float32(height))/cell-4, notch)
	}
	switch key := s.Key; {
	case key == platform.KeyPageUp, key == platform.WheelUp:
		v.scroll += step
	case key == platform.KeyPageDown, key == platform.WheelDown:
		v.scroll = max(v.scroll-step, 0)
	case key == platform.KeyHome && s.Ctrl:
		v.scroll = console.MaxLines * console.MaxLineLength // Draw finds the real end
	case key == platform.KeyEnd && s.Ctrl:
		v.scroll = 0
	case key == 'l' && s.Ctrl:
		v.console.Clear()
	default:
		if key == platform.KeyEnter {
			v.scroll = 0
		}
		v.prompt.key(s)
		v.prompt.touchedAt = v.Now
	}
}

// Position is where the console belongs.
type Position int

// The positions.
const (
	Raised Position = iota
	Half
	Full // for want of a level to show
)

// Slide moves the console toward a position, by the time since the last call, or at once.
func (v *View) Slide(to Position, atOnce bool) {
	const unit, longestFrame = 600, 0.1
	target := float32(to) / float32(Full)
	step := v.speed.Float() / unit * float32(min(max(v.Now-v.movedAt, 0), longestFrame))
	if atOnce || to == Full || v.speed.Float() <= 0 {
		v.lowered = target
	} else {
		v.lowered = min(max(target, v.lowered-step), v.lowered+step)
	}
	v.full, v.movedAt = to == Full, v.Now
}

// Visible reports whether any of the console is in the window.
func (v *View) Visible() bool { return v.lowered > 0 }

// DrawBackground draws the panel with nothing on it.
func (v *View) DrawBackground() {
	width, height := v.ConsoleSize()
	opacity := v.opacity.Float()
	if v.full {
		opacity = 1
	}
	v.Use(v.ConsoleSpace(v.lowered))
	if pic := v.Pic("gfx/conback"); pic != nil {
		v.Color = canvas.Gray(v.brightness.Float(), opacity)
		v.Stretch(canvas.Box(0, 0, width, height), pic)
		v.SetOpacity(1)
	} else {
		v.Fill(canvas.Box(0, 0, width, height), canvas.Gray(0.1*v.brightness.Float(), opacity))
	}
}

// DrawPanel draws the console, and if it has the keyboard, the line being typed.
func (v *View) DrawPanel(focus bool) {
	v.DrawBackground()
	width, height := v.ConsoleSize()
	v.drawLog(height - 3*cell)
	if focus {
		v.drawPrompt(height - 2*cell)
	}
	if help := v.prompt.help; focus && help != "" {
		const readFor = 1.5 // seconds before a long one starts to move
		v.SetOpacity(0.75)
		v.Marquee(cell, height-cell, width-2*cell, help, canvas.Bronze, v.Now-v.prompt.touchedAt-readFor)
	} else {
		v.Text(width-len(v.version)*cell, height-cell, v.version, canvas.White)
	}
}

// columns leaves a margin of one character on each side.
func (v *View) columns() int {
	width, _ := v.ConsoleSize()
	return width/cell - 2
}

// drawLog draws rows upward from bottom.
func (v *View) drawLog(bottom int) {
	v.holdScroll()
	lowest := bottom
	if v.scroll > 0 {
		lowest -= 2 * cell
		for column := 0; column < v.columns(); column += 4 {
			v.Char((column+1)*cell, bottom, '^')
		}
	}
	y := bottom + v.scroll*cell
	for text := range v.rows {
		if float32(y+cell) < v.Top {
			return
		}
		if y <= lowest {
			v.Bytes(cell, y, text, canvas.White)
		}
		y -= cell
	}
	// The oldest row is in sight or below it, so scroll no further than puts it at the top.
	v.scroll = max(v.scroll-max(y+cell-int(v.Top), 0)/cell, 0)
}

// holdScroll keeps the same rows in sight while new ones arrive under them.
func (v *View) holdScroll() {
	for _, time := range v.rows {
		if v.scroll == 0 || time <= v.newest {
			break
		}
		v.scroll++
	}
	v.newest = v.Now
}

func (v *View) drawPrompt(y int) {
	const bright, dark = 15, 2 // of the palette
	p := &v.prompt
	text, cursor := p.line.Window(v.columns() - 1)
	v.Char(cell, y, ']')
	v.Bytes(2*cell, y, text, canvas.White)
	v.SetOpacity(0.75)
	v.Text((2+len(text))*cell, y, p.hint, canvas.Bronze)
	v.SetOpacity(1)
	if x := (2 + cursor) * cell; int((v.Now-p.touchedAt)*4)%2 == 0 {
		v.Fill(canvas.Box(x+1, y+1, 2, cell), v.Paint(dark))
		v.Fill(canvas.Box(x, y, 2, cell), v.Paint(bright))
	}
}
