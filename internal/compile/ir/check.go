package ir

import (
	"errors"
	"fmt"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

// Check reports the first thing in the program that breaks this package's
// rules. Such a fault is a compiler's, never its user's.
func (p *Program) Check() error {
	for _, v := range p.Globals {
		if len(v.Init) > max(v.Len, 1) {
			return diag.Errorf(v.Pos, "internal error: %s has more initial values than elements", v.Name)
		}
		for _, init := range v.Init {
			if !init.IsConst() || init.Type != v.Type || p.checkOperand(nil, init) != nil {
				return diag.Errorf(v.Pos, "internal error: an initial value of %s is not a %s constant", v.Name, v.Type)
			}
		}
	}
	for _, f := range p.Funcs {
		if err := p.CheckFunc(f); err != nil {
			return err
		}
	}
	return nil
}

// CheckFunc is Check for one function.
func (p *Program) CheckFunc(f *Func) error {
	marks := make([]int32, f.NumLabels)
	for i := range f.Code {
		if in := &f.Code[i]; in.Op == Mark && int(in.N) < len(marks) {
			marks[in.N]++
		}
	}
	for i := range f.Code {
		in := &f.Code[i]
		if err := p.checkInstr(f, in, marks); err != nil {
			return diag.Errorf(in.Pos, "internal error: %s: instruction %d (%s of %s and %s to %s): %v",
				f.Name, i, in.Op, in.A.Type, in.B.Type, in.Dst.Type, err)
		}
	}
	return nil
}

func (p *Program) checkInstr(f *Func, in *Instr, marks []int32) error {
	if (in.Op == Mark || in.Op.IsJump()) && (int(in.N) >= len(marks) || marks[in.N] != 1) {
		return fmt.Errorf("label %d is not marked exactly once", in.N)
	}
	if in.Op == Mark || in.Op == Nop {
		return nil
	}
	for _, v := range [...]Value{in.Dst, in.A, in.B} {
		if err := p.checkOperand(f, v); err != nil {
			return err
		}
	}
	if _, ok := in.Opcode(); !ok {
		return errors.New("the machine has no such operation")
	}
	switch {
	case in.Op.IsPure() != (in.Dst.Kind > Const):
		return errors.New("the destination is not a variable")
	case in.Op >= Add && in.Op <= Not && in.Dst.Type != ResultType(in.Op, in.A.Type, in.B.Type):
		return errors.New("the destination has the wrong type")
	case in.Op == Index || in.Op == SetIndex:
		if array := p.Var(f, in.A); array == nil || array.Len == 0 {
			return errors.New("the operand is not an array")
		}
	}
	return nil
}

func (p *Program) checkOperand(f *Func, v Value) error {
	i, words := int(v.Index), 0
	switch v.Kind {
	case None:
		return nil
	case Const:
		counts := [...]int{String: len(p.strings.items), Vector: len(p.vectors.items), Entity: 1,
			FieldRef: max(p.FieldWords, 1), FuncRef: len(p.Funcs) + 1, Pointer: 1}
		if v.Type == Float || i < counts[v.Type] {
			words = v.Type.Words()
		}
	case Global:
		if i < len(p.Globals) {
			words = p.Globals[i].Words()
		}
	case Local:
		if i < len(f.Locals) {
			words = f.Locals[i].Words()
		}
	case Temp:
		if i < len(f.Temps) {
			words = f.Temps[i].Words()
		}
	case Parm, Result:
		words = Vector.Words()
	}
	if int(v.Offset)+v.Type.Words() > words {
		return errors.New("an operand lies outside what is declared")
	}
	return nil
}
