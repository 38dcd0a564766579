package write

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// A place is something to assign to, with its indices already evaluated.
type place struct {
	text  string
	lanes []int // if it is only some components of text
}

func (p place) value() value {
	if p.lanes != nil {
		return value{text: p.text + swizzleText(p.lanes), simple: true}
	}
	return value{text: p.text, simple: true, addressable: true}
}

func (s *stage) place(e *tree.Expr) place {
	switch e.Op {
	case tree.Swizzle:
		return place{s.place(e.Args[0]).text, e.Lanes}
	case tree.Part:
		return place{text: s.place(e.Args[0]).text + partText(e)}
	case tree.Element:
		return place{text: s.place(e.Args[0]).text + "[" + s.index(e) + "]"}
	}
	return place{text: s.operation(e).text}
}

// store assigns to one component at a time, if need be: WGSL cannot assign to several.
func (s *stage) store(p place, v value) {
	if len(p.lanes) <= 1 {
		s.line(p.value().text, " = ", v.text, ";")
		return
	}
	if !v.fixed || !v.simple {
		v = s.let(v)
	}
	for i, lane := range p.lanes {
		s.line(p.text, swizzleText([]int{lane}), " = ", v.text, swizzleText([]int{i}), ";")
	}
}

func (s *stage) assign(e *tree.Expr, wanted bool) (result value) {
	p := s.place(e.Args[0])
	if wanted && e.Op == tree.Exchange {
		result = s.let(p.value())
	}
	s.places = append(s.places, p)
	v := s.expr(e.Args[1])
	s.places = s.places[:len(s.places)-1]
	if wanted && e.Op == tree.Assign {
		v = s.let(v)
		result = v
	}
	s.store(p, v)
	return result
}

// call passes each parameter that is copied out as a pointer to a variable of
// its own, so that no two alias, and stores it once the function has returned.
func (s *stage) call(e *tree.Expr) value {
	f := e.Func
	args := make([]string, len(e.Args))
	var copyOut []func()
	for i, a := range e.Args {
		p := f.Params[i]
		if !p.Out {
			v := s.expr(a)
			if !v.fixed && i < len(e.Args)-1 && anyEffects(e.Args[i+1:]) {
				v = s.let(v)
			}
			args[i] = v.text
			s.weigh(len(v.text))
			continue
		}
		to, initial := s.place(a), s.zero(p.Type)
		if p.In {
			initial = to.value().text
		}
		passed := s.variable(p.Type, initial)
		args[i] = "&" + passed.text
		if a.Type != p.Type { // GLSL 1.20 lets an int come out into a float
			passed = value{text: s.typeName(a.Type) + "(" + passed.text + ")"}
		}
		copyOut = append(copyOut, func() { s.store(to, passed) })
	}
	result := value{text: s.callee(f, e.Pos) + "(" + strings.Join(args, ", ") + ")"}
	if f.Result.Base == tree.Void {
		s.line(result.text, ";")
		result = value{}
	} else {
		result = s.let(result)
	}
	for _, store := range copyOut {
		store()
	}
	return result
}

func anyEffects(list []*tree.Expr) bool {
	for _, e := range list {
		if e.Effects {
			return true
		}
	}
	return false
}
