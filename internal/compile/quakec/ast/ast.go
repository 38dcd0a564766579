// Package ast is the syntax tree of a QuakeC program, with every position and
// comment, for the compiler and for tools that read source as people do.
//
// Package parser builds the tree and package check annotates it in place: an
// expression gets its Type, and a name its Object. Macros are already expanded;
// what came from one has the position of its use.
package ast

import "github.com/temblor-engine/temblor/internal/compile/diag"

// Program is everything that one progs.src brings in. QuakeC has one global
// scope, and order matters, so the declarations of all files are one list.
type Program struct {
	Files  []*File // in the order first read; the first is the progs.src
	Decls  []Decl
	Macros []*Macro
	Frames []*Frame

	Output  string   // the file that the source asks to be compiled to, or ""
	Modules []string // other .src files to compile too, from #pragma sourcefile
}

// File is one source file.
type File struct {
	*diag.File
	Text     string
	Comments []Comment
}

// Comment is a // or /* comment. Text includes the markers.
type Comment struct {
	Pos     diag.Pos
	EndLine int32
	Text    string
}

// Macro records a #define.
type Macro struct {
	Name string
	Pos  diag.Pos
	Uses []diag.Pos
}

// Frame records a name from a $frame line.
type Frame struct {
	Name  string
	Pos   diag.Pos
	Value int
}

// Node is any part of the tree.
type Node interface{ Pos() diag.Pos }

// At gives a node its position: its first token, or for an operation, the operator.
type At struct{ At diag.Pos }

// Pos returns the position.
func (a At) Pos() diag.Pos { return a.At }

// Decl is a *VarDecl, a *TypeDecl or an *EnumDecl.
type Decl interface {
	Node
	decl()
}

// Modifiers are the words before a declaration's type.
type Modifiers uint8

// The modifiers that mean something. Others, such as local and inline, are accepted and dropped.
const (
	Const    Modifiers = 1 << iota
	Var                // variable, though it has an initial value
	NoSave             // left out of saved games
	NoRef              // no warning if unused or undefined
	Static             // of a global, private to its file; of a local, kept between calls
	Optional           // of a parameter
	Wrap               // of a function: it replaces an earlier one of its name, which it can call as prior
)

// VarDecl declares variables, constants, fields or functions.
type VarDecl struct {
	At
	Modifiers Modifiers
	Settings  Settings
	Type      TypeExpr
	Specs     []*Spec
	End       diag.Pos
}

// Spec is one name of a VarDecl, a parameter or a member of a struct.
type Spec struct {
	Name   *Ident    // nil for a parameter that has none
	Dims   []Expr    // outermost first; nil where the initial value gives the length
	Params *FuncType // if they follow the name, as in C
	Init   Expr      // the initial value, or a parameter's default

	Builtin     Expr   // the N of "= #N"
	BuiltinName string // the name of "= #0:name"
	Frame, Next Expr   // of "= [frame, next]"
	Body        *Block
}

// TypeDecl is a typedef, or a struct with a name.
type TypeDecl struct {
	At
	Type TypeExpr
	Spec *Spec
}

// EnumDecl numbers constants from 0, or for enumflags, 1, 2, 4 and so on.
type EnumDecl struct {
	At
	Name    *Ident // or nil
	IsFlags bool
	IsClass bool // its values are written Name::Value
	Values  []*Spec
}

func (*VarDecl) decl()  {}
func (*TypeDecl) decl() {}
func (*EnumDecl) decl() {}

// TypeExpr is a type as it is written: an *Ident or one of the four that follow.
type TypeExpr interface {
	Node
	typeExpr()
}

type (
	// FieldType is .Elem.
	FieldType struct {
		At
		Elem TypeExpr
	}
	// PointerType is Elem*.
	PointerType struct {
		At
		Elem TypeExpr
	}
	// FuncType is Result(Params). Each parameter is a VarDecl of one Spec.
	FuncType struct {
		At
		Result     TypeExpr
		Params     []*VarDecl
		IsVariadic bool
	}
	// StructType is struct { Members }.
	StructType struct {
		At
		Members []*VarDecl
	}
)

func (*Ident) typeExpr()       {}
func (*FieldType) typeExpr()   {}
func (*PointerType) typeExpr() {}
func (*FuncType) typeExpr()    {}
func (*StructType) typeExpr()  {}

// Settings are the pragmas in force where a declaration starts.
type Settings uint32

// The settings. The Quiet ones each silence a warning.
const (
	AutoPrototype Settings = 1 << iota // a global may be used before it is declared
	ShortCircuit                       // && and || skip their right side, as in C
	IfString                           // "" is false
	IfFloat                            // -0 is false

	QuietUnused
	QuietTooFewArguments
	QuietAssignedConstant
	QuietNoResult
	QuietNoEffect
	QuietDuplicate
	QuietAssignmentAsTest
	QuietStaleFrame
	QuietFunctionType
)
