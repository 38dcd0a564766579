// Package progs reads and writes progs.dat, the compiled game logic.
//
// The machine it is written for has no registers and no expression stack.
// Every operand is one of up to 65,536 global words, which hold constants,
// variables, parameters and temporaries alike, and a statement is an opcode
// with three such addresses. Its counterpart in the C engine is pr_comp.h.
package progs

import "github.com/temblor-engine/temblor/internal/format/raw"

const (
	// Version is the only layout that every Quake engine runs.
	Version = 6
	// HeaderCRC identifies the list of globals and fields that game logic shares with the engine.
	HeaderCRC = 5927
)

// The first globals pass values to and from functions, three words to each.
const (
	OffsetReturn  = 1
	OffsetParm0   = 4
	MaxParms      = 8
	ReservedWords = OffsetParm0 + 3*MaxParms
)

// File is a program.
type File struct {
	HeaderCRC    int32
	Statements   []Statement
	GlobalDefs   []Def
	FieldDefs    []Def
	Functions    []Function
	Strings      []byte   // each ends in NUL; a string value is an offset here
	Globals      []uint32 // the initial values
	EntityFields int32    // the number of words in an entity
}

// String returns the string at an offset, or "" for one outside the table.
func (f *File) String(offset int32) string {
	if offset < 0 || int(offset) >= len(f.Strings) {
		return ""
	}
	return raw.Name(f.Strings[offset:])
}

// Statement is one instruction. A jump's distance is an operand read as int16.
type Statement struct {
	Op      Op
	A, B, C uint16
}

// Type is the type of a global or a field.
type Type uint16

// The types. All take one word, except that a vector takes three.
const (
	Void Type = iota
	String
	Float
	Vector
	Entity
	Field
	Func
	Pointer
)

// Words returns the size of a value of the type.
func (t Type) Words() int {
	if t == Vector {
		return 3
	}
	return 1
}

// Saved is set in the Flags of a global that saved games hold.
const Saved = 1 << 15

// Def names a global or a field.
type Def struct {
	Flags  uint16 // the Type, and perhaps Saved
	Offset uint16
	Name   int32
}

// Type returns the type of what d names.
func (d Def) Type() Type { return Type(d.Flags &^ Saved) }

// Function describes bytecode, or a builtin that the engine provides.
type Function struct {
	FirstStatement int32 // negative for the builtin of that number
	FirstLocal     int32 // the parameters come first among the locals
	NumLocals      int32 // words saved on entry and restored on return
	_              int32
	Name, File     int32
	NumParms       int32
	ParmSizes      [MaxParms]uint8
}
