package protocol

import (
	"encoding/binary"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Writer builds a message. It grows as needed: whoever sends it checks Len against the limit.
type Writer struct {
	Dialect
	Data []byte
}

// Len returns the size of the message so far.
func (w *Writer) Len() int { return len(w.Data) }

// Reset empties the message and keeps its memory.
func (w *Writer) Reset() { w.Data = w.Data[:0] }

// Svc writes a server's opcode.
func (w *Writer) Svc(op Svc) { w.Byte(int(op)) }

// Clc writes a client's opcode.
func (w *Writer) Clc(op Clc) { w.Byte(int(op)) }

// Byte writes the low 8 bits of v.
func (w *Writer) Byte(v int) { w.Data = append(w.Data, byte(v)) }

// Short writes the low 16 bits of v.
func (w *Writer) Short(v int) { w.Data = binary.LittleEndian.AppendUint16(w.Data, uint16(v)) }

// Long writes the low 32 bits of v.
func (w *Writer) Long(v int) { w.Data = binary.LittleEndian.AppendUint32(w.Data, uint32(v)) }

// Float writes v exactly.
func (w *Writer) Float(v float32) { w.Long(int(math.Float32bits(v))) }

// Bytes writes data as it is.
func (w *Writer) Bytes(data []byte) { w.Data = append(w.Data, data...) }

// Text writes s, up to any NUL in it, and a NUL.
func (w *Writer) Text(s string) {
	for i := 0; i < len(s) && s[i] != 0; i++ {
		w.Data = append(w.Data, s[i])
	}
	w.Byte(0)
}

// round takes halves away from zero. C: Q_rint.
func round(v float64) int { return int(geom.ToInt(v + math.Copysign(0.5, v))) }

// Coord writes a distance.
func (w *Writer) Coord(v float32) {
	switch {
	case w.Flags&FloatCoord != 0:
		w.Float(v)
	case w.Flags&Int32Coord != 0:
		w.Long(round(float64(v * 16)))
	case w.Flags&Coord24 != 0:
		w.Short(int(geom.ToInt(v)))
		w.Byte(int(geom.ToInt(v*255) % 255))
	default:
		w.Short(round(float64(v * 8)))
	}
}

// Point writes three coordinates.
func (w *Writer) Point(p geom.Vec3) {
	for _, v := range p {
		w.Coord(v)
	}
}

// Angle writes an entity's angle.
func (w *Writer) Angle(degrees float32) {
	if w.Flags&(FloatAngle|ShortAngle) != 0 {
		w.fineAngle(degrees)
	} else {
		w.Byte(round(float64(degrees) * 256 / 360))
	}
}

func (w *Writer) fineAngle(degrees float32) {
	if w.Flags&FloatAngle != 0 {
		w.Float(degrees)
	} else {
		w.Short(round(float64(degrees) * 65536 / 360))
	}
}

// byteIf writes v if one of the bits is set.
func (w *Writer) byteIf(bits uint32, v int) {
	if bits != 0 {
		w.Byte(v)
	}
}

// index writes a number in one byte, or in two if wide has a bit set.
func (w *Writer) index(wide uint32, v int) {
	w.Byte(v)
	w.byteIf(wide, v>>8)
}

// flag returns bit if the condition holds, and otherwise 0.
func flag(condition bool, bit uint32) uint32 {
	if condition {
		return bit
	}
	return 0
}

// Both entity updates and client data announce their third and fourth bytes of flags by these.
const (
	extend1 = 1 << 15
	extend2 = 1 << 23
)

func withExtensions(bits uint32) uint32 {
	return bits | flag(bits >= 1<<16, extend1) | flag(bits >= 1<<24, extend2)
}

func (w *Writer) extensions(bits uint32) {
	w.byteIf(bits&extend1, int(bits>>16))
	w.byteIf(bits&extend2, int(bits>>24))
}
