package quakec

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/compile/quakec/check"
)

// declare gives a global its room, in the order of the source, as the engine needs of those it shares.
func (l *lowerer) declare(o *ast.Object) {
	s := &l.objects[o.ID]
	switch {
	case o.Role == ast.TypeName || o.Type.Kind == ast.VoidKind:
		return
	case o.Role == ast.Field:
		l.declareField(o)
	case o.Spec != nil && o.Spec.Body != nil:
		s.fn = l.program.NewFunc(o.Name, o.Spec.Name.At)
	case o.Spec != nil && o.Spec.Builtin != nil:
		s.fn = l.program.NewFunc(cmp.Or(o.Spec.BuiltinName, o.Name), o.Spec.Name.At)
	}
	if s.fn != nil {
		s.fn.Result = machineType(o.Type.Elem)
	}
	if o.Role == ast.Variable || o.Role != ast.Field && (o.IsSystem || o.Type.IsAggregate()) {
		l.declareGlobalVars(o, o.Name)
	}
}

func (l *lowerer) declareGlobalVars(o *ast.Object, name string) {
	l.objects[o.ID].vars = l.newVars(name, o.Type, 0, func(name string, t *ast.Type, length int) *ir.Var {
		v := l.program.NewGlobal(name, machineType(t), length, o.Pos)
		v.Saved = o.Role == ast.Variable && o.Modifiers&ast.NoSave == 0 && !strings.HasPrefix(name, "autocvar_") &&
			t.Kind >= ast.FloatKind && t.Kind <= ast.EntityKind
		return v
	})
}

// newVars makes a variable for each leaf of t. length is how many t there are, or 0 outside any array.
func (l *lowerer) newVars(name string, t *ast.Type, length int, create func(string, *ast.Type, int) *ir.Var) []*ir.Var {
	switch t.Kind {
	case ast.ArrayKind:
		return l.newVars(name, t.Elem, max(length, 1)*t.Len, create)
	case ast.StructKind:
		var vars []*ir.Var
		for _, m := range t.Members {
			vars = append(vars, l.newVars(name+"."+m.Name, m.Type, length, create)...)
		}
		return vars
	}
	v := create(name, t, length)
	if l.countWords(v.Words()); t.Kind > ast.EntityKind {
		v.SourceType = t.String()
	}
	return []*ir.Var{v}
}

func (l *lowerer) declareField(o *ast.Object) {
	t, length := o.Type, 0
	for ; t.Kind == ast.ArrayKind; t = t.Elem {
		length = o.Type.Scalars()
	}
	field := l.program.NewField(o.Name, cmp.Or(machineType(t.Elem), ir.Float), length, o.Pos)
	if l.countWords(length); t.Elem.Kind > ast.EntityKind {
		field.SourceType = t.Elem.String()
	}
	s := &l.objects[o.ID]
	for i := range max(length, 1) {
		s.values = append(s.values, field.Element(i))
	}
}

// initialize sets the first value of a global or a static.
func (l *lowerer) initialize(o *ast.Object) {
	s := &l.objects[o.ID]
	if o.Role == ast.TypeName || o.Type.Kind == ast.VoidKind {
		return
	}
	if s.fn != nil && o.Spec.Builtin != nil {
		var params []ir.Type
		for _, p := range o.Type.Members {
			params = append(params, cmp.Or(machineType(p.Type), ir.Float))
		}
		s.fn.SetBuiltin(int(l.constant(o.Spec.Builtin, ast.TypeOf(o.Spec.Builtin), o)[0].Number()), params)
	}
	if o.Role == ast.Constant && !o.IsLocal {
		l.nameAliases(o)
	}
	switch {
	case o.Role == ast.Field && o.Type.IsAggregate():
		// The table by which one of an array of fields is chosen.
		l.declareGlobalVars(o, o.Name)
		s.vars[0].Init = s.values
	case s.vars != nil && (s.fn != nil || o.Spec != nil && o.Spec.Init != nil):
		values := l.initialValue(o)
		eachScalar(place{typ: o.Type, vars: s.vars}, nil, func(p place) {
			p.vars[0].Init, values = append(p.vars[0].Init, values[0]), values[1:]
		})
	case o.Role == ast.Constant && o.Type.Kind == ast.FloatKind && !o.IsLocal && o.Spec != nil:
		l.program.Constants = append(l.program.Constants, ir.Constant{Name: o.Name, Value: l.initialValue(o)[0]})
	case o.Role == ast.Constant:
		l.initialValue(o)
	}
}

// nameAliases lets maps use the name of a constant such as ".float speed2 = count" as a key.
func (l *lowerer) nameAliases(o *ast.Object) {
	switch t := o.Type; {
	case t.Kind == ast.FieldKind:
		l.program.NewFieldAlias(o.Name, machineType(t.Elem), l.initialValue(o)[0], o.Pos)
	case t.Kind == ast.ArrayKind && t.Elem.Kind == ast.FieldKind:
		for i, field := range l.initialValue(o) {
			if field.Index != 0 { // not an element that the list left out
				l.program.NewFieldAlias(fmt.Sprintf("%s[%d]", o.Name, i), machineType(t.Elem.Elem), field, o.Pos)
			}
		}
	}
}

// initialValue returns the constants that an object starts with.
func (l *lowerer) initialValue(o *ast.Object) []ir.Value {
	s := &l.objects[o.ID]
	switch {
	case s.values != nil:
	case s.fn != nil:
		s.values = []ir.Value{s.fn.Value()}
	case o.Spec == nil:
		s.values = []ir.Value{ir.Number(o.Enum)}
	case o.Spec.Init == nil:
		s.values = l.zeros(nil, o.Type)
	case s.isPending || l.constantDepth > check.MaxConstantDepth:
		l.messages.Errorf(o.Pos, "%s is defined by itself, or by a chain of over %d constants", o.Name, check.MaxConstantDepth)
		s.values = l.zeros(nil, o.Type)
	default:
		s.isPending = true
		s.values = l.constant(o.Spec.Init, o.Type, o)
	}
	return s.values
}

// constant lowers e into a function of no account, and sees whether it folded away.
func (l *lowerer) constant(e ast.Expr, t *ast.Type, of *ast.Object) []ir.Value {
	outer := l.Builder
	l.Builder = ir.NewBuilder(l.program, &ir.Func{})
	l.constantDepth++
	values := l.initializer(nil, e, t)
	isConstant := len(l.Func.Code) == 0
	l.constantDepth--
	l.Builder = outer
	for _, v := range values {
		isConstant = isConstant && v.IsConst()
	}
	if !isConstant {
		l.messages.Errorf(e.Pos(), "the initial value of %s must be constant; set it in worldspawn", of.Name)
		return l.zeros(nil, t)
	}
	return values
}
