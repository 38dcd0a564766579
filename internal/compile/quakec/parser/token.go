package parser

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

type kind uint8

// The kinds of token. A punctuation mark of one character that is no operator is its own kind.
const (
	tEOF     kind = iota
	tFileEnd      // of a listed file, which no declaration may run past
	tLineEnd      // only while reading a directive
	tName         // keywords too: QuakeC reserves no word, and id's source has a function named break
	tNumber
	tString
	tQuoted   // '1 2 3' or 'c'
	tFrame    // $name
	tOperator // op says which
	tAssign   // =, or with an op, += and the like
	tStep     // ++ or --
	tRange    // ..
	tEllipsis
	tScope // ::
	tPaste // ##
)

type token struct {
	kind        kind
	op          ast.Op
	startsLine  bool
	isFinal     bool // a macro's name met within its own expansion, never to be expanded
	followSpace bool
	settings    ast.Settings
	text        string
	pos         diag.Pos
	frame       *ast.Frame
}

func (t *token) isWord(word string) bool { return t.kind == tName && t.text == word }

func (t *token) isOp(op ast.Op) bool { return t.kind == tOperator && t.op == op }

// String names the token for a message.
func (t *token) String() string {
	const longest = 40
	switch {
	case t.kind == tEOF || t.kind == tFileEnd:
		return "the end of the file"
	case t.kind == tLineEnd:
		return "the end of the line"
	case len(t.text) > longest:
		return t.text[:longest] + "..."
	case t.kind == tString || t.kind == tQuoted:
		return t.text
	}
	return `"` + t.text + `"`
}
