package automap

import (
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/format/bsp"
)

// level is what is known of one visit to a level.
type level struct {
	explorer
	visit   uint64
	marks   []mark
	there   bitSet   // marks
	outline *outline // nil until the map is first opened
}

func newLevel(f *bsp.File, visit uint64, marks []mark) *level {
	return &level{explorer: explorer{bsp: f, seen: newBitSet(len(f.Leaves))}, visit: visit, marks: marks, there: newBitSet(len(marks))}
}

func (l *level) explore(s *client.Survey) {
	l.look(s)
	for i := range l.marks {
		l.there.set(int32(i), l.marks[i].isThere(s, l.there.has(int32(i))))
	}
}

func (l *level) shows(mark int) bool {
	return l.there.has(int32(mark)) && slices.ContainsFunc(l.marks[mark].leaves, l.seen.has)
}

// fingerprint tells the level from another, and from itself compiled anew, where the same bits would mean other places.
func (l *level) fingerprint() string {
	f := l.bsp
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, len(f.Leaves), len(f.Faces), len(f.Planes), len(l.marks), f.Models[0].Bounds)))
}

// note returns the fingerprint, and the bits of the leaves and of the marks.
func (l *level) note() string {
	return l.fingerprint() + " " + base64.RawURLEncoding.EncodeToString(slices.Concat(l.seen, l.there))
}

// restore reports whether a note was this level's.
func (l *level) restore(note string) bool {
	fingerprint, text, _ := strings.Cut(note, " ")
	bits, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || fingerprint != l.fingerprint() || len(bits) != len(l.seen)+len(l.there) {
		return false
	}
	copy(l.there, bits[copy(l.seen, bits):])
	l.found++
	return true
}
