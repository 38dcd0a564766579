package tree

import (
	"fmt"
	"sort"
)

// Base is what a type is made of.
type Base uint8

// The bases. The abstract ones are WGSL's untyped constants, and never reach the writer.
const (
	Void Base = iota
	Bool
	Int
	Uint
	Float
	AbstractInt
	AbstractFloat
	Record
	Sampler // WGSL's; it carries nothing, because each texture has its own
	Texture1D
	Texture2D
	TextureRect
	TextureCube
	Texture3D
	Shadow1D
	Shadow2D
	ShadowRect
)

// IsInteger reports whether b is a whole number.
func (b Base) IsInteger() bool { return b == Int || b == Uint || b == AbstractInt }

// IsReal reports whether b is a floating-point number.
func (b Base) IsReal() bool { return b == Float || b == AbstractFloat }

// IsNumber reports whether b has arithmetic.
func (b Base) IsNumber() bool { return b.IsInteger() || b.IsReal() }

// IsTexture reports whether b names an image.
func (b Base) IsTexture() bool { return b >= Texture1D }

// Unsized is the length of a GLSL array whose size is not known yet.
const Unsized = -1

// A Type can be compared with ==. A scalar has one row and one column.
type Type struct {
	Base       Base
	Dims       [3]int32 // array lengths, outermost first; then zeros
	Rows, Cols int
	Struct     *Struct
}

// Scalar returns the type of one b.
func Scalar(b Base) Type { return Vector(b, 1) }

// Vector returns the type of n of b, which is a scalar if n is 1.
func Vector(b Base, n int) Type { return Type{Base: b, Rows: n, Cols: 1} }

// Matrix returns a matrix type.
func Matrix(cols, rows int) Type { return Type{Base: Float, Rows: rows, Cols: cols} }

// Of returns a type of t's shape made of b.
func (t Type) Of(b Base) Type { t.Base = b; return t }

// IsArray reports whether t is an array.
func (t Type) IsArray() bool { return t.Dims[0] != 0 }

// IsBasic reports whether t is a scalar, vector or matrix.
func (t Type) IsBasic() bool { return !t.IsArray() && (t.Base == Bool || t.Base.IsNumber()) }

// IsFlat reports whether t is a scalar or vector.
func (t Type) IsFlat() bool { return t.IsBasic() && t.Cols == 1 }

// IsScalar reports whether t is one number or truth value.
func (t Type) IsScalar() bool { return t.IsFlat() && t.Rows == 1 }

// IsVector reports whether t is a vector.
func (t Type) IsVector() bool { return t.IsFlat() && t.Rows > 1 }

// IsMatrix reports whether t is a matrix.
func (t Type) IsMatrix() bool { return t.IsBasic() && t.Cols > 1 }

// IsStruct reports whether t is a struct, and not an array of them.
func (t Type) IsStruct() bool { return !t.IsArray() && t.Base == Record }

// IsOpaque reports whether t is or holds a texture or sampler.
func (t Type) IsOpaque() bool { return t.Base >= Sampler || t.Struct != nil && t.Struct.opaque }

// Parts returns the number of elements, fields, columns or components.
func (t Type) Parts() int {
	switch {
	case t.IsArray():
		return int(t.Dims[0])
	case t.Struct != nil:
		return len(t.Struct.Fields)
	case t.Cols > 1:
		return t.Cols
	}
	return t.Rows
}

// Part returns the type of part i.
func (t Type) Part(i int) Type {
	switch {
	case t.IsArray():
		t.Dims = [3]int32{t.Dims[1], t.Dims[2]}
	case t.Struct != nil:
		return t.Struct.Fields[i].Type
	case t.Cols > 1:
		t.Cols = 1
	default:
		t.Rows = 1
	}
	return t
}

// Size is an amount of storage, counted in two ways.
type Size struct {
	Scalars int // as in a constant
	Vectors int // as in the uniform block, where a lone scalar takes a vector
}

// Size returns the storage that t takes.
func (t Type) Size() Size {
	switch {
	case t.IsArray():
		return t.Offset(max(t.Parts(), 1))
	case t.Struct != nil:
		return t.Struct.size
	}
	return Size{t.Rows * t.Cols, t.Cols}
}

// Offset returns the storage that comes before part i.
func (t Type) Offset(i int) Size {
	if t.IsStruct() {
		return t.Struct.Fields[i].offset
	}
	s := t.Part(0).Size()
	return Size{s.Scalars * i, s.Vectors * i}
}

// Locate finds the vector at an offset in t. It returns the path to it, such as
// "[2].color", its type, and the number of scalars before it.
func (t Type) Locate(vector int) (path string, leaf Type, scalars int) {
	for t.IsArray() || t.IsStruct() || t.IsMatrix() {
		var i int
		if t.IsStruct() {
			i = sort.Search(t.Parts(), func(i int) bool { return t.Offset(i).Vectors > vector }) - 1
			path += "." + t.Struct.Fields[i].Name
		} else {
			i = vector / t.Part(0).Size().Vectors
			path += fmt.Sprintf("[%d]", i)
		}
		before := t.Offset(i)
		t, vector, scalars = t.Part(i), vector-before.Vectors, scalars+before.Scalars
	}
	return path, t, scalars
}

// A Struct is a struct's declaration.
type Struct struct {
	Name   string
	Fields []Field
	byName map[string]int
	size   Size
	depth  int
	opaque bool
}

// A Field is a member of a struct.
type Field struct {
	Name   string
	Type   Type
	offset Size
}

// Type returns the type that s declares.
func (s *Struct) Type() Type { return Type{Base: Record, Rows: 1, Cols: 1, Struct: s} }

// Find returns the index of a field.
func (s *Struct) Find(name string) (int, bool) {
	i, ok := s.byName[name]
	return i, ok
}

// AddField appends a field to s.
func (b *Builder) AddField(s *Struct, name string, t Type) {
	if _, taken := s.byName[name]; taken {
		b.Fail("the struct already has a field %s", name)
	}
	if s.byName == nil {
		s.byName = map[string]int{}
	}
	s.byName[name] = len(s.Fields)
	s.Fields = append(s.Fields, Field{name, t, s.size})
	s.size = Size{s.size.Scalars + t.Size().Scalars, s.size.Vectors + t.Size().Vectors}
	s.opaque = s.opaque || t.IsOpaque()
	if t.Struct != nil {
		s.depth = max(s.depth, t.Struct.depth+1)
	}
	if s.depth >= MaxStructNesting {
		b.Fail("structs nest more than %d deep", MaxStructNesting)
	}
	b.checkSize(s.size.Scalars)
}

// Array returns the type of n elements, or of an Unsized array.
func (b *Builder) Array(element Type, n int) Type {
	if element.Dims[2] != 0 {
		b.Fail("arrays nest more than %d deep", len(element.Dims))
	}
	b.checkSize(min(n, MaxScalars+1) * element.Size().Scalars)
	element.Dims = [3]int32{int32(n), element.Dims[0], element.Dims[1]}
	return element
}

func (b *Builder) checkSize(scalars int) {
	if scalars > MaxScalars {
		b.Fail("a value of this type holds more than %d numbers", MaxScalars)
	}
}
