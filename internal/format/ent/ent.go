// Package ent reads and writes entity text: blocks of quoted keys and values
// between braces. A level lists its monsters, lights and doors this way, and a
// saved game its whole state. Its counterpart in the C engine is ED_ParseEdict.
package ent

import (
	"fmt"
	"strings"
)

// Pair is a key and its value, as written: a backslash is not yet an escape.
type Pair struct{ Key, Value string }

// Entity is one block. A key may come more than once, and the last one counts.
type Entity struct {
	Line  int // of the opening brace
	Pairs []Pair
}

// Lookup returns a key's value.
func (e *Entity) Lookup(key string) (value string, ok bool) {
	for i := len(e.Pairs) - 1; i >= 0; i-- {
		if e.Pairs[i].Key == key {
			return e.Pairs[i].Value, true
		}
	}
	return "", false
}

// Get returns a key's value, or "" if the entity lacks it.
func (e *Entity) Get(key string) string {
	value, _ := e.Lookup(key)
	return value
}

// Set gives a key its value, adding the key if need be.
func (e *Entity) Set(key, value string) {
	for i := len(e.Pairs) - 1; i >= 0; i-- {
		if e.Pairs[i].Key == key {
			e.Pairs[i].Value = value
			return
		}
	}
	e.Pairs = append(e.Pairs, Pair{key, value})
}

// Append adds the entity's text to out.
func (e *Entity) Append(out []byte) []byte {
	out = append(out, "{\n"...)
	for _, p := range e.Pairs {
		out = fmt.Appendf(out, "\"%s\" \"%s\"\n", p.Key, p.Value)
	}
	return append(out, "}\n"...)
}

// Parse reads all the blocks of text, whose first line is line firstLine of the file called name.
func Parse(name, text string, firstLine int) ([]Entity, error) {
	s := newScanner(name, text, firstLine)
	var all []Entity
	for s.open() {
		all = append(all, s.block())
	}
	if s.err != nil {
		return nil, s.err
	}
	return all, nil
}

// First reads only the first block, which in a level is the world.
func First(name, text string) (first Entity, err error) {
	s := newScanner(name, text, 1)
	if s.open() {
		first = s.block()
	}
	return first, s.err
}

func newScanner(name, text string, firstLine int) *scanner {
	return &scanner{name: name, rest: strings.TrimPrefix(text, "\ufeff"), line: firstLine}
}

// open reads up to the start of a block, and reports whether there is one.
func (s *scanner) open() bool {
	t := s.next()
	if t.kind != end && t.kind != openBrace {
		s.fail(s.line, "expected { to start an entity, found %q", t.text)
	}
	return t.kind == openBrace && s.err == nil
}

type kind int

const (
	end kind = iota
	word
	openBrace
	closeBrace
)

type token struct {
	kind kind
	text string
}

type scanner struct {
	name, rest string
	line       int
	err        error
}

func (s *scanner) fail(line int, format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf("%s:%d: %s", s.name, line, fmt.Sprintf(format, args...))
	}
}

func (s *scanner) block() Entity {
	e := Entity{Line: s.line}
	for s.err == nil {
		key := s.next()
		if key.kind == closeBrace {
			break
		}
		line := s.line
		if key.kind != word {
			s.fail(e.Line, "the entity has no closing }")
		} else if value := s.next(); value.kind != word {
			s.fail(line, "key %q has no value", key.text)
		} else {
			e.Pairs = append(e.Pairs, Pair{key.text, value.text})
		}
	}
	return e
}

func (s *scanner) take(n int) string {
	text := s.rest[:n]
	s.rest = s.rest[n:]
	s.line += strings.Count(text, "\n")
	return text
}

// skipPast drops everything up to the end of the next mark, or of the text.
func (s *scanner) skipPast(mark string) {
	_, after, _ := strings.Cut(s.rest[2:], mark)
	s.take(len(s.rest) - len(after))
}

func (s *scanner) next() token {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c <= ' ':
			s.take(1)
		case strings.HasPrefix(s.rest, "//"):
			s.skipPast("\n")
		case strings.HasPrefix(s.rest, "/*"):
			s.skipPast("*/")
		case c == '{':
			return token{openBrace, s.take(1)}
		case c == '}':
			return token{closeBrace, s.take(1)}
		case c == '"':
			n := strings.IndexByte(s.rest[1:], '"')
			if n < 0 {
				s.fail(s.line, "the quote is never closed")
				return token{}
			}
			return token{word, strings.ReplaceAll(s.take(n + 2)[1:n+1], "\r\n", "\n")}
		default:
			n := 1
			for n < len(s.rest) && s.rest[n] > ' ' && s.rest[n] != '{' && s.rest[n] != '}' {
				n++
			}
			return token{word, s.take(n)}
		}
	}
	return token{}
}
