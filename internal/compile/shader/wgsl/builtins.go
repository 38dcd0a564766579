package wgsl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// A signature describes some built-in functions, with a letter for each parameter.
// All those marked T have one type, a scalar or vector whose base passes the test.
//
//	s  a scalar of T's base    S  that, or T      i  T's shape in i32
//	u  a u32                   B  a bool, or T's shape in bool
type signature struct {
	names, form string
	takes       func(tree.Base) bool
	rows        int // the least that T may have
}

func isAny(tree.Base) bool      { return true }
func isBool(b tree.Base) bool   { return b == tree.Bool }
func isSigned(b tree.Base) bool { return b.IsNumber() && b != tree.Uint }

const derivatives = "dpdx dpdy fwidth dpdxCoarse dpdyCoarse fwidthCoarse dpdxFine dpdyFine fwidthFine"

var signatures = [...]signature{
	{"sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 log log2 sqrt inverseSqrt", "T", tree.Base.IsReal, 1},
	{"floor ceil trunc round fract radians degrees saturate length " + derivatives, "T", tree.Base.IsReal, 1},
	{"atan2 pow step distance", "TT", tree.Base.IsReal, 1},
	{"fma smoothstep", "TTT", tree.Base.IsReal, 1},
	{"mix", "TTS", tree.Base.IsReal, 1},
	{"ldexp", "Ti", tree.Base.IsReal, 1},
	{"normalize", "T", tree.Base.IsReal, 2},
	{"reflect", "TT", tree.Base.IsReal, 2},
	{"cross", "TT", tree.Base.IsReal, 3},
	{"faceForward", "TTT", tree.Base.IsReal, 2},
	{"refract", "TTs", tree.Base.IsReal, 2},
	{"abs", "T", tree.Base.IsNumber, 1},
	{"sign", "T", isSigned, 1},
	{"min max", "TT", tree.Base.IsNumber, 1},
	{"clamp", "TTT", tree.Base.IsNumber, 1},
	{"dot", "TT", tree.Base.IsNumber, 2},
	{"select", "TTB", isAny, 1},
	{"any all", "T", isBool, 1},
	{"countOneBits countLeadingZeros countTrailingZeros firstLeadingBit firstTrailingBit reverseBits", "T", tree.Base.IsInteger, 1},
	{"extractBits", "Tuu", tree.Base.IsInteger, 1},
	{"insertBits", "TTuu", tree.Base.IsInteger, 1},
}

func (p *parser) callBuiltin(name string, args []*tree.Expr) *tree.Expr {
	var result *tree.Expr
	switch i := slices.IndexFunc(signatures[:], func(s signature) bool { return scan.Among(name, s.names) }); {
	case i >= 0:
		result = p.apply(name, signatures[i], slices.Clone(args))
	case name == "transpose" || name == "determinant":
		if len(args) == 1 && args[0].Type.IsMatrix() && (name == "transpose" || args[0].Type.Rows == args[0].Type.Cols) {
			result = p.Builtin(name, args...)
		}
	case scan.Among(strings.TrimPrefix(name, "un"), "pack4x8snorm pack4x8unorm pack2x16snorm pack2x16unorm pack2x16float"):
		vector := tree.Vector(tree.Float, 2+2*strings.Count(name, "4"))
		from, to := vector, tree.Scalar(tree.Uint)
		if strings.HasPrefix(name, "un") {
			from, to = to, from
		}
		if len(args) == 1 {
			result = p.Native(to, name+"($0)", p.as(args[0], from, "the argument of "+name))
		}
	case scan.Among(name, "textureSample textureSampleBias textureSampleLevel textureSampleGrad textureGather"):
		result = p.sample(name, args)
	case scan.Among(name, "textureLoad textureDimensions textureNumLevels"):
		result = p.inspect(name, args)
	default:
		p.Fail("%s is not a function that is declared or supported", name)
	}
	if result == nil {
		p.Fail("there is no function %s(%s)", name, typeNames(args))
	}
	return p.finite(result)
}

// apply returns nil unless args fit s.
func (p *parser) apply(name string, s signature, args []*tree.Expr) *tree.Expr {
	if len(args) != len(s.form) {
		return nil
	}
	least, derivative := tree.Void, scan.Among(name, derivatives)
	if !s.takes(tree.AbstractInt) && s.takes(tree.Float) {
		least = tree.AbstractFloat
	}
	staysAbstract := tree.AllConst(args...) && s.takes(tree.Float) && !derivative
	if !p.unify(least, staysAbstract, args[:len(strings.TrimRight(s.form, "iuB"))]) {
		return nil
	}
	t := args[0].Type
	if !t.IsFlat() || !s.takes(t.Base) || t.Rows < s.rows || name == "cross" && t.Rows != 3 {
		return nil
	}
	for i, letter := range s.form {
		want := t
		if letter == 's' || letter == 'u' || (letter == 'S' || letter == 'B') && args[i].Type.IsScalar() {
			want.Rows = 1
		}
		if base, ok := map[rune]tree.Base{'i': tree.Int, 'u': tree.Uint, 'B': tree.Bool}[letter]; ok {
			want.Base = base
		}
		args[i] = p.as(args[i], want, "an argument of "+name)
	}
	if derivative {
		return p.Derivative(name, args[0])
	}
	return p.Builtin(name, args...)
}

func (p *parser) sample(name string, args []*tree.Expr) *tree.Expr {
	text := name + "("
	if name == "textureGather" && len(args) > 0 {
		channel := p.count(operand{Expr: args[0]})
		if channel > 3 {
			return nil
		}
		text, args = text+strconv.Itoa(channel)+", ", args[1:]
	}
	if len(args) < 3 || !args[0].Type.Base.IsTexture() || args[1].Type.Base != tree.Sampler {
		return nil
	}
	at, float := tree.Vector(tree.Float, tree.Coordinates(args[0].Type.Base)), tree.Scalar(tree.Float)
	types := append([]tree.Type{at}, map[string][]tree.Type{"textureSampleBias": {float}, "textureSampleLevel": {float}, "textureSampleGrad": {at, at}}[name]...)
	operands, rest := args[:1:1], args[2:]
	if len(rest) != len(types) && (len(rest) != len(types)+1 || at.Rows != 2) {
		return nil
	}
	text += "$T, $S"
	for i, t := range types {
		operands, text = append(operands, p.as(rest[i], t, "an argument of "+name)), text+", $"+strconv.Itoa(i+1)
	}
	if len(rest) > len(types) {
		offset := p.as(rest[len(types)], tree.Vector(tree.Int, 2), "an offset")
		if !offset.IsConst() || slices.Min(offset.Value) < -8 || slices.Max(offset.Value) > 7 {
			p.Fail("an offset must be constant, from -8 to 7")
		}
		text += fmt.Sprintf(", vec2<i32>(%.0f, %.0f)", offset.Value[0], offset.Value[1])
	}
	e := p.Sample(tree.Vector(tree.Float, 4), text+")", operands...)
	e.FragmentOnly = name == "textureSample" || name == "textureSampleBias"
	return e
}

// inspect reads a texture without a sampler. Levels and coordinates are kept inside it.
func (p *parser) inspect(name string, args []*tree.Expr) *tree.Expr {
	if len(args) == 0 || !args[0].Type.Base.IsTexture() {
		return nil
	}
	operands, rows := args[:1:1], []int(nil)
	for _, x := range args[1:] {
		if !x.Type.IsFlat() || !x.Type.Base.IsInteger() {
			return nil
		}
		operands, rows = append(operands, p.Convert(x, tree.Int)), append(rows, x.Type.Rows)
	}
	level := func(of string) string { return "clamp(" + of + ", 0i, i32(textureNumLevels($T)) - 1i)" }
	switch {
	case name == "textureNumLevels" && rows == nil:
		return p.Sample(tree.Scalar(tree.Uint), "textureNumLevels($T)", operands...)
	case name == "textureDimensions" && rows == nil:
		return p.Sample(tree.Vector(tree.Uint, 2), "textureDimensions($T)", operands...)
	case name == "textureDimensions" && slices.Equal(rows, []int{1}):
		return p.Sample(tree.Vector(tree.Uint, 2), "textureDimensions($T, "+level("$1")+")", operands...)
	case name == "textureLoad" && slices.Equal(rows, []int{2, 1}) && args[0].Type.Base == tree.Texture2D:
		last := "vec2<i32>(textureDimensions($T, " + level("$2") + ")) - vec2<i32>(1i)"
		return p.Sample(tree.Vector(tree.Float, 4), "textureLoad($T, clamp($1, vec2<i32>(0i), "+last+"), "+level("$2")+")", operands...)
	}
	return nil
}
