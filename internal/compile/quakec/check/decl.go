package check

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// repeat is a second definition of a constant, which must agree with the first.
type repeat struct {
	first *ast.Object
	spec  *ast.Spec
}

func isDefinition(spec *ast.Spec) bool {
	return spec.Init != nil || spec.Body != nil || spec.Builtin != nil
}

func (c *checker) declareGlobals(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.VarDecl:
		c.settings = decl.Settings
		base := c.typeOf(decl.Type)
		for _, spec := range decl.Specs {
			c.declareGlobal(decl, spec, c.specType(base, spec))
		}
	case *ast.TypeDecl:
		t := c.specType(c.typeOf(decl.Type), decl.Spec)
		if _, isNew := decl.Type.(*ast.StructType); isNew && t.Kind == ast.StructKind {
			t.Name = decl.Spec.Name.Name
		}
		if spend(t, maxTypeParts) < 0 {
			t = c.fail(decl, "this type is made of more than %d others", maxTypeParts)
		}
		c.addUnique(c.newObject(decl.Spec.Name, ast.TypeName, t))
	case *ast.EnumDecl:
		c.enum(decl, c.addUnique)
	}
}

func (c *checker) add(o *ast.Object) {
	if o.Modifiers&ast.Static != 0 {
		c.statics[fileName{o.Pos.File, o.Name}] = o
	} else {
		c.byName[o.Name] = o
	}
	c.Globals = append(c.Globals, o)
	c.declIndex[o] = c.current
}

func (c *checker) addUnique(o *ast.Object) {
	if old := c.byName[o.Name]; old != nil && o.Name != "" && (o.Role != ast.TypeName || old.Role != o.Role || !old.Type.Equal(o.Type)) {
		c.messages.Errorf(o.Pos, "%s is already declared at %s", o.Name, old.Pos)
		return
	}
	c.add(o)
}

func (c *checker) enum(decl *ast.EnumDecl, add func(*ast.Object)) {
	float := c.basic[ast.FloatKind]
	if decl.Name != nil {
		c.addUnique(c.newObject(decl.Name, ast.TypeName, float))
	}
	var next float32
	if decl.IsFlags {
		next = 1
	}
	for _, spec := range decl.Values {
		if spec.Init != nil {
			next, _ = c.requireNumber(spec.Init, "an enum's value")
		}
		o := c.newObject(spec.Name, ast.Constant, float)
		if o.Enum = next; decl.IsClass {
			o.Name = decl.Name.Name + "::" + o.Name
		}
		if add(o); decl.IsFlags {
			next = max(2*next, 1)
		} else {
			next++
		}
	}
}

// roleOf returns what a global or a static is, until something assigns to it.
func roleOf(decl *ast.VarDecl, spec *ast.Spec, t *ast.Type) ast.Role {
	switch {
	case decl.Modifiers&ast.Var != 0 || strings.HasPrefix(spec.Name.Name, "autocvar_"):
		return ast.Variable
	case spec.Init != nil && (decl.Modifiers&ast.NoSave == 0 || decl.Modifiers&ast.Const != 0):
		return ast.Constant
	case spec.Init == nil && t.Kind == ast.FuncKind:
		return ast.Function
	case spec.Init == nil && isField(t):
		return ast.Field
	}
	return ast.Variable
}

func (c *checker) declareGlobal(decl *ast.VarDecl, spec *ast.Spec, t *ast.Type) {
	name := spec.Name
	old, part := c.findGlobal(name)
	if old != nil && decl.Modifiers&ast.Static != 0 && old.Pos.File != name.At.File {
		old = nil
	}
	if old == nil {
		o := c.newObject(name, roleOf(decl, spec, t), t)
		o.Decl, o.Spec, o.Modifiers = decl, spec, decl.Modifiers
		c.add(o)
		c.markSystem(o)
		return
	}

	// Saying a thing twice is allowed, and gives the same variable.
	name.Object, name.Part, name.Type = old, part, t
	sameKind := t.Kind == old.Type.Kind && (t.Kind == ast.FuncKind || t.Kind == ast.FieldKind && t.Elem.Kind == old.Type.Elem.Kind)
	switch {
	case t.Kind == ast.InvalidKind || old.Type.Kind == ast.InvalidKind:
	case part > 0:
		if !t.Equal(c.resolve(name, false)) || isDefinition(spec) {
			c.fail(name, "%s is already a part of the vector %s, declared at %s", name.Name, old.Name, old.Pos)
		}
	case old.Spec == nil || !sameKind && !t.Equal(old.Type):
		c.fail(name, "%s is already declared at %s, as %a", name.Name, old.Pos, old.Type)
		c.newObject(name, ast.Variable, t).Spec = spec
	case !isDefinition(spec):
	case !isDefinition(old.Spec):
		if !canStandInEither(t, old.Type) {
			c.warn(ast.QuietFunctionType, name.At, "%s is %a here, but %a at %s", name.Name, t, old.Type, old.Pos)
		}
		if old.Role != ast.Variable || old.Modifiers&ast.Var == 0 {
			old.Role = roleOf(decl, spec, t)
		}
		inheritDefaults(t, old.Type)
		old.Decl, old.Spec, old.Type = decl, spec, t
		old.Modifiers |= decl.Modifiers
	case decl.Modifiers&ast.Wrap != 0 && spec.Body != nil && old.Role == ast.Function:
		prior := c.newObject(&ast.Ident{Typed: ast.Typed{At: old.Pos}, Name: old.Name + ".prior"}, ast.Function, old.Type)
		prior.Decl, prior.Spec, c.priors[spec] = old.Decl, old.Spec, prior
		c.Globals = append(c.Globals, prior)
		old.Decl, old.Spec, old.Type = decl, spec, t
	case spec.Builtin != nil && old.Spec.Body != nil:
		// A list of an engine's builtins often follows a mod's own versions of some.
		c.warn(ast.QuietUnused, name.At, "this builtin is ignored: %s is already defined at %s", name.Name, old.Spec.Name.At)
	case spec.Body != nil || old.Spec.Body != nil:
		c.fail(name, "%s is already defined at %s", name.Name, old.Spec.Name.At)
	default:
		c.repeats = append(c.repeats, repeat{old, spec})
	}
}

func canStandInEither(a, b *ast.Type) bool {
	return a.Kind != ast.FuncKind || canStandIn(a, b) && canStandIn(b, a)
}

// inheritDefaults gives a definition's parameters the defaults that only its prototype states.
func inheritDefaults(definition, prototype *ast.Type) {
	for i, p := range definition.Members {
		if i < len(prototype.Members) && p.Spec.Init == nil && p.Type.Equal(prototype.Members[i].Type) {
			p.Modifiers |= prototype.Members[i].Modifiers & ast.Optional
			p.Spec = prototype.Members[i].Spec
		}
	}
}

// markSystem notices the two names that end what the engine shares.
func (c *checker) markSystem(marker *ast.Object) {
	if marker.Name != "end_sys_globals" && marker.Name != "end_sys_fields" {
		return
	}
	for _, o := range c.Globals {
		if (o.Role == ast.Field) == (marker.Name == "end_sys_fields") && o.Type.Kind != ast.VoidKind && o.Role != ast.TypeName {
			o.IsSystem = true
		}
	}
}

// definition checks what a global, or a function within another, is defined to be.
func (c *checker) definition(decl *ast.VarDecl, spec *ast.Spec) {
	t := spec.Name.Type
	if t.Kind == ast.FuncKind {
		c.defaults(t)
	}
	switch {
	case spec.Init != nil:
		c.initializer(spec.Init, t, spec.Name.Name)
	case spec.Body != nil && t.Kind == ast.FuncKind:
		c.function(spec, t)
	case spec.Builtin != nil && t.Kind == ast.FuncKind:
		if n, ok := c.requireNumber(spec.Builtin, "a builtin's number"); ok && !(n >= 0 && n < 1<<16 && n == float32(int(n))) {
			c.fail(spec.Builtin, "a builtin's number must be a whole one from 0 to 65535")
		}
		if len(t.Members) > progs.MaxParms && decl.Settings&ast.QuietUnused == 0 {
			c.messages.Warnf(spec.Name.At, "a builtin can be given only %d arguments", progs.MaxParms)
		}
	case isDefinition(spec) && t.Kind != ast.InvalidKind:
		c.fail(spec.Name, "%s is %a, not a function", spec.Name.Name, t)
	}
}

func (c *checker) defaults(t *ast.Type) {
	for _, p := range t.Members {
		if init := p.Spec.Init; init != nil && ast.TypeOf(init) == nil {
			c.initializer(init, p.Type, p.Name)
		}
	}
}

func (c *checker) initializer(e ast.Expr, t *ast.Type, name string) {
	list, ok := e.(*ast.List)
	if !ok || list.IsVector || t.Kind == ast.VectorKind && len(list.Elems) == 3 {
		if ok {
			list.IsVector = true
		}
		c.value(e)
		c.require(e, t, func() string { return name })
		return
	}
	list.Type = t
	for i, elem := range list.Elems {
		switch {
		case t.Kind == ast.ArrayKind && i < t.Len:
			c.initializer(elem, t.Elem, "an element of "+strings.TrimPrefix(name, "an element of "))
		case t.Kind == ast.StructKind && i < len(t.Members):
			c.initializer(elem, t.Members[i].Type, t.Members[i].Name)
		case !t.IsAggregate() && i == 0:
			c.initializer(elem, t, name)
		default:
			if t.Kind != ast.InvalidKind {
				c.fail(elem, "too many values for %a", t)
			}
			return
		}
		list.HasEffects = list.HasEffects || elem.Checked().HasEffects
	}
}

func (c *checker) finishGlobals() {
	for _, o := range c.Globals {
		if o.Role != ast.Function || isDefinition(o.Spec) || o.Modifiers&ast.NoRef != 0 || o.Decl.Settings&ast.QuietUnused != 0 {
			continue
		}
		if o.IsRead {
			c.messages.Errorf(o.Pos, "%s is used but never defined", o.Name)
		} else if o.IsSystem {
			c.messages.Warnf(o.Pos, "%s is never defined, and the engine calls it", o.Name)
		}
	}
	for _, r := range c.repeats {
		first, second := r.first.Spec, r.spec
		if !c.sameConstant(first.Init, second.Init) || !c.sameConstant(first.Builtin, second.Builtin) {
			c.fail(second.Name, "%s is already defined otherwise at %s", r.first.Name, first.Name.At)
		}
	}
}

func (c *checker) sameConstant(a, b ast.Expr) bool {
	if x, ok := c.number(a); ok {
		y, ok := c.number(b)
		return ok && x == y
	}
	switch a := a.(type) {
	case *ast.String:
		b, ok := b.(*ast.String)
		return ok && a.Value == b.Value
	case *ast.Vector:
		b, ok := b.(*ast.Vector)
		return ok && a.Value == b.Value
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && a.Name == b.Name
	}
	return a == nil && b == nil
}
