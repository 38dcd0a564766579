package glsl

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

type macro struct {
	params    map[string]int // nil unless it is called like a function
	body      []scan.Token
	expanding bool
}

// An item is a token on its way through expansion, or the end of a macro's body.
type item struct {
	scan.Token
	final bool   // it was met inside its own macro, and is never expanded
	ends  *macro // if it is no token
}

func (p *preprocessor) defined(name string) bool {
	return p.macros[name] != nil || scan.Among(name, "__LINE__ __FILE__ __VERSION__")
}

func macroName(r *scan.Reader) string {
	name := word(r)
	if strings.HasPrefix(name, "GL_") || scan.Among(name, "defined __LINE__ __FILE__ __VERSION__") {
		r.Fail("the name %s is reserved", name)
	}
	return name
}

func (p *preprocessor) define(r *scan.Reader) {
	name, m := macroName(r), &macro{}
	if !r.Rest[0].Spaced && r.Accept("(") {
		for m.params = map[string]int{}; !r.Accept(")"); {
			if len(m.params) > 0 {
				r.Expect(",")
			}
			param := word(r)
			if _, taken := m.params[param]; taken {
				r.Fail("%s has two parameters called %s", name, param)
			}
			m.params[param] = len(m.params)
		}
	}
	m.body = r.Rest[:len(r.Rest)-1]
	if i := slices.IndexFunc(m.body, func(t scan.Token) bool { return t.Text[0] == '#' }); i >= 0 {
		tree.Fail(m.body[i].Pos, "GLSL 1.10 and 1.20 have no %s operator", m.body[i].Text)
	}
	if old := p.macros[name]; old != nil && !old.same(m) {
		r.Fail("%s is already defined as something else", name)
	}
	p.macros[name] = m
}

func (m *macro) same(other *macro) bool {
	if (m.params == nil) != (other.params == nil) || !maps.Equal(m.params, other.params) || len(m.body) != len(other.body) {
		return false
	}
	for i, t := range m.body {
		if t.Text != other.body[i].Text || i > 0 && t.Spaced != other.body[i].Spaced {
			return false
		}
	}
	return true
}

// A stack holds the items still to be read, the next one last.
type stack []item

func pending(tokens []scan.Token) stack {
	s := make(stack, len(tokens))
	for i, t := range tokens {
		s[len(s)-1-i].Token = t
	}
	return s
}

// peek passes the ends of macros, which may then be used again, and returns the next token's text.
func (s *stack) peek() string {
	for ; len(*s) > 0; *s = (*s)[:len(*s)-1] {
		top := (*s)[len(*s)-1]
		if top.ends == nil {
			return top.Text
		}
		top.ends.expanding = false
	}
	return ""
}

func (s *stack) pop() (top item) {
	if s.peek() != "" {
		top, *s = (*s)[len(*s)-1], (*s)[:len(*s)-1]
	}
	return top
}

func (p *preprocessor) expandAll(out, tokens []scan.Token) []scan.Token {
	return p.expand(out, pending(tokens), false)
}

// expand appends the expansion of in to out. In the condition of an #if it also answers "defined".
func (p *preprocessor) expand(out []scan.Token, in stack, condition bool) []scan.Token {
	p.each(in, 0, condition, func(t item) {
		out = append(out, t.Token)
		p.braces += strings.Count(t.Text, "{") - strings.Count(t.Text, "}")
	})
	return out
}

func (p *preprocessor) each(in stack, depth int, condition bool, yield func(item)) {
	for in.peek() != "" {
		t := in.pop()
		number := func(n int) { t.Kind, t.Text = scan.Number, strconv.Itoa(n) }
		switch m := p.macros[t.Text]; {
		case t.Kind != scan.Word || t.final:
		case condition && t.Text == "defined":
			number(p.ask(t, &in))
		case t.Text == "__LINE__":
			number(int(t.Pos.Line) + p.line)
		case t.Text == "__FILE__":
			number(p.file)
		case t.Text == "__VERSION__":
			number(p.version)
		case m == nil:
		case m.expanding:
			t.final = true
		case m.params == nil || in.peek() == "(":
			p.invoke(t, m, &in, depth)
			continue
		}
		yield(t)
	}
}

// ask reads the operand of "defined", and returns 1 or 0.
func (p *preprocessor) ask(at item, in *stack) int {
	name := in.pop()
	if name.Text == "(" {
		if name = in.pop(); in.pop().Text != ")" {
			name = item{}
		}
	}
	if name.Kind != scan.Word {
		tree.Fail(at.Pos, "defined needs one name")
	}
	if p.defined(name.Text) {
		return 1
	}
	return 0
}

// invoke puts m's body, with its arguments expanded and filled in, in front of what remains.
func (p *preprocessor) invoke(name item, m *macro, in *stack, depth int) {
	if depth == tree.MaxNesting {
		tree.Fail(name.Pos, "macro calls nest more than %d deep", tree.MaxNesting)
	}
	var args []stack
	if m.params != nil {
		args = p.arguments(name, in)
		if len(args) != max(len(m.params), 1) || len(m.params) == 0 && len(args[0]) > 0 {
			tree.Fail(name.Pos, "macro %s takes %d arguments, not %d", name.Text, len(m.params), len(args))
		}
		for i, arg := range args {
			args[i] = nil
			p.each(arg, depth+1, false, func(t item) { args[i] = append(args[i], t) })
			slices.Reverse(args[i])
		}
	}
	*in, m.expanding = append(*in, item{ends: m}), true
	for _, t := range slices.Backward(m.body) {
		if i, ok := m.params[t.Text]; ok {
			p.spend(name, 1+len(args[i]))
			*in = append(*in, args[i]...)
		} else {
			p.spend(name, 1)
			t.Pos = name.Pos // errors are shown where the macro is used
			*in = append(*in, item{Token: t})
		}
	}
}

func (p *preprocessor) spend(at item, tokens int) {
	if p.expanded += tokens; p.expanded > scan.MaxTokens {
		tree.Fail(at.Pos, "macros expand to more than %d tokens", scan.MaxTokens)
	}
}

func (p *preprocessor) arguments(name item, in *stack) []stack {
	in.pop()
	args := []stack{nil}
	for open := 0; ; {
		t := in.pop()
		p.spend(name, 1)
		switch last := len(args) - 1; {
		case t.Text == "":
			tree.Fail(name.Pos, "the arguments of macro %s have no closing bracket", name.Text)
		case open == 0 && t.Text == ")":
			slices.Reverse(args[last])
			return args
		case open == 0 && t.Text == ",":
			slices.Reverse(args[last])
			args = append(args, nil)
		default:
			open += strings.Count(t.Text, "(") - strings.Count(t.Text, ")")
			t.final = t.final || p.macros[t.Text] != nil && p.macros[t.Text].expanding
			args[last] = append(args[last], t)
		}
	}
}
