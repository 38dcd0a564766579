package opt

import "github.com/temblor-engine/temblor/internal/compile/ir"

// A fact says that a temporary still equals op(a, b).
type fact struct {
	op         ir.Op
	temp, a, b ir.Value
}

// maxFacts keeps the pass linear. The oldest fact makes room.
const maxFacts = 16

// forward uses what is known at each instruction, which lasts until the next
// label. It reports whether it decided a branch.
func (o *Optimizer) forward() (decided bool) {
	o.facts = o.facts[:0]
	for i := range o.fn.Code {
		in := &o.fn.Code[i]
		if in.Op == ir.Mark {
			o.facts = o.facts[:0]
			continue
		}
		in.A, in.B = o.original(in.A), o.original(in.B)
		switch {
		case in.Op.IsPure():
			o.reuse(in)
			o.assigned(in)
		case in.Op == ir.Store || in.Op == ir.State:
			o.forget(func(f *fact) bool { return f.op == ir.Load })
		case in.Op.IsCall():
			o.forget(func(f *fact) bool { return f.op != ir.Move || !o.isPrivate(f.a) })
		case in.Op == ir.If || in.Op == ir.IfNot:
			decided = o.simplifyBranch(in) || decided
		}
	}
	return decided
}

// original returns what v is a copy of, or v.
func (o *Optimizer) original(v ir.Value) ir.Value {
	if v.Kind != ir.Temp {
		return v
	}
	for i := range o.facts {
		f := &o.facts[i]
		switch {
		case f.op != ir.Move || !contains(f.temp, v):
		case f.temp == v:
			return f.a
		case f.temp.Type == ir.Vector && v.Type == ir.Float:
			return o.program.Component(f.a, int(v.Offset-f.temp.Offset))
		}
	}
	return v
}

// reuse turns in into a Move if its result is a constant or is at hand.
func (o *Optimizer) reuse(in *ir.Instr) {
	if in.Op == ir.Move {
		return
	}
	known, ok := o.program.Fold(in.Op, in.A, in.B)
	for i := 0; i < len(o.facts) && !ok; i++ {
		f := &o.facts[i]
		known, ok = f.temp, f.op == in.Op && f.a == in.A && f.b == in.B && f.temp.Type == in.Dst.Type
	}
	if ok {
		in.Op, in.A, in.B = ir.Move, known, ir.Value{}
	}
}

// assigned updates the facts for an instruction that wrote its Dst.
func (o *Optimizer) assigned(in *ir.Instr) {
	dst := in.Dst
	o.forget(func(f *fact) bool { return dst.Overlaps(f.temp) || dst.Overlaps(f.a) || dst.Overlaps(f.b) })
	if dst.Kind == ir.Temp && !dst.Overlaps(in.A) && !dst.Overlaps(in.B) {
		if len(o.facts) == maxFacts {
			o.facts = append(o.facts[:0], o.facts[1:]...)
		}
		o.facts = append(o.facts, fact{in.Op, dst, in.A, in.B})
	}
}

func (o *Optimizer) forget(isStale func(*fact) bool) {
	kept := 0
	for i := range o.facts {
		if !isStale(&o.facts[i]) {
			o.facts[kept] = o.facts[i]
			kept++
		}
	}
	o.facts = o.facts[:kept]
}

func (o *Optimizer) factAbout(v ir.Value) *fact {
	for i := range o.facts {
		if o.facts[i].temp == v {
			return &o.facts[i]
		}
	}
	return nil
}

// simplifyBranch branches on x in place of !x, x == 0 or x != 0, and reports whether the way is now certain.
func (o *Optimizer) simplifyBranch(in *ir.Instr) bool {
	for f := o.factAbout(in.A); f != nil && o.isZeroByBits(f.a); f = o.factAbout(in.A) {
		comparesToZero := (f.op == ir.Eq || f.op == ir.Ne) && f.b == ir.Zero(f.a.Type)
		if f.op != ir.Not && !comparesToZero {
			break
		}
		if in.A = f.a; f.op != ir.Ne {
			in.Op = opposite(in.Op)
		}
	}
	if !in.A.IsConst() {
		return false
	}
	if o.program.IsSet(in.A) == (in.Op == ir.If) {
		in.Op, in.A = ir.Goto, ir.Value{}
	} else {
		in.Op = ir.Nop
	}
	return true
}

// isZeroByBits reports whether v equals zero only when its bits are clear,
// which is what a branch tests. That fails for -0, "" and vectors.
func (o *Optimizer) isZeroByBits(v ir.Value) bool {
	if v.Type == ir.Float {
		f := o.factAbout(v)
		return f != nil && f.op >= ir.BitAnd && f.op <= ir.Not
	}
	return v.Type == ir.Entity || v.Type == ir.FuncRef || v.Type == ir.FieldRef
}
