package builtin

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Slot is a global or a field that a program need not have. One that it lacks,
// the zero value, reads as 0 and ignores what is written.
type Slot struct {
	offset int
	exists bool
}

// GlobalSlot finds a global of a name and a type.
func GlobalSlot(m *vm.Machine, name string, t progs.Type) Slot {
	v, ok := m.Global(name)
	return Slot{v.Offset, ok && v.Type == t}
}

// FieldSlot finds a field of a name and a type.
func FieldSlot(m *vm.Machine, name string, t progs.Type) Slot {
	v, ok := m.Field(name)
	return Slot{v.Offset, ok && v.Type == t}
}

// Exists reports whether the program has it.
func (s Slot) Exists() bool { return s.exists }

// Word returns its bits, as of a string, an entity or a function.
func (s Slot) Word(in vm.Words) uint32 {
	if !s.exists {
		return 0
	}
	return in[s.offset]
}

// SetWord sets its bits.
func (s Slot) SetWord(in vm.Words, word uint32) {
	if s.exists {
		in[s.offset] = word
	}
}

// Float returns its value.
func (s Slot) Float(in vm.Words) float32 {
	if !s.exists {
		return 0
	}
	return in.Float(s.offset)
}

// Int returns its value, truncated.
func (s Slot) Int(in vm.Words) int { return int(geom.ToInt(s.Float(in))) }

// SetFloat sets its value.
func (s Slot) SetFloat(in vm.Words, f float32) {
	if s.exists {
		in.SetFloat(s.offset, f)
	}
}

// Vector returns its value.
func (s Slot) Vector(in vm.Words) geom.Vec3 {
	if !s.exists {
		return geom.Vec3{}
	}
	return in.Vector(s.offset)
}

// SetVector sets its value.
func (s Slot) SetVector(in vm.Words, v geom.Vec3) {
	if s.exists {
		in.SetVector(s.offset, v)
	}
}
