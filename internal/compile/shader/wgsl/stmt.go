package wgsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// jumps says which may be used where the parser stands.
type jumps struct{ canBreak, canContinue, inContinuing bool }

// statements reads up to a closing brace, or to what ends the parts of a loop.
func (p *parser) statements() (list []tree.Stmt) {
	for !p.At("}", "continuing") && (!p.At("break") || p.Peek(1) != "if") {
		list = append(list, p.statement()...)
	}
	return list
}

// block reads statements in braces, in which the given jumps are allowed.
func (p *parser) block(allowed jumps) []tree.Stmt {
	outer := p.jumps
	p.jumps = allowed
	p.scopes.Open()
	p.Expect("{")
	list := p.statements()
	p.Expect("}")
	p.scopes.Close()
	p.jumps = outer
	return list
}

func (p *parser) inLoop() jumps { return jumps{true, true, p.jumps.inContinuing} }

func (p *parser) truth() *tree.Expr {
	return p.as(p.value(p.expression()), tree.Scalar(tree.Bool), "a condition")
}

func (p *parser) statement() (list []tree.Stmt) {
	p.Enter()
	defer p.Leave()
	st := tree.Stmt{Pos: p.Rest[0].Pos}
	switch p.Peek(0) {
	case "{":
		return p.block(p.jumps)
	case "if":
		return p.ifStatement()
	case "switch":
		return p.switchStatement()
	case "loop":
		return p.loop()
	case "for", "while":
		return p.forStatement()
	case "break", "continue":
		st.Action = map[string]tree.Action{"break": tree.Break, "continue": tree.Continue}[p.Peek(0)]
		if jump := p.Next().Text; !p.jumps.canBreak || st.Action == tree.Continue && !p.jumps.canContinue {
			p.Fail("%s has nowhere to go", jump)
		}
		list = []tree.Stmt{st}
	case "discard":
		p.Next()
		list = []tree.Stmt{{Action: tree.Discard, Pos: st.Pos}}
	case "return":
		list = []tree.Stmt{{Action: tree.Return, Pos: st.Pos, X: p.result()}}
	case "const_assert":
		p.Next()
		p.assertion()
	case ";":
	default:
		list = p.simpleStatement()
	}
	p.Expect(";")
	return list
}

func (p *parser) result() *tree.Expr {
	if p.Next(); p.jumps.inContinuing {
		p.Fail("a continuing block cannot return")
	}
	if f := p.function; f.Result.Base != tree.Void {
		return p.as(p.value(p.expression()), f.Result, "the result of "+f.Name)
	}
	return nil
}

// simpleStatement reads a declaration, an assignment or a call.
func (p *parser) simpleStatement() []tree.Stmt {
	switch {
	case p.Accept("const"):
		name, pos, value := p.constant()
		p.declare(name, pos, operand{Expr: value})
		return nil
	case p.At("let", "var"):
		return p.variable(p.Next().Text == "var")
	case p.Accept("_"):
		p.Expect("=")
		return []tree.Stmt{p.Do(p.expression().Expr)}
	}
	left := p.unary()
	if left.Op == tree.Call && p.At(";", ")") {
		return []tree.Stmt{p.Do(left.Expr)}
	}
	if !p.At("=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|=", "++", "--") {
		p.Expected("an assignment")
	}
	op := p.Next()
	if !left.variable {
		p.Fail("only a var, or one component of it, can be assigned to")
	}
	var value *tree.Expr
	if op.Text == "++" || op.Text == "--" {
		if !left.Type.IsScalar() || !left.Type.Base.IsInteger() {
			p.Fail("%s needs an integer, not a %s", op.Text, typeName(left.Type))
		}
		value, op.Text = p.Constant(left.Type, 1), op.Text[:1]
	} else {
		value = p.value(p.expression())
	}
	if p.Pos = op.Pos; op.Text != "=" {
		value = p.operator(strings.TrimSuffix(op.Text, "="), p.Old(left.Expr), value)
	}
	return []tree.Stmt{p.Set(left.Expr, p.as(value, left.Type, "the value assigned"))}
}

func (p *parser) variable(changes bool) (list []tree.Stmt) {
	if changes && p.Accept("<") {
		p.Expect("function")
		p.closeTemplate()
	}
	if !changes && p.Peek(1) == "=" && p.Peek(2) == "&" { // a pointer is another name for a place
		name := p.Next()
		p.Next()
		x := p.unary()
		x.Expr = p.pinned(x.Expr, &list)
		p.declare(name.Text, name.Pos, x)
		return list
	}
	name, pos, t, value := p.binding()
	if p.Pos = pos; t.IsOpaque() || value == nil && !changes {
		p.Fail("%s needs a value that can be stored", name)
	}
	if value != nil {
		value = p.concrete(value)
	}
	v, declaration := p.Declare(name, concreteType(t), value)
	p.declare(name, pos, operand{Expr: p.Ref(v), variable: changes})
	return []tree.Stmt{declaration}
}

// pinned returns a place whose indices are the values that they have now.
func (p *parser) pinned(x *tree.Expr, list *[]tree.Stmt) *tree.Expr {
	switch x.Op {
	case tree.Part:
		return p.Part(p.pinned(x.Args[0], list), x.Index)
	case tree.Element:
		whole := p.pinned(x.Args[0], list)
		index, declaration := p.Declare("index", x.Args[1].Type, x.Args[1])
		*list = append(*list, declaration)
		return p.Element(whole, p.Ref(index))
	}
	return x
}

// ifStatement reads a whole chain of else if, which does not count as nesting.
func (p *parser) ifStatement() []tree.Stmt {
	var first []tree.Stmt
	for next := &first; ; {
		*next = []tree.Stmt{{Action: tree.If, Pos: p.Next().Pos, X: p.truth(), Body: p.block(p.jumps)}}
		if next = &(*next)[0].Else; !p.Accept("else") {
			return first
		}
		if !p.At("if") {
			*next = p.block(p.jumps)
			return first
		}
	}
}

func (p *parser) switchStatement() []tree.Stmt {
	st := tree.Stmt{Action: tree.Switch, Pos: p.Next().Pos}
	values := []*tree.Expr{p.value(p.expression())} // the selector, then each case's
	defaults := 0
	for p.Expect("{"); !p.Accept("}"); {
		c, first := tree.Case{}, len(values)
		if !p.At("default") {
			p.Expect("case")
		}
		for more := true; more; more = p.Accept(",") && !p.At(":", "{") {
			if p.Accept("default") {
				c.Default, defaults = true, defaults+1
			} else if values = append(values, p.value(p.expression())); !values[len(values)-1].IsConst() {
				p.Fail("a case must be constant")
			}
		}
		p.Accept(":")
		c.Values = make([]*tree.Expr, len(values)-first)
		c.Body = p.block(jumps{true, p.jumps.canContinue, p.jumps.inContinuing})
		st.Cases = append(st.Cases, c)
	}
	p.Pos = st.Pos
	if !p.unify(tree.AbstractInt, false, values) || slices.ContainsFunc(values, func(x *tree.Expr) bool { return !x.Type.IsScalar() || !x.Type.Base.IsInteger() }) {
		p.Fail("a switch and its cases must be all i32 or all u32")
	}
	if defaults != 1 {
		p.Fail("a switch needs one default")
	}
	st.X, values = values[0], values[1:]
	seen := map[float64]bool{}
	for _, x := range values {
		if seen[x.Value[0]] {
			p.Fail("the switch has two cases for %.0f", x.Value[0])
		}
		seen[x.Value[0]] = true
	}
	for _, c := range st.Cases {
		values = values[copy(c.Values, values):]
	}
	return []tree.Stmt{st}
}

func (p *parser) forStatement() (list []tree.Stmt) {
	keyword := p.Next()
	st := tree.Stmt{Action: tree.Loop, Pos: keyword.Pos}
	p.scopes.Open()
	defer p.scopes.Close()
	if keyword.Text == "while" {
		st.X = p.truth()
	} else {
		if p.Expect("("); !p.At(";") {
			list = p.simpleStatement()
		}
		if p.Expect(";"); !p.At(";") {
			st.X = p.truth()
		}
		if p.Expect(";"); !p.At(")", "let", "var", "const") {
			st.Else = p.simpleStatement()
		}
		p.Expect(")")
	}
	st.Body = p.block(p.inLoop())
	return append(list, st)
}

func (p *parser) loop() (list []tree.Stmt) {
	st := tree.Stmt{Action: tree.Loop, Pos: p.Next().Pos}
	outer := p.jumps
	p.jumps = p.inLoop()
	p.scopes.Open()
	p.Expect("{")
	if st.Body = p.statements(); p.Accept("continuing") {
		// The block can see the body's variables, even after a continue, so they move out.
		for i, s := range st.Body {
			if s.Action == tree.Declare {
				list = append(list, tree.Stmt{Action: tree.Declare, Pos: s.Pos, Var: s.Var})
				st.Body[i] = p.Set(p.Ref(s.Var), cmp.Or(s.X, p.Constant(s.Var.Type, 0)))
			}
		}
		p.jumps = jumps{inContinuing: true}
		p.scopes.Open()
		p.Expect("{")
		if st.Else = p.statements(); p.Accept("break") {
			p.Next()
			again, declaration := p.Declare("again", tree.Scalar(tree.Bool), p.Bool(true))
			list, st.X = append(list, declaration), p.Ref(again)
			st.Else = append(st.Else, p.Set(st.X, p.Unary("!", p.truth())))
			p.Expect(";")
		}
		p.Expect("}")
		p.scopes.Close()
	}
	p.Expect("}")
	p.scopes.Close()
	p.jumps = outer
	return append(list, st)
}

// returns reports whether no path gets past the end of a list.
func returns(list []tree.Stmt) bool {
	return slices.ContainsFunc(list, func(s tree.Stmt) bool {
		switch s.Action {
		case tree.If:
			return returns(s.Body) && returns(s.Else)
		case tree.Loop:
			return s.X == nil && !breaks(s.Body)
		case tree.Switch:
			return !slices.ContainsFunc(s.Cases, func(c tree.Case) bool { return breaks(c.Body) || !returns(c.Body) })
		}
		return s.Action == tree.Return
	})
}

func breaks(list []tree.Stmt) bool {
	return slices.ContainsFunc(list, func(s tree.Stmt) bool {
		return s.Action == tree.Break || s.Action == tree.If && (breaks(s.Body) || breaks(s.Else))
	})
}
