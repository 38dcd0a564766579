package quakec

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/compile/quakec/check"
	"github.com/temblor-engine/temblor/internal/format/crc"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

type lowerer struct {
	*ir.Builder
	program      *ir.Program
	messages     *diag.List
	info         *check.Info
	objects      []storage // by ID
	settings     ast.Settings
	body         body
	words        int // of all variables so far
	instructions int // of all functions so far
	depth        int // of constants defined by constants
}

// storage is what an object has become.
type storage struct {
	vars      []*ir.Var  // see place
	values    []ir.Value // its initial value, once known
	fn        *ir.Func
	isPending bool
}

// A few bytes of source can declare or copy a large array. These stop absurd
// programs before they are spelled out; the emitter holds the format's limits.
const (
	maxWords        = 1 << 21
	maxInstructions = 1 << 21
)

func lower(syntax *ast.Program, info *check.Info, messages *diag.List) *ir.Program {
	l := &lowerer{program: ir.NewProgram(), messages: messages, info: info, objects: make([]storage, info.NumObjects)}
	l.program.Language = "quakec"
	l.setHeaderCRC(syntax, info)
	for _, o := range info.Globals {
		if l.declare(o); l.words > maxWords {
			messages.Errorf(o.Pos, "too many globals and fields: far over the limit of 65536 words")
			return nil
		}
	}
	for _, o := range info.Globals {
		l.initialize(o)
	}
	for _, o := range info.Globals {
		if o.Spec != nil && o.Spec.Body != nil && l.words <= maxWords && l.instructions <= maxInstructions {
			l.function(o)
		}
	}
	return l.program
}

func machineType(t *ast.Type) ir.Type {
	return [...]ir.Type{
		ast.FloatKind: ir.Float, ast.VectorKind: ir.Vector, ast.StringKind: ir.String, ast.EntityKind: ir.Entity,
		ast.IntKind: ir.Float, ast.VariantKind: ir.Vector, ast.NullKind: ir.Float,
		ast.FieldKind: ir.FieldRef, ast.FuncKind: ir.FuncRef, ast.PointerKind: ir.Pointer, ast.StructKind: ir.Void,
	}[t.Kind]
}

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
	if l.words += v.Words(); t.Kind > ast.EntityKind {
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
	if l.words += length; t.Elem.Kind > ast.EntityKind {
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
		s.values = zeros(nil, o.Type)
	case s.isPending || l.depth > maxConstantDepth:
		l.messages.Errorf(o.Pos, "%s is defined by itself, or by a chain of over %d constants", o.Name, maxConstantDepth)
		s.values = zeros(nil, o.Type)
	default:
		s.isPending = true
		s.values = l.constant(o.Spec.Init, o.Type, o)
	}
	return s.values
}

const maxConstantDepth = 1000

// constant lowers e into a function of no account, and sees whether it folded away.
func (l *lowerer) constant(e ast.Expr, t *ast.Type, of *ast.Object) []ir.Value {
	outer := l.Builder
	l.Builder = ir.NewBuilder(l.program, &ir.Func{})
	l.depth++
	values := l.initializer(nil, e, t)
	isConstant := len(l.Func.Code) == 0
	l.depth--
	l.Builder = outer
	for _, v := range values {
		isConstant = isConstant && v.IsConst()
	}
	if !isConstant {
		l.messages.Errorf(e.Pos(), "the initial value of %s must be constant; set it in worldspawn", of.Name)
		return zeros(nil, t)
	}
	return values
}

// setHeaderCRC computes the checksum of the C header that qcc would write for
// what the engine shares. An engine refuses a program whose list is not its own.
func (l *lowerer) setHeaderCRC(syntax *ast.Program, info *check.Info) {
	var globals, fields strings.Builder
	for _, o := range info.Globals {
		list, t := &globals, o.Type
		if o.Role == ast.Field {
			list, t = &fields, t.Elem
		}
		if o.IsSystem {
			names := map[ast.Kind]string{ast.FloatKind: "float", ast.VectorKind: "vec3_t", ast.StringKind: "string_t", ast.FuncKind: "func_t"}
			fmt.Fprintf(list, "\t%s\t%s;\n", cmp.Or(names[t.Kind], "int"), o.Name)
		}
	}
	l.program.HeaderCRC = int32(crc.Sum(fmt.Appendf(nil,
		"\n/* file generated by qcc, do not modify */\n\ntypedef struct\n{\tint\tpad[%d];\n%s} globalvars_t;\n\ntypedef struct\n{\n%s} entvars_t;\n\n",
		progs.ReservedWords, &globals, &fields)))

	// QuakeWorld's, FTEQW's full CSQC and MenuQC have lists of their own.
	switch sum, marker := l.program.HeaderCRC, info.Lookup("end_sys_fields"); {
	case marker == nil || info.Lookup("end_sys_globals") == nil:
		l.messages.Warnf(diag.Pos{File: syntax.Files[0].File, Line: 1, Col: 1},
			"no engine will load this program: it does not declare the engine's globals and fields, up to end_sys_globals and end_sys_fields")
	case sum != progs.HeaderCRC && sum != 54730 && sum != 22390 && sum != 10020:
		l.messages.Warnf(marker.Pos, "no engine will load this program: the globals or fields above here have been changed (checksum %d, not %d); add your own below", sum, progs.HeaderCRC)
	}
}
