package check

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

func (c *checker) typeOf(e ast.TypeExpr) *ast.Type {
	switch e := e.(type) {
	case *ast.Ident:
		e.Type = c.namedType(e)
		return e.Type
	case *ast.FieldType:
		elem := c.typeOf(e.Elem)
		if elem.IsAggregate() {
			return c.fail(e, "a field cannot hold %a; declare a field for each of its members", elem)
		}
		return &ast.Type{Kind: ast.FieldKind, Elem: elem}
	case *ast.PointerType:
		return &ast.Type{Kind: ast.PointerKind, Elem: c.typeOf(e.Elem)}
	case *ast.FuncType:
		return c.funcType(c.typeOf(e.Result), e)
	case *ast.StructType:
		return c.structType(e)
	}
	return c.basic[ast.InvalidKind]
}

func (c *checker) namedType(id *ast.Ident) *ast.Type {
	for _, t := range c.basic {
		if t.String() == id.Name {
			return t
		}
	}
	if id.Object = c.global(id.Name, id.At.File); id.Object != nil && id.Object.Role == ast.TypeName {
		return id.Object.Type
	}
	if id.Name == "" {
		return c.basic[ast.InvalidKind]
	}
	return c.fail(id, "%s is not a type here", id.Name)
}

// maxTypeParts stops typedefs, each of which can double the last, from making a type too large to spell.
const maxTypeParts = 2000

// spend takes one from budget for t and for each type within it, and stops below zero.
func spend(t *ast.Type, budget int) int {
	if t == nil || budget < 0 {
		return budget
	}
	budget = spend(t.Elem, budget-1)
	for _, m := range t.Members {
		budget = spend(m.Type, budget)
	}
	return budget
}

// members returns an object for each name that decls declare.
func (c *checker) members(decls []*ast.VarDecl) []*ast.Object {
	var members []*ast.Object
	for _, decl := range decls {
		base := c.typeOf(decl.Type)
		for _, spec := range decl.Specs {
			name := spec.Name
			if name == nil {
				name = &ast.Ident{Typed: ast.Typed{At: decl.Pos()}}
			}
			o := c.newObject(name, ast.Variable, c.specType(base, spec))
			o.Decl, o.Spec, o.Modifiers, o.IsLocal = decl, spec, decl.Modifiers, true
			if o.Type.Kind == ast.VoidKind {
				o.Type = c.fail(name, "only a function's result can be void")
			}
			members = append(members, o)
		}
	}
	return members
}

func (c *checker) funcType(result *ast.Type, e *ast.FuncType) *ast.Type {
	return &ast.Type{Kind: ast.FuncKind, Elem: result, Members: c.members(e.Params), IsVariadic: e.IsVariadic}
}

func (c *checker) structType(e *ast.StructType) *ast.Type {
	t := &ast.Type{Kind: ast.StructKind, Name: "struct", Members: c.members(e.Members)}
	seen := map[string]bool{}
	for _, m := range t.Members {
		if seen[m.Name] {
			c.messages.Errorf(m.Pos, "the struct already has a member %s", m.Name)
		}
		if m.Spec.Init != nil || m.Spec.Body != nil || m.Spec.Builtin != nil {
			c.messages.Errorf(m.Pos, "a member cannot have a value of its own; give it where the struct is used")
		}
		seen[m.Name] = true
		t.Len += m.Type.Scalars()
	}
	if t.Len == 0 || t.Len > MaxScalars {
		return c.fail(e, "a struct must hold from 1 to %d values, not %d", MaxScalars, t.Len)
	}
	return t
}

// specType applies to a declaration's type what follows one of its names.
func (c *checker) specType(t *ast.Type, spec *ast.Spec) *ast.Type {
	if spec.Params != nil {
		// In ".void f(float x)", as in ".void(float x) f", the dot applies to the whole.
		if t.Kind == ast.FieldKind && spec.Body == nil && spec.Builtin == nil {
			return &ast.Type{Kind: ast.FieldKind, Elem: c.funcType(t.Elem, spec.Params)}
		}
		return c.funcType(t, spec.Params)
	}
	for i, dim := range slices.Backward(spec.Dims) {
		var length float32
		if list, ok := spec.Init.(*ast.List); dim == nil && ok && i == 0 {
			length = float32(len(list.Elems))
		} else if dim == nil {
			return c.fail(spec.Name, "%s needs a length, or an initial value to count", spec.Name.Name)
		} else if length, ok = c.requireNumber(dim, "an array's length"); !ok {
			return c.basic[ast.InvalidKind]
		}
		if !(length >= 1 && length*float32(t.Scalars()) <= MaxScalars) || length != float32(int(length)) || t.Kind == ast.VoidKind {
			return c.fail(spec.Name, "%s cannot have %v elements of %s: an array holds from 1 to %d values", spec.Name.Name, length, t, MaxScalars)
		}
		t = &ast.Type{Kind: ast.ArrayKind, Elem: t, Len: int(length)}
	}
	return t
}

// fits reports whether e, which is checked, may stand where a t is wanted.
func (c *checker) fits(e ast.Expr, t *ast.Type) bool {
	from := ast.TypeOf(e)
	switch {
	case from.Kind == ast.InvalidKind || t.Kind == ast.InvalidKind:
		return true
	case from.Kind == ast.VoidKind || t.Kind == ast.VoidKind:
		return false
	case from.Kind == ast.NullKind:
		return true
	case from.IsAggregate() || t.IsAggregate():
		return from.Equal(t)
	case from.Kind == ast.VariantKind || t.Kind == ast.VariantKind:
		return true
	case from.Kind == ast.FieldKind && t.Kind == ast.FieldKind:
		return from.Elem.Kind == t.Elem.Kind || from.Elem.Kind == ast.VariantKind || t.Elem.Kind == ast.VariantKind
	case from.Kind == t.Kind,
		from.Kind == ast.IntKind && t.Kind == ast.FloatKind && c.IntToFloat != nil,
		from.Kind == ast.FloatKind && t.Kind == ast.IntKind && c.FloatToInt != nil:
		return true
	}
	// Any whole number will do for an int, and 0 for anything.
	x, isNumber := c.number(e)
	return isNumber && (x == 0 || t.Kind == ast.IntKind && x == float32(int64(x)))
}

// require reports e if it does not fit t. what says whose type that is.
func (c *checker) require(e ast.Expr, t *ast.Type, what func() string) {
	from := ast.TypeOf(e)
	switch {
	case c.fits(e, t):
		if from.Kind == ast.FuncKind && t.Kind == ast.FuncKind && !canStandIn(from, t) {
			c.warn(ast.QuietFunctionType, e.Pos(), "%s is %a, and this is %a", what(), t, from)
		}
	case from.Kind == ast.IntKind || t.Kind == ast.IntKind && from.Kind == ast.FloatKind:
		c.fail(e, "%s is %a, and this is %a; the machine has no integers, so use float, or declare the builtins itof and ftoi", what(), t, from)
	case from.Kind == ast.VoidKind:
		c.fail(e, "%s is %a, and this has no value", what(), t)
	default:
		c.fail(e, "%s is %a, and this is %a", what(), t, from)
	}
}

// canStandIn reports whether the function f gets all it needs, and gives all that is wanted, when called as a t.
func canStandIn(f, t *ast.Type) bool {
	for i, p := range f.Members {
		if i >= len(t.Members) {
			return t.IsVariadic || p.Modifiers&ast.Optional != 0
		}
		if p.Type.Kind != t.Members[i].Type.Kind {
			return false
		}
	}
	return t.Elem.Kind == ast.VoidKind || t.Elem.Kind == f.Elem.Kind
}
