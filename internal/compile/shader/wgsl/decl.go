package wgsl

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// attributes are those in front of a declaration, parameter, member or result.
type attributes struct {
	pos           diag.Pos
	stage         string
	builtin       string
	location      int // or -1
	interpolation tree.Interpolation
}

func (p *parser) attributes() attributes {
	a := attributes{pos: p.Rest[0].Pos, location: -1}
	for p.Accept("@") {
		name := p.Next().Text
		switch name {
		case "vertex", "fragment":
			a.stage = name
			continue
		case "invariant", "must_use":
			continue
		}
		if !p.Accept("(") {
			p.Fail("attribute @%s is not supported", name)
		}
		switch name {
		case "location":
			a.location = p.count(p.expression())
		case "group", "binding", "id", "align", "size": // the translation has a layout of its own
			p.count(p.expression())
		case "builtin":
			a.builtin = p.name()
		case "interpolate":
			kind, ok := map[string]tree.Interpolation{"perspective": tree.Perspective, "linear": tree.Linear, "flat": tree.Flat}[p.name()]
			if a.interpolation = kind; !ok || p.Accept(",") && !p.Accept("center") && !p.Accept("first") && !p.Accept("either") {
				p.Fail("this interpolation is not supported")
			}
		case "diagnostic":
			p.skipTo(")")
			continue
		default:
			p.Fail("attribute @%s is not supported", name)
		}
		p.Accept(",")
		p.Expect(")")
	}
	return a
}

// count returns the value of a constant whole number that is not negative.
func (p *parser) count(x operand) int {
	if e := p.value(x); !e.IsConst() || !e.Type.IsScalar() || !e.Type.Base.IsInteger() || e.Value[0] < 0 {
		p.Fail("expected a constant whole number that is not negative")
	}
	return int(min(x.Value[0], 1<<30))
}

func (p *parser) declaration() (s symbol) {
	a := p.attributes()
	switch p.Next().Text {
	case "fn":
		return symbol{function: p.header(a)}
	case "struct":
		return symbol{isType: true, named: p.structure()}
	case "alias":
		p.name()
		p.Expect("=")
		s.isType, s.named = true, p.typeSpecifier()
	case "const_assert":
		p.assertion()
	case "var":
		s.operand = p.globalVariable()
	default: // nothing overrides an override, so it is a const
		_, _, s.Expr = p.constant()
	}
	p.Expect(";")
	return s
}

func (p *parser) assertion() {
	if x := p.truth(); !x.IsConst() || x.Value[0] == 0 {
		p.Fail("the assertion is not a constant that is true")
	}
}

// binding reads name: type = value, of which one of the last two may be left out. The value is of the type.
func (p *parser) binding() (name string, pos diag.Pos, t tree.Type, value *tree.Expr) {
	name = p.name()
	pos = p.Pos
	typed := p.Accept(":")
	if typed {
		if t = p.typeSpecifier(); !p.At("=") {
			return name, pos, t, nil
		}
	}
	p.Expect("=")
	if value = p.value(p.expression()); typed {
		value = p.as(value, t, "the value of "+name)
	}
	return name, pos, value.Type, value
}

func (p *parser) constant() (string, diag.Pos, *tree.Expr) {
	name, pos, _, value := p.binding()
	if value == nil || !value.IsConst() || value.Type.IsOpaque() {
		tree.Fail(pos, "%s needs a value that is a constant expression", name)
	}
	return name, pos, value
}

func (p *parser) globalVariable() operand {
	space := ""
	if p.Accept("<") {
		if space = p.name(); space != "private" && space != "uniform" {
			p.Fail("var<%s> is not supported: a material supplies only uniforms and textures", space)
		}
		p.closeTemplate()
	}
	name, pos, t, initial := p.binding()
	v := &tree.Var{Name: name, Type: concreteType(t), Storage: tree.Private, Pos: pos}
	switch p.Pos = pos; {
	case t.IsOpaque() != (space == ""):
		p.Fail("a texture or sampler has no address space, and any other global var needs <private> or <uniform>")
	case initial != nil && (space != "private" || !initial.IsConst()):
		p.Fail("only a var<private> can have an initial value, and it must be constant")
	case t.Base == tree.Sampler:
		return operand{Expr: p.Constant(t, 0)}
	case space != "private":
		return operand{Expr: p.Ref(p.uniform(v))}
	case initial != nil:
		p.setup = append(p.setup, p.Set(p.Ref(v), p.concrete(initial)))
	}
	return operand{Expr: p.Ref(v), variable: true}
}

// stateNames are the uniforms that shader.State supplies.
var stateNames = map[string]shader.Value{
	"model_view": {Kind: shader.FromModelView}, "projection": {Kind: shader.FromProjection},
	"model_view_projection": {Kind: shader.FromModelViewProjection}, "texture_matrix": {Kind: shader.FromTextureMatrix},
	"normal_matrix": {Kind: shader.FromModelView, Inverse: true, Transpose: true}, "viewport": {Kind: shader.FromViewport},
	"vertex_env": {Kind: shader.FromEnv}, "fragment_env": {Kind: shader.FromEnv, Stage: shader.Fragment},
	"vertex_local": {Kind: shader.FromLocal}, "fragment_local": {Kind: shader.FromLocal, Stage: shader.Fragment},
}

// uniform binds v by its name, or if it is a struct, each member by its own.
func (p *parser) uniform(v *tree.Var) *tree.Var {
	if !v.Type.IsStruct() {
		return p.bind(v)
	}
	members := make([]*tree.Var, v.Type.Parts())
	for i, f := range v.Type.Struct.Fields {
		members[i] = p.bind(&tree.Var{Name: f.Name, Type: f.Type})
	}
	v.Storage, v.Leaf = tree.Uniform, func(vector int) tree.Leaf {
		i := len(members) - 1
		for v.Type.Offset(i).Vectors > vector {
			i--
		}
		return members[i].Leaf(vector - v.Type.Offset(i).Vectors)
	}
	return v
}

func (p *parser) bind(v *tree.Var) *tree.Var {
	state, ok := stateNames[v.Name]
	if !ok || v.Type.IsOpaque() {
		return v.Named(nil)
	}
	want := tree.Matrix(4, 4)
	switch {
	case v.Name == "normal_matrix":
		want = tree.Matrix(3, 3)
	case v.Name == "viewport":
		want = tree.Vector(tree.Float, 4)
	case strings.HasPrefix(v.Name, "vertex_") || strings.HasPrefix(v.Name, "fragment_"):
		want = p.Array(tree.Vector(tree.Float, 4), v.Type.Parts())
	}
	if v.Type != want {
		p.Fail("the engine supplies %s, and its type is %s", v.Name, typeName(want))
	}
	return v.FromState(state)
}

// list reads items with commas between, and perhaps after, up to end.
func (p *parser) list(end string, item func()) {
	for !p.Accept(end) {
		if item(); !p.At(end) && !p.Accept(",") {
			p.Expected(`"," or "` + end + `"`)
		}
	}
}

func (p *parser) structure() tree.Type {
	s := &tree.Struct{Name: p.name()}
	p.Expect("{")
	p.list("}", func() {
		a := p.attributes()
		name := p.name()
		p.Expect(":")
		p.AddField(s, name, p.plainType())
		p.members[s] = append(p.members[s], a)
	})
	if len(s.Fields) == 0 {
		p.Fail("struct %s has no members", s.Name)
	}
	return s.Type()
}

// header reads a function up to its body. A pointer parameter becomes one that
// is copied in and out, which is the same because WGSL forbids aliases.
func (p *parser) header(a attributes) *function {
	f := &function{Func: &tree.Func{Name: p.name(), Defined: true}}
	f.Pos = p.Pos
	p.Expect("(")
	p.list(")", func() {
		f.inputs = append(f.inputs, p.attributes())
		param := tree.Param{Var: &tree.Var{Name: p.name()}, In: true}
		if param.Pos = p.Pos; len(f.Params) == tree.MaxParams {
			p.Fail("a function can have %d parameters at most", tree.MaxParams)
		}
		p.Expect(":")
		if param.Out = p.At("ptr"); param.Out {
			param.Type = p.pointerType()
		} else {
			param.Type = p.typeSpecifier()
		}
		f.Params = append(f.Params, param)
	})
	if f.output.pos = f.Pos; p.Accept("->") {
		f.output = p.attributes()
		f.Result = p.plainType()
	}
	f.tokens = p.Rest
	for stage := range p.entries {
		if a.stage == shader.Stage(stage).String() {
			if p.entries[stage] != nil {
				tree.Fail(f.Pos, "a module can have only one @%s function, and %s is one", a.stage, p.entries[stage].Name)
			}
			p.entries[stage] = f
		}
	}
	return f
}

func (p *parser) body(f *function) {
	p.Rest, p.function = f.tokens, f
	p.scopes.Open()
	for _, param := range f.Params {
		p.declare(param.Name, param.Pos, operand{Expr: p.Ref(param.Var), pointer: param.Out})
	}
	p.Expect("{")
	f.Body = p.statements()
	p.Expect("}")
	p.scopes.Close()
	if f.Result.Base != tree.Void && !returns(f.Body) {
		p.Fail("%s can reach its end without returning a value", f.Name)
	}
}
