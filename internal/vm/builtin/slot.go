package builtin

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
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

// Inputs are the globals through which logic on both sides sees one of a player's moves.
type Inputs struct {
	globals                                           vm.Words
	seconds, angles, wish, buttons, impulse, sequence Slot
}

// NewInputs finds them in a program.
func NewInputs(m *vm.Machine) Inputs {
	number := func(name string) Slot { return GlobalSlot(m, name, progs.Float) }
	return Inputs{
		globals: m.GlobalWords(),
		angles:  GlobalSlot(m, "input_angles", progs.Vector), wish: GlobalSlot(m, "input_movevalues", progs.Vector),
		seconds: number("input_timelength"), buttons: number("input_buttons"), impulse: number("input_impulse"), sequence: number("input_sequence"),
	}
}

// Set describes a move.
func (in *Inputs) Set(m *protocol.Move, seconds float64, sequence int) {
	g := in.globals
	in.seconds.SetFloat(g, float32(seconds))
	in.angles.SetVector(g, m.Angles)
	in.wish.SetVector(g, geom.Vec3{m.Forward, m.Side, m.Up})
	in.buttons.SetFloat(g, float32(m.Buttons))
	in.impulse.SetFloat(g, float32(m.Impulse))
	in.sequence.SetFloat(g, float32(sequence))
}

// Get returns the move as logic has left it. It lasts for at most a tenth of a second.
func (in *Inputs) Get() (m protocol.Move, seconds float64) {
	const tick, longest = 1.0 / 72, 0.1
	g := in.globals
	wish := in.wish.Vector(g)
	m = protocol.Move{
		Angles: in.angles.Vector(g), Forward: wish[0], Side: wish[1], Up: wish[2],
		Buttons: uint8(in.buttons.Int(g)), Impulse: uint8(in.impulse.Int(g)),
	}
	switch length := in.seconds.Float(g); {
	case length == float32(tick): // the server's is in double precision
		return m, tick
	case length > 0:
		return m, min(float64(length), longest)
	}
	return m, 0
}
