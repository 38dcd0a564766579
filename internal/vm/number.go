package vm

import (
	"math"
	"strconv"
	"strings"
)

// AppendFixed appends f as C's printf does with %.*f.
func AppendFixed(out []byte, f float32, decimals int) []byte {
	x := float64(f)
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		return strconv.AppendFloat(out, x, 'f', decimals, 64)
	}
	if math.Float32bits(f)>>31 != 0 {
		out = append(out, '-')
	}
	if math.IsNaN(x) {
		return append(out, "nan"...)
	}
	return append(out, "inf"...)
}

// appendExact writes six decimals, as the C engines do, unless that would lose
// something. They read any number of digits.
func appendExact(out []byte, f float32) []byte {
	text := AppendFixed(out, f, 6)
	if math.IsNaN(float64(f)) || float32(Atof(borrow(text[len(out):]))) == f {
		return text
	}
	return strconv.AppendFloat(out, float64(f), 'g', 9, 64)
}

// Atof reads the longest start of text that is a number, as C's atof does.
func Atof(text string) float64 {
	text = strings.TrimLeft(text, " \t\n\v\f\r")
	sign := 1.0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		if text[0] == '-' {
			sign = -1
		}
		text = text[1:]
	}
	starts := func(prefix string) bool { return strings.EqualFold(text[:min(len(prefix), len(text))], prefix) }
	switch {
	case starts("inf"):
		return math.Inf(int(sign))
	case starts("nan"):
		return math.Copysign(math.NaN(), sign)
	case starts("0x"):
		mantissa, exponent := scanNumber(text[2:], "0123456789abcdefABCDEF", 'p')
		if text = text[:2+mantissa+exponent]; exponent == 0 {
			text += "p0"
		}
	default:
		mantissa, exponent := scanNumber(text, "0123456789", 'e')
		if mantissa == 0 {
			return 0
		}
		text = text[:mantissa+exponent]
	}
	x, _ := strconv.ParseFloat(text, 64) // out of range gives infinity, as in C
	return sign * x
}

// scanNumber returns the lengths of the two parts of the number that starts text.
func scanNumber(text, digits string, exponentMark byte) (mantissa, exponent int) {
	skip := func(at int, set string) int { return len(text) - len(strings.TrimLeft(text[at:], set)) }
	mantissa = skip(0, digits)
	if mantissa < len(text) && text[mantissa] == '.' {
		if mantissa = skip(mantissa+1, digits); mantissa == 1 {
			return 0, 0
		}
	}
	at := mantissa + 1
	if at >= len(text) || text[mantissa]|0x20 != exponentMark {
		return mantissa, 0
	}
	if text[at] == '-' || text[at] == '+' {
		at++
	}
	if end := skip(at, "0123456789"); end > at {
		return mantissa, end - mantissa
	}
	return mantissa, 0
}
