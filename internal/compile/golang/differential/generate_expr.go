package differential

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// use is what a path is wanted for.
type use int

const (
	forReading use = iota
	forWriting
	forAddress
)

// parts returns the types that one step from a t can reach.
func (g *generator) parts(t *goType, purpose use) []*goType {
	switch {
	case t.kind == kindEntity && (purpose == forAddress || g.current == nil):
		return nil
	case (t.kind == kindEntity || t.kind == kindPointer || t.kind == kindSlice) && purpose == forWriting && g.current.isPure:
		return nil
	case t.element != nil:
		return []*goType{t.element}
	}
	var list []*goType
	for _, field := range t.fields {
		list = append(list, field.typ)
	}
	return list
}

func (g *generator) reaches(from, to *goType, purpose use, steps int) bool {
	return from == to || steps > 0 &&
		slices.ContainsFunc(g.parts(from, purpose), func(part *goType) bool { return g.reaches(part, to, purpose, steps-1) })
}

// path returns a variable of type t, or a part of one, or "" if none is in scope.
func (g *generator) path(t *goType, purpose use, depth int) string {
	const maxSteps = 4
	var roots []variable
	for _, v := range g.scope {
		switch {
		case purpose == forAddress && !v.isGlobal:
		case purpose == forWriting && (v.isGlobal && g.current.isPure || v.readOnly && (v.typ.kind != kindEntity || v.typ == t)):
		case g.reaches(v.typ, t, purpose, maxSteps):
			roots = append(roots, v)
		}
	}
	if roots == nil {
		return ""
	}
	root := roots[max(g.IntN(len(roots)), g.IntN(len(roots)))]
	text, at := root.name, root.typ
	for steps := maxSteps - 1; at != t; steps-- {
		parts := g.parts(at, purpose)
		i := g.IntN(len(parts))
		for !g.reaches(parts[i], t, purpose, steps) {
			i = (i + 1) % len(parts)
		}
		switch {
		case at.kind == kindPointer:
			text = "(*" + text + ")"
		case at.kind == kindSlice:
			text += "[" + g.index(depth) + "%len(" + text + ")]"
		case at.kind == kindArray && (depth <= 0 || g.oneIn(3)):
			text += "[" + strconv.Itoa(g.IntN(at.length)) + "]"
		case at.kind == kindArray:
			text += "[" + g.index(depth) + "%" + strconv.Itoa(at.length) + "]"
		default:
			text += "." + at.fields[i].name
		}
		at = parts[i]
	}
	return text
}

func (g *generator) index(depth int) string {
	if depth <= 0 {
		return strconv.Itoa(g.IntN(4))
	}
	text, _ := g.integerExpr(g.integer, depth-1)
	return "(" + text + "&15)"
}

// expr returns an expression of type t. That of a number is never a constant,
// which Go would refuse if it overflowed or divided by zero.
func (g *generator) expr(t *goType, depth int) string {
	switch {
	case t.kind == kindInt:
		return g.stored(g.integerExpr(t, depth))
	case depth <= 0 || g.oneIn(4):
		return g.atom(t, depth)
	}
	if call := g.pureCall(t, depth); call != "" {
		return call
	}
	depth--
	switch t.kind {
	case kindNarrow:
		return g.narrowExpr(t, depth)
	case kindFloat:
		return g.floatExpr(depth)
	case kindBool:
		return g.boolExpr(depth)
	case kindVector:
		return g.expr(t, depth) + g.choice(".Add("+g.expr(t, depth)+")", ".Sub("+g.literal(t, depth)+")",
			".Scale("+g.expr(g.float, depth)+")", ".Neg()", ".Cross("+g.atom(t, 0)+")")
	}
	if g.oneIn(2) {
		return g.atom(t, depth)
	}
	return "(" + g.literal(t, depth) + ")"
}

func (g *generator) atom(t *goType, depth int) string {
	if text := g.path(t, forReading, depth); text != "" {
		return text
	}
	if t.kind <= kindFloat {
		if text := g.path(g.integer, forReading, 0); text != "" {
			return t.name + "(" + text + ")"
		}
		return t.name + "([]int{5}[0])"
	}
	return "(" + g.literal(t, 0) + ")"
}

func (g *generator) pureCall(t *goType, depth int) string {
	if g.current == nil || !g.oneIn(3) {
		return ""
	}
	for _, fn := range g.functions {
		if fn.isPure && len(fn.results) == 1 && fn.results[0] == t && g.oneIn(2) && g.canCall(fn) {
			return g.call(fn, depth-1)
		}
	}
	if t == g.integer && !g.current.isLeaf && g.spend(maxCost/20) {
		return g.expr(g.unary, depth-1) + "(" + g.expr(t, depth-1) + ")"
	}
	return ""
}

func (g *generator) canCall(fn *function) bool {
	return (fn.isPure || !g.current.isPure) && (fn.isLeaf || !g.current.isLeaf) && g.spend(fn.cost)
}

func (g *generator) spend(cost int) bool {
	if g.current.cost+cost*g.weight > maxCost {
		return false
	}
	g.current.cost += cost * g.weight
	return true
}

func (g *generator) call(fn *function, depth int) string {
	args := g.arguments(fn, strconv.Itoa(g.IntN(4)), depth)
	switch {
	case fn.receiver == nil:
		return fn.name + "(" + args + ")"
	case g.oneIn(4):
		return "(" + fn.receiver.name + ")." + fn.name + "(" + g.expr(fn.receiver, depth) + ", " + args + ")"
	}
	return g.expr(fn.receiver, depth) + "." + fn.name + "(" + args + ")"
}

func (g *generator) arguments(fn *function, recursion string, depth int) string {
	var args []string
	for _, t := range fn.params {
		args = append(args, g.expr(t, depth))
	}
	if fn.isRecursive {
		args[0] = recursion
	}
	return strings.Join(args, ", ")
}

func (g *generator) stored(text string, bound int) string {
	if bound > maxStored {
		return fmt.Sprintf("(%s %% %d)", text, 2+g.IntN(maxStored-2))
	}
	return text
}

// integerExpr also returns a power of two that the magnitude of the result does not exceed.
func (g *generator) integerExpr(t *goType, depth int) (string, int) {
	if depth <= 0 || g.oneIn(5) {
		return g.atom(t, depth), maxStored * 16 // room for a converted 16-bit value
	}
	if call := g.pureCall(t, depth); call != "" {
		return call, maxStored
	}
	x, a := g.integerExpr(t, depth-1)
	y, b := strconv.Itoa(g.IntN(128)-64), 64
	if g.oneIn(2) {
		y, b = g.integerExpr(t, depth-1)
	}
	x, y = "("+x+")", "("+y+")"
	switch op := g.IntN(13); {
	case op < 3 && max(a, b) < maxExact/2:
		return "(" + x + g.choice(" + ", " - ", " & ", " | ", " ^ ", " &^ ") + y + ")", 2 * max(a, b)
	case op < 5:
		return fmt.Sprintf("(%s %% %d * (%s %% %[2]d))", x, maxStored, y), maxExact
	case op < 7:
		return "(" + x + g.choice(" / ", " % ") + "(" + y + "%99 | 1))", a
	case op == 7 && a <= maxExact>>7:
		return "(" + x + " << (" + y + " & 7))", a << 7
	case op == 8:
		return "(" + x + " >> (" + y + " & 63))", a
	case op == 9 && a < maxExact:
		return g.choice("(-", "(^") + x + ")", 2 * a
	case op == 10:
		return g.choice("min(", "max(") + x + ", " + y + ")", max(a, b)
	case op == 11:
		return t.name + "(" + g.prefix + "toInt(" + g.expr(g.float, depth-1) + "))", maxStored
	case op == 12 && b < maxExact:
		return "(" + t.name + "(float32(" + x + "%999)*0.37)" + g.choice(" & ", " | ") + y + ")", 2 * max(b, 1024)
	}
	return t.name + "(" + g.expr(g.narrow, depth-1) + ")", 1 << 16
}

func (g *generator) narrowExpr(t *goType, depth int) string {
	x, y := g.expr(t, depth), g.expr(t, depth)
	whole, _ := g.integerExpr(g.integer, depth)
	return "(" + g.choice(
		x+g.choice(" + ", " - ", " & ", " | ", " ^ ", " &^ ")+y,
		x+" * ("+y+" & 127)",
		x+g.choice(" / ", " % ")+"("+y+" | 1)",
		x+g.choice(" << ", " >> ")+g.choice(strconv.Itoa(g.IntN(18)), "("+y+" & 31)"),
		g.choice("-", "^")+x,
		t.name+"("+whole+")",
	) + ")"
}

func (g *generator) floatExpr(depth int) string {
	x, y := g.expr(g.float, depth), g.choice("0.1", "2", "1", "(-1)", "1e20")
	if g.oneIn(2) {
		y = g.expr(g.float, depth)
	}
	switch g.IntN(8) {
	case 0:
		return "(" + x + g.choice(" + 0)", " - 0)", " * 0)")
	case 1:
		return "(-" + x + ")"
	case 2:
		return g.choice("min(", "max(") + x + ", " + g.choice(y, "0") + ")"
	case 3:
		whole, _ := g.integerExpr(g.integer, depth)
		return "float32(" + whole + ")"
	case 4:
		return g.expr(g.vec, depth) + g.choice(".X", ".Z", ".Dot("+g.expr(g.vec, depth)+")")
	}
	return "float32(" + x + g.choice(" + ", " - ", " * ", " / ") + y + ")" // the conversion forbids fusing
}

func (g *generator) boolExpr(depth int) string {
	switch t := pick(g, g.types); {
	case g.oneIn(3):
		return "(" + g.choice("", "!") + g.expr(g.boolean, depth) + g.choice(" && ", " || ") + g.expr(g.boolean, depth) + ")"
	case t.kind == kindFunc || t.kind == kindSlice:
		return "(" + g.expr(t, depth) + g.choice(" == nil)", " != nil)")
	case t.kind > kindFloat && isComparable(t):
		return "(" + g.expr(t, depth) + g.choice(" == ", " != ") + g.expr(t, depth) + ")"
	}
	t := pick(g, []*goType{g.integer, g.float, g.narrow})
	return "(" + g.expr(t, depth) + g.choice(" < ", " <= ", " > ", " >= ", " == ", " != ") + g.choice("0", g.expr(t, depth)) + ")"
}

func isComparable(t *goType) bool {
	switch t.kind {
	case kindFunc, kindSlice:
		return false
	case kindArray:
		return isComparable(t.element)
	case kindStruct:
		return !slices.ContainsFunc(t.fields, func(field variable) bool { return !isComparable(field.typ) })
	}
	return true
}

// literal makes a t from its parts, which are expressions if depth is above 0.
func (g *generator) literal(t *goType, depth int) string {
	part := func(t *goType) string {
		if depth > 0 {
			return g.expr(t, depth-1)
		}
		return g.literal(t, 0)
	}
	var parts []string
	switch t.kind {
	case kindInt:
		return strconv.Itoa(g.IntN(200) - 100)
	case kindNarrow:
		return strconv.Itoa(g.IntN(128))
	case kindFloat:
		return g.choice("0", "1", "-2.5", "0.3", "1e-3", "100.25", "-7")
	case kindBool:
		return g.choice("true", "false")
	case kindString:
		return g.choice(`""`, `"a"`, `"b"`, `"a" + "b"`)
	case kindEntity:
		return g.entity(t)
	case kindFunc:
		return g.functionValue()
	case kindPointer:
		if g.current == nil && g.oneIn(3) {
			return "&" + g.literal(t.element, depth)
		}
		return "&" + g.path(t.element, forAddress, depth)
	case kindSlice:
		return g.slice(t, depth)
	case kindArray:
		for range t.length {
			parts = append(parts, part(t.element))
		}
	default:
		for _, field := range t.fields {
			if field.typ.needsSet || !g.oneIn(5) {
				parts = append(parts, field.name+": "+part(field.typ))
			}
		}
	}
	return t.name + "{" + strings.Join(parts, ", ") + "}"
}

func (g *generator) entity(t *goType) string {
	text := "quake.World"
	if g.current != nil {
		text = g.choice("quake.Self", "quake.NextEnt(quake.Self)", text)
		if other := g.path(g.entities[len(g.entities)-1], forReading, 0); other != "" && !g.oneIn(3) {
			text = other + ".Entity"
		}
	}
	if t == g.entities[0] {
		return text
	}
	return "quake.As[" + t.name[1:] + "](" + text + ")"
}

func (g *generator) slice(t *goType, depth int) string {
	if g.current == nil && g.oneIn(2) {
		return t.name + "{" + g.literal(t.element, depth) + ", " + g.literal(t.element, depth) + "}"
	}
	array := g.types[slices.Index(g.types, t)-1] // it was made just before, with a global
	low := g.IntN(array.length)
	bounds := g.choice(":", fmt.Sprint(low, ":"), fmt.Sprint(":", low+1), fmt.Sprint(g.index(depth), "%", low+1, ":", low+1))
	return g.path(array, forAddress, depth) + "[" + bounds + "]"
}

func (g *generator) functionValue() string {
	if v := pick(g, g.scope); v.typ.kind == kindEntity && v.readOnly && !v.isGlobal {
		return "func(x int) int { return (x + " + v.name + ".Skin) % 100 }"
	}
	if len(g.functions) < 2 || g.oneIn(4) {
		return fmt.Sprintf("func(x int) int { return x %% %d }", 2+g.IntN(9))
	}
	fn := g.functions[g.IntN(2)]
	if fn.receiver == nil {
		return fn.name
	}
	return g.entity(fn.receiver) + "." + fn.name
}
