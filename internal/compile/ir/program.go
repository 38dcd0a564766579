// Package ir is the form in which both languages reach the back end.
//
// A Program is globals, entity fields and functions. A function is a flat list
// of typed three-address instructions with labels, close to what the machine
// runs, but over named variables and as many temporaries as a front end likes.
// Addresses, the sharing of words and the choice of opcodes come later, in
// package emit. Front ends write instructions through a Builder, which also
// supplies what the machine lacks: more than eight arguments, more than one
// result, and arrays indexed at run time.
//
// An operand is a Value, eight bytes with no pointer, so that a function is a
// few slices and costs the collector nothing. Program.PrintFunc shows one,
// and Program.Check proves them well formed. id's compiler, qcc, has no such
// stage: it writes statements as it parses.
package ir

import "github.com/temblor-engine/temblor/internal/compile/diag"

// Program is a whole progs.dat. It is not safe for concurrent use.
type Program struct {
	HeaderCRC int32
	Language  string              // "quakec" or "go", for the source map
	Targets   map[string][]string // likewise

	// Globals are laid out in this order from the first free word, so those
	// that the engine shares must come first. See DeclareSystem.
	Globals []*Var
	Fields  []*Field
	Funcs   []*Func

	// Constants are names that an engine can look up, such as EF_QUADLIGHT.
	Constants []Constant

	// OutOfRange, if set, is called with no arguments when an index is below 0
	// or past its array's end, and should not return. If it does, or is not
	// set, some element of the array is used.
	OutOfRange *Func

	FieldWords int // the size of an entity

	strings pool[string]
	vectors pool[[3]uint32]
}

// NewProgram returns a program with nothing declared.
func NewProgram() *Program {
	p := &Program{
		strings: pool[string]{items: []string{""}, index: map[string]uint32{}},
		vectors: pool[[3]uint32]{index: map[[3]uint32]uint32{}},
	}
	p.Vector([3]float32{})
	return p
}

// Var is a global, a parameter or a local.
type Var struct {
	Name string // "" hides it from the engine and from debuggers
	Type Type
	Len  int // the number of elements of an array, or 0
	Pos  diag.Pos

	// For the source map.
	SourceName string // if it is not Name
	SourceType string
	ScopeEnd   int32 // the last line on which a local can be named; 0 for the function's end

	// For globals.
	Init  []Value // constants, one to an element; the rest start as zero
	Saved bool    // saved games hold it, if it is a float, vector, string or entity

	value Value
}

// Value returns the variable as an operand. For an array that is its first element.
func (v *Var) Value() Value { return v.value }

// Words returns the variable's size.
func (v *Var) Words() int { return max(v.Len, 1) * v.Type.Words() }

// Field is a field that every entity has.
type Field struct {
	Name   string
	Type   Type
	Len    int // the number of elements of an array, or 0
	Offset int // in words
	Pos    diag.Pos

	SourceName, SourceType string // for the source map
}

// Value returns the FieldRef constant that selects f.
func (f *Field) Value() Value { return f.Element(0) }

// Element returns the FieldRef constant that selects element i of an array
// field. To choose one at run time, Index a global array of these.
func (f *Field) Element(i int) Value {
	return Value{Kind: Const, Type: FieldRef, Index: uint32(f.Offset + i*f.Type.Words())}
}

// Constant gives a constant a name in the progs.dat.
type Constant struct {
	Name  string
	Value Value
}

// Func is a function, or a builtin of the engine's.
type Func struct {
	Name       string // what maps and saved games call it
	SourceName string // for the source map, if it is not Name
	Pos, End   diag.Pos
	Result     Type // the first, for the source map

	IsBuiltin bool
	Builtin   int // its number, or 0 for one that the engine binds by Name

	// Locals begin with the parameters. The others hold nothing in particular
	// on entry unless the function reads one before it writes it: then it gets
	// words of its own, which hold zero except in a recursive call, as under
	// qcc. A language that promises zero must store it.
	Locals    []*Var
	NumParams int
	Temps     []Type
	Code      []Instr
	NumLabels int

	value Value
}

// Value returns the FuncRef constant for f, to call or to store.
func (f *Func) Value() Value { return f.value }

// NewGlobal adds a global, an array if length is above 0.
func (p *Program) NewGlobal(name string, t Type, length int, pos diag.Pos) *Var {
	v := &Var{Name: name, Type: t, Len: length, Pos: pos}
	v.value = Value{Kind: Global, Type: t, Index: uint32(len(p.Globals))}
	p.Globals = append(p.Globals, v)
	return v
}

// NewField adds an entity field, an array if length is above 0.
func (p *Program) NewField(name string, t Type, length int, pos diag.Pos) *Field {
	f := &Field{Name: name, Type: t, Len: length, Offset: p.FieldWords, Pos: pos}
	p.FieldWords += max(length, 1) * t.Words()
	p.Fields = append(p.Fields, f)
	return f
}

// NewFieldAlias gives the field of a FieldRef constant another name, which maps can use as a key.
func (p *Program) NewFieldAlias(name string, t Type, field Value, pos diag.Pos) {
	p.Fields = append(p.Fields, &Field{Name: name, Type: t, Offset: int(field.Index), Pos: pos})
}

// NewFunc adds a function. A Builder can give it a body at any time.
func (p *Program) NewFunc(name string, pos diag.Pos) *Func {
	f := &Func{Name: name, Pos: pos}
	p.Funcs = append(p.Funcs, f)
	f.value = Value{Kind: Const, Type: FuncRef, Index: uint32(len(p.Funcs))}
	return f
}

// NewBuiltin adds the engine's function of that number, or with 0, of that name.
func (p *Program) NewBuiltin(name string, number int, params []Type, pos diag.Pos) *Func {
	f := p.NewFunc(name, pos)
	f.SetBuiltin(number, params)
	return f
}

// SetBuiltin makes f a builtin, as NewBuiltin does.
func (f *Func) SetBuiltin(number int, params []Type) {
	f.IsBuiltin, f.Builtin, f.NumParams = true, number, len(params)
	for _, t := range params {
		f.newLocal("", t, 0, f.Pos)
	}
}

func (f *Func) newLocal(name string, t Type, length int, pos diag.Pos) *Var {
	v := &Var{Name: name, Type: t, Len: length, Pos: pos}
	v.value = Value{Kind: Local, Type: t, Index: uint32(len(f.Locals))}
	f.Locals = append(f.Locals, v)
	return v
}

// Func returns the function of a FuncRef constant, or nil for the zero one.
func (p *Program) Func(v Value) *Func {
	if v.Index == 0 {
		return nil
	}
	return p.Funcs[v.Index-1]
}

// Var returns the variable that a Global, or a Local of f, is in, and otherwise nil.
func (p *Program) Var(f *Func, v Value) *Var {
	switch v.Kind {
	case Global:
		return p.Globals[v.Index]
	case Local:
		return f.Locals[v.Index]
	}
	return nil
}
