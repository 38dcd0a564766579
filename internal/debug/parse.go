package debug

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

// MaxExpression is the most bytes in an expression, which also bounds its nesting.
const MaxExpression = 4096

// expr is an expression, ready to be worked out. The language is what QuakeC and Go
// have in common, with QuakeC's '1 2 3' for a vector and #5 for an entity.
type expr func(*scope) Value

// mistake is the panic with which parsing or evaluation gives up.
type mistake struct{ error }

func failf(format string, args ...any) { panic(mistake{fmt.Errorf(format, args...)}) }

func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case mistake:
		*err = caught.error
	default:
		panic(caught)
	}
}

type parser struct {
	scanner.Scanner
	source string
	kind   rune
	token  string
}

func parse(source string) (e expr, err error) {
	if len(source) > MaxExpression {
		return nil, fmt.Errorf("an expression may have at most %d bytes", MaxExpression)
	}
	defer catch(&err)
	p := &parser{source: source}
	p.Init(strings.NewReader(source))
	p.Mode = scanner.ScanIdents | scanner.ScanInts | scanner.ScanFloats | scanner.ScanStrings
	p.Error = func(_ *scanner.Scanner, message string) { failf("in %q: %s", source, message) }
	p.next()
	e = p.assignment()
	if p.accept(";"); p.kind != scanner.EOF {
		p.expected("an operator")
	}
	return e, nil
}

func (p *parser) next() {
	// A field may follow an entity's number, so there the dot starts no fraction.
	if p.Mode |= scanner.ScanFloats; p.token == "#" {
		p.Mode &^= scanner.ScanFloats
	}
	p.kind = p.Scan()
	p.token = p.TokenText()
	if pair := p.token + string(p.Peek()); slices.Contains([]string{"==", "!=", "<=", ">=", "&&", "||"}, pair) {
		p.Next()
		p.token = pair
	}
}

func (p *parser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.expected(token)
	}
}

func (p *parser) expected(what string) {
	if p.kind == scanner.EOF {
		failf("in %q: expected %s at the end", p.source, what)
	}
	failf("in %q: expected %s, not %s", p.source, what, p.token)
}

func (p *parser) assignment() expr {
	left := p.binary(1)
	if !p.accept("=") {
		return left
	}
	right := p.assignment()
	return func(s *scope) Value {
		if s.readOnly {
			failf("= assigns, which is not allowed here; to compare, write ==")
		}
		to := left(s)
		if err := to.assign(right(s)); err != nil {
			panic(mistake{err})
		}
		return to
	}
}

// precedence is Go's. As in QuakeC too, flags & 4 == 0 tests the bit.
func precedence(op string) int {
	switch op {
	case "||":
		return 1
	case "&&":
		return 2
	case "==", "!=", "<", "<=", ">", ">=":
		return 3
	case "+", "-", "|":
		return 4
	case "*", "/", "%", "&":
		return 5
	}
	return 0
}

func (p *parser) binary(least int) expr {
	e := p.unary()
	for precedence(p.token) >= least {
		op, left := p.token, e
		p.next()
		right := p.binary(precedence(op) + 1)
		e = func(s *scope) Value {
			a := left(s)
			if op != "&&" && op != "||" {
				return s.operate(op, a, right(s))
			} else if a.isTrue() == (op == "||") {
				return s.truth(a.isTrue())
			}
			return s.truth(right(s).isTrue())
		}
	}
	return e
}

func (p *parser) unary() expr {
	switch {
	case p.accept("!"):
		operand := p.unary()
		return func(s *scope) Value { return s.truth(!operand(s).isTrue()) }
	case p.accept("-"):
		operand := p.unary()
		return func(s *scope) Value {
			v := operand(s)
			return s.operate("-", s.result(v.symbol.typ), v)
		}
	}
	return p.suffixes(p.primary())
}

func (p *parser) name() string {
	name := p.token
	if p.kind != scanner.Ident {
		p.expected("a name")
	}
	p.next()
	return name
}

func (p *parser) suffixes(e expr) expr {
	for {
		switch base := e; {
		case p.accept("."):
			name := p.name()
			if !p.accept("(") {
				e = func(s *scope) Value { return s.selectPart(base(s), name) }
				break
			}
			args := p.arguments()
			e = func(s *scope) Value { return s.callMember(base(s), name, args) }
		case p.accept("["):
			index := p.binary(1)
			p.expect("]")
			e = func(s *scope) Value { return s.element(base(s), index(s)) }
		case p.accept("("):
			args := p.arguments()
			e = func(s *scope) Value { return s.call(base(s), nil, args) }
		default:
			return e
		}
	}
}

func (p *parser) arguments() (args []expr) {
	for !p.accept(")") {
		if args != nil {
			p.expect(",")
		}
		args = append(args, p.binary(1))
	}
	return args
}

func (p *parser) number() float32 {
	f, err := strconv.ParseFloat(p.token, 32)
	if n, intErr := strconv.ParseInt(p.token, 0, 64); err != nil && intErr == nil {
		f, err = float64(n), nil
	}
	if err != nil || p.kind != scanner.Int && p.kind != scanner.Float {
		p.expected("a number")
	}
	p.next()
	return float32(f)
}

func (p *parser) primary() expr {
	switch {
	case p.kind == scanner.Int || p.kind == scanner.Float:
		f := p.number()
		return func(s *scope) Value { return s.number(f) }
	case p.kind == scanner.String:
		text, err := strconv.Unquote(p.token)
		if err != nil {
			p.expected("a string")
		}
		p.next()
		return func(s *scope) Value {
			v := s.result(progs.String)
			v.text = &text
			return v
		}
	case p.accept("'"):
		var f [3]float32
		for i := range f {
			if p.accept("-") {
				f[i] = 0 - p.number()
			} else {
				f[i] = p.number()
			}
		}
		p.expect("'")
		return func(s *scope) Value { return s.vector(f) }
	case p.accept("#"):
		n := p.number()
		return func(s *scope) Value {
			if n >= float32(s.VM.NumEntities()) {
				failf("there is no entity #%v; the last is #%d", n, s.VM.NumEntities()-1)
			}
			return s.entity(int(n))
		}
	case p.accept("("):
		e := p.binary(1)
		p.expect(")")
		return e
	case p.kind != scanner.Ident:
		p.expected("a value")
	}
	name := p.name()
	return func(s *scope) Value { return s.lookUp(name) }
}
