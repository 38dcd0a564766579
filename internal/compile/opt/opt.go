// Package opt makes a function run fewer statements, and never changes what it
// computes, not by one bit.
//
// An interpreter pays about the same for every statement, so the passes are
// the ones that remove them:
//
//  1. jumps are threaded, and code that none reaches is dropped (jumps.go);
//  2. going forwards, constants are folded, and copies and repeated
//     expressions replaced by their first occurrence (forward.go);
//  3. going backwards with liveness (flow.go), unused results are dropped and
//     the rest computed straight into where they are copied (backward.go);
//  4. a loop's test is repeated at its foot, to save the jump back.
//
// Only temporaries are optimised away. A named variable is written where its
// source says so, which keeps a debugger truthful. Functions are small and
// nearly every temporary dies in its own block, so SSA form would cost more
// time than it could win.
package opt

import "github.com/temblor-engine/temblor/internal/compile/ir"

// Optimizer works on the functions of one program, reusing its memory from one to the next.
type Optimizer struct {
	program *ir.Program
	fn      *ir.Func

	facts    []fact
	labelAt  []int32 // for each label, the first instruction after it that does something
	labelUse []int32
	flow     flow
	spans    []Span
}

// New returns an optimiser for p.
func New(p *ir.Program) *Optimizer { return &Optimizer{program: p} }

// Optimize rewrites the code of f, which must have passed its check.
func (o *Optimizer) Optimize(f *ir.Func) {
	o.fn = f
	Terminate(f)
	o.simplifyJumps()
	if o.forward() {
		o.simplifyJumps()
	}
	o.backward()
	o.simplifyJumps()
	o.rotateLoops()
}

// Terminate makes sure that control cannot run off the end of f.
func Terminate(f *ir.Func) {
	if n := len(f.Code); n == 0 || f.Code[n-1].Op != ir.Return {
		end := ir.Instr{Op: ir.Return, Pos: f.End}
		if !end.Pos.IsValid() {
			end.Pos = f.Pos
		}
		f.Code = append(f.Code, end)
	}
}

// isPrivate reports whether no call can read or write v.
func (o *Optimizer) isPrivate(v ir.Value) bool {
	return v.Kind == ir.Const || v.Kind == ir.Temp || v.Kind == ir.Local && o.fn.Locals[v.Index].Len == 0
}

// contains reports whether all of part lies in whole.
func contains(whole, part ir.Value) bool {
	return whole.Kind == part.Kind && whole.Index == part.Index && whole.Offset <= part.Offset &&
		int(part.Offset)+part.Type.Words() <= int(whole.Offset)+whole.Type.Words()
}

// resize returns n zero elements, in the memory of s if they fit.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	s = s[:n]
	clear(s)
	return s
}
