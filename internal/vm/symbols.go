package vm

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Var is a named global or field.
type Var struct {
	Name   string
	Type   progs.Type
	Offset int  // into its Words, with room for its type
	Saved  bool // a saved game holds it
}

// IsZero reports whether all the variable's bits are clear.
func (v Var) IsZero(in Words) bool {
	for _, word := range in[v.Offset:][:v.Type.Words()] {
		if word != 0 {
			return false
		}
	}
	return true
}

// symbols finds things by name. Where a name comes twice, the first counts.
type symbols struct {
	globals, fields         []Var
	globalNames, fieldNames map[string]int
	functions               map[string]Func
}

func (m *Machine) constant(offset int32) string {
	text, _ := m.strings.lookup(String(max(offset, 0)))
	return text
}

func (m *Machine) indexSymbols(extraFields []string) error {
	s := &m.symbols
	s.globals = make([]Var, len(m.file.GlobalDefs))
	for i, d := range m.file.GlobalDefs {
		t := d.Type()
		saved := d.Flags&progs.Saved != 0 && (t == progs.String || t == progs.Float || t == progs.Entity)
		s.globals[i] = Var{m.constant(d.Name), t, int(d.Offset), saved}
	}
	for _, d := range m.file.FieldDefs {
		v := Var{Name: m.constant(d.Name), Type: d.Type(), Offset: int(d.Offset)}
		if v.Type == progs.Void {
			continue // a marker, which takes no room
		}
		if v.Offset+v.Type.Words() > m.stride {
			return fmt.Errorf("field %s is at %d, outside an entity's %d words", v.Name, v.Offset, m.stride)
		}
		// A name such as origin_x is part of a vector, which is saved whole.
		v.Saved = v.Type < progs.Pointer && (len(v.Name) < 2 || v.Name[len(v.Name)-2] != '_')
		s.fields = append(s.fields, v)
	}
	s.globalNames, s.fieldNames = indexNames(s.globals), indexNames(s.fields)
	for _, name := range extraFields {
		if _, ok := s.fieldNames[name]; !ok {
			s.fieldNames[name] = len(s.fields)
			s.fields = append(s.fields, Var{name, progs.Float, m.stride, true})
			m.stride++
		}
	}
	s.functions = make(map[string]Func, len(m.functions))
	for fn := Func(len(m.functions) - 1); fn >= 0; fn-- {
		s.functions[m.FuncName(fn)] = fn
	}
	return nil
}

func indexNames(vars []Var) map[string]int {
	index := make(map[string]int, len(vars))
	for i := len(vars) - 1; i >= 0; i-- {
		index[vars[i].Name] = i
	}
	return index
}

// GlobalVars returns the named globals, in the program's order.
func (m *Machine) GlobalVars() []Var { return m.symbols.globals }

// FieldVars returns the named fields, in the program's order.
func (m *Machine) FieldVars() []Var { return m.symbols.fields }

// Global finds a global by name.
func (m *Machine) Global(name string) (Var, bool) {
	if i, ok := m.symbols.globalNames[name]; ok {
		return m.symbols.globals[i], true
	}
	return Var{}, false
}

// Field finds a field by name.
func (m *Machine) Field(name string) (Var, bool) {
	if i, ok := m.symbols.fieldNames[name]; ok {
		return m.symbols.fields[i], true
	}
	return Var{}, false
}

// Function finds a function by name. It returns 0 if there is none.
func (m *Machine) Function(name string) Func { return m.symbols.functions[name] }

// FuncName returns a function's name, or "" if it is not a function.
func (m *Machine) FuncName(fn Func) string {
	if fn < 0 || int(fn) >= len(m.file.Functions) {
		return ""
	}
	return m.constant(m.file.Functions[fn].Name)
}

// Format returns a variable's value as saved games have it: entities by number,
// functions and fields by name. It never fails.
func (m *Machine) Format(v Var, in Words) string {
	word := in[v.Offset]
	switch v.Type {
	case progs.String:
		return m.Keep(String(word))
	case progs.Float, progs.Vector:
		var text []byte
		for i := range v.Type.Words() {
			text = append(appendExact(text, in.Float(v.Offset+i)), ' ')
		}
		return string(text[:len(text)-1])
	case progs.Entity:
		return strconv.Itoa(int(word/4) / m.stride)
	case progs.Func:
		return m.FuncName(Func(word))
	case progs.Field:
		for _, f := range m.symbols.fields {
			if f.Offset == int(word) {
				return f.Name
			}
		}
	}
	return ""
}

// Parse sets a variable from text, as a map or a saved game has it. Like C, it
// reads as much of a number as makes sense, and the rest of a vector as 0.
func (m *Machine) Parse(v Var, in Words, text string) error {
	switch v.Type {
	case progs.String:
		in[v.Offset] = uint32(m.Intern(text))
	case progs.Float:
		in.SetFloat(v.Offset, float32(Atof(text)))
	case progs.Vector:
		for i := range 3 {
			// A second space in a row stands for a 0, as it does in C.
			var part string
			part, text, _ = strings.Cut(text, " ")
			in.SetFloat(v.Offset+i, float32(Atof(part)))
		}
	case progs.Entity:
		n := int(geom.ToInt(Atof(text)))
		if n < 0 || n >= m.MaxEntities() {
			return fmt.Errorf("%s: entity %s is outside 0 to %d", v.Name, text, m.MaxEntities()-1)
		}
		in[v.Offset] = uint32(m.EntityAt(n))
	case progs.Func:
		fn, ok := m.symbols.functions[text]
		if !ok {
			return fmt.Errorf("%s: %s has no function %q", v.Name, m.name, text)
		}
		in[v.Offset] = uint32(fn)
	case progs.Field:
		field, ok := m.Field(text)
		if !ok {
			return fmt.Errorf("%s: %s has no field %q", v.Name, m.name, text)
		}
		in[v.Offset] = uint32(field.Offset)
	}
	return nil
}
