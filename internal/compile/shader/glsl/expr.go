package glsl

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// An operand is an expression, and what GLSL needs to know to assign to it.
type operand struct {
	*tree.Expr
	of       *symbol // the variable that it is, or is a part of
	whole    bool    // it is the variable
	repeated bool    // a swizzle names a component twice
}

func temporary(x *tree.Expr) operand { return operand{Expr: x} }

// value checks that x has a value that can be used whole.
func (p *parser) value(x operand) *tree.Expr {
	if x.Type.Dims[0] == tree.Unsized {
		p.Fail("%s has no size yet, so it can only be used with a constant index", x.of.name)
	}
	if x.Type.Base == tree.Void {
		p.Fail("the expression has no value")
	}
	if x.whole {
		x.of.indexed = true
	}
	return x.Expr
}

// target checks that x can be assigned to.
func (p *parser) target(x operand) *tree.Expr {
	switch s := x.of; {
	case s == nil:
		p.Fail("only a variable, or part of one, can be assigned to")
	case s.storage != "" && (s.storage != "varying" || p.stage != shader.Vertex):
		p.Fail("%s %s cannot be assigned to", s.storage, s.name)
	case x.repeated:
		p.Fail("a swizzle that repeats a component cannot be assigned to")
	case x.Type.IsOpaque():
		p.Fail("a sampler cannot be assigned to")
	}
	x.of.written = true
	if p.writes("gl_FragColor") && p.writes("gl_FragData") {
		p.Fail("a shader cannot write both gl_FragColor and gl_FragData")
	}
	return p.value(x)
}

func (p *parser) expression() operand {
	x := p.assignment()
	for p.Accept(",") {
		y := p.assignment()
		if y.Type.Base != tree.Void {
			p.value(y)
		}
		x = temporary(p.Sequence(x.Expr, y.Expr))
	}
	return x
}

func (p *parser) assignment() operand {
	p.Enter()
	defer p.Leave()
	left := p.conditional()
	if !p.At("=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|=") {
		return left
	}
	op := p.Next()
	to := p.target(left)
	right := p.assignment()
	p.Pos = op.Pos
	value := p.value(right)
	if op.Text != "=" {
		value = p.operator(strings.TrimSuffix(op.Text, "="), p.Old(to), value)
	}
	if hasArray(to.Type) {
		p.need120("assigning an array")
	}
	return temporary(p.Assign(to, p.as(value, to.Type, "the value assigned")))
}

func (p *parser) conditional() operand {
	x := p.binary(0)
	if !p.Accept("?") {
		return x
	}
	pos, condition := p.Pos, p.truth(x)
	yes := p.expression()
	p.Expect(":")
	no := p.assignment()
	if p.Pos = pos; yes.Type.Base == tree.Void && no.Type.Base == tree.Void {
		return temporary(p.Choose(condition, yes.Expr, no.Expr))
	}
	a, b := p.alike("?:", p.value(yes), p.value(no))
	return temporary(p.Choose(condition, a, b))
}

// alike returns the operands of an operator that needs two whole values of one type.
func (p *parser) alike(op string, x, y *tree.Expr) (*tree.Expr, *tree.Expr) {
	if !p.converts(x.Type, y.Type) && !p.converts(y.Type, x.Type) || x.Type.IsOpaque() {
		p.mismatch(op, x, y)
	}
	if hasArray(x.Type) {
		p.need120(op + " on arrays")
	}
	base := max(x.Type.Base, y.Type.Base)
	return p.Convert(x, base), p.Convert(y, base)
}

func (p *parser) mismatch(op string, x, y *tree.Expr) {
	p.Fail("%s cannot be applied to %s and %s%s", op, typeName(x.Type), typeName(y.Type), p.hint(x.Type, y.Type))
}

func (p *parser) binary(above int) operand {
	x := p.unary()
	for p.Rest[0].Kind == scan.Mark && precedence(p.Peek(0)) > above {
		op := p.Next()
		y := p.binary(precedence(op.Text))
		p.Pos = op.Pos
		x = temporary(p.operator(op.Text, p.value(x), p.value(y)))
	}
	return x
}

func (p *parser) operator(op string, x, y *tree.Expr) *tree.Expr {
	switch op {
	case "+", "-", "*", "/":
		return p.arithmetic(op, x, y)
	case "==":
		return p.Equal(p.alike(op, x, y))
	case "!=":
		return p.Unary("!", p.Equal(p.alike(op, x, y)))
	case "<", ">", "<=", ">=":
		if x, y = p.alike(op, x, y); !x.Type.IsScalar() || !x.Type.Base.IsNumber() {
			p.mismatch(op, x, y)
		}
		return p.Binary(op, x, y)
	case "&&", "||", "^^":
		if x.Type != tree.Scalar(tree.Bool) || y.Type != x.Type {
			p.mismatch(op, x, y)
		}
		if op == "^^" {
			return p.Binary("!=", x, y)
		}
		return p.Logical(op, x, y)
	}
	p.Fail("operator %s is reserved in GLSL 1.10 and 1.20", op)
	return nil
}

func isNumeric(t tree.Type) bool { return t.IsBasic() && t.Base.IsNumber() }

func (p *parser) arithmetic(op string, x, y *tree.Expr) *tree.Expr {
	base := max(x.Type.Base, y.Type.Base)
	a, b := x.Type.Of(base), y.Type.Of(base)
	fits := a.IsScalar() || b.IsScalar() || a == b
	if _, isProduct := tree.ProductType(a, b); op == "*" && !a.IsScalar() && !b.IsScalar() && (a.IsMatrix() || b.IsMatrix()) {
		fits = isProduct
	}
	if !fits || !isNumeric(x.Type) || !isNumeric(y.Type) || !p.converts(x.Type, a) || !p.converts(y.Type, b) {
		p.mismatch(op, x, y)
	}
	if x, y = p.Convert(x, base), p.Convert(y, base); op == "*" {
		return p.Multiply(x, y)
	}
	return p.Binary(op, x, y)
}

func (p *parser) unary() operand {
	if !p.At("+", "-", "!", "~", "++", "--") {
		return p.postfix()
	}
	p.Enter()
	defer p.Leave()
	op := p.Next()
	x := p.unary()
	switch p.Pos = op.Pos; {
	case op.Text == "~":
		p.Fail("operator ~ is reserved in GLSL 1.10 and 1.20")
	case op.Text == "!":
		return temporary(p.Unary("!", p.as(p.value(x), tree.Scalar(tree.Bool), "the operand of !")))
	case len(op.Text) == 2:
		return temporary(p.Assign(p.step(op.Text, x)))
	case !isNumeric(x.Type):
		p.Fail("%s cannot be applied to %s", op.Text, typeName(x.Type))
	case op.Text == "-":
		return temporary(p.Unary("-", x.Expr))
	}
	return temporary(x.Expr)
}

// step returns the two sides of the assignment that ++ or -- makes.
func (p *parser) step(op string, x operand) (to, value *tree.Expr) {
	if to = p.target(x); !isNumeric(to.Type) {
		p.Fail("%s cannot be applied to %s", op, typeName(to.Type))
	}
	return to, p.Binary(op[:1], p.Old(to), p.Constant(tree.Scalar(to.Type.Base), 1))
}

func (p *parser) postfix() operand {
	for x := p.primary(); ; {
		switch {
		case p.Accept("["):
			x = p.element(x)
		case p.Accept("."):
			x = p.member(x)
		case p.At("++", "--"):
			x = temporary(p.Exchange(p.step(p.Next().Text, x)))
		default:
			return x
		}
	}
}

func (p *parser) element(x operand) operand {
	if t := x.Type; !t.IsArray() && !t.IsVector() && !t.IsMatrix() {
		p.Fail("a %s cannot be indexed", typeName(t))
	}
	index := p.value(p.expression())
	if p.Expect("]"); index.Type != tree.Scalar(tree.Int) {
		p.Fail("an index must be an int, not a %s", typeName(index.Type))
	}
	if !index.IsConst() {
		p.value(x)
	} else if s, i := x.of, int(index.Value[0]); x.whole {
		if s.elements == nil {
			s.elements = map[int]diag.Pos{}
		}
		if s.elements[i] = p.Pos; s.name == "gl_TexCoord" && i >= maxUnits {
			p.Fail("gl_TexCoord can have %d elements at most", maxUnits)
		}
	}
	x.Expr, x.whole = p.Element(x.Expr, index), false
	return x
}

func (p *parser) member(x operand) operand {
	name := p.name()
	switch t := x.Type; {
	case t.IsArray() && name == "length" && p.Accept("("):
		p.need120("length()")
		p.Expect(")")
		return temporary(p.Constant(tree.Scalar(tree.Int), float64(p.value(x).Type.Parts())))
	case t.IsVector():
		lanes := p.Lanes(name, t.Rows, "xyzw", "rgba", "stpq")
		x.repeated = x.repeated || len(slices.Compact(slices.Sorted(slices.Values(lanes)))) < len(lanes)
		x.Expr, x.whole = p.Swizzle(x.Expr, lanes...), false
		return x
	case t.IsStruct():
		if i, ok := t.Struct.Find(name); ok {
			x.Expr, x.whole = p.Part(x.Expr, i), false
			return x
		}
	}
	p.Fail("a %s has no field %s", typeName(x.Type), name)
	return x
}

func (p *parser) primary() operand {
	switch next := p.Rest[0]; {
	case next.Kind == scan.Number:
		return temporary(p.number(p.Next().Text))
	case p.At("true", "false"):
		return temporary(p.Bool(p.Next().Text == "true"))
	case p.Accept("("):
		x := p.expression()
		p.Expect(")")
		return x
	case next.Kind != scan.Word:
		p.Expected("an expression")
	}
	if _, ok := p.namedType(p.Peek(0)); ok {
		return temporary(p.constructor(p.typeSpecifier()))
	}
	name := p.name()
	if p.At("(") {
		return temporary(p.call(name))
	}
	s := p.lookup(name)
	if s == nil {
		p.Fail("%s is not declared", name)
	} else if s.functions != nil {
		p.Fail("%s is a function", name)
	}
	if s.used = true; s.value != nil {
		return operand{Expr: s.value, of: s}
	}
	return operand{Expr: p.Ref(s.variable), of: s, whole: true}
}

func (p *parser) number(text string) *tree.Expr {
	if strings.ContainsAny(text, "xX") || !strings.ContainsAny(text, ".eE") {
		return p.Constant(tree.Scalar(tree.Int), integer(&p.Reader, text))
	}
	if last := len(text) - 1; text[last]|0x20 == 'f' {
		p.need120("the suffix f")
		text = text[:last]
	}
	x, err := strconv.ParseFloat(text, 32)
	if errors.Is(err, strconv.ErrSyntax) || strings.Contains(text, "_") {
		p.Fail("%s is not a number", text)
	}
	return p.Float(x)
}

// integer returns the value of a decimal, octal or hexadecimal literal.
func integer(r *scan.Reader, text string) float64 {
	n, err := strconv.ParseUint(text, 0, 64)
	if errors.Is(err, strconv.ErrSyntax) || strings.ContainsAny(text, "_oO") || strings.HasPrefix(strings.ToLower(text), "0b") {
		r.Fail("%s is not a whole number", text)
	}
	if n > math.MaxUint32 {
		r.Fail("%s does not fit in 32 bits", text)
	}
	return float64(n)
}
