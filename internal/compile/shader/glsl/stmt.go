package glsl

import (
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// block reads statements in braces, in the scope that is open.
func (p *parser) block() (list []tree.Stmt) {
	for p.Expect("{"); !p.Accept("}"); {
		if p.At("{") {
			list = append(list, p.scoped()...)
		} else {
			list = append(list, p.statement()...)
		}
	}
	return list
}

// scoped is statement in a scope of its own.
func (p *parser) scoped() []tree.Stmt {
	p.scopes.Open()
	defer p.scopes.Close()
	return p.statement()
}

func (p *parser) statement() []tree.Stmt {
	p.Enter()
	defer p.Leave()
	st := tree.Stmt{Pos: p.Rest[0].Pos}
	switch p.Peek(0) {
	case "{":
		return p.block()
	case "if":
		return p.ifStatement()
	case "for", "while", "do":
		return p.loop()
	case "break", "continue":
		if st.Action = tree.Continue; p.Next().Text == "break" {
			st.Action = tree.Break
		}
		if p.loops == 0 {
			p.Fail("break and continue need a loop")
		}
	case "discard":
		if p.Next(); p.stage != shader.Fragment {
			p.Fail("only a fragment shader can discard")
		}
		st.Action = tree.Discard
	case "return":
		st.Action, st.X = tree.Return, p.result()
	default:
		return p.simpleStatement()
	}
	p.Expect(";")
	return []tree.Stmt{st}
}

func (p *parser) simpleStatement() []tree.Stmt {
	if p.Accept(";") {
		return nil
	}
	if p.atDeclaration() {
		return p.declaration()
	}
	x := p.expression()
	p.Expect(";")
	return []tree.Stmt{p.Do(x.Expr)}
}

func (p *parser) result() *tree.Expr {
	p.Next()
	p.returned = true
	if f := p.function; p.At(";") != (f.Result.Base == tree.Void) {
		p.Fail("%s returns %s", f.Name, typeName(f.Result))
	}
	if p.At(";") {
		return nil
	}
	x := p.value(p.expression())
	if x.Type != p.function.Result { // not even in 1.20 is a result converted
		p.Fail("%s returns %s, not %s", p.function.Name, typeName(p.function.Result), typeName(x.Type))
	}
	return x
}

func (p *parser) truth(x operand) *tree.Expr {
	return p.as(p.value(x), tree.Scalar(tree.Bool), "a condition")
}

// ifStatement reads a whole chain of else if, which does not count as nesting.
func (p *parser) ifStatement() []tree.Stmt {
	var first []tree.Stmt
	for next, links := &first, 0; ; links++ {
		st := tree.Stmt{Action: tree.If, Pos: p.Next().Pos}
		if links == tree.MaxHeight {
			p.Fail("there are more than %d branches", tree.MaxHeight)
		}
		p.Expect("(")
		st.X = p.truth(p.expression())
		p.Expect(")")
		st.Body = p.scoped()
		*next = []tree.Stmt{st}
		if next = &(*next)[0].Else; !p.Accept("else") {
			return first
		}
		if !p.At("if") {
			*next = p.scoped()
			return first
		}
	}
}

// loop reads a loop. The body of for or while shares its scope with what the header declares.
func (p *parser) loop() (list []tree.Stmt) {
	keyword := p.Next()
	st := tree.Stmt{Action: tree.Loop, Pos: keyword.Pos}
	p.scopes.Open()
	defer p.scopes.Close()
	p.loops++
	defer func() { p.loops-- }()
	if keyword.Text == "do" {
		again, declaration := p.Declare("again", tree.Scalar(tree.Bool), p.Bool(true))
		st.X, st.Body = p.Ref(again), p.scoped()
		p.Expect("while")
		p.Expect("(")
		st.Else = []tree.Stmt{p.Set(st.X, p.truth(p.expression()))}
		p.Expect(")")
		p.Expect(";")
		return []tree.Stmt{declaration, st}
	}
	if p.Expect("("); keyword.Text == "while" {
		st.X = p.loopCondition(&list)
	} else {
		if list = p.simpleStatement(); !p.At(";") {
			st.X = p.loopCondition(&list)
		}
		if p.Expect(";"); !p.At(")") {
			st.Else = []tree.Stmt{p.Do(p.expression().Expr)}
		}
	}
	p.Expect(")")
	st.Body = p.statement()
	return append(list, st)
}

// loopCondition reads a condition, which may declare a bool. The declaration is added to before.
func (p *parser) loopCondition(before *[]tree.Stmt) *tree.Expr {
	if !p.At("bool") || !p.atDeclaration() {
		return p.truth(p.expression())
	}
	p.Next()
	name := p.name()
	v, declaration := p.Declare(name, tree.Scalar(tree.Bool), nil)
	p.Expect("=")
	value := p.truth(p.assignment())
	p.declare(&symbol{name: name, pos: v.Pos, variable: v})
	*before = append(*before, declaration)
	return p.Assign(p.Ref(v), value)
}
