package qc2go

import (
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

func (t *translator) expr(e ast.Expr) expr {
	if typ := ast.TypeOf(e); isForeign(typ) {
		return t.unsupported("QuakeGo has no value like %a", typ)
	}
	switch e := e.(type) {
	case *ast.Number:
		value := literal(e.Value)
		if e.Frame != nil && (t.only == nil || e.Frame.Pos.File == t.only.File) {
			value.text = t.frames[e.Frame]
		}
		return value
	case *ast.String:
		return primary(goString, "%s", strconv.Quote(e.Value))
	case *ast.Vector:
		return primary(goVector, "quake.V(%s, %s, %s)", literal(e.Value[0]).text, literal(e.Value[1]).text, literal(e.Value[2]).text)
	case *ast.List:
		parts := append(t.inOrder(e.Elems, func(i int) expr { return t.as(t.expr(e.Elems[i]), goFloat) }), literal(0))
		return primary(goVector, "quake.V(%s, %s, %s)", parts[0].text, parts[1].text, parts[2].text)
	case *ast.Paren:
		return t.expr(e.X)
	case *ast.Ident:
		t.fn.reads = append(t.fn.reads, e.Object)
		return t.name(e)
	case *ast.Unary:
		return t.unary(e)
	case *ast.Binary:
		return t.binary(e)
	case *ast.Assign:
		return t.assignment(e, true)
	case *ast.Ternary:
		return t.ternary(e)
	case *ast.Call:
		return t.call(e)
	case *ast.Select:
		return t.selection(e)
	case *ast.Index:
		return t.index(e)
	case *ast.Cast:
		if to, ok := e.To.(*ast.Ident); ok && to.Name == "int" {
			return t.as(t.expr(e.X), goInt)
		}
		return t.valueFor(e.X, e.Type)
	}
	return t.unsupported("this has no translation")
}

// valueFor translates e, which fits typ, into the Go type for that.
func (t *translator) valueFor(e ast.Expr, typ *ast.Type) expr {
	from, want := ast.TypeOf(e), t.goType(typ)
	switch {
	case isForeign(typ):
		return t.unsupported("QuakeGo has no value like %a", typ)
	case from.Kind != typ.Kind && !isForeign(from) && typ.Kind != ast.VoidKind:
		return primary(want, "%s", t.zero(typ)) // a 0 or a __NULL__
	case typ.Kind == ast.FuncKind && t.goType(from) != want:
		return t.adapter(e, typ)
	}
	return t.as(t.expr(e), want)
}

func part(vector expr, i int) expr {
	return primary(goFloat, "%s.%c", vector.at(primaryLevel), "XYZ"[i])
}

func (t *translator) name(id *ast.Ident) expr {
	o := id.Object
	if o == nil {
		return literal(0)
	}
	var value expr
	switch m, isEngines := t.engineGlobal(o); {
	case isEngines:
		value = primary(m.typ, "quake.%s", m.name)
	case o.Role == ast.Function && o.Spec.Builtin != nil:
		value = primary(t.goType(o.Type), "%s", t.declareBuiltin(o, o.Type))
	case o.Role == ast.Function && o.Spec.Body == nil:
		return t.unsupported("%s is never defined", o.Name)
	case o.Role == ast.Constant && o.Type.Kind == ast.FloatKind && t.constant(o).isConst:
		c := t.constant(o)
		if value = (expr{typ: c.typ, level: primaryLevel, isConst: true, value: c.value}); o.IsLocal {
			value.text = t.objects[o]
		} else {
			value.text = t.use(o)
		}
	case o.IsLocal && o.Modifiers&ast.Static == 0:
		value = primary(t.goType(o.Type), "%s", t.objects[o])
	default:
		value = primary(t.goType(o.Type), "%s", t.use(o))
	}
	if id.Part > 0 {
		return part(value, int(id.Part-1))
	}
	return value
}

// fieldOf returns the field that e names, perhaps by way of other names for it, or nil.
func fieldOf(e ast.Expr) *ast.Object {
	id, ok := ast.Unparen(e).(*ast.Ident)
	switch {
	case !ok || id.Object == nil:
		return nil
	case id.Object.Role == ast.Constant && id.Object.Spec != nil: // an enum's value has none
		if alias, ok := id.Object.Spec.Init.(*ast.Ident); ok && alias.Part == 0 {
			return fieldOf(alias)
		}
	case id.Object.Role == ast.Field:
		return id.Object
	}
	return nil
}

func (t *translator) selection(e *ast.Select) expr {
	switch e.Kind {
	case ast.ArrayLength:
		return literal(float32(ast.TypeOf(e.X).Len))
	case ast.VectorPart:
		return part(t.expr(e.X), e.Index)
	case ast.EntityField:
		return t.entityField(t.expr(e.X), e.Field)
	}
	name := e.Field.(*ast.Ident)
	value := primary(t.goType(name.Object.Type), "%s.%s", t.expr(e.X).at(primaryLevel), identifier(name.Object.Name))
	if name.Part > 0 {
		return part(value, int(name.Part-1))
	}
	return value
}

func (t *translator) entityField(entity expr, field ast.Expr) expr {
	o := fieldOf(field)
	if o == nil {
		return t.unsupported("QuakeGo cannot choose a field at run time")
	}
	var value expr
	if m, ok := t.engineField(o); ok {
		value = primary(m.typ, "%s.%s", entity.at(primaryLevel), m.name)
	} else {
		value = primary(t.goType(o.Type.Held()), "quake.As[%s](%s).%s", fieldsType, entity.text, t.use(o))
	}
	if id := ast.Unparen(field).(*ast.Ident); id.Part > 0 {
		return part(value, int(id.Part-1))
	}
	return value
}

func (t *translator) index(e *ast.Index) expr {
	x, i := t.expr(e.X), t.as(t.expr(e.Index), goInt)
	switch {
	case x.typ != goVector:
		if t.fn.keepsIndices {
			i = t.keep(i)
		}
		return primary(t.goType(e.Type), "%s[%s]", x.at(primaryLevel), i.text)
	case i.isConst:
		return part(x, min(max(int(i.value), 0), 2))
	}
	return t.unsupported("QuakeGo cannot choose a part of a vector at run time")
}

func (t *translator) unary(e *ast.Unary) expr {
	switch x := t.expr(e.X); {
	case e.Op == ast.Not:
		return not(t.truth(x))
	case e.Op == ast.Add:
		return x
	case e.Op == ast.BitNot:
		return t.numbers(ast.Sub, literal(-1), x)
	case x.typ == goVector:
		return t.vectors(ast.Sub, primary(goVector, "quake.V(0, 0, 0)"), x)
	case x.isConst:
		if strings.HasPrefix(x.text, "-") {
			x.level = sumLevel
		}
		return expr{text: "-" + x.at(unaryLevel), typ: x.typ, level: unaryLevel, isConst: true, value: 0 - x.value}
	default:
		return t.numbers(ast.Sub, literal(0), x) // which, unlike -x, never gives -0
	}
}

// condition translates what an if tests.
func (t *translator) condition(e ast.Expr) expr {
	value := t.expr(e)
	if value.typ == goString && t.fn.settings&ast.IfString == 0 {
		t.stringTests++
	}
	return t.truth(value)
}

func (t *translator) binary(e *ast.Binary) expr {
	switch e.Op {
	case ast.Comma:
		t.discard(e.X)
		return t.expr(e.Y)
	case ast.And, ast.Or:
		return t.logic(e)
	}
	sides := []ast.Expr{e.X, e.Y}
	// Of two types that are compared, one is the zero of the other, or a function that needs an adapter.
	typ := ast.TypeOf(e.X)
	if id, isName := ast.Unparen(e.X).(*ast.Ident); typ.Kind == ast.NullKind || typ.Kind == ast.FloatKind ||
		typ.Kind == ast.FuncKind && isName && id.Object.Role == ast.Function {
		typ = ast.TypeOf(e.Y)
	}
	if e.Op != ast.Eq && e.Op != ast.Ne || typ.Kind == ast.FloatKind || typ.Kind == ast.NullKind {
		values := t.inOrder(sides, func(i int) expr { return t.expr(sides[i]) })
		if t.swapMatters(e) {
			values[0] = t.keep(values[0])
		}
		return t.operate(e, values[0], values[1])
	}
	values := t.inOrder(sides, func(i int) expr { return t.valueFor(sides[i], typ) })
	if typ.Kind != ast.FuncKind || values[0].text == "nil" || values[1].text == "nil" {
		return join(goBool, values[0], e.Op.String(), compareLevel, values[1])
	}
	same := primary(goBool, "quake.SameFunc(%s, %s)", values[0].text, values[1].text)
	if e.Op == ast.Ne {
		return not(same)
	}
	return same
}

func (t *translator) operate(e *ast.Binary, x, y expr) expr {
	switch {
	case x.typ == goVector || y.typ == goVector:
		return t.vectors(e.Op, x, y)
	case e.Func == nil:
		return t.numbers(e.Op, x, y)
	case e.Op == ast.ShiftRight:
		y = t.numbers(ast.Sub, literal(0), y)
	}
	return primary(goFloat, "%s(%s, %s)", t.name(&ast.Ident{Object: e.Func}).text, t.as(x, goFloat).text, t.as(y, goFloat).text)
}

// logic translates && and ||, whose right side QuakeC always computes.
func (t *translator) logic(e *ast.Binary) expr {
	x, rightRuns := t.condition(e.X), t.effectOf(e.Y) > pure
	if rightRuns && t.fn.settings&ast.ShortCircuit != 0 {
		before := len(t.fn.before)
		if y := t.condition(e.Y); len(t.fn.before) == before {
			return joinLogic(x, e.Op, y)
		}
		return t.unsupported("the right side of %s needs statements of its own", e.Op)
	}
	if rightRuns && !isLeaf(e.X) {
		x = t.keep(x)
	}
	y := t.condition(e.Y)
	if rightRuns {
		y = t.keep(y)
	}
	return joinLogic(x, e.Op, y)
}

func joinLogic(x expr, op ast.Op, y expr) expr {
	if op == ast.And {
		return join(goBool, x, "&&", andLevel, y)
	}
	return join(goBool, x, "||", orLevel, y)
}

func (t *translator) ternary(e *ast.Ternary) expr {
	test, name := t.condition(e.Cond), t.temporary()
	side := func(x ast.Expr) {
		if e.Type.Kind == ast.VoidKind {
			t.discard(x)
		} else {
			t.first("%s = %s", name, t.valueFor(x, e.Type).text)
		}
	}
	if e.Type.Kind != ast.VoidKind {
		t.first("%s", t.declare(name, e.Type))
	}
	t.first("if %s {", test.text)
	side(e.Then)
	t.first("} else {")
	side(e.Else)
	t.first("}")
	return primary(t.goType(e.Type), "%s", name)
}

// target translates the left side of an assignment. If it is to outlast other
// effects, or be written twice, what finds it is computed first.
func (t *translator) target(e ast.Expr, mustLast bool) expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if !isForeign(e.Type) {
			if e.Part > 0 {
				t.fn.reads = append(t.fn.reads, e.Object) // as Go counts them
			}
			return t.name(e)
		}
	case *ast.Select:
		if e.Kind == ast.EntityField && mustLast && !isLeaf(e.X) && !isForeign(e.Type) {
			return t.entityField(t.keep(t.expr(e.X)), e.Field)
		}
	}
	t.fn.keepsIndices = mustLast && !hasLateIndex(e)
	defer func() { t.fn.keepsIndices = false }()
	return t.expr(e)
}

// assignment adds e as a statement, and returns its value if that is wanted.
func (t *translator) assignment(e *ast.Assign, wantsValue bool) expr {
	target := t.target(e.X, t.effectOf(e.Y) >= writes || e.X.Checked().HasEffects)
	var value, result expr
	if e.Op != ast.NoOp {
		y, old := t.expr(e.Y), target
		if t.effectOf(e.Y) >= writes {
			y = t.keep(y)
		}
		if id, ok := ast.Unparen(e.X).(*ast.Ident); ok {
			t.fn.reads = append(t.fn.reads, id.Object)
		}
		if e.IsPostfix && wantsValue {
			old = t.keep(old)
			result = old
		}
		value = t.operate(&e.Binary, old, y)
	} else if e.Type.Kind == ast.FloatKind && !isForeign(ast.TypeOf(e.Y)) {
		value = t.expr(e.Y)
	} else {
		value = t.valueFor(e.Y, e.Type)
	}
	if e.Op == ast.NoOp && t.couldRedirect(e) {
		value = t.keep(value)
	}
	if wantsValue && !e.IsPostfix {
		if !isLeaf(e.Y) || e.Op != ast.NoOp {
			value = t.keep(value)
		}
		result = value
	}
	switch value = t.as(value, target.typ); {
	case value.left != target.text || value.level < sumLevel:
		t.first("%s = %s", target.text, value.text)
	case value.right == "1" && (value.op == "+" || value.op == "-"):
		t.first("%s%s%[2]s", target.text, value.op)
	default:
		t.first("%s %s= %s", target.text, value.op, value.right)
	}
	return result
}

// discard adds a statement that computes e for its effects.
func (t *translator) discard(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case nil:
		return
	case *ast.Assign:
		t.assignment(e, false)
		return
	case *ast.Binary:
		if e.Op == ast.Comma {
			t.discard(e.X)
			t.discard(e.Y)
			return
		}
	case *ast.Call:
		if e.Form == ast.PlainCall {
			t.first("%s", t.call(e).text)
			return
		}
	case *ast.Cast:
		t.discard(e.X)
		return
	}
	if value := t.expr(e); ast.TypeOf(e).Kind != ast.VoidKind && value.text != "nil" && !value.isConst {
		t.first("_ = %s", value.text)
	}
}
