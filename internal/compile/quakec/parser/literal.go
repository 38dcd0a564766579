package parser

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// parseNumber reads a decimal or hexadecimal number, with fteqcc's f or i after it or not.
func parseNumber(text string) (float32, error) {
	if digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x"); isHex {
		if n, err := strconv.ParseUint(strings.TrimSuffix(digits, "i"), 16, 32); err == nil {
			return float32(n), nil
		}
	} else if digits = strings.TrimSuffix(strings.TrimSuffix(digits, "f"), "i"); !strings.ContainsAny(digits, "_xn") {
		// By way of a double, as C compilers of QuakeC round.
		if x, err := strconv.ParseFloat(digits, 64); err == nil && x < 0x1p128 && x > -0x1p128 {
			return float32(x), nil
		}
	}
	return 0, fmt.Errorf("%s is not a number that a float can hold", text)
}

// parseQuoted reads what stands between single quotes: three numbers, or one character.
func parseQuoted(text string) (v [3]float32, isVector bool, err error) {
	inner := text[1 : len(text)-1]
	parts := strings.Fields(strings.ReplaceAll(inner, ",", " "))
	if len(parts) <= 1 {
		char, err := unescape(inner)
		if err == nil && len(char) != 1 {
			err = fmt.Errorf("%s is neither one character nor a vector of three numbers", text)
		}
		if err != nil {
			return v, false, err
		}
		if strings.HasPrefix(inner, `\`) && char[0] >= 0x10 && !strings.Contains(`\'"`, char) && !strings.ContainsAny(inner, "x{") {
			return [3]float32{0xe000 + float32(char[0])}, false, nil // engines' code for a picture of Quake's font
		}
		return [3]float32{float32(char[0])}, false, nil
	}
	if len(parts) > 3 {
		return v, true, fmt.Errorf("the vector %s has more than three numbers", text)
	}
	for i, part := range parts {
		if v[i], err = parseNumber(part); err != nil {
			return v, true, fmt.Errorf("in the vector %s: %w", text, err)
		}
	}
	return v, true, nil
}

// unescape resolves the escapes of a string into Quake's 8-bit characters.
func unescape(text string) (string, error) {
	if !strings.Contains(text, `\`) {
		return text, nil
	}
	var out []byte
	var brown byte // the top bit chooses the font's second colour
	for text != "" {
		c := text[0]
		if text = text[1:]; c != '\\' || text == "" {
			out = append(out, c|brown)
			continue
		}
		c, text = text[0], text[1:]
		switch i := strings.IndexByte(`nrtavf\"'#?[].<->(=)+`, c); {
		case i >= 0:
			out = append(out, "\n\r\t\a\v\f\\\"'#?\x10\x11\x1c\x1d\x1e\x1f\x80\x81\x82\x83"[i])
		case c == 'b' || c == 's':
			brown ^= 0x80
		case isDigit(c):
			out = append(out, 0x12+c-'0') // the golden digits
		case c == '\r' || c == '\n':
			text = strings.TrimPrefix(text, "\n"[:strings.Count(string(c), "\r")])
		default:
			code, rest, err := characterCode(c, text)
			if err != nil {
				return "", err
			}
			if text = rest; code < 0x100 && c != 'u' || code>>8 == 0xe0 {
				out = append(out, byte(code))
			} else {
				out = utf8.AppendRune(out, code)
			}
		}
	}
	return string(out), nil
}

// characterCode reads what follows \x, \u or \{.
func characterCode(escape byte, text string) (code rune, rest string, err error) {
	var digits string
	base := 16
	switch escape {
	case 'x', 'u':
		longest := map[byte]int{'x': 2, 'u': 4}[escape]
		digits = text[:min(longest, len(text)-len(strings.TrimLeft(text, "0123456789abcdefABCDEF")))]
		rest = text[len(digits):]
	case '{':
		var isHex bool
		digits, rest, _ = strings.Cut(text, "}")
		if digits, isHex = strings.CutPrefix(digits, "x"); !isHex {
			base = 10
		}
	default:
		return 0, "", fmt.Errorf(`\%c is no escape; write \\ for a backslash`, escape)
	}
	n, err := strconv.ParseUint(digits, base, 21)
	if err != nil {
		return 0, "", errors.New(`\` + string(escape) + " must be followed by a character's code")
	}
	return rune(n), rest, nil
}
