package scan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// A Reader is a parser's place in a list of tokens, and the Builder of what it finds there.
type Reader struct {
	tree.Builder
	Rest []Token // ends with End
}

// Peek returns the text of the token that is some way ahead.
func (r *Reader) Peek(ahead int) string { return r.Rest[min(ahead, len(r.Rest)-1)].Text }

// At reports whether the next token is one of those given.
func (r *Reader) At(texts ...string) bool { return slices.Contains(texts, r.Rest[0].Text) }

// Next consumes a token. Errors are then at that token.
func (r *Reader) Next() Token {
	t := r.Rest[0]
	if r.Pos = t.Pos; t.Kind != End {
		r.Rest = r.Rest[1:]
	}
	return t
}

// Accept consumes the next token if it is text.
func (r *Reader) Accept(text string) bool {
	if r.Rest[0].Text != text {
		return false
	}
	r.Next()
	return true
}

// Expect consumes text, or fails.
func (r *Reader) Expect(text string) {
	if !r.Accept(text) {
		r.Expected(strconv.Quote(text))
	}
}

// Expected fails at the next token.
func (r *Reader) Expected(what string) {
	if t := r.Next(); t.Kind != End {
		r.Fail("expected %s, but found %q", what, t.Text)
	}
	r.Fail("expected %s, but there is nothing more", what)
}

// Lanes returns the components of an n-vector that a swizzle names, from one of the sets of letters.
func (r *Reader) Lanes(word string, n int, sets ...string) []int {
	for _, set := range sets {
		if len(word) <= 4 && strings.Trim(word, set[:n]) == "" {
			lanes := make([]int, len(word))
			for i := range word {
				lanes[i] = strings.IndexByte(set, word[i])
			}
			return lanes
		}
	}
	r.Fail(".%s is not a swizzle of a vector of %d", word, n)
	return nil
}
