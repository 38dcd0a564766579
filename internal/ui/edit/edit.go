// Package edit is a line of text that the player is typing: at the console, to
// other players, or in a menu. Its counterpart in the C engine is Key_Console
// in keys.c.
package edit

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/loc"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// Line holds printable ASCII, which is all that Quake's font can show of what a keyboard types.
type Line struct {
	Limit     int           // on its length
	Clipboard func() string // may be nil

	text   []byte
	cursor int
}

func (l *Line) String() string { return string(l.text) }

// Len returns the number of characters.
func (l *Line) Len() int { return len(l.text) }

// Cursor returns the number of characters before the cursor.
func (l *Line) Cursor() int { return l.cursor }

// Set replaces the text, and puts the cursor at its end.
func (l *Line) Set(text string) {
	l.text = append(l.text[:0], text[:min(len(text), l.Limit)]...)
	l.cursor = len(l.text)
}

// Type inserts the nearest to a character that can be shown, if there is room.
func (l *Line) Type(char rune) {
	for _, c := range []byte(loc.ToFont(string(char))) {
		if c >= ' ' && c <= '~' && len(l.text) < l.Limit {
			l.text = slices.Insert(l.text, l.cursor, c)
			l.cursor++
		}
	}
}

// Replace puts text in place of all from start to the cursor.
func (l *Line) Replace(start int, text string) {
	l.cut(start, l.cursor)
	for _, char := range text {
		l.Type(char)
	}
}

// Window returns as much of the text as keeps the cursor within so many columns, and the cursor's column.
func (l *Line) Window(columns int) (text []byte, cursor int) {
	first := max(l.cursor-max(columns, 1)+1, 0)
	return l.text[first:min(first+max(columns, 0), len(l.text))], l.cursor - first
}

// Key acts on a key, and reports whether it is one that edits.
func (l *Line) Key(s keys.Stroke) bool {
	switch key := s.Key; {
	case key == platform.KeyLeft:
		l.cursor = l.before(s.Ctrl)
	case key == platform.KeyRight:
		l.cursor = l.after(s.Ctrl)
	case key == platform.KeyHome, s.Ctrl && key == 'a':
		l.cursor = 0
	case key == platform.KeyEnd, s.Ctrl && key == 'e':
		l.cursor = len(l.text)
	case key == platform.KeyBackspace, s.Ctrl && key == 'w':
		l.cut(l.before(s.Ctrl), l.cursor)
	case key == platform.KeyDelete:
		l.cut(l.cursor, l.after(s.Ctrl))
	case s.Ctrl && key == 'u':
		l.cut(0, l.cursor)
	case s.Ctrl && key == 'k':
		l.cut(l.cursor, len(l.text))
	case s.Ctrl && key == 'v', s.Shift && key == platform.KeyInsert:
		l.paste()
	default:
		return false
	}
	return true
}

// paste takes one line only, so that nothing runs or is sent before the player has seen it.
func (l *Line) paste() {
	if l.Clipboard == nil {
		return
	}
	text := strings.TrimLeft(l.Clipboard(), "\r\n")
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	l.Replace(l.cursor, strings.ReplaceAll(text, "\t", " "))
}

func (l *Line) cut(from, to int) { l.text, l.cursor = slices.Delete(l.text, from, to), from }

// before returns the place a character, or a word, to the left of the cursor.
func (l *Line) before(word bool) int {
	at := max(l.cursor-1, 0)
	for word && at > 0 && !l.startsWord(at) {
		at--
	}
	return at
}

// after returns the place a character, or a word, to the right of the cursor.
func (l *Line) after(word bool) int {
	at := min(l.cursor+1, len(l.text))
	for word && at < len(l.text) && !l.startsWord(at) {
		at++
	}
	return at
}

func (l *Line) startsWord(at int) bool { return l.text[at-1] == ' ' && l.text[at] != ' ' }
