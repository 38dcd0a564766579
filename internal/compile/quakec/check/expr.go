package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// value checks an expression that is read, and returns its type.
func (c *checker) value(e ast.Expr) *ast.Type {
	t := c.expr(e)
	c.read(e)
	return t
}

// root returns the variable of which e is all or a part, or nil.
func root(e ast.Expr) *ast.Ident {
	for {
		switch part := e.(type) {
		case *ast.Ident:
			return part
		case *ast.Paren:
			e = part.X
		case *ast.Index:
			e = part.X
		case *ast.Select:
			if e = part.X; part.Kind == ast.EntityField {
				return nil
			}
		default:
			return nil
		}
	}
}

// expr checks an expression that may be read or assigned.
func (c *checker) expr(e ast.Expr) *ast.Type {
	typed := e.Checked()
	switch e := e.(type) {
	case *ast.Ident:
		typed.Type = c.resolve(e, false)
	case *ast.Number:
		typed.Type = c.basic[ast.FloatKind]
	case *ast.String:
		typed.Type = c.basic[ast.StringKind]
	case *ast.Vector:
		typed.Type = c.basic[ast.VectorKind]
	case *ast.List:
		typed.Type = c.vector(e)
	case *ast.Paren:
		typed.Type = c.expr(e.X)
		inherit(e, e.X)
	case *ast.Unary:
		typed.Type = c.unary(e)
		inherit(e, e.X)
	case *ast.Binary:
		typed.Type = c.binary(e)
		inherit(e, e.X, e.Y)
	case *ast.Assign:
		typed.Type, typed.HasEffects = c.assign(e), true
	case *ast.Ternary:
		typed.Type = c.ternary(e)
		inherit(e, e.Cond, e.Then, e.Else)
	case *ast.Call:
		typed.Type, typed.HasEffects = c.call(e), true
	case *ast.Select:
		typed.Type = c.selection(e)
		inherit(e, e.X, e.Field)
	case *ast.Index:
		typed.Type = c.index(e)
		inherit(e, e.X, e.Index)
	case *ast.Cast:
		typed.Type = c.cast(e)
		inherit(e, e.X)
	default:
		typed.Type = c.basic[ast.InvalidKind]
	}
	return typed.Type
}

// inherit gives e the effects of its parts.
func inherit(e ast.Expr, parts ...ast.Expr) {
	for _, part := range parts {
		e.Checked().HasEffects = e.Checked().HasEffects || part.Checked().HasEffects
	}
}

// truth checks an expression that is tested.
func (c *checker) truth(e ast.Expr) {
	if t := c.value(e); t.Kind == ast.VoidKind || t.Kind == ast.VariantKind || t.IsAggregate() {
		c.fail(e, "%a is neither true nor false", t)
	}
}

func (c *checker) vector(e *ast.List) *ast.Type {
	if len(e.Elems) < 2 || len(e.Elems) > 3 {
		return c.fail(e, "a vector has three parts, or two and a zero, not %d", len(e.Elems))
	}
	for _, part := range e.Elems {
		c.value(part)
		c.require(part, c.basic[ast.FloatKind], func() string { return "a part of a vector" })
	}
	inherit(e, e.Elems...)
	return c.basic[ast.VectorKind]
}

func (c *checker) ternary(e *ast.Ternary) *ast.Type {
	c.truth(e.Cond)
	a, b := c.value(e.Then), c.value(e.Else)
	switch {
	case a.Kind == b.Kind && a.Kind == ast.VoidKind, a.Kind != ast.NullKind && c.fits(e.Else, a) && (a.Kind == b.Kind || a.Kind != ast.FloatKind):
		return a
	case c.fits(e.Then, b):
		return b
	case c.fits(e.Else, a):
		return a
	}
	return c.fail(e, "one side of this choice is %a, and the other %a", a, b)
}

func (c *checker) cast(e *ast.Cast) *ast.Type {
	to, from := c.typeOf(e.To), c.value(e.X)
	if _, isNumber := c.number(e.X); to.Kind == ast.IntKind && isNumber {
		return c.basic[ast.FloatKind] // a whole one, which converts where an int is wanted
	}
	if to.Kind != ast.VoidKind && !c.fits(e.X, to) && (from.Kind != ast.FieldKind || to.Kind != ast.FieldKind) {
		return c.fail(e, "%a cannot be made %a", from, to)
	}
	return to
}

func (c *checker) selection(e *ast.Select) *ast.Type {
	name, isNamed := e.Field.(*ast.Ident)
	t := c.expr(e.X)
	switch c.refuseIndirect(e.X); {
	case t.Kind == ast.InvalidKind || isNamed && name.Name == "":
		return c.basic[ast.InvalidKind]
	case t.Kind == ast.EntityKind:
		return c.entityField(e, name)
	case !isNamed:
		return c.fail(e, "only an entity has fields, and this is %a", t)
	case t.Kind == ast.StructKind:
		whole, part := splitPart(name.Name)
		for i, m := range t.Members {
			if e.Kind, e.Index, name.Object = ast.StructMember, i, m; m.Name == name.Name {
				return m.Type
			} else if part > 0 && m.Name == whole && m.Type.Kind == ast.VectorKind {
				name.Part = part
				return c.basic[ast.FloatKind]
			}
		}
		name.Object = nil
		return c.fail(name, "%a has no member %s", t, name.Name)
	case t.Kind == ast.VectorKind && len(name.Name) == 1 && strings.Contains("xyz", name.Name):
		e.Kind, e.Index = ast.VectorPart, int(name.Name[0]-'x')
	case t.Kind == ast.ArrayKind && name.Name == "length":
		e.Kind = ast.ArrayLength
	default:
		return c.fail(name, "%a has no field %s", t, name.Name)
	}
	return c.basic[ast.FloatKind]
}

func (c *checker) entityField(e *ast.Select, name *ast.Ident) *ast.Type {
	c.read(e.X)
	if name == nil {
		c.value(e.Field)
	} else if name.Type = c.resolve(name, true); name.Object != nil {
		name.Object.IsRead = true
	}
	t := ast.TypeOf(e.Field)
	if !isField(t) && t.Kind != ast.InvalidKind {
		return c.fail(e.Field, "this is %a, not a field; a field is declared with a dot, as in .float health", t)
	}
	return t.Held()
}

// read notes that a checked expression is read.
func (c *checker) read(e ast.Expr) {
	c.refuseIndirect(e)
	if id := root(e); id != nil && id.Object != nil {
		id.Object.IsRead = true
	}
}

// refuseIndirect reports e if it is what a pointer points to, which can only be assigned as a whole.
func (c *checker) refuseIndirect(e ast.Expr) {
	if u, ok := ast.Unparen(e).(*ast.Unary); ok && u.Op == ast.Mul && u.Type.Kind != ast.InvalidKind {
		c.fail(e, "the machine can write through a pointer, but not read")
	}
}

func (c *checker) index(e *ast.Index) *ast.Type {
	t := c.expr(e.X)
	c.refuseIndirect(e.X)
	c.value(e.Index)
	c.require(e.Index, c.basic[ast.FloatKind], func() string { return "an index" })
	length, elem := t.Len, t.Elem
	switch t.Kind {
	case ast.InvalidKind:
		return t
	case ast.VectorKind:
		length, elem = 3, c.basic[ast.FloatKind]
	case ast.ArrayKind:
	default:
		return c.fail(e, "%a has no elements", t)
	}
	if i, ok := c.number(e.Index); ok && !(i > -1 && i < float32(length)) {
		c.fail(e.Index, "index %v is outside the %d elements", i, length)
	}
	return elem
}

// autocvar checks autocvar(name, default), and declares the variable when it first meets the name.
func (c *checker) autocvar(e *ast.Call) *ast.Type {
	var name *ast.Ident
	if len(e.Args) == 2 || len(e.Args) == 3 { // the third describes it
		name, _ = e.Args[0].(*ast.Ident)
	}
	if name == nil {
		return c.fail(e, "write autocvar(name, default)")
	}
	e.Form = ast.Autocvar
	t, global := c.value(e.Args[1]), "autocvar_"+name.Name
	if t.Kind != ast.FloatKind && t.Kind != ast.VectorKind && t.Kind != ast.StringKind {
		return c.fail(e.Args[1], "a cvar cannot hold %a", t)
	}
	if c.byName[global] == nil {
		o := c.newObject(name, ast.Variable, t)
		o.Name, o.Decl, o.Spec = global, &ast.VarDecl{}, &ast.Spec{Name: name, Init: e.Args[1]}
		c.add(o)
	}
	if name.Object, name.Type = c.byName[global], t; name.Object.Role != ast.Variable || !name.Object.Type.Equal(t) {
		return c.fail(name, "%s is %a, from %s", global, name.Object.Type, name.Object.Pos)
	}
	return t
}

func (c *checker) call(e *ast.Call) *ast.Type {
	if id, ok := e.Func.(*ast.Ident); ok && id.Name == "autocvar" && c.byName[id.Name] == nil {
		return c.autocvar(e)
	}
	t := c.value(e.Func)
	for _, arg := range e.Args {
		c.value(arg)
	}
	if t.Kind == ast.InvalidKind {
		return t
	}
	name, isBuiltin := describe(e.Func), false
	if t.Kind != ast.FuncKind {
		return c.fail(e, "%s is %a, and cannot be called", name, t)
	}
	if id, ok := e.Func.(*ast.Ident); ok && id.Object.Spec != nil {
		isBuiltin = id.Object.Spec.Builtin != nil
	}
	if isBuiltin && name == "random" && t.Elem.Kind == ast.FloatKind && len(t.Members) == 0 && (len(e.Args) == 1 || len(e.Args) == 2) {
		e.Form = ast.RandomRange
		for _, arg := range e.Args {
			c.require(arg, t.Elem, func() string { return "a bound of random" })
		}
		return t.Elem
	}
	c.defaults(t)
	for i, arg := range e.Args {
		if i < len(t.Members) {
			c.require(arg, t.Members[i].Type, func() string { return fmt.Sprintf("argument %d of %s", i+1, name) })
		} else if kind := ast.TypeOf(arg); kind.Kind == ast.VoidKind || kind.IsAggregate() {
			c.fail(arg, "%a cannot be passed here", kind)
		}
	}
	missing := t.Members[min(len(e.Args), len(t.Members)):]
	switch {
	case len(e.Args) > progs.MaxParms && isBuiltin:
		c.fail(e.Args[progs.MaxParms], "a builtin can be given only %d arguments", progs.MaxParms)
	case len(e.Args) > len(t.Members) && !t.IsVariadic:
		c.fail(e.Args[len(t.Members)], "%s takes %s, not %d", name, arguments(len(t.Members)), len(e.Args))
	case slices.ContainsFunc(missing, func(p *ast.Object) bool { return p.Spec.Init == nil && p.Modifiers&ast.Optional == 0 }):
		c.warn(ast.QuietTooFewArguments, e.At, "%s takes %s, not %d; the rest keep what an earlier call left", name, arguments(len(t.Members)), len(e.Args))
	}
	return t.Elem
}

func arguments(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return fmt.Sprint(n, " arguments")
}

// describe names an expression in a message.
func describe(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.Select:
		return describe(e.Field)
	case *ast.Index:
		return "an element of " + describe(e.X)
	}
	return "that"
}
