package tree

import (
	"math"
	"math/bits"
)

// Builtin calls a built-in function by its WGSL name, or by its GLSL name if
// WGSL lacks it. Scalars are repeated to match vectors.
func (b *Builder) Builtin(name string, args ...*Expr) *Expr {
	switch name {
	case "transpose", "determinant", "outerProduct":
		return b.With(func(v []*Expr) *Expr { return b.matrixFunction(name, v) }, args...)
	case "refract":
		return b.With(b.refract, args...)
	}
	args = b.widen(args...)
	x := args[0]
	switch {
	case name == "abs" && x.Type.Base == Uint: // naga takes it for signed
		return x
	case name == "select" && args[2].IsConst() && !AllConst(args...) && args[2].Type.IsScalar():
		return b.With(func(v []*Expr) *Expr { return v[int(args[2].Value[0])] }, args[:2]...)
	}
	if fold := componentFunction(name, x.Type.Base); fold != nil {
		return b.each(x.Type, callText(name, len(args)), fold, args...)
	}
	if x.Type.IsVector() && x.Type.Base == Float && !AllConst(args...) {
		switch name {
		case "dot", "length":
			return b.Native(Scalar(Float), callText(name, len(args)), args...)
		case "normalize", "cross":
			return b.Native(x.Type, callText(name, len(args)), args...)
		}
	}
	return b.With(func(v []*Expr) *Expr { return b.expand(name, v) }, args...)
}

func callText(name string, args int) string { return name + "(" + "$0, $1, $2"[:4*args-2] + ")" }

// componentFunction returns what a function does to each component, if the compilers downstream have it right.
func componentFunction(name string, base Base) func(x, y, z float64) float64 {
	if f := unaryFunction(name, base); f != nil {
		return func(x, _, _ float64) float64 { return f(x) }
	}
	switch name {
	case "atan2":
		return func(y, x, _ float64) float64 { return math.Atan2(y, x) }
	case "pow":
		return func(x, y, _ float64) float64 { return math.Pow(x, y) }
	case "min":
		return func(x, y, _ float64) float64 { return min(x, y) }
	case "max":
		return func(x, y, _ float64) float64 { return max(x, y) }
	case "step":
		return func(edge, x, _ float64) float64 { return truth(x >= edge) }
	case "mix":
		return func(x, y, a float64) float64 { return x*(1-a) + y*a }
	case "select":
		return func(no, yes, is float64) float64 { return [2]float64{no, yes}[int(is)] }
	}
	return nil
}

func unaryFunction(name string, base Base) func(float64) float64 {
	if f, ok := mathFunctions[name]; ok {
		return f
	}
	onBits := func(f func(uint32) int) func(float64) float64 {
		return func(x float64) float64 { return float64(f(uint32(int64(x)))) }
	}
	switch name {
	case "countOneBits":
		return onBits(bits.OnesCount32)
	case "reverseBits":
		return onBits(func(n uint32) int { return int(int32(bits.Reverse32(n))) })
	case "firstTrailingBit":
		return onBits(func(n uint32) int { return bits.Len32(n&-n) - 1 })
	case "firstLeadingBit":
		return onBits(func(n uint32) int {
			if base != Uint && int32(n) < 0 {
				n = ^n
			}
			return bits.Len32(n) - 1
		})
	}
	return nil
}

var mathFunctions = map[string]func(float64) float64{
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"exp": math.Exp, "exp2": math.Exp2, "log": math.Log, "log2": math.Log2, "sqrt": math.Sqrt,
	"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc, "round": math.RoundToEven,
	"inverseSqrt": func(x float64) float64 { return 1 / math.Sqrt(x) },
	"fract":       func(x float64) float64 { return x - math.Floor(x) },
	"sign":        func(x float64) float64 { return truth(x > 0) - truth(x < 0) },
}

// expand spells a function out by its definition. Either it must be folded, or
// WGSL lacks it, or forbids arguments that GLSL allows, or naga gets it wrong.
func (b *Builder) expand(name string, v []*Expr) *Expr {
	x, n := v[0], v[0].Type.Rows
	number := func(value float64) *Expr { return b.Constant(Scalar(x.Type.Base), value) }
	add := func(p, q *Expr) *Expr { return b.Binary("+", p, q) }
	sub := func(p, q *Expr) *Expr { return b.Binary("-", p, q) }
	mul := func(p, q *Expr) *Expr { return b.Binary("*", p, q) }
	component := func(i int) *Expr { return b.Part(x, i) }
	switch name {
	case "radians":
		return mul(x, number(math.Pi/180))
	case "degrees":
		return mul(x, number(180/math.Pi))
	case "mod":
		return sub(x, mul(v[1], b.Builtin("floor", b.Binary("/", x, v[1]))))
	case "fma":
		return add(mul(x, v[1]), v[2])
	case "ldexp":
		return mul(x, b.Builtin("exp2", b.Convert(v[1], x.Type.Base)))
	case "clamp":
		return b.Builtin("min", b.Builtin("max", x, v[1]), v[2])
	case "saturate":
		return b.expand("clamp", []*Expr{x, number(0), number(1)})
	case "smoothstep":
		return b.With(func(t []*Expr) *Expr { return mul(mul(t[0], t[0]), sub(number(3), mul(number(2), t[0]))) },
			b.Builtin("saturate", b.Binary("/", sub(v[2], x), sub(v[1], x))))
	case "dot":
		return b.sum(n, func(i int) *Expr { return mul(component(i), b.Part(v[1], i)) })
	case "length":
		if n == 1 {
			return b.Builtin("abs", x)
		}
		return b.Builtin("sqrt", b.Builtin("dot", x, x))
	case "distance":
		return b.Builtin("length", sub(x, v[1]))
	case "normalize":
		return b.Binary("/", x, b.Builtin("length", x))
	case "cross":
		return sub(mul(b.Swizzle(x, 1, 2, 0), b.Swizzle(v[1], 2, 0, 1)), mul(b.Swizzle(x, 2, 0, 1), b.Swizzle(v[1], 1, 2, 0)))
	case "faceForward":
		return b.Builtin("select", b.Unary("-", x), x, b.Binary("<", b.Builtin("dot", v[2], v[1]), number(0)))
	case "reflect":
		return sub(x, mul(mul(number(2), b.Builtin("dot", v[1], x)), v[1]))
	case "any":
		return b.reduce(0, n, component, func(p, q *Expr) *Expr { return b.Logical("||", p, q) })
	case "all":
		return b.reduce(0, n, component, func(p, q *Expr) *Expr { return b.Logical("&&", p, q) })
	}
	return b.Convert(b.bitFunction(name, b.Convert(x, Uint), v), x.Type.Base)
}

// bitFunction is expand for the functions of bits. u is v[0] without a sign.
func (b *Builder) bitFunction(name string, u *Expr, v []*Expr) *Expr {
	switch name {
	case "countLeadingZeros":
		return b.Binary("-", b.like(u, 31), b.Builtin("firstLeadingBit", u))
	case "countTrailingZeros":
		return b.Builtin("min", b.Builtin("firstTrailingBit", u), b.like(u, 32))
	}
	offset := b.Builtin("min", v[len(v)-2], b.like(u, 32))
	count := b.Builtin("min", v[len(v)-1], b.Binary("-", b.like(u, 32), offset))
	spare, none := b.Binary("-", b.like(u, 32), count), b.Binary("==", count, b.like(u, 0))
	if name == "extractBits" { // up to the top, and down again with the sign
		field := b.Binary(">>", b.Binary("<<", v[0], b.Binary("-", spare, offset)), spare)
		return b.Builtin("select", field, b.like(field, 0), none)
	}
	mask := b.Binary("<<", b.Binary(">>", b.like(u, math.MaxUint32), spare), offset) // insertBits
	changed := b.Binary("&", b.Binary("^", u, b.Binary("<<", b.Convert(v[1], Uint), offset)), mask)
	return b.Builtin("select", b.Binary("^", u, changed), u, none)
}

func (b *Builder) refract(v []*Expr) *Expr {
	incident, normal, eta := v[0], v[1], v[2]
	one := b.like(eta, 1)
	return b.With(func(d []*Expr) *Expr {
		k := b.Binary("-", one, b.Multiply(b.Multiply(eta, eta), b.Binary("-", one, b.Multiply(d[0], d[0]))))
		bend := b.Binary("+", b.Multiply(eta, d[0]), b.Builtin("sqrt", k))
		ray := b.Binary("-", b.Multiply(eta, incident), b.Multiply(bend, normal))
		return b.Builtin("select", ray, b.like(ray, 0), b.Binary("<", k, b.like(k, 0)))
	}, b.Builtin("dot", normal, incident))
}

func (b *Builder) matrixFunction(name string, v []*Expr) *Expr {
	m, t := v[0], v[0].Type
	switch name {
	case "outerProduct":
		return b.Make(Matrix(v[1].Type.Rows, t.Rows), func(c int) *Expr { return b.Multiply(m, b.Part(v[1], c)) })
	case "transpose":
		return b.Make(Matrix(t.Rows, t.Cols).Of(t.Base), func(r int) *Expr {
			return b.Make(Vector(t.Base, t.Cols), func(c int) *Expr { return b.Part(b.Part(m, c), r) })
		})
	}
	return b.minor(m, 0, []int{0, 1, 2, 3}[:t.Rows]) // naga's determinant is invalid SPIR-V
}

// minor returns the determinant of the given rows of m, from a column onwards.
func (b *Builder) minor(m *Expr, column int, rows []int) *Expr {
	return b.sum(len(rows), func(i int) *Expr {
		term := b.Part(b.Part(m, column), rows[i])
		if len(rows) > 1 {
			term = b.Multiply(term, b.minor(m, column+1, append(rows[:i:i], rows[i+1:]...)))
		}
		if i%2 == 1 {
			term = b.Unary("-", term)
		}
		return term
	})
}
