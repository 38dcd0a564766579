package arb

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// An opcode's operands have a letter each: v for a vector, s for a scalar.
type opcode struct {
	operands         string
	vertex, fragment bool
}

var opcodes = map[string]opcode{
	"ABS": {"v", true, true}, "ADD": {"vv", true, true}, "ARL": {"s", true, false}, "CMP": {"vvv", false, true},
	"COS": {"s", false, true}, "DP3": {"vv", true, true}, "DP4": {"vv", true, true}, "DPH": {"vv", true, true},
	"DST": {"vv", true, true}, "EX2": {"s", true, true}, "EXP": {"s", true, false}, "FLR": {"v", true, true},
	"FRC": {"v", true, true}, "KIL": {"v", false, true}, "LG2": {"s", true, true}, "LIT": {"v", true, true},
	"LOG": {"s", true, false}, "LRP": {"vvv", false, true}, "MAD": {"vvv", true, true}, "MAX": {"vv", true, true},
	"MIN": {"vv", true, true}, "MOV": {"v", true, true}, "MUL": {"vv", true, true}, "POW": {"ss", true, true},
	"RCP": {"s", true, true}, "RSQ": {"s", true, true}, "SCS": {"s", false, true}, "SGE": {"vv", true, true},
	"SIN": {"s", false, true}, "SLT": {"vv", true, true}, "SUB": {"vv", true, true}, "SWZ": {"", true, true},
	"TEX": {"v", false, true}, "TXB": {"v", false, true}, "TXP": {"v", false, true}, "XPD": {"vv", true, true},
}

// opcode reports whether word is an instruction of this stage.
func (p *parser) opcode(word string) (name string, saturate, ok bool) {
	name, saturate = strings.CutSuffix(word, "_SAT")
	if p.stage == shader.Vertex {
		return name, false, opcodes[word].vertex
	}
	return name, saturate, opcodes[name].fragment && word != "KIL_SAT"
}

func (p *parser) instruction() {
	name, saturate, ok := p.opcode(p.token)
	if !ok {
		p.expected(fmt.Sprintf("a declaration, END or an instruction of a %s program", p.stage))
	}
	if p.next(); len(p.body) == MaxInstructions {
		p.Fail("the program has more than %d instructions", MaxInstructions)
	}
	switch name {
	case "KIL":
		negative := p.Builtin("any", p.Binary("<", p.source(false), p.Float(0)))
		p.body = append(p.body, tree.Stmt{Action: tree.If, Pos: p.Pos, X: negative, Body: []tree.Stmt{{Action: tree.Discard}}})
		return
	case "ARL":
		to := p.addressRegister()
		p.expect(",")
		p.body = append(p.body, p.Set(to, p.Convert(p.Builtin("floor", p.source(true)), tree.Int)))
		return
	}
	to, mask := p.destination()
	var args []*tree.Expr
	for _, kind := range opcodes[name].operands {
		p.expect(",")
		args = append(args, p.source(kind == 's'))
	}
	var value *tree.Expr
	switch name {
	case "SWZ":
		value = p.extendedSwizzle()
	case "TEX", "TXP":
		value = p.Lookup(p.stage, p.texture(), args[0], name == "TXP", tree.Automatic)
	case "TXB":
		value = p.Lookup(p.stage, p.texture(), args[0], false, tree.Biased, p.Part(args[0], 3))
	default:
		value = p.With(func(v []*tree.Expr) *tree.Expr { return p.compute(name, append(v, nil, nil)) }, args...)
	}
	if saturate {
		value = p.Builtin("saturate", value)
	}
	p.body = append(p.body, p.Set(p.Swizzle(to, mask...), p.Swizzle(p.Splat(value, 4), mask...)))
}

// compute returns the result of an arithmetic instruction: a vector, or a scalar for every component.
func (p *parser) compute(name string, v []*tree.Expr) *tree.Expr {
	a, b, c := v[0], v[1], v[2]
	zero, one := p.Float(0), p.Float(1)
	vector := func(parts ...*tree.Expr) *tree.Expr { return p.Construct(vec4(), parts...) }
	switch name {
	case "MOV":
		return a
	case "ADD", "SUB", "MUL":
		return p.Binary(map[string]string{"ADD": "+", "SUB": "-", "MUL": "*"}[name], a, b)
	case "MAD":
		return p.Builtin("fma", a, b, c)
	case "SGE", "SLT":
		return p.Convert(p.Binary(map[string]string{"SGE": ">=", "SLT": "<"}[name], a, b), tree.Float)
	case "CMP":
		return p.Builtin("select", c, b, p.Binary("<", a, zero))
	case "LRP":
		return p.Builtin("mix", c, b, a)
	case "DP3":
		return p.Builtin("dot", p.First(a, 3), p.First(b, 3))
	case "DP4":
		return p.Builtin("dot", a, b)
	case "DPH":
		return p.Builtin("dot", vector(p.First(a, 3), one), b)
	case "XPD":
		return vector(p.Builtin("cross", p.First(a, 3), p.First(b, 3)), one)
	case "DST":
		return vector(one, p.Multiply(p.Part(a, 1), p.Part(b, 1)), p.Part(a, 2), p.Part(b, 3))
	case "RCP":
		return p.Binary("/", one, a)
	case "RSQ":
		return p.Builtin("inverseSqrt", p.Builtin("abs", a))
	case "SCS":
		return vector(p.Builtin("cos", a), p.Builtin("sin", a), zero, one)
	case "EXP":
		return vector(p.Builtin("exp2", p.Builtin("floor", a)), p.Builtin("fract", a), p.Builtin("exp2", a), one)
	case "LOG":
		size := p.Builtin("abs", a)
		log := p.Builtin("log2", size)
		whole := p.Builtin("floor", log)
		return vector(whole, p.Binary("/", size, p.Builtin("exp2", whole)), log, one)
	case "POW":
		return p.power(a, b)
	case "LIT":
		const most = 128 - 1.0/256
		shine := p.power(p.Builtin("max", p.Part(a, 1), zero), p.Builtin("clamp", p.Part(a, 3), p.Float(-most), p.Float(most)))
		return vector(one, p.Builtin("max", p.Part(a, 0), zero), p.Builtin("select", zero, shine, p.Binary(">", p.Part(a, 0), zero)), one)
	}
	function := map[string]string{
		"ABS": "abs", "COS": "cos", "SIN": "sin", "EX2": "exp2", "LG2": "log2", "FLR": "floor", "FRC": "fract", "MAX": "max", "MIN": "min",
	}[name]
	return p.Builtin(function, v[:len(opcodes[name].operands)]...)
}

// power is pow, but with 0 to the power 0 defined as 1.
func (p *parser) power(x, y *tree.Expr) *tree.Expr {
	return p.Builtin("select", p.Builtin("pow", x, y), p.Float(1), p.Binary("==", y, p.Float(0)))
}

// extendedSwizzle reads the operands of SWZ.
func (p *parser) extendedSwizzle() *tree.Expr {
	p.expect(",")
	x, letters := p.register(), ""
	return p.Make(vec4(), func(int) *tree.Expr {
		p.expect(",")
		negated := p.sign() < 0
		var part *tree.Expr
		if scan.Among(p.token, "0 1") {
			part = p.Float(p.number())
		} else {
			lanes := p.lanes(letters + p.token) // all from xyzw, or all from rgba
			if len(p.token) != 1 || lanes == nil {
				p.expected("0, 1 or a component")
			}
			letters += p.next()
			part = p.Part(x, lanes[len(lanes)-1])
		}
		if negated {
			return p.Unary("-", part)
		}
		return part
	})
}

// texture reads a texture image unit and its target.
func (p *parser) texture() *tree.Expr {
	p.expect(",")
	p.expect("texture")
	unit := p.optionalIndex(maxImages)
	p.expect(",")
	kind := map[string]tree.Base{
		"1D": tree.Texture1D, "2D": tree.Texture2D, "3D": tree.Texture3D, "CUBE": tree.TextureCube, "RECT": tree.TextureRect,
	}[p.oneOf("1D 2D 3D CUBE RECT")]
	if p.textures[unit] == nil {
		leaf := tree.Leaf{Name: fmt.Sprintf("texture[%d]", unit), Unit: unit}
		p.textures[unit] = &tree.Var{Type: tree.Scalar(kind), Storage: tree.Uniform, Leaf: func(int) tree.Leaf { return leaf }}
	}
	if p.textures[unit].Type.Base != kind {
		p.Fail("texture[%d] is used with two different targets", unit)
	}
	return p.Ref(p.textures[unit])
}
