package glsl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// baseNames are in the order of the bases.
var baseNames = [...]string{
	tree.Void: "void", tree.Bool: "bool", tree.Int: "int", tree.Float: "float",
	tree.Texture1D: "sampler1D", tree.Texture2D: "sampler2D", tree.TextureRect: "sampler2DRect", tree.TextureCube: "samplerCube",
	tree.Texture3D: "sampler3D", tree.Shadow1D: "sampler1DShadow", tree.Shadow2D: "sampler2DShadow", tree.ShadowRect: "sampler2DRectShadow",
}

const (
	keywords = "attribute const uniform varying break continue do for while if else in out inout true false discard return struct " +
		// Reserved for later versions.
		"asm class union enum typedef template this packed goto switch default inline noinline volatile public static extern " +
		"external interface long short double half fixed unsigned input output hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 " +
		"fvec4 sampler3DRect sizeof cast namespace using"
	keywords120 = "centroid invariant lowp mediump highp precision"
)

func typeName(t tree.Type) string {
	switch {
	case t.Dims[0] == tree.Unsized:
		return typeName(t.Part(0)) + "[]"
	case t.IsArray():
		return fmt.Sprintf("%s[%d]", typeName(t.Part(0)), t.Parts())
	case t.IsStruct():
		return cmp.Or(t.Struct.Name, "struct")
	case t.IsMatrix() && t.Cols == t.Rows:
		return fmt.Sprint("mat", t.Cols)
	case t.IsMatrix():
		return fmt.Sprintf("mat%dx%d", t.Cols, t.Rows)
	case t.IsVector():
		return fmt.Sprint(strings.TrimPrefix(baseNames[t.Base][:1], "f"), "vec", t.Rows)
	}
	return baseNames[t.Base]
}

// basicType returns the built-in type that a word names.
func (p *parser) basicType(word string) (t tree.Type, ok bool) {
	size := func(at int) int {
		if at < len(word) && word[at] >= '2' && word[at] <= '4' {
			return int(word[at] - '0')
		}
		return 0
	}
	switch last := size(max(len(word)-1, 0)); {
	case last == 0:
		i := slices.Index(baseNames[:], word)
		if i > 0 {
			t = tree.Scalar(tree.Base(i))
		}
		return t, i >= 0 && word != ""
	case len(word) == 4 && word[:3] == "mat":
		return tree.Matrix(last, last), true
	case len(word) == 6 && word[:3] == "mat" && size(3) > 0 && word[4] == 'x':
		return tree.Matrix(size(3), last), p.version >= 120
	case word[:len(word)-1] == "vec":
		return tree.Vector(tree.Float, last), true
	case word[:len(word)-1] == "ivec":
		return tree.Vector(tree.Int, last), true
	default:
		return tree.Vector(tree.Bool, last), word[:len(word)-1] == "bvec"
	}
}

// namedType returns the built-in type or struct that a word names.
func (p *parser) namedType(word string) (tree.Type, bool) {
	if t, ok := p.basicType(word); ok {
		return t, true
	}
	if s := p.lookup(word); s != nil && s.structure != nil {
		return s.structure.Type(), true
	}
	return tree.Type{}, false
}

func (p *parser) isKeyword(word string) bool {
	_, isType := p.basicType(word)
	return isType || scan.Among(word, keywords) || p.version >= 120 && scan.Among(word, keywords120)
}

func (p *parser) name() string {
	if p.Rest[0].Kind != scan.Word || p.isKeyword(p.Peek(0)) {
		p.Expected("a name")
	}
	return p.Next().Text
}

// typeSpecifier reads a type, which may be a struct's declaration.
func (p *parser) typeSpecifier() tree.Type {
	t, ok := p.namedType(p.Peek(0))
	switch {
	case p.Accept("struct"):
		t = p.structure()
	case !ok:
		p.Expected("a type")
	default:
		if p.Next(); t.Base == tree.TextureRect || t.Base == tree.ShadowRect {
			p.needExtension(typeName(t), textureRectangle)
		}
	}
	if p.At("[") {
		p.need120("an array type such as float[2]")
	}
	return p.arrayOf(t)
}

// arrayOf reads the brackets, if there are any, that make an array of t.
func (p *parser) arrayOf(t tree.Type) tree.Type {
	if !p.Accept("[") {
		return t
	}
	n := tree.Unsized
	if !p.At("]") {
		size := p.conditional()
		if !size.IsConst() || size.Type != tree.Scalar(tree.Int) || size.Value[0] <= 0 {
			p.Fail("the size of an array must be a constant int above zero")
		}
		n = int(size.Value[0])
	}
	if p.Expect("]"); t.IsArray() || t.Base == tree.Void {
		p.Fail("there are no arrays of %s", typeName(t))
	}
	return p.Array(t, n)
}

func (p *parser) structure() tree.Type {
	s := &symbol{structure: &tree.Struct{}}
	if !p.At("{") {
		s.name = p.name()
	}
	s.structure.Name, s.pos = s.name, p.Pos
	for p.Expect("{"); len(s.structure.Fields) == 0 || !p.Accept("}"); p.Expect(";") {
		if p.Accept("struct") {
			p.Fail("a struct cannot be declared inside another")
		}
		base := p.typeSpecifier()
		for more := true; more; more = p.Accept(",") {
			name := p.name()
			p.checkUnreserved(name)
			p.AddField(s.structure, name, p.complete(p.arrayOf(base), name))
		}
	}
	if s.name != "" {
		p.declare(s)
	}
	return s.structure.Type()
}

// complete checks that a value can have type t.
func (p *parser) complete(t tree.Type, what string) tree.Type {
	if t.Base == tree.Void || t.Dims[0] == tree.Unsized {
		p.Fail("%s cannot be of type %s", what, typeName(t))
	}
	return t
}

// hasArray reports whether t is or holds an array.
func hasArray(t tree.Type) bool {
	return t.IsArray() || t.Struct != nil && slices.ContainsFunc(t.Struct.Fields, func(f tree.Field) bool { return hasArray(f.Type) })
}

// converts reports whether a value of one type may be used as another. Only 1.20 has any conversion: int to float.
func (p *parser) converts(from, to tree.Type) bool {
	return from == to || p.version >= 120 && from.IsFlat() && from.Base == tree.Int && from.Of(tree.Float) == to
}

// as returns x as a value of type t.
func (p *parser) as(x *tree.Expr, t tree.Type, what string) *tree.Expr {
	if !p.converts(x.Type, t) {
		p.Fail("%s must be of type %s, not %s%s", what, typeName(t), typeName(x.Type), p.hint(x.Type, t))
	}
	return p.Convert(x, t.Base)
}

// hint explains the commonest mistake of those who know later versions.
func (p *parser) hint(types ...tree.Type) string {
	has := func(b tree.Base) bool {
		return slices.ContainsFunc(types, func(t tree.Type) bool { return t.Base == b })
	}
	if p.version < 120 && has(tree.Int) && has(tree.Float) {
		return " (without #version 120 an int never becomes a float)"
	}
	return ""
}
