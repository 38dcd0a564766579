package keys

import (
	"strings"
	"unicode"

	"github.com/temblor-engine/temblor/internal/platform"
)

// Learn notes what a key types with no modifier held. A bind names a key by its place on a US
// keyboard, and no system that we run on has one way to ask what is printed on it.
func (b *Binds) Learn(key platform.Key, char rune) {
	printing := func(c rune) bool { return c > ' ' && c <= '~' }
	// The digits' row is known by its digits, even where they need Shift.
	if printing(rune(key)) && printing(char) && !unicode.IsDigit(rune(key)) {
		b.types[key] = platform.Key(unicode.ToLower(char))
	}
}

// Label returns what the player would call a key.
func (b *Binds) Label(key platform.Key) string {
	if b.types[key] != platform.KeyNone {
		key = b.types[key]
	}
	return strings.TrimSuffix(key.String(), "ARROW")
}
