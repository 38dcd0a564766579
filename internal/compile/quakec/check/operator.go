package check

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

func (c *checker) unary(e *ast.Unary) *ast.Type {
	if e.Op == ast.Not {
		c.truth(e.X)
		return c.basic[ast.FloatKind]
	}
	switch t := c.value(e.X); {
	case t.Kind == ast.InvalidKind:
		return t
	case e.Op == ast.BitAnd:
		if field, ok := ast.Unparen(e.X).(*ast.Select); !ok || field.Kind != ast.EntityField || t.IsAggregate() {
			return c.fail(e, "only an entity's field has an address")
		}
		return &ast.Type{Kind: ast.PointerKind, Elem: t}
	case e.Op == ast.Mul && t.Kind == ast.PointerKind && !t.Elem.IsAggregate():
		return t.Elem
	case e.Op != ast.Mul && (t.Kind == ast.FloatKind || t.Kind == ast.VectorKind && e.Op != ast.BitNot):
		return t
	default:
		return c.fail(e, "there is no %s of %a", e.Op, t)
	}
}

func (c *checker) binary(e *ast.Binary) *ast.Type {
	switch e.Op {
	case ast.Comma:
		c.discard(e.X)
		return c.value(e.Y)
	case ast.And, ast.Or:
		c.truth(e.X)
		c.truth(e.Y)
		return c.basic[ast.FloatKind]
	}
	c.value(e.X)
	c.value(e.Y)
	return c.operation(e)
}

// operation returns the type of an operator from Mul to Ge on checked operands.
func (c *checker) operation(e *ast.Binary) *ast.Type {
	x, y := ast.TypeOf(e.X), ast.TypeOf(e.Y)
	const float, vector = ast.FloatKind, ast.VectorKind
	is := func(a, b ast.Kind) bool { return x.Kind == a && y.Kind == b }
	if c.IntToFloat != nil && (e.Op != ast.Div || !is(ast.IntKind, ast.IntKind)) {
		if x.Kind == ast.IntKind {
			x = c.basic[float]
		}
		if y.Kind == ast.IntKind {
			y = c.basic[float]
		}
	}
	switch op := e.Op; {
	case x.Kind == ast.InvalidKind || y.Kind == ast.InvalidKind:
		return c.basic[ast.InvalidKind]
	case is(float, float):
		c.findStandIn(e)
		return x
	case op == ast.Eq || op == ast.Ne:
		isPlain := func(t *ast.Type) bool { return !t.IsAggregate() && t.Kind != ast.VariantKind }
		if isPlain(x) && isPlain(y) && (c.fits(e.Y, x) || c.fits(e.X, y) || is(ast.FieldKind, ast.FieldKind)) {
			return c.basic[float]
		}
	case op == ast.Mul && is(vector, vector):
		return c.basic[float]
	case (op == ast.Add || op == ast.Sub || op >= ast.BitAnd && op <= ast.BitClear) && is(vector, vector),
		(op == ast.Mul || op == ast.Div) && is(vector, float), op == ast.Mul && is(float, vector):
		return c.basic[vector]
	}
	hint := ""
	if x.Kind == ast.IntKind || y.Kind == ast.IntKind {
		hint = "; the machine has no integers, so use float"
	} else if e.Op == ast.Add && is(ast.StringKind, ast.StringKind) {
		hint = "; join strings with strcat"
	} else if e.Op >= ast.BitAnd && e.Op <= ast.BitXor {
		hint = "; in QuakeC " + e.Op.String() + " binds as tightly as *"
	}
	return c.fail(e, "there is no %s %s %s%s", x, e.Op, y, hint)
}

// findStandIn chooses the function for an operator that the machine lacks. As
// under fteqcc, % is the program's own mod if it has one.
func (c *checker) findStandIn(e *ast.Binary) {
	if e.Op != ast.Mod && e.Op != ast.ShiftLeft && e.Op != ast.ShiftRight {
		return
	}
	_, leftKnown := c.number(e.X)
	count, rightKnown := c.number(e.Y)
	name := "mod"
	if e.Op != ast.Mod {
		name = "bitshift"
	}
	if rightKnown && (leftKnown || e.Op != ast.Mod) {
		if e.Op != ast.Mod && !(count >= 0 && count < 32) {
			c.fail(e.Y, "a shift is by 0 to 31 bits, not %v", count)
		}
		return
	}
	if c.fn.name != name {
		e.Func = c.helper(name, ast.FloatKind, ast.FloatKind, ast.FloatKind)
	}
	// Arcane Dimensions declares the builtin, from a list of another engine's. Ironwail lacks it.
	if e.Func != nil && e.Op != ast.Mod && e.Func.Spec.Builtin != nil {
		e.Func = nil
	}
}

func (c *checker) assign(e *ast.Assign) *ast.Type {
	t := c.expr(e.X)
	c.value(e.Y)
	before := c.messages.Count(diag.Error)
	if c.assignable(e.X); c.messages.Count(diag.Error) > before {
		return c.basic[ast.InvalidKind]
	}
	if e.Op == ast.NoOp {
		c.require(e.Y, t, func() string { return describe(e.X) })
		return t
	}
	c.read(e.X)
	if result := c.operation(&e.Binary); result.Kind != t.Kind && result.Kind != ast.InvalidKind {
		c.fail(e, "%s is %a, and this gives %a", describe(e.X), t, result)
	}
	return t
}

// assignable reports e if it is not a place, and notes that its variable changes.
func (c *checker) assignable(e ast.Expr) {
	if ast.TypeOf(e).Kind == ast.InvalidKind {
		return
	}
	switch e := e.(type) {
	case *ast.Paren:
		c.assignable(e.X)
		return
	case *ast.Index:
		c.assignable(e.X)
		return
	case *ast.Select:
		if e.Kind == ast.EntityField {
			return
		} else if e.Kind != ast.ArrayLength {
			c.assignable(e.X)
			return
		}
	case *ast.Unary:
		if e.Op == ast.Mul {
			return
		}
	case *ast.Ident:
		if e.Object != nil && e.Type.Kind != ast.VoidKind {
			c.assigned(e)
			return
		}
	}
	c.fail(e, "this cannot be assigned to")
}

// assigned makes a variable of what id names. qcc let a program assign to anything.
func (c *checker) assigned(id *ast.Ident) {
	o := id.Object
	switch {
	case o.Spec == nil || o.Spec.Init != nil && o.Modifiers&ast.Const != 0:
		c.fail(id, "%s is a constant", o.Name)
		return
	case o.Role == ast.Field || o.Type.Kind == ast.FieldKind && id.Part > 0:
		c.fail(id, "%s is a field; say whose, as in self.%s", id.Name, id.Name)
		return
	case o.Role == ast.Constant || o.Role == ast.Function && isDefinition(o.Spec):
		c.warn(ast.QuietAssignedConstant, id.At, "%s is constant, having a value at %s; declare it with var, so that every compiler lets it change", o.Name, o.Spec.Name.At)
	}
	o.Role, o.IsAssigned = ast.Variable, true
}
