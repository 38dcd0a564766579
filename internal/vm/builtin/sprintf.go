package builtin

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// sprintf is C's, with QuakeC's twists: %d takes a float and %i an integer's
// bits, l and h choose between those for any verb, %v is a vector, %S a quoted
// string, and %N$ picks an argument.
func (l *library) sprintf(out []byte, m *vm.Machine) []byte {
	f := formatter{m: m, rest: m.Text(0), next: 1}
	for len(out) < vm.MaxTemp {
		text, rest, found := strings.Cut(f.rest, "%")
		out, f.rest = append(out, text...), rest
		if !found {
			break
		}
		if f.take("%") != 0 {
			out = append(out, '%')
			continue
		}
		d := f.directive()
		if d.verb == 0 {
			l.Console.Warnf("sprintf in %s: cannot understand %%%s\n", m.FuncName(m.Running()), rest)
			break
		}
		out = f.format(out, d)
	}
	return out
}

type formatter struct {
	m    *vm.Machine
	rest string
	next int // argument
}

type directive struct {
	flags            string
	left, zeros      bool
	width, precision int // -1 for no precision
	integer          bool
	arg              int
	verb             byte // 0 if it is not one
}

// take consumes the next byte if it is in set.
func (f *formatter) take(set string) byte {
	if f.rest == "" || strings.IndexByte(set, f.rest[0]) < 0 {
		return 0
	}
	c := f.rest[0]
	f.rest = f.rest[1:]
	return c
}

func (f *formatter) span(set string) string {
	n := len(f.rest) - len(strings.TrimLeft(f.rest, set))
	text := f.rest[:n]
	f.rest = f.rest[n:]
	return text
}

func (f *formatter) number() (n int) {
	for _, digit := range f.span("0123456789") {
		n = min(n*10+int(digit-'0'), vm.MaxTemp)
	}
	return n
}

// position reads N$, or nothing.
func (f *formatter) position() (arg int, ok bool) {
	before := f.rest
	if arg = f.number(); f.rest != before && f.take("$") != 0 {
		return arg, true
	}
	f.rest = before
	return 0, false
}

func (f *formatter) nextArg() int { f.next++; return f.next - 1 }

// size reads a width or a precision.
func (f *formatter) size() int {
	if f.take("*") == 0 {
		return f.number()
	}
	arg, ok := f.position()
	if !ok {
		arg = f.nextArg()
	}
	return geom.Clamp(int(geom.ToInt(math.Float32frombits(f.word(arg, 0)))), -vm.MaxTemp, vm.MaxTemp)
}

func (f *formatter) directive() (d directive) {
	var placed bool
	d.arg, placed = f.position()
	d.flags = f.span("#0- +")
	width := f.size()
	d.width, d.precision = max(width, -width), -1
	d.left, d.zeros = width < 0 || strings.Contains(d.flags, "-"), strings.Contains(d.flags, "0")
	if f.take(".") != 0 {
		d.precision = max(f.size(), -1)
	}
	length := strings.Trim(f.span("hlLjzt"), "jzt")
	d.verb = f.take("diouxXpPeEfFgGvVcsS")
	d.integer = d.verb == 'i' || d.verb|0x20 == 'p'
	if length != "" {
		d.integer = !strings.HasSuffix(length, "h")
	}
	if d.verb|0x20 == 'p' {
		d.verb, d.zeros = d.verb+'x'-'p', true
		if d.width == 0 {
			d.width = 8
		}
	}
	if !placed {
		d.arg = f.nextArg()
	}
	return d
}

// word returns part of an argument, or 0 for one that was not given.
func (f *formatter) word(arg, part int) uint32 {
	if arg < 1 || arg >= f.m.NumArgs() {
		return 0
	}
	return f.m.GlobalWords()[progs.OffsetParm0+3*arg+part]
}

func (f *formatter) value(d directive, part int) float64 {
	if d.integer {
		return float64(int32(f.word(d.arg, part)))
	}
	return float64(math.Float32frombits(f.word(d.arg, part)))
}

func (f *formatter) format(out []byte, d directive) []byte {
	x := f.value(d, 0)
	switch d.verb {
	case 's', 'S':
		text := f.m.Lookup(vm.String(f.word(d.arg, 0)))
		if d.verb == 'S' {
			if strings.ContainsAny(text, "\"\r\n") {
				text = ""
			}
			text = `"` + text + `"`
		}
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		d.zeros = false
		return d.pad(out, "", []byte(text[:min(len(text), vm.MaxTemp)]))
	case 'c':
		d.zeros = false
		return d.pad(out, "", []byte{byte(geom.ToInt(x))})
	case 'v', 'V':
		d.verb -= 'v' - 'g'
		out = append(d.appendFloat(out, x), ' ')
		out = append(d.appendFloat(out, f.value(d, 1)), ' ')
		return d.appendFloat(out, f.value(d, 2))
	case 'd', 'i':
		n := int64(geom.ToInt(x))
		return d.appendWhole(out, d.sign(n < 0), uint32(max(n, -n)), 10)
	case 'o', 'u', 'x', 'X':
		n := uint32(geom.ToInt(x))
		if x >= 1<<31 && x < 1<<32 {
			n = uint32(x)
		}
		return d.appendUnsigned(out, n)
	}
	return d.appendFloat(out, x)
}

func (d directive) alternate() bool { return strings.Contains(d.flags, "#") }

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case strings.Contains(d.flags, "+"):
		return "+"
	case strings.Contains(d.flags, " "):
		return " "
	}
	return ""
}

func (d directive) appendUnsigned(out []byte, n uint32) []byte {
	prefix, base := "", 10
	switch d.verb {
	case 'o':
		prefix, base = "0", 8
	case 'x':
		prefix, base = "0x", 16
	case 'X':
		prefix, base = "0X", 16
	}
	if n == 0 || !d.alternate() {
		prefix = ""
	}
	return d.appendWhole(out, prefix, n, base)
}

func (d directive) appendWhole(out []byte, prefix string, n uint32, base int) []byte {
	var room, padded [32]byte
	digits := strconv.AppendUint(room[:0], uint64(n), base)
	if d.precision >= 0 {
		d.zeros = false
		digits = bytes.TrimPrefix(digits, []byte("0"))
		digits = append(appendRepeat(padded[:0], '0', d.precision-len(digits)), digits...)
	}
	return d.pad(out, prefix, d.inCase(digits))
}

func (d directive) appendFloat(out []byte, x float64) []byte {
	var room [64]byte
	sign, verb, precision := d.sign(math.Signbit(x)), d.verb|0x20, d.precision
	if x = math.Abs(x); math.IsInf(x, 0) || math.IsNaN(x) {
		d.zeros = false
		return d.pad(out, sign, d.inCase(vm.AppendFixed(room[:0], float32(x), 0)))
	}
	if precision < 0 {
		precision = 6
	}
	trim := verb == 'g' && !d.alternate()
	if verb == 'g' {
		// Go's %g chooses between the two forms by a rule of its own.
		verb, precision = 'e', max(precision, 1)-1
		_, exponent, _ := bytes.Cut(strconv.AppendFloat(room[:0], x, 'e', precision, 64), []byte("e"))
		if e, _ := strconv.Atoi(string(exponent)); e >= -4 && e <= precision {
			verb, precision = 'f', precision-e
		}
	}
	digits := strconv.AppendFloat(room[:0], x, verb, precision, 64)
	if trim && precision > 0 {
		mantissa, _, _ := bytes.Cut(digits, []byte("e"))
		digits = append(bytes.TrimSuffix(bytes.TrimRight(mantissa, "0"), []byte(".")), digits[len(mantissa):]...)
	}
	return d.pad(out, sign, d.inCase(digits))
}

// inCase puts the letters of a number in the verb's case.
func (d directive) inCase(digits []byte) []byte {
	if d.verb < 'a' {
		return bytes.ToUpper(digits)
	}
	return digits
}

func (d directive) pad(out []byte, prefix string, body []byte) []byte {
	missing := d.width - len(prefix) - len(body)
	switch {
	case d.left:
		return appendRepeat(append(append(out, prefix...), body...), ' ', missing)
	case d.zeros:
		return append(appendRepeat(append(out, prefix...), '0', missing), body...)
	}
	return append(append(appendRepeat(out, ' ', missing), prefix...), body...)
}

func appendRepeat(out []byte, c byte, n int) []byte {
	for range n {
		out = append(out, c)
	}
	return out
}
