package menu

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/edit"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

// draft returns a value that the console does not know of, for a form that acts only when it is accepted.
func draft(text string) *console.Var {
	v := new(console.Var)
	v.Set(text)
	return v
}

// draftOf returns a draft of a variable, or nil if there is no such variable.
func (m *Menu) draftOf(name string) *console.Var {
	if v := m.Console.Var(name); v != nil {
		return draft(v.String())
	}
	return nil
}

// direction returns how a key changes a value, or 0 if it does not.
func direction(key platform.Key) int {
	switch {
	case key == platform.KeyLeft:
		return -1
	case key == platform.KeyRight, isAccept(key):
		return +1
	}
	return 0
}

// button does something. Its caption may be nil.
type button struct {
	menu    *Menu
	caption *console.Var
	press   func()
}

func (m *Menu) button(label string, press func()) row {
	return row{label: label, control: &button{menu: m, press: press}}
}

// link is a button that opens another page.
func (m *Menu) link(label string, open func()) row {
	return row{label: label, control: &button{m, draft("..."), open}}
}

func (b *button) draw(x, y int, _ bool) {
	if b.caption != nil {
		b.menu.Text(x, y, b.caption.String(), canvas.Bronze)
	}
}

func (b *button) key(s keys.Stroke) bool {
	if isAccept(s.Key) {
		b.menu.play(soundEnter)
		b.press()
	}
	return isAccept(s.Key)
}

// option is one value of a choice.
type option struct{ value, label string }

// numbered returns options whose values count from 0.
func numbered(labels ...string) (options []option) {
	for i, label := range labels {
		options = append(options, option{strconv.Itoa(i), label})
	}
	return options
}

// choice goes through a list of values. One that was set at the console is shown as it is.
type choice struct {
	menu    *Menu
	value   *console.Var
	options []option
}

func (m *Menu) choice(label string, v *console.Var, options ...option) row {
	return row{label: label, control: &choice{m, v, options}, absent: v == nil}
}

func (m *Menu) toggle(label string, v *console.Var) row {
	return m.choice(label, v, numbered("Off", "On")...)
}

func (c *choice) index() int {
	return slices.IndexFunc(c.options, func(o option) bool {
		isNumber := strings.Trim(o.value, "-.0123456789") == ""
		return strings.EqualFold(o.value, c.value.String()) || isNumber && console.ParseFloat(o.value) == c.value.Float()
	})
}

func (c *choice) draw(x, y int, _ bool) {
	label := c.value.String()
	if i := c.index(); i >= 0 {
		label = c.options[i].label
	}
	c.menu.Marquee(x, y, max(int(c.menu.Right)-x, 2*cell), label, canvas.Bronze, c.menu.Now)
}

func (c *choice) key(s keys.Stroke) bool {
	step, count := direction(s.Key), len(c.options)
	if step == 0 {
		return false
	}
	c.value.Set(c.options[(max(c.index()+step, -1)+count)%count].value)
	c.menu.play(soundAdjust)
	return true
}

// reduction turns several effects down together, or gives them back their defaults.
type reduction struct {
	menu   *Menu
	vars   []*console.Var
	values []string
}

// reduction takes each variable's name, and its value when it is turned down.
func (m *Menu) reduction(label string, reduced map[string]string) row {
	r := &reduction{menu: m}
	for name, value := range reduced {
		if v := m.Console.Var(name); v != nil {
			r.vars, r.values = append(r.vars, v), append(r.values, value)
		}
	}
	return row{label: label, control: r, absent: len(r.vars) == 0}
}

func (r *reduction) reduced() bool {
	return slices.EqualFunc(r.vars, r.values, func(v *console.Var, value string) bool { return v.String() == value })
}

func (r *reduction) draw(x, y int, _ bool) {
	if r.reduced() {
		r.menu.Text(x, y, "Reduced", canvas.White)
	} else {
		r.menu.Text(x, y, "Normal", canvas.White)
	}
}

func (r *reduction) key(s keys.Stroke) bool {
	if direction(s.Key) == 0 {
		return false
	}
	restore := r.reduced()
	for i, v := range r.vars {
		if restore {
			v.Set(v.Default)
		} else {
			v.Set(r.values[i])
		}
	}
	r.menu.play(soundAdjust)
	return true
}

// span is the values of a slider from left to right, which may fall.
type span struct {
	from, to, step float64
	show           reading
}

// reading is how a slider's value is written.
type reading int

const (
	whole reading = iota
	tenths
	percent
	percentOfWay // from left to right, where the value itself would mean nothing to a player
)

const trackLength = 10 // in characters

type slider struct {
	menu  *Menu
	value *console.Var
	span
	x int // where it was drawn
}

func (m *Menu) slider(label string, v *console.Var, s span) row {
	return row{label: label, control: &slider{menu: m, value: v, span: s, x: wideLabels}, absent: v == nil}
}

// way returns how far along the track the value is, from 0 to 1.
func (s *slider) way() float64 {
	return geom.Clamp((float64(s.value.Float())-s.from)/(s.to-s.from), 0, 1)
}

func (s *slider) steps() float64 { return math.Round(math.Abs(s.to-s.from) / s.step) }

func (s *slider) setStep(step float64) {
	way := geom.Clamp(math.Round(step)/s.steps(), 0, 1)
	// The shortest text for the float, so that a config says 0.7 and not 0.699999.
	text := strconv.FormatFloat(s.from+way*(s.to-s.from), 'f', -1, 32)
	if text != s.value.String() {
		s.value.Set(text)
		s.menu.play(soundAdjust)
	}
}

func (s *slider) draw(x, y int, _ bool) {
	m := s.menu
	s.x = x
	m.Track(x, y, trackLength, float32(s.way()))

	text, value := m.Line(), float64(s.value.Float())
	switch s.show {
	case whole:
		text = text.Float(value, 0)
	case tenths:
		text = text.Float(value, 1)
	case percent:
		text = text.Float(100*value, 0).Add("%")
	case percentOfWay:
		text = text.Int(int(math.Round(100*s.way())), 0, 0).Add("%")
	}
	if x += (trackLength + 2) * cell; float32(x+text.Width()) <= m.Right {
		m.Bytes(x, y, text, canvas.Bronze)
	}
}

func (s *slider) key(stroke keys.Stroke) bool {
	if stroke.Key == platform.Mouse1 {
		if x, _ := s.menu.pointerInPanel(); x >= float32(s.x-cell) && x < float32(s.x+(trackLength+1)*cell) {
			left := float32(s.x + cell/2)
			s.menu.startDrag(func(x float32) { s.setStep(float64(x-left) / ((trackLength - 1) * cell) * s.steps()) })
		}
		return true
	}
	step := direction(stroke.Key)
	if step != 0 {
		s.setStep(s.way()*s.steps() + float64(step))
	}
	return step != 0
}

// field is a line of text.
type field struct {
	menu  *Menu
	value *console.Var
	line  edit.Line
	enter func() // if set, Enter does this
}

const fieldColumns = 18

func (m *Menu) field(label string, v *console.Var, limit int, enter func()) row {
	f := &field{m, v, edit.Line{Limit: limit, Clipboard: m.Clipboard}, enter}
	if v != nil {
		f.line.Set(v.String())
	}
	return row{label: label, control: f, absent: v == nil}
}

func (f *field) draw(x, y int, chosen bool) {
	m := f.menu
	m.TextBox(x-cell, y-cell, fieldColumns, 1)
	text, cursor := f.line.Window(fieldColumns)
	m.Bytes(x, y, text, canvas.Bronze)
	if chosen {
		m.Char(x+cursor*cell, y, screen.CharTextCursor+m.Blink())
	}
}

func (f *field) key(s keys.Stroke) bool {
	if s.Key == platform.KeyEnter && s.Gamepad {
		f.menu.push(&keyboard{field: f})
		return true
	}
	if s.Key == platform.KeyEnter && f.enter != nil {
		f.enter()
		return true
	}
	edited := f.line.Key(s)
	if edited {
		f.value.Set(f.line.String())
	}
	return edited
}

func (f *field) char(char rune) {
	f.line.Type(char)
	f.value.Set(f.line.String())
}
