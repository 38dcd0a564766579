package protocol

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Reader takes a message apart. Past the end it gives zeros and sets Overrun,
// so a parser checks once for each command.
type Reader struct {
	Dialect
	Data    []byte // what is left
	Overrun bool
}

// Reset starts on another message.
func (r *Reader) Reset(message []byte) { r.Data, r.Overrun = message, false }

// More reports whether anything is left.
func (r *Reader) More() bool { return len(r.Data) > 0 }

func (r *Reader) take(n int) (word [4]byte) {
	if len(r.Data) < n {
		r.Data, r.Overrun = nil, true
		return word
	}
	copy(word[:], r.Data[:n])
	r.Data = r.Data[n:]
	return word
}

// Byte reads an unsigned byte.
func (r *Reader) Byte() int { return int(r.take(1)[0]) }

// Char reads a signed byte.
func (r *Reader) Char() int { return int(int8(r.Byte())) }

// UShort reads 16 unsigned bits.
func (r *Reader) UShort() int {
	word := r.take(2)
	return int(binary.LittleEndian.Uint16(word[:]))
}

// Short reads 16 signed bits.
func (r *Reader) Short() int { return int(int16(r.UShort())) }

// Long reads 32 signed bits.
func (r *Reader) Long() int {
	word := r.take(4)
	return int(int32(binary.LittleEndian.Uint32(word[:])))
}

// Float reads a number. NaN and infinities, which no honest peer sends, read as 0.
func (r *Reader) Float() float32 {
	v := math.Float32frombits(uint32(r.Long()))
	if v-v != 0 {
		return 0
	}
	return v
}

// Text reads up to a NUL, or the end of the message.
func (r *Reader) Text() string {
	var text []byte
	text, r.Data, _ = bytes.Cut(r.Data, []byte{0})
	return string(text)
}

// Coord reads a distance.
func (r *Reader) Coord() float32 {
	switch {
	case r.Flags&FloatCoord != 0:
		return r.Float()
	case r.Flags&Int32Coord != 0:
		return float32(float64(r.Long()) / 16)
	case r.Flags&Coord24 != 0:
		return float32(float64(r.Short()) + float64(r.Byte())/255)
	}
	return float32(r.Short()) / 8
}

// Point reads three coordinates.
func (r *Reader) Point() geom.Vec3 { return geom.Vec3{r.Coord(), r.Coord(), r.Coord()} }

// Angle reads an entity's angle.
func (r *Reader) Angle() float32 {
	if r.Flags&(FloatAngle|ShortAngle) != 0 {
		return r.fineAngle()
	}
	return float32(r.Char()) * (360.0 / 256)
}

func (r *Reader) fineAngle() float32 {
	if r.Flags&FloatAngle != 0 {
		return r.Float()
	}
	return float32(float64(r.Short()) * (360.0 / 65536))
}

// byteOr reads a byte if one of the bits is set, and otherwise returns fallback.
func (r *Reader) byteOr(bits uint32, fallback int) int {
	if bits != 0 {
		return r.Byte()
	}
	return fallback
}

func (r *Reader) index(wide uint32) int { return r.Byte() | r.byteOr(wide, 0)<<8 }

// highByte replaces the upper byte of v, if one of the bits says that it follows.
func (r *Reader) highByte(bits uint32, v int) int { return v&0xff | r.byteOr(bits, v>>8)<<8 }

func (r *Reader) extensions(bits uint32) uint32 {
	bits |= uint32(r.byteOr(bits&extend1, 0)) << 16
	return bits | uint32(r.byteOr(bits&extend2, 0))<<24
}

// Varint reads a number of seven bits to a byte, the lowest first.
func (r *Reader) Varint() uint64 {
	value, size := binary.Uvarint(r.Data)
	if size <= 0 {
		r.Data, r.Overrun = nil, true
		return 0
	}
	r.Data = r.Data[size:]
	return value
}
