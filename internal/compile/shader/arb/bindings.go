package arb

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// input reads vertex.* or fragment.*.
func (p *parser) input() func() *tree.Expr {
	p.expect(p.stage.String())
	p.expect(".")
	if p.stage == shader.Vertex {
		name := "vertex." + p.attribute()
		return func() *tree.Expr { return p.Attribute(name) }
	}
	name := p.qualified(p.oneOf("color texcoord fogcoord position"))
	if name == "position" {
		return p.FragCoord
	}
	return func() *tree.Expr { return p.Ref(p.varying(name)) }
}

// qualified reads what may follow color or texcoord, and returns the name in one spelling.
func (p *parser) qualified(name string) string {
	switch {
	case name == "texcoord":
		return fmt.Sprintf("texcoord[%d]", p.optionalIndex(maxUnits))
	case strings.HasPrefix(name, "color") && p.member("primary secondary") == "secondary":
		return name + ".secondary"
	}
	return name
}

// attribute reads the name of a vertex attribute. A conventional one shares its
// number with a generic one, and a program may bind only one of the two.
func (p *parser) attribute() string {
	name := p.qualified(p.oneOf("position normal color fogcoord texcoord attrib"))
	number, ok := map[string]int{"position": 0, "normal": 2, "color": 3, "color.secondary": 4, "fogcoord": 5}[name]
	if name == "attrib" {
		number = p.index(shader.MaxAttributes)
		name = fmt.Sprintf("attrib[%d]", number)
	} else if !ok {
		number = 8 + int(name[len("texcoord[")]-'0')
	}
	if other, bound := p.aliased[number]; bound && other != name {
		p.Fail("vertex.%s and vertex.%s are the same attribute, and a program may use only one name", other, name)
	}
	p.aliased[number] = name
	return name
}

func (p *parser) varying(name string) *tree.Var {
	if p.varyings[name] == nil {
		p.varyings[name] = &tree.Var{Name: name, Type: vec4(), Storage: tree.Private, Pos: p.Pos}
	}
	return p.varyings[name]
}

// output reads result.*. Back colours, point size and further draw buffers are
// written and go nowhere, as in OpenGL with those features off.
func (p *parser) output() func() *tree.Expr {
	p.expect("result")
	p.expect(".")
	name := p.oneOf([...]string{"position color texcoord fogcoord pointsize", "color depth"}[p.stage])
	switch {
	case name == "position" && p.invariant:
		p.Fail("a program with ARB_position_invariant cannot write result.position")
	case p.stage == shader.Vertex:
		if name == "color" && p.member("front back") == "back" {
			name = "color.back"
		}
		name = p.qualified(name)
	case name == "color" && p.drawBuffers:
		if n := p.optionalIndex(maxUnits); n > 0 {
			name = fmt.Sprintf("color[%d]", n)
		}
	}
	return func() *tree.Expr { return p.Ref(p.result(name)) }
}

func (p *parser) result(name string) *tree.Var {
	if p.results[name] == nil {
		p.results[name] = &tree.Var{Name: "result." + name, Type: vec4(), Storage: tree.Private, Pos: p.Pos}
		p.setup = append(p.setup, p.Set(p.Ref(p.results[name]), p.Float(0, 0, 0, 1))) // for what a mask leaves out
	}
	return p.results[name]
}

func named(name string) tree.Leaf { return tree.Leaf{Name: name} }

func (p *parser) load(leaf tree.Leaf) *tree.Expr {
	if c := leaf.Constant; leaf.Kind == shader.FromConstant {
		return p.Float(float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3]))
	}
	return p.Ref(&tree.Var{Type: vec4(), Storage: tree.Uniform, Leaf: func(int) tree.Leaf { return leaf }})
}

// binding reads the value of a parameter, or if several is set, perhaps a range of them.
func (p *parser) binding(several bool) (leaves []tree.Leaf) {
	switch {
	case p.accept("program"):
		p.expect(".")
		kind := map[string]shader.Kind{"env": shader.FromEnv, "local": shader.FromLocal}[p.oneOf("env local")]
		first, last := p.span(several, MaxParameters)
		for i := first; i <= last; i++ {
			leaves = append(leaves, tree.Leaf{Value: shader.Value{Kind: kind, Stage: p.stage, Index: i}})
		}
		return leaves
	case p.accept("state"):
		if p.expect("."); p.accept("matrix") {
			return p.matrix(several)
		}
		return []tree.Leaf{p.state()}
	}
	c := shader.Vec4{0, 0, 0, 1}
	if p.accept("{") {
		for i := 0; i == 0 || i < len(c) && p.accept(","); i++ {
			c[i] = float32(p.number())
		}
		p.expect("}")
	} else {
		x := float32(p.number())
		c = shader.Vec4{x, x, x, x}
	}
	return []tree.Leaf{{Value: shader.Value{Kind: shader.FromConstant, Constant: c}}}
}

// span reads [n], or if several is set, perhaps [first..last].
func (p *parser) span(several bool, limit int) (first, last int) {
	p.expect("[")
	first = p.integer(limit)
	if last = first; several && p.accept("..") {
		if last = p.integer(limit); last < first {
			p.Fail("the range %d..%d runs backwards", first, last)
		}
	}
	p.expect("]")
	return first, last
}

func (p *parser) matrix(several bool) (rows []tree.Leaf) {
	p.expect(".")
	value := shader.Value{Kind: shader.FromParam}
	name := p.oneOf("modelview projection mvp texture program")
	switch name {
	case "modelview":
		value.Kind, value.Index = shader.FromModelView, p.optionalIndex(1)
	case "projection":
		value.Kind = shader.FromProjection
	case "mvp":
		value.Kind = shader.FromModelViewProjection
	case "texture":
		value.Kind, value.Index = shader.FromTextureMatrix, p.optionalIndex(maxUnits)
	default:
		name = fmt.Sprintf("program[%d]", p.index(maxUnits))
	}
	modifier := p.member("inverse transpose invtrans")
	value.Inverse = modifier == "inverse" || modifier == "invtrans"
	value.Transpose = modifier == "" || modifier == "inverse" // a row is a column of the transpose
	first, last := 0, 3
	if p.member("row") != "" {
		first, last = p.span(several, 4)
	} else if !several {
		p.expected("one row of the matrix, such as .row[0]")
	}
	for value.Column = first; value.Column <= last; value.Column++ {
		path := strings.TrimSuffix("state.matrix."+name+"."+modifier, ".")
		rows = append(rows, tree.Leaf{Value: value, Name: fmt.Sprintf("%s.row[%d]", path, value.Column)})
	}
	return rows
}

// state reads a piece of fixed-function state, which a material must supply by
// name. The name has every index, and leaves out the default side, front.
func (p *parser) state() tree.Leaf {
	name := p.oneOf("material light lightmodel lightprod fog " + [...]string{"texgen clip point", "texenv depth"}[p.stage])
	path := "state." + name
	then := func(words string) string {
		p.expect(".")
		word := p.oneOf(words)
		path += "." + word
		return word
	}
	side := func() {
		if p.member("front back") == "back" {
			path += ".back"
		}
	}
	switch name {
	case "light", "lightprod", "clip":
		path += fmt.Sprintf("[%d]", p.index(maxUnits))
	case "texgen", "texenv":
		path += fmt.Sprintf("[%d]", p.optionalIndex(maxUnits))
	}
	switch name {
	case "material":
		side()
		then("ambient diffuse specular emission shininess")
	case "light":
		if then("ambient diffuse specular position attenuation spot half") == "spot" {
			then("direction")
		}
	case "lightmodel":
		if p.member("ambient") != "" {
			return named(path + ".ambient")
		}
		side()
		then("scenecolor")
	case "lightprod":
		side()
		then("ambient diffuse specular")
	case "texgen":
		then("eye object")
		then("s t r q")
	case "depth":
		then("range")
		return tree.Leaf{Value: shader.Value{Kind: shader.FromConstant, Constant: shader.Vec4{0, 1, 1, 1}}}
	default:
		then(map[string]string{"fog": "color params", "clip": "plane", "point": "size attenuation", "texenv": "color"}[name])
	}
	return named(path)
}
