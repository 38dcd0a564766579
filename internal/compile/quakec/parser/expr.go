package parser

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// How tightly operators bind, from the loosest. See ast.Op for the surprises.
const (
	commaLevel = iota
	logicLevel
	assignLevel
	compareLevel
	sumLevel
	productLevel
	noLevel = -1
)

func (p *parser) level() int {
	switch op := p.tok.op; p.tok.kind {
	case ',':
		return commaLevel
	case tAssign, '?':
		return assignLevel
	case tOperator:
		switch {
		case op < ast.Add:
			return productLevel
		case op < ast.Eq:
			return sumLevel
		case op < ast.Not:
			return compareLevel
		case op >= ast.And:
			return logicLevel
		}
	}
	return noLevel
}

func (p *parser) expression() ast.Expr { return p.binary(commaLevel) }

// single reads an expression that a comma ends.
func (p *parser) single() ast.Expr { return p.binary(logicLevel) }

// binary reads an expression whose operators bind at least as tightly as loosest.
func (p *parser) binary(loosest int) ast.Expr {
	depth := p.depth
	x := p.unary()
	for level := p.level(); level >= loosest && p.enter(); level = p.level() {
		t := p.tok
		typed := ast.Typed{At: t.pos}
		p.advance()
		switch {
		case t.kind == '?':
			e := &ast.Ternary{Typed: typed, Cond: x, Then: p.expression()}
			p.expect(':')
			e.Else, x = p.single(), e
		case t.kind == tAssign:
			x = &ast.Assign{Binary: ast.Binary{Typed: typed, Op: t.op, X: x, Y: p.binary(assignLevel)}}
		case t.kind == ',':
			x = &ast.Binary{Typed: typed, Op: ast.Comma, X: x, Y: p.single()}
		case t.op == ast.Sub && p.tok.kind == tNumber && !p.tok.followSpace && p.ahead.kind == tOperator && p.ahead.op >= ast.BitAnd && p.ahead.op < ast.Add:
			// To other compilers the sign is part of the number, and a -1 & b is a + (-1 & b).
			p.tok.text = "-" + p.tok.text
			p.messages.Warnf(t.pos, "%s is a negative number here, and is added; put a space after the - to subtract", p.tok.text)
			x = &ast.Binary{Typed: typed, Op: ast.Add, X: x, Y: p.binary(productLevel)}
		default:
			x = &ast.Binary{Typed: typed, Op: t.op, X: x, Y: p.binary(level + 1)}
		}
	}
	p.depth = depth
	return x
}

func (p *parser) unary() ast.Expr {
	depth := p.depth
	x := p.prefixed()
	p.depth = depth
	return x
}

func (p *parser) prefixed() ast.Expr {
	typed, op := ast.Typed{At: p.tok.pos}, p.tok.op
	switch {
	case !p.enter():
		return &ast.Bad{Typed: typed}
	case p.accept(tStep):
		return step(typed, op, p.unary(), false)
	case p.tok.kind == '(' && p.isTypeName(&p.ahead):
		return p.castOrParen()
	case p.tok.kind != tOperator:
	case op == ast.Not || op == ast.BitNot:
		p.advance()
		return &ast.Unary{Typed: typed, Op: op, X: p.binary(compareLevel)}
	case op == ast.Sub || op == ast.Add || op == ast.BitAnd || op == ast.Mul:
		p.advance()
		return &ast.Unary{Typed: typed, Op: op, X: p.unary()}
	}
	return p.postfixed(p.primary())
}

func step(typed ast.Typed, op ast.Op, x ast.Expr, isPostfix bool) ast.Expr {
	one := &ast.Number{Typed: typed, Value: 1, Text: "1"}
	return &ast.Assign{Binary: ast.Binary{Typed: typed, Op: op, X: x, Y: one}, IsPostfix: isPostfix}
}

// castOrParen reads what starts with a bracket and the name of a type, which may be an enum's or also a variable's.
func (p *parser) castOrParen() ast.Expr {
	typed := ast.Typed{At: p.tok.pos}
	if p.advance(); p.ahead.kind != ')' && p.ahead.kind != '(' && !p.ahead.isOp(ast.Mul) {
		e := &ast.Paren{Typed: typed, X: p.expression()}
		p.expect(')')
		return p.postfixed(e)
	}
	e := &ast.Cast{Typed: typed, To: p.typeExpr()}
	p.expect(')')
	e.X = p.unary()
	return e
}

func (p *parser) postfixed(x ast.Expr) ast.Expr {
	for {
		typed, t := ast.Typed{At: p.tok.pos}, p.tok.kind
		if t != '(' && t != '.' && t != '[' && t != tStep || !p.enter() {
			return x
		}
		op := p.tok.op
		switch p.advance(); t {
		case '(':
			x = &ast.Call{Typed: ast.Typed{At: x.Pos()}, Func: x, Args: p.list(')')}
		case '.':
			if p.tok.kind == '(' {
				x = &ast.Select{Typed: typed, X: x, Field: p.primary()}
			} else {
				x = &ast.Select{Typed: typed, X: x, Field: p.ident()}
			}
		case '[':
			x = &ast.Index{Typed: typed, X: x, Index: p.expression()}
			p.expect(']')
		default:
			x = step(typed, op, x, true)
		}
	}
}

func (p *parser) list(closer kind) []ast.Expr {
	var few [8]ast.Expr
	list := few[:0]
	for !p.isLost && (p.tok.kind != closer || len(list) > 0) {
		if list = append(list, p.single()); !p.accept(',') {
			break
		}
	}
	p.expect(closer)
	return append([]ast.Expr(nil), list...)
}

func (p *parser) primary() ast.Expr {
	typed, text := ast.Typed{At: p.tok.pos}, p.tok.text
	switch p.tok.kind {
	case tName:
		id := p.ident()
		if p.accept(tScope) {
			id.Name += "::" + p.ident().Name
		} else if text == "__FUNC__" {
			return &ast.String{Typed: typed, Value: p.function}
		}
		return id
	case tNumber:
		value, err := parseNumber(text)
		p.report(err)
		p.advance()
		return &ast.Number{Typed: typed, Value: value, Text: text}
	case tFrame:
		frame := p.tok.frame
		p.advance()
		return &ast.Number{Typed: typed, Value: float32(frame.Value), Text: text, Frame: frame}
	case tString:
		return p.stringLiteral()
	case tQuoted:
		value, isVector, err := parseQuoted(text)
		p.report(err)
		if p.advance(); isVector {
			return &ast.Vector{Typed: typed, Value: value}
		}
		return &ast.Number{Typed: typed, Value: value[0], Text: text}
	case '(':
		p.advance()
		e := &ast.Paren{Typed: typed, X: p.expression()}
		p.expect(')')
		return e
	case '[':
		p.advance()
		return &ast.List{Typed: typed, Elems: p.list(']'), IsVector: true}
	}
	p.expected("a value")
	return &ast.Bad{Typed: typed}
}

// report tells of a fault within the present token, which leaves the parser in its place.
func (p *parser) report(err error) {
	if err != nil {
		p.messages.Errorf(p.tok.pos, "%v", err)
	}
}

func (p *parser) stringLiteral() *ast.String {
	e := &ast.String{Typed: ast.Typed{At: p.tok.pos}}
	var few [4]string
	parts := few[:0]
	for ; p.tok.kind == tString; p.advance() {
		text, err := unescape(strings.TrimSuffix(p.tok.text[1:], `"`))
		p.report(err)
		parts = append(parts, text)
	}
	e.Value = strings.Join(parts, "")
	return e
}
