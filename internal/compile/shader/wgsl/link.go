package wgsl

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// A port is one input or output of an entry point.
type port struct {
	attributes
	*tree.Expr
}

// ports returns x, or if it is a struct, its members.
func (p *parser) ports(a attributes, x *tree.Expr) []port {
	all := []port{{a, x}}
	if x.Type.IsStruct() {
		all = nil
		for i, member := range p.members[x.Type.Struct] {
			p.Pos = member.pos
			all = append(all, port{member, p.Part(x, i)})
		}
	}
	for _, one := range all {
		switch p.Pos = one.pos; {
		case (one.builtin == "") == (one.location < 0):
			p.Fail("an entry point's input or output needs one @location or @builtin")
		case one.builtin == "" && (!one.Type.IsFlat() || one.Type.Base == tree.Bool):
			p.Fail("a @location cannot carry a %s", typeName(one.Type))
		}
	}
	return all
}

// wrap returns a function that calls an entry point with globals for its inputs, and keeps its outputs in another.
func (p *parser) wrap(f *function) (main *tree.Func, inputs, outputs []port) {
	if p.Pos = f.Pos; f.Result.Base == tree.Void {
		p.Fail("%s returns nothing", f.Name)
	}
	args := make([]*tree.Expr, len(f.Params))
	for i, param := range f.Params {
		args[i] = p.Ref(&tree.Var{Name: param.Name, Type: param.Type, Storage: tree.Private})
		inputs = append(inputs, p.ports(f.inputs[i], args[i])...)
	}
	result := p.Ref(&tree.Var{Name: "result", Type: f.Result, Storage: tree.Private})
	outputs = p.ports(f.output, result)
	for _, list := range [][]port{inputs, outputs} {
		for i, one := range list {
			if slices.ContainsFunc(list[:i], func(other port) bool { return other.location == one.location && other.builtin == one.builtin }) {
				tree.Fail(one.pos, "this @location or @builtin is used twice")
			}
		}
	}
	p.Pos = f.Pos
	body := append(slices.Clip(p.setup), p.Set(result, p.Call(f.Func, args...)))
	return &tree.Func{Name: f.Name, Pos: f.Pos, Defined: true, Body: body}, inputs, outputs
}

// is reports whether a port is a built-in, and checks its type.
func (p *parser) is(one port, builtin string, t tree.Type) bool {
	if p.Pos = one.pos; one.builtin == builtin && one.Type != t {
		p.Fail("@builtin(%s) is a %s", builtin, typeName(t))
	}
	return one.builtin == builtin
}

func (p *parser) before(main *tree.Func, in port, value *tree.Expr) {
	main.Body = slices.Insert(main.Body, 0, p.Set(in.Expr, value))
}

func (p *parser) link() *tree.Program {
	if p.entries[shader.Fragment] == nil {
		tree.Fail(p.start, "the module has no @fragment function")
	}
	program := &tree.Program{Language: shader.WGSL}
	carried := p.vertexStage(program)
	main, inputs, outputs := p.wrap(p.entries[shader.Fragment])
	program.Main[shader.Fragment] = main
	vec4 := tree.Vector(tree.Float, 4)
	for _, in := range inputs {
		switch {
		case p.is(in, "position", vec4):
			p.before(main, in, p.Ref(&tree.Var{Type: vec4, Storage: tree.Pixel}))
		case p.is(in, "front_facing", tree.Scalar(tree.Bool)):
			p.before(main, in, p.Ref(&tree.Var{Type: in.Type, Storage: tree.FrontFacing}))
		case in.builtin != "":
			p.Fail("@builtin(%s) is not supported here", in.builtin)
		default:
			program.Varyings = append(program.Varyings, p.varying(carried, in))
		}
	}
	for _, out := range outputs {
		switch {
		case p.is(out, "frag_depth", tree.Scalar(tree.Float)):
			program.Depth = out.Expr
		case out.location == 0 && out.Type == vec4:
			program.Color = out.Expr
		default:
			p.Fail("a fragment's outputs are a vec4<f32> at @location(0) and @builtin(frag_depth)")
		}
	}
	if program.Color == nil {
		tree.Fail(main.Pos, "%s returns no colour at @location(0)", main.Name)
	}
	return program
}

func (p *parser) varying(carried []port, in port) tree.Varying {
	i := slices.IndexFunc(carried, func(out port) bool { return out.location == in.location })
	switch {
	case i < 0:
		p.Fail("the vertex stage has no output at @location(%d)", in.location)
	case carried[i].Type != in.Type || carried[i].interpolation != in.interpolation:
		p.Fail("the vertex stage's @location(%d), a %s, has another type or interpolation", in.location, typeName(carried[i].Type))
	case in.Type.Base != tree.Float && in.interpolation != tree.Flat:
		p.Fail("an integer needs @interpolate(flat)")
	}
	return tree.Varying{From: carried[i].Expr, To: in.Expr, Interpolation: in.interpolation}
}

// vertexStage fills in the vertex half of a program, and returns its outputs.
func (p *parser) vertexStage(program *tree.Program) []port {
	input := func(in shader.Input, n int) *tree.Expr { return p.First(p.Attribute(in.String()), n) }
	if p.entries[shader.Vertex] == nil {
		p.Pos = p.start
		program.Main[shader.Vertex] = &tree.Func{Name: "main", Pos: p.start, Defined: true}
		program.Position = p.Transformed(input(shader.Position, 4))
		uv := p.Multiply(p.State(tree.Matrix(4, 4), shader.Value{Kind: shader.FromTextureMatrix}), input(shader.UV, 4))
		return []port{
			{attributes{location: 0}, p.First(uv, 2)}, {attributes{location: 1}, input(shader.Color, 4)},
			{attributes{location: 2}, input(shader.LightmapUV, 2)},
		}
	}
	main, inputs, outputs := p.wrap(p.entries[shader.Vertex])
	program.Main[shader.Vertex] = main
	for _, in := range inputs {
		if p.Pos = in.pos; in.location < 0 || in.location >= int(shader.LightmapUV) || in.Type.Base != tree.Float {
			p.Fail("a vertex's inputs are floats at @location 0 to 6: position, color, normal, tangent, bitangent, uv and lightmap_uv")
		}
		p.before(main, in, input(shader.Input(in.location+1), in.Type.Rows))
	}
	for _, out := range outputs {
		if p.is(out, "position", tree.Vector(tree.Float, 4)) {
			program.Position = out.Expr
		} else if out.builtin != "" {
			p.Fail("@builtin(%s) is not supported here", out.builtin)
		}
	}
	if program.Position == nil {
		tree.Fail(main.Pos, "%s returns no @builtin(position)", main.Name)
	}
	return outputs
}
