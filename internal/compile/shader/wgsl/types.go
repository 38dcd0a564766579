package wgsl

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

var baseNames = [...]string{
	tree.Void: "no value", tree.Bool: "bool", tree.Int: "i32", tree.Uint: "u32", tree.Float: "f32",
	tree.AbstractInt: "abstract int", tree.AbstractFloat: "abstract float",
	tree.Sampler: "sampler", tree.Texture2D: "texture_2d", tree.TextureCube: "texture_cube",
}

func typeName(t tree.Type) string {
	switch {
	case t.IsArray():
		return fmt.Sprintf("array<%s, %d>", typeName(t.Part(0)), t.Parts())
	case t.IsStruct():
		return t.Struct.Name
	case t.IsMatrix():
		return fmt.Sprintf("mat%dx%d<%s>", t.Cols, t.Rows, baseNames[t.Base])
	case t.IsVector():
		return fmt.Sprintf("vec%d<%s>", t.Rows, baseNames[t.Base])
	}
	return baseNames[t.Base]
}

func typeNames(args []*tree.Expr) string {
	names := make([]string, len(args))
	for i, x := range args {
		names[i] = typeName(x.Type)
	}
	return strings.Join(names, ", ")
}

var shapeName = regexp.MustCompile(`^(?:vec([234])([fiu]?)|mat([234])x([234])(f?))$`)

// predeclared returns the type that a word names. Its base is Void if a template or the arguments must say more.
func predeclared(word string) (t tree.Type, ok bool) {
	if i := slices.Index(baseNames[:], word); i > 0 {
		return tree.Scalar(tree.Base(i)), true
	}
	if !strings.HasPrefix(word, "vec") && !strings.HasPrefix(word, "mat") {
		return tree.Type{Dims: [3]int32{tree.Unsized}}, word == "array"
	}
	m := shapeName.FindStringSubmatch(word)
	if m == nil {
		return t, false
	}
	if m[1] != "" {
		t.Rows, t.Cols = int(m[1][0]-'0'), 1
	} else {
		t.Rows, t.Cols = int(m[4][0]-'0'), int(m[3][0]-'0')
	}
	t.Base = map[string]tree.Base{"f": tree.Float, "i": tree.Int, "u": tree.Uint}[m[2]+m[5]]
	return t, true
}

// closeTemplate consumes a >, which the scanner may have joined to what follows.
func (p *parser) closeTemplate() {
	if p.Accept(","); p.At(">>", ">=", ">>=") {
		p.Rest[0].Text = p.Rest[0].Text[1:]
	} else {
		p.Expect(">")
	}
}

// partialType reads a type. Its base is Void if that is left to a constructor's arguments.
func (p *parser) partialType() tree.Type {
	p.Enter()
	defer p.Leave()
	name := p.name()
	if s := p.lookup(name); s != nil {
		if !s.isType {
			p.Fail("%s is not a type", name)
		}
		return s.named
	}
	t, ok := predeclared(name)
	if !ok {
		p.Fail("%s is not a type that is declared or supported", name)
	}
	if !t.Base.IsTexture() && (t.Base != tree.Void || !p.At("<")) {
		return t
	}
	p.Expect("<")
	switch element := p.plainType(); {
	case t.IsArray():
		p.Expect(",")
		n := p.count(p.sum(p.unary()))
		if n == 0 {
			p.Fail("an array needs at least one element")
		}
		t = p.Array(element, n)
	case !element.IsScalar() || element.Base != tree.Float && (t.Cols > 1 || t.Base.IsTexture()):
		p.Fail("%s<%s> is not supported", name, typeName(element))
	case t.Base == tree.Void:
		t.Base = element.Base
	}
	p.closeTemplate()
	return t
}

func (p *parser) typeSpecifier() tree.Type {
	t := p.partialType()
	if t.Base == tree.Void {
		p.Expected(`"<" and the type of its elements`)
	}
	return t
}

// plainType reads a type that can be stored.
func (p *parser) plainType() tree.Type {
	t := p.typeSpecifier()
	if t.IsOpaque() {
		p.Fail("a %s can only be a global or a parameter", typeName(t))
	}
	return t
}

// pointerType returns the type that is pointed to.
func (p *parser) pointerType() tree.Type {
	p.Expect("ptr")
	p.Expect("<")
	p.Expect("function")
	p.Expect(",")
	t := p.plainType()
	p.closeTemplate()
	return t
}

func concreteType(t tree.Type) tree.Type {
	switch t.Base {
	case tree.AbstractInt:
		t.Base = tree.Int
	case tree.AbstractFloat:
		t.Base = tree.Float
	}
	return t
}

// converts reports whether one base becomes another by itself. Only abstract ones do.
func converts(from, to tree.Base) bool {
	return from == to || from == tree.AbstractInt && to.IsNumber() || from == tree.AbstractFloat && to == tree.Float
}

func (p *parser) as(x *tree.Expr, t tree.Type, what string) *tree.Expr {
	if !converts(x.Type.Base, t.Base) || x.Type.Of(t.Base) != t {
		p.Fail("%s must be of type %s, not %s", what, typeName(t), typeName(x.Type))
	}
	converted := p.Convert(x, t.Base)
	if converted != x {
		for i, value := range converted.Value {
			if t.Base.IsInteger() && value != x.Value[i] || math.IsInf(value, 0) {
				p.Fail("%g does not fit in %s", x.Value[i], baseNames[t.Base])
			}
		}
	}
	return converted
}

func (p *parser) concrete(x *tree.Expr) *tree.Expr { return p.as(x, concreteType(x.Type), "") }

// unify converts args, in place, to one base: the first that all can take, starting from least.
// It stays abstract only if all of them are, and the whole operation is constant.
func (p *parser) unify(least tree.Base, constant bool, args []*tree.Expr) bool {
	base := least
	for _, x := range args {
		if base == tree.Void || converts(base, x.Type.Base) {
			base = x.Type.Base
		}
	}
	if !constant {
		base = concreteType(tree.Scalar(base)).Base
	}
	if slices.ContainsFunc(args, func(x *tree.Expr) bool { return !converts(x.Type.Base, base) }) {
		return false
	}
	for i, x := range args {
		args[i] = p.as(x, x.Type.Of(base), "")
	}
	return true
}
