// Package quakec compiles QuakeC: id's language, and what mods use of fteqcc's additions.
//
// Package parser reads the source into the tree of package ast, package check
// gives the tree its meaning, and this package lowers it to the intermediate
// form, keeping the language's odd rules:
//
//   - && and || compute both sides;
//   - a variable is read when its operator or call runs, so in a + f() it is
//     read after f; an entity's field is read where it stands;
//   - if (x) tests bits, so -0 and "" pass, while !x and && compare;
//   - a local is not cleared on entry, and lasts to the end of its function.
//
// The counterpart is id's qcc.
package quakec

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/compile/quakec/check"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
)

// Unit is as much of a program as could be understood.
type Unit struct {
	Syntax *ast.Program // never nil
	Info   *check.Info  // nil if a file was missing or a limit passed
	IR     *ir.Program  // nil if there was any error
}

// Compile compiles the program that the named .src or .qc file holds. Each of
// defines is NAME or NAME=TEXT, a macro. It adds its findings to messages.
func Compile(source parser.Source, name string, defines []string, messages *diag.List) Unit {
	errorsBefore := messages.Count(diag.Error)
	failed := func() bool { return messages.Count(diag.Error) > errorsBefore }

	var unit Unit
	var isWhole bool
	if unit.Syntax, isWhole = parser.Parse(source, name, defines, messages); !isWhole {
		return unit
	}
	if len(unit.Syntax.Decls) == 0 && !failed() {
		messages.Errorf(diag.Pos{File: unit.Syntax.Files[0].File, Line: 1, Col: 1}, "there is nothing to compile: no file is listed, or none declares anything")
	}
	if unit.Info = check.Check(unit.Syntax, messages); failed() {
		return unit
	}
	if program := lower(unit.Syntax, unit.Info, messages); !failed() {
		unit.IR = program
	}
	return unit
}
