package console

import (
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Args is one command, split into words. Word 0 is the command's name.
type Args struct {
	Words []string
	// Rest is the text after the name as it was typed, quotes and all.
	Rest string
}

// Len returns the number of words, the name included.
func (a Args) Len() int { return len(a.Words) }

// Word returns word i, or "" if there are not that many.
func (a Args) Word(i int) string {
	if i < 0 || i >= len(a.Words) {
		return ""
	}
	return a.Words[i]
}

// Float returns word i as a number.
func (a Args) Float(i int) float32 { return ParseFloat(a.Word(i)) }

// Int returns word i as a whole number.
func (a Args) Int(i int) int { return int(geom.ToInt(a.Float(i))) }

// Join returns the words from number i on, with spaces between.
func (a Args) Join(i int) string { return strings.Join(a.Words[min(i, len(a.Words)):], " ") }

// Tokenize splits the first line of text into words. C: Cmd_TokenizeString.
func Tokenize(text string) (args Args) {
	for {
		for text != "" && text[0] <= ' ' && text[0] != '\n' {
			text = text[1:]
		}
		if text == "" || text[0] == '\n' || strings.HasPrefix(text, "//") {
			return args
		}
		if len(args.Words) == 1 {
			args.Rest = strings.TrimRight(text, "\r\n")
		}
		word, rest, ok := NextToken(text)
		if !ok {
			return args
		}
		args.Words, text = append(args.Words, word), rest
	}
}

// NextToken returns the first word of text and what follows it. A word is
// anything in quotes, one of {}()':, or a run of other printing characters.
// There are no escapes. C: COM_Parse.
func NextToken(text string) (word, rest string, ok bool) {
	for text != "" {
		switch c := text[0]; {
		case c <= ' ':
			text = text[1:]
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
		case c == '"':
			word, rest, _ = strings.Cut(text[1:], `"`)
			return word, rest, true
		case c == ':' || isPunctuation(c):
			return text[:1], text[1:], true
		default:
			n := 1
			for n < len(text) && text[n] > ' ' && !isPunctuation(text[n]) {
				n++
			}
			return text[:n], text[n:], true
		}
	}
	return "", "", false
}

func isPunctuation(c byte) bool { return strings.IndexByte("{}()'", c) >= 0 }

// Quote returns text as one word of a command, whatever it holds. The language
// has no escapes, so a quote becomes an apostrophe and a line break a space.
func Quote(text string) string {
	word := []byte(`"` + text + `"`)
	for i := 1; i <= len(text); i++ {
		switch word[i] {
		case '"':
			word[i] = '\''
		case '\n', '\r', 0:
			word[i] = ' '
		}
	}
	return string(word)
}

// ParseFloat reads the number at the start of text: decimal with no exponent,
// hexadecimal, or a character after an apostrophe. Anything else is 0. C: Q_atof.
func ParseFloat(text string) float32 {
	text, negative := strings.CutPrefix(strings.TrimLeft(text, " \t\r\n"), "-")
	span := func(s, set string) string { return s[:len(s)-len(strings.TrimLeft(s, set))] }
	var value float64
	switch {
	case strings.HasPrefix(text, "0x"), strings.HasPrefix(text, "0X"):
		n, _ := strconv.ParseUint(span(text[2:], "0123456789abcdefABCDEF"), 16, 64) // no digits is 0
		value = float64(n)
	case len(text) > 1 && text[0] == '\'':
		value = float64(text[1])
	default:
		whole := span(text, "0123456789")
		fraction := ""
		if after, ok := strings.CutPrefix(text[len(whole):], "."); ok {
			fraction = span(after, "0123456789")
		}
		value, _ = strconv.ParseFloat("0"+whole+"."+fraction, 64) // too large is infinity
	}
	if negative {
		value = -value
	}
	return float32(value)
}

// FormatFloat returns a number as a cvar holds it: to six places, less trailing zeros.
func FormatFloat(value float32) string {
	if whole := geom.ToInt(value); float32(whole) == value {
		return strconv.Itoa(int(whole))
	}
	text := strings.TrimRight(strconv.FormatFloat(float64(value), 'f', 6, 64), "0")
	if strings.HasSuffix(text, ".") {
		text += "0"
	}
	return text
}
