package tree

import "github.com/temblor-engine/temblor/internal/compile/shader"

// Named makes v a uniform whose vectors are Params, or textures, named after it. initial may be nil.
func (v *Var) Named(initial *Expr) *Var {
	v.Storage = Uniform
	v.Leaf = func(vector int) Leaf {
		path, t, before := v.Type.Locate(vector)
		leaf := Leaf{Name: v.Name + path, Unit: -1}
		if initial != nil {
			leaf.Default = initial.Value[before:][:t.Rows]
		}
		return leaf
	}
	return v
}

// FromState makes v a uniform that shader.State supplies: first, and for an array those that follow it.
func (v *Var) FromState(first shader.Value) *Var {
	v.Storage = Uniform
	v.Leaf = func(vector int) Leaf {
		value := first
		value.Index += vector / v.Type.Cols
		value.Column += vector % v.Type.Cols
		return Leaf{Value: value}
	}
	return v
}

// State returns a value that shader.State supplies.
func (b *Builder) State(t Type, first shader.Value) *Expr {
	return b.Ref((&Var{Type: t, Pos: b.Pos}).FromState(first))
}

// Attribute returns the vertex input of that name, as four floats.
func (b *Builder) Attribute(name string) *Expr {
	return b.Ref(&Var{Name: name, Type: Vector(Float, 4), Storage: Attribute, Pos: b.Pos})
}

// Transformed returns the vertex's position in clip space, as fixed-function OpenGL has it.
func (b *Builder) Transformed(position *Expr) *Expr {
	return b.Multiply(b.State(Matrix(4, 4), shader.Value{Kind: shader.FromModelViewProjection}), position)
}

// FragCoord returns the fragment's position in OpenGL's window: from the viewport's bottom left, with depth 0 near.
func (b *Builder) FragCoord() *Expr {
	t := Vector(Float, 4)
	return b.Native(t, "vec4f($0.x - $1.x, $1.y + $1.w - $0.y, 1.0 - $0.z, $0.w)",
		b.Ref(&Var{Type: t, Storage: Pixel}), b.State(t, shader.Value{Kind: shader.FromViewport}))
}

// FragDepth turns OpenGL's depth into the renderer's.
func (b *Builder) FragDepth(depth *Expr) *Expr {
	return b.Binary("-", b.Float(1), b.Builtin("saturate", depth))
}

// Derivative calls dpdx, dpdy, fwidth or one of their variants.
func (b *Builder) Derivative(name string, x *Expr) *Expr {
	if x.IsConst() {
		return b.Sequence(x, b.like(x, 0)) // zero, but no constant expression
	}
	e := b.Native(x.Type, callText(name, 1), x)
	e.FragmentOnly = true
	return e
}

// Sample returns a use of the texture args[0], given in WGSL. See the Op.
func (b *Builder) Sample(t Type, text string, args ...*Expr) *Expr {
	e := b.node(Sample, t, args...)
	e.Text = text
	return e
}

// Level is how a lookup picks a mipmap level.
type Level uint8

// The ways. All but the first take further arguments.
const (
	Automatic Level = iota
	Biased
	Explicit
	Gradients
)

// Coordinates returns how many numbers pick a texel of a texture.
func Coordinates(texture Base) int {
	switch texture {
	case Texture1D:
		return 1
	case Texture2D, TextureRect:
		return 2
	}
	return 3
}

// Lookup samples a texture as OpenGL does. If projective, the coordinates are divided by the last of at.
func (b *Builder) Lookup(stage shader.Stage, texture, at *Expr, projective bool, level Level, more ...*Expr) *Expr {
	kind, color := texture.Type.Base, Vector(Float, 4)
	if kind >= Texture3D {
		return b.Unsupported(color, "3D and shadow textures are not supported: a material's textures are 2D or cube")
	}
	at = b.With(func(v []*Expr) *Expr {
		if projective {
			return b.Binary("/", b.First(v[0], Coordinates(kind)), b.Part(v[0], v[0].Type.Rows-1))
		}
		return b.First(v[0], Coordinates(kind))
	}, at)
	where := "tb_flip($1, $F)"
	switch kind {
	case TextureCube:
		where = "$1"
	case TextureRect:
		where, level, more = "tb_flip($1 / vec2f(textureDimensions($T)), $F)", Explicit, []*Expr{b.Float(0)}
	case Texture1D: // the middle row of a 2D image
		at = b.Construct(Vector(Float, 2), at, b.Float(0.5))
		if level == Gradients {
			more = []*Expr{b.Construct(at.Type, more[0], b.Float(0)), b.Construct(at.Type, more[1], b.Float(0))}
		}
	}
	if stage == shader.Vertex && level == Automatic {
		level, more = Explicit, []*Expr{b.Float(0)}
	}
	text := "textureSample" + [...]string{"", "Bias", "Level", "Grad"}[level] + "($T, $S, " + where + ", $2, $3"[:4*len(more)] + ")"
	return b.Sample(color, text, append([]*Expr{texture, at}, more...)...)
}
