package md5

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/geom"
)

// scanner reads words. After its first error every read gives nothing.
type scanner struct {
	name, text string
	line       int
	err        error
}

// newScanner reads what both kinds of file start with.
func newScanner(name string, data []byte) *scanner {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), "\ufeff"))
	s := &scanner{name: name, text: text, line: 1}
	s.expect("MD5Version", "10")
	if s.accept("commandline") {
		s.word()
	}
	return s
}

func (s *scanner) failf(format string, args ...any) {
	if s.err == nil {
		s.err, s.text = fmt.Errorf("%s:%d: %s", s.name, s.line, fmt.Sprintf(format, args...)), ""
	}
}

// take removes text up to an ending, which it drops.
func (s *scanner) take(ending string) (taken string) {
	before := s.text
	taken, s.text, _ = strings.Cut(s.text, ending)
	s.line += strings.Count(before[:len(before)-len(s.text)], "\n")
	return taken
}

func isBracket(c byte) bool { return c == '(' || c == ')' || c == '{' || c == '}' }

// word returns the next word, bracket or quoted text, or "" at the end.
func (s *scanner) word() (word string) {
	for s.text != "" {
		switch c, n := s.text[0], 1; {
		case c == '\n':
			s.text, s.line = s.text[1:], s.line+1
		case c <= ' ':
			s.text = s.text[1:]
		case strings.HasPrefix(s.text, "//"):
			s.take("\n")
		case strings.HasPrefix(s.text, "/*"):
			s.take("*/")
		case c == '"':
			s.text = s.text[1:]
			return s.take(`"`)
		default:
			for !isBracket(c) && n < len(s.text) && s.text[n] > ' ' && !isBracket(s.text[n]) {
				n++
			}
			word, s.text = s.text[:n], s.text[n:]
			return word
		}
	}
	return ""
}

func (s *scanner) wanted(what, found string) {
	if found == "" && s.text == "" {
		s.failf("wanted %s, but the file ends", what)
	}
	s.failf("wanted %s, but found %.40q", what, found)
}

// accept takes the next word if it is that one.
func (s *scanner) accept(word string) bool {
	before := *s
	if strings.EqualFold(s.word(), word) {
		return true
	}
	*s = before
	return false
}

func (s *scanner) expect(words ...string) {
	for _, word := range words {
		if found := s.word(); !strings.EqualFold(found, word) {
			s.wanted(strconv.Quote(word), found)
		}
	}
}

func (s *scanner) number() float32 {
	word := s.word()
	v, err := strconv.ParseFloat(word, 32)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		s.wanted("a number", word)
		return 0
	}
	return float32(v)
}

func (s *scanner) integer(what string, least, most int) int {
	word := s.word()
	v, err := strconv.Atoi(word)
	if err != nil || v < least || v > most {
		s.wanted(fmt.Sprintf("%s, from %d to %d", what, least, most), word)
		return 0
	}
	return v
}

// count reads a keyword and how many of something follow, each of which takes at least two bytes.
func (s *scanner) count(keyword string, least, most int) int {
	s.expect(keyword)
	n := s.integer(keyword, least, most)
	if n > len(s.text)/2 {
		s.failf("%s is %d, but %d bytes remain", keyword, n, len(s.text))
		return 0
	}
	return n
}

func (s *scanner) vector() geom.Vec3 {
	s.expect("(")
	v := geom.Vec3{s.number(), s.number(), s.number()}
	s.expect(")")
	return v
}

// list reads so many entries, each a keyword, its number, and what entry reads. They may come in any order.
func (s *scanner) list(keyword string, count int, entry func(i int)) {
	seen := make([]bool, count)
	for range count {
		s.expect(keyword)
		i := s.integer(keyword, 0, count-1)
		if seen[i] {
			s.failf("has %s %d twice", keyword, i)
		}
		if seen[i] = true; s.err != nil {
			return
		}
		entry(i)
	}
}
