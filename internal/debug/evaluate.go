package debug

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// NoFrame is the frame of an expression that sees only globals.
const NoFrame = -1

// scope is the place from which an expression looks.
type scope struct {
	*Program
	frame    vm.Frame
	depth    int  // of that frame; 0 for none
	readOnly bool // nothing may be assigned
	noCalls  bool
	stepping bool // breakpoints count in the functions that it calls
}

func (d *Debugger) scope(frame int) *scope {
	s := &scope{Program: d.program, readOnly: true}
	if stack := s.VM.Stack(); frame >= 0 && frame < len(stack) {
		s.frame, s.depth = stack[frame], len(stack)-frame
	}
	return s
}

func (s *scope) run(e expr) (v Value, err error) {
	defer catch(&err)
	return e(s), nil
}

func (d *Debugger) evaluate(expression string, frame int, prepare func(*scope)) (Value, error) {
	if d.program == nil {
		return Value{}, ErrNoProgram
	}
	e, err := parse(expression)
	if err != nil {
		return Value{}, err
	}
	s := d.scope(frame)
	prepare(s)
	return s.run(e)
}

// Evaluate works out an expression as a frame sees it. The expression may call
// functions, in which logic does not stop, but may not assign.
func (d *Debugger) Evaluate(expression string, frame int) (Value, error) {
	return d.evaluate(expression, frame, func(*scope) {})
}

// Peek is Evaluate for text that the mouse has merely passed over, which may call nothing.
func (d *Debugger) Peek(expression string, frame int) (Value, error) {
	return d.evaluate(expression, frame, func(s *scope) { s.noCalls = true })
}

// Execute is Evaluate for what someone has typed as a command, which may assign.
func (d *Debugger) Execute(expression string, frame int) (Value, error) {
	return d.evaluate(expression, frame, func(s *scope) { s.readOnly = false })
}

// Call is Execute as a job for Run: logic stops in the functions that it calls.
func (d *Debugger) Call(expression string) (Value, error) {
	return d.evaluate(expression, NoFrame, func(s *scope) { s.readOnly, s.stepping = false, true })
}

// Set gives a variable the value of an expression.
func (d *Debugger) Set(variable Value, expression string, frame int) error {
	v, err := d.Evaluate(expression, frame)
	if err != nil {
		return err
	}
	return variable.assign(v)
}

func (s *scope) locals() Value {
	v := Value{program: s.Program, symbol: new(symbol), home: home{inCall, s.depth}}
	if s.depth > 0 {
		v.symbol = s.Program.locals(s.frame.Func, s.frame.Statement)
	}
	return v
}

// variables returns the groups in which a plain name is looked for, the nearest first.
func (s *scope) variables() []Value {
	globals := s.globals()
	groups := []Value{s.locals()}
	if pkg, _, ok := strings.Cut(s.FuncName(s.frame.Func), "."); ok && globals.symbol.index[pkg] != nil {
		groups = append(groups, globals.member(globals.symbol.index[pkg]))
	}
	return append(groups, globals, Value{program: s.Program, symbol: &s.symbols().constants, home: home{kind: inGlobals}})
}

// find looks in a group for a name, which may be that of a vector's part.
func find(group Value, name string) (Value, bool) {
	if part := group.symbol.index[name]; part != nil {
		return group.member(part), true
	}
	if whole, axis, ok := cutComponent(name); ok && group.symbol.index[whole] != nil && group.symbol.index[whole].typ == progs.Vector {
		return group.member(group.symbol.index[whole]).component(axis), true
	}
	return Value{}, false
}

func (s *scope) lookUp(name string) Value {
	for _, group := range s.variables() {
		if v, ok := find(group, name); ok {
			return v
		}
	}
	switch name {
	case "true", "false":
		return s.truth(name == "true")
	case "nil", "null":
		return s.number(0)
	}
	pkg, _, _ := strings.Cut(s.FuncName(s.frame.Func), ".")
	for _, candidate := range []string{pkg + "." + name, name} {
		if fn, err := s.findFunction(candidate); err == nil {
			return s.function(fn)
		}
	}
	if field, ok := s.VM.Field(name); ok {
		return s.result(progs.Field, uint32(field.Offset))
	}
	if s.hasFunctionsUnder(name) { // a Go package or type that has no variables
		return Value{Name: name, Path: name, program: s.Program, symbol: new(symbol), home: home{kind: inGlobals}}
	}
	if s.IsGo() {
		failf("there is no variable %s here; constants, and package variables that never change, are compiled away", name)
	}
	failf("there is no variable %s here", name)
	return Value{}
}

func (s *scope) hasFunctionsUnder(name string) bool {
	return slices.ContainsFunc(s.bodies, func(fn vm.Func) bool { return strings.HasPrefix(s.FuncName(fn), name+".") })
}

func (s *scope) function(fn vm.Func) Value {
	v := s.result(progs.Func, uint32(fn))
	v.Name = s.FuncName(fn)
	return v
}

func (s *scope) selectPart(v Value, name string) Value {
	part, err := s.findPart(v, name)
	if err != nil {
		panic(mistake{err})
	}
	return part
}

func (s *scope) findPart(v Value, name string) (Value, error) {
	if part, ok := find(v, name); ok {
		return part, nil
	}
	switch axis := strings.Index("xyz", strings.ToLower(name)); {
	case v.symbol.typ == progs.Vector && len(name) == 1 && axis >= 0:
		return v.component(axis), nil
	case v.symbol.typ == progs.Entity:
		return s.findField(v, name)
	case v.symbol.typ == progs.Void && v.home.kind == inGlobals:
		if fn, err := s.findFunction(v.Path + "." + name); err == nil {
			return s.function(fn), nil
		}
	case v.isPointer():
		for _, part := range v.Parts() {
			if part.Name == name {
				return part, nil
			}
		}
		return Value{}, fmt.Errorf("%s is %s, and the program reads no plain field %s through such a pointer", v.Name, v, name)
	}
	return Value{}, fmt.Errorf("%s is %s, and has no %s", v.Name, kindOf(v), name)
}

func (s *scope) findField(entity Value, name string) (Value, error) {
	n, ok := s.entityNumber(entity.bits()[0])
	if !ok {
		return Value{}, fmt.Errorf("%s is %s", entity.Name, entity)
	}
	names := s.symbols()
	fields := names.fieldsNamed(name)
	for _, field := range fields {
		if len(fields) == 1 || strings.HasSuffix(entity.symbol.sourceType, "."+field.owner) {
			return s.field(n, field), nil
		}
	}
	if len(fields) > 1 {
		var choices []string
		for _, field := range fields {
			choices = append(choices, field.owner+"."+name)
		}
		return Value{}, fmt.Errorf("the field %s could be %s", name, someOf(choices))
	}
	if owner := names.owners.index[name]; name == "Entity" {
		entity.symbol = &symbol{typ: progs.Entity, offset: entity.symbol.offset}
		return entity, nil
	} else if owner != nil {
		return s.field(n, owner), nil
	}
	if whole, axis, ok := cutComponent(name); ok {
		if v, err := s.findField(entity, whole); err == nil && v.symbol.typ == progs.Vector {
			return v.component(axis), nil
		}
	}
	return Value{}, fmt.Errorf("entities have no field %s", name)
}

func (s *scope) element(v, index Value) Value {
	if index.symbol.typ != progs.Float {
		failf("an index is a number, not %s", kindOf(index))
	}
	i := int(geom.ToInt(index.floats()[0]))
	if v.symbol.typ == progs.Vector && i >= 0 && i < 3 {
		return v.component(i)
	}
	part, ok := find(v, fmt.Sprintf("[%d]", i))
	if !ok {
		failf("%s has no element %d", v.Name, i)
	}
	return part
}

func (s *scope) operate(op string, a, b Value) Value {
	x, y, ta, tb := a.floats(), b.floats(), a.symbol.typ, b.symbol.typ
	each := func(f func(i int) float32) Value { return s.vector([3]float32{f(0), f(1), f(2)}) }
	switch {
	case (op == "==" || op == "!=") && ta != progs.Void && (ta == tb || a.isNull() || b.isNull()):
		equal := a.bits() == b.bits()
		if ta == progs.String || tb == progs.String {
			equal = a.string() == b.string()
		} else if ta == tb && (ta == progs.Float || ta == progs.Vector) {
			equal = x == y
		}
		return s.truth(equal == (op == "=="))
	case ta == progs.Float && tb == progs.Float:
		return s.arithmetic(op, x[0], y[0])
	case ta == progs.Vector && tb == progs.Vector && op == "+":
		return each(func(i int) float32 { return x[i] + y[i] })
	case ta == progs.Vector && tb == progs.Vector && op == "-":
		return each(func(i int) float32 { return x[i] - y[i] })
	case ta == progs.Vector && tb == progs.Vector && op == "*":
		return s.number(float32(x[0]*y[0]) + float32(x[1]*y[1]) + float32(x[2]*y[2]))
	case ta == progs.Vector && tb == progs.Float && op == "*":
		return each(func(i int) float32 { return x[i] * y[0] })
	case ta == progs.Float && tb == progs.Vector && op == "*":
		return each(func(i int) float32 { return x[0] * y[i] })
	case ta == progs.Vector && tb == progs.Float && op == "/":
		return each(func(i int) float32 { return x[i] / y[0] })
	}
	failf("%s does not take %s and %s", op, kindOf(a), kindOf(b))
	return Value{}
}

func (s *scope) arithmetic(op string, x, y float32) Value {
	switch op {
	case "+":
		return s.number(x + y)
	case "-":
		return s.number(x - y)
	case "*":
		return s.number(x * y)
	case "/":
		return s.number(x / y)
	case "%":
		return s.number(float32(math.Mod(float64(x), float64(y))))
	case "&":
		return s.number(float32(geom.ToInt(x) & geom.ToInt(y)))
	case "|":
		return s.number(float32(geom.ToInt(x) | geom.ToInt(y)))
	}
	return s.truth(op == "<" && x < y || op == "<=" && x <= y || op == ">" && x > y || op == ">=" && x >= y)
}
