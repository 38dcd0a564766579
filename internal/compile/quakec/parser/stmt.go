package parser

import "github.com/temblor-engine/temblor/internal/compile/quakec/ast"

func (p *parser) block() *ast.Block {
	b := &ast.Block{At: ast.At{At: p.tok.pos}}
	for p.expect('{'); !p.isLost; {
		if b.End = p.tok.pos; p.accept('}') {
			break
		}
		if p.atEnd() {
			p.failAt(b.Pos(), "this { has no closing }")
			break
		}
		if b.List = append(b.List, p.statement()); p.isLost && !p.isStopped {
			p.skipStatement()
		}
	}
	return b
}

func (p *parser) statement() ast.Stmt {
	at := ast.At{At: p.tok.pos}
	defer p.leave()
	switch {
	case !p.enter() || p.accept(';'):
		return &ast.ExprStmt{At: at}
	case p.tok.kind == '{':
		return p.block()
	case p.tok.kind == tName:
		if s := p.keywordStatement(at); s != nil {
			return s
		}
	}
	return p.simpleStatement()
}

// simpleStatement reads a declaration or an expression, and its semicolon.
func (p *parser) simpleStatement() ast.Stmt {
	switch {
	case p.startsEnum():
		return p.enum()
	case p.startsDeclaration():
		return p.varDecl()
	}
	s := &ast.ExprStmt{At: ast.At{At: p.tok.pos}}
	s.X = p.expression()
	p.endStatement()
	return s
}

// keywordStatement returns nil if the name here starts no statement of its own.
// The words that fteqcc added to the language are keywords only where a variable could not stand.
func (p *parser) keywordStatement(at ast.At) ast.Stmt {
	word, next := p.tok.text, p.ahead.kind
	switch {
	case word == "if":
		p.advance()
		s := &ast.If{At: at, IsNot: p.acceptWord("not") || p.tok.isOp(ast.Not) && p.accept(tOperator)}
		s.Cond = p.condition()
		if s.Then = p.statement(); !p.isLost && p.acceptWord("else") {
			s.Else = p.statement()
		}
		return s
	case word == "else":
		p.failAt(at.At, "this else has no if; is there a semicolon too many before it?")
		return &ast.ExprStmt{At: at}
	case word == "while", word == "do", word == "for" && next == '(':
		return p.loop(at)
	case word == "return":
		s := &ast.Return{At: at}
		if p.advance(); p.tok.kind != ';' && p.tok.kind != '}' {
			s.X = p.expression()
		}
		p.endStatement()
		return s
	case word == "switch" && next == '(':
		p.advance()
		s := &ast.Switch{At: at, Tag: p.condition()}
		s.Body = p.block()
		return s
	case word == "case" && next != tAssign && next != '.', word == "default" && next == ':':
		s := &ast.Case{At: at}
		if p.advance(); word == "case" {
			if s.Value = p.single(); p.accept(tRange) || p.accept(tEllipsis) {
				s.Last = p.single()
			}
		}
		p.expect(':')
		return s
	case (word == "break" || word == "__break" || word == "continue") && (next == ';' || next == '}' || next == tName):
		p.advance()
		if p.endStatement(); word != "continue" {
			return &ast.Break{At: at}
		}
		return &ast.Continue{At: at}
	case word == "goto" && next == tName:
		p.advance()
		s := &ast.Goto{At: at, Name: p.ident().Name}
		p.endStatement()
		return s
	case word == "asm" && (next == '{' || next == tName):
		p.failAt(at.At, "fteqcc's asm is not supported")
		return &ast.ExprStmt{At: at}
	case next == ':':
		p.advance()
		p.advance()
		return &ast.Label{At: at, Name: word}
	}
	return nil
}

func (p *parser) condition() ast.Expr {
	p.expect('(')
	e := p.expression()
	p.expect(')')
	return e
}

func (p *parser) loop(at ast.At) *ast.Loop {
	s, word := &ast.Loop{At: at}, p.tok.text
	p.advance()
	switch word {
	case "do":
		s.TestsLast, s.Body = true, p.statement()
		if !p.isLost && !p.acceptWord("while") {
			p.expected(`"while"`)
		}
		s.Cond = p.condition()
		p.accept(';')
		return s
	case "while":
		s.Cond = p.condition()
	default:
		if p.expect('('); !p.accept(';') {
			s.Init = p.simpleStatement()
		}
		if p.tok.kind != ';' {
			s.Cond = p.expression()
		}
		if p.expect(';'); p.tok.kind != ')' {
			s.Post = p.expression()
		}
		p.expect(')')
	}
	s.Body = p.statement()
	return s
}
