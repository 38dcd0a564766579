package write

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// callee returns the name of f, having written it if this is the first call.
func (s *stage) callee(f *tree.Func, from diag.Pos) string {
	written, ok := s.funcs[f]
	switch {
	case !f.Defined:
		tree.Fail(from, "%s is declared but never defined", f.Name)
	case ok && !written.done:
		tree.Fail(from, "%s calls itself, and a GPU has no recursion", f.Name)
	case !ok:
		caller := s.function
		written = &function{source: f, name: "tb_" + s.unique(f.Name), braces: 1, calls: caller.calls + 1}
		if written.calls > tree.MaxNesting {
			tree.Fail(from, "calls nest more than %d deep", tree.MaxNesting)
		}
		s.funcs[f], s.function = written, written
		s.define(f)
		s.function, written.done = caller, true
	}
	s.weigh(written.weight)
	s.reserve(written.storage)
	return written.name
}

// define writes f. Parameters are copied to variables, and back through pointers by leave.
func (s *stage) define(f *tree.Func) {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		name, t := fmt.Sprint("p", i), s.typeName(p.Type)
		if params[i] = name + ": " + t; p.Out {
			params[i], name = name+": ptr<function, "+t+">", "*"+name
		}
		s.declare(p.Var, name)
	}
	header := fmt.Sprintf("fn %s(%s)", s.name, strings.Join(params, ", "))
	ended := s.statements(f.Body)
	if f.Result.Base != tree.Void {
		header += " -> " + s.typeName(f.Result)
	}
	if !ended {
		s.leave(nil)
	}
	s.decls.WriteString(header + " {\n" + s.text.String() + "}\n\n")
}

func (s *stage) declare(v *tree.Var, initial string) {
	s.hold(v.Type)
	name := s.unique(v.Name)
	s.line("var ", name, ": ", s.typeName(v.Type), " = ", initial, ";")
	s.vars[v] = value{text: name, simple: true, addressable: true}
}

// leave returns x, or if the source gives no value, zero.
func (s *stage) leave(x *tree.Expr) {
	result := ""
	if x != nil {
		result = s.expr(x).text
	} else if s.source.Result.Base != tree.Void {
		result = s.zero(s.source.Result)
	}
	for i, p := range s.source.Params {
		if p.Out {
			s.line(fmt.Sprint("*p", i), " = ", s.vars[p.Var].text, ";")
		}
	}
	s.line(strings.TrimSpace("return "+result), ";")
}

// statements writes those that can be reached, and reports whether the last was a jump.
func (s *stage) statements(list []tree.Stmt) (jumped bool) {
	for i := range list {
		switch st := &list[i]; st.Action {
		case tree.Do:
			s.effects(st.X)
		case tree.Declare:
			if st.X == nil {
				s.declare(st.Var, s.zero(st.Var.Type))
			} else {
				s.declare(st.Var, s.expr(st.X).text)
			}
		case tree.If:
			var otherwise func()
			if len(st.Else) > 0 {
				otherwise = func() { s.statements(st.Else) }
			}
			s.branch(st.Pos, s.expr(st.X).text, func() { s.statements(st.Body) }, otherwise)
		case tree.Loop:
			s.loop(st)
		case tree.Switch:
			s.cases(st)
		case tree.Discard:
			if s.kind != shader.Fragment {
				tree.Fail(st.Pos, "only the fragment stage can discard")
			}
			s.line("if true { discard; }") // to naga it ends a block, and to WGSL it does not
		case tree.Break:
			s.line("break;")
			return true
		case tree.Continue:
			s.line("continue;")
			return true
		case tree.Return:
			s.leave(st.X)
			return true
		}
	}
	return false
}

func (s *stage) branch(pos diag.Pos, condition string, then, otherwise func()) {
	s.line("if ", condition, " {")
	s.nested(pos, then)
	if otherwise != nil {
		s.line("} else {")
		s.nested(pos, otherwise)
	}
	s.line("}")
}

func (s *stage) loop(st *tree.Stmt) {
	rounds := s.shared("rounds", "i32", fmt.Sprintf("%di", shader.MaxRounds))
	s.line("loop {")
	s.nested(st.Pos, func() {
		if st.X != nil {
			s.line("if !", s.expr(st.X).text, " { break; }")
		}
		s.line("if ", rounds, " == 0i { break; }")
		s.line(rounds, " = ", rounds, " - 1i;")
		s.statements(st.Body)
		if len(st.Else) > 0 {
			s.line("continuing {")
			s.nested(st.Pos, func() { s.statements(st.Else) })
			s.line("}")
		}
	})
	s.line("}")
}

func (s *stage) cases(st *tree.Stmt) {
	s.line("switch ", s.expr(st.X).text, " {")
	s.nested(st.Pos, func() {
		for _, c := range st.Cases {
			label := "default"
			if !c.Default {
				values := make([]string, len(c.Values))
				for i, v := range c.Values {
					values[i] = fmt.Sprintf("%.0f%c", v.Value[0], s.typeName(v.Type)[0])
				}
				label = "case " + strings.Join(values, ", ")
			}
			s.line(label, ": {")
			s.nested(st.Pos, func() { s.statements(c.Body) })
			s.line("}")
		}
	})
	s.line("}")
}
