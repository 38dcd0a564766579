package emit

import (
	"path"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/progs"
)

// maxFileName keeps a function's file name within the columns of an engine's stack trace.
const maxFileName = 63

func (e *emitter) function(f *ir.Func, fr *frame) {
	fileName := f.Pos.FileName()
	if len(fileName) > maxFileName {
		fileName = path.Base(fileName)
	}
	record := progs.Function{Name: e.text(f.Name), File: e.text(fileName), NumParms: int32(min(f.NumParams, progs.MaxParms))}
	for i := range record.NumParms {
		record.ParmSizes[i] = uint8(f.Locals[i].Type.Words())
	}
	if f.IsBuiltin {
		// With no statement and no locals, number 0 is how engines know a builtin to bind by name.
		record.FirstStatement = int32(-f.Builtin)
	} else {
		record.FirstStatement = int32(len(e.file.Statements))
		record.FirstLocal, record.NumLocals = int32(fr.base), int32(fr.words)
		e.body(f, fr)
	}
	e.file.Functions = append(e.file.Functions, record)
	e.mapFunction(f, fr)
}

func (e *emitter) body(f *ir.Func, fr *frame) {
	labels := make([]int, f.NumLabels)
	next := len(e.file.Statements)
	for i := range f.Code {
		if op := f.Code[i].Op; op == ir.Mark {
			labels[f.Code[i].N] = next
		} else if op != ir.Nop {
			next++
		}
	}
	for i := range f.Code {
		in := &f.Code[i]
		if in.Op == ir.Mark || in.Op == ir.Nop {
			continue
		}
		op, _ := in.Opcode()
		a, b, c := e.address(in.A, fr, in.Pos), e.address(in.B, fr, in.Pos), e.address(in.Dst, fr, in.Pos)
		switch in.Op {
		case ir.Move:
			b, c = c, 0
		case ir.Index, ir.SetIndex:
			a = e.accessorCell(e.program.Var(f, in.A), a, in)
		case ir.Goto, ir.If, ir.IfNot:
			distance := labels[in.N] - len(e.file.Statements)
			if distance > MaxJump || distance < -MaxJump {
				e.errs.Errorf(f.Pos, "%s is too long: a jump can pass at most %d statements; split the function", f.Name, MaxJump)
			}
			if b = distance; in.Op == ir.Goto {
				a, b = distance, 0
			}
		case ir.Return:
			if in.A.Kind == ir.None && i == len(f.Code)-1 {
				op = progs.OpDone
			}
		}
		e.mapStatement(len(e.file.Statements), in.Pos)
		e.statement(op, a, b, c)
	}
}

func (e *emitter) statement(op progs.Op, a, b, c int) {
	e.file.Statements = append(e.file.Statements, progs.Statement{Op: op, A: uint16(a), B: uint16(b), C: uint16(c)})
}

func (e *emitter) address(v ir.Value, fr *frame, pos diag.Pos) int {
	var at int
	switch {
	case v.Kind == ir.None:
	case v.Kind == ir.Const:
		at = e.constant(v, pos)
	case v.Kind == ir.Global:
		at = e.globalAt[v.Index]
	case v.Kind == ir.Local:
		at = fr.base + int(fr.locals[v.Index])
	case v.Kind == ir.Temp && fr.temps[v.Index].inFrame:
		at = fr.base + int(fr.temps[v.Index].offset)
	case v.Kind == ir.Temp:
		at = e.scratch + int(fr.temps[v.Index].offset)
	case v.Kind == ir.Parm && v.Index < progs.MaxParms:
		at = progs.OffsetParm0 + 3*int(v.Index)
	case v.Kind == ir.Result && v.Index == 0:
		at = progs.OffsetReturn
	default:
		at = e.overflow(v, pos)
	}
	return at + int(v.Offset)
}
