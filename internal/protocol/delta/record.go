// Package delta is the denser way in which one Temblor describes the world to another.
//
// Quake's server repeats, in every packet, all the ways in which each entity
// differs from its baseline. Here everything is a record of numbers, the server
// remembers the tick at which each number last changed, and the client says
// which packet it has last received. A packet then carries only the numbers
// that have changed since the client acknowledged their record. They are whole
// values, not differences, so any packet that arrives is enough to put the
// client right, and whatever does not fit in one can wait for the next.
//
// The client expands each packet into the message that an ordinary server would
// have sent. So the rest of the client, and the demos it records, know nothing of this.
package delta

import (
	"encoding/binary"
	"math/bits"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// The negotiation. A client that finds Banner in the server's greeting sends
// Request as a command, and from then on both use these opcodes.
const (
	Banner  = "\nTEMBLOR SERVER"
	Request = "temblor_delta_1"

	SvcFrame protocol.Svc = 100
	ClcMoves protocol.Clc = 100
)

// A layout gives the bytes that each field of a record takes; 0 is as few as its value needs.
// Fields that change most often come first, so that the mask of those sent is usually one byte.
type layout []uint8

// history is a record, and the tick at which each of its fields last changed.
type history struct {
	values    []int32
	changedAt []uint32
	newest    uint32 // the latest of changedAt
}

func newHistory(fields int) history {
	return history{values: make([]int32, fields), changedAt: make([]uint32, fields)}
}

func (h *history) set(values []int32, tick uint32) {
	for i, v := range values {
		if v != h.values[i] {
			h.values[i], h.changedAt[i], h.newest = v, tick, tick
		}
	}
}

// since returns the mask of the fields that have changed after a tick.
func (h *history) since(tick uint32) (mask uint64) {
	for i := 0; h.newest > tick && i < len(h.changedAt); i++ {
		if h.changedAt[i] > tick {
			mask |= 1 << i
		}
	}
	return mask
}

func nonZero(values []int32) (mask uint64) {
	for i, v := range values {
		if v != 0 {
			mask |= 1 << i
		}
	}
	return mask
}

func (l layout) write(w *protocol.Writer, values []int32, mask uint64) {
	w.Data = binary.AppendUvarint(w.Data, mask)
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask)
		if l[i] == 0 {
			w.Data = binary.AppendVarint(w.Data, int64(values[i]))
		}
		for n := range l[i] {
			w.Byte(int(values[i] >> (8 * n)))
		}
	}
}

// read replaces the fields that were sent. Those of a fixed size come back sign-extended.
func (l layout) read(r *protocol.Reader, values []int32) {
	mask := r.Varint()
	if mask>>len(l) != 0 {
		r.Data, r.Overrun = nil, true
		return
	}
	for ; mask != 0; mask &= mask - 1 {
		switch i := bits.TrailingZeros64(mask); l[i] {
		case 0:
			zigzag := r.Varint()
			values[i] = int32(zigzag>>1) ^ -int32(zigzag&1)
		case 1:
			values[i] = int32(r.Char())
		case 2:
			values[i] = int32(r.Short())
		default:
			values[i] = int32(r.Long())
		}
	}
}

func boolToInt(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
