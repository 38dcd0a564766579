package glsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

func link(v, f *parser) *tree.Program {
	p := &tree.Program{Language: shader.GLSL, Main: [2]*tree.Func{v.entry(), f.entry()}}
	if v.Pos = p.Main[shader.Vertex].Pos; !v.writes("gl_Position") {
		v.Fail("the vertex shader does not write gl_Position")
	}
	p.Position = v.Ref(v.builtins["gl_Position"].variable)
	for _, s := range f.globals {
		other, _ := v.scopes.Find(s.name)
		switch f.Pos = s.pos; {
		case s.storage == "varying" && strings.HasPrefix(s.name, "gl_"):
			p.Varyings = append(p.Varyings, builtinVaryings(v, f, s)...)
		case s.storage == "varying":
			p.Varyings = append(p.Varyings, varyings(v, f, other, s)...)
		case s.storage == "uniform" && other != nil && other.storage == "uniform":
			f.matchTypes(other, s)
			f.shareInitialValue(other, s)
		}
	}
	switch f.Pos = p.Main[shader.Fragment].Pos; {
	case f.writes("gl_FragColor"):
		p.Color = f.Ref(f.builtins["gl_FragColor"].variable)
	case f.writes("gl_FragData") && f.builtins["gl_FragData"].uses(0): // the rest go to no buffer
		p.Color = f.Part(f.Ref(f.builtins["gl_FragData"].variable), 0)
	default:
		f.Fail("the colour is undefined: the fragment shader does not write gl_FragColor")
	}
	if f.writes("gl_FragDepth") {
		p.Depth = f.FragDepth(f.Ref(f.builtins["gl_FragDepth"].variable))
	}
	return p
}

// entry returns the function that initialises the globals and calls main.
func (p *parser) entry() *tree.Func {
	s, _ := p.scopes.Find("main")
	if s == nil || s.functions == nil || !s.functions[0].Defined {
		tree.Fail(p.start, "the %s shader has no function main", p.stage)
	}
	p.checkCalls()
	main := s.functions[0].Func
	if len(p.setup) == 0 {
		return main
	}
	p.Pos = main.Pos
	return &tree.Func{Name: "the shader", Pos: main.Pos, Defined: true, Body: append(p.setup, p.Do(p.Call(main)))}
}

// A call is an edge of the call graph.
type call struct {
	callee *tree.Func
	pos    diag.Pos
}

// checkCalls finds recursion and missing bodies, which are errors even where main cannot reach them.
func (p *parser) checkCalls() {
	const open, done = 1, 2
	state := map[*tree.Func]int{}
	var visit func(f *tree.Func)
	visit = func(f *tree.Func) {
		state[f] = open
		for _, c := range p.calls[f] {
			switch {
			case !c.callee.Defined:
				tree.Fail(c.pos, "%s is declared but never defined", c.callee.Name)
			case state[c.callee] == open:
				tree.Fail(c.pos, "%s calls itself, and GLSL has no recursion", c.callee.Name)
			case state[c.callee] != done:
				visit(c.callee)
			}
		}
		state[f] = done
	}
	for _, f := range p.defined {
		if state[f] != done {
			visit(f)
		}
	}
}

// matchTypes checks that the two stages agree on the type of a name. An array whose size was implied takes the other's.
func (p *parser) matchTypes(first, second *symbol) {
	a, b := &first.variable.Type, &second.variable.Type
	if a.IsArray() && b.IsArray() {
		if first.implicit {
			a.Dims[0] = max(a.Dims[0], b.Dims[0])
		}
		if second.implicit {
			b.Dims[0] = max(a.Dims[0], b.Dims[0])
		}
	}
	if !sameType(*a, *b) {
		p.Fail("%s is a %s here, but a %s at %s", second.name, typeName(*b), typeName(*a), first.pos)
	}
}

// sameType compares types from different shaders, where structs match by name and fields.
func sameType(a, b tree.Type) bool {
	if a.Struct == nil || b.Struct == nil {
		return a == b
	}
	return a.Dims == b.Dims && a.Struct.Name == b.Struct.Name &&
		slices.EqualFunc(a.Struct.Fields, b.Struct.Fields, func(f, g tree.Field) bool { return f.Name == g.Name && sameType(f.Type, g.Type) })
}

func (p *parser) shareInitialValue(first, second *symbol) {
	if first.initial != nil && second.initial != nil && !slices.Equal(first.initial.Value, second.initial.Value) {
		p.Fail("%s has another initial value at %s", second.name, first.pos)
	}
	initial := cmp.Or(first.initial, second.initial)
	first.variable.Named(initial)
	second.variable.Named(initial)
}

func varyings(v, f *parser, from, to *symbol) []tree.Varying {
	if from == nil || from.storage != "varying" {
		if to.used {
			f.Fail("varying %s is not declared in the vertex shader", to.name)
		}
		return nil
	}
	f.matchTypes(from, to)
	switch {
	case from.centroid != to.centroid || from.invariant != to.invariant:
		f.Fail("varying %s has other qualifiers at %s", to.name, from.pos)
	case !to.used:
		return nil
	case !from.written:
		f.Fail("varying %s is undefined: the vertex shader does not write it", to.name)
	}
	return carry(f, v.Ref(from.variable), f.Ref(to.variable))
}

func carry(f *parser, from, to *tree.Expr) (all []tree.Varying) {
	sources := f.Vectors(from)
	for i, vector := range f.Vectors(to) {
		all = append(all, tree.Varying{From: sources[i], To: vector})
	}
	return all
}

// builtinVaryings carries gl_Color, gl_TexCoord or the like. Back colours are for two-sided lighting, which is off.
func builtinVaryings(v, f *parser, to *symbol) (all []tree.Varying) {
	name := to.name
	if strings.HasSuffix(name, "Color") {
		name = "gl_Front" + name[len("gl_"):]
	}
	if !to.used {
		return nil
	}
	if !v.writes(name) {
		f.Fail("%s is undefined: the vertex shader does not write %s", to.name, name)
	}
	from := v.builtins[name]
	value := v.Ref(from.variable)
	if name != to.name {
		value = v.Builtin("saturate", value)
	}
	if !value.Type.IsArray() {
		return carry(f, value, f.Ref(to.variable))
	}
	for i := range to.variable.Type.Parts() {
		if pos, named := to.elements[i]; named && !from.uses(i) {
			tree.Fail(pos, "%s[%d] is undefined: the vertex shader does not write it", name, i)
		}
		if to.uses(i) && from.uses(i) {
			all = append(all, carry(f, v.Part(value, i), f.Part(f.Ref(to.variable), i))...)
		}
	}
	return all
}
