package opt

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

const (
	maxJumpRounds = 4  // each round may uncover work for another; real code needs two
	maxJumpChain  = 16 // also ends the search in a loop of jumps
	maxLoopTest   = 8  // the most instructions copied to the foot of a loop
)

func (o *Optimizer) simplifyJumps() {
	for range maxJumpRounds {
		changed := o.fn.NumLabels > 0 && o.threadJumps()
		if dropped := o.dropUnreachable(); !changed && !dropped {
			return
		}
	}
}

// findLabels fills labelAt.
func (o *Optimizer) findLabels() {
	code := o.fn.Code
	o.labelAt = resize(o.labelAt, o.fn.NumLabels)
	next := len(code) - 1
	for i := next; i >= 0; i-- {
		if op := code[i].Op; op == ir.Mark {
			o.labelAt[code[i].N] = int32(next)
		} else if op != ir.Nop {
			next = i
		}
	}
}

// after returns the instruction that runs after i if i does not jump.
func (o *Optimizer) after(i int) int32 {
	code := o.fn.Code
	for i++; i < len(code) && code[i].Op == ir.Nop; i++ {
	}
	if i < len(code) && code[i].Op == ir.Mark {
		return o.labelAt[code[i].N]
	}
	return int32(i)
}

func (o *Optimizer) threadJumps() (changed bool) {
	o.findLabels()
	code := o.fn.Code
	for i := range code {
		in := &code[i]
		if !in.Op.IsJump() {
			continue
		}
		before := *in
		for range maxJumpChain {
			target := &code[o.labelAt[in.N]]
			if target.Op != ir.Goto && (target.Op != in.Op || target.A != in.A) {
				break
			}
			in.N = target.N
		}
		target := o.labelAt[in.N]
		switch {
		case target == o.after(i):
			in.Op = ir.Nop
		case in.Op == ir.Goto && code[target].Op == ir.Return:
			*in = code[target]
		case in.Op != ir.Goto && code[i+1].Op == ir.Goto && target == o.after(i+1):
			// A jump over a jump.
			in.Op, in.N = opposite(in.Op), code[i+1].N
			code[i+1].Op = ir.Nop
		}
		changed = changed || *in != before
	}
	return changed
}

func opposite(branch ir.Op) ir.Op { return ir.If + ir.IfNot - branch }

// dropUnreachable also drops Nops and the labels that nothing jumps to. It
// reports whether it dropped a jump, whose label may now be one of those.
func (o *Optimizer) dropUnreachable() (droppedJump bool) {
	code := o.fn.Code
	o.labelUse = resize(o.labelUse, o.fn.NumLabels)
	if o.fn.NumLabels > 0 {
		for i := range code {
			if code[i].Op.IsJump() {
				o.labelUse[code[i].N]++
			}
		}
	}
	kept, reachable := 0, true
	for i := range code {
		in := &code[i]
		switch {
		case in.Op == ir.Nop, in.Op == ir.Mark && o.labelUse[in.N] == 0:
			continue
		case in.Op != ir.Mark && !reachable:
			if in.Op.IsJump() {
				o.labelUse[in.N]--
				droppedJump = true
			}
			continue
		}
		reachable = in.Op != ir.Goto && in.Op != ir.Return
		if kept != i {
			code[kept] = *in
		}
		kept++
	}
	o.fn.Code = code[:kept]
	return droppedJump
}

// rotateLoops turns
//
//	top: test; ifnot t, end; body; goto top; end:
//
// into
//
//	top: test; ifnot t, end; again: body; test; if t, again; end:
func (o *Optimizer) rotateLoops() {
	if o.fn.NumLabels == 0 {
		return
	}
	o.findLabels()
	code := o.fn.Code
	var replacements map[int][]ir.Instr
	for i, in := range code {
		if in.Op != ir.Goto || int(o.labelAt[in.N]) > i {
			continue
		}
		top := int(o.labelAt[in.N])
		exit := top
		for code[exit].Op.IsPure() && exit-top < maxLoopTest {
			exit++
		}
		branch := code[exit]
		if branch.Op != ir.If && branch.Op != ir.IfNot || o.labelAt[branch.N] != o.after(i) {
			continue
		}
		if replacements == nil {
			replacements = map[int][]ir.Instr{}
		}
		again := ir.Instr{Op: ir.Mark, N: int32(o.fn.NumLabels)}
		o.fn.NumLabels++
		replacements[exit] = []ir.Instr{branch, again}
		branch.Op, branch.N = opposite(branch.Op), again.N
		replacements[i] = append(slices.Clone(code[top:exit]), branch)
	}
	if replacements == nil {
		return
	}
	o.fn.Code = make([]ir.Instr, 0, len(code)+len(replacements)*maxLoopTest)
	for i, in := range code {
		if instrs, ok := replacements[i]; ok {
			o.fn.Code = append(o.fn.Code, instrs...)
		} else {
			o.fn.Code = append(o.fn.Code, in)
		}
	}
}
