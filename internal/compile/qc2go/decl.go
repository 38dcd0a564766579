package qc2go

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// isForeign reports whether QuakeGo has nothing for a type. Such a variable becomes a float32 that is never used.
func isForeign(t *ast.Type) bool {
	for t.Kind == ast.ArrayKind {
		t = t.Elem
	}
	return t.Kind == ast.FieldKind || t.Kind == ast.PointerKind || t.Kind == ast.IntKind || t.Kind == ast.VariantKind
}

func (t *translator) goType(typ *ast.Type) string {
	switch typ.Kind {
	case ast.VectorKind:
		return goVector
	case ast.StringKind:
		return goString
	case ast.EntityKind:
		return goEntity
	case ast.ArrayKind:
		return fmt.Sprintf("[%d]%s", typ.Len, t.goType(typ.Elem))
	case ast.FuncKind:
		return "func" + t.signature(typ, nil)
	case ast.StructKind:
		if o := t.info.Lookup(typ.Name); o != nil && o.Type == typ {
			return t.use(o)
		}
		return t.structType(typ)
	}
	return goFloat
}

func (t *translator) structType(typ *ast.Type) string {
	text := "struct {\n"
	for _, m := range typ.Members {
		text += identifier(m.Name) + " " + t.goType(m.Type) + "\n"
	}
	return text + "}"
}

// signature returns a function's parameters and result. name, if not nil, names the parameters.
func (t *translator) signature(typ *ast.Type, name func(i int) string) string {
	params := make([]string, len(typ.Members))
	for i, p := range typ.Members {
		if params[i] = t.goType(p.Type); name != nil {
			params[i] = name(i) + " " + params[i]
		}
	}
	text := "(" + strings.Join(params, ", ") + ")"
	if typ.Elem.Kind != ast.VoidKind {
		text += " " + t.goType(typ.Elem)
	}
	return text
}

// holds reports whether any part of typ is of a kind.
func holds(typ *ast.Type, kind ast.Kind) bool {
	switch typ.Kind {
	case ast.ArrayKind:
		return holds(typ.Elem, kind)
	case ast.StructKind:
		return slices.ContainsFunc(typ.Members, func(m *ast.Object) bool { return holds(m.Type, kind) })
	}
	return typ.Kind == kind
}

// zero returns a type's zero, in which entities are the world.
func (t *translator) zero(typ *ast.Type) string {
	switch typ.Kind {
	case ast.VectorKind:
		return "quake.V(0, 0, 0)"
	case ast.StringKind:
		return `""`
	case ast.EntityKind:
		return "quake.World"
	case ast.FuncKind:
		return "nil"
	case ast.ArrayKind, ast.StructKind:
		return t.initializer(&ast.List{}, typ)
	}
	return "0"
}

func (t *translator) initializer(e ast.Expr, typ *ast.Type) string {
	list, isList := e.(*ast.List)
	switch {
	case !isList || list.IsVector:
		return t.valueFor(e, typ).text
	case !typ.IsAggregate() && len(list.Elems) == 0:
		return t.zero(typ)
	case !typ.IsAggregate():
		return t.initializer(list.Elems[0], typ)
	}
	var elems []string
	add := func(i int, key string, elemType *ast.Type) {
		if i < len(list.Elems) {
			elems = append(elems, key+t.initializer(list.Elems[i], elemType))
		} else if holds(elemType, ast.EntityKind) {
			elems = append(elems, key+t.zero(elemType))
		}
	}
	for i, m := range typ.Members {
		add(i, identifier(m.Name)+": ", m.Type)
	}
	for i := 0; typ.Kind == ast.ArrayKind && i < typ.Len; i++ {
		add(i, "", typ.Elem)
	}
	if text := strings.Join(elems, ", "); len(text) < 80 {
		return t.goType(typ) + "{" + text + "}"
	}
	return t.goType(typ) + "{\n" + strings.Join(elems, ",\n") + ",\n}"
}

// use returns the name of a global, and sees that it is declared somewhere.
func (t *translator) use(o *ast.Object) string {
	if !t.isNeeded[o] {
		t.isNeeded[o], t.needed = true, append(t.needed, o)
	}
	return t.objects[o]
}

func (t *translator) declaration(decl ast.Decl) {
	start := len(t.out.lines)
	t.out.reach(decl.Pos())
	switch decl := decl.(type) {
	case *ast.TypeDecl:
		t.define(decl.Spec.Name.Object)
	case *ast.EnumDecl:
		t.out.line("const (")
		for _, spec := range decl.Values {
			o := spec.Name.Object
			t.out.reach(o.Pos)
			t.out.line("%s = %s", t.objects[o], numberText(o.Enum))
			t.out.trail(o.Pos)
			t.isWritten[o] = true
		}
		t.out.line(")")
	case *ast.VarDecl:
		before, fieldsBefore := len(t.out.lines), len(t.fields.lines)
		for _, spec := range decl.Specs {
			if o := spec.Name.Object; o.Spec == spec && !t.isWritten[o] {
				t.define(o)
			}
		}
		if own := slices.Clone(t.fields.lines[fieldsBefore:]); len(own) > 0 {
			// A field's comments go with it.
			t.out.lines = append(t.out.lines, own...)
			t.out.trail(decl.End)
			t.fields.lines = append(t.fields.lines[:fieldsBefore], t.out.lines[start:]...)
			t.out.lines = t.out.lines[:start]
		} else if len(t.out.lines) > before {
			t.out.trail(decl.End)
		}
	}
}

// define writes a global, unless package quake has it or it is written where it is used.
func (t *translator) define(o *ast.Object) {
	t.isWritten[o], t.fn = true, function{}
	name := t.objects[o]
	_, isEngines := t.engineGlobal(o)
	switch {
	case o.Role == ast.TypeName:
		if o.Type.Kind == ast.StructKind && o.Type.Name == o.Name {
			t.out.line("type %s %s", name, t.structType(o.Type))
		}
	case o.Role == ast.Field:
		t.field(o)
	case isEngines || o.Type.Kind == ast.VoidKind || o.Role == ast.Function && o.Spec.Body == nil:
	case o.Role == ast.Function:
		t.nameDirective(o)
		t.function(o, name)
	case o.Role == ast.Constant && o.Type.Kind == ast.FieldKind:
		if target := fieldOf(o.Spec.Init); target != nil {
			t.out.todo("%s was another name for the field %s; maps can no longer use it as a key", o.Name, target.Name)
		}
	case o.Role == ast.Constant && o.Type.Kind == ast.FloatKind && t.constant(o).isConst:
		t.out.line("const %s = %s", name, t.constant(o).text)
	case o.Role == ast.Constant && isStringLiteral(o.Spec.Init):
		t.out.line("const %s = %s", name, t.expr(o.Spec.Init).text)
	default:
		t.variable(o, name)
	}
}

func isStringLiteral(e ast.Expr) bool {
	_, ok := e.(*ast.String)
	return ok
}

func (t *translator) nameDirective(o *ast.Object) {
	if t.objects[o] != o.Name && t.info.Lookup(o.Name) == o {
		t.out.line("//quake:name %s", o.Name)
	}
}

func (t *translator) engineGlobal(o *ast.Object) (member, bool) {
	m, ok := t.sdk.globals[o.Name]
	return m, ok && !o.IsLocal && kindOf(m.typ) == o.Type.Kind
}

func (t *translator) engineField(o *ast.Object) (member, bool) {
	m, ok := t.sdk.fields[o.Name]
	return m, ok && o.Type.Kind == ast.FieldKind && kindOf(m.typ) == o.Type.Elem.Kind
}

func (t *translator) field(o *ast.Object) {
	if _, ok := t.engineField(o); ok {
		return
	}
	name, tag := t.objects[o], ""
	if _, clashes := t.sdk.fields[o.Name]; clashes {
		t.fields.todo("%s is also the name of one of the engine's fields", o.Name)
		tag = fmt.Sprintf("`quake:\"%s.own\"`", o.Name)
	} else if strings.ToLower(name) != o.Name {
		tag = fmt.Sprintf("`quake:%q`", o.Name)
	}
	t.fields.line("%s %s %s", name, t.goType(o.Type.Held()), tag)
}

func (t *translator) variable(o *ast.Object, name string) {
	value := ""
	switch {
	case isForeign(o.Type):
		t.out.todo("%s was %a, which QuakeGo does not have", o.Name, o.Type)
	case o.Spec.Body != nil:
		value = unique(t.taken, name+"_first", "_")
		t.function(o, value)
	case o.Spec.Init != nil:
		if value = t.initializer(o.Spec.Init, o.Type); t.fn.failure != "" || len(t.fn.before) > 0 {
			t.out.todo("give %s its initial value: %s", name, t.out.sourceLine(o.Spec.Name.At))
			value = ""
		}
	}
	if strings.HasPrefix(o.Name, "autocvar_") {
		t.out.todo("this no longer follows its cvar; read that with quake.Cvar")
	}
	if value != "" && holds(o.Type, ast.FuncKind) {
		// The functions may well use the variable, a cycle that Go allows only in init.
		t.lateValues, value = append(t.lateValues, name+" = "+value), ""
	}
	if o.IsAssigned || value == "" {
		t.variables = append(t.variables, name)
	}
	switch t.nameDirective(o); {
	case value == "":
		t.out.line("var %s %s", name, t.goType(o.Type))
	case o.Type.Kind == ast.FloatKind:
		t.out.line("var %s float32 = %s", name, value)
	default:
		t.out.line("var %s = %s", name, value)
	}
}

// constant returns the value of a float constant, or the number of a builtin, as it is defined.
func (t *translator) constant(o *ast.Object) expr {
	value, ok := t.constants[o]
	if ok {
		return value
	}
	if o.Spec == nil {
		return literal(o.Enum)
	}
	outer := t.fn
	t.fn = function{}
	if _, isList := o.Spec.Init.(*ast.List); !isList {
		value = t.expr(cmp.Or(o.Spec.Init, o.Spec.Builtin))
	}
	if t.fn.failure != "" || len(t.fn.before) > 0 || !value.isConst {
		value = expr{}
	}
	t.fn, t.constants[o] = outer, value
	return value
}
