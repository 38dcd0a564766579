package arb

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
)

// scanner cuts text into words, numbers and marks.
type scanner struct {
	text          string
	at, lineStart int
	here          diag.Pos // of token
	token         string   // empty at the end
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$' }

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

func (s *scanner) skip(while func(byte) bool) {
	for while(s.peek(0)) {
		s.at++
	}
}

func (s *scanner) skipSpace() {
	for {
		switch s.peek(0) {
		case '#':
			s.skip(func(c byte) bool { return c != '\n' && c != 0 })
			continue
		case '\n':
			s.here.Line++
			s.lineStart = s.at + 1
		case ' ', '\t':
		default:
			return
		}
		s.at++
	}
}

func (s *scanner) scan() {
	s.skipSpace()
	start := s.at
	s.here.Col = int32(start - s.lineStart + 1)
	switch c := s.peek(0); {
	case isLetter(c) || isDigit(c) && s.peek(1) == 'D': // 2D is a word
		s.skip(func(c byte) bool { return isLetter(c) || isDigit(c) })
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		s.scanNumber()
	case c == '.' && s.peek(1) == '.':
		s.at += 2
	default:
		_, size := utf8.DecodeRuneInString(s.text[s.at:])
		s.at += size
	}
	s.token = s.text[start:s.at]
}

func (s *scanner) scanNumber() {
	s.skip(isDigit)
	if s.peek(0) == '.' && s.peek(1) != '.' { // 0..3 is a range
		s.at++
		s.skip(isDigit)
	}
	if sign := s.peek(1) == '+' || s.peek(1) == '-'; s.peek(0)|0x20 == 'e' && (isDigit(s.peek(1)) || sign && isDigit(s.peek(2))) {
		s.at += 2
		s.skip(isDigit)
	}
}

// next consumes a token. Errors are then at that token.
func (p *parser) next() string {
	token := p.token
	p.Pos = p.here
	p.scan()
	return token
}

func (p *parser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.next()
	return true
}

func (p *parser) expected(what string) {
	found := strconv.Quote(p.token)
	if p.Pos = p.here; p.token == "" {
		found = "the end of the file"
	}
	p.Fail("expected %s, but found %s", what, found)
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.expected(strconv.Quote(token))
	}
}

// oneOf consumes one of the words in a list.
func (p *parser) oneOf(words string) string {
	if !scan.Among(p.token, words) {
		p.expected("one of " + strings.ReplaceAll(words, " ", ", "))
	}
	return p.next()
}

// member consumes a dot and one of the words, if they come next. A dot may also start a swizzle.
func (p *parser) member(words string) string {
	ahead := p.scanner
	if ahead.scan(); p.token != "." || !scan.Among(ahead.token, words) {
		return ""
	}
	p.next()
	return p.next()
}

func (p *parser) atNumber() bool {
	return p.token != "" && (isDigit(p.token[0]) || len(p.token) > 1 && p.token[0] == '.' && isDigit(p.token[1]))
}

func (p *parser) number() float64 {
	sign := p.sign()
	x, err := strconv.ParseFloat(p.token, 64)
	if !p.atNumber() || errors.Is(err, strconv.ErrSyntax) {
		p.expected("a number")
	}
	p.next()
	return sign * min(x, math.MaxFloat32)
}

func (p *parser) sign() float64 {
	if p.accept("-") {
		return -1
	}
	p.accept("+")
	return 1
}

// integer consumes a whole number below limit.
func (p *parser) integer(limit int) int {
	n, err := strconv.Atoi(p.token)
	if errors.Is(err, strconv.ErrSyntax) {
		p.expected("a whole number")
	}
	if token := p.next(); n >= limit {
		p.Fail("%s is outside 0 to %d", token, limit-1)
	}
	return n
}

func (p *parser) index(limit int) int {
	p.expect("[")
	n := p.integer(limit)
	p.expect("]")
	return n
}

// optionalIndex is index where none means 0.
func (p *parser) optionalIndex(limit int) int {
	if p.token != "[" {
		return 0
	}
	return p.index(limit)
}
