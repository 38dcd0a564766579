package parser

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// test reads the rest of an #if, an #ifdef or an #ifndef and reports whether it holds.
func (p *preprocessor) test(in *input, directive string, pos diag.Pos) bool {
	if directive != "if" {
		name, _ := in.word(true)
		if name == "" {
			p.messages.Errorf(pos, "#%s needs a macro's name", directive)
		}
		return (p.macros[name] != nil) == (directive == "ifdef")
	}
	var tokens []token
	line := in.lineTokens()
	for i := 0; i < len(line); i++ {
		t := line[i]
		if t.isWord("defined") && i+1 < len(line) {
			name := &line[i+1]
			if i++; name.kind == '(' && i+2 < len(line) {
				name, i = &line[i+1], i+2
			}
			if t.kind, t.text = tNumber, "0"; p.macros[name.text] != nil {
				t.text = "1"
			}
		}
		tokens = append(tokens, t)
	}
	e := evaluator{tokens: p.expandAll(tokens, pos)}
	value := e.binary(0, 0)
	if e.isBad || len(e.tokens) > 0 {
		p.messages.Errorf(pos, "this condition is not an expression of numbers, macros and defined(NAME)")
	}
	return value != 0
}

// lineTokens reads the rest of a directive.
func (s *scanner) lineTokens() []token {
	var tokens []token
	var t token
	for s.scan(&t, true); t.kind != tLineEnd; s.scan(&t, true) {
		tokens = append(tokens, t)
	}
	return tokens
}

// evaluator computes a condition by C's precedence, which is not QuakeC's.
type evaluator struct {
	tokens []token
	isBad  bool
}

func (e *evaluator) take() (t token) {
	if len(e.tokens) > 0 {
		t, e.tokens = e.tokens[0], e.tokens[1:]
	}
	return t
}

func (e *evaluator) binary(above, depth int) float32 {
	strength := [ast.Comma]int{ast.Or: 1, ast.And: 2, ast.BitOr: 3, ast.BitXor: 4, ast.BitAnd: 5, ast.Eq: 6, ast.Ne: 6,
		ast.Lt: 7, ast.Le: 7, ast.Gt: 7, ast.Ge: 7, ast.ShiftLeft: 8, ast.ShiftRight: 8, ast.Add: 9, ast.Sub: 9,
		ast.Mul: 10, ast.Div: 10, ast.Mod: 10}
	x := e.unary(depth)
	for len(e.tokens) > 0 && e.tokens[0].kind == tOperator && strength[e.tokens[0].op] > above {
		op := e.take().op
		x = op.Apply(x, e.binary(strength[op], depth))
	}
	return x
}

func (e *evaluator) unary(depth int) float32 {
	switch t := e.take(); {
	case depth > MaxNesting:
	case t.kind == tName:
		return 0
	case t.kind == tNumber:
		x, err := parseNumber(t.text)
		e.isBad = e.isBad || err != nil
		return x
	case t.isOp(ast.Not), t.isOp(ast.BitNot):
		return t.op.Apply(e.unary(depth+1), 0)
	case t.isOp(ast.Sub), t.isOp(ast.Add):
		return t.op.Apply(0, e.unary(depth+1))
	case t.kind == '(':
		x := e.binary(0, depth+1)
		e.isBad = e.take().kind != ')' || e.isBad
		return x
	}
	e.isBad, e.tokens = true, nil
	return 0
}
