// Package vm runs QuakeC, the language of the game's rules.
//
// A program sees two memories, both flat arrays of 32-bit words: its globals,
// and the entities, which all have the same fields. The engine looks at the
// very same words through the Globals and Fields structs, so nothing is ever
// copied between the two. Whatever bytecode cannot do for itself, from a
// square root to a sound, is a builtin: a Go function bound by number or name.
//
// Bytecode is untrusted. It is checked once, when it is loaded, which leaves
// the interpreter only entity addresses and function values to check as it
// runs. A fault unwinds to the nearest Protect as an *Error.
//
// Its counterparts in the C engine are pr_exec.c and part of pr_edict.c.
package vm

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
)

// The limits of a program. All but the last are Ironwail's.
const (
	MaxDepth      = 1024      // nested calls
	MaxLocals     = 16384     // words of locals in those calls together
	MaxStatements = 0x1000000 // in one call from the engine
	MaxEntities   = 32000
	MaxMemory     = 1 << 30 // bytes for all the entities
)

// Options say how much room a program gets.
type Options struct {
	// MaxEntities counts the world. Zero means 600, as in the original game.
	MaxEntities int
	// Fields names float fields to add if the program lacks them.
	Fields []string
	// Source, if not nil, gives stack traces their lines.
	Source *srcmap.Map
	// Recycle is a machine that is no longer needed. The new one may take its memory.
	Recycle *Machine
}

// Machine is a loaded program and its memory. It is for one goroutine at a time.
type Machine struct {
	// G is the globals that the program shares with the engine.
	G *Globals
	// WorldLocked makes it an error for bytecode to assign to entity 0.
	WorldLocked bool
	// AbsBoxWritten is set once bytecode has assigned to any absmin or absmax.
	// Until then, which is usually for ever, the engine may trust copies of them.
	AbsBoxWritten bool

	globals  *globalWords
	entities []uint32 // those in use; the capacity is all there can be, and some slack
	stride   int      // words in an entity
	maxWords int

	code      []instr // one for each statement, then the epilogue
	functions []function
	calls     callStack
	fuel      int    // statements left to this call from the engine
	fuelMark  int    // the fuel, times instrSize, when the running function was last charged
	first     *instr // of the code that interpret is running
	horizon   int    // see interpret
	spent     uint64
	pc        int // the statement being run; set only while Go code runs on its behalf
	argc      int

	stepper
	bound   []Builtin // all that Bind was given
	strings stringTable
	symbols symbols
	name    string
	file    *progs.File
	source  *srcmap.Map
}

// function is a progs.Function that has been checked, in the form a call wants.
type function struct {
	first      int32 // the first statement; 0 for a builtin or the null function
	firstLocal uint16
	numLocals  uint16
	numParms   uint8                     // in words
	parms      [3 * progs.MaxParms]uint8 // the global that each comes from
	executed   uint64                    // statements, times instrSize
	builtin    func(*Machine)
}

// New checks a program, from the file called name, and gives it memory that
// holds the world and no other entity. The machine never changes file.
func New(name string, file *progs.File, opts Options) (*Machine, error) {
	m := &Machine{name: name, file: file, source: opts.Source, fuel: MaxStatements, globals: new(globalWords)}
	if err := m.load(opts); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func (m *Machine) load(opts Options) (err error) {
	f := m.file
	switch {
	case len(f.Globals) > maxGlobals:
		return fmt.Errorf("has %d globals, but statements can name only %d", len(f.Globals), maxGlobals)
	case f.EntityFields < 0 || f.EntityFields > maxGlobals:
		return fmt.Errorf("has %d entity fields, outside 0 to %d", f.EntityFields, maxGlobals)
	case len(f.Functions) == 0:
		return fmt.Errorf("has no functions")
	}
	copy(m.globals[:], f.Globals)
	m.G = m.globals.shared()
	m.strings.init(f.Strings)
	m.code = decode(f)
	m.functions = make([]function, len(f.Functions))
	for i := 1; i < len(f.Functions); i++ {
		if m.functions[i], err = checkFunction(&f.Functions[i], len(f.Statements)); err != nil {
			return fmt.Errorf("function %s: %w", m.FuncName(Func(i)), err)
		}
	}
	m.stride = max(int(f.EntityFields), sharedFieldWords)
	if err := m.indexSymbols(opts.Fields); err != nil {
		return err
	}
	return m.reserve(opts)
}

func checkFunction(f *progs.Function, statements int) (function, error) {
	if f.FirstStatement <= 0 {
		return function{}, nil
	}
	if int(f.FirstStatement) >= statements {
		return function{}, fmt.Errorf("starts at statement %d of %d", f.FirstStatement, statements)
	}
	fn := function{first: f.FirstStatement, firstLocal: uint16(f.FirstLocal), numLocals: uint16(f.NumLocals)}
	// A compiler passes any further parameters through globals of its own.
	for i, size := range f.ParmSizes[:min(max(f.NumParms, 0), progs.MaxParms)] {
		if size > 3 {
			return function{}, fmt.Errorf("parameter %d has %d words, more than a vector", i+1, size)
		}
		for word := range size {
			fn.parms[fn.numParms] = progs.OffsetParm0 + 3*uint8(i) + word
			fn.numParms++
		}
	}
	words := max(int64(f.NumLocals), int64(fn.numParms))
	if f.FirstLocal < 0 || f.NumLocals < 0 || words >= maxGlobals || int64(f.FirstLocal)+words > maxGlobals {
		return function{}, fmt.Errorf("its %d locals at %d are outside the globals", f.NumLocals, f.FirstLocal)
	}
	return fn, nil
}

func (m *Machine) reserve(opts Options) error {
	count := min(opts.MaxEntities, MaxEntities)
	if count <= 0 {
		count = 600
	}
	if int64(count)*int64(m.stride) > MaxMemory/4 {
		return fmt.Errorf("%d entities of %d fields need more than %d MB", count, m.stride, MaxMemory>>20)
	}
	m.maxWords = count * m.stride
	// Pages that no entity reaches are never touched, so they cost nothing
	// until the collector has to clear them for reuse. Recycling avoids that.
	if old := opts.Recycle; old != nil && cap(old.entities) >= m.maxWords+slack {
		m.entities, old.entities = old.entities[:0], nil
	} else {
		m.entities = make([]uint32, 0, m.maxWords+slack)
	}
	m.SetNumEntities(1)
	return nil
}

// File returns the program as it was loaded.
func (m *Machine) File() *progs.File { return m.file }

// NumEntities returns the number of entities in memory, with the world.
func (m *Machine) NumEntities() int { return len(m.entities) / m.stride }

// MaxEntities returns the number of entities that there is room for.
func (m *Machine) MaxEntities() int { return m.maxWords / m.stride }

// SetNumEntities makes the first n entities addressable, from 1 to MaxEntities.
// New ones are zero. Which of them are in use is for the caller to know.
func (m *Machine) SetNumEntities(n int) {
	old := len(m.entities)
	m.entities = m.entities[: n*m.stride : cap(m.entities)]
	if old < len(m.entities) {
		clear(m.entities[old:])
	}
}

// EntityAt returns the value by which bytecode knows entity number n.
func (m *Machine) EntityAt(n int) Entity { return Entity(4 * n * m.stride) }

// Number is the inverse of EntityAt. It fails for a value that is not an entity.
func (m *Machine) Number(e Entity) int {
	size := uint32(4 * m.stride)
	if uint32(e)%size != 0 || uint32(e)/4 >= uint32(len(m.entities)) {
		m.Failf("%d is not an entity", e)
	}
	return int(uint32(e) / size)
}

// EntityWords returns all the memory of entity number n. It never moves.
func (m *Machine) EntityWords(n int) Words { return m.entities[n*m.stride : (n+1)*m.stride] }

// GlobalWords returns the memory of the globals.
func (m *Machine) GlobalWords() Words { return m.globals[:] }
