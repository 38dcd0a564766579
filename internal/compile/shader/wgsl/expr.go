package wgsl

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// An operand is a value, a place that can be assigned to, or a pointer to one.
type operand struct {
	*tree.Expr
	variable, pointer bool
}

func (p *parser) value(x operand) *tree.Expr {
	if x.pointer {
		p.Fail("a pointer needs a * to give its value")
	}
	if x.Type.Base == tree.Void {
		p.Fail("the function returns no value")
	}
	return x.Expr
}

// combine consumes an operator and the operand that next reads.
func (p *parser) combine(x operand, next func() operand) operand {
	op := p.Next()
	y := next()
	p.Pos = op.Pos
	return operand{Expr: p.operator(op.Text, p.value(x), p.value(y))}
}

// expression follows WGSL's grammar, in which unlike logical or bitwise operators never mix without brackets.
func (p *parser) expression() operand {
	x, next := p.unary(), p.unary
	if !p.At("&", "|", "^") {
		x, next = p.comparison(x), func() operand { return p.comparison(p.unary()) }
		if !p.At("&&", "||") {
			return x
		}
	}
	for op := p.Peek(0); p.At(op); {
		x = p.combine(x, next)
	}
	return x
}

func (p *parser) comparison(first operand) operand {
	shift := func(x operand) operand {
		if p.At("<<", ">>") {
			return p.combine(x, p.unary)
		}
		return p.sum(x)
	}
	x := shift(first)
	if p.At("==", "!=", "<", ">", "<=", ">=") {
		return p.combine(x, func() operand { return shift(p.unary()) })
	}
	return x
}

func (p *parser) sum(first operand) operand {
	product := func(x operand) operand {
		for p.At("*", "/", "%") {
			x = p.combine(x, p.unary)
		}
		return x
	}
	x := product(first)
	for p.At("+", "-") {
		x = p.combine(x, func() operand { return product(p.unary()) })
	}
	return x
}

func (p *parser) operator(op string, x, y *tree.Expr) *tree.Expr {
	args := []*tree.Expr{x, y}
	constant := x.IsConst() && y.IsConst()
	if op == "<<" || op == ">>" {
		if x.Type.IsFlat() && x.Type.Base.IsInteger() && p.unify(tree.AbstractInt, constant, args[:1]) {
			return p.Binary(op, args[0], p.as(y, x.Type.Of(tree.Uint), "the amount of a shift"))
		}
	} else if x.Type.IsBasic() && y.Type.IsBasic() && p.unify(tree.Void, constant, args) && applies(op, args[0].Type, args[1].Type) {
		switch {
		case op == "&&" || op == "||":
			return p.Logical(op, x, y)
		case op == "*":
			return p.finite(p.Multiply(args[0], args[1]))
		case (op == "/" || op == "%") && args[1].Type.Base.IsInteger() && slices.Contains(y.Value, 0):
			p.Fail("division by zero")
		}
		return p.finite(p.Binary(op, args[0], args[1]))
	}
	p.Fail("%s cannot be applied to %s and %s", op, typeName(x.Type), typeName(y.Type))
	return nil
}

func (p *parser) finite(x *tree.Expr) *tree.Expr {
	if slices.ContainsFunc(x.Value, func(f float64) bool { return math.IsInf(f, 0) || math.IsNaN(f) }) {
		p.Fail("the constant is not a finite number")
	}
	return x
}

// applies reports whether a binary operator takes two types of one base.
func applies(op string, x, y tree.Type) bool {
	same, number := x == y && x.IsFlat(), x.Base.IsNumber()
	mixed := x.IsScalar() && y.IsFlat() || x.IsFlat() && y.IsScalar()
	switch op {
	case "&&", "||":
		return same && x == tree.Scalar(tree.Bool)
	case "&", "|":
		return same && !x.Base.IsReal()
	case "^":
		return same && x.Base.IsInteger()
	case "==", "!=":
		return same
	case "+", "-":
		return number && (x == y || mixed)
	case "/", "%":
		return number && (same || mixed)
	case "*":
		_, isProduct := tree.ProductType(x, y)
		return number && (same || isProduct || x.IsScalar() || y.IsScalar())
	}
	return same && number
}

func (p *parser) unary() operand {
	p.Enter()
	defer p.Leave()
	if !p.At("-", "!", "~", "&", "*") {
		return p.postfix()
	}
	op := p.Next()
	x := p.unary()
	p.Pos = op.Pos
	switch base := x.Type.Base; {
	case op.Text == "&" && x.variable && x.Op != tree.Swizzle:
		return operand{Expr: x.Expr, pointer: true}
	case op.Text == "*" && x.pointer:
		return operand{Expr: x.Expr, variable: true}
	case x.Type.IsFlat() && (op.Text == "-" && base.IsNumber() && base != tree.Uint || op.Text == "!" && base == tree.Bool || op.Text == "~" && base.IsInteger()):
		return operand{Expr: p.Unary(op.Text, p.value(x))}
	}
	p.Fail("%s cannot be applied to this %s", op.Text, typeName(x.Type))
	return x
}

func (p *parser) postfix() operand {
	x := p.primary()
	for p.At("[", ".") {
		x.variable, x.pointer = x.variable || x.pointer, false
		if p.Next().Text == "." {
			x = p.member(x)
			continue
		}
		index := p.value(p.expression())
		p.Expect("]")
		if t := x.Type; !t.IsArray() && !t.IsVector() && !t.IsMatrix() || !index.Type.IsScalar() || !index.Type.Base.IsInteger() {
			p.Fail("a %s cannot be indexed by a %s", typeName(t), typeName(index.Type))
		}
		if !index.IsConst() {
			x.Expr = p.concrete(x.Expr)
		}
		x.Expr = p.Element(x.Expr, index)
	}
	return x
}

func (p *parser) member(x operand) operand {
	name := p.name()
	if x.Type.IsVector() {
		return operand{Expr: p.Swizzle(x.Expr, p.Lanes(name, x.Type.Rows, "xyzw", "rgba")...), variable: x.variable && len(name) == 1}
	}
	if x.Type.IsStruct() {
		if i, ok := x.Type.Struct.Find(name); ok {
			return operand{Expr: p.Part(x.Expr, i), variable: x.variable}
		}
	}
	p.Fail("a %s has no member %s", typeName(x.Type), name)
	return x
}

func (p *parser) primary() operand {
	switch next := p.Rest[0]; {
	case next.Kind == scan.Number:
		return operand{Expr: p.number(p.Next().Text)}
	case p.At("true", "false"):
		return operand{Expr: p.Bool(p.Next().Text == "true")}
	case p.Accept("("):
		x := p.expression()
		p.Expect(")")
		return x
	case next.Kind != scan.Word:
		p.Expected("an expression")
	}
	p.Pos = p.Rest[0].Pos
	s := p.lookup(p.Peek(0))
	if _, isType := predeclared(p.Peek(0)); s == nil && isType || s != nil && s.isType {
		return operand{Expr: p.constructor(p.partialType())}
	}
	switch name := p.name(); {
	case s != nil && s.function != nil:
		return operand{Expr: p.call(s.function)}
	case s == nil && name == "bitcast":
		return operand{Expr: p.bitcast()}
	case s == nil && p.At("("):
		return operand{Expr: p.callBuiltin(name, p.values())}
	case s == nil:
		p.Fail("%s is not declared", name)
	}
	x := s.operand
	if x.Op == tree.Ref { // for its position
		x.Expr = p.Ref(x.Var)
	}
	return x
}

var (
	integerLiteral = regexp.MustCompile(`^(0|[1-9][0-9]*|0[xX][0-9a-fA-F]+)([iu]?)$`)
	floatLiteral   = regexp.MustCompile(`^([0-9.]+(?:[eE][-+]?[0-9]+)?|0[xX][0-9a-fA-F.]+[pP][-+]?[0-9]+)(f?)$`)
)

func (p *parser) number(text string) *tree.Expr {
	var x *tree.Expr
	m := integerLiteral.FindStringSubmatch(text)
	if m != nil {
		if n, err := strconv.ParseInt(m[1], 0, 54); err == nil {
			x = p.Constant(tree.Scalar(tree.AbstractInt), float64(n))
		}
	} else if m = floatLiteral.FindStringSubmatch(text); m != nil && strings.ContainsAny(text, ".eEpPf") {
		if f, err := strconv.ParseFloat(m[1], 64); err == nil {
			x = p.Constant(tree.Scalar(tree.AbstractFloat), f)
		}
	}
	if x == nil {
		p.Fail("%s is not a number that is supported", text)
	}
	if base, ok := map[string]tree.Base{"i": tree.Int, "u": tree.Uint, "f": tree.Float}[m[2]]; ok {
		return p.as(x, tree.Scalar(base), text)
	}
	return x
}
