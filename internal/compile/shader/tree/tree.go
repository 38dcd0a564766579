// Package tree is the typed form of a GPU program. The three front ends build
// it, having checked their own language's rules, and package write prints it.
//
// It has few operations. A Builder expands the rest, such as matrix addition or
// smoothstep, into those few, and folds whatever is constant as it goes. So the
// front ends get constant expressions for free, and the compilers downstream see
// only forms that they are known to get right.
package tree

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
)

// Limits that keep the work small, however a source is written.
const (
	MaxNesting       = 64      // of statements, or of brackets in an expression
	MaxHeight        = 1024    // of an expression: operators in one chain
	MaxStructNesting = 15      // WGSL promises no more
	MaxScalars       = 1 << 12 // in one value
	MaxParams        = 255     // of a function; WGSL promises no more
	maxWork          = 1 << 19 // nodes and constant numbers in a program
)

// A Program is two linked stages.
type Program struct {
	Language shader.Language
	Main     [2]*Func // by stage; they take and return nothing
	Position *Expr    // in OpenGL's clip space, after the vertex stage has run
	Varyings []Varying
	Color    *Expr // after the fragment stage has run
	Depth    *Expr // in the renderer's terms; nil leaves it alone
}

// A Varying carries a scalar or vector from one stage to the next.
type Varying struct {
	From, To      *Expr
	Interpolation Interpolation
}

// Interpolation is how a varying changes across a triangle.
type Interpolation uint8

// The interpolations.
const (
	Perspective Interpolation = iota
	Linear
	Flat
)

// Storage is where a variable lives.
type Storage uint8

// The kinds of storage. Only the first two can be assigned to.
const (
	Local       Storage = iota
	Private             // a global, of which each vertex or pixel has its own
	Uniform             // see Var.Leaf
	Attribute           // a float scalar or vector, bound by name
	Pixel               // WebGPU's position of the fragment
	FrontFacing         // a bool
)

// A Var is a variable. One with no initial value starts as zero.
type Var struct {
	Name    string
	Type    Type
	Storage Storage
	Pos     diag.Pos
	// Leaf says where each vector of a uniform comes from.
	Leaf func(vector int) Leaf
}

// A Leaf is one vector of a uniform, or one texture.
type Leaf struct {
	shader.Value        // FromParam for a texture too
	Name         string // of the Param or texture
	Unit         int    // of a texture, or -1
	Default      []float64
}

// A Func is a function. Its parameters are copied in, and out if marked so.
type Func struct {
	Name    string
	Pos     diag.Pos
	Params  []Param
	Result  Type
	Body    []Stmt
	Defined bool
}

// A Param is a function's parameter.
type Param struct {
	*Var
	In, Out bool
}

// Action is the kind of a statement.
type Action uint8

// The actions.
const (
	Do      Action = iota // X, for its effects
	Declare               // Var, which starts as X or as zero
	If                    // X, then Body or Else
	Loop                  // while X, if there is one: Body, and then Else even after a Continue
	Switch                // on X, among Cases
	Break
	Continue
	Return // X, if there is one
	Discard
)

// A Stmt is a statement. There are no blocks, because variables are not found by name.
type Stmt struct {
	Action     Action
	Pos        diag.Pos
	X          *Expr
	Var        *Var
	Body, Else []Stmt
	Cases      []Case
}

// A Case is one arm of a switch. It does not fall through.
type Case struct {
	Values  []*Expr
	Default bool
	Body    []Stmt
}

// Op is the kind of an expression.
type Op uint8

// The operations. Operands are evaluated from left to right.
const (
	Const       Op = iota // Value
	Ref                   // Var
	Part                  // element, field or column Index of Args[0]
	Element               // Args[0][Args[1]], with the index kept in range
	Swizzle               // components Lanes of Args[0]
	Construct             // a value from its Parts; a vector also from shorter ones, or one scalar
	Native                // the WGSL in Text, with $0 for Args[0] and so on
	Sample                // the same; Args[0] is a texture: $T, with its sampler $S and top-down flag $F
	Choose                // Args[0] ? Args[1] : Args[2], which evaluates only one of the two
	Assign                // Args[0] = Args[1]
	Exchange              // the same, but its value is the old one
	Old                   // in the right side of an assignment, the value of the left
	Sequence              // Args[0], and then Args[1]
	Let                   // the last of Args, in which Vars stand for the others
	Call                  // Func
	Unsupported           // an error, Text, if the program can reach it
)

// An Expr is an expression. It does not change, so it can be used in several places.
type Expr struct {
	Op           Op
	Effects      bool // it may assign, or call a function
	FragmentOnly bool // it needs neighbouring pixels
	Height       int32
	Type         Type
	Pos          diag.Pos
	Args         []*Expr
	Value        []float64 // every scalar, in order of Parts; false is 0
	Var          *Var
	Vars         []*Var
	Func         *Func
	Index        int
	Lanes        []int
	Text         string
}

// IsConst reports whether e's value is known.
func (e *Expr) IsConst() bool { return e.Op == Const }

// Root returns the variable of which e is a part, or nil.
func (e *Expr) Root() *Var {
	for e.Op == Part || e.Op == Element || e.Op == Swizzle {
		e = e.Args[0]
	}
	return e.Var
}

// Fail abandons the translation with an error. Catch receives it.
func Fail(pos diag.Pos, format string, args ...any) { panic(diag.Errorf(pos, format, args...)) }

// Catch, when deferred, stores the error of a Fail. Any other panic becomes an
// error too: a mod's text must never end the game.
func Catch(err *error) {
	switch failure := recover().(type) {
	case nil:
	case diag.Message:
		*err = failure
	default:
		*err = fmt.Errorf("the translator has a fault: %v", failure)
	}
}
