package quakec

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/emit"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/compile/quakec/check"
)

type lowerer struct {
	*ir.Builder
	program       *ir.Program
	messages      *diag.List
	info          *check.Info
	objects       []storage // by ID
	settings      ast.Settings
	body          body
	subject       *ast.Object // the global that is being lowered
	constantDepth int         // above 0 within an initial value, where nothing can run

	// The totals so far, for the limits.
	words        int // of variables
	instructions int // of the functions that are finished
	parts        int // of arrays and structs that were read or made whole
}

// storage is what an object has become.
type storage struct {
	vars      []*ir.Var  // see place
	values    []ir.Value // its initial value, once known
	fn        *ir.Func
	isPending bool
}

// A few bytes of source can declare or copy a large array. These stop absurd
// programs before they are spelled out; the emitter holds the format's limits.
const (
	maxWords        = 1 << 21
	maxInstructions = 1 << 21
)

// lower returns nil if the program passes a limit.
func lower(syntax *ast.Program, info *check.Info, messages *diag.List) *ir.Program {
	defer func() {
		if cause := recover(); cause != nil && cause != (tooLarge{}) {
			panic(cause)
		}
	}()
	l := &lowerer{program: ir.NewProgram(), messages: messages, info: info, objects: make([]storage, info.NumObjects)}
	l.Builder, l.program.Language = ir.NewBuilder(l.program, &ir.Func{}), "quakec"
	l.setHeaderCRC(syntax, info)
	for _, pass := range []func(*ast.Object){l.declare, l.initialize, l.function} {
		for _, l.subject = range info.Globals {
			pass(l.subject)
		}
	}
	return l.program
}

// tooLarge is the panic that ends the lowering at a limit, which may be met in the middle of an expression.
type tooLarge struct{}

func (l *lowerer) stop(format string, args ...any) {
	pos := l.subject.Pos
	if spec := l.subject.Spec; spec != nil {
		pos = spec.Name.At
	}
	l.messages.Errorf(pos, format, args...)
	panic(tooLarge{})
}

func (l *lowerer) countWords(n int) {
	if l.words += n; l.words > maxWords {
		l.stop("too many variables and fields: far over the limit of %d words", emit.MaxGlobalWords)
	}
}

// countParts precedes the handling of each part of a t.
func (l *lowerer) countParts(t *ast.Type) {
	if t.IsAggregate() {
		l.parts += t.Scalars()
		l.checkSize()
	}
}

func (l *lowerer) checkSize() {
	if max(l.parts, l.instructions+len(l.Func.Code)) > maxInstructions {
		l.stop("the program is too large: it passes %d operations in %s", maxInstructions, l.subject.Name)
	}
}

func machineType(t *ast.Type) ir.Type {
	return [...]ir.Type{
		ast.FloatKind: ir.Float, ast.VectorKind: ir.Vector, ast.StringKind: ir.String, ast.EntityKind: ir.Entity,
		ast.IntKind: ir.Float, ast.VariantKind: ir.Vector, ast.NullKind: ir.Float,
		ast.FieldKind: ir.FieldRef, ast.FuncKind: ir.FuncRef, ast.PointerKind: ir.Pointer, ast.StructKind: ir.Void,
	}[t.Kind]
}
