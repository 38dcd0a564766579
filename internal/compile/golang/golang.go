// Package golang is the front end for QuakeGo, the subset of Go that
// docs/quakego.md describes. It has no counterpart in the C tools.
//
// go/types does the checking. What is left is to fit Go's values to a machine
// that has floats, vectors, strings, entities and functions, and no memory
// that can be addressed at run time. Four ideas do that:
//
//   - Every value is a flat list of machine words, its leaves (layout.go). A
//     struct is several variables, and copying it is several moves.
//   - All that a pointer can reach is known beforehand: it is in a package
//     variable or a literal. So a pointer is a number that picks one of the
//     objects of its type, and following it is a binary search (object.go).
//   - A function value whose type is ever used for a method value carries one
//     entity with it, which a caller passes in a global (function.go).
//   - A statement makes its calls first and reads variables afterwards, so no
//     operand can change between being found and being used (expr.go).
//
// A survey of the whole program (survey.go) collects what these need to know.
// Then each function is lowered once, straight from its syntax.
package golang

import (
	"go/token"
	"go/types"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// Compile compiles the Go package in dir, with the packages that it imports.
// It returns nil if it added an error to msgs. It runs the go command.
func Compile(dir string, msgs *diag.List) *ir.Program {
	l := newLoader(msgs)
	packages := l.load(dir)
	if packages == nil {
		return nil
	}
	return compile(l, packages)
}

// SDK is sdk/quake, loaded once for many programs of one file each. It is not
// safe for concurrent use.
type SDK struct{ loader *loader }

// LoadSDK finds sdk/quake as the module around dir would.
func LoadSDK(dir string) (*SDK, error) {
	l := newLoader(new(diag.List))
	l.loadSDK(dir)
	return &SDK{l}, l.msgs.Err()
}

// Compile is the function of that name for a file that imports at most sdk/quake.
func (s *SDK) Compile(name string, text []byte, msgs *diag.List) *ir.Program {
	l := s.loader.fork(msgs)
	p := &source{path: "main"}
	l.parse(p, name, text)
	if l.check(p); l.failed() {
		return nil
	}
	return compile(l, []*source{p})
}

// compiler holds what all of a program's functions share.
type compiler struct {
	*loader
	program *ir.Program
	system  ir.System
	main    *types.Package

	layouts
	facts
	objects
	entityFields
	functions
}

// compile takes the program's own packages, each after those that it imports.
func compile(l *loader, packages []*source) *ir.Program {
	c := &compiler{loader: l, program: ir.NewProgram(), main: packages[len(packages)-1].types}
	c.program.Language = "go"
	c.system = c.program.DeclareSystem()
	c.layouts = newLayouts(l.sdk.types)

	c.findFunctions(packages)
	c.survey(packages)
	c.declareFields()
	c.declareObjects()
	c.lowerInitialisers(packages)
	c.lowerPending()
	if !c.failed() {
		c.finishEntryPoints()
		c.lowerAccessors()
		c.nameFunctions()
		c.nameTargets()
	}
	c.msgs.Sort()
	if c.failed() {
		return nil
	}
	return c.program
}

// abort is the panic that abandons a statement or a declaration with a fault in it.
type abort struct{}

// failf reports an error and does not return.
func (c *compiler) failf(pos token.Pos, format string, args ...any) {
	c.errorf(pos, format, args...)
	panic(abort{})
}

// attempt runs job, and reports whether it got to its end.
func attempt(job func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil && r != (abort{}) {
			panic(r)
		}
	}()
	job()
	return true
}
