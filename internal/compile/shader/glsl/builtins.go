package glsl

import (
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// signatures lists the forms of the built-in functions, with a letter for each
// parameter. The sizes of g, v, i and b agree within one call.
//
//	g  a float or a vector of them    v  a vector of floats    f  a float
//	i  a vector of ints               b  a vector of bools     3  a vec3
var signatures = [...]struct{ names, forms string }{
	{"radians degrees sin cos tan asin acos exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract length normalize", "g"},
	{"dFdx dFdy fwidth noise1 noise2 noise3 noise4", "g"},
	{"atan", "g gg"},
	{"pow distance dot reflect", "gg"},
	{"mod min max", "gg gf"},
	{"step", "gg fg"},
	{"clamp", "ggg gff"},
	{"mix", "ggg ggf"},
	{"smoothstep", "ggg ffg"},
	{"faceforward", "ggg"},
	{"refract", "ggf"},
	{"cross", "33"},
	{"lessThan lessThanEqual greaterThan greaterThanEqual", "ii vv"},
	{"equal notEqual", "ii vv bb"},
	{"any all not", "b"},
}

// fit returns args converted to the types given, or nil if they cannot be.
func (p *parser) fit(args []*tree.Expr, types ...tree.Type) []*tree.Expr {
	if !slices.EqualFunc(args, types, func(x *tree.Expr, t tree.Type) bool { return p.converts(x.Type, t) }) {
		return nil
	}
	converted := make([]*tree.Expr, len(args))
	for i, x := range args {
		converted[i] = p.Convert(x, types[i].Base)
	}
	return converted
}

func (p *parser) fitForm(args []*tree.Expr, form string) []*tree.Expr {
	n := 1
	for _, x := range args {
		n = max(n, x.Type.Rows)
	}
	if n == 1 && strings.ContainsAny(form, "vib") {
		return nil
	}
	types := make([]tree.Type, len(form))
	for i, letter := range form {
		switch types[i] = tree.Vector(tree.Float, n); letter {
		case 'f':
			types[i].Rows = 1
		case '3':
			types[i].Rows = 3
		case 'i':
			types[i].Base = tree.Int
		case 'b':
			types[i].Base = tree.Bool
		}
	}
	return p.fit(args, types...)
}

// callBuiltin returns nil if no built-in function fits.
func (p *parser) callBuiltin(name string, args []*tree.Expr) *tree.Expr {
	for _, s := range signatures {
		if scan.Among(name, s.names) {
			for form := range strings.FieldsSeq(s.forms) {
				if fitted := p.fitForm(args, form); fitted != nil {
					return p.apply(name, fitted)
				}
			}
		}
	}
	switch n := len(args); {
	case name == "ftransform" && n == 0 && p.stage == shader.Vertex:
		return p.Transformed(p.builtin("gl_Vertex").value)
	case name == "matrixCompMult" && n == 2 && args[0].Type.IsMatrix() && args[0].Type == args[1].Type:
		return p.Binary("*", args[0], args[1])
	case name == "transpose" && n == 1 && args[0].Type.IsMatrix():
		p.need120(name)
		return p.Builtin(name, args...)
	case name == "outerProduct" && n == 2 && p.fitForm(args[:1], "v") != nil && p.fitForm(args[1:], "v") != nil:
		p.need120(name)
		return p.Builtin(name, p.Convert(args[0], tree.Float), p.Convert(args[1], tree.Float))
	}
	return p.textureLookup(name, args)
}

func (p *parser) apply(name string, args []*tree.Expr) *tree.Expr {
	if op, ok := comparisons[name]; ok {
		return p.Binary(op, args[0], args[1])
	}
	switch name {
	case "not":
		return p.Unary("!", args[0])
	case "dFdx", "dFdy", "fwidth":
		if p.stage != shader.Fragment {
			p.Fail("only a fragment shader has %s", name)
		}
		x := p.Derivative(strings.Replace(name, "dF", "dp", 1), args[0])
		if name == "dFdy" { // OpenGL's y runs up the window
			return p.Unary("-", x)
		}
		return x
	case "noise1", "noise2", "noise3", "noise4":
		return p.Unsupported(tree.Vector(tree.Float, int(name[5]-'0')), name+" is not supported: drivers do not agree on its values")
	case "atan":
		name = [...]string{1: "atan", 2: "atan2"}[len(args)]
	case "inversesqrt":
		name = "inverseSqrt"
	case "faceforward":
		name = "faceForward"
	}
	return p.Builtin(name, args...)
}

var (
	comparisons = map[string]string{
		"lessThan": "<", "lessThanEqual": "<=", "greaterThan": ">", "greaterThanEqual": ">=", "equal": "==", "notEqual": "!=",
	}
	lookupName = regexp.MustCompile(`^(texture|shadow)(1D|2D|3D|Cube|2DRect)(Proj)?(Lod|GradARB)?$`)
)

// textureLookup calls texture2DProjLod or one of its family, whose names spell out their parameters.
func (p *parser) textureLookup(name string, args []*tree.Expr) *tree.Expr {
	m := lookupName.FindStringSubmatch(name)
	if m == nil || len(args) < 2 {
		return nil
	}
	shadow, projective, suffix := m[1] == "shadow", m[3] != "", m[4]
	sampler, ok := p.basicType("sampler" + m[2] + map[bool]string{true: "Shadow"}[shadow])
	rectangle := m[2] == "2DRect"
	if !ok || projective && m[2] == "Cube" || rectangle && suffix == "Lod" {
		return nil
	}
	at, float := tree.Vector(tree.Float, tree.Coordinates(sampler.Base)), tree.Scalar(tree.Float)
	level, more := tree.Automatic, []tree.Type(nil)
	switch {
	case suffix == "Lod":
		level, more = tree.Explicit, []tree.Type{float}
	case suffix != "":
		gradient := tree.Vector(tree.Float, int(m[2][0]-'0'))
		if m[2] == "Cube" {
			gradient = at
		}
		level, more = tree.Gradients, []tree.Type{gradient, gradient}
	case len(args) == 3 && !rectangle && p.stage == shader.Fragment:
		level, more = tree.Biased, []tree.Type{float}
	}
	if projective {
		if at.Rows++; args[1].Type.Rows == 4 {
			at.Rows = 4
		}
	}
	if args = p.fit(args, append([]tree.Type{sampler, at}, more...)...); args == nil {
		return nil
	}
	if level == tree.Gradients || level == tree.Explicit && p.stage == shader.Fragment {
		p.needExtension(name, textureLOD)
	}
	return p.Lookup(p.stage, args[0], args[1], projective, level, args[2:]...)
}
