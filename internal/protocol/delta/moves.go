package delta

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Redundancy is how many of its latest moves a client puts in each packet.
// The server misses a move only if that many packets in a row are lost.
const Redundancy = 12

// Moves is a client's packet. It holds no lengths of time: each move is one
// tick, and the server runs no more of them than it has run ticks.
type Moves struct {
	Frame  uint16 // the last that the client received
	Newest uint16 // the number of the last move in List
	List   []protocol.Move
}

const (
	moveFields  = 8
	stepsInTurn = 65536.0 / 360
)

var moveLayout = layout{2, 2, 2, 2, 1, 2, 1, 2}

func packMove(m *protocol.Move) [moveFields]int32 {
	angle := func(axis int) int32 { return quantize(m.Angles[axis], stepsInTurn, 16) }
	speed := func(v float32) int32 { return int32(int16(geom.ToInt(v))) }
	return [...]int32{angle(geom.Yaw), angle(geom.Pitch), speed(m.Forward), speed(m.Side), int32(int8(m.Buttons)), speed(m.Up), int32(int8(m.Impulse)), angle(geom.Roll)}
}

func unpackMove(r *[moveFields]int32) protocol.Move {
	angle := func(i int) float32 { return float32(float64(r[i]) / stepsInTurn) }
	return protocol.Move{
		Angles: geom.Vec3{angle(1), angle(0), angle(7)}, Forward: float32(r[2]), Side: float32(r[3]), Up: float32(r[5]),
		Buttons: uint8(r[4]), Impulse: uint8(r[6]),
	}
}

// Round returns a move as the server will read it, which is the one to predict with.
func Round(m protocol.Move) protocol.Move {
	record := packMove(&m)
	return unpackMove(&record)
}

// Write writes the command that carries m, with each move as its changes from the one before.
func (m *Moves) Write(w *protocol.Writer) {
	w.Clc(ClcMoves)
	w.Short(int(m.Frame))
	w.Short(int(m.Newest))
	w.Byte(len(m.List))
	var last [moveFields]int32
	for i := range m.List {
		record, mask := packMove(&m.List[i]), uint64(0)
		for field, v := range record {
			mask |= uint64(boolToInt(v != last[field])) << field
		}
		moveLayout.write(w, record[:], mask)
		last = record
	}
}

// Read reads the operands of ClcMoves, reusing List's memory. On a fault it sets the reader's Overrun.
func (m *Moves) Read(r *protocol.Reader) {
	m.Frame, m.Newest, m.List = uint16(r.UShort()), uint16(r.UShort()), m.List[:0]
	count := r.Byte()
	r.Overrun = r.Overrun || count > Redundancy
	var record [moveFields]int32
	for len(m.List) < count && !r.Overrun {
		moveLayout.read(r, record[:])
		m.List = append(m.List, unpackMove(&record))
	}
}
