// Package loc reads the translations of the 2021 re-release, whose game logic
// prints keys such as "$qc_got_key" in place of text. A file is UTF-8 lines of
// key = "value". Its counterpart in the C engine is LOC_LoadFile in common.c.
package loc

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Table gives each key's text, in the characters that Quake's font has. A nil one translates nothing.
type Table map[string]string

// Parse reads a file. As in other engines, a line that is not an entry is skipped, and the first of two for a key counts.
func Parse(text string) Table {
	t := Table{}
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		key, value, ok := strings.Cut(line, "=")
		key = "$" + strings.TrimSpace(key)
		if _, known := t[key]; ok && !known && !strings.HasPrefix(key, "$/") {
			t[key] = ToFont(unquote(strings.TrimSpace(value)))
		}
	}
	return t
}

func unquote(value string) string {
	var out []byte
	value = strings.TrimPrefix(value, `"`)
	for i := 0; i < len(value) && value[i] != '"'; i++ {
		c := value[i]
		if c == '\\' && i+1 < len(value) {
			i++
			if c = value[i]; strings.IndexByte("ntvbf", c) >= 0 {
				c = "\n\t\v\b\f"[strings.IndexByte("ntvbf", c)]
			}
		}
		out = append(out, c)
	}
	return string(out)
}

var spellings = strings.NewReplacer("ß", "ss", "œ", "oe", "Œ", "OE", "æ", "ae", "Æ", "AE", "¡", "!", "¿", "?",
	"‘", "'", "’", "'", "“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "–", "-", "—", "-",
	"ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "đ", "d", "Đ", "D", "ı", "i")

// ToFont drops accents. What has no likeness in ASCII becomes the font's box.
func ToFont(text string) string {
	const box = 11
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.Is(unicode.Mn, r):
			return -1
		}
		return box
	}, norm.NFKD.String(spellings.Replace(text)))
}

// Text returns a key's text. Anything else it returns as it is.
func (t Table) Text(key string) string {
	if strings.HasPrefix(key, "$") {
		if text, ok := t[key]; ok {
			return text
		}
	}
	return key
}

// Append adds a message to out. If its first part has places, {} for the next
// part or {N} for part N after it, those are filled; otherwise the parts are joined.
func (t Table) Append(out []byte, parts []string) []byte {
	if len(parts) == 0 {
		return out
	}
	format, rest, next, filled := t.Text(parts[0]), parts[1:], 0, false
	for i := 0; i < len(format); i++ {
		index, length := place(format[i:])
		if length == 0 || len(t) == 0 {
			out = append(out, format[i])
			continue
		}
		if index < 0 {
			index, next = next, next+1
		}
		if i, filled = i+length-1, true; index < len(rest) {
			out = append(out, t.Text(rest[index])...)
		}
	}
	for i := 0; i < len(rest) && !filled; i++ {
		out = append(out, t.Text(rest[i])...)
	}
	return out
}

// place returns the number in the braces that start text, or -1 for none, and their length, or 0.
func place(text string) (index, length int) {
	switch {
	case strings.HasPrefix(text, "{}"):
		return -1, 2
	case len(text) >= 3 && text[0] == '{' && text[1] >= '0' && text[1] <= '9' && text[2] == '}':
		return int(text[1] - '0'), 3
	}
	return 0, 0
}
