package builtin

import (
	"strconv"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

const maxTokens = 64

func (l *library) strings() []vm.Builtin {
	// text makes a builtin of a function that appends its result.
	text := func(build func(out []byte, m *vm.Machine) []byte) func(*vm.Machine) {
		return func(m *vm.Machine) {
			l.text = build(l.text[:0], m)
			m.ReturnText(l.text)
		}
	}
	return []vm.Builtin{
		{Name: "ftos", Number: 26, Func: text(ftos)},
		{Name: "vtos", Number: 27, Func: text(vtos)},
		{Name: "etos", Number: 65, Func: text(etos)},
		{Name: "stof", Number: 81, Func: func(m *vm.Machine) { m.ReturnFloat(float32(vm.Atof(m.Text(0)))) }},
		{Name: "strlen", Number: 114, Func: func(m *vm.Machine) { m.ReturnFloat(float32(len(m.Text(0)))) }},
		{Name: "strcat", Number: 115, Func: text(func(out []byte, m *vm.Machine) []byte { return AppendArgs(out, m, 0) })},
		{Name: "substring", Number: 116, Func: text(substring)},
		{Name: "stov", Number: 117, Func: stov},
		{Name: "strzone", Number: 118, Func: l.strzone},
		{Name: "strunzone", Number: 119, Func: l.strunzone},
		{Name: "str2chr", Number: 222, Func: str2chr},
		{Name: "chr2str", Number: 223, Func: text(chr2str)},
		{Name: "strconv", Number: 224, Func: text(convert)},
		{Name: "tokenize", Number: 441, Func: l.tokenize},
		{Name: "argv", Number: 442, Func: l.argv},
		{Name: "argc", Func: func(m *vm.Machine) { m.ReturnFloat(float32(len(l.tokens))) }},
		{Name: "tokenize_console", Number: 514, Func: l.tokenize},
		{Name: "sprintf", Number: 627, Func: text(l.sprintf)},
	}
}

func ftos(out []byte, m *vm.Machine) []byte {
	if whole := m.Int(0); float32(whole) == m.Float(0) {
		return strconv.AppendInt(out, int64(whole), 10)
	}
	return appendTenths(out, m.Float(0))
}

func vtos(out []byte, m *vm.Machine) []byte {
	out = append(out, '\'')
	for _, f := range m.Vector(0) {
		out = append(appendTenths(out, f), ' ')
	}
	return append(out[:len(out)-1], '\'')
}

// appendTenths is C's %5.1f.
func appendTenths(out []byte, f float32) []byte {
	var room [48]byte
	number := vm.AppendFixed(room[:0], f, 1)
	return append(appendRepeat(out, ' ', 5-len(number)), number...)
}

func etos(out []byte, m *vm.Machine) []byte {
	return strconv.AppendInt(append(out, "entity "...), int64(m.Entity(0)), 10)
}

// substring counts a negative start or length from the end.
func substring(out []byte, m *vm.Machine) []byte {
	text, start, length := m.Text(0), m.Int(1), m.Int(2)
	if start < 0 {
		start += len(text)
	}
	if length < 0 {
		length += len(text) - start + 1
	}
	text = text[min(max(start, 0), len(text)):]
	return append(out, text[:min(max(length, 0), len(text), vm.MaxTemp)]...)
}

func stov(m *vm.Machine) {
	var v geom.Vec3
	rest := m.Text(0)
	for i := range v {
		word, after, _ := console.NextToken(rest)
		v[i], rest = float32(vm.Atof(word)), after
	}
	m.ReturnVector(v)
}

func (l *library) strzone(m *vm.Machine) {
	l.text = l.text[:0]
	for i := range m.NumArgs() {
		l.text = append(l.text, m.Text(i)...)
	}
	m.ReturnWord(uint32(m.Zone(string(l.text))))
}

func (l *library) strunzone(m *vm.Machine) {
	if s := vm.String(m.Word(0)); s != 0 && !m.Unzone(s) {
		l.Console.Warnf("strunzone in %s: the string did not come from strzone\n", m.FuncName(m.Running()))
	}
}

func str2chr(m *vm.Machine) {
	text, at := m.Text(0), 0
	if m.NumArgs() > 1 {
		at = m.Int(1)
	}
	if at < 0 {
		at += len(text)
	}
	if at < 0 || at >= len(text) {
		m.ReturnFloat(0)
		return
	}
	m.ReturnFloat(float32(text[at]))
}

func chr2str(out []byte, m *vm.Machine) []byte {
	const quakeGlyphs = 0xe000 // where Unicode engines keep Quake's characters
	for i := range m.NumArgs() {
		if c := m.Int(i); c>>8 == 0 || c>>8 == quakeGlyphs>>8 {
			out = append(out, byte(c))
		} else {
			out = append(out, '?')
		}
	}
	return out
}

// Quake's font has letters and punctuation in two colours, and digits in four.
const (
	red      = 128
	goldZero = '0' - 30
)

// convert changes the letter case, the colour of letters and the colour of
// digits, as its first three arguments say. 0 leaves each as it is.
func convert(out []byte, m *vm.Machine) []byte {
	letterCase, letters, digits := m.Int(0), m.Int(1), m.Int(2)
	zeros := [...]byte{1: '0', 2: '0' + red, 3: goldZero, 4: goldZero + red}
	out = AppendArgs(out, m, 3)
	for i, c := range out {
		glyph, color := c&^red, c&red
		isLetter := glyph|0x20 >= 'a' && glyph|0x20 <= 'z'
		switch {
		case glyph-'0' < 10 || glyph-goldZero < 10:
			if digits > 0 && digits < len(zeros) {
				out[i] = zeros[digits] + min(glyph-'0', glyph-goldZero)
			}
			continue
		case glyph < 16:
			continue
		case isLetter && letterCase == 1:
			glyph |= 0x20
		case isLetter && letterCase == 2:
			glyph &^= 0x20
		}
		alternating := isLetter && (letters == 5 || letters == 6)
		if letters == 2 || alternating && i&1 == letters-5 {
			color = red
		} else if letters == 1 || alternating {
			color = 0
		}
		out[i] = glyph | color
	}
	return out
}

func (l *library) tokenize(m *vm.Machine) {
	l.tokens = l.tokens[:0]
	for rest := m.Keep(vm.String(m.Word(0))); len(l.tokens) < maxTokens; {
		word, after, ok := console.NextToken(rest)
		if !ok {
			break
		}
		l.tokens, rest = append(l.tokens, word), after
	}
	m.ReturnFloat(float32(len(l.tokens)))
}

func (l *library) argv(m *vm.Machine) {
	i := m.Int(0)
	if i < 0 {
		i += len(l.tokens)
	}
	if i < 0 || i >= len(l.tokens) {
		m.ReturnWord(0)
		return
	}
	l.text = append(l.text[:0], l.tokens[i]...)
	m.ReturnText(l.text)
}
