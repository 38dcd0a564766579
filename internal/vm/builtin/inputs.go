package builtin

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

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
	const tick, longest = protocol.TickSeconds, 0.1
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
