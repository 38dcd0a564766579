package qc2go

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// Go's precedences.
const (
	orLevel = 1 + iota
	andLevel
	compareLevel
	sumLevel
	productLevel
	unaryLevel
	primaryLevel
)

// maxExact is the largest integer that QuakeGo allows.
const maxExact = 1 << 24

// expr is a Go expression.
type expr struct {
	text    string
	typ     string
	level   int
	isConst bool // a constant number
	value   float32

	left, op, right string // of a binary one
}

func primary(typ, format string, args ...any) expr {
	return expr{text: fmt.Sprintf(format, args...), typ: typ, level: primaryLevel}
}

func numberText(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }

func literal(x float32) expr {
	if x == 0 {
		x = 0 // Go has no constant -0
	}
	return expr{text: numberText(x), typ: untyped, level: unaryLevel, isConst: true, value: x}
}

// at returns e's text, in brackets if it binds less tightly than level.
func (e expr) at(level int) string {
	if e.level < level {
		return "(" + e.text + ")"
	}
	return e.text
}

func join(typ string, x expr, op string, level int, y expr) expr {
	left, right := x.at(level), y.at(level+1)
	if level == compareLevel {
		left = x.at(level + 1)
	}
	return expr{text: left + " " + op + " " + right, typ: typ, level: level, left: x.text, op: op, right: y.text}
}

func isWhole(x float32) bool {
	return x == float32(math.Trunc(float64(x))) && x >= -maxExact && x <= maxExact
}

// isInteger reports whether e is an int, or one of package quake's kinds of int.
func (e expr) isInteger() bool {
	return e.typ == goInt || strings.HasPrefix(e.typ, "quake.") && e.typ != goVector
}

// goesWithIntegers reports whether e can be an operand beside an integer as it stands.
func (e expr) goesWithIntegers() bool { return e.isInteger() || e.typ == untyped && isWhole(e.value) }

// as converts among the Go types that stand for QuakeC's float. It leaves other values alone.
func (t *translator) as(e expr, typ string) expr {
	want := expr{typ: typ}
	switch {
	case e.typ == typ || typ != goFloat && typ != goBool && !want.isInteger():
		return e
	case typ == goBool:
		return t.truth(e)
	case e.typ == goBool:
		number := t.helper("number", "boolToFloat", func(name string) {
			t.helpers.line("// %s returns a truth as QuakeC has it.\nfunc %[1]s(b bool) float32 {\nif b {\nreturn 1\n}\nreturn 0\n}\n", name)
		})
		return t.as(primary(goFloat, "%s(%s)", number, e.text), typ)
	case e.isConst && want.isInteger() && math.Abs(float64(e.value)) > maxExact:
		return t.unsupported("%s is beyond QuakeGo's integers", e.text)
	case e.isConst && want.isInteger() && (e.typ != untyped || !isWhole(e.value)):
		return literal(float32(int(e.value)))
	case e.typ == untyped:
		return e
	}
	return primary(typ, "%s(%s)", typ, e.text)
}

// truth returns whether e is true to QuakeC.
func (t *translator) truth(e expr) expr {
	zero := literal(0)
	switch {
	case e.typ == goBool:
		return e
	case e.isConst:
		return primary(goBool, "%t", e.value != 0)
	case e.typ == goString:
		zero.text = `""`
	case e.typ == goVector:
		zero.text = "quake.V(0, 0, 0)"
	case e.typ == goEntity:
		zero.text = "quake.World"
	case strings.HasPrefix(e.typ, "func"):
		zero.text = "nil"
	}
	return join(goBool, e, "!=", compareLevel, zero)
}

// not negates a bool.
func not(e expr) expr {
	if opposite, ok := map[string]string{"==": "!=", "!=": "=="}[e.op]; ok && e.text == e.left+" "+e.op+" "+e.right {
		e.text, e.op = e.left+" "+opposite+" "+e.right, opposite
		return e
	}
	if e.level == unaryLevel && strings.HasPrefix(e.text, "!") {
		return primary(goBool, "%s", e.text[1:])
	}
	return expr{text: "!" + e.at(unaryLevel), typ: goBool, level: unaryLevel}
}

func goOperator(op ast.Op) (text string, level int) {
	switch {
	case op == ast.BitClear:
		return "&^", productLevel
	case op == ast.BitOr || op == ast.BitXor || op == ast.Add || op == ast.Sub:
		return op.String(), sumLevel
	case op.IsComparison():
		return op.String(), compareLevel
	}
	return op.String(), productLevel
}

// numbers applies an operator from Mul to Ge to what QuakeC holds as floats.
func (t *translator) numbers(op ast.Op, x, y expr) expr {
	text, level := goOperator(op)
	if x.isConst && y.isConst && !op.IsComparison() {
		return t.constantNumbers(op, x, y)
	}
	integer := goInt
	if x.isInteger() {
		integer = x.typ
	} else if y.isInteger() {
		integer = y.typ
	}
	typ, areIntegers := goFloat, x.goesWithIntegers() && y.goesWithIntegers()
	switch {
	case op == ast.Mod:
		mod := t.helper("mod", "floatMod", func(name string) {
			t.helpers.line("// %s is QuakeC's x %% y.\nfunc %[1]s(x, y float32) float32 { return x - float32(y*float32(int(x/y))) }\n", name)
		})
		return primary(goFloat, "%s(%s, %s)", mod, t.as(x, goFloat).text, t.as(y, goFloat).text)
	case op == ast.ShiftLeft || op == ast.ShiftRight:
		if x.isConst {
			x = primary(integer, "%s(%s)", integer, t.as(x, integer).text)
		}
		typ = integer
	case op >= ast.BitAnd && op <= ast.BitClear, areIntegers && op >= ast.Add:
		typ = integer
	case (op == ast.Eq || op == ast.Ne) && x.typ == goBool && (y.typ == goBool || y.isConst && (y.value == 0 || y.value == 1)):
		if y.isConst && (y.value == 1) == (op == ast.Eq) {
			return x
		} else if y.isConst {
			return not(x)
		}
		typ = goBool
	}
	result := join(typ, t.as(x, typ), text, level, t.as(y, typ))
	if op.IsComparison() {
		result.typ = goBool
	}
	return result
}

// constantNumbers keeps Go, which computes constants exactly, to the rounding of a float.
func (t *translator) constantNumbers(op ast.Op, x, y expr) expr {
	text, level := goOperator(op)
	value := op.Apply(x.value, y.value)
	var result expr
	switch {
	case math.IsNaN(float64(value)) || math.IsInf(float64(value), 0):
		return t.unsupported("Go has no constant for %s %s %s", x.text, op, y.text)
	case x.goesWithIntegers() && y.goesWithIntegers() && op != ast.Div && op != ast.Mod && isWhole(value) && value != maxExact:
		result = join(untyped, x, text, level, y)
	case op == ast.Mul || op == ast.Div || op == ast.Add || op == ast.Sub:
		if x.typ == untyped && y.typ == untyped {
			x = primary(goFloat, "float32(%s)", x.text)
		}
		result = join(goFloat, x, text, level, y)
	default:
		return literal(value)
	}
	result.isConst, result.value = true, value
	return result
}

// vectors applies an operator of which one side at least is a vector.
func (t *translator) vectors(op ast.Op, x, y expr) expr {
	method := func(typ, name string, receiver, arg expr) expr {
		return primary(typ, "%s.%s(%s)", receiver.at(primaryLevel), name, arg.text)
	}
	switch {
	case op == ast.Add:
		return method(goVector, "Add", x, y)
	case op == ast.Sub:
		return method(goVector, "Sub", x, y)
	case op == ast.Div:
		return method(goVector, "Scale", x, t.numbers(ast.Div, literal(1), y))
	case op != ast.Mul:
		return t.unsupported("QuakeGo has no %s of vectors", op)
	case x.typ != goVector:
		return method(goVector, "Scale", y, t.as(x, goFloat))
	case y.typ != goVector:
		return method(goVector, "Scale", x, t.as(y, goFloat))
	}
	return method(goFloat, "Dot", x, y)
}
