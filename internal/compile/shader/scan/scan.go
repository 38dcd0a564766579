// Package scan cuts GLSL or WGSL into tokens. The two differ little at this level.
package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// MaxTokens is the most that a source may have, and the most that its macros may add.
const MaxTokens = 1 << 18

// Kind is the class of a token.
type Kind uint8

// The kinds.
const (
	End Kind = iota
	Word
	Number // anything that starts like one; the parser judges the rest
	Mark
)

// A Token is a word, number or mark.
type Token struct {
	Text   string
	Pos    diag.Pos
	Kind   Kind
	First  bool // on its line; a comment that spans lines counts as a space
	Spaced bool // from the one before
}

type scanner struct {
	text          string
	language      shader.Language
	at, lineStart int
	pos           diag.Pos
}

// Tokens returns those of a source, ending with one of kind End. It reports errors through tree.Fail.
func Tokens(source shader.Source, language shader.Language) []Token {
	text, err := source.Clean()
	if err != nil {
		panic(err)
	}
	s := scanner{text: text, language: language, pos: diag.Pos{File: &diag.File{Name: source.Name}, Line: 1}}
	tokens := make([]Token, 0, min(len(text)/3, 1<<14))
	for {
		before := s.at
		t := Token{First: s.skipSpace() || before == 0}
		start := s.at
		s.pos.Col = int32(start - s.lineStart + 1)
		t.Kind = s.scan()
		t.Text, t.Pos, t.Spaced = text[start:s.at], s.pos, start > before
		if tokens = append(tokens, t); t.Kind == End {
			return tokens
		}
		if len(tokens) > MaxTokens {
			tree.Fail(t.Pos, "the source has more than %d tokens", MaxTokens)
		}
	}
}

func (s *scanner) startsWith(text string) bool { return strings.HasPrefix(s.text[s.at:], text) }

func (s *scanner) step() {
	if s.at++; s.text[s.at-1] == '\n' {
		s.pos.Line, s.lineStart = s.pos.Line+1, s.at
	}
}

func (s *scanner) skipSpace() (newLine bool) {
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c == ' ' || c >= '\t' && c <= '\f':
			newLine = newLine || c == '\n'
			s.step()
		case s.startsWith("//"):
			for s.at < len(s.text) && s.text[s.at] != '\n' {
				s.at++
			}
		case s.startsWith("/*"):
			s.skipComment()
		default:
			return newLine
		}
	}
	return true
}

func (s *scanner) skipComment() {
	start := s.pos
	start.Col = int32(s.at - s.lineStart + 1)
	s.at += 2
	for depth := 1; depth > 0; {
		switch {
		case s.at == len(s.text):
			tree.Fail(start, "the comment is never closed")
		case s.startsWith("*/"):
			depth, s.at = depth-1, s.at+2
		case s.language == shader.WGSL && s.startsWith("/*"):
			depth, s.at = depth+1, s.at+2
		default:
			s.step()
		}
	}
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// letter returns the length of the letter, digit or underscore that comes next, or 0.
func (s *scanner) letter() int {
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	if (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)) && (size == 1 || s.language == shader.WGSL) {
		return size
	}
	return 0
}

func (s *scanner) scan() Kind {
	rest := s.text[s.at:]
	switch {
	case rest == "":
		return End
	case isDigit(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		exponent := byte('e')
		if s.startsWith("0x") || s.startsWith("0X") {
			exponent = 'p'
		}
		for s.at++; s.letter() == 1 || s.startsWith(".") || s.text[s.at-1]|0x20 == exponent && (s.startsWith("+") || s.startsWith("-")); {
			s.at++
		}
		return Number
	case s.letter() > 0:
		for size := s.letter(); size > 0; size = s.letter() {
			s.at += size
		}
		return Word
	}
	_, size := utf8.DecodeRuneInString(rest)
	switch rest[:min(len(rest), 2)] {
	case "<<", ">>":
		if size = 2; strings.HasPrefix(rest[2:], "=") {
			size = 3
		}
	case "++", "--", "&&", "||", "^^", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "##":
		size = 2
	}
	s.at += size
	return Mark
}

// Among reports whether word is in a list of words with spaces between.
func Among(word, words string) bool {
	for at := 0; word != ""; at += len(word) {
		i := strings.Index(words[at:], word)
		if i < 0 {
			break
		}
		at += i
		if end := at + len(word); (at == 0 || words[at-1] == ' ') && (end == len(words) || words[end] == ' ') {
			return true
		}
	}
	return false
}
