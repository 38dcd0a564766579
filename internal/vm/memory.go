package vm

// This is the package's only use of unsafe: other views of the same words.

import (
	"math"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/geom"
)

const (
	maxGlobals = 1 << 16
	// slack follows each memory, so that a vector may start at any valid word.
	slack = 2

	sharedFieldWords = int(unsafe.Sizeof(Fields{}) / 4)
)

// globalWords has a word for every 16-bit operand, so operands need no check.
type globalWords [maxGlobals + slack]uint32

func (g *globalWords) floats() *[maxGlobals + slack]float32 {
	return (*[maxGlobals + slack]float32)(unsafe.Pointer(g))
}

func (g *globalWords) shared() *Globals { return (*Globals)(unsafe.Pointer(g)) }

// Fields returns the fields of entity number n that the engine knows. They never move.
func (m *Machine) Fields(n int) *Fields { return fieldsAt(m.EntityWords(n)) }

func fieldsAt(words []uint32) *Fields {
	return (*Fields)(unsafe.Pointer((*[sharedFieldWords]uint32)(words)))
}

// triple returns the three words that start at a word of either memory.
func triple(first *uint32) *[3]uint32 { return (*[3]uint32)(unsafe.Pointer(first)) }

const instrSize = int(unsafe.Sizeof(instr{}))

// plus is unchecked. decode has seen that every jump lands inside the code, and
// that no instruction can run off its end.
func (in *instr) plus(n int) *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), n*instrSize)) }

// address lets the interpreter measure distances in the code, which never moves.
func (in *instr) address() int { return int(uintptr(unsafe.Pointer(in))) }

// copyLocals is copy for a few words, without the call.
func copyLocals(to, from *uint32, words uint) {
	t, f := unsafe.Pointer(to), unsafe.Pointer(from)
	for words >= 4 {
		words -= 4
		*(*[4]uint32)(unsafe.Add(t, 4*words)) = *(*[4]uint32)(unsafe.Add(f, 4*words))
	}
	for words > 0 {
		words--
		*(*uint32)(unsafe.Add(t, 4*words)) = *(*uint32)(unsafe.Add(f, 4*words))
	}
}

func floatAt(word *uint32) float32 { return *(*float32)(unsafe.Pointer(word)) }

// borrow returns text as a string that changes when text does.
func borrow(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// Words is the memory of the globals or of one entity. A Var's Offset is an index into it.
type Words []uint32

// Float returns the float at an offset.
func (w Words) Float(offset int) float32 { return math.Float32frombits(w[offset]) }

// SetFloat stores a float at an offset.
func (w Words) SetFloat(offset int, f float32) { w[offset] = math.Float32bits(f) }

// Vector returns the vector at an offset.
func (w Words) Vector(offset int) geom.Vec3 {
	return geom.Vec3{w.Float(offset), w.Float(offset + 1), w.Float(offset + 2)}
}

// SetVector stores a vector at an offset.
func (w Words) SetVector(offset int, v geom.Vec3) {
	for i, f := range v {
		w.SetFloat(offset+i, f)
	}
}
