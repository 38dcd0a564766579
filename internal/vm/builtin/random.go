package builtin

import "math/rand/v2"

// Random gives game logic its 15-bit random numbers. The zero value is ready,
// and gives the same numbers on every machine.
type Random struct {
	// Closed lets random() return exactly 0 and 1, as it did in the original game.
	Closed bool

	source rand.PCG
	pinned bool
	value  int
}

const randomRange = 1 << 15

// Seed starts the sequence that belongs to seed.
func (r *Random) Seed(seed uint64) { r.source.Seed(seed, 0) }

// State returns the place in the sequence.
func (r *Random) State() []byte {
	state, _ := r.source.MarshalBinary() // it cannot fail
	return state
}

// SetState goes back to a place that State gave. Anything else changes nothing.
func (r *Random) SetState(state []byte) { _ = r.source.UnmarshalBinary(state) }

// Unpin lets the sequence go on.
func (r *Random) Unpin() { r.pinned = false }

// Pin makes every number the one nearest to fraction, from 0 to 1, until Unpin.
func (r *Random) Pin(fraction float32) {
	r.pinned, r.value = true, int(max(0, min(fraction*randomRange, randomRange-1)))
}

// Int returns a number from 0 to 32767. C: rand.
func (r *Random) Int() int {
	if r.pinned {
		return r.value
	}
	return int(r.source.Uint64() >> 49)
}

// Float returns a number between 0 and 1.
func (r *Random) Float() float32 {
	if r.Closed {
		return float32(r.Int()) / (randomRange - 1)
	}
	return (float32(r.Int()) + 0.5) / randomRange
}
