package check

import (
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/geom"
)

// MaxConstantDepth ends a chain of constants, each defined by one that comes later.
const MaxConstantDepth = 1000

// requireNumber checks e, which must be a float that is known now.
func (c *checker) requireNumber(e ast.Expr, what string) (float32, bool) {
	t := c.value(e)
	x, ok := c.number(e)
	if !ok && t.Kind != ast.InvalidKind {
		c.fail(e, "%s must be a constant number", what)
	}
	return x, ok
}

// number returns the value of a constant expression. It works on the initial
// value of a global that has not been checked yet, so it looks up names itself.
func (c *checker) number(e ast.Expr) (float32, bool) {
	switch e := e.(type) {
	case *ast.Number:
		return e.Value, true
	case *ast.Paren:
		return c.number(e.X)
	case *ast.Cast:
		x, ok := c.number(e.X)
		if to, isNamed := e.To.(*ast.Ident); isNamed && to.Name == "int" {
			return float32(geom.ToInt(x)), ok
		}
		return x, ok && (e.Type == nil || e.Type.Kind == ast.FloatKind)
	case *ast.Ident:
		o := e.Object
		if o == nil {
			o = c.global(e.Name, e.At.File)
		}
		return c.constantOf(o)
	case *ast.Select:
		if e.Kind == ast.ArrayLength {
			return float32(ast.TypeOf(e.X).Len), true
		}
	case *ast.Unary:
		x, ok := c.number(e.X)
		switch e.Op {
		case ast.Not, ast.BitNot:
			return e.Op.Apply(x, 0), ok
		case ast.Add, ast.Sub:
			return e.Op.Apply(0, x), ok
		}
	case *ast.Binary:
		if x, ok := c.number(e.X); ok && e.Op != ast.Comma {
			y, ok := c.number(e.Y)
			return e.Op.Apply(x, y), ok
		}
	case *ast.Ternary:
		if test, ok := c.number(e.Cond); ok && test != 0 {
			return c.number(e.Then)
		} else if ok {
			return c.number(e.Else)
		}
	}
	return 0, false
}

func (c *checker) constantOf(o *ast.Object) (float32, bool) {
	if o == nil || o.Role != ast.Constant || o.Type.Kind != ast.FloatKind || c.folding > MaxConstantDepth {
		return 0, false
	}
	if o.Spec == nil {
		return o.Enum, true
	}
	x, ok := c.folded[o]
	if !ok {
		c.folding++
		if x, ok = c.number(o.Spec.Init); ok {
			c.folded[o] = x
		}
		c.folding--
	}
	return x, ok
}
