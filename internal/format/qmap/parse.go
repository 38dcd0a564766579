package qmap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
)

// MaxFaces is the most faces in one brush. Shaping a brush takes time by the square of its faces.
const MaxFaces = 2048

// Parse reads the text of the map called name. An error gives the file and line.
func Parse(name, text string) ([]Entity, error) {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return nil, fmt.Errorf("%s: is UTF-16 text; save it as UTF-8", name)
	}
	p := parser{scanner: scanner{name: name, rest: strings.TrimPrefix(text, "\ufeff"), line: 1}, names: map[string]string{}}
	var all []Entity
	for p.skip(); p.rest != "" && p.err == nil; p.skip() {
		all = append(all, p.entity())
	}
	if p.err != nil {
		return nil, p.err
	}
	return all, nil
}

type parser struct {
	scanner
	names map[string]string
	faces []Face // of the brush being read
}

// keep returns a copy of s that does not hold the whole file in memory.
func (p *parser) keep(s string) string {
	kept, ok := p.names[s]
	if !ok {
		kept = strings.Clone(s)
		p.names[kept] = kept
	}
	return kept
}

func (p *parser) entity() Entity {
	e := Entity{Entity: ent.Entity{Line: p.line}}
	p.expect('{', "to start an entity")
	for p.err == nil && !p.accept('}') {
		switch p.peek() {
		case '{':
			e.Brushes = append(e.Brushes, p.brush())
		case 0:
			p.failAt(e.Line, "the entity has no closing }")
		default:
			e.Pairs = append(e.Pairs, p.pair())
		}
	}
	return e
}

func (p *parser) pair() ent.Pair {
	if p.peek() != '"' {
		p.unexpected("a quoted key, a brush or }")
	}
	line := p.line
	key := p.word()
	if c := p.peek(); p.line != line || c == '}' || c == 0 {
		p.failAt(line, "key %q has no value", key)
	}
	// Old editors left spaces after keys, and engines ignore them.
	return ent.Pair{Key: p.keep(strings.TrimSpace(key)), Value: p.keep(p.word())}
}

func (p *parser) brush() Brush {
	b := Brush{Line: p.line}
	p.expect('{', "to start a brush")
	wrapped := p.peek() != '(' && p.peek() != '}'
	if wrapped {
		if strings.HasPrefix(p.rest, "patchDef") {
			p.failAt(p.line, "curved patches belong to Quake III, and Quake has none")
		} else if !strings.HasPrefix(p.rest, "brushDef") || strings.HasPrefix(p.rest, "brushDef3") {
			p.unexpected("( to start a face")
		}
		p.word()
		p.expect('{', "after brushDef")
	}
	p.faces = p.faces[:0]
	for p.err == nil && !p.accept('}') {
		switch {
		case p.rest == "":
			p.failAt(b.Line, "the brush has no closing }")
		case len(p.faces) == MaxFaces:
			p.failAt(b.Line, "the brush has more than %d faces", MaxFaces)
		}
		p.faces = append(p.faces, p.face())
	}
	if wrapped {
		p.expect('}', "to end the brush")
	}
	b.Faces = slices.Clone(p.faces)
	return b
}

func (p *parser) face() Face {
	f := Face{Line: p.line}
	for i := range f.Points {
		f.Points[i] = p.triple()
	}
	if line := p.line; p.peek() == 0 || p.line != line {
		p.failAt(line, "the face has no texture")
	}
	// A matrix starts with two brackets. One alone may start a texture's name.
	if p.peek() == '(' && strings.HasPrefix(strings.TrimLeft(p.rest[1:], " \t"), "(") {
		p.expect('(', "to start the texture matrix")
		f.Style, f.Axes = Primitive, [2][3]float64{p.triple(), p.triple()}
		p.expect(')', "to end the texture matrix")
		f.Texture = p.keep(p.word())
	} else {
		f.Texture = p.keep(p.word())
		p.projection(&f.Projection)
	}
	for len(f.Surface) < 3 && p.numberFollows() {
		f.Surface = append(f.Surface, int(p.number()))
	}
	if f.Style == QuakeEd && strings.HasPrefix(p.rest, "//TX1") {
		f.Style = QuArK1
	} else if f.Style == QuakeEd && strings.HasPrefix(p.rest, "//TX2") {
		f.Style = QuArK2
	}
	return f
}

func (p *parser) projection(t *Projection) {
	if p.peek() == '[' {
		t.Style = Valve
		for i := range t.Axes {
			p.expect('[', "to start a texture axis")
			t.Axes[i], t.Shift[i] = [3]float64{p.number(), p.number(), p.number()}, p.number()
			p.expect(']', "to end a texture axis")
		}
	} else {
		t.Shift = [2]float64{p.number(), p.number()}
	}
	t.Rotation, t.Scale = p.number(), [2]float64{p.number(), p.number()}
}

func (p *parser) triple() [3]float64 {
	p.expect('(', "to start a point")
	v := [3]float64{p.number(), p.number(), p.number()}
	p.expect(')', "to end a point")
	return v
}

// scanner cuts text into tokens. After its first error the text appears to end.
type scanner struct {
	name, rest string
	line       int
	err        error
}

func (s *scanner) failAt(line int, format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf("%s:%d: %s", s.name, line, fmt.Sprintf(format, args...))
	}
	s.rest = ""
}

func (s *scanner) unexpected(want string) {
	if s.rest == "" {
		s.failAt(s.line, "expected %s, but the file ends", want)
		return
	}
	s.failAt(s.line, "expected %s, found %.40q", want, s.rest[:s.wordLength()])
}

// skip passes over blanks and comments.
func (s *scanner) skip() {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c <= ' ':
			if c == '\n' || c == '\r' && !strings.HasPrefix(s.rest, "\r\n") {
				s.line++
			}
			s.rest = s.rest[1:]
		case c == ';' || strings.HasPrefix(s.rest, "//"): // QuArK's comments start with ;
			end := strings.IndexAny(s.rest, "\r\n")
			if end < 0 {
				end = len(s.rest)
			}
			s.rest = s.rest[end:]
		case strings.HasPrefix(s.rest, "/*"):
			comment, after, closed := strings.Cut(s.rest[2:], "*/")
			if !closed {
				s.failAt(s.line, "the comment is never closed")
			}
			s.line, s.rest = s.line+strings.Count(comment, "\n"), after
		default:
			return
		}
	}
}

// peek returns the first byte of the next token, or 0 at the end.
func (s *scanner) peek() byte {
	if s.skip(); s.rest == "" {
		return 0
	}
	return s.rest[0]
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *scanner) expect(c byte, purpose string) {
	if !s.accept(c) {
		s.unexpected(string(c) + " " + purpose)
	}
}

func (s *scanner) wordLength() (n int) {
	for n < len(s.rest) && s.rest[n] > ' ' {
		n++
	}
	return n
}

// word returns a quoted string's contents, or else all up to the next blank.
func (s *scanner) word() string {
	if s.peek() != '"' {
		text := s.rest[:s.wordLength()]
		s.rest = s.rest[len(text):]
		return text
	}
	for i := 1; i < len(s.rest); i++ {
		switch s.rest[i] {
		case '\\':
			// A path may end in a backslash, so \" before the line's end closes the string.
			after := s.rest[i+1:]
			if strings.HasPrefix(after, `\`) || strings.HasPrefix(after, `"`) && !atLineEnd(after[1:]) {
				i++
			}
		case '"':
			text := s.rest[1:i]
			if strings.ContainsAny(text, "\r\n") && startsWord(s.rest[i+1:]) { // this quote opens a later key
				s.failAt(s.line, "the quote is never closed")
				return ""
			}
			s.line, s.rest = s.line+strings.Count(text, "\n"), s.rest[i+1:]
			return strings.ReplaceAll(text, "\r\n", "\n")
		}
	}
	s.failAt(s.line, "the quote is never closed")
	return ""
}

func startsWord(text string) bool {
	return text != "" && text[0] > ' ' && !strings.ContainsAny(text[:1], `"{}/;`)
}

func atLineEnd(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return text == "" || text[0] == '\r' || text[0] == '\n'
}

// numberFollows reports whether the line goes on with a number.
func (s *scanner) numberFollows() bool {
	s.rest = strings.TrimLeft(s.rest, " \t")
	return s.rest != "" && (s.rest[0] == '-' || s.rest[0] >= '0' && s.rest[0] <= '9')
}

func (s *scanner) number() float64 {
	line := s.line
	s.skip()
	n := 0
	for n < len(s.rest) && s.rest[n] > ' ' && s.rest[n] != ')' && s.rest[n] != ']' && s.rest[n] != '/' {
		n++
	}
	text := s.rest[:n]
	if text == "-nan" { // as C prints it, after an editor has divided by zero
		text = "nan"
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		if s.line != line {
			s.failAt(line, "expected a number, but the line ends")
		}
		s.unexpected("a number")
		return 0
	}
	s.rest = s.rest[n:]
	return v
}
