package mtr

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// scanner cuts text into tokens as the parser asks for them, since "a/b-1" is
// one file's name but five tokens of an expression.
type scanner struct {
	file string
	rest string
	line int
}

func (s *scanner) place() Place { return Place{s.file, s.line} }

// fail abandons what is being parsed. The parser's attempt recovers.
func (s *scanner) fail(format string, args ...any) {
	panic(&Error{s.place(), fmt.Sprintf(format, args...)})
}

func (s *scanner) take(n int) string {
	text := s.rest[:n]
	s.rest, s.line = s.rest[n:], s.line+strings.Count(text, "\n")
	return text
}

func (s *scanner) takeWhile(wanted func(byte) bool) string {
	n := 0
	for n < len(s.rest) && wanted(s.rest[n]) {
		n++
	}
	return s.take(n)
}

func (s *scanner) skipBlanks() {
	for {
		s.takeWhile(func(c byte) bool { return c <= ' ' })
		switch {
		case strings.HasPrefix(s.rest, "//"):
			s.takeWhile(func(c byte) bool { return c != '\n' })
		case strings.HasPrefix(s.rest, "/*"):
			_, after, _ := strings.Cut(s.rest[2:], "*/")
			s.take(len(s.rest) - len(after))
		default:
			return
		}
	}
}

func (s *scanner) atEnd() bool {
	s.skipBlanks()
	return s.rest == ""
}

// atLineEnd reports whether nothing but a brace follows on this line.
func (s *scanner) atLineEnd() bool {
	ahead := *s
	return ahead.atEnd() || ahead.line > s.line || ahead.rest[0] == '{' || ahead.rest[0] == '}'
}

// accept takes a mark if it is next. If not it takes nothing, so that a mistake is blamed on the right line.
func (s *scanner) accept(mark string) bool {
	ahead := *s
	if ahead.skipBlanks(); !strings.HasPrefix(ahead.rest, mark) {
		return false
	}
	*s = ahead
	s.take(len(mark))
	return true
}

func (s *scanner) expect(mark string) {
	if !s.accept(mark) {
		s.expected(strconv.Quote(mark))
	}
}

func (s *scanner) expected(what string) {
	ahead, found := *s, "the end of the file"
	if !ahead.atEnd() {
		found = fmt.Sprintf("%.40q", ahead.anything())
	}
	s.fail("expected %s, but found %s", what, found)
}

// anything takes a word, or else one mark.
func (s *scanner) anything() string {
	if word := s.maybeWord(); word != "" || s.rest == "" {
		return word
	}
	return s.take(1)
}

// maybeWord takes a keyword, a path or a quoted string. A fence's texture starts with a brace, so a path may hold "/{".
func (s *scanner) maybeWord() string {
	if s.skipBlanks(); strings.HasPrefix(s.rest, `"`) {
		if n := strings.IndexAny(s.rest[1:], "\"\n"); n > 0 && s.rest[1+n] == '"' {
			return s.take(n + 2)[1 : n+1]
		}
		return ""
	}
	n := 0
	for ; n < len(s.rest) && s.rest[n] > ' ' && !strings.HasPrefix(s.rest[n:], "//"); n++ {
		inPath := n > 0 && (s.rest[n-1] == '/' || s.rest[n-1] == '\\')
		if c := s.rest[n]; c == '{' && !inPath || strings.IndexByte(`}(),"`, c) >= 0 {
			break
		}
	}
	return s.take(n)
}

func (s *scanner) word(what string) string {
	ahead := *s
	word := ahead.maybeWord()
	if word == "" {
		s.expected(what)
	}
	*s = ahead
	return word
}

// argument takes a word that must be on the line of its keyword.
func (s *scanner) argument(what string) string {
	if s.atLineEnd() {
		s.fail("expected %s before the end of the line", what)
	}
	return s.word(what)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isNameByte(c byte) bool { return c == '_' || isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }

// name takes an identifier, or a number with its fraction and exponent.
func (s *scanner) name(what string) string {
	ahead := *s
	ahead.skipBlanks()
	text, numeric := ahead.rest, ahead.rest != "" && (isDigit(ahead.rest[0]) || ahead.rest[0] == '.')
	n := 0
	for n < len(text) && (isNameByte(text[n]) || numeric && (text[n] == '.' || (text[n] == '-' || text[n] == '+') && text[n-1]|0x20 == 'e')) {
		n++
	}
	if n == 0 {
		s.expected(what)
	}
	*s = ahead
	return s.take(n)
}

func (s *scanner) parseNumber(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimRight(text, "fF"), 64)
	if err != nil || !(math.Abs(value) <= math.MaxFloat32) {
		s.fail("%.40q is not a number", text)
	}
	return value
}

func (s *scanner) number() float64 {
	if s.accept("-") {
		return -s.parseNumber(s.name("a number"))
	}
	return s.parseNumber(s.name("a number"))
}

func (s *scanner) whole(what string, least, most int) int {
	n := s.number()
	if n != math.Trunc(n) || n < float64(least) || n > float64(most) {
		s.fail("%s must be a whole number from %d to %d, not %v", what, least, most, n)
	}
	return int(n)
}

func (s *scanner) skipLine() {
	for !s.atLineEnd() {
		s.anything()
	}
}

// skipBlock takes all up to the brace that closes the one just taken.
func (s *scanner) skipBlock() {
	for depth := 1; depth > 0 && !s.atEnd(); {
		if s.accept("{") {
			depth++
		} else if s.accept("}") {
			depth--
		} else {
			s.anything()
		}
	}
}
