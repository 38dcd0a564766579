package vm

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Builtin is a function that the engine provides.
type Builtin struct {
	Name   string
	Number int // 0 if programs can bind it only by name
	// Func reads its arguments with Float, Vector, Text and the like, and
	// answers with one of the Return methods.
	Func func(m *Machine)
}

// Bind connects the program's declarations to builtins. A declaration with a
// number is bound by it; one with the number 0 by its name, in any letter case.
// A later builtin replaces an earlier one.
func (m *Machine) Bind(builtins ...Builtin) {
	m.bound = append(m.bound, builtins...)
	for i := 1; i < len(m.functions); i++ {
		number := -int(m.file.Functions[i].FirstStatement)
		if number < 0 {
			continue
		}
		name := m.FuncName(Func(i))
		for _, b := range builtins {
			if number == 0 && strings.EqualFold(name, b.Name) || number != 0 && number == b.Number {
				m.functions[i].builtin = b.Func
			}
		}
	}
}

// Bound returns the builtins that Bind has been given, declared or not, in that order.
func (m *Machine) Bound() []Builtin { return m.bound }

// Unbound returns the builtins that the program declares and Bind has not
// supplied. Calling one is an error.
func (m *Machine) Unbound() []Func {
	var missing []Func
	for i := 1; i < len(m.functions); i++ {
		if fn := &m.functions[i]; fn.first == 0 && fn.builtin == nil {
			missing = append(missing, Func(i))
		}
	}
	return missing
}

// CallBuiltin runs a builtin for Go code, which has put argc arguments in place as for Run.
func (m *Machine) CallBuiltin(b Builtin, argc int) {
	m.argc = argc
	b.Func(m)
}

// Invoke is Call for a function that may be a builtin, which is told that it has that many arguments.
func (m *Machine) Invoke(fn Func, arguments int) {
	if fn <= 0 || int(fn) >= len(m.functions) || m.functions[fn].builtin == nil {
		m.Call(fn)
		return
	}
	defer func(outer int) { m.argc = outer }(m.argc)
	m.argc = arguments
	m.functions[fn].builtin(m)
}

// NumArgs returns the number of arguments that the running builtin was given.
func (m *Machine) NumArgs() int { return m.argc }

func parm(i int) int { return progs.OffsetParm0 + 3*i }

// Word returns the bits of a builtin's argument i.
func (m *Machine) Word(i int) uint32 { return m.globals[parm(i)] }

// Float returns a builtin's argument i.
func (m *Machine) Float(i int) float32 { return m.globals.floats()[parm(i)] }

// Int returns a builtin's float argument i, truncated.
func (m *Machine) Int(i int) int { return int(geom.ToInt(m.Float(i))) }

// Vector returns a builtin's argument i.
func (m *Machine) Vector(i int) geom.Vec3 { return geom.Vec3(m.globals.floats()[parm(i):]) }

// Components is Vector for code that must be fast: Go keeps no array in registers.
func (m *Machine) Components(i int) (x, y, z float32) {
	f := m.globals.floats()
	return f[parm(i)], f[parm(i)+1], f[parm(i)+2]
}

// Text returns a builtin's string argument i, on the terms of Lookup.
func (m *Machine) Text(i int) string { return m.Lookup(String(m.Word(i))) }

// Entity returns the number of a builtin's entity argument i.
func (m *Machine) Entity(i int) int { return m.Number(Entity(m.Word(i))) }

// ReturnWord sets the bits of a builtin's result.
func (m *Machine) ReturnWord(word uint32) { m.globals[progs.OffsetReturn] = word }

// ReturnFloat sets a builtin's result.
func (m *Machine) ReturnFloat(f float32) { m.globals.floats()[progs.OffsetReturn] = f }

// ReturnBool sets a builtin's result to 1 or 0.
func (m *Machine) ReturnBool(b bool) { m.ReturnWord(truth(b)) }

// ReturnVector sets a builtin's result.
func (m *Machine) ReturnVector(v geom.Vec3) {
	f := m.globals.floats()
	f[progs.OffsetReturn], f[progs.OffsetReturn+1], f[progs.OffsetReturn+2] = v[0], v[1], v[2]
}

// ReturnEntity sets a builtin's result to entity number n.
func (m *Machine) ReturnEntity(n int) { m.ReturnWord(uint32(m.EntityAt(n))) }

// ReturnText sets a builtin's result to a temporary copy of text.
func (m *Machine) ReturnText(text []byte) { m.ReturnWord(uint32(m.Temp(text))) }
