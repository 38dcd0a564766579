package opt

import "github.com/temblor-engine/temblor/internal/compile/ir"

// maxReach is how far back from a copy its source may have been computed: eight arguments of a few instructions each.
const maxReach = 48

// backward drops unused results and needless copies. A word is live while its stamp is its block's.
func (o *Optimizer) backward() {
	fl, code := &o.flow, o.fn.Code
	fl.analyze(o.fn)
	for b, span := range fl.blocks {
		live := int32(b + 1)
		fl.eachLive(b, liveOut, func(w int32) { fl.stamp[w] = live })
		for i := span.end - 1; i >= span.start; i-- {
			in := &code[i]
			if in.Op.IsPure() && o.isNeedless(code[span.start:i], in, live) {
				*in = ir.Instr{}
				continue
			}
			fl.mark(in.Dst, 0)
			fl.mark(in.A, live)
			fl.mark(in.B, live)
		}
	}
}

func (fl *flow) mark(v ir.Value, stamp int32) {
	for w, end := fl.words(v); w < end; w++ {
		fl.stamp[w] = stamp
	}
}

func (fl *flow) isDead(v ir.Value, live int32) bool {
	first, end := fl.words(v)
	for w := first; w < end; w++ {
		if fl.stamp[w] == live {
			return false
		}
	}
	return first < end
}

// isNeedless reports whether in can go, perhaps after changing what comes before it in its block.
func (o *Optimizer) isNeedless(before []ir.Instr, in *ir.Instr, live int32) bool {
	if o.flow.isDead(in.Dst, live) {
		// A debugger shows named variables, so of their stores only an unused clearing goes.
		if in.Dst.Kind == ir.Temp || o.fn.Locals[in.Dst.Index].Name == "" || in.Op == ir.Move && in.A == ir.Zero(in.A.Type) {
			return true
		}
	}
	if in.Op != ir.Move {
		return false
	}
	return in.Dst == in.A || in.A.Kind == ir.Temp && o.flow.isDead(in.A, live) && o.retarget(before, in.A, in.Dst)
}

// retarget makes the instructions that compute temp compute dst instead, if
// nothing could tell that dst is written sooner.
func (o *Optimizer) retarget(code []ir.Instr, temp, dst ir.Value) bool {
	missing := 1<<temp.Type.Words() - 1
	for i := len(code) - 1; i >= max(0, len(code)-maxReach); i-- {
		in := &code[i]
		if in.Op.IsCall() && !o.isPrivate(dst) || in.Dst.Overlaps(dst) {
			return false
		}
		for _, v := range [...]ir.Value{in.Dst, in.A, in.B} {
			if v.Overlaps(temp) && !contains(temp, v) {
				return false
			}
		}
		if in.Dst.Overlaps(temp) {
			missing &^= (1<<in.Dst.Type.Words() - 1) << (in.Dst.Offset - temp.Offset)
		}
		if missing != 0 {
			if in.A.Overlaps(dst) || in.B.Overlaps(dst) {
				return false
			}
			continue
		}
		// The first write may read dst, unless it writes a vector part by part over a Float that it still needs.
		for _, v := range [...]ir.Value{in.A, in.B} {
			if in.Dst.Type == ir.Vector && v.Type != ir.Vector && v.Overlaps(dst) {
				return false
			}
		}
		rename(&in.Dst, temp, dst)
		for j := i + 1; j < len(code); j++ {
			rename(&code[j].Dst, temp, dst)
			rename(&code[j].A, temp, dst)
			rename(&code[j].B, temp, dst)
		}
		return true
	}
	return false
}

func rename(v *ir.Value, from, to ir.Value) {
	if v.Overlaps(from) {
		v.Kind, v.Index, v.Offset = to.Kind, to.Index, to.Offset+v.Offset-from.Offset
	}
}
